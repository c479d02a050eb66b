"""Small helpers for the sentences that warroom writes."""

import re
import unicodedata
from collections.abc import Iterable

# Controls, what XML cannot hold, and the marks that reorder or break a terminal's line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Somebody's text, safe for a terminal and just as long, so that a caret stays in place."""
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "?", text)


def to_ascii(text: str) -> str:
    """The nearest printable 7-bit spelling: accents go, and other characters become `?`."""
    letters = unicodedata.normalize("NFKD", printable(text).replace("\u2019", "'"))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.encode("ascii", "replace").decode()


def quoted(text: str, most: int = 40) -> str:
    """Somebody's text, for use inside a message."""
    return f"'{printable(text[:most])}{'...' if len(text) > most else ''}'"


def count(number: int, one: str, many: str = "") -> str:
    """`1 army`, `2 armies`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def series(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """`a, b and c`; past `most` items, `a, b and 3 more`."""
    words = list(items)
    if most is not None and len(words) > most + 1:
        words[most:] = [f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def closest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known name that `word` is most probably a slip for."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    matches = get_close_matches(word[:80].casefold(), names, 1, likeness)
    return names[matches[0]] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A remedy for a name that is not among the known ones."""
    names = list(known)
    if match := closest(word, names):
        return f"did you mean {match}?"
    return f"use one of {series(names, 'or', most=12)}"
