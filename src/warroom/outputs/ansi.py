"""Colouring text with ANSI escape codes, for a terminal or a bulletin board system (BBS)."""

import re
from collections.abc import Callable, Iterable

from warroom.canvas.canvas import Canvas, Role, Span
from warroom.canvas.palette import WHITE, owner_colours
from warroom.text.bbs import without_codes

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
# Users' words can be in these kinds of role. The others are only for the symbols of a map.
_PROSE_KINDS = ("text", "heading", "failed")
# Where the symbols of a map may begin a code, as the side of a box does in `|PERU |`. PCBoard also
# runs or shows the file that a line names after `!`, `%` or `$`.
_ACCIDENTAL_CODE = r"(?<=[|@])(?=[^\s\x1b])|(?<=[%^])(?=\w)|^(?=[!%$])"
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


def _bbs_line(row: list[Span], is_in_picture: bool) -> str:
    """A row with colours, and with nothing else that a BBS would act on."""
    spans = []
    for text, role in row:
        if role.kind in _PROSE_KINDS and not is_in_picture:
            spans.append(Span(without_codes(text), role))
        else:
            spans += [Span(part, role) for part in re.split(_ACCIDENTAL_CODE, text) if part]
    # Coloured spans have escape codes between them already. Plain ones get a reset, to no effect.
    return re.sub(_ACCIDENTAL_CODE, _RESET, _colour_row(spans, _bbs_codes))


def render_ans(rows: Iterable[list[Span]], picture: range = range(0)) -> bytes:
    """Render rows as an `.ans` file for a BBS: 16 colours, code page 437 and CRLF line endings.

    The rows that are in the `picture` of a map keep all their symbols.
    """
    lines = [_bbs_line(row, number in picture) + "\r\n" for number, row in enumerate(rows)]
    return (_RESET + "".join(lines)).encode("cp437", "replace")


def render_asc(rows: Iterable[list[Span]]) -> bytes:
    """Render rows as an `.asc` file for a BBS, which is like an `.ans` file with no colours."""
    lines = [without_codes("".join(span.text for span in row)) + "\r\n" for row in rows]
    return "".join(lines).encode("cp437", "replace")
