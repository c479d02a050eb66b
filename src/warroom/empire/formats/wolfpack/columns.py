"""The columns of `dump` and `xdump sect`: what each is called here, and what may stand in it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from warroom.empire.formats.wolfpack.capture import unquoted
from warroom.empire.model.dialects import WOLFPACK
from warroom.empire.model.fields import NO_DIRECTION, OTHER
from warroom.empire.model.sector import WolfpackSector

# Wolfpack's `iron` is the Amiga's ore, and its `min` the Amiga's iron deposit.
_NAMES = {
    "own": "owner", "xloc": "x", "yloc": "y", "des": "designation", "sdes": "new_designation",
    "newdes": "new_designation", "eff": "efficiency", "effic": "efficiency", "mob": "mobility",
    "mobil": "mobility", "*": "occupied", "off": "stopped", "min": "iron", "iron": "ore",
    "fert": "fertility", "ocontent": "oil_content", "uran": "uranium", "terr": "territory",
    "terr0": "territory", "civ": "civilians", "civil": "civilians", "mil": "military",
    "milit": "military", "shell": "shells", "gun": "guns", "pet": "petrol", "bar": "bars",
    "coast": "coastal", "oldown": "old_owner", "dist_x": "distribution_x",
    "xdist": "distribution_x", "dist_y": "distribution_y", "ydist": "distribution_y",
    "pstage": "plague_stage", "ptime": "plague_time",
}  # fmt: skip
_ITEMS = {"i" if name == "ore" else name[0]: name for name in WOLFPACK.commodities}
_NAMES |= {
    f"{letter}_{suffix}": f"{name}_{part}"
    for letter, name in _ITEMS.items()
    for suffix, part in (("del", "direction"), ("cut", "threshold"), ("dist", "level"))
}
_NESTED = ("deliveries", "idle_thresholds", "distribution", "other")
_NAMES |= {n: n for n in WolfpackSector.__struct_fields__ if n not in (*_NAMES, *_NESTED)}
_DIRECTIONS = (NO_DIRECTION, *WOLFPACK.directions)
_SIGNED = range(-(2**15), 2**15)
_RANGES = {
    **dict.fromkeys(["x", "y", "distribution_x", "distribution_y"], _SIGNED),
    **dict.fromkeys(["mobility", "avail", "plague_time"], _SIGNED),
    **dict.fromkeys(["efficiency", "work", "road", "rail", "defense"], range(101)),
    "plague_stage": range(len(WOLFPACK.plague_stages)),
}
_UNCHANGED = "_"
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}")


class Numbers(dict[str, int]):
    """The values of a column by their spellings. Any other spelling is a KeyError."""

    def __init__(self, allowed: range, is_packed: bool = False) -> None:
        self.allowed, self._is_packed = allowed, is_packed

    def __missing__(self, word: str) -> int:
        if not _NUMBER.fullmatch(word) or int(word) not in self.allowed:
            raise KeyError(word)
        if self._is_packed and int(word) % 8 >= len(_DIRECTIONS):
            raise KeyError(word)
        self[word] = int(word)
        return int(word)


class _Anything(dict[str, Any]):
    def __missing__(self, word: str) -> int | float | str:
        if re.fullmatch(r"[-+]?[0-9]{1,18}\.[0-9]*", word):
            return float(word)
        return int(word) if _NUMBER.fullmatch(word) else unquoted(word)


Values: TypeAlias = Mapping[str, Any]


def field_of(column: str) -> str:
    return _NAMES.get(column, OTHER + column)


def values_of(field: str, is_xdump: bool, letters: Mapping[str, str]) -> Values:
    """`letters` are the designations by their numbers."""
    if field.endswith("designation"):
        unchanged = [_UNCHANGED] * (field != "designation")
        return dict(letters) if is_xdump else {one: one for one in (*letters.values(), *unchanged)}
    if field.endswith("_direction"):
        return (
            Numbers(range(2**15), True)
            if is_xdump
            else dict(zip(".ujnbgy", _DIRECTIONS, strict=True))
        )
    if field == "occupied":
        return {".": False, "*": True}
    if field in ("stopped", "coastal"):
        return {"0": False, "1": True}
    return _Anything() if field.startswith(OTHER) else Numbers(_RANGES.get(field, range(2**31)))


def completed(columns: dict[str, Sequence[Any]], is_xdump: bool) -> dict[str, Sequence[Any]]:
    """With what the two forms write in different ways made the same."""
    if is_xdump:
        # The low three bits are the direction, and the rest is the cutoff.
        for name in [name for name in columns if name.endswith("_direction")]:
            packed = columns[name]
            columns[name] = [_DIRECTIONS[value % 8] for value in packed]
            columns[name.replace("_direction", "_threshold")] = [v - v % 8 for v in packed]
        if "owner" in columns and "old_owner" in columns:
            pairs = zip(columns["owner"], columns["old_owner"], strict=True)
            columns["occupied"] = [owner != old for owner, old in pairs]
    elif planned := columns.get("new_designation"):
        present = columns.get("designation") or [None] * len(planned)
        pairs = zip(present, planned, strict=True)
        columns["new_designation"] = [old if new == _UNCHANGED else new for old, new in pairs]
    return columns
