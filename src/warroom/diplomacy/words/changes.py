"""Changing a position with words such as `remove A Par; give Bel to England`."""

from dataclasses import replace

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit, describe_unit, province_of
from warroom.diplomacy.words.positions import center_of, dislodged_phrases, impossibilities
from warroom.diplomacy.words.scanner import Spot
from warroom.diplomacy.words.statement_reader import read_statements
from warroom.diplomacy.words.statements import (
    Move,
    NoCenters,
    Ownership,
    Placement,
    Reference,
    Removal,
    Statement,
)

_EXAMPLES = (
    "changes look like 'add England F Nth', 'remove A Par', 'move Par to Bur' "
    "and 'give Bel to England'"
)


def apply_changes(position: Position, text: str) -> tuple[Position, list[str]]:
    """Return the changed position, and each change in its standard spelling.

    The changes are made together, so that two units can swap. To make them again, join the
    spellings with semicolons. Raises WarroomError if any of them cannot be made.
    """
    try:
        statements = read_statements(enumerate(text.splitlines(), 1), position.board, None)
        if not statements:
            raise WarroomError(Diagnostic(codes.INVALID_REQUEST, "no change is given"))
        return _Editor(position).apply(statements)
    except WarroomError as error:
        raise WarroomError(*map(_with_examples, error.diagnostics)) from None


def _with_examples(problem: Diagnostic) -> Diagnostic:
    if not problem.help or problem.code == codes.UNREADABLE_UNIT:
        return replace(problem, help=_EXAMPLES)
    joint = " " if problem.help.endswith("?") else "; "
    return replace(problem, help=problem.help + joint + _EXAMPLES)


def _refusal(code: str, message: str, remedy: str | None, spot: Spot) -> WarroomError:
    return WarroomError(spot.locate(Diagnostic(code, message, remedy), None))


