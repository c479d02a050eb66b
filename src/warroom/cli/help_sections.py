"""Listing each game's own options under its own heading in `--help`."""

from typing import Any

import click

from warroom import registry


class GameOption(click.Option):
    """An option that means something for only one game, which is named by `game`."""

    def __init__(self, *args: Any, game: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game


class SectionedCommand(click.Command):
    """A command whose help has a section for each game.

    A command that works on one `game` accepts the other games' options too, but does not list them.
    """

    def __init__(self, *args: Any, game: str | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str | None, list[tuple[str, str]]] = {None: []}
        for game in registry.GAMES:
            if self.game in (None, game):
                sections[game] = []

        for parameter in self.get_params(ctx):
            owner = parameter.game if isinstance(parameter, GameOption) else None
            if owner in sections and isinstance(parameter, click.Option):
                entry = parameter.get_help_record(ctx)
                if entry is not None:
                    sections[owner].append(entry)

        for owner, entries in sections.items():
            if entries:
                heading = "Options" if owner is None else f"{registry.GAMES[owner].title} options"
                with formatter.section(heading):
                    formatter.write_dl(entries)
