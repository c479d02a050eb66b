"""What the tests of running a game share. They work on `game.txt` in the current folder."""

import json
from pathlib import Path

import warroom

from support import run

SPRING = "France\nA Par - Bur\nA Mar - Spa\nGermany\nA Mun - Ruh\n"
FALL = "France\nA Bur - Bel\nGermany\nA Ruh - Hol\n"
ROSTER = "Player: France secret-f@example.org, dov\nPlayer: Germany Dov Ash <secret-g@example.org>"


def write(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def game_with(settings="", *options):
    """Begin a game, and type some lines below `Board:`."""
    assert run("diplomacy", "new", *options, "-o", "game.txt").exit_code == 0
    if settings:
        type_in(settings)
    return Path("game.txt")


def type_in(settings):
    first, rest = Path("game.txt").read_text().split("\n", 1)
    write("game.txt", f"{first}\n{settings}\n{rest}")


def play(letter, *options):
    return run("diplomacy", "play", "game.txt", write("letter.txt", letter), *options)


def played(letter, *options):
    result = play(letter, *options)
    assert result.exit_code == 0, result.output
    return result


def last_position():
    return warroom.load("game.txt", strict=True)[-1]


def orders_json(letter, *options):
    arguments = ["game.txt", write("letter.txt", letter), "--format", "json", *options]
    return json.loads(run("diplomacy", "orders", *arguments).stdout)


def summary(game):
    return [
        (turn.position, {p: sorted(o) for p, o in turn.orders.items() if o}) for turn in game.turns
    ]
