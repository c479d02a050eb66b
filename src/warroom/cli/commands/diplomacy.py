"""`warroom diplomacy`: the commands that are only for Diplomacy."""

import math
import os
from collections.abc import Sequence
from functools import partial
from typing import Literal

import click

from warroom import registry
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.cli import console, options, output
from warroom.cli.commands import diplomacy_game
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import (
    ReadOptions,
    errors_about,
    open_argument,
    open_file,
    open_game,
    require_game,
)
from warroom.cli.overwriting import is_same_file
from warroom.cli.rendering import (
    MAP_EXTENSIONS,
    Destination,
    choose_kinds,
    render_position,
    write_position,
)
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diplomacy.model.editions import DEFAULT, EDITIONS, edition
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.orders import Result
from warroom.diplomacy.model.position import Position
from warroom.inputs.pictures import is_picture
from warroom.text.words import series

_RULES_HELP = f"The rules of the game: {series(sorted(EDITIONS), 'or')}. The default is {DEFAULT}."


def _as_game(position: Position) -> Game:
    return Game((Turn(position),))


def _json_text(after: Position, results: Sequence[Result]) -> str:
    from warroom.diplomacy.reports.results import result_dict

    data = registry.present(_as_game(after)).as_dict(0)
    data["results"] = [result_dict(one) for one in results]
    return output.json_text(data) + "\n"


def _has_only(position: Position, file: str) -> bool:
    """True if a file has this position and nothing else: no orders, settings or other text."""
    from warroom.cli.round_trip import holds_everything
    from warroom.diplomacy.running.head import Head

    sources = open_file(file)
    source = next(sources)
    if next(sources, None):
        return False
    if source.is_json:
        return holds_everything(_as_game(position), source)
    return not is_picture(source) and Head(source.lines, position).is_only_a_map


def _reads_back_whole(position: Position, drawing: DrawOptions, kind: str) -> bool:
    """True if the file that is written holds the whole position and its board."""
    from warroom.diplomacy.running.head import reads_back

    if kind == "json":
        return True
    is_whole_text = kind in ("text", "ans") and not drawing.around
    return is_whole_text and reads_back(drawing.style, position.board)


@click.group()
def diplomacy() -> None:
    """Run a game of Diplomacy, play one phase, or draw a variant.

    \b
    Example: warroom diplomacy new -o game.txt
    """


for _command in (
    diplomacy_game.orders,
    diplomacy_game.play,
    diplomacy_game.undo,
    diplomacy_game.edit,
):
    diplomacy.add_command(_command)


def _position_in(file: str, board: Position | None) -> Position:
    """The last position in a file. If `--board` was given, `board` is that board's opening."""
    from warroom.diplomacy.formats import recognisers
    from warroom.diplomacy.rules.validity import require_playable
    from warroom.diplomacy.words.positions import read_position

    source = next(open_argument(file, "diplomacy"))
    names_no_board = not source.is_json and "board" not in source.text.lower()
    if board and names_no_board and not recognisers.is_ascii_map(source):
        return read_position(list(enumerate(source.lines, 1)), board.board, source.file)

    game = require_game(ReadOptions(None, {}, "diplomacy").read(source), Game, file)
    if errors(game.diagnostics):
        raise DamagedError(*game.diagnostics)
    console.report(game.diagnostics)
    if board and board.board != game.board:
        raise click.UsageError(f"{file} is on another board: leave out --board.")
    with errors_about(file):
        require_playable(game[-1])
    return game[-1]


