"""Writing a record of any game in one of its formats."""

from warroom import registry
from warroom.canvas.tables import csv_stream
from warroom.inputs.formats import GameModel
from warroom.inputs.reading import require_format

# Every game can be written as a table of its orders, events or sectors.
CSV = "csv"


def writable_formats() -> list[str]:
    """The name of every format that some game can be written in."""
    names = [name for table in registry.FORMAT_TABLES for name in table.writers]
    return [*dict.fromkeys(names), CSV]


def is_json_format(format: str) -> bool:
    """True if the format is JSON, which can hold many games in one file, one a line."""
    return any(one.name == format for table in registry.FORMAT_TABLES for one in table.json)


def write_game(game: GameModel, format: str) -> str | bytes:
    """The content of a file. It is bytes if the format has an encoding of its own."""
    writers = registry.GAMES[game.game].formats.writers
    require_format(format, [*writers, CSV])
    if format == CSV:
        return "".join(csv_stream([registry.present(game).table()]))
    return writers[format](game)
