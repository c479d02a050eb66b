"""Following the owners through a log under one reading of its teams, and finding its faults."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from warroom.diagnostics import codes
from warroom.globalwar import events as e
from warroom.globalwar.model.board import Board
from warroom.globalwar.reconstruction.faults import Fault, Gap, named
from warroom.globalwar.reconstruction.holders import ANYONE, EVERYWHERE, SEATS, Holders, members
from warroom.text.dates import has_date
from warroom.text.words import series

_EITHER = "this line is wrong, or an earlier one is; a later line may fit either"


def _names(players: int) -> str:
    return series(map(named, members(players)), "or") or "nobody"


class Reading(NamedTuple):
    """One way to understand a log. With no `teams` it is a normal game.

    `names_commander` is whether a `P` names who takes command, and not whose forces are taken.
    """

    teams: tuple[tuple[int, int], ...] = ()
    names_commander: bool = True


class Owners:
    """Sets of players are bits. `seen` are those that the log names, and `gone` have left."""

    def __init__(self, board: Board, reading: Reading, seated: int = ANYONE) -> None:
        self.reading = reading
        self.faults: list[Fault] = []
        self.misfits: list[int] = []
        self.winner: int | None = None
        self.seen = self.gone = 0
        self._board, self._seated = board, seated
        self.holders = Holders(seated)
        self._now = self.holders.now
        self._sides = {1 << player: 1 << player for player in SEATS}
        for one, other in reading.teams:
            self._sides[1 << one] = self._sides[1 << other] = 1 << one | 1 << other
        # Whose campaign it is, whose forces move in it, and who a continent or a win would go to.
        self._player = self._claimant = self._force = self._side = seated
        self._source = self._target = 0
        self._friendly_fight = 0, 0
        self._left_on: dict[int, int] = {}
        self._won_on = 0
        self._has_begun = False
        self._command: e.Command | None = None
        self._is_unchecked = True
        self._campaign_event: e.Event | None = None

    def follow(self, events: Iterable[e.Event]) -> None:
        for event in events:
            if step := _STEPS.get(type(event)):
                step(self, event)

    def finish(self, campaigns: int, last: Sequence[int | None]) -> None:
        """`last` are the owners after the last event, if a data file gives them."""
        self._check_idle()
        if len(self.holders.history) <= campaigns:
            self.holders.end_campaign()
        for country, owner in enumerate(last, 1):
            if owner and not self.holders.fits(country, 1 << owner):
                self.misfits.append(country)

    def _report(self, event: e.Event, field: str, code: str, message: str, remedy: str) -> None:
        self.faults.append(Fault(event, field, code, message, remedy))

    def _side_of(self, players: int) -> int:
        if players not in self._sides:
            sides = {self._sides[1 << player] for player in members(players)}
            self._sides[players] = sum(sides)
        return self._sides[players]

    def _partner_of(self, players: int) -> int:
        return sum(self._sides[1 << player] ^ 1 << player for player in members(players))

    def _expect(self, country: int, players: int, event: e.Event, field: str, deed: str) -> bool:
        """`deed` says what the line has somebody do with the country, which it calls `@`."""
        if self.holders.fits(country, players):
            return True
        held = self._now[country]
        message = f"{deed.replace('@', self._board[country].name)}, which {_names(held)} holds"
        self._report(event, field, codes.COUNTRY_NOT_HELD, message, _EITHER)
        self.holders.hand(country, held | players)
        return False

    def _use(self, country: int, players: int, event: e.Event, field: str, deed: str) -> None:
        held = self._now[country]
        if not self._expect(country, players, event, field, f"{_names(self._force)} {deed}"):
            # It may be the B line that is wrong, and then so is the whole campaign.
            self._set_force(self._force | held)

    def _set_force(self, force: int) -> None:
        self._force = self._claimant = force
        self._side = self._side_of(force)

    def _return(self, players: int, event: e.Event, field: str, deed: str) -> None:
        """Somebody who has left is in the game. One report does for all that they go on to do."""
        player = members(players)[0]
        message = f"{named(player)} {deed}, but left the game on line {self._left_on[player]}"
        self._report(event, field, codes.ACTION_AFTER_LEAVING, message, _EITHER)
        self.gone &= ~players
        self.holders.pardon(EVERYWHERE, players)

    def _campaign(self, event: e.Campaign | e.Unreadable) -> None:
        self._check_idle()
        if self._has_begun:
            self.holders.end_campaign()
        player = 1 << event.player if isinstance(event, e.Campaign) else 0
        self.seen |= player
        self._player = player or self._seated & ~self.gone or self._seated
        self._set_force(self._player)
        # A `P` just before a `B` may belong to the campaign that begins.
        if self._command and player & self._sides[1 << self._command.player]:
            self._set_force(self._side)
        self._has_begun = self._is_unchecked = True
        self._command, self._campaign_event = None, event

    def _check_idle(self) -> None:
        """A campaign in which nothing was done is still one that its player began."""
        if self._is_unchecked and self._campaign_event and not self._command:
            self._check_mover(self._campaign_event)

    def _check_mover(self, event: e.Event) -> None:
        """At the first move after a `B`, a `P`, or somebody's leaving: may these forces move?"""
        cause = self._command or self._campaign_event or event
        if self._command and not self._side & self._player:
            message = f"{named(self._command.player)} is no partner of {_names(self._player)}"
            self._report(
                cause,
                "player",
                codes.NOT_A_TEAM_MEMBER,
                message,
                "a P line names one of the team at play",
            )
            self._set_force(self._side | self._side_of(self._player))
        elif self.winner:
            message = f"play goes on, but the game was won on line {self._won_on}"
            self._report(
                cause if cause.line > self._won_on else event,
                "",
                codes.ACTION_AFTER_LEAVING,
                message,
                _EITHER,
            )
            self.winner = None
            self.holders.pardon(EVERYWHERE, ANYONE)
        elif not self._force & ~self.gone:
            is_since = cause.line > self._left_on[members(self._force)[0]]
            self._return(self._force, cause if is_since else event, "", "plays")
            self._set_force(self._seated)
        elif not self._has_begun and not self.faults:
            remedy = "a B line is missing, so whose move it is stays unknown"
            self._report(
                event, "", codes.MOVE_BEFORE_CAMPAIGN, "this move comes before any campaign", remedy
            )
        self._is_unchecked, self._command = False, None

    def _deployment(self, event: e.Deployment) -> None:
        if self._is_unchecked:
            self._check_mover(event)
        if self._now[event.country] & ~self._side:
            self._use(event.country, self._side, event, "country", "deploys on @")

    def _fortification(self, event: e.Fortification) -> None:
        if self._is_unchecked:
            self._check_mover(event)
        if self._now[event.source] & ~self._side:
            self._use(event.source, self._side, event, "source", "fortifies from @")
        if self._now[event.target] & ~self._side:
            self._use(event.target, self._side, event, "target", "fortifies @")

    def _attack(self, event: e.Attack) -> None:
        if self._is_unchecked:
            self._check_mover(event)
        holders, source, target, defender = (
            self._now,
            event.source,
            event.target,
            1 << event.defender,
        )
        if holders[source] & ~self._force:
            self._use(source, self._force, event, "source", "attacks from @")
        if holders[target] != defender or defender & self._side or not defender & self.seen:
            self._defend(event, defender)
        self._source, self._target = source, target

    def _defend(self, event: e.Attack, defender: int) -> None:
        target, held, ours = event.target, self._now[event.target], self._now[event.source]
        self.seen |= defender
        is_friendly = any(
            theirs in self._sides and theirs & (theirs - 1) == 0 and not ours & ~self._sides[theirs]
            for theirs in (defender, 0 if self.holders.pardons[target] else held)
        )
        if is_friendly:
            if (event.source, target) != self._friendly_fight:
                whose = "their own" if ours & (held & defender or held) else "their partner's"
                message = f"{_names(ours)} attacks {self._board[target].name}, {whose} country"
                self._report(event, "target", codes.ATTACK_ON_OWN_SIDE, message, _EITHER)
            self._friendly_fight = event.source, target
            self.holders.pardon([target], defender)
            self._set_force(self._seated)
        elif defender & self.gone:
            self._return(defender, event, "defender", "defends")
            self.holders.hand(target, held | defender)
        else:
            self._expect(target, defender, event, "defender", f"{named(event.defender)} defends @")

    def _conquest(self, event: e.Conquest) -> None:
        country, force = event.country, self._force
        if country == self._target:
            self.holders.hand(country, self._now[self._source] & force or force)
        else:
            # With no attack on it, the country's number may be wrong.
            self.holders.pardon([self._target], force)
            self.holders.hand(country, force | (self._now[country] if self._target else 0))
        self._claimant, self._target = force, 0

    def _trade(self, event: e.Trade) -> None:
        if self._is_unchecked:
            self._check_mover(event)
        force, partner = self._force, self._partner_of(self._force)
        if self._now[event.country] == partner:
            force, partner = partner, force
        giver = _names(force)
        fits = self._expect(event.country, force, event, "country", f"{giver} trades away @")
        fits &= self._expect(event.other, partner, event, "other", f"{giver} trades for @")
        for country in (event.country, event.other):
            held = self._now[country]
            self.holders.hand(country, self._partner_of(held) if fits else held | self._side)

    def _gift(self, event: e.Gift) -> None:
        if self._is_unchecked:
            self._check_mover(event)
        country = event.country
        fits = self._expect(
            country, self._force, event, "country", f"{_names(self._force)} gives @"
        )
        held = self._now[country]
        self.holders.hand(country, self._partner_of(held) if fits else held | self._side)

    def _take_command(self, event: e.Command) -> None:
        player = 1 << event.player
        self.seen |= player
        self._set_force(self._partner_of(player) if self.reading.names_commander else player)
        self._command, self._is_unchecked = event, True

    def _claim(self, countries: Iterable[int], players: int) -> str:
        """Learn that some players hold all these. If they cannot, learn nothing and say why."""
        holders, wrong = self._now, self.holders.claim(countries, players)
        if not wrong:
            return ""
        held = [self._board[c].name for c in wrong if holders[c] == holders[wrong[0]]]
        return f"{_names(holders[wrong[0]])} holds {series(held, most=3)}"

    def _leave(self, player: int, event: e.Event) -> None:
        self.seen |= 1 << player
        self.gone |= 1 << player
        self._left_on.setdefault(player, event.line)
        self._is_unchecked |= not self._force & ~self.gone
        if self._is_unchecked and self._force == 1 << player:
            self._campaign_event = None

    def _elimination(self, event: e.Elimination) -> None:
        if reason := self._claim(EVERYWHERE, ANYONE ^ 1 << event.player):
            message = f"{named(event.player)} is eliminated, but {reason}"
            self._report(
                event,
                "player",
                codes.LEFT_WITH_COUNTRIES,
                message,
                "the player is kept in the game",
            )
        else:
            self._leave(event.player, event)

    def _continent(self, event: e.Continent) -> None:
        # Whether a team's countries count together is not known, so a continent proves only a side.
        countries = self._board.continent(event.continent)
        if reason := self._claim(countries, self._side_of(self._claimant)):
            name = e.CONTINENTS[event.continent - 1]
            message = f"{_names(self._claimant)} conquers {name}, but {reason}"
            self._report(
                event, "continent", codes.FALSE_CONTINENT, message, "the claim is passed over"
            )

    def _win(self, event: e.Win) -> None:
        side = self._side_of(self._claimant)
        if reason := self._claim(EVERYWHERE, side):
            message = f"{_names(self._claimant)} wins, but {reason}"
            self._report(event, "", codes.FALSE_WIN, message, "the game is taken to go on")
            return
        holders = {self._side_of(held) for held in self._now[1:] if held.bit_count() == 1}
        side = holders.pop() if len(holders) == 1 else side
        if side == self._sides[side & -side]:
            self.winner = members(self._player & side or side)[0]
        self._won_on, self._is_unchecked, self._campaign_event = event.line, True, None

    def _surrender(self, event: e.Surrender) -> None:
        loser, victor = 1 << event.player, 1 << event.victor
        if loser == victor:
            message = f"{named(event.player)} surrenders to themselves"
            self._report(
                event, "victor", codes.COUNTRY_NOT_HELD, message, "one of the two numbers is wrong"
            )
            self.holders.pardon(EVERYWHERE, ANYONE)
            return
        for player, field, deed in ((loser, "player", "surrenders"), (victor, "victor", "gains")):
            if player & self.gone:
                self._return(player, event, field, deed)
        for country, _ in event.countries:
            held = self._now[country]
            fits = self._expect(country, loser, event, "countries", f"{_names(loser)} surrenders @")
            self.holders.hand(country, victor if fits else victor | held)
        if reason := self._claim(EVERYWHERE, ANYONE ^ loser):
            message = f"the surrender is of all a player's countries, but {reason} too"
            self._report(
                event,
                "countries",
                codes.LEFT_WITH_COUNTRIES,
                message,
                "the victor is given them all",
            )
            for country, held in enumerate(self._now):
                if held == loser:
                    self.holders.hand(country, victor)
                    self.holders.pardon([country], ANYONE)
        self.seen |= victor
        self._claimant = victor
        self._leave(event.player, event)

    def _unreadable(self, event: e.Unreadable) -> None:
        gap = Gap.of(event)
        if e.begins_campaign(event):
            self._campaign(event)
        elif gap.token == "P":
            self._set_force(self._side)
        elif gap.may_be_a_move and has_date(event.text):
            # It may have begun a campaign.
            self._player = self._seated
            self._set_force(self._seated)
        elif gap.token == "K":
            self._claimant = self._seated
            self.holders.pardon(EVERYWHERE, ANYONE)
        elif gap.may_be_a_move and gap.token not in tuple("DFR"):
            anywhere = gap.token in ("T", "G") and len(gap.changed) <= (gap.token == "T")
            countries = EVERYWHERE if anywhere else {*gap.countries(), self._target}
            self.holders.pardon(countries, self._side, is_from_now=True)
            for country in {self._target} if gap.token == "V" and self._target else gap.changed:
                self.holders.hand(country, self._now[country] | self._side)
            self._target = 0


_STEPS: dict[type[e.Event], Callable[[Owners, Any], None]] = {
    e.Campaign: Owners._campaign,
    e.Deployment: Owners._deployment,
    e.Attack: Owners._attack,
    e.Conquest: Owners._conquest,
    e.Fortification: Owners._fortification,
    e.Trade: Owners._trade,
    e.Gift: Owners._gift,
    e.Command: Owners._take_command,
    e.Elimination: Owners._elimination,
    e.Continent: Owners._continent,
    e.Win: Owners._win,
    e.Surrender: Owners._surrender,
    e.Unreadable: Owners._unreadable,
}
