"""Games in the logs of DAIDE's servers and bots.

`NOW` lists the units and `SCO` the centres, so no position has to be worked out. A log may have
only some of the orders, and it repeats a message for each client.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, condensed
from warroom.diagnostics.errors import DamagedError, ReadError
from warroom.diplomacy.formats import daide_messages as daide
from warroom.diplomacy.formats.daide_messages import LoggedMessage, Term, UnreadableError
from warroom.diplomacy.formats.game_builder import have_same_owners, require_possible
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.game import HAS_ALL_ORDERS, Game, Origin, Turn
from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import Unit
from warroom.inputs.source import Source
from warroom.text.words import quoted

# The results in the words of saved games. Any other is `failed`.
_TAGS = {"BNC": "bounce", "CUT": "cut", "DSR": "disrupted"}


@dataclass
class _LoggedPhase:
    """What a log says about one phase. `played` has the orders of `ORD`, with their results."""

    first_message: LoggedMessage
    position: Position | None = None
    centers: dict[str, str] | None = None
    played: dict[Order, list[str]] = field(default_factory=dict)
    submitted: list[Order] = field(default_factory=list)


def read(source: Source) -> Game:
    """Read every position in a log. A message that cannot be read is reported and skipped."""
    log = _Log()
    for message in daide.find_messages(source):
        log.read(message)
        if log.has_second_game:
            break
    log.assign_centers()

    turns: list[Turn] = []
    for phase, logged in sorted(log.phases.items()):
        if logged.position:
            position = _with_centers(logged.position, logged.centers, turns)
            turns.append(
                _turn(position, logged, Origin(source.file, logged.first_message.line, None))
            )
        elif logged.played and turns:
            reason = f"the log has results for {phase.in_words}, but not its position"
            log.report(logged.first_message, codes.MISSING_PHASE, reason)

    diagnostics = condensed(log.diagnostics)
    if not turns:
        reason = "there is no position such as 'NOW ( SPR 1901 ) ...'"
        nothing = Diagnostic(codes.UNREADABLE_RECORD_ENTRY, reason, file=source.file)
        raise DamagedError(*diagnostics or [nothing])
    # Nothing follows the last position, so it lacks no orders.
    turns[-1] = replace(turns[-1], extra={})
    return Game(tuple(turns), rules=(), diagnostics=tuple(diagnostics))


class _Log:
    """Collects the messages of a log by phase."""

    def __init__(self) -> None:
        self.phases: dict[Phase, _LoggedPhase] = {}
        self.diagnostics: list[Diagnostic] = []
        self.has_second_game = False
        self._board = built_in.board("standard")
        # True from a client's request for an earlier turn until the `NOW` that ends the reply.
        self._is_reciting_history = False
        self._reported: set[str] = set()
        # The line and the phase of each `NOW`, and the line and the content of each `SCO`.
        self._nows: list[tuple[int, Phase]] = []
        self._scos: list[tuple[int, dict[str, str]]] = []

    def read(self, message: LoggedMessage) -> None:
        try:
            if message.command == "MAP":
                _require_standard_map(message)
            elif message.command == "NOW":
                self._read_position(message)
            elif message.command == "SCO":
                self._scos.append((message.line, self._read_centers(message.terms())))
            elif message.command == "ORD":
                self._read_result(message)
            elif message.command == "HST":
                self._is_reciting_history = True
            elif self._nows:
                # A bot may send anything, and the server's `ORD` has what counted.
                with suppress(UnreadableError):
                    self._read_submission(message)
        except UnreadableError as error:
            self.report(message, codes.UNREADABLE_RECORD_ENTRY, str(error))
        except DamagedError as error:
            self.report(message, error.diagnostics[0].code, error.diagnostics[0].message)

    def report(self, message: LoggedMessage, code: str, reason: str) -> None:
        """Report a message, unless it is another client's copy of one that was reported."""
        if message.text not in self._reported:
            self._reported.add(message.text)
            self.diagnostics.append(message.locate(Diagnostic(code, reason, "it is left out")))

    def assign_centers(self) -> None:
        """Give each `SCO` to the nearest `NOW`. It names no turn, and may come before or after."""
        if not self._nows or not self._scos:
            return
        comes_first = self._scos[0][0] < self._nows[0][0]
        # If a `NOW` was lost, its `SCO` must not displace that of the next turn.
        distances: dict[Phase, int] = {}
        for line, centers in self._scos:
            index = bisect_left(self._nows, line, key=lambda now: now[0])
            neighbours = self._nows[max(index - 1, 0) : index + 1]
            if comes_first:
                neighbours.reverse()
            now_line, phase = min(neighbours, key=lambda now: abs(now[0] - line))
            distance = abs(now_line - line)
            if phase not in distances or distance < distances[phase]:
                distances[phase] = distance
                self.phases[phase].centers = centers

    def _logged(self, message: LoggedMessage, turn: Term) -> tuple[Phase, _LoggedPhase]:
        phase = daide.read_turn(turn)
        if phase is None:
            raise UnreadableError("this message does not begin with a turn such as ( SPR 1901 )")
        return phase, self.phases.setdefault(phase, _LoggedPhase(message))

    def _read_position(self, message: LoggedMessage) -> None:
        turn, *listed = message.terms()
        phase, logged = self._logged(message, turn)
        self._nows.append((message.line, phase))
        is_known_history = self._is_reciting_history and logged.position is not None
        self._is_reciting_history = False
        if is_known_history:
            return

        units = []
        dislodged: dict[Unit, list[str]] = {}
        for term in listed:
            match term:
                case [*unit, "MRT", list(places)]:
                    retreats = [daide.read_location(self._board, place) for place in places]
                    dislodged[daide.read_unit(self._board, unit)] = retreats
                case _:
                    units.append(daide.read_unit(self._board, term))
        if not units:
            raise UnreadableError("this position has no units")

        position = Position(self._board, phase, units, None, dislodged)
        if logged.position is None:
            require_possible(position, message.locate)
            logged.position = position
            logged.first_message = message
        elif position != logged.position:
            line = logged.first_message.line
            reason = f"line {line} has a different version of {phase.in_words}"
            self.has_second_game = phase < max(self.phases)
            if self.has_second_game:
                reason += ", so the rest of the log is from another game"
            self.report(message, codes.DUPLICATE_PHASE, reason)

    def _read_centers(self, terms: Sequence[Term]) -> dict[str, str]:
        centers = {}
        for term in terms:
            if not term or term[0] == "UNO":
                continue
            power = daide.read_power(self._board, term[0])
            for place in term[1:]:
                code = daide.read_location(self._board, place)
                if code not in self._board.center_codes or code in centers:
                    raise UnreadableError(f"{code} is not a centre, or is listed twice")
                centers[code] = power
        return centers

    def _read_result(self, message: LoggedMessage) -> None:
        match message.terms():
            case [turn, term, list(result)]:
                _, logged = self._logged(message, turn)
                order = daide.read_order(self._board, term)
                if all(order.unit != known.unit for known in logged.played):
                    logged.played[order] = list(map(str, result))
            case _:
                raise UnreadableError("this message needs a turn, an order and a result")

    def _read_submission(self, message: LoggedMessage) -> None:
        """Follow the orders that a client sends or withdraws, and those that the server refuses."""
        phase = max(self.phases)
        submitted = self.phases[phase].submitted
        match message.command, message.terms():
            case "SUB", [first, *others] if daide.read_turn(first) in (phase, None):
                orders = others if daide.read_turn(first) else [first, *others]
                submitted += [daide.read_order(self._board, order) for order in orders]
            case "THX", [order, [note]] if note != "MBV":
                _withdraw(submitted, daide.read_order(self._board, order))
            case "NOT", [["SUB", order]]:
                _withdraw(submitted, daide.read_order(self._board, order))