@diplomacy.command(cls=SectionedCommand, game="diplomacy")
@click.option("--board", default="standard", metavar="NAME|FILE", help="A built-in board or a map.")
@click.option(
    "--from", "start", type=options.PATH, metavar="POSITION", help="Begin at this position."
)
@click.option("--rules", default=DEFAULT, metavar="EDITION", help=_RULES_HELP)
@options.drawing
@options.destinations(MAP_EXTENSIONS)
def new(
    board: str, start: str | None, rules: str, drawing: DrawOptions, destinations: list[Destination]
) -> None:
    """Draw the first position of a game. As text, it is a game file.

    \b
    Example: warroom diplomacy new -o game.txt
    Example: warroom diplomacy new --from puzzle.txt --rules 1971 -o game.txt
    """
    from warroom.diplomacy.opening import start_with_warnings

    kinds = choose_kinds(destinations, "json")
    position, warnings = start_with_warnings(board)
    console.report(warnings)
    if start is not None:
        position = _position_in(start, position if console.is_given("board") else None)
    if not console.is_given("rules"):
        write_position(_as_game(position), 0, drawing, kinds)
        return

    from warroom.diplomacy.running.head import Head

    if "text" not in kinds.values() or drawing.around is not None:
        raise click.UsageError("Only a whole map in text keeps --rules: write to a .txt file.")
    head = Head([f"Rules: {edition(rules).name}"], position)
    game_file = "\n".join(head.redrawn(position, drawing))
    contents: dict[str | None, output.Chunks] = {}
    for destination, kind in kinds.items():
        if kind == "text":
            contents[destination.path] = [game_file]
        else:
            picture = render_position(_as_game(position), 0, drawing, kind, destination)
            contents[destination.path] = [picture]
    output.write_all(contents)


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
    from warroom.diplomacy.reports.results import PhaseReport, report

    kinds = choose_kinds(destinations, "json")
    game = require_game(open_game(file, ReadOptions(read_as, {}, "diplomacy"), which), Game, file)
    if at == "end" and any(one.code == codes.NEWEST_MAP_DAMAGED for one in game.diagnostics):
        message = "the position cannot be played: its map is damaged"
        raise WarroomError(Diagnostic(codes.UNPLAYABLE_POSITION, message, file=file))
    if not console.is_given("rules") and game.extra.get("edition") in EDITIONS:
        rules = game.extra["edition"]
    sources = [source for name in letters for source in open_file(name)]

    with errors_about(file):
        before = game.turns[registry.present(game).find_position(at)].position
        after, results, diagnostics = adjudicate_letters(before, sources, rules)
    console.report(diagnostics)

    next_maps: dict[Destination, str | bytes] = {}
    for destination, kind in kinds.items():
        if kind == "json":
            next_maps[destination] = _json_text(after, results)
        else:
            next_maps[destination] = render_position(_as_game(after), 0, drawing, kind, destination)

    # A game master may keep the game in one file, which then holds only the latest map.
    replaceable = [
        path
        for (path, _, _), kind in kinds.items()
        if path
        and is_same_file(path, file)
        and _reads_back_whole(after, drawing, kind)
        and _has_only(before, path)
    ]

    printed: list[str | bytes] = []
    if format == "json":
        printed.append(_json_text(after, results))
    else:
        canvas = report(PhaseReport(before, after, results, rules.lower()), drawing.style == "list")
        printed.append(output.canvas_text(canvas, destinations[0].color))
    contents: dict[str | None, output.Chunks] = {None: printed}
    for destination, next_map in next_maps.items():
        if not output.is_stdout(destination.path):
            contents[destination.path] = [next_map]
        elif format != "json":
            printed += ["\n", next_map]
    output.write_all(contents, replaceable, is_report=len(contents) > 1)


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
    # The matrices are small, and on a busy machine NumPy's threads spend minutes waiting for each
    # other. NumPy reads this when it is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from warroom.diplomacy.lay_out import lay_out_board
    from warroom.layout.engine import LayoutOptions

    if math.isnan(effort):
        raise click.BadParameter("it is not a number.", param_hint="--effort")
    kinds = choose_kinds(destinations, "json")
    show_progress = partial(console.current_state().progress.update, "Laying out")
    source = next(open_file(file))
    box: Literal["full", "compact"] = "compact" if style == "compact" else "full"
    layout_options = LayoutOptions(box, width, seed, effort, show_progress)
    position, warnings = lay_out_board(source, variant, coords, layout_options)
    console.current_state().progress.clear()
    console.report(warnings)
    write_position(_as_game(position), 0, DrawOptions(style), kinds)
