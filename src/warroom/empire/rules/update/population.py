"""Feeding a sector's people, their births, and the work that they have to give."""

from math import ceil

from warroom.empire.rules.update.feeding import eat, famine_deaths, food_needed, head_count
from warroom.empire.rules.update.game_rules import FULL_STOCK
from warroom.empire.rules.update.state import Country, SectorState, nearest

_MILITARY_PER_WORKER = 2.5
# `work` recovers by a random amount from 8 to 22.
_MEAN_WORK_RECOVERY = 15
_MOST_AVAIL = 2**15 - 1


def feed_and_grow(country: Country, sector: SectorState) -> None:
    """Feed one sector, add its babies, and set the work that is available in it."""
    stocks = sector.stocks
    most_people = _most_people(country, sector)
    avail = _available_work(country, sector, most_people)
    foraged = _forage(country, sector, stocks["food"], avail)
    stocks["food"] += foraged
    # The server lends a sector with no food one unit, and takes back whatever is left.
    is_lent_food = country.rules.needs_food and stocks["food"] == 0
    if is_lent_food:
        stocks["food"] = 1

    if deaths := eat(country.rules, stocks):
        country.events.deaths[sector.index] = deaths
        foraging_work = 2 * int(foraged / country.rules.constants.fcrate) if foraged else 0
        sector.avail = max(avail - foraging_work, 0)
        sector.work = 0
    else:
        _give_birth(country, sector, most_people)
        sector.avail = _available_work(country, sector, most_people)
        sector.work = min(sector.work + _MEAN_WORK_RECOVERY, 100)

    if is_lent_food:
        stocks["food"] = 0
    stocks["civilians"] = min(stocks["civilians"], most_people)
    stocks["uw"] = min(stocks["uw"], most_people)
    if stocks["civilians"] == 0:
        sector.work = 100
        sector.is_occupied = False


def deaths_with_food(country: Country, sector: SectorState, food: int) -> int:
    """How many would starve in a sector that has not been updated, if it had this much food."""
    avail = _available_work(country, sector, _most_people(country, sector))
    food += _forage(country, sector, food, avail)
    return famine_deaths(country.rules, head_count(sector.stocks), max(food, 1))


def _most_people(country: Country, sector: SectorState) -> int:
    """The limit on civilians, and separately on uncompensated workers."""
    most_people = min(country.rules.designations[sector.designation].most_people, FULL_STOCK)
    if "RES_POP" not in country.rules.options or "research" not in country.levels:
        return most_people
    research = country.levels["research"]
    share = 0.4 + 0.6 * (50 + 4 * research) / (200 + 3 * research)
    return min(int(most_people * share), most_people)


def _available_work(country: Country, sector: SectorState, most_people: int) -> int:
    """The work of the sector's people, and some of what was left over from the last update."""
    stocks = sector.stocks
    workers = (
        min(stocks["civilians"], most_people) * sector.work / 100
        + min(stocks["military"], most_people) / _MILITARY_PER_WORKER
        + min(stocks["uw"], most_people)
    )
    work = nearest(workers * country.rules.update_length / 100)
    if sector.designation == sector.new_designation:
        work += min(sector.avail, country.rules.constants.rollover_avail_max, work // 2 + 1)
    return min(work, _MOST_AVAIL)


def _forage(country: Country, sector: SectorState, food: int, avail: int) -> int:
    """The food that a hungry sector gathers with up to half of its work."""
    rules = country.rules
    if not rules.needs_food or food >= ceil(food_needed(rules, head_count(sector.stocks))):
        return 0
    by_work = avail // 2 * rules.constants.fcrate
    by_fertility = rules.update_length * sector.deposits["fertility"] * rules.constants.fgrate
    return int(min(by_work, by_fertility, max(FULL_STOCK - food, 0)))


def _give_birth(country: Country, sector: SectorState, most_people: int) -> None:
    rules = country.rules
    constants = rules.constants
    stocks = sector.stocks
    needs_food = rules.needs_food and constants.babyeat > 0

    babies = 0
    for group, rate in (("civilians", constants.obrate), ("uw", constants.uwbrate)):
        adults = stocks[group]
        births = min(nearest(rate * rules.update_length * adults), max(most_people - adults, 0))
        if needs_food:
            births = int(min(births, stocks["food"] / (2 * constants.babyeat)))
        stocks[group] += births
        babies += births
    if needs_food:
        stocks["food"] = max(stocks["food"] - nearest(babies * constants.babyeat), 0)


def abandon_empty_sectors(country: Country) -> None:
    """A sector with no civilians, military or land unit is lost."""
    garrisoned = {unit.before.coordinates for unit in country.units if unit.kind == "land"}
    for coordinates, sector in list(country.sectors.items()):
        is_empty = sector.stocks["civilians"] == 0 and sector.stocks["military"] == 0
        if is_empty and coordinates not in garrisoned:
            del country.sectors[coordinates]
            country.events.abandoned.append(sector.index)
