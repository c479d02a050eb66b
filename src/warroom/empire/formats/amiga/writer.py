"""Writing positions as Amiga Empire's `dump` prints them."""

from collections.abc import Iterable, Mapping
from typing import Any

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.formats.amiga.layout import (
    BUNDLE_SIZES,
    DEFENDERS,
    DEITY_WIDTH,
    DESIGNATION_INDEX,
    DIRECTIONS,
    PLAYER_WIDTH,
    HexField,
    hex_fields,
)
from warroom.empire.model.dialects import AMIGA
from warroom.empire.model.fields import long_name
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
        lines.append(original or _encode_line(position, index))
    return lines


def _encode_line(position: Position, index: int) -> str:
    """A sector's line. Raises WarroomError if a value is unknown, or no dump could hold it."""
    values = position.sector_values(index)
    values["row"], values["col"] = position.grid.to_dumped(position.coordinates[index])
    designation: str = values.get("designation", "")
    if designation not in AMIGA.designations:
        raise _cannot_hold("designation", position.label(index))

    digits = ""
    for field in hex_fields(DEITY_WIDTH if position.is_deity else PLAYER_WIDTH):
        number = _stored_number(field, values)
        if number is None:
            raise _cannot_hold(field.name, position.label(index))
        digits += field.format(number)
    return digits[:DESIGNATION_INDEX] + designation + digits[DESIGNATION_INDEX:]


def _stored_number(field: HexField, values: Mapping[str, Any]) -> int | None:
    """The number that the game stores for one field of a sector, or None if there is none."""
    value = values.get(field.name)
    if value is None:
        return None
    if field.name == "defender":
        return DEFENDERS.index(value)
    if field.name.endswith("_direction"):
        return DIRECTIONS.index(value)

    commodity = field.name.removesuffix("_threshold")
    bundle_size = BUNDLE_SIZES.get(commodity, {}).get(values["designation"], 1)
    bundles: int = value // bundle_size
    if value % bundle_size != 0 or not 0 <= bundles <= field.highest:
        return None
    return bundles


def _cannot_hold(field: str, label: str) -> WarroomError:
    message = f"a dump cannot hold the {long_name(field)} of the sector at {label}"
    return WarroomError(Diagnostic(codes.UNWRITABLE_OUTPUT, message, "correct it in the JSON"))
