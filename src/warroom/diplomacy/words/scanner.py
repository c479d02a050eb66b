"""Reading keywords, powers and places from lines of text, one after another.

Unlike an order, a position has no units that could show what a doubtful name means. So a name may
be shortened, but one that is ambiguous or misspelt is refused.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.letters.grammar.tokens import COMMENT, DASH, Token, split_tokens
from warroom.diplomacy.letters.names import Fit, Names, names_of
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.unit import COASTS, NEUTRAL
from warroom.names import folded, starting_with
from warroom.text.words import closest, quoted, series, suggestion

END_OF_LINE = "\n"
# The token for a power's exact name before a colon, which may be in any alphabet.
_EXACT_POWER = "<power>"

_BULLET = re.compile(r"\s*(?:[>|]\s*|[-+]+\s+|-(?=\w)|\d+[.)]\s+)*")
_OTHER_ALPHABET = re.compile(r"[^\W\0-\u036f\u1e00-\u2bff\ufb00-\U0010ffff]+")
_NOBODY = ("neutral", "neutrals", "nobody", "noone", "none", "unowned")
_MOST_TOKENS_IN_A_NAME = 7
_SHORTEST_POWER = 3
_POWER_LIKENESS = 0.8
_COAST_CODES = {code.lower(): code for code in COASTS}
_COMPASS = {word: code for code, name in COASTS.items() for word in (name, name[0])}


class Spot(NamedTuple):
    """Where something is written: a line's number and text, and an index in that text."""

    line: int
    text: str
    start: int

    def locate(self, diagnostic: Diagnostic, file: str | None) -> Diagnostic:
        """A copy of a diagnostic that points here. Without a file it only shows the text."""
        placed = place_in_text(diagnostic, file or "", self.line, self.text, self.start)
        return placed if file else replace(placed, file=None, line=None, column=None)


class _Token(NamedTuple):
    text: str
    spot: Spot
    power: str | None = None


def _tokens_of_line(number: int, line: str, board: Board, names: Names) -> Iterator[_Token]:
    bullet = _BULLET.match(line)
    start = bullet.end() if bullet else 0
    exact_powers = {power.title(): power for power in board.powers}
    for clause in re.split("(?<=;)", line[start:]):
        heading, colon, _ = clause.partition(":")
        skipped = 0
        if colon and heading.strip() in exact_powers:
            yield _Token(_EXACT_POWER, Spot(number, line, start), exact_powers[heading.strip()])
            skipped = len(heading)
        rest = clause[skipped:]
        # A letter leaves these words out, but here each one may be a name.
        foreign = [Token(word[0], word.start()) for word in _OTHER_ALPHABET.finditer(rest)]
        for token in sorted([*split_tokens(rest, names), *foreign], key=lambda one: one.start):
            if token.text == COMMENT:
                return
            yield _Token(token.text, Spot(number, line, start + skipped + token.start))
        start += len(clause)


