"""Decoding the Amiga's lines of sectors, and saying what is wrong with a line that is invalid.

For speed, `decode_lines` reads one field of all the lines at a time, and can only tell whether
all of them are valid. `find_problem` is the slow way, for one line.
"""

import binascii
import re
import struct
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.empire.formats.amiga.layout import (
    BUNDLE_SIZES,
    DEFENDERS,
    DESIGNATION_INDEX,
    DIRECTIONS,
    HexField,
    hex_fields,
)
from warroom.empire.formats.game_builder import SECTOR_SKIPPED
from warroom.empire.model.dialects import AMIGA, EXCHANGE
from warroom.empire.model.fields import (
    NO_DIRECTION,
    Fields,
    direction_field,
    long_name,
    threshold_field,
)
from warroom.empire.model.grid import Coordinates
from warroom.text.words import quoted


class InvalidLinesError(ValueError):
    """At least one of the lines that were to be decoded is invalid."""


class LineProblem(NamedTuple):
    """What is wrong with a line. `character` is the index at which it goes wrong."""

    character: int
    diagnostic: Diagnostic


def decode_lines(lines: Sequence[str], width: int) -> tuple[list[Coordinates], Fields]:
    """The coordinates and the fields of some sectors. Raises InvalidLinesError for any bad line."""
    if not set(map(len, lines)) <= {width}:
        raise InvalidLinesError
    # With the lines joined, `data[n::width]` is character n of every line.
    data = "".join(lines).encode("ascii", "replace")

    designations = data[DESIGNATION_INDEX::width].decode()
    if not set(designations) <= AMIGA.designations.keys():
        raise InvalidLinesError
    fields: dict[str, Sequence[Any]] = {"designation": list(designations)}
    for field in hex_fields(width):
        fields[field.name] = _read_numbers(data, width, field)

    coordinates = list(zip(fields.pop("row"), fields.pop("col"), strict=True))
    _interpret_numbers(fields)
    return coordinates, fields


def _read_numbers(data: bytes, width: int, field: HexField) -> Sequence[int]:
    """The number in one field of every line."""
    line_count = len(data) // width

    # Collect the field's digits from all the lines. A single digit gets a 0 to make it a byte.
    padded_size = max(field.digits, 2)
    padding = padded_size - field.digits
    digits = bytearray(b"0") * (padded_size * line_count)
    for digit in range(field.digits):
        digits[padding + digit :: padded_size] = data[field.start + digit :: width]
    try:
        numbers = binascii.unhexlify(digits)
    except binascii.Error:
        raise InvalidLinesError from None

    if field.name == "last_update":
        # This is the only field of more than one byte. It has four, and any value is valid.
        return struct.unpack(f">{line_count}I", numbers)
    too_high = numbers.translate(None, delete=bytes(range(field.highest + 1)))
    if too_high:
        raise InvalidLinesError
    return numbers


def _interpret_numbers(fields: dict[str, Sequence[Any]]) -> None:
    """Replace the numbers that the game stores with what they mean."""
    sectors_by_designation: dict[str, list[int]] = {letter: [] for letter in AMIGA.designations}
    for index, designation in enumerate(fields["designation"]):
        sectors_by_designation[designation].append(index)

    for commodity in AMIGA.commodities:
        directions = [DIRECTIONS[digit] for digit in fields[direction_field(commodity)]]
        # An exchange delivers nothing, whatever its line says.
        for index in sectors_by_designation[EXCHANGE]:
            directions[index] = NO_DIRECTION
        fields[direction_field(commodity)] = directions

    for commodity, bundle_sizes in BUNDLE_SIZES.items():
        for name in (commodity, threshold_field(commodity)):
            counts = list(fields[name])
            for designation, bundle_size in bundle_sizes.items():
                for index in sectors_by_designation[designation]:
                    counts[index] *= bundle_size
            fields[name] = counts

    fields["defender"] = [DEFENDERS[byte] for byte in fields["defender"]]
    for name in ("contracted", "checkpoint"):
        fields[name] = [digit == 1 for digit in fields[name]]


def find_problem(line: str, width: int) -> LineProblem | None:
    """What is wrong with a sector's line, or None if it is valid."""
    if _valid_line_pattern(width).fullmatch(line):
        return None
    if len(line) != width:
        return _wrong_length(line, width)
    for field in hex_fields(width):
        if problem := _problem_in_field(line, field):
            return problem

    # Only the designation is left.
    message = f"{quoted(line[DESIGNATION_INDEX])} is not a valid designation"
    remedy = f"the sector is skipped; the designations are {' '.join(AMIGA.designations)}"
    return LineProblem(DESIGNATION_INDEX, Diagnostic(codes.UNKNOWN_DESIGNATION, message, remedy))


@cache
def _valid_line_pattern(width: int) -> re.Pattern[str]:
    """A pattern that matches exactly the valid lines. It is faster than checking each field."""
    pattern = ""
    for field in hex_fields(width):
        if field.start == DESIGNATION_INDEX + 1:
            designations = re.escape("".join(AMIGA.designations))
            pattern += f"[{designations}]"
        if field.allows_any_digits:
            pattern += "[0-9A-Fa-f]" * field.digits
        else:
            valid_numbers = "|".join(map(field.format, range(field.highest + 1)))
            pattern += f"(?i:{valid_numbers})"
    return re.compile(pattern, re.ASCII)


def _wrong_length(line: str, width: int) -> LineProblem:
    problem = "too short" if len(line) < width else "too long"
    message = f"this line is {problem}: it has {len(line):,} characters, and a sector has {width}"
    diagnostic = Diagnostic(codes.WRONG_LINE_LENGTH, message, SECTOR_SKIPPED)
    return LineProblem(min(len(line), width), diagnostic)


def _problem_in_field(line: str, field: HexField) -> LineProblem | None:
    digits = line[field.start : field.start + field.digits]
    if wrong := re.search("[^0-9A-Fa-f]", digits):
        message = f"{quoted(wrong[0])} in the {long_name(field.name)} is not a hexadecimal digit"
        diagnostic = Diagnostic(codes.NOT_A_NUMBER, message, SECTOR_SKIPPED)
        return LineProblem(field.start + wrong.start(), diagnostic)

    number = int(digits, 16)
    if number > field.highest:
        message = f"the {long_name(field.name)} is {number}, but can be at most {field.highest}"
        diagnostic = Diagnostic(codes.VALUE_OUT_OF_RANGE, message, SECTOR_SKIPPED)
        return LineProblem(field.start, diagnostic)
    return None
