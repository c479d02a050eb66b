"""Finding the seasons that a heading names, such as `Fall 1901`, `spring of '02` or `F1901M`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from warroom.diplomacy.letters.grammar.vocabulary import by_word

# In postal play, Summer is the phase of the Spring's retreats.
_SEASONS = by_word(
    {
        "Spring": "spring spr",
        "Summer": "summer sum",
        "Fall": "fall fal autumn aut",
        "Winter": "winter win",
    }
)
_SEASON_BY_INITIAL = {"s": "Spring", "f": "Fall", "a": "Fall", "w": "Winter"}
_KIND_BY_INITIAL = {"m": "Movement", "r": "Retreats", "a": "Adjustments", "b": "Adjustments"}
# Without a year, these are more likely ordinary words.
_ABBREVIATIONS = ("spr", "sum", "fal", "aut", "win")
_SHORT_FORM = re.compile(r"(?P<season>[a-z]+?)(?P<year>\d\d|\d{4})(?P<kind>[mrab]?)")
_YEAR = re.compile(r"\d{2,4}")


class Season(NamedTuple):
    """A season as it is written. `year` has only the digits given. Any part may be empty."""

    name: str
    year: str = ""
    kind: str = ""

    def __str__(self) -> str:
        return " ".join(part for part in self if part)


def take_seasons(words: Sequence[str]) -> tuple[list[Season], list[str]]:
    """Return the seasons that the words name, and the words that are left."""
    seasons: list[Season] = []
    rest: list[str] = []
    index = 0
    while index < len(words):
        word = words[index]
        index += 1
        if short := _short_form(word):
            seasons.append(short)
            continue

        name = _SEASONS.get(word) or _SEASON_BY_INITIAL.get(word)
        year_index = index + 1 if words[index : index + 1] == ["of"] else index
        if name and year_index < len(words) and _YEAR.fullmatch(words[year_index]):
            seasons.append(Season(name, words[year_index]))
            index = year_index + 1
        elif word in _SEASONS and rest and _YEAR.fullmatch(rest[-1]):
            seasons.append(Season(_SEASONS[word], rest.pop()))
        elif word in _SEASONS and word not in _ABBREVIATIONS:
            seasons.append(Season(_SEASONS[word]))
        else:
            rest.append(word)
    return seasons, rest


def _short_form(word: str) -> Season | None:
    match = _SHORT_FORM.fullmatch(word)
    if match is None:
        return None
    name = _SEASONS.get(match["season"]) or _SEASON_BY_INITIAL.get(match["season"])
    if name is None:
        return None
    return Season(name, match["year"], _KIND_BY_INITIAL.get(match["kind"], ""))
