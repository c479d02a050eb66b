"""Interpreting the passages of one message, so that each of them is accounted for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import warning
from warroom.diplomacy.letters.grammar.parsing import parse_line
from warroom.diplomacy.letters.grammar.statement import Statement
from warroom.diplomacy.letters.grammar.tokens import split_tokens
from warroom.diplomacy.letters.grammar.vocabulary import CORRECTIONS, DOUBTS_IN_PROSE
from warroom.diplomacy.letters.grammar.wording import Wording
from warroom.diplomacy.letters.meaning import flaws, requests, timing
from warroom.diplomacy.letters.meaning.interpreter import Interpreter
from warroom.diplomacy.letters.meaning.unfollowed import Unfollowed, named_without_order
from warroom.diplomacy.letters.sections.scopes import Passage, Scope
from warroom.diplomacy.letters.written import Failure, Meaning
from warroom.diplomacy.model.orders import MOVEMENT_ACTIONS, OTHER_PHASE
from warroom.diplomacy.model.unit import Unit
from warroom.diplomacy.rules.adjustments import adjustments_due
from warroom.diplomacy.rules.legality import Referee
from warroom.text.words import quoted

_NOT_ORDERS = ("press", "private")


class Found(NamedTuple):
    """A meaning, and the part of a passage's line from `start` to `end` that has it."""

    meaning: Meaning
    passage: Passage
    start: int
    end: int


