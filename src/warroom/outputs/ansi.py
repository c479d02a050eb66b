"""A canvas in colour, for a terminal or a BBS."""

from collections.abc import Callable, Iterable, Iterator

from warroom.canvas.canvas import Canvas, Role, Span
from warroom.outputs.palette import WHITE, owner_of

_KINDS = {"heading": "1", "line": "2", "frame": "2", "sea": "2;3"}
_BBS_KINDS = {"heading": "1;37", "sea": "36"}


def _codes(role: Role) -> str | None:
    if owner := owner_of(role):
        return f"48;5;{owner.xterm};38;5;{231 if owner.ink == WHITE else 16}"
    return _KINDS.get(role.kind)


def _bbs_codes(role: Role) -> str | None:
    return owner.bbs if (owner := owner_of(role)) else _BBS_KINDS.get(role.kind)


def _rows(rows: Iterable[list[Span]], codes_of: Callable[[Role], str | None]) -> Iterator[str]:
    for row in rows:
        spans = ((text, codes_of(role)) for text, role in row)
        yield "".join(f"\x1b[{codes}m{text}\x1b[0m" if codes else text for text, codes in spans)


def coloured(canvas: Canvas) -> str:
    """The canvas's text with colour codes added, and otherwise unchanged."""
    return "\n".join(_rows(canvas.rows(), _codes))


def for_bbs(rows: Iterable[list[Span]]) -> bytes:
    """16 colours, code page 437 and CRLF."""
    text = "".join(f"{row}\r\n" for row in _rows(rows, _bbs_codes))
    return f"\x1b[0m{text}".encode("cp437", "replace")
