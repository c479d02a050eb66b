"""Finding the tables in a capture. This knows their frames, and nothing of what is in them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

_TITLE = re.compile(r"\b(XDUMP +(?:meta +)?[\w-]+|DUMP +SECTOR) +([0-9]{1,11})$", re.I | re.ASCII)
_HEADER = re.compile(r"(?:own\s+)?x\s+y(?:\s+[\w*]+)*$", re.IGNORECASE)
_FOOTER = re.compile(r"/([0-9]{1,9})$|([0-9]{1,9})\s+sectors?$|.*: No sector\(s\)$", re.IGNORECASE)
PROMPT = re.compile(r"\[\d+:-?\d+\] +Command +:", re.IGNORECASE)
_MARGIN = " \t>"


@dataclass
class Table:
    """`name` is `dump`, or an xdump's table such as `sect` or `meta sect`.

    `head` is as the server printed it. `rows` and `footer` have their line numbers.
    """

    name: str
    line: int
    time: int | None
    head: list[str]
    header: list[str] | None = None
    rows: list[tuple[int, str]] = field(default_factory=list)
    footer: tuple[int, int] | None = None


def _opened(number: int, text: str, above: str) -> Table | None:
    title = _TITLE.search(text) if "dump" in text[-60:].lower() else None
    if title is None:
        return None
    words = title[1].lower().split()
    if words[0] == "xdump":
        return Table(" ".join(words[1:]), number, int(title[2]), [title[0]])
    date = PROMPT.split(above)[-1].strip()
    is_date = re.fullmatch(r"\w{3} \w{3} +\d+ [\d:]{8} \d{4}", date, re.ASCII)
    return Table("dump", number, int(title[2]), [date] * bool(is_date) + [title[0]])


def tables(lines: Sequence[str]) -> Iterator[Table]:
    table: Table | None = None
    above = ""
    for number, line in enumerate(lines, 1):
        text = line.lstrip(_MARGIN).rstrip()
        if not text or text.startswith("```"):
            continue
        opened = _opened(number, text, above)
        is_header = text[0] in "xXoO" and _HEADER.match(text)
        if is_header and table and table.name == "dump" and table.header is None:
            table.header, table.head = text.lower().split(), [*table.head, text]
        elif opened or is_header or (table and "[" in text and PROMPT.search(text)):
            if table:
                yield table
            # A dump may have been saved from its column names on.
            table = (
                Table("dump", number, None, [text], text.lower().split()) if is_header else opened
            )
        elif table and len(text) < 200 and (footer := _FOOTER.match(text)):
            table.footer = number, int(footer[1] or footer[2] or 0)
            yield table
            table = None
        elif table:
            table.rows.append((number, text))
        above = text
    if table:
        yield table


def unquoted(word: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda escape: chr(int(escape[1], 8)), word.strip('"'))
