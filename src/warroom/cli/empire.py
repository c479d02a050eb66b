import re

import click

from warroom.cli import console, inputs, options


class _WithSectors(click.Command):
    """A selection may begin with a minus sign, and is no option for all that."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [f" {a}" if re.match(r"-\d", a) else a for a in args])


@click.group()
def empire() -> None:
    """Pick sectors out of an Empire dump.

    \b
    Example: warroom empire dump game.log '*?eff<60'
    """


@empire.command(cls=_WithSectors)
@click.argument("file", type=options.PATH)
@click.argument("selection", metavar="SECTORS")
@click.option("--at", default="end", metavar="WHEN", help="start, end, or the Nth position.")
@options.output
@options.game
@options.reading
def dump(
    file: str,
    selection: str,
    at: str,
    output: str | None,
    game: str | None,
    reading: inputs.Reading,
) -> None:
    """Print the lines that the game would for some sectors.

    SECTORS is in the game's own language: an area, then /x for a designation or ?conditions.

    \b
    Example: warroom empire dump game.log '-2:2,-1:2?eff>30&civ>mil'
    """
    from warroom.empire import Position
    from warroom.empire.reports.excerpt import excerpt

    record = inputs.open_record(file, reading, game)
    with inputs.about(file):
        position = record.at(at)
    if not isinstance(position, Position):
        raise click.UsageError(f"{file} is no record of Empire.")
    console.write([excerpt(position, selection)], output)
