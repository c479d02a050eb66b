"""The checks behind the Amiga's advice. Each one yields the sectors that have a certain problem.

A check says nothing about a sector if the dump lacks a value that it needs.
"""

from collections.abc import Iterator

from warroom.empire.model.dialects import SEA, designation_with_article
from warroom.empire.model.position import Position
from warroom.empire.rules.findings import Finding, known_values
from warroom.empire.rules.forts import defences, shortages
from warroom.empire.rules.ore_supply import (
    BUNDLE,
    FULL_STOCK,
    LEAST_PRODUCTIVE_EFFICIENCY,
    has_no_workers,
    supplied_with_ore,
)
from warroom.empire.rules.routes import is_foreign
from warroom.text.words import count, series

# This limit is warroom's own, and not a rule of the game.
POOR_DEPOSIT = 25

_INFECTIOUS_STAGE = 2
_URBAN_AREA = "u"

# Each character of these strings is a designation. `dialects.py` has their names.
_AMIGA_INDUSTRIES = frozenset("di*trh#")
_AMIGA_ORE_USERS = _AMIGA_INDUSTRIES | {_URBAN_AREA}
_PRODUCERS = _AMIGA_INDUSTRIES | frozenset("mg")
# Nobody needs to work in these, and on a bridge span civilians die off.
_NEED_NO_WORKERS = frozenset(SEA + "^-s=")
# The commodity that each of these designations makes, and the deposit that each kind of mine uses.
_PRODUCTS = {"m": "ore", "g": "bars", "d": "guns", "i": "shells", "*": "planes"}
_DEPOSITS = {"m": "iron", "g": "gold"}


# Deliveries


def plague_on_routes(position: Position) -> Iterator[Finding]:
    """Sectors that deliver something while they are infectious. No other stage spreads."""
    for sector, stage in enumerate(position.fields.get("plague_stage", ())):
        if stage != _INFECTIOUS_STAGE or has_no_workers(position, sector):
            continue
        commodities = [commodity for commodity, _ in position.deliveries(sector)]
        if commodities:
            yield Finding(sector, f"infectious, sends {series(commodities)}")


# Production


def sectors_without_ore(position: Position) -> Iterator[Finding]:
    """Sectors that need ore, have none, and are not on a route that brings any."""
    if position.is_partial:
        # The ore may come from a sector that was not dumped.
        return
    supplied = supplied_with_ore(position)
    for sector, ore in known_values(position, _AMIGA_ORE_USERS, "ore"):
        if ore == 0 and sector not in supplied and not _is_full(position, sector):
            yield Finding(sector, position.designation_name(sector))


def _is_full(position: Position, sector: int) -> bool:
    """True if a sector has no room for what it would make from ore."""
    if position.value(sector, "designation") == _URBAN_AREA:
        return bool(position.value(sector, "civilians") == FULL_STOCK * BUNDLE)
    if position.value(sector, "contracted"):
        return False
    return bool(position.value(sector, "production") == FULL_STOCK)


def inefficient_producers(position: Position) -> Iterator[Finding]:
    """Producers whose efficiency is too low for them to make anything."""
    for sector, efficiency in known_values(position, _PRODUCERS, "efficiency"):
        if efficiency < LEAST_PRODUCTIVE_EFFICIENCY:
            yield Finding(sector, f"{position.designation_name(sector)}, {efficiency}%")


def full_producers(position: Position) -> Iterator[Finding]:
    """Producers that have no room for more of their product, or for more production."""
    for sector, production in known_values(position, _PRODUCERS, "production"):
        if position.value(sector, "contracted"):
            # It sells its production, so it needs no room.
            continue
        product = _PRODUCTS.get(position.value(sector, "designation"))
        if product is not None and position.value(sector, product) == FULL_STOCK:
            yield Finding(sector, f"{position.designation_name(sector)}, {product}")
        elif production == FULL_STOCK:
            yield Finding(sector, f"{position.designation_name(sector)}, production")


def sectors_without_workers(position: Position) -> Iterator[Finding]:
    """Sectors that need workers, but have no civilians and nobody else who works."""
    designations = position.setup.designations.keys() - _NEED_NO_WORKERS
    for sector, designation in enumerate(position.field_values("designation")):
        if designation in designations and has_no_workers(position, sector):
            yield Finding(sector, position.designation_name(sector))


def poor_mines(position: Position) -> Iterator[Finding]:
    """Mines and gold mines that stand on a poor deposit."""
    for designation, field in _DEPOSITS.items():
        for sector, deposit in known_values(position, {designation}, field):
            if deposit < POOR_DEPOSIT:
                yield Finding(sector, f"{field} {deposit}")


# Defence


def stale_defenders(position: Position) -> Iterator[Finding]:
    """Sectors whose defender is not a fortress of their own country."""
    for defence in defences(position):
        if defence.fort is not None:
            continue
        other = position.index_at.get(defence.defender)
        if is_foreign(position, defence.sector, other):
            what = "not in the dump" if other is None else "another country's"
        elif other is not None:
            what = designation_with_article(position.designation_name(other))
        else:
            continue
        yield Finding(defence.sector, f"{position.grid.label(defence.defender)} is {what}")


def forts_that_cannot_fire(position: Position) -> Iterator[Finding]:
    """Fortresses that some sector relies on, but that lack something that they need."""
    forts = {defence.fort for defence in defences(position) if defence.fort is not None}
    for fort in forts:
        if missing := shortages(position, fort):
            yield Finding(fort, series(missing))


def defenders_out_of_range(position: Position) -> Iterator[Finding]:
    """Sectors whose fortress can fire, but not that far."""
    for defence in defences(position):
        fort = defence.fort
        if fort is not None and not defence.is_in_range and not shortages(position, fort):
            guns = count(position.value(fort, "guns"), "gun")
            yield Finding(defence.sector, f"{position.label(fort)} has {guns}")
