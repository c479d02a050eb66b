"""Giving each word of a line its role. This needs the board's names, but no position.

    A Mar S French Army Paris -> Burgundy (as agreed)

has five words: the place `A Mar`, `support`, the place `A Paris`, `to`, and the place `Burgundy`,
which carries a remark. Fillers and nationalities leave no trace.
"""

from collections.abc import Sequence
from typing import NamedTuple

from warroom.diplomacy.letters import vocabulary
from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.tokens import COMMENT, DASH, Token, split_tokens
from warroom.diplomacy.letters.vocabulary import DOUBTS, FILLERS, ROLES, VERBS
from warroom.diplomacy.model.unit import ARMY, FLEET

# Any word that has no other role is a place, though perhaps not one that the board has.
PLACE = "place"
# This stands for the nothing between the two names of `par bur`.
GAP = "gap"
DOUBT = "doubt"
# A remark that has no word before it.
REMARK = "remark"

_MOST_TOKENS_IN_A_NAME = 7
_DEEPEST_BRACKETS = 8
_SHORTEST_NATIONALITY = 3
_JOINERS = (DASH, "of", ".")
_COMPASS = vocabulary.by_word({"NC": "n north", "SC": "s south", "EC": "e east", "WC": "w west"})
_COASTS = vocabulary.by_word({"NC": "nc ncs", "SC": "sc scs", "EC": "ec ecs", "WC": "wc wcs"})
_WORDS_OF_THE_GRAMMAR = {*ROLES, *FILLERS, *_COASTS, *_COMPASS} | vocabulary.word_set(
    "if dislodged or then otherwise off board coast"
)
_PHRASE_BEGINNINGS = {phrase[0] for phrase in vocabulary.PHRASES}
# Zines write `F Hel SF Nth` and `F Ion CA Tun - Alb`.
_VERBS_WITH_KIND = ("sa", "sf", "ca")
_VERBS_WITH_OBJECT = ("to", "support", "convoy", "retreat")
# A full stop before one of these tokens only marks an abbreviation.
_AFTER_ABBREVIATION = vocabulary.word_set("- ( . s c h r sup supp")


class Name(NamedTuple):
    """A place as it is written, such as `st pete`.

    `coast` is the coast written after it, such as `SC`. `kind` is the kind of unit written before
    it, `A` or `F`. Each is empty if the order has none.
    """

    text: str
    coast: str = ""
    kind: str = ""


class Word(NamedTuple):
    """A keyword, a sign or a whole name. `start` is its index in the line.

    `role` is one of the `ROLES` of the vocabulary, one of this module's, or else the sign itself.
    `remarks` has the tokens of each remark in brackets that follows the word, or of a comment.
    """

    role: str
    text: str
    start: int
    coast: str = ""
    kind: str = ""
    is_plural: bool = False
    remarks: tuple[Sequence[Token], ...] = ()

    @property
    def name(self) -> Name:
        """The name that a place gives."""
        return Name(self.text, self.coast, self.kind)


def split_words(line: str, names: Names) -> list[Word]:
    """List the words of a line."""
    return _WordReader(split_tokens(line, names), names).read()


def named_provinces(tokens: Sequence[Token], names: Names) -> list[str]:
    """List the codes of the provinces that a text names, wherever they stand.

    A name may be short or misspelt only after `F`, `army` or `fleet`, or at the start of a move.
    """
    texts = [token.text for token in tokens if token.text not in _JOINERS]
    codes = []
    for index, text in enumerate(texts):
        code = names.code_of(text) or names.telling_words.get(text)
        if names.may_be_in_a_long_name(text):
            for length in (2, 3):
                words = " ".join(texts[index : index + length])
                code = names.code_of(words) or code
        if code:
            codes.append(code)
        elif index > 0 and texts[index - 1] in ("f", "army", "fleet") and len(text) > 2:
            codes += names.places(text)

    first = 1 if texts[:1] == ["a"] else 0
    is_before_verb = len(tokens) > first + 1 and ROLES.get(tokens[first + 1].text) in VERBS
    if codes and is_before_verb and len(tokens[first].text) > 2:
        codes += names.places(tokens[first].text)
    return codes


