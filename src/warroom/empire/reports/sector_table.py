"""The table that `convert --to csv` writes."""

from collections.abc import Sequence

from warroom.canvas.tables import Table, Value
from warroom.empire.model.fields import NO_DEFENDER, OTHER
from warroom.empire.model.game import Game
from warroom.empire.model.position import Position


def sector_table(game: Game) -> Table:
    """A line for each sector of each position, with every field that any position has."""
    grid = game[0].grid
    fields = game.field_names()

    headings = ["position", "time", *grid.axis_names]
    for field in fields:
        if field == "defender":
            headings += ["defender_row", "defender_col"]
        else:
            headings.append(field.removeprefix(OTHER))

    lines: list[list[Value]] = []
    for number, position in enumerate(game, 1):
        time = position.iso_time
        for index in position.sorted_indexes():
            coordinates = grid.to_game_order(position.coordinates[index])
            lines.append([number, time, *coordinates, *_cells(position, index, fields)])
    return Table(headings, lines)


def _cells(position: Position, index: int, fields: Sequence[str]) -> list[Value]:
    """A sector's values. A flag becomes 1 or 0, and a defender's offset takes two cells."""
    cells: list[Value] = []
    for field in fields:
        value = position.value(index, field)
        if isinstance(value, bool):
            cells.append(int(value))
        elif field != "defender":
            cells.append(value)
        elif value == NO_DEFENDER:
            cells += [None, None]
        else:
            cells += value
    return cells
