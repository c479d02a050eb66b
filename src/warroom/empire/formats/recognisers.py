"""Telling Empire's formats apart.

This module is imported on every start, so it imports no reader and compiles a pattern only when it
is needed. Each recogniser tries a plain substring search first, which rules most files out.
"""

import re

from warroom.inputs.source import Source, to_utf8

# What indents a line, or quotes it in a mail.
MARGIN = " \t>"

# [5:640] Command :
WOLFPACK_PROMPT = r"\[\d+:-?\d+\] +Command +:"
# XDUMP sect 1001, or DUMP SECTOR 1000
_WOLFPACK_TITLE = (
    r"^[ \t>]*(?:XDUMP [\w -]*[\w-]|DUMP +(?:SECTOR|SHIPS|PLANES|LAND +UNITS|NUKES|LOST +ITEMS))"
    r" +\d{1,11}\s*$"
)
# The last digits of a map's columns, above a row that has its number at both ends.
_WOLFPACK_MAP = r"(?m)^[ \t>]*\d{3,}\s*?\n[ \t>]*(-?\d{1,5}) .* \1[ \t]*$"
# The ruler of any map that is six or more columns wide has one of these.
_RULER_RUNS = ("012", "234", "456", "678", "890", "210", "432", "654", "876", "098")
# warroom's own maps have the same rulers, below a heading that ends in one of these.
_OWN_MAP_HEADINGS = ("(x across, y down)", "(rows down, columns across)")
# x y des sdes eff
_WOLFPACK_COLUMN_NAMES = r"^[ \t>]*(?:own +)?x +y +des\b"

# [96:118] Command:
_AMIGA_PROMPT = r"\[\d+:\d+\] Command:"
# Four digits of coordinates, a designation, the rest of a player's line, and the deity's part.
_AMIGA_WHOLE_LINE = r"(?im)^[ \t>]*[0-9A-F]{4}\S(?:[0-9A-F]{49}|[0-9A-F]{42})(?:[0-9A-F]{14})?\s*$"
# The end of a date, such as `19:42:05 1989`, above the start of a line that may be damaged.
_AMIGA_LINE_BELOW_DATE = r"(?im)\d:\d\d:\d\d.{0,12}\s+^[ \t>]*[0-9A-F]{4}\S[0-9A-Z]{15,}"

HEX_DIGITS = b"0123456789ABCDEFabcdef"
_SHORTEST_HEX_RUN = 15
_START_OF_FILE = 4096
_LARGE_FILE = 2**20


def is_empire_json(value: object) -> bool:
    """True for warroom's own JSON of a game of Empire, or of one position."""
    if not isinstance(value, dict) or value.get("game") != "empire":
        return False
    return "format_version" in value or "sectors" in value


def is_wolfpack_capture(source: Source) -> bool:
    """True if the text has a Wolfpack prompt, table or map."""
    return _has_wolfpack_line(source) or _starts_with_wolfpack_map(source)


def is_own_map(text: str) -> bool:
    """True if the text has a map that warroom drew, which must not be read as the game's."""
    return any(heading in text for heading in _OWN_MAP_HEADINGS)


def _starts_with_wolfpack_map(source: Source) -> bool:
    start = source.text[:_START_OF_FILE]
    if not any(run in start for run in _RULER_RUNS) or is_own_map(start):
        return False
    if re.search(_WOLFPACK_MAP, "\n".join(start.splitlines())) is None:
        return False
    # The Amiga has a map command too.
    return not is_amiga_dump(source)


def _has_wolfpack_line(source: Source) -> bool:
    """True if some line has a prompt, a table's title or the column names of a dump."""
    text = source.text.lower()
    if "dump" not in text and "] command" not in text and "x y des" not in text:
        return False
    clues = (WOLFPACK_PROMPT, _WOLFPACK_TITLE, _WOLFPACK_COLUMN_NAMES)
    any_clue = re.compile("|".join(clues), re.IGNORECASE | re.MULTILINE)
    return any(map(any_clue.search, source.lines))


def is_amiga_dump(source: Source) -> bool:
    """True if the text has a sector's line or a prompt of Amiga Empire."""
    return _has_amiga_line(source) or has_amiga_prompt(source.text)


def has_amiga_prompt(text: str) -> bool:
    """True if the text has a command prompt of Amiga Empire."""
    return "] Command:" in text and re.search(_AMIGA_PROMPT, text) is not None


def _has_amiga_line(source: Source) -> bool:
    # A dump's digits are usually near its start, and then the rest need not be searched.
    if not _has_hex_run(source.text[:_START_OF_FILE]) and not _has_hex_run(source.text):
        return False
    if len(source.data) < _LARGE_FILE:
        text = "\n".join(source.lines)
    else:
        # Splitting a large file into lines is slow, and it may not be a dump at all.
        text = source.text.replace("\r", "\n")
    return bool(re.search(_AMIGA_WHOLE_LINE, text) or re.search(_AMIGA_LINE_BELOW_DATE, text))


def _has_hex_run(text: str) -> bool:
    """True if the text has a long run of hexadecimal digits."""
    # Turning every digit into 0 and looking for zeros is much faster than a regular expression.
    digits_to_zero = bytes.maketrans(HEX_DIGITS, b"0" * len(HEX_DIGITS))
    return b"0" * _SHORTEST_HEX_RUN in to_utf8(text).translate(digits_to_zero)
