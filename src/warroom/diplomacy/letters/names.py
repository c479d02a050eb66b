"""Matching the words of an order to the provinces and powers of a board."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache

from warroom.diplomacy.letters.spelling import (
    CUSTOMARY_NAMES,
    SHORTEST_MISSPELT_WORD,
    typing_errors,
)
from warroom.diplomacy.model.board import Board
from warroom.names import folded, starting_with
from warroom.text.words import closest

# Likeness runs from 0 to 1. A typo must be at least this much like the power that it stands for.
_POWER_LIKENESS = 0.8
_SHORTEST_ABBREVIATION = 2
_SHORTEST_TELLING_WORD = 6
_MOST_REMEMBERED_NAMES = 4096

# Names of the standard powers that are neither their own nor a regular adjective.
_OTHER_POWER_NAMES = {
    "french": "FRANCE",
    "britain": "ENGLAND",
    "british": "ENGLAND",
    "ottoman": "TURKEY",
    "austriahungary": "AUSTRIA",
}
# A regular adjective is the first letters of a power's name and an ending: Ital-ian, Turk-ish.
_ADJECTIVE_STEM_LENGTH = 4
_ADJECTIVE_ENDING = re.compile(r"\w{0,3}(?:an|ish)")


class Fit(IntEnum):
    """How closely a written name matches a province. A lower value is a closer match."""

    EXACT = 0
    SHORTENED = 1
    MISSPELT = 2


def _words_of(name: str) -> list[str]:
    """Split a name into its words: `gulf` and `lyon` for Gulf of Lyon."""
    return [word for word in re.findall(r"[a-z0-9]+", name.lower()) if word != "of"]


def _errors_in_words(typed: Sequence[str], words: Sequence[str]) -> int | None:
    """Count the errors if just one typed word is a near miss, and the others begin their words."""
    misses = [pair for pair in zip(typed, words, strict=False) if not pair[1].startswith(pair[0])]
    if len(misses) != 1:
        return None
    return typing_errors(*misses[0])


def _beginnings_of(words: Iterable[str]) -> set[str]:
    return {word[:length] for word in words for length in range(1, len(word) + 1)}


class Names:
    """The names of one board's provinces and powers. Use `names_of` to get one."""

    def __init__(self, board: Board) -> None:
        self._board = board

        # The code for each name that is written in full, without its spaces.
        self._codes = {name: province.code for name, province in board.spellings.items()}
        # A province's code and the words of its name, once for each of its spellings.
        self._name_words: list[tuple[str, list[str]]] = []
        for province in board.provinces.values():
            for name in (province.name, *province.spellings):
                words = _words_of(name)
                self._name_words.append((province.code, words))
                # `Gulf Lyon` and `Mid-Atlantic` are as good as the whole names.
                self._codes.setdefault("".join(words), province.code)
                if len(words) > 2 and words[-1] in ("sea", "ocean"):
                    self._codes.setdefault("".join(words[:-1]), province.code)
            for name in CUSTOMARY_NAMES.get(province.name, "").split():
                self._codes.setdefault(name, province.code)
        self.places = lru_cache(_MOST_REMEMBERED_NAMES)(self._places)
        self.power = lru_cache(_MOST_REMEMBERED_NAMES)(self._power)

        self._powers = {folded(power): power for power in board.powers}
        self._powers_by_any_name = dict(self._powers)
        for name, power in _OTHER_POWER_NAMES.items():
            if power in self._powers.values():
                self._powers_by_any_name[name] = power

    def is_beginning_of_a_name(self, word: str) -> bool:
        """True if a lower-case word is all or the start of a word in any province or power."""
        if starting_with(word, self._board.spellings) or self.provinces_begun_by([word]):
            return True
        for power in self._board.powers:
            if any(part.startswith(word) for part in _words_of(power)):
                return True
        return False

    # Provinces

    def is_exact(self, text: str) -> bool:
        """True if lower-case words are a province's code, its name or another listed spelling."""
        return text.replace(" ", "") in self._codes

    def code_of(self, text: str) -> str | None:
        """Return the code of the province that lower-case words name exactly, or None."""
        return self._codes.get(text.replace(" ", ""))

    @cached_property
    def telling_words(self) -> dict[str, str]:
        """The code for each long word that only one province has in its name, such as `baltic`."""
        codes: dict[str, set[str]] = {}
        for code, words in self._name_words:
            for word in words:
                if len(word) >= _SHORTEST_TELLING_WORD:
                    codes.setdefault(word, set()).add(code)
        return {word: min(found) for word, found in codes.items() if len(found) == 1}

    def may_convoy_in(self, text: str) -> bool:
        """True if the text may mean a province in which a fleet can convoy."""
        # `north` and `east` are more often not names at all.
        if len(text) < _SHORTEST_TELLING_WORD and not self.is_exact(text):
            return False
        return any(code in self._board.convoy_provinces for code in self.places(text))

    def has_split_coast(self, word: str) -> bool:
        """True if a lower-case word is exactly the name of a province with several coasts."""
        province = self._board.spellings.get(word)
        return province is not None and bool(self._board.coasts_of(province.code))

    def _places(self, text: str) -> dict[str, Fit]:
        """Return the code of each province that the text may mean, and how well it fits.

        An exact name may also be the beginning of others: `tyr` is the code of Tyrolia, and short
        for Tyrrhenian Sea. The text is treated as a typo only if it fits no province otherwise.
        """
        wanted = folded(text)
        words = _words_of(text)

        fits: dict[str, Fit] = {}
        # Most ordinary words begin no name, and are ruled out at once.
        if len(wanted) >= _SHORTEST_ABBREVIATION and (len(words) > 1 or wanted in self._beginnings):
            shortened = {province.code for province in starting_with(wanted, self._board.spellings)}
            shortened |= self.provinces_begun_by(words)
            fits = dict.fromkeys(sorted(shortened), Fit.SHORTENED)
        if wanted in self._codes:
            fits[self._codes[wanted]] = Fit.EXACT
        if fits:
            return fits
        return dict.fromkeys(self._misspelt_as(words), Fit.MISSPELT)

    @cached_property
    def _beginnings(self) -> set[str]:
        """Every beginning of a name, and of a word in a name."""
        words = [word for _, words in self._name_words for word in words]
        return _beginnings_of([*self._board.spellings, *words])

    def provinces_begun_by(self, beginnings: Sequence[str]) -> set[str]:
        """Return the codes of the provinces whose names have consecutive words that begin so.

        `w med` finds the Western Mediterranean, and `both` finds the Gulf of Bothnia.
        """
        found = set()
        for code, words in self._name_words:
            for start in range(len(words) - len(beginnings) + 1):
                # `map` pairs each beginning with one word, and is much faster here than a loop.
                if all(map(str.startswith, words[start:], beginnings)):
                    found.add(code)
        return found

    def _misspelt_as(self, typed: Sequence[str]) -> list[str]:
        """Return the codes of the provinces whose names are the nearest misses.

        Each typed word must stand for one word of the name, so an extra word is never a typo.
        """
        if not typed or max(map(len, typed)) < SHORTEST_MISSPELT_WORD:
            return []
        candidates = []
        for code, words in self._name_words:
            for start in range(len(words) - len(typed) + 1):
                candidates.append((code, _errors_in_words(typed, words[start:])))
            if len(typed) == 1 and len(words) > 1:
                candidates.append((code, typing_errors(typed[0], "".join(words))))

        near_misses = [(errors, code) for code, errors in candidates if errors is not None]
        fewest = min((errors for errors, _ in near_misses), default=0)
        return sorted({code for errors, code in near_misses if errors == fewest})

    @cached_property
    def _beginnings_in_long_names(self) -> set[str]:
        """Every beginning of a word in a name that has several words."""
        return _beginnings_of(
            word for _, words in self._name_words if len(words) > 1 for word in words
        )

    def may_be_in_a_long_name(self, word: str) -> bool:
        """True if a word begins any word of a name that has several. This is a quick test."""
        return word in self._beginnings_in_long_names

    def may_begin_a_long_name(self, words: Sequence[str]) -> bool:
        """False if two words cannot be the first of one name. This is a quick test."""
        misses = [word for word in words if word not in self._beginnings_in_long_names]
        if len(words) < 2 or len(misses) > 1:
            return False
        return not misses or bool(self.places(misses[0]))

    def is_long_name(self, words: Sequence[str]) -> bool:
        """True if several words together are one name, which may be shortened or misspelt."""
        return bool(self.provinces_begun_by(words) or self._misspelt_as(words))

    # Powers

    def _power(self, text: str, is_loose: bool = False) -> str | None:
        """Return the one power whose name or adjective the text is, or None.

        With `is_loose`, the beginning of a name or a typo is enough. That is only safe where
        nothing but a power can stand, as in `Fra: A Par - Bur`.
        """
        wanted = folded(text)
        if wanted in self._powers_by_any_name:
            return self._powers_by_any_name[wanted]

        powers = self._powers_with_adjective(wanted)
        if is_loose and wanted and not powers:
            powers = starting_with(wanted, self._powers) or self._powers_misspelt_as(wanted)
        return powers[0] if len(powers) == 1 else None

    def _powers_with_adjective(self, word: str) -> list[str]:
        """List the powers of which a word may be the adjective, such as `german` or `english`."""
        powers = []
        for name, power in self._powers.items():
            stem = name[:_ADJECTIVE_STEM_LENGTH]
            if word.startswith(stem) and _ADJECTIVE_ENDING.fullmatch(word.removeprefix(stem)):
                powers.append(power)
        return powers

    def _powers_misspelt_as(self, typo: str) -> list[str]:
        """List the power whose name is most like a typo, if any is alike enough."""
        name = closest(typo, self._powers_by_any_name, _POWER_LIKENESS)
        return [self._powers_by_any_name[name]] if name else []


@lru_cache(maxsize=8)
def names_of(board: Board) -> Names:
    """Return the names of a board, which are indexed only once."""
    return Names(board)
