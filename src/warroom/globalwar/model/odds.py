"""The exact odds of an attack on one country, or on a chain of countries in turn.

Each battle goes on until one side has no armies. All the survivors then move in, and all but one of
them attack the next country.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from numbers import Integral
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError, require_type
from warroom.globalwar.events import COUNTRIES
from warroom.globalwar.model.dice import ATTACK_DICE, DEFENCE_DICE, roll

_MOST_ARMIES = 1000
_LONGEST_CHAIN = COUNTRIES - 1


class Odds(NamedTuple):
    """The chance that an attack to the last army wins, and each side's expected losses.

    For a chain of countries, `defenders` is their total, and `win` is the chance of taking all.
    """

    attackers: int
    defenders: int
    win: float
    attacker_losses: float
    defender_losses: float


class Step(NamedTuple):
    """One country of a chain.

    `win` is the chance of taking it and all those before it. `survivors` is the expected number of
    armies that then move in, or None if it is never taken. The losses are those expected in this
    battle, counting none if it is never fought.
    """

    defenders: int
    win: float
    survivors: float | None
    attacker_losses: float
    defender_losses: float


def _require_valid(attackers: int, chain: Sequence[int]) -> None:
    for side, armies in [("attackers", attackers), *(("defenders", one) for one in chain)]:
        require_type(armies, Integral, f"a whole number of {side}")
        if armies < 1:
            message = f"{side} must be a whole number, 1 or more"
            raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message))
    if len(chain) > _LONGEST_CHAIN:
        message = f"past a limit: a chain may have {_LONGEST_CHAIN} countries"
        raise WarroomError(Diagnostic(codes.OVER_LIMIT, message))
    if max(attackers, sum(map(int, chain))) > _MOST_ARMIES:
        message = f"past a limit: odds may have {_MOST_ARMIES:,} armies a side"
        raise WarroomError(Diagnostic(codes.OVER_LIMIT, message))


def _rolls() -> list[list[list[tuple[int, int, float]]]]:
    """The outcomes of a roll, by the attacker's dice and then the defender's, for inner loops."""
    return [
        [roll(attack, defence) if attack and defence else [] for defence in range(DEFENCE_DICE + 1)]
        for attack in range(ATTACK_DICE + 1)
    ]


def _fight(arrivals: Mapping[int, float], defenders: int) -> tuple[Step, dict[int, float]]:
    """Fight one battle. `arrivals` has the chance of each number of attackers.

    Returns its step, and the chance of winning with each number of survivors.
    """
    rolls = _rolls()
    # `chances[total][attacking]` is the chance that the battle passes through a state with `total`
    # armies left, of which `attacking` are the attacker's. Every roll lowers the total.
    chances: defaultdict[int, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    for attackers, chance in arrivals.items():
        chances[attackers + defenders][attackers] = chance
    wins = {}
    kills = 0.0
    for total in range(max(chances, default=0), 0, -1):
        for attacking, chance in chances.pop(total, {}).items():
            defending = total - attacking
            if attacking and defending:
                outcomes = rolls[min(attacking, ATTACK_DICE)][min(defending, DEFENCE_DICE)]
                for lost, killed, share in outcomes:
                    chances[total - lost - killed][attacking - lost] += chance * share
                continue
            if attacking:
                wins[attacking] = chance
            kills += chance * (defenders - defending)

    win = sum(wins.values())
    armies_before = sum(armies * chance for armies, chance in arrivals.items())
    armies_after = sum(armies * chance for armies, chance in wins.items())
    survivors = armies_after / win if win else None
    return Step(defenders, min(win, 1.0), survivors, armies_before - armies_after, kills), wins


def chain_steps(attackers: int, chain: Sequence[int]) -> list[Step]:
    """A step for each country of a chain, which is given as their numbers of defenders."""
    _require_valid(attackers, chain)
    # NumPy's integers are slower, and can overflow.
    arrivals = {int(attackers): 1.0}
    steps = []
    for defenders in chain:
        step, wins = _fight(arrivals, int(defenders))
        steps.append(step)
        arrivals = {survivors - 1: chance for survivors, chance in wins.items() if survivors > 1}
    return steps


def overall(attackers: int, steps: Sequence[Step]) -> Odds:
    """The odds of a whole chain."""
    return Odds(
        attackers=int(attackers),
        defenders=sum(step.defenders for step in steps),
        win=steps[-1].win,
        attacker_losses=sum(step.attacker_losses for step in steps),
        defender_losses=sum(step.defender_losses for step in steps),
    )


def odds(attackers: int, defenders: int, *further_defenders: int) -> Odds:
    """Work out the exact odds of an attack that goes on until one side has no armies.

    `attackers` does not include the army that stays behind. With `further_defenders`, the survivors
    go on to attack those countries in turn, and leave one army in each country that they take.
    """
    return overall(attackers, chain_steps(attackers, [defenders, *further_defenders]))


def _wins_by_attackers(chain: Sequence[int]) -> Iterator[float]:
    """Yield the chance of taking a whole chain with 1 attacker, with 2, and so on without end."""
    rolls = _rolls()
    # `rows[fewer][country][defending]` is the chance of finishing the chain from the middle of a
    # battle, with `fewer` attackers than now. A roll costs at most two, so three rows are enough.
    hopeless = [[0.0] * (defenders + 1) for defenders in chain]
    rows = [hopeless, hopeless, hopeless]
    attackers = 0
    while True:
        attackers += 1
        rows = [[], rows[0], rows[1]]
        rolls_by_defence = rolls[min(attackers, ATTACK_DICE)]
        for country, defenders in enumerate(chain):
            is_last = country == len(chain) - 1
            # With no defender left, one army stays, and the rest meet the next country's defenders.
            chances = [1.0 if is_last else rows[1][country + 1][-1]]
            rows[0].append(chances)
            by_losses = [row[country] for row in rows]
            for defending in range(1, defenders + 1):
                chance = 0.0
                for lost, killed, share in rolls_by_defence[min(defending, DEFENCE_DICE)]:
                    chance += share * by_losses[lost][defending - killed]
                chances.append(chance)
        yield rows[0][0][-1]


def attackers_needed(chain: Sequence[int], chances: Sequence[float]) -> list[int]:
    """The fewest attackers that take a whole chain with each of these chances, which must rise."""
    wins = enumerate(_wins_by_attackers(chain), 1)
    attackers, win = next(wins)
    needed = []
    for chance in chances:
        while win < chance:
            attackers, win = next(wins)
        needed.append(attackers)
    return needed
