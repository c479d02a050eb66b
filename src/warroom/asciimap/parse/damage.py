"""From the flaws in a picture to their cause, so that one cause gives one report."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from warroom.asciimap.parse.text_grid import TextGrid, is_blank, margin
from warroom.asciimap.picture import FULL_WIDTH, Cell
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.text.words import quoted

_RESEND = "ask for the map again, as an attachment or in the inline style, which survives wrapping"
_BOX_HEIGHT = 4
_MOST_CAUSES = 3
_LOST_BLANKS = 12
_UPRIGHT = re.compile(r"[|/\\]")
_SLANTS = {"|": 0, "/": -1, "\\": 1}
_PROSE = re.compile(r"[ >]*(```|[A-Za-z][a-z]{2})")

# Code, message and remedy for each kind of flaw, the most telling first.
_KINDS = {
    "nameless": (codes.BROKEN_BOX, "the symbols {} have no name under them", "restore the box"),
    "frame": (codes.BROKEN_BOX, "the box of {} has a gap in its frame", "restore the box"),
    "stray": (
        codes.UNKNOWN_SYMBOL,
        "{} is no part of a box or a line",
        "remove it, or correct it: lines are drawn with - | / \\ + X",
    ),
    "word": (
        codes.UNKNOWN_SYMBOL,
        "{} is no province",
        "write four symbols and a name, with no space",
    ),
    "loose": (
        codes.BROKEN_LINE,
        "a line leaves {} and leads nowhere",
        "continue it to a box, with + at a bend, or remove it",
    ),
    "bend": (
        codes.BROKEN_LINE,
        "a line leaves {} and leads nowhere: this + is no bend",
        "exactly two strokes point at a bend; draw a crossing as X",
    ),
    "crossing": (
        codes.BROKEN_LINE,
        "this {} is not on two lines",
        "both lines go straight through an X",
    ),
    "loop": (
        codes.BROKEN_LINE,
        "a line joins {} to itself",
        "lead it to another box, or remove it",
    ),
    "level": (
        codes.BROKEN_LINE,
        "a horizontal line meets the symbols of {}",
        "in a compact map, horizontal lines join the row of the name",
    ),
    "adrift": (
        codes.BROKEN_LINE,
        "this {} is on a line that joins no box",
        "join it up, or remove it",
    ),
}
_RANK = {kind: rank for rank, kind in enumerate(_KINDS)}


class Flaw(NamedTuple):
    """A break in the notation, seen at `cell`. `gap` is where something else was expected."""

    kind: str
    cell: Cell
    gap: Cell
    subject: str


def describe(text_grid: TextGrid, flaw: Flaw) -> Diagnostic:
    code, message, remedy = _KINDS[flaw.kind]
    is_name = flaw.subject.isalnum() and flaw.kind not in ("stray", "word")
    subject = flaw.subject if is_name else quoted(flaw.subject)
    return text_grid.place(Diagnostic(code, message.format(subject), remedy), flaw.cell)


def explain(text_grid: TextGrid, flaws: Sequence[Flaw], rows: range) -> list[Diagnostic]:
    """The causes of the flaws in the picture that takes up these rows."""
    if not flaws:
        return []
    rows = range(max(rows.start, 0), min(rows.stop, len(text_grid.rows)))
    # Where no two blanks stand together, all runs of them were squeezed, as in HTML.
    has_spacing = any("  " in text_grid.rows[row].strip() for row in rows)
    whole = _cut_at_the_right(text_grid, flaws, rows) or _wrapped(text_grid, flaws, rows)
    if whole and has_spacing:
        return [whole]
    groups: list[list[Flaw]] = []
    for flaw in sorted(flaws, key=lambda flaw: flaw.gap):
        if not groups or flaw.gap[0] - groups[-1][-1].gap[0] > _BOX_HEIGHT:
            groups.append([])
        groups[-1].append(flaw)
    # A stroke that joins no box is the remainder of a line whose break is already reported.
    groups = [group for group in groups if any(f.kind != "adrift" for f in group)] or groups[:1]
    gaps = {flaw.gap[0] for flaw in flaws if flaw.kind != "adrift"}
    if whole or len(groups) > _MOST_CAUSES or len(gaps) > 3 * _BOX_HEIGHT:
        fault = Diagnostic(
            codes.MISALIGNED_ROWS,
            "the rows of the map do not line up, from here on",
            "its spaces were changed on the way: send it in a fixed-width block or an attachment",
        )
        return [text_grid.place(fault, groups[0][0].gap)]
    return [
        _cut_short(text_grid, group, rows)
        or _misaligned(text_grid, group)
        or describe(text_grid, min(group, key=lambda flaw: (_RANK[flaw.kind], flaw.cell)))
        for group in groups
    ]


def _misaligned(text_grid: TextGrid, flaws: Sequence[Flaw]) -> Diagnostic | None:
    """One wrong character breaks one box or line. When more break at a row, the row has moved."""
    breaks = [flaw for flaw in flaws if flaw.kind not in ("stray", "adrift")]
    if len({flaw.cell for flaw in breaks}) <= 3 or len({flaw.subject for flaw in breaks}) <= 2:
        return None
    ((row, _),) = Counter(flaw.gap[0] for flaw in breaks).most_common(1)
    fault = Diagnostic(
        codes.MISALIGNED_ROWS,
        "this row of the map does not line up with its neighbours",
        "look for a row, a space or a character that was lost or added here",
    )
    column = min(flaw.gap[1] for flaw in breaks if flaw.gap[0] == row)
    nearest_first = (row + step for step in (0, -1, 1, -2, 2))
    return text_grid.place(
        fault, (max(nearest_first, key=lambda r: _mended(text_grid.rows, r)), column)
    )


def _mended(rows: Sequence[str], row: int) -> int:
    """How many more of its neighbours' upright strokes a row meets, if it is moved by a column."""
    if not 0 < row < len(rows) - 1:
        return 0

    def meetings(text: str) -> int:
        pairs = (
            pair for other in (row - 1, row + 1) for pair in zip(text, rows[other], strict=False)
        )
        return sum("|" in pair and not {" ", "-", "~"} & {*pair} for pair in pairs)

    text = rows[row]
    return max(meetings(text[1:]), meetings(" " + text), meetings(text)) - meetings(text)


