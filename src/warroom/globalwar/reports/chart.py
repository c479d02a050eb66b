"""Each player's figure over time, plotted with the player's number."""

from collections.abc import Mapping, Sequence

from warroom.canvas.canvas import HEADING, LINE, TEXT, Canvas, Role, Span

_ROWS, _COLUMNS = 10, 66
OVERLAP = "*"


def chart(title: str, series: Mapping[int, Sequence[int]]) -> Canvas:
    """`series` has a figure for each campaign, from the deal on. A figure of 0 is not plotted."""
    canvas = Canvas()
    canvas.add_line(Span(title, HEADING))
    last = len(next(iter(series.values()))) - 1
    # A short game is spread out, and a long one is sampled evenly.
    step = min(max(_COLUMNS // (last + 1), 1), 3)
    points = min(last, _COLUMNS - 1)
    turns = [round(point * last / points) for point in range(points + 1)]
    unit = -(-max(figures[turn] for figures in series.values() for turn in turns) // _ROWS) or 1
    marks: dict[tuple[int, int], Span] = {}
    for player, figures in series.items():
        for point, turn in enumerate(turns):
            if figures[turn]:
                cell = -(-figures[turn] // unit), point * step
                own = Span(str(player), Role("owner", player))
                marks[cell] = Span(OVERLAP, TEXT) if cell in marks else own
    height = max((level for level, _ in marks), default=1)
    margin = len(str(height * unit)) + 1
    for level in range(height, 0, -1):
        canvas.add_line(f"{level * unit:>{margin}} ", Span("|", LINE))
    for (level, column), mark in marks.items():
        canvas.write(height - level + 1, margin + 2 + column, mark)
    width = points * step + 1
    canvas.add_line(" " * (margin + 1), Span("+" + "-" * width, LINE))
    canvas.add_line(" " * (margin + 2) + "0" + f" campaign {last}".rjust(width - 1))
    return canvas
