"""Whole legal games from a seed, with the true board at every campaign. No part of the public API.

It writes its lines itself and shares only the board with the reader, so each checks the other.
"""

import random
from collections import Counter
from datetime import datetime, timedelta
from itertools import compress, pairwise
from typing import NamedTuple

from warroom.globalwar.maps import built_in

_BONUSES = (3, 7, 2, 5, 5, 2)
_SETS = (4, 6, 8, 10, 12, 15)
_NAMES = ("Red", "Blue", "Green", "Gold", "Grey", "Violet")
_EPOCH = datetime(1985, 1, 1)


class Habits(NamedTuple):
    """One answer to each question about the log that nobody can settle.

    `casualties` is `roll` for an A and an R a roll, `rolls` for one A and an R a roll, and `battle`
    for one of each. `last_roll` is `logged`, `omitted`, or `battle` for no R at all before a V.
    `command` is `text` where B and P both name the commander, `partner` where P names the absent
    partner, and `absent` where B does.
    """

    casualties: str = "roll"
    last_roll: str = "logged"
    attacker_first: bool = False
    armies_stay: bool = True
    command: str = "text"
    team_tokens: bool = True
    blanks: str = " "


class Truth(NamedTuple):
    owners: dict[int, int]
    armies: dict[int, int]


class Simulation:
    """`history` has the deal and the board after each campaign. `teams` makes a game of six."""

    def __init__(
        self, seed: int, players: int = 4, teams: bool = False, habits: Habits | None = None
    ):
        self._random, self._habits = random.Random(seed), habits or Habits()
        self._board = built_in.world()
        self._near = {p.number: self._board.neighbours(p.number) for p in self._board.countries}
        self.players = list(range(1, (6 if teams else players) + 1))
        seats = self._random.sample(self.players, len(self.players))
        self.partners = {p: seats[n ^ 1] for n, p in enumerate(seats)} if teams else {}
        countries = self._random.sample(list(self._near), len(self._near))
        self._owners = {c: seats[n % len(seats)] for n, c in enumerate(countries)}
        self._armies = {country: self._random.randint(1, 4) for country in countries}
        self._cards = dict.fromkeys(self.players, 0)
        self._sets = self._spared = 0
        self._now = datetime(1989, 7, 16, 22, 42)
        self._last_turns = dict.fromkeys(self.players, self._now)
        self.winners: list[int] = []
        self.lines = [f"Synthetic game started {self._date()}"]
        self.history = [Truth(dict(self._owners), dict(self._armies))]

    def play(self, campaigns: int = 10_000, is_endless: bool = False) -> "Simulation":
        """Until the game is won. In an endless game nobody loses their last few countries."""
        self._spared = 5 if is_endless else 0
        while not self.winners and len(self.history) <= campaigns:
            alive = sorted(set(self._owners.values()))
            waiting = sorted(alive, key=self._last_turns.__getitem__)
            self._campaign(self._random.choice(waiting[:2]))
            self.history.append(Truth(dict(self._owners), dict(self._armies)))
        return self

    def log(self) -> bytes:
        return "".join(f"{line}\r\n" for line in self.lines).encode("cp437") + b"\x1a"

    def data(self, hides_names: bool = False) -> bytes:
        def day(date: datetime) -> str:
            return f"{(date - _EPOCH) / timedelta(days=1):17.10E}"

        status = 1 + bool(self.winners) + 3 * bool(self.partners) + 100 * hides_names
        values: list[object] = [status, day(self._now)]
        for player, name in enumerate(_NAMES, 1):
            if player in self.players:
                values += [name, "T", day(self._last_turns[player]), self._cards[player], 0, 0]
            else:
                values += ["NONE", "F", day(_EPOCH), 0, 0, 0]
        values.append(self._sets)
        for country in sorted(self._owners):
            values += [self._armies[country], self._owners[country]]
        values += ["SECRET1", "SECRET2", "SECRET3", 1]
        return "".join(f"{value}\r\n" for value in values).encode()

    def _date(self) -> str:
        now = self._now
        clock = f"{now.hour % 12 or 12}:{now:%M} {'pm' if now.hour > 11 else 'am'}"
        return f"{now.ctime()[:7]} {now.day}, {now.year} {clock}"

    def _write(self, *fields: object) -> None:
        self.lines.append(self._habits.blanks.join(map(str, fields)))

    def _happens(self, chance: float) -> bool:
        return self._random.random() < chance

    def _held(self, *players: int | None) -> list[int]:
        return sorted(country for country, owner in self._owners.items() if owner in players)

    def _side(self, player: int) -> tuple[int, int]:
        return player, self.partners.get(player, player)

    def _foes(self, country: int) -> list[int]:
        side = self._side(self._owners[country])
        return [other for other in self._near[country] if self._owners[other] not in side]

    def _campaign(self, player: int) -> None:
        self._now += timedelta(minutes=self._random.randint(150, 900))
        self._last_turns[player] = self._now
        partner = self.partners.get(player, 0)
        deals = self._habits.team_tokens and bool(self._held(partner))
        self._write(".")
        if deals and self._happens(0.15):
            self._write("B", player if self._habits.command == "absent" else partner, self._date())
            self._write("P", player if self._habits.command == "partner" else partner)
        else:
            self._write("B", player, self._date())
        if self._happens(0.04):
            self.lines.append(f"; {self._random.choice(['Good luck, all.', 'Truce?', 'Ouch.'])}")
        if not self._spared and len(self._held(player)) < 4 and self._happens(0.15):
            self._surrender(player)
            return
        self._deploy(player)
        if deals and self._happens(0.2):
            self._deal(player, partner)
        if self._happens(0.05):
            self.lines += ["-", "+"]
        held = len(self._held(player))
        while not self.winners and self._fight(player):
            pass
        self._cards[player] += len(self._held(player)) > held
        if not self.winners:
            self._fortify(player)

    def _deploy(self, player: int) -> None:
        held = self._held(player)
        whole = (set(self._board.continent(n)) <= set(held) for n in range(1, len(_BONUSES) + 1))
        new = max(len(held) // 3, 3) + sum(compress(_BONUSES, whole))
        if self._cards[player] >= 3:
            self._cards[player] -= 3
            armies = _SETS[min(self._sets, len(_SETS) - 1)]
            self._sets, new = self._sets + 1, new + armies
            self._write("S", armies)
        places = self._held(*self._side(player)) if self._happens(0.3) else held
        front = [country for country in places if self._foes(country)] or places
        while new:
            country, armies = self._random.choice(front), self._random.randint((new + 1) // 2, new)
            self._armies[country] += armies
            new -= armies
            self._write("D", armies, country, self._armies[country])

    def _deal(self, player: int, partner: int) -> None:
        owners, armies = self._owners, self._armies
        mine, theirs = (self._random.choice(self._held(one)) for one in (player, partner))
        if self._happens(0.5):
            self._write("T", mine, armies[mine], theirs, armies[theirs])
            owners[mine], owners[theirs] = partner, player
            if not self._habits.armies_stay:
                armies[mine], armies[theirs] = armies[theirs], armies[mine]
        elif len(self._held(player)) > 1:
            self._write("G", mine, armies[mine])
            owners[mine] = partner

    def _fight(self, player: int) -> bool:
        armies, sizes = self._armies, Counter(self._owners.values())
        chances = [
            (source, target)
            for source in self._held(player)
            for target in self._foes(source)
            if armies[source] > armies[target] + 1 and sizes[self._owners[target]] > self._spared
        ]
        if not chances or self._happens(0.08):
            return False
        source, target = self._random.choice(chances)
        self._roll_out(source, target, self._random.choice([1, 1, 2, 3]))
        if not armies[target]:
            self._conquer(player, source, target)
        return True

    def _roll_out(self, source: int, target: int, keep: int) -> None:
        """Roll until the target falls or the source is down to `keep`, which may be at once."""
        armies, habits = self._armies, self._habits
        states = [(armies[source], armies[target])]
        while armies[target] and armies[source] > keep:
            dice = [
                sorted((self._random.randint(1, 6) for _ in range(number)), reverse=True)
                for number in (min(armies[source] - 1, 3), min(armies[target], 2))
            ]
            for attack, defence in zip(*dice, strict=False):
                armies[target if attack > defence else source] -= 1
            states.append((armies[source], armies[target]))
        if habits.casualties == "battle":
            del states[1:-1]
        rolls = list(pairwise(states))
        logged = len(rolls)
        if not armies[target] and habits.last_roll != "logged":
            logged = logged - 1 if habits.last_roll == "omitted" else 0
        for index, (before, after) in enumerate(rolls or [(states[0], states[0])]):
            if index == 0 or (habits.casualties == "roll" and 0 < index <= logged):
                self._write("A", target, before[1], self._owners[target], source, before[0])
            if index < logged:
                sides = [(target, before[1] - after[1]), (source, before[0] - after[0])]
                one, other = reversed(sides) if habits.attacker_first else sides
                self._write("R", *one, *other)

    def _conquer(self, player: int, source: int, target: int) -> None:
        loser, spare = self._owners[target], self._armies[source] - 1
        moved = self._random.randint((spare + 1) // 2, spare)
        self._owners[target], self._armies[target] = player, moved
        self._armies[source] -= moved
        self._write("V", target, moved)
        continent = self._board[target].continent
        if all(self._owners[country] == player for country in self._board.continent(continent)):
            self._write("C", continent)
        if not self._held(loser):
            self._write("E", loser)
            self._write("O", self._cards[loser])
            self._take_over(player, loser)

    def _surrender(self, player: int) -> None:
        victor = self._random.choice(sorted(set(self._owners.values()) - set(self._side(player))))
        held = self._held(player)
        counts = (field for country in held for field in (country, self._armies[country]))
        self._write("K", player, victor, self._cards[player], *counts)
        self._owners.update(dict.fromkeys(held, victor))
        self._take_over(victor, player)

    def _take_over(self, victor: int, loser: int) -> None:
        self._cards[victor] += self._cards[loser]
        self._cards[loser] = 0
        if set(self._owners.values()) <= set(self._side(victor)):
            self.winners = sorted(set(self._side(victor)))
            self._write("W")

    def _fortify(self, player: int) -> None:
        sources = [country for country in self._held(player) if self._armies[country] > 1]
        if sources:
            source = max(sources, key=lambda c: (not self._foes(c), self._armies[c]))
            friends = [other for other in self._near[source] if other not in self._foes(source)]
            if friends:
                target = self._random.choice([c for c in friends if self._foes(c)] or friends)
                most = self._armies[source] - 1
                moved = self._random.randint(1, most) if self._foes(source) else most
                self._armies[source] -= moved
                self._armies[target] += moved
                self._write("F", target, moved, source)


def demo() -> Simulation:
    """The game in `samples`: half played, so that its map has something to show."""
    return Simulation(seed=7, habits=Habits(casualties="battle")).play(campaigns=20)
