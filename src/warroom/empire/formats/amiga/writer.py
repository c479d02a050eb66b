"""Writing positions as Amiga Empire's `dump` prints them."""

from collections.abc import Iterable

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.formats.amiga.line import encode_line
from warroom.empire.model.dialects import AMIGA
from warroom.empire.model.game import Game
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position


def write(game: Game) -> str | bytes:
    """The bytes that a game was read from if it is unchanged, or else a dump of each position."""
    if game[0].dialect is not AMIGA:
        message = "an Amiga dump cannot hold the sectors of a Wolfpack world"
        raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, "convert it to json or csv"))
    if game.original is not None:
        return game.original

    lines = []
    for position in game:
        lines += dump_lines(position, range(position.sector_count))
    return "".join(f"{line}\n" for line in lines)


def dump_lines(position: Position, indexes: Iterable[int]) -> list[str]:
    """The date and the lines of some sectors. A line that was read from a dump is unchanged."""
    lines: list[str] = []
    if position.time and position.dumps:
        lines += position.dumps[0].header
    elif position.time:
        lines.append(position.time.ctime())

    original_lines: dict[Coordinates, str] = {}
    for dump in position.dumps:
        original_lines |= dump.lines_by_sector()

    grid = position.grid
    for index in indexes:
        original = original_lines.get(grid.to_dumped(position.coordinates[index]))
        lines.append(original or encode_line(position, index))
    return lines
