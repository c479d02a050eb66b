"""The built-in boards. Each is a data file that is its own picture, in the opening position."""

import pkgutil
from dataclasses import replace
from functools import cache

from warroom.core.errors import DamagedError
from warroom.diplomacy.board import Board
from warroom.diplomacy.maps.own_board import own_board
from warroom.diplomacy.maps.transcript import Transcript, sheets_in
from warroom.diplomacy.position import Position
from warroom.drawing.picture import Picture

NAMES = ("standard",)


def _transcript(file: str) -> Transcript:
    lines = (pkgutil.get_data(__name__, file) or b"").decode("ascii").splitlines()
    (sheet,), _ = sheets_in(file, lines)
    transcript = Transcript(sheet)
    if transcript.faults:
        raise DamagedError(*transcript.faults)
    return transcript


@cache
def opening(name: str) -> Position:
    transcript = _transcript(f"{name}.txt")
    return transcript.position(replace(own_board(transcript), _is_built_in=True))


def built_in(name: str) -> Board:
    return opening(name).board


@cache
def picture(name: str, style: str) -> Picture:
    """How a board is laid out in the `compact` or the `glance` style."""
    return _transcript(f"{name}-{style}.txt").picture()
