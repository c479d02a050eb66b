"""The public classes and functions of `warroom.diplomacy`.

`Board`, `Position` and `Game` are thin wrappers. They keep the model's many helpers out of the
public interface, and add the methods that need the layers above the model, such as `draw`.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple, NoReturn, cast
from weakref import WeakValueDictionary

from warroom.canvas.options import DrawOptions
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import require_type
from warroom.diplomacy.formats.own_reader import DiplomacyReader
from warroom.diplomacy.hand_built import (
    OrdersByPower,
    build_position,
    find_power,
    order_texts,
    turn_orders,
)
from warroom.diplomacy.lazy_fields import Pending, with_lazy_fields
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model import board as board_model
from warroom.diplomacy.model import game as game_model
from warroom.diplomacy.model import position as position_model
from warroom.diplomacy.model.board import Province as Province
from warroom.diplomacy.model.editions import DEFAULT, Rules, edition
from warroom.diplomacy.model.game import Message as Message
from warroom.diplomacy.model.order_errors import AmbiguousOrderError as AmbiguousOrderError
from warroom.diplomacy.model.order_errors import IllegalOrderError as IllegalOrderError
from warroom.diplomacy.model.order_errors import MalformedOrderError as MalformedOrderError
from warroom.diplomacy.model.orders import Order as Order
from warroom.diplomacy.model.orders import Result as Result
from warroom.diplomacy.model.phase import Phase as Phase
from warroom.diplomacy.model.unit import Unit as Unit
from warroom.diplomacy.presenter import DiplomacyPresenter, draw_position, position_index
from warroom.inputs import folders, loading
from warroom.inputs.files import File
from warroom.interfaces.drawable import DrawablePosition
from warroom.interfaces.sequence import PositionSequence
from warroom.text.words import count


@dataclass(frozen=True, repr=False)
class Board:
    """The provinces and borders that a game is played on. Get one from a position or a game.

    `name` is None if the map gives none. `provinces` are by code, and `borders` has each pair of
    neighbours once, in alphabetical order. Two boards are equal if they play the same, however they
    are drawn.
    """

    name: str | None = field(compare=False)
    powers: tuple[str, ...] = field(compare=False)
    provinces: Mapping[str, Province] = field(compare=False)
    borders: frozenset[tuple[str, str]] = field(compare=False)
    _model: board_model.Board

    def __post_init__(self) -> None:
        # `dataclasses.replace` can give the public fields other values than the model has.
        if (self.name, self.powers, self.provinces, self.borders) != _public_fields(self._model):
            model = replace(
                self._model,
                name=self.name,
                powers=self.powers,
                provinces=self.provinces,
                borders=self.borders,
                is_built_in=False,
            )
            object.__setattr__(self, "_model", model)

    def find(self, name: str) -> Province:
        """The province with this code, name or other spelling, or the only one that begins so."""
        return self._model.find(name)

    def neighbours(self, province: str) -> tuple[str, ...]:
        """The provinces that border this one, whether or not any unit can cross."""
        return self._model.neighbours(province)

    def moves(self, kind: str, location: str) -> tuple[str, ...]:
        """Where an army (`A`) or a fleet (`F`) can go from here without a convoy."""
        return self._model.moves(kind, location)

    def is_coastal(self, province: str) -> bool | None:
        """True if this is land on which a fleet can stand. None if the board has no borders."""
        return self._model.is_coastal(province)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._model.is_built_in:
            # The name is enough, which keeps a pickled position small.
            return _built_in_board, (self.name,)
        return _wrap_board, (self._model,)

    def __repr__(self) -> str:
        return f"<Board {self.name or 'with no name'}: {len(self.provinces)} provinces>"


# One wrapper for each board, so that the positions of a game share it. Equal boards may be drawn
# differently, so the key is the model's identity.
_WRAPPED_BOARDS: WeakValueDictionary[int, Board] = WeakValueDictionary()


def _public_fields(
    board: board_model.Board,
) -> tuple[str | None, tuple[str, ...], Mapping[str, Province], frozenset[tuple[str, str]]]:
    return board.name, board.powers, board.provinces, board.borders


def _wrap_board(board: board_model.Board) -> Board:
    wrapper = _WRAPPED_BOARDS.get(id(board))
    if wrapper is None:
        wrapper = _WRAPPED_BOARDS[id(board)] = Board(*_public_fields(board), board)
    return wrapper


def _built_in_board(name: str) -> Board:
    return _wrap_board(built_in.board(name))


class Position(DrawablePosition):
    """One moment of a game: the units and centres before the orders of a phase.

    It is immutable, comparable, hashable and picklable, and `str()` gives its map.

    The constructor takes ordinary spellings, such as `Unit("France", "army", "Paris")`, and raises
    WarroomError for a name that the board does not have. Unlike `from_units`, it does not check
    that the position is possible.
    """

    __slots__ = ("_board", "_model")

    _model: position_model.Position
    _board: Board

    def __init__(
        self,
        board: Board,
        phase: str,
        units: Iterable[Unit],
        centers: Mapping[str, str] | None,
        dislodged: Mapping[Unit, Iterable[str] | None] = MappingProxyType({}),
    ) -> None:
        require_type(board, Board, "a board, such as diplomacy.start().board")
        model = build_position(board._model, phase, units, centers, dislodged)
        object.__setattr__(self, "_model", model)
        object.__setattr__(self, "_board", board)

    @staticmethod
    def from_units(
        units: Mapping[str, Iterable[str]],
        *,
        phase: str | None = None,
        centers: Mapping[str, Iterable[str]] | None = None,
        dislodged: Mapping[str, Iterable[str] | Mapping[str, Iterable[str] | None]] | None = None,
        board: Board | str | os.PathLike[str] = "standard",
    ) -> "Position":
        """Set up a position from units such as `{"France": ["A Paris", "F Spain (sc)"]}`.

        By default the phase is the board's first, and each power owns its home centres. `centers`
        and `dislodged` are by power too, and a dislodged unit may have its retreats, as in
        `{"France": {"A Burgundy": ["Gascony"]}}`. `board` may be anything that `start` takes.

        Raises WarroomError, which names the unit, if the position is impossible.
        """
        from warroom.diplomacy import setting_up

        model = (board if isinstance(board, Board) else start(board).board)._model
        if phase is None and model.is_built_in and model.name:
            phase = start(model.name).phase
        elif phase is None:
            phase = model.variant_rules.first_phase
        return wrap_position(setting_up.set_up(model, phase, units, centers, dislodged))

    @property
    def board(self) -> Board:
        """The board that the game is played on."""
        return self._board

    @property
    def phase(self) -> Phase:
        """The phase whose orders are to be played next."""
        return self._model.phase

    @property
    def units(self) -> tuple[Unit, ...]:
        """The units that are not dislodged, sorted by power."""
        return self._model.units

    @property
    def centers(self) -> Mapping[str, str] | None:
        """The power that owns each owned centre, or None if the owners are unknown."""
        return self._model.centers

    @property
    def dislodged(self) -> Mapping[Unit, tuple[str, ...] | None]:
        """The places to which each dislodged unit may retreat, or None where those are unknown."""
        return self._model.dislodged

    @property
    def builds(self) -> dict[str, int]:
        """How many units each power may build now or, if the number is negative, must disband.

        A power with nothing to do is left out, so this is empty outside an adjustment phase. No
        power has more builds than places to build in.
        """
        from warroom.diplomacy.rules.adjustments import adjustments_due
        from warroom.diplomacy.rules.legality import Referee
        from warroom.diplomacy.rules.validity import require_playable

        if not self.phase.is_adjustment:
            return {}
        require_playable(self._model)
        return dict(adjustments_due(Referee(self._model)))

    @property
    def winner(self) -> str | None:
        """The power that owns enough centres to win, if there is one."""
        from warroom.diplomacy.rules.step import winner

        return winner(self._model)

    def scores(self, system: str) -> dict[str, float]:
        """Every power's share of 100 points if the game ends here. A winner takes them all.

        Under `sum-of-squares`, shares follow the square of each power's centres. Under `draw-size`,
        every power that owns a centre has an equal share.
        """
        from warroom.diplomacy.rules.scores import scores

        return scores(self._model, system)

    def parse_order(self, power: str, text: str) -> Order:
        """The legal order that a text such as `Par - Bur` means for a power in this position.

        Raises MalformedOrderError, AmbiguousOrderError or IllegalOrderError if there is none.
        """
        from warroom.diplomacy.single_order import read_single_order

        require_type(text, str, "an order as text, such as 'Par - Bur'")
        return read_single_order(self._model, find_power(self._model.board, power), text)

    def with_unit(self, power: str, unit: str) -> "Position":
        """A copy with a unit such as `A Paris`, in place of any that stands in that province."""
        from warroom.diplomacy import setting_up

        return wrap_position(setting_up.with_unit(self._model, power, unit))

    def without_unit(self, province: str) -> "Position":
        """A copy without the unit that stands in a province. Raises WarroomError if it is empty."""
        from warroom.diplomacy import setting_up

        return wrap_position(setting_up.without_unit(self._model, province))

    def unit_at(self, province: str) -> Unit | None:
        """The unit that stands in a province, which may be given by any of its names."""
        return self._model.unit_at(province)

    def draw(
        self,
        style: str = "full",
        *,
        around: str | None = None,
        border: str = "wave",
        owners: str = "numbers",
        mark_coasts: bool = False,
        player: str | None = None,
    ) -> str:
        """Draw the map as text, with the options of `warroom show`.

        The `list` style with a `player` is a prompt for a language model that plays that power.
        """
        board = self._model.board
        number = None if player is None else board.powers.index(find_power(board, player)) + 1
        options = DrawOptions(style, around, border, owners, mark_coasts, player=number)
        return str(draw_position(self._model, options))

    def as_dict(self) -> dict[str, Any]:
        """The object that `show --format json` prints."""
        from warroom.diplomacy.formats.json import position_dict

        return position_dict(self._model)

    def _as_game(self) -> game_model.Game:
        return game_model.Game((game_model.Turn(self._model),))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._model == other._model

    def __hash__(self) -> int:
        return hash(self._model)

    def __reduce__(self) -> tuple[Any, ...]:
        centers = None if self.centers is None else dict(self.centers)
        parts = (self.board, str(self.phase), self.units, centers, dict(self.dislodged))
        return _unpickle_position, parts

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a position cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a position cannot be changed")

    def __str__(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        return f"<Position {self.phase}: {count(len(self.units) + len(self.dislodged), 'unit')}>"


def wrap_position(model: position_model.Position) -> Position:
    """The public position for a model. Its names need no checking, so this skips `__init__`."""
    return _wrap_on_board(model, _wrap_board(model.board))


def _wrap_on_board(model: position_model.Position, board: Board) -> Position:
    position = object.__new__(Position)
    object.__setattr__(position, "_model", model)
    object.__setattr__(position, "_board", board)
    return position


def unwrap_position(position: Position) -> position_model.Position:
    """The model inside a public position."""
    require_type(position, Position, "a position of Diplomacy, such as game[-1]")
    return position._model


def _unpickle_position(board: Board, *parts: Any) -> Position:
    return wrap_position(position_model.Position(board._model, *parts))


@dataclass(frozen=True)
class Turn:
    """A position, and what the players then did, as it was recorded.

    `orders` are by power, with None for a power whose orders are unknown. `results` are by unit.
    `extra` holds the keys that another program added.
    """

    position: Position
    orders: Mapping[str, tuple[str, ...] | None] = field(default_factory=dict)
    results: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    messages: tuple[Message, ...] = ()
    extra: Mapping[str, Any] = field(default_factory=dict, repr=False)
    _origin: game_model.Origin | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, repr=False)
class Game(PositionSequence[Position]):
    """A game of Diplomacy: a sequence of positions. `turns` has the orders that go with them."""

    game: ClassVar[str] = "diplomacy"

    turns: tuple[Turn, ...]
    id: str | None = None
    rules: tuple[str, ...] | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)
    diagnostics: tuple[Diagnostic, ...] = field(default=(), compare=False)
    _doubts: tuple[Diagnostic, ...] = field(default=(), compare=False)
    _edition: Rules | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        expected = "turns such as Turn(position, orders); for a file, use load"
        require_type(self.turns, Sequence, expected)
        for turn in self.turns:
            require_type(turn, Turn, expected)

    @staticmethod
    def start(position: Position | None = None, *, rules: str | int = DEFAULT) -> "Game":
        """A game that begins at a position, or at the standard opening, and has these rules."""
        if position is None:
            position = start()
        require_type(position, Position, "a position of Diplomacy, such as diplomacy.start()")
        return Game((Turn(position),), rules=(), extra={"edition": edition(rules).name})

    def play(self, orders: OrdersByPower) -> "Game":
        """A game that is one turn longer, because these orders were played at its last position.

        As in `adjudicate`, an order that is illegal, ambiguous or unreadable raises nothing. It is
        left out of the record, and reported in the new game's `diagnostics`.
        """
        from warroom.diplomacy.audit import rules_of
        from warroom.diplomacy.recording import recorded_turn

        last = self.turns[-1]
        settings = game_model.Game((), rules=self.rules, extra=self.extra, edition=self._edition)
        rules = rules_of(settings).name
        outcome = adjudicate(last.position, orders, rules=rules)

        recorded = recorded_turn(last.position._model, outcome.results)
        played = replace(last, orders=recorded.orders, results=recorded.results)
        diagnostics = tuple(
            replace(one, message=f"in {last.position.phase}, {one.message}")
            for one in outcome.diagnostics
        )

        # The constructor would check every turn again, which is slow in a long game.
        longer = copy(self)
        object.__setattr__(longer, "turns", (*self.turns[:-1], played, Turn(outcome.position)))
        object.__setattr__(longer, "diagnostics", (*self.diagnostics, *diagnostics))
        if self._edition is not None:
            # A saved game must name the rules that it was played by.
            object.__setattr__(longer, "extra", {**self.extra, "edition": rules})
        return longer

    @property
    def board(self) -> Board:
        """The board that the game is played on."""
        return self.turns[0].position.board

    def at(self, when: str | int = "end") -> Position:
        """The position at `start`, at `end`, or before the orders of a phase such as `F1903M`."""
        phases = [turn.position.phase for turn in self.turns]
        return self[position_index(when, phases)]

    def check(self) -> tuple[Diagnostic, ...]:
        """Everything that `warroom check` reports, including each phase that breaks the rules."""
        return DiplomacyPresenter(unwrap_game(self)).check()

    def with_rules(self, rules: str | int) -> "Game":
        """A copy that is checked and replayed by this edition of the rules."""
        return replace(self, _edition=edition(rules))

    def __len__(self) -> int:
        return len(self.turns)

    def _position(self, index: int) -> Position:
        return self.turns[index].position

    def __repr__(self) -> str:
        return f"<Game {self[0].phase} to {self[-1].phase}: {count(len(self), 'position')}>"


def wrap_game(game: game_model.Game) -> Game:
    """The public game for a model."""
    turns = tuple(
        Turn(wrap_position(t.position), t.orders, t.results, t.messages, t.extra, t.origin)
        for t in game.turns
    )
    return Game(turns, game.id, game.rules, game.extra, game.diagnostics, game.doubts, game.edition)


def _has_orders_as_read(turn: Turn) -> bool:
    """True if a turn has an origin, and `replace` has not given it orders in another form."""
    if turn._origin is None or not isinstance(turn.orders, dict):
        return False
    return all(
        power == str(power).upper() and (texts is None or type(texts) is tuple)
        for power, texts in turn.orders.items()
    )


def _unwrap_turn(turn: Turn) -> game_model.Turn:
    position = unwrap_position(turn.position)
    # The orders of a turn that was read from a file stay as they are, even with unknown powers.
    orders = turn.orders if _has_orders_as_read(turn) else turn_orders(position.board, turn.orders)
    return game_model.Turn(position, orders, turn.results, turn.messages, turn.extra, turn._origin)


def unwrap_game(record: object) -> game_model.Game:
    """The model of a public game."""
    require_type(record, Game, "a game of Diplomacy")
    game = cast(Game, record)
    turns = tuple(_unwrap_turn(turn) for turn in game.turns)
    return game_model.Game(
        turns, game.id, game.rules, game.extra, game.diagnostics, game._doubts, game._edition
    )


@with_lazy_fields
class Outcome(NamedTuple):
    """What came of playing one phase.

    `position` is that of the next phase in which somebody can act, or the end of the game.
    `results` are sorted by power, and are put into words when they are first read. `diagnostics`
    are about orders that were not simply followed.
    """

    position: Position
    results: tuple[Result, ...]
    diagnostics: tuple[Diagnostic, ...]


def start(board: str | os.PathLike[str] = "standard") -> Position:
    """The opening position on a built-in board, or on the board that a map file shows."""
    from warroom.diplomacy.opening import start_with_warnings

    require_type(board, str | os.PathLike, "the name of a board, or the path of a map")
    position, _ = start_with_warnings(board)
    return wrap_position(position)


def adjudicate(position: Position, orders: OrdersByPower, *, rules: str | int = DEFAULT) -> Outcome:
    """Play one phase. `orders` are by power, each as an Order or as text in any usual form.

    An order that is illegal, ambiguous or unreadable raises nothing: see the outcome's diagnostics.
    """
    from warroom.diplomacy.adjudication import adjudicate as play_phase

    model = unwrap_position(position)
    texts = order_texts(model.board, orders)
    after, explain, diagnostics = play_phase(model, texts, rules=rules)
    results: Any = Pending(explain)
    return Outcome(_wrap_on_board(after, position._board), results, diagnostics)


def legal_orders(position: Position, power: str | None = None) -> dict[str, tuple[str, ...]]:
    """The legal orders of one power, or of all, by the province of each unit or empty centre.

    A move by convoy is listed with `VIA`. A support for a move to a split coast is listed both with
    the coast and without it.
    """
    from warroom.diplomacy.rules.legal_orders import legal_orders as list_orders

    model = unwrap_position(position)
    return list_orders(model, None if power is None else find_power(model.board, power))


def load(file: File, *, format: str | None = None, strict: bool = False) -> Game:
    """Like `warroom.load`, but reads only Diplomacy. Any other file raises ReadError."""
    return wrap_game(loading.load(file, DiplomacyReader(format), strict))


def loads(text: str | bytes, *, format: str | None = None, strict: bool = False) -> Game:
    """Like `load`, but takes the content of a file."""
    return wrap_game(loading.loads(text, DiplomacyReader(format), strict))


def load_all(file: File, *, format: str | None = None, strict: bool = False) -> Iterator[Game]:
    """Like `warroom.load_all`, but reads only Diplomacy."""
    for game in folders.load_all(file, DiplomacyReader(format), strict):
        yield wrap_game(game)
