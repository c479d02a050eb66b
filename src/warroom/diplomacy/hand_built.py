"""Reading the positions and orders that a programmer types, in any ordinary spelling."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias, cast, get_args

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError, require_type
from warroom.diplomacy.model.board import Board, Province
from warroom.diplomacy.model.order_errors import MalformedOrderError
from warroom.diplomacy.model.orders import Action, Order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import ARMY, FLEET, NEUTRAL, Unit
from warroom.names import folded
from warroom.text.lines import visible_lines
from warroom.text.words import quoted, series

OrdersByPower: TypeAlias = Mapping[str, Iterable[str | Order] | None]

_ACTIONS = get_args(Action)
_ORDERS_BY_POWER = "orders by power, such as {'FRANCE': ['A PAR - BUR']}"
_KINDS = {"a": ARMY, "army": ARMY, "f": FLEET, "fleet": FLEET}
# STP/SC, StP(s.c.), Spain nc, Bul/e, or Spain (north coast)
_COAST = r"[nsew]\.?c\.?|(?<=[/(])[nsew]|(?:north|south|east|west)(?: coast)?"
_WITH_COAST = rf"(?i)(?P<province>.*?[^\s/(])[\s/(]+(?P<coast>{_COAST})\)?"


def find_power(board: Board, name: str) -> str:
    """The power that a name or an adjective means. An unknown one raises WarroomError."""
    if name in board.powers:
        return name
    require_type(name, str, "the name of a power, such as 'France'")
    if name.upper() in board.powers:
        return name.upper()
    from warroom.diplomacy.letters.names import names_of

    # Letters also know adjectives and other names, such as French and Austria-Hungary.
    return names_of(board).power(name) or board.find_power(name)


def find_owner(board: Board, name: str) -> str:
    """Like `find_power`, but a unit or a centre may also be neutral."""
    if isinstance(name, str) and name.strip().upper() == NEUTRAL:
        return NEUTRAL
    return find_power(board, name)


# Positions


def _coast(board: Board, province: Province, direction: str) -> str:
    location = f"{province.code}/{direction[0].upper()}C"
    coasts = board.coasts_of(province.code)
    # A hand-drawn map need not list its coasts, so there any coast may exist.
    if location in coasts or not (coasts or board.is_built_in):
        return location
    message = f"the board has no coast {location}"
    remedy = f"write {series(coasts or [province.code], 'or')}"
    raise WarroomError(Diagnostic(codes.UNKNOWN_PROVINCE, message, remedy))


def _location(board: Board, name: str) -> str:
    """The code of a province, with its coast if one is named."""
    require_type(name, str, "the name of a province, such as 'Paris'")
    if name in board.provinces or name in board.coasts:
        return name
    # A province's own name may end like a coast, as Gold Coast or Far North does.
    if province := board.spellings.get(folded(name)):
        return province.code
    if match := re.fullmatch(_WITH_COAST, name.strip()):
        return _coast(board, board.find(match["province"]), match["coast"])
    if "/" in name:
        message = f"{quoted(name)} does not name a valid coast"
        raise WarroomError(Diagnostic(codes.UNREADABLE_UNIT, message, "write it like STP/SC"))
    return board.find(name).code


def checked_unit(board: Board, unit: Unit) -> Unit:
    """A unit in the board's own spelling. An unknown name raises WarroomError."""
    if isinstance(unit, tuple) and len(unit) == len(Unit._fields):
        unit = Unit(*unit)
    require_type(unit, Unit, "units such as Unit('France', 'A', 'Paris')")
    kind = _KINDS.get(str(unit.kind).strip().lower())
    if kind is None:
        message = f"{quoted(str(unit.kind))} is not a kind of unit"
        raise WarroomError(Diagnostic(codes.UNREADABLE_UNIT, message, "use A, F, army or fleet"))
    return Unit(find_owner(board, unit.power), kind, _location(board, unit.location))


