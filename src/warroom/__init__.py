"""Turn the text records of conquest games into maps that anyone can read, print or mail."""

from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import ReadError, WarroomError
from warroom.core.protocols import Position, Record
from warroom.loading import dumps, load, load_all, loads

__version__ = "0.1.0"

__all__ = [
    "Diagnostic",
    "Position",
    "ReadError",
    "Record",
    "WarroomError",
    "dumps",
    "load",
    "load_all",
    "loads",
]
