"""The checks that rest on the forecast. Each yields the sectors that have a certain problem."""

from collections import defaultdict
from collections.abc import Iterator

from warroom.empire.model.dialects import MOUNTAIN
from warroom.empire.rules.findings import Finding
from warroom.empire.rules.forecast import Forecast
from warroom.empire.rules.output_words import amount_made, deposit_words, limit_words
from warroom.empire.rules.update.feeding import head_count
from warroom.empire.rules.update.game_rules import FULL_STOCK
from warroom.empire.rules.update.state import Limit, Output
from warroom.text.words import series


def starving_sectors(result: Forecast) -> Iterator[Finding]:
    """Sectors in which people will starve."""
    for sector, deaths in result.events.deaths.items():
        values = result.before.sector_values(sector)
        detail = f"{deaths} of {head_count(values)} people, with {values['food']} food"
        yield Finding(sector, detail, weight=deaths)


def _outputs(result: Forecast, *limits: Limit) -> Iterator[Output]:
    """The producers with one of these limits, except those that the player cannot want to run."""
    for output in result.events.outputs:
        designation = result.value_after(output.sector, "designation")
        is_being_replaced = designation != result.before.value(output.sector, "new_designation")
        if output.limit in limits and designation != MOUNTAIN and not is_being_replaced:
            yield output


def _idle(result: Forecast, *limits: Limit) -> Iterator[Output]:
    for output in _outputs(result, *limits):
        if output.amount == 0 and output.product is not None:
            yield output


def _finding(result: Forecast, output: Output, detail: str) -> Finding:
    return Finding(output.sector, f"{result.name_after(output.sector)}, {detail}")


def missing_inputs(result: Forecast) -> Iterator[Finding]:
    """Producers that make nothing for lack of a raw material."""
    for output in _idle(result, Limit.INPUTS):
        detail = limit_words(result, output)
        late = [
            name for name, stock in output.scarce if result.value_after(output.sector, name) > stock
        ]
        if len(late) == len(output.scarce):
            detail += "; supplies arrive too late"
        elif late:
            detail += f"; {series(late)} will arrive too late"
        yield _finding(result, output, detail)


def _is_deposit_to_blame(result: Forecast, output: Output) -> bool:
    """True if a producer that makes nothing has more work than deposit to make it with."""
    if output.product is None or output.product.deposit is None:
        return False
    deposit: int = result.before.value(output.sector, output.product.deposit)
    return output.limit is Limit.DEPOSIT or deposit < min(output.avail, 100)


def exhausted_deposits(result: Forecast) -> Iterator[Finding]:
    """Producers whose deposit gives nothing, or that this update will use up."""
    for output in _outputs(result, Limit.DEPOSIT, Limit.WORK):
        if output.product is None or output.product.deposit is None:
            continue
        left = result.value_after(output.sector, output.product.deposit)
        words = deposit_words(result, output)
        if output.amount == 0 and _is_deposit_to_blame(result, output):
            yield _finding(result, output, f"{words}, makes nothing")
        elif output.limit is Limit.DEPOSIT and left == 0:
            yield _finding(result, output, f"{words}, makes its last {amount_made(output)}")


def full_stocks(result: Forecast) -> Iterator[Finding]:
    """Sectors that have no room for all that they could make, or for all that is sent to them."""
    details: defaultdict[int, list[str]] = defaultdict(list)
    for output in _outputs(result, Limit.FULL_STOCK):
        details[output.sector].append(f"has room to make only {amount_made(output)}")
    for sector, commodity in sorted(result.events.overflows):
        detail = f"fills up with {commodity} and turns more away"
        if (left := result.value_after(sector, commodity)) < FULL_STOCK:
            detail += f", then sends some on and keeps {left}"
        details[sector].append(detail)
    for sector, phrases in details.items():
        yield Finding(sector, f"{result.name_after(sector)}, {'; '.join(phrases)}")


def unbuilt_producers(result: Forecast) -> Iterator[Finding]:
    """Producers that will still be under 60% after the update has built them."""
    for output in _outputs(result, Limit.EFFICIENCY):
        efficiency = result.value_after(output.sector, "efficiency")
        yield _finding(result, output, f"{efficiency}% after the update")


def producers_without_level(result: Forecast) -> Iterator[Finding]:
    """Producers that need more technology or education than the country has."""
    for output in _idle(result, Limit.LEVEL):
        yield _finding(result, output, limit_words(result, output))


def producers_without_work(result: Forecast) -> Iterator[Finding]:
    """Producers that have what they need, but too little work to make anything."""
    for output in _idle(result, Limit.WORK):
        if not _is_deposit_to_blame(result, output):
            yield _finding(result, output, limit_words(result, output).removeprefix("work: "))


def deliveries_turned_back(result: Forecast) -> Iterator[Finding]:
    """Sectors that have goods to deliver at this update, to a sector that is not the country's."""
    before = result.before
    if before.is_partial:
        return
    for sector, commodity, direction in result.events.turned_back:
        target = before.grid.neighbour(before.coordinates[sector], direction)
        yield Finding(sector, f"{commodity} to {before.grid.label(target)}")
