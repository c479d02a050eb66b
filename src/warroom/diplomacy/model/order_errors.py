"""The exceptions that `Position.parse_order` raises."""

from warroom.diagnostics.errors import WarroomError


class MalformedOrderError(WarroomError, ValueError):
    """A text is not one order, or names a province that the board does not have."""


class AmbiguousOrderError(WarroomError, ValueError):
    """A text could equally mean several legal orders."""


class IllegalOrderError(WarroomError, ValueError):
    """A text is an order, but the power cannot give it in this position."""