class _Editor:
    """Takes units off a position's board, and only then puts units on it."""

    def __init__(self, position: Position) -> None:
        self._before = position
        self._board = position.board
        self._units = list(position.units)
        self._dislodged = dict(position.dislodged)
        self._owners = None if position.centers is None else dict(position.centers)
        self._changed_centers: set[str] = set()
        self._arrivals: list[Placement] = []

    def apply(self, statements: list[Statement]) -> tuple[Position, list[str]]:
        spellings = [self._read(statement) for statement in statements]
        for arrival in self._arrivals:
            if not arrival.is_dislodged:
                self._require_room(arrival, self._units)
                self._units.append(arrival.unit)
        self._update_retreats()
        for arrival in self._arrivals:
            if arrival.is_dislodged:
                self._require_room(arrival, list(self._dislodged))
                self._dislodged[arrival.unit] = arrival.retreats

        phase = self._before.phase
        after = Position(self._board, phase, self._units, self._owners, self._dislodged)
        spots = {(one.unit, one.is_dislodged): one.spot for one in self._arrivals}
        if problems := impossibilities(after, spots, None):
            raise WarroomError(*problems)
        if after == self._before:
            message = "this would leave the position as it is"
            raise _refusal(codes.INVALID_REQUEST, message, None, statements[0].spot)
        return after, spellings

    def _read(self, statement: Statement) -> str:
        """Take in one change, and return its standard spelling."""
        if isinstance(statement, Ownership):
            return self._give(statement)
        if isinstance(statement, NoCenters):
            return self._begin_centers(statement)
        if isinstance(statement, Placement):
            return self._add(statement)
        unit, is_dislodged = self._take_off(statement)
        name = f"dislodged {unit}" if is_dislodged else str(unit)
        if isinstance(statement, Removal):
            return f"{unit.power.title()}: remove {name}"

        moved = unit._replace(location=statement.target)
        self._arrivals.append(Placement(moved, is_dislodged, None, statement.spot))
        return f"{unit.power.title()}: move {name} - {moved.location}"

    # Units

    def _add(self, placement: Placement) -> str:
        unit = placement.unit
        self._arrivals.append(placement)
        if not placement.is_dislodged:
            return f"{unit.power.title()}: add {unit}"
        if placement.retreats is not None:
            # Naming a dislodged unit again corrects its retreats.
            self._dislodged.pop(unit, None)
        return f"{unit.power.title()}: add {' '.join(dislodged_phrases(unit, placement.retreats))}"

    def _take_off(self, change: Removal | Move) -> tuple[Unit, bool]:
        """Take a unit off the board. Returns it, and whether it was dislodged."""
        unit, is_dislodged = self._find(change.unit, change.spot)
        if unit not in (self._dislodged if is_dislodged else self._units):
            message = f"{describe_unit(unit)} is changed twice"
            raise _refusal(codes.INVALID_REQUEST, message, "keep one change", change.spot)
        if is_dislodged:
            del self._dislodged[unit]
        else:
            self._units.remove(unit)
        return unit, is_dislodged

    def _find(self, wanted: Reference, spot: Spot) -> tuple[Unit, bool]:
        province = province_of(wanted.location)
        there = [(unit, True) for unit in self._before.dislodged if unit.province == province]
        if not wanted.is_dislodged:
            there += [(unit, False) for unit in self._before.units if unit.province == province]
        name = self._board.place_in_words(province)
        if not there:
            adjective = "dislodged " if wanted.is_dislodged else ""
            message = f"there is no {adjective}unit in {name}"
            raise _refusal(codes.ORDER_FOR_ABSENT_UNIT, message, None, spot)

        fitting = [(unit, is_dislodged) for unit, is_dislodged in there if _fits(unit, wanted)]
        if not fitting:
            message = f"that is not the unit in {name}, which is {describe_unit(there[-1][0])}"
            raise _refusal(codes.ORDER_FOR_ABSENT_UNIT, message, None, spot)
        if len(fitting) > 1 and wanted.power is None:
            message = f"{name} has both a unit and a dislodged unit"
            remedy = "name the power, or write 'dislodged' before the unit"
            raise _refusal(codes.AMBIGUOUS_ORDER, message, remedy, spot)
        return fitting[-1]

    def _require_room(self, arrival: Placement, others: list[Unit]) -> None:
        for other in others:
            if other.province == arrival.unit.province:
                name = self._board.place_in_words(other.province)
                message = f"there is no room in {name}, because of {describe_unit(other)}"
                remedy = "remove or move that unit too, after a semicolon"
                raise _refusal(codes.TWO_UNITS_IN_PROVINCE, message, remedy, arrival.spot)

    def _update_retreats(self) -> None:
        """Close the provinces that are now occupied, and open those that have been emptied."""
        occupied = {unit.province for unit in self._units}
        emptied = {unit.province for unit in self._before.units} - occupied
        for unit, retreats in self._dislodged.items():
            if retreats is None:
                continue
            neighbours = self._board.destinations.get((unit.kind, unit.location), ())
            opened = [place for place in neighbours if province_of(place) in emptied]
            kept = [place for place in retreats if province_of(place) not in occupied]
            self._dislodged[unit] = (*kept, *opened)

    # Centres

    def _give(self, change: Ownership) -> str:
        center = center_of(change, self._board, None)
        name = self._board.provinces[center].name
        if self._owners is None:
            message = "who owns the centres is unknown, so one of them cannot be changed"
            remedy = "begin with 'centres none;' and then give every power its centres"
            raise _refusal(codes.INVALID_CENTRE_OWNER, message, remedy, change.spot)
        if center in self._changed_centers:
            message = f"{name} is given an owner twice"
            raise _refusal(codes.INVALID_CENTRE_OWNER, message, "keep one", change.spot)
        if change.former and self._owners.get(center) != change.former:
            message = f"{change.former.title()} does not own {name}"
            raise _refusal(codes.INVALID_CENTRE_OWNER, message, None, change.spot)

        self._changed_centers.add(center)
        if change.power == NEUTRAL:
            self._owners.pop(center, None)
            return f"Nobody: centre {center}"
        self._owners[center] = change.power
        return f"{change.power.title()}: centre {center}"

    def _begin_centers(self, change: NoCenters) -> str:
        if self._owners is not None or not change.is_known:
            message = "this does not say which centres change hands"
            remedy = "name each one, as in 'give Bel, Hol to nobody'"
            raise _refusal(codes.INVALID_CENTRE_OWNER, message, remedy, change.spot)
        self._owners = {}
        return "Centres: unowned"


def _fits(unit: Unit, wanted: Reference) -> bool:
    is_place = wanted.location in (unit.location, unit.province)
    return is_place and wanted.power in (None, unit.power) and wanted.kind in (None, unit.kind)
