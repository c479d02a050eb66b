"""The moments of a game that are to be shown, whatever shows them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from warroom.core.canvas import HEADING, Canvas, Span
from warroom.core.errors import WarroomError
from warroom.core.positions import Positions
from warroom.core.protocols import Position, Record
from warroom.core.view import View
from warroom.outputs.sheet import Sheet

LIST = "list"


class Frame(NamedTuple):
    """One moment's map, and the places on it that differ from the moment before."""

    sheet: Sheet
    changed: list[str]


class Alone(Positions[Position]):
    """A position with no story, which gives away nothing of how the game went on."""

    def __init__(self, position: Position) -> None:
        self._only = position

    def __len__(self) -> int:
        return 1

    def _position(self, index: int) -> Position:
        return self._only

    def _when(self, index: int) -> str:
        return "end"

    def _events(self, index: int, player: int | None, messages: bool) -> Canvas:
        return Canvas()


def _marked(before: Sheet, after: Sheet, keys: Collection[str]) -> Frame:
    """With those of the places whose change shows on this map."""
    old = before.text_of(keys)
    return Frame(after, [key for key, text in after.text_of(keys).items() if old.get(key) != text])


@dataclass(frozen=True)
class Replay:
    """`moments` are places in `record`. `title` is the game's, and `name` the file's."""

    title: str
    name: str
    record: Record | Alone
    moments: range
    view: View
    player: int | None = None
    messages: bool = False
    _changes: dict[int, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Refuse a view that no moment can be drawn in."""
        faults = []
        for index in reversed(self.moments):
            try:
                self.record._canvas(index, self.view)
            except WarroomError as error:
                faults.append(error)
            else:
                return
        raise faults[0]

    def positions(self) -> Iterator[Position]:
        return (self.record[index] for index in self.moments)

    def events(self, index: int, player: int | None) -> Sheet:
        """What is made for one player never has the others' private messages."""
        has_messages = self.messages and self.player in (None, player)
        return Sheet.of(self.record._events(index, player, has_messages))

    @cached_property
    def players(self) -> dict[int, str]:
        pairs = (pair for position in self.positions() for pair in position._players().items())
        return dict(sorted(dict(pairs).items()))

    @cached_property
    def layers(self) -> list[str]:
        """With the one that was asked for. A neighbourhood shows them all at once."""
        names = [name for position in self.positions() for name in position._layers()]
        names += filter(None, [self.view.layer])
        return [] if self.view.around else list(dict.fromkeys(names))

    def views(self) -> dict[str, View]:
        """By name: each layer if there are any, and otherwise the usual styles."""
        view = self.view
        if self.layers:
            style = "full" if view.style == LIST else view.style
            maps = {name: replace(view, style=style, layer=name) for name in self.layers}
        else:
            maps = {style: replace(view, style=style) for style in ("full", "compact", view.style)}
        return maps | {LIST: replace(view, style=LIST, layer=None)}

    def drawn(self, index: int, view: View) -> Sheet:
        """A layer may be missing from some of a record's positions."""
        try:
            return Sheet.of(self.record._canvas(index, view))
        except WarroomError as error:
            canvas, message = Canvas(), error.diagnostics[0].message
            canvas.add_line(Span(self.record[index]._caption(), HEADING))
            canvas.add_line(f"{message[0].upper()}{message[1:]}.")
            return Sheet.of(canvas)

    def frames(self, view: View, moments: range | None = None) -> Iterator[Frame]:
        moments = moments or self.moments
        before = self.drawn(moments.start - 1, view) if moments.start else Sheet([])
        for index in moments:
            if index not in self._changes:
                self._changes[index] = self.record._changed(index) if index else []
            yield (frame := _marked(before, self.drawn(index, view), self._changes[index]))
            before = frame.sheet
