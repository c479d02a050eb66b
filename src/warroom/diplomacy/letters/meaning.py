"""What one written order means in a position. One that has a single possible meaning has that."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diplomacy.letters.names import Fit, names_of
from warroom.diplomacy.letters.words import Name, Wording
from warroom.diplomacy.model.orders import Action, Order
from warroom.diplomacy.model.unit import Unit, noun, province_of
from warroom.diplomacy.rules.adjustments import due
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.text.words import quoted, series

_MOST_READINGS = 2000
_EXAMPLES = {
    "Movement": "A PAR - BUR, A PAR H, A MAR S A PAR - BUR or F NTH C A LON - BEL",
    "Retreats": "A PAR R BUR or A PAR D",
    "Adjustments": "A PAR B, F BRE D or WAIVE",
}


class Meaning(NamedTuple):
    """`order` is None if it is ambiguous or unreadable; `unit` is then its unit, if clear."""

    order: Order | None
    faults: tuple[Diagnostic, ...] = ()
    unit: Unit | None = None


class _Reading(NamedTuple):
    """The lower its `cost`, the closer it is to what is written."""

    cost: tuple[int, int]
    order: Order
    fits: tuple[tuple[str, Fit], ...]


def _located(name: Name, code: str) -> str:
    return f"{code}/{name.coast}" if name.coast else code


class Interpreter:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._position = referee, referee.position
        self.names = names_of(self._position.board)

    def _owner(self, code: str, action: Action) -> str | None:
        """Whose order it must be, if the letter does not say."""
        if action == "build":
            return (self._position.centers or {}).get(code) or self._position.board.provinces[
                code
            ].home
        unit = self._referee.actors.get(code) or self._referee.units.get(code)
        return unit.power if unit else None

    def _readings(self, said: Wording, action: Action, power: str | None) -> Iterator[_Reading]:
        names = _essential(said, action)
        places = [self.names.places(name.text).items() for name in names]
        for fits in islice(product(*places), _MOST_READINGS):
            first, *rest = (
                _located(name, code) for name, (code, _) in zip(names, fits, strict=True)
            )
            unit = Unit(power or self._owner(fits[0][0], action) or "", names[0].kind, first)
            if action in ("support", "convoy"):
                order = Order(
                    unit, action, next(iter(rest[1:]), None), rest[0], False, names[1].kind
                )
            else:
                order = Order(unit, action, next(iter(rest), None), by_convoy=said.by_convoy)
            cost = sum(fit for _, fit in fits), len(list(self._wrong_kinds(order)))
            yield _Reading(cost, order, fits)

    def _wrong_kinds(self, order: Order) -> Iterator[Unit]:
        written = [(order.unit.kind, self._referee.actors.get(order.unit.province))]
        written.append((order.aided_kind, self._referee.units.get(province_of(order.aided or ""))))
        if order.action != "build":
            yield from (unit for kind, unit in written if kind and unit and unit.kind != kind)

    def _action(self, said: Wording, power: str | None) -> Action | None:
        """In the Winter a unit alone can mean only what is due."""
        if said.shape == "UN" and self._position.phase.kind == "Adjustments":
            place_codes = self.names.places(said.names[0].text)
            owners = {
                power or self._owner(c, "disband") or self._owner(c, "build") for c in place_codes
            }
            signs = {number > 0 for p, number in due(self._referee).items() if p in owners}
            if len(signs) == 1:
                return "build" if signs.pop() else "disband"
        if self._position.phase.kind == "Retreats" and re.fullmatch("RU?N|U?NR", said.shape):
            return None
        essential = _essential(said, said.action) if said.action and said.names else []
        seas = self._position.board.convoy_provinces
        # What lies between the ends of a move is the route of its convoy.
        route = (name for name in said.names if all(name is not one for one in essential))
        is_route = all(seas & self.names.places(name.text).keys() for name in route)
        return said.action if is_route else None

    def _unit_meant(self, name: Name, power: str | None) -> Unit | None:
        actors = self._referee.actors
        fits = self.names.places(name.text)
        units = [
            actors[code] for code in fits if code in actors and power in (None, actors[code].power)
        ]
        units = [unit for unit in units if fits[unit.province] == Fit.EXACT] or units
        return units[0] if len(units) == 1 else None

    def unreadable(self, said: Wording, power: str | None) -> Meaning:
        unknown = [name.text for name in said.names if not self.names.places(name.text)]
        unit = None
        if said.names:
            # What cannot be read may have run into the unit's name.
            words = said.names[0].text.split()
            starts = (Name(" ".join(words[:n])) for n in range(len(words), 0, -1))
            unit = next(filter(None, (self._unit_meant(name, power) for name in starts)), None)
        if unknown and said.action:
            message = f"this order cannot be read: there is no province {quoted(unknown[0])}"
            near = self._position.board.destinations.get(unit[1:], ()) if unit else ()
            remedy = f"{unit} borders {series(near)}" if near else "use the names on the map"
        elif unit and (retreats := self._position.dislodged.get(unit)):
            message = "this order cannot be read"
            remedy = f"{unit} can disband, or retreat to {series(retreats, 'or')}"
        else:
            message = "this order cannot be read"
            remedy = f"write it like {_EXAMPLES[self._position.phase.kind or '']}"
        return Meaning(None, (Diagnostic(codes.UNREADABLE_ORDER, message, remedy),), unit)

    def meaning(self, said: Wording, power: str | None) -> Meaning:
        action = self._action(said, power)
        if action == "waive":
            return Meaning(Order(Unit(power or "", "", ""), action))
        readings = (
            sorted(self._readings(said, action, power), key=lambda r: r.cost) if action else []
        )
        if not action or not readings:
            return self.unreadable(said, power)
        possible: dict[Order, _Reading] = {}
        for reading in readings:
            verdict = self._referee.judge(reading.order)
            for order in verdict.meanings if isinstance(verdict, Illegal) else [verdict]:
                possible.setdefault(order, reading)
        least = min((reading.cost for reading in possible.values()), default=None)
        best = {order: reading for order, reading in possible.items() if reading.cost == least}
        if len(best) > 1:
            units = {order.unit for order in best}
            message = (
                f"this order is ambiguous: it could mean {series(map(str, best), 'or', most=8)}"
            )
            fault = Diagnostic(
                codes.AMBIGUOUS_ORDER, message, "say which; as it stands, it is not followed"
            )
            return Meaning(None, (fault,), units.pop() if len(units) == 1 else None)
        if best:
            ((order, reading),) = best.items()
        else:
            # It is illegal whatever it means, so the likeliest meaning will do to say why.
            reading = max(
                readings,
                key=lambda r: self._owner(r.order.unit.province, action) == r.order.unit.power,
            )
            order = reading.order
        return Meaning(order, tuple(self._slips(_essential(said, action), reading)))

    def _slips(self, names: list[Name], reading: _Reading) -> Iterator[Diagnostic]:
        provinces = self._position.board.provinces
        slips = [
            f"{quoted(name.text)} is taken for {provinces[code].name}"
            for name, (code, fit) in zip(names, reading.fits, strict=True)
            if fit == Fit.MISSPELT
        ]
        slips += [
            f"the unit in {u.province} is taken for the {noun(u.kind)} that it is"
            for u in self._wrong_kinds(reading.order)
        ]
        if slips:
            yield warning(
                codes.CORRECTED_TYPO,
                series(slips),
                "the report shows the order as it was understood",
            )


def _essential(said: Wording, action: Action) -> list[Name]:
    """The names without any seas on the way."""
    names = said.names
    if action in ("support", "convoy"):
        return [*names[:2], *names[2:][-1:]]
    before_via = said.shape.partition("NVN")[0].count("N") + 1 if "-NVN" in said.shape else None
    return [names[0], *names[1:before_via][-1:]]
