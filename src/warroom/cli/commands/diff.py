"""`warroom diff`, which compares two positions."""

import click

from warroom import registry
from warroom.cli import options, output
from warroom.cli.help_sections import SectionedCommand
from warroom.cli.input_files import ReadOptions, errors_about, open_game


@click.command(cls=SectionedCommand)
@click.argument("file", type=options.PATH)
@click.argument("later_file", type=options.PATH, metavar="[FILE]", required=False)
@click.option("--from", "first", metavar="WHEN", help="The earlier position.")
@click.option("--to", "last", default="end", metavar="WHEN", help="The later position.")
@options.result_format("text", "json")
@options.color
@options.which_game
@options.reading()
def diff(
    file: str,
    later_file: str | None,
    first: str | None,
    last: str,
    format: str | None,
    color: str,
    which: str | None,
    reading: ReadOptions,
) -> None:
    """Show what changed between two positions.

    With one file, --from defaults to the position before --to. With two files, --from is in the
    first and --to is in the second, and both default to the end.

    \b
    Example: warroom diff game.json --from S1902M --to S1903M
    """
    earlier_game = open_game(file, reading, which)
    later_game = earlier_game if later_file is None else open_game(later_file, reading, which)
    if later_game.game != earlier_game.game:
        raise click.UsageError(f"{file} and {later_file} are not records of the same game.")
    earlier = registry.present(earlier_game)
    later = registry.present(later_game)

    with errors_about(later_file or file):
        later_index = later.find_position(last)
    with errors_about(file):
        if first is not None or later_file is not None:
            index = earlier.find_position(first or "end")
        elif later_index > 0:
            index = later_index - 1
        else:
            raise click.UsageError("No position comes before this one: give a second FILE.")
        difference = earlier.diff(index, later, later_index)

    if format == "json":
        output.write([output.json_text(difference.data), "\n"])
    else:
        output.write([output.canvas_text(difference.text, color)])
