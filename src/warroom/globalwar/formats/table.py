"""The table of Global War's formats. Each function imports its format's module when called."""

from typing import TYPE_CHECKING

from warroom.globalwar.formats import recognisers
from warroom.inputs import long_text
from warroom.inputs.decoding import DOS_ENCODINGS
from warroom.inputs.formats import FormatTable, JsonFormat, TextFormat
from warroom.inputs.source import Source

if TYPE_CHECKING:
    from warroom.globalwar.reconstruction.game import Game
    from warroom.inputs.documents import Document


def _read_json(document: "Document") -> "Game":
    from warroom.globalwar.formats.json import read

    return read(document)


def _write_json(game: "Game") -> str:
    from warroom.globalwar.formats.json import write

    return write(game)


def _read_log(source: Source) -> "Game":
    from warroom.globalwar.formats.globalwar_log import read

    return read(source)


def _split_log(source: Source) -> list[Source]:
    start = long_text.beginning(source)
    if source.is_png or start.is_json or not recognisers.has_moves(start):
        return []
    from warroom.globalwar.formats.reused_log import split

    return split(source.with_encodings(DOS_ENCODINGS))


def _write_log(game: "Game") -> bytes:
    from warroom.globalwar.formats.globalwar_log import write

    return write(game)


def _read_data_file(source: Source) -> "Game":
    from warroom.globalwar.formats.globalwar_dat import read

    return read(source)


def _read_ascii_map(source: Source) -> "Game":
    from warroom.globalwar.formats.ascii_map import read

    return read(source)


def _write_ascii_map(game: "Game") -> str:
    from warroom.globalwar.formats.ascii_map import write

    return write(game)


FORMATS: "FormatTable[Game]" = FormatTable(
    game="globalwar",
    title="Global War",
    json=(JsonFormat("json", recognisers.is_warroom_json, _read_json),),
    text=(
        TextFormat("globalwar-log", recognisers.is_log, _read_log, DOS_ENCODINGS),
        TextFormat("globalwar-dat", recognisers.is_data_file, _read_data_file, DOS_ENCODINGS),
        TextFormat("ascii-map", recognisers.is_ascii_map, _read_ascii_map),
    ),
    writers={"json": _write_json, "globalwar-log": _write_log, "ascii-map": _write_ascii_map},
    split=_split_log,
    landmarks=(b"Key: Global War",),
)
