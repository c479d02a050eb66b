"""The coordinates along the edges of a map."""

from warroom.atlas.paint import colours
from warroom.canvas.shapes import Lines, Pen, Polyline, Rectangle, Shape, Text, text_width
from warroom.empire.maps.atlas.layout import Detail, Layout
from warroom.empire.model.grid import signed

_SIZE = 12
_TICK = 4
_GAP = 5
_TICK_PEN = Pen(colours.FAINT_INK, 1)
# Numbers are written at one of these intervals, the smallest for which there is room.
_STEPS = (1, 2, 4, 10, 20, 50, 100, 200, 500)


def rulers(layout: Layout, scale: float) -> tuple[list[Shape], Rectangle]:
    """The numbers of the rows and columns, and the rectangle that holds them and the map."""
    lattice = layout.lattice
    grid, rows, columns = lattice.window
    if layout.detail is Detail.CLOSE_UP:
        # Each sector has its coordinates written in it.
        return [], lattice.bounds.grown(34, 34)

    # An arrow that comes in across the world's edge starts outside the sectors.
    reaches_seam = len(rows) == grid.height or len(columns) == grid.width
    margin = lattice.pitch * 0.4 if reaches_seam else 0
    inner = lattice.bounds.grown(margin, margin)
    size = _SIZE * scale
    row_numbers = {row: signed(row, grid.height) for row in rows}
    column_numbers = {column: signed(column, grid.width) for column in columns}
    widest = max(
        text_width(str(n), size) for n in (*row_numbers.values(), *column_numbers.values())
    )
    gap = _TICK + _GAP * scale

    shapes: list[Shape] = []
    ticks: list[Polyline] = []
    for column, number in _spaced(column_numbers, lattice.column_width, widest + size / 2).items():
        x, _ = lattice.centre((rows.start, column))
        for edge, outwards in ((inner.top, -1), (inner.bottom, 1)):
            ticks.append(((x, edge), (x, edge + outwards * _TICK)))
            at = (x, edge + outwards * (gap + size / 3))
            shapes.append(Text(at, str(number), size, colours.FAINT_INK))
    for row, number in _spaced(row_numbers, lattice.row_height, size * 1.5).items():
        _, y = lattice.centre((row, columns.start))
        ticks.append(((inner.left, y), (inner.left - _TICK, y)))
        ticks.append(((inner.right, y), (inner.right + _TICK, y)))
        shapes.append(Text((inner.left - gap, y), str(number), size, colours.FAINT_INK, "end"))
        shapes.append(Text((inner.right + gap, y), str(number), size, colours.FAINT_INK, "start"))
    shapes.append(Lines(tuple(ticks), _TICK_PEN))
    return shapes, inner.grown(gap + widest + _GAP, gap + size + _GAP)


def _spaced(numbers: dict[int, int], spacing: float, room: float) -> dict[int, int]:
    """Those of the numbers of some rows or columns that can be written with `room` for each."""
    step = next((step for step in _STEPS if step * spacing >= room), _STEPS[-1])
    chosen: dict[int, int] = {}
    previous = None
    for place, number in numbers.items():
        # Two round numbers can be close together where the world wraps.
        if number % step == 0 and (previous is None or place - previous >= step):
            chosen[place] = number
            previous = place
    if not chosen:
        first = min(numbers)
        chosen[first] = numbers[first]
    return chosen
