"""The rules of Wolfpack's advice."""

from collections.abc import Iterator

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.empire.model.game import Game
from warroom.empire.rules.findings import Rule, partial_warnings, rule_warnings
from warroom.empire.rules.routes import LOOP_RULE, MISSING_IS_FOREIGN, deliveries_abroad
from warroom.empire.rules.wolfpack_advice import position_checks

_RULES = (
    LOOP_RULE,
    Rule(
        codes.DELIVERY_LEAVES_COUNTRY,
        deliveries_abroad,
        "a delivery leads out of the country",
        f"nothing moves into a foreign sector: change the direction. {MISSING_IS_FOREIGN}",
    ),
    Rule(
        codes.INEFFICIENT_PRODUCER,
        position_checks.inefficient_producers,
        "a producer is under 60%",
        "it makes nothing unless the update builds it up to 60%, which takes workers",
    ),
    Rule(
        codes.NO_WORKERS,
        position_checks.sectors_without_workers,
        "there are no workers",
        "a sector in which nobody works never changes: move in some civilians",
    ),
    Rule(
        codes.FOREIGN_DISTRIBUTION_CENTRE,
        position_checks.foreign_distribution_centres,
        "the distribution centre is not in the country",
        f"nothing is distributed to a foreign sector: choose a new centre. {MISSING_IS_FOREIGN}",
    ),
)


def advice(game: Game) -> Iterator[Diagnostic]:
    """Yield the warnings about a game's last position."""
    yield from partial_warnings(game)
    yield from rule_warnings(game, _RULES, game[-1].whole)
