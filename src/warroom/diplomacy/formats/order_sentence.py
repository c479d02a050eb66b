"""Reading an order back from the sentence that a report in the `list` style has for it."""

from warroom.diplomacy.letters.grammar.parsing import parse_order_text
from warroom.diplomacy.letters.names import names_of
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.orders import Order, waiver
from warroom.diplomacy.model.unit import Unit


def read_order_sentence(sentence: str, power: str, board: Board) -> Order | None:
    """Read `Army in Paris moves to Burgundy`. Return None unless each name is exact."""
    if sentence.lower() == "a build is waived":
        return waiver(power)
    names = names_of(board)
    said = parse_order_text(sentence.replace(" is built", " built"), names)
    if said is None or said.unit is None or not said.unit.kind or said.order_action is None:
        return None

    locations = []
    for name in said.names:
        code = names.code_of(name.text)
        if code is None:
            return None
        locations.append(f"{code}/{name.coast}" if name.coast else code)
    unit = Unit(power, said.unit.kind, locations[0])
    target = locations[-1] if said.targets else None
    aided = locations[1] if said.other else None
    return Order(unit, said.order_action, target, aided, said.by_convoy)
