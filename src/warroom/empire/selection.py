"""The game's `<sectors>` language: an area, then a designation or conditions."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.diagnostics.limits import SECTORS
from warroom.empire.dialects import DIALECTS, NO_DEFENDER, Dialect, Place
from warroom.empire.dump import Columns
from warroom.empire.grid import Grid
from warroom.text.characters import printable
from warroom.text.words import quoted, series, suggestion

_NUMBER = re.compile(r"[-+]?[0-9]{1,10}")
_WORD = re.compile(r"[A-Za-z][A-Za-z_0-9]+")
_OPERATORS: Mapping[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
    "#": operator.ne,
}
_LETTERS = ("designation", "new_designation")


def fields_meant(word: str, dialect: Dialect) -> dict[str, str]:
    """The field that a word of the game names, or those that it begins, each with its word."""
    wanted = word.lower()
    if wanted in dialect.words:
        return {dialect.words[wanted]: wanted}
    pairs = reversed(list(dialect.words.items()))
    return {field: known for known, field in pairs if len(wanted) > 1 and known.startswith(wanted)}


class _Term(NamedTuple):
    """A field, or else a value. `start` is where it is written."""

    start: int
    field: str | None
    value: int | str | None = None

    @property
    def is_letter(self) -> bool:
        return self.field in _LETTERS or isinstance(self.value, str)


class Selection:
    """Raises WarroomError, with a caret under the fault, if the text is no selection."""

    def __init__(
        self, text: str, grid: Grid, designations: Mapping[str, str], realms: Mapping[int, str]
    ) -> None:
        self.text = self._text = text.strip()
        self._grid, self._designations, self._realms = grid, designations, realms
        self._at = 0
        self._area = self._read_area()
        self._conditions: list[tuple[_Term, Callable[[Any, Any], bool], _Term]] = []
        if self._takes("/"):
            self._conditions.append((_Term(self._at, "designation"), operator.eq, self._letter()))
        if self._takes("?"):
            self._read_condition()
            while self._takes("&"):
                self._read_condition()
        if self._at < len(self._text):
            remedy = "join conditions with &" if self._conditions else "go on with /m or ?eff>30"
            raise self._error(f"{quoted(self._text[self._at])} has no meaning here", remedy)

    def _error(self, message: str, remedy: str, index: int | None = None) -> WarroomError:
        at = self._at if index is None else index
        fault = Diagnostic(codes.INVALID_SELECTION, f"in the selection, {message}", remedy)
        return WarroomError(replace(fault, excerpt=printable(self._text) or " ", caret=at))

    def _takes(self, mark: str) -> bool:
        rest = self._text[self._at :].lstrip()
        if rest.startswith(mark):
            self._at = len(self._text) - len(rest) + 1
        return rest.startswith(mark)

    def _match(self, pattern: re.Pattern[str]) -> str | None:
        self._at = len(self._text) - len(self._text[self._at :].lstrip())
        match = pattern.match(self._text, self._at)
        self._at = match.end() if match else self._at
        return match[0] if match else None

    def _read_area(self) -> tuple[Sequence[int], Sequence[int]] | None:
        if self._takes("*") or self._text.startswith(("?", "/")):
            return None
        if self._takes("#"):
            return self._realm(int(self._match(_NUMBER) or 0))
        is_hex = self._grid.is_hex
        first = self._stretch(self._grid.width if is_hex else self._grid.height)
        if not self._takes(","):
            raise self._error("a comma should follow", self._area_form())
        second = self._stretch(self._grid.height if is_hex else self._grid.width)
        if not is_hex and len(first) * len(second) > SECTORS.most:
            raise self._error(f"the area is past a limit: {SECTORS.rule}", "use * for all", 0)
        if len(first) == len(second) == 1 and not self._grid.has(first[0], second[0]):
            raise self._error("x and y have an odd sum, so this is no sector", self._area_form(), 0)
        return (second, first) if is_hex else (first, second)

    def _area_form(self) -> str:
        axes = (
            "x,y or left:right,top:bottom" if self._grid.is_hex else "r,c or top:bottom,left:right"
        )
        return f"write {axes}, or * for everything"

    def _realm(self, number: int) -> tuple[Sequence[int], Sequence[int]] | None:
        if number not in self._realms:
            raise self._error(f"the file does not define realm #{number}", self._area_form(), 0)
        return Selection(self._realms[number], self._grid, {}, {})._area

    def _coordinate(self) -> int:
        if (number := self._match(_NUMBER)) is None:
            raise self._error("a number should follow", self._area_form())
        return int(number)

    def _stretch(self, size: int) -> range:
        start = self._at
        first = self._coordinate()
        last = self._coordinate() if self._takes(":") else first
        if self._grid.is_hex:
            # Wolfpack goes on round the world, and never twice.
            return range(
                first, first + (size if last - first >= size else (last - first) % size + 1)
            )
        if last < first:
            remedy = f"write {last}:{first}, or {first}:{last + size} to cross the world's seam"
            raise self._error(f"{first}:{last} runs backwards", remedy, start)
        return range(first, last + 1)

    def _letter(self) -> _Term:
        index, letter = self._at, self._text[self._at : self._at + 1]
        if letter not in self._designations:
            what = f"{quoted(letter)} is no designation" if letter else "something should follow"
            raise self._error(what, f"the designations are {' '.join(self._designations)}")
        self._at += 1
        return _Term(index, None, letter)

    def _term(self) -> _Term:
        if number := self._match(_NUMBER):
            return _Term(self._at - len(number), None, int(number))
        word = self._match(_WORD)
        if word is None:
            return self._letter()
        dialect, index = DIALECTS[self._grid.dialect], self._at - len(word)
        meant = fields_meant(word, dialect)
        if len(meant) > 1:
            message = f"{quoted(word)} could be {series(sorted(meant.values()), 'or')}"
            raise self._error(message, "write more of it", index)
        if not meant:
            raise self._error(f"{quoted(word)} is no field", suggestion(word, dialect.words), index)
        return _Term(index, next(iter(meant)))

    def _read_condition(self) -> None:
        left = self._term()
        mark = next(filter(self._takes, _OPERATORS), None)
        if mark is None:
            raise self._error("an operator should follow", "use <, >, =, or # for not equal")
        index = self._at - 1
        if self._text.startswith("=", self._at) and mark in "<>" and not left.is_letter:
            raise self._error(f"there is no {mark}=", "use <, >, =, or # for not equal", index)
        right = self._term()
        if left.is_letter != right.is_letter:
            remedy = "a field has two letters or more, and a designation goes with des"
            raise self._error("a designation is compared with a number", remedy, right.start)
        if left.is_letter and mark in "<>":
            raise self._error("designations have no order", "use = or #", index)
        self._conditions.append((left, _OPERATORS[mark], right))

    def _values(self, term: _Term, columns: Columns, size: int) -> Sequence[Any]:
        if term.field is None:
            return [term.value] * size
        if term.field not in columns:
            remedy = (
                "only a deity's dump has it"
                if term.field == "owner"
                else "dump it with that column"
            )
            raise self._error("this is not in the dump", remedy, term.start)
        if term.field == "defender":
            return [offset != NO_DEFENDER for offset in columns[term.field]]
        return columns[term.field]

    def rows(self, places: Sequence[Place], columns: Columns) -> list[int]:
        """The sectors that match, as often and in the order that the game prints them."""
        rows = self._in_area(places)
        for left, holds, right in self._conditions:
            ones, others = (self._values(term, columns, len(places)) for term in (left, right))
            known = (row for row in rows if ones[row] is not None and others[row] is not None)
            rows = [row for row in known if holds(ones[row], others[row])]
        return rows

    def _in_area(self, places: Sequence[Place]) -> list[int]:
        if self._area is None:
            return list(range(len(places)))
        (down, across), grid = self._area, self._grid
        visits = [
            (step, stride, row)
            for row, (y, x) in enumerate(places)
            for step in range((y - down[0]) % grid.height, len(down), grid.height)
            for stride in range((x - across[0]) % grid.width, len(across), grid.width)
        ]
        return [row for _, _, row in sorted(visits)]
