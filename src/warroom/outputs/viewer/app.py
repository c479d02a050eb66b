"""The viewer's screen, its keys, and what they do."""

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
from warroom.outputs.replay import LIST_STYLE, Replay
from warroom.outputs.viewer.dialogs import HelpDialog, QuestionDialog
from warroom.outputs.viewer.sheet_view import SheetView
from warroom.outputs.wrapping import wrap_prose
from warroom.text.characters import printable

_T = TypeVar("_T")

# In a terminal with at least this many columns, the events are beside the map and not below it.
_WIDE_TERMINAL = 120
_EVENTS_WIDTH_BESIDE_MAP = 40
_MIN_EVENTS_WIDTH = 20
_SCROLLBAR_WIDTH = 1
# PageUp and PageDown keep this many rows in sight.
_PAGE_OVERLAP = 2


def _next_in_cycle(current: _T, choices: Sequence[_T]) -> _T:
    """The choice after the current one. After the last, or an unknown one, comes the first."""
    if current not in choices:
        return choices[0]
    return choices[(choices.index(current) + 1) % len(choices)]


def _error_text(error: WarroomError) -> str:
    diagnostic = error.diagnostics[0]
    if diagnostic.help:
        return f"{diagnostic.message}; {diagnostic.help}"
    return diagnostic.message


