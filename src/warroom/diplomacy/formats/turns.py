"""What the JSON formats share: units, centres, orders and messages, by power."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import lru_cache, partial
from typing import Any, TypeVar

import msgspec

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.game import Game, Message, Origin, Turn
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit, parse_unit
from warroom.diplomacy.rules import validity
from warroom.inputs.documents import Document, JsonPath
from warroom.text.words import quoted, suggestion

_T = TypeVar("_T")
_MESSAGE_KEYS = tuple(field.name for field in fields(Message) if field.name != "extra")

ByPower = dict[str, list[str] | None]
_Lists = dict[str, tuple[str, ...] | None]


class State(msgspec.Struct):
    """A dislodged unit is under `dislodged`, or among `units` with a `*` before it."""

    units: ByPower
    centers: ByPower | None = None
    dislodged: ByPower | None = None
    retreats: dict[str, dict[str, list[str] | None] | None] | None = None
    # The `diplomacy` package cannot load a state with no `centers`.
    centers_unknown: bool = False

    def __post_init__(self) -> None:
        self.centers = None if self.centers_unknown else self.centers


class _Message(msgspec.Struct):
    sender: str | None = None
    recipient: str | None = None
    time_sent: int | float | str | None = None
    phase: str | None = None
    message: str = ""


@lru_cache(maxsize=1024)
def _tidy(name: str) -> str:
    return " ".join(name.upper().split())


def others(value: Mapping[str, Any], known: Iterable[str]) -> dict[str, Any]:
    """The keys that another program added."""
    return {key: value[key] for key in value if key not in known}


class GameReader:
    """Collects the turns of one game. A fault that lasts for many phases is reported once."""

    def __init__(self, document: Document, board: Board) -> None:
        self._document, self._board = document, board
        self._turns: list[Turn] = []
        self._diagnostics: dict[str, Diagnostic] = {}
        self._doubts: dict[str, Diagnostic] = {}
        self._sound_units = validity.sound_units(board)
        self._center_codes = {code for code, place in board.provinces.items() if place.is_center}

    def _report(self, fault: Diagnostic, path: JsonPath) -> None:
        if fault.message not in self._diagnostics:
            self._diagnostics[fault.message] = self._document.place(fault, path)

    def attempt(self, read: Callable[[], _T]) -> _T | None:
        """What `read` gives, or None with its fault noted, so that the rest can still be read."""
        try:
            return read()
        except DamagedError as error:
            for fault in error.diagnostics:
                self._diagnostics.setdefault(fault.message, fault)
            return None

    def phase(self, name: str, path: JsonPath) -> Phase:
        try:
            phase = Phase(name)
        except WarroomError as error:
            raise DamagedError(self._document.place(error.diagnostics[0], path)) from None
        if self._turns and phase <= (last := self._turns[-1].position.phase):
            remedy = "the phases are kept as they stand; look for one that is doubled or misnamed"
            self._report(
                warning(codes.PHASES_OUT_OF_ORDER, f"{phase} cannot come after {last}", remedy),
                path,
            )
        return phase

    def _power(self, name: str, path: JsonPath) -> str | None:
        power = name.strip().upper()
        if power in self._board.powers or power == NEUTRAL:
            return power
        message = f"the board has no power {quoted(name)}, so what it holds is left out"
        self._report(
            Diagnostic(codes.UNKNOWN_POWER, message, suggestion(name, self._board.powers)), path
        )
        return None

    def _unit(self, power: str, text: str, path: JsonPath) -> Unit | None:
        unit = parse_unit(power, text)
        if unit and unit.province in self._board.provinces:
            return unit
        if unit:
            message = f"the board has no province {unit.province}, so the unit there is left out"
            remedy = suggestion(unit.province, self._board.provinces)
        else:
            message = f"{quoted(text)} is no unit, and is left out"
            remedy = "write a unit as 'A PAR' or 'F STP/SC'"
        self._report(Diagnostic(codes.UNREADABLE_UNIT, message, remedy), path)
        return None

    def _entries(
        self, by_power: Mapping[str, Any] | None, path: JsonPath
    ) -> list[tuple[str, str, JsonPath]]:
        """Each power with each thing that it holds, and where that is in the file."""
        return [
            (power, text, (*path, name, index if isinstance(held, list) else text))
            for name, held in (by_power or {}).items()
            if held and (power := self._power(name, (*path, name)))
            for index, text in enumerate(held)
        ]

    def _centers(self, by_power: ByPower, path: JsonPath) -> dict[str, str]:
        centers: dict[str, str] = {}
        for power, text, where in self._entries(by_power, path):
            code = text.strip().upper()
            if code not in self._center_codes:
                message = f"{quoted(text)} is no centre, and is left out of {power.title()}'s"
                remedy = suggestion(code, sorted(self._center_codes))
                self._report(Diagnostic(codes.INVALID_CENTRE_OWNER, message, remedy), where)
            elif power != NEUTRAL and centers.setdefault(code, power) != power:
                message = f"{code} is owned by both {centers[code].title()} and {power.title()}"
                self._report(
                    Diagnostic(
                        codes.INVALID_CENTRE_OWNER, message, "remove one; the first is shown"
                    ),
                    where,
                )
        return centers

    def _plain(self, phase: Phase, state: State) -> Position | None:
        """The position, if it has no retreats and nothing to report, as most have not."""
        known, owned = self._sound_units, state.centers
        if state.dislodged or any((state.retreats or {}).values()) or owned is None:
            return None
        try:
            units = [known[p][text] for p, texts in state.units.items() for text in texts or ()]
        except KeyError:
            return None
        centers = {
            code: power for power, place_codes in owned.items() for code in place_codes or ()
        }
        is_sound = (
            len({unit.location.partition("/")[0] for unit in units}) == len(units)
            and owned.keys() <= known.keys()
            and centers.keys() <= self._center_codes
            and len(centers) == sum(map(len, filter(None, owned.values())))
        )
        is_doubtful = phase[-1] == "M" and any(
            len(texts) > len(owned.get(p) or ()) for p, texts in state.units.items() if texts
        )
        return (
            Position(self._board, phase, units, centers) if is_sound and not is_doubtful else None
        )

    def position(self, phase: Phase, value: Any, path: JsonPath) -> Position:
        state = self._document.typed(value, State, path)
        if plain := self._plain(phase, state):
            return plain
        units: list[Unit] = []
        dislodged: dict[Unit, Sequence[str] | None] = {}
        paths: dict[tuple[Unit, bool], JsonPath] = {}
        for key in ("units", "dislodged", "retreats"):
            for power, text, where in self._entries(getattr(state, key), (*path, key)):
                is_dislodged = key != "units" or text.lstrip().startswith("*")
                if unit := self._unit(power, text.lstrip(" *"), where):
                    paths[unit, is_dislodged] = where
                    if key == "retreats":
                        places = value[key][where[-2]][text]
                        dislodged[unit] = places and [place.strip().upper() for place in places]
                    elif is_dislodged:
                        dislodged[unit] = None
                    else:
                        units.append(unit)
        centers = (
            None if state.centers is None else self._centers(state.centers, (*path, "centers"))
        )
        recorded = Position(self._board, phase, units, centers, dislodged)
        position, faults = validity.with_open_retreats(recorded)
        faults += validity.faults(position)
        for unit, is_dislodged, fault in faults:
            self._report(fault, paths[unit, is_dislodged])
        for unit, is_dislodged, fault in validity.doubts(position):
            if not any(found.severity == "error" for found in self._diagnostics.values()):
                placed = self._document.place(fault, paths[unit, is_dislodged])
                self._doubts.setdefault(fault.message, placed)
        return position

    def _lists(self, value: Mapping[str, Any], key: str, path: JsonPath) -> dict[str, Any]:
        """Orders by power, or results by unit. One entry's fault does not lose the others."""
        with suppress(msgspec.ValidationError, UnicodeError):
            sound = msgspec.convert(value.get(key) or {}, _Lists)
            return dict(zip(map(_tidy, sound), sound.values(), strict=True))
        typed = self._document.typed
        entries = self.attempt(lambda: typed(value.get(key) or {}, dict[str, Any], (*path, key)))
        return {
            _tidy(name): None
            if texts is None
            else self.attempt(partial(typed, texts, tuple[str, ...], (*path, key, name)))
            for name, texts in (entries or {}).items()
        }

    def _messages(self, value: Any, path: JsonPath) -> Iterable[Message]:
        typed = self._document.typed
        # Early Cicero records key their messages by time.
        keyed = value if isinstance(value, dict) else None
        listed = None if keyed else self.attempt(lambda: typed(value or [], list[Any], path))
        for key, one in keyed.items() if keyed else enumerate(listed or ()):
            if message := self.attempt(partial(typed, one, _Message, (*path, key))):
                yield Message(**msgspec.structs.asdict(message), extra=others(one, _MESSAGE_KEYS))

    def add(
        self, position: Position, value: dict[str, Any], extra: dict[str, Any], path: JsonPath
    ) -> None:
        """Add a turn, with the orders, results and messages in `value`."""
        orders = self._lists(value, "orders", path)
        results = {unit: tags or () for unit, tags in self._lists(value, "results", path).items()}
        messages = tuple(self._messages(value.get("messages"), (*path, "messages")))
        source = self._document.source
        where = source.file, source.line, "$.{}[{}]".format(*path) if path else "$"
        self._turns.append(Turn(position, orders, results, messages, extra, Origin(*where)))

    def game(self, id: str | int | None, rules: list[str] | None, extra: dict[str, Any]) -> Game:
        diagnostics = tuple(self._diagnostics.values())
        if not self._turns:
            fault = Diagnostic(
                codes.WRONG_JSON_SHAPE, "the game has no phases", "save it again once it has begun"
            )
            raise DamagedError(*diagnostics or [self._document.place(fault, ["phases"])])
        return Game(
            tuple(self._turns),
            None if id is None else str(id),
            None if rules is None else tuple(rules),
            extra,
            diagnostics,
            tuple(self._doubts.values()),
        )


def by_power(units: Iterable[Unit]) -> dict[str, list[str]]:
    """The units of each power that has any."""
    grouped: dict[str, list[str]] = {}
    for unit in units:
        grouped.setdefault(unit.power, []).append(str(unit))
    return grouped


def retreats_by_power(position: Position) -> dict[str, dict[str, list[str] | None]]:
    grouped: dict[str, dict[str, list[str] | None]] = {}
    for unit, places in position.dislodged.items():
        grouped.setdefault(unit.power, {})[str(unit)] = None if places is None else list(places)
    return grouped


def play(turn: Turn) -> dict[str, Any]:
    """A turn's orders, results and messages."""
    messages = [
        {**{key: getattr(message, key) for key in _MESSAGE_KEYS}, **message.extra}
        for message in turn.messages
    ]
    return {"orders": turn.orders, "results": turn.results, "messages": messages}
