"""A log as it was read, before any position is worked out from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from warroom.diagnostics.diagnostic import Diagnostic, place_in_text
from warroom.globalwar import tokens
from warroom.globalwar.events import (
    Attack,
    Blank,
    Campaign,
    Command,
    Comment,
    Elimination,
    Event,
    Surrender,
    Unreadable,
    begins_campaign,
)


@dataclass(frozen=True)
class Log:
    """The events of a game.

    `heading` is all the text above the first event. `lines` are the lines of the file, and
    `original` is its bytes, if they may be written back. A log that came from JSON has neither.
    """

    heading: str
    events: tuple[Event, ...]
    file: str = field(compare=False)
    lines: Sequence[str] = field(default=(), compare=False)
    original: bytes | None = field(default=None, compare=False)

    @property
    def date_line(self) -> str:
        """The last line of the heading, which has the date on which the game began."""
        return self.heading.split("\n")[-1]

    @cached_property
    def event_types(self) -> frozenset[type[Event]]:
        """The kinds of event that occur. Looking here first saves a search through a long log."""
        return frozenset(map(type, self.events))

    @cached_property
    def campaign_starts(self) -> list[int]:
        """The index of each campaign's first event."""
        if self.event_types <= {Blank, Comment}:
            return []
        starts = []
        for index, event in enumerate(self.events):
            kind = type(event)
            if kind is Campaign or (kind is Unreadable and begins_campaign(event)):
                starts.append(index)
        # Any events before the first `B` line belong to the first campaign.
        return [0, *starts[1:]]

    @cached_property
    def named_players(self) -> frozenset[int]:
        """The players whom the log names."""
        players = {event.defender for event in self.events if type(event) is Attack}
        for event in self.events:
            if isinstance(event, (Campaign, Command, Elimination)):
                players.add(event.player)
            elif type(event) is Surrender:
                players.update((event.player, event.victor))
        return frozenset(players)

    @cached_property
    def dated_moves(self) -> frozenset[tuple[str, str]]:
        """The line of each move, with the date of its campaign. These tell games apart."""
        moves = set()
        date = ""
        for event in self.events:
            if isinstance(event, Campaign):
                date = event.date
            if not isinstance(event, Blank | Comment | Unreadable):
                moves.add((date, tokens.write_line(event)))
        return frozenset(moves)

    def place(self, diagnostic: Diagnostic, event: Event, field: str) -> Diagnostic:
        """A copy of a diagnostic that points at an event's field, or its token if that is empty."""
        text = self.lines[event.line - 1] if self.lines else tokens.write_line(event)
        index = tokens.index_of_field(event, field, text)
        return place_in_text(diagnostic, self.file, event.line, text, index)
