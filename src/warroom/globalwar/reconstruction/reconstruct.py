"""Reconstructing a whole log: every position that it determines, and every contradiction in it."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from warroom.diagnostics import codes
from warroom.globalwar.events import Attack, Blank, Casualties, Comment, Conquest, Event, Trade
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.data_file import DataFile
from warroom.globalwar.model.log import Log
from warroom.globalwar.model.position import Position
from warroom.globalwar.model.roster import Roster
from warroom.globalwar.reconstruction.armies import ArmyTracker
from warroom.globalwar.reconstruction.choose_interpretation import best_interpretations
from warroom.globalwar.reconstruction.findings import Finding
from warroom.globalwar.reconstruction.interpretation import Teams
from warroom.globalwar.reconstruction.owners import OwnerTracker
from warroom.globalwar.reconstruction.player_sets import ANYONE, NOBODY, ONLY, PlayerSet

_T = TypeVar("_T")

_ASSUMED_NORMAL = "A normal game is assumed, as nothing in the log shows teams."
_ASSUMED_TEAMS = "A team game is assumed, as only teams make sense of the log."
_ASSUMED_TRADES = "Traded armies are assumed to stay in their countries."
# The player in each set that has exactly one.
_SOLE_MEMBER = {players: player for player, players in ONLY.items()}


def _if_unanimous(values: Iterable[_T]) -> _T | None:
    """The value that all the interpretations agree on, or None if they differ."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _follow_armies(
    log: Log,
    board: Board,
    data: DataFile | None,
    saved_after: int,
    owner_findings: Iterable[Finding],
) -> ArmyTracker:
    # A line whose owners make no sense may name the wrong countries.
    suspect_codes = (codes.COUNTRY_NOT_HELD, codes.ATTACK_ON_OWN_SIDE)
    suspect_lines = {one.event.line for one in owner_findings if one.code in suspect_codes}
    tracker = ArmyTracker(board)
    tracker.follow(log.events[:saved_after], suspect_lines)
    if data:
        tracker.compare(data.armies)
    tracker.follow(log.events[saved_after:], suspect_lines)
    tracker.finish(len(log.campaign_starts))
    return tracker


def _teams_assumed_warning(normal: OwnerTracker) -> Finding:
    """A warning at the first line that would be an error in a normal game."""
    error = next(one for one in normal.findings if one.code != codes.FALSE_CONTINENT)
    return error._replace(
        code=codes.TEAMS_ASSUMED,
        message=f"a team game is assumed, since otherwise {error.message}",
        help="if it is a normal game, this is an error; its data file would say which",
        severity="warning",
    )


def _attack_lines(events: Sequence[Event]) -> dict[int, int]:
    """For the line of each `R` and `V` that follows an attack, the line of that attack."""
    attack_lines = {}
    attack_line = None
    for event in events:
        if isinstance(event, Attack):
            attack_line = event.line
        elif isinstance(event, (Casualties, Conquest)):
            if attack_line is not None:
                attack_lines[event.line] = attack_line
        elif not isinstance(event, (Blank, Comment)):
            attack_line = None
    return attack_lines


def _one_for_each_cause(findings: list[Finding], events: Sequence[Event]) -> list[Finding]:
    """Keep one finding for each line, where an attack and its outcome count as one line.

    That is the first error, or the first warning if there is no error.
    """
    if not findings:
        return findings
    attack_lines = _attack_lines(events)
    kept: dict[int, Finding] = {}
    for finding in sorted(findings, key=lambda one: (one.severity != "error", one.event.line)):
        line = finding.event.line
        kept.setdefault(attack_lines.get(line, line), finding)
    return sorted(kept.values(), key=lambda finding: finding.event.line)


