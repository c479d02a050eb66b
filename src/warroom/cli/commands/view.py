"""`warroom view`, which steps through a game in the terminal."""

import os
import sys

import click

from warroom import registry
from warroom.canvas.options import DrawOptions
from warroom.cli import options
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import ReadOptions, errors_about, open_game
from warroom.cli.rendering import make_replay
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError


def _has_terminal() -> bool:
    if os.environ.get("TERM") == "dumb":
        return False
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


@click.command(cls=SectionedCommand)
@click.argument("file", type=options.PATH)
@click.option("--at", default="start", metavar="WHEN", help="The moment to begin at.")
@options.story
@options.drawing
@options.which_game
@options.reading()
def view(
    file: str,
    at: str,
    player: str | None,
    messages: bool,
    drawing: DrawOptions,
    which: str | None,
    reading: ReadOptions,
) -> None:
    """Step through a game in the terminal. Press ? to see the keys.

    \b
    Example: warroom view game.json
    """
    if file == "-" or not _has_terminal():
        message = "view needs a terminal for its keys and its screen, and a FILE that is not -"
        remedy = "use warroom show for one map, or warroom replay FILE -o game.html for a page"
        raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, remedy))
    from warroom.outputs.viewer import Viewer

    game = open_game(file, reading, which)
    presenter = registry.present(game)
    with errors_about(file):
        number = None if player is None else presenter.find_player(player)
        replay = make_replay(file, game, range(len(presenter)), drawing, number, messages)
        viewer = Viewer(replay, presenter.find_position(at))
    viewer.run()
