import sys
from pathlib import Path

import click

from warroom import formats
from warroom.cli import console, options
from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import WarroomError
from warroom.core.sources import Source
from warroom.core.view import View
from warroom.recognising import read


def _save(folder: Path, games: list[str]) -> list[Path]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"cannot make the folder: {error.strerror}"
        raise WarroomError(Diagnostic("WR011", message, file=str(folder))) from error
    samples = {folder / n: formats.sample(g, n) for g in games for n in formats.GAMES[g].samples}
    for path, data in samples.items():
        if path.is_file() and path.read_bytes() != data:
            message = "a file of this name is already here, and is not the sample"
            remedy = "move it, or save to another folder"
            raise WarroomError(Diagnostic("WR011", message, remedy, file=str(path)))
    for path, data in samples.items():
        console.write([data], str(path))
    return list(samples)


@click.command()
@click.argument("game", type=options.choice(*formats.GAMES), required=False)
@click.option(
    "--save", type=options.PATH, metavar="DIR", help="Write the samples into this folder."
)
@options.view
@options.color
def demo(game: str | None, save: str | None, view: View, color: str) -> None:
    """Draw a built-in sample: a short synthetic game.

    \b
    Example: warroom demo --save samples
    """
    games = [game] if game else list(formats.GAMES)
    name = formats.GAMES[games[0]].samples[0]
    record = read(Source(name, formats.sample(games[0], name)))
    text = console.rendered(record.at()._canvas(view), color)
    text += "".join(f"\n{finding}\n" for finding in record.check())
    saved = [] if save is None else _save(Path(save), games)
    console.write(
        [f"A synthetic game of {formats.GAMES[games[0]].title}, made for this demo.\n\n", text]
    )
    notes = [f"Wrote {path}" for path in saved]
    hint = f"warroom replay {saved[0]}" if saved else "warroom demo --save samples"
    print("", *notes, f"Next, try: {hint}", sep="\n", file=sys.stderr)
