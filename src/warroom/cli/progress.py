"""The line that shows how far a long command has come."""

import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY_SECONDS = 1


class ProgressLine:
    """Progress on standard error. It appears only on a terminal, and only after one second."""

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._display: Progress | None = None

    def update(self, text: str, fraction: float | None = None) -> None:
        """Show this text. `fraction` is the part of the work that is done, if that is known."""
        if self._display is None:
            is_due = time.monotonic() - self._start > _DELAY_SECONDS
            if not is_due or not sys.stderr.isatty():
                return
            self._display = _start_display(text, has_total=fraction is not None)
        self._display.update(self._display.task_ids[0], description=text, completed=fraction)

    def clear(self) -> None:
        """Remove the line, to make way for other output. It returns after another second."""
        if self._display is not None:
            self._display.stop()
            self._display = None
            self._start = time.monotonic()


def _start_display(text: str, has_total: bool) -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    display = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    display.add_task(text, total=1 if has_total else None)
    display.start()
    # Rich hides the cursor, which would stay hidden if the process were killed.
    display.console.show_cursor(True)
    return display