def may_be_in_an_order(text: str, names: Names) -> bool:
    """True if a token is a sign, a word of the grammar, or like a name."""
    if text in _WORDS_OF_THE_GRAMMAR or not text[0].isalnum():
        return True
    return text not in DOUBTS and bool(names.places(text) or names.power(text))


class _WordReader:
    """Turns tokens into words, from left to right."""

    def __init__(self, tokens: Sequence[Token], names: Names) -> None:
        self._tokens = tokens
        self._texts = [token.text for token in tokens]
        self._names = names
        self._index = 0
        self._words: list[Word] = []
        # The index of the token after the last place.
        self._end_of_place = -1
        self._open_brackets = 0

    def read(self) -> list[Word]:
        """Read all the tokens."""
        while self._index < len(self._tokens):
            self._index += self._read_next()
        return self._words

    def _ahead(self, distance: int) -> str:
        """The text of a token after the present one, or an empty string past the end."""
        index = self._index + distance
        return self._texts[index] if 0 <= index < len(self._texts) else ""

    def _last_role(self) -> str:
        return self._words[-1].role if self._words else ""

    def _add(self, role: str, text: str) -> None:
        self._words.append(Word(role, text, self._tokens[self._index].start))

    def _read_next(self) -> int:
        """Read one word, or something that leaves no word. Return the number of its tokens."""
        text = self._ahead(0)
        if length := self._read_coast():
            return length
        if text == "(":
            return self._read_brackets()
        if text == COMMENT:
            self._add_remark(self._tokens[self._index + 1 :])
            return len(self._tokens)
        if not text[0].isalnum():
            self._read_sign(text)
            return 1
        if length := self._read_phrase() or self._read_long_name():
            return length
        self._read_word(text)
        return 1

    # Signs

    def _read_sign(self, sign: str) -> None:
        if sign == ")":
            self._open_brackets = max(self._open_brackets - 1, 0)
        elif sign in DOUBTS:
            self._add(DOUBT, sign)
        elif not self._is_idle_sign(sign):
            self._add_keyword(ROLES.get(sign, sign), sign)

    def _is_idle_sign(self, sign: str) -> bool:
        """True for the first sign in `A-Par`, `A: Par`, `Paris: hold` and `A Mar S. Par`."""
        last_role = self._last_role()
        if sign in (DASH, ":", ".") and last_role == "kind":
            return True
        if sign in (":", ",", "|"):
            if last_role in _VERBS_WITH_OBJECT and self._ahead(-2) == sign:
                # These are the cells of a table: `A Par | move | Bur`.
                return True
            is_after_unit = last_role == PLACE and len(self._words) == 1
            return is_after_unit and ROLES.get(self._ahead(1)) in VERBS
        if sign == ".":
            return last_role in _VERBS_WITH_OBJECT or self._ahead(1) in _AFTER_ABBREVIATION
        return False

    def _read_brackets(self) -> int:
        inside = self._tokens[self._index + 1 : self._closing_bracket()]
        if self._open_brackets < _DEEPEST_BRACKETS and self._are_part_of_order(inside):
            self._open_brackets += 1
            return 1
        is_owner = len(inside) == 1 and self._is_power(inside[0].text)
        if not is_owner:
            self._add_remark(inside)
        return len(inside) + 2

    def _closing_bracket(self) -> int:
        """The index of the bracket that closes the present one, or else the end of the line."""
        depth = 0
        for index in range(self._index, len(self._texts)):
            if self._texts[index] == "(":
                depth += 1
            elif self._texts[index] == ")":
                depth -= 1
                if depth == 0:
                    return index
        return len(self._texts)

    def _are_part_of_order(self, inside: Sequence[Token]) -> bool:
        """True for the brackets of `A(Par)`, `(FRA AMY PAR)` and `(retreat: Ber, Kie)`."""
        texts = [token.text for token in inside]
        if "amy" in texts or "flt" in texts or "wve" in texts:
            return True
        is_place_expected = self._last_role() not in (PLACE, "hold")
        continues_order = bool(texts) and (ROLES.get(texts[0]) in VERBS or texts[0] in ("by", "if"))
        if not (is_place_expected or continues_order):
            return False
        return all(may_be_in_an_order(text, self._names) for text in texts)

    def _add_remark(self, tokens: Sequence[Token]) -> None:
        if self._words:
            last = self._words[-1]
            self._words[-1] = last._replace(remarks=(*last.remarks, tokens))
        else:
            self._add(REMARK, "")

    # Coasts

    def _read_coast(self) -> int:
        """Read a coast after a place: `/sc`, `(south)`, `s.c.` or `south coast`."""
        if self._last_role() != PLACE or self._words[-1].coast:
            return 0
        opening = self._ahead(0) if self._ahead(0) in ("(", "/") else ""
        coast, length = self._coast_at(len(opening), may_be_short=bool(opening))
        if not coast:
            return 0
        length += len(opening)
        if opening == "(":
            if self._ahead(length) == ".":
                length += 1
            if self._ahead(length) not in (")", ""):
                # This is a remark, such as `(south of it)`.
                return 0
            if self._ahead(1) == "s" and self._is_before_unit(length + 1):
                # `A Mar (S) A Par` is a support, but `F Spa (S) - Mao` has a coast.
                return 0
        self._words[-1] = self._words[-1]._replace(coast=coast)
        return length

    def _is_before_unit(self, distance: int) -> bool:
        """True if a unit is written so far ahead, after a name that needs no more words."""
        if self._words and self._names.has_split_coast(self._words[-1].text):
            return False
        following = self._ahead(distance)
        return ROLES.get(following) == "kind" or self._names.is_exact(following)

    def _coast_at(self, distance: int, may_be_short: bool) -> tuple[str, int]:
        """The coast that is written so far ahead, if there is one, and the number of its tokens."""
        first, second, third = (self._ahead(distance + offset) for offset in range(3))
        if first in _COASTS:
            # `EC` is also the English Channel.
            is_place = self._names.is_exact(first) and not may_be_short
            if not is_place or self._names.has_split_coast(self._words[-1].text):
                return _COASTS[first], 1
        if first in _COMPASS:
            if second == "coast":
                return _COMPASS[first], 2
            if (second, third) in ((".", "c"), (".", "coast"), (DASH, "coast")):
                return _COMPASS[first], 3
            if may_be_short:
                return _COMPASS[first], 1
        return "", 0

    # Words

    def _read_phrase(self) -> int:
        if self._ahead(0) not in _PHRASE_BEGINNINGS:
            return 0
        for length in (4, 3, 2):
            phrase = tuple(self._texts[self._index : self._index + length])
            if keyword := vocabulary.PHRASES.get(phrase):
                if keyword in ROLES:
                    self._add_keyword(ROLES[keyword], keyword)
                return len(phrase)
        return 0

    def _read_long_name(self) -> int:
        """Read the longest name of several words, such as `Mid-Atlantic Ocean`."""
        tokens = self._texts[self._index : self._index + _MOST_TOKENS_IN_A_NAME]
        first_words = [token for token in tokens[:3] if token not in _JOINERS][:2]
        if tokens[0] in _JOINERS or not self._names.may_begin_a_long_name(first_words):
            return 0
        for length in range(len(tokens), 1, -1):
            if self._are_one_name(tokens[:length]) and not self._ends_in_verb(tokens[:length]):
                self._add_place(
                    " ".join(t for t in tokens[:length] if t not in (DASH, ".")), length
                )
                return length
        return 0

    def _ends_in_verb(self, tokens: Sequence[str]) -> bool:
        """True for the `Ion S` of `F Ion S F Alb`, even on a board that has the spelling `ions`."""
        if ROLES.get(tokens[-1]) not in VERBS or not self._names.is_exact(" ".join(tokens[:-1])):
            return False
        following = self._ahead(len(tokens))
        return ROLES.get(following) not in VERBS and self._last_role() not in _VERBS_WITH_OBJECT

    def _are_one_name(self, tokens: Sequence[str]) -> bool:
        words = [token for token in tokens if token not in _JOINERS]
        if len(words) < 2 or tokens[-1] in _JOINERS or not all(map(str.isalnum, words)):
            return False
        # A dash between words that are names themselves is a move.
        if DASH in tokens and all(map(self._names.is_exact, words)):
            return False
        if any(word in ROLES or word in FILLERS or word in DOUBTS for word in words):
            # A keyword is part of a name only if the whole name is written, as in `Land of a King`.
            is_exact = self._names.is_exact(" ".join(tokens))
            return is_exact and bool(self._names.provinces_begun_by(words))
        return self._names.is_long_name(words)

    def _read_word(self, text: str) -> None:
        if self._is_keyword_used_as_name(text):
            self._add_place(text)
        elif text in FILLERS or self._is_idle_word(text):
            return
        elif self._is_kind_after_place(text):
            kind = FLEET if text == "fleet" else ARMY
            self._words[-1] = self._words[-1]._replace(kind=kind)
        elif text in ROLES:
            self._add_keyword(ROLES[text], text)
        elif text in DOUBTS:
            self._add(DOUBT, text)
        elif text in _VERBS_WITH_KIND and self._last_role() == PLACE:
            self._add(ROLES[text[0]], text[0])
            self._add("kind", text[1])
        elif text[-2:] in _COASTS and self._names.has_split_coast(text[:-2]):
            self._add_place(text[:-2])
            self._words[-1] = self._words[-1]._replace(coast=_COASTS[text[-2:]])
        elif not self._is_nationality(text):
            self._add_place(text)

    def _is_keyword_used_as_name(self, text: str) -> bool:
        """True if a keyword stands where a place is expected, and the board has such a place."""
        last_role = self._last_role()
        if text == "xxx" and last_role == "to":
            # `A Par xxx` holds, but `A Par - xxx` is a move that was never filled in.
            return True
        is_keyword = text in ROLES or text in FILLERS or text in DOUBTS
        return is_keyword and len(text) > 1 and last_role != PLACE and self._names.is_exact(text)

    def _is_kind_after_place(self, text: str) -> bool:
        """True for the last word of `my Munich army`."""
        if text not in ("army", "fleet") or self._end_of_place != self._index:
            return False
        following = self._ahead(1)
        is_before_verb = ROLES.get(following) in VERBS or following in ("", ".", ",")
        return is_before_verb and not self._words[-1].kind

    def _is_idle_word(self, text: str) -> bool:
        is_after_place = self._last_role() == PLACE
        if text == "a":
            # This is the article in `Build a fleet`.
            return self._ahead(1) in ("army", "fleet", "build")
        if text == "from":
            # It matters only in `to Belgium from Yorkshire`.
            return not is_after_place
        # Players write `Western Mediterranean Sea` whether or not the board does.
        return text in ("sea", "ocean") and self._end_of_place == self._index

    def _is_power(self, text: str) -> bool:
        if len(text) < _SHORTEST_NATIONALITY or text in DOUBTS:
            return False
        return self._names.power(text, is_loose=True) is not None

    def _is_nationality(self, text: str) -> bool:
        """True if a word says whose a unit is. It is ignored, even if it is wrong (DATC 4.C.6)."""
        is_before_unit = ROLES.get(self._ahead(1)) == "kind" or self._ahead(1) == "wve"
        if not is_before_unit:
            # `English` may also be short for the English Channel.
            is_next_a_place = self._names.is_exact(self._ahead(1))
            is_power = self._names.power(text) is not None and not self._names.is_exact(text)
            return is_power and (is_next_a_place or not self._names.places(text))
        if self._names.is_exact(text) and self._last_role() in ("to", "kind", "retreat"):
            # `Eng` is a sea in `F Lon - Eng F Edi - Nth`, and a power in `F Bel S Eng F Nth`.
            return False
        return self._is_power(text)

    def _add_keyword(self, role: str, text: str) -> None:
        if role == "to" and self._last_role() == "to":
            # `moves to` is one move.
            return
        self._add(role, text)

    def _add_place(self, text: str, length: int = 1) -> None:
        """Add a place, and join any kind of unit before it to it."""
        place = Word(PLACE, text, self._tokens[self._index].start)
        if self._last_role() == "kind":
            kind = self._words.pop()
            place = place._replace(
                start=kind.start,
                kind=FLEET if kind.text in vocabulary.FLEET_WORDS else ARMY,
                is_plural=kind.text in vocabulary.PLURAL_KINDS,
                remarks=kind.remarks,
            )
        elif self._end_of_place == self._index and self._last_role() == PLACE:
            are_exact = self._names.is_exact(self._words[-1].text) and self._names.is_exact(text)
            if are_exact:
                self._add(GAP, "")
        self._words.append(place)
        self._end_of_place = self._index + length
