"""The chances of Risk's dice, which Global War is assumed to use.

The attacker rolls up to three dice and the defender up to two. The highest dice are compared in
pairs, and a tie goes to the defender. Throughout, `losses` are the attacker's dead and `kills` are
the defender's.
"""

from collections import Counter
from functools import cache
from itertools import product

ASSUMPTION = "Risk's dice are assumed: up to 3 against 2, ties to the defender, 1 army stays."

ATTACK_DICE = 3
DEFENCE_DICE = 2
# Only about this many of each side's last casualties can come from rolls of fewer dice.
_LATE_CASUALTIES = 24


def _best_dice(number: int) -> Counter[tuple[int, ...]]:
    """In how many ways each pair of highest dice can come up when this many dice are thrown."""
    throws = product(range(6), repeat=number)
    return Counter(tuple(sorted(throw, reverse=True)[:DEFENCE_DICE]) for throw in throws)


@cache
def _outcomes(attack_dice: int, defence_dice: int) -> list[tuple[int, int, float]]:
    """Each outcome of one roll, as its losses, its kills and its chance."""
    ways_by_kills: Counter[int] = Counter()
    pairings = product(_best_dice(attack_dice).items(), _best_dice(defence_dice).items())
    for (attack, attack_ways), (defence, defence_ways) in pairings:
        wins = [ours for ours, theirs in zip(attack, defence, strict=False) if ours > theirs]
        ways_by_kills[len(wins)] += attack_ways * defence_ways

    casualties = min(attack_dice, defence_dice)
    return [
        (casualties - kills, kills, ways / ways_by_kills.total())
        for kills, ways in sorted(ways_by_kills.items())
    ]


def roll(attackers: int, defenders: int) -> list[tuple[int, int, float]]:
    """Each outcome of the next roll between these armies, with as many dice as are allowed."""
    return _outcomes(min(attackers, ATTACK_DICE), min(defenders, DEFENCE_DICE))


@cache
def _mean_kills(attack_dice: int, defence_dice: int) -> float:
    """The average kills in one roll of these dice."""
    return sum(kills * chance for _, kills, chance in _outcomes(attack_dice, defence_dice))


def _mean_kills_of_roll(attackers: int, defenders: int) -> float:
    """The average kills in the next roll between these armies."""
    return _mean_kills(min(attackers, ATTACK_DICE), min(defenders, DEFENCE_DICE))


@cache
def _series_of_rolls(
    attackers: int, defenders: int, losses: int, kills: int
) -> tuple[float, float]:
    """Add up every series of rolls that gives exactly these casualties.

    Returns their total chance, and the sum of each one's chance times what average dice would kill
    in its rolls.
    """
    if losses == 0 and kills == 0:
        return 1.0, 0.0
    if attackers <= 0 or defenders <= 0:
        return 0.0, 0.0
    chance = weighted_kills = 0.0
    mean = _mean_kills_of_roll(attackers, defenders)
    for lost, killed, share in roll(attackers, defenders):
        if lost <= losses and killed <= kills:
            later_chance, later_kills = _series_of_rolls(
                attackers - lost, defenders - killed, losses - lost, kills - killed
            )
            chance += share * later_chance
            weighted_kills += share * (later_kills + later_chance * mean)
    return chance, weighted_kills


def _early_casualties(casualties: int) -> int:
    """How many of one side's casualties surely came from full rolls. The number is even."""
    return max(casualties - _LATE_CASUALTIES, 0) // 2 * 2


def expected_kills(attackers: int, defenders: int, losses: int, kills: int) -> float:
    """What average dice would kill in the rolls that led to these casualties.

    If several series of rolls could have led to them, each is weighted by its chance.
    """
    # In a large battle, all but the last few rolls are three dice against two, and each of those
    # costs two armies. Only the last rolls need to be worked through.
    early_losses = _early_casualties(losses)
    early_kills = _early_casualties(kills)
    late_losses = losses - early_losses
    late_kills = kills - early_kills
    # More survivors than dice make no difference to the rolls.
    attackers_left = min(max(attackers - losses, 0), ATTACK_DICE)
    defenders_left = min(max(defenders - kills, 0), DEFENCE_DICE)
    chance, weighted_kills = _series_of_rolls(
        attackers_left + late_losses, defenders_left + late_kills, late_losses, late_kills
    )
    if chance:
        early_rolls = (early_losses + early_kills) / 2
        return weighted_kills / chance + early_rolls * _mean_kills(ATTACK_DICE, DEFENCE_DICE)

    # No series of rolls with all the dice allowed ends like this, so every casualty is counted as
    # if it came from a roll like the first.
    attackers = max(attackers, 1)
    defenders = max(defenders, 1)
    casualties_a_roll = min(attackers, defenders, DEFENCE_DICE)
    return (losses + kills) * _mean_kills_of_roll(attackers, defenders) / casualties_a_roll
