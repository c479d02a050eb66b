"""The replay pages that go beside a bulletin's index.

A page takes about a second to draw. So it ends with a stamp of the game that it shows, and is drawn
again only when the stamp would change.
"""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from warroom.globalwar.bulletin.summary import Summary
from warroom.globalwar.events import Comment, Event, Unreadable
from warroom.globalwar.formats import json
from warroom.globalwar.formats.globalwar_log import is_prose
from warroom.globalwar.reconstruction.game import Game
from warroom.globalwar.reconstruction.hidden_names import MASK


def page_names(games: Sequence[Summary], index_stem: str) -> dict[Summary, str]:
    """The file name of each game's replay page. A game that has not begun has none."""
    names: dict[Summary, str] = {}
    # A log may hold several games. The latest has the plain name, so that links to it last.
    for summary in reversed(games):
        if summary.state == "waiting":
            continue
        stem = f"{index_stem}-{re.sub(r'[^a-z0-9]', '_', summary.name.lower())}"
        name = f"{stem}.html"
        number = 1
        while name in names.values():
            number += 1
            name = f"{stem}-{number}.html"
        names[summary] = name
    return names


def _without_text(event: Event) -> Event:
    if isinstance(event, Comment):
        return Comment(event.line, f" {MASK}")
    if isinstance(event, Unreadable) and is_prose(event.text):
        return Unreadable(event.line, MASK)
    return event


def for_the_public(game: Game) -> Game:
    """A game without its comments, if it hides names or there is no data file to say so.

    A nickname would give a player away, so it is not enough to mask the names themselves.
    """
    may_hide_names = game.hides_names or (game.used_data is None and not game.is_over)
    if game.log is None or not may_hide_names:
        return game
    events = tuple(map(_without_text, game.log.events))
    return replace(game, log=replace(game.log, events=events))


def stamp(name: str, game: Game, version: str) -> str:
    """The last line of a game's page. It changes if the game or warroom's version does."""
    digest = hashlib.sha256(ascii((version, name, json.write(game))).encode())
    return f"<!-- {digest.hexdigest()} -->\n"


def has_stamp(path: str, expected: str) -> bool:
    """True if there is a page at this path, and it ends with the stamp."""
    try:
        return Path(path).read_bytes().endswith(expected.encode())
    except OSError:
        return False
