"""Turn the text records of conquest games into maps that anyone can read, print or mail."""

from warroom.api import dumps, load, load_all, loads, render
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import ReadError, WarroomError
from warroom.interfaces.records import Position, Record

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
    "render",
]
