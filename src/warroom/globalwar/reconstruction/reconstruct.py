"""A whole log, replayed: every position that it determines, and all that it contradicts."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import reduce
from operator import or_

from warroom.diagnostics import codes
from warroom.globalwar import events as e
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.data_file import DataFile
from warroom.globalwar.model.log import Log
from warroom.globalwar.model.position import Position
from warroom.globalwar.model.roster import Roster
from warroom.globalwar.reconstruction.armies import Armies
from warroom.globalwar.reconstruction.faults import Fault
from warroom.globalwar.reconstruction.holders import ANYONE, SEATS, members
from warroom.globalwar.reconstruction.teams import best_readings
from warroom.text.dates import find_date

_NORMAL = "A normal game is assumed, as nothing in the log shows teams."
_TEAMS = "A team game is assumed, as only teams make sense of the log."
_TRADES = "Traded armies are assumed to stay in their countries."
_SOLE = {1 << player: player for player in SEATS}


class Reconstruction:
    """`misfits` are the countries in which a data file disagrees with the log."""

    def __init__(self, log: Log, board: Board, data: DataFile | None) -> None:
        events = log.events
        self._board = board
        self.data = data
        self.campaigns = len(log.campaign_starts)
        self._best, normal = best_readings(events, board, self.campaigns, data)
        first, self._armies = self._best[0], Armies(board)
        suspects = {
            fault.event.line
            for fault in first.faults
            if fault.code in (codes.COUNTRY_NOT_HELD, codes.ATTACK_ON_OWN_SIDE)
        }
        self._armies.follow(events, suspects)
        self._armies.finish(self.campaigns, data.armies if data else ())
        self.unlogged_losses = self._armies.unlogged
        self.misfits = sorted({*self._armies.misfits, *first.misfits})
        ways = {owners.reading.names_commander for owners in self._best}
        self.names_commander = ways.pop() if len(ways) == 1 else None
        winners = {owners.winner for owners in self._best}
        self._winner = winners.pop() if len(winners) == 1 else None
        self.seen = members(first.seen)

        faults = [*first.faults, *self._armies.faults, *_borders(events, board)]
        assumptions = [] if data or not normal else [_NORMAL if first is normal else _TEAMS]
        if normal and first is not normal:
            sign = next(fault for fault in normal.faults if fault.code != codes.FALSE_CONTINENT)
            message = f"a team game is assumed, since otherwise {sign.message}"
            remedy = "if it is a normal game, this is an error; its data file would say which"
            faults.append(
                Fault(sign.event, sign.field, codes.TEAMS_ASSUMED, message, remedy, "warning")
            )
        if first.reading.teams and any(type(event) is e.Trade for event in events):
            assumptions.append(_TRADES)
        self.findings = _one_a_cause([*faults, *_dates(events, log.heading)], events)
        self.roster = self._roster(data, tuple(assumptions))

    def _roster(self, data: DataFile | None, assumptions: tuple[str, ...]) -> Roster:
        teams = None
        if pairs := self._best[0].reading.teams:
            teams = tuple(p for p in pairs if all(p in other.reading.teams for other in self._best))
        if data:
            return Roster(data.names(), True, teams, assumptions)
        # Every player is dealt some country.
        dealt = reduce(or_, self._holders(0))
        seen = ANYONE if teams is not None else self._best[0].seen
        return Roster(dict.fromkeys(members(seen)), not dealt & ~seen, teams, assumptions)

    def _holders(self, turn: int) -> list[int]:
        """Who may hold each country, under any of the readings."""
        first, *rest = (owners.holders.history[turn][1:] for owners in self._best)
        return reduce(lambda some, more: [*map(or_, some, more)], rest, first)

    def position(self, turn: int) -> Position:
        owners = tuple(map(_SOLE.get, self._holders(turn)))
        armies = tuple(self._armies.ledger.history[turn][1:])
        winner = self._winner if turn == self.campaigns else None
        return Position(turn, winner, owners, armies, self._board, self.roster)


def _borders(events: Sequence[e.Event], board: Board) -> Iterator[Fault]:
    known = {*board.borders, *((other, one) for one, other in board.borders)}
    for event in events:
        if type(event) is e.Attack and (event.source, event.target) not in known:
            known |= {(event.source, event.target), (event.target, event.source)}
            source, target = board[event.source].name, board[event.target].name
            message = f"no border is known between {source} and {target}"
            remedy = "the borders are inferred from Risk; if the game has this one, use --board"
            yield Fault(event, "source", codes.ATTACK_WITHOUT_BORDER, message, remedy, "warning")


def _is_before(date: datetime, text: str, other: datetime) -> bool:
    """A date that is written with no time may be any time of its day."""
    return date < other and (":" in text or date.date() < other.date())


def _dates(events: Sequence[e.Event], heading: str) -> Iterator[Fault]:
    last, where = find_date(heading.rpartition("\n")[2]), "the game's start"
    has_warned = False
    for event in events:
        if type(event) is not e.Campaign:
            continue
        date = find_date(event.date)
        if date is None and not has_warned:
            has_warned = True
            message = "this date cannot be read, or could be either of two, so it is not checked"
            remedy = "a date is written like Sun Jul 16, 1989 10:42 pm; only the first is reported"
            yield Fault(event, "date", codes.UNREADABLE_CAMPAIGN_DATE, message, remedy, "warning")
        if date and last and _is_before(date, event.date, last):
            message = f"this campaign is dated before {where}, {last:%Y-%m-%d %H:%M}"
            yield Fault(
                event,
                "date",
                codes.DATES_OUT_OF_ORDER,
                message,
                "one date is wrong, or the clock was set back",
            )
        if date:
            last, where = date, f"the one on line {event.line}"


def _one_a_cause(faults: list[Fault], events: Sequence[e.Event]) -> list[Fault]:
    """The first error of each line, or of each attack with its outcome; else its first warning."""
    if not faults:
        return faults
    attacks, attack = {}, 0
    for event in events:
        if type(event) in (e.Casualties, e.Conquest):
            attacks[event.line] = attack or event.line
        elif type(event) not in (e.Blank, e.Comment):
            attack = event.line if type(event) is e.Attack else 0
    causes: dict[int, Fault] = {}
    for fault in sorted(faults, key=lambda fault: (fault.severity, fault.event.line)):
        causes.setdefault(attacks.get(fault.event.line, fault.event.line), fault)
    return sorted(causes.values(), key=lambda fault: fault.event.line)
