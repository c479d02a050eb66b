"""WARxx.DAT and WARxx.REC: a game's present state, a value a line.

The lines after the countries hold passwords. They are never read. A lost line would move one up
among the countries, so no diagnostic quotes this file, and a country is used only if it is whole.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, UnrecognisedError
from warroom.globalwar import boards
from warroom.globalwar.datafile import DataFile, Seat
from warroom.globalwar.events import COUNTRIES, PLAYERS
from warroom.globalwar.game import Game
from warroom.inputs.source import Source
from warroom.text.lines import visible_lines

_HEAD, _SEATS_END, _LINES = 2**16, 38, 123
_NAME_LINES = range(2, _SEATS_END, 6)
_MOST_SLIPS = 3
_WHOLE = r"[0-9]{1,9}"
_DAY = r"[-+]?(?:[0-9]{1,20}(?:[.,][0-9]{0,30})?|\.[0-9]{1,30})(?:E ?[-+]?0*[0-9]{1,2})?"
_VOTE = r"T|F|TRUE|FALSE"
_VOTES = {case(vote) for vote in _VOTE.split("|") for case in (str.upper, str.lower, str.title)}
# The status, the day, and the first seat's name, vote and day; or else the next two votes.
_OPENINGS = ((_WHOLE, _DAY, ".*", _VOTE, _DAY), (*[".*"] * 3, *(_VOTE, _DAY, *[".*"] * 4) * 3))


def _is(pattern: str, text: str) -> bool:
    return re.fullmatch(pattern, text, re.IGNORECASE) is not None


def _opens(values: Sequence[tuple[int, str]], start: int) -> bool:
    texts = [text for _, text in values[start : start + _SEATS_END]]
    return any(len(texts) >= len(form) and all(map(_is, form, texts)) for form in _OPENINGS)


def _values(lines: Sequence[str]) -> list[tuple[int, str]]:
    """A data file's first 123 values with their lines, from wherever in the text they begin."""
    if _VOTES.isdisjoint(map(str.strip, lines)):
        return []
    numbered = [(number, text.strip()) for number, text in enumerate(lines, 1)]
    values = [(number, text) for number, text in numbered if text and not text.startswith("```")]
    # A blank line is passed over, unless it stands just where a name does.
    for candidates, seats in ((numbered, PLAYERS), (values, 1)):
        for start in (index - 3 for index, (_, text) in enumerate(candidates) if text in _VOTES):
            votes = [text in _VOTES for _, text in candidates[start + 3 : start + _SEATS_END : 6]]
            body = candidates[start : start + _LINES]
            is_solid = all(text or index in _NAME_LINES for index, (_, text) in enumerate(body))
            if start >= 0 and all(votes[:seats]) and is_solid and _opens(candidates, start):
                return body
    return []


def recognise(source: Source) -> bool:
    return bool(_values(visible_lines(source.text[:_HEAD])))


def first_line(lines: Sequence[str]) -> int | None:
    """The index of the first line of a data file that stands in a text."""
    values = _values(lines)
    return values[0][0] - 1 if values else None


class _Reader:
    """Takes the values in order. One that is wrong is reported, and is None."""

    def __init__(self, file: str, values: Sequence[tuple[int, str]]) -> None:
        self.faults: list[Diagnostic] = []
        self._file, self._values = file, iter(values)
        self._line = 0

    def report(self, message: str, remedy: str) -> None:
        fault = Diagnostic(
            codes.INVALID_DATA_FILE, message, remedy, file=self._file, line=self._line, column=1
        )
        self.faults.append(fault)

    def text(self, pattern: str, what: str) -> str | None:
        self._line, text = next(self._values, (self._line, None))
        if text is None:
            self.report(f"the data file ends before {what}", "it was cut short: copy it again")
            raise DamagedError(self.faults[0 if len(self.faults) > _MOST_SLIPS else -1])
        if _is(pattern, text):
            return text
        self.report(f"this is not {what}", "correct the value; it is taken as unknown")
        return None

    def day(self, what: str) -> float:
        return float((self.text(_DAY, what) or "0").replace(",", ".").replace(" ", ""))

    def seat(self, player: int) -> Seat | None:
        name = self.text(".*", f"player {player}'s name")
        self.text(_VOTE, f"player {player}'s vote, T or F")
        day = self.day(f"the day of player {player}'s last turn")
        held = (self.text(_WHOLE, f"a number of player {player}'s commendations") for _ in range(3))
        one, two, three = (int(text or 0) for text in held)
        return (
            None
            if (name or "").upper() == "NONE"
            else Seat(player, name or None, day, (one, two, three))
        )

    def country(self, number: int, players: Sequence[int]) -> tuple[int | None, int | None]:
        armies = self.text(_WHOLE, f"the number of armies in country {number}")
        pattern = "|".join(f"0*{player}" for player in players) or _WHOLE
        owner = self.text(pattern, f"a seated player, as the owner of country {number}")
        return (int(owner), int(armies)) if owner and armies and players else (None, None)


def data_in(source: Source) -> tuple[DataFile, list[Diagnostic]]:
    values = _values(visible_lines(source.text[:_HEAD]))
    if not values:
        remedy = "a data file is a WARxx.DAT or a WARxx.REC, with a value a line"
        raise UnrecognisedError(
            Diagnostic(codes.UNRECOGNISED_FILE, "this is no data file", remedy, file=source.file)
        )
    reader = _Reader(source.file, values)
    status = reader.text(r"[0-5]|[0-9]{0,3}(?:0[0-5]|[3-6][3-6])", "the status of a game")
    if status is None:
        # It says whether names are hidden, so without it nothing can be shown.
        raise DamagedError(replace(reader.faults[0], help="correct the value"))
    hundreds, state = divmod(int(status), 100)
    is_waiting = state % 3 == 0 or state > 5
    reader.day("the day of the last event")
    seats = tuple(filter(None, map(reader.seat, range(1, PLAYERS + 1))))
    reader.text(_WHOLE, "the number of sets cashed")
    players = [] if is_waiting else [seat.player for seat in seats]
    owners, armies = zip(
        *(reader.country(n, players) for n in range(1, COUNTRIES + 1)), strict=True
    )
    is_shifted = any(fault.line == values[-1][0] for fault in reader.faults)
    if len(reader.faults) > _MOST_SLIPS or is_shifted:
        remedy = "a line was lost or added, here or above: copy the file again"
        raise DamagedError(replace(reader.faults[0], help=remedy))
    data = DataFile(
        is_team_game=state in (3, 4, 5),
        is_waiting=is_waiting,
        is_finished=state in (2, 5),
        hides_names=hundreds % 10 == 1,
        seats=seats,
        owners=owners,
        armies=armies,
    )
    return data, reader.faults


def read(source: Source) -> Game:
    data, faults = data_in(source)
    return Game(boards.world(), _data=data, _faults=tuple(faults))