class Reconstruction:
    """All that can be worked out from a log, and from a data file if one is given.

    Several interpretations may fit the log equally well. Whatever they disagree on is unknown.
    `log_findings` are those about borders and dates, which several reconstructions can share.

    Attributes:
        data: The data file that was used, if any.
        events_ahead: How many of the log's last events came after the data file was saved.
        campaigns: The number of campaigns.
        roster: The players and teams.
        findings: The errors and warnings, in the order of their lines.
        mismatched_countries: The countries on which the data file and the log disagree.
        p_names_commander: Whether a `P` line names the player who takes command, if that is known.
        unlogged_losses: By the line of a conquest, the attacker's losses that no `R` line states,
            or None if they are unknown.
    """

    def __init__(
        self,
        log: Log,
        board: Board,
        log_findings: list[Finding],
        data: DataFile | None = None,
        events_ahead: int = 0,
    ) -> None:
        self._board = board
        saved_after = len(log.events) - events_ahead
        self._best, self._without_teams = best_interpretations(log, board, data, saved_after)
        owners = self._best[0]
        armies = _follow_armies(log, board, data, saved_after, owners.findings)
        self._army_history = armies.counts.history
        self._winner = _if_unanimous(one.turns.winner for one in self._best)

        self.data = data
        self.events_ahead = events_ahead
        self.campaigns = len(log.campaign_starts)
        self.mismatched_countries = sorted(
            {*armies.mismatched_countries, *owners.mismatched_countries}
        )
        self.p_names_commander = _if_unanimous(
            one.interpretation.p_names_commander for one in self._best
        )
        self.unlogged_losses = armies.checker.unlogged_losses
        self.roster = self._roster(self._assumptions(log))

        findings = owners.findings + armies.checker.findings + log_findings
        if self._without_teams and self._has_teams:
            findings.append(_teams_assumed_warning(self._without_teams))
        self.findings = _one_for_each_cause(findings, log.events)

    def position(self, turn: int) -> Position:
        """The world after a campaign. Turn 0 is the deal."""
        owners = tuple(map(_SOLE_MEMBER.get, self._possible_owners(turn)))
        # Histories are indexed by the number of a country, so index 0 is not used.
        armies = tuple(self._army_history[turn][1:])
        winner = self._winner if turn == self.campaigns else None
        return Position(turn, winner, owners, armies, self._board, self.roster)

    def _possible_owners(self, turn: int) -> list[PlayerSet]:
        """Who may hold each country after a campaign, under any of the best interpretations."""
        if len(self._best) == 1:
            return self._best[0].owners.history[turn][1:]
        histories = [tracker.owners.history[turn][1:] for tracker in self._best]
        return [NOBODY.union(*sets) for sets in zip(*histories, strict=True)]

    @property
    def _has_teams(self) -> bool:
        return bool(self._best[0].interpretation.teams)

    def _assumptions(self, log: Log) -> tuple[str, ...]:
        assumptions = []
        # A normal game was a candidate, and no data file says which kind of game this is.
        if self._without_teams and self.data is None:
            assumptions.append(_ASSUMED_TEAMS if self._has_teams else _ASSUMED_NORMAL)
        if Trade in log.event_types:
            assumptions.append(_ASSUMED_TRADES)
        return tuple(assumptions)

    def _known_teams(self) -> Teams | None:
        """The pairs of partners that all the best interpretations have, or None without teams."""
        if not self._has_teams:
            return None
        known = []
        for team in self._best[0].interpretation.teams:
            if all(team in tracker.interpretation.teams for tracker in self._best):
                known.append(team)
        return tuple(known)

    def _roster(self, assumptions: tuple[str, ...]) -> Roster:
        teams = self._known_teams()
        if self.data:
            return Roster(self.data.names(), is_complete=True, teams=teams, assumptions=assumptions)
        # A team game always has six players.
        players = ANYONE if self._has_teams else self._best[0].turns.seen
        # Every player is dealt a country, so there are no others if none could have had one.
        is_complete = all(owners <= players for owners in self._possible_owners(0))
        return Roster(dict.fromkeys(sorted(players)), is_complete, teams, assumptions)
