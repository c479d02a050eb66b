import click

from warroom.cli import console, options
from warroom.cli.show import write_position
from warroom.core.view import View


@click.group()
def diplomacy() -> None:
    """Commands for Diplomacy alone."""


@diplomacy.command()
@click.option("--board", default="standard", metavar="NAME|FILE", help="A built-in board or a map.")
@options.view
@options.output
@options.color
def new(board: str, view: View, output: str | None, color: str) -> None:
    """Draw the map on which a game begins.

    \b
    Example: warroom diplomacy new -o spring-1901.txt
    """
    from warroom.diplomacy.opening import start_with_warnings

    position, warnings = start_with_warnings(board)
    console.report(warnings)
    write_position(position, view, None, output, color)
