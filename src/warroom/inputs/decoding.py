"""Turning bytes into text."""

import re
from collections.abc import Sequence
from math import inf

from warroom.text.lines import TERMINAL_CODE

_UNICODE = ("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
# What a DOS program wrote, perhaps saved again as Unicode.
DOS_ENCODINGS = (*_UNICODE, "cp437")
# Any other text may also come from Windows.
TEXT_ENCODINGS = (*DOS_ENCODINGS, "cp1252")


def without_terminal_codes(data: bytes) -> bytes:
    """Remove the colour and cursor codes of a terminal capture."""
    if b"\x1b" not in data:
        return data
    return re.sub(TERMINAL_CODE.encode(), b"", data)


def decode(data: bytes, encodings: Sequence[str] = TEXT_ENCODINGS) -> str:
    """The text of some bytes that are in one of these encodings, without a byte-order mark."""
    from charset_normalizer import from_bytes

    # Maps, orders and terminal codes look like no language's prose. So the library is told not to
    # judge by language or to reject symbols, and valid UTF-8 wins whatever its score.
    matches = from_bytes(
        without_terminal_codes(data),
        cp_isolation=list(encodings),
        threshold=inf,
        language_threshold=inf,
        preemptive_behaviour=False,
    )
    best = max(matches, key=lambda one: one.encoding == "utf_8" and one.multi_byte_usage > 0)
    return data.decode(best.encoding, "replace").removeprefix("\ufeff")
