"""Finding the readings of a log that make the best sense of it. The log never lists its teams."""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.globalwar import events as e
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.data_file import DataFile
from warroom.globalwar.reconstruction.holders import ANYONE, SEATS
from warroom.globalwar.reconstruction.owners import Owners, Reading

# A wrong reading soon contradicts itself, so each is followed only this far at a time.
_STRIDE = 200


class Readings(NamedTuple):
    """`best` all fit equally well. `normal` is the one without teams, unless they are stated."""

    best: list[Owners]
    normal: Owners | None


def _pairings(players: Sequence[int]) -> Iterator[tuple[tuple[int, int], ...]]:
    if not players:
        yield ()
    for partner in players[1:]:
        rest = [player for player in players[1:] if player != partner]
        yield from (((players[0], partner), *teams) for teams in _pairings(rest))


def _names_own_player(events: Sequence[e.Event]) -> bool:
    """Whether every `P` names the player of its campaign, who can only be the one in command."""
    player = None
    for event in events:
        if type(event) is e.Campaign:
            player = event.player
        elif type(event) is e.Command and event.player != player:
            return False
    return True


def best_readings(
    events: Sequence[e.Event], board: Board, campaigns: int, data: DataFile | None
) -> Readings:
    kinds = set(map(type, events))
    is_stated = bool(data and data.is_team_game) or not kinds.isdisjoint(
        (e.Trade, e.Gift, e.Command)
    )
    seated = sum(1 << seat.player for seat in data.seats) if data else ANYONE
    ways = (True, False) if e.Command in kinds else (True,)
    trusts_text = e.Command in kinds and _names_own_player(events)
    normal = None if is_stated else Owners(board, Reading(), seated)
    candidates = [normal] if normal else []
    if is_stated or not data:
        readings = (Reading(teams, way) for teams in _pairings(SEATS) for way in ways)
        candidates += [Owners(board, reading, seated) for reading in readings]

    def doubt(owners: Owners) -> float:
        # A continent is no sign of teams: that partners share one is only allowed, not known.
        faults = sum(is_stated or fault.code != codes.FALSE_CONTINENT for fault in owners.faults)
        faults += len(owners.misfits)
        if is_stated or owners is normal:
            return faults + 0.5 * (trusts_text and not owners.reading.names_commander)
        # Teams that nothing states must explain most of the faults, and be won by four leaving.
        is_unearned = owners.winner and owners.gone.bit_count() < e.PLAYERS - 2
        return len(events) * 9 if is_unearned else faults * 2 + 0.5

    queue = [(doubt(owners), 0, index) for index, owners in enumerate(candidates)]
    heapq.heapify(queue)
    best: list[Owners] = []
    while queue and (not best or queue[0][0] <= doubt(best[0])):
        _, start, index = heapq.heappop(queue)
        owners = candidates[index]
        if start > len(events):
            best.append(owners)
            continue
        # Strides lengthen, so that counting the faults after each takes little time in all.
        end = start + max(_STRIDE, start // 4)
        owners.follow(events[start:end])
        if end > len(events):
            owners.finish(campaigns, data.owners if data else ())
        heapq.heappush(queue, (doubt(owners), end, index))
    # Where faulty readings tie, the one that holds out longest says what is wrong.
    best.sort(key=lambda owners: [-fault.event.line for fault in owners.faults])
    return Readings(best, normal)
