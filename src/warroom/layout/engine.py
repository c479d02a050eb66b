"""Laying out a graph as a picture: a box for each node and a line for each edge, with no crossings.

1. `flattening` sets aside any edges that could not be drawn without a crossing.
2. `spreading` gives each node a starting place.
3. `draft` moves the boxes about a grid until as many lines as possible fit.
4. `detours` finds longer ways round for the lines that are still missing.

If too many lines are missing, steps 2 to 4 are repeated on a larger grid, and the picture with the
most lines is kept. The caller can list the borders that have no line in the map's legend.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from warroom.asciimap.picture import COMPACT_WIDTH, FULL_WIDTH, Box, Picture, Shape
from warroom.layout import flattening, spreading
from warroom.layout.detours import with_detours
from warroom.layout.draft import Draft
from warroom.layout.graphs import Edge, Points

_MOVES_PER_BOX = 14_000
# The size of the grid in the first attempt, in character cells for each box.
_CELLS_PER_BOX = {"full": 88, "compact": 44}
# More effort can fill a tighter grid. The cells are divided by the effort raised to this power.
_TIGHTENING = 0.12
_GROWTH_PER_ATTEMPT = 1.19
_MOST_ATTEMPTS = 4
# The smallest grid is this many boxes wide and high.
_LEAST_BOXES_ACROSS = 3
# A picture needs at least this share of the boxes across that a square of them would have.
_LEAST_SHARE_OF_SQUARE = 0.85

# A picture is good enough if no more than this share of the borders have no line.
_MOST_UNDRAWN_SHARE = 0.03

# The columns for each row that make a picture look square, since a character is tall and narrow.
_SQUARE_ASPECT = 1.7
# A picture follows the proportions of the real map (width over height), but only within these.
_NARROWEST = 0.7
_WIDEST = 1.5

# Nobody knows how many attempts will be needed, so each fills this share of the progress remaining.
_PROGRESS_PER_ATTEMPT = 0.7
# The share of an attempt's progress that comes before its repairs.
_PROGRESS_OF_ANNEALING = 0.7


def _ignore_progress(_fraction: float) -> None:
    """The default for `LayoutOptions.progress`, which does nothing."""


class LayoutOptions(NamedTuple):
    """How to lay out a board.

    `width` is the most columns to use. `effort` multiplies the time that is spent, and more of it
    gives a smaller picture. `progress` is called with the fraction that is done, from 0 to 1.
    """

    shape: Shape = "full"
    width: int | None = None
    seed: int = 0
    effort: float = 1
    progress: Callable[[float], object] = _ignore_progress


def least_width(box_count: int, shape: Shape) -> int:
    """The fewest columns that are worth trying for a board.

    In a narrower picture, more borders would have to be listed than a reader could follow.
    """
    boxes_across = max(_LEAST_BOXES_ACROSS, round(_LEAST_SHARE_OF_SQUARE * math.sqrt(box_count)))
    if shape == "full":
        return boxes_across * (FULL_WIDTH + 1)
    return boxes_across * (COMPACT_WIDTH + 2)


def lay_out(
    nodes: Iterable[str],
    borders: Iterable[tuple[str, str]],
    points: Mapping[str, tuple[float, float]] | None,
    options: LayoutOptions,
) -> Picture:
    """Draw a box for every node, and a line for as many of the borders as possible.

    A border gets no line if it would have to cross another, or if there is no room for it. `points`
    has each node's x and y on a real map with north at the top, if they are known.
    """
    names = sorted(nodes)
    real_places = _real_places(names, points)
    all_edges = _numbered_edges(names, borders)
    rng = np.random.default_rng(options.seed)
    edges = flattening.planar_edges(len(names), all_edges, real_places, rng)

    attempts = _Attempts(names, all_edges, real_places, options, rng)
    attempts.make_next(edges)
    edges_to_spare = _edges_to_spare(attempts.best, len(edges), len(all_edges))
    if edges_to_spare > 0:
        # The board may wrap around the world, and then it will fit only once it is cut open.
        edges = flattening.cut_open(len(names), edges, real_places, edges_to_spare)

    # There is no picture at all while boxes overlap, and then the attempts go on past the limit.
    while attempts.best is None or _is_worth_retrying(
        attempts.best, attempts.count, len(edges), len(all_edges)
    ):
        attempts.make_next(edges)
    return attempts.best


class _Attempts:
    """A series of attempts to lay out one board.

    `count` is how many have been made, and `best` is the picture with the most lines so far.
    """

    def __init__(
        self,
        names: Sequence[str],
        all_edges: Sequence[Edge],
        real_places: Points | None,
        options: LayoutOptions,
        rng: np.random.Generator,
    ) -> None:
        self.best: Picture | None = None
        self.count = 0
        self._borders = [(names[one], names[other]) for one, other in all_edges]
        self._real_places = real_places
        self._options = options
        self._rng = rng
        usual_width = FULL_WIDTH if options.shape == "full" else COMPACT_WIDTH
        self._boxes = {
            name: Box(0, 0, max(usual_width, len(name)), options.shape) for name in names
        }

    def make_next(self, edges: Sequence[Edge]) -> None:
        """Lay out these edges from the beginning, on a larger grid than the time before."""
        start = spreading.starting_places(len(self._boxes), edges, self._real_places, self.count)
        draft = Draft(self._boxes, edges, start.places, self._grid_size(), self._rng)
        moves_per_box = _MOVES_PER_BOX * self._options.effort
        draft.anneal(moves_per_box, start.is_uncrossed, self._report_annealing)
        # A hopeless first attempt usually means that the board has to be cut open.
        if self.count > 0 or not draft.is_hopeless():
            picture = draft.repair(moves_per_box, self._report_repairs)
            if picture is not None:
                self._keep_if_best(with_detours(picture, self._borders, self._options.width))
        self.count += 1

    def _keep_if_best(self, picture: Picture) -> None:
        if self.best is None or len(picture.lines) > len(self.best.lines):
            self.best = picture

    def _grid_size(self) -> tuple[int, int]:
        """The rows and columns for the current attempt."""
        options = self._options
        cells_per_box = _CELLS_PER_BOX[options.shape] / max(options.effort, 1) ** _TIGHTENING
        cells_per_box *= _GROWTH_PER_ATTEMPT**self.count
        # A small graph has more of its boxes at the edge, where they take more room. Allowing for
        # two extra boxes makes up for that.
        cells = (len(self._boxes) + 2) * cells_per_box

        widest = max(self._boxes.values(), key=lambda box: box.width)
        columns = round(math.sqrt(cells * _aspect(self._real_places)))
        columns = max(columns, _LEAST_BOXES_ACROSS * widest.width)
        if options.width:
            columns = min(columns, options.width)
        rows = max(round(cells / columns), _LEAST_BOXES_ACROSS * widest.height)
        return rows, columns

    def _report_annealing(self, fraction: float) -> None:
        self._report_progress(_PROGRESS_OF_ANNEALING * fraction)

    def _report_repairs(self, fraction: float) -> None:
        self._report_progress(_PROGRESS_OF_ANNEALING + (1 - _PROGRESS_OF_ANNEALING) * fraction)

    def _report_progress(self, fraction_of_attempt: float) -> None:
        left_before_attempt = (1 - _PROGRESS_PER_ATTEMPT) ** self.count
        share_still_left = 1 - _PROGRESS_PER_ATTEMPT * fraction_of_attempt
        self._options.progress(1 - left_before_attempt * share_still_left)


def _real_places(
    names: Sequence[str], points: Mapping[str, tuple[float, float]] | None
) -> Points | None:
    """Each node's place on the real map as (y, x), to match rows and columns."""
    if not points:
        return None
    places = []
    for name in names:
        x, y = points[name]
        places.append((y, x))
    return np.array(places, float)


