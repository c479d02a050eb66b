"""`warroom diplomacy`: the commands that are only for Diplomacy."""

import math
import os
from typing import Literal

import click

from warroom import registry
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.cli import console, options, output
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import ReadOptions, errors_about, open_argument, open_game
from warroom.cli.rendering import (
    MAP_EXTENSIONS,
    Destination,
    choose_kinds,
    render_position,
    write_position,
)
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.editions import DEFAULT, EDITIONS
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.position import Position
from warroom.text.words import series

_RULES_HELP = f"{series(sorted(EDITIONS), 'or')}. The default is {DEFAULT}."


def _as_game(position: Position) -> Game:
    return Game((Turn(position),))


def _is_same_file(path: str | None, other: str) -> bool:
    return path is not None and os.path.realpath(path) == os.path.realpath(other)


def _reads_back_whole(position: Position, drawing: DrawOptions, kind: str) -> bool:
    """True if the file that is written holds the whole position and its board."""
    if kind == "json":
        return True
    if kind not in ("text", "ans") or drawing.around:
        return False
    if drawing.style in ("glance", "inline", "atlas"):
        # No borders are read from these styles, so the board must be known by its name.
        return position.board.is_built_in
    return drawing.style in ("full", "compact")


@click.group()
def diplomacy() -> None:
    """Begin a game of Diplomacy, play a phase, or draw a variant.

    \b
    Example: warroom diplomacy new -o map.txt
    """


@diplomacy.command(cls=SectionedCommand, game="diplomacy")
@click.option("--board", default="standard", metavar="NAME|FILE", help="A built-in board or a map.")
@options.drawing
@options.destinations(MAP_EXTENSIONS)
def new(board: str, drawing: DrawOptions, destinations: list[Destination]) -> None:
    """Draw the opening position of a game.

    \b
    Example: warroom diplomacy new -o spring-1901.txt
    """
    from warroom.diplomacy.opening import start_with_warnings

    kinds = choose_kinds(destinations, "json")
    console.current_state().inputs.append(board)
    position, warnings = start_with_warnings(board)
    console.report(warnings)
    write_position(_as_game(position), 0, drawing, kinds)


@diplomacy.command(cls=SectionedCommand, game="diplomacy")
@click.argument("file", type=options.PATH, metavar="POSITION")
@click.argument("letters", type=options.PATH, metavar="ORDERS...", nargs=-1)
@click.option("--at", default="end", metavar="WHEN", help="The phase to play, in a saved game.")
@click.option("--rules", default=DEFAULT, metavar="EDITION", help=_RULES_HELP)
@options.result_format("text", "json")
@options.destinations(MAP_EXTENSIONS)
@options.drawing
@options.which_game
@options.read_as("diplomacy")
def adjudicate(
    file: str,
    letters: tuple[str, ...],
    at: str,
    rules: str,
    format: str | None,
    destinations: list[Destination],
    drawing: DrawOptions,
    which: str | None,
    read_as: str | None,
) -> None:
    """Play one phase with the orders in the players' letters.

    The results are printed, followed by the next map unless -o names a file for it. If a unit has
    two orders the later one counts, so give the newest letter last unless the letters have dates.

    \b
    Example: warroom diplomacy adjudicate map.txt orders/*.txt -o next.txt
    """
    from warroom.diplomacy.adjudication import adjudicate_letters
    from warroom.diplomacy.reports.results import report

    kinds = choose_kinds(destinations, "json")
    game = open_game(file, ReadOptions(read_as, {}, expected="diplomacy"), which)
    if not isinstance(game, Game):
        raise click.UsageError(f"{file} is not a position of Diplomacy.")
    if at == "end" and any(one.code == codes.NEWEST_MAP_DAMAGED for one in game.diagnostics):
        message = "the position cannot be played: its map is damaged"
        raise WarroomError(Diagnostic(codes.UNPLAYABLE_POSITION, message, file=file))
    console.current_state().inputs += letters
    sources = [source for name in letters for source in open_argument(name)]

    with errors_about(file):
        before = game.turns[registry.present(game).find_position(at)].position
        after, results, diagnostics = adjudicate_letters(before, sources, rules)
    console.report(diagnostics)

    data = registry.present(_as_game(after)).as_dict(0)
    data["results"] = [{**one._asdict(), "is_followed": one.is_followed} for one in results]
    json_text = output.json_text(data) + "\n"
    next_maps: dict[Destination, str | bytes] = {}
    for destination, kind in kinds.items():
        if kind == "json":
            next_maps[destination] = json_text
        else:
            next_maps[destination] = render_position(_as_game(after), 0, drawing, kind, destination)

    files = {one.path: [next_maps[one]] for one in destinations if not output.is_stdout(one.path)}
    # A game master may keep the game in one file, which then holds only the latest map.
    replaces_letter = any(_is_same_file(path, letter) for path in files for letter in letters)
    keeps_everything = len(game.turns) == 1 and not replaces_letter
    for destination, kind in kinds.items():
        if _is_same_file(destination.path, file) and not _reads_back_whole(after, drawing, kind):
            keeps_everything = False
    output.write_all(files, keeps_everything)

    if format == "json":
        output.write([json_text])
        return
    results_canvas = report(before, after, results, rules.lower(), drawing.style == "list")
    output.write([output.canvas_text(results_canvas, destinations[0].color)])
    for destination, next_map in next_maps.items():
        if output.is_stdout(destination.path):
            output.write(["\n", next_map])


@diplomacy.command()
@click.argument("file", type=options.PATH, metavar="BOARD")
@click.option("--variant", metavar="NAME", help="Which variant of a jDip file to draw.")
@click.option(
    "--coords",
    type=options.PATH,
    metavar="FILE|none",
    help="Where the provinces lie: an SVG, or lines such as PAR 120 400.",
)
@click.option(
    "--style",
    type=options.Choice("full", "compact", ATLAS),
    default="full",
    help="The kind of box, or an atlas that is grown from full boxes.",
)
@click.option("--width", type=click.IntRange(1, 2000), metavar="N", help="Use at most N columns.")
@click.option(
    "--seed",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Another seed gives another picture.",
)
@click.option(
    "--effort",
    type=click.FloatRange(0.01, 100),
    default=1,
    metavar="N",
    help="2 takes twice as long as 1, for a smaller picture.",
)
@options.destinations(MAP_EXTENSIONS)
def layout(
    file: str,
    variant: str | None,
    coords: str | None,
    style: str,
    width: int | None,
    seed: int,
    effort: float,
    destinations: list[Destination],
) -> None:
    """Draw a variant's board as an exact map.

    BOARD is a .map file, jDip's variants.xml, a list of borders, or a map.

    \b
    Example: warroom diplomacy layout modern.map -o modern.txt
    """
    from warroom.diplomacy.lay_out import lay_out_board
    from warroom.layout.engine import LayoutOptions

    if math.isnan(effort):
        raise click.BadParameter("it is not a number.", param_hint="--effort")
    kinds = choose_kinds(destinations, "json")
    state = console.current_state()
    state.inputs.append(file)
    if coords:
        state.inputs.append(coords)

    def show_progress(fraction: float) -> None:
        state.progress.update("Laying out", fraction)

    source = next(open_argument(file))
    box: Literal["full", "compact"] = "compact" if style == "compact" else "full"
    layout_options = LayoutOptions(box, width, seed, effort, show_progress)
    position, warnings = lay_out_board(source, variant, coords, layout_options)
    state.progress.clear()
    console.report(warnings)
    write_position(_as_game(position), 0, DrawOptions(style), kinds)
