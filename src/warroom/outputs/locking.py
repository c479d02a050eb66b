"""Keeping two commands from changing one file at once."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Hold the only lock on a file, which ends with the process. Raises WarroomError if it is held.

    Windows has no such lock, so there this does nothing.
    """
    if sys.platform == "win32":
        yield
        return
    import fcntl

    with open(name, "rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # The other command may have just replaced the file that was opened here.
            is_free = os.path.samestat(os.fstat(file.fileno()), os.stat(name))
        except BlockingIOError:
            is_free = False
        if not is_free:
            message = "another command is changing this file"
            remedy = "wait for it to end, and look at the file before you try again"
            raise WarroomError(Diagnostic(codes.UNWRITABLE_OUTPUT, message, remedy, file=name))
        yield
