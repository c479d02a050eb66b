"""What a capture says about its game: the columns of xdumps, the world, designations and realms."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.empire.formats.wolfpack.tables import CapturedTable, unquote
from warroom.empire.formats.wolfpack.usual_columns import USUAL_COLUMNS
from warroom.text.characters import to_ascii

# The first columns of two other tables, for a capture that lacks their meta tables.
_REALM_COLUMNS = ("cnum", "realm", "xl", "xh", "yl", "yh")
_USUAL_FIRST_COLUMNS = {"sect-chr": ("uid", "name", "mnem"), "realm": _REALM_COLUMNS}

# The type that a meta table gives to a string. A string's length does not make it an array.
_STRING_TYPE = "3"
_ARRAY_LENGTH = "[0-9]{1,3}"
_VISIBLE_CHARACTER = "[!-~]"
# World size is 64 by 32.
_WORLD_SIZE = re.compile(r"World size is (\d{1,5}) by (\d{1,5})", re.IGNORECASE)
# Realm #0 is -8:8,-5:5
_REALM = re.compile(r"Realm #(\d{1,3}) is (-?\d+:-?\d+,-?\d+:-?\d+)", re.IGNORECASE)


class SectorType(NamedTuple):
    """A designation, such as `m`, and its name, such as `mine`."""

    designation: str
    name: str


def xdump_columns(table: CapturedTable, tables: Sequence[CapturedTable]) -> list[str]:
    """The column names of an xdump, or none if the capture has no complete meta table for it.

    The last meta table above the xdump is used, or else the first below it.
    """
    meta_name = f"meta {table.name}"
    meta_tables = [meta for meta in tables if meta.name == meta_name and meta.is_complete]
    if not meta_tables:
        return []
    above = [meta for meta in meta_tables if meta.start < table.start]
    meta_table = above[-1] if above else meta_tables[0]

    names = []
    for line in meta_table.lines:
        names += _columns_of_meta_line(line)
    return names


def _columns_of_meta_line(line: str) -> list[str]:
    """The columns that a line such as `"terr" 1 0 4 -1` defines. An array has one for each item."""
    words = line.lower().split()
    name = unquote(words[0])
    if len(words) < 4:
        return [name]
    _, value_type, _, length, *_ = words
    if value_type == _STRING_TYPE or not re.fullmatch(_ARRAY_LENGTH, length) or int(length) == 0:
        return [name]
    return [f"{name}{item}" for item in range(int(length))]


def _records(name: str, tables: Sequence[CapturedTable]) -> Iterator[dict[str, str]]:
    """Yield the values of each line of every xdump that has this name, by their column names."""
    for table in tables:
        if table.name != name:
            continue
        columns = xdump_columns(table, tables) or _USUAL_FIRST_COLUMNS.get(name, ())
        usual = USUAL_COLUMNS.get(name, ())
        for line in table.lines:
            words = line.split()
            names = usual if not columns and len(words) == len(usual) else columns
            yield dict(zip(names, map(unquote, words), strict=False))


def world_size(text: str, tables: Sequence[CapturedTable]) -> str | None:
    """The size that `xdump version` or else `version` states, such as `64x32`, valid or not."""
    versions = [record for record in _records("version", tables) if record]
    if versions:
        return f"{versions[-1].get('world_x')}x{versions[-1].get('world_y')}"
    if stated := _WORLD_SIZE.search(text):
        return f"{stated[1]}x{stated[2]}"
    return None


def sector_types(tables: Sequence[CapturedTable]) -> dict[str, SectorType]:
    """The designations that `xdump sect-chr` defines, by their numbers as they are written."""
    types = {}
    for record in _records("sect-chr", tables):
        designation = record.get("mnem", "")
        if "uid" in record and "name" in record and re.fullmatch(_VISIBLE_CHARACTER, designation):
            types[record["uid"]] = SectorType(designation, to_ascii(record["name"]))
    return types


def realms(text: str, tables: Sequence[CapturedTable]) -> dict[int, str]:
    """The area of each realm, by its number, from `xdump realm` and from the `realm` command."""
    records = list(_records("realm", tables))
    # The deity's table has every country's realms, and the deity is country 0.
    own_country = min((record.get("cnum", "") for record in records), default="")

    # Word each record as the command does, so that one pattern checks both. The command wins.
    sentences = []
    for record in records:
        if record.get("cnum") == own_country and all(name in record for name in _REALM_COLUMNS):
            sentences.append("Realm #{realm} is {xl}:{xh},{yl}:{yh}".format_map(record))
    # Most captures have no realms, and the pattern is slow on a large one.
    if "realm #" in text.lower():
        sentences.append(text)
    found = _REALM.findall("\n".join(sentences))
    return {int(number): area for number, area in found}
