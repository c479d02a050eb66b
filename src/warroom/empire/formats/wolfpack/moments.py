"""Giving each report in a capture to the position that it belongs to."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from warroom.empire.formats.wolfpack.overlay import origin_moves
from warroom.empire.formats.wolfpack.sightings import Sighting
from warroom.empire.model.position import Position

_SAME_MOMENT_SECONDS = 60
# The server prints these when a player logs in and out.
_SESSION_BREAKS = ("-=O=-", "Exit: so long...")


class Moment(NamedTuple):
    """A position as its dumps have it, and the other reports that were made with them."""

    position: Position
    sightings: list[Sighting]


class _Distance(NamedTuple):
    """How far a report is from a position's dumps. The first field matters most."""

    is_over_a_minute: bool
    is_other_session: bool
    seconds: float


def assign_sightings(
    dumped: Sequence[Position], sightings: Sequence[Sighting], lines: Sequence[str]
) -> list[Moment]:
    """Give each sighting to the position above it or to the one below it."""
    first_lines = [position.dumps[0].line_numbers[0] for position in dumped]
    breaks = []
    if sightings and len(dumped) > 1:
        breaks = [number for number, line in enumerate(lines, 1) if line.endswith(_SESSION_BREAKS)]

    moments = [Moment(position, []) for position in dumped]
    # The sightings that are over a minute from any dump, by the index of the position above them.
    strays: defaultdict[int, list[tuple[Sighting, Moment]]] = defaultdict(list)
    for sighting in sightings:
        below = bisect(first_lines, sighting.line_number)
        # If neither is nearer, a telegram was read before dumping, and anything else after it.
        candidates = [below, below - 1] if sighting.trouble else [below - 1, below]
        candidates = [index for index in candidates if 0 <= index < len(dumped)]
        # Coordinates mean nothing to a position with another origin.
        same_origin = [i for i in candidates if origin_moves(dumped[i]) == sighting.origin_moves]
        distances = {
            index: _distance(sighting, dumped[index], breaks) for index in same_origin or candidates
        }
        nearest = min(distances, key=distances.__getitem__)
        if distances[nearest].is_over_a_minute and below - 1 in same_origin:
            strays[below - 1].append((sighting, moments[nearest]))
        else:
            moments[nearest].sightings.append(sighting)

    in_order = []
    for index, moment in enumerate(moments):
        in_order += [moment, *_polls(moment.position, strays[index])]
    for moment in moments:
        moment.sightings.sort(key=lambda sighting: sighting.line_number)
    return in_order


def _polls(above: Position, strays: Sequence[tuple[Sighting, Moment]]) -> list[Moment]:
    """A moment with no dumped sector for each later `lost`, with the reports that came with it.

    Any other report goes to the moment that it is paired with, which is the nearest.
    """
    polls: dict[int, Moment] = {}
    for sighting, _ in strays:
        if sighting.losses is not None and sighting.timestamp is not None:
            time = datetime.fromtimestamp(sighting.timestamp, UTC)
            polls[sighting.timestamp] = Moment(
                Position(time, above.is_deity, above.setup, [], {}), []
            )

    times = sorted(polls)
    for sighting, nearest in strays:
        time_of_report = sighting.timestamp or 0
        after = bisect(times, time_of_report)
        gaps = {time: abs(time - time_of_report) for time in times[max(after - 1, 0) : after + 1]}
        closest = min(gaps, key=gaps.__getitem__, default=None)
        if closest is not None and gaps[closest] <= _SAME_MOMENT_SECONDS:
            polls[closest].sightings.append(sighting)
        else:
            nearest.sightings.append(sighting)
    return list(polls.values())


def _distance(sighting: Sighting, position: Position, breaks: Sequence[int]) -> _Distance:
    seconds = 0.0
    if sighting.timestamp is not None:
        times = [dump.time.timestamp() for dump in position.dumps if dump.time]
        seconds = min((abs(time - sighting.timestamp) for time in times), default=0)
    sessions = {bisect(breaks, dump.line_numbers[0]) for dump in position.dumps}
    is_other_session = bisect(breaks, sighting.line_number) not in sessions
    return _Distance(seconds > _SAME_MOMENT_SECONDS, is_other_session, seconds)
