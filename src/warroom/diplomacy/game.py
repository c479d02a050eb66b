"""A game of Diplomacy as a file tells it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from warroom.core.canvas import Canvas
from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import NoSuchPositionError, WarroomError
from warroom.core.positions import Positions
from warroom.core.protocols import Statistics
from warroom.core.tables import Table
from warroom.core.words import count, series
from warroom.diplomacy.board import Board
from warroom.diplomacy.phase import Phase
from warroom.diplomacy.play.rules import Rules, edition
from warroom.diplomacy.position import Position


@dataclass(frozen=True)
class Message:
    """One piece of press. `recipient` may be `GLOBAL`, and None is a field that the file lacks."""

    sender: str | None
    recipient: str | None
    time_sent: int | float | str | None
    phase: str | None
    message: str
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Turn:
    """A position and what was then done, as recorded.

    `orders` are by power, and None for a power whose orders are not known. `results` are by unit.
    `extra` holds the keys that another program added.
    """

    position: Position
    orders: Mapping[str, tuple[str, ...] | None] = field(default_factory=dict)
    results: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    messages: tuple[Message, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False)
    # The file, line and JSON path that it was read from.
    _where: tuple[str, int | None, str | None] | None = field(
        default=None, repr=False, compare=False
    )


@dataclass(frozen=True, repr=False)
class Game(Positions[Position]):
    """A sequence of positions; `turns` adds the orders. Games come from `warroom.load`."""

    game: ClassVar[str] = "diplomacy"

    turns: tuple[Turn, ...]
    id: str | None = None
    rules: tuple[str, ...] | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)
    diagnostics: tuple[Diagnostic, ...] = field(default=(), compare=False)
    _doubts: tuple[Diagnostic, ...] = field(default=(), compare=False)
    _edition: Rules | None = field(default=None, compare=False)

    @property
    def board(self) -> Board:
        return self.turns[0].position.board

    def at(self, when: str | int = "end") -> Position:
        """The position at `start`, at `end`, or before the orders of a phase such as `F1903M`."""
        return self[self._index(when)]

    def check(self) -> tuple[Diagnostic, ...]:
        """All that `warroom check` reports, each phase that breaks the rules included."""
        from warroom.diplomacy.audit import audit

        return (*self.diagnostics, *self._doubts, *audit(self))

    def with_rules(self, rules: str | int) -> "Game":
        """To be checked and told by this rule set, whatever its dialect suggests."""
        return replace(self, _edition=edition(rules))

    def __len__(self) -> int:
        return len(self.turns)

    def _position(self, index: int) -> Position:
        return self.turns[index].position

    def __repr__(self) -> str:
        return f"<Game {self[0].phase} to {self[-1].phase}: {count(len(self), 'position')}>"

    def _index(self, when: str | int) -> int:
        word = str(when).strip().lower()
        if word in ("start", "end"):
            return 0 if word == "start" else len(self) - 1
        try:
            wanted = Phase(str(when))
        except WarroomError as error:
            fault = error.diagnostics[0]
            raise WarroomError(replace(fault, help=f"{fault.help}; or use start or end")) from None
        indexes = {position.phase: index for index, position in enumerate(self)}
        if wanted in indexes:
            return indexes[wanted]
        phases = sorted(indexes)
        nearest = [p for p in phases if p < wanted][-1:] + [p for p in phases if p > wanted][:1]
        span = f"it runs from {phases[0]} to {phases[-1]}; " if len(phases) > 1 else ""
        message = f"the game has no phase {wanted} ({wanted.in_words})"
        remedy = f"{span}the nearest {'are' if nearest[1:] else 'is'} {series(nearest)}"
        raise NoSuchPositionError(Diagnostic("DIP011", message, remedy))

    def _when(self, index: int) -> str:
        return str(self[index].phase)

    def _player(self, name: str) -> int:
        return self.board.powers.index(self.board._power(name)) + 1

    def _noting(self, diagnostic: Diagnostic) -> "Game":
        return replace(self, diagnostics=(*self.diagnostics, diagnostic))

    # Reports are built on games, so they are imported where they are called.
    def _story(self, moments: range, player: int | None, messages: bool) -> Canvas:
        from warroom.diplomacy.reports.story import story

        return story(self, moments, player, messages)

    def _events(self, index: int, player: int | None, messages: bool) -> Canvas:
        from warroom.diplomacy.reports.story import events

        return events(self, index, player, messages)

    def _statistics(self) -> Statistics:
        from warroom.diplomacy.reports.figures import statistics

        return statistics(self)

    def _table(self) -> Table:
        from warroom.diplomacy.reports.figures import orders_table

        return orders_table(self)
