"""The lines that the game would print for a selection."""

from collections.abc import Iterator, Sequence

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.formats.amiga.writer import dump_lines
from warroom.empire.model.dump import Dump
from warroom.empire.model.grid import (
    Coordinates,
)
from warroom.empire.model.position import Position
from warroom.text.characters import printable


def _table(dump: Dump, texts: Sequence[str], selection: str) -> Iterator[str]:
    # The deity's title is set in, over the column of owners.
    yield from (
        "   " * (dump.is_deity and line[:4].upper() == "DUMP") + line for line in dump.header
    )
    yield from texts
    if dump.form == "xdump":
        yield f"/{len(texts)}"
    else:
        yield (
            f"{len(texts)} sector{'s' * (len(texts) > 1)}"
            if texts
            else f"{selection}: No sector(s)"
        )


def _wolfpack_lines(position: Position, rows: Sequence[int], selection: str) -> Iterator[str]:
    """From the like dumps that have the most of the sectors, and then from the rest."""
    if not position.dumps:
        message = "the server's lines are in its capture, and not in JSON"
        raise WarroomError(
            Diagnostic(codes.INVALID_REQUEST, message, "give the capture, or use show --sectors")
        )
    kinds: dict[tuple[str, ...], tuple[Dump, dict[Coordinates, str]]] = {}
    for dump in position.dumps:
        texts = kinds.setdefault((dump.form, *dump.fields), (dump, {}))[1]
        texts.update(zip(dump.coordinates, dump.lines, strict=True))
    wanted = [position.coordinates[row] for row in rows]
    while True:
        dump, texts = max(
            kinds.values(),
            key=lambda kind: (
                sum(p in kind[1] for p in wanted),
                kind[0].form == "dump",
                len(kind[0].fields),
            ),
        )
        yield from _table(dump, [texts[place] for place in wanted if place in texts], selection)
        if not (wanted := [place for place in wanted if place not in texts]):
            return


def excerpt(position: Position, sectors: str) -> str:
    selection = position.parse_selection(sectors)
    rows = selection.matches(position.coordinates, position.fields)
    if position.grid.is_hex:
        lines = _wolfpack_lines(position, rows, selection.text.partition("?")[0].strip() or "*")
    else:
        lines = iter(dump_lines(position, rows))
    return "".join(f"{printable(line)}\n" for line in lines)
