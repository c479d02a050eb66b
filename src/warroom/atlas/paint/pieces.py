"""The symbols for armies, fleets, counts of armies and supply centres."""

from typing import NamedTuple

from warroom.atlas.paint.colours import FAILURE, FAINT_INK, INK, player_colours
from warroom.atlas.polylines import moved, regular_ring, star
from warroom.atlas.regions import CENTRE_RADIUS, DISLODGED_RADIUS, PIECE_RADIUS
from warroom.atlas.scene import Scene
from warroom.canvas.palette import WHITE, blend
from warroom.canvas.shapes import (
    Circle,
    Pen,
    Point,
    Polygon,
    Polyline,
    Rectangle,
    Shape,
    Text,
    text_width,
)

UNKNOWN = "?"

# A fleet's outline, for a radius of 1.
_HULL = ((-1.15, -0.3), (1.15, -0.3), (0.95, 0.35), (0.62, 0.85), (-0.62, 0.85), (-0.95, 0.35))
_SAILS = (
    ((-0.12, -0.3), (-0.12, -1.22), (0.75, -0.3)),
    ((-0.12, -0.3), (-0.12, -0.98), (-0.7, -0.3)),
)
# The outline of each player's counts: the number of corners, the turn, and the radius.
_COUNT_OUTLINES = (
    (32, 0.0, 0.95),
    (4, 0.5, 1.2),
    (6, 0.5, 1.06),
    (4, 0.0, 1.2),
    (5, 0.0, 1.1),
    (5, 0.5, 1.1),
)
_TAG_SIZE = 9.5
_FADED_STRENGTH = 0.3
_LIGHTENING = 0.22


class Look(NamedTuple):
    """How one player's symbols look. `player` is 0 for nobody, or for an unknown owner."""

    letter: str
    fill: str
    letter_colour: str
    outline: str = INK
    player: int = 0
    team: str = ""


# The look of the examples in a legend.
PLAIN = Look("", WHITE, INK)


def look_of(scene: Scene, player: int | None) -> Look:
    """The look of a player, which is pale if another player is emphasised."""
    colours = player_colours(player)
    fill = colours.background
    if colours.foreground != WHITE:
        # A black letter must be clear in a grey print too.
        fill = blend(fill, WHITE, _LIGHTENING)
    look = Look(UNKNOWN if player is None else "", fill, colours.foreground)
    if player and player in scene.players:
        details = scene.players[player]
        look = look._replace(letter=details.letter, player=player, team=details.team)
    if not scene.is_faded(player):
        return look
    pale = blend(WHITE, colours.background, _FADED_STRENGTH)
    return look._replace(fill=pale, letter_colour=FAINT_INK, outline="#8d897e")


def unit(kind: str, at: Point, look: Look, radius: float = PIECE_RADIUS) -> list[Shape]:
    """An army as a disc, or a fleet as a ship, with its owner's letter."""
    pen = Pen(look.outline, radius / 7)
    if kind == "army":
        disc = Circle(at, radius - 1, look.fill, pen)
        return [disc, *_letter(at, look.letter, 1.25 * radius, look.letter_colour)]

    sails = [
        Polygon((_placed(sail, at, radius),), WHITE, pen._replace(width=radius / 10))
        for sail in _SAILS
    ]
    hull = Polygon((_placed(_HULL, at, radius),), look.fill, pen)
    on_hull = moved(at, 0, 0.27 * radius)
    return [*sails, hull, *_letter(on_hull, look.letter, 1.08 * radius, look.letter_colour)]


def dislodged_unit(kind: str, at: Point, look: Look) -> list[Shape]:
    """A smaller unit on a burst."""
    outline = star(at, DISLODGED_RADIUS + 5.5, DISLODGED_RADIUS + 1.5, 12)
    return [Polygon((outline,), WHITE, Pen(FAILURE, 1.5)), *unit(kind, at, look, DISLODGED_RADIUS)]


def army_count(armies: str, at: Point, look: Look) -> list[Shape]:
    """A number of armies in its owner's shape, with a tag that has the owner's letter and team."""
    corners, turn, radius = _COUNT_OUTLINES[max(look.player - 1, 0) % len(_COUNT_OUTLINES)]
    outline = regular_ring(at, radius * PIECE_RADIUS, corners, turn)
    size = min(1.15 * PIECE_RADIUS, 1.5 * PIECE_RADIUS / max(text_width(armies, 1), 1))
    shapes: list[Shape] = [
        Polygon((outline,), look.fill, Pen(look.outline, 1.8)),
        *_letter(at, armies, size, look.letter_colour),
    ]
    if tag := look.letter + look.team:
        width = text_width(tag, _TAG_SIZE) + 5
        left, top = moved(at, 0.68 * PIECE_RADIUS, -1.2 * PIECE_RADIUS)
        box = Rectangle(left, top, width, _TAG_SIZE + 2)
        shapes.append(Polygon((box.corners,), WHITE, Pen(look.outline, 0.9)))
        shapes += _letter((left + width / 2, top + box.height / 2), tag, _TAG_SIZE, look.outline)
    return shapes


def centre_mark(at: Point, look: Look) -> list[Shape]:
    """A supply centre: a small square with its owner's letter, or a star if nobody owns it."""
    if not look.letter:
        return [Polygon((star(at, CENTRE_RADIUS, 0.43 * CENTRE_RADIUS, 5),), look.outline)]
    square = regular_ring(at, 1.15 * CENTRE_RADIUS, 4, turn=0.5)
    return [
        Polygon((square,), look.fill, Pen(look.outline, 0.9)),
        *_letter(at, look.letter, 1.38 * CENTRE_RADIUS, look.letter_colour),
    ]


def _placed(outline: Polyline, at: Point, radius: float) -> Polyline:
    return tuple(moved(at, x * radius, y * radius) for x, y in outline)


def _letter(at: Point, text: str, size: float, colour: str) -> list[Shape]:
    if not text:
        return []
    return [Text(at, text, round(size, 1), colour, is_bold=True)]
