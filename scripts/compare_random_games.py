"""Play seeded random games with a released warroom and with this one, and compare every phase.

Usage: python scripts/compare_random_games.py RELEASED_PYTHON [--games N] [--phases N]

RELEASED_PYTHON is the interpreter of an environment in which the release is installed. Each game is
played under every edition of the rules, and the games take the built-in boards in turn. Positions
and results must be equal. Diagnostics must have the same codes and places.

The orders are drawn from the position and the board alone, so that both sides get the same ones.
"""

import argparse
import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

import warroom
from warroom import diplomacy
from warroom.diplomacy import Board, Outcome, Position, Unit

BOARDS = ("standard", "ancmed", "standard", "modern", "pure")
EDITIONS = ("datc", "webdiplomacy", "2023", "2000", "1982", "1971")
# The share of phases that have mistakes among their orders, and of the orders in such a phase.
CARELESS_PHASES = 0.3
MISTAKES = 0.1
# The words in causes that have been changed since the release.
REWORDED = {"is no home centre": "is not a home centre"}


def province_of(location: str) -> str:
    return location.partition("/")[0]


@cache
def moves(board: Board, kind: str, location: str) -> tuple[str, ...]:
    return tuple(sorted(board.moves(kind, location)))


@cache
def reach(board: Board, kind: str, location: str) -> tuple[str, ...]:
    return tuple(sorted({province_of(one) for one in moves(board, kind, location)}))


def crowded_start(name: str, rng: random.Random) -> Position:
    """The opening with more units, many at sea, so that battles and convoys begin at once."""
    start = diplomacy.start(name)
    board = start.board
    units = list(start.units)
    occupied = {unit.province for unit in units}
    for code, province in board.provinces.items():
        if code in occupied or province.terrain == "impassable":
            continue
        kind, share = ("F", 0.7) if province.terrain == "sea" else ("A", 0.5)
        if rng.random() < share:
            units.append(Unit(rng.choice(board.powers), kind, code))
    return Position(board, start.phase, units, start.centers)


class MovementPlanner:
    """Draws orders that work together, as players' do: most supports and convoys match a move."""

    def __init__(self, position: Position, rng: random.Random) -> None:
        self.board = position.board
        self.rng = rng
        self.units = {unit.province: unit for unit in position.units}
        self.orders: dict[Unit, str] = {}
        self.targets: dict[Unit, str] = {}

    def plan(self) -> dict[Unit, str]:
        units = list(self.units.values())
        self.rng.shuffle(units)
        for unit in units:
            if unit.kind == "A" and self.rng.random() < 0.3:
                self.convoy(unit)
        for unit in units:
            if unit not in self.orders and self.rng.random() < 0.5:
                self.move(unit)
        for unit in units:
            if unit not in self.orders and self.rng.random() < 0.95:
                self.support_or_hold(unit)
        return self.orders

    def free_fleets_beside(self, code: str) -> list[Unit]:
        neighbours = [self.units.get(other) for other in neighbours_of(self.board, code)]
        return [
            unit
            for unit in neighbours
            if unit and self.board.provinces[unit.province].terrain == "sea"
            if unit not in self.orders and code in reach(self.board, "F", unit.location)
        ]

    def convoy(self, army: Unit) -> None:
        """Convoy an army by a chain of fleets in which each touches only the place before it."""
        chain: list[Unit] = []
        place, passed = army.province, set[Unit]()
        for _ in range(self.rng.choice((1, 1, 2, 3))):
            beside = self.free_fleets_beside(place)
            choices = [fleet for fleet in beside if fleet not in passed and fleet not in chain]
            if choices:
                passed.update(beside)
                chain.append(self.rng.choice(choices))
                place = chain[-1].province
        if not chain:
            return
        too_near = {code for fleet in chain[:-1] for code in reach(self.board, "F", fleet.location)}
        shores = [
            code
            for code in reach(self.board, "F", place)
            if self.board.provinces[code].terrain == "land"
            if code != army.province and code not in too_near
        ]
        if not shores:
            return
        target = self.targets[army] = self.rng.choice(shores)
        self.orders[army] = f"{army} - {target}{self.rng.choice(('', ' VIA'))}"
        second_route = [
            fleet
            for fleet in self.free_fleets_beside(army.province)
            if target in reach(self.board, "F", fleet.location)
        ]
        for fleet in chain + second_route[:1]:
            if self.rng.random() < 0.9:
                self.orders[fleet] = f"{fleet} C {army} - {target}"

    def move(self, unit: Unit) -> None:
        choices = moves(self.board, unit.kind, unit.location)
        if choices:
            self.targets[unit] = self.rng.choice(choices)
            self.orders[unit] = f"{unit} - {self.targets[unit]}"

    def support_or_hold(self, unit: Unit) -> None:
        near = reach(self.board, unit.kind, unit.location)
        choices = [f"{unit} H"]
        for other, target in self.targets.items():
            if province_of(target) in near:
                choices += [
                    f"{unit} S {other} - {one}" for one in (target, province_of(target))
                ] * 2
        for code in near:
            if other_unit := self.units.get(code):
                place = self.rng.choice((code, other_unit.location))
                choices.append(f"{unit} S {other_unit.kind} {place}")
        self.orders[unit] = self.rng.choice(choices)


@cache
def neighbours_of(board: Board, code: str) -> tuple[str, ...]:
    return tuple(sorted(board.neighbours(code)))


def retreat_orders(position: Position, rng: random.Random) -> dict[Unit, str]:
    orders = {}
    for unit, places in position.dislodged.items():
        if rng.random() < 0.9:
            orders[unit] = rng.choice([f"{unit} D", *(f"{unit} R {one}" for one in places or ())])
    return orders


