"""The odds of an attack, in words."""

from warroom.globalwar.model.dice import ASSUMPTION, Odds

_SMALLEST_CHANCE_SHOWN = 0.0001


def _percentage(chance: float) -> str:
    # No attack is certain either way, so a chance is never rounded to 0% or 100%.
    if chance < _SMALLEST_CHANCE_SHOWN:
        return "under 0.01%"
    if chance > 1 - _SMALLEST_CHANCE_SHOWN:
        return "over 99.99%"
    return f"{chance:.2%}"


def describe_odds(odds: Odds) -> str:
    """The text that `warroom globalwar odds` prints."""
    return (
        f"{odds.attackers:,} against {odds.defenders:,}: "
        f"the attack wins {_percentage(odds.win)} of the time.\n"
        f"On average the attacker loses {odds.attacker_losses:,.2f} armies, "
        f"and the defender {odds.defender_losses:,.2f}.\n"
        f"{ASSUMPTION}"
    )
