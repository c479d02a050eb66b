"""A layer of the map: a mark for each sector, and a key to the marks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from warroom.canvas.canvas import SEA as SEA_ROLE
from warroom.canvas.canvas import TEXT, Role, Span
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.model.dialects import SEA
from warroom.empire.model.fields import long_name
from warroom.empire.model.position import Position
from warroom.text.characters import to_ascii
from warroom.text.words import count

# The mark for a value that the dump does not give.
UNKNOWN = "?"
# The mark for land on which a layer has nothing to show.
BLANK_LAND = "-"


class Layer(NamedTuple):
    """What a map shows. `key` gives the meaning of each mark, and `notes` go below it.

    `marks` are in the order of the position's sectors. All are one character wide, or all three.
    `key_remark` is an explanation in brackets that follows the key.
    """

    title: str
    marks: Sequence[Span]
    key: Mapping[str, str]
    notes: Sequence[str] = ()
    key_remark: str = ""

    @property
    def key_entries(self) -> list[str]:
        """The key as a text map has it, with entries such as `m mine`."""
        entries = [f"{mark} {meaning}" for mark, meaning in self.key.items()]
        return [*entries, self.key_remark] if self.key_remark else entries


def layer_error(message: str, remedy: str) -> WarroomError:
    """The error for a layer that does not exist or cannot be drawn."""
    return WarroomError(Diagnostic(codes.UNKNOWN_LAYER, message, remedy))


def require_field(position: Position, field: str) -> None:
    """Raise WarroomError unless a field was dumped."""
    if field in position.whole.fields:
        return
    if field in ("owner", "plague_stage") and not position.is_deity:
        remedy = "only a deity's dump has that"
    else:
        remedy = "save a dump or xdump with that column"
    raise layer_error(f"this dump does not hold the {long_name(field)}", remedy)


def layer_heading(position: Position, title: str) -> str:
    """The line that names a map's layer and its axes."""
    axes = "x across, y down" if position.grid.is_hex else "rows down, columns across"
    return f"Layer: {to_ascii(title)} ({axes})"


def hidden_note(sector_count: int) -> str:
    """The note for a map on which some sectors do not fit."""
    return f"Not shown: {count(sector_count, 'sector')}; choose a part with --sectors."


def blank_mark(designation: str | None) -> str:
    """The mark of a sector with nothing to show. The sea keeps its dot, so the land has a shape."""
    return SEA if designation == SEA else BLANK_LAND


def coloured(position: Position, marks: Sequence[str]) -> list[Span]:
    """Give each sector's mark its role. The deity sees each country in a colour of its own."""
    owners = position.field_values("owner")
    designations = position.field_values("designation")
    spans = []
    for mark, owner, designation in zip(marks, owners, designations, strict=True):
        if position.is_deity and owner:
            spans.append(Span(mark, Role("owner", owner)))
        elif designation == SEA:
            spans.append(Span(mark, SEA_ROLE))
        else:
            spans.append(Span(mark, TEXT))
    return spans


def used_meanings(marks: Sequence[str], meanings: Mapping[str, str]) -> dict[str, str]:
    """The meaning of each mark that is used, in the order of `meanings`."""
    used = set(marks)
    all_meanings = {**meanings, UNKNOWN: "unknown"}
    return {mark: meaning for mark, meaning in all_meanings.items() if mark in used}
