"""Finding the blocks of sector lines in a text, which may be a whole game log or a mail."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.empire.formats.amiga.layout import WIDTHS
from warroom.empire.formats.recognisers import HEX_DIGITS, MARGIN
from warroom.text.dates import find_date

# A line with no spaces that is longer than this is always treated as a sector's.
_LONG_LINE = 40
# What may remain of a sector's line that was damaged.
_DAMAGED_LINE = re.compile(
    r"""
    [0-9A-F]{1,4}$      # some of the coordinates: 001
    | [0-9A-F]{4}\S*$   # the coordinates and more: 001Fu0C0
    | \S{20,}$          # one long word
    | .*[0-9A-F]{20}    # anything with a long run of digits
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
# The coordinates, a designation and at least four more digits: 001Fu0C05
_START_OF_LINE = re.compile(r"[0-9A-F]{4}\S[0-9A-F]{4,}$", re.ASCII | re.IGNORECASE)
# The coordinates, or some of them and nothing else: 001F or 00
_COORDINATES = re.compile(r"[0-9A-F]{4}|[0-9A-F]{1,3}$")

# A line is mostly hexadecimal if it is this long, and under a fifth of its start is anything else.
_SHORTEST_HEX_LINE = 20
_HEX_SAMPLE = 200


class Block(NamedTuple):
    """Consecutive lines that look like sectors, without their margins.

    `above` is the last line of other text before them, which should be the dump's date.
    """

    above: str
    line_numbers: list[int]
    lines: list[str]


def find_dumps(lines: Sequence[str]) -> Iterator[tuple[Block, int]]:
    """Yield each block that is a dump, with the width that its lines should have."""
    for untrimmed in _find_blocks(lines):
        block = _trim(untrimmed)
        width = _line_width(block)
        if width is not None:
            yield block, width


def _find_blocks(lines: Sequence[str]) -> Iterator[Block]:
    """Yield the blocks, many of which are empty. Blank lines and code fences do not end one."""
    block = Block("", [], [])
    for number, line in enumerate(lines, 1):
        text = line.lstrip(MARGIN).rstrip()
        if not text:
            continue
        # The first test is a shortcut that nearly every sector's line takes.
        if (len(text) > _LONG_LINE and " " not in text) or _may_be_damaged_sector(text):
            block.line_numbers.append(number)
            block.lines.append(text)
        elif not text.startswith("```"):
            yield block
            block = Block(text, [], [])
    yield block


def _may_be_damaged_sector(text: str) -> bool:
    return bool(_DAMAGED_LINE.match(text) or _START_OF_LINE.match(text.replace(" ", "")))


def _is_mostly_hex(line: str) -> bool:
    sample = line[:_HEX_SAMPLE].encode("ascii", "replace")
    other_characters = sample.translate(None, delete=HEX_DIGITS)
    return len(sample) >= _SHORTEST_HEX_LINE and len(other_characters) * 5 < len(sample)


def _belongs_in_dump(line: str) -> bool:
    return _is_mostly_hex(line) or _COORDINATES.match(line) is not None


def _trim(block: Block) -> Block:
    """Remove lines such as a row of dashes or a mail address from both ends of a block."""
    start, end = 0, len(block.lines)
    while start < end and not _belongs_in_dump(block.lines[start]):
        start += 1
    while start < end and not _belongs_in_dump(block.lines[end - 1]):
        end -= 1
    return Block(block.above, block.line_numbers[start:end], block.lines[start:end])


def _line_width(block: Block) -> int | None:
    """The valid width that most of a block's lines have, or None if the block is not a dump.

    A block with no line of a valid width is treated as a player's dump if it is below a date.
    """
    if not any(map(_is_mostly_hex, block.lines)):
        return None
    lines_of_width = Counter(map(len, block.lines))
    # The player's width is first, so it wins a tie.
    width = max(WIDTHS, key=lambda width: lines_of_width[width])
    if lines_of_width[width] == 0 and find_date(block.above) is None:
        return None
    return width
