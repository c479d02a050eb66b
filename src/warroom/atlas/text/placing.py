"""Finding room for each place's label. It is in the same spot whatever the position is."""

from warroom.asciimap.picture import Cell
from warroom.atlas.geography import Geography, Place
from warroom.atlas.text.grid import Grid
from warroom.canvas.canvas import Area

# A label has a row of symbols above a row with the name.
LABEL_HEIGHT = 2
# `[@F]!`, or with a coast `[#F]sc!`
_SYMBOLS_WIDTH = 5
_SYMBOLS_WITH_COAST_WIDTH = 7
# The `*F` of `PAR*F`
_CENTRE_WIDTH = 2

# A row is about as tall as two columns are wide.
_ROW_HEIGHT = 2
# How many columns from the middle of its region a label will go to avoid each of these.
_COST_OF_TOUCHING_A_SIDE = 3
_COST_OF_NO_ROW_BELOW = 5


def label_width(key: str, place: Place) -> int:
    """The number of columns that a place's label may need."""
    if place.terrain == "impassable":
        return len(key)
    symbols = _SYMBOLS_WITH_COAST_WIDTH if place.coasts else _SYMBOLS_WIDTH
    name = len(key) + (_CENTRE_WIDTH if place.has_centre else 0)
    return max(symbols, name)


def _best_area(cells: set[Cell], width: int) -> Area:
    """The roomiest area for a label among these cells, near their middle."""
    middle_row = sum(row for row, _ in cells) / len(cells)
    middle_column = sum(column for _, column in cells) / len(cells)
    # The cells at which a row of the label could begin.
    starts = cells
    for offset in range(1, width):
        starts = {(row, column) for row, column in starts if (row, column + offset) in cells}

    def cost(start: Cell) -> tuple[float, Cell]:
        top, left = start
        total = abs(top + 0.75 - middle_row) * _ROW_HEIGHT
        total += abs(left + (width - 1) / 2 - middle_column)
        for column in (left - 1, left + width):
            if (top, column) not in cells or (top + 1, column) not in cells:
                total += _COST_OF_TOUCHING_A_SIDE
        if (top + LABEL_HEIGHT, left) not in starts:
            total += _COST_OF_NO_ROW_BELOW
        return total, start

    top, left = min((start for start in starts if (start[0] + 1, start[1]) in starts), key=cost)
    return Area(top, left, LABEL_HEIGHT, width)


def label_areas(grid: Grid, geography: Geography) -> dict[str, Area]:
    """The area of each place's label. It is inside the region, and clear of any caption."""
    beside_captions = {
        (row, column)
        for (row, left), text in grid.captions
        for column in range(left - 1, left + len(text) + 1)
    }
    return {
        key: _best_area(grid.cells[key] - beside_captions, label_width(key, place))
        for key, place in geography.places.items()
    }
