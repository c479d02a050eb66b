"""What one power can order, in sentences for a language model. They end its view in the list style.

Every order is spelled as in saved games, so that a reply can copy it.
"""

from collections.abc import Iterator, Sequence

from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.orders import Action, parse_order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import with_owner
from warroom.diplomacy.rules.adjustments import adjustments_due
from warroom.diplomacy.rules.legal_orders import legal_orders
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.rules.step import winner
from warroom.text.words import count

_HEADINGS: dict[Action, str] = {
    "hold": "Hold",
    "move": "Moves",
    "support": "Supports",
    "convoy": "Convoys",
    "retreat": "Retreats",
    "disband": "Disband",
    "build": "Builds",
}


def choices(position: Position, power: str) -> list[list[str]]:
    """A paragraph with what a power has to do, and one for each unit or centre to be ordered."""
    if position.phase.is_completed:
        soloist = winner(position)
        return [[f"{soloist.title()} has won." if soloist else "The game is over."]]
    try:
        orders = legal_orders(position, power)
    except WarroomError as error:
        return [[f"The legal orders are not known, because {error.diagnostics[0].message}."]]
    if not orders:
        return [[f"{power.title()} has nothing to order in this phase."]]

    referee = Referee(position)
    paragraphs = [list(_instructions(referee, power))]
    for code, texts in orders.items():
        paragraphs.append([*_surroundings(referee, code), *_orders_by_action(power, texts)])
    return paragraphs


def _instructions(referee: Referee, power: str) -> Iterator[str]:
    name = power.title()
    position = referee.position
    if position.phase.is_movement:
        yield f"{name} gives one order to each unit. A unit with no order holds."
        yield "H is hold, - is move, S is support, C is convoy, and VIA is a move by convoy."
    elif position.phase.is_retreat:
        yield f"{name} gives one order to each dislodged unit. A unit with no order is disbanded."
    elif (number := adjustments_due(referee)[power]) > 0:
        units = count(number, "unit")
        yield f"{name} may build {units}, at most one in a centre. WAIVE gives up one build."
    else:
        yield f"{name} must disband {count(-number, 'unit')}."
    yield "The legal orders are listed below. Write one order a line, spelled as it is here."
    yield f"A power wins by owning {count(position.board.centers_to_win, 'centre')} after a Fall."


def _surroundings(referee: Referee, code: str) -> Iterator[str]:
    """Yield what is to be ordered in a province, and what is in each of its neighbours."""
    position = referee.position
    board = position.board
    unit = referee.orderable_units.get(code)
    if unit is None:
        yield f"{code} is the empty centre {board.place_in_words(code)}."
    else:
        yield f"{unit} is {with_owner(unit)} in {board.place_in_words(unit.location)}."
    neighbours = [_neighbour(referee, other) for other in board.neighbours(code)]
    yield f"Neighbours: {'; '.join(neighbours) or 'none'}."
    if position.phase.is_retreat and unit and position.dislodged[unit] is None:
        yield "Its attacker's province, and any with a standoff, are not known and may be listed."


def _neighbour(referee: Referee, code: str) -> str:
    """A phrase such as `BRE (Brest, France's centre, with France's fleet)`."""
    position = referee.position
    province = position.board.provinces[code]
    facts = [] if province.name == code else [province.name]
    if province.terrain != "land":
        facts.append(province.terrain)
    if province.is_center:
        facts.append(_center(position, code))
    if occupant := referee.units.get(code):
        facts.append(f"with {with_owner(occupant)}")
    elif province.terrain != "impassable":
        facts.append("empty")
    return f"{code} ({', '.join(facts)})"


def _center(position: Position, code: str) -> str:
    if position.centers is None:
        return "centre"
    owner = position.centers.get(code)
    return f"{owner.title()}'s centre" if owner else "unowned centre"


def _orders_by_action(power: str, texts: Sequence[str]) -> Iterator[str]:
    """Yield a line for each kind of order, such as `Moves: A PAR - BUR, A PAR - GAS`."""
    by_action: dict[Action, list[str]] = {}
    for text in texts:
        order = parse_order(power, text)
        assert order is not None
        by_action.setdefault(order.action, []).append(text)
    for action, heading in _HEADINGS.items():
        if action in by_action:
            yield f"{heading}: {', '.join(by_action[action])}"
