"""Following the owners through a log, one event at a time, under one interpretation of it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from warroom.diagnostics import codes
from warroom.globalwar.events import (
    CONTINENTS,
    Attack,
    Campaign,
    Command,
    Conquest,
    Continent,
    Deployment,
    Elimination,
    Event,
    Fortification,
    Gift,
    Surrender,
    Trade,
    Unreadable,
    Win,
    begins_campaign,
)
from warroom.globalwar.model.board import Board
from warroom.globalwar.reconstruction.findings import WHOLE_LINE, Finding, name_of, names_of
from warroom.globalwar.reconstruction.interpretation import Interpretation
from warroom.globalwar.reconstruction.player_sets import ANYONE, ONLY, PlayerSet
from warroom.globalwar.reconstruction.possible_owners import ALL_COUNTRIES, PossibleOwners
from warroom.globalwar.reconstruction.skipped_lines import SkippedLine, examine
from warroom.globalwar.reconstruction.turns import EITHER_LINE_IS_WRONG, TurnTracker
from warroom.text.dates import has_date
from warroom.text.words import series


class OwnerTracker:
    """Learns from each event who holds which country, and reports the events that cannot be right.

    Call `follow` as often as needed, and then `finish`. The results are in `owners`, `turns`,
    `findings` and `mismatched_countries`, which are those whose owners differ from the data file's.
    `seated` are the players who may be in the game.

    The common events test for the usual case themselves, in which a line says nothing new about
    the owners. For speed, they call a helper only when it does.
    """

    def __init__(self, board: Board, interpretation: Interpretation, seated: PlayerSet) -> None:
        self.interpretation = interpretation
        self.findings: list[Finding] = []
        self.mismatched_countries: list[int] = []
        self.owners = PossibleOwners(seated)
        self.turns = TurnTracker(interpretation, seated, self.owners, self.findings)
        self._board = board
        # These are short names for objects that `owners` and `turns` own.
        self._now = self.owners.now
        self._partnerships = self.turns.partnerships
        # The last attack, until a conquest ends it.
        self._open_attack: Attack | None = None
        # The source and target of the last attack on the attacker's own side.
        self._last_friendly_battle: tuple[int, int] | None = None

    def follow(self, events: Iterable[Event]) -> None:
        """Apply the next events of the log."""
        handlers: dict[type[Event], Callable[[Any], None]] = {
            Campaign: self.turns.begin_campaign,
            Command: self.turns.take_command,
            Deployment: self._deployment,
            Fortification: self._fortification,
            Attack: self._attack,
            Conquest: self._conquest,
            Trade: self._trade,
            Gift: self._gift,
            Continent: self._continent,
            Elimination: self._elimination,
            Surrender: self._surrender,
            Win: self._win,
            Unreadable: self._unreadable,
        }
        for event in events:
            if handler := handlers.get(type(event)):
                handler(event)

    def finish(self, campaigns: int) -> None:
        """End the log."""
        self.turns.check_idle_campaign()
        if self.owners.campaign <= campaigns:
            self.owners.end_campaign()

    def compare(self, owners: Sequence[int | None]) -> None:
        """Learn the owners from a data file that was saved after the last event followed."""
        for country, owner in enumerate(owners, 1):
            if owner is not None and not self.owners.learn(country, ONLY[owner]):
                self.mismatched_countries.append(country)

    # Learning and reporting

    def _report(self, event: Event, field: str, code: str, message: str, remedy: str) -> None:
        self.findings.append(Finding(event, field, code, message, remedy))

    def _require_owner(
        self, country: int, players: PlayerSet, event: Event, field: str, action: str
    ) -> bool:
        """Learn that one of `players` holds a country. If none can, report it and return False.

        `action` is what comes before the country's name in the message, such as `Red defends`.
        """
        if self.owners.learn(country, players):
            return True
        holders = names_of(self._now[country])
        message = f"{action} {self._board[country].name}, which {holders} holds"
        self._report(event, field, codes.COUNTRY_NOT_HELD, message, EITHER_LINE_IS_WRONG)
        self.owners.add_possibility(country, players)
        return False

    def _use_country(
        self, country: int, players: PlayerSet, event: Event, field: str, verb: str
    ) -> None:
        """Learn that the moving forces use a country, which one of `players` must hold."""
        holders = self._now[country]
        forces = self.turns.forces
        if not self._require_owner(country, players, event, field, f"{names_of(forces)} {verb}"):
            # The `B` line may name the wrong player, so let the holder play the rest of the turn.
            self.turns.set_forces(forces | holders)

    def _objection_to_claim(self, countries: Iterable[int], players: PlayerSet) -> str | None:
        """Learn that these players hold all these countries, or return why they cannot.

        The reason is a phrase such as `Red holds Peru and Brazil`.
        """
        impossible = self.owners.learn_all(countries, players)
        if not impossible:
            return None
        holders = self._now[impossible[0]]
        names = [self._board[one].name for one in impossible if self._now[one] == holders]
        return f"{names_of(holders)} holds {series(names, most=3)}"

    # Moves within a side. A player may deploy on or fortify a partner's country.

    def _deployment(self, event: Deployment) -> None:
        turns = self.turns
        if turns.needs_check:
            turns.check_mover(event)
        if not self._now[event.country] <= turns.side:
            self._use_country(event.country, turns.side, event, "country", "deploys on")

    def _fortification(self, event: Fortification) -> None:
        turns = self.turns
        if turns.needs_check:
            turns.check_mover(event)
        if not self._now[event.source] <= turns.side:
            self._use_country(event.source, turns.side, event, "source", "fortifies from")
        if not self._now[event.target] <= turns.side:
            self._use_country(event.target, turns.side, event, "target", "fortifies")

    def _trade(self, event: Trade) -> None:
        if self.turns.needs_check:
            self.turns.check_mover(event)
        giver = self.turns.forces
        partner = self._partnerships.partners_of(giver)
        if self._now[event.country] == partner:
            # The line may name the two countries in either order.
            giver, partner = partner, giver

        name = names_of(giver)
        gives = self._require_owner(event.country, giver, event, "country", f"{name} trades away")
        gets = self._require_owner(event.other, partner, event, "other", f"{name} trades for")
        self._pass_to_partner(event.country, is_valid=gives and gets)
        self._pass_to_partner(event.other, is_valid=gives and gets)

    def _gift(self, event: Gift) -> None:
        if self.turns.needs_check:
            self.turns.check_mover(event)
        giver = self.turns.forces
        action = f"{names_of(giver)} gives"
        is_valid = self._require_owner(event.country, giver, event, "country", action)
        self._pass_to_partner(event.country, is_valid)

    def _pass_to_partner(self, country: int, is_valid: bool) -> None:
        """Give a country to its holder's partner. After an invalid line, either may have it."""
        if is_valid:
            self.owners.hand_over(country, self._partnerships.partners_of(self._now[country]))
        else:
            self.owners.add_possibility(country, self.turns.side)

    # Battles

    def _attack(self, event: Attack) -> None:
        turns = self.turns
        if turns.needs_check:
            turns.check_mover(event)
        if not self._now[event.source] <= turns.forces:
            self._use_country(event.source, turns.forces, event, "source", "attacks from")
        defender = event.defender
        is_known_holder = self._now[event.target] == ONLY[defender] and defender in turns.seen
        if not is_known_holder or defender in turns.side:
            self._check_defender(event)
        self._open_attack = event

    def _check_defender(self, event: Attack) -> None:
        """Learn that the defender holds the target, unless that cannot be right."""
        defender = ONLY[event.defender]
        self.turns.seen.add(event.defender)
        if self._is_on_own_side(event):
            self._report_attack_on_own_side(event)
            # The defender may be right, and the attacker wrong.
            self.owners.tolerate([event.target], defender)
            self.turns.forget_forces()
        elif event.defender in self.turns.departed:
            self.turns.report_return(defender, event, "defender", "defends")
            self.owners.add_possibility(event.target, defender)
        else:
            action = f"{name_of(event.defender)} defends"
            self._require_owner(event.target, defender, event, "defender", action)

    def _is_on_own_side(self, event: Attack) -> bool:
        """True if the attacker is surely on the side of the defender or of the target's holder."""
        attackers = self._now[event.source]
        if attackers <= self._partnerships.side_of(ONLY[event.defender]):
            return True
        holders = self._now[event.target]
        is_holder_certain = len(holders) == 1 and not self.owners.tolerated[event.target]
        return is_holder_certain and attackers <= self._partnerships.side_of(holders)

    def _report_attack_on_own_side(self, event: Attack) -> None:
        battle = (event.source, event.target)
        if battle == self._last_friendly_battle:
            # A battle may have an `A` line for each roll, and one report is enough.
            return
        self._last_friendly_battle = battle

        attackers = self._now[event.source]
        holders = self._now[event.target]
        if event.defender in holders:
            holders = ONLY[event.defender]
        whose = "their partner's" if attackers.isdisjoint(holders) else "their own"
        message = f"{names_of(attackers)} attacks {self._board[event.target].name}, {whose} country"
        self._report(event, "target", codes.ATTACK_ON_OWN_SIDE, message, EITHER_LINE_IS_WRONG)

    def _conquest(self, event: Conquest) -> None:
        forces = self.turns.forces
        attack = self._open_attack
        if attack is None:
            self.owners.hand_over(event.country, forces)
        elif attack.target == event.country:
            # The conqueror both holds the source and owns the forces, if anybody can do both.
            conquerors = self._now[attack.source]
            if conquerors.isdisjoint(forces):
                conquerors = forces
            elif not conquerors <= forces:
                conquerors &= forces
            self.owners.hand_over(event.country, conquerors)
        else:
            # The country's number may be wrong, and then it was the attack's target that fell.
            self.owners.tolerate([attack.target], forces)
            self.owners.add_possibility(event.country, forces)
        self.turns.claimant = forces
        self._open_attack = None

    # Lines that say something about many countries

    def _continent(self, event: Continent) -> None:
        claimant = self.turns.claimant
        # Partners' countries may count together, so a continent proves only who has it as a side.
        side = self._partnerships.side_of(claimant)
        if objection := self._objection_to_claim(self._board.continent(event.continent), side):
            continent = CONTINENTS[event.continent - 1]
            message = f"{names_of(claimant)} conquers {continent}, but {objection}"
            self._report(event, "continent", codes.FALSE_CONTINENT, message, "the claim is ignored")

    def _elimination(self, event: Elimination) -> None:
        if objection := self._objection_to_claim(ALL_COUNTRIES, ANYONE - ONLY[event.player]):
            message = f"{name_of(event.player)} is eliminated, but {objection}"
            remedy = "the player is kept in the game"
            self._report(event, "player", codes.LEFT_WITH_COUNTRIES, message, remedy)
        else:
            self.turns.leave(event.player, event)

    def _surrender(self, event: Surrender) -> None:
        if event.player == event.victor:
            message = f"{name_of(event.player)} surrenders to themselves"
            remedy = "one of the two numbers is wrong"
            self._report(event, "victor", codes.COUNTRY_NOT_HELD, message, remedy)
            self.owners.tolerate(ALL_COUNTRIES, ANYONE)
            return

        loser = ONLY[event.player]
        victor = ONLY[event.victor]
        if event.player in self.turns.departed:
            self.turns.report_return(loser, event, "player", "surrenders")
        if event.victor in self.turns.departed:
            self.turns.report_return(victor, event, "victor", "gains")

        action = f"{name_of(event.player)} surrenders"
        for country, _ in event.countries:
            holders = self._now[country]
            if self._require_owner(country, loser, event, "countries", action):
                self.owners.hand_over(country, victor)
            else:
                self.owners.hand_over(country, victor | holders)
        self._check_nothing_is_kept(event)

        self.turns.seen.add(event.victor)
        self.turns.claimant = victor
        self.turns.leave(event.player, event)

    def _check_nothing_is_kept(self, event: Surrender) -> None:
        """Learn that a player who surrendered has no country left, or report those they have."""
        loser = ONLY[event.player]
        objection = self._objection_to_claim(ALL_COUNTRIES, ANYONE - loser)
        if objection is None:
            return
        message = f"a surrender lists all of a player's countries, but {objection} too"
        remedy = "the victor is given them all"
        self._report(event, "countries", codes.LEFT_WITH_COUNTRIES, message, remedy)
        for country in ALL_COUNTRIES:
            if self._now[country] == loser:
                self.owners.hand_over(country, ONLY[event.victor])
                self.owners.tolerate([country], ANYONE)

    def _win(self, event: Win) -> None:
        claimant = self.turns.claimant
        winners = self._partnerships.side_of(claimant)
        if objection := self._objection_to_claim(ALL_COUNTRIES, winners):
            message = f"{names_of(claimant)} wins, but {objection}"
            self._report(event, WHOLE_LINE, codes.FALSE_WIN, message, "the game is taken to go on")
            return

        # If the claimant is uncertain, the countries with a known holder may show who won.
        known_sides = set()
        for country in ALL_COUNTRIES:
            if len(self._now[country]) == 1:
                known_sides.add(self._partnerships.side_of(self._now[country]))
        if len(known_sides) == 1:
            winners = known_sides.pop()
        self.turns.end_game(winners, event)

    # Unreadable lines

    def _unreadable(self, event: Unreadable) -> None:
        """Allow for whatever the line may have been, so that it causes no further errors."""
        skipped = examine(event)
        if begins_campaign(event):
            self.turns.begin_campaign(event)
        elif skipped.token == "P":
            self.turns.set_forces(self.turns.side)
        elif not skipped.may_be_a_move:
            return
        elif has_date(event.text):
            # It may be a `B` line with a damaged token.
            self.turns.forget_player()
        elif skipped.token == "K":
            self.turns.forget_claimant()
            self.owners.tolerate(ALL_COUNTRIES, ANYONE)
        elif skipped.token not in ("D", "F", "R"):
            self._allow_for_change_of_owner(skipped)

    def _allow_for_change_of_owner(self, skipped: SkippedLine) -> None:
        """Allow for an unreadable line that may have been a conquest, a trade or a gift."""
        side = self.turns.side
        attacked = {self._open_attack.target} if self._open_attack else set()
        self._open_attack = None

        if skipped.has_lost_a_given_country:
            self.owners.tolerate(ALL_COUNTRIES, side, from_now=True)
        else:
            self.owners.tolerate(skipped.possible_countries | attacked, side, from_now=True)

        changed = attacked if skipped.token == "V" and attacked else skipped.changed_countries
        for country in changed:
            self.owners.add_possibility(country, side)
