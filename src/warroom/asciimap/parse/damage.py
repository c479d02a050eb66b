"""Working out what caused the flaws in a picture, so that each cause is reported only once.

One accident can break dozens of boxes and lines. So the causes that affect a whole picture are
considered first: it was cut off at the right, or wrapped, or its spaces were changed. Failing
those, flaws in nearby rows are grouped, and each group is put down to a cut at the top or bottom,
to a row that has shifted, or to a single typo.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from warroom.asciimap.parse.flaws import Flaw, FlawKind
from warroom.asciimap.parse.text_grid import TextGrid
from warroom.asciimap.parse.truncation import detect_cut_at_right, detect_cut_at_top_or_bottom
from warroom.asciimap.parse.wrapping import detect_wrapping
from warroom.asciimap.picture import FULL_HEIGHT, Cell
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.text.words import quoted

# With more groups of flaws than this, or flaws in more rows, the damage is reported as a whole.
_MOST_GROUPS = 3
_MOST_DAMAGED_ROWS = 3 * FULL_HEIGHT
# One wrong character causes flaws in at most this many cells, and for at most this many boxes.
_MOST_CELLS_PER_TYPO = 3
_MOST_BOXES_PER_TYPO = 2
# A `|` that has one of these above or below it is not continued there.
_NOT_VERTICAL = " -~"


class _Wording(NamedTuple):
    """How one kind of flaw is reported. The flaw's subject replaces `{}` in the message."""

    code: str
    message: str
    help: str


# When a group has several kinds of flaw, the kind that is listed first here is reported.
_WORDINGS: dict[FlawKind, _Wording] = {
    "missing_name": _Wording(
        codes.BROKEN_BOX,
        "the symbols {} have no name under them",
        "restore the box",
    ),
    "broken_frame": _Wording(
        codes.BROKEN_BOX,
        "the box of {} has a gap in its frame",
        "restore the box",
    ),
    "stray_character": _Wording(
        codes.UNKNOWN_SYMBOL,
        "{} is not part of a box or a line",
        "remove it or correct it: lines are drawn with - | / \\ + X",
    ),
    "invalid_word": _Wording(
        codes.UNKNOWN_SYMBOL,
        "{} is not a valid province",
        "write four symbols and a name, with no space between them",
    ),
    "dead_end": _Wording(
        codes.BROKEN_LINE,
        "a line leaves {} and leads nowhere",
        "continue it to a box, with + at each bend, or remove it",
    ),
    "invalid_bend": _Wording(
        codes.BROKEN_LINE,
        "a line leaves {} and leads nowhere: this + is not a valid bend",
        "exactly two strokes must point at a bend; draw a crossing as X",
    ),
    "invalid_crossing": _Wording(
        codes.BROKEN_LINE,
        "this {} is not on two lines",
        "two lines must go straight through an X",
    ),
    "loop": _Wording(
        codes.BROKEN_LINE,
        "a line joins {} to itself",
        "lead it to another box, or remove it",
    ),
    "line_at_symbols": _Wording(
        codes.BROKEN_LINE,
        "a horizontal line meets the symbols of {}",
        "in a compact map, a horizontal line must join the row of the name",
    ),
    "detached_stroke": _Wording(
        codes.BROKEN_LINE,
        "this {} is on a line that does not join any box",
        "connect the line to two boxes, or remove it",
    ),
}
_PRIORITY = {kind: index for index, kind in enumerate(_WORDINGS)}


def describe_flaw(text_grid: TextGrid, flaw: Flaw) -> Diagnostic:
    """The error for a single flaw, taken at face value."""
    wording = _WORDINGS[flaw.kind]
    subject = flaw.subject
    # Names are shown as they are, and any other text is quoted.
    if flaw.kind in ("stray_character", "invalid_word") or not subject.isalnum():
        subject = quoted(subject)
    diagnostic = Diagnostic(wording.code, wording.message.format(subject), wording.help)
    return text_grid.place(diagnostic, flaw.cell)


def explain_flaws(text_grid: TextGrid, flaws: Sequence[Flaw], rows: range) -> list[Diagnostic]:
    """One error for each likely cause of the flaws in a picture. There must be at least one flaw.

    `rows` are the rows that the picture takes up.
    """
    rows = range(max(rows.start, 0), min(rows.stop, len(text_grid.rows)))
    cut_or_wrapped = detect_cut_at_right(text_grid, flaws, rows)
    if cut_or_wrapped is None:
        cut_or_wrapped = detect_wrapping(text_grid, flaws, rows)
    # A picture whose spaces were collapsed can look cut or wrapped too, but is only misaligned.
    if cut_or_wrapped and not _has_collapsed_spaces(text_grid, rows):
        return [cut_or_wrapped]

    groups = _group_nearby_flaws(flaws)
    if cut_or_wrapped or _is_widespread(flaws, groups):
        diagnostic = Diagnostic(
            codes.MISALIGNED_ROWS,
            "the rows of the map do not line up, from here on",
            "its spaces were changed on the way: send it in a fixed-width block or an attachment",
        )
        first_flaw = groups[0][0]
        return [text_grid.place(diagnostic, first_flaw.gap)]
    return [_explain_group(text_grid, group, rows) for group in groups]


