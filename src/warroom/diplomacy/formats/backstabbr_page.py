"""Pages that were saved from Backstabbr. Each has one season's position and orders in a script.

A page may also hold the player's `session_id`. So only the variables in `_Variables` are taken from
it, and no diagnostic quotes the page's own text.
"""

import html
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import msgspec

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diplomacy.formats.backstabbr import SeasonReader
from warroom.diplomacy.formats.game_builder import GameBuilder
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.unit import ARMY, FLEET, Unit
from warroom.inputs.documents import Document
from warroom.inputs.files import open_source
from warroom.inputs.source import Source
from warroom.text.words import quoted

_SEASON = r"(?P<season>(?:spring|fall|autumn|winter)\s+\d{4})"
# `<a id="history_current_season">spring 1901</a>`, perhaps with other tags around the words.
_SEASON_LINK = re.compile(
    rf"""(?i)\bid=["']?history_current_season\b[^<>]*>(?:\s|<(?!/a>)[^<>]*>)*{_SEASON}"""
)
# `<meta property="og:title" content="Our game (Spring 1901)">`
_TITLE_TAG = re.compile(r"""(?i)<meta\b(?:[^<>"]|"[^"]{0,500}")*>""")
_TITLE = re.compile(r"""(?is)\bcontent=(["'])(?P<title>.*?)\1""")
_SEASON_IN_TITLE = re.compile(rf"(?i)\({_SEASON}\)$")
_SAVE_AGAIN = "save the game's page again, as HTML"


class _SavedUnit(msgspec.Struct):
    type: str
    coast: str | None = None


class _Variables(msgspec.Struct, rename="camel"):
    """The variables of a page's script. Units and orders are by power and then by province."""

    units_by_player: dict[str, dict[str, str | _SavedUnit] | None]
    territories: dict[str, str | None] | None = None
    orders: Any = None
    retreat_options: dict[str, Any] | None = None


class _Page(NamedTuple):
    phase: Phase
    document: Document


def read(source: Source) -> Game:
    """Read one page as its position with its orders, and then any retreats."""
    builder = GameBuilder()
    page = _open_page(source)
    builder.attempt(partial(_play, page, builder))
    game = builder.finish(id=game_name(source) or None)

    # The next season has a page of its own.
    season = page.phase.year, page.phase.season
    first, *others = game.turns
    own = [one for one in others if (one.position.phase.year, one.position.phase.season) == season]
    return replace(game, turns=(first, *own))


def read_folder(source: Source) -> Game:
    """Read the pages in `source.parts`. Each lists the units, so a game can resume after a gap."""
    builder = GameBuilder()
    pages = []
    name = ""
    for path in source.parts:
        try:
            saved = open_source(path)
            pages.append(_open_page(saved))
            name = game_name(saved)
        except WarroomError as error:
            builder.diagnostics += error.diagnostics

    pages.sort(key=lambda page: page.phase)
    for _, copies in groupby(pages, lambda page: page.phase):
        builder.attempt(partial(_play, _latest(list(copies), builder), builder))
    return builder.finish(id=name or None)


def game_name(source: Source) -> str:
    """The name of the game in a page's title, or an empty one."""
    return _SEASON_IN_TITLE.sub("", _title("\n".join(source.lines))).strip()


def _title(text: str) -> str:
    for tag in _TITLE_TAG.finditer(text):
        if "og:title" in tag[0].lower() and (content := _TITLE.search(tag[0])):
            return " ".join(html.unescape(content["title"]).split())
    return ""


def _open_page(source: Source) -> _Page:
    text = "\n".join(source.lines)
    values: dict[str, Any] = {"orders": None}
    lines = []
    for name in _Variables.__struct_encode_fields__:
        if start := re.search(rf"(?i)\bvar\s+{name}\s*=\s*", text):
            line = text.count("\n", 0, start.start()) + 1
            lines.append(line)
            try:
                values[name], _ = json.JSONDecoder().raw_decode(text, start.end())
            except (ValueError, RecursionError):
                raise _error(f"the page's {quoted(name)} is not valid JSON", source, line) from None
    if "unitsByPlayer" not in values:
        raise _error("this page has no units from Backstabbr", source)

    season = _SEASON_LINK.search(text) or _SEASON_IN_TITLE.search(_title(text))
    if season is None:
        raise _error("this page from Backstabbr does not say which season it shows", source)
    script = Source(source.file, "", line=min(lines))
    return _Page(Phase(season["season"]), Document(script, values))


def _error(message: str, source: Source, line: int = 1) -> DamagedError:
    code = codes.UNREADABLE_RECORD_ENTRY
    return DamagedError(Diagnostic(code, message, _SAVE_AGAIN, file=source.file, line=line))


def _count_results(page: _Page) -> int:
    return json.dumps(page.document.value["orders"]).count('"result": "')


def _latest(copies: Sequence[_Page], builder: GameBuilder) -> _Page:
    """The copy of a season that was saved last, which is the one with the most results."""
    latest = max(copies, key=_count_results)
    for copy in copies:
        is_rival = _count_results(copy) == _count_results(latest) > 0
        if is_rival and copy.document.value["orders"] != latest.document.value["orders"]:
            message = f"{latest.document.source.file} also holds {copy.phase.in_words}"
            remedy = "this one differs, and is left out; if it is the right one, remove the other"
            file = copy.document.source.file
            diagnostic = Diagnostic(codes.DUPLICATE_PHASE, message, remedy, file=file)
            builder.diagnostics.append(diagnostic)
    return latest


def _play(page: _Page, builder: GameBuilder) -> None:
    """Add a page's season to the game. Raises DamagedError if it cannot be read."""
    document = page.document
    variables = document.typed(document.value, _Variables)
    season = SeasonReader(document, builder)
    units = _read_units(variables, season)
    centers = _read_centers(variables, season, builder)
    if any((variables.retreat_options or {}).values()) and not _count_results(page):
        message = "units are waiting to retreat, but the page lacks the moves that dislodged them"
        raise season.error(message, ["retreatOptions"])

    builder.set_up(page.phase, units, partial(document.place, path=["unitsByPlayer"]))
    builder.set_centers(centers)
    season.play(page.phase, may_be_open=True)


def _read_units(variables: _Variables, season: SeasonReader) -> list[Unit]:
    units = []
    for name, by_province in variables.units_by_player.items():
        power = season.read_power(name, "unitsByPlayer")
        for province, value in (by_province or {}).items():
            path = ("unitsByPlayer", name, province)
            saved = _SavedUnit(value) if isinstance(value, str) else value
            kind = saved.type[:1].upper()
            if kind not in (ARMY, FLEET):
                raise season.error(f"{quoted(saved.type)} is not an army or a fleet", path)
            coast = saved.coast if kind == FLEET else None
            units.append(Unit(power, kind, season.read_location(province, coast, path)))
    if not units:
        raise season.error("this page has no units", ["unitsByPlayer"])
    return units


def _read_centers(
    variables: _Variables, season: SeasonReader, builder: GameBuilder
) -> dict[str, str]:
    centers = {}
    for province, name in (variables.territories or {}).items():
        code = season.read_location(province, None, ("territories", province))
        if name and builder.board.provinces[code].is_center:
            centers[code] = season.read_power(name, "territories")
    return centers
