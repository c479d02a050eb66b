"""Helpers for the sentences that warroom writes."""

from collections.abc import Iterable

from warroom.text.characters import printable

# Comparing very long words is slow, and they are never typos.
_LONGEST_TYPO = 80


def quoted(text: str, most: int = 40) -> str:
    """Quote a user's text for a message, cut to `most` characters."""
    shown = printable(text[:most])
    if len(text) > most:
        shown += "..."
    return f"'{shown}'"


def count(number: int, one: str, many: str = "") -> str:
    """A number with its noun: `1 army`, `2 armies`. The plural is `one` + `s` by default."""
    if number == 1:
        return f"1 {one}"
    plural = many or f"{one}s"
    return f"{number:,} {plural}"


def with_article(noun: str) -> str:
    """`an army`, `a fleet`, `a uranium mine`."""
    if noun.startswith(tuple("aeiou")) and not noun.startswith("uran"):
        return f"an {noun}"
    return f"a {noun}"


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it keeps other capitals."""
    return text[:1].upper() + text[1:]


def series(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """Join items as `a, b and c`. With more than `most` items, write `a, b and 3 more`."""
    words = list(items)
    # "and 1 more" would be no shorter than the item itself.
    if most is not None and len(words) > most + 1:
        words[most:] = [f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def closest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known name of which `word` is most likely a typo, or None if none is alike enough."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    matches = get_close_matches(word[:_LONGEST_TYPO].casefold(), names, n=1, cutoff=likeness)
    return names[matches[0]] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """The help line for an unknown name: the closest known name, or else a list of them."""
    names = list(known)
    if match := closest(word, names):
        return f"did you mean {match}?"
    return f"use one of {series(names, 'or', most=12)}"
