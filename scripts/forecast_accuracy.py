"""Compare forecasts with what a Wolfpack server did, and print how close they are.

Usage: python scripts/forecast_accuracy.py FOLDER [--misses]

The folder has pairs of captures, NAME-before.txt and NAME-after.txt, each with all that a forecast
needs. The second starts with the update's telegram, from which the deaths by starvation are taken.
"""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from warroom import WarroomError, empire
from warroom.empire.api import unwrap_game
from warroom.empire.model.dialects import WOLFPACK
from warroom.empire.model.nation import LEVELS
from warroom.empire.model.position import Position
from warroom.empire.rules.forecast import Forecast, forecast, require_complete
from warroom.inputs.files import open_source

FIELDS = (*WOLFPACK.commodities, "efficiency", "mobility")


class Accuracy(NamedTuple):
    """How one forecast compares. `misses` describes each value that is more than 1 out."""

    values: int
    exact: int
    misses: list[str]
    starving: int
    is_starvation_exact: bool
    money_error: int
    level_error: float
    unit_efficiency_error: int


def last_position(path: Path) -> Position:
    """The model of the last position in a file. Raises WarroomError if it is incomplete."""
    position = unwrap_game(empire.load(path, strict=True))[-1]
    try:
        require_complete(position)
    except WarroomError as error:
        raise WarroomError(replace(error.diagnostics[0], file=str(path))) from None
    return position


def reported_deaths(telegram: str) -> dict[str, int]:
    """The deaths in each sector, such as `1,-1`, and on each unit, such as `#3`."""
    found = re.findall(r"(?m)^(\d+) starved (?:in (-?\d+,-?\d+)|.*(#\d+))", telegram)
    return {sector or unit: int(deaths) for deaths, sector, unit in found}


def forecast_deaths(result: Forecast) -> dict[str, int]:
    """The same for a forecast."""
    deaths = {result.before.label(index): dead for index, dead in result.events.deaths.items()}
    return deaths | {f"#{unit.before.id}": dead for unit, dead in result.events.unit_deaths}


def measure(before: Path, after: Path) -> Accuracy:
    """Forecast one capture, and compare the result with the next."""
    result = forecast(last_position(before))
    ours, actual = result.after, last_position(after)

    exact = 0
    misses = []
    for index, place in enumerate(actual.coordinates):
        for field in FIELDS:
            wanted = actual.value(index, field)
            got = ours.value(ours.index_at[place], field) if place in ours.index_at else None
            exact += got == wanted
            if got is None or abs(got - wanted) > 1:
                misses.append(f"{actual.label(index)} {field}: {got}, and the server has {wanted}")

    our_nation, nation = ours.extras.nation, actual.extras.nation
    assert our_nation
    assert nation
    our_units = {(kind, unit.id): unit for kind, unit in ours.extras.all_units()}
    unit_errors = [
        abs((our_units[kind, unit.id].efficiency or 0) - (unit.efficiency or 0))
        for kind, unit in actual.extras.all_units()
        if (kind, unit.id) in our_units
    ]
    deaths = reported_deaths(open_source(after).text)
    return Accuracy(
        values=actual.sector_count * len(FIELDS),
        exact=exact,
        misses=misses,
        starving=len(deaths),
        is_starvation_exact=deaths == forecast_deaths(result),
        money_error=abs(our_nation.money - nation.money),
        level_error=max(abs(getattr(our_nation, one) - getattr(nation, one)) for one in LEVELS),
        unit_efficiency_error=max(unit_errors, default=0),
    )


def measure_folder(folder: Path) -> dict[str, Accuracy]:
    """The accuracy of each pair of captures, by its name."""
    results = {}
    for before in sorted(folder.glob("*-before.txt")):
        name = before.name.removesuffix("-before.txt")
        results[name] = measure(before, folder / f"{name}-after.txt")
    return results


def main(words: list[str] | None = None) -> None:
    """Print a line for each update, and the totals."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the values that are out")
    arguments = parser.parse_args(words)

    try:
        results = measure_folder(arguments.folder)
    except WarroomError as error:
        sys.exit(str(error))
    if not results:
        parser.error(f"{arguments.folder} has no NAME-before.txt")
    print("update          values  exact  within 1  starvation  money  levels  units")
    for name, one in results.items():
        starvation = f"{one.starving} {'exact' if one.is_starvation_exact else 'WRONG'}"
        print(
            f"{name:15} {one.values:6} {one.exact / one.values:6.1%} "
            f"{1 - len(one.misses) / one.values:9.1%} {starvation:>11} {f'${one.money_error}':>6} "
            f"{one.level_error:7.4f} {one.unit_efficiency_error:6}"
        )
        if arguments.misses:
            print("".join(f"    {miss}\n" for miss in one.misses), end="")
    values = sum(one.values for one in results.values())
    exact = sum(one.exact for one in results.values())
    misses = sum(len(one.misses) for one in results.values())
    print(f"{'all':15} {values:6} {exact / values:6.1%} {1 - misses / values:9.1%}")


if __name__ == "__main__":
    main()
