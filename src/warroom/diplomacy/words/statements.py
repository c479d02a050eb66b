"""What a text in words can say about units and centres. None of it need be possible."""

from typing import NamedTuple, TypeAlias

from warroom.diplomacy.model.unit import Unit
from warroom.diplomacy.words.scanner import Spot


class Placement(NamedTuple):
    """A unit is on the board. `retreats` is None if a dislodged unit's are not given."""

    unit: Unit
    is_dislodged: bool
    retreats: tuple[str, ...] | None
    spot: Spot


class Reference(NamedTuple):
    """A unit that should be on the board already. Its power and its kind may be left out."""

    power: str | None
    kind: str | None
    location: str
    is_dislodged: bool


class Removal(NamedTuple):
    """A unit is taken off the board."""

    unit: Reference
    spot: Spot


class Move(NamedTuple):
    """A unit is put somewhere else."""

    unit: Reference
    target: str
    spot: Spot


class Ownership(NamedTuple):
    """A centre belongs to a power, or to `NEUTRAL`. `former` is the power said to lose it."""

    center: str
    power: str
    spot: Spot
    former: str | None = None


class NoCenters(NamedTuple):
    """`centres none` or `centres unknown`."""

    is_known: bool
    spot: Spot


Statement: TypeAlias = Placement | Removal | Move | Ownership | NoCenters
