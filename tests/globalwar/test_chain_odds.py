"""The odds of attacking several countries in turn."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from warroom import globalwar

from support import run


@cache
def throws(attack_dice, defence_dice):
    """The chance of each pair of losses, from every way that the dice can fall."""
    ways = Counter()
    for dice in product(range(6), repeat=attack_dice + defence_dice):
        pairs = list(
            zip(sorted(dice[:attack_dice])[::-1], sorted(dice[attack_dice:])[::-1], strict=False)
        )
        kills = sum(ours > theirs for ours, theirs in pairs)
        ways[len(pairs) - kills, kills] += 1
    return {losses: Fraction(count, ways.total()) for losses, count in ways.items()}


@cache
def endings(attackers, chain):
    """The exact chance of each ending: the attackers that are left, and the chain that is left."""
    if chain[0] == 0:
        return {(attackers, ()): 1} if len(chain) == 1 else endings(attackers - 1, chain[1:])
    if attackers == 0:
        return {(0, chain): 1}
    chances = Counter()
    for (lost, killed), share in throws(min(attackers, 3), min(chain[0], 2)).items():
        for ending, chance in endings(attackers - lost, (chain[0] - killed, *chain[1:])).items():
            chances[ending] += share * chance
    return chances


def wins(attackers, chain):
    return {left: chance for (left, rest), chance in endings(attackers, chain).items() if not rest}


@pytest.mark.parametrize("attackers", [1, 2, 3, 7, 12])
@pytest.mark.parametrize("chain", [(4,), (1, 1), (3, 2, 5), (1, 6, 1, 2)], ids=str)
def test_a_chain_agrees_with_brute_force(attackers, chain):
    data = json.loads(run("globalwar", "odds", attackers, *chain, "--format", "json").stdout)
    assert len(data["steps"]) == len(chain)
    for length, step in enumerate(data["steps"], 1):
        chances = wins(attackers, chain[:length])
        win = sum(chances.values())
        survivors = sum(left * chance for left, chance in chances.items()) / win if win else None
        assert (step["win"], step["survivors"]) == pytest.approx((win, survivors), abs=1e-12)

    losses = kills = 0
    for (left, rest), chance in endings(attackers, chain).items():
        garrisons = len(chain) - max(len(rest), 1)
        losses += chance * (attackers - left - garrisons)
        kills += chance * (sum(chain) - sum(rest))
    expected = (attackers, sum(chain), win, losses, kills)
    assert globalwar.odds(attackers, *chain) == pytest.approx(expected, abs=1e-12)
    assert data["win"] == pytest.approx(win, abs=1e-12)

    assert list(data["needed"]) == ["50", "80", "95"]
    for percent, needed in data["needed"].items():
        with_fewer, with_enough = (sum(wins(one, chain).values()) for one in (needed - 1, needed))
        assert with_fewer < Fraction(int(percent), 100) <= with_enough


def test_a_chain_in_words():
    text = run("globalwar", "odds", 12, 3, 2, 5).stdout
    assert text.startswith("12 against 3, then 2, then 5: the attack wins 60.86% of the time.")
    assert "11 for 50%, 15 for 80% and 20 for 95%" in text
    assert "Risk's dice are assumed" in text
    assert "wins 0% of" in run("globalwar", "odds", 2, 1, 1, 1).stdout
    assert "wins under 0.01% of" in run("globalwar", "odds", 2, 900, 1).stdout


@pytest.mark.parametrize(
    ("chain", "words"),
    [
        ((3, 0), "1 or more"),
        ((600, 600), "1,000 armies"),
        ((1,) * 42, "41 countries"),
        ((), "Missing"),
    ],
)
def test_an_invalid_chain(chain, words):
    result = run("globalwar", "odds", 5, *chain)
    assert result.exit_code == 2
    assert words in result.stderr
