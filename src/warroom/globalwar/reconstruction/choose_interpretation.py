"""Finding the interpretations that make the best sense of a log.

The owners are followed under each interpretation, and each is given a penalty for the errors that
it finds. A wrong interpretation soon finds errors. So the one with the lowest penalty is always
followed next, a little at a time, and most of the others never get far.
"""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.globalwar.events import PLAYERS, Campaign, Command, Event, Gift, Trade
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.data_file import DataFile
from warroom.globalwar.model.log import Log
from warroom.globalwar.reconstruction.interpretation import Interpretation, pairings
from warroom.globalwar.reconstruction.owners import OwnerTracker
from warroom.globalwar.reconstruction.player_sets import ANYONE, SEATS

# These events occur only in team games.
_TEAM_EVENTS = (Trade, Gift, Command)
_FEWEST_EVENTS_AT_A_TIME = 200

# An error costs 1. This penalty is smaller, so it only decides between equal numbers of errors.
_TIE_BREAK = 0.5
# If nothing says that there are teams, they must explain over half of a normal game's errors.
_ERROR_WITH_ASSUMED_TEAMS = 2
# For each event, this is more than its errors could cost, so it rules an interpretation out.
_RULED_OUT = 9


class BestInterpretations(NamedTuple):
    """The trackers that have followed the log.

    All those in `best` fit equally well, and the first is the one whose findings are reported.
    `normal` is the one for a normal game, or None if the game is known to have teams. It has
    followed the whole log only if it is among the best.
    """

    best: list[OwnerTracker]
    normal: OwnerTracker | None


def _commands_name_own_player(events: Sequence[Event]) -> bool:
    """True if every `P` line names the player of its campaign, who must be the one in command."""
    player = None
    for event in events:
        if type(event) is Campaign:
            player = event.player
        elif type(event) is Command and event.player != player:
            return False
    return True


class _Evidence:
    """What a log and its data file say about teams, and how that weighs on each interpretation."""

    def __init__(self, log: Log, data: DataFile | None) -> None:
        self._event_count = len(log.events)
        self._has_data = data is not None
        self._has_commands = Command in log.event_types
        self._favours_commander = self._has_commands and _commands_name_own_player(log.events)
        is_team_data = data is not None and data.is_team_game
        self.has_teams = is_team_data or not log.event_types.isdisjoint(_TEAM_EVENTS)

    def interpretations(self) -> list[Interpretation]:
        """Every interpretation that is worth trying. That of a normal game, if any, is first."""
        interpretations = []
        if not self.has_teams:
            interpretations.append(Interpretation())
        # Only a data file can show that a game has no teams.
        if self.has_teams or not self._has_data:
            for teams in pairings(SEATS):
                interpretations.append(Interpretation(teams, p_names_commander=True))
                if self._has_commands:
                    interpretations.append(Interpretation(teams, p_names_commander=False))
        return interpretations

    def penalty(self, tracker: OwnerTracker) -> float:
        """How badly a tracker's interpretation fits the events that it has followed so far."""
        errors = len(tracker.mismatched_countries)
        if self.has_teams:
            errors += len(tracker.findings)
            if self._favours_commander and not tracker.interpretation.p_names_commander:
                return errors + _TIE_BREAK
            return errors

        # It is not known that partners can share a continent, so that is not evidence of teams.
        errors += sum(1 for finding in tracker.findings if finding.code != codes.FALSE_CONTINENT)
        if not tracker.interpretation.teams:
            return errors
        # A team has won only if the four other players have left the game.
        if tracker.turns.winner and len(tracker.turns.departed) < PLAYERS - 2:
            return self._event_count * _RULED_OUT
        return errors * _ERROR_WITH_ASSUMED_TEAMS + _TIE_BREAK


class _Progress(NamedTuple):
    """How far a tracker has got. These sort by penalty, so the best is at the top of the heap."""

    penalty: float
    next_event: int
    tracker_index: int


def _latest_errors_first(tracker: OwnerTracker) -> list[int]:
    """A sort key that prefers the interpretation that goes longest without an error."""
    return [-finding.event.line for finding in tracker.findings]


def best_interpretations(
    log: Log, board: Board, data: DataFile | None, saved_after: int
) -> BestInterpretations:
    """Follow the owners through a log under the interpretations that fit it best.

    `saved_after` is the number of events that had been logged when the data file was saved.
    """
    events = log.events
    evidence = _Evidence(log, data)
    seated = frozenset(data.names()) if data else ANYONE
    trackers = [OwnerTracker(board, one, seated) for one in evidence.interpretations()]

    queue = [_Progress(evidence.penalty(one), 0, index) for index, one in enumerate(trackers)]
    heapq.heapify(queue)
    best: list[OwnerTracker] = []
    while queue:
        penalty, start, index = heapq.heappop(queue)
        if best and penalty > evidence.penalty(best[0]):
            break
        tracker = trackers[index]
        if start > len(events):
            best.append(tracker)
            continue
        # The steps get longer, so that working out the penalty after each takes little time in all.
        end = start + max(_FEWEST_EVENTS_AT_A_TIME, start // 4)
        if data and start <= saved_after < end:
            tracker.follow(events[start:saved_after])
            tracker.compare(data.owners)
            tracker.follow(events[saved_after:end])
        else:
            tracker.follow(events[start:end])
        if end > len(events):
            tracker.finish(len(log.campaign_starts))
        heapq.heappush(queue, _Progress(evidence.penalty(tracker), end, index))

    best.sort(key=_latest_errors_first)
    return BestInterpretations(best, normal=None if evidence.has_teams else trackers[0])