class Scanner:
    """A place in a text. A method that begins with `take` moves past what it finds, if anything."""

    def __init__(self, lines: Iterable[tuple[int, str]], board: Board, file: str | None) -> None:
        self._board = board
        self._names = names_of(board)
        self._file = file
        self._tokens: list[_Token] = []
        for number, line in lines:
            self._tokens += _tokens_of_line(number, line, board, self._names)
            self._tokens.append(_Token(END_OF_LINE, Spot(number, line, len(line.rstrip()))))
        # Set this to an earlier value to go back.
        self.index = 0

    def __len__(self) -> int:
        return len(self._tokens)

    @property
    def is_finished(self) -> bool:
        """True once everything has been read."""
        return self.index >= len(self._tokens)

    @property
    def spot(self) -> Spot:
        """Where the next token is."""
        return self._tokens[min(self.index, len(self._tokens) - 1)].spot

    def ahead(self, distance: int = 0) -> str:
        """The text of the next token, or of a later one."""
        index = self.index + distance
        return self._tokens[index].text if index < len(self._tokens) else END_OF_LINE

    def is_word(self, distance: int = 0) -> bool:
        """True if a token is a word and not a sign."""
        return self.ahead(distance)[0].isalnum()

    def error(self, code: str, message: str, remedy: str, spot: Spot | None = None) -> WarroomError:
        """An error at `spot`, or at the next token."""
        diagnostic = Diagnostic(code, message, remedy)
        return WarroomError((spot or self.spot).locate(diagnostic, self._file))

    def describe_next(self) -> str:
        """The next word or sign as it was written, for a message."""
        if self.ahead() == END_OF_LINE:
            return "the end of the line"
        written = re.match(r"\s*(\w+|\S)", self.spot.text[self.spot.start :])
        return quoted(written[1] if written else self.ahead())

    # Keywords

    def sees(self, keywords: Collection[str]) -> bool:
        """True if a keyword or sign is next. A board's own `A` or `IN` is a place if it is last."""
        text = self.ahead()
        return text in keywords and (self.is_word(1) or not self._names.is_exact(text))

    def take(self, keywords: Collection[str]) -> str | None:
        """Take one of these keywords or signs."""
        if not self.sees(keywords):
            return None
        self.index += 1
        return self.ahead(-1)

    def skip(self, keywords: Collection[str]) -> None:
        """Move past any number of these keywords and signs."""
        while not self.is_finished and self.take(keywords):
            pass

    def skip_count(self) -> None:
        """Move past a number in brackets, as in `England (3)`."""
        if self.ahead() == "(" and self.ahead(1).isdigit() and self.ahead(2) == ")":
            self.index += 3

    def _possible_names(self) -> Iterator[tuple[int, list[str]]]:
        """Yield the length and the words of each run of tokens from here, longest first."""
        longest = 0
        while longest < _MOST_TOKENS_IN_A_NAME and (
            self.is_word(longest) or (longest and self.ahead(longest) in (DASH, "."))
        ):
            longest += 1
        for length in range(longest, 0, -1):
            if self.is_word(length - 1):
                yield length, [self.ahead(one) for one in range(length) if self.is_word(one)]

    # Powers

    def take_power(self) -> str | None:
        """Take a power's name, its adjective or its first letters. Nobody is `NEUTRAL`."""
        if self.ahead() == _EXACT_POWER:
            self.index += 1
            return self._tokens[self.index - 1].power
        for length, words in self._possible_names():
            if power := self._power_named("".join(words), is_one_word=length == 1):
                self.index += length
                return power
        return None

    def _power_named(self, name: str, is_one_word: bool) -> str | None:
        powers = {folded(power): power for power in self._board.powers}
        if name in powers:
            return powers[name]
        if name in _NOBODY:
            return NEUTRAL
        if not is_one_word:
            return self._names.power(name) if name == "austriahungary" else None
        if power := self._names.power(name):
            return power
        # Where powers are named after provinces, a province's code stands for the power too.
        code = self._names.code_of(name)
        if code and (power := powers.get(folded(self._board.provinces[code].name))):
            return power
        begun = starting_with(name, powers) if len(name) >= _SHORTEST_POWER else []
        return begun[0] if len(begun) == 1 else None

    def sees_misspelt_power(self) -> bool:
        """True if the next word is much like the name of a power."""
        return closest(self.ahead(), self._board.powers, _POWER_LIKENESS) is not None

    def unknown_power(self) -> WarroomError:
        """The error for a power that is expected next, and is not there."""
        powers = [power.title() for power in self._board.powers]
        if self.is_word():
            message = f"the board has no power {self.describe_next()}"
        else:
            message = f"a power is missing before {self.describe_next()}"
        return self.error(codes.UNKNOWN_POWER, message, suggestion(self.ahead(), powers))

    # Places

    def _place_ahead(self) -> tuple[int, list[str]]:
        """The length of the name that is next, and the provinces that it may mean."""
        for length, words in self._possible_names():
            text = " ".join(words)
            has_dash = DASH in map(self.ahead, range(length))
            if has_dash and all(map(self._names.is_exact, words)):
                continue  # This is a move.
            if code := self._names.code_of(text):
                return length, [code]
            if {"a", "f", "to", "and", "or"}.intersection(words) or words[-1] == "of":
                continue
            if length > 1 and not self._names.provinces_begun_by([w for w in words if w != "of"]):
                continue
            fits = self._names.places(text)
            if shortened := [code for code, fit in fits.items() if fit != Fit.MISSPELT]:
                return length, shortened
        return 0, []

    def length_of_place(self) -> int:
        """The number of tokens in the name of a province that is next, or 0."""
        return self._place_ahead()[0]

    def take_location(self) -> str:
        """Take a province and any coast, as `STP/SC`. Raises WarroomError if there is none."""
        location = self.take_location_if_any()
        if location is None:
            raise self._unknown_place(self._place_ahead()[1])
        return location

    def take_location_if_any(self) -> str | None:
        """Like `take_location`, but returns None if no one province is named."""
        if self.ahead() == "the" and self.is_word(1):
            self.index += 1
        length, provinces = self._place_ahead()
        if len(provinces) == 1:
            self.index += length
            if self._board.provinces[provinces[0]].terrain == "sea":
                self.take(("sea", "ocean"))
            coast = self._take_coast(provinces[0])
            return f"{provinces[0]}/{coast}" if coast else provinces[0]

        word = self.ahead()
        if word[-2:] in _COAST_CODES and self._names.has_split_coast(word[:-2]):
            self.index += 1
            return f"{self._names.code_of(word[:-2])}/{_COAST_CODES[word[-2:]]}"
        return None

    def _unknown_place(self, meanings: list[str]) -> WarroomError:
        provinces = self._board.provinces
        if meanings:
            names = series(sorted(provinces[code].name for code in meanings), "or", most=8)
            message, remedy = f"{self.describe_next()} could be {names}", "write more of the name"
        elif self.is_word():
            message = f"the board has no province {self.describe_next()}"
            remedy = "use a name that is on the map"
            if match := closest(self.ahead(), self._board.spellings):
                remedy = f"did you mean {self._board.spellings[match].name}?"
        else:
            message = f"a province is missing before {self.describe_next()}"
            remedy = "write its name or its code"
        return self.error(codes.UNKNOWN_PROVINCE, message, remedy)

    def _take_coast(self, province: str) -> str | None:
        """Take `/sc`, `(south)`, `s.c.` or `south coast`."""
        start = self.index
        opening = self.take(("/", "("))
        word = self.ahead()
        self.index += 1
        coast = None
        if word in _COAST_CODES:
            # `EC` is also the English Channel.
            if opening or self._board.coasts_of(province) or not self._names.is_exact(word):
                coast = _COAST_CODES[word]
        elif word in _COMPASS:
            self.take((".", DASH))
            if self.take(("c", "coast")) or opening:
                coast = _COMPASS[word]
        if coast and opening == "(":
            self.take((".",))
            if not self.take((")",)):
                coast = None
        if coast is None:
            self.index = start
        return coast
