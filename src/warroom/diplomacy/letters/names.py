"""Matching the words of an order to the provinces and powers of a board."""

import re
from collections.abc import Container, Sequence
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache

from warroom.diplomacy.model.board import Board
from warroom.names import folded, starting_with
from warroom.text.words import closest

# Likeness runs from 0 to 1. A typo must be at least this much like the name that it stands for.
_PROVINCE_LIKENESS = 0.7
_POWER_LIKENESS = 0.8
# A province stays a candidate if its likeness is within this margin of the best one.
_LIKENESS_MARGIN = 0.1
# Shorter words are too much like one another for a typo to be recognised.
_SHORTEST_MISSPELT_NAME = 4
_SHORTEST_MISSPELT_PART_OF_NAME = 6
_SHORTEST_ABBREVIATION = 2
_SHORTEST_NATIONALITY = 3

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


class Names:
    """The names of one board's provinces and powers. Use `names_of` to get one."""

    def __init__(self, board: Board) -> None:
        self._board = board

        # A province's code and the words of its name, once for each of its spellings.
        self._name_words: list[tuple[str, list[str]]] = []
        for province in board.provinces.values():
            for name in (province.name, *province.spellings):
                self._name_words.append((province.code, _words_of(name)))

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
        """True if the text is a province's code, its full name or another listed spelling."""
        return folded(text) in self._board.spellings

    def has_split_coast(self, word: str) -> bool:
        """True if a lower-case word is exactly the name of a province with several coasts."""
        province = self._board.spellings.get(word)
        return province is not None and bool(self._board.coasts_of(province.code))

    def places(self, text: str) -> dict[str, Fit]:
        """Return the code of each province that the text may mean, and how well it fits.

        An exact name may also be the beginning of others: `tyr` is the code of Tyrolia, and short
        for Tyrrhenian Sea. The text is treated as a typo only if it fits no province otherwise.
        """
        wanted = folded(text)
        spellings = self._board.spellings

        fits: dict[str, Fit] = {}
        if len(wanted) >= _SHORTEST_ABBREVIATION:
            shortened = {province.code for province in starting_with(wanted, spellings)}
            shortened |= self.provinces_begun_by(text.split())
            fits = dict.fromkeys(sorted(shortened), Fit.SHORTENED)
        if wanted in spellings:
            fits[spellings[wanted].code] = Fit.EXACT
        if fits:
            return fits
        return dict.fromkeys(self._misspelt_as(wanted), Fit.MISSPELT)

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

    def _misspelt_as(self, typo: str) -> list[str]:
        """Return the codes of the provinces whose names are most like a typo."""
        if len(typo) < _SHORTEST_MISSPELT_NAME:
            return []

        matcher = SequenceMatcher(b=typo)
        likeness: dict[str, float] = {}
        for name, code in self._names_that_can_be_misspelt():
            matcher.set_seq1(name)
            # `quick_ratio` is a cheap upper bound of `ratio`.
            if matcher.quick_ratio() >= _PROVINCE_LIKENESS:
                likeness[code] = max(likeness.get(code, 0.0), matcher.ratio())

        best = max(likeness.values(), default=0.0)
        required = max(best - _LIKENESS_MARGIN, _PROVINCE_LIKENESS)
        return sorted(code for code, ratio in likeness.items() if ratio >= required)

    def _names_that_can_be_misspelt(self) -> list[tuple[str, str]]:
        """List whole names, and long words of names, each with the code of its province."""
        candidates = []
        for name, province in self._board.spellings.items():
            if len(name) >= _SHORTEST_MISSPELT_NAME:
                candidates.append((name, province.code))
        for code, words in self._name_words:
            for word in words:
                if len(word) >= _SHORTEST_MISSPELT_PART_OF_NAME:
                    candidates.append((word, code))
        return candidates

    def phrase_length(self, tokens: Sequence[str], keywords: Container[str]) -> int:
        """Count the first tokens that together make a name of several words, or return 0.

        `mid`, `-`, `atlantic`, `ocean` make one name. The longest name wins, and none holds any of
        the `keywords`.
        """
        for length in range(len(tokens), 1, -1):
            if self._is_phrase(tokens[:length], keywords):
                return length
        return 0

    def _is_phrase(self, tokens: Sequence[str], keywords: Container[str]) -> bool:
        """True if all of the tokens together are one name of several words."""
        joiners = ("-", "of")
        if tokens[-1] in joiners:
            return False
        words = [token for token in tokens if token not in joiners]
        if len(words) < 2 or any(word in keywords for word in words):
            return False
        # A hyphen between words that are names themselves is a move.
        if "-" in tokens and all(self.is_exact(word) for word in words):
            return False
        return bool(self.provinces_begun_by(words))

    # Powers

    def power(self, text: str, is_loose: bool = False) -> str | None:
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

    def is_nationality(self, word: str, before_unit: bool) -> bool:
        """True if a word of an order says whose a unit is, as in `French Army Paris`.

        Such a word is ignored, even if it is wrong (DATC 4.C.6). `before_unit` says that the next
        word is a kind of unit, which makes a short or misspelt nationality recognisable.
        """
        if before_unit:
            if len(word) < _SHORTEST_NATIONALITY:
                return False
            return self.power(word, is_loose=not self.is_exact(word)) is not None
        if self.power(word) is None:
            return False
        # `English` may also be short for the English Channel.
        return not self.provinces_begun_by([word]) and not self.is_exact(word)


@lru_cache(maxsize=8)
def names_of(board: Board) -> Names:
    """Return the names of a board, which are indexed only once."""
    return Names(board)
