"""Reading the country's treasury and levels, and the troubles that its telegrams report."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import warning
from warroom.empire.formats.wolfpack.rows import Row, RowReader, checked
from warroom.empire.formats.wolfpack.sightings import Sighting
from warroom.empire.formats.wolfpack.tables import DATE, CapturedTable
from warroom.empire.model.nation import LEVELS, Nation, Trouble

# (#1) Quillon Nation Report	Fri Dec 25 17:18:51 2026
_REPORT_TITLE = re.compile(r"\(#\d+\) .{0,40}Nation\s+Report", re.IGNORECASE)
_REPORT_LINES = 12
_SECTOR = r"(?P<x>-?\d{1,4}),(?P<y>-?\d{1,4})"
# Each figure of the report is the first group of its pattern.
_REPORT_FIGURES = {
    "money": r"treasury\s+has\s+\$(-?\d{1,12})",
    "reserves": r"reserves:\s+(\d{1,9})",
    **{level: rf"{level}\.+\s*(\d{{1,8}}\.\d+)" for level in LEVELS},
}
_CAPITAL = rf"eff\s+(?:\w+\s+){{0,2}}at\s+{_SECTOR}"

_TROUBLES = {
    "guerrillas": (
        rf"(?:guerrilla warfare in|terrorists in|partisans take over|revolt in) {_SECTOR}",
    ),
    "plague": (
        rf"(?:plague deaths reported|outbreak of plague) in {_SECTOR}",
        rf"{_SECTOR} battling plague",
    ),
}
_TROUBLE_WORDS = ("guerrilla", "terrorists", "partisans", "revolt in", "plague")


def read_nations(rows: RowReader, lines: Sequence[str]) -> Iterator[Sighting]:
    """Yield the country as each `xdump country` and each `nation` report has it."""
    for table in rows.named(("country",)):
        nations = rows.read(table, _nation)
        # The deity's table has every country.
        if nations is not None and len(nations) == 1:
            yield Sighting(table.start, table.timestamp, nation=nations[0])

    clock_offset = _clock_offset(rows.tables)
    for index, line in enumerate(lines):
        if "(#" not in line or not _REPORT_TITLE.search(line):
            continue
        nation = _reported_nation("\n".join(lines[index : index + _REPORT_LINES]))
        if nation is None:
            message = "this report lacks the treasury or a level"
            remedy = "the report is skipped: save all of it, or xdump country *"
            rows.report(warning(codes.WRONG_LINE_LENGTH, message, remedy), index + 1)
            continue
        timestamp = None
        if clock_offset is not None and (local_time := _seconds(line)) is not None:
            timestamp = local_time - clock_offset
        yield Sighting(index + 1, timestamp, nation=nation)


def _nation(row: Row) -> Nation:
    return checked(
        Nation,
        money=row.whole("money"),
        technology=row.number("tech"),
        research=row.number("research"),
        education=row.number("education"),
        happiness=row.number("happiness"),
        reserves=row.whole("milreserve"),
        capital=(row.whole("xcap"), row.whole("ycap")) if "xcap" in row else None,
    )


def _reported_nation(report: str) -> Nation | None:
    figures = {}
    for name, pattern in _REPORT_FIGURES.items():
        match = re.search(pattern, report, re.IGNORECASE | re.ASCII)
        if match is None:
            return None
        figures[name] = float(match[1])
    capital = re.search(_CAPITAL, report, re.IGNORECASE | re.ASCII)
    return checked(Nation, **figures, capital=capital and (int(capital["x"]), int(capital["y"])))


def _clock_offset(tables: Sequence[CapturedTable]) -> int | None:
    """How far the dates that the server prints are ahead of UTC, if any dump shows that."""
    for table in tables:
        if table.timestamp is not None and (local_time := _seconds(table.header[0])) is not None:
            return local_time - table.timestamp
    return None


def _seconds(line: str) -> int | None:
    """The date in a line as seconds since 1970, as if it were UTC."""
    date = re.search(DATE, line, re.ASCII)
    if date is None:
        return None
    try:
        return int(
            datetime.strptime(date[0], "%a %b %d %H:%M:%S %Y").replace(tzinfo=UTC).timestamp()
        )
    except ValueError:
        return None


def read_troubles(lines: Sequence[str], text: str) -> Iterator[Sighting]:
    """Yield each sector in which a telegram reports guerrillas or plague."""
    # Most captures have none, and the patterns are slow on a large one.
    lowered = text.lower()
    words = [word for word in _TROUBLE_WORDS if word in lowered]
    if not words:
        return
    for number, line in enumerate(map(str.lower, lines), 1):
        if not any(word in line for word in words):
            continue
        for kind, patterns in _TROUBLES.items():
            for pattern in patterns:
                if match := re.search(pattern, line, re.ASCII):
                    trouble = checked(Trouble, kind=kind, x=int(match["x"]), y=int(match["y"]))
                    yield Sighting(number, trouble=trouble)
