"""Deciding what a written order means in a position.

A short or misspelt name may fit several provinces, so one wording has several readings. Of the
legal readings, the one that is closest to what was written is the meaning. If several are equally
close, the order is ambiguous.
"""

from collections.abc import Sequence
from itertools import islice, product
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diplomacy.letters.grammar.wording import Wording
from warroom.diplomacy.letters.grammar.words import Name
from warroom.diplomacy.letters.names import Fit, names_of
from warroom.diplomacy.letters.written import Failure, Meaning
from warroom.diplomacy.model.orders import AMBIGUOUS, UNREADABLE, Action, Order, waiver
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.unit import ARMY, Unit, noun, province_of
from warroom.diplomacy.rules.adjustments import adjustments_due
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.text.words import quoted, series, with_article

_MOST_READINGS = 2000
_MOST_MEANINGS_LISTED = 8


class _Match(NamedTuple):
    """One of the provinces that a written name may mean."""

    name: Name
    code: str
    fit: Fit

    @property
    def location(self) -> str:
        """The province's code, with any coast that was written."""
        if self.name.coast:
            return f"{self.code}/{self.name.coast}"
        return self.code


class _Cost(NamedTuple):
    """How far a reading is from what was written. Costs compare by their names first."""

    inexact_names: int
    wrong_unit_kinds: int


class _Reading(NamedTuple):
    """The order that results from choosing one province for each name."""

    order: Order
    matches: tuple[_Match, ...]
    cost: _Cost


