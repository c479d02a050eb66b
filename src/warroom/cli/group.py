"""The top-level command, which finds the subcommand and sets the exit status."""

import atexit
import gc
import os
import sys
from typing import Any

import click

from warroom import __version__, registry
from warroom.cli import console
from warroom.cli.signals import exiting_on_signals
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.inputs.files import collecting_opened_paths
from warroom.text.words import closest

_COMMANDS = ["demo", "show", "replay", "view", "diff", "stats", "check", "convert", *registry.GAMES]


def _import_command(name: str) -> click.Command | None:
    """Import only the command that is run, so that it starts quickly."""
    command: click.Command
    match name:
        case "demo":
            from warroom.cli.commands.demo import demo as command
        case "show":
            from warroom.cli.commands.show import show as command
        case "replay":
            from warroom.cli.commands.replay import replay as command
        case "view":
            from warroom.cli.commands.view import view as command
        case "diff":
            from warroom.cli.commands.diff import diff as command
        case "stats":
            from warroom.cli.commands.stats import stats as command
        case "check":
            from warroom.cli.commands.check import check as command
        case "convert":
            from warroom.cli.commands.convert import convert as command
        case "diplomacy":
            from warroom.cli.commands.diplomacy import diplomacy as command
        case "globalwar":
            from warroom.cli.commands.globalwar import globalwar as command
        case "empire":
            from warroom.cli.commands.empire import empire as command
        case _:
            return None
    return command


def _suggest_command(typed: str) -> str | None:
    """The command that was probably meant. `adjudicate` gives `diplomacy adjudicate`."""
    known = {name: name for name in _COMMANDS}
    for game in registry.GAMES:
        group = _import_command(game)
        if isinstance(group, click.Group):
            for name in group.commands:
                known[name] = f"{game} {name}"
    match = closest(typed, known)
    return known[match] if match else None


class _MainGroup(click.Group):
    """Imports commands lazily, and turns every way of ending into an exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = _import_command(cmd_name)
        is_completing = ctx.resilient_parsing
        if command is None and not is_completing and (meant := _suggest_command(cmd_name)):
            ctx.fail(f"No such command {cmd_name!r}. Did you mean {meant!r}?")
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        if sys.stderr is None:
            # It is closed, and click would print its errors among the results instead.
            sys.stderr = open(os.devnull, "w", errors="replace")  # noqa: SIM115
        try:
            return super().main(*args, **kwargs)
        except OSError as error:
            # Outside any command, click could not print its help, or that the usage is wrong.
            console.discard(sys.stdout)
            console.print_to_stderr(f"Error: cannot write the output: {error.strerror}")
            sys.exit(console.FAILED)

    def invoke(self, ctx: click.Context) -> Any:
        console.collect_garbage_rarely()
        # Otherwise Python would scan every object once more as it exits.
        atexit.register(gc.freeze)
        with collecting_opened_paths() as inputs, exiting_on_signals():
            state = ctx.obj = console.CommandState(inputs)
            self._run_command(ctx, state)
        ctx.exit(state.exit_status)

    def _run_command(self, ctx: click.Context, state: console.CommandState) -> None:
        try:
            super().invoke(ctx)
        except WarroomError as error:
            console.report(error.diagnostics)
            is_damaged = isinstance(error, DamagedError)
            state.exit_status = console.FOUND_ERRORS if is_damaged else console.FAILED
        except BrokenPipeError:
            console.discard(sys.stdout)
        except OSError as error:
            console.discard(sys.stdout)
            message = str(error.strerror or error)
            console.report([Diagnostic(codes.UNWRITABLE_OUTPUT, message, file=error.filename)])
            state.exit_status = console.FAILED
        except MemoryError:
            message = "this computer has too little memory for that"
            console.report([Diagnostic(codes.OVER_LIMIT, message)])
            state.exit_status = console.FAILED
        except KeyboardInterrupt:
            state.exit_status = console.INTERRUPTED
        finally:
            state.progress.clear()


@click.group(cls=_MainGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="warroom")
def main() -> None:
    """Turn the text records of conquest games into maps that anyone can read, print or mail.

    A file's game and format are recognised from its content. Give - as a FILE to read standard
    input. Files that are compressed with gzip need no unpacking.

    \b
    Example: warroom demo
    Completion: eval "$(_WARROOM_COMPLETE=bash_source warroom)"
    """
