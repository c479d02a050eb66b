"""Reading the turns of a saved game, for warroom's own JSON and for dipnet files."""

from collections.abc import Container, Mapping
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import warning
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diplomacy.formats.json_diagnostics import DiagnosticLog, no_phases_error
from warroom.diplomacy.formats.json_positions import PositionReader, State
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.game import Game, Message, Origin, Turn
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.site_codes import board_unit
from warroom.diplomacy.model.unit import parse_unit
from warroom.inputs.documents import Document, JsonPath

_T = TypeVar("_T")
# Orders by power, or results by unit.
_TextLists = dict[str, tuple[str, ...] | None]


class _SavedMessage(msgspec.Struct):
    """One piece of press as it is saved."""

    sender: str | None = None
    recipient: str | None = None
    time_sent: int | float | str | None = None
    phase: str | None = None
    message: str = ""


class WellFormedTurn(msgspec.Struct):
    """A turn of a dipnet file in which nothing has the wrong shape, unless it is a message."""

    name: str
    state: State
    orders: _TextLists = {}
    results: dict[str, tuple[str, ...]] = {}
    messages: Any = None


def extra_keys(value: Mapping[str, Any], known: Container[str]) -> dict[str, Any]:
    """The keys of an object that another program added, with their values."""
    return {key: value[key] for key in value if key not in known}


@lru_cache(maxsize=1024)
def _normalised(name: str) -> str:
    """The name of a power or a unit, in capitals and with single spaces."""
    return " ".join(name.upper().split())


@lru_cache(maxsize=8)
def _usual_names(board: Board) -> frozenset[str]:
    """The names of a board's powers and units that are `_normalised` already."""
    names = [*board.powers, *(f"{kind} {location}" for kind, location in board.destinations)]
    return frozenset(name for name in names if name == _normalised(name))


# Every game names the same few phases.
_phase = lru_cache(maxsize=1024)(Phase)


class TurnReader:
    """Collects the turns of one saved game.

    For each turn, a format calls `read_phase`, `read_position` and `add_turn` with the parts of
    its own layout. It ends with `finish`.
    """

    def __init__(self, document: Document, board: Board) -> None:
        self.document = document
        self._board = board
        self.log = DiagnosticLog(document)
        self._positions = PositionReader(board, self.log)
        self._usual_names = _usual_names(board)
        self._turns: list[Turn] = []

    def read_phase(self, name: str, path: JsonPath) -> Phase:
        """The phase of the next turn. Raises DamagedError if its name is not valid."""
        try:
            phase = _phase(name)
        except WarroomError as error:
            raise DamagedError(self.document.place(error.diagnostics[0], path)) from None
        if self._turns:
            previous = self._turns[-1].position.phase
            if phase <= previous:
                message = f"{phase} cannot come after {previous}"
                remedy = "the phases are kept in this order; look for a repeated or misnamed one"
                self.log.report(warning(codes.PHASES_OUT_OF_ORDER, message, remedy), path)
        return phase

    def read_position(self, phase: Phase, value: Any, path: JsonPath) -> Position:
        """The position whose units and centres are in `value`, which may have any shape."""
        return self._positions.read(phase, self.document.typed(value, State, path), path)

    def add_turn(
        self, position: Position, value: dict[str, Any], extra: dict[str, Any], path: JsonPath
    ) -> None:
        """Add a turn, with the orders, results and messages that are in `value`."""
        orders = self._read_lists(value.get("orders"), (*path, "orders"))
        listed_results = self._read_lists(value.get("results"), (*path, "results"))
        results = {unit: tags or () for unit, tags in listed_results.items()}
        messages = self._read_messages(value.get("messages"), (*path, "messages"))
        self._turns.append(Turn(position, orders, results, messages, extra, self._origin(path)))

    def add_well_formed_turn(
        self, saved: WellFormedTurn, extra: dict[str, Any], path: JsonPath
    ) -> None:
        """Do all three steps for a turn whose shape is known to be right, which is faster."""
        phase = self.read_phase(saved.name, (*path, "name"))
        position = self._positions.read(phase, saved.state, (*path, "state"))
        orders = self._with_usual_names(saved.orders)
        results = self._with_usual_names(saved.results)
        messages: tuple[Message, ...] = ()
        if saved.messages:
            messages = self._read_messages(saved.messages, (*path, "messages"))
        self._turns.append(Turn(position, orders, results, messages, extra, self._origin(path)))

    def finish(self, id: str | int | None, rules: list[str] | None, extra: dict[str, Any]) -> Game:
        """The game. Raises DamagedError if none of its turns could be read."""
        if not self._turns:
            if self.log.diagnostics:
                raise DamagedError(*self.log.diagnostics)
            raise no_phases_error(self.document)
        return Game(
            turns=tuple(self._turns),
            id=None if id is None else str(id),
            rules=None if rules is None else tuple(rules),
            extra=extra,
            diagnostics=self.log.diagnostics,
            doubts=self.log.doubts,
        )

    def _origin(self, path: JsonPath) -> Origin:
        """Where a turn is: in a list such as `phases`, or else it is the whole document."""
        source = self.document.source
        if not path:
            return Origin(source.file, source.line, "$")
        key, index = path
        return Origin(source.file, source.line, f"$.{key}[{index}]")

    def _convert_or_report(self, value: Any, shape: type[_T], path: JsonPath) -> _T | None:
        """The value as a `shape`. If it does not fit, that is reported and the result is None."""
        return self.log.attempt(self.document.typed, value, shape, path)

    def _read_lists(self, value: Any, path: JsonPath) -> _TextLists:
        """Read orders by power, or results by unit."""
        if not value:
            return {}
        try:
            # Converting all the lists at once is faster, and they are nearly always valid.
            lists = msgspec.convert(value, _TextLists)
        except (msgspec.ValidationError, UnicodeError):
            return self._read_each_list(value, path)
        return self._with_usual_names(lists)

    def _with_usual_names(self, lists: dict[str, _T]) -> dict[str, _T]:
        if self._usual_names.issuperset(lists):
            return lists
        return {self._usual_name(name): texts for name, texts in lists.items()}

    def _usual_name(self, name: str) -> str:
        """The name of a power or a unit, with a unit's province in the board's own code."""
        unit = parse_unit("", name)
        return _normalised(name) if unit is None else str(board_unit(self._board, unit))

    def _read_each_list(self, value: Any, path: JsonPath) -> _TextLists:
        """Read the lists one by one, so that an error in one does not lose the others."""
        entries = self._convert_or_report(value, dict[str, Any], path) or {}
        lists: _TextLists = {}
        for name, texts in entries.items():
            if texts is not None:
                texts = self._convert_or_report(texts, tuple[str, ...], (*path, name))
            lists[self._usual_name(name)] = texts
        return lists

    def _read_messages(self, value: Any, path: JsonPath) -> tuple[Message, ...]:
        if not value:
            return ()
        if isinstance(value, dict):
            # Early Cicero records key their messages by time.
            entries = list(value.items())
        else:
            entries = list(enumerate(self._convert_or_report(value, list[Any], path) or []))

        messages = []
        for step, entry in entries:
            saved = self._convert_or_report(entry, _SavedMessage, (*path, step))
            if saved is not None:
                extra = extra_keys(entry, _SavedMessage.__struct_fields__)
                message = Message(
                    saved.sender,
                    saved.recipient,
                    saved.time_sent,
                    saved.phase,
                    saved.message,
                    extra,
                )
                messages.append(message)
        return tuple(messages)
