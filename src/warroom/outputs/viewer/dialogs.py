"""The dialogs that the viewer opens over its map."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import ModalScreen
from textual.widgets import Input, Static

# With its border and padding, this must fit a terminal of 80 columns by 24 rows.
_HELP_TEXT = """\
Left, Right       Go to the previous or the next moment
Home, End         Go to the first or the last moment
g                 Go to a moment that you type
Up, Down          Scroll up or down (also PageUp and PageDown)
<, >              Scroll sideways (also Shift+Left and Shift+Right)
/                 Find a place (Escape clears the highlight)
s                 Switch to the next style
l                 Switch to the next layer
e                 Show or hide the events
Tab               Switch between scrolling the map and the events
p                 Show only the events of the next player
q                 Quit

Places that have changed since the previous moment are underlined."""


class HelpDialog(ModalScreen[None]):
    """A box that lists the keys."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape,question_mark,q,enter,space", "dismiss")]
    DEFAULT_CSS = """
    HelpDialog { align: center middle; }
    HelpDialog Static { border: round $foreground; padding: 1 2; width: auto; }
    """

    def compose(self) -> ComposeResult:
        """Create the box."""
        box = Static(_HELP_TEXT, markup=False)
        box.border_title = "Keys"
        box.border_subtitle = "Press Escape to close"
        yield box


class QuestionDialog(ModalScreen[str]):
    """A field at the bottom of the screen. Its result is the text typed, or None after Escape."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]
    DEFAULT_CSS = "QuestionDialog { align: center bottom; background: transparent; }"

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        """Create the field, which shows the question until something is typed."""
        yield Input(placeholder=self._question)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Close the dialog when Enter is pressed."""
        self.dismiss(event.value.strip())
