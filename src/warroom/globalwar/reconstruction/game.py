"""A game of Global War: what its files hold, and the positions that follow from them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors
from warroom.globalwar.events import Campaign, Event
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.data_file import DataFile
from warroom.globalwar.model.log import Log
from warroom.globalwar.model.position import Position
from warroom.globalwar.reconstruction.hidden_names import HiddenNames
from warroom.globalwar.reconstruction.merging import Merged, merge
from warroom.globalwar.reconstruction.reconstruct import Reconstruction
from warroom.interfaces.sequence import PositionSequence
from warroom.text.words import count


@dataclass(frozen=True, repr=False)
class Game(PositionSequence[Position]):
    """A sequence of positions, from a `log`, from a `data` file, from both, or from `maps`.

    A log gives the deal, and then the world after each campaign. Those positions are worked out
    on first use, because options such as `--data` and `--board` change them.

    `read_diagnostics` are the problems that were found in reading the files. `data_file_name` is
    what diagnostics call the data file. With `shows_names`, hidden names are shown too.
    """

    game: ClassVar[str] = "globalwar"

    board: Board
    log: Log | None = None
    data: DataFile | None = None
    maps: tuple[Position, ...] = ()
    read_diagnostics: tuple[Diagnostic, ...] = field(default=(), compare=False)
    data_file_name: str | None = field(default=None, compare=False)
    shows_names: bool = field(default=False, compare=False)

    def with_diagnostic(self, diagnostic: Diagnostic) -> "Game":
        """A copy with one more diagnostic."""
        return replace(self, read_diagnostics=(*self.read_diagnostics, diagnostic))

    def with_names(self, show: bool) -> "Game":
        """A copy that shows, or does not show, the names that a running game hides."""
        return replace(self, shows_names=show)

    # Positions

    def __len__(self) -> int:
        if self.log:
            return len(self.log.campaign_starts) + 1
        if self.maps:
            return len(self.maps)
        return 1

    def position(self, index: int) -> Position:
        """The position at an index from 0, which must be in range."""
        if self.log:
            return self.reconstruction.position(index)
        if self._shown_data:
            return self._shown_data.position(self.board)
        return self.maps[index]

    def _position(self, index: int) -> Position:
        return self.position(index)

    @cached_property
    def _shown_data(self) -> DataFile | None:
        if self.data is None or self.shows_names:
            return self.data
        return self.data.without_hidden_names()

    @cached_property
    def _merged(self) -> Merged:
        assert self.log
        return merge(self.log, self.board, self._shown_data, self.data_file_name)

    @property
    def reconstruction(self) -> Reconstruction:
        """All that was worked out from the log. Only a game with a log has this."""
        return self._merged.reconstruction

    @property
    def used_data(self) -> DataFile | None:
        """The data file as it may be shown, or None if there is none or it does not fit the log."""
        if self.log:
            return self.reconstruction.data
        return self._shown_data

    @property
    def is_over(self) -> bool:
        """True if somebody has won, or the data file says that the game has ended."""
        data = self.used_data
        return self[-1].winner is not None or (data is not None and data.is_finished)

    @property
    def hides_names(self) -> bool:
        """True if the data file has names that may not be shown yet."""
        data = self.used_data
        return bool(data and data.has_hidden_names and not self.shows_names)

    @cached_property
    def _hidden_names(self) -> HiddenNames:
        """The names that the data file hides. They stay hidden even if it does not fit the log."""
        data = self.data
        if data is None or not data.has_hidden_names or self.shows_names:
            return HiddenNames([])
        return HiddenNames(seat.name for seat in data.seats if seat.name)

    # Events

    @cached_property
    def shown_log(self) -> Log | None:
        """The log as it may be shown, with no hidden name in its comments or other text."""
        return self._hidden_names.mask_log(self.log) if self.log else None

    @property
    def events(self) -> tuple[Event, ...]:
        """The events of the log as they may be shown, if there is a log."""
        return self.shown_log.events if self.shown_log else ()

    @cached_property
    def campaigns(self) -> list[tuple[Event, ...]]:
        """The events that lead to each position of a log. Those of the deal come first."""
        starts = self.log.campaign_starts if self.log else []
        boundaries = [0, *starts, len(self.events)]
        return [self.events[start:end] for start, end in pairwise(boundaries)]

    def _first_line(self, turn: int) -> Campaign | None:
        """The `B` line of a campaign, if it has one that can be read."""
        for event in self.campaigns[turn]:
            if isinstance(event, Campaign):
                return event
        return None

    def player_of(self, turn: int) -> int | None:
        """The player who began a campaign, or None if the log does not say."""
        line = self._first_line(turn)
        return line.player if line else None

    def date_of(self, turn: int) -> str | None:
        """The date on which a campaign began, as the log writes it, or None if it does not."""
        line = self._first_line(turn)
        return line.date if line else None

    # Diagnostics

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """What could not be read or used, and one warning if `check` would find more errors."""
        contradictions = errors(self._findings)
        if not contradictions:
            return self._file_diagnostics
        first = contradictions[0]
        places = count(len(contradictions), "place")
        summary = replace(
            first,
            code=codes.LOG_HAS_CONTRADICTIONS,
            severity="warning",
            message=f"the log contradicts itself in {places}: {first.message}",
            help="anything in doubt is shown as unknown; warroom check lists every contradiction",
        )
        return (*self._file_diagnostics, summary)

    def check(self) -> tuple[Diagnostic, ...]:
        """Everything that `warroom check` reports, in the order of the lines."""
        diagnostics = self._file_diagnostics + self._findings
        return tuple(sorted(diagnostics, key=lambda diagnostic: diagnostic.line or 0))

    @property
    def _file_diagnostics(self) -> tuple[Diagnostic, ...]:
        """The problems with reading the files, and with matching the data file to the log."""
        if self.log is None:
            return self.read_diagnostics
        masked = map(self._hidden_names.mask_diagnostic, self.read_diagnostics)
        return (*masked, *self._merged.diagnostics)

    @cached_property
    def _findings(self) -> tuple[Diagnostic, ...]:
        """The problems with the play, except on lines that the reader has reported already."""
        log = self.log
        if log is None:
            return ()
        reported_lines = {one.line for one in self.read_diagnostics if one.file == log.file}
        diagnostics = []
        for finding in self.reconstruction.findings:
            if finding.event.line not in reported_lines:
                diagnostic = finding.to_diagnostic(self.reconstruction.roster)
                diagnostics.append(log.place(diagnostic, finding.event, finding.field))
        return tuple(diagnostics)
