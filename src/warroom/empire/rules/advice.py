"""Advice on what a country could do better. Each rule gives one warning, for all its sectors."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, place_in_text, warning
from warroom.empire.model.dialects import AMIGA, WOLFPACK, Dialect
from warroom.empire.model.game import Game
from warroom.empire.model.position import Position
from warroom.empire.rules import checks
from warroom.empire.rules.checks import Finding
from warroom.text.words import series

_MOST_SECTORS_NAMED = 12
_MISSING_IS_FOREIGN = "A sector that is not in the dump is assumed not to be yours."


class _Rule(NamedTuple):
    """One piece of advice. `only_for` is its dialect, or None if it applies to both."""

    code: str
    check: Callable[[Position], Iterator[Finding]]
    problem: str
    remedy: str
    only_for: Dialect | None = None


_RULES = (
    _Rule(
        codes.DELIVERY_LOOP,
        checks.delivery_loops,
        "a delivery goes round in a loop",
        "goods can circle forever and use up mobility: end the route where they are needed",
    ),
    _Rule(
        codes.DELIVERY_LEAVES_COUNTRY,
        checks.deliveries_abroad,
        "a delivery leads out of the country",
        "nothing moves into a foreign sector with no checkpoint: change the direction. "
        + _MISSING_IS_FOREIGN,
    ),
    _Rule(
        codes.NO_ORE,
        checks.sectors_without_ore,
        "there is no ore, and none is delivered",
        "industry makes production from ore, and an urban area needs it to grow: deliver some",
        only_for=AMIGA,
    ),
    _Rule(
        codes.INEFFICIENT_PRODUCER,
        checks.inefficient_producers,
        "production is stalled under 60%",
        "nothing is produced under 60% efficiency: move in more workers to build it up",
    ),
    _Rule(
        codes.PRODUCTION_AT_LIMIT,
        checks.full_producers,
        "production is stalled, full at 127",
        "stocks and production stop at 127: deliver the goods away, or spend the production",
        only_for=AMIGA,
    ),
    _Rule(
        codes.NO_WORKERS,
        checks.sectors_without_workers,
        "there are no workers",
        "a sector in which nobody works never changes: move in some civilians",
    ),
    _Rule(
        codes.POOR_DEPOSIT,
        checks.poor_mines,
        f"a mine is on a poor deposit, under {checks.POOR_DEPOSIT}",
        "a mine's yield comes from its deposit: designate a richer sector instead",
        only_for=AMIGA,
    ),
    _Rule(
        codes.STALE_DEFENDER,
        checks.stale_defenders,
        "the defender is stale",
        f"a defender must be your own fortress: name another. {_MISSING_IS_FOREIGN}",
        only_for=AMIGA,
    ),
    _Rule(
        codes.DEFENDER_CANNOT_FIRE,
        checks.forts_that_cannot_fire,
        "a defending fortress cannot fire",
        "it needs 60% efficiency, 5 military, a gun and a shell: supply what it lacks",
        only_for=AMIGA,
    ),
    _Rule(
        codes.DEFENDER_OUT_OF_RANGE,
        checks.defenders_out_of_range,
        "the defender cannot fire this far",
        "at any technology a gun adds about one sector of range at most: give it more guns",
        only_for=AMIGA,
    ),
    _Rule(
        codes.PLAGUE_ON_ROUTE,
        checks.plague_on_routes,
        "plague is on a delivery route",
        "it spreads along deliveries once it is infectious: stop them",
        only_for=AMIGA,
    ),
    _Rule(
        codes.FOREIGN_DISTRIBUTION_CENTRE,
        checks.foreign_distribution_centres,
        "the distribution centre is not in the country",
        f"nothing is distributed to a foreign sector: choose a new centre. {_MISSING_IS_FOREIGN}",
        only_for=WOLFPACK,
    ),
)


def advice(game: Game) -> Iterator[Diagnostic]:
    """Yield the warnings about a game's last position."""
    position = game[-1]
    # A position is also partial if it has lost lines, but those are reported as errors.
    if position.is_partial and not errors(game.diagnostics):
        message = "the last position has under half the sectors of an earlier one"
        remedy = "the advice covers only those sectors: dump the whole country to get all of it"
        yield replace(warning(codes.PARTIAL_POSITION, message, remedy), file=game.file)

    for rule in _RULES:
        if rule.only_for is not None and rule.only_for is not position.dialect:
            continue
        if findings := _findings(rule, position):
            message = f"{rule.problem}, {_where(findings, position.whole)}"
            diagnostic = warning(rule.code, message, rule.remedy)
            yield _place_at_sector(diagnostic, position.whole, findings[0].sector, game.file)


def _findings(rule: _Rule, position: Position) -> list[Finding]:
    """What a rule finds in the selected sectors that have an owner, row by row.

    The check looks at everything that was dumped, so the indexes are those of `position.whole`.
    """
    whole = position.whole
    findings = []
    for finding in rule.check(whole):
        is_selected = whole.coordinates[finding.sector] in position.index_at
        if is_selected and whole.value(finding.sector, "owner") != 0:
            findings.append(finding)
    return sorted(findings, key=lambda one: (whole.coordinates[one.sector], one.detail))


def _where(findings: Sequence[Finding], position: Position) -> str:
    """The end of a warning, such as `in 2 sectors: 0,0 (mine, 59%) and 0,1 (airport, 0%)`."""
    phrases = (f"{position.label(one.sector)} ({one.detail})" for one in findings)
    listed = series(phrases, most=_MOST_SECTORS_NAMED)
    sector_count = len({finding.sector for finding in findings})
    if sector_count == 1:
        return f"at {listed}"
    return f"in {sector_count:,} sectors: {listed}"


def _place_at_sector(
    diagnostic: Diagnostic, position: Position, sector: int, file: str | None
) -> Diagnostic:
    """A copy that points at a sector's line, or only at the file if that is JSON."""
    coordinates = position.grid.to_dumped(position.coordinates[sector])
    for dump in position.dumps:
        if file and coordinates in dump.coordinates:
            index = dump.coordinates.index(coordinates)
            return place_in_text(diagnostic, file, dump.line_numbers[index], dump.lines[index], 0)
    return replace(diagnostic, file=file)