class PassageReader:
    """Interprets the passages of one message in one position."""

    def __init__(self, referee: Referee, passages: Sequence[Passage]) -> None:
        self._referee = referee
        self._phase = referee.position.phase
        self._interpreter = Interpreter(referee)
        self._names = self._interpreter.names
        self._unfollowed = Unfollowed(referee, self._interpreter)
        self._other_text = [one for one in passages if one.scope.purpose in _NOT_ORDERS]
        self._parsed = [
            (passage, parse_line(passage.text, self._names))
            for passage in passages
            if passage.scope.purpose not in _NOT_ORDERS
        ]
        self._has_moves = any(
            said.action in MOVEMENT_ACTIONS and passage.scope.kind != timing.RETREATS
            for passage, said, _ in self._wordings()
        )
        self._units_with_retreats = self._find_units_with_retreats()
        # The units that the line above ordered, to which `Cancel that` may refer.
        self._units_above: list[Unit] = []

    def read(self, writer: str | None, units_above: Sequence[Unit]) -> list[Found]:
        """List what the passages mean. `writer` is the power of those that name none."""
        self._units_above = list(units_above)
        found: list[Found] = []
        is_below_doubt = False
        scope = None
        for passage, statements in self._parsed:
            if passage.scope != scope:
                scope, is_below_doubt = passage.scope, False
            is_below_doubt = self._is_in_doubt(passage, statements, is_below_doubt)
            in_passage = list(
                self._read_passage(passage, statements, passage.scope.power or writer)
            )
            self._units_above = [one.meaning.order.unit for one in in_passage if one.meaning.order]
            found += map(_as_unsure, in_passage) if is_below_doubt else in_passage
        return found

    def _is_in_doubt(
        self, passage: Passage, statements: Sequence[Statement], was_in_doubt: bool
    ) -> bool:
        """True from a sentence such as `England wants this` until a correction is announced."""
        label_and_text = passage.line.text[: passage.end]
        words = {token.text for token in split_tokens(label_and_text, self._names)}
        if CORRECTIONS & words:
            return False
        is_prose = all(one.flaw and not one.wordings for one in statements)
        return was_in_doubt or (is_prose and bool(DOUBTS_IN_PROSE & words))

    def asides(self) -> Iterator[Passage]:
        """Yield the press, the private notes and the remarks on orders. Any may hide an order."""
        yield from self._other_text
        for passage, statements in self._parsed:
            for statement in statements:
                for remark in statement.remarks:
                    text = " ".join(token.text for token in remark).lstrip(":-, ")
                    line = passage.line._replace(text=text)
                    yield Passage(line, 0, len(text), passage.scope)

    def _wordings(self) -> Iterator[tuple[Passage, Wording, Statement]]:
        """Yield the wordings that are meant as orders for this season."""
        for passage, statements in self._parsed:
            if passage.scope.purpose != "orders":
                continue
            for statement in statements:
                for said in statement.wordings:
                    if not statement.flaw and timing.is_in_season(said, passage.scope, self._phase):
                        yield passage, said, statement

    def _find_units_with_retreats(self) -> set[Unit | None]:
        """The units that have both moves and retreats in the message, whose moves are past."""
        units = set()
        for passage, said, statement in self._wordings():
            is_stated = timing.stated_kind(said, passage.scope) == timing.RETREATS
            is_retreat = is_stated or _is_retreat_after_order(said, statement)
            if is_retreat and self._has_moves:
                units.add(self._interpreter.intended_unit(said, passage.scope.power))
        return units

    def _read_passage(
        self, passage: Passage, statements: Sequence[Statement], power: str | None
    ) -> Iterator[Found]:
        def found(meaning: Meaning, statement: Statement) -> Found:
            offset = passage.start
            return Found(meaning, passage, offset + statement.start, offset + statement.end)

        scope = passage.scope
        if scope.purpose == "listing":
            statements = [one for one in statements if one.has_more_than_a_unit]
        if scope.purpose == "doubtful":
            if remark := self._unfollowed.warning_under_doubtful_heading(
                passage.text, statements, power
            ):
                yield found(remark, statements[0])
            return

        in_doubt = [one for one in statements if one.flaw and not flaws.is_error(one)]
        if in_doubt and (remark := self._unfollowed.warning(passage.text, in_doubt, power)):
            yield found(remark, in_doubt[0])
        for statement in statements:
            if flaws.is_error(statement):
                yield found(self._error(statement, scope, power), statement)
            elif not statement.flaw:
                for meaning in self._meanings(statement, passage, power):
                    yield found(meaning, statement)

    # Statements that are understood

    def _meanings(self, statement: Statement, passage: Passage, power: str | None) -> list[Meaning]:
        meanings = []
        for said in statement.wordings:
            scope = passage.scope
            if said.action == "unit" and scope.verb:
                said = said._replace(action=scope.verb)
            if self._is_unneeded_retreat(said, scope, power):
                continue
            if failure := self._failure_of_timing(said, statement, scope, power):
                meanings.append(Meaning(None, failure=failure))
            else:
                meanings += self._meanings_in_this_phase(said, power)
            ordered = [meaning.order.unit for meaning in meanings if meaning.order]
            self._units_above = ordered or self._units_above

        heading = passage.scope.unknown_heading
        return [_under_unknown_heading(one, heading) if heading else one for one in meanings]

    def _is_unneeded_retreat(self, said: Wording, scope: Scope, power: str | None) -> bool:
        """True for a retreat that was sent with the moves, if its unit was not dislodged."""
        if not self._phase.is_retreat or not self._has_moves or said.unit is None:
            return False
        is_retreat = timing.stated_kind(said, scope) == timing.RETREATS
        return is_retreat and self._interpreter.intended_unit(said, power) is None

    def _meanings_in_this_phase(self, said: Wording, power: str | None) -> list[Meaning]:
        if said.action == "cancel that":
            return [requests.cancellation(self._units_above)]
        if said.action == "cancel":
            return [requests.cancellation(self._units_to_cancel(said, power))]
        if said.action == "unit" and not (self._phase.is_adjustment and said.names[0].kind):
            unit = self._interpreter.intended_unit(said, power)
            return [named_without_order([unit])] if unit else []
        if said.unit is None and said.action != "waive":
            return requests.meanings_for_power(said, power, self._referee)
        return [self._interpreter.meaning(said, power)]

    def _units_to_cancel(self, said: Wording, power: str | None) -> list[Unit]:
        if unit := self._interpreter.intended_unit(said, power):
            return [unit]
        if self._phase.is_adjustment:
            build = self._interpreter.as_written(Wording("build", said.unit), power)
            return [build.unit] if build else []
        return []

    def _failure_of_timing(
        self, said: Wording, statement: Statement, scope: Scope, power: str | None
    ) -> Failure | None:
        """Return the failure of an order that is not for this phase, or for this many builds."""
        unit = self._interpreter.intended_unit(said, power)
        may_be_retreat = unit is not None and unit not in self._units_with_retreats
        if _is_retreat_after_order(said, statement):
            scope = scope._replace(kind=timing.RETREATS)
        phase = timing.other_phase(said, scope, self._phase, may_be_retreat)
        if phase is None and scope.adjustments is None:
            return None

        order = self._interpreter.as_written(said, power)
        owner = order.unit.power if order else power
        if phase is None and scope.adjustments is not None:
            due = adjustments_due(self._referee).get(owner or "", 0)
            if due in scope.adjustments or not owner:
                return None
            phase = "another number of builds"
        return Failure(f"{OTHER_PHASE}: {phase}", None, owner or None, str(order or ""))

    # Statements that are not

    def _error(self, statement: Statement, scope: Scope, power: str | None) -> Meaning:
        """Return the error for an unreadable order, unless its heading is for another phase."""
        # What the order says is unknown, so only its heading can place it.
        said = statement.wordings[0]._replace(action="unit")
        if phase := timing.other_phase(said, scope, self._phase, may_be_retreat=True):
            return Meaning(None, failure=Failure(f"{OTHER_PHASE}: {phase}", None, power))
        return flaws.unreadable(statement, self._interpreter, power)


def _is_retreat_after_order(said: Wording, statement: Statement) -> bool:
    """True for the disband in `A Mun - Bur (retreat: OTB)`, which is not meant for a Winter."""
    return said.action == "disband" and statement.wordings[0].action in MOVEMENT_ACTIONS


def _under_unknown_heading(meaning: Meaning, heading: str) -> Meaning:
    if meaning.order is None:
        return meaning
    message = f"{quoted(heading)} is assumed to introduce the writer's own orders"
    remedy = "if it does not, take the orders after it out of the letter"
    assumption = warning(codes.UNKNOWN_HEADING, message, remedy)
    return meaning._replace(diagnostics=(assumption, *meaning.diagnostics), standing="unsure")


def _as_unsure(found: Found) -> Found:
    if found.meaning.order is None or found.meaning.standing != "full":
        return found
    return found._replace(meaning=found.meaning._replace(standing="unsure"))
