"""The `warroom` command: a thin shell over the library, with one module a command."""

import os
import sys
from importlib import import_module
from typing import Any

import click

import warroom
from warroom.cli import console
from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import DamagedError, WarroomError
from warroom.core.words import closest
from warroom.formats import GAMES

_COMMANDS = ("demo", "show", "replay", "view", "diff", "stats", "check", "convert", *GAMES)
_INTERRUPTED = 130


class _Commands(click.Group):
    """Imports a command only when it is used, and turns every ending into an exit code."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS:
            command: click.Command = getattr(import_module(f"warroom.cli.{cmd_name}"), cmd_name)
            return command
        if not ctx.resilient_parsing and (meant := closest(cmd_name, _COMMANDS)):
            ctx.fail(f"No such command {cmd_name!r}. Did you mean {meant!r}?")
        return None

    def invoke(self, ctx: click.Context) -> Any:
        status = ctx.obj = console.Status()
        try:
            try:
                super().invoke(ctx)
            except WarroomError as error:
                console.report(error.diagnostics)
                status.code = 1 if isinstance(error, DamagedError) else 2
            sys.stdout.flush()
        except BrokenPipeError:
            # Python flushes once more as it exits, and would complain of the same pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except MemoryError:
            console.report([Diagnostic("WR003", "this computer has too little memory for that")])
            status.code = 2
        except KeyboardInterrupt:
            status.code = _INTERRUPTED
        ctx.exit(status.code)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(warroom.__version__, prog_name="warroom")
def main() -> None:
    """Turn the text records of conquest games into maps that anyone can read, print or mail.

    A file's game and format are recognised from its content. A FILE of - is standard input, and
    gzip files are read as they are.

    \b
    Example: warroom demo
    Completion: eval "$(_WARROOM_COMPLETE=bash_source warroom)"
    """
