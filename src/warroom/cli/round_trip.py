"""Deciding whether a conversion holds all of its input, so that it may take the input's place."""

from collections import Counter
from typing import Any

from warroom import registry
from warroom.cli.input_files import ReadOptions, open_argument
from warroom.diagnostics.errors import WarroomError
from warroom.inputs import documents
from warroom.inputs.source import Source
from warroom.writing import is_json_format, write_game


def holds_everything(file: str, reading: ReadOptions, format: str) -> bool:
    """True if each record in a file could be written again from its conversion to a format."""
    try:
        return all(_survives(source, reading, format) for source in open_argument(file))
    except WarroomError:
        return False


def _survives(source: Source, reading: ReadOptions, format: str) -> bool:
    converted = Source(source.file, write_game(reading.read(source), format))
    game = ReadOptions(None, {}).read(converted)
    for name in registry.GAMES[game.game].formats.writers:
        if is_json_format(name) != source.is_json:
            continue
        try:
            again = Source(source.file, write_game(game, name))
        except WarroomError:
            # Not every record can be written in every format of its game.
            continue
        if source.is_json and _contains(
            documents.parse(again).value, documents.parse(source).value
        ):
            return True
        if not source.is_json and source.is_text and _words(again) == _words(source):
            return True
    return False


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
