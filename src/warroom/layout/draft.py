"""One attempt at a layout, on a grid of a fixed size.

The boxes begin at their starting places, with whatever lines fit. They are then annealed: moved at
random, while the temperature falls and the penalty for a clash rises. Any lines that still clash
are erased, which gives a valid picture. If lines are missing from it, the boxes around one of them
at a time are heated up and annealed again, and each such repair is undone if it loses lines.

This module chooses the moves, and `annealing` carries them out. A seed gives the same picture only
as long as the random numbers are drawn in the same order.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from warroom.asciimap.picture import BEND, STROKES, Box, Cell, Line, Picture
from warroom.layout.annealing.clashes import ADD, count_clashes, erase_line, occupy_box
from warroom.layout.annealing.lines import route_edge
from warroom.layout.annealing.moves import try_moves
from warroom.layout.annealing.workspace import (
    ACROSS,
    DIRECTIONS,
    DOWN,
    EXIT_FIELDS,
    LINE_FIELDS,
    NO_BOX,
    OCCUPANCY_LAYERS,
    PADDING,
    Floats,
    Ints,
    Workspace,
    is_drawn,
)
from warroom.layout.graphs import Edge, Face, Points, oriented_triangles

# An annealing run has this many stages, each with one temperature and one penalty for a clash.
_STAGES = 40
_FIRST_TEMPERATURE = 12
_LAST_TEMPERATURE = 0.5
_LAST_PENALTY = 46
# The penalty while the very first lines are drawn.
_SETUP_PENALTY = 10.0
# A start with no crossings is worth keeping. Any other needs cheap clashes to untangle itself.
_FIRST_PENALTY_IF_UNCROSSED = 20
_FIRST_PENALTY_IF_CROSSED = 6
# How strongly boxes are drawn to their starting places at first. It fades to nothing.
_FIRST_PULL = 0.3
# How strongly triangles of boxes resist being turned inside out, which would tangle their lines.
# This fades too, because bent lines can make a valid picture of such a triangle.
_FIRST_STIFFNESS = 1.0

# A draft is hopeless if more than this share of its lines are bad.
_HOPELESS_SHARE = 0.15
# The most repairs to make, for each box of the board.
_REPAIRS_PER_BOX = 0.2
# A repair makes this share of the main run's moves, for each box that it may move.
_REPAIR_SHARE = 0.25
_REPAIR_PENALTY = 12
# Each repair begins at one of these.
_REPAIR_TEMPERATURES = (8, 12, 16, 20)

# A move is up to one row and two columns, multiplied by one of these.
_LONGEST_STEP = np.array([1, 2])
_STEP_MULTIPLIERS = (1, 1, 1, 1, 1, 2, 2, 4)


class _Schedule(NamedTuple):
    """How long an annealing run is, and how it begins. Every run ends the same way."""

    moves_per_box: float
    temperature: float
    penalty: float
    pull: float


class Draft:
    """A layout in progress.

    `boxes` gives each node's name and the size of its box, in the order of the nodes' numbers.
    `places` has their starting places from 0 to 1, and `grid_size` is in rows and columns.
    """

    def __init__(
        self,
        boxes: Mapping[str, Box],
        edges: Sequence[Edge],
        places: Points,
        grid_size: tuple[int, int],
        rng: np.random.Generator,
    ) -> None:
        self._boxes = boxes
        self._rng = rng
        self._all_boxes = range(len(boxes))
        self._all_edges = range(len(edges))

        rows, columns = grid_size
        widest = max(boxes.values(), key=lambda box: box.width)
        self._homes: Floats = places * (rows - widest.height, columns - widest.width) + PADDING
        self._work = _new_workspace(list(boxes.values()), edges, self._homes, grid_size)
        for box in self._all_boxes:
            occupy_box(self._work, box, ADD)
        for edge in self._all_edges:
            route_edge(self._work, edge, _SETUP_PENALTY, math.inf)

    def anneal(
        self, moves_per_box: float, is_uncrossed: bool, report: Callable[[float], object]
    ) -> None:
        """Anneal the whole picture, and `report` the fraction that is done now and then.

        `is_uncrossed` says that no edges crossed at the starting places.
        """
        penalty = _FIRST_PENALTY_IF_UNCROSSED if is_uncrossed else _FIRST_PENALTY_IF_CROSSED
        schedule = _Schedule(moves_per_box, _FIRST_TEMPERATURE, penalty, _FIRST_PULL)
        for progress in np.linspace(0, 1, _STAGES):
            self._run_stage(self._all_boxes, schedule, progress)
            report(progress)

    def is_hopeless(self) -> bool:
        """True if so many lines clash or are missing that repairs would be a waste of time."""
        _, bad_lines = self._count_problems()
        return bad_lines > len(self._all_edges) * _HOPELESS_SHARE

    def repair(self, moves_per_box: float, report: Callable[[float], object]) -> Picture | None:
        """Erase the lines that clash, and try to make room for those that are missing.

        Returns the picture, or None if boxes still overlap.
        """
        self._erase_clashing_lines()
        repairs = math.ceil(len(self._boxes) * _REPAIRS_PER_BOX)
        for repair in range(repairs):
            report(repair / repairs)
            problems = self._problem_boxes()
            if not problems:
                break
            self._repair_around(self._rng.choice(problems), moves_per_box * _REPAIR_SHARE)
        overlaps, _ = self._count_problems()
        return None if overlaps else self._picture()

    def _repair_around(self, box: int, moves_per_box: float) -> None:
        """Anneal the boxes that are within two edges of this one. Undo that if it does harm."""
        state = [self._work.occupancy, self._work.positions, self._work.lines]
        saved_state = [array.copy() for array in state]
        problems_before = self._count_problems()

        region = self._with_neighbours(self._with_neighbours([box]))
        temperature = self._rng.choice(_REPAIR_TEMPERATURES)
        schedule = _Schedule(moves_per_box, temperature, _REPAIR_PENALTY, pull=0.0)
        for progress in np.linspace(0, 1, _STAGES):
            self._run_stage(region, schedule, progress)
        self._erase_clashing_lines()

        if self._count_problems() > problems_before:
            for array, saved in zip(state, saved_state, strict=True):
                array[:] = saved

    def _run_stage(self, region: Sequence[int], schedule: _Schedule, progress: float) -> None:
        """Try one stage's moves on the boxes in `region`. `progress` runs from 0 to 1."""
        # Lines untangle only while it is hot, so it cools slowly at first.
        cooling = (_LAST_TEMPERATURE / schedule.temperature) ** progress**2
        temperature = schedule.temperature * cooling
        penalty = schedule.penalty + (_LAST_PENALTY - schedule.penalty) * progress**2
        pull = schedule.pull * (1 - progress)
        stiffness = _FIRST_STIFFNESS * (1 - progress)

        moves = max(int(schedule.moves_per_box * len(region) / _STAGES), 2)
        boxes = self._choose_boxes(region, moves)
        multipliers = self._rng.choice(_STEP_MULTIPLIERS, (len(boxes), 1))
        steps = self._rng.integers(-_LONGEST_STEP, _LONGEST_STEP + 1, (len(boxes), 2)) * multipliers
        # The Metropolis rule: a move that costs c more is kept with probability exp(-c / T).
        allowances = temperature * self._rng.exponential(1, len(boxes))

        scratch = np.empty_like(self._work.lines)
        try_moves(
            self._work, boxes, steps, allowances, self._homes, pull, stiffness, penalty, scratch
        )

    def _choose_boxes(self, region: Sequence[int], moves: int) -> Ints:
        """Choose a box for each move: half from all of `region`, and half from around problems."""
        near_problems = sorted(set(self._with_neighbours(self._problem_boxes())) & set(region))
        general = self._rng.choice(region, moves // 2)
        focused = self._rng.choice(near_problems or region, moves // 2)
        return self._rng.permutation(np.concatenate([general, focused])).astype(np.int64)

    def _problem_boxes(self) -> list[int]:
        """The boxes that clash, or that have a line that clashes or is missing."""
        box_clashes, line_clashes = self._count_clashes()
        ends_of_bad_lines = self._work.edge_ends[line_clashes > 0]
        return sorted({*np.flatnonzero(box_clashes).tolist(), *ends_of_bad_lines.ravel().tolist()})

    def _with_neighbours(self, boxes: Sequence[int]) -> list[int]:
        """These boxes, and every box that shares an edge with one of them."""
        edge_ends = self._work.edge_ends
        touches_boxes = np.isin(edge_ends, boxes).any(axis=1)
        return sorted({*boxes, *edge_ends[touches_boxes].ravel().tolist()})

    def _count_clashes(self) -> tuple[Ints, Ints]:
        """The clashes of each box, and of each line. A missing line counts as several."""
        box_clashes = np.zeros(len(self._all_boxes), np.int64)
        line_clashes = np.zeros(len(self._all_edges), np.int64)
        count_clashes(self._work, box_clashes, line_clashes)
        return box_clashes, line_clashes

    def _count_problems(self) -> tuple[int, int]:
        """How many boxes clash, and how many lines clash or are missing."""
        box_clashes, line_clashes = self._count_clashes()
        return int(np.count_nonzero(box_clashes)), int(np.count_nonzero(line_clashes))

    def _erase_clashing_lines(self) -> None:
        """Erase the line with the most clashes, again and again until no line has any."""
        while True:
            _, line_clashes = self._count_clashes()
            clashing = np.flatnonzero(line_clashes).tolist()
            drawn = [edge for edge in clashing if is_drawn(self._work.lines, edge)]
            if not drawn:
                return
            erase_line(self._work, max(drawn, key=lambda edge: line_clashes[edge]))

    def _picture(self) -> Picture:
        """The boxes and lines as they are now."""
        names = list(self._boxes)
        boxes = {}
        for name, (top, left) in zip(names, self._work.positions.tolist(), strict=True):
            boxes[name] = self._boxes[name]._replace(top=top, left=left)
        lines = []
        for edge, (one, other) in enumerate(self._work.edge_ends.tolist()):
            if is_drawn(self._work.lines, edge):
                strokes = _strokes_of(self._work.lines[edge].tolist())
                lines.append(Line((names[one], names[other]), strokes))
        return Picture(boxes, lines).trimmed()


def _strokes_of(line: Sequence[int]) -> dict[Cell, str]:
    """The character in each cell of a line, given its row of `Workspace.lines`."""
    row, column, direction, length, second_direction, second_length = line
    # Each character, with the direction in which the line goes on from it.
    characters = [(_stroke_for(direction), direction)] * length
    if second_length > 0:
        characters.append((BEND, second_direction))
        characters += [(_stroke_for(second_direction), second_direction)] * second_length

    strokes = {}
    for character, onward in characters:
        strokes[row, column] = character
        row += DOWN[onward]
        column += ACROSS[onward]
    return strokes


def _stroke_for(direction: int) -> str:
    return STROKES[DOWN[direction], ACROSS[direction]]


def _new_workspace(
    boxes: Sequence[Box], edges: Sequence[Edge], homes: Floats, grid_size: tuple[int, int]
) -> Workspace:
    """An empty grid, with each box's position set to its home and no lines drawn."""
    rows, columns = grid_size
    padded_size = (rows + 2 * PADDING, columns + 2 * PADDING)
    ray_table_size = (*padded_size, DIRECTIONS)

    edge_ends = np.array(edges, np.int64).reshape(-1, 2)
    # In this flat list, the two ends of edge `n` are at 2n and 2n + 1.
    all_ends = edge_ends.ravel()
    edges_by_box = all_ends.argsort(kind="stable") // 2
    edges_per_box = np.bincount(all_ends, minlength=len(boxes))

    return Workspace(
        # Small numbers let more of the grid stay in the processor's cache.
        occupancy=np.zeros((OCCUPANCY_LAYERS, *padded_size), np.int16),
        positions=homes.round().astype(np.int64),
        lines=np.zeros((len(edges), LINE_FIELDS), np.int64),
        edge_ends=edge_ends,
        edge_offsets=np.concatenate([[0], edges_per_box.cumsum()]).astype(np.int64),
        edges_by_box=edges_by_box.astype(np.int64),
        exits=_exit_table(boxes),
        triangles=_triangle_table(oriented_triangles(homes, edges), len(boxes)),
        box_height=boxes[0].height,
        box_widths=np.array([box.width for box in boxes], np.int64),
        ray_stamps=np.zeros(ray_table_size, np.int64),
        ray_lengths=np.zeros(ray_table_size, np.int64),
        ray_costs=np.zeros(ray_table_size),
        search_number=np.zeros(1, np.int64),
    )


def _triangle_table(triangles: Sequence[Face], box_count: int) -> Ints:
    """For each box, the other two corners of each triangle that it is in, in the same order."""
    corners: list[list[tuple[int, int]]] = [[] for _ in range(box_count)]
    for a, b, c in triangles:
        corners[a].append((b, c))
        corners[b].append((c, a))
        corners[c].append((a, b))
    table = np.full((box_count, max(map(len, corners)), 2), NO_BOX, np.int64)
    for box, pairs in enumerate(corners):
        for index, pair in enumerate(pairs):
            table[box, index] = pair
    return table


def _exit_table(boxes: Sequence[Box]) -> Ints:
    """The exits of all the boxes as one array. A narrow box repeats some, to fill its row."""
    exits_per_box = [list(_exits(box)) for box in boxes]
    size = (max(len(exits) for exits in exits_per_box), EXIT_FIELDS)
    return np.array([np.resize(exits, size) for exits in exits_per_box], np.int64)


def _exits(box: Box) -> Iterator[tuple[int, int, int]]:
    """Yield the first row, first column and direction of each line that may leave a box at 0, 0.

    Only a horizontal line may leave by a side. Any other would brush against the box.
    """
    for direction, (down, across) in enumerate(zip(DOWN, ACROSS, strict=True)):
        if down == 0:
            column_beside = box.width if across > 0 else -1
            for row in box.rows:
                if box.accepts_line(row, (down, across)):
                    yield row, column_beside, direction
        else:
            row_beyond = box.height if down > 0 else -1
            for column in box.columns:
                yield row_beyond, column + across, direction
