"""The country's new levels, from what its sectors made, and the ageing of levels and reserves."""

from math import log

from warroom.empire.rules.update.state import Country, nearest

# Above its easy amount, what is made of a level counts only by a logarithm with this base.
_EASY_AVERAGED = 5
_HAPPINESS_BASE = 6
_EDUCATION_BASE = 4
_EASY_RESEARCH = 0.75
_RESEARCH_BASE = 2
# Reserves shrink by 1% in this many time units.
_RESERVE_AGE_RATE = 24


def advance(country: Country) -> None:
    """Update the four levels and the reserves, if they are known."""
    if not country.levels:
        return
    constants = country.rules.constants
    length = country.rules.update_length
    levels, made = country.levels, country.made

    # Educated people are harder to please.
    ease = 1.5 - (levels["education"] + 10) / (levels["education"] + 20)
    consumers = country.population * length
    happiness = _damped(made["happiness"] * ease * constants.hap_cons / consumers, _HAPPINESS_BASE)
    education = _damped(made["education"] * constants.edu_cons / consumers, _EDUCATION_BASE)
    levels["happiness"] = _averaged(levels["happiness"], constants.hap_avg, happiness, length)
    levels["education"] = _averaged(levels["education"], constants.edu_avg, education, length)

    levels["technology"] += _gain(made["technology"], constants.easy_tech, constants.tech_log_base)
    levels["research"] += _gain(made["research"], _EASY_RESEARCH, _RESEARCH_BASE)
    for level in ("technology", "research"):
        levels[level] = _aged(levels[level], length, constants.level_age_rate)
    country.reserves = nearest(_aged(country.reserves, length, _RESERVE_AGE_RATE))


def _damped(amount: float, base: int) -> float:
    excess = amount - _EASY_AVERAGED
    if excess <= 0:
        return amount
    return _EASY_AVERAGED + excess / log(base + excess, base)


def _averaged(old: float, old_weight: float, new: float, length: int) -> float:
    return (old * old_weight + new * length) / (old_weight + length)


def _gain(made: float, easy: float, base: float) -> float:
    if made <= easy or base <= 1:
        return made
    return easy + log(made - easy + 1, base)


def _aged(amount: float, length: int, time_per_percent: float) -> float:
    if time_per_percent == 0:
        return amount
    return amount * max(1 - length / (100 * time_per_percent), 0)
