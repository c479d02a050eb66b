"""Writing a legend: the `Key: value` lines that go with a picture."""

import re
import textwrap
from collections.abc import Iterable, Mapping

from warroom.canvas.canvas import Role, Span

# Mail programs do not wrap lines of this length, even after they have been quoted.
WIDTH = 72
_CONTINUATION_INDENT = "  "
# A single character at the start of an item: the 1 and the 2 in `Powers: 1 Austria, 2 England`.
_OWNER_SYMBOL = r"(?<=[:,] )(\w)(?= )"


def owner_spans(line: str, roles: Mapping[str, Role]) -> list[Span]:
    """Split a legend line into spans, so that each owner's symbol can have that owner's colour.

    `roles` has the role for each symbol.
    """
    spans = []
    for part in re.split(_OWNER_SYMBOL, line):
        if part in roles:
            spans.append(Span(part, roles[part]))
        else:
            spans.append(Span(part))
    return spans


def legend_lines(key: str, items: Iterable[str]) -> list[str]:
    """Write `key: item, item, ...` on as many lines as it needs, repeating the key on each.

    An item that begins with a bracket follows the one before it without a comma. An item that is
    too long for a line of its own is continued on indented lines.
    """
    lines: list[str] = []
    for item in items:
        separator = " " if item.startswith("(") else ", "
        if lines and _has_room(lines[-1], separator + item):
            lines[-1] += separator + item
        else:
            lines += textwrap.wrap(
                f"{key}: {item}",
                WIDTH,
                subsequent_indent=_CONTINUATION_INDENT,
                break_long_words=False,
                break_on_hyphens=False,
            )
    return lines


def _has_room(line: str, addition: str) -> bool:
    """True if `addition` can go on the end of the line. Nothing is added to a continuation."""
    is_continuation = line.startswith(" ")
    return not is_continuation and len(line) + len(addition) <= WIDTH
