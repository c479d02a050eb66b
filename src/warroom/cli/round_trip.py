"""Deciding whether a game holds all that a file does, so that it may take the file's place."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from warroom import registry
from warroom.canvas.options import DrawOptions
from warroom.cli.input_files import ReadOptions, open_argument
from warroom.diagnostics.errors import WarroomError
from warroom.inputs.formats import GameModel
from warroom.inputs.source import Source
from warroom.writing import is_json_format, write_game


def survives_conversion(file: str, reading: ReadOptions, format: str) -> bool:
    """True if each record in a file could be written again from its conversion to a format."""
    try:
        for source in open_argument(file):
            converted = Source(source.file, write_game(reading.read(source), format))
            if not holds_everything(ReadOptions(None, {}).read(converted), source):
                return False
    except WarroomError:
        return False
    return True


def holds_everything(game: GameModel, source: Source) -> bool:
    """True if all that a source holds could be written again from a game."""
    if source.above.strip() or not source.is_text:
        return False
    if not source.is_json:
        return _words(source) in map(_words, _written(game, as_json=False))
    try:
        original = json.loads(source.text)
    except ValueError:
        # There is text below the JSON.
        return False
    return any(_contains(json.loads(one.text), original) for one in _written(game, as_json=True))


def _written(game: GameModel, as_json: bool) -> Iterator[Source]:
    """The game in each of its JSON formats, or in each of the others, and as `show` writes it."""
    for name in registry.GAMES[game.game].formats.writers:
        if is_json_format(name) == as_json:
            # Not every record can be written in every format of its game.
            with suppress(WarroomError):
                yield Source(name, write_game(game, name))

    presenter = registry.present(game)
    if as_json:
        yield Source("position", json.dumps(presenter.as_dict(0)))
    elif len(presenter) == 1:
        for style in ("compact", "glance", "inline", "list"):
            with suppress(WarroomError):
                yield Source(style, str(presenter.draw(0, DrawOptions(style))))


def _words(source: Source) -> list[str]:
    return " ".join(source.lines).split()


def _contains(whole: Any, part: Any) -> bool:
    """True if one JSON value has all that another has. Plain values may be in any order."""
    if part in (None, [], {}):
        return True
    if isinstance(part, dict):
        return isinstance(whole, dict) and all(_contains(whole.get(key), part[key]) for key in part)
    if not isinstance(part, list):
        return bool(whole == part)
    if not isinstance(whole, list):
        return False
    if any(isinstance(item, dict | list) for item in (*whole, *part)):
        return len(whole) == len(part) and all(map(_contains, whole, part))
    return Counter(part) <= Counter(whole)
