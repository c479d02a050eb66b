"""Parsing a line into statements. An order is never made from a piece of something else.

A line is a list of statements, with separators and courtesies between them. Each statement must fit
one of the `forms` from end to end, apart from its remarks. What does not fit has a `Flaw`, and may
stop the orders beside it:

    Flaw        Example                          What else it stops
    garbled     A Par dances                     Nothing, unless the next order may be its end
    extra       A Par - Bur quickly              Nothing
    doubt       A Par - Bur if Italy agrees      The orders up to a semicolon or a full stop
    sentence    I was thinking of                The whole line

Small talk is the exception. It fills a clause of its own, and has nothing to do with orders, as in
`Sorry for the delay. A Par - Bur`.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from warroom.diplomacy.letters import remarks
from warroom.diplomacy.letters.forms import RETREATS_AFTER_AN_ORDER, Request
from warroom.diplomacy.letters.matching import Match, Matcher, forms_beginning_with
from warroom.diplomacy.letters.names import Fit, Names
from warroom.diplomacy.letters.small_talk import is_small_talk
from warroom.diplomacy.letters.tokens import DASH, Token, split_tokens
from warroom.diplomacy.letters.vocabulary import (
    COURTESIES,
    COURTESY_PHRASES,
    DOUBTS,
    RESULT_WORDS,
    VERBS,
)
from warroom.diplomacy.letters.wording import Wording, wordings_of
from warroom.diplomacy.letters.words import DOUBT, GAP, PLACE, Word, split_words
from warroom.diplomacy.model.orders import MOVEMENT_ACTIONS, Action

Flaw: TypeAlias = Literal["garbled", "extra", "doubt", "sentence"]

_ENDS_OF_A_CLAUSE = (";", ".", "|")
_SEPARATORS = (*_ENDS_OF_A_CLAUSE, ",", "and", "/")
# With more unknown words than this, a text is a sentence and not a garbled order.
_MOST_STRAY_WORDS = 2
_CODE_LENGTH = 3
# webDiplomacy writes `The army at London move to Belgium via convoy`.
_WEBDIPLOMACY_OPENING = "The "
# A shorter word that is neither a name nor its beginning is more likely an ordinary word.
_SHORTEST_LONE_TYPO = 6


class Statement(NamedTuple):
    """The part of a line from `start` to `end`, and the orders that it gives.

    If it has a `flaw` it is not followed, and `wordings` has what it might have meant. `doubt` is
    the word that casts doubt on it. `remarks` has the tokens of its remarks.
    """

    start: int
    end: int
    wordings: Sequence[Wording]
    flaw: Flaw | None = None
    doubt: str = ""
    remarks: Sequence[Sequence[Token]] = ()


# Several stages look at the same line.
@lru_cache(maxsize=256)
def parse_line(line: str, names: Names, *, may_be_prose: bool = True) -> Sequence[Statement]:
    """List the statements of a line that has no bullet or heading in front.

    Unless the line `may_be_prose`, anything in the form of an order is one, whatever its names.
    """
    return _LineParser(line, names, may_be_prose).parse()


def has_order(text: str, names: Names) -> bool:
    """True if a text has anything that may be an order, even one that is not followed."""
    return any(statement.wordings for statement in parse_line(text, names))


def parse_order_text(text: str, names: Names) -> Wording | None:
    """Parse a text that a program wrote as one order. Return None if it is anything else."""
    statements = parse_line(text, names, may_be_prose=False)
    if len(statements) != 1 or statements[0].flaw or len(statements[0].wordings) != 1:
        return None
    return statements[0].wordings[0]


class _Fit(NamedTuple):
    """Words that fit a form, up to the index `end`."""

    end: int
    wordings: list[Wording]


class _LineParser:
    """Parses one line. All its indexes are those of words, unless they are called `start`."""

    def __init__(self, line: str, names: Names, may_be_prose: bool) -> None:
        self._line = line
        self._names = names
        self._may_be_prose = may_be_prose
        self._words = split_words(line, names)
        self._matcher = Matcher(self._words, names)

    def parse(self) -> list[Statement]:
        """Read the statements, and then let each flaw stop those that it reaches."""
        clauses: list[list[Statement]] = [[]]
        index = 0
        is_order_unfinished = False
        while index < len(self._words):
            if self._role(index) in _ENDS_OF_A_CLAUSE:
                clauses.append([])
            if length := self._length_of_padding(index):
                if doubtful := self._doubt_in_padding(index, index + length):
                    clauses[-1].append(doubtful)
                index += length
                continue

            order = self._order_at(index) or self._replacement_at(index)
            statement, index = order or self._fragment_at(index)
            if is_order_unfinished and not statement.flaw:
                # `A Mar S, A Par - Bur` must not move Paris.
                statement = statement._replace(flaw="extra")
            is_order_unfinished = self._is_unfinished(statement, index)
            clauses[-1].append(statement)

        if any(statement.wordings for clause in clauses for statement in clause):
            clauses = [clause for clause in clauses if not self._is_small_talk(clause)]
        statements = [statement for clause in clauses for statement in _spread(clause, "doubt")]
        return _spread(_with_lone_names_flawed(statements), "sentence")

    def _is_small_talk(self, clause: Sequence[Statement]) -> bool:
        if not clause or not self._may_be_prose or any(one.wordings for one in clause):
            return False
        tokens = split_tokens(self._line[clause[0].start : clause[-1].end], self._names)
        return is_small_talk([token.text for token in tokens], self._names)

    def _role(self, index: int) -> str:
        return self._words[index].role if index < len(self._words) else ""

    def _text(self, index: int) -> str:
        return self._words[index].text if index < len(self._words) else ""

    def _start(self, index: int) -> int:
        return self._words[index].start if index < len(self._words) else len(self._line)

    def _length_of_padding(self, index: int) -> int:
        """The number of words in a separator or a courtesy at an index, or 0 if there is none."""
        if self._role(index) in (*_SEPARATORS, GAP):
            return 1
        if (self._text(index), self._text(index + 1)) in COURTESY_PHRASES:
            return 2
        if self._text(index) in COURTESIES and not self._names.is_exact(self._text(index)):
            # `instead of` has lost its `of`, and what follows it is no order.
            is_before_place = self._role(index + 1) in (PLACE, "to")
            return 0 if self._text(index) == "instead" and is_before_place else 1
        is_before_word = self._text(index + 1).isalpha() and self._role(index + 1) != "and"
        if self._text(index) == DASH and index > 0 and is_before_word:
            return 1 if self._length_of_padding(index + 1) else 0
        return 0

    def _doubt_in_padding(self, first: int, end: int) -> Statement | None:
        """Return a statement for a remark that casts doubt, as in `A Par - Bur. (Not really.)`."""
        for word in self._words[first:end]:
            for remark in word.remarks:
                texts = [token.text for token in remark]
                if doubt := remarks.word_of_doubt(texts, [], self._names):
                    return Statement(word.start, self._start(end), [], "sentence", doubt)
        return None

    # Orders

    def _fits(self, index: int) -> list[_Fit]:
        """List the ways in which the words from an index on begin an order, longest first."""
        if self._may_be_prose and not self._may_begin_order(index):
            return []
        fits = []
        for action, form in forms_beginning_with(self._role(index)):
            for match in self._matcher.matches(form, index):
                if self._is_plausible(action, match, index):
                    words = self._words[index : match.end]
                    fits.append(_Fit(match.end, wordings_of(action, match, words)))
        return sorted(fits, key=lambda fit: -fit.end)

    def _may_begin_order(self, index: int) -> bool:
        """False for the first words of most sentences. This is a quick test."""
        if self._role(index) == DOUBT:
            return self._text(index) == "no" or "dislodged" in self._line.lower()
        if self._role(index) != PLACE or self._words[index].kind:
            return True
        if self._names.is_exact(self._text(index)):
            return True
        return self._role(index + 1) in (*VERBS, "cancel")

    def _is_plausible(self, action: Action | Request, match: Match, first: int) -> bool:
        """False for ordinary words in the form of an order, such as `Thanks to you`."""
        if action == "build" and match.number not in (None, len(match.units)):
            return False
        if not match.units or not self._may_be_prose:
            return True

        unit = match.units[0]
        fits = self._names.places(unit.text)
        others = [name.text for name in (match.other, *match.targets) if name and name.text]
        has_dash = any(word.text == DASH for word in self._words[first : match.end])
        if action in ("unit", "cancel", "waive"):
            return Fit.EXACT in fits.values() or bool(unit.kind and fits)
        if unit.kind:
            # `A Praxx - Bur` is an order with a typo, but `A toast to Vienna` is not.
            if fits or action != "move":
                return True
            return has_dash and any(self._names.places(text) for text in others)

        are_others_known = all(self._is_clear_name(text) for text in others)
        if Fit.EXACT in fits.values():
            return are_others_known or (has_dash and all(map(str.isalpha, others)))
        if not fits:
            # `pra-bur` has a typo in its first code.
            are_codes = all(len(text) == _CODE_LENGTH for text in (unit.text, *others))
            return has_dash and are_codes and all(map(self._names.is_exact, others))
        if Fit.MISSPELT in fits.values() and len(unit.text) < _SHORTEST_LONE_TYPO and not has_dash:
            return False
        return self._is_clear_name(unit.text) and are_others_known

    def _is_clear_name(self, text: str) -> bool:
        """True if a text fits a province, and is too long to do so by chance."""
        if self._names.is_exact(text):
            return True
        return len(text) >= _CODE_LENGTH and bool(self._names.places(text))

    def _order_at(self, first: int) -> tuple[Statement, int] | None:
        """Read an order with all that belongs to it. Return it and the index after it."""
        for fit in self._fits(first):
            for end, wordings in self._with_sequels(fit):
                tail_end = self._end_of_tail(first, end, wordings[0])
                if self._is_proper_end(tail_end, wordings[0]):
                    return self._statement(first, end, tail_end, wordings), tail_end
        return None

    def _replacement_at(self, first: int) -> tuple[Statement, int] | None:
        """Read the second order of `Change A Par - Bur to A Par - Pic`, if both are one unit's."""
        if self._text(first) not in ("change", "replace"):
            return None
        for old in self._fits(first + 1):
            new = self._order_at(old.end + 1) if self._text(old.end) in ("to", "with") else None
            said = new[0].wordings[0] if new else None
            if said and said.order_action and said.unit == old.wordings[0].unit:
                return new
        return None

    def _with_sequels(self, fit: _Fit) -> Iterator[_Fit]:
        """Yield an order with what may continue it, longest first, and then the order alone."""
        wording = fit.wordings[-1]
        if wording.action == "cancel" and len(fit.wordings) == 1:
            # `Cancel A Par - Bur` names the order, and not just its unit.
            for order in self._fits(fit.end - 1):
                yield _Fit(order.end, [order.wordings[0]._replace(action="cancel")])
        if wording.action in MOVEMENT_ACTIONS and len(fit.wordings) == 1:
            matches = []
            for form in RETREATS_AFTER_AN_ORDER:
                matches += self._matcher.matches(form, fit.end)
            for match in sorted(matches, key=lambda match: -match.end):
                (retreat,) = wordings_of("retreat", match, [])
                yield _Fit(
                    match.end, [wording, retreat._replace(unit=retreat.unit or wording.unit)]
                )
        yield fit

    def _end_of_tail(self, first: int, end: int, wording: Wording) -> int:
        """Return the index after any remark without brackets that follows an order."""
        has_kind = wording.unit is not None and bool(wording.unit.kind)
        is_after_sign = self._text(end) in (":", DASH, ",")
        opening = end + 1 if is_after_sign else end
        is_shouted = self._line[self._start(opening) :].startswith(("FAILS", "SUCCEEDS"))

        if self._text(end) == "instead" and self._role(end + 1) in (PLACE, "to"):
            return self._next_separator(end)
        if wording.action == "unit":
            return end
        if wording.targets and (rejection_end := self._end_of_rejected_place(opening)):
            return rejection_end
        # `A Par - Bur: to keep him out` has a remark, but `Berlin to Kiel: hello` is press.
        if is_shouted or (has_kind and self._text(end) == ":"):
            return self._end_of_free_text(opening)
        if has_kind and self._text(opening) in RESULT_WORDS:
            return opening + 1
        if has_kind and self._text(end) == DASH and self._is_free_text(opening):
            tail_end = self._end_of_free_text(opening)
            # A name after this dash may be where the supported unit goes.
            has_name = any(self._names.is_exact(one.text) for one in self._words[end:tail_end])
            if not (has_name and wording.action == "support" and not wording.targets):
                return tail_end
        return end

    def _end_of_rejected_place(self, index: int) -> int | None:
        """Return the index after the `not Bur` of `A Par - Pic, not Bur`, if that is there."""
        place = index + 2 if self._role(index + 1) == "to" else index + 1
        if self._text(index) != "not" or not self._names.is_exact(self._text(place)):
            return None
        return place + 1 if self._next_separator(place) == place + 1 else None

    def _is_free_text(self, index: int) -> bool:
        """True if the words at an index begin a phrase, and not a name or a part of an order."""
        if self._role(index) not in (PLACE, DOUBT) or self._names.places(self._text(index)):
            return False
        return self._next_separator(index) > index + 1

    def _end_of_free_text(self, index: int) -> int:
        """Return the index of the separator before the next order, or else the end of the line."""
        while index < len(self._words):
            if self._role(index) in _SEPARATORS and self._is_order_with_verb(index + 1):
                break
            index += 1
        return index

    def _is_order_with_verb(self, index: int) -> bool:
        if self._role(index) not in (PLACE, "build", "disband", "waive"):
            return False
        return any(fit.wordings[0].action != "unit" for fit in self._fits(index))

    def _is_proper_end(self, index: int, wording: Wording) -> bool:
        """True if an order may end before the word at an index."""
        if self._role(index) == GAP:
            return self._runs_on(wording, index + 1)
        if self._role(index) == "/":
            # A slash between two orders for one unit means `or`.
            is_same_unit = wording.unit is not None and self._text(index + 1) == wording.unit.text
            return not is_same_unit and self._is_order_with_verb(index + 1)
        if index == len(self._words) or self._length_of_padding(index):
            return True
        return self._runs_on(wording, index)

    def _runs_on(self, wording: Wording, index: int) -> bool:
        """True if another order follows this one after only a space, as in `Par-Bur Mar-Spa`."""
        if wording.has_gap or not all(self._names.is_exact(one.text) for one in wording.names):
            return False
        kinds = [bool(name.kind) for name in wording.names]
        has_next_a_kind = bool(self._words[index].kind)
        if wording.action == "unit":
            return all(kinds) and has_next_a_kind and not self._is_order_with_verb(index)
        if wording.action == "retreat" and not wording.targets:
            return False
        # A stray name after `S` or `C` must not make an order of the move that is aided.
        if wording.action == "support" and not wording.targets:
            if len({*kinds, has_next_a_kind}) > 1:
                return False
        elif self._role(index - 2) == "convoy":
            return False
        return self._is_order_with_verb(index)

    def _statement(self, first: int, end: int, tail_end: int, wordings: list[Wording]) -> Statement:
        """Make the statement for an order, which has a flaw if a remark casts doubt on it."""
        found = [remark for word in self._words[first:end] for remark in word.remarks]
        if tail_end > end:
            tail = self._line[self._start(end) : self._start(tail_end)]
            found.append(split_tokens(tail, self._names))

        if self._line.endswith(_WEBDIPLOMACY_OPENING, 0, self._start(first)):
            wordings = [one._replace(is_convoy_a_note=True) for one in wordings]
        statement = Statement(self._start(first), self._start(tail_end), wordings, remarks=found)
        for remark in found:
            if doubt := self._doubt_in_remark([token.text for token in remark], wordings[0]):
                return statement._replace(flaw="extra", doubt=doubt)
        return statement

    def _doubt_in_remark(self, texts: Sequence[str], wording: Wording) -> str | None:
        is_support_to_hold = wording.action == "support" and not wording.targets
        if is_support_to_hold and remarks.names_a_destination(texts, self._names):
            return " ".join(texts)
        if wording.action == "move" and not wording.by_convoy and "via" in texts:
            return "via"
        if texts and not texts[0].isalnum() and texts[0] not in DOUBTS:
            texts = texts[1:]
        named = [code for name in wording.names for code in self._names.places(name.text)]
        return remarks.word_of_doubt(texts, named, self._names)

    # Everything else

    def _next_separator(self, index: int) -> int:
        while index < len(self._words) and self._role(index) not in _SEPARATORS:
            index += 1
        return index

    def _fragment_at(self, first: int) -> tuple[Statement, int]:
        """Read words that are not an order, up to a separator. Return them and the next index."""
        end = self._next_separator(first + 1)
        while self._role(end) == "/":
            end = self._next_separator(end + 1)
        words = self._words[first:end]
        doubt = next((word.text for word in words if word.text in DOUBTS and not word.kind), "")
        statement = Statement(self._start(first), self._start(end), [], "sentence", doubt)
        if not self._begins_like_order(words):
            return statement, end

        fits = self._fits(first)
        orders = [fit for fit in fits if fit.wordings[0].action != "unit"]
        unit = next(word for word in words if word.role == PLACE)
        wordings = orders[0].wordings if orders else [Wording("unit", unit.name)]
        places = [word for word in words if word.role == PLACE]
        stray_words = [word for word in places if not self._names.is_exact(word.text)]
        if doubt or (len(stray_words) > _MOST_STRAY_WORDS and self._may_be_prose):
            return statement._replace(wordings=wordings, flaw="doubt"), end
        return statement._replace(wordings=wordings, flaw="extra" if orders else "garbled"), end

    def _begins_like_order(self, words: Sequence[Word]) -> bool:
        """True if words begin with a unit and its kind, or with a name and a sign or a verb."""
        if not self._may_be_prose:
            return any(word.role == PLACE for word in words)
        first, *others = words
        if first.role in VERBS and others and others[0].kind:
            first, *others = others
        if first.role != PLACE:
            return False
        if first.kind and self._names.is_exact(first.text):
            return True

        if not others or (others[0].role not in VERBS and others[0].role != GAP):
            return False
        if first.kind:
            return bool(self._names.places(first.text))
        # `Lon - Hol/Bel` has only names, but `Paris - 3 March` does not.
        return all(self._names.is_exact(word.text) for word in words if word.role == PLACE)

    def _is_unfinished(self, statement: Statement, end: int) -> bool:
        """True if a support or a convoy stops before it has named its other unit."""
        last_words = self._words[max(end - 3, 0) : end]
        if not any(word.role in ("support", "convoy") for word in last_words):
            return False
        if statement.flaw:
            return True
        last = last_words[-1]
        return last.role == PLACE and not last.kind and not self._names.is_exact(last.text)


def _with_lone_names_flawed(statements: list[Statement]) -> list[Statement]:
    """Treat a name alone among orders as a sentence. It may be the end of `A Mar S A Par, Bur`."""

    def is_lone_name(statement: Statement) -> bool:
        return any(one.action == "unit" and not one.names[0].kind for one in statement.wordings)

    if all(said.action == "unit" for statement in statements for said in statement.wordings):
        return statements
    return [
        one._replace(flaw="sentence") if is_lone_name(one) and not one.flaw else one
        for one in statements
    ]


def _spread(statements: list[Statement], flaw: Flaw) -> list[Statement]:
    """Give all the statements a flaw, if any of them has it."""
    flawed = [statement for statement in statements if statement.flaw == flaw]
    if not flawed:
        return statements
    doubt = next((statement.doubt for statement in flawed if statement.doubt), "")
    return [one._replace(flaw=flaw, doubt=one.doubt or doubt) for one in statements]
