"""Giving each word of a line its role. This needs the board's names, but no position.

    A Mar S French Army Paris -> Burgundy (as agreed)

has five words: the place `A Mar`, `support`, the place `A Paris`, `to`, and the place `Burgundy`,
which carries a remark. Fillers and nationalities leave no trace.
"""

from collections.abc import Sequence
from typing import NamedTuple

from warroom.diplomacy.letters.grammar import vocabulary
from warroom.diplomacy.letters.grammar.coasts import COASTS, MOST_TOKENS_IN_A_COAST, coast_after
from warroom.diplomacy.letters.grammar.long_names import MOST_TOKENS_IN_A_NAME, long_names
from warroom.diplomacy.letters.grammar.mentions import may_be_in_an_order
from warroom.diplomacy.letters.grammar.tokens import COMMENT, DASH, Token, split_tokens
from warroom.diplomacy.letters.grammar.vocabulary import DOUBTS, FILLERS, ROLES, VERBS
from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.model.unit import ARMY, FLEET

# Any word that has no other role is a place, though perhaps not one that the board has.
PLACE = "place"
# This stands for the nothing between the two names of `par bur`.
GAP = "gap"
DOUBT = "doubt"
# A remark that has no word before it.
REMARK = "remark"

_DEEPEST_BRACKETS = 8
_SHORTEST_NATIONALITY = 3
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

    def _next(self, count: int) -> list[str]:
        """The texts of at most so many tokens, beginning with the present one."""
        return self._texts[self._index : self._index + count]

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
        if texts[:1] in (["then"], ["else"], ["otherwise"]):
            # In `A Par - Bur (then Bel)`, this is only a plan for the next season.
            continues_order = any(word.role == "retreat" for word in self._words[-3:])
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
        if self._last_role() != PLACE or self._words[-1].coast:
            return 0
        place = self._words[-1]
        coast, length = coast_after(place.text, self._next(MOST_TOKENS_IN_A_COAST), self._names)
        if coast:
            self._words[-1] = place._replace(coast=coast)
        return length

    # Words

    def _read_phrase(self) -> int:
        if self._ahead(0) not in _PHRASE_BEGINNINGS:
            return 0
        for length in (4, 3, 2):
            phrase = tuple(self._next(length))
            if keyword := vocabulary.PHRASES.get(phrase):
                if keyword in ROLES:
                    self._add_keyword(ROLES[keyword], keyword)
                return len(phrase)
        return 0

    def _read_long_name(self) -> int:
        for name in long_names(self._next(MOST_TOKENS_IN_A_NAME), self._names):
            if not self._begins_with_verb(name) and not self._ends_in_verb(name):
                words = [text for text in name if text not in (DASH, ".")]
                self._add_place(" ".join(words), len(name))
                return len(name)
        return 0

    def _begins_with_verb(self, tokens: Sequence[str]) -> bool:
        """True for the `S Gib` of `Adl S Gib`, even on a board that has the spelling `sgib`."""
        is_verb = ROLES.get(tokens[0]) in VERBS and self._last_role() == PLACE
        return is_verb and self._names.is_exact(" ".join(tokens[1:]))

    def _ends_in_verb(self, tokens: Sequence[str]) -> bool:
        """True for the `Ion S` of `F Ion S F Alb`, even on a board that has the spelling `ions`."""
        if ROLES.get(tokens[-1]) not in VERBS or not self._names.is_exact(" ".join(tokens[:-1])):
            return False
        following = self._ahead(len(tokens))
        return ROLES.get(following) not in VERBS and self._last_role() not in _VERBS_WITH_OBJECT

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
        elif text[-2:] in COASTS and self._names.has_split_coast(text[:-2]):
            self._add_place(text[:-2])
            self._words[-1] = self._words[-1]._replace(coast=COASTS[text[-2:]])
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