def _is_outside(text_grid: TextGrid, row: int) -> bool:
    if not 0 <= row < len(text_grid.rows):
        return True
    return is_blank(text_grid.rows[row]) or _PROSE.match(text_grid.rows[row]) is not None


def _cut_short(text_grid: TextGrid, flaws: Sequence[Flaw], rows: range) -> Diagnostic | None:
    """No line or box of a whole picture points out of its first or its last row."""
    for side, step, row in (("bottom", 1, rows.stop - 1), ("top", -1, rows.start)):
        if all(abs(flaw.cell[0] - row) > _BOX_HEIGHT for flaw in flaws):
            continue
        # What is left of a box that was cut through lies just outside the traced rows.
        for edge in range(row - step, row + step * _BOX_HEIGHT, step):
            if not _is_outside(text_grid, edge) and _is_outside(text_grid, edge + step):
                open_ends = [m.start() for m in _UPRIGHT.finditer(text_grid.rows[edge])]
                open_ends += [f.gap[1] for f in flaws if f.gap[0] == edge + step]
                # One open end alone is a line that leads nowhere.
                if len(set(open_ends)) > 1 or any(f.kind == "frame" for f in flaws if open_ends):
                    remedy = "copy the whole of it again"
                    fault = Diagnostic(
                        codes.TRUNCATED_MAP, f"the map is cut off at the {side}", remedy
                    )
                    return text_grid.place(fault, (edge, min(open_ends)))
    return None


def _breaks(upper: str, lower: str, width: int) -> int:
    """How many strokes in the first columns of either row would find a blank in the other."""
    return sum(
        not other[max(match.start() + sign * _SLANTS[match[0]], 0) :][:1].strip()
        for row, other, sign in ((upper, lower, 1), (lower, upper, -1))
        for match in _UPRIGHT.finditer(row, 0, width)
    )


def _is_tail(head: str, tail: str, after: str, nameless: Sequence[int]) -> bool:
    """Whether `after` fits under `head` and `tail` does not. `nameless` symbols are in `head`."""
    width = min(len(head), len(after)) - 1
    fits = not _breaks(head, after, width) and all(after[at : at + 4].strip() for at in nameless)
    return fits and width > FULL_WIDTH and len(nameless) + _breaks(head, tail, width) > 1


def _wrapped(text_grid: TextGrid, flaws: Sequence[Flaw], rows: range) -> Diagnostic | None:
    lines = [row.rstrip() for row in text_grid.rows[: rows.stop + _BOX_HEIGHT]]
    width = max((len(lines[row]) for row in rows), default=0)
    nameless: dict[int, list[int]] = {}
    for flaw in flaws:
        if flaw.kind == "nameless":
            nameless.setdefault(flaw.gap[0], []).append(flaw.gap[1])
    near_flaws = {flaw.gap[0] + step for flaw in flaws for step in (-1, 0, 1)}
    tails = []
    for row in sorted(near_flaws.intersection(range(1, len(lines)))):
        head, tail, *below = lines[row - 1 : row + 3]
        # A tail did not fit after its head, with the blanks that were lost at the break.
        overflows = len(head) + _LOST_BLANKS + len(tail) - margin(tail) > width
        is_tail = any(_is_tail(head, tail, after, nameless.get(row, ())) for after in below)
        if overflows and is_tail and not is_blank(tail):
            tails.append(row)
    # A row that was doubled or shifted does not fit either, but is as long as its neighbours.
    short = {
        row for row in range(1, len(lines)) if 0 < len(lines[row]) * 3 < len(lines[row - 1]) * 2
    }
    if short.isdisjoint(tails):
        return None
    # The top edge of a box has no strokes to show that it was the first to be wrapped.
    is_second = tails[0] - 2 in short and not _is_outside(text_grid, tails[0] - 3)
    first = tails[0] - 2 if is_second else tails[0]
    message = "the map has been wrapped: this line is the end of the one above"
    return text_grid.place(
        Diagnostic(codes.WRAPPED_MAP, message, _RESEND), (first, margin(lines[first]))
    )


def _cut_at_the_right(text_grid: TextGrid, flaws: Sequence[Flaw], rows: range) -> Diagnostic | None:
    width = max((len(text_grid.rows[row].rstrip()) for row in rows), default=0)
    at_edge = [flaw for flaw in flaws if flaw.gap[1] >= width - FULL_WIDTH]
    rows_hit = {flaw.gap[0] for flaw in at_edge}
    if len(at_edge) * 10 < len(flaws) * 8 or max(rows_hit) - min(rows_hit) <= _BOX_HEIGHT:
        return None
    fault = Diagnostic(codes.TRUNCATED_MAP, f"the map is cut off after column {width}", _RESEND)
    return text_grid.place(fault, (min(flaw.cell[0] for flaw in at_edge), width - 1))
