"""A game of Diplomacy as it was recorded."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple

from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diplomacy.model import editions
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.interfaces.sequence import PositionSequence

# The key under which a turn's `extra` lists the changes that a game master made to its position.
EDITS_KEY = "edits"
# A turn's `extra` has this key, as False, if its record is known to lack some of the orders.
HAS_ALL_ORDERS = "has_all_orders"


@dataclass(frozen=True)
class Message:
    """One piece of press. `recipient` may be `GLOBAL`. A field that the file lacks is None."""

    sender: str | None
    recipient: str | None
    time_sent: int | float | str | None
    phase: str | None
    message: str
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False)


class Origin(NamedTuple):
    """Where a turn was read from. `path` is a JSON path."""

    file: str
    line: int | None
    path: str | None


@dataclass(frozen=True)
class Turn:
    """A position, and what the players then did.

    `orders` are by power, with None for a power whose orders are unknown. `results` are by unit.
    `extra` holds the keys that another program added.
    """

    position: Position
    orders: Mapping[str, tuple[str, ...] | None] = field(default_factory=dict)
    results: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    messages: tuple[Message, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict)
    origin: Origin | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Game(PositionSequence[Position]):
    """A sequence of positions. `turns` has the orders that go with them.

    `rules` are the rule names that a saved game lists, and `edition` is the edition that the user
    chose, if any. `doubts` are warnings about unlikely positions, which only `check` reports.
    """

    game: ClassVar[str] = "diplomacy"

    turns: tuple[Turn, ...]
    id: str | None = None
    rules: tuple[str, ...] | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)
    diagnostics: tuple[Diagnostic, ...] = field(default=(), compare=False)
    doubts: tuple[Diagnostic, ...] = field(default=(), compare=False)
    edition: editions.Rules | None = field(default=None, compare=False)

    @property
    def board(self) -> Board:
        """The board that the game is played on."""
        return self.turns[0].position.board

    def with_rules(self, name: str | int) -> "Game":
        """A copy that is checked and replayed by this edition of the rules."""
        return replace(self, edition=editions.edition(name))

    def with_diagnostic(self, diagnostic: Diagnostic) -> "Game":
        """A copy with one more diagnostic."""
        return replace(self, diagnostics=(*self.diagnostics, diagnostic))

    def __len__(self) -> int:
        return len(self.turns)

    def _position(self, index: int) -> Position:
        return self.turns[index].position
