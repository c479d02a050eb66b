"""The colours and patterns of the atlas.

Nothing depends on colour. Sea is darker than any land, each player has a letter and a pattern,
and a failed order has a cross.
"""

from warroom.canvas.palette import OWNER_COLOURS, WHITE, OwnerColours, blend
from warroom.canvas.shapes import Hatch, Pen

PAPER = "#fbfaf6"
INK = "#1c1b19"
FAINT_INK = "#5d594f"
SEA = "#9cc3dd"
# The paler water along a coast.
SHALLOWS = "#b3d3e7"
SEA_INK = "#0f3551"
LAND = "#fbf5e2"
IMPASSABLE = "#dcd7ca"
FAILURE = "#c4121a"

COAST_PEN = Pen("#27404f", 1.5)
LAND_BORDER_PEN = Pen("#4f493c", 1.15)
CONTINENT_PEN = Pen("#2b2821", 3.6)
# Between two players' own countries.
FRONTIER_PEN = Pen("#3d392f", 2.2)
SEA_BORDER_PEN = Pen("#2f6185", 1.2)
CONNECTOR_PEN = Pen("#27404f", 1.8, (5, 5))
IMPASSABLE_HATCHES = (Hatch(45, 3.5, Pen("#a39d8e", 0.7)), Hatch(135, 3.5, Pen("#a39d8e", 0.7)))
CLOSED_WATER_HATCHES = (Hatch(0, 4, Pen("#6f97b1", 0.8)),)

_NOBODY = OwnerColours(WHITE, INK, 231, "30;47")

# The land of each of OWNER_COLOURS. The blues are moved well away from the colour of the sea.
_OWNED_FILLS = (
    "#fbcfae", "#d5d3f7", "#e2f5fd", "#fae0a2", "#bfe8cd",
    "#f3cfe2", "#faf4a6", "#dedede", "#e3c9f5", "#eedfcc",
)  # fmt: skip
_HOME_STRENGTH = 0.4
_PATTERN_STRENGTH = 0.3
# Each pattern is some sets of parallel lines: their angle, spacing, width and dashes.
_PATTERNS: tuple[tuple[tuple[float, float, float, tuple[float, ...]], ...], ...] = (
    ((0, 7, 1.1, ()),),
    ((45, 7, 1.1, ()),),
    ((45, 7, 2.3, (0, 7)),),
    ((90, 7, 1.1, ()),),
    ((135, 7, 1.1, ()),),
    ((0, 10, 0.9, ()), (90, 10, 0.9, ())),
    ((45, 10, 0.9, ()), (135, 10, 0.9, ())),
    ((0, 8, 1.4, (4, 6)),),
    ((90, 8, 1.4, (4, 6)),),
    ((45, 12, 3.5, ()),),
    ((135, 12, 3.5, ()),),
)


def player_colours(player: int | None) -> OwnerColours:
    """The colours of a player's pieces. They repeat if there are more than ten players."""
    if not player:
        return _NOBODY
    return OWNER_COLOURS[(player - 1) % len(OWNER_COLOURS)]


def owned_fill(player: int) -> str:
    """The colour of the land that a player owns."""
    return _OWNED_FILLS[(player - 1) % len(_OWNED_FILLS)]


def home_fill(player: int) -> str:
    """The colour of the rest of a player's own country."""
    return blend(LAND, owned_fill(player), _HOME_STRENGTH)


def owned_hatches(player: int) -> tuple[Hatch, ...]:
    """The pattern of the land that a player owns."""
    # Mixing in ink keeps the pattern of a pale colour visible in grey.
    dark = blend(player_colours(player).background, INK, 0.45)
    colour = blend(owned_fill(player), dark, _PATTERN_STRENGTH)
    pattern = _PATTERNS[(player - 1) % len(_PATTERNS)]
    return tuple(
        Hatch(angle, spacing, Pen(colour, width, dashes))
        for angle, spacing, width, dashes in pattern
    )
