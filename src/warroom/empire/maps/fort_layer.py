"""The layer that shows which sectors each of the Amiga's fortresses defends."""

from collections import Counter
from itertools import cycle
from string import ascii_uppercase

from warroom.empire.maps.layer import (
    BLANK_LAND,
    UNKNOWN,
    Layer,
    blank_mark,
    coloured,
    used_meanings,
)
from warroom.empire.model.dialects import FORTRESS, SEA
from warroom.empire.model.position import Position
from warroom.empire.rules.forts import defences, shortages
from warroom.text.words import count, series

FAILED_DEFENCE = "!"
_MEANINGS = {
    BLANK_LAND: "undefended",
    FAILED_DEFENCE: "its defender is stale or cannot fire there",
    SEA: "sea",
}


def fort_layer(position: Position) -> Layer:
    """Each fortress as a capital letter, and what it defends as that letter in lower case."""
    # A selected sector may be defended by a fortress that is not selected.
    whole = position.whole
    forts = [i for i in whole.sorted_indexes() if whole.value(i, "designation") == FORTRESS]
    fort_letters = dict(zip(forts, cycle(ascii_uppercase)))

    all_marks = [blank_mark(designation) for designation in whole.field_values("designation")]
    defended_counts: Counter[int] = Counter()
    for defence in defences(whole):
        fort = defence.fort
        if fort is not None and defence.is_in_range and not shortages(whole, fort):
            all_marks[defence.sector] = fort_letters[fort].lower()
            defended_counts[fort] += 1
        elif defence.defender in whole.index_at:
            all_marks[defence.sector] = FAILED_DEFENCE
        else:
            all_marks[defence.sector] = UNKNOWN

    notes = []
    for fort, letter in fort_letters.items():
        all_marks[fort] = letter
        if whole.coordinates[fort] in position.index_at:
            state = _fort_state(whole, fort, defended_counts[fort])
            notes.append(f"{letter} at {whole.label(fort)} {state}.")

    marks = [all_marks[whole.index_at[coordinates]] for coordinates in position.coordinates]
    key = used_meanings(marks, _MEANINGS)
    if notes:
        key = {"A": "a fortress", "a": "what A defends", **key}
    if defended_counts:
        notes.append("Range grows with technology, which a dump does not hold.")
    return Layer("what the forts defend", coloured(position, marks), key, notes)


def _fort_state(position: Position, fort: int, defended_count: int) -> str:
    if missing := shortages(position, fort):
        return f"cannot fire: {series(missing)}"
    return f"defends {count(defended_count, 'sector')}"
