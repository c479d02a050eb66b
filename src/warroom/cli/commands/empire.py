"""The `warroom empire` group of commands."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from warroom.cli import console, options, output
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import ReadOptions, errors_about, open_game, require_game
from warroom.text.characters import printable

if TYPE_CHECKING:
    from warroom.empire.model.position import Position

_at = click.option(
    "--at", default="end", metavar="WHEN", help="The position: start, end, or a number from 1."
)


def _open_position(file: str, at: str, which: str | None, reading: ReadOptions) -> "Position":
    from warroom.empire.model.game import Game
    from warroom.empire.presenter import position_index

    game = require_game(open_game(file, reading, which), Game, file)
    with errors_about(file):
        return game[position_index(at, len(game))]


class _CommandWithSectors(SectionedCommand):
    """A command whose selection of sectors may begin with a minus sign, as `-2:2,0` does."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments, taking a minus sign before a digit for part of a selection."""
        # With a space before it, click does not take the selection for an option.
        spaced = [f" {word}" if re.match(r"-\d", word) else word for word in args]
        return super().parse_args(ctx, spaced)


@click.group()
def empire() -> None:
    """Forecast Empire's update, feed a country, or select sectors.

    \b
    Example: warroom empire forecast capture.txt
    Example: warroom empire dump game.log '*?eff<60'
    """


@empire.command(cls=_CommandWithSectors, game="empire")
@click.argument("file", type=options.PATH)
@click.argument("selection", metavar="SECTORS")
@_at
@options.output_paths()
@options.which_game
@options.reading("empire")
def dump(
    file: str,
    selection: str,
    at: str,
    paths: list[str | None],
    which: str | None,
    reading: ReadOptions,
) -> None:
    """Print some sectors as the game's own dump would.

    SECTORS is a selection in the game's own language. It is an area, which may be followed by a
    designation such as /m, or by conditions such as ?eff>30.

    \b
    Example: warroom empire dump game.log '-2:2,-1:2?eff>30&civ>mil'
    """
    from warroom.empire.formats.excerpt import excerpt

    position = _open_position(file, at, which, reading)
    output.write_copies([excerpt(position, selection)], paths)


@empire.command(cls=SectionedCommand, game="empire")
@click.argument("file", type=options.PATH)
@_at
@options.result_format("text", "json")
@options.output_paths(".json or .txt")
@options.color
@options.which_game
@options.reading("empire")
def forecast(
    file: str,
    at: str,
    format: str | None,
    paths: list[str | None],
    color: str,
    which: str | None,
    reading: ReadOptions,
) -> None:
    """Say what the next update of Wolfpack Empire will do.

    The report has who starves, what each producer makes and what limits it, and the treasury.
    -o saves the position after the update as JSON, which show, diff and stats can open. With
    --format text, it saves the report.

    \b
    Example: warroom empire forecast capture.txt -o next.json
    """
    from warroom.empire.outlook import Outlook

    formats: dict[str | None, str] = {}
    for path in paths:
        # This refuses any other extension. Whichever a file has, it gets the position by default.
        output.choose_format(path, format, ("text", "json"))
        formats[path] = format or ("text" if output.is_stdout(path) else "json")
    if format is None and not any(map(output.is_stdout, paths)):
        formats[None] = "text"

    position = _open_position(file, at, which, reading)
    with errors_about(file):
        outlook = Outlook(position)
    contents = {}
    for path, chosen in formats.items():
        if chosen == "json":
            contents[path] = [output.json_text(outlook.as_dict()), "\n"]
        else:
            contents[path] = [output.canvas_text(outlook.report(), color, path)]
    output.write_all(contents)
    for path in paths:
        if format is None and path is not None and ".txt" in Path(path.lower()).suffixes:
            console.note(
                f"{printable(path)} has the position after the update, as JSON. "
                "To save the report, add --format text."
            )


@empire.command(cls=SectionedCommand, game="empire")
@click.argument("file", type=options.PATH)
@_at
@options.output_paths()
@options.which_game
@options.reading("empire")
def feed(
    file: str, at: str, paths: list[str | None], which: str | None, reading: ReadOptions
) -> None:
    """Print the moves of food that prevent starvation.

    They are for the next update of Wolfpack Empire. Only the commands go to standard output, so it
    can be pasted into the game. Who is saved, and who could not be, goes to standard error.

    \b
    Example: warroom empire feed capture.txt
    """
    from warroom.empire.outlook import feeding

    position = _open_position(file, at, which, reading)
    with errors_about(file):
        plan = feeding(position)
    output.write_copies([plan.commands], paths)
    console.note("\n".join(plan.remarks))
    console.report(plan.warnings)
