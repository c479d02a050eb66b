"""Finding where an order ends, with the retreats and the remarks that belong to it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.diplomacy.letters.grammar import remarks
from warroom.diplomacy.letters.grammar.forms import RETREATS_AFTER_AN_ORDER
from warroom.diplomacy.letters.grammar.matching import Matcher, forms_beginning_with
from warroom.diplomacy.letters.grammar.plausibility import is_plausible, may_begin_order
from warroom.diplomacy.letters.grammar.statement import Statement
from warroom.diplomacy.letters.grammar.tokens import DASH, split_tokens
from warroom.diplomacy.letters.grammar.vocabulary import (
    DOUBTS,
    RESULT_WORDS,
)
from warroom.diplomacy.letters.grammar.word_row import SEPARATORS, WordRow
from warroom.diplomacy.letters.grammar.wording import Wording, wordings_of
from warroom.diplomacy.letters.grammar.words import DOUBT, GAP, PLACE
from warroom.diplomacy.model.orders import MOVEMENT_ACTIONS

# webDiplomacy writes `The army at London move to Belgium via convoy`.
_WEBDIPLOMACY_OPENING = "The "


class Candidate(NamedTuple):
    """Words that fit a form, up to the index `end`."""

    end: int
    wordings: list[Wording]


class OrderFinder:
    """Reads the order that begins at a word of a line. All its indexes are those of words.

    Unless the line `may_be_prose`, anything in the form of an order is one, whatever its names.
    """

    def __init__(self, row: WordRow, may_be_prose: bool) -> None:
        self._row = row
        self._names = row.names
        self._may_be_prose = may_be_prose
        self._matcher = Matcher(row)

    def candidates(self, index: int) -> list[Candidate]:
        """List the ways in which the words from an index on begin an order, longest first."""
        if self._may_be_prose and not may_begin_order(self._row, index):
            return []
        found = []
        for action, form in forms_beginning_with(self._row.role(index)):
            for match in self._matcher.matches(form, index):
                if action == "build" and match.number not in (None, len(match.units)):
                    continue
                words = self._row.words[index : match.end]
                if not self._may_be_prose or is_plausible(action, match, words, self._names):
                    found.append(Candidate(match.end, wordings_of(action, match, words)))
        return sorted(found, key=lambda candidate: -candidate.end)

    def order_at(self, first: int) -> tuple[Statement, int] | None:
        """Read an order with all that belongs to it. Return it and the index after it."""
        for candidate in self.candidates(first):
            for end, wordings in self._with_sequels(candidate):
                tail_end = self._end_of_tail(first, end, wordings[0])
                if self._is_proper_end(tail_end, wordings[0]):
                    return self._statement(first, end, tail_end, wordings), tail_end
        return None

    def replacement_at(self, first: int) -> tuple[Statement, int] | None:
        """Read the second order of `Change A Par - Bur to A Par - Pic`, if both are one unit's."""
        if self._row.text(first) not in ("change", "replace"):
            return None
        for old in self.candidates(first + 1):
            new = self.order_at(old.end + 1) if self._row.text(old.end) in ("to", "with") else None
            said = new[0].wordings[0] if new else None
            if said and said.order_action and said.unit == old.wordings[0].unit:
                return new
        return None

    def _with_sequels(self, candidate: Candidate) -> Iterator[Candidate]:
        """Yield an order with what may continue it, longest first, and then the order alone."""
        wording = candidate.wordings[-1]
        if wording.action == "cancel" and len(candidate.wordings) == 1:
            # `Cancel A Par - Bur` names the order, and not just its unit.
            for order in self.candidates(candidate.end - 1):
                yield Candidate(order.end, [order.wordings[0]._replace(action="cancel")])
        if wording.action in MOVEMENT_ACTIONS and len(candidate.wordings) == 1:
            matches = []
            for form in RETREATS_AFTER_AN_ORDER:
                matches += self._matcher.matches(form, candidate.end)
            for match in sorted(matches, key=lambda match: -match.end):
                (retreat,) = wordings_of("retreat", match, [])
                yield Candidate(
                    match.end, [wording, retreat._replace(unit=retreat.unit or wording.unit)]
                )
        yield candidate

    def _end_of_tail(self, first: int, end: int, wording: Wording) -> int:
        """Return the index after any remark without brackets that follows an order."""
        has_kind = wording.unit is not None and bool(wording.unit.kind)
        is_after_sign = self._row.text(end) in (":", DASH, ",")
        opening = end + 1 if is_after_sign else end
        is_shouted = self._row.line[self._row.start(opening) :].startswith(("FAILS", "SUCCEEDS"))

        if self._row.text(end) == "instead" and self._row.role(end + 1) in (PLACE, "to"):
            return self._row.next_separator(end)
        if wording.action == "unit":
            return end
        if wording.targets and (rejection_end := self._end_of_rejected_place(opening)):
            return rejection_end
        # `A Par - Bur: to keep him out` has a remark, but `Berlin to Kiel: hello` is press.
        if is_shouted or (has_kind and self._row.text(end) == ":"):
            return self._end_of_free_text(opening)
        if has_kind and self._row.text(opening) in RESULT_WORDS:
            return opening + 1
        if has_kind and self._row.text(end) == DASH and self._is_free_text(opening):
            tail_end = self._end_of_free_text(opening)
            # A name after this dash may be where the supported unit goes.
            has_name = any(self._names.is_exact(one.text) for one in self._row.words[end:tail_end])
            if not (has_name and wording.action == "support" and not wording.targets):
                return tail_end
        return end

    def _end_of_rejected_place(self, index: int) -> int | None:
        """Return the index after the `not Bur` of `A Par - Pic, not Bur`, if that is there."""
        place = index + 2 if self._row.role(index + 1) == "to" else index + 1
        if self._row.text(index) != "not" or not self._names.is_exact(self._row.text(place)):
            return None
        return place + 1 if self._row.next_separator(place) == place + 1 else None

    def _is_free_text(self, index: int) -> bool:
        """True if the words at an index begin a phrase, and not a name or a part of an order."""
        if self._row.role(index) not in (PLACE, DOUBT) or self._names.places(self._row.text(index)):
            return False
        return self._row.next_separator(index) > index + 1

    def _end_of_free_text(self, index: int) -> int:
        """Return the index of the separator before the next order, or else the end of the line."""
        while index < len(self._row.words):
            if self._row.role(index) in SEPARATORS and self._is_order_with_verb(index + 1):
                break
            index += 1
        return index

    def _is_order_with_verb(self, index: int) -> bool:
        if self._row.role(index) not in (PLACE, "build", "disband", "waive"):
            return False
        return any(candidate.wordings[0].action != "unit" for candidate in self.candidates(index))

    def _is_proper_end(self, index: int, wording: Wording) -> bool:
        """True if an order may end before the word at an index."""
        if self._row.role(index) == GAP:
            return self._runs_on(wording, index + 1)
        if self._row.role(index) == "/":
            # A slash between two orders for one unit means `or`.
            is_same_unit = (
                wording.unit is not None and self._row.text(index + 1) == wording.unit.text
            )
            return not is_same_unit and self._is_order_with_verb(index + 1)
        if index == len(self._row.words) or self._row.length_of_padding(index):
            return True
        return self._runs_on(wording, index)

    def _runs_on(self, wording: Wording, index: int) -> bool:
        """True if another order follows this one after only a space, as in `Par-Bur Mar-Spa`."""
        if wording.has_gap or not all(self._names.is_exact(one.text) for one in wording.names):
            return False
        kinds = [bool(name.kind) for name in wording.names]
        has_next_a_kind = bool(self._row.words[index].kind)
        if wording.action == "unit":
            return all(kinds) and has_next_a_kind and not self._is_order_with_verb(index)
        if wording.action == "retreat" and not wording.targets:
            return False
        # A stray name after `S` or `C` must not make an order of the move that is aided.
        if wording.action == "support" and not wording.targets:
            if len({*kinds, has_next_a_kind}) > 1:
                return False
        elif self._row.role(index - 2) == "convoy":
            return False
        return self._is_order_with_verb(index)

    def _statement(self, first: int, end: int, tail_end: int, wordings: list[Wording]) -> Statement:
        """Make the statement for an order, which has a flaw if a remark casts doubt on it."""
        found = [remark for word in self._row.words[first:end] for remark in word.remarks]
        if tail_end > end:
            tail = self._row.line[self._row.start(end) : self._row.start(tail_end)]
            found.append(split_tokens(tail, self._names))

        if self._row.line.endswith(_WEBDIPLOMACY_OPENING, 0, self._row.start(first)):
            wordings = [one._replace(is_convoy_a_note=True) for one in wordings]
        statement = Statement(
            self._row.start(first), self._row.start(tail_end), wordings, remarks=found
        )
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
