"""A game of Global War as its files tell it."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

from warroom.canvas.canvas import Canvas
from warroom.canvas.options import DrawOptions
from warroom.canvas.tables import Table
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diagnostics.errors import NoSuchPositionError, WarroomError
from warroom.globalwar.board import Board
from warroom.globalwar.datafile import DataFile
from warroom.globalwar.events import Campaign, Event
from warroom.globalwar.log import Log
from warroom.globalwar.position import Position
from warroom.globalwar.replay.course import Course
from warroom.globalwar.replay.merging import merged
from warroom.inputs.decoding import DOS_ENCODINGS
from warroom.inputs.files import File, open_source
from warroom.interfaces.presenter import Statistics
from warroom.interfaces.sequence import PositionSequence
from warroom.text.words import count, quoted, series, suggestion


@dataclass(frozen=True, repr=False)
class Game(PositionSequence[Position]):
    """For a log, the deal and then the world after each campaign. Games come from `warroom.load`.

    A data file or a map gives just its own positions, and has no `events`.
    """

    game: ClassVar[str] = "globalwar"

    _board: Board
    _log: Log | None = None
    _data: DataFile | None = None
    _maps: tuple[Position, ...] = ()
    _faults: tuple[Diagnostic, ...] = field(default=(), compare=False)
    _data_file: str | None = field(default=None, compare=False)
    _shows_names: bool = field(default=False, compare=False)

    @property
    def events(self) -> tuple[Event, ...]:
        return self._log.events if self._log else ()

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """What could not be read or used, and one warning if `check` has errors to add."""
        found = errors(self._contradictions)
        if not found:
            return self._read_faults
        message = f"the log contradicts itself in {count(len(found), 'place')}: {found[0].message}"
        remedy = "what it leaves in doubt is shown as unknown; warroom check lists them all"
        summary = replace(
            found[0],
            code=codes.LOG_HAS_CONTRADICTIONS,
            severity="warning",
            message=message,
            help=remedy,
        )
        return (*self._read_faults, summary)

    def check(self) -> tuple[Diagnostic, ...]:
        """All that `warroom check` reports."""
        return tuple(sorted(self._read_faults + self._contradictions, key=lambda d: d.line or 0))

    def at(self, when: str | int = "end") -> Position:
        """The world at `start`, at `end`, after campaign N, or after a player's last campaign."""
        return self[self._index(when)]

    def with_data(self, file: File) -> "Game":
        """With the names and position of a data file, if that is of the log's last moment."""
        from warroom.globalwar.formats import globalwar_dat

        if self._log is None:
            return self.with_diagnostic(
                warning(codes.INVALID_REQUEST, "a data file goes with a log, and this is none")
            )
        source = open_source(file).with_encodings(DOS_ENCODINGS)
        data, faults = globalwar_dat.data_in(source)
        return replace(self, _data=data, _data_file=source.file, _faults=(*self._faults, *faults))

    def with_board(self, file: File) -> "Game":
        """On the board that a map shows."""
        from warroom.globalwar.maps.reading import board_in

        board, faults = board_in(open_source(file))
        maps = tuple(replace(position, _board=board) for position in self._maps)
        return replace(self, _board=board, _maps=maps, _faults=(*self._faults, *faults))

    def with_names(self, show: bool = True) -> "Game":
        """With the names that a running game hides."""
        return replace(self, _shows_names=show)

    def __len__(self) -> int:
        return self._course.campaigns + 1 if self._log else len(self._maps) or 1

    def __repr__(self) -> str:
        return f"<Game of Global War: {count(len(self), 'position')}>"

    def _canvas(self, index: int, view: DrawOptions) -> Canvas:
        return self[index]._canvas(view)

    def _changed(self, index: int) -> list[str]:
        before, after = self[index - 1]._details(), self[index]._details()
        return [key for key, detail in after.items() if before.get(key) != detail]

    def _position(self, index: int) -> Position:
        if self._log:
            return self._course.position(index)
        return self._shown_data.position(self._board) if self._shown_data else self._maps[index]

    @cached_property
    def _shown_data(self) -> DataFile | None:
        return self._data and self._data.as_shown(self._shows_names)

    @cached_property
    def _replayed(self) -> tuple[Course, list[Diagnostic]]:
        assert self._log
        return merged(self._log, self._board, self._shown_data, self._data_file)

    @property
    def _course(self) -> Course:
        return self._replayed[0]

    @property
    def _read_faults(self) -> tuple[Diagnostic, ...]:
        return (*self._faults, *(self._replayed[1] if self._log else ()))

    @cached_property
    def _contradictions(self) -> tuple[Diagnostic, ...]:
        if self._log is None:
            return ()
        log, name = self._log, self._course.roster.name
        reported = {fault.line for fault in self._faults if fault.file == log.file}
        faults = (fault for fault in self._course.faults if fault.event.line not in reported)
        return tuple(log.place(f.diagnostic(name), f.event, f.field) for f in faults)

    @cached_property
    def _campaigns(self) -> list[tuple[Event, ...]]:
        """The events that lead to each position."""
        cuts = [0, *(self._log.starts if self._log else ()), len(self.events)]
        return [self.events[start:end] for start, end in pairwise(cuts)]

    def _player_of(self, turn: int) -> int | None:
        events = self._campaigns[turn]
        return next((event.player for event in events if isinstance(event, Campaign)), None)

    def _player(self, name: str) -> int:
        """The player with this number or name, or the only one whose name begins so."""
        roster, wanted = self[-1]._roster, " ".join(name.casefold().split())
        names = {player: roster.name(player).casefold() for player in roster.players}
        matches = [p for p in names if wanted in (str(p), f"p{p}", f"player {p}")]
        matches = matches or [p for p in names if wanted == names[p]]
        matches = matches or [p for p in names if wanted and names[p].startswith(wanted)]
        if len(matches) != 1:
            remedy = suggestion(name, map(roster.name, names))
            raise WarroomError(
                Diagnostic(codes.UNKNOWN_PLAYER, f"the game has no player {quoted(name)}", remedy)
            )
        return matches[0]

    def _index(self, when: str | int) -> int:
        word = str(when).strip().lower()
        if word in ("start", "end"):
            return 0 if word == "start" else len(self) - 1
        turns = range(len(self)) if self._log else [position.turn for position in self]
        if re.fullmatch(r"-?[0-9]{1,9}", word):
            if int(word) in turns:
                return turns.index(int(word))
        elif self._log:
            with suppress(WarroomError):
                player = self._player(word)
                return max((n for n in range(len(self)) if self._player_of(n) == player), default=0)
        known = [str(turn) for turn in turns if turn is not None] if not self._log else []
        moments = [f"0 to {len(self) - 1}", "a player"] if self._log else known
        remedy = f"use {series(['start', 'end', *moments], 'or', most=12)}"
        message = f"the game has no campaign {quoted(str(when))}"
        raise NoSuchPositionError(Diagnostic(codes.UNKNOWN_CAMPAIGN, message, remedy))

    def _when(self, index: int) -> str:
        turn = self[index].turn
        return "end" if turn is None else str(turn)

    def with_diagnostic(self, diagnostic: Diagnostic) -> "Game":
        return replace(self, _faults=(*self._faults, diagnostic))

    # Reports are built on games, so they are imported where they are called.
    def _story(self, moments: range, player: int | None, messages: bool) -> Canvas:
        from warroom.globalwar.reports.story import story

        return story(self, moments, player)

    def _events(self, index: int, player: int | None, messages: bool) -> Canvas:
        from warroom.globalwar.reports.story import events

        return events(self, index, player)

    def _statistics(self) -> Statistics:
        from warroom.globalwar.reports.figures import statistics

        return statistics(self)

    def _table(self) -> Table:
        from warroom.globalwar.reports.table import table

        return table(self)
