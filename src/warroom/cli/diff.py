import click

from warroom.cli import console, inputs, options


@click.command()
@click.argument("file", type=options.PATH)
@click.argument("later_file", type=options.PATH, metavar="[FILE]", required=False)
@click.option("--from", "first", metavar="WHEN", help="The earlier position.")
@click.option("--to", "last", default="end", metavar="WHEN", help="The later position.")
@options.formats("text", "json")
@options.color
@options.game
@options.reading
def diff(
    file: str,
    later_file: str | None,
    first: str | None,
    last: str,
    format: str | None,
    color: str,
    game: str | None,
    reading: inputs.Reading,
) -> None:
    """Show what changed between two positions.

    With one file, --from is by default the position before --to. With two, --from is in the first
    and --to in the second, and both are by default the end.

    \b
    Example: warroom diff game.json --from S1902M --to S1903M
    """
    record = inputs.open_record(file, reading, game)
    later = record if later_file is None else inputs.open_record(later_file, reading, game)
    if later.game != record.game:
        raise click.UsageError(f"{file} and {later_file} are not records of the same game.")
    with inputs.about(later_file or file):
        index = later._index(last)
    with inputs.about(file):
        if first is None and later_file is None:
            if index == 0:
                raise click.UsageError("No position comes before this one: give a second FILE.")
            before = record[index - 1]
        else:
            before = record.at(first or "end")
        text, data = before._difference(later[index])
    console.write(
        [console.as_json(data) + "\n" if format == "json" else console.rendered(text, color)]
    )
