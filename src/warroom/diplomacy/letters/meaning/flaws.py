"""Telling a player why a statement is not followed, and what it might have meant."""

from collections.abc import Sequence

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diplomacy.letters.grammar.statement import Statement
from warroom.diplomacy.letters.meaning.interpreter import Interpreter
from warroom.diplomacy.letters.written import Failure, Meaning, only_warning
from warroom.diplomacy.model.orders import UNREADABLE
from warroom.text.words import quoted, series

OWN_LINE = "if it is meant as an order, put it on a line of its own, with no other words"
_MOST_MEANINGS_LISTED = 4


def is_error(statement: Statement) -> bool:
    """True if a flawed statement is clearly meant as an order, so that it gets an error."""
    return statement.flaw in ("garbled", "extra") and not statement.doubt


def unreadable(statement: Statement, interpreter: Interpreter, power: str | None) -> Meaning:
    """Return the error for a statement that is meant as an order, but cannot be read."""
    said = statement.wordings[0]
    if statement.flaw == "garbled":
        return interpreter.unreadable(said, power)

    # An order with extra words may be no order at all, so the unit keeps any earlier one.
    unit = interpreter.intended_unit(said, power)
    remedy = "write nothing but the order, and put any remark in brackets"
    if guesses := possible_orders([statement], interpreter, power):
        remedy = f"if it means {guesses}, {remedy}"
    error = Diagnostic(codes.UNREADABLE_ORDER, f"this order {UNREADABLE} as a whole", remedy)
    return Meaning(None, (error,), Failure(UNREADABLE, None, unit.power if unit else power))


def not_followed(
    statements: Sequence[Statement], interpreter: Interpreter, power: str | None
) -> Meaning:
    """Return the warning for statements that have an order in them, among other words."""
    doubt = next((statement.doubt for statement in statements if statement.doubt), "")
    if doubt == "?":
        reason = "it is a question"
    elif doubt:
        reason = f"{quoted(doubt)} leaves it in doubt"
    else:
        reason = "it is part of a sentence"

    guesses = possible_orders(statements, interpreter, power)
    message = f"{guesses or 'this order'} is not followed, because {reason}"
    return only_warning(codes.ORDER_NOT_FOLLOWED, message, OWN_LINE)


def possible_orders(
    statements: Sequence[Statement], interpreter: Interpreter, power: str | None
) -> str:
    """List the orders that some statements might have meant, in words. It may be empty."""
    orders = []
    for statement in statements:
        for said in statement.wordings:
            if order := interpreter.as_written(said, power):
                orders.append(str(order))
    return series(dict.fromkeys(orders), "or", most=_MOST_MEANINGS_LISTED)
