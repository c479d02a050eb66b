"""Rows of values, for a terminal or a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from warroom.core.words import printable

Value: TypeAlias = str | int | float | None


class Table(NamedTuple):
    """None is a value that the record does not determine."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Value]]

    def as_dicts(self) -> list[dict[str, Value]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def aligned(table: Table, text_columns: int = 1, gap: int = 2) -> list[str]:
    """Lines for a terminal: the first columns flush left, the rest flush right."""
    cells = [
        ["?" if value is None else printable(str(value)) for value in row]
        for row in (table.columns, *table.rows)
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        (" " * gap)
        .join(
            cell.ljust(width) if index < text_columns else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        .rstrip()
        for row in cells
    ]


def _inert(value: Value) -> Value:
    """The value, such that no spreadsheet takes it for a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _csv(rows: Iterable[Sequence[Value]]) -> str:
    import csv
    import io

    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return out.getvalue()


def csv_stream(tables: Iterable[Table]) -> Iterator[str]:
    """Tables as one CSV file, with a header wherever the columns change."""
    columns = None
    for table in tables:
        yield _csv(table.rows if table.columns == columns else [table.columns, *table.rows])
        columns = table.columns
