"""Putting the template, the styles, the scripts and the data together as one HTML file."""

import base64
import gzip
import hashlib
import json
from importlib.resources import files

import jinja2
from markupsafe import Markup

from warroom.outputs.page.colours import colour_rules
from warroom.outputs.page.data import PageData, page_data
from warroom.outputs.page.maps import text_options
from warroom.outputs.replay import Progress, Replay
from warroom.outputs.shapes.svg import INHERITED_ATTRIBUTES
from warroom.text.characters import printable

# These are joined into one JavaScript module. Each may use the names of those before it.
_SCRIPTS = (
    "elements.js",
    "theme.js",
    "rows.js",
    "text_picture.js",
    "atlas_picture.js",
    "map.js",
    "orders.js",
    "charts.js",
    "status.js",
    "choices.js",
    "links.js",
    "state.js",
    "controls.js",
)


def render_page(replay: Replay, progress: Progress = iter) -> str:
    """Render a replay as an HTML file that needs no other file."""
    style = colour_rules() + _read_asset("page.css") + _read_asset("atlas.css")
    script = "\n".join(_read_asset(name) for name in _SCRIPTS)
    last_options = replay.where_orders_fit(text_options(replay.options))
    last_map = replay.draw(replay.indexes[-1], last_options)

    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, keep_trailing_newline=True
    )
    return environment.from_string(_read_asset("page.html")).render(
        game=replay.title,
        file_name=printable(replay.file_name),
        has_layers=bool(replay.layers),
        last_map="\n".join(last_map.lines()),
        security_policy=_security_policy(style, script),
        svg_attributes=Markup(INHERITED_ATTRIBUTES),
        style=Markup(style),
        script=Markup(script),
        data=_pack(page_data(replay, progress)),
    )


def _read_asset(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def _pack(data: PageData) -> str:
    """Encode the data as JSON, then with gzip, then as base64. `state.js` reverses this."""
    text = json.dumps(data, separators=(",", ":"))
    # With no time in it, the same game always gives the same page.
    compressed = gzip.compress(text.encode(), mtime=0)
    return base64.encodebytes(compressed).decode()


def _security_policy(style: str, script: str) -> str:
    """A Content Security Policy that lets a browser load nothing, and run only this page's code."""
    return (
        "default-src 'none'; img-src data:; "
        f"style-src {_policy_hash(style)}; script-src {_policy_hash(script)}"
    )


def _policy_hash(source: str) -> str:
    digest = hashlib.sha256(source.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"
