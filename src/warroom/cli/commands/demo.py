"""`warroom demo`, which draws a built-in sample."""

import shlex
from pathlib import Path

import click

from warroom import registry
from warroom.canvas.options import DrawOptions
from warroom.cli import console, options, output
from warroom.cli.help_sections import SectionedCommand
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.inputs.reading import GameReader
from warroom.inputs.source import Source


def _save_samples(folder: Path, games: list[str]) -> list[Path]:
    """Write the samples of these games, and return their paths. An edited sample is kept."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"cannot make the folder: {error.strerror}"
        diagnostic = Diagnostic(codes.UNWRITABLE_OUTPUT, message, file=str(folder))
        raise WarroomError(diagnostic) from error

    samples = {}
    for game in games:
        for name in registry.GAMES[game].samples:
            samples[folder / name] = registry.read_sample(game, name)

    for path, data in samples.items():
        if path.is_file() and path.read_bytes() != data:
            message = "a file of this name is already here, and is not the sample"
            remedy = "move it, or save to another folder"
            raise WarroomError(Diagnostic(codes.UNWRITABLE_OUTPUT, message, remedy, file=str(path)))
    output.write_all({str(path): [data] for path, data in samples.items() if not path.is_file()})
    return list(samples)


def _next_commands(game: str | None, saved: list[Path]) -> list[str]:
    """The commands to suggest, with the atlas first."""
    if not saved:
        same_demo = f"warroom demo {game}" if game else "warroom demo"
        return [f"{same_demo} --style atlas", f"{same_demo} --save samples"]
    sample = shlex.quote(str(saved[0]))
    return [
        f"warroom show {sample} --style atlas -o map.png",
        f"warroom replay {sample} -o game.html",
        f"warroom replay {sample}",
    ]


@click.command(cls=SectionedCommand)
@click.argument("game", type=options.Choice(*registry.GAMES), required=False)
@click.option(
    "--save", type=options.PATH, metavar="DIR", help="Write the samples into this folder."
)
@options.drawing
@options.color
def demo(game: str | None, save: str | None, drawing: DrawOptions, color: str) -> None:
    """Draw a built-in sample: a short synthetic game.

    \b
    Example: warroom demo --save samples
    """
    games = [game] if game else list(registry.GAMES)
    plugin = registry.GAMES[games[0]]
    name = plugin.samples[0]
    source = Source(name, registry.read_sample(plugin.name, name))
    presenter = plugin.presenter(GameReader([plugin.formats]).read(source))

    text = f"A synthetic game of {plugin.title}, made for this demo.\n\n"
    text += output.canvas_text(presenter.draw(presenter.find_position("end"), drawing), color)
    for diagnostic in presenter.check():
        text += f"\n{diagnostic}\n"
    saved = [] if save is None else _save_samples(Path(save), games)
    output.write([text])

    console.note("")
    for path in saved:
        console.note(f"Wrote {path}")
    console.note("Next, try:")
    for command in _next_commands(game, saved):
        console.note(f"  {command}")
