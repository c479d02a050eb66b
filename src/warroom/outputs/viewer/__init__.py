"""Stepping through a game in the terminal."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.events import Resize
from textual.widgets import Static

from warroom.canvas.options import STYLES
from warroom.diagnostics.errors import WarroomError
from warroom.outputs.replay import LIST, Replay
from warroom.outputs.viewer.dialogs import Help, Question
from warroom.outputs.viewer.sheet_view import SheetView
from warroom.text.characters import printable

_T = TypeVar("_T")
# From this width on, the events stand beside the map.
_WIDE, _EVENTS_WIDTH = 120, 40
_HINT = "Left/Right step  g go to  / find  s style  {}e events  ? keys  q quit"


def _after(item: _T, items: Sequence[_T]) -> _T:
    return items[(items.index(item) + 1) % len(items)] if item in items else items[0]


class Viewer(App[None]):
    ENABLE_COMMAND_PALETTE = False
    CSS = f"""
    #heading {{ height: 1; text-style: bold reverse; }}
    #foot {{ height: auto; max-height: 5; background: $panel; }}
    #events {{ height: 45%; border-top: solid $foreground 50%; }}
    #events:focus {{ border-top: double $foreground; }}
    .wide {{ layout: horizontal; }}
    .wide #events {{ height: 1fr; width: {_EVENTS_WIDTH}; }}
    #map {{ height: 1fr; width: 1fr; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        ("left", "step(-1)"),
        ("right,space", "step(1)"),
        ("home", "jump('start')"),
        ("end", "jump('end')"),
        ("up,k", "scroll(-1, 0)"),
        ("down,j", "scroll(1, 0)"),
        ("pageup", "page(-1)"),
        ("pagedown", "page(1)"),
        ("less_than_sign,shift+left", "scroll(0, -8)"),
        ("greater_than_sign,shift+right", "scroll(0, 8)"),
        ("g", "go"),
        ("slash", "find"),
        ("escape", "forget"),
        ("s", "style"),
        ("l", "layer"),
        ("e", "events"),
        ("p", "player"),
        ("question_mark", "keys"),
        ("q,ctrl+c", "quit"),
    ]

    def __init__(self, replay: Replay, index: int) -> None:
        super().__init__()
        self.replay, self.presenter, self.index = replay, replay.presenter, index
        self.view, self.player = replay.options, replay.player
        self.found: str | None = None
        self._notice = ""
        self.map, self.events = SheetView(id="map"), SheetView(id="events")
        self.heading = Static(id="heading", markup=False)
        self.foot = Static(id="foot", markup=False)
        self._panes = Container(self.map, self.events)

    def compose(self) -> ComposeResult:
        yield from (self.heading, self._panes, self.foot)

    def on_mount(self) -> None:
        self.events.display = self.size.width >= _WIDE
        self._show()

    def on_resize(self, event: Resize) -> None:
        self._panes.set_class(event.size.width >= _WIDE, "wide")
        self.call_after_refresh(lambda: self._show(self._notice))

    def _show(self, notice: str = "") -> None:
        replay, self._notice = self.replay, notice
        sheet, changed = next(replay.frames(self.view, range(self.index, self.index + 1)))
        self.map.show(sheet.wrapped() if self.view.style == LIST else sheet, changed, self.found)
        player = replay.players.get(self.player or 0)
        if self.events.display:
            width = _EVENTS_WIDTH if self.size.width >= _WIDE else self.size.width
            self.events.show(replay.events(self.index, self.player).wrapped(max(width - 1, 20)))
            self.events.border_title = Text("Events" + f" of {player}" * bool(player))
        choices = [self.view.style, self.view.layer, player]
        heading = f" {self.presenter.caption(self.index)} ({self.index + 1}/{len(self.presenter)})"
        self.heading.update(printable("  |  ".join(filter(None, [heading, *choices, replay.name]))))
        if self.found and not notice:
            detail = self.presenter.places(self.index).get(self.found)
            notice = detail.text if detail else f"Nothing is known of {self.found}."
        self.foot.update(printable(notice or _HINT.format("l layer  " * bool(replay.layers))))

    def _ask(self, question: str, use: Callable[[str], None]) -> None:
        def answered(answer: str | None) -> None:
            try:
                if answer:
                    use(answer)
            except WarroomError as error:
                fault = error.diagnostics[0]
                self._show("; ".join(filter(None, (fault.message, fault.help))))

        self.push_screen(Question(question), answered)

    def _go(self, index: int) -> None:
        self.index = min(max(index, 0), len(self.presenter) - 1)
        self.events.scroll_home(animate=False)
        self._show()

    def _find(self, place: str) -> None:
        self.found = self.presenter.find_place(self.index, place)
        self._show_found()

    def _show_found(self) -> None:
        self._show()
        if self.found in self.map.sheet.areas:
            self.call_after_refresh(self.map.centre, self.found)

    @property
    def _scrolled(self) -> SheetView:
        return self.events if self.events.has_focus else self.map

    def action_step(self, steps: int) -> None:
        self._go(self.index + steps)

    def action_jump(self, when: str) -> None:
        self._go(self.presenter.find_position(when))

    def action_scroll(self, down: int, across: int) -> None:
        self._scrolled.scroll_relative(across, down, animate=False)

    def action_page(self, pages: int) -> None:
        self.action_scroll(pages * max(self._scrolled.size.height - 2, 1), 0)

    def action_go(self) -> None:
        self._ask(
            f"Go to: start, end, or such as {self.presenter.position_name(self.index)}",
            self.action_jump,
        )

    def action_find(self) -> None:
        example = next(iter(self.map.sheet.areas), None)
        self._ask("Find a place" + f", such as {example}" * bool(example), self._find)

    def action_forget(self) -> None:
        self.found = None
        self._show()

    def action_style(self) -> None:
        self.view = replace(self.view, style=_after(self.view.style, STYLES))
        self._show_found()

    def action_layer(self) -> None:
        if layers := self.replay.layers:
            self.view = replace(self.view, layer=_after(self.view.layer or layers[0], layers))
        self._show("" if layers else "This map has no layers.")

    def action_events(self) -> None:
        self.events.display = not self.events.display
        self.map.focus()
        self._show_found()

    def action_player(self) -> None:
        self.player, self.events.display = _after(self.player, [None, *self.replay.players]), True
        self.events.scroll_home(animate=False)
        self._show("" if self.replay.players else "This record names no players.")

    def action_keys(self) -> None:
        self.push_screen(Help())
