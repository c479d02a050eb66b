"""Reading back the `list` style, which `reports.listing` writes.

It is read sentence by sentence, so its lines may have been quoted and wrapped in any way. Its
counts show whether anything was lost.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Counts, Position
from warroom.diplomacy.words.positions import position_from
from warroom.diplomacy.words.scanner import Spot
from warroom.diplomacy.words.statement_reader import read_statements
from warroom.diplomacy.words.statements import NoCenters, Ownership, Statement
from warroom.text.words import count, quoted, series

_NAME = r"[^.]{1,60}?"
_TOTALS = (
    rf"(?P<power>{_NAME}) has (?P<units>no|\d{{1,4}}) units?"
    r"(?: and (?P<centers>no|\d{1,4}) cent(?:re|er)s?)?"
)
_PROVINCE = rf"{_NAME} is (?:an? (?:inland|coastal|sea|centre|province)|impassable)\b"
_EMPHASIS = rf"The emphasis is on {_NAME}"
_PHASE = r"(?:Spring|Fall|Autumn|Winter) \d{1,4}(?: Movement| Retreats| Adjustments)?|Completed"
_HEADING = re.compile(
    rf"(?P<phase>{_PHASE})"
    rf"(?:, on the (?P<board>.{{1,80}}?) board\.|\.(?= (?:{_TOTALS}\.|{_EMPHASIS}\.|{_PROVINCE})))",
    re.IGNORECASE,
)
_UNKNOWN_CENTERS = "Who owns the cent(?:re|er)s is not known"
# Each of these sentences, and what it is in the words of a typed position.
_PIECES = {
    rf"{_NAME} (?:has (?:an army|a fleet|armies|fleets) in|owns) .+": r"\g<0>",
    r"There (?:is a|are) (neutral (?:army|fleet|armies|fleets) in .+)": r"\1",
    rf"(?:A )?({_NAME}) (army|fleet) is dislodged from (.+?),? and (.+)": (
        r"\1: dislodged \2 \3, \4"
    ),
}
_PROSPECTS = {"its retreats are not known": "retreats unknown", "has no retreat": "no retreats"}


class _Sentence(NamedTuple):
    text: str
    spot: Spot


class _Prose:
    """The words of a text on one line, without any quoting."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._spots: list[Spot] = []
        self._offsets: list[int] = []
        pieces = []
        length = 0
        for number, line in enumerate(lines, 1):
            unquoted = line.lstrip("> \t")
            if words := " ".join(unquoted.split()):
                self._spots.append(Spot(number, line, len(line) - len(unquoted)))
                self._offsets.append(length)
                pieces.append(words)
                length += len(words) + 1
        self.text = " ".join(pieces)

    def spot(self, offset: int) -> Spot:
        """Where a character of `text` was written."""
        index = bisect_right(self._offsets, offset) - 1
        line = self._spots[index]
        return line._replace(start=line.start + offset - self._offsets[index])

    def sentences(self, start: int, end: int) -> Iterator[_Sentence]:
        """Yield the sentences of a part of `text`. The last may lack its full stop."""
        for match in re.compile(r"[^.\s][^.]*").finditer(self.text, start, end):
            yield _Sentence(match[0].strip(), self.spot(match.start()))


def read_lists(lines: Sequence[str], file: str) -> list[tuple[Position, Spot]]:
    """Each position that is written in the list style, and where. Raises DamagedError."""
    prose = _Prose(lines)
    headings = list(_HEADING.finditer(prose.text))
    ends = [heading.start() for heading in headings[1:]] + [len(prose.text)]
    found = []
    for heading, end in zip(headings, ends, strict=False):
        sentences = list(prose.sentences(heading.end(), end))
        spot = prose.spot(heading.start())
        # A heading may also be an ordinary sentence, above a position that someone typed.
        if any(re.match(f"(?i){_TOTALS}$|{_PROVINCE}", one.text) for one in sentences):
            found.append((_ListReader(heading, spot, file).read(sentences), spot))
    return found


def _is_known(sentence: _Sentence) -> bool:
    patterns = (_TOTALS, _EMPHASIS, _UNKNOWN_CENTERS, *_PIECES)
    return any(re.fullmatch(pattern, sentence.text, re.IGNORECASE) for pattern in patterns)


def _number(word: str) -> int:
    return int(word) if word.isdigit() else 0


def _in_words(counts: Counts) -> str:
    if counts.centers is None:
        return count(counts.units, "unit")
    return f"{count(counts.units, 'unit')} and {count(counts.centers, 'centre')}"


