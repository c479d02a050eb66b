"""What the replay finds wrong, and what a line that cannot be read may have been."""

import re
from typing import Literal, NamedTuple

from warroom.diagnostics.diagnostic import Diagnostic
from warroom.globalwar.events import COUNTRIES, Event, Unreadable
from warroom.globalwar.model.roster import Roster

# These tokens change no country's armies or owner.
_HARMLESS = tuple("BEWCSOP.-+")
_COUNTRY_FIELDS = {"D": (1,), "F": (0, 2), "R": (0, 2), "V": (0,), "T": (0, 2), "G": (0,)}
_COUNTRIES = frozenset(str(number) for number in range(1, COUNTRIES + 1))


class Fault(NamedTuple):
    """A contradiction at a field of an event. `{3}` in the message stands for player 3's name."""

    event: Event
    field: str
    code: str
    message: str
    help: str
    severity: Literal["error", "warning"] = "error"

    def to_diagnostic(self, roster: Roster) -> Diagnostic:
        message = re.sub(r"\{(\d)\}", lambda player: roster.name(int(player[1])), self.message)
        return Diagnostic(self.code, message, self.help, self.severity)


class Gap(NamedTuple):
    """A line that was passed over: any of its numbers may be a country or a count."""

    token: str
    numbers: tuple[int, ...]
    # Those that stand where its token has a country, if it changes any.
    changed: frozenset[int]

    @classmethod
    def of(cls, event: Unreadable) -> "Gap":
        token = "".join(event.text.upper().lstrip("> ").split()[:1]).rstrip("0123456789")
        words = () if token in _HARMLESS else re.findall(r"[0-9]{1,9}", event.text[:400])
        fields = event.text.lstrip("> \t")[1:400].split()
        places = (fields[at] for at in _COUNTRY_FIELDS.get(token, ()) if at < len(fields))
        changed = {int(word) for word in places if word in _COUNTRIES}
        return cls(token, tuple(map(int, words)), frozenset(changed))

    def countries(self) -> set[int]:
        return {number for number in self.numbers if 1 <= number <= COUNTRIES}

    @property
    def is_cut_short(self) -> bool:
        """Whether it moved armies, and has lost both where and how many."""
        return self.token in ("D", "F", "R") and len(self.numbers) < 2

    @property
    def may_be_a_move(self) -> bool:
        return self.token not in _HARMLESS


def named(player: int) -> str:
    """A player, in a fault's message."""
    return f"{{{player}}}"
