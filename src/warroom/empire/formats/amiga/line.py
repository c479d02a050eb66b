"""The Amiga's line of hexadecimal digits for a sector, decoded a column at a time."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.model.dialects import AMIGA
from warroom.empire.model.fields import NO_DIRECTION, long_name
from warroom.empire.model.grid import (
    Coordinates,
)
from warroom.empire.model.position import Position
from warroom.text.words import quoted

BUNDLES = {
    "civilians": {"u": 10},
    "shells": {"w": 10},
    "guns": {"w": 10},
    "ore": {"w": 10},
    "bars": {"b": 4},
}
PLAYER, DEITY = 54, 68
# The help page, read literally, gives a threshold one digit and not two.
LITERAL = (47, 61)
WIDTHS = (PLAYER, DEITY, *LITERAL)
_DESIGNATION = 4
_DIRECTIONS = (*AMIGA.directions, NO_DIRECTION)
_DEFENDERS = tuple((byte // 16 - 8, byte % 16 - 8) for byte in range(256))
_NIBBLES = bytes.maketrans(b"0123456789ABCDEFabcdef", bytes([*range(16), *range(10, 16)]))


class _Field(NamedTuple):
    name: str
    start: int
    digits: int
    most: int


@cache
def _fields(width: int) -> list[_Field]:
    sizes = [("row", 2, 255), ("col", 2, 255), ("designation", 1, 0)]
    sizes += [(name, 2, 127) for name in ("civilians", "military", "production", "mobility")]
    sizes += [("efficiency", 2, 100), *((name, 2, 127) for name in AMIGA.commodities[2:])]
    sizes += [("defender", 2, 255), ("iron", 2, 255), ("gold", 2, 255)]
    for name in AMIGA.commodities:
        sizes.append((f"{name}_direction", 1, 8))
        sizes.append((f"{name}_threshold", *((1, 15) if width in LITERAL else (2, 255))))
    sizes += [("contracted", 1, 1), ("checkpoint", 1, 1)]
    if is_deitys(width):
        sizes += [("owner", 2, 255), ("plague_stage", 2, 3), ("plague_time", 2, 255)]
        sizes.append(("last_update", 8, 2**32 - 1))
    fields, start = [], 0
    for name, digits, most in sizes:
        fields += [] if name == "designation" else [_Field(name, start, digits, most)]
        start += digits
    return fields


def is_deitys(width: int) -> bool:
    return width > PLAYER


def _numbers(nibbles: bytes, width: int, field: _Field) -> Sequence[int]:
    digits = [nibbles[field.start + n :: width] for n in range(field.digits)]
    if field.digits == 1:
        return digits[0]
    # A digit is under 16, so a whole column of them is multiplied and added with no carry.
    pairs = [
        (int.from_bytes(high) * 16 + int.from_bytes(low)).to_bytes(len(low))
        for high, low in zip(digits[::2], digits[1::2], strict=True)
    ]
    return pairs[0] if len(pairs) == 1 else [*map(int.from_bytes, zip(*pairs, strict=True))]


def stored(texts: Sequence[str], width: int) -> dict[str, Sequence[Any]] | None:
    """The columns as the game stores them, or None if any line has a fault."""
    if set(map(len, texts)) - {width}:
        return None
    data = "".join(texts).encode("ascii", "replace")
    designations = data[_DESIGNATION::width].decode()
    digits = bytearray(data)
    digits[_DESIGNATION::width] = b"0" * len(texts)
    if digits.translate(None, b"0123456789ABCDEFabcdef") or set(designations) - set(
        AMIGA.designations
    ):
        return None
    nibbles = data.translate(_NIBBLES)
    columns = {field.name: _numbers(nibbles, width, field) for field in _fields(width)}
    if any(max(columns[f.name], default=0) > f.most for f in _fields(width) if f.most < 255):
        return None
    return {"designation": designations, **columns}


@cache
def _sound(width: int) -> re.Pattern[str]:
    """Matches just the lines that have no fault."""
    parts = []
    for field in _fields(width):
        if field.most == 16**field.digits - 1:
            parts.append(f"(?i:[0-9A-F]{{{field.digits}}})")
        else:
            parts.append(f"(?i:{'|'.join(f'{n:0{field.digits}X}' for n in range(field.most + 1))})")
    parts.insert(2, f"[{re.escape(''.join(AMIGA.designations))}]")
    return re.compile("".join(parts), re.ASCII)


def fault_in(text: str, width: int) -> tuple[int, Diagnostic] | None:
    """What is wrong with a line, and at which index."""
    if _sound(width).fullmatch(text):
        return None
    remedy = "the sector is left out: correct the line, or dump it again"
    if len(text) != width:
        how = "short" if len(text) < width else "long"
        message = (
            f"this line is too {how}: it has {len(text):,} characters, and a sector has {width}"
        )
        return min(len(text), width), Diagnostic(codes.WRONG_LINE_LENGTH, message, remedy)
    for field in _fields(width):
        digits = text[field.start : field.start + field.digits]
        if wrong := re.search("[^0-9A-Fa-f]", digits):
            message = f"{quoted(wrong[0])} in the {long_name(field.name)} is no hexadecimal digit"
            return field.start + wrong.start(), Diagnostic(codes.NOT_A_NUMBER, message, remedy)
        if (value := int(digits, 16)) > field.most:
            message = f"the {long_name(field.name)} is {value}, and can be {field.most} at most"
            return field.start, Diagnostic(codes.VALUE_OUT_OF_RANGE, message, remedy)
    message = f"{quoted(text[_DESIGNATION])} is no designation"
    known = " ".join(AMIGA.designations)
    return _DESIGNATION, Diagnostic(
        codes.UNKNOWN_DESIGNATION, message, f"the sector is left out; they are {known}"
    )


def decoded(
    columns: dict[str, Sequence[Any]],
) -> tuple[list[Coordinates], dict[str, Sequence[Any]]]:
    """The places as they are written, and the `stored` columns as what they mean."""
    places = list(zip(columns.pop("row"), columns.pop("col"), strict=True))
    designations = columns["designation"]
    rows: dict[str, list[int]] = {letter: [] for letter in AMIGA.designations}
    for row, letter in enumerate(designations):
        rows[letter].append(row)
    for commodity in AMIGA.commodities:
        directions = [_DIRECTIONS[digit] for digit in columns[f"{commodity}_direction"]]
        for row in rows["x"]:
            directions[row] = NO_DIRECTION
        columns[f"{commodity}_direction"] = directions
        for letter, size in BUNDLES.get(commodity, {}).items():
            for name in (commodity, f"{commodity}_threshold"):
                counts = columns[name] = list(columns[name])
                for row in rows[letter]:
                    counts[row] *= size
    columns["defender"] = [*map(_DEFENDERS.__getitem__, columns["defender"])]
    for name in ("contracted", "checkpoint"):
        columns[name] = [*map(bool, columns[name])]
    return places, columns | {"designation": list(designations)}


def _encoded(field: _Field, values: Mapping[str, Any]) -> int | None:
    value = values.get(field.name)
    if value is None:
        return None
    if field.name == "defender":
        return _DEFENDERS.index(value)
    if field.name.endswith("_direction"):
        return _DIRECTIONS.index(value)
    size = BUNDLES.get(field.name.removesuffix("_threshold"), {}).get(values["designation"], 1)
    bundles, rest = divmod(value, size)
    return None if rest or not 0 <= bundles <= field.most else bundles


def encode_line(position: Position, index: int) -> str:
    """A sector's line."""
    place, values = position.coordinates[index], position.sector_values(index)
    size, is_deity = position.grid.width, position.is_deity
    width = DEITY if is_deity else PLAYER
    values = {**values, "row": place[0] % size, "col": place[1] % size}
    digits: list[str] = []
    for field in _fields(width):
        number = (
            _encoded(field, values) if values.get("designation") in AMIGA.designations else None
        )
        if number is None:
            name = long_name(field.name) if digits else "designation"
            message = f"a dump cannot hold the {name} of the sector at {place[0]},{place[1]}"
            raise WarroomError(
                Diagnostic(codes.UNWRITABLE_OUTPUT, message, "correct it in the JSON")
            )
        digits.append(f"{number:0{field.digits}X}")
    digits.insert(2, values["designation"])
    return "".join(digits)
