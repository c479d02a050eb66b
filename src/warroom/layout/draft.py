"""One attempt at a layout, on a grid of a fixed size.

The boxes begin at their starting places, with whatever lines fit. They are then annealed: moved at
random, while the temperature falls and the penalty for a clash rises. Any lines that still clash
are erased, which gives a valid picture. If lines are missing from it, the boxes around them are
heated up and annealed again, a few times over.

This module chooses the moves, and `annealing` carries them out. A seed gives the same picture only
as long as the random numbers are drawn in the same order.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from warroom.asciimap.picture import BEND, STROKES, Box, Cell, Line, Picture
from warroom.layout import annealing
from warroom.layout.annealing import ACROSS, ADD, DOWN, PADDING, REMOVE, Floats, Ints, Workspace
from warroom.layout.graphs import Edge, Points

# An annealing run has this many stages, each with one temperature and one penalty for a clash.
STAGES = 40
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

# A repair makes this many times fewer moves for each box than the main run.
_REPAIR_SPEEDUP = 3
_REPAIR_PENALTY = 12
# Each repair begins hotter than the one before.
_REPAIR_TEMPERATURES = (8, 12, 16, 20)
_REPAIRS = len(_REPAIR_TEMPERATURES)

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
            annealing.occupy_box(self._work, box, ADD)
        for edge in self._all_edges:
            annealing.route_edge(self._work, edge, _SETUP_PENALTY, math.inf)

    def anneal(
        self, moves_per_box: float, is_uncrossed: bool, on_stage: Callable[[int], object]
    ) -> None:
        """Anneal the whole picture, and call `on_stage` with the number of each finished stage.

        `is_uncrossed` says that no edges crossed at the starting places.
        """
        penalty = _FIRST_PENALTY_IF_UNCROSSED if is_uncrossed else _FIRST_PENALTY_IF_CROSSED
        schedule = _Schedule(moves_per_box, _FIRST_TEMPERATURE, penalty, _FIRST_PULL)
        for stage, progress in enumerate(np.linspace(0, 1, STAGES)):
            self._run_stage(self._all_boxes, schedule, progress)
            on_stage(stage)

    def valid_pictures(self, moves_per_box: float) -> Iterator[Picture]:
        """Yield the picture with its clashing lines erased, and again after each good repair.

        A repair that loses lines is undone. Nothing is yielded while boxes overlap.
        """
        most_lines = 0
        saved_state = None
        for repair in range(_REPAIRS + 1):
            self._erase_clashing_lines()
            picture = None if self._do_boxes_overlap() else self._picture()
            if picture is not None and len(picture.lines) >= most_lines:
                most_lines = len(picture.lines)
                saved_state = [array.copy() for array in self._state()]
                yield picture
            elif saved_state is not None:
                for array, saved in zip(self._state(), saved_state, strict=True):
                    array[:] = saved

            if repair == _REPAIRS or not self._problem_boxes():
                return
            self._repair(moves_per_box / _REPAIR_SPEEDUP, _REPAIR_TEMPERATURES[repair])

    def _state(self) -> list[Ints]:
        """The arrays that must be saved in order to undo a repair."""
        return [self._work.occupancy, self._work.positions, self._work.lines]

    def _repair(self, moves_per_box: float, temperature: float) -> None:
        """Anneal only the boxes that are within two edges of a problem."""
        region = self._with_neighbours(self._with_neighbours(self._problem_boxes()))
        schedule = _Schedule(moves_per_box, temperature, _REPAIR_PENALTY, pull=0.0)
        for progress in np.linspace(0, 1, STAGES):
            self._run_stage(region, schedule, progress)

    def _run_stage(self, region: Sequence[int], schedule: _Schedule, progress: float) -> None:
        """Try one stage's moves on the boxes in `region`. `progress` runs from 0 to 1."""
        cooling = (_LAST_TEMPERATURE / schedule.temperature) ** progress
        temperature = schedule.temperature * cooling
        penalty = schedule.penalty + (_LAST_PENALTY - schedule.penalty) * progress**2
        pull = schedule.pull * (1 - progress)

        moves = max(int(schedule.moves_per_box * len(region) / STAGES), 2)
        boxes = self._choose_boxes(region, moves)
        multipliers = self._rng.choice(_STEP_MULTIPLIERS, (len(boxes), 1))
        steps = self._rng.integers(-_LONGEST_STEP, _LONGEST_STEP + 1, (len(boxes), 2)) * multipliers
        # The Metropolis rule: a move that costs c more is kept with probability exp(-c / T).
        allowances = temperature * self._rng.exponential(1, len(boxes))

        scratch = np.empty_like(self._work.lines)
        annealing.try_moves(
            self._work, boxes, steps, allowances, self._homes, pull, penalty, scratch
        )

    def _choose_boxes(self, region: Sequence[int], moves: int) -> Ints:
        """Choose a box for each move: half from all of `region`, and half from around problems."""
        near_problems: Sequence[int] = self._with_neighbours(self._problem_boxes())
        if not near_problems:
            near_problems = region
        general = self._rng.choice(region, moves // 2)
        focused = self._rng.choice(near_problems, moves // 2)
        return self._rng.permutation(np.concatenate([general, focused])).astype(np.int64)

    def _problem_boxes(self) -> list[int]:
        """The boxes that clash, or that have a line that clashes or is missing."""
        bad_edges = [edge for edge in self._all_edges if self._count_line_clashes(edge)]
        boxes = {box for box in self._all_boxes if self._count_box_clashes(box)}
        boxes.update(self._work.edge_ends[bad_edges].ravel().tolist())
        return sorted(boxes)

    def _with_neighbours(self, boxes: Sequence[int]) -> list[int]:
        """These boxes, and every box that shares an edge with one of them."""
        edge_ends = self._work.edge_ends
        touches_boxes = np.isin(edge_ends, boxes).any(axis=1)
        return sorted({*boxes, *edge_ends[touches_boxes].ravel().tolist()})

    def _count_line_clashes(self, edge: int) -> int:
        """Count a line's clashes, by taking it off the grid and putting it back."""
        annealing.occupy_line(self._work, edge, REMOVE)
        return annealing.occupy_line(self._work, edge, ADD)

    def _count_box_clashes(self, box: int) -> int:
        """Count a box's clashes, by taking it off the grid and putting it back."""
        annealing.occupy_box(self._work, box, REMOVE)
        return annealing.occupy_box(self._work, box, ADD)

    def _erase_clashing_lines(self) -> None:
        """Erase the line with the most clashes, again and again until no line has any."""
        drawn = [edge for edge in self._all_edges if annealing.is_drawn(self._work.lines, edge)]
        while drawn:
            worst = max(drawn, key=self._count_line_clashes)
            if self._count_line_clashes(worst) == 0:
                return
            annealing.erase_line(self._work, worst)
            drawn.remove(worst)

    def _do_boxes_overlap(self) -> bool:
        return any(self._count_box_clashes(box) for box in self._all_boxes)

    def _picture(self) -> Picture:
        """The boxes and lines as they are now."""
        names = list(self._boxes)
        boxes = {}
        for name, (top, left) in zip(names, self._work.positions.tolist(), strict=True):
            boxes[name] = self._boxes[name]._replace(top=top, left=left)
        lines = []
        for edge, (one, other) in enumerate(self._work.edge_ends.tolist()):
            if annealing.is_drawn(self._work.lines, edge):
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
    ray_table_size = (*padded_size, annealing.DIRECTIONS)

    edge_ends = np.array(edges, np.int64).reshape(-1, 2)
    # In this flat list, the two ends of edge `n` are at 2n and 2n + 1.
    all_ends = edge_ends.ravel()
    edges_by_box = all_ends.argsort(kind="stable") // 2
    edges_per_box = np.bincount(all_ends, minlength=len(boxes))

    return Workspace(
        occupancy=np.zeros((annealing.OCCUPANCY_LAYERS, *padded_size), np.int64),
        positions=homes.round().astype(np.int64),
        lines=np.zeros((len(edges), annealing.LINE_FIELDS), np.int64),
        edge_ends=edge_ends,
        edge_offsets=np.concatenate([[0], edges_per_box.cumsum()]).astype(np.int64),
        edges_by_box=edges_by_box.astype(np.int64),
        exits=_exit_table(boxes),
        box_height=boxes[0].height,
        box_widths=np.array([box.width for box in boxes], np.int64),
        ray_stamps=np.zeros(ray_table_size, np.int64),
        ray_lengths=np.zeros(ray_table_size, np.int64),
        ray_costs=np.zeros(ray_table_size),
        search_number=np.zeros(1, np.int64),
    )


def _exit_table(boxes: Sequence[Box]) -> Ints:
    """The exits of all the boxes as one array. A narrow box repeats some, to fill its row."""
    exits_per_box = [list(_exits(box)) for box in boxes]
    size = (max(len(exits) for exits in exits_per_box), annealing.EXIT_FIELDS)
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
