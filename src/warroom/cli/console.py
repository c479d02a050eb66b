"""The state of the running command: its exit status, its progress, and the files it has read."""

import gc
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TextIO, TypeVar

import click
from click.core import ParameterSource

from warroom.cli.progress import ProgressLine
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.text.words import count

_T = TypeVar("_T")

# Exit statuses
FOUND_ERRORS = 1
FAILED = 2
INTERRUPTED = 130


class CommandState:
    """The state of the running command.

    `inputs` are the paths of the files that were read, which no output may replace. Standard input
    is `-`.
    """

    def __init__(self, inputs: set[str]) -> None:
        self.exit_status = 0
        self.inputs = inputs
        self.progress = ProgressLine()


def current_state() -> CommandState:
    """The state of the command that is running."""
    state: CommandState = click.get_current_context().obj
    return state


def is_given(option: str) -> bool:
    """True if the user gave an option, even with its default value."""
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT


def exit_with_at_least(status: int) -> None:
    """Raise the exit status to this, unless it is higher already."""
    state = current_state()
    state.exit_status = max(state.exit_status, status)


def collect_garbage_rarely() -> None:
    """A record is many small objects with no cycles, which the collector would scan in vain."""
    gc.set_threshold(100_000)


def with_progress(items: Iterable[_T], noun: str) -> Iterator[_T]:
    """Yield the items, and show how many there have been."""
    progress = current_state().progress
    for number, item in enumerate(items, 1):
        progress.update(count(number, noun))
        yield item
    progress.clear()


def report(diagnostics: Iterable[Diagnostic]) -> None:
    """Print diagnostics on standard error. An error among them sets the exit status."""
    for diagnostic in diagnostics:
        if diagnostic.severity == "error":
            exit_with_at_least(FOUND_ERRORS)
        note(str(diagnostic))


def note(text: str) -> None:
    """Print a line on standard error, in place of any progress."""
    current_state().progress.clear()
    print_to_stderr(text)


def print_to_stderr(text: str) -> None:
    """Print a line. If standard error cannot be written, the command still goes on."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO | None) -> None:
    """Give up on a stream. Python flushes once more as it exits, and would fail in the same way."""
    if stream is not None:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
