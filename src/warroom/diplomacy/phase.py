"""The moments of a game of Diplomacy."""

import re
from typing import Self

from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import WarroomError
from warroom.core.words import quoted

_SEASONS = {"S": "Spring", "F": "Fall", "W": "Winter"}
_KINDS = {"M": "Movement", "R": "Retreats", "A": "Adjustments"}
_YEAR = ("SM", "SR", "FM", "FR", "WA")
COMPLETED = "COMPLETED"
_SEASON_WORDS = {
    "s": "S",
    "spring": "S",
    "f": "F",
    "fall": "F",
    "autumn": "F",
    "w": "W",
    "winter": "W",
}
_KIND_WORDS = {
    **dict.fromkeys(["m", "move", "movement", "order"], "M"),
    **dict.fromkeys(["r", "retreat"], "R"),
    **dict.fromkeys(["a", "b", "adjustment", "build"], "A"),
}
_CANONICAL = re.compile(r"[SF][0-9]{4}[MR]|W[0-9]{4}A|COMPLETED")
_PARTS = re.compile(r"[0-9]+|[^\s0-9,()_-]+")


def _canonical(text: str) -> str | None:
    words = [word for word in _PARTS.findall(text[:80].lower()) if word not in ("of", "phase")]
    if words == ["completed"]:
        return COMPLETED
    if len(words) not in (2, 3):
        return None
    year, season = words[:2] if words[0].isdigit() else words[1::-1]
    if season not in _SEASON_WORDS or not re.fullmatch("[0-9]{1,4}", year):
        return None
    season = _SEASON_WORDS[season]
    usual = "a" if season == "W" else "m"
    kind = _KIND_WORDS.get(words[2].removesuffix("s") if words[2:] else usual, "")
    # The judges count adjustments as the last phase of the Fall.
    season = "W" if season + kind == "FA" else season
    return f"{season}{int(year):04}{kind}" if season + kind in _YEAR else None


class Phase(str):
    """A phase's name, such as `F1903M` or `COMPLETED`. It is a `str` that sorts in order of play.

    >>> Phase("fall 1903 retreats")
    'F1903R'
    """

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        name = text if _CANONICAL.fullmatch(text) else _canonical(text)
        if name is None:
            remedy = "write a phase as F1903M, 'fall 1903', 'fall 1903 retreats' or 'winter 1903'"
            raise WarroomError(Diagnostic("DIP010", f"{quoted(text)} is no phase", remedy))
        return super().__new__(cls, name)

    @property
    def year(self) -> int | None:
        """None once the game is completed, as are `season` and `kind`."""
        return None if self == COMPLETED else int(self[1:-1])

    @property
    def season(self) -> str | None:
        """`Spring`, `Fall` or `Winter`."""
        return _SEASONS.get(self[0])

    @property
    def kind(self) -> str | None:
        """`Movement`, `Retreats` or `Adjustments`."""
        return _KINDS.get(self[-1])

    @property
    def in_words(self) -> str:
        return "Completed" if self == COMPLETED else f"{self.season} {self.year} {self.kind}"

    def _order(self) -> tuple[int, int]:
        return (10_000, 0) if self.year is None else (self.year, _YEAR.index(self[0] + self[-1]))

    def __lt__(self, other: str) -> bool:
        return self._order() < Phase(other)._order()

    def __le__(self, other: str) -> bool:
        return self._order() <= Phase(other)._order()

    def __gt__(self, other: str) -> bool:
        return self._order() > Phase(other)._order()

    def __ge__(self, other: str) -> bool:
        return self._order() >= Phase(other)._order()


FIRST = Phase("S1901M")
