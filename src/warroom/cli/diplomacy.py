import math
import os
from typing import Literal

import click

from warroom.cli import console, files, inputs, options
from warroom.core.view import View

_GAME = "diplomacy"
_EDITIONS = "datc (the default), 1971, 1982, 2000, 2023 or webdiplomacy."


@click.group()
def diplomacy() -> None:
    """Begin a game of Diplomacy, play a phase, or draw a variant.

    \b
    Example: warroom diplomacy new -o map.txt
    """


@diplomacy.command()
@click.option("--board", default="standard", metavar="NAME|FILE", help="A built-in board or a map.")
@options.view
@options.destination(files.MAP_ENDINGS)
def new(board: str, view: View, to: files.Destination) -> None:
    """Draw the map on which a game begins.

    \b
    Example: warroom diplomacy new -o spring-1901.txt
    """
    from warroom.diplomacy.opening import start_with_warnings

    kind = to.kind("json")
    console.status().inputs.append(board)
    position, warnings = start_with_warnings(board)
    console.report(warnings)
    console.write(files.position_file(position, _GAME, view, kind, to), to.output)


@diplomacy.command()
@click.argument("file", type=options.PATH, metavar="POSITION")
@click.argument("letters", type=options.PATH, metavar="ORDERS...", nargs=-1)
@click.option("--at", default="end", metavar="WHEN", help="The phase to play, in a saved game.")
@click.option("--rules", default="datc", metavar="EDITION", help=_EDITIONS)
@options.formats("text", "json")
@options.destination(files.MAP_ENDINGS)
@options.view
@options.game
@options.read_as
def adjudicate(
    file: str,
    letters: tuple[str, ...],
    at: str,
    rules: str,
    format: str | None,
    to: files.Destination,
    view: View,
    game: str | None,
    read_as: str | None,
) -> None:
    """Play one phase by the players' letters.

    The next map follows the report of results, unless -o gives it a file. Of two orders for one
    unit the later stands, so give the newest letter last.

    \b
    Example: warroom diplomacy adjudicate map.txt orders/*.txt -o next.txt
    """
    from warroom.diplomacy import Position
    from warroom.diplomacy.adjudication import adjudicate_letters
    from warroom.diplomacy.reports.results import report

    kind, output, color = to.kind("json"), to.output, to.color
    record = inputs.open_record(file, inputs.Reading(read_as, {}), game)
    console.status().inputs += letters
    texts = [source for name in letters for source in inputs.open_sources(name)]
    with inputs.about(file):
        position = record.at(at)
        if not isinstance(position, Position):
            raise click.UsageError(f"{file} is no position of Diplomacy.")
        after, results, faults = adjudicate_letters(position, texts, rules)
    console.report(faults)
    data = console.as_json(after.as_dict() | {"results": [r._asdict() for r in results]}) + "\n"
    has_file = output not in (None, "-")
    drawn = [data] if kind == "json" else files.position_file(after, _GAME, view, kind, to)
    if has_file:
        # A game master may keep the game in one file, which then has only the last map.
        is_the_map = len(record) == 1 and os.path.realpath(file) == os.path.realpath(output or "")
        styles = ("full", "compact", *("glance", "inline") * after.board._is_built_in)
        is_drawn_whole = kind in ("text", "ans") and view.style in styles and not view.around
        console.write(drawn, output, is_whole=is_the_map and (kind == "json" or is_drawn_whole))
    if format == "json":
        console.write([data])
    else:
        told = console.rendered(report(position, after, results, rules.lower()), color)
        console.write([told] if has_file else [told, "\n", *drawn])


@diplomacy.command()
@click.argument("file", type=options.PATH, metavar="BOARD")
@click.option("--variant", metavar="NAME", help="Which of a jDip file's variants.")
@click.option(
    "--coords", type=options.PATH, metavar="FILE|none", help="An SVG, or lines such as: PAR 120 400"
)
@click.option("--style", type=options.choice("full", "compact"), default="full", help="The boxes.")
@click.option("--width", type=click.IntRange(1, 2000), metavar="N", help="The most columns.")
@click.option(
    "--seed", type=click.IntRange(0), default=0, metavar="N", help="Gives another picture."
)
@click.option(
    "--effort",
    type=click.FloatRange(0.01, 100),
    default=1,
    metavar="N",
    help="2 takes twice as long as 1, for a smaller picture.",
)
@options.destination(files.MAP_ENDINGS)
def layout(
    file: str,
    variant: str | None,
    coords: str | None,
    style: Literal["full", "compact"],
    width: int | None,
    seed: int,
    effort: float,
    to: files.Destination,
) -> None:
    """Draw a variant's board as an exact map.

    BOARD is a .map file, jDip's variants.xml, a list of borders, or a map.

    \b
    Example: warroom diplomacy layout modern.map -o modern.txt
    """
    from warroom.diplomacy.variants.drafting import draft
    from warroom.layout.engine import Wishes

    def show(done: float) -> None:
        console.show_progress(f"Laying out: {done:.0%}")

    if math.isnan(effort):
        raise click.BadParameter("it is no number.", param_hint="--effort")
    kind = to.kind("json")
    console.status().inputs += [file, coords or file]
    source = next(inputs.open_sources(file))
    position, warnings = draft(source, variant, coords, Wishes(style, width, seed, effort, show))
    console.show_progress()
    console.report(warnings)
    console.write(files.position_file(position, _GAME, View(style), kind, to), to.output)
