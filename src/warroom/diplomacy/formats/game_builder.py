"""A game put together from orders and their recorded results, as sites and judges give them.

Units move as the record says, right or wrong, so that `check` has something to compare with.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.editions import DEFAULT, EDITIONS
from warroom.diplomacy.model.game import Game, Message, Origin, Turn
from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.phase import COMPLETED, Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import ARMY, Unit, province_of
from warroom.diplomacy.rules import validity
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.step import Step, following, is_idle, onward, skipped

# Gives a diagnostic its place in the file.
Place: TypeAlias = Callable[[Diagnostic], Diagnostic]


class Deed(NamedTuple):
    """An order and its recorded result. `tags` are in the words of saved games."""

    order: Order
    succeeds: bool
    place: Place
    tags: tuple[str, ...] = ()


def _harvest(phase: Phase) -> int:
    """Phases with the same number have the same owners of centres."""
    return (phase.year or 0) + (phase.season == "Winter")


class Chronicle:
    """`position` is that of the phase to come, or None while it is not known."""

    def __init__(self, position: Position | None = None, edition: str = DEFAULT) -> None:
        self.board, self.position = built_in.opening("standard").board, position
        self.faults: list[Diagnostic] = []
        self._edition = edition
        self._turns: list[Turn] = []
        self._is_reported = False

    def attempt(self, read: Callable[[], None]) -> bool:
        """Whether a phase could be read. The gap that a bad one leaves is no new fault."""
        faults = len(self.faults)
        try:
            read()
        except DamagedError as error:
            if not (self._is_reported and error.diagnostics[0].code == codes.MISSING_PHASE):
                self.faults += error.diagnostics
            # A doubled phase leaves no gap.
            self._is_reported |= error.diagnostics[0].code != codes.DUPLICATE_PHASE
            return False
        if self._is_reported:
            del self.faults[faults:]
        self._is_reported = False
        return True

    def is_idle(self) -> bool:
        """Whether nothing can be done in the phase to come, or the game is won before it."""
        return self.position is not None and [*onward(self.position)][-1] is not self.position

    def pass_idle_retreats(self) -> None:
        if self.position and self.position.phase.kind == "Retreats" and self.is_idle():
            self.position = skipped(self.position)

    def _is_next(self, phase: Phase, place: Place) -> bool:
        if self._turns and phase <= (last := self._turns[-1].position.phase):
            message = f"{phase.in_words} cannot come after {last.in_words}"
            remedy = "look for a phase that is doubled or misnamed"
            raise DamagedError(place(Diagnostic(codes.DUPLICATE_PHASE, message, remedy)))
        while self.position and self.position.phase < phase and is_idle(self.position):
            self.position = skipped(self.position)
        return self.position is not None and self.position.phase == phase

    def _gap(self, phase: Phase, remedy: str) -> Diagnostic:
        missing = self.position.phase.in_words if self.position else "the phase"
        return Diagnostic(
            codes.MISSING_PHASE, f"{missing} is missing before {phase.in_words}", remedy
        )

    def go_on(self, phase: Phase, place: Place) -> Position:
        """The position for a phase whose units the record does not list."""
        if self._is_next(phase, place) and self.position:
            return self.position
        remedy = "without it the units are unknown, so this is left out"
        raise DamagedError(place(self._gap(phase, remedy)))

    def set_up(
        self, phase: Phase, units: Iterable[Unit], place: Place, dislodged: Iterable[Unit] = ()
    ) -> Position:
        """The position for a phase whose units the record lists."""
        is_next, before = self._is_next(phase, place), self.position
        centers = before.centers if before and _harvest(before.phase) == _harvest(phase) else None
        retreats = {u: before.dislodged.get(u) if before and is_next else None for u in dislodged}
        position = _sound(Position(self.board, phase, units, centers, retreats), place)
        if before and not is_next:
            # With the centres unknown, a Winter that changed nothing may have been skipped.
            is_quiet = before.centers is None and _harvest(before.phase) == _harvest(phase)
            if not (
                is_quiet and before.phase.season == "Winter" and before.units == position.units
            ):
                self.faults.append(place(self._gap(phase, "the phases on both sides are kept")))
                self._turns.append(Turn(before))
        self.position = position
        return position

    def amend(
        self,
        centers: Mapping[str, str] | None = None,
        retreats: Mapping[Unit, Sequence[str]] | None = None,
    ) -> None:
        """Take the record's word on the phase to come."""
        if old := self.position:
            dislodged = {u: (retreats or {}).get(u, to) for u, to in old.dislodged.items()}
            owners = old.centers if centers is None else centers
            self.position = Position(self.board, old.phase, old.units, owners, dislodged)

    def play(
        self,
        deeds: Sequence[Deed],
        place: Place,
        messages: Iterable[Message] = (),
        dislodged: Collection[Unit] = (),
    ) -> None:
        """Record the phase to come. A unit needs no kind, and a coast only where it goes.

        A unit whose province is entered is dislodged, whether or not the record says so.
        """
        before = self.position
        assert before
        referee = Referee(before)
        deeds = [deed._replace(order=_completed(referee, deed)) for deed in deeds]
        units, ousted = _moved(referee, deeds, dislodged)
        after = following(before, units, {})
        if ousted:
            ours = Step(referee, [deed.order for deed in deeds], EDITIONS[self._edition]).position
            # The rules give the retreats, unless the record has already left them.
            agrees = ours.units == after.units
            retreats = {unit: ours.dislodged.get(unit, ()) if agrees else None for unit in ousted}
            after = Position(self.board, after.phase, units, after.centers, retreats)
        self.position = _sound(after, place)
        orders: dict[str, tuple[str, ...]] = dict.fromkeys(self.board.powers, ())
        results: dict[str, tuple[str, ...]] = {}
        for order, _, _, tags in deeds:
            orders[order.unit.power] += (str(order),)
            if order.action != "waive":
                results[str(order.unit)] = tags
        results |= {str(unit): (*results.get(str(unit), ()), "dislodged") for unit in ousted}
        at = place(Diagnostic("", ""))
        where = at.file or "", at.line, at.path
        self._turns.append(
            Turn(before, orders, results, tuple(messages), origin=where and Origin(*where))
        )

    def game(self, id: str | None, is_over: bool = False) -> Game:
        if not self._turns and not self.position:
            raise DamagedError(*self.faults)
        if self.position:
            *_, last = onward(self.position)
            if is_over:
                last = Position(self.board, COMPLETED, last.units, last.centers)
            self._turns.append(Turn(last))
        return Game(tuple(self._turns), id, (), {"edition": self._edition}, tuple(self.faults))


