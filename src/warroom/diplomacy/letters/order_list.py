"""Reading a program's list of one power's orders. All of it is meant as orders for this phase."""

from collections.abc import Iterator, Sequence

from warroom.diagnostics.limits import LETTER_LINE_LENGTH
from warroom.diplomacy.letters.grammar.parsing import parse_line
from warroom.diplomacy.letters.grammar.statement import Statement
from warroom.diplomacy.letters.meaning import flaws
from warroom.diplomacy.letters.meaning.interpreter import Interpreter
from warroom.diplomacy.letters.sections.labels import split_labels
from warroom.diplomacy.letters.written import Meaning, WrittenOrder
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.routine import legal_as_written


def read_list(referee: Referee, power: str, texts: Sequence[str]) -> Iterator[WrittenOrder]:
    """Yield the orders in a list. In diagnostics, the power is the file and each text a line."""
    for number, text in enumerate(texts, 1):
        # A legal order in the notation of saved games needs no interpreting, which is slow.
        if order := legal_as_written(referee, power, text):
            yield WrittenOrder(Meaning(order), power, number, text)
        elif text.strip():
            for meaning, start, end in _interpret(text, Interpreter(referee), power):
                yield WrittenOrder(meaning, power, number, text, start, end)


def _interpret(text: str, interpreter: Interpreter, power: str) -> list[tuple[Meaning, int, int]]:
    """List the meanings of a text, each with its start and its end."""
    found = []
    if len(text) <= LETTER_LINE_LENGTH.most:
        for part in split_labels(text, interpreter.names):
            if part.label and part.label.purpose not in (None, "orders"):
                continue
            body = text[part.start : part.end]
            for statement in parse_line(body, interpreter.names, may_be_prose=False):
                start, end = part.start + statement.start, part.start + statement.end
                found += [(one, start, end) for one in _meanings(statement, interpreter, power)]
    return found or [(interpreter.not_an_order(power), 0, len(text))]


def _meanings(statement: Statement, interpreter: Interpreter, power: str) -> list[Meaning]:
    if not statement.wordings:
        return [interpreter.not_an_order(power)]
    if statement.flaw:
        return [flaws.unreadable(statement, interpreter, power)]
    return [interpreter.meaning(said, power) for said in statement.wordings]
