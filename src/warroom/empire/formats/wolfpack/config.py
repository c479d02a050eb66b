"""What a capture says about its game, beside the sectors."""

import re
from collections.abc import Iterator, Sequence

from warroom.empire.formats.wolfpack.capture import Table, unquoted
from warroom.text.characters import to_ascii

_ITEMS = "civil milit shell gun petrol iron dust bar food oil lcm hcm uw rad".split()  # noqa: SIM905
# The fields of a sector in server 4.4.1. Those with a star are only the deity's.
_SECTOR = (
    "owner xloc yloc des effic mobil off loyal* terr0 terr1 terr2 terr3 dterr* xdist ydist avail "
    f"elev* work coastal newdes min gold fert ocontent uran oldown {' '.join(_ITEMS)} "
    + " ".join(f"{item[0]}_{kind}" for kind in ("dist", "del") for item in _ITEMS)
    + " mines* pstage* ptime* che* che_target* fallout access road rail dfense"
).split()
DEITY_FIELDS = frozenset(name[:-1] for name in _SECTOR if name.endswith("*"))
USUAL_FIELDS = (
    [name for name in _SECTOR if not name.endswith("*")],
    [name.rstrip("*") for name in _SECTOR],
)
_USUAL_BEGINNINGS = {
    "sect-chr": ["uid", "name", "mnem"],
    "realm": ["cnum", "realm", "xl", "xh", "yl", "yh"],
}
_STRING = "3"
_WORLD = re.compile(r"World size is (\d{1,5}) by (\d{1,5})", re.IGNORECASE)
_REALM = re.compile(r"Realm #(\d{1,3}) is (-?\d+:-?\d+,-?\d+:-?\d+)", re.IGNORECASE)


def fields_of(table: Table, tables: Sequence[Table]) -> list[str] | None:
    """An xdump's fields by the last meta table above it, or else by the first below."""
    metas = [meta for meta in tables if meta.name == f"meta {table.name}" and is_whole(meta)]
    meta = min(metas, key=lambda m: (m.line > table.line, abs(m.line - table.line)), default=None)
    if meta is None:
        return None
    names = []
    for _, text in meta.rows:
        name, kind, _, length, *_ = [*text.lower().split(), "", "", ""]
        size = int(length) if re.fullmatch("[0-9]{1,3}", length) and kind != _STRING else 0
        names += [f"{unquoted(name)}{n}" for n in range(size)] or [unquoted(name)]
    return names


def is_whole(table: Table) -> bool:
    return table.footer is not None and table.footer[1] == len(table.rows)


def _records(name: str, tables: Sequence[Table]) -> Iterator[dict[str, str]]:
    for table in tables:
        if table.name == name:
            fields = fields_of(table, tables) or _USUAL_BEGINNINGS.get(name, [])
            for _, text in table.rows:
                yield dict(zip(fields, map(unquoted, text.split()), strict=False))


def world(text: str, tables: Sequence[Table]) -> str | None:
    """Its size, as `version` or its xdump states it."""
    sizes = [f"{r.get('world_x')}x{r.get('world_y')}" for r in _records("version", tables) if r]
    if not sizes and (stated := _WORLD.search(text)):
        return f"{stated[1]}x{stated[2]}"
    return sizes[-1] if sizes else None


def designations(tables: Sequence[Table]) -> dict[str, tuple[str, str]]:
    """By number, each letter and name of the game's own table."""
    return {
        record["uid"]: (record["mnem"], to_ascii(record["name"]))
        for record in _records("sect-chr", tables)
        if {"uid", "name"} <= record.keys() and re.fullmatch("[!-~]", record.get("mnem", ""))
    }


def realms(text: str, tables: Sequence[Table]) -> dict[int, str]:
    # The deity's table has every country's realms, and the deity is country 0.
    records = list(_records("realm", tables))
    own = min((r.get("cnum", "") for r in records), default="")
    form = "Realm #{realm} is {xl}:{xh},{yl}:{yh}"
    told = [
        form.format_map(r)
        for r in records
        if r.get("cnum") == own and set(_USUAL_BEGINNINGS["realm"]) <= set(r)
    ]
    return {int(number): area for number, area in _REALM.findall("\n".join([*told, text]))}
