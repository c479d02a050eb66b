"""The reader's choices about how a position is drawn."""

from dataclasses import dataclass

from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import WarroomError
from warroom.core.words import quoted, series, suggestion

STYLES = ("full", "compact", "glance", "inline", "list")
OWNERS = ("numbers", "letters")
# A border is three characters: corner, top and side.
BORDERS = {"wave": "o~|", "plain": "+-|", "double": "#=H", "dots": "..:", "none": "   "}


@dataclass(frozen=True)
class View:
    style: str = "full"
    around: str | None = None
    border: str = "wave"
    owners: str = "numbers"
    mark_coasts: bool = False
    layer: str | None = None

    def __post_init__(self) -> None:
        for name, value, known in (("style", self.style, STYLES), ("owners", self.owners, OWNERS)):
            if value not in known:
                message = f"{quoted(value)} is no choice of {name}"
                raise WarroomError(Diagnostic("WR010", message, suggestion(value, known)))
        frame = self.frame
        if not (len(frame) == 3 and frame.isascii() and frame.isprintable()):
            remedy = (
                f"use {series(BORDERS, 'or')}, "
                "or three ASCII characters for corner, top and side, such as '+-|'"
            )
            raise WarroomError(Diagnostic("WR010", f"{quoted(frame)} is no border", remedy))

    def refuse_layer(self) -> None:
        """For a game whose map has just one."""
        if self.layer is not None:
            raise WarroomError(Diagnostic("WR010", "this map has no layers", "leave out --layer"))

    @property
    def frame(self) -> str:
        """The border's corner, top and side."""
        return BORDERS.get(self.border.lower(), self.border)
