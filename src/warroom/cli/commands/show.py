"""`warroom show`, which draws one position."""

from dataclasses import replace

import click

from warroom import registry
from warroom.canvas.options import DrawOptions
from warroom.cli import options
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import ReadOptions, errors_about, open_game
from warroom.cli.rendering import (
    MAP_EXTENSIONS,
    Destination,
    choose_kinds,
    write_position,
)


@click.command(cls=SectionedCommand)
@click.argument("file", type=options.PATH)
@click.option("--at", default="end", metavar="WHEN", help="start, end, or a moment: F1903M, 12.")
@click.option("--orders", is_flag=True, help="Also draw the orders played from that position.")
@click.option("--player", metavar="WHO", help="Emphasise one player, and keep only their orders.")
@options.drawing
@options.result_format("text", "json")
@options.destinations(MAP_EXTENSIONS)
@options.which_game
@options.reading()
def show(
    file: str,
    at: str,
    orders: bool,
    player: str | None,
    drawing: DrawOptions,
    format: str | None,
    destinations: list[Destination],
    which: str | None,
    reading: ReadOptions,
) -> None:
    """Draw a position as a map.

    \b
    Example: warroom show game.json --at F1903M -o map.pdf
    """
    kinds = choose_kinds(destinations, "json", asked=format)
    game = open_game(file, reading, which)
    with errors_about(file):
        presenter = registry.present(game)
        index = presenter.find_position(at)
        number = None if player is None else presenter.find_player(player)
        drawing = replace(drawing, with_orders=orders, player=number)
        write_position(game, index, drawing, kinds)
