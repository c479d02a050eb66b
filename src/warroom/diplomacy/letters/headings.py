"""Reading the headings and labels of a letter, which name a power or a season."""

import re
from typing import NamedTuple

from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.order_finder import ADJUSTMENT_VERB
from warroom.diplomacy.letters.plain_text import plain
from warroom.diplomacy.letters.words import wording
from warroom.diplomacy.model.phase import Phase

# The words that a heading may have besides its power, as in `Here are my final orders, as France`.
_HEADING_WORD = re.compile(
    r"orders?|moves|retreats|builds|adjustments|disbands|movement|spring|fall|autumn|winter|\d+|s"
    r"|subject|re|fwd|from|for|here|are|is|the|this|my|as|i|am|playing|power|country|revised|final"
)
# `England,` and `Subject: Re: England` name the recipient of a letter, and not its writer.
_NAMES_THE_RECIPIENT = re.compile(r"(?i)\s*[\w-]+,\s*$|subject: *re:")
# The brackets in `France (Marie)`.
_BRACKETS_AFTER_WORD = re.compile(r"(?<=\w) *\(.*\)")
# A word alone on a line must be this long to count as a power when it is shortened or misspelt.
_SHORTEST_INEXACT_HEADING = 6

# `fall 1901`, `spring of 02` or `f1901m`.
_SEASON = re.compile(
    r"\b(?P<season>spring|fall|autumn|winter)(?: of)? (?P<year>\d{1,4})\b"
    r"|\b(?P<initial>[sfw])(?P<full_year>\d{4})[mra]?\b"
)
_SEASON_BY_INITIAL = {"s": "Spring", "f": "Fall", "a": "Fall", "w": "Winter"}

# `France:` or `Correction:` in front of an order.
_LABEL = re.compile(r"([^:;]{1,60}):")
# The shapes that can follow a power with no colon: a kind of unit, build, disband or waive.
_SHAPES_AFTER_BARE_POWER = ("U", "B", "D", "W")


class LabelledText(NamedTuple):
    """The text of a line after any label, and the power that the label names, if it names one."""

    power: str | None
    text: str


def power_of_heading(line: str, names: Names) -> str | None:
    """Return the power in a heading such as `France:` or `French orders, Fall 1901`, or None."""
    if _NAMES_THE_RECIPIENT.match(line):
        return None
    text = _BRACKETS_AFTER_WORD.sub("", plain(line, names))
    words = re.findall(r"\w+", _SEASON.sub(" ", text))
    name = " ".join(word for word in words if not _HEADING_WORD.fullmatch(word))
    if not name:
        return None

    # `Fra:` and `Englnad` are headings, but `Fra` could be anything.
    looks_like_heading = line.rstrip().endswith(":") or len(name) >= _SHORTEST_INEXACT_HEADING
    return names.power(name, is_loose=len(words) == 1 and looks_like_heading)


def is_heading_of_another_season(line: str, phase: Phase, names: Names) -> bool:
    """True if a line is a heading with a season or a year that is not that of `phase`."""
    text = plain(line, names)
    date = _SEASON.search(text)
    if date is None:
        return False
    other_words = re.findall(r"[a-z]+", _SEASON.sub(" ", text))
    if not all(_HEADING_WORD.fullmatch(word) or names.power(word) for word in other_words):
        # It is a sentence that mentions a season.
        return False

    season_word = date["season"] or date["initial"]
    season = _SEASON_BY_INITIAL[season_word[0]]
    # Winter's orders are often headed with the Fall.
    is_same_season = season == phase.season or (season == "Fall" and phase.is_adjustment)
    # The year may be written with only its last digits.
    is_same_year = f"{phase.year:04}".endswith(date["year"] or date["full_year"])
    return not (is_same_season and is_same_year)


def split_label(line: str, names: Names) -> LabelledText:
    """Take the label off a line such as `France: A Par - Bur` or `France A Par - Bur`."""
    label = _LABEL.match(line)
    if label and not ADJUSTMENT_VERB.match(line):
        label_text = label[1]
        # In `A Par - Bur: bounced`, the order is before the colon.
        if wording(label_text, names).action is None:
            power = names.power(label_text, is_loose=True) or power_of_heading(label_text, names)
            return LabelledText(power, line[label.end() :])

    first_word, _, rest = line.strip().partition(" ")
    power = names.power(first_word)
    if power and not names.is_exact(first_word):
        rest = rest.lstrip("- ")
        if wording(rest, names).shape.startswith(_SHAPES_AFTER_BARE_POWER):
            return LabelledText(power, rest)
    return LabelledText(None, line)
