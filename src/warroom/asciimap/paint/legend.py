"""Writing the `Key: value` lines that go with a picture."""

import re
import textwrap
from collections.abc import Iterable, Mapping

from warroom.canvas.canvas import Role, Span

# Mailers leave lines this short alone, even once they are quoted.
WIDTH = 72


def with_owners(line: str, roles: Mapping[str, Role]) -> list[Span]:
    """A line whose items begin with an owner's symbol, with each symbol in its role."""
    parts = re.split(r"(?<=[:,] )(\w)(?= )", line)
    return [Span(part, roles[part]) if part in roles else Span(part) for part in parts]


def legend_lines(key: str, items: Iterable[str]) -> list[str]:
    """The items on as many lines as they need, each at the left margin and each with the key."""
    lines: list[str] = []
    for item in items:
        joint = " " if item.startswith("(") else ", "
        if lines and len(lines[-1] + joint + item) <= WIDTH and not lines[-1].startswith(" "):
            lines[-1] += joint + item
        else:
            lines += textwrap.wrap(
                f"{key}: {item}",
                WIDTH,
                subsequent_indent="  ",
                break_long_words=False,
                break_on_hyphens=False,
            )
    return lines
