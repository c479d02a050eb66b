"""Finding where each table in a capture starts and ends, without reading what is in it.

The server prints two kinds of table:

    Thu Jan  1 00:16:40 1970        XDUMP sect 1001
    DUMP SECTOR 1000                1 1 -1 10 100
    x y des eff                     /1
    1 -1 m 100
    1 sector

Units and lost items have dumps of the first kind, with other titles. An xdump does not name its
columns. They are listed in a table of their own, such as `XDUMP meta sect`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from warroom.empire.formats.recognisers import MARGIN, WOLFPACK_PROMPT

# The names of the two tables that have sectors.
DUMP = "dump"
XDUMP_SECTORS = "sect"
# The names of the other dumps, by their titles. Each but the last is the command that prints it.
OTHER_DUMPS = {
    "ships": "sdump",
    "planes": "pdump",
    "land units": "ldump",
    "nukes": "ndump",
    "lost items": "lost items",
}

# DUMP SECTOR 1000, XDUMP sect 1001 or XDUMP meta sect 1001, perhaps after a prompt
_TITLE = re.compile(
    r"\b(?P<words>XDUMP +(?:meta +)?[\w-]+"
    r"|DUMP +(?:SECTOR|SHIPS|PLANES|LAND +UNITS|NUKES|LOST +ITEMS)) +(?P<time>[0-9]{1,11})$",
    re.IGNORECASE | re.ASCII,
)
# x y des eff, or for the deity own x y des eff
_COLUMN_NAMES = re.compile(r"(?:own\s+)?x\s+y(?:\s+[\w*]+)*$", re.IGNORECASE)
# id type x y, or type id x y timestamp, perhaps after the deity's column of owners
_OTHER_COLUMN_NAMES = re.compile(r"(?:own(?:er)?\s+)?(?:type\s+)?id(?:\s+\w+)*$", re.IGNORECASE)
# /12, 12 sectors, 2 lost items., 30,0: No sector(s), or *: Nothing lost.
_FOOTER = re.compile(
    r"/(?P<xdump_count>[0-9]{1,9})$"
    r"|(?P<dump_count>[0-9]{1,9})\s+(?:sector|ship|plane|unit|nuke|lost\s+item)s?\.?$"
    r"|.*:\s+(?:No\s+\w+\(s\)|Nothing\s+lost\.)$",
    re.IGNORECASE,
)
_PROMPT = re.compile(WOLFPACK_PROMPT, re.IGNORECASE)
# Thu Jan  1 00:16:40 1970
DATE = r"\w{3} \w{3} +\d+ [\d:]{8} \d{4}"
# \040, which is a space
_OCTAL_ESCAPE = r"\\([0-7]{3})"

# These limits save trying the patterns on every long line of sectors.
_LONGEST_TITLE = 60
_LONGEST_FOOTER = 199


class Footer(NamedTuple):
    """The line below a table, which says how many lines the table should have."""

    line_number: int
    stated_count: int


@dataclass
class CapturedTable:
    """One table as the server printed it, without any margins.

    `name` is `dump`, one of `OTHER_DUMPS`, or the name of an xdump, such as `meta sect`. `start` is
    the number of its first line, and `timestamp` is in seconds since 1970. `header` has the lines
    above the data, and `lines` has everything between those and the footer.
    """

    name: str
    start: int
    timestamp: int | None
    header: list[str]
    column_names: list[str] | None = None
    line_numbers: list[int] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    footer: Footer | None = None

    @property
    def is_complete(self) -> bool:
        """True if the table has a footer, and as many lines as that says."""
        return self.footer is not None and self.footer.stated_count == len(self.lines)


def find_tables(lines: Sequence[str]) -> Iterator[CapturedTable]:
    """Yield each table. One that has no footer ends at a prompt or at the next table."""
    table: CapturedTable | None = None
    above = ""
    for number, line in enumerate(lines, 1):
        text = line.lstrip(MARGIN).rstrip()
        if not text or text.startswith("```"):
            continue

        if _is_column_names(text):
            if table is None or table.name != DUMP or table.column_names is not None:
                if table is not None:
                    yield table
                # This dump was saved without its title.
                table = CapturedTable(DUMP, number, timestamp=None, header=[])
            table.header.append(text)
            table.column_names = text.lower().split()
        elif new_table := _start_table(number, text, above):
            if table is not None:
                yield table
            table = new_table
        elif table is not None:
            if _has_prompt(text):
                yield table
                table = None
            elif footer := _read_footer(number, text):
                table.footer = footer
                yield table
                table = None
            elif _lacks_column_names(table) and _OTHER_COLUMN_NAMES.match(text):
                table.column_names = text.lower().split()
            else:
                table.line_numbers.append(number)
                table.lines.append(text)
        above = text

    if table is not None:
        yield table


def _is_column_names(text: str) -> bool:
    return text[0] in "xXoO" and _COLUMN_NAMES.match(text) is not None


def _lacks_column_names(table: CapturedTable) -> bool:
    return table.column_names is None and table.name in OTHER_DUMPS.values()


def _has_prompt(text: str) -> bool:
    return "[" in text and _PROMPT.search(text) is not None


def _start_table(number: int, text: str, above: str) -> CapturedTable | None:
    """The empty table that a line starts, or None if the line is not a title."""
    if "dump" not in text[-_LONGEST_TITLE:].lower():
        return None
    title = _TITLE.search(text)
    if title is None:
        return None

    command, *name_words = title["words"].lower().split()
    timestamp = int(title["time"])
    if command == "xdump":
        return CapturedTable(" ".join(name_words), number, timestamp, header=[title[0]])

    # A dump has its date above its title, usually on the line of the prompt.
    date = _PROMPT.split(above)[-1].strip()
    header = [date, title[0]] if re.fullmatch(DATE, date, re.ASCII) else [title[0]]
    return CapturedTable(OTHER_DUMPS.get(" ".join(name_words), DUMP), number, timestamp, header)


def _read_footer(number: int, text: str) -> Footer | None:
    if len(text) > _LONGEST_FOOTER:
        return None
    match = _FOOTER.match(text)
    if match is None:
        return None
    return Footer(number, int(match["xdump_count"] or match["dump_count"] or 0))


def unquote(word: str) -> str:
    """The text that a string in an xdump stands for, without its quotes and escapes."""
    return re.sub(_OCTAL_ESCAPE, lambda escape: chr(int(escape[1], 8)), word.strip('"'))
