"""Turning bytes into text."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from math import inf

_UNICODE = ("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
# What a DOS program wrote, perhaps saved again as Unicode.
DOS_ENCODINGS = (*_UNICODE, "cp437")
# Any other text may also come from Windows.
TEXT_ENCODINGS = (*DOS_ENCODINGS, "cp1252")


def _share_of_ascii(text: str) -> float:
    return len(text.encode("ascii", "ignore").replace(b"\0", b"")) / max(len(text), 1)


def decode(data: bytes, encodings: Sequence[str] = TEXT_ENCODINGS) -> str:
    """The text of some bytes that are in one of these encodings, without a byte-order mark."""
    from charset_normalizer import from_bytes

    # The library looks for prose, and would take `Par→Bur` for Windows-1252 and a short letter for
    # Chinese. Maps and orders are nearly all ASCII, so that comes first and its ranking second.
    matches = from_bytes(
        data.removeprefix(BOM_UTF8),
        cp_isolation=list(encodings),
        threshold=inf,
        language_threshold=inf,
        preemptive_behaviour=False,
    )
    # A submatch is meant to have the same text as its match, but only their hashes are compared.
    texts = [str(one) for match in matches for one in (match, *match.submatch)]
    return max(texts, key=_share_of_ascii)