def _sound(position: Position, place: Place) -> Position:
    if found := errors(fault.diagnostic for fault in validity.faults(position)):
        message = f"by this phase's record, {found[0].message}"
        raise DamagedError(place(replace(found[0], message=message, help="it is left out")))
    return position


def _completed(referee: Referee, deed: Deed) -> Order:
    """With the kinds and coasts that the position gives. An illegal order stays as it is."""
    order, written = deed.order, deed.order.unit
    if order.action in ("build", "waive"):
        return order
    unit = referee.actors.get(written.province)
    if unit is None or unit.power != written.power:
        if not deed.succeeds and written.kind:
            return order
        message = f"{written.power.title()} has no unit in {written.province} to give this order to"
        remedy = "the phase is left out: is it doubled, misnamed, or of another game?"
        raise DamagedError(deed.place(Diagnostic(codes.ORDER_FOR_ABSENT_UNIT, message, remedy)))
    order = order._replace(unit=unit)
    mover = referee.units.get(province_of(order.aided)) if order.aided else unit
    if order.aided and mover:
        order = order._replace(aided=mover.location, aided_kind=mover.kind)
    if order.target and mover and mover.kind == ARMY:
        order = order._replace(target=province_of(order.target))
    verdict = referee.judge(order)
    return verdict if isinstance(verdict, Order) else order


def _moved(
    referee: Referee, deeds: Sequence[Deed], dislodged: Collection[Unit]
) -> tuple[list[Unit], list[Unit]]:
    """The units that stand after the orders that succeeded, and those that are dislodged."""
    staying, arriving = dict(referee.units), []
    is_retreat = referee.position.phase.kind == "Retreats"
    for order in (deed.order for deed in deeds if deed.succeeds):
        if order.action in ("move", "disband") and not is_retreat:
            staying.pop(order.unit.province, None)
        if order.action in ("move", "retreat", "build"):
            arriving.append(order.unit._replace(location=order.target or order.unit.location))
    is_movement = referee.position.phase.kind == "Movement"
    entered = {unit.province for unit in (*arriving, *dislodged) if is_movement}
    ousted = [staying.pop(code) for code in sorted(entered & staying.keys())]
    return [*staying.values(), *arriving], ousted
