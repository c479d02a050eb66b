"""Risk's dice, which the game is assumed to use: up to three against two, ties to the defender."""

from collections import Counter, defaultdict
from functools import cache
from itertools import product
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError

ASSUMPTION = "Risk's dice are assumed: up to 3 against 2, ties to the defender, 1 army stays."
MOST_ARMIES = 1000
# Only about so many of each side's last losses can come from rolls of fewer dice.
_TAIL = 24


class Odds(NamedTuple):
    """The chance that an attack to the last army wins, and each side's expected losses."""

    attackers: int
    defenders: int
    win: float
    attacker_losses: float
    defender_losses: float


@cache
def _roll(attack: int, defence: int) -> list[tuple[int, int, float]]:
    """For so many dice, each outcome: the attacker's losses, the kills, and its chance."""
    throws = [
        Counter(tuple(sorted(dice)[:-3:-1]) for dice in product(range(6), repeat=number))
        for number in (attack, defence)
    ]
    ways: Counter[int] = Counter()
    for (ours, times), (theirs, their_times) in product(*(throw.items() for throw in throws)):
        ways[sum(a > d for a, d in zip(ours, theirs, strict=False))] += times * their_times
    return [(min(attack, defence) - k, k, ways[k] / ways.total()) for k in sorted(ways)]


def odds(attackers: int, defenders: int) -> Odds:
    """Computed, not sampled. `attackers` leaves out the army that stays behind."""
    for side, armies in (("attackers", attackers), ("defenders", defenders)):
        if not isinstance(armies, int) or armies < 1:
            raise WarroomError(
                Diagnostic(codes.INVALID_REQUEST, f"{side} must be a whole number, 1 or more")
            )
        if armies > MOST_ARMIES:
            message = f"past a limit: odds may have {MOST_ARMIES:,} armies a side"
            raise WarroomError(Diagnostic(codes.OVER_LIMIT, message))
    # The chance of each state, by the armies left in all and then by the attacker's.
    states: defaultdict[int, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    states[attackers + defenders][attackers] = 1.0
    win = losses = kills = 0.0
    for total in range(attackers + defenders, 0, -1):
        for left, chance in states.pop(total, defaultdict(float)).items():
            holding = total - left
            if left and holding:
                for lost, killed, share in _roll(min(left, 3), min(holding, 2)):
                    states[total - lost - killed][left - lost] += chance * share
            else:
                win += chance if left else 0.0
                losses += chance * (attackers - left)
                kills += chance * (defenders - holding)
    return Odds(attackers, defenders, min(win, 1.0), losses, kills)


def _mean_kills(attackers: int, defenders: int) -> float:
    return sum(kills * share for _, kills, share in _roll(min(attackers, 3), min(defenders, 2)))


def expected_kills(attackers: int, defenders: int, losses: int, kills: int) -> float:
    """What average dice kill in the rolls that led to these casualties.

    If those could have been several series of rolls, each counts by its chance.
    """
    # In a great battle, all but the last few rolls are three dice against two.
    early = [max(casualties - _TAIL, 0) // 2 * 2 for casualties in (losses, kills)]
    late = losses - early[0], kills - early[1]
    left = min(max(attackers - losses, 0), 3), min(max(defenders - kills, 0), 2)
    chance, weighted = _series(left[0] + late[0], left[1] + late[1], *late)
    if chance:
        return weighted / chance + sum(early) / 2 * _mean_kills(3, 2)
    # No series of full rolls ends so. Then each casualty counts as in the first roll.
    dice = max(attackers, 1), max(defenders, 1)
    return (losses + kills) * _mean_kills(*dice) / min(*dice, 2)


@cache
def _series(attackers: int, defenders: int, losses: int, kills: int) -> tuple[float, float]:
    """The chance that rolling passes through just these casualties, and that times its mean."""
    if losses == kills == 0:
        return 1.0, 0.0
    chance = weighted = 0.0
    if min(attackers, defenders) > 0:
        mean = _mean_kills(attackers, defenders)
        for lost, killed, share in _roll(min(attackers, 3), min(defenders, 2)):
            if lost <= losses and killed <= kills:
                rest = _series(attackers - lost, defenders - killed, losses - lost, kills - killed)
                chance += share * rest[0]
                weighted += share * (rest[1] + rest[0] * mean)
    return chance, weighted


def in_words(found: Odds) -> str:
    # No attack is certain either way, however the figure rounds.
    chance = "under 0.01%" if found.win < 1e-4 else "over 99.99%" if found.win > 1 - 1e-4 else ""
    return (
        f"{found.attackers:,} against {found.defenders:,}: "
        f"the attack wins {chance or f'{found.win:.2%}'} of the time.\n"
        f"On average the attacker loses {found.attacker_losses:,.2f} armies, "
        f"and the defender {found.defender_losses:,.2f}.\n{ASSUMPTION}"
    )