class Interpreter:
    """Gives wordings their meanings in one position. `names` are those of its board."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._position = referee.position
        self.names = names_of(self._position.board)

    def meaning(self, said: Wording, power: str | None) -> Meaning:
        """Interpret an order of `power`. If that is None, it is an order of the unit's owner."""
        if said.action == "waive":
            return Meaning(waiver(power or ""))
        if len(said.targets) > 1:
            return self._choose_target(said, power)

        action = self._action(said, power)
        readings = self._readings(said, action, power) if action else []
        if action is None or not readings:
            return self.unreadable(said, power)

        best = self._best_legal_orders(readings)
        if len(best) > 1:
            return _ambiguous(list(best))
        if best:
            order, reading = best.popitem()
            return Meaning(order, self._typo_warnings(reading, said))

        # It is illegal whatever it means, so a likely reading will do to explain why.
        reading, *as_likely = self._likeliest(readings, action)
        warnings = self._typo_warnings(reading, said) + _unclear_name_warnings(reading, as_likely)
        return Meaning(reading.order, warnings)

    def as_written(self, said: Wording, power: str | None) -> Order | None:
        """Return the order that a wording gives in any phase, or None if a name is unclear."""
        if said.action == "waive":
            return waiver(power or "")
        if said.targets:
            said = said.with_target(said.targets[0])
        action = said.order_action
        if action is None or (action == "retreat" and not said.targets):
            return None

        readings = self._readings(said, action, power)
        inexact_names = [reading.cost.inexact_names for reading in readings]
        if not readings or inexact_names.count(inexact_names[0]) > 1:
            return None
        return readings[0].order

    def _choose_target(self, said: Wording, power: str | None) -> Meaning:
        """Interpret a list of targets. Only retreats can be given in order of preference."""
        meanings = [self.meaning(said.with_target(target), power) for target in said.targets]

        # An unclear choice counts as possible, because it might be.
        possible = [one for one in meanings if one.order is None or self.is_legal(one.order)]
        if not possible:
            return meanings[0]
        orders = [one.order for one in possible if one.order]
        if not self._position.phase.is_retreat:
            return _ambiguous([one.order for one in meanings if one.order], drops_earlier=False)
        retreats = [order for order in orders if order.target]
        if said.are_targets_ranked or len(retreats) < 2:
            return possible[0]
        return _ambiguous(retreats)

    def is_legal(self, order: Order) -> bool:
        """True if the referee would accept an order."""
        return not isinstance(self._referee.judge(order), Illegal)

    # The action

    def _action(self, said: Wording, power: str | None) -> Action | None:
        """Return the action that a wording has in this phase, or None if it has none."""
        phase = self._position.phase
        if said.action == "unit":
            return self._adjustment_due(said.names[0], power) if phase.is_adjustment else None
        if said.action == "retreat" and not said.targets:
            # In a Winter, the R of `F Ion R` means remove. Now it must not cost a player the unit.
            return None if phase.is_retreat else "disband"
        return said.order_action

    def _adjustment_due(self, name: Name, power: str | None) -> Action | None:
        """Decide whether a unit alone, such as `F Bre`, is built or disbanded, by what is due."""
        owners = set()
        for code in self.names.places(name.text):
            owners.add(power or self._unit_owner(code) or self._center_owner(code))

        actions: set[Action] = set()
        for owner, number in adjustments_due(self._referee).items():
            if owner in owners:
                actions.add("build" if number > 0 else "disband")
        return actions.pop() if len(actions) == 1 else None

    # Whose order it is, if the letter does not say

    def _owner(self, code: str, action: Action) -> str | None:
        """Return the only power that could give such an order in a province."""
        if action == "build":
            return self._center_owner(code)
        return self._unit_owner(code)

    def _center_owner(self, code: str) -> str | None:
        """Return the power that owns a province, or else the power whose home it is."""
        centers = self._position.centers or {}
        return centers.get(code) or self._position.board.provinces[code].home

    def _unit_owner(self, code: str) -> str | None:
        """Return the owner of the unit in a province. A dislodged unit comes first."""
        unit = self._referee.orderable_units.get(code) or self._referee.units.get(code)
        return unit.power if unit else None

    # Readings

    def _readings(self, said: Wording, action: Action, power: str | None) -> list[_Reading]:
        """List a reading for each combination of provinces that the names fit, closest first."""
        choices = [self._matches(name) for name in said.names]

        readings = []
        for matches in islice(product(*choices), _MOST_READINGS):
            order = self._order(matches, action, power, said.by_convoy)
            if said.is_convoy_a_note and order.by_convoy:
                by_land = self._position.board.destinations.get((ARMY, order.unit.province), ())
                order = order._replace(by_convoy=order.target in by_land)
            cost = _Cost(
                inexact_names=sum(match.fit for match in matches),
                wrong_unit_kinds=len(self._units_of_another_kind(order)),
            )
            readings.append(_Reading(order, matches, cost))
        return sorted(readings, key=lambda reading: reading.cost)

    def _matches(self, name: Name) -> list[_Match]:
        return [_Match(name, code, fit) for code, fit in self.names.places(name.text).items()]

    def _order(
        self, matches: Sequence[_Match], action: Action, power: str | None, by_convoy: bool
    ) -> Order:
        """Build an order from the provinces of its unit, any unit that it aids, and any target."""
        ordered, *others = matches
        owner = power or self._owner(ordered.code, action) or ""
        unit = Unit(owner, ordered.name.kind, ordered.location)

        if action in ("support", "convoy"):
            aided, *others = others
            target = others[0].location if others else None
            return Order(unit, action, target, aided.location, aided_kind=aided.name.kind)
        target = others[0].location if others else None
        return Order(unit, action, target, by_convoy=by_convoy)

    def _units_of_another_kind(self, order: Order) -> list[Unit]:
        """List the fleets that an order calls armies, and the armies that it calls fleets."""
        if order.action == "build":
            return []
        units = []
        ordered = self._referee.orderable_units.get(order.unit.province)
        if ordered and order.unit.kind not in ("", ordered.kind):
            units.append(ordered)
        aided = self._referee.units.get(province_of(order.aided or ""))
        if aided and order.aided_kind not in ("", aided.kind):
            units.append(aided)
        return units

    def _best_legal_orders(self, readings: Sequence[_Reading]) -> dict[Order, _Reading]:
        """Return the legal orders that are closest to what was written, each with its reading."""
        legal: dict[Order, _Reading] = {}
        for reading in readings:
            verdict = self._referee.judge(reading.order)
            if isinstance(verdict, Illegal):
                # An order that lacks only a coast or a kind of unit stands for each possible one.
                for order in verdict.meanings:
                    legal.setdefault(order, reading)
            else:
                legal.setdefault(verdict, reading)

        if not legal:
            return {}
        lowest = min(reading.cost for reading in legal.values())
        return {order: reading for order, reading in legal.items() if reading.cost == lowest}

    def _likeliest(self, readings: Sequence[_Reading], action: Action) -> list[_Reading]:
        """List the closest readings in which a power orders its own unit, or else the closest."""
        of_own_unit = []
        for reading in readings:
            unit = reading.order.unit
            if self._owner(unit.province, action) == unit.power:
                of_own_unit.append(reading)
        likely = of_own_unit or readings
        return [reading for reading in likely if reading.cost == likely[0].cost]

    # Diagnostics

    def _typo_warnings(self, reading: _Reading, said: Wording) -> tuple[Diagnostic, ...]:
        """Return one warning about all that a reading corrects, or none if it corrects nothing."""
        corrections = []
        for match in reading.matches:
            if match.fit == Fit.MISSPELT:
                province = self._position.board.provinces[match.code]
                corrections.append(f"{quoted(match.name.text)} is read as {province.name}")
        for unit in self._units_of_another_kind(reading.order):
            kind = with_article(noun(unit.kind))
            corrections.append(f"the unit in {unit.province} is actually {kind}")
        if said.has_gap and said.other:
            corrections.append(f"the last two names are read as a move to {reading.order.target}")

        if not corrections:
            return ()
        remedy = "the report shows the order as it was understood"
        return (warning(codes.CORRECTED_TYPO, series(corrections), remedy),)

    def not_an_order(self, power: str | None) -> Meaning:
        """Return the error for a text in which no unit and no action can be found."""
        return self.unreadable(Wording("unit"), power)

    def unreadable(self, said: Wording, power: str | None) -> Meaning:
        """Return the error for an order that cannot be read, with the most useful help."""
        unit = self.intended_unit(said, power)
        unknown = [name.text for name in said.names if not self.names.places(name.text)]

        if unknown and said.action != "unit":
            cause = f"{UNREADABLE}: there is no province {quoted(unknown[0])}"
            remedy = self._help_with_names(unit)
        else:
            cause = UNREADABLE
            remedy = self._help_with_wording(unit)
        error = Diagnostic(codes.UNREADABLE_ORDER, f"this order {cause}", remedy)
        return Meaning(None, (error,), Failure(cause, unit, power))

    def _help_with_names(self, unit: Unit | None) -> str:
        if unit:
            neighbours = self._position.board.destinations.get((unit.kind, unit.location))
            if neighbours:
                return f"{unit} borders {series(neighbours)}"
        return "use the names on the map"

    def _help_with_wording(self, unit: Unit | None) -> str:
        if unit:
            retreats = self._position.dislodged.get(unit)
            if retreats:
                return f"{unit} can disband, or retreat to {series(retreats, 'or')}"
        return f"write it like {_example_orders(self._position.phase)}"

    def intended_unit(self, said: Wording, power: str | None) -> Unit | None:
        """Return the one unit that a power can order and that a wording names first, or None."""
        if said.unit is None:
            return None
        fits = self.names.places(said.unit.text)
        orderable = self._referee.orderable_units
        units = [orderable[code] for code in fits if code in orderable]
        if power is not None:
            units = [unit for unit in units if unit.power == power]
        named_exactly = [unit for unit in units if fits[unit.province] == Fit.EXACT]
        if named_exactly:
            units = named_exactly
        return units[0] if len(units) == 1 else None