def _withdraw(submitted: list[Order], order: Order) -> None:
    submitted[:] = [one for one in submitted if one != order]


def _require_standard_map(message: LoggedMessage) -> None:
    name = "".join(filter(str.isalnum, message.text.partition(")")[0])).lower()
    if not name.startswith("standard"):
        reason = f"the game is on the map {quoted(name)}, and only the standard one can be read"
        raise ReadError(message.locate(Diagnostic(codes.UNKNOWN_BOARD, reason)))


def _with_centers(
    listed: Position, centers: dict[str, str] | None, turns: Sequence[Turn]
) -> Position:
    """Add the owners of the centres. A server need only list them when they may have changed."""
    owners: Mapping[str, str] | None = centers
    before = turns[-1].position if turns else built_in.opening("standard")
    if owners is None and have_same_owners(before.phase, listed.phase):
        owners = before.centers
    return Position(listed.board, listed.phase, listed.units, owners, listed.dislodged)


def _orders(position: Position, logged: _LoggedPhase) -> list[Order]:
    """The orders that were played, and what clients sent for any units that those leave out."""
    played = [order for order in logged.played if order.target or order.action != "move"]
    if position.phase.is_adjustment:
        reported_powers = {order.unit.power for order in played}
        submitted = dict.fromkeys(logged.submitted)
        return played + [order for order in submitted if order.unit.power not in reported_powers]
    by_province = {order.unit.province: order for order in (*logged.submitted, *played)}
    return list(by_province.values())


def _tags(order: Order, result: Sequence[str]) -> tuple[str, ...]:
    """An order's result in the words of saved games."""
    tags = []
    for token in result:
        if token == "RET":
            tags.append("dislodged")
        elif token == "NSO" and order.aided:
            tags.append("void")
        elif token != "SUC":
            # Some servers give `NSO` for every failure, so it says no more about a move.
            tags.append(_TAGS.get(token, "failed"))
    return tuple(tags)


def _has_all_orders(position: Position, orders: Sequence[Order]) -> bool:
    """True if every unit has an order, or in a Winter every power that may have something to do."""
    if position.phase.is_adjustment:
        counts = {power: position.counts(power) for power in position.board.powers}
        due = {power for power, (units, centers) in counts.items() if units != centers}
        return due <= {order.unit.power for order in orders}
    units = position.dislodged if position.phase.is_retreat else position.units
    return {unit.province for unit in units} <= {order.unit.province for order in orders}


def _turn(position: Position, logged: _LoggedPhase, origin: Origin) -> Turn:
    orders = _orders(position, logged)
    by_power: dict[str, tuple[str, ...]] = {}
    for order in orders:
        by_power[order.unit.power] = (*by_power.get(order.unit.power, ()), str(order))
    results = {
        str(order.unit): _tags(order, result)
        for order, result in logged.played.items()
        if order.action != "waive"
    }
    extra = {} if _has_all_orders(position, orders) else {HAS_ALL_ORDERS: False}
    return Turn(position, by_power, results, extra=extra, origin=origin)
