"""Reading the conditions that warroom can test: `If I get 2 builds` and `If dislodged`."""

import re
from collections.abc import Sequence

from warroom.diplomacy.letters.grammar.vocabulary import CONDITIONS, NUMBERS, word_set

_MOST_ADJUSTMENTS = 300
_BUILD_WORDS = word_set("build builds")
_DISBAND_WORDS = word_set("remove removal removals disband disbands disbandment lose down minus -")
_AT_LEAST_WORDS = word_set("more least + plus")
_COUNTS = NUMBERS | {"no": 0, "none": 0, "zero": 0, "0": 0}
# `If I get a second build` also holds for a player who gets three.
_ORDINALS = {
    "any": 1,
    "first": 1,
    "1st": 1,
    "second": 2,
    "2nd": 2,
    "third": 3,
    "3rd": 3,
    "fourth": 4,
    "4th": 4,
}
_COMPARISON = re.compile(rf"(?P<word>more|fewer|less) than (?P<count>{'|'.join(NUMBERS)})\b")
_OPENINGS = word_set("if with for given should")
_OTHER_OPENING = re.compile(
    r"(?:only if|in case|in the event|conditional (?:up)?on|should(?! be| have)) \w"
)
_OTHER_WORDS = word_set(
    "i we im get got have has am are there is to must need make allowed only just exactly a an or"
    " at of can due owed unit units then end up gain"
)
_DISLODGED_WORDS = word_set(
    "if in case of when any anything anyone unit units i im am is are it get gets dislodged"
    " dislodgement forced to need needed necessary must retreat retreats then"
)


def adjustments_asked_for(words: Sequence[str]) -> range | None:
    """Return the numbers of builds that meet a condition, or None if it is not about those.

    A negative number is one of disbandments.
    """
    has_noun = any(word in _BUILD_WORDS or word in _DISBAND_WORDS for word in words)
    if not words or not (words[0] in _OPENINGS or (words[0] in _COUNTS | _ORDINALS and has_noun)):
        return None

    words = _COMPARISON.sub(_as_a_range, " ".join(words)).split()
    numbers: list[int] = []
    is_at_least = False
    for word in words:
        if word in ("+", "plus") and not numbers:
            # `+1` is one build, and `1+` is one or more.
            continue
        if word in _COUNTS:
            numbers.append(_COUNTS[word])
        elif word in _ORDINALS:
            numbers.append(_ORDINALS[word])
            is_at_least = True
        elif word in _AT_LEAST_WORDS:
            is_at_least = True
        elif word not in _OPENINGS | _OTHER_WORDS | _BUILD_WORDS | _DISBAND_WORDS:
            return None
    if not numbers:
        if not has_noun or words[0] != "if":
            return None
        # `If I get a build`
        numbers, is_at_least = [1], True

    least = min(numbers)
    most = _MOST_ADJUSTMENTS if is_at_least else max(numbers)
    if _DISBAND_WORDS.intersection(words):
        return range(-most, -least + 1)
    return range(least, most + 1)


def _as_a_range(comparison: re.Match[str]) -> str:
    """Rewrite `more than 1` as `2 or more`, and `fewer than 3` as `1 to 2`."""
    count = NUMBERS[comparison["count"]]
    if comparison["word"] == "more":
        return f"{count + 1} or more"
    return f"{min(1, count - 1)} to {count - 1}"


def other_numbers(numbers: set[int]) -> frozenset[int]:
    """Return the numbers of builds or disbandments that are not among these."""
    return frozenset(range(-_MOST_ADJUSTMENTS, _MOST_ADJUSTMENTS + 1)) - numbers


def is_about_dislodgement(words: Sequence[str]) -> bool:
    """True for `If dislodged`, `If I must retreat` and the like."""
    if not words or words[0] not in ("if", "in", "when"):
        return False
    is_about_it = "dislodged" in words or "dislodgement" in words or "retreat" in words
    return is_about_it and _DISLODGED_WORDS.issuperset(words)


def begins_a_condition(words: Sequence[str]) -> bool:
    """True if words begin as any condition does, whether or not it can be tested."""
    return bool(words) and (words[0] in CONDITIONS or bool(_OTHER_OPENING.match(" ".join(words))))
