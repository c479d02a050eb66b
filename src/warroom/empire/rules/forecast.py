"""Forecasting a Wolfpack position: checking that it can be done, and running the update."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.model.dialects import WOLFPACK
from warroom.empire.model.fields import (
    DEPOSITS,
    DESIGNATION_FIELDS,
    direction_field,
    level_field,
    threshold_field,
)
from warroom.empire.model.nation import Nation
from warroom.empire.model.position import Position
from warroom.empire.rules.update.conversion import make_country, updated_position
from warroom.empire.rules.update.game_rules import GameRules, game_rules
from warroom.empire.rules.update.run import run_update
from warroom.empire.rules.update.state import Country, Events
from warroom.text.words import series

# The fields that every sector must have, by what a message calls them.
_NEEDED_FIELDS = {
    "designations": DESIGNATION_FIELDS,
    "efficiency": ("efficiency",),
    "mobility": ("mobility",),
    "stocks": WOLFPACK.commodities,
    "work": ("work", "avail", "stopped", "occupied"),
    "deposits": DEPOSITS,
    "roads": ("road",),
    "deliveries": (
        *map(direction_field, WOLFPACK.commodities),
        *map(threshold_field, WOLFPACK.commodities),
    ),
    "thresholds": (*map(level_field, WOLFPACK.commodities), "distribution_x", "distribution_y"),
}


class Gap(NamedTuple):
    """Something that a capture lacks, and the game's command that prints it."""

    what: str
    command: str


NO_NATION = Gap("the treasury and the levels", "xdump country *")
_NO_UPDATE_LENGTH = Gap("the update's length", "xdump version *")


class Forecast(NamedTuple):
    """The positions on either side of an update, and what happens in it."""

    before: Position
    after: Position
    rules: GameRules
    events: Events

    def value_after(self, sector: int, field: str) -> Any:
        """A field of a sector that outlasts the update, given its index before it."""
        return self.after.value(self.after.index_at[self.before.coordinates[sector]], field)

    def name_after(self, sector: int) -> str:
        """What such a sector is after the update, such as `gold mine`."""
        return self.after.designation_name(self.after.index_at[self.before.coordinates[sector]])


def forecast(position: Position, needs_nation: bool = True) -> Forecast:
    """Forecast everything that was dumped. Raises WarroomError if that cannot be done.

    Without the nation, the country is taken to be solvent, and nothing that needs a level is made.
    """
    before = position.whole
    country = prepare(before, needs_nation)
    run_update(country)
    return Forecast(before, updated_position(before, country), country.rules, country.events)


def require_possible(result: Forecast) -> None:
    """Raise WarroomError if absurd constants have taken the nation past what a position holds."""
    try:
        msgspec.convert(msgspec.to_builtins(result.after.extras.nation), Nation | None)
    except msgspec.ValidationError:
        message = "the game's constants give a treasury or a level that no server could hold"
        remedy = "the capture's tables may be damaged: make it again"
        raise _refusal(message, remedy) from None


def prepare(position: Position, needs_nation: bool) -> Country:
    """The country as the update finds it. Raises WarroomError if the position is not enough."""
    require_complete(position, needs_nation)
    return make_country(position, game_rules(position.setup))


def require_complete(position: Position, needs_nation: bool = True) -> None:
    """Raise WarroomError unless this is a Wolfpack country with all that a forecast needs."""
    if position.dialect is not WOLFPACK:
        message = "the forecast is for Wolfpack Empire, and this dump is from Amiga Empire"
        raise _refusal(message, "for advice on an Amiga country, use warroom check")
    if position.is_deity:
        message = "the forecast is for one country, and this is the deity's dump"
        raise _refusal(message, "make the capture while logged in as that country")

    missing = [gap for gap in find_gaps(position) if needs_nation or gap is not NO_NATION]
    if missing:
        raise _refusal(f"the capture lacks {listed(missing)}", remedy_for(missing))


def _refusal(message: str, remedy: str) -> WarroomError:
    return WarroomError(Diagnostic(codes.CANNOT_FORECAST, message, remedy))


def find_gaps(position: Position) -> Iterator[Gap]:
    """Yield whatever a forecast needs that has no default, and that the position lacks."""
    if gap := sector_gap(position):
        yield gap
    if position.setup.rulebook.update_length is None:
        yield _NO_UPDATE_LENGTH
    if position.extras.nation is None:
        yield NO_NATION


def sector_gap(position: Position) -> Gap | None:
    """What the sectors lack, if anything."""
    if position.sector_count == 0:
        return Gap("the sectors", "xdump sect *")
    missing = [
        subject
        for subject, fields in _NEEDED_FIELDS.items()
        if any(None in position.field_values(field) for field in fields)
    ]
    return Gap(f"the sectors' {series(missing)}", "xdump sect *") if missing else None


def listed(gaps: list[Gap]) -> str:
    """What is missing, as the end of a sentence. Each part may be a series itself."""
    *others, last = [gap.what for gap in gaps]
    return f"{', '.join(others)}, and {last}" if others else last


def remedy_for(gaps: list[Gap]) -> str:
    """The help line that names the commands to run."""
    commands = series(f"'{gap.command}'" for gap in gaps)
    return f"run {commands} in the game, and save the output in the same file"
