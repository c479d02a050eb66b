"""The `warroom` command: a thin shell over the library, with one module a command."""

import atexit
import gc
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
        known = {name: name for name in _COMMANDS}
        for game in GAMES:
            known |= {
                name: f"{game} {name}"
                for name in getattr(self.get_command(ctx, game), "commands", ())
            }
        if not ctx.resilient_parsing and (meant := closest(cmd_name, known)):
            ctx.fail(f"No such command {cmd_name!r}. Did you mean {known[meant]!r}?")
        return None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.UsageError(f"Cannot write the output: {error.strerror}.") from error

    def invoke(self, ctx: click.Context) -> Any:
        # Records and modules are many small objects that stay, which the collector would scan again
        # and again, and once more at the end.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        status = ctx.obj = console.Status()
        try:
            try:
                super().invoke(ctx)
            except WarroomError as error:
                console.report(error.diagnostics)
                status.code = 1 if isinstance(error, DamagedError) else 2
            if sys.stdout is not None:
                sys.stdout.flush()
        except BrokenPipeError:
            # Python flushes once more as it exits, and would complain of the same pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            console.report([Diagnostic("WR011", str(error.strerror or error), file=error.filename)])
            status.code = 2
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
