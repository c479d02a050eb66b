"""Working out the order in which the update takes a country's sectors.

It goes row by row from the world's own corner, which a player's coordinates hide. `xdump sect *`
lists the sectors in that order, and `dump` does not.
"""

from collections.abc import Sequence
from itertools import pairwise

from warroom.empire.model.grid import Coordinates, Grid
from warroom.empire.model.position import Position


def find_update_start(position: Position) -> Coordinates | None:
    """A corner that gives the order of the position's xdump, or None if it has no whole one."""
    for dump in position.dumps:
        if dump.form == "xdump" and len(dump.coordinates) >= position.sector_count > 0:
            return _corner(dump.coordinates, position.grid)
    return None


def _corner(listed: Sequence[Coordinates], grid: Grid) -> Coordinates | None:
    first_row = listed[0][0]
    # The world's left edge cannot lie between two sectors that follow each other in a row.
    ruled_out: set[int] = set()
    for column, next_column in {(a[1], b[1]) for a, b in pairwise(listed) if a[0] == b[0]}:
        gap = (next_column - column) % grid.width
        ruled_out.update((column + step) % grid.width for step in range(1, gap + 1))
    for column in sorted({column for _, column in listed}):
        if column % grid.width not in ruled_out:
            return first_row, column
    return None
