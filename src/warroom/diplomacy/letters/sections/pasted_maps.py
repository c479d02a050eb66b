"""Leaving out a map that a player has pasted into a letter, with its legend and its orders."""

import re
from collections.abc import Iterator, Sequence

from warroom.asciimap.marks import ORDERS_HEADING
from warroom.asciimap.picture import ATLAS_SIDE, ATLAS_TOP
from warroom.diplomacy.letters.message import Line
from warroom.diplomacy.maps.grammar import GRAMMAR, KEYS

# Only a map has these keys. `Phase:` may also be a letter's heading.
_LEGEND_OF_A_MAP = re.compile(r"\s*(?:Key: [@\[]|Powers: \w )")
_KEY = re.compile(r"\s*([A-Za-z ]{1,20}):")
# The first line of an atlas or of the orders under a map, and how each of its other lines begins.
_BLOCKS = {ATLAS_TOP: ATLAS_SIDE, ORDERS_HEADING: "  "}


def without_maps(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield the lines that are not part of a map."""
    has_legend = any(_LEGEND_OF_A_MAP.match(line.text) for line in lines)
    is_below_box = False
    block_prefix = None
    for line in lines:
        if block_prefix is not None and line.text.startswith(block_prefix):
            continue
        block_prefix = _prefix_of_block(line.text)
        if block_prefix is not None or (has_legend and _is_legend_line(line.text)):
            continue
        # A box has its symbols on one line, and the name of its province on the next.
        has_box = _has_box(line.text)
        is_row_of_names = is_below_box and line.text.upper() == line.text.replace("o", "O")
        if not has_box and not is_row_of_names:
            yield line
        is_below_box = has_box


def _has_box(text: str) -> bool:
    return bool(GRAMMAR.full.search(text) or GRAMMAR.compact.search(text) or _has_inline_box(text))


def _has_inline_box(text: str) -> bool:
    words = text.split()
    return bool(words) and all(GRAMMAR.word.fullmatch(word) for word in words)


def _is_legend_line(text: str) -> bool:
    key = _KEY.match(text)
    return key is not None and key[1].lower() in (*KEYS.spellings, "emphasis")


def _prefix_of_block(line: str) -> str | None:
    """If this line begins one of `_BLOCKS`, how the block's other lines begin."""
    text = line.lstrip()
    for first_line, prefix in _BLOCKS.items():
        if text.startswith(first_line):
            return line.removesuffix(text) + prefix
    return None