def adjustment_orders(position: Position, rng: random.Random) -> dict[Unit, str]:
    board, centers = position.board, position.centers or {}
    occupied = {unit.province for unit in position.units}
    orders = {}
    for power in board.powers:
        units = [unit for unit in position.units if unit.power == power]
        owned = [code for code, owner in centers.items() if owner == power]
        due = len(owned) - len(units) + rng.choice((0, 0, 0, 0, 0, 0, -1, 1))
        if due < 0:
            orders |= {unit: f"{unit} D" for unit in rng.sample(units, min(-due, len(units)))}
            continue
        sites = [one for one in owned if board.provinces[one].home == power and one not in occupied]
        for code in rng.sample(sites, min(due, len(sites))):
            unit = Unit(power, rng.choice("AF") if moves(board, "F", code) else "A", code)
            orders[unit] = "WAIVE" if rng.random() < 0.1 else f"{unit} B"
    return orders


def mistake(position: Position, unit: Unit, rng: random.Random) -> tuple[str, str]:
    """A power and an order in the notation of saved games, which is probably illegal."""
    board = position.board
    other = rng.choice(position.units)
    place = rng.choice([*neighbours_of(board, unit.province), rng.choice(list(board.provinces))])
    texts = [
        *(f"{unit} {sign} {place}" for sign in "-R"),
        *(f"{unit} {sign} {other} - {place}" for sign in "SC"),
        *(f"{unit} {sign}" for sign in "HDB"),
        f"{unit} - {place} VIA",
        f"{unit} S {other}",
        f"{unit} S A {place}",
        f"{other} H",
        f"F {place} B",
    ]
    return unit.power, rng.choice(texts)


def random_orders(position: Position, rng: random.Random) -> dict[str, list[str]]:
    if position.phase.kind == "Movement":
        planned = MovementPlanner(position, rng).plan()
    elif position.phase.kind == "Retreats":
        planned = retreat_orders(position, rng)
    else:
        planned = adjustment_orders(position, rng)

    is_careless = rng.random() < CARELESS_PHASES
    orders: dict[str, list[str]] = {}
    for unit, text in planned.items():
        orders.setdefault(unit.power, []).append(text)
        if is_careless and rng.random() < MISTAKES:
            power, wrong = mistake(position, unit, rng)
            orders[power].insert(rng.randint(0, len(orders[power])), wrong)
    return orders


def play(seed: int, edition: str, phases: int) -> Iterator[tuple[dict[str, list[str]], Outcome]]:
    """Yield the orders and the outcome of each phase of one game."""
    rng = random.Random(seed)
    board = BOARDS[seed % len(BOARDS)]
    position = crowded_start(board, rng) if seed % 3 else diplomacy.start(board)
    for _ in range(phases):
        if position.phase == "COMPLETED" or not position.units:
            return
        orders = random_orders(position, rng)
        outcome = diplomacy.adjudicate(position, orders, rules=edition)
        yield orders, outcome
        position = outcome.position


def as_json(outcome: Outcome) -> str:
    """Everything in an outcome that must not change. Only the diagnostics may be in any order."""
    position, results, diagnostics = outcome
    centers = list((position.centers or {}).items())
    state = [position.phase, position.units, centers, list(position.dislodged.items())]
    places = sorted((one.code, one.file, one.line) for one in diagnostics)
    text = json.dumps({"position": state, "results": results, "diagnostics": places})
    for old, new in REWORDED.items():
        text = text.replace(old, new)
    return text


def digest(seed: int, edition: str, phases: int) -> str:
    """A short fingerprint of one whole game."""
    text = "".join(as_json(outcome) for _, outcome in play(seed, edition, phases))
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def record(games: int, phases: int) -> None:
    """Print what the warroom of this interpreter does, with a line for each phase."""
    print(warroom.__file__)
    for seed in range(games):
        for edition in EDITIONS:
            for orders, outcome in play(seed, edition, phases):
                print(seed, edition, json.dumps(orders), as_json(outcome), sep="\t")


def print_difference(released: str, current: str) -> None:
    seed, edition, orders, before = released.split("\t")
    print(f"DIFFERS: game {seed} under the {edition} rules, with the orders {orders}")
    after: dict[str, list[Any]] = json.loads(current.split("\t")[-1])
    for key, items in json.loads(before).items():
        if items != after[key]:
            print(f"  {key}, released: {items}")
            print(f"  {key}, current:  {after[key]}")


def compare(released: Iterator[str], current: Iterator[str]) -> bool:
    """Print the first difference, or else what the games covered. Returns True if all is equal."""
    if next(released) == next(current):
        sys.exit("both interpreters have the same warroom")
    seen = Counter[str]()
    for before, after in zip(released, current, strict=True):
        if before != after:
            print_difference(before, after)
            return False
        seen["phases"] += 1
        for words in ("illegal", "dislodged by", "moves by convoy", "convoy broken", "paradox"):
            seen[f"results with '{words}'"] += before.count(words)
    print("All equal:", ", ".join(f"{number} {what}" for what, number in seen.items()))
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("released_python")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--phases", type=int, default=12)
    parser.add_argument("--record", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.record:
        record(options.games, options.phases)
        return

    # PYTHONPATH could put this checkout in the place of the release.
    isolated = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    arguments = [__file__, *sys.argv[1:], "--record"]
    with tempfile.TemporaryFile("w+") as released, tempfile.TemporaryFile("w+") as current:
        subprocess.run(
            [options.released_python, *arguments], stdout=released, env=isolated, check=True
        )
        subprocess.run([sys.executable, *arguments], stdout=current, check=True)
        released.seek(0)
        current.seek(0)
        sys.exit(0 if compare(released, current) else 1)


if __name__ == "__main__":
    main()
