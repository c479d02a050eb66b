"""The replay page: one file that works offline."""

import base64
import gzip
import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup

from warroom.canvas.canvas import Role
from warroom.outputs import palette
from warroom.outputs.replay import Frame, Replay
from warroom.outputs.sheet import Sheet, parted, paths
from warroom.text.characters import printable

_SCRIPTS = ("elements.js", "map.js", "charts.js", "page.js")


def _file(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def _class(role: Role) -> str:
    if owner := palette.owner_of(role):
        return f"owner o{palette.OWNERS.index(owner)}"
    return "" if role.kind in ("text", "owner") else role.kind


def _rows(sheet: Sheet) -> list[list[str]]:
    """Each row as text, class, text, class and so on."""
    return [[part for text, role in row for part in (text, _class(role))] for row in sheet.rows]


def _picture(frame: Frame, shapes: dict[Any, int]) -> dict[str, Any]:
    """Its areas and its lines, an SVG path, seldom change: it has their number in `shapes`."""
    sheet, changed = frame
    strokes, picture = sheet.strokes(), sheet.picture or range(sheet.height)
    top, end = picture.start, picture.stop
    path = "".join("M" + " ".join(f"{x:g},{y - top:g}" for y, x in one) for one in paths(strokes))
    rows: list[list[str]] = [[] for _ in sheet.rows]
    for run, is_drawn in parted(sheet, strokes):
        row, look = rows[run.row], "drawn" if is_drawn else _class(run.role)
        if row and row[-1] == look:
            row[-2] += run.text
        else:
            row += run.text, look
    areas = tuple((key, (area.top - top, *area[1:])) for key, area in sheet.areas.items())
    parts = {"legend": rows[:top], "rows": rows[top:end], "notes": rows[end:]}
    return parts | {"changed": changed, "shape": shapes.setdefault((path, areas), len(shapes))}


def _players(replay: Replay) -> dict[int, dict[str, str]]:
    """Each with the symbol that the legend gives, or else its number."""
    sheet = replay.drawn(replay.moments[-1], replace(replay.options, style="full"))
    symbols = {run.role.owner: run.text for run in Sheet(sheet.rows[: sheet.picture.start]).runs()}
    return {
        n: {"name": name, "symbol": symbols.get(n, str(n)), "look": _class(Role("owner", n))}
        for n, name in replay.players.items()
    }


def _charts(replay: Replay) -> Iterator[dict[str, Any]]:
    series: dict[tuple[str, int], list[Any]] = {}
    for step, index in enumerate(replay.moments):
        for measure, player, value, is_exact in replay.presenter.figures(index):
            points = series.setdefault((measure, player), [None] * len(replay.moments))
            points[step] = None if value is None else [value, is_exact]
    for (measure, player), points in series.items():
        if player or any(point and point[0] for point in points):
            yield {"measure": measure, "player": player, "points": points}


def _data(replay: Replay) -> dict[str, Any]:
    """Like things stand together, moment after moment, for then they pack to almost nothing."""
    moments, view, views = replay.moments, replay.options, replay.views()
    shapes: dict[Any, int] = {}
    maps = {name: [_picture(f, shapes) for f in replay.frames(one)] for name, one in views.items()}
    alike = [name for name, one in views.items() if one.style == view.style]
    return {
        "whens": [replay.position_name(index) for index in moments],
        "captions": [replay.presenter.caption(index) for index in moments],
        "view": view.layer if view.layer in alike else alike[0],
        "player": replay.player or 0,
        "players": _players(replay),
        "maps": maps,
        "shapes": list(shapes),
        "details": [replay.presenter.places(index) for index in moments],
        "events": [
            {n: _rows(replay.events(index, n or None)) for n in (0, *replay.players)}
            for index in moments
        ],
        "charts": list(_charts(replay)),
    }


def _colours() -> str:
    def inks(theme: dict[str, str]) -> str:
        return "".join(f"--{kind}:{colour};" for kind, colour in theme.items())

    owners = (
        f".o{number}{{--owner:{ground};--owner-ink:{ink};--tint:{tint}}}"
        for number, (ground, ink, *_) in enumerate(palette.OWNERS)
        if (tint := palette.on_paper(Role("owner", number + 1)).ground)
    )
    dark = f"{{color-scheme:dark;{inks(palette.DARK)}}}"
    return (
        f":root{{{inks(palette.LIGHT)}}}{''.join(owners)}"
        f"@media screen{{:root[data-theme=dark]{dark}}}"
        f"@media screen and (prefers-color-scheme:dark){{:root:not([data-theme=light]){dark}}}\n"
    )


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def page(replay: Replay) -> str:
    packed = gzip.compress(json.dumps(_data(replay), separators=(",", ":")).encode(), mtime=0)
    style, script = _colours() + _file("page.css"), "\n".join(map(_file, _SCRIPTS))
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, keep_trailing_newline=True
    )
    return environment.from_string(_file("page.html")).render(
        game=replay.title,
        name=printable(replay.name),
        has_layers=bool(replay.layers),
        last_map="\n".join(replay.drawn(replay.moments[-1], replay.options).lines()),
        # The browser is told to load nothing, and to run nothing but this.
        policy=f"default-src 'none'; img-src data:; style-src {_digest(style)}; "
        f"script-src {_digest(script)}",
        style=Markup(style),
        script=Markup(script),
        data=base64.encodebytes(packed).decode(),
    )
