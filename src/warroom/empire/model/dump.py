"""The game's answer to one `dump` or `xdump` command."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from warroom.empire.model.fields import Fields, pick_sectors
from warroom.empire.model.grid import Coordinates


class Dump(NamedTuple):
    """The valid sectors of one dump, and the lines that they were read from.

    `coordinates`, `line_numbers`, `lines` and each of the `fields` have one item for each sector.
    The coordinates are as the dump has them, so on the Amiga they are never negative. `header` has
    the lines that the game printed above the sectors. `origin_moves` counts the times that
    Wolfpack's `origin` command was used above it in the capture.
    """

    form: Literal["amiga", "dump", "xdump"]
    time: datetime | None
    is_deity: bool
    header: Sequence[str]
    coordinates: Sequence[Coordinates]
    fields: Fields
    line_numbers: Sequence[int]
    lines: Sequence[str]
    has_lost_lines: bool
    origin_moves: int = 0

    def subset(self, indexes: Sequence[int]) -> "Dump":
        """A copy with only the sectors at these indexes."""
        return self._replace(
            coordinates=[self.coordinates[index] for index in indexes],
            fields=pick_sectors(self.fields, indexes),
            line_numbers=[self.line_numbers[index] for index in indexes],
            lines=[self.lines[index] for index in indexes],
        )

    def lines_by_sector(self) -> dict[Coordinates, str]:
        """Each sector's line, by its coordinates as the dump has them."""
        return dict(zip(self.coordinates, self.lines, strict=True))
