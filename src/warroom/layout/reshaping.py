"""A picture drawn in one shape of box, redrawn in another."""

from collections.abc import Iterable

from warroom.asciimap.picture import COMPACT_WIDTH, FULL_WIDTH, Box, Picture, Shape
from warroom.layout.routing import route

# Rows and columns are scaled by these, the tightest first. Each keeps the new boxes apart.
_FROM_FULL = ((0.75, 0.86), (1.0, 1.0))
_FROM_COMPACT = ((2.5, 2.25), (3.0, 3.0))


def _placed(
    picture: Picture, shape: Shape, least: int, down: float, across: float
) -> dict[str, Box]:
    return {
        name: Box(
            int(box.top * down),
            int(box.left * across),
            FULL_WIDTH if shape == "full" else max(least, len(name)),
            shape,
        )
        for name, box in picture.boxes.items()
    }


def reshaped(
    picture: Picture, shape: Shape, borders: Iterable[tuple[str, str]], least: int = COMPACT_WIDTH
) -> Picture:
    """The boxes in their places, with lines for as many of the borders as find a way.

    A compact box is at `least` so wide.
    """

    def length(border: tuple[str, str]) -> int:
        a, b = (picture.boxes[name] for name in border)
        return abs(a.top - b.top) * 2 + abs(a.left - b.left)

    shortest_first = sorted(sorted(borders), key=length)
    scales = _FROM_FULL if picture.is_all("full") else _FROM_COMPACT
    tries = []
    for down, across in scales:
        tries.append(route(_placed(picture, shape, least, down, across), shortest_first))
        if len(tries[-1].lines) == len(shortest_first):
            break
    return max(tries, key=lambda drawn: len(drawn.lines))
