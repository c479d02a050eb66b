"""The `warroom globalwar` commands."""

import os
from typing import TYPE_CHECKING

import click

from warroom import __version__
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.cli import console, options, output
from warroom.cli.rendering import make_replay

if TYPE_CHECKING:
    from warroom.globalwar.bulletin.contents import Bulletin


@click.group()
def globalwar() -> None:
    """Write a sysop's bulletin for Global War, or work out odds.

    \b
    Example: warroom globalwar odds 5 5
    """


@globalwar.command()
@click.argument("attackers", type=int)
@click.argument("defenders", type=int, nargs=-1, required=True)
@options.result_format("text", "json")
def odds(attackers: int, defenders: tuple[int, ...], format: str | None) -> None:
    """Work out the chance of winning an attack.

    The attack is fought to the last army. ATTACKERS does not include the army that stays behind.
    Several DEFENDERS are a chain of countries, which are attacked in turn, leaving one army in
    each.

    \b
    Example: warroom globalwar odds 5 5
    Example: warroom globalwar odds 12 3 2 5
    """
    from warroom.globalwar.reports.odds import OddsReport

    report = OddsReport(attackers, defenders)
    if format == "json":
        output.write([output.json_text(report.as_dict()), "\n"])
    else:
        output.write([str(report), "\n"])


def _web_pages(contents: "Bulletin", path: str) -> dict[str | None, output.Chunks]:
    """The index, and the replay pages beside it that are missing or out of date."""
    from warroom.globalwar.bulletin import pages
    from warroom.globalwar.bulletin.index import index_values
    from warroom.outputs.page.bulletin import render_index
    from warroom.outputs.page.document import render_page

    folder, index_name = os.path.split(path)
    stem, _ = os.path.splitext(index_name.removesuffix(".gz"))
    names = pages.page_names(contents.games, stem)
    files: dict[str | None, output.Chunks] = {path: [render_index(index_values(contents, names))]}
    for summary, name in console.with_progress(names.items(), "page"):
        page_path = os.path.join(folder, name)
        game = pages.for_the_public(summary.game)
        stamp = pages.stamp(summary.name, game, __version__)
        if pages.has_stamp(page_path, stamp):
            continue
        replay = make_replay(summary.name, game, range(len(game)), DrawOptions(ATLAS), None, False)
        files[page_path] = [render_page(replay), stamp]
    return files


def _text_bulletin(contents: "Bulletin", kind: str, color: str, path: str | None) -> str | bytes:
    from warroom.globalwar.bulletin.screens import draw
    from warroom.outputs.ansi import render_ans, render_asc

    if kind == "text":
        return output.canvas_text(draw(contents, is_for_bbs=False), color, path)
    rows = draw(contents, is_for_bbs=True).rows()
    return render_ans(rows) if kind == "ans" else render_asc(rows)


@globalwar.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False))
@options.output_paths(".txt .asc .ans .html")
@click.option(
    "--archive",
    type=click.Path(file_okay=False),
    metavar="DIR",
    help="Keep a copy of each finished game here, and count the copies in the league.",
)
@options.color
def bulletin(folder: str, paths: list[str | None], archive: str | None, color: str) -> None:
    """Write a bulletin about every game in a folder, with a league.

    FOLDER is Global War's own folder. An .asc or .ans file is for a BBS. An .html file is an index,
    and a replay page for each game is written beside it.

    \b
    Example: warroom globalwar bulletin gwar/ -o war.asc -o war.ans -o war.html --archive old/
    """
    from warroom.globalwar.bulletin.contents import gather
    from warroom.outputs.saving import save

    kinds = {
        path: output.choose_format(path, None, ("text", "asc", "ans", "html")) for path in paths
    }
    contents = gather(folder, archive)
    console.report(contents.diagnostics)
    # The archive comes first, because a finished game may be gone by the next run. A copy that was
    # read is replaced only by a fuller one, so it needs no protection as an input.
    save({path: [record] for path, record in contents.archive_files.items()})

    files: dict[str | None, output.Chunks] = {}
    for path, kind in kinds.items():
        if path and kind == "html":
            files |= _web_pages(contents, path)
        else:
            files[path] = [_text_bulletin(contents, kind, color, path)]
    output.write_all(files)