def _unclear_name_warnings(shown: _Reading, others: Sequence[_Reading]) -> tuple[Diagnostic, ...]:
    """Return a warning if an illegal order is shown with only one of the meanings of a name."""
    for index, match in enumerate(shown.matches):
        meanings = sorted({reading.matches[index].code for reading in (shown, *others)})
        if len(meanings) > 1:
            listed = series(meanings, "or", most=_MOST_MEANINGS_LISTED)
            message = f"{quoted(match.name.text)} could mean {listed}, and none is legal here"
            remedy = f"the report shows the order with {match.code}, as an example"
            return (warning(codes.CORRECTED_TYPO, message, remedy),)
    return ()


def _ambiguous(orders: Sequence[Order], drops_earlier: bool = True) -> Meaning:
    """Return the error for an order that could equally be any of these."""
    meanings = series(map(str, orders), "or", most=_MOST_MEANINGS_LISTED)
    cause = f"{AMBIGUOUS}: it could mean {meanings}"
    remedy = "say which one is meant; this order is not followed"
    error = Diagnostic(codes.AMBIGUOUS_ORDER, f"this order is {cause}", remedy)

    units = {order.unit for order in orders}
    powers = {unit.power for unit in units}
    unit = units.pop() if len(units) == 1 and drops_earlier else None
    power = powers.pop() if len(powers) == 1 else None
    return Meaning(None, (error,), Failure(cause, unit, power))


def _example_orders(phase: Phase) -> str:
    if phase.is_movement:
        return "A PAR - BUR, A PAR H, A MAR S A PAR - BUR or F NTH C A LON - BEL"
    if phase.is_retreat:
        return "A PAR R BUR or A PAR D"
    return "A PAR B, F BRE D or WAIVE"
