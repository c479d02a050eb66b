"""The warnings that are about a country's units or its treasury, and not about a sector."""

from collections.abc import Iterator

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.empire.model.nation import UNIT_NOUNS
from warroom.empire.model.position import Position
from warroom.empire.rules.findings import MOST_SECTORS_NAMED
from warroom.empire.rules.forecast import Forecast
from warroom.empire.rules.output_words import ACCOUNT_NAMES, dollars
from warroom.empire.rules.update.state import Limit
from warroom.text.words import count, series

_COSTS_NAMED = 3


def unit_starvation(result: Forecast, selected: Position) -> Iterator[Diagnostic]:
    """Yield a warning if anyone will starve aboard a unit in the selected sectors."""
    phrases = []
    total = 0
    for unit, deaths in result.events.unit_deaths:
        if unit.before.coordinates in selected.units_at:
            place = result.before.grid.label(unit.before.coordinates)
            food = unit.before.cargo.get("food", 0)
            name = f"{UNIT_NOUNS[unit.kind]} {unit.before.id}"
            phrases.append(f"{name} (at {place}: {deaths} die, with {food} food)")
            total += deaths
    if phrases:
        listed = series(phrases, most=MOST_SECTORS_NAMED)
        message = f"{count(total, 'person', 'people')} will starve aboard {listed}"
        remedy = "a unit eats only its own food: give it some with load, lload or tend"
        yield warning(codes.UNIT_STARVATION, message, remedy)


def going_broke(result: Forecast) -> Iterator[Diagnostic]:
    """Yield a warning if the update will leave the treasury negative."""
    before, after = result.before.extras.nation, result.after.extras.nation
    if before is None or after is None or result.events.are_goods_moved:
        return
    message = (
        f"the country will be broke: the treasury goes from {dollars(before.money)} "
        f"to {dollars(after.money)}, so nothing is delivered or distributed"
    )
    if idle := sum(output.limit is Limit.BROKE for output in result.events.outputs):
        message += f", and there is no money for {count(idle, 'producer')}"

    accounts = result.events.accounts
    largest = sorted(accounts, key=accounts.__getitem__)[:_COSTS_NAMED]
    costs = [
        f"{ACCOUNT_NAMES[account]} ({dollars(-accounts[account])})"
        for account in largest
        if accounts[account] < 0
    ]
    remedy = "stop the sectors that can wait, or demobilize"
    if costs:
        remedy += f". The money goes on {series(costs)}."
    yield warning(codes.GOING_BROKE, message, remedy)
