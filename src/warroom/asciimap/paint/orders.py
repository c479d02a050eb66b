"""Showing orders on a map in text: the mark beside a piece, and the list under the map."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from warroom.asciimap.marks import MARKS
from warroom.asciimap.paint.legend import WIDTH
from warroom.canvas.canvas import HEADING, TEXT, Canvas, Span
from warroom.text.characters import to_ascii

_INDENT = "  "
_LONGEST_PLAYER = 20
# With these, text from a file could be read back as a box, a frame or a line of the legend.
_NOTATION = r"[@#=:|~*$^!]|(?<=-)-+"


class ListedOrder(NamedTuple):
    """An order in the list, with any cause of its result. `succeeds` is None if that is unknown."""

    text: str
    succeeds: bool | None


def mark_span(mark: str) -> Span:
    """A mark, which is bold if it shows a failure. It is empty for a piece with no order."""
    return Span(mark, HEADING if mark == MARKS[False] else TEXT)


def _plain(text: str) -> str:
    return " ".join(re.sub(_NOTATION, " ", to_ascii(text).replace(": ", "; ")).split())


def _fill(items: Iterable[str], width: int) -> list[str]:
    """Join items with commas into lines. Only an item that is too long for a line is split."""
    lines: list[str] = []
    for item in items:
        may_join = bool(lines) and not lines[-1].startswith(_INDENT)
        if may_join and len(f"{lines[-1]}, {item}") <= width:
            lines[-1] += f", {item}"
        else:
            lines += textwrap.wrap(item, width, subsequent_indent=_INDENT, break_on_hyphens=False)
    return lines


def paint_orders(heading: str, orders: Mapping[str, Sequence[ListedOrder]]) -> Canvas:
    """List each player's orders after a blank line. A line begins with the mark of its orders."""
    canvas = Canvas()
    canvas.add_line()
    canvas.add_line(Span(heading, HEADING))
    names = {player: _plain(player)[:_LONGEST_PLAYER] for player in orders}
    name_width = max(map(len, names.values()), default=0)
    room = WIDTH - len(_INDENT) - name_width - len(" ^ ")
    for player, own_orders in orders.items():
        name = names[player]
        for succeeds, mark in MARKS.items():
            texts = [_plain(order.text) for order in own_orders if order.succeeds is succeeds]
            for line in _fill(texts, room):
                is_continuation = line.startswith(_INDENT)
                shown_mark = mark_span(" " if is_continuation else mark)
                canvas.add_line(f"{_INDENT}{name:{name_width}} ", shown_mark, f" {line}")
                name = ""
    return canvas
