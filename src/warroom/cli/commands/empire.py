"""The `warroom empire` group of commands."""

import re

import click

from warroom.cli import options, output
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import ReadOptions, errors_about, open_game


class _CommandWithSectors(SectionedCommand):
    """A command whose selection of sectors may begin with a minus sign, as `-2:2,0` does."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments, taking a minus sign before a digit for part of a selection."""
        # With a space before it, click does not take the selection for an option.
        spaced = [f" {word}" if re.match(r"-\d", word) else word for word in args]
        return super().parse_args(ctx, spaced)


@click.group()
def empire() -> None:
    """Pick sectors out of an Empire dump.

    \b
    Example: warroom empire dump game.log '*?eff<60'
    """


@empire.command(cls=_CommandWithSectors, game="empire")
@click.argument("file", type=options.PATH)
@click.argument("selection", metavar="SECTORS")
@click.option(
    "--at", default="end", metavar="WHEN", help="The position: start, end, or a number from 1."
)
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
    from warroom.empire.model.game import Game
    from warroom.empire.presenter import position_index

    game = open_game(file, reading, which)
    if not isinstance(game, Game):
        raise click.UsageError(f"{file} is not a record of Empire.")
    with errors_about(file):
        position = game[position_index(at, len(game))]
    output.write_copies([excerpt(position, selection)], paths)
