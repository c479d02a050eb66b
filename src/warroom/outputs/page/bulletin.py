"""The index page of a bulletin, which has no script and needs no other file."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import jinja2

from warroom.canvas.palette import DARK, LIGHT, OWNER_COLOURS


def render_index(values: Mapping[str, Any]) -> str:
    """Fill in `bulletin.html`. Every value is escaped."""
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    template = environment.from_string((files(__package__) / "bulletin.html").read_text("utf-8"))
    return template.render(values, light=LIGHT, dark=DARK, owner_colours=OWNER_COLOURS)
