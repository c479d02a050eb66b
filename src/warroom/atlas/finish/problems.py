"""The reasons why a partition cannot become an exact map."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from warroom.canvas.shapes import Point
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, condensed
from warroom.diagnostics.errors import WarroomError


class Problem(NamedTuple):
    """One thing that is wrong with the regions `keys`, at a point of the drawing if it has one."""

    kind: Literal["polygon", "coverage", "contact", "short edge", "coast", "lane", "room"]
    keys: tuple[str, ...]
    at: Point | None
    message: str

    def __str__(self) -> str:
        if self.at is None:
            return self.message
        x, y = self.at
        return f"{self.message}, at ({x:.0f}, {y:.0f})"


def refusal(problems: Iterable[Problem]) -> WarroomError:
    """The error that lists these problems."""
    diagnostics = [
        Diagnostic(
            codes.NO_EXACT_ATLAS,
            f"this board cannot be drawn as an atlas: {problem}",
            "use --style full, which can draw any board",
        )
        for problem in problems
    ]
    return WarroomError(*condensed(diagnostics))


def no_room(key: str, at: Point, thing: str) -> WarroomError:
    """The error for a region that is too small for something."""
    return refusal([Problem("room", (key,), at, f"{key} has no room for {thing}")])
