"""Five ratios to the `diplomacy` package from one run, or a profile of where warroom's time goes.

Usage: python benchmarks/engine.py [FOLDER] [--runs N] [--profile] [--memory]

Every figure is processor time, and each measurement has a new process to itself, so that a first
sight of the games is a real one. The two sides take turns, and the median of the runs is printed.
"""

import argparse
import cProfile
import json
import pstats
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import corpus_check
import first_map
from measuring import (
    MACHINE,
    WARROOM,
    argument_parser,
    command_times,
    medians,
    run,
    seconds,
    write_bytecode,
)

from warroom import diplomacy

CHECKED_GAMES = 200
SELF_PLAY_PHASES = 1000
# A random game seldom ends, so it is given up after this many phases.
PHASES_OF_A_GAME = 50
PEER_RULES = ["NO_PRESS", "POWER_CHOICE", "IGNORE_ERRORS"]


# What is timed. Each function returns the seconds that its work took for one phase.


def recorded_turns(corpus: str) -> list[diplomacy.Turn]:
    return [turn for game in diplomacy.load_all(corpus) for turn in game.turns[:-1]]


def adjudicate_all(turns: list[diplomacy.Turn]) -> None:
    for turn in turns:
        diplomacy.adjudicate(turn.position, turn.orders)


def adjudicate_and_read_all(turns: list[diplomacy.Turn]) -> int:
    """Play each turn, and look at every result and at everything in the next position."""
    size = 0
    for turn in turns:
        position, results, diagnostics = diplomacy.adjudicate(turn.position, turn.orders)
        size += len(position.units) + len(position.centers or ()) + len(position.dislodged)
        size += len(diagnostics)
        for result in results:
            size += len(result.order) + len(result.cause)
    return size


def list_all(turns: list[diplomacy.Turn]) -> None:
    for turn in turns:
        diplomacy.legal_orders(turn.position)


def first_and_warm(work: Callable[[list[diplomacy.Turn]], object], corpus: str) -> list[float]:
    """The time at the first sight of the games, and then at the second.

    The games are loaded again in between, since a position keeps some of what is worked out.
    """
    diplomacy.adjudicate(diplomacy.start(), {"FRANCE": ["Paris holds"]})
    times = []
    for _ in range(2):
        turns = recorded_turns(corpus)
        times.append(seconds(partial(work, turns)) / len(turns))
    return times


def self_play(phases: int = SELF_PLAY_PHASES, seed: int = 0) -> None:
    """Give a random legal order to each unit and each empty home centre, phase after phase."""
    rng = random.Random(seed)
    position = diplomacy.start()
    for number in range(phases):
        if position.phase.is_completed or number % PHASES_OF_A_GAME == 0:
            position = diplomacy.start()
        orders = {}
        for power in position.board.powers:
            choices = diplomacy.legal_orders(position, power).values()
            orders[power] = [rng.choice(texts) for texts in choices]
            if position.phase.is_adjustment:
                del orders[power][adjustments_due(position, power) :]
        position = diplomacy.adjudicate(position, orders).position


def adjustments_due(position: diplomacy.Position, power: str) -> int:
    centers = list((position.centers or {}).values()).count(power)
    return abs(centers - sum(unit.power == power for unit in position.units))


def peer_on_records(corpus: str) -> list[float]:
    """The peer's time to play a recorded phase, and to list the legal orders in it."""
    from diplomacy import Game

    playing = listing = 0.0
    phases = 0
    for line in Path(corpus).read_text("utf-8").splitlines():
        game = Game(rules=PEER_RULES)
        for phase in json.loads(line)["phases"][:-1]:
            if game.get_current_phase() != phase["name"]:
                continue
            start = time.process_time()
            game.get_all_possible_orders()
            listed = time.process_time()
            for power, orders in phase["orders"].items():
                game.set_orders(power, orders or [])
            game.process()
            playing += time.process_time() - listed
            listing += listed - start
            phases += 1
    return [playing / phases, listing / phases]


def peer_self_play() -> list[float]:
    from diplomacy import Game

    def play() -> None:
        rng = random.Random(0)
        game = Game(rules=PEER_RULES)
        for number in range(SELF_PLAY_PHASES):
            if game.is_game_done or number % PHASES_OF_A_GAME == 0:
                game = Game(rules=PEER_RULES)
            possible = game.get_all_possible_orders()
            for name, power in game.powers.items():
                places = game.get_orderable_locations(name)
                orders = [rng.choice(possible[place]) for place in places if possible[place]]
                if game.phase_type == "A":
                    del orders[abs(len(power.centers) - len(power.units)) :]
                game.set_orders(name, orders)
            game.process()

    Game()  # This loads the board.
    return [seconds(play) / SELF_PLAY_PHASES]


