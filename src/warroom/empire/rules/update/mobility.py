"""New mobility. It comes last, so deliveries and distribution spend the old."""

from warroom.empire.rules.update.game_rules import GameRules
from warroom.empire.rules.update.state import Country


def restore(country: Country) -> None:
    """Add an update's mobility to every sector and unit, unless it accrues between updates."""
    rules = country.rules
    if "MOB_ACCESS" in rules.options:
        return
    for sector in country.sectors.values():
        sector.mobility = _restored(rules, "sect", sector.mobility)
    for unit in country.units:
        if unit.kind != "nuke" and unit.mobility is not None:
            unit.mobility = _restored(rules, unit.kind, unit.mobility)


def _restored(rules: GameRules, prefix: str, mobility: int) -> int:
    gain = int(rules.update_length * getattr(rules.constants, f"{prefix}_mob_scale"))
    most: int = getattr(rules.constants, f"{prefix}_mob_max")
    return min(mobility + gain, most)
