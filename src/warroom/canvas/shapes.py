"""A picture as a list of shapes. The atlas makes one, and SVG, PNG, GIF, PDF and the page show it.

Lengths are in points of the drawing, which are pixels at its natural size. `y` grows downwards.
Colours are written as `#rrggbb`. Shapes are opaque, and later ones cover earlier ones.
"""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

from warroom.text.characters import display_width

Point: TypeAlias = tuple[float, float]
# Points joined by straight lines. In a ring, the last point is also joined to the first.
Polyline: TypeAlias = tuple[Point, ...]
# What a shape stands for. In SVG, `("place", "PAR")` becomes `data-place="PAR"`.
Tags: TypeAlias = tuple[tuple[str, str], ...]
TITLE_TAG = ("part", "title")
LEGEND_TAG = ("part", "legend")

# All text is in a monospaced font. These are multiples of its size.
CHARACTER_WIDTH = 1233 / 2048
CAPITAL_HEIGHT = 0.73


class Rectangle(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def grown(self, across: float, down: float) -> "Rectangle":
        """The rectangle with a margin on each side."""
        left, top, width, height = self
        return Rectangle(left - across, top - down, width + 2 * across, height + 2 * down)

    def overlaps(self, other: "Rectangle") -> bool:
        """True if the two have some area in common."""
        is_level = self.top < other.bottom and other.top < self.bottom
        return is_level and self.left < other.right and other.left < self.right

    @property
    def corners(self) -> Polyline:
        """The ring of its four corners."""
        return (
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
        )


class Pen(NamedTuple):
    """How a line is drawn. Its ends and corners are round.

    `dashes` are the lengths of a dash and of a gap, in turn. A dash of length 0 is a dot.
    """

    colour: str
    width: float
    dashes: tuple[float, ...] = ()


class Hatch(NamedTuple):
    """Parallel lines that fill a polygon. An `angle` of 0 is level, and 45 rises to the right."""

    angle: float
    spacing: float
    pen: Pen


class Polygon(NamedTuple):
    """An area. A ring inside another is a hole. The fill is drawn first, and the pen last."""

    rings: tuple[Polyline, ...]
    fill: str | None = None
    pen: Pen | None = None
    hatches: tuple[Hatch, ...] = ()
    tags: Tags = ()


class Lines(NamedTuple):
    """Some open lines that are drawn with one pen."""

    lines: tuple[Polyline, ...]
    pen: Pen
    tags: Tags = ()


class Circle(NamedTuple):
    """A disc, a ring or both."""

    centre: Point
    radius: float
    fill: str | None = None
    pen: Pen | None = None


class Text(NamedTuple):
    """One line of text, which may come from a user.

    `at` is level with the middle of a capital letter, at the text's `align` point. `halo` is the
    colour of a thin outline that keeps the text clear of a pattern behind it. If the text
    `is_aligned`, each character must be exactly in its place, whatever font shows it.
    """

    at: Point
    text: str
    size: float
    colour: str
    align: Literal["start", "middle", "end"] = "middle"
    is_bold: bool = False
    halo: str | None = None
    is_aligned: bool = False

    @property
    def baseline(self) -> float:
        """The `y` that the letters stand on."""
        return self.at[1] + self.size * CAPITAL_HEIGHT / 2


class Group(NamedTuple):
    """Shapes that stand for one thing, such as a unit or an order."""

    shapes: tuple["Shape", ...]
    tags: Tags = ()


Shape: TypeAlias = Polygon | Lines | Circle | Text | Group


class Drawing(NamedTuple):
    """A whole picture, which is the part of its shapes that lies in `view`.

    `map_view` is the part that has the map. The rest has the title and the legend, and their
    shapes are in groups that have TITLE_TAG and LEGEND_TAG.
    """

    view: Rectangle
    map_view: Rectangle
    background: str
    shapes: tuple[Shape, ...]


def bounds(lines: Collection[Sequence[Point]], margin: float = 0) -> Rectangle:
    """The smallest rectangle that holds some lines, with a margin on every side."""
    xs = [x for line in lines for x, _ in line] or [0]
    ys = [y for line in lines for _, y in line] or [0]
    left, top = min(xs) - margin, min(ys) - margin
    return Rectangle(left, top, max(xs) + margin - left, max(ys) + margin - top)


def rectangle_around(middle: Point, width: float, height: float) -> Rectangle:
    """The rectangle of this size whose middle is at a point."""
    return Rectangle(middle[0] - width / 2, middle[1] - height / 2, width, height)


def text_width(text: str, size: float) -> float:
    """The width of a line of printable text."""
    return display_width(text) * size * CHARACTER_WIDTH
