"""Painting an inline map, in which each province is one word of a paragraph."""

from collections.abc import Callable, Iterable

from warroom.asciimap.paint.boxes import BoxContents
from warroom.asciimap.paint.legend import WIDTH
from warroom.asciimap.paint.orders import mark_span
from warroom.canvas.canvas import Area, Canvas


def paint_paragraph(keys: Iterable[str], contents: Callable[[str], BoxContents]) -> Canvas:
    """Write a word such as `@1*2PAR` for each key, wrapped to the width of the legend."""
    canvas = Canvas()
    row = 0
    column = 0
    for key in keys:
        symbols, name, mark, _ = contents(key)
        word = [*symbols, name]
        if mark:
            word.append(mark_span(mark))
        width = sum(len(span.text) for span in word)
        if column + width > WIDTH:
            row += 1
            column = 0
        canvas.write(row, column, *word)
        canvas.areas[key] = Area(row, column, 1, width)
        column += width + 1
    return canvas
