"""A text chart of one figure for each player over time. A player's mark is their number."""

from collections.abc import Mapping, Sequence

from warroom.canvas.canvas import HEADING, LINE, TEXT, Canvas, Role, Span

# The mark for a cell that several players share.
OVERLAP = "*"

_MOST_ROWS = 10
_MOST_COLUMNS = 66
_WIDEST_SPACING = 3
# A player's line cannot be followed if more than this share of all the points are under an OVERLAP.
_MOST_HIDDEN = 0.4


def _divide_rounding_up(number: int, divisor: int) -> int:
    return (number + divisor - 1) // divisor


def evenly_spaced(values: Sequence[int], most: int) -> list[int]:
    """Up to `most` of two or more values, evenly spaced from the first to the last."""
    last = len(values) - 1
    intervals = min(last, most - 1)
    return [values[round(point * last / intervals)] for point in range(intervals + 1)]


def _marks(samples: Mapping[int, list[int]], row_size: int) -> dict[tuple[int, int], Span]:
    """The mark for each level and point. Level 1 is the lowest row."""
    marks: dict[tuple[int, int], Span] = {}
    for player, values in samples.items():
        for point, value in enumerate(values):
            if value == 0:
                continue
            level = _divide_rounding_up(value, row_size)
            if (level, point) in marks:
                marks[level, point] = Span(OVERLAP, TEXT)
            else:
                marks[level, point] = Span(str(player), Role("owner", player))
    return marks


def _hidden_share(samples: Mapping[int, list[int]], marks: Mapping[tuple[int, int], Span]) -> float:
    """The share of the points that have no mark of their own."""
    points = sum(1 for values in samples.values() for value in values if value)
    shown = sum(1 for mark in marks.values() if mark.text != OVERLAP)
    return 1 - shown / points


def chart(title: str, values_by_player: Mapping[int, Sequence[int]]) -> Canvas | None:
    """Draw a chart, or return None if it would be empty or too crowded to read.

    Each player has a value for the deal and for each campaign; 0 is not drawn.
    """
    positions = max(map(len, values_by_player.values()))
    points = min(positions, _MOST_COLUMNS)
    # A short game is spread out.
    spacing = min(_MOST_COLUMNS // points, _WIDEST_SPACING)
    samples = {
        player: evenly_spaced(values, _MOST_COLUMNS) for player, values in values_by_player.items()
    }
    highest = max(map(max, samples.values()))
    row_size = max(_divide_rounding_up(highest, _MOST_ROWS), 1)
    marks = _marks(samples, row_size)
    if not marks or _hidden_share(samples, marks) > _MOST_HIDDEN:
        return None
    height = max(level for level, _ in marks)
    label_width = len(str(height * row_size)) + 1
    axis_column = label_width + 1

    canvas = Canvas()
    canvas.add_line(Span(title, HEADING))
    for level in range(height, 0, -1):
        canvas.add_line(f"{level * row_size:>{label_width}} ", Span("|", LINE))
    for (level, point), mark in marks.items():
        canvas.write(height - level + 1, axis_column + 1 + point * spacing, mark)

    width = (points - 1) * spacing + 1
    canvas.add_line(" " * axis_column, Span("+" + "-" * width, LINE))
    last_label = f" campaign {positions - 1}".rjust(width - 1)
    canvas.add_line(" " * (axis_column + 1) + "0" + last_label)
    return canvas
