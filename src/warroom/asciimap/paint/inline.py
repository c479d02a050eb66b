"""Writing an inline map: each province is one word of a paragraph."""

from collections.abc import Callable, Iterable

from warroom.asciimap.paint.boxes import BoxContents
from warroom.asciimap.paint.legend import WIDTH
from warroom.canvas.canvas import Area, Canvas


def paragraph(keys: Iterable[str], contents: Callable[[str], BoxContents]) -> Canvas:
    canvas = Canvas()
    row = column = 0
    for key in keys:
        symbols, name = contents(key)
        width = sum(len(span.text) for span in (*symbols, name))
        if column + width > WIDTH:
            row, column = row + 1, 0
        canvas.write(row, column, *symbols, name)
        canvas.areas[key] = Area(row, column, 1, width)
        column += width + 1
    return canvas
