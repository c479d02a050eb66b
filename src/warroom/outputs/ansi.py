"""Colouring text with ANSI escape codes, for a terminal or a bulletin board system (BBS)."""

from collections.abc import Callable, Iterable

from warroom.canvas.canvas import Canvas, Role, Span
from warroom.canvas.palette import WHITE, owner_colours

_RESET = "\x1b[0m"

# A terminal's background may be light or dark, so only owners get a colour there.
_TERMINAL_CODES = {
    "heading": "1",  # bold
    "line": "2",  # faint
    "frame": "2",
    "sea": "2;3",  # faint and italic
}
_BBS_CODES = {
    "heading": "1;37",  # bright white
    "sea": "36",  # cyan
}
_XTERM_BLACK = 16
_XTERM_WHITE = 231


def _terminal_codes(role: Role) -> str | None:
    colours = owner_colours(role)
    if colours is None:
        return _TERMINAL_CODES.get(role.kind)
    foreground = _XTERM_WHITE if colours.foreground == WHITE else _XTERM_BLACK
    # 48;5 chooses one of 256 colours for the background, and 38;5 one for the foreground.
    return f"48;5;{colours.xterm};38;5;{foreground}"


def _bbs_codes(role: Role) -> str | None:
    colours = owner_colours(role)
    if colours is None:
        return _BBS_CODES.get(role.kind)
    return colours.bbs


def _colour_row(row: list[Span], codes_for: Callable[[Role], str | None]) -> str:
    pieces = []
    for text, role in row:
        if escape_codes := codes_for(role):
            pieces.append(f"\x1b[{escape_codes}m{text}{_RESET}")
        else:
            pieces.append(text)
    return "".join(pieces)


def coloured(canvas: Canvas) -> str:
    """The text of a canvas, with colour codes for a terminal added and nothing else changed."""
    return "\n".join(_colour_row(row, _terminal_codes) for row in canvas.rows())


def render_ans(rows: Iterable[list[Span]]) -> bytes:
    """Render rows as an `.ans` file for a BBS: 16 colours, code page 437 and CRLF line endings."""
    lines = [_colour_row(row, _bbs_codes) + "\r\n" for row in rows]
    return (_RESET + "".join(lines)).encode("cp437", "replace")
