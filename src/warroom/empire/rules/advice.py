"""Advice on what an Amiga country could do better."""

from collections.abc import Iterator

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.empire.model.game import Game
from warroom.empire.rules import checks
from warroom.empire.rules.findings import Rule, partial_warnings, rule_warnings
from warroom.empire.rules.routes import LOOP_RULE, MISSING_IS_FOREIGN, deliveries_abroad

_RULES = (
    LOOP_RULE,
    Rule(
        codes.DELIVERY_LEAVES_COUNTRY,
        deliveries_abroad,
        "a delivery leads out of the country",
        "nothing moves into a foreign sector with no checkpoint: change the direction. "
        + MISSING_IS_FOREIGN,
    ),
    Rule(
        codes.NO_ORE,
        checks.sectors_without_ore,
        "there is no ore, and none is delivered",
        "industry makes production from ore, and an urban area needs it to grow: deliver some. "
        "A route needs workers in every sector, and a contracted mine stores no ore.",
    ),
    Rule(
        codes.INEFFICIENT_PRODUCER,
        checks.inefficient_producers,
        "production is stalled under 60%",
        "nothing is produced under 60% efficiency: move in more workers to build it up",
    ),
    Rule(
        codes.PRODUCTION_AT_LIMIT,
        checks.full_producers,
        "production is stalled, full at 127",
        "stocks and production stop at 127: deliver the goods away, or spend the production",
    ),
    Rule(
        codes.NO_WORKERS,
        checks.sectors_without_workers,
        "there are no workers",
        "a sector in which nobody works never changes: move in some civilians",
    ),
    Rule(
        codes.POOR_DEPOSIT,
        checks.poor_mines,
        f"a mine is on a poor deposit, under {checks.POOR_DEPOSIT}",
        "a mine's yield comes from its deposit: designate a richer sector instead",
    ),
    Rule(
        codes.STALE_DEFENDER,
        checks.stale_defenders,
        "the defender is stale",
        f"a defender must be your own fortress: name another. {MISSING_IS_FOREIGN}",
    ),
    Rule(
        codes.DEFENDER_CANNOT_FIRE,
        checks.forts_that_cannot_fire,
        "a defending fortress cannot fire",
        "it needs 60% efficiency, 5 military, a gun and a shell: supply what it lacks",
    ),
    Rule(
        codes.DEFENDER_OUT_OF_RANGE,
        checks.defenders_out_of_range,
        "the defender cannot fire this far",
        "at any technology a gun adds about one sector of range at most: give it more guns",
    ),
    Rule(
        codes.PLAGUE_ON_ROUTE,
        checks.plague_on_routes,
        "plague is on a delivery route",
        "it spreads along deliveries while it is infectious: stop them",
    ),
)


def advice(game: Game) -> Iterator[Diagnostic]:
    """Yield the warnings about a game's last position."""
    yield from partial_warnings(game, "under half the sectors of an earlier one")
    yield from rule_warnings(game, _RULES, game[-1].whole)
