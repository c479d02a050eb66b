"""Guessing how a text was spaced before an editor or a mail program changed it.

A picture can be read only if its columns line up. Tabs, double spacing and flowed mail all move
characters, and the text does not say which of them happened. So this module offers one candidate
grid for each possibility, and the caller keeps the one in which the picture reads best.
"""

import re
from collections.abc import Iterator, Sequence

from warroom.asciimap.parse.text_grid import TextGrid, is_blank

_USUAL_TAB_SIZE = 8
_TAB_SIZES = (_USUAL_TAB_SIZE, 4)

# The patterns are left uncompiled because most texts need none of them.
# The quoting at the start of a line, with one space after it: `> > `.
_QUOTING = r"(?: *> ?)+"
# Quoting as a bulletin board does it, with the author's initials: `JB> AD>`.
_QUOTING_WITH_INITIALS = r"^(?: *(?:[A-Za-z]{2,4})?>)+"
# A legend key in Markdown bold, after any margin: `**Phase:**` or `**Phase**:`.
_BOLD_KEY = r"^(?P<margin>[ >]*)\*\*(?P<key>[A-Za-z][A-Za-z ]*)(?::\*\*|\*\*:)"


def candidate_grids(file: str, lines: Sequence[str]) -> Iterator[TextGrid]:
    """Yield the text as it is, and then each way that it may have been before it was changed."""
    numbers = range(1, len(lines) + 1)
    lines = [_blank_out_markup(line) for line in lines]
    rows = [line.expandtabs(_USUAL_TAB_SIZE) for line in lines]
    yield TextGrid(file, rows, numbers)

    if any("\t" in line for line in lines):
        for expanded in _other_tab_expansions(lines):
            yield TextGrid(file, expanded, numbers)

    # No line of a picture runs through a blank row, so dropping them all undoes double spacing.
    kept = [index for index, text in enumerate(rows) if not is_blank(text)]
    if kept:
        yield TextGrid(file, [rows[index] for index in kept], [numbers[index] for index in kept])

    # Flowed mail (RFC 3676) adds a space to each line that begins with one.
    yield TextGrid(file, [text.removeprefix(" ") for text in rows], numbers)


def _blank_out_markup(line: str) -> str:
    """Replace the initials in quoting and the stars of a bold key with spaces. No column moves."""
    if ">" in line:
        line = re.sub(_QUOTING_WITH_INITIALS, _blank_out_letters, line)
    if "**" in line:
        line = re.sub(_BOLD_KEY, r"\g<margin>  \g<key>:  ", line)
    return line


def _blank_out_letters(quoting: re.Match[str]) -> str:
    return re.sub("[A-Za-z]", " ", quoting.group())


def _other_tab_expansions(lines: Sequence[str]) -> Iterator[list[str]]:
    """Yield the lines with their tabs expanded in each way but the usual one."""
    yield [line.expandtabs(4) for line in lines]
    for tab_size in _TAB_SIZES:
        # If the map was quoted or indented after it got its tabs, the tab stops moved with it.
        yield [_expand_after_quoting(line, tab_size) for line in lines]
        for indent in range(1, tab_size):
            yield [_expand_after_indent(line, indent, tab_size) for line in lines]


def _expand_after_quoting(line: str, tab_size: int) -> str:
    """Expand tabs with the tab stops counted from the end of the quoting."""
    quoting = re.match(_QUOTING, line)
    start = quoting.end() if quoting else 0
    return line[:start] + line[start:].expandtabs(tab_size)


def _expand_after_indent(line: str, indent: int, tab_size: int) -> str:
    """Expand tabs with the tab stops counted from column `indent`."""
    return line[:indent].expandtabs(_USUAL_TAB_SIZE) + line[indent:].expandtabs(tab_size)
