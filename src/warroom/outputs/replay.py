"""The moments of a game that are to be shown, whatever shows them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.options import DrawOptions
from warroom.diagnostics.errors import WarroomError
from warroom.interfaces.presenter import Presenter
from warroom.outputs.sheet import Sheet

LIST = "list"


class Frame(NamedTuple):
    """One moment's map, and the places on it that differ from the moment before."""

    sheet: Sheet
    changed: list[str]


def _marked(before: Sheet, after: Sheet, keys: Collection[str]) -> Frame:
    """With those of the places whose change shows on this map."""
    old = before.text_of(keys)
    return Frame(after, [key for key, text in after.text_of(keys).items() if old.get(key) != text])


@dataclass(frozen=True)
class Replay:
    """`moments` are places in `presenter`. `title` is the game's, and `name` the file's."""

    title: str
    name: str
    presenter: Presenter
    moments: range
    options: DrawOptions
    player: int | None = None
    messages: bool = False
    # One position by itself, which gives away nothing of how the game went on.
    is_single_map: bool = False
    _changes: dict[int, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Refuse a view that no moment can be drawn in."""
        faults = []
        for index in reversed(self.moments):
            try:
                self._draw(index, self.options)
            except WarroomError as error:
                faults.append(error)
            else:
                return
        raise faults[0]

    def _draw(self, index: int, view: DrawOptions) -> Canvas:
        if self.is_single_map:
            return self.presenter.draw(index, view)
        return self.presenter.draw_frame(index, view)

    def position_name(self, index: int) -> str:
        return "end" if self.is_single_map else self.presenter.position_name(index)

    def events(self, index: int, player: int | None) -> Sheet:
        """What is made for one player never has the others' private messages."""
        if self.is_single_map:
            return Sheet.of(Canvas())
        has_messages = self.messages and self.player in (None, player)
        return Sheet.of(self.presenter.events(index, player, has_messages))

    @cached_property
    def players(self) -> dict[int, str]:
        pairs = (pair for index in self.moments for pair in self.presenter.players(index).items())
        return dict(sorted(dict(pairs).items()))

    @cached_property
    def layers(self) -> list[str]:
        """With the one that was asked for. A neighbourhood shows them all at once."""
        names = [name for index in self.moments for name in self.presenter.layers(index)]
        names += filter(None, [self.options.layer])
        return [] if self.options.around else list(dict.fromkeys(names))

    def views(self) -> dict[str, DrawOptions]:
        """By name: each layer if there are any, and otherwise the usual styles."""
        view = self.options
        if self.layers:
            style = "full" if view.style == LIST else view.style
            maps = {name: replace(view, style=style, layer=name) for name in self.layers}
        else:
            maps = {style: replace(view, style=style) for style in ("full", "compact", view.style)}
        return maps | {LIST: replace(view, style=LIST, layer=None)}

    def drawn(self, index: int, view: DrawOptions) -> Sheet:
        """A layer may be missing from some of a record's positions."""
        try:
            return Sheet.of(self._draw(index, view))
        except WarroomError as error:
            canvas, message = Canvas(), error.diagnostics[0].message
            canvas.add_line(Span(self.presenter.caption(index), HEADING))
            canvas.add_line(f"{message[0].upper()}{message[1:]}.")
            return Sheet.of(canvas)

    def frames(self, view: DrawOptions, moments: range | None = None) -> Iterator[Frame]:
        moments = moments or self.moments
        if self.is_single_map:
            yield Frame(self.drawn(moments.start, view), [])
            return
        before = self.drawn(moments.start - 1, view) if moments.start else Sheet([])
        for index in moments:
            if index not in self._changes:
                self._changes[index] = self.presenter.changed_places(index) if index else []
            yield (frame := _marked(before, self.drawn(index, view), self._changes[index]))
            before = frame.sheet
