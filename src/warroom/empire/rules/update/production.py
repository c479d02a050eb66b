"""What a sector makes with the work that building has left, and what limits that."""

import math

from warroom.empire.model.dialects import ENLISTMENT_CENTRE
from warroom.empire.model.rulebook import Product
from warroom.empire.rules.update.game_rules import FULL_STOCK, WORKING_EFFICIENCY
from warroom.empire.rules.update.state import Account, Country, Limit, Output, SectorState, nearest

MOST_PER_UPDATE = 999

_ENLISTMENT_COST = 3


def produce(country: Country, sector: SectorState) -> None:
    """Run one sector's production or enlistment, if it has any, and record the result."""
    product = country.rules.product_of(sector.designation)
    enlists = sector.designation == ENLISTMENT_CENTRE and not sector.is_occupied
    if product is None and not enlists:
        return

    if obstacle := _obstacle(country, sector):
        output = Output(sector.index, product, 0, obstacle)
    elif product is None:
        output = _enlist(country, sector)
    else:
        output = _make(country, sector, product)
    country.events.outputs.append(output)


def _obstacle(country: Country, sector: SectorState) -> Limit | None:
    if sector.is_stopped:
        return Limit.STOPPED
    if country.is_broke:
        return Limit.BROKE
    if sector.efficiency < WORKING_EFFICIENCY:
        return Limit.EFFICIENCY
    return None


def _enlist(country: Country, sector: SectorState) -> Output:
    """The military train recruits, until they are half as many as the civilians."""
    stocks = sector.stocks
    by_trainers = country.rules.update_length * (10 + stocks["military"]) // 20
    by_civilians = max(stocks["civilians"] // 2 - stocks["military"], 0)
    recruits = min(by_trainers, by_civilians)
    scarce = "civilians" if by_civilians < by_trainers else "military"
    output = Output(sector.index, None, recruits, Limit.INPUTS, ((scarce, stocks[scarce]),))

    stocks["civilians"] -= recruits
    stocks["military"] += recruits
    country.pay(Account.ENLISTMENT, recruits * _ENLISTMENT_COST)
    return output


def _make(country: Country, sector: SectorState, product: Product) -> Output:
    is_level_known = product.level is None or product.level in country.levels
    batch_yield = _batch_yield(country, sector, product) if is_level_known else 1
    if batch_yield <= 0:
        return Output(sector.index, product, 0, Limit.LEVEL)

    productivity = sector.efficiency / 100
    if product.deposit is not None:
        productivity *= sector.deposits[product.deposit] / 100
    batches, limit = _batches(sector, product, productivity)
    if batches > 0 and not is_level_known:
        return Output(sector.index, product, 0, Limit.UNKNOWN_LEVEL)
    scarce = _scarce_inputs(sector, product, batches) if limit is Limit.INPUTS else ()

    amount = batches * batch_yield
    if product.makes in sector.stocks:
        amount = math.floor(amount)
        room = max(FULL_STOCK - sector.stocks[product.makes], 0)
        if amount > min(room, MOST_PER_UPDATE):
            amount = min(room, MOST_PER_UPDATE)
            limit = Limit.FULL_STOCK if room < MOST_PER_UPDATE else Limit.MOST_PER_UPDATE
        sector.stocks[product.makes] += amount
        batches = amount / batch_yield
    else:
        country.made[product.makes] += amount

    output = Output(sector.index, product, amount, limit, scarce, sector.avail)
    if batches > 0:
        _charge(country, sector, product, batches, productivity)
    return output


def _batch_yield(country: Country, sector: SectorState, product: Product) -> float:
    """How much one batch makes, which rises with a level of the country."""
    full_yield = country.rules.designations[sector.designation].yield_percent / 100
    if product.level is None:
        return full_yield
    surplus = country.levels[product.level] - product.least_level
    if surplus <= 0:
        return 0
    return surplus / (surplus + product.level_lag) * full_yield


def _batches(sector: SectorState, product: Product, productivity: float) -> tuple[float, Limit]:
    """The number of batches, and what limits it. On a tie, work is the last to be blamed."""
    limits = []
    if product.deposit is not None:
        deposit = sector.deposits[product.deposit]
        if deposit == 0:
            return 0, Limit.DEPOSIT
        if product.depletion:
            limits.append((deposit * 100 / product.depletion, Limit.DEPOSIT))
    for commodity, amount in product.inputs.items():
        limits.append((sector.stocks[commodity] / amount, Limit.INPUTS))
    limits.append((sector.avail * productivity / product.work, Limit.WORK))
    return min(limits, key=lambda limit: limit[0])


def _scarce_inputs(
    sector: SectorState, product: Product, batches: float
) -> tuple[tuple[str, int], ...]:
    """The inputs that set the limit, and any others of which there is too little for a batch."""
    return tuple(
        (commodity, sector.stocks[commodity])
        for commodity, amount in product.inputs.items()
        if sector.stocks[commodity] / amount <= batches or sector.stocks[commodity] < amount
    )


def _charge(
    country: Country, sector: SectorState, product: Product, batches: float, productivity: float
) -> None:
    for commodity, amount in product.inputs.items():
        sector.stocks[commodity] = max(nearest(sector.stocks[commodity] - amount * batches), 0)
    if product.deposit is not None:
        depletion = nearest(product.depletion * batches / 100)
        sector.deposits[product.deposit] = max(sector.deposits[product.deposit] - depletion, 0)
    sector.avail = max(sector.avail - nearest(product.work * batches / productivity), 0)
    country.pay(Account.PRODUCTION, product.cost * batches)