class Viewer(App[None]):
    """A terminal application that shows one position of a replay at a time, starting at `index`.

    From top to bottom, its screen has a title bar, the map with the events, and a status bar.
    """

    ENABLE_COMMAND_PALETTE = False
    CSS = f"""
    #title-bar {{ height: 1; text-style: bold reverse; }}
    #status-bar {{ height: auto; max-height: 5; background: $panel; }}
    #events {{ height: 45%; border-top: solid $foreground 50%; }}
    #events:focus {{ border-top: double $foreground; }}
    .wide {{ layout: horizontal; }}
    .wide #events {{ height: 1fr; width: {_EVENTS_WIDTH_BESIDE_MAP}; }}
    #map {{ height: 1fr; width: 1fr; }}
    """
    # For a binding to "step(1)", Textual calls `action_step(1)`.
    BINDINGS: ClassVar[list[BindingType]] = [
        ("left", "step(-1)"),
        ("right,space", "step(1)"),
        ("home", "go_to('start')"),
        ("end", "go_to('end')"),
        ("up,k", "scroll(-1, 0)"),
        ("down,j", "scroll(1, 0)"),
        ("pageup", "scroll_pages(-1)"),
        ("pagedown", "scroll_pages(1)"),
        ("less_than_sign,shift+left", "scroll(0, -8)"),
        ("greater_than_sign,shift+right", "scroll(0, 8)"),
        ("g", "ask_for_moment"),
        ("slash", "ask_for_place"),
        ("escape", "clear_found_place"),
        ("s", "next_style"),
        ("l", "next_layer"),
        ("e", "toggle_events"),
        ("p", "next_player"),
        ("question_mark", "list_keys"),
        ("q,ctrl+c", "quit"),
    ]

    def __init__(self, replay: Replay, index: int) -> None:
        super().__init__()
        self._replay = replay
        self._presenter = replay.presenter

        # What the user has chosen
        self._index = index
        self._options = replay.options
        self._player = replay.player
        self._found_place: str | None = None
        # The message in the status bar, which is kept so that it survives a resize
        self._notice = ""

        self._title_bar = Static(id="title-bar", markup=False)
        self._map_pane = SheetView(id="map")
        self._events_pane = SheetView(id="events")
        self._panes = Container(self._map_pane, self._events_pane)
        self._status_bar = Static(id="status-bar", markup=False)

    # Textual calls these three.

    def compose(self) -> ComposeResult:
        """List the widgets, from top to bottom."""
        yield self._title_bar
        yield self._panes
        yield self._status_bar

    def on_mount(self) -> None:
        """Show the first position. The events start hidden unless they fit beside the map."""
        self._events_pane.display = self.size.width >= _WIDE_TERMINAL
        self._redraw()

    def on_resize(self, event: Resize) -> None:
        """Rearrange the panes, and wrap the events again."""
        self._panes.set_class(event.size.width >= _WIDE_TERMINAL, "wide")
        self.call_after_refresh(lambda: self._redraw(self._notice))

    # Drawing

    def _redraw(self, notice: str = "") -> None:
        """Bring the whole screen up to date. A notice replaces the usual text of the status bar."""
        self._notice = notice
        self._redraw_map()
        if self._events_pane.display:
            self._redraw_events()
        self._title_bar.update(printable(self._title_text()))
        self._status_bar.update(printable(self._status_text()))

    def _redraw_and_scroll_to_found_place(self) -> None:
        self._redraw()
        if self._found_place in self._map_pane.sheet.areas:
            self.call_after_refresh(self._map_pane.scroll_to_place, self._found_place)

    def _redraw_map(self) -> None:
        options = replace(self._options, player=self._player)
        sheet, changed = self._replay.frame(self._index, options)
        if self._options.style == LIST_STYLE:
            sheet = wrap_prose(sheet)
        self._map_pane.show(sheet, changed, self._found_place)

    def _redraw_events(self) -> None:
        is_beside_map = self.size.width >= _WIDE_TERMINAL
        pane_width = _EVENTS_WIDTH_BESIDE_MAP if is_beside_map else self.size.width
        text_width = max(pane_width - _SCROLLBAR_WIDTH, _MIN_EVENTS_WIDTH)
        events = self._replay.events(self._index, self._player)
        self._events_pane.show(wrap_prose(events, text_width))

        player_name = self._player_name()
        title = f"Events of {player_name}" if player_name else "Events"
        # Textual would read a plain string as markup, and a name may have brackets in it.
        self._events_pane.border_title = Text(title)

    def _player_name(self) -> str | None:
        if self._player is None:
            return None
        return self._replay.players.get(self._player)

    def _title_text(self) -> str:
        caption = self._presenter.caption(self._index)
        parts = [
            f" {caption} ({self._index + 1}/{len(self._presenter)})",
            self._options.style,
            self._options.layer,
            self._player_name(),
            self._replay.file_name,
        ]
        return "  |  ".join(part for part in parts if part)

    def _status_text(self) -> str:
        """The notice, or else the details of the place that was found, or else the main keys."""
        if self._notice:
            return self._notice
        if self._found_place:
            detail = self._presenter.places(self._index).get(self._found_place)
            if detail is None:
                return f"Nothing is known about {self._found_place} at this moment."
            return detail.text
        hints = ["Left/Right step", "g go to", "/ find", "s style"]
        if self._replay.layers:
            hints.append("l layer")
        hints += ["e events", "? help", "q quit"]
        return "  ".join(hints)

    # Moving through the game

    def action_step(self, steps: int) -> None:
        """Go forwards or backwards by some positions, but not past either end."""
        last_index = len(self._presenter) - 1
        self._show_position(min(max(self._index + steps, 0), last_index))

    def action_go_to(self, when: str) -> None:
        """Go to `start`, `end`, or a moment in the game's own terms."""
        self._show_position(self._presenter.find_position(when))

    def action_ask_for_moment(self) -> None:
        """Ask which moment to go to."""
        example = self._presenter.position_name(self._index)
        self._ask(f"Go to start, end, or a moment such as {example}", self.action_go_to)

    def _show_position(self, index: int) -> None:
        self._index = index
        self._events_pane.scroll_home(animate=False)
        self._redraw()

    # Finding a place

    def action_ask_for_place(self) -> None:
        """Ask which place to highlight and describe."""
        question = "Find a place"
        if example := next(iter(self._map_pane.sheet.areas), None):
            question += f", such as {example}"
        self._ask(question, self._find_place)

    def action_clear_found_place(self) -> None:
        """Stop highlighting the place that was found."""
        self._found_place = None
        self._redraw()

    def _find_place(self, name: str) -> None:
        self._found_place = self._presenter.find_place(self._index, name)
        self._redraw_and_scroll_to_found_place()

    # Scrolling

    def action_scroll(self, rows: int, columns: int) -> None:
        """Scroll the pane that has the focus down and to the right, or back if negative."""
        self._focused_pane().scroll_relative(x=columns, y=rows, animate=False)

    def action_scroll_pages(self, pages: int) -> None:
        """Scroll the pane that has the focus down by whole pages, or up if negative."""
        rows_per_page = max(self._focused_pane().size.height - _PAGE_OVERLAP, 1)
        self.action_scroll(pages * rows_per_page, 0)

    def _focused_pane(self) -> SheetView:
        return self._events_pane if self._events_pane.has_focus else self._map_pane

    # Choosing what is shown

    def action_next_style(self) -> None:
        """Draw the map in the next style."""
        style = _next_in_cycle(self._options.style, STYLES)
        self._options = replace(self._options, style=style)
        self._redraw_and_scroll_to_found_place()

    def action_next_layer(self) -> None:
        """Draw the next layer of the map."""
        layers = self._replay.layers
        if not layers:
            self._redraw("This map has no layers.")
            return
        # If no layer has been chosen, the map is showing the first.
        current = self._options.layer or layers[0]
        self._options = replace(self._options, layer=_next_in_cycle(current, layers))
        self._redraw()

    def action_toggle_events(self) -> None:
        """Show or hide the events."""
        self._events_pane.display = not self._events_pane.display
        self._map_pane.focus()
        self._redraw_and_scroll_to_found_place()

    def action_next_player(self) -> None:
        """Show the events of the next player. After the last player come everyone's events."""
        self._player = _next_in_cycle(self._player, [None, *self._replay.players])
        self._events_pane.display = True
        self._events_pane.scroll_home(animate=False)
        if self._replay.players:
            self._redraw()
        else:
            self._redraw("This record does not name any players.")

    # Dialogs

    def action_list_keys(self) -> None:
        """Show the list of keys."""
        self.push_screen(HelpDialog())

    def _ask(self, question: str, use_answer: Callable[[str], None]) -> None:
        """Ask for a line of text. If `use_answer` rejects it, the status bar says why."""

        def on_closed(answer: str | None) -> None:
            if not answer:
                return
            try:
                use_answer(answer)
            except WarroomError as error:
                self._redraw(_error_text(error))

        self.push_screen(QuestionDialog(question), on_closed)
