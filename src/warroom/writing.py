"""Writing a record of any game in one of its formats, or as a picture or a page."""

from collections.abc import Iterable
from dataclasses import replace

from warroom import registry
from warroom.canvas.options import DrawOptions
from warroom.canvas.tables import csv_stream
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError, require_type
from warroom.inputs.formats import GameModel
from warroom.inputs.reading import require_format
from warroom.text.words import quoted, series

# Every game can be written as a table of its orders, events or sectors.
CSV = "csv"

REPLAY_FORMATS = ("html", "pdf", "gif")
_RENDERED_FORMATS = (*REPLAY_FORMATS, "svg", "png")
PAPERS = ("a4", "letter")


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


def render_game(
    game: GameModel, format: str, at: str | int | None, options: DrawOptions, paper: str = "a4"
) -> bytes:
    """The content of a page or a picture. If `at` is None, it has as much of the game as it can."""
    from warroom.outputs.rendering import render_map, render_replay, render_still_gif
    from warroom.outputs.replay import Replay

    require_type(format, str, "the name of a format, such as 'svg'")
    require_format(format, _RENDERED_FORMATS)
    if paper not in PAPERS:
        message = f"{quoted(str(paper))} is not a known size of paper"
        remedy = f"use {series(PAPERS, 'or')}"
        raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, remedy))

    presenter = registry.present(game)
    title = registry.GAMES[game.game].title
    if at is None and format in REPLAY_FORMATS:
        # A replay always has the orders, and follows its player in its own way.
        plain = replace(options, with_orders=False, player=None)
        replay = Replay(presenter, range(len(presenter)), plain, title=title, player=options.player)
        return _joined(render_replay(replay, format, paper))

    index = presenter.find_position("end" if at is None else at)
    if format == "gif":
        return _joined(render_still_gif(presenter, index, options))
    return _joined([render_map(presenter, index, options, title, format, paper)])


def _joined(chunks: Iterable[str | bytes]) -> bytes:
    return b"".join(
        chunk.encode("utf-8", "replace") if isinstance(chunk, str) else chunk for chunk in chunks
    )
