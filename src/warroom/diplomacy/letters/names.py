"""What a word may mean on a board: which provinces, or which power."""

import re
from collections.abc import Container, Sequence
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache

from warroom.diplomacy.model.board import Board
from warroom.names import folded
from warroom.text.words import closest

# A slip leaves a name at least so like itself, and nearly as like as any other name.
_LIKENESS, _NEARLY = 0.7, 0.1
_OTHER_NAMES = {
    "french": "FRANCE", "britain": "ENGLAND", "british": "ENGLAND", "ottoman": "TURKEY",
    "austriahungary": "AUSTRIA",
}  # fmt: skip


class Fit(IntEnum):
    EXACT = 0
    SHORTENED = 1
    MISSPELT = 2


class Names:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._words = [
            (
                province.code,
                [word for word in re.findall(r"[a-z0-9]+", name.lower()) if word != "of"],
            )
            for province in board.provinces.values()
            for name in (province.name, *province.spellings)
        ]

    def is_exact(self, text: str) -> bool:
        return folded(text) in self._board.spellings

    def is_split(self, text: str) -> bool:
        place = self._board.spellings.get(text)
        return place is not None and bool(self._board.coasts_of(place.code))

    def _begun_by(self, words: Sequence[str]) -> set[str]:
        """The provinces with some words in a row that these begin: `w med`, `lyons`, `york`."""
        return {
            code
            for code, name in self._words
            for start in range(len(name) - len(words) + 1)
            if all(map(str.startswith, name[start:], words))
        }

    def phrase_length(self, tokens: Sequence[str], keywords: Container[str]) -> int:
        """How many of the tokens make one name of several words, such as Mid-Atlantic Ocean."""
        for length in range(len(tokens), 1, -1):
            words = [token for token in tokens[:length] if token not in ("-", "of")]
            is_clean = tokens[length - 1] in words and not any(w in keywords for w in words)
            # Between two names of their own, a hyphen is a move.
            is_move = "-" in tokens[:length] and all(map(self.is_exact, words))
            if is_clean and not is_move and len(words) > 1 and self._begun_by(words):
                return length
        return 0

    def places(self, text: str) -> dict[str, Fit]:
        wanted, spellings = folded(text), self._board.spellings
        fits: dict[str, Fit] = {}
        if len(wanted) > 1:
            begun = {place.code for known, place in spellings.items() if known.startswith(wanted)}
            fits = dict.fromkeys(sorted(begun | self._begun_by(text.split())), Fit.SHORTENED)
        if wanted in spellings:
            return fits | {spellings[wanted].code: Fit.EXACT}
        return fits or dict.fromkeys(self._like(wanted), Fit.MISSPELT)

    def _like(self, wanted: str) -> list[str]:
        matcher = SequenceMatcher(b=wanted)
        likeness: dict[str, float] = {}
        known = [
            (name, place.code) for name, place in self._board.spellings.items() if len(name) > 3
        ]
        known += [(word, code) for code, words in self._words for word in words if len(word) > 5]
        for name, code in known if len(wanted) > 3 else ():
            matcher.set_seq1(name)
            if matcher.quick_ratio() >= _LIKENESS:
                likeness[code] = max(likeness.get(code, 0.0), matcher.ratio())
        least = max(max(likeness.values(), default=0) - _NEARLY, _LIKENESS)
        return sorted(code for code, ratio in likeness.items() if ratio >= least)

    def power(self, text: str, is_loose: bool = False) -> str | None:
        """By its name or adjective; where only a power can stand, by a beginning or a slip too."""
        wanted, powers = folded(text), {folded(power): power for power in self._board.powers}
        others = {name: power for name, power in _OTHER_NAMES.items() if power in powers.values()}
        known = powers | others
        if wanted in known:
            return known[wanted]
        found = {
            p
            for name, p in powers.items()
            if re.fullmatch(rf"{name[:4]}\w{{0,3}}(?:an|ish)", wanted)
        }
        if is_loose and wanted and not found:
            found = {power for name, power in powers.items() if name.startswith(wanted)}
            found = found or {known[name] for name in filter(None, [closest(wanted, known, 0.8)])}
        return found.pop() if len(found) == 1 else None

    def is_nationality(self, word: str, before_unit: bool) -> bool:
        """It may be written before a unit, and is ignored (DATC 4.C.6)."""
        if before_unit:
            return len(word) > 2 and bool(self.power(word, is_loose=not self.is_exact(word)))
        return bool(self.power(word)) and not self._begun_by([word]) and not self.is_exact(word)


@lru_cache(maxsize=8)
def names_of(board: Board) -> Names:
    return Names(board)
