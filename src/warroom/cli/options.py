"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from warroom.cli.files import Destination
from warroom.cli.inputs import Reading
from warroom.core.view import BORDERS, OWNERS, STYLES, View
from warroom.core.words import closest
from warroom.formats import GAMES, READABLE

Command = Callable[..., None]

# It lets a shell complete the name. Whether the file can be read is for the reader to say.
PATH = click.Path(readable=False, allow_dash=True)


class _Choice(click.Choice[str]):
    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        meant = closest(str(value), self.choices)
        return super().get_invalid_choice_message(value, ctx) + f" Did you mean {meant!r}?" * bool(
            meant
        )


def choice(*names: str) -> click.Choice[str]:
    return _Choice(names, case_sensitive=False)


game = click.option(
    "--game",
    metavar="N|ID",
    help="In a file with a game a line, the Nth game or the one with this id.",
)
output = click.option("-o", "--output", type=PATH, metavar="OUT", help="Write to this file.")
color = click.option(
    "--color",
    type=choice("auto", "always", "never"),
    default="auto",
    help="Colour is added only on a terminal, unless NO_COLOR is set.",
)
read_as = click.option(
    "--as", "read_as", type=choice(*READABLE), help="Read as this format, whatever it looks like."
)
jobs = click.option(
    "--jobs", type=click.IntRange(min=1), default=1, metavar="N", help="Use this many processes."
)


def formats(*names: str) -> Callable[[Command], Command]:
    return click.option("--format", type=choice(*names), help="How to write the result.")


def destination(endings: str) -> Callable[[Command], Command]:
    """`-o`, `--color` and `--paper`, which the command gets as one `to`."""
    file = click.option(
        "-o", "--output", type=PATH, metavar="OUT", help=f"Write to this file: {endings}"
    )
    paper = click.option(
        "--paper", type=choice("a4", "letter"), default="a4", help="For a PDF. A4 is the default."
    )

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_destination(output: str | None, color: str, paper: str, **options: Any) -> None:
            command(to=Destination(output, color, paper), **options)

        return file(paper(color(with_destination)))

    return decorate


def story(command: Command) -> Command:
    player = click.option("--player", metavar="WHO", help="Keep only what this player did.")
    help = "Add the players' messages, private ones too."
    return player(click.option("--messages", is_flag=True, help=help)(command))


def reading(command: Command) -> Command:
    """`--as` and each game's own options, which the command gets as one `reading`."""
    own = [(game.title, option) for game in GAMES.values() for option in game.options]

    @wraps(command)
    def with_reading(read_as: str | None, **options: Any) -> None:
        given = {name: value for _, (name, _, _) in own if (value := options.pop(name))}
        command(reading=Reading(read_as, given), **options)

    decorated: Command = with_reading
    for title, (name, metavar, help) in reversed(own):
        # Were it told that an option is no flag, click would let it go without a value.
        kind: dict[str, Any] = {"metavar": metavar} if metavar else {"is_flag": True}
        kind |= {"type": PATH} if metavar == "FILE" else {}
        add = click.option(f"--{name}", help=f"{title}: {help}", **kind)
        decorated = add(decorated)
    return read_as(decorated)


_VIEW = (
    click.option("--style", type=choice(*STYLES), default="full", help="How to draw the map."),
    click.option("--around", metavar="PLACE", help="Show one place and its neighbours."),
    click.option("--layer", metavar="LAYER", help="What to show, if a map has several layers."),
    click.option(
        "--border",
        default="wave",
        metavar="BORDER",
        help=f"The frame of full boxes: {', '.join(BORDERS)}, or a corner, a top and a side.",
    ),
    click.option(
        "--owners", type=choice(*OWNERS), default="numbers", help="Powers as numbers or initials."
    ),
    click.option("--mark-coasts", is_flag=True, help="Put ~ in the full boxes of coastal land."),
)


def view(command: Command) -> Command:
    """The options for drawing a map, which the command gets as one `view`."""

    @wraps(command)
    def with_view(**options: Any) -> None:
        chosen = {name: options.pop(name) for name in View.__dataclass_fields__}
        command(view=View(**chosen), **options)

    decorated: Command = with_view
    for option in reversed(_VIEW):
        decorated = option(decorated)
    return decorated
