"""The top-level command, which finds the subcommand and sets the exit status."""

import atexit
import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from warroom import __version__, registry
from warroom.cli import console
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, WarroomError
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


class _Terminated(BaseException):
    """The command was told to stop by a signal."""


def _terminate(number: int, frame: object) -> None:
    raise _Terminated


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Treat SIGTERM like Ctrl-C, so that workers are stopped and unfinished files are removed."""
    try:
        previous = signal.signal(signal.SIGTERM, _terminate)
    except ValueError:
        # Only a program's main thread can have signals.
        yield
        return
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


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

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # --help and --version print while the arguments are parsed.
        try:
            return super().parse_args(ctx, args)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.UsageError(f"Cannot write the output: {error.strerror}.") from error

    def invoke(self, ctx: click.Context) -> Any:
        console.collect_garbage_rarely()
        # Otherwise Python would scan every object once more as it exits.
        atexit.register(gc.freeze)
        state = ctx.obj = console.CommandState()
        try:
            with _stopping_cleanly():
                self._run_command(ctx, state)
        except BrokenPipeError:
            console.discard(sys.stdout)
        except OSError as error:
            message = str(error.strerror or error)
            console.report([Diagnostic(codes.UNWRITABLE_OUTPUT, message, file=error.filename)])
            state.exit_status = console.FAILED
        except MemoryError:
            message = "this computer has too little memory for that"
            console.report([Diagnostic(codes.OVER_LIMIT, message)])
            state.exit_status = console.FAILED
        except KeyboardInterrupt:
            state.exit_status = console.INTERRUPTED
        except _Terminated:
            state.exit_status = console.TERMINATED
        finally:
            state.progress.clear()
        ctx.exit(state.exit_status)

    def _run_command(self, ctx: click.Context, state: console.CommandState) -> None:
        try:
            super().invoke(ctx)
        except DamagedError as error:
            console.report(error.diagnostics)
            state.exit_status = console.FOUND_ERRORS
        except WarroomError as error:
            console.report(error.diagnostics)
            state.exit_status = console.FAILED
        if sys.stdout is not None:
            sys.stdout.flush()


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