def checked_owners(board: Board, centers: Iterable[tuple[str, str | None]]) -> dict[str, str]:
    """The power that owns each owned centre, from pairs of a centre and its owner."""
    owners: dict[str, str] = {}
    for name, owner in centers:
        require_type(owner, str | None, "one power for each centre, such as {'Paris': 'France'}")
        province = board.provinces.get(name) or board.find(name)
        if not province.is_center:
            message = f"{province.name} is not a supply centre"
            raise WarroomError(Diagnostic(codes.INVALID_CENTRE_OWNER, message, "leave it out"))
        power = NEUTRAL if owner is None else find_owner(board, owner)
        if owners.setdefault(province.code, power) != power:
            message = f"{province.name} is given two owners"
            raise WarroomError(Diagnostic(codes.INVALID_CENTRE_OWNER, message, "keep one"))
    return {code: power for code, power in owners.items() if power != NEUTRAL}


def _retreats(board: Board, places: Iterable[str] | None) -> list[str] | None:
    if places is None:
        return None
    if isinstance(places, str):
        places = [places]
    require_type(places, Iterable, "a list of retreats for each dislodged unit, or None")
    return [_location(board, place) for place in places]


def build_position(
    board: Board,
    phase: str,
    units: Iterable[Unit],
    centers: Mapping[str, str] | None,
    dislodged: Mapping[Unit, Iterable[str] | None],
) -> Position:
    """A position with every name in the board's own spelling. An unknown name raises WarroomError.

    A position that is merely impossible, such as one with an army at sea, is built as it is given.
    """
    require_type(units, Iterable, "a list of units")
    retreats = {}
    if dislodged:
        require_type(dislodged, Mapping, "the retreats of each dislodged unit, by unit")
        for unit, places in dislodged.items():
            retreats[checked_unit(board, unit)] = _retreats(board, places)
    standing = [checked_unit(board, unit) for unit in units]
    if centers is not None:
        expected = "the owner of each centre, such as {'Paris': 'France'}, or None"
        require_type(centers, Mapping, expected)
        centers = checked_owners(board, centers.items())
    return Position(board, phase, standing, centers, retreats)


# Orders


def order_texts(board: Board, orders: OrdersByPower) -> Mapping[str, Sequence[str]]:
    """Orders as lists of text, by power. Raises WarroomError for anything that is not an order."""
    if _are_plain_lists(board, orders):
        return cast("Mapping[str, Sequence[str]]", orders)
    return {power: texts or () for power, texts in turn_orders(board, orders).items()}


def turn_orders(board: Board, orders: OrdersByPower) -> dict[str, tuple[str, ...] | None]:
    """Like `order_texts`, but a power whose orders are None keeps them unknown."""
    require_type(orders, Mapping, _ORDERS_BY_POWER)
    by_power: dict[str, tuple[str, ...] | None] = {}
    for name, given in orders.items():
        power = name if name in board.powers else find_owner(board, name)
        # A power may be there twice, under different spellings.
        earlier = by_power.setdefault(power, None) or ()
        if given is not None:
            by_power[power] = (*earlier, *_texts(given))
    return by_power


def _are_plain_lists(board: Board, orders: OrdersByPower) -> bool:
    """True if the orders are lists of text already, under the board's own names for the powers."""
    if not isinstance(orders, dict) or not board.power_set.issuperset(orders):
        return False
    for texts in orders.values():
        if type(texts) is not list and type(texts) is not tuple:
            return False
        try:
            # This is the fastest way to see that each is a `str`.
            "".join(texts)
        except TypeError:
            return False
    return True


def _texts(given: Iterable[str | Order]) -> list[str]:
    """One power's orders, which may also be given as one order or as lines of text."""
    if isinstance(given, str):
        return visible_lines(given)
    if isinstance(given, Order):
        return [_order_text(given)]
    if not isinstance(given, (list, tuple)):
        require_type(given, Iterable, _ORDERS_BY_POWER)
    return [order if isinstance(order, str) else _order_text(order) for order in given]


def _order_text(order: Order) -> str:
    require_type(order, Order, _ORDERS_BY_POWER)
    if not isinstance(order.unit, Unit) or order.action not in _ACTIONS:
        message = f"{order!r} is not a valid order"
        remedy = "get one from position.parse_order"
        raise MalformedOrderError(Diagnostic(codes.UNREADABLE_ORDER, message, remedy))
    return str(order)
