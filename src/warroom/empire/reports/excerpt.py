"""The lines that the game would print for a selection."""

from collections.abc import Iterator, Sequence

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire import amiga_line
from warroom.empire.dialects import Place
from warroom.empire.dump import Dump
from warroom.empire.position import Position
from warroom.text.characters import printable


def amiga_lines(position: Position, rows: Sequence[int]) -> Iterator[str]:
    """Each line as it was read, if it was."""
    size = position._grid.width
    read = {
        p: text for dump in position._dumps for p, text in zip(dump.places, dump.texts, strict=True)
    }
    if position.time:
        yield from position._dumps[0].head if position._dumps else [position.time.ctime()]
    for row in rows:
        place = position._places[row]
        written = read.get((place[0] % size, place[1] % size))
        yield written or amiga_line.spelled(place, position._values(row), size, position.is_deity)


def _table(dump: Dump, texts: Sequence[str], selection: str) -> Iterator[str]:
    # The deity's title is set in, over the column of owners.
    yield from ("   " * (dump.is_deity and line[:4].upper() == "DUMP") + line for line in dump.head)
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
    if not position._dumps:
        message = "the server's lines are in its capture, and not in JSON"
        raise WarroomError(
            Diagnostic(codes.INVALID_REQUEST, message, "give the capture, or use show --sectors")
        )
    kinds: dict[tuple[str, ...], tuple[Dump, dict[Place, str]]] = {}
    for dump in position._dumps:
        texts = kinds.setdefault((dump.form, *dump.columns), (dump, {}))[1]
        texts.update(zip(dump.places, dump.texts, strict=True))
    wanted = [position._places[row] for row in rows]
    while True:
        dump, texts = max(
            kinds.values(),
            key=lambda kind: (
                sum(p in kind[1] for p in wanted),
                kind[0].form == "dump",
                len(kind[0].columns),
            ),
        )
        yield from _table(dump, [texts[place] for place in wanted if place in texts], selection)
        if not (wanted := [place for place in wanted if place not in texts]):
            return


def excerpt(position: Position, sectors: str) -> str:
    selection = position._selection(sectors)
    rows = selection.rows(position._places, position._columns)
    if position._grid.is_hex:
        lines = _wolfpack_lines(position, rows, selection.text.partition("?")[0].strip() or "*")
    else:
        lines = amiga_lines(position, rows)
    return "".join(f"{printable(line)}\n" for line in lines)
