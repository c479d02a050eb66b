"""Guessing what an unreadable line may have done, so that it causes no further errors."""

import re
from string import digits
from typing import NamedTuple

from warroom.globalwar.events import COUNTRIES, Unreadable

# Lines with these tokens change no country's armies or owner.
_HARMLESS_TOKENS = ("B", "E", "W", "C", "S", "O", "P", ".", "-", "+")
# For each token, the indexes of the fields that name a country that the line changes.
_COUNTRY_FIELDS = {"D": (1,), "F": (0, 2), "R": (0, 2), "V": (0,), "T": (0, 2), "G": (0,)}
_COUNTRY_NUMBERS = frozenset(str(number) for number in range(1, COUNTRIES + 1))
_NUMBER = r"[0-9]{1,9}"
_MOST_CHARACTERS_READ = 400


class SkippedLine(NamedTuple):
    """What is left of an unreadable line.

    `token` is its first word, which may not be a valid token. Any of its `numbers` may be a country
    or a count. `changed_countries` are the numbers in the fields where its token has a country.
    """

    token: str
    numbers: tuple[int, ...]
    changed_countries: frozenset[int]

    @property
    def may_be_a_move(self) -> bool:
        """True unless the token shows that the line changed no country."""
        return self.token not in _HARMLESS_TOKENS

    @property
    def possible_countries(self) -> set[int]:
        """Every number on the line that could be a country."""
        return {number for number in self.numbers if 1 <= number <= COUNTRIES}

    @property
    def has_lost_its_count(self) -> bool:
        """True if the line changed armies, but no longer says both where and how many."""
        return self.token in ("D", "F", "R") and len(self.numbers) < 2

    @property
    def has_lost_a_given_country(self) -> bool:
        """True for a trade or a gift that does not name every country that changed hands."""
        if self.token not in ("T", "G"):
            return False
        return len(self.changed_countries) < len(_COUNTRY_FIELDS[self.token])


def examine(event: Unreadable) -> SkippedLine:
    """Take the token and the numbers from an unreadable line."""
    words = event.text.upper().lstrip("> ").split()
    # A token may touch its first number, as in `D3`.
    token = words[0].rstrip(digits) if words else ""
    if token in _HARMLESS_TOKENS:
        return SkippedLine(token, (), frozenset())

    numbers = re.findall(_NUMBER, event.text[:_MOST_CHARACTERS_READ])
    fields = event.text.lstrip("> \t")[1:_MOST_CHARACTERS_READ].split()
    changed_countries = set()
    for index in _COUNTRY_FIELDS.get(token, ()):
        if index < len(fields) and fields[index] in _COUNTRY_NUMBERS:
            changed_countries.add(int(fields[index]))
    return SkippedLine(token, tuple(map(int, numbers)), frozenset(changed_countries))
