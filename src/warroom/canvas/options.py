"""The user's choices about how a position is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError, require_type
from warroom.text.words import quoted, series, suggestion

ATLAS = "atlas"
STYLES = ("full", "compact", "glance", "inline", "list", ATLAS)
OWNERS = ("numbers", "letters")
# A border is three characters: corner, top and side.
BORDERS = {"wave": "o~|", "plain": "+-|", "double": "#=H", "dots": "..:", "none": "   "}


def _require_choice(option: str, value: str, choices: Sequence[str]) -> None:
    require_type(value, str, f"text for {option}, such as {choices[0]!r}")
    if value not in choices:
        message = f"{quoted(value)} is not a valid choice for {option}"
        raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, suggestion(value, choices)))


@dataclass(frozen=True)
class DrawOptions:
    """The drawing options of `warroom show`. An invalid choice raises WarroomError.

    `player` is the number of the player to emphasise, whose orders are then the only ones drawn.
    A text map `with_orders` lists them below its marks, unless `lists_orders` is False. A map
    that is `in_cp437` keeps the letters of that code page in players' names, and not only ASCII.
    """

    style: str = "full"
    around: str | None = None
    border: str = "wave"
    owners: str = "numbers"
    mark_coasts: bool = False
    layer: str | None = None
    with_orders: bool = False
    player: int | None = None
    lists_orders: bool = True
    in_cp437: bool = False

    def __post_init__(self) -> None:
        _require_choice("style", self.style, STYLES)
        _require_choice("owners", self.owners, OWNERS)
        require_type(self.layer, str | None, "text for layer")
        require_type(self.border, str, "text for border, such as 'plain'")
        frame = self.frame
        if not (len(frame) == 3 and frame.isascii() and frame.isprintable()):
            message = f"{quoted(frame)} is not a valid border"
            remedy = (
                f"use {series(BORDERS, 'or')}, "
                "or three ASCII characters for corner, top and side, such as '+-|'"
            )
            raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, remedy))

    def refuse_layer(self) -> None:
        """Raise WarroomError if a layer was chosen. Games whose maps have none call this."""
        if self.layer is not None:
            message = "this map has no layers"
            raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, "leave out --layer"))

    @property
    def frame(self) -> str:
        """The three characters of the border: corner, top and side."""
        return BORDERS.get(self.border.lower(), self.border)
