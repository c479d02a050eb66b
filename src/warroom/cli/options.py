"""The options that several commands share."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeAlias

import click

from warroom import registry
from warroom.canvas.options import BORDERS, OWNERS, STYLES, DrawOptions
from warroom.cli.help_sections import GameOption
from warroom.cli.input_files import ReadOptions
from warroom.cli.rendering import Destination
from warroom.inputs.formats import readable_names
from warroom.interfaces.plugin import FlagOption, ValueOption
from warroom.text.words import closest
from warroom.writing import PAPERS

Callback: TypeAlias = Callable[..., None]
Decorator: TypeAlias = Callable[[Callback], Callback]

# This type lets a shell complete the name. The reader says whether the file can be read.
PATH = click.Path(readable=False, allow_dash=True)


class Choice(click.Choice[str]):
    """A choice in any case, with a suggestion for a typo. Errors list only the `shown` choices."""

    def __init__(self, *names: str, shown: Sequence[str] | None = None) -> None:
        super().__init__(names, case_sensitive=False)
        self._shown = shown or names

    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        message = click.Choice(self._shown).get_invalid_choice_message(value, ctx)
        if meant := closest(str(value), self._shown):
            message += f" Did you mean {meant!r}?"
        return message


def _add_options(command: Callback, options: Sequence[Decorator]) -> Callback:
    """Add options so that `--help` lists them in this order."""
    for option in reversed(options):
        command = option(command)
    return command


which_game = click.option(
    "--game",
    "which",
    metavar="N|ID",
    help="In a file of many games, read the Nth game, or the one with this id.",
)
color = click.option(
    "--color",
    type=Choice("auto", "always", "never"),
    default="auto",
    help="With auto, colour is used on a terminal, unless NO_COLOR is set.",
)
jobs = click.option(
    "--jobs", type=click.IntRange(min=1), default=1, metavar="N", help="Use this many processes."
)


def _paths_or_stdout(
    ctx: click.Context, option: click.Parameter, paths: tuple[str, ...]
) -> list[str | None]:
    return list(dict.fromkeys(paths)) or [None]


def output_paths(extensions: str = "") -> Decorator:
    """Add `-o`, which the command gets as a list of `paths`. With no `-o`, that is `[None]`."""
    help = "Write to this file. Repeat it to write several."
    return click.option(
        "-o",
        "--output",
        "paths",
        type=PATH,
        metavar="OUT",
        multiple=True,
        callback=_paths_or_stdout,
        help=f"{help} It may end in {extensions}" if extensions else help,
    )


def result_format(*names: str) -> Decorator:
    """Add `--format`, with these choices."""
    return click.option("--format", type=Choice(*names), help="How to write the result.")


def read_as(game: str | None = None) -> Decorator:
    """Add `--as`. A command for one `game` lists only that game's formats."""
    shown = registry.READABLE_FORMATS
    if game is not None:
        shown = readable_names([registry.GAMES[game].formats])
    return click.option(
        "--as",
        "read_as",
        type=Choice(*registry.READABLE_FORMATS, shown=shown),
        metavar="FORMAT",
        help=f"Read the file as this format, whatever it looks like: {', '.join(shown)}.",
    )


def story(command: Callback) -> Callback:
    """Add `--player` and `--messages`."""
    player = click.option("--player", metavar="WHO", help="Keep only what this player did.")
    messages = click.option(
        "--messages", is_flag=True, help="Add the players' messages, including private ones."
    )
    return _add_options(command, [player, messages])


def destinations(extensions: str) -> Decorator:
    """Add `-o`, `--paper` and `--color`, which the command gets as a list of `destinations`."""
    paper = click.option(
        "--paper", type=Choice(*PAPERS), default="a4", help="For a PDF. A4 is the default."
    )

    def decorate(command: Callback) -> Callback:
        @wraps(command)
        def with_destinations(
            paths: list[str | None], color: str, paper: str, **others: Any
        ) -> None:
            command(destinations=[Destination(path, color, paper) for path in paths], **others)

        return _add_options(with_destinations, [output_paths(extensions), paper, color])

    return decorate


def _game_option(game: str, option: ValueOption[Any] | FlagOption[Any]) -> Decorator:
    flag = f"--{option.name}"
    if isinstance(option, FlagOption):
        return click.option(flag, cls=GameOption, game=game, is_flag=True, help=option.help)
    kind = PATH if option.is_file else click.STRING
    return click.option(
        flag, cls=GameOption, game=game, type=kind, metavar=option.metavar, help=option.help
    )


def reading(game: str | None = None) -> Decorator:
    """Add `--as` and every game's own options, which the command gets as one `reading`."""
    names = []
    options = [read_as(game)]
    for plugin in registry.GAMES.values():
        for option in plugin.options:
            names.append(option.name)
            options.append(_game_option(plugin.name, option))

    def decorate(command: Callback) -> Callback:
        @wraps(command)
        def with_reading(read_as: str | None, **others: Any) -> None:
            given = {}
            for name in names:
                if value := others.pop(name):
                    given[name] = value
            command(reading=ReadOptions(read_as, given, game), **others)

        return _add_options(with_reading, options)

    return decorate


_DRAWING_OPTIONS = [
    click.option("--style", type=Choice(*STYLES), default="full", help="How to draw the map."),
    click.option("--around", metavar="PLACE", help="Show one place and its neighbours."),
    click.option(
        "--border",
        default="wave",
        metavar="BORDER",
        help=f"The frame of full boxes: {', '.join(BORDERS)}, or a corner, a top and a side.",
    ),
    click.option(
        "--owners",
        cls=GameOption,
        game="diplomacy",
        type=Choice(*OWNERS),
        default="numbers",
        help="Show powers as numbers or as initials.",
    ),
    click.option(
        "--mark-coasts",
        cls=GameOption,
        game="diplomacy",
        is_flag=True,
        help="Put ~ in the full boxes of coastal land.",
    ),
    click.option(
        "--layer",
        cls=GameOption,
        game="empire",
        metavar="LAYER",
        help="What to show in each sector, such as civ or eff.",
    ),
]


def drawing(command: Callback) -> Callback:
    """Add the options for drawing a map, which the command gets as one `drawing`."""

    @wraps(command)
    def with_drawing(
        style: str,
        around: str | None,
        border: str,
        owners: str,
        mark_coasts: bool,
        layer: str | None,
        **others: Any,
    ) -> None:
        command(drawing=DrawOptions(style, around, border, owners, mark_coasts, layer), **others)

    return _add_options(with_drawing, _DRAWING_OPTIONS)