def own_self_play() -> list[float]:
    self_play(1)  # This loads the board and the modules.
    return [seconds(self_play) / SELF_PLAY_PHASES]


PARTS: dict[str, Callable[[str], list[float]]] = {
    "adjudicate": lambda corpus: first_and_warm(adjudicate_all, corpus),
    "read": lambda corpus: first_and_warm(adjudicate_and_read_all, corpus),
    "legal": lambda corpus: first_and_warm(list_all, corpus),
    "peer": peer_on_records,
    "self-play": lambda _: own_self_play(),
    "peer self-play": lambda _: peer_self_play(),
}


# Running and reporting


def run_part(name: str, corpus: str) -> Any:
    command = [sys.executable, __file__, "--part", name, corpus]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def one_round(corpus: str, large: str) -> dict[str, Sequence[float]]:
    """The seconds of warroom and of the peer, for each kind of work."""
    peer_playing, peer_listing = run_part("peer", corpus)
    rows = {}
    for title, part, peer in [
        ("adjudicate", "adjudicate", peer_playing),
        ("adjudicate, reading every result", "read", peer_playing),
        ("legal_orders", "legal", peer_listing),
    ]:
        first, warm = run_part(part, corpus)
        rows[f"{title}, first sight"] = first, peer
        rows[f"{title}, warm"] = warm, peer
    rows["random self-play"] = (*run_part("self-play", corpus), *run_part("peer self-play", corpus))

    python = [sys.executable, "-c"]
    rows[f"check --jobs 1, {CHECKED_GAMES} games"] = (
        run(WARROOM, "check", "--jobs", "1", large).seconds,
        run(*python, corpus_check.PEER, large).seconds,
    )
    shows = [[WARROOM, "show", first_map.GAME], [*python, first_map.PEER, first_map.GAME]]
    rows["start to first map"] = command_times(shows, runs=5)
    return rows


def print_ratios(corpus: str, large: str, runs: int) -> None:
    rounds = [one_round(corpus, large) for _ in range(runs)]
    print(MACHINE)
    print(f"{f'Median of {runs} runs':48}{'warroom':>12}{'diplomacy':>14}{'ratio':>8}")
    for title in rounds[0]:
        ours, theirs = medians(one[title] for one in rounds)
        print(f"{title:48}{ours * 1000:9.3f} ms{theirs * 1000:11.3f} ms{theirs / ours:7.1f}x")


def print_profiles(corpus: str) -> None:
    turns = recorded_turns(corpus)
    works: dict[str, Callable[[], object]] = {
        "adjudicate": lambda: adjudicate_and_read_all(turns),
        "legal_orders": lambda: list_all(turns),
        "random self-play": self_play,
        "check": lambda: [game.check() for game in diplomacy.load_all(corpus)],
    }
    for title, work in works.items():
        work()
        profile = cProfile.Profile()
        profile.runcall(work)
        print(f"===== {title}, warm")
        pstats.Stats(profile).strip_dirs().sort_stats("tottime").print_stats(15)


def print_memory() -> None:
    """Show the peak memory of one process as it plays a million random phases."""
    for hundred_thousands in range(1, 11):
        self_play(100_000, seed=hundred_thousands)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{hundred_thousands * 100_000:9,} phases: {peak:.1f} MiB", flush=True)


def main() -> None:
    parser = argument_parser(__doc__, runs=3)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--profile", action="store_true", help="show where warroom's time goes")
    parser.add_argument("--memory", action="store_true", help="play a million random phases")
    parser.add_argument("--part", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.part:
        name, corpus = options.part
        print(json.dumps(PARTS[name](corpus)))
        return
    if options.memory:
        print_memory()
        return

    write_bytecode()
    lines = corpus_check.game_lines(options.folder)
    with tempfile.TemporaryDirectory() as folder:
        corpus = corpus_check.write_corpus(Path(folder, "corpus.jsonl"), lines, len(lines))
        print(f"{len(lines)} games, {len(recorded_turns(corpus))} phases")
        if options.profile:
            print_profiles(corpus)
        else:
            large = corpus_check.write_corpus(Path(folder, "large.jsonl"), lines, CHECKED_GAMES)
            print_ratios(corpus, large, options.runs)


if __name__ == "__main__":
    main()
