"""The table of Empire's formats. Each function imports its reader or writer when it is called."""

from typing import TYPE_CHECKING

from warroom.empire.formats.recognisers import is_amiga_dump, is_empire_json, is_wolfpack_capture
from warroom.inputs.formats import FormatTable, JsonFormat, TextFormat
from warroom.inputs.source import Source

if TYPE_CHECKING:
    from warroom.empire.model.game import Game
    from warroom.inputs.documents import Document


def _read_json(document: "Document") -> "Game":
    from warroom.empire.formats.json import read

    return read(document)


def _write_json(game: "Game") -> str:
    from warroom.empire.formats.json import write

    return write(game)


def _read_wolfpack(source: Source) -> "Game":
    from warroom.empire.formats.wolfpack.reader import read

    return read(source)


def _read_wolfpack_dump(source: Source) -> "Game":
    from warroom.empire.formats.wolfpack.reader import read_dumps

    return read_dumps(source)


def _read_wolfpack_xdump(source: Source) -> "Game":
    from warroom.empire.formats.wolfpack.reader import read_xdumps

    return read_xdumps(source)


def _read_amiga_dump(source: Source) -> "Game":
    from warroom.empire.formats.amiga.reader import read

    return read(source)


def _write_amiga_dump(game: "Game") -> str | bytes:
    from warroom.empire.formats.amiga.writer import write

    return write(game)


FORMATS: "FormatTable[Game]" = FormatTable(
    game="empire",
    title="Empire",
    json=(JsonFormat("json", is_empire_json, _read_json),),
    text=(
        TextFormat("wolfpack", is_wolfpack_capture, _read_wolfpack),
        # These two read only one kind of table from a capture, and only when they are asked for.
        TextFormat("wolfpack-dump", None, _read_wolfpack_dump),
        TextFormat("wolfpack-xdump", None, _read_wolfpack_xdump),
        TextFormat("amiga-dump", is_amiga_dump, _read_amiga_dump),
    ),
    writers={"json": _write_json, "amiga-dump": _write_amiga_dump},
    landmarks=(b"DUMP ", b"] Command"),
)
