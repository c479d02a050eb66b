"""A problem that is found while following a log."""

import re
from typing import Literal, NamedTuple

from warroom.diagnostics.diagnostic import Diagnostic
from warroom.globalwar.events import Event
from warroom.globalwar.model.roster import Roster
from warroom.globalwar.reconstruction.player_sets import PlayerSet
from warroom.text.words import series

# The `field` of a finding that is about a whole line. It points at the line's token.
WHOLE_LINE = ""

_PLAYER_PLACEHOLDER = r"\{(\d)\}"


class Finding(NamedTuple):
    """An error or a warning about one field of an event.

    The players' names are not known until the log has been matched with a data file. So `message`
    has placeholders for them, which are made by `name_of` and `names_of`.
    """

    event: Event
    field: str
    code: str
    message: str
    help: str
    severity: Literal["error", "warning"] = "error"

    def to_diagnostic(self, roster: Roster) -> Diagnostic:
        """The diagnostic for this finding, with the players' names filled in but no place."""
        message = re.sub(_PLAYER_PLACEHOLDER, lambda mark: roster.name(int(mark[1])), self.message)
        return Diagnostic(self.code, message, self.help, self.severity)


def name_of(player: int) -> str:
    """The placeholder for a player's name in a finding's message, such as `{3}`."""
    return "{" + str(player) + "}"


def names_of(players: PlayerSet) -> str:
    """The placeholders for any one of several players, such as `{1} or {4}`."""
    if not players:
        return "nobody"
    return series(map(name_of, sorted(players)), "or")
