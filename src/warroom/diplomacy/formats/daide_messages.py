"""Splitting a log into messages in DAIDE, and reading their turns, units and orders.

A message is three-letter tokens in nested brackets: `NOW ( SPR 1901 ) ( AUS AMY BUD ) ...`.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from warroom.diagnostics.diagnostic import place_in_text
from warroom.diplomacy.formats.recorded_orders import Locator
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.orders import Action, Order, waiver
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.site_codes import board_location
from warroom.diplomacy.model.unit import ARMY, FLEET, Unit
from warroom.inputs.source import Source
from warroom.text.words import quoted

# A token, or what is inside a pair of brackets.
Term: TypeAlias = "str | list[Term]"

# A line's first command counts, and not one that is only quoted, as in `HUH ( NOW ... )`.
# Whatever a log puts in front of it is skipped.
_COMMAND = re.compile(r"\b(?:NOW|SCO|ORD|SUB|THX|NOT|MAP|YES|REJ|HUH|PRN|FRM|SND|HST|ADM)(?=\s*\()")
_TOKEN = re.compile(r"[()]|\w+")
_MOST_BRACKETS = 20
_PHASES = {"SPR": "S{}M", "SUM": "S{}R", "FAL": "F{}M", "AUT": "F{}R", "WIN": "W{}A"}
_KINDS = {"AMY": ARMY, "FLT": FLEET}
_COASTS = {"NCS": "NC", "SCS": "SC", "ECS": "EC", "WCS": "WC"}
_PLAIN_ORDERS: dict[str, Action] = {
    "HLD": "hold",
    "DSB": "disband",
    "REM": "disband",
    "BLD": "build",
}


class UnreadableError(Exception):
    """A message is not valid DAIDE for the board. The argument says why."""


class LoggedMessage(NamedTuple):
    """A command such as `NOW`, the text after it, and the line on which it begins."""

    command: str
    text: str
    line: int
    locate: Locator

    def terms(self) -> list[Term]:
        """What follows the command. Raises UnreadableError if its brackets do not match."""
        open_lists: list[list[Term]] = [[]]
        for token in _TOKEN.findall(self.text):
            if token == "(" and len(open_lists) < _MOST_BRACKETS:
                open_lists.append([])
            elif token == ")" and len(open_lists) > 1:
                closed = open_lists.pop()
                open_lists[-1].append(closed)
            elif token in "()":
                raise UnreadableError("the brackets of this message do not match")
            elif len(open_lists) > 1:
                open_lists[-1].append(token)
        if len(open_lists) > 1:
            raise UnreadableError("this message is cut short")
        return open_lists[0]


def find_messages(source: Source) -> Iterator[LoggedMessage]:
    """Yield the messages of a log. One may be wrapped onto the following lines."""
    message: LoggedMessage | None = None
    pieces: list[str] = []
    depth = 0
    for number, line in enumerate(source.lines, 1):
        text = line.strip().upper()
        if not text:
            continue
        command = _COMMAND.search(text)
        if message and not command and (depth > 0 or text.startswith("(")):
            pieces.append(text)
            depth += text.count("(") - text.count(")")
            continue
        if message:
            yield message._replace(text=" ".join(pieces))
            message = None
        if command:
            locate = partial(place_in_text, file=source.file, line=number, text=line, index=0)
            message = LoggedMessage(command[0], "", number, locate)
            pieces = [text[command.end() :]]
            depth = pieces[0].count("(") - pieces[0].count(")")
    if message:
        yield message._replace(text=" ".join(pieces))


def read_turn(term: Term) -> Phase | None:
    """The phase of a turn such as `( SPR 1901 )`, or None if the term is something else."""
    match term:
        case [str(season), str(year)] if season in _PHASES and re.fullmatch("[0-9]{1,4}", year):
            return Phase(_PHASES[season].format(year.zfill(4)))
    return None


def read_power(board: Board, term: Term) -> str:
    """The power whose name begins with these three letters."""
    for power in board.powers:
        if power[:3] == term:
            return power
    raise UnreadableError(f"the standard board has no power {quoted(str(term))}")


def read_location(board: Board, term: Term) -> str:
    """A province such as `ECH`, or a coast such as `( STP SCS )`."""
    match term:
        case str(name) if board_location(board, name) in board.provinces:
            return board_location(board, name)
        case [str(name), str(coast)] if coast in _COASTS:
            return f"{read_location(board, name)}/{_COASTS[coast]}"
    raise UnreadableError(f"the standard board has no province {quoted(str(term))}")


def read_unit(board: Board, term: Term) -> Unit:
    """A unit such as `( AUS AMY BUD )`."""
    match term:
        case [power, str(kind), location] if kind in _KINDS:
            return Unit(read_power(board, power), _KINDS[kind], read_location(board, location))
    raise UnreadableError("a unit in this message cannot be read")


def read_order(board: Board, term: Term) -> Order:
    """An order. It is a move with no target if the log leaves that out of a convoyed move."""
    place = partial(read_location, board)
    match term:
        case [power, "WVE"]:
            return waiver(read_power(board, power))
        case [unit, str(word)] if word in _PLAIN_ORDERS:
            return Order(read_unit(board, unit), _PLAIN_ORDERS[word])
        case [unit, "MTO", "VIA"]:
            return Order(read_unit(board, unit), "move", by_convoy=True)
        case [unit, "MTO", target]:
            return Order(read_unit(board, unit), "move", place(target))
        case [unit, "CTO", target, *_]:
            return Order(read_unit(board, unit), "move", place(target), by_convoy=True)
        case [unit, "RTO", target]:
            return Order(read_unit(board, unit), "retreat", place(target))
        case [unit, "SUP", other]:
            return _aid(board, unit, "support", other, None)
        case [unit, "SUP", other, "MTO", target]:
            return _aid(board, unit, "support", other, place(target))
        case [unit, "CVY", other, "CTO", target]:
            return _aid(board, unit, "convoy", other, place(target))
    raise UnreadableError("an order in this message cannot be read")


def _aid(board: Board, unit: Term, action: Action, other: Term, target: str | None) -> Order:
    aided = read_unit(board, other)
    return Order(read_unit(board, unit), action, target, aided.location, aided_kind=aided.kind)
