"""A log as it was read, before it is replayed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from warroom.diagnostics.diagnostic import Diagnostic, place_in_text
from warroom.globalwar import tokens
from warroom.globalwar.events import Blank, Campaign, Comment, Event, Unreadable, begins_campaign


@dataclass(frozen=True)
class Log:
    """`heading` is all that stands above the first event; its last line has the game's date.

    `lines` and `saved` are those of the file, if the events were read from a log.
    """

    heading: str
    events: tuple[Event, ...]
    file: str = field(compare=False)
    lines: Sequence[str] = field(default=(), compare=False)
    saved: bytes | None = field(default=None, compare=False)

    @cached_property
    def starts(self) -> list[int]:
        """The index of each campaign's first event. Any before the first `B` join the first."""
        marks = (Campaign, Unreadable)
        starts = [n for n, e in enumerate(self.events) if type(e) in marks and begins_campaign(e)]
        is_idle = not starts and all(isinstance(e, Blank | Comment) for e in self.events)
        return [] if is_idle else [0, *starts[1:]]

    def place(self, fault: Diagnostic, event: Event, field: str = "") -> Diagnostic:
        text = self.lines[event.line - 1] if self.lines else tokens.spelled(event)
        return place_in_text(
            fault, self.file, event.line, text, tokens.column_of(event, field, text)
        )
