"""Plays whole legal games of Global War from a seed, and records the true board throughout.

It writes its log lines itself, and shares only the board with warroom, so each checks the other.
The sample game in warroom comes from here, so the order of the random choices must not change.
"""

import random
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from warroom.globalwar.maps import built_in

# The armies for holding each continent, by its number.
_CONTINENT_BONUSES = {1: 3, 2: 7, 3: 2, 4: 5, 5: 5, 6: 2}
# The armies for the first set of commendations that is cashed, the second, and so on.
_SET_VALUES = (4, 6, 8, 10, 12, 15)
_SET_SIZE = 3
_NAMES = ("Red", "Blue", "Green", "Gold", "Grey", "Violet")
_COMMENTS = ["Good luck, all.", "Truce?", "Ouch."]
_EPOCH = datetime(1985, 1, 1)
# In an endless game, a player with this many countries or fewer is not attacked.
_PROTECTED_SIZE = 5


class Habits(NamedTuple):
    """One answer to each question about the log's format that nobody can settle.

    Attributes:
        casualties: `roll` for an A and an R line for each roll, `rolls` for one A and then an R
            for each roll, or `battle` for one of each in all.
        last_roll: The roll that takes a country is `logged` or `omitted`. With `battle`, there is
            no R at all before a V.
        attacker_first: Whether an R line names the attacker's country first.
        armies_stay: Whether armies stay in their countries in a trade, or are swapped.
        command: With `text`, both B and P name the commander. With `partner`, P names the absent
            partner, and with `absent`, B does.
        team_tokens: Whether partners ever trade, give countries or take command.
        blanks: What separates the fields of a line.
    """

    casualties: str = "roll"
    last_roll: str = "logged"
    attacker_first: bool = False
    armies_stay: bool = True
    command: str = "text"
    team_tokens: bool = True
    blanks: str = " "


class Truth(NamedTuple):
    """The real owner and armies of each country, by its number."""

    owners: dict[int, int]
    armies: dict[int, int]


class _Strengths(NamedTuple):
    """The armies on the two countries of a battle."""

    source: int
    target: int


def _log_date(date: datetime) -> str:
    """A date as the log writes it, such as `Sun Jul 16, 1989 10:42 pm`."""
    weekday, month, *_ = date.ctime().split()
    hour = date.hour % 12 or 12
    half = "am" if date.hour < 12 else "pm"
    return f"{weekday} {month} {date.day}, {date.year} {hour}:{date:%M} {half}"


def _data_date(date: datetime) -> str:
    """A date as the data file writes it, such as ` 1.6579458333E+03`."""
    return f"{(date - _EPOCH) / timedelta(days=1):17.10E}"


