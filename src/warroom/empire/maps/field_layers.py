"""The layers that show one field of each sector: designations, numbers, owners and plague."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from string import ascii_letters

from warroom.empire.maps.layer import (
    BLANK_LAND,
    UNKNOWN,
    Layer,
    blank_mark,
    coloured,
    used_meanings,
)
from warroom.empire.model.dialects import SEA
from warroom.empire.model.fields import OTHER, long_name
from warroom.empire.model.position import Position
from warroom.text.words import count

# A number is shown as a digit. Each digit from 1 covers one step, and a step is a round number:
# one of these factors times a power of ten.
_HIGHEST_DIGIT = 9
_ROUND_FACTORS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
_NEGATIVE = "-"
# The mark of every further country, once the digits and the letters are used up.
OTHER_COUNTRIES = "*"


def _layer(
    position: Position, title: str, marks: Sequence[str], meanings: Mapping[str, str]
) -> Layer:
    return Layer(title, coloured(position, marks), used_meanings(marks, meanings))


def designation_layer(position: Position, field: str = "designation") -> Layer:
    """The game's own map, of each sector's designation or of its `new_designation`."""
    marks = [designation or UNKNOWN for designation in position.field_values(field)]
    return _layer(position, f"{long_name(field)}s", marks, position.setup.designations)


def number_layer(position: Position, field: str) -> Layer:
    """A number on a scale from 1 to 9, with 0 for none."""
    values = position.field_values(field)
    highest = max((value for value in values if value is not None), default=0)
    step = _round_step(highest)

    marks = []
    for value, designation in zip(values, position.field_values("designation"), strict=True):
        if value is None:
            marks.append(UNKNOWN)
        elif value < 0:
            marks.append(_NEGATIVE)
        elif value == 0 and designation == SEA:
            marks.append(SEA)
        else:
            steps_rounded_up = (value + step - 1) // step
            marks.append(str(steps_rounded_up))

    meanings = {_NEGATIVE: "below 0", "0": "none"}
    for digit in range(1, _HIGHEST_DIGIT + 1):
        low = (digit - 1) * step + 1
        high = min(digit * step, highest)
        meanings[str(digit)] = f"for {low}-{high}" if high > low else f"for {low}"
    meanings[SEA] = "sea"
    return _layer(position, long_name(field.removeprefix(OTHER)), marks, meanings)


def _round_step(highest: int) -> int:
    """The smallest round step with which the scale reaches a value."""
    power_of_ten = 1
    while True:
        for factor in _ROUND_FACTORS:
            step = round(factor * power_of_ten)
            if step * _HIGHEST_DIGIT >= highest:
                return step
        power_of_ten *= 10


def _marks_unless_zero(
    position: Position, values: Sequence[int | None], mark_of: Callable[[int], str]
) -> list[str]:
    """A mark for each sector's value. A sector whose value is 0 is drawn as blank land or sea."""
    marks = []
    for value, designation in zip(values, position.field_values("designation"), strict=True):
        if value is None:
            marks.append(UNKNOWN)
        elif value == 0:
            marks.append(blank_mark(designation))
        else:
            marks.append(mark_of(value))
    return marks


def owner_layer(position: Position) -> Layer:
    """Countries 1 to 9 as their numbers, and the others as letters."""
    owners = position.field_values("owner")
    sector_counts = Counter(owner for owner in owners if owner)

    spare_letters = iter(ascii_letters)
    country_marks = {}
    meanings = {}
    for owner in sorted(sector_counts):
        mark = str(owner) if owner <= _HIGHEST_DIGIT else next(spare_letters, OTHER_COUNTRIES)
        country_marks[owner] = mark
        meanings[mark] = f"country {owner} ({count(sector_counts[owner], 'sector')})"
    meanings |= {OTHER_COUNTRIES: "others", BLANK_LAND: "nobody's", SEA: "sea"}

    marks = _marks_unless_zero(position, owners, lambda owner: country_marks[owner])
    return _layer(position, "owners", marks, meanings)


def plague_layer(position: Position) -> Layer:
    """The game's number for the stage of the plague, in each sector that is not healthy."""
    marks = _marks_unless_zero(position, position.field_values("plague_stage"), str)

    healthy, *sick = position.dialect.plague_stages
    meanings = {BLANK_LAND: healthy}
    for stage, name in enumerate(sick, 1):
        meanings[str(stage)] = name
    meanings[SEA] = "sea"
    return _layer(position, "plague", marks, meanings)
