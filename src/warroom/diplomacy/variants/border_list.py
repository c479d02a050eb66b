"""Reading a plain list of borders.

A line has either pairs, as in `PAR-BUR, PAR-GAS`, or a province and its neighbours, as in
`PAR: BUR GAS PIC`. The board has only land and no powers: its designer adds the rest to the map.
"""

import re
from pathlib import Path

from warroom.diagnostics import codes
from warroom.diplomacy.variants.board_spec import (
    UNSPECIFIED,
    BoardSpec,
    FileLine,
    Link,
    ProvinceSpec,
)
from warroom.inputs.source import Source
from warroom.text.words import quoted, suggestion

# `PAR-BUR` or `PAR -- BUR`, but no part of a chain such as `PAR-BUR-MUN`.
_PAIR = re.compile(
    r"""
    (?<![^\s,;"])                           # Nothing but a separator comes before.
    ([^\s,;:"-]+) \s*-+\s* ([^\s,;:"-]+)
    (?!\s*-|[^\s,;"])                       # A separator comes after, and no further dash.
    """,
    re.VERBOSE,
)
_WORD = re.compile(r'[^\s,;:"]+')
# The dashes that a word processor puts in place of a hyphen.
_DASH = re.compile("[\u2010-\u2015]")
# The first row of a CSV file: `from,to` or `source,target`.
_COLUMN_TITLES = re.compile(r"\W*(?:FROM\W+TO|SOURCE\W+TARGET)\W*")
# A header of a mail, a title, or the fence of a block of code.
_LETTER_LINE = re.compile(r"(?:From|To|Date|Subject|Board|Title):|```")
# Two lists on one line, as in `A: B; C: D`, or a name with a space, as in `NEW YORK: OHIO`.
_MISPLACED_COLON = re.compile(r":.*:|\w\s+\w.*:")
_HOW_TO_WRITE = "write borders like PAR-BUR, or like PAR: BUR GAS PIC; begin any other line with #"


def read(source: Source) -> BoardSpec:
    """Read a list of borders. Problems go to the result's `diagnostics`."""
    lines = []
    for line in source.lines:
        content, _, _comment = line.partition("#")
        lines.append(_DASH.sub("-", content))

    reader = _BorderListReader(
        BoardSpec(source.file, Path(source.file).stem),
        uses_punctuation=any("-" in line or ":" in line for line in lines),
    )
    for number, line in enumerate(lines, 1):
        reader.read_line(line, FileLine(source.file, number))
    reader.check_both_sides()
    return reader.spec


class _BorderListReader:
    """Adds the lines of a list to a spec.

    `uses_punctuation` is False for a file with no dash or colon at all, such as a CSV file. Then
    even a line of bare words is a province and its neighbours.
    """

    def __init__(self, spec: BoardSpec, uses_punctuation: bool) -> None:
        self.spec = spec
        self._uses_punctuation = uses_punctuation
        # For each province that begins a line: the first such line, and the neighbours it lists.
        self._own_lines: dict[str, FileLine] = {}
        self._neighbours: dict[str, list[str]] = {}

    def read_line(self, line: str, where: FileLine) -> None:
        """Read one line, from which any comment has been removed."""
        spec = self.spec
        text = line.upper()
        pairs = _PAIR.findall(text)
        other_words = _WORD.findall(_PAIR.sub(" ", text))
        if not pairs and not other_words:
            return
        if not spec.provinces and _COLUMN_TITLES.fullmatch(text):
            return

        if _LETTER_LINE.match(line) or (not pairs and self._is_prose(line, other_words)):
            message = f"{quoted(line.strip())} is skipped"
            spec.warn(codes.UNREADABLE_BOARD, message, _HOW_TO_WRITE, where)
        elif "/" in text:
            message = "a list of borders cannot have coasts"
            remedy = "add them to the legend of the map afterwards"
            spec.error(codes.UNREADABLE_BOARD, message, remedy, where)
        elif ("-" in text and other_words) or _MISPLACED_COLON.search(text):
            message = f"{quoted(line.strip())} cannot be read"
            spec.error(codes.UNREADABLE_BOARD, message, _HOW_TO_WRITE, where)
        elif other_words:
            self._add_province(other_words[0], other_words[1:], where)
        else:
            for one, other in pairs:
                self._add_border(one, other, where)

    def _is_prose(self, line: str, words: list[str]) -> bool:
        """True if a line that has no pairs is a title or a sentence."""
        if not self._uses_punctuation or ":" in line:
            return False
        if len(words) > 1:
            return True
        # One word is a province with no borders, unless it comes first and is not in capitals.
        return not self.spec.provinces and line != line.upper()

    def _add_land(self, code: str, where: FileLine) -> None:
        self.spec.provinces.setdefault(code, ProvinceSpec("land", where))

    def _add_border(self, one: str, other: str, where: FileLine) -> None:
        self._add_land(one, where)
        self._add_land(other, where)
        link = Link(UNSPECIFIED, one, other)
        self.spec.links[link] = where
        self.spec.links[link.reversed()] = where

    def _add_province(self, code: str, neighbours: list[str], where: FileLine) -> None:
        self._own_lines.setdefault(code, where)
        self._neighbours.setdefault(code, []).extend(neighbours)
        self._add_land(code, where)
        for neighbour in neighbours:
            self._add_border(code, neighbour, where)

    def check_both_sides(self) -> None:
        """If most borders are listed on both sides, warn about those that are not."""
        listed = {}
        for code, neighbours in self._neighbours.items():
            for neighbour in neighbours:
                listed[code, neighbour] = self._own_lines[code]
        one_sided = [(one, other) for one, other in listed if (other, one) not in listed]
        if len(one_sided) >= len(listed) / 2:
            return

        for one, other in one_sided:
            where = listed[one, other]
            if other in self._own_lines:
                message = f"{one} borders {other}, but {other} does not border {one}"
                remedy = "it is taken as a border both ways"
                self.spec.warn(codes.INVALID_BORDER, message, remedy, where)
            else:
                message = f"{other} has no line of its own"
                remedy = suggestion(other, self._own_lines)
                self.spec.warn(codes.UNDEFINED_BOARD_NAME, message, remedy, where)
