"""The entry of Empire in the registry."""

from importlib import import_module
from typing import Any

from warroom.inputs.formats import FormatTable, JsonFormat, TextFormat
from warroom.interfaces.adapter import RecordAdapter
from warroom.interfaces.plugin import Plugin, ValueOption


def _m(name: str) -> Any:
    return import_module(f"warroom.empire.formats.{name}")


PLUGIN: Plugin[Any] = Plugin(
    FormatTable(
        "empire",
        "Empire",
        (JsonFormat("json", lambda v: _m("json").recognise(v), lambda d: _m("json").read(d)),),
        (
            TextFormat(
                "wolfpack", lambda s: _m("wolfpack").recognise(s), lambda s: _m("wolfpack").read(s)
            ),
            TextFormat("wolfpack-dump", None, lambda s: _m("wolfpack_dump").read(s)),
            TextFormat("wolfpack-xdump", None, lambda s: _m("wolfpack_xdump").read(s)),
            TextFormat(
                "amiga-dump",
                lambda s: _m("amiga_dump").recognise(s),
                lambda s: _m("amiga_dump").read(s),
            ),
        ),
        {"json": lambda g: _m("json").write(g), "amiga-dump": lambda g: _m("amiga_dump").write(g)},
    ),
    (
        ValueOption(
            "world", "SIZE", "The world's size, such as 64 or 128x64.", lambda g, v: g.with_world(v)
        ),
        ValueOption(
            "sectors",
            "SECTORS",
            "Keep only these sectors, as in -2:2,-1:2?eff>30.",
            lambda g, v: g.with_sectors(v),
        ),
    ),
    ("empire-amiga.txt",),
    RecordAdapter,
    lambda game: game,
    lambda record: record,
)
