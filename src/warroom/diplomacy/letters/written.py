"""What the reading of letters produces: the meaning of each thing written, and its place."""

from typing import Literal, NamedTuple, TypeAlias

from warroom.diagnostics.diagnostic import Diagnostic, place_in_text, warning
from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.unit import Unit

# An order usually replaces any earlier one for its unit. These are the exceptions.
#   filler    it comes from `All other units hold`, so it replaces nothing
#   unsure    it is below an unknown heading or a word of doubt, so it replaces nothing in its own
#             message
#   foreign   its sender also orders for another power, so it replaces no other sender's order
Standing: TypeAlias = Literal["full", "filler", "unsure", "foreign"]


class Failure(NamedTuple):
    """Why an order is not played, although it was written as one.

    `cause` is the cause in its Result. `unit` is a unit that is left with no order at all, because
    this one was meant to replace any other. `order` is how the Result spells it, if not as written.
    """

    cause: str
    unit: Unit | None = None
    power: str | None = None
    order: str = ""


class Withdrawal(NamedTuple):
    """A power's request to cancel the order in one province, or all its orders if that is None."""

    power: str
    province: str | None = None
    spares_own_message: bool = False


class Meaning(NamedTuple):
    """What a piece of text was understood to mean, and what to tell its writer.

    `order` may be illegal. It is None if there is nothing to follow.
    """

    order: Order | None
    diagnostics: tuple[Diagnostic, ...] = ()
    failure: Failure | None = None
    withdrawal: Withdrawal | None = None
    standing: Standing = "full"

    @property
    def power(self) -> str | None:
        """The power whose order or request this is, if that is known."""
        if self.order:
            return self.order.unit.power or None
        if self.withdrawal:
            return self.withdrawal.power
        if self.failure and self.failure.unit:
            return self.failure.unit.power
        return self.failure.power if self.failure else None


def only_warning(code: str, message: str, remedy: str) -> Meaning:
    """Return the meaning of text that gives no order, but deserves a warning."""
    return Meaning(None, (warning(code, message, remedy),))


class WrittenOrder(NamedTuple):
    """Something that was written as an order, or that needs a warning, and where it is.

    `text` is the whole of line number `line` of `file`, and the order is `text[start:end]`.
    `message` tells apart the messages that were read together, and `sender` is who sent this one.
    """

    meaning: Meaning
    file: str
    line: int
    text: str
    start: int = 0
    end: int | None = None
    message: int = 0
    sender: str | None = None

    def place(self, diagnostic: Diagnostic) -> Diagnostic:
        """Return a copy of a diagnostic that points at this order."""
        return place_in_text(diagnostic, self.file, self.line, self.text, self.start)
