"""Turning what a check finds into a warning. Each rule gives one, for all its sectors."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, TypeVar

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, place_in_text, warning
from warroom.empire.model.dialects import AMIGA
from warroom.empire.model.game import Game
from warroom.empire.model.position import Position
from warroom.text.words import series

MOST_SECTORS_NAMED = 12

_SubjectT = TypeVar("_SubjectT")


class Finding(NamedTuple):
    """A sector that has a problem: its index, and a few words of detail.

    Those with the greatest `weight` are named first.
    """

    sector: int
    detail: str
    weight: int = 0


@dataclass(frozen=True)
class Rule(Generic[_SubjectT]):
    """One piece of advice. Its `check` looks at a position, or at the forecast for one."""

    code: str
    check: Callable[[_SubjectT], Iterator[Finding]]
    problem: str
    remedy: str


def known_values(
    position: Position, designations: Collection[str], field: str
) -> Iterator[tuple[int, Any]]:
    """Yield the index and the value of a field, for each sector with one of these designations."""
    values = position.field_values(field)
    for sector, designation in enumerate(position.field_values("designation")):
        if designation in designations and values[sector] is not None:
            yield sector, values[sector]


def partial_warnings(game: Game, sign: str) -> Iterator[Diagnostic]:
    """Yield a warning if the last position may be partial. `sign` says what it then has."""
    # A position is also partial if it has lost lines, but those are reported as errors.
    if game[-1].is_partial and not errors(game.diagnostics):
        message = f"the last position has {sign}"
        remedy = "the advice covers only those sectors: dump the whole country to get all of it"
        yield replace(warning(codes.PARTIAL_POSITION, message, remedy), file=game.file)


def rule_warnings(
    game: Game, rules: Iterable[Rule[_SubjectT]], subject: _SubjectT
) -> Iterator[Diagnostic]:
    """Yield a warning for each rule that finds something in the last position.

    The checks look at everything that was dumped, so `subject` is the position's `whole`, or the
    forecast for that. Only the selected sectors are reported.
    """
    position = game[-1]
    for rule in rules:
        if findings := _selected(rule.check(subject), position):
            message = f"{rule.problem}, {_where(findings, position.whole)}"
            diagnostic = warning(rule.code, message, rule.remedy)
            yield _place_at_sector(diagnostic, position.whole, findings[0].sector, game.file)


def _selected(findings: Iterable[Finding], position: Position) -> list[Finding]:
    """The findings in the selected sectors that have an owner, by weight and then by row."""
    whole = position.whole
    kept = []
    for finding in findings:
        is_selected = whole.coordinates[finding.sector] in position.index_at
        if is_selected and whole.value(finding.sector, "owner") != 0:
            kept.append(finding)
    return sorted(kept, key=lambda one: (-one.weight, whole.coordinates[one.sector], one.detail))


def _where(findings: Sequence[Finding], position: Position) -> str:
    """The end of a warning, such as `in 2 sectors: 0,0 (mine, 59%) and 0,1 (airport, 0%)`."""
    phrases = (f"{position.label(one.sector)} ({one.detail})" for one in findings)
    listed = series(phrases, most=MOST_SECTORS_NAMED)
    sector_count = len({finding.sector for finding in findings})
    if sector_count == 1:
        return f"at {listed}"
    return f"in {sector_count:,} sectors: {listed}"


def _place_at_sector(
    diagnostic: Diagnostic, position: Position, sector: int, file: str | None
) -> Diagnostic:
    """A copy that points at a sector's line, or only at the file if that is JSON."""
    coordinates = position.coordinates[sector]
    for dump in position.dumps:
        listed = position.grid.from_dumped(dump.coordinates)
        if file and coordinates in listed:
            index = listed.index(coordinates)
            if position.dialect is not AMIGA:
                # A row of 70 numbers would tell the player nothing.
                return replace(diagnostic, file=file, line=dump.line_numbers[index])
            return place_in_text(diagnostic, file, dump.line_numbers[index], dump.lines[index], 0)
    return replace(diagnostic, file=file)
