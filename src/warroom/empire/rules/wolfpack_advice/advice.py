"""The rules of Wolfpack's advice, worst first."""

from collections.abc import Iterator
from dataclasses import replace

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.empire.model.game import Game
from warroom.empire.rules import forecast as forecasting
from warroom.empire.rules.findings import Rule, partial_warnings, rule_warnings
from warroom.empire.rules.forecast import Forecast
from warroom.empire.rules.routes import LOOP_RULE, MISSING_IS_FOREIGN, deliveries_abroad
from warroom.empire.rules.wolfpack_advice import country_warnings, forecast_checks, position_checks
from warroom.text.words import count

_SUPPLY_RULES = (
    Rule(
        codes.MISSING_INPUT,
        forecast_checks.missing_inputs,
        "production lacks an input",
        "a sector uses only what it holds before the update: move some in, and set a threshold",
    ),
    Rule(
        codes.EXHAUSTED_DEPOSIT,
        forecast_checks.exhausted_deposits,
        "a deposit is exhausted",
        "the yield comes from the deposit: give the sector another designation",
    ),
)
_STOPPED_RULE = Rule(
    codes.STOPPED_SECTOR,
    position_checks.stopped_sectors,
    "work is stopped",
    "a stopped sector builds, makes and repairs nothing at this update: use start",
)
_FULL_RULE = Rule(
    codes.STOCK_AT_CAP,
    forecast_checks.full_stocks,
    "a stock reaches its cap of 9999",
    "nothing more fits: move or deliver some away, or make less of it",
)
_CENTRE_RULES = (
    Rule(
        codes.NO_PATH_TO_CENTRE,
        position_checks.sectors_without_path,
        "there is no path to the distribution centre",
        "goods go only through your own sectors: choose a centre on this side of the gap",
    ),
    Rule(
        codes.FOREIGN_DISTRIBUTION_CENTRE,
        position_checks.foreign_distribution_centres,
        "the distribution centre is not in the country",
        f"nothing is distributed to a foreign sector: choose a new centre. {MISSING_IS_FOREIGN}",
    ),
)
_ABROAD = (
    "a delivery leads out of the country",
    f"nothing moves into a foreign sector: change the direction. {MISSING_IS_FOREIGN}",
)
_IDLE_RULES = (
    Rule(
        codes.INEFFICIENT_PRODUCER,
        forecast_checks.unbuilt_producers,
        "production is stalled under 60%",
        "nothing is produced until a sector is built up to 60%: move in more workers",
    ),
    Rule(
        codes.LEVEL_TOO_LOW,
        forecast_checks.producers_without_level,
        "a level is too low for production",
        "nothing is made until the level has risen: use the sector for something else until then",
    ),
    Rule(
        codes.TOO_LITTLE_WORK,
        forecast_checks.producers_without_work,
        "there is too little work to produce anything",
        "move in more civilians. After starvation, work takes several updates to recover.",
    ),
    Rule(codes.DELIVERY_LEAVES_COUNTRY, forecast_checks.deliveries_turned_back, *_ABROAD),
)
# These stand in for the rules above when there is no forecast.
_RULES_WITHOUT_FORECAST = (
    Rule(
        codes.INEFFICIENT_PRODUCER,
        position_checks.inefficient_producers,
        "a producer is under 60%",
        "it makes nothing unless the update builds it up to 60%, which takes workers",
    ),
    Rule(codes.DELIVERY_LEAVES_COUNTRY, deliveries_abroad, *_ABROAD),
)
_LAST_RULES = (
    Rule(
        codes.PLAGUE,
        position_checks.sectors_with_plague,
        "there is plague",
        "it kills people and spreads with goods, and the forecast leaves it out: "
        "stop what these sectors send",
    ),
    Rule(
        codes.FALLOUT,
        position_checks.sectors_with_fallout,
        "there is fallout",
        "it destroys people and goods, and the forecast leaves it out: move them away",
    ),
    Rule(
        codes.GUERRILLAS,
        position_checks.sectors_with_guerrillas,
        "there are guerrillas",
        "they can damage or take a sector, and the forecast leaves them out: move in military",
    ),
    Rule(
        codes.NO_WORKERS,
        position_checks.sectors_without_workers,
        "there are no workers",
        "a sector in which nobody works never changes: move in some civilians",
    ),
    LOOP_RULE,
)


def advice(game: Game) -> Iterator[Diagnostic]:
    """Yield the warnings about a game's last position, and then what they could not cover."""
    whole = game[-1].whole
    has_all_columns = forecasting.sector_gap(whole) is None
    if has_all_columns and not whole.is_deity and whole.setup.rulebook.update_length is not None:
        found = _forecast_advice(game, forecasting.forecast(whole, needs_nation=False))
    else:
        found = rule_warnings(
            game, [_STOPPED_RULE, *_CENTRE_RULES, *_RULES_WITHOUT_FORECAST], whole
        )
    for diagnostic in (*found, *rule_warnings(game, _LAST_RULES, whole)):
        yield replace(diagnostic, file=game.file)

    # Whoever dumps a few columns of a few sectors expects advice on no more than those.
    if has_all_columns or len(game) > 1:
        yield from partial_warnings(game, "no capital, or under half the sectors of an earlier one")
    if has_all_columns and not whole.is_deity and (gaps := list(forecasting.find_gaps(whole))):
        left_out = "money and levels" if gaps == [forecasting.NO_NATION] else "food and production"
        message = f"the advice leaves out {left_out}: the capture lacks {forecasting.listed(gaps)}"
        diagnostic = warning(codes.FORECAST_IS_INCOMPLETE, message, forecasting.remedy_for(gaps))
        yield replace(diagnostic, file=game.file)


def _forecast_advice(game: Game, result: Forecast) -> Iterator[Diagnostic]:
    whole, selected = result.before, game[-1]
    deaths = result.events.deaths
    total = sum(
        deaths[sector] for sector in deaths if whole.coordinates[sector] in selected.index_at
    )
    starvation_rule = Rule(
        codes.STARVATION,
        forecast_checks.starving_sectors,
        f"{count(total, 'person', 'people')} will starve",
        "people eat before any food is made or distributed: warroom empire feed prints the moves",
    )
    yield from rule_warnings(game, [starvation_rule], result)
    yield from country_warnings.unit_starvation(result, selected)
    if not whole.is_partial:
        yield from country_warnings.going_broke(result)
    yield from rule_warnings(game, _SUPPLY_RULES, result)
    yield from rule_warnings(game, [_STOPPED_RULE], whole)
    yield from rule_warnings(game, [_FULL_RULE], result)
    yield from rule_warnings(game, _CENTRE_RULES, whole)
    yield from rule_warnings(game, _IDLE_RULES, result)
