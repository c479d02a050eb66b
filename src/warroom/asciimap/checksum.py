"""The legend's `Checksum` line, by which a map that has lost part of its board is noticed.

A game sorts the facts of a board into a few subjects, such as `borders`. The line has four
hexadecimal digits for each subject, so that a warning can say which of them has changed.
"""

import re
from binascii import crc_hqx
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.text.words import series

KEY = "Checksum"
# The facts of each subject, in any order. Stored maps depend on how each fact is spelt.
Facts: TypeAlias = Mapping[str, Iterable[str]]

_REMEDY = (
    "a line may have been lost, so copy the whole map again; "
    f"if you changed the board on purpose, delete the {KEY} line"
)


def _digits(facts: Iterable[str]) -> str:
    text = "\n".join(sorted(facts))
    return f"{crc_hqx(text.encode(), 0xFFFF):04x}"


def checksum_line(facts: Facts) -> str:
    """The legend's line for a board, such as `Checksum: 3f9a 01c2 d4e5 77b0`."""
    return f"{KEY}: {' '.join(map(_digits, facts.values()))}"


def looks_like_checksum(text: str) -> bool:
    """True if a line that stands apart from the legend is a map's checksum, and not a file's."""
    return re.fullmatch(r"(?i)[0-9a-f]{4}(?: [0-9a-f]{4}){2,3}", text) is not None


def lost_line_warning(key: str) -> Diagnostic:
    """The warning for a map with a checksum that lacks a line which is always drawn."""
    message = f"this map was drawn with a {key} line, which is missing"
    return warning(codes.CHECKSUM_DIFFERS, message, _REMEDY)


def verify_checksum(
    stated: str, facts: Facts, has_board_line: bool, not_shown: str | None = None
) -> Diagnostic | None:
    """A warning if a board is not the one for which the value `stated` was written.

    The subject that is `not_shown` on the map is not compared.
    """
    groups = stated.lower().split()
    if len(groups) < len(facts):
        message = f"the {KEY} line is incomplete, so the board cannot be checked"
        return warning(codes.CHECKSUM_DIFFERS, message, "copy the line again, or delete it")

    # Any further words are from a line below, which was taken for the rest of this one.
    pairs = zip(facts, groups, strict=False)
    shown = [(subject, group) for subject, group in pairs if subject != not_shown]
    changed = [subject for subject, group in shown if group != _digits(facts[subject])]
    if changed:
        message = f"the board's {series(changed)} have changed since this map was drawn"
        return warning(codes.CHECKSUM_DIFFERS, message, _REMEDY)
    # The name is not among the facts, so that a board can be renamed freely.
    return None if has_board_line else lost_line_warning("Board")
