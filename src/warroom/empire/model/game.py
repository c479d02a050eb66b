"""A game of Empire as it was recorded: the positions in one file."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.model.grid import parse_grid
from warroom.empire.model.position import Position
from warroom.interfaces.sequence import PositionSequence


@dataclass(frozen=True, repr=False)
class Game(PositionSequence[Position]):
    """A sequence with one position for each moment that was dumped.

    `original` is the content of the Amiga dump that the game was read from. It is None for other
    formats, and once sectors have been left out.
    """

    game: ClassVar[str] = "empire"

    positions: tuple[Position, ...]
    diagnostics: tuple[Diagnostic, ...] = field(default=(), compare=False)
    file: str | None = field(default=None, compare=False)
    original: bytes | None = field(default=None, compare=False)

    def field_names(self) -> list[str]:
        """Every field that any position has, in the order in which they first appear."""
        names: list[str] = []
        for position in self.positions:
            names += position.fields
        return list(dict.fromkeys(names))

    def with_sectors(self, selection: str) -> "Game":
        """A copy with only the sectors that some text in the `<sectors>` language names."""
        field_names = self.field_names()
        positions = []
        for position in self.positions:
            try:
                positions.append(position.select(selection))
            except WarroomError:
                # The selection may use a field that only other positions have.
                positions.append(_with_unknown_fields(position, field_names).select(selection))
        return replace(self, positions=tuple(positions), original=None)

    def with_world(self, size: str | int) -> "Game":
        """A copy in a world of this size, such as `64` on the Amiga or `128x64` on Wolfpack."""
        grid = parse_grid(self.positions[0].dialect.name, size)
        return replace(self, positions=tuple(position.with_grid(grid) for position in self))

    def with_diagnostic(self, diagnostic: Diagnostic) -> "Game":
        """A copy with one more diagnostic."""
        return replace(self, diagnostics=(*self.diagnostics, diagnostic))

    def __len__(self) -> int:
        return len(self.positions)

    def _position(self, index: int) -> Position:
        return self.positions[index]


def _with_unknown_fields(position: Position, field_names: list[str]) -> Position:
    """A copy that has all these fields. Those that were missing are None for every sector."""
    unknown = dict.fromkeys(field_names, (None,) * position.sector_count)
    return replace(position, fields={**unknown, **position.fields})
