import os
import sys

import click

from warroom.cli import files, inputs, options
from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import WarroomError
from warroom.core.view import View


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--at", default="start", metavar="WHEN", help="The moment to begin at.")
@options.story
@options.view
@options.game
@options.reading
def view(
    file: str,
    at: str,
    player: str | None,
    messages: bool,
    view: View,
    game: str | None,
    reading: inputs.Reading,
) -> None:
    """Step through a game in the terminal. There, ? shows the keys.

    \b
    Example: warroom view game.json
    """
    is_live = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    if file == "-" or not is_live or os.environ.get("TERM") == "dumb":
        message = "view needs a terminal for its keys and its screen, and a FILE that is not -"
        remedy = "use warroom show for one map, or warroom replay FILE -o game.html for a page"
        raise WarroomError(Diagnostic("WR010", message, remedy))
    from warroom.outputs.viewer import Viewer

    record = inputs.open_record(file, reading, game)
    with inputs.about(file):
        number = None if player is None else record._player(player)
        replay = files.replay_of(file, record, range(len(record)), view, number, messages)
        viewer = Viewer(replay, record, record._index(at))
    viewer.run()
