"""Completing each position of a capture with its other reports, and with the one before it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from warroom.empire.formats.wolfpack import merging
from warroom.empire.formats.wolfpack.moments import Moment, assign_sightings
from warroom.empire.formats.wolfpack.overlay import (
    is_same_ground,
    lay_over,
    losses_are_complete,
    without_sectors,
)
from warroom.empire.formats.wolfpack.sightings import Losses, Sighting
from warroom.empire.formats.wolfpack.update_order import find_update_start
from warroom.empire.model.dialects import CAPITAL, SANCTUARY
from warroom.empire.model.extras import NO_EXTRAS, Extras
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position, Setup


def assemble(
    dumped: Sequence[Position], sightings: Iterable[Sighting], setup: Setup, lines: Sequence[str]
) -> tuple[Position, ...]:
    """Complete the positions that the dumps of sectors gave, of which there may be none."""
    sightings = sorted(sightings, key=lambda sighting: sighting.line_number)
    if dumped:
        moments = assign_sightings(dumped, sightings, lines)
    else:
        times = [one.timestamp for one in sightings if one.timestamp is not None]
        time = datetime.fromtimestamp(times[-1], UTC) if times else None
        moments = [Moment(Position(time, False, setup, [], {}), sightings)]

    positions: list[Position] = []
    for moment in moments:
        position = _complete(moment, positions[-1] if positions else None)
        # A poll that found no changed sector is a position only if something else has changed.
        is_dumped = bool(moment.position.dumps)
        if is_dumped or not positions or _has_news(position, positions[-1]):
            positions.append(position)
    return tuple(positions)


def _has_news(poll: Position, earlier: Position) -> bool:
    if poll.sector_count == 0:
        # It came too late to be laid over the earlier position.
        return False
    return poll.sector_count != earlier.sector_count or poll.extras != earlier.extras


def _complete(moment: Moment, earlier: Position | None) -> Position:
    """A position with its extras. If it has `lost`, it is laid over the earlier position."""
    if moment.position.is_deity:
        moment = _without_changes_of_owner(moment)
    dumped, sightings = moment
    has_losses = any(sighting.losses is not None for sighting in sightings)
    lost = _lost_sectors(moment)
    position = without_sectors(dumped, lost)
    inherited = NO_EXTRAS
    is_laid_over = False
    if earlier and (has_losses or earlier.extras != NO_EXTRAS) and is_same_ground(earlier, dumped):
        inherited = Extras(known_map=earlier.extras.known_map)
        is_laid_over = has_losses and losses_are_complete(earlier, dumped)
        if is_laid_over:
            position = without_sectors(lay_over(earlier, dumped), lost)
            has_updated = all(place in dumped.index_at for place in position.coordinates)
            inherited = _still_true(earlier.extras, sightings, has_updated)

    extras = merging.merge(inherited, sightings).wrapped(position.grid)
    extras = extras._replace(
        nation=None if position.is_deity else extras.nation,
        known_map=_undumped(extras.known_map, position),
        update_start=find_update_start(position) or extras.update_start,
    )
    is_known_whole = is_laid_over and earlier is not None and not earlier.is_partial
    if not is_known_whole and _lacks_capital(position, extras, lost):
        position = replace(position, is_partial=True)
    return replace(position, extras=extras)


def _without_changes_of_owner(moment: Moment) -> Moment:
    """The deity's `lost` names what any country lost. What was dumped with it is still there."""
    dumped_units = {
        (kind, unit.id)
        for sighting in moment.sightings
        for kind, units in sighting.units.items()
        for unit in units
    }
    sightings = []
    for sighting in moment.sightings:
        if sighting.losses is None:
            sightings.append(sighting)
        else:
            sectors = sighting.losses.sectors.difference(moment.position.coordinates)
            losses = Losses(sectors, sighting.losses.units - dumped_units)
            sightings.append(sighting._replace(losses=losses))
    return Moment(moment.position, sightings)


def _lost_sectors(moment: Moment) -> set[Coordinates]:
    """The sectors that `lost` names, unless a dump below it shows that they were retaken."""
    lost: set[Coordinates] = set()
    for sighting in moment.sightings:
        if sighting.losses is not None:
            below = [d for d in moment.position.dumps if d.line_numbers[0] > sighting.line_number]
            lost |= sighting.losses.sectors.difference(*(dump.coordinates for dump in below))
    return lost


def _still_true(earlier: Extras, sightings: Sequence[Sighting], has_updated: bool) -> Extras:
    """What carries over from the position beneath.

    An update changes every sector, so none has passed if any sector was not dumped again. After
    one, the old treasury is of no use, and old units are kept only under a new dump of their kind.
    """
    if not has_updated:
        return earlier
    kinds = {kind for sighting in sightings for kind in sighting.units}
    units = {kind: units for kind, units in earlier.units.items() if kind in kinds}
    return Extras(units=units, known_map=earlier.known_map)


def _undumped(
    known_map: Mapping[Coordinates, str | None], position: Position
) -> dict[Coordinates, str | None]:
    return {place: mark for place, mark in known_map.items() if place not in position.index_at}


def _lacks_capital(position: Position, extras: Extras, lost: set[Coordinates]) -> bool:
    """True if a player's dump has no capital, so is probably of some sectors only."""
    if position.is_deity:
        return False
    if extras.nation and extras.nation.capital:
        # A mountain can be the capital too.
        x, y = extras.nation.capital
        if (y, x) in position.index_at or (y, x) in lost:
            return False
    return {CAPITAL, SANCTUARY, None}.isdisjoint(position.field_values("designation"))