def _has_collapsed_spaces(text_grid: TextGrid, rows: range) -> bool:
    """True if no row has two spaces together, as happens to a picture that is shown as HTML."""
    return not any("  " in text_grid.rows[row].strip() for row in rows)


def _group_nearby_flaws(flaws: Sequence[Flaw]) -> list[list[Flaw]]:
    """Group flaws that are within a box's height of one another, from the top down."""
    groups: list[list[Flaw]] = []
    previous_row = None
    for flaw in sorted(flaws, key=lambda flaw: flaw.gap):
        if previous_row is None or flaw.gap_row - previous_row > FULL_HEIGHT:
            groups.append([])
        groups[-1].append(flaw)
        previous_row = flaw.gap_row

    # Detached strokes are usually the rest of a line whose break is reported in another group.
    worth_reporting = [group for group in groups if not _are_all_detached(group)]
    if worth_reporting:
        return worth_reporting
    return groups[:1]


def _are_all_detached(flaws: Sequence[Flaw]) -> bool:
    return all(flaw.kind == "detached_stroke" for flaw in flaws)


def _is_widespread(flaws: Sequence[Flaw], groups: list[list[Flaw]]) -> bool:
    """True if there is too much damage for separate errors to be helpful."""
    damaged_rows = {flaw.gap_row for flaw in flaws if flaw.kind != "detached_stroke"}
    return len(groups) > _MOST_GROUPS or len(damaged_rows) > _MOST_DAMAGED_ROWS


def _explain_group(text_grid: TextGrid, flaws: Sequence[Flaw], rows: range) -> Diagnostic:
    """The error for the most likely cause of one group of nearby flaws."""
    if cut := detect_cut_at_top_or_bottom(text_grid, flaws, rows):
        return cut
    if shifted_row := _detect_shifted_row(text_grid, flaws):
        return shifted_row
    most_informative = min(flaws, key=lambda flaw: (_PRIORITY[flaw.kind], flaw.cell))
    return describe_flaw(text_grid, most_informative)


def _detect_shifted_row(text_grid: TextGrid, flaws: Sequence[Flaw]) -> Diagnostic | None:
    """The error for a row that has moved, if more is broken than one typo could explain."""
    breaks = [flaw for flaw in flaws if flaw.kind not in ("stray_character", "detached_stroke")]
    cells = {flaw.cell for flaw in breaks}
    boxes = {flaw.subject for flaw in breaks}
    if len(cells) <= _MOST_CELLS_PER_TYPO or len(boxes) <= _MOST_BOXES_PER_TYPO:
        return None
    diagnostic = Diagnostic(
        codes.MISALIGNED_ROWS,
        "this row of the map does not line up with its neighbours",
        "look for a row, a space or a character that was lost or added here",
    )
    return text_grid.place(diagnostic, _locate_shift(text_grid.rows, breaks))


def _locate_shift(rows: Sequence[str], breaks: Sequence[Flaw]) -> Cell:
    """The cell at which a row has most likely shifted.

    A shifted row breaks things in the rows around it too. So of the rows near the one with the most
    breaks, this picks the one that would fit best if it were moved back.
    """
    breaks_per_row = Counter(flaw.gap_row for flaw in breaks)
    worst_row = max(breaks_per_row, key=lambda row: breaks_per_row[row])
    column = min(flaw.gap_column for flaw in breaks if flaw.gap_row == worst_row)
    nearest_first = [worst_row + offset for offset in (0, -1, 1, -2, 2)]
    shifted_row = max(nearest_first, key=lambda row: _gain_from_shifting(rows, row))
    return shifted_row, column


def _gain_from_shifting(rows: Sequence[str], row: int) -> int:
    """How many more vertical strokes would connect if a row were moved left or right by one."""
    if not 0 < row < len(rows) - 1:
        return 0

    def connections(text: str) -> int:
        return _count_connections(text, rows[row - 1]) + _count_connections(text, rows[row + 1])

    as_it_is = connections(rows[row])
    moved_left = connections(rows[row][1:])
    moved_right = connections(" " + rows[row])
    return max(as_it_is, moved_left, moved_right) - as_it_is


def _count_connections(text: str, neighbour: str) -> int:
    """The number of columns in which a `|` in one of two adjacent rows continues in the other."""
    connections = 0
    for one, other in zip(text, neighbour, strict=False):
        has_vertical_stroke = one == "|" or other == "|"
        if has_vertical_stroke and one not in _NOT_VERTICAL and other not in _NOT_VERTICAL:
            connections += 1
    return connections
