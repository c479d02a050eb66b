"""The phases of a game of Diplomacy."""

import re
from functools import lru_cache
from typing import Self

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError, require_type
from warroom.text.words import quoted

COMPLETED = "COMPLETED"

_SEASONS = {"S": "Spring", "F": "Fall", "W": "Winter"}
_KINDS = {"M": "Movement", "R": "Retreats", "A": "Adjustments"}
# The season and kind of each phase of a year, in order of play.
_PHASES_OF_A_YEAR = ("SM", "SR", "FM", "FR", "WA")
_CANONICAL = re.compile(r"[SF][0-9]{4}[MR]|W[0-9]{4}A|COMPLETED")

_SEASON_WORDS = {
    **dict.fromkeys(["s", "spring"], "S"),
    **dict.fromkeys(["f", "fall", "autumn"], "F"),
    **dict.fromkeys(["w", "winter"], "W"),
}
_KIND_WORDS = {
    **dict.fromkeys(["m", "move", "movement", "order"], "M"),
    **dict.fromkeys(["r", "retreat"], "R"),
    **dict.fromkeys(["a", "b", "adjustment", "build"], "A"),
}
_NUMBER_OR_WORD = r"[0-9]+|[^\s0-9,()_-]+"
_LONGEST_NAME = 80


def _parse(text: str) -> str | None:
    """The canonical name of a phase that is written like `fall of 1903 retreats`, or None."""
    words = re.findall(_NUMBER_OR_WORD, text[:_LONGEST_NAME].lower())
    words = [word for word in words if word not in ("of", "phase")]
    if words == ["completed"]:
        return COMPLETED
    if len(words) not in (2, 3):
        return None

    if words[0].isdigit():
        year, season_word = words[:2]
    else:
        season_word, year = words[:2]
    if season_word not in _SEASON_WORDS or not re.fullmatch("[0-9]{1,4}", year):
        return None
    season = _SEASON_WORDS[season_word]

    if len(words) == 3:
        kind = _KIND_WORDS.get(words[2].removesuffix("s"), "")
    else:
        kind = "A" if season == "W" else "M"
    if season == "F" and kind == "A":
        # The judges count adjustments as the last phase of the Fall.
        season = "W"

    if season + kind not in _PHASES_OF_A_YEAR:
        return None
    return f"{season}{int(year):04}{kind}"


class Phase(str):
    """The name of a phase, such as `F1903M` or `COMPLETED`: a `str` that sorts in order of play.

    >>> Phase("fall 1903 retreats")
    'F1903R'
    """

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        require_type(text, str, "a phase as text, such as 'F1903M'")
        name = text if _CANONICAL.fullmatch(text) else _parse(text)
        if name is None:
            message = f"{quoted(text)} is not a valid phase"
            remedy = "write a phase as F1903M, 'fall 1903', 'fall 1903 retreats' or 'winter 1903'"
            raise WarroomError(Diagnostic(codes.INVALID_PHASE, message, remedy))
        return super().__new__(cls, name)

    @property
    def year(self) -> int | None:
        """The year. It is None once the game is completed, as are `season` and `kind`."""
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
    def is_movement(self) -> bool:
        """True if units move, support and convoy in this phase."""
        return self[-1] == "M"

    @property
    def is_retreat(self) -> bool:
        """True if dislodged units retreat in this phase."""
        return self[-1] == "R"

    @property
    def is_adjustment(self) -> bool:
        """True if units are built and removed in this phase."""
        return self[-1] == "A"

    @property
    def is_completed(self) -> bool:
        """True if the game is over."""
        return self == COMPLETED

    @property
    def in_words(self) -> str:
        """The phase for a heading, such as `Fall 1903 Movement`."""
        return "Completed" if self.is_completed else f"{self.season} {self.year} {self.kind}"

    def __lt__(self, other: str) -> bool:
        return _sort_key(self) < _sort_key(as_phase(other))

    def __le__(self, other: str) -> bool:
        return _sort_key(self) <= _sort_key(as_phase(other))

    def __gt__(self, other: str) -> bool:
        return _sort_key(self) > _sort_key(as_phase(other))

    def __ge__(self, other: str) -> bool:
        return _sort_key(self) >= _sort_key(as_phase(other))


def as_phase(text: str) -> Phase:
    """The phase with this name. One that is a Phase already is not parsed again."""
    return text if isinstance(text, Phase) else Phase(text)


@lru_cache(maxsize=1024)
def _sort_key(phase: Phase) -> tuple[int, int]:
    year = phase.year
    if year is None:
        # The end comes after every year of four digits.
        return 10_000, 0
    return year, _PHASES_OF_A_YEAR.index(phase[0] + phase[-1])


FIRST = Phase("S1901M")
