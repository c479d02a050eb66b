"""What `warroom empire dump` prints: the lines that the game would print for a selection."""

from warroom.empire.formats.amiga import writer as amiga_writer
from warroom.empire.formats.wolfpack import writer as wolfpack_writer
from warroom.empire.model.dialects import AMIGA
from warroom.empire.model.position import Position
from warroom.text.characters import printable


def excerpt(position: Position, sectors: str) -> str:
    """The game's answer to `dump SECTORS`. Raises WarroomError if the selection is invalid."""
    selection = position.parse_selection(sectors)
    indexes = selection.matches(position.coordinates, position.fields)
    if position.dialect is AMIGA:
        lines = amiga_writer.dump_lines(position, indexes)
    else:
        lines = wolfpack_writer.dump_lines(position, indexes, selection)
    return "".join(f"{printable(line)}\n" for line in lines)
