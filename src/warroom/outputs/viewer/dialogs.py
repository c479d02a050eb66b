"""What the viewer shows over its map."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen
from textual.widgets import Input, Static

KEYS = """\
Left, Right         the moment before, the next one
Home, End           the first moment, the last
g                   go to a moment
Up, Down            scroll; also PageUp and PageDown
< >                 scroll sideways; also Shift+Left and Shift+Right
/                   find a place; Escape forgets it
s                   the next style
l                   the next layer
e                   show or hide the events
Tab                 scroll the events, or the map
p                   the events of the next player
q                   quit

What has changed since the moment before is underlined."""


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape,question_mark,q,enter,space", "dismiss")]
    DEFAULT_CSS = """
    Help { align: center middle; }
    Help Static { border: round $foreground; padding: 1 2; width: auto; }
    """

    def compose(self) -> ComposeResult:
        keys = Static(KEYS, markup=False)
        keys.border_title, keys.border_subtitle = "Keys", "Escape closes"
        yield keys


class Question(ModalScreen[str]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]
    DEFAULT_CSS = "Question { align: center bottom; background: transparent; }"

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        yield Input(placeholder=self._question)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())