class Simulation:
    """One game. With `teams`, it has six players whatever `players` says.

    `lines` is the log so far, and `history` has the true board at the deal and after each campaign.
    """

    def __init__(
        self, seed: int, players: int = 4, teams: bool = False, habits: Habits | None = None
    ):
        self._random = random.Random(seed)
        self._habits = habits or Habits()
        self._board = built_in.world()
        countries = [country.number for country in self._board.countries]
        self._neighbours = {country: self._board.neighbours(country) for country in countries}

        self.players = list(range(1, (6 if teams else players) + 1))
        seats = self._shuffled(self.players)
        self.partners: dict[int, int] = {}
        if teams:
            for one, other in zip(seats[::2], seats[1::2], strict=True):
                self.partners[one] = other
                self.partners[other] = one

        deck = self._shuffled(countries)
        self._owners = {country: seats[index % len(seats)] for index, country in enumerate(deck)}
        self._armies = {country: self._random.randint(1, 4) for country in deck}
        self._commendations = dict.fromkeys(self.players, 0)
        self._sets_cashed = 0
        self._is_endless = False
        self._now = datetime(1989, 7, 16, 22, 42)
        self._last_turns = dict.fromkeys(self.players, self._now)

        self.winners: list[int] = []
        self.lines = [f"Synthetic game started {_log_date(self._now)}"]
        self.history = [self._truth()]

    def play(self, campaigns: int = 10_000, is_endless: bool = False) -> "Simulation":
        """Play until the game is won or has had this many campaigns in all.

        In an endless game, nobody surrenders or loses their last few countries.
        """
        self._is_endless = is_endless
        while not self.winners and len(self.history) <= campaigns:
            alive = sorted(set(self._owners.values()))
            longest_waiting = sorted(alive, key=lambda player: self._last_turns[player])
            self._play_campaign(self._random.choice(longest_waiting[:2]))
            self.history.append(self._truth())
        return self

    def log(self) -> bytes:
        """The log file, as DOS would save it."""
        return "".join(f"{line}\r\n" for line in self.lines).encode("cp437") + b"\x1a"

    def data(self, hides_names: bool = False, names: Sequence[str] = _NAMES) -> bytes:
        """The data file for the present moment. `names` has one for each of the six seats."""
        status = 2 if self.winners else 1
        if self.partners:
            status += 3
        if hides_names:
            status += 100

        values: list[object] = [status, _data_date(self._now)]
        for player, name in enumerate(names, 1):
            if player in self.players:
                last_turn = _data_date(self._last_turns[player])
                values += [name, "T", last_turn, self._commendations[player], 0, 0]
            else:
                values += ["NONE", "F", _data_date(_EPOCH), 0, 0, 0]
        values.append(self._sets_cashed)
        for country in sorted(self._owners):
            values += [self._armies[country], self._owners[country]]
        values += ["SECRET1", "SECRET2", "SECRET3", 1]
        return "".join(f"{value}\r\n" for value in values).encode("cp437")

    # Helpers

    def _truth(self) -> Truth:
        return Truth(dict(self._owners), dict(self._armies))

    def _write(self, *fields: object) -> None:
        self.lines.append(self._habits.blanks.join(map(str, fields)))

    def _shuffled(self, items: list[int]) -> list[int]:
        return self._random.sample(items, len(items))

    def _happens(self, chance: float) -> bool:
        return self._random.random() < chance

    def _at_least_half_of(self, number: int) -> int:
        return self._random.randint((number + 1) // 2, number)

    def _countries_of(self, *players: int) -> list[int]:
        return sorted(country for country, owner in self._owners.items() if owner in players)

    def _side(self, player: int) -> set[int]:
        return {player, self.partners.get(player, player)}

    def _enemy_neighbours(self, country: int) -> list[int]:
        side = self._side(self._owners[country])
        return [other for other in self._neighbours[country] if self._owners[other] not in side]

    def _on_the_front(self, countries: list[int]) -> list[int]:
        """Those of the countries that border an enemy, or all of them if none does."""
        front = [country for country in countries if self._enemy_neighbours(country)]
        return front if front else countries

    def _holds_continent(self, player: int, continent: int) -> bool:
        return all(self._owners[country] == player for country in self._board.continent(continent))

    # One campaign

    def _play_campaign(self, player: int) -> None:
        self._now += timedelta(minutes=self._random.randint(150, 900))
        self._last_turns[player] = self._now
        partner = self.partners.get(player)
        uses_team_tokens = self._habits.team_tokens and partner in self._owners.values()

        self._write(".")
        if uses_team_tokens and self._happens(0.15):
            self._begin_under_command(player, commander=partner)
        else:
            self._write("B", player, _log_date(self._now))
        if self._happens(0.04):
            self.lines.append(f"; {self._random.choice(_COMMENTS)}")
        if not self._is_endless and len(self._countries_of(player)) < 4 and self._happens(0.15):
            self._surrender(player)
            return

        self._deploy(player)
        if uses_team_tokens and self._happens(0.2):
            self._trade_or_give(player, partner)
        if self._happens(0.05):
            self.lines += ["-", "+"]
        countries_before = len(self._countries_of(player))
        while not self.winners and (battle := self._choose_battle(player)):
            self._fight(*battle)
        if len(self._countries_of(player)) > countries_before:
            self._commendations[player] += 1
        if not self.winners:
            self._fortify(player)

    def _begin_under_command(self, absent: int, commander: int) -> None:
        command = self._habits.command
        self._write("B", absent if command == "absent" else commander, _log_date(self._now))
        self._write("P", absent if command == "partner" else commander)

    def _reinforcements(self, player: int) -> int:
        """The new armies for a campaign. Any set of commendations is cashed."""
        armies = max(len(self._countries_of(player)) // 3, 3)
        for continent, bonus in _CONTINENT_BONUSES.items():
            if self._holds_continent(player, continent):
                armies += bonus
        if self._commendations[player] >= _SET_SIZE:
            self._commendations[player] -= _SET_SIZE
            value = _SET_VALUES[min(self._sets_cashed, len(_SET_VALUES) - 1)]
            self._sets_cashed += 1
            self._write("S", value)
            armies += value
        return armies

    def _deploy(self, player: int) -> None:
        left = self._reinforcements(player)
        owners = self._side(player) if self._happens(0.3) else {player}
        front = self._on_the_front(self._countries_of(*owners))
        while left:
            country = self._random.choice(front)
            armies = self._at_least_half_of(left)
            self._armies[country] += armies
            left -= armies
            self._write("D", armies, country, self._armies[country])

    def _trade_or_give(self, player: int, partner: int) -> None:
        armies = self._armies
        mine = self._random.choice(self._countries_of(player))
        theirs = self._random.choice(self._countries_of(partner))
        if self._happens(0.5):
            self._write("T", mine, armies[mine], theirs, armies[theirs])
            self._owners[mine] = partner
            self._owners[theirs] = player
            if not self._habits.armies_stay:
                armies[mine], armies[theirs] = armies[theirs], armies[mine]
        elif len(self._countries_of(player)) > 1:
            self._write("G", mine, armies[mine])
            self._owners[mine] = partner

    def _fortify(self, player: int) -> None:
        armies = self._armies
        sources = [country for country in self._countries_of(player) if armies[country] > 1]
        if not sources:
            return
        # Move the largest force that is away from the front, or else the largest of all.
        source = max(sources, key=lambda one: (not self._enemy_neighbours(one), armies[one]))
        enemies = self._enemy_neighbours(source)
        friends = [other for other in self._neighbours[source] if other not in enemies]
        if not friends:
            return
        target = self._random.choice(self._on_the_front(friends))
        spare = armies[source] - 1
        moved = self._random.randint(1, spare) if enemies else spare
        armies[source] -= moved
        armies[target] += moved
        self._write("F", target, moved, source)

    # Battles

    def _choose_battle(self, player: int) -> tuple[int, int] | None:
        """A source and a target that favour the player, or None to stop attacking."""
        sizes = Counter(self._owners.values())
        battles = []
        for source in self._countries_of(player):
            for target in self._enemy_neighbours(source):
                is_protected = self._is_endless and sizes[self._owners[target]] <= _PROTECTED_SIZE
                if self._armies[source] > self._armies[target] + 1 and not is_protected:
                    battles.append((source, target))
        if not battles or self._happens(0.08):
            return None
        return self._random.choice(battles)

    def _fight(self, source: int, target: int) -> None:
        """Roll until the target falls or the attacker gives up, which may be before any roll."""
        armies = self._armies
        reserve = self._random.choice([1, 1, 2, 3])
        states = [_Strengths(armies[source], armies[target])]
        while armies[target] and armies[source] > reserve:
            attack_dice = self._throw(min(armies[source] - 1, 3))
            defence_dice = self._throw(min(armies[target], 2))
            for attack, defence in zip(attack_dice, defence_dice, strict=False):
                loser = target if attack > defence else source
                armies[loser] -= 1
            states.append(_Strengths(armies[source], armies[target]))

        self._write_battle(source, target, states)
        if armies[target] == 0:
            self._conquer(source, target)

    def _throw(self, dice: int) -> list[int]:
        return sorted((self._random.randint(1, 6) for _ in range(dice)), reverse=True)

    def _write_battle(self, source: int, target: int, states: list[_Strengths]) -> None:
        """Write the A and R lines. `states` has the armies at first and after each roll."""
        habits = self._habits
        if habits.casualties == "battle":
            del states[1:-1]
        rolls = list(pairwise(states))
        is_taken = states[-1].target == 0
        logged_rolls = len(rolls)
        if is_taken and habits.last_roll == "omitted":
            logged_rolls -= 1
        elif is_taken and habits.last_roll == "battle":
            logged_rolls = 0

        self._write_attack(source, target, states[0])
        for number, (before, after) in enumerate(rolls[:logged_rolls], 1):
            source_losses = (source, before.source - after.source)
            target_losses = (target, before.target - after.target)
            if habits.attacker_first:
                self._write("R", *source_losses, *target_losses)
            else:
                self._write("R", *target_losses, *source_losses)
            if habits.casualties == "roll" and number < len(rolls):
                self._write_attack(source, target, after)

    def _write_attack(self, source: int, target: int, armies: _Strengths) -> None:
        self._write("A", target, armies.target, self._owners[target], source, armies.source)

    def _conquer(self, source: int, target: int) -> None:
        player = self._owners[source]
        loser = self._owners[target]
        moved = self._at_least_half_of(self._armies[source] - 1)
        self._owners[target] = player
        self._armies[target] = moved
        self._armies[source] -= moved
        self._write("V", target, moved)

        continent = self._board[target].continent
        if self._holds_continent(player, continent):
            self._write("C", continent)
        if not self._countries_of(loser):
            self._write("E", loser)
            self._write("O", self._commendations[loser])
            self._put_out(loser, victor=player)

    # Leaving the game

    def _surrender(self, player: int) -> None:
        victor = self._random.choice(sorted(set(self._owners.values()) - self._side(player)))
        fields = [player, victor, self._commendations[player]]
        for country in self._countries_of(player):
            fields += [country, self._armies[country]]
            self._owners[country] = victor
        self._write("K", *fields)
        self._put_out(player, victor)

    def _put_out(self, loser: int, victor: int) -> None:
        """Give the victor the loser's commendations, and end the game if one side is left."""
        self._commendations[victor] += self._commendations[loser]
        self._commendations[loser] = 0
        if set(self._owners.values()) <= self._side(victor):
            self.winners = sorted(self._side(victor))
            self._write("W")


def demo() -> Simulation:
    """The sample game that comes with warroom. It is half played, so its map has much to show."""
    return Simulation(seed=7, habits=Habits(casualties="battle")).play(campaigns=20)


def write_folder(folder: Path, games: int) -> list[Simulation]:
    """Write some games as a BBS has them. Every third is won, and every fourth has teams."""
    simulations = []
    for number in range(1, games + 1):
        game = Simulation(number, players=3 + number % 4, teams=number % 4 == 0)
        game.play(10_000 if number % 3 == 0 else 10 + 2 * number)
        (folder / f"WAR{number:02}.LOG").write_bytes(game.log())
        (folder / f"WAR{number:02}.DAT").write_bytes(game.data())
        simulations.append(game)
    return simulations
