"""The finished regions of the built-in boards, which are kept as JSON in `boards/`.

A file has the fields of `Regions`, with one ring, edge, place or route to a line.
"""

import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec

from warroom.atlas.regions import Connector, Edge, Regions, Spots
from warroom.canvas.shapes import Point, Polyline


class _File(msgspec.Struct):
    """`Regions`, except that the routes are a list, because a key in JSON cannot be a pair."""

    width: float
    height: float
    rings: dict[str, tuple[Polyline, ...]]
    edges: tuple[Edge, ...]
    connectors: tuple[Connector, ...]
    spots: dict[str, Spots]
    captions: dict[str, Point]
    routes: list[tuple[tuple[str, str], tuple[Polyline, ...]]]


@cache
def read(name: str) -> Regions:
    """The regions that are stored under a name."""
    return loads(pkgutil.get_data("warroom.atlas", f"boards/{name}.json") or b"")


def loads(text: str | bytes) -> Regions:
    """The regions in the text of a file."""
    fields = msgspec.structs.asdict(msgspec.json.decode(text, type=_File))
    fields["routes"] = dict(fields["routes"])
    return Regions(**fields)


def dumps(regions: Regions) -> str:
    """The text of a file, with every number rounded to a tenth."""
    fields = regions._asdict()
    fields["routes"] = tuple(regions.routes.items())
    parts = [f'"{name}":{_one_to_a_line(value)}' for name, value in fields.items()]
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _one_to_a_line(value: Any) -> str:
    if isinstance(value, Mapping):
        lines = [f"\n{_json(key)}:{_json(item)}" for key, item in value.items()]
        return "{" + ",".join(lines) + "\n}"
    if isinstance(value, tuple):
        return "[" + ",".join(f"\n{_json(item)}" for item in value) + "\n]"
    return _json(value)


def _json(value: Any) -> str:
    return msgspec.json.encode(_rounded(value)).decode()


def _rounded(value: Any) -> Any:
    """Equal numbers stay equal, so two regions still have the same points along their edge."""
    if isinstance(value, float):
        tenths = round(float(value), 1)
        return int(tenths) if tenths.is_integer() else tenths
    if isinstance(value, Mapping):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_rounded(item) for item in value]
    return value
