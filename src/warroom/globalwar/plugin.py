"""The entry of Global War in the registry."""

from importlib import import_module
from typing import Any

from warroom.inputs.decoding import DOS_ENCODINGS
from warroom.inputs.formats import FormatTable, JsonFormat, TextFormat
from warroom.interfaces.adapter import RecordAdapter
from warroom.interfaces.plugin import FlagOption, Plugin, ValueOption


def _m(name: str) -> Any:
    return import_module(f"warroom.globalwar.formats.{name}")


PLUGIN: Plugin[Any] = Plugin(
    FormatTable(
        "globalwar",
        "Global War",
        (JsonFormat("json", lambda v: _m("json").recognise(v), lambda d: _m("json").read(d)),),
        (
            TextFormat(
                "globalwar-log",
                lambda s: _m("globalwar_log").recognise(s),
                lambda s: _m("globalwar_log").read(s),
                DOS_ENCODINGS,
            ),
            TextFormat(
                "globalwar-dat",
                lambda s: _m("globalwar_dat").recognise(s),
                lambda s: _m("globalwar_dat").read(s),
                DOS_ENCODINGS,
            ),
            TextFormat(
                "ascii-map",
                lambda s: _m("ascii_map").recognise(s),
                lambda s: _m("ascii_map").read(s),
            ),
        ),
        {
            "json": lambda g: _m("json").write(g),
            "globalwar-log": lambda g: _m("globalwar_log").write(g),
            "ascii-map": lambda g: _m("ascii_map").write(g),
        },
    ),
    (
        ValueOption(
            "data",
            "FILE",
            "The data file that goes with the log.",
            lambda g, v: g.with_data(v),
            is_file=True,
        ),
        ValueOption(
            "board",
            "FILE",
            "A map to use as the board.",
            lambda g, v: g.with_board(v),
            is_file=True,
        ),
        FlagOption("names", "Show names that the game hides.", lambda g: g.with_names()),
    ),
    ("globalwar-game.log", "globalwar-game.dat"),
    RecordAdapter,
    lambda game: game,
    lambda record: record,
)
