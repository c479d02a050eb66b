"""Deciding whether a passage that gives no order needs a warning, or is mere chat."""

from collections.abc import Sequence

from warroom.diagnostics import codes
from warroom.diplomacy.letters.grammar.mentions import named_provinces
from warroom.diplomacy.letters.grammar.statement import Statement
from warroom.diplomacy.letters.grammar.tokens import split_tokens
from warroom.diplomacy.letters.grammar.vocabulary import ROLES, word_set
from warroom.diplomacy.letters.meaning import flaws
from warroom.diplomacy.letters.meaning.interpreter import Interpreter
from warroom.diplomacy.letters.written import Meaning, only_warning
from warroom.diplomacy.model.unit import Unit
from warroom.diplomacy.rules.legality import Referee
from warroom.text.words import series

_THINGS_TO_CANCEL = word_set("order orders moves that this it mail email message letter above")
_WORDS_OF_CORRECTION = word_set("meant instead change correction rather switch")
_MOST_UNITS_LISTED = 4


class Unfollowed:
    """Makes the warnings for text that is not followed, in one position."""

    def __init__(self, referee: Referee, interpreter: Interpreter) -> None:
        self._referee = referee
        self._interpreter = interpreter

    def warning(
        self, text: str, statements: Sequence[Statement], power: str | None
    ) -> Meaning | None:
        """Return the warning for the flawed statements of a text, unless they are mere chat."""
        if any(statement.has_more_than_a_unit for statement in statements):
            return flaws.not_followed(statements, self._interpreter, power)

        tokens = split_tokens(text, self._interpreter.names)
        provinces = named_provinces(tokens, self._interpreter.names)
        if units := self._own_units(provinces, power):
            return named_without_order(units)
        if self._may_be_about_orders({token.text for token in tokens}, bool(provinces)):
            message = "this line may be about orders, but it is not understood, so it is skipped"
            return only_warning(codes.ORDER_NOT_FOLLOWED, message, flaws.OWN_LINE)
        return None

    def warning_under_doubtful_heading(
        self, text: str, statements: Sequence[Statement], power: str | None
    ) -> Meaning | None:
        """Return the warning for a text under a heading such as `If Germany NMRs:`."""
        if not any(statement.has_more_than_a_unit for statement in statements):
            return self.warning(text, statements, power) if statements else None
        orders = flaws.possible_orders(statements, self._interpreter, power) or "this order"
        message = f"{orders} is not followed, because its heading leaves it in doubt"
        remedy = "if it is meant as an order, put it under a heading such as 'Orders:'"
        return only_warning(codes.ORDER_NOT_FOLLOWED, message, remedy)

    def _own_units(self, provinces: Sequence[str], power: str | None) -> list[Unit]:
        """List the units in these provinces that a power can order, or that anyone can if None."""
        orderable = self._referee.orderable_units
        units = [orderable[code] for code in dict.fromkeys(provinces) if code in orderable]
        return [unit for unit in units if power in (None, unit.power)]

    def _may_be_about_orders(self, words: set[str], names_a_province: bool) -> bool:
        roles = {ROLES.get(word) for word in words}
        is_about_all = "hold" in roles and bool({"all", "rest"} & roles)
        is_about_cancelling = "cancel" in roles and bool(_THINGS_TO_CANCEL & words)
        is_about_builds = self._referee.position.phase.is_adjustment and (
            "waive" in roles or (names_a_province and bool({"build", "kind"} & roles))
        )
        is_correction = names_a_province and bool(_WORDS_OF_CORRECTION & words)
        return is_about_all or is_about_cancelling or is_about_builds or is_correction


def named_without_order(units: Sequence[Unit]) -> Meaning:
    """Return the warning for a line that names units, and gives them no order."""
    names = series(map(str, units), most=_MOST_UNITS_LISTED)
    message = f"this line names {names}, but is not understood as an order"
    return only_warning(codes.ORDER_NOT_FOLLOWED, message, flaws.OWN_LINE)
