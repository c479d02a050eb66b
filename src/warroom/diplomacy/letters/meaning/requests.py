"""The meaning of a request that is not one order, such as `All units hold` or `Cancel that`."""

from collections.abc import Sequence

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diplomacy.letters.grammar.wording import Wording
from warroom.diplomacy.letters.written import Failure, Meaning, Withdrawal, only_warning
from warroom.diplomacy.model.orders import UNREADABLE, Order, waiver
from warroom.diplomacy.model.unit import ARMY, FLEET, Unit
from warroom.diplomacy.rules.adjustments import adjustments_due
from warroom.diplomacy.rules.legality import Referee

_KINDS_THAT_HOLD = {"hold the armies": (ARMY,), "hold the fleets": (FLEET,)}


def meanings_for_power(said: Wording, power: str | None, referee: Referee) -> list[Meaning]:
    """Interpret a request about all of a power's units, builds or orders."""
    if power is None:
        message = f"this order {UNREADABLE}: the letter does not say whose it is"
        error = Diagnostic(codes.UNREADABLE_ORDER, message, "add the power as a heading")
        return [Meaning(None, (error,), Failure(UNREADABLE))]

    if said.action == "waive the rest":
        builds = adjustments_due(referee).get(power, 0)
        return [Meaning(waiver(power), standing="filler")] * builds
    if said.action in ("cancel all", "cancel earlier"):
        spares_own_message = said.action == "cancel earlier"
        return [Meaning(None, withdrawal=Withdrawal(power, None, spares_own_message))]

    units = referee.position.units_of(power)
    kinds = _KINDS_THAT_HOLD.get(said.action, (ARMY, FLEET))
    holds = [Meaning(Order(unit, "hold")) for unit in units if unit.kind in kinds]
    if said.action == "hold the rest":
        return [hold._replace(standing="filler") for hold in holds]
    return holds


def cancellation(units: Sequence[Unit]) -> Meaning:
    """Interpret a request to cancel one order, given the units that it may be about."""
    if len(units) == 1:
        return Meaning(None, withdrawal=Withdrawal(units[0].power, units[0].province))
    message = "no order is cancelled, because it is not clear which one is meant"
    return only_warning(codes.ORDER_NOT_FOLLOWED, message, "write it like 'Cancel A Par - Bur'")