def _numbered_edges(names: Sequence[str], borders: Iterable[tuple[str, str]]) -> list[Edge]:
    """The borders as sorted pairs of indexes into `names`."""
    numbers = {name: number for number, name in enumerate(names)}
    return sorted((numbers[min(border)], numbers[max(border)]) for border in borders)


def _aspect(real_places: Points | None) -> float:
    """How many columns the grid should have for each row."""
    if real_places is None:
        return _SQUARE_ASPECT
    height, width = np.ptp(real_places, axis=0)
    if height == 0 or width == 0:
        return _SQUARE_ASPECT
    return _SQUARE_ASPECT * float(np.clip(width / height, _NARROWEST, _WIDEST))


def _edges_to_spare(first_picture: Picture | None, planar_count: int, border_count: int) -> int:
    """How many more edges may be given up to cut the board open. It is 0 if there is no need."""
    most_undrawn = border_count * _MOST_UNDRAWN_SHARE
    if first_picture is not None and border_count - len(first_picture.lines) <= most_undrawn:
        return 0
    already_given_up = border_count - planar_count
    # The last third of the allowance is kept for lines that find no room.
    return max(int(most_undrawn * 2 / 3) - already_given_up, 0)


def _is_worth_retrying(
    best: Picture, attempts_made: int, planar_count: int, border_count: int
) -> bool:
    """True if a larger grid should be tried. `planar_count` is the most lines that are possible."""
    if attempts_made >= _MOST_ATTEMPTS or len(best.lines) >= planar_count:
        return False
    undrawn = border_count - len(best.lines)
    if undrawn > border_count * _MOST_UNDRAWN_SHARE:
        return True
    # A board that could have a line for every border gets a second chance to.
    return planar_count == border_count and attempts_made == 1
