"""Keeping an output from replacing a file that holds more than it does."""

import os
import stat
import sys

from warroom import registry
from warroom.cli import console
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.inputs.files import collecting_opened_paths, open_source

# The history of a thousand phases on a large board is much smaller than this.
_LARGEST_ONLY_COPY = 2**25


def is_same_file(path: str, name: str) -> bool:
    """True if an output's path leads to the same file as an input's name, which may be `-`."""
    if path == "-":
        return False
    try:
        read = os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name)
        return stat.S_ISREG(read.st_mode) and os.path.samestat(read, os.stat(path))
    except (OSError, ValueError, AttributeError):
        # One of the two is missing, or standard input is closed.
        return False


def _is_only_copy(path: str) -> bool:
    """True if a file is in a format that only its own commands may change."""
    if os.path.getsize(path) > _LARGEST_ONLY_COPY:
        return False
    try:
        # Looking into an output does not make it an input.
        with collecting_opened_paths():
            source = open_source(path)
    except WarroomError:
        return False
    if source.is_png or source.is_json or not source.is_text:
        return False
    formats = [one for table in registry.FORMAT_TABLES for one in table.text if one.is_only_copy]
    return any(one.recognise and one.recognise(source) for one in formats)


def require_replaceable(path: str, loses_nothing: bool) -> None:
    """Raise WarroomError if a path is that of a game's history or of an input.

    An input may be replaced if that `loses_nothing`, and the command has found no errors.
    """
    if not os.path.isfile(path):
        return
    state = console.current_state()
    is_input = any(is_same_file(path, name) for name in state.inputs)
    remedy = "write to another name"
    if _is_only_copy(path):
        message = "this file has the history of a game, which writing over it would lose"
    elif is_input and not loses_nothing:
        message = "this file is an input, and writing over it would lose some of what it holds"
    elif is_input and state.exit_status:
        message = "this file is an input, and is left as it is because of the errors above"
        remedy = "correct them, or write to another name"
    else:
        return
    raise WarroomError(Diagnostic(codes.UNWRITABLE_OUTPUT, message, remedy, file=path))
