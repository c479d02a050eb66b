"""Laying a graph out: a box for each node and a line for each edge, with no crossing."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from warroom.asciimap.picture import (
    BEND,
    COMPACT_WIDTH,
    FULL_WIDTH,
    STROKES,
    Box,
    Line,
    Picture,
    Shape,
)
from warroom.layout import annealing, flattening
from warroom.layout.annealing import ACROSS, DOWN, RIM, Floats, Sheet
from warroom.layout.flattening import Edge

# Character cells for each box, in the first attempt.
_ROOM = {"full": 88, "compact": 44}
_MOVES_PER_BOX = 20_000
_STAGES = 40
_MOST_LISTED = 0.03
_ATTEMPTS, _GROWTH, _REPAIRS = 4, 1.19, 4
# Columns for each row, where no real map says otherwise: a character is twice as tall as wide.
_SQUARE = 1.7


class LayoutOptions(NamedTuple):
    """`width` is the most columns. `progress` hears how much is done, from 0 to 1."""

    shape: Shape = "full"
    width: int | None = None
    seed: int = 0
    effort: float = 1
    progress: Callable[[float], object] = float


def _exits(box: Box) -> Iterator[tuple[int, int, int]]:
    """A line that is not level leaves by the top or the bottom, or it would graze the box."""
    for way, (down, across) in enumerate(zip(DOWN, ACROSS, strict=True)):
        if down:
            yield from ((box.height if down > 0 else -1, c + across, way) for c in box.columns)
        else:
            rows = (row for row in box.rows if box.admits(row, (0, 1)))
            yield from ((row, box.width if across > 0 else -1, way) for row in rows)


class _Drawing:
    def __init__(
        self, boxes: Sequence[Box], edges: Sequence[Edge], rng: np.random.Generator
    ) -> None:
        self._boxes, self._size, self._rng = boxes, len(boxes), rng
        self._ends = np.array(edges, np.int64).reshape(-1, 2)

    def spread(self, places: Floats, rows: int, columns: int) -> None:
        """Begin again on a grid of this size, from places that run from 0 to 1."""
        box, ends = max(self._boxes), self._ends
        most_exits = len([*_exits(box)])
        self._homes = places * (rows - box.height, columns - box.width) + RIM
        grid = rows + 2 * RIM, columns + 2 * RIM
        degrees = np.bincount(ends.ravel(), minlength=self._size)
        self.sheet = sheet = Sheet(
            counts=np.zeros((4, *grid), np.int64),
            places=self._homes.round().astype(np.int64),
            lines=np.zeros((len(ends), 6), np.int64),
            ends=ends,
            starts=np.concatenate([[0], degrees.cumsum()]).astype(np.int64),
            incident=(ends.ravel().argsort(kind="stable") // 2).astype(np.int64),
            # A narrow box has some of its exits twice.
            exits=np.array(
                [np.resize([*_exits(b)], (most_exits, 3)) for b in self._boxes], np.int64
            ),
            height=box.height,
            widths=np.array([one.width for one in self._boxes], np.int64),
            marks=np.zeros((*grid, 8), np.int64),
            lengths=np.zeros((*grid, 8), np.int64),
            costs=np.zeros((*grid, 8)),
            clock=np.zeros(1, np.int64),
        )
        for index in range(self._size):
            annealing.box(sheet, index, 1)
        for index in range(len(ends)):
            annealing.route(sheet, index, 10.0, math.inf)

    def _clashes(self, paint: Callable[[Sheet, int, int], int], index: int) -> int:
        paint(self.sheet, index, -1)
        return paint(self.sheet, index, 1)

    def troubled(self) -> list[int]:
        """The boxes that clash, or whose lines clash or are missing."""
        lines = [i for i in range(len(self._ends)) if self._clashes(annealing.line, i)]
        boxes = [i for i in range(self._size) if self._clashes(annealing.box, i)]
        return sorted({*boxes, *self._ends[lines].ravel().tolist()})

    def _around(self, boxes: Sequence[int]) -> list[int]:
        return sorted({*boxes, *self._ends[np.isin(self._ends, boxes).any(1)].ravel().tolist()})

    def cool(
        self, moves: float, hottest: float, mildest: float, is_local: bool = False
    ) -> Iterator[None]:
        """Anneal in stages. Half of the moves go to the places where something clashes."""
        rng, everyone = self._rng, list(range(self._size))
        region = self._around(self._around(self.troubled())) if is_local else everyone
        number, old = max(int(moves * len(region) / _STAGES), 2), self.sheet.lines.copy()
        for stage in np.linspace(0, 1, _STAGES):
            heat = hottest * (0.5 / hottest) ** stage
            pools = region, self._around(self.troubled()) or region
            chosen = rng.permutation(np.concatenate([rng.choice(p, number // 2) for p in pools]))
            far = rng.choice([1, 1, 1, 1, 1, 2, 2, 4], (len(chosen), 1))
            steps = rng.integers([-1, -2], [2, 3], (len(chosen), 2)) * far
            dice = np.column_stack([steps, heat * rng.exponential(1, len(chosen))])
            pull, penalty = 0.3 * (1 - stage) * (not is_local), mildest + (46 - mildest) * stage**2
            annealing.anneal(
                self.sheet, chosen.astype(np.int64), dice, self._homes, pull, penalty, old
            )
            yield

    def repaired(self, moves: float, names: Sequence[str]) -> Iterator[Picture]:
        """Sound pictures, with the places that clash heated anew between one and the next."""
        state = self.sheet.counts, self.sheet.places, self.sheet.lines
        most, saved = -1, None
        for repair in range(_REPAIRS + 1):
            if self._rub_out_clashes() and len((picture := self._picture(names)).lines) >= most:
                most, saved = len(picture.lines), [array.copy() for array in state]
                yield picture
            elif saved:
                for array, before in zip(state, saved, strict=True):
                    array[:] = before
            if repair == _REPAIRS or not self.troubled():
                return
            for _ in self.cool(moves / 3, 8 + 4 * repair, 12, is_local=True):
                pass

    def _rub_out_clashes(self) -> bool:
        """Leave the borders whose lines clash undrawn. False if boxes overlap even so."""
        sheet, indexes = self.sheet, range(len(self._ends))
        while True:
            clashes = [self._clashes(annealing.line, i) * bool(sheet.lines[i, 3]) for i in indexes]
            if not any(clashes):
                return not any(self._clashes(annealing.box, i) for i in range(self._size))
            worst = clashes.index(max(clashes))
            annealing.line(sheet, worst, -1)
            sheet.lines[worst, 3] = 0

    def _picture(self, names: Sequence[str]) -> Picture:
        boxes = {
            name: box._replace(top=top, left=left)
            for name, box, (top, left) in zip(
                names, self._boxes, self.sheet.places.tolist(), strict=True
            )
        }
        lines = []
        for (one, other), arms in zip(self._ends.tolist(), self.sheet.lines.tolist(), strict=True):
            row, column, way, length, turn, rest = arms
            steps = [(way, "")] * length + [(turn, BEND)] * bool(rest) + [(turn, "")] * rest
            strokes = {}
            for step, mark in steps if length else ():
                strokes[row, column] = mark or STROKES[DOWN[step], ACROSS[step]]
                row, column = row + DOWN[step], column + ACROSS[step]
            if strokes:
                lines.append(Line((names[one], names[other]), strokes))
        return Picture(boxes, lines).trimmed()


def _grid(box: Box, size: int, room: float, aspect: float, width: int | None) -> tuple[int, int]:
    # A small graph has more of its boxes on the rim, where they take more room.
    cells = (size + 2) * room
    columns = min(max(round(math.sqrt(cells * aspect)), 3 * box.width), width or 10**6)
    return max(round(cells / columns), 3 * box.height), columns


def _will_do(picture: Picture, flat: int, total: int, attempts: int) -> bool:
    """A graph that can lie flat gets a second attempt at all its lines."""
    listed = total - len(picture.lines)
    is_few = listed <= total * _MOST_LISTED and (flat < total or attempts > 1)
    return len(picture.lines) >= flat or is_few


def least_width(size: int, shape: Shape) -> int:
    """Below this, more borders would be listed than a reader could follow."""
    boxes = max(3, round(0.85 * math.sqrt(size)))
    return boxes * (FULL_WIDTH + 1 if shape == "full" else COMPACT_WIDTH + 2)


def lay_out(
    nodes: Iterable[str],
    borders: Iterable[tuple[str, str]],
    points: Mapping[str, tuple[float, float]] | None,
    wishes: LayoutOptions,
) -> Picture:
    """Every node gets a box. A border gets no line if it cannot lie flat, or finds no room.

    `points` has each node's x and y on a real map, with north at the top.
    """
    names, rng = sorted(nodes), np.random.default_rng(wishes.seed)
    size, numbers = len(names), {name: number for number, name in enumerate(names)}
    real = np.array([points[name][::-1] for name in names], float) if points else None
    edges = sorted((numbers[min(pair)], numbers[max(pair)]) for pair in borders)
    total, edges = len(edges), flattening.flat_edges(size, edges, real, rng)
    least = FULL_WIDTH if wishes.shape == "full" else COMPACT_WIDTH
    boxes, aspect = [Box(0, 0, max(least, len(name)), wishes.shape) for name in names], _SQUARE
    if real is not None and np.ptp(real, axis=0).all():
        aspect *= float(np.clip(np.ptp(real[:, 1]) / np.ptp(real[:, 0]), 0.7, 1.5))
    drawing, best = _Drawing(boxes, edges, rng), None
    moves, attempt = _MOVES_PER_BOX * wishes.effort, 0
    # Each attempt has more room. Past the last, only boxes that overlap are a reason to go on.
    while best is None or (attempt < _ATTEMPTS and not _will_do(best, len(edges), total, attempt)):
        room = _ROOM[wishes.shape] / max(wishes.effort, 1) ** 0.12 * _GROWTH**attempt
        places, is_flat = flattening.first_places(size, edges, real, attempt)
        drawing.spread(places, *_grid(max(boxes), size, room, aspect, wishes.width))
        for stage, _ in enumerate(drawing.cool(moves, 12, 20 if is_flat else 6)):
            wishes.progress(1 - 0.3**attempt * (1 - 0.7 * stage / _STAGES))
        for picture in drawing.repaired(moves, names):
            best = picture if not best or len(picture.lines) > len(best.lines) else best
        attempt += 1
        # A board that wraps round the world fits only once it is cut open.
        spare = int(total * _MOST_LISTED * 2 / 3) - (total - len(edges))
        if attempt == 1 and spare > 0 and best and total - len(best.lines) > total * _MOST_LISTED:
            edges = flattening.opened(size, edges, real, spare)
            drawing = _Drawing(boxes, edges, rng)
    return best
