"""Writing some sectors as the server would, from the lines that it printed in a capture."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.model.dump import Dump
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position
from warroom.empire.model.selection import Selection

# The server indents the title of the deity's dump, past the column of owners.
_DEITY_INDENT = "   "


class _LikeDumps(NamedTuple):
    """Dumps of one form with the same fields, whose lines can go in one table."""

    first: Dump
    lines: dict[Coordinates, str]


def dump_lines(position: Position, indexes: Iterable[int], selection: Selection) -> list[str]:
    """The tables that have the sectors at these indexes, which `selection` matched.

    One table is usually enough. If the sectors were dumped with different columns, the table that
    has the most of them comes first, and further tables have the rest.
    """
    if position.whole.sector_count == 0:
        remedy = "save the server's answer to dump * or xdump sect *"
        raise WarroomError(Diagnostic(codes.NO_SECTORS, "this capture has no sectors", remedy))
    if not position.dumps:
        message = "the server's own lines are in its capture, but not in JSON"
        remedy = "give the capture, or use show --sectors"
        raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, remedy))

    groups = _group_like_dumps(position.dumps)
    wanted = [position.coordinates[index] for index in indexes]
    output = []
    while True:
        group = _best_group(groups, wanted)
        lines = [group.lines[sector] for sector in wanted if sector in group.lines]
        output += _header(group.first)
        output += lines
        output.append(_footer(group.first, len(lines), selection))
        wanted = [sector for sector in wanted if sector not in group.lines]
        if not wanted:
            return output


def _group_like_dumps(dumps: Iterable[Dump]) -> list[_LikeDumps]:
    groups: dict[tuple[str, ...], _LikeDumps] = {}
    for dump in dumps:
        group = groups.setdefault((dump.form, *dump.fields), _LikeDumps(dump, {}))
        group.lines.update(dump.lines_by_sector())
    return list(groups.values())


def _best_group(groups: Sequence[_LikeDumps], wanted: Sequence[Coordinates]) -> _LikeDumps:
    """The group with the most wanted sectors. A tie goes to a `dump`, and then to more fields."""

    def rank(group: _LikeDumps) -> tuple[int, bool, int]:
        found = [sector for sector in wanted if sector in group.lines]
        return len(found), group.first.form == "dump", len(group.first.fields)

    return max(groups, key=rank)


def _header(dump: Dump) -> list[str]:
    lines = []
    for line in dump.header:
        if dump.is_deity and line.upper().startswith("DUMP"):
            lines.append(_DEITY_INDENT + line)
        else:
            lines.append(line)
    return lines


def _footer(dump: Dump, sector_count: int, selection: Selection) -> str:
    if dump.form == "xdump":
        return f"/{sector_count}"
    if sector_count == 0:
        area, _, _ = selection.text.partition("?")
        return f"{area.strip() or '*'}: No sector(s)"
    # The server puts no commas in a number, as `count` would.
    return "1 sector" if sector_count == 1 else f"{sector_count} sectors"
