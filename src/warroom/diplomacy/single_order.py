"""Reading one order for a program, which wants the order or an exception."""

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.limits import LETTER_LINE_LENGTH
from warroom.diplomacy.model.editions import DEFAULT, EDITIONS
from warroom.diplomacy.model.order_errors import (
    AmbiguousOrderError,
    IllegalOrderError,
    MalformedOrderError,
)
from warroom.diplomacy.model.orders import Order, parse_order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.diplomacy.rules.step import Step
from warroom.diplomacy.rules.validity import require_playable
from warroom.text.words import quoted


def read_single_order(position: Position, power: str, text: str) -> Order:
    """The legal order that a text means, as it would be played."""
    require_playable(position)
    referee = Referee(position)
    order = parse_order(power, text)
    if order is None or referee.judge(order) != order:
        order = _interpret(referee, power, text)

    if position.phase.is_adjustment:
        # Only playing an adjustment shows whether the power has one to make.
        (verdict,) = Step(referee, [order], EDITIONS[DEFAULT]).verdicts
    else:
        verdict = referee.judge(order)
    if isinstance(verdict, Illegal):
        message = f"{order} is illegal: {verdict.reason}"
        remedy = "legal_orders lists the orders that can be given"
        raise IllegalOrderError(Diagnostic(codes.ILLEGAL_ORDER, message, remedy))
    return verdict


def _interpret(referee: Referee, power: str, text: str) -> Order:
    """The order that a person meant, which may be illegal."""
    from warroom.diplomacy.letters.grammar.parsing import parse_order_text
    from warroom.diplomacy.letters.meaning.interpreter import Interpreter
    from warroom.diplomacy.letters.sections.bullets import after_bullet

    interpreter = Interpreter(referee)
    wording = None
    if len(text) <= LETTER_LINE_LENGTH.most:
        wording = parse_order_text(text[after_bullet(text) :].strip(), interpreter.names)
    if wording is None:
        meaning = interpreter.not_an_order(power)
    else:
        meaning = interpreter.meaning(wording, power)
    if meaning.order is not None:
        return meaning.order

    assert meaning.failure is not None
    problem = meaning.diagnostics[0]
    if problem.code == codes.AMBIGUOUS_ORDER:
        message = f"{quoted(text)} is {meaning.failure.cause}"
        raise AmbiguousOrderError(Diagnostic(problem.code, message, "say which one is meant"))
    message = f"{quoted(text)} {meaning.failure.cause}"
    raise MalformedOrderError(Diagnostic(problem.code, message, problem.help))
