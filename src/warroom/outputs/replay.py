"""The moments of a game that are to be shown, whatever shows them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from warroom.core.canvas import HEADING, Canvas, Span
from warroom.core.errors import WarroomError
from warroom.core.protocols import Detail, Position, Record
from warroom.core.view import View
from warroom.outputs.sheet import Sheet

LIST = "list"


class Frame(NamedTuple):
    """One moment's map, and the places on it that differ from the moment before."""

    sheet: Sheet
    changed: list[str]


def drawn(position: Position, view: View) -> Sheet:
    """A layer may be missing from some of a record's positions."""
    try:
        return Sheet.of(position._canvas(view))
    except WarroomError as error:
        canvas, message = Canvas(), error.diagnostics[0].message
        canvas.add_line(Span(position._caption(), HEADING))
        canvas.add_line(f"{message[0].upper()}{message[1:]}.")
        return Sheet.of(canvas)


def differing(before: Mapping[str, Detail], after: Mapping[str, Detail]) -> list[str]:
    return [key for key, detail in after.items() if before.get(key) != detail]


def marked(before: Sheet, after: Sheet, keys: Collection[str]) -> list[str]:
    """Those of the places whose change shows on this map."""
    old = before.text_of(keys)
    return [key for key, text in after.text_of(keys).items() if old.get(key) != text]


@dataclass(frozen=True)
class Replay:
    """`moments` are places in `record`. A position that is in no record has no story."""

    title: str
    name: str
    record: Record | Position
    moments: range
    view: View
    player: int | None = None
    messages: bool = False

    def __post_init__(self) -> None:
        faults = []
        for index in reversed(self.moments):
            try:
                self.position(index)._canvas(self.view)
            except WarroomError as error:
                faults.append(error)
            else:
                return
        raise faults[0]

    def position(self, index: int) -> Position:
        return self.record[index] if isinstance(self.record, Record) else self.record

    def when(self, index: int) -> str:
        return self.record._when(index) if isinstance(self.record, Record) else "end"

    def events(self, index: int, player: int | None) -> Sheet:
        if not isinstance(self.record, Record):
            return Sheet([], {})
        return Sheet.of(self.record._events(index, player, self.messages))

    @cached_property
    def players(self) -> dict[int, str]:
        pairs = (pair for index in self.moments for pair in self.position(index)._players().items())
        return dict(sorted(dict(pairs).items()))

    @cached_property
    def layers(self) -> list[str]:
        """With the one that was asked for."""
        names = [name for index in self.moments for name in self.position(index)._layers()]
        return list(dict.fromkeys([*names, *filter(None, [self.view.layer])]))

    def views(self) -> dict[str, View]:
        """By name: each layer if there are any, and otherwise the usual styles."""
        view = self.view
        if self.layers:
            style = "full" if view.style == LIST else view.style
            maps = {name: replace(view, style=style, layer=name) for name in self.layers}
        else:
            maps = {style: replace(view, style=style) for style in ("full", "compact", view.style)}
        return maps | {LIST: replace(view, style=LIST, layer=None)}

    def frame(self, index: int, view: View) -> Frame:
        position = self.position(index)
        sheet = drawn(position, view)
        if view.style == LIST:
            return Frame(sheet.wrapped(), [])
        if index == 0:
            return Frame(sheet, [])
        before = self.position(index - 1)
        keys = differing(before._details(), position._details())
        return Frame(sheet, marked(drawn(before, view), sheet, keys))

    def frames(self) -> Iterator[Frame]:
        return (self.frame(index, self.view) for index in self.moments)
