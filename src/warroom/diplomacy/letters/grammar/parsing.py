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

from collections.abc import Sequence
from functools import lru_cache

from warroom.diplomacy.letters.grammar import remarks
from warroom.diplomacy.letters.grammar.order_finder import OrderFinder
from warroom.diplomacy.letters.grammar.plausibility import begins_like_order
from warroom.diplomacy.letters.grammar.small_talk import is_small_talk
from warroom.diplomacy.letters.grammar.statement import Flaw, Statement
from warroom.diplomacy.letters.grammar.tokens import split_tokens
from warroom.diplomacy.letters.grammar.vocabulary import (
    DOUBTS,
)
from warroom.diplomacy.letters.grammar.word_row import ENDS_OF_A_CLAUSE, WordRow
from warroom.diplomacy.letters.grammar.wording import Wording
from warroom.diplomacy.letters.grammar.words import PLACE
from warroom.diplomacy.letters.names import Names

# With more unknown words than this, a text is a sentence and not a garbled order.
_MOST_STRAY_WORDS = 2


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


class _LineParser:
    """Parses one line. All its indexes are those of words."""

    def __init__(self, line: str, names: Names, may_be_prose: bool) -> None:
        self._row = WordRow(line, names)
        self._names = names
        self._may_be_prose = may_be_prose
        self._finder = OrderFinder(self._row, may_be_prose)

    def parse(self) -> list[Statement]:
        """Read the statements, and then let each flaw stop those that it reaches."""
        clauses = self._clauses()
        if any(statement.wordings for clause in clauses for statement in clause):
            clauses = [clause for clause in clauses if not self._is_small_talk(clause)]
        statements = [statement for clause in clauses for statement in _spread(clause, "doubt")]
        return _spread(_with_lone_names_flawed(statements), "sentence")

    def _clauses(self) -> list[list[Statement]]:
        """List the statements between each semicolon or full stop and the next."""
        clauses: list[list[Statement]] = [[]]
        index = 0
        is_order_unfinished = False
        while index < len(self._row.words):
            if self._row.role(index) in ENDS_OF_A_CLAUSE:
                clauses.append([])
            if length := self._row.length_of_padding(index):
                if doubtful := self._doubt_in_padding(index, index + length):
                    clauses[-1].append(doubtful)
                index += length
                continue

            order = self._finder.order_at(index) or self._finder.replacement_at(index)
            statement, index = order or self._fragment_at(index)
            if is_order_unfinished and not statement.flaw:
                # `A Mar S, A Par - Bur` must not move Paris.
                statement = statement._replace(flaw="extra")
            is_order_unfinished = self._is_unfinished(statement, index)
            clauses[-1].append(statement)
        return clauses

    def _is_small_talk(self, clause: Sequence[Statement]) -> bool:
        if not clause or not self._may_be_prose or any(one.wordings for one in clause):
            return False
        tokens = split_tokens(self._row.line[clause[0].start : clause[-1].end], self._names)
        return is_small_talk([token.text for token in tokens], self._names)

    def _doubt_in_padding(self, first: int, end: int) -> Statement | None:
        """Return a statement for a remark that casts doubt, as in `A Par - Bur. (Not really.)`."""
        for word in self._row.words[first:end]:
            for remark in word.remarks:
                texts = [token.text for token in remark]
                if doubt := remarks.word_of_doubt(texts, [], self._names):
                    return Statement(word.start, self._row.start(end), [], "sentence", doubt)
        return None

    def _fragment_at(self, first: int) -> tuple[Statement, int]:
        """Read words that are not an order, up to a separator. Return them and the next index."""
        end = self._row.next_separator(first + 1)
        while self._row.role(end) == "/":
            end = self._row.next_separator(end + 1)
        words = self._row.words[first:end]
        doubt = next((word.text for word in words if word.text in DOUBTS and not word.kind), "")
        statement = Statement(self._row.start(first), self._row.start(end), [], "sentence", doubt)
        places = [word for word in words if word.role == PLACE]
        if not places or (self._may_be_prose and not begins_like_order(words, self._names)):
            return statement, end

        candidates = self._finder.candidates(first)
        orders = [one for one in candidates if one.wordings[0].action != "unit"]
        wordings = orders[0].wordings if orders else [Wording("unit", places[0].name)]
        stray_words = [word for word in places if not self._names.is_exact(word.text)]
        if doubt or (len(stray_words) > _MOST_STRAY_WORDS and self._may_be_prose):
            return statement._replace(wordings=wordings, flaw="doubt"), end
        return statement._replace(wordings=wordings, flaw="extra" if orders else "garbled"), end

    def _is_unfinished(self, statement: Statement, end: int) -> bool:
        """True if a support or a convoy stops before it has named its other unit."""
        last_words = self._row.words[max(end - 3, 0) : end]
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

    if not any(statement.has_more_than_a_unit for statement in statements):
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
