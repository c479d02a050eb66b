"""Rows of values, for a terminal or a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from warroom.text.characters import display_width, printable

Value: TypeAlias = str | int | float | None


class Table(NamedTuple):
    """Column names and rows. None is a value that the record does not determine."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Value]]

    def as_dicts(self) -> list[dict[str, Value]]:
        """Each row, by column name."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def aligned_lines(table: Table, text_columns: int = 1, gap: int = 2) -> list[str]:
    """Lay a table out for a terminal. The first `text_columns` align left, and the rest right."""
    rows = []
    for values in (table.columns, *table.rows):
        rows.append(["?" if value is None else printable(str(value)) for value in values])
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]

    lines = []
    for row in rows:
        cells = []
        for index, cell in enumerate(row):
            padding = " " * (widths[index] - display_width(cell))
            cells.append(cell + padding if index < text_columns else padding + cell)
        lines.append((" " * gap).join(cells).rstrip())
    return lines


def _escape_formula(value: Value) -> Value:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    if text.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + text
    return text


def _to_csv(rows: Iterable[Sequence[Value]]) -> str:
    import csv
    import io

    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_escape_formula, row) for row in rows)
    return out.getvalue()


def csv_stream(tables: Iterable[Table]) -> Iterator[str]:
    """Write tables as the pieces of one CSV file, with a header wherever the columns change."""
    columns = None
    for table in tables:
        if table.columns == columns:
            yield _to_csv(table.rows)
        else:
            yield _to_csv([table.columns, *table.rows])
        columns = table.columns