class _ListReader:
    def __init__(self, heading: re.Match[str], spot: Spot, file: str) -> None:
        self._spot = spot
        self._file = file
        self._board = self._built_in_board(heading["board"])
        self._phase = heading["phase"]
        self._statements: list[Statement] = []
        self._centers_named: set[str] = set()
        self._are_centers_unknown = False
        self._totals: dict[str, tuple[Counts, Spot]] = {}

    def _error(self, code: str, message: str, remedy: str, spot: Spot) -> DamagedError:
        return DamagedError(spot.locate(Diagnostic(code, message, remedy), self._file))

    def _built_in_board(self, name: str | None) -> Board:
        if name and name.lower() in built_in.NAMES:
            return built_in.board(name.lower())
        board = f"the board {quoted(name)}" if name else "this board"
        message = f"{board} is not built in, and the list style does not describe it"
        remedy = "use a map in the full or the compact style, which carries its board"
        raise self._error(codes.INCOMPLETE_MAP, message, remedy, self._spot)

    def read(self, sentences: list[_Sentence]) -> Position:
        is_complete = False
        for sentence in sentences:
            is_complete = is_complete or self._is_complete()
            if is_complete:
                # Orders or a letter may follow.
                if not _is_known(sentence):
                    break
            elif re.match(_PROVINCE, sentence.text, re.IGNORECASE):
                message = "this is only an excerpt around one province, and not a whole position"
                remedy = "for a list that can be read back, leave out --around"
                raise self._error(codes.INCOMPLETE_MAP, message, remedy, sentence.spot)
            try:
                self._read_sentence(sentence)
            except WarroomError as error:
                problem = replace(error.diagnostics[0], excerpt=None)
                raise DamagedError(sentence.spot.locate(problem, self._file)) from None

        if missing := self._missing():
            remedy = "the list may have been cut short: copy all of it"
            message = f"the list does not say {missing}"
            raise self._error(codes.TRUNCATED_MAP, message, remedy, sentences[-1].spot)
        try:
            phase = Phase(self._phase)
        except WarroomError as error:
            raise DamagedError(self._spot.locate(error.diagnostics[0], self._file)) from None
        position = position_from(self._statements, self._board, phase, self._file)
        self._check_totals(position)
        return position

    def _read_sentence(self, sentence: _Sentence) -> None:
        text, spot = sentence
        if totals := re.fullmatch(_TOTALS, text, re.IGNORECASE):
            centers = _number(totals["centers"]) if totals["centers"] else None
            counts = Counts(_number(totals["units"]), centers)
            self._totals[self._board.find_power(totals["power"])] = counts, spot
        elif re.fullmatch(_UNKNOWN_CENTERS, text, re.IGNORECASE):
            self._statements.append(NoCenters(False, spot))
            self._are_centers_unknown = True
        elif not re.fullmatch(_EMPHASIS, text, re.IGNORECASE):
            statements = read_statements([(spot.line, _as_typed(text))], self._board, None)
            for statement in statements:
                self._statements.append(statement._replace(spot=spot))
                if isinstance(statement, Ownership):
                    self._centers_named.add(statement.center)

    def _is_complete(self) -> bool:
        return len(self._totals) == len(self._board.powers) and not self._missing()

    def _missing(self) -> str | None:
        """What has not been said yet, of the things that every list says."""
        if powers := [power.title() for power in self._board.powers if power not in self._totals]:
            return f"how many units there are of {series(powers, most=4)}"
        centers = [one for one in self._board.provinces.values() if one.is_center]
        unnamed = [center.name for center in centers if center.code not in self._centers_named]
        if unnamed and not self._are_centers_unknown:
            return f"who owns {series(unnamed, most=4)}"
        return None

    def _check_totals(self, position: Position) -> None:
        for power, (stated, spot) in self._totals.items():
            actual = position.counts(power)
            if stated.units != actual.units or stated.centers not in (None, actual.centers):
                message = (
                    f"{power.title()} is said to have {_in_words(stated)}, "
                    f"but the list gives it {_in_words(actual)}"
                )
                remedy = "look for a lost sentence, or correct the numbers"
                raise self._error(codes.WRONG_LEGEND_COUNTS, message, remedy, spot)


def _as_typed(sentence: str) -> str:
    """A sentence about units or centres in the words of a typed position."""
    for pattern, template in _PIECES.items():
        if match := re.fullmatch(pattern, sentence, re.IGNORECASE):
            typed = match.expand(template).lower()
            for prospect, words in _PROSPECTS.items():
                typed = typed.replace(prospect, words)
            return typed
    message = "this is not a whole sentence of the list style"
    remedy = "write it like 'France has armies in Paris and Picardy.'; the list may be cut short"
    raise WarroomError(Diagnostic(codes.UNREADABLE_UNIT, message, remedy))
