"""WARxx.DAT and WARxx.REC, which hold the present state of a game with one value on each line.

The lines after the countries hold passwords, and are never read. But a lost line would move a
password up among the countries. So no diagnostic quotes this file, and a country is used only if
both its values are valid.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, UnrecognisedError
from warroom.globalwar.events import COUNTRIES, PLAYERS
from warroom.globalwar.formats.recognisers import (
    ANY_TEXT,
    DAY,
    VOTE,
    WHOLE_NUMBER,
    NumberedValue,
    find_data_values,
    head_lines,
    is_value,
)
from warroom.globalwar.maps import built_in
from warroom.globalwar.model.data_file import DataFile, Seat
from warroom.globalwar.reconstruction.game import Game
from warroom.inputs.source import Source

# With more invalid values than this, the lines are taken to have shifted.
_MOST_TYPOS = 3

# The last two digits of the status are the game's state, and the digit before them is 1 if names
# are hidden: `1`, `104` or `36`. Any state that is not listed below is waiting for players.
# Late versions have up to three more digits in front, which change nothing here.
_STATUS = r"[0-5]|[0-9]{0,4}(?:0[0-5]|[3-6][3-6])"
_RUNNING_STATES = (1, 4)
_FINISHED_STATES = (2, 5)
_TEAM_STATES = (3, 4, 5)


class _Status(NamedTuple):
    """What the first value of a data file says."""

    is_team_game: bool
    is_waiting: bool
    is_finished: bool
    hides_names: bool
    players_wanted: tuple[int, int] | None


class _ValueReader:
    """Reads a data file's values in order. An invalid value is reported in `diagnostics`."""

    def __init__(self, file: str, values: Sequence[NumberedValue]) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._file = file
        self._values = iter(values)
        self._line = 0

    def _report(self, message: str, remedy: str) -> None:
        diagnostic = Diagnostic(
            codes.INVALID_DATA_FILE, message, remedy, file=self._file, line=self._line, column=1
        )
        self.diagnostics.append(diagnostic)

    def text(self, pattern: str, description: str) -> str | None:
        """The next value, or None if it is invalid. Raises DamagedError if there are no more."""
        value = next(self._values, None)
        if value is None:
            self._report(
                f"the data file ends before {description}", "it was cut short: copy it again"
            )
            if len(self.diagnostics) > _MOST_TYPOS:
                # Lines were lost higher up, and the first error shows where.
                raise DamagedError(self.diagnostics[0])
            raise DamagedError(self.diagnostics[-1])

        self._line, text = value
        if is_value(pattern, text):
            return text
        self._report(f"this is not {description}", "correct the value; it is taken as unknown")
        return None

    def number(self, description: str) -> int:
        """The next value as a whole number, or 0 if it is invalid."""
        text = self.text(WHOLE_NUMBER, description)
        return 0 if text is None else int(text)

    def day(self, description: str) -> float:
        """The next value as a number of days, or 0 if it is invalid."""
        text = self.text(DAY, description)
        if text is None:
            return 0.0
        return float(text.replace(",", ".").replace(" ", ""))


def _players_wanted(state: int) -> tuple[int, int] | None:
    """The least and the most players that a waiting game asks for, if its state says."""
    if state < 10:
        return None
    digits = divmod(state, 10)
    return min(digits), max(digits)


def _read_status(reader: _ValueReader) -> _Status:
    text = reader.text(_STATUS, "the status of a game")
    if text is None:
        # The status says whether names are hidden, so nothing can be shown without it.
        raise DamagedError(replace(reader.diagnostics[0], help="correct the value"))
    hundreds, state = divmod(int(text), 100)
    return _Status(
        is_team_game=state in _TEAM_STATES,
        is_waiting=state not in _RUNNING_STATES + _FINISHED_STATES,
        is_finished=state in _FINISHED_STATES,
        hides_names=hundreds % 10 == 1,
        players_wanted=_players_wanted(state),
    )


def _read_seats(reader: _ValueReader) -> list[Seat]:
    """Read all six seats, and return those that have a player."""
    seats = []
    for player in range(1, PLAYERS + 1):
        name = reader.text(ANY_TEXT, f"player {player}'s name")
        reader.text(VOTE, f"player {player}'s vote, T or F")
        last_turn = reader.day(f"the day of player {player}'s last turn")
        held = f"a number of player {player}'s commendations"
        commendations = (reader.number(held), reader.number(held), reader.number(held))
        if not name:
            seats.append(Seat(player, None, last_turn, commendations))
        elif name.upper() != "NONE":
            seats.append(Seat(player, name, last_turn, commendations))
    return seats


def _read_countries(
    reader: _ValueReader, players: Sequence[int]
) -> tuple[list[int | None], list[int | None]]:
    """The owners and the armies of the countries. With no `players`, none has been dealt yet."""
    owner_pattern = WHOLE_NUMBER
    if players:
        owner_pattern = "|".join(f"0*{player}" for player in players)

    owners: list[int | None] = []
    armies: list[int | None] = []
    for number in range(1, COUNTRIES + 1):
        count = reader.text(WHOLE_NUMBER, f"the number of armies in country {number}")
        owner = reader.text(owner_pattern, f"a seated player, as the owner of country {number}")
        if players and owner and count:
            owners.append(int(owner))
            armies.append(int(count))
        else:
            owners.append(None)
            armies.append(None)
    return owners, armies


def _read_data_file(source: Source) -> tuple[DataFile, list[Diagnostic]]:
    """The data file in a source, and a diagnostic for each invalid value.

    Raises UnrecognisedError if there is none, and DamagedError if it cannot be trusted.
    """
    values = find_data_values(head_lines(source))
    if not values:
        message = "this is not a data file"
        remedy = "a data file is a WARxx.DAT or a WARxx.REC, with one value on each line"
        raise UnrecognisedError(
            Diagnostic(codes.UNRECOGNISED_FILE, message, remedy, file=source.file)
        )

    reader = _ValueReader(source.file, values)
    status = _read_status(reader)
    day = reader.day("the day of the last event")
    seats = _read_seats(reader)
    reader.number("the number of sets cashed")
    players = [] if status.is_waiting else [seat.player for seat in seats]
    owners, armies = _read_countries(reader, players)

    diagnostics = reader.diagnostics
    last_line, _ = values[-1]
    # An invalid last value may be a password that has moved up.
    is_last_invalid = any(diagnostic.line == last_line for diagnostic in diagnostics)
    if len(diagnostics) > _MOST_TYPOS or is_last_invalid:
        remedy = "a line was lost or added, here or above: copy the file again"
        raise DamagedError(replace(diagnostics[0], help=remedy))

    data = DataFile(
        is_team_game=status.is_team_game,
        is_waiting=status.is_waiting,
        is_finished=status.is_finished,
        hides_names=status.hides_names,
        seats=tuple(seats),
        owners=tuple(owners),
        armies=tuple(armies),
        day=day,
        players_wanted=status.players_wanted,
    )
    return data, diagnostics


def read(source: Source) -> Game:
    """Read a data file as a game with one position."""
    data, diagnostics = _read_data_file(source)
    return Game(built_in.world(), data=data, read_diagnostics=tuple(diagnostics))
