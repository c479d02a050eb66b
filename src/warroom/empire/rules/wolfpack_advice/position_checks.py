"""The checks that need no forecast. Each says nothing if the dump lacks a value that it needs."""

from collections.abc import Iterator

from warroom.empire.model.dialects import SEA
from warroom.empire.model.fields import level_field
from warroom.empire.model.position import Position
from warroom.empire.rules.findings import Finding, known_values
from warroom.empire.rules.routes import cut_off_sectors, is_foreign
from warroom.empire.rules.update.game_rules import WORKING_EFFICIENCY

# Each character of these strings is a designation. `dialects.py` has their names.
_PRODUCERS = frozenset("updimgaojktrlb%e")
_NEED_NO_WORKERS = frozenset(SEA + "^-s=\\~")


def foreign_distribution_centres(position: Position) -> Iterator[Finding]:
    """Sectors whose distribution centre does not belong to their country."""
    grid = position.grid
    for sector in range(position.sector_count):
        centre = position.distribution_centre(sector)
        if centre is None:
            continue
        if is_foreign(position, sector, position.index_at.get(grid.wrap(*centre))):
            yield Finding(sector, f"to {grid.label(centre)}")


def sectors_without_path(position: Position) -> Iterator[Finding]:
    """Sectors that their own country's land does not join to their distribution centre."""
    # Without any thresholds, a dump does not show that the country distributes at all.
    if not any(level_field(name) in position.fields for name in position.dialect.commodities):
        return
    abroad = {finding.sector for finding in foreign_distribution_centres(position)}
    for sector in cut_off_sectors(position):
        centre = position.distribution_centre(sector)
        if centre is not None and sector not in abroad:
            yield Finding(sector, f"to {position.grid.label(centre)}")


def _reported(position: Position, kind: str) -> Iterator[Finding]:
    """The dumped sectors in which a telegram reported one kind of trouble."""
    for trouble in position.extras.troubles:
        sector = position.index_at.get((trouble.y, trouble.x))
        if trouble.kind == kind and sector is not None:
            yield Finding(sector, "reported in a telegram")


def sectors_with_plague(position: Position) -> Iterator[Finding]:
    """Sectors that have the plague. Only the deity sees its stage, and a player has telegrams."""
    if "plague_stage" not in position.fields:
        yield from _reported(position, "plague")
    for sector, stage in enumerate(position.fields.get("plague_stage", ())):
        if stage:
            yield Finding(sector, position.dialect.plague_stages[stage])


def sectors_with_fallout(position: Position) -> Iterator[Finding]:
    """Sectors that have any fallout."""
    for sector, fallout in enumerate(position.fields.get("fallout", ())):
        if fallout:
            yield Finding(sector, str(fallout), weight=fallout)


def sectors_with_guerrillas(position: Position) -> Iterator[Finding]:
    """Sectors in which a telegram reported guerrillas or a revolt."""
    return _reported(position, "guerrillas")


def stopped_sectors(position: Position) -> Iterator[Finding]:
    """Sectors that have been stopped for the next update."""
    for sector, is_stopped in enumerate(position.field_values("stopped")):
        if is_stopped:
            yield Finding(sector, position.designation_name(sector))


def inefficient_producers(position: Position) -> Iterator[Finding]:
    """Producers that are under 60% now. Only a forecast can tell if the update builds them up."""
    for sector, efficiency in known_values(position, _PRODUCERS, "efficiency"):
        if efficiency < WORKING_EFFICIENCY:
            yield Finding(sector, f"{position.designation_name(sector)}, {efficiency}%")


def sectors_without_workers(position: Position) -> Iterator[Finding]:
    """Sectors that need workers, but have no people at all."""
    designations = position.setup.designations.keys() - _NEED_NO_WORKERS
    for sector, civilians in known_values(position, designations, "civilians"):
        if civilians == position.value(sector, "military") == position.value(sector, "uw") == 0:
            yield Finding(sector, position.designation_name(sector))
