"""Splitting one line of a letter into its orders, without the remarks around them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diplomacy.letters import prose
from warroom.diplomacy.letters.meaning import Interpreter, Meaning, only_warning
from warroom.diplomacy.letters.words import Wording, wording
from warroom.diplomacy.rules.legality import Referee

NOT_FOLLOWED = only_warning(
    codes.ORDER_NOT_FOLLOWED,
    "this order is part of a sentence or a comment, so it is not followed",
    "if it is meant as an order, put it on a line of its own",
)
# The verb that begins a list of adjustments: `Build: ` or `Build armies `.
ADJUSTMENT_VERB = re.compile(r"(?i)\s*(?:build|remove|disband)s?\b:?\s*(?:armies |fleets )?")

_HAS_OWN_VERB = r"(?i)\b(?:build|remove|disband|waive)"
# `A Par - Bur # at last`
_COMMENT = re.compile(r"\s(?:#|//).*")
# A result that was pasted after an order.
_PASTED_RESULT = re.compile(
    # `(*bounce*)`, as a judge writes it
    r"\(\*.*"
    # `[dislodged]`
    r"|\[[^\]]*\][\s.]*$"
    # `FAILS (too weak)` or `: bounced with A MUN`
    r"|[\s(:,-]+(?:fails?|failed|succeed(?:s|ed)|bounced?|cut|void|dislodged|ok)\b.*",
    re.IGNORECASE,
)
# `(as agreed)` at the end of an order, or anything after a colon.
_REMARK = re.compile(r"\([^()]*\)[\s.]*$|:.*")
# What may separate two orders. A semicolon always does, and is not listed.
_POSSIBLE_SEPARATOR = re.compile(
    r",|\s+and\s+"
    # A full stop, unless it is that of `St. Petersburg`
    r"|(?<![Ss]t)\.\s+"
    # The space or slash in `Par-Bur Mar-Spa`
    r"|(?<=-\w{3})[\s/]+(?=(?:[AF] )?\w{3}-)"
)


class FoundOrder(NamedTuple):
    """The part of a line that is meant as one order, and its meaning."""

    text: str
    meaning: Meaning


class OrderFinder:
    """Finds the orders in single lines of text, and interprets them in one position."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._interpreter = Interpreter(referee)
        self._names = self._interpreter.names

    def find(self, line: str, power: str | None, *, may_be_prose: bool) -> Iterator[FoundOrder]:
        """Yield the orders of `power` in a line, which has no bullet or label in front.

        If the line `may_be_prose`, its sentences are skipped, with a warning for any that contains
        an order. Otherwise everything in it is meant as an order.
        """
        for clause in _COMMENT.sub("", line).split(";"):
            if clause.strip():
                yield from self._find_in_clause(clause, power, may_be_prose)

    def _find_in_clause(
        self, clause: str, power: str | None, may_be_prose: bool
    ) -> Iterator[FoundOrder]:
        """Yield the orders in a text that has no semicolon. It may still be a list."""
        said = self._wording_without_remarks(clause)
        items = _POSSIBLE_SEPARATOR.split(clause)

        if self._is_list(said, items):
            for item, full_text in zip(items, _with_shared_verb(items), strict=True):
                for found in self.find(full_text, power, may_be_prose=may_be_prose):
                    yield FoundOrder(item, found.meaning)
        elif not may_be_prose or prose.is_meant_as_order(said, power, self._referee):
            yield FoundOrder(clause, self._interpreter.meaning(said, power))
        elif prose.contains_an_order(clause, said, self._referee):
            yield FoundOrder(clause, NOT_FOLLOWED)

    def _is_list(self, whole: Wording, items: Sequence[str]) -> bool:
        """True if a clause is better read as its separate `items` than as one order."""
        if len(items) == 1:
            return False
        if not self._is_readable(whole):
            return True
        # `A Par - Bur (bounce), A Mar - Spa` also reads as one order with a long result.
        return any(self._is_readable(self._wording_without_remarks(item)) for item in items[1:])

    def _is_readable(self, said: Wording) -> bool:
        """True if a wording has an action, and each of its names fits some province."""
        if said.action is None:
            return False
        # `Paris and Marseilles` is two names, though it might pass for one with a typo.
        return all(
            " and " not in name.text and self._names.places(name.text) for name in said.names
        )

    def _wording_without_remarks(self, text: str) -> Wording:
        """Parse an order, dropping a result or a remark after it if that helps to read it."""
        whole = wording(text, self._names)
        if whole.action and all(self._names.is_exact(name.text) for name in whole.names):
            return whole

        text = _PASTED_RESULT.sub("", text)
        without_result = wording(text, self._names)
        if self._is_readable(without_result):
            return without_result

        without_remark = wording(_REMARK.sub("", text), self._names)
        if without_remark.action:
            return without_remark
        return without_result


def _with_shared_verb(items: Sequence[str]) -> list[str]:
    """Repeat the verb of a list for each item: in `Build A Par, F Bre`, both units are built."""
    first, *others = items
    verb = ADJUSTMENT_VERB.match(first)
    texts = [first]
    for item in others:
        if verb and not re.search(_HAS_OWN_VERB, item):
            texts.append(f"{verb[0]} {item}")
        else:
            texts.append(item)
    return texts
