"""Changing the text of a game file. Every change can be taken back exactly."""

import re
from collections.abc import Sequence

from warroom.canvas.options import DrawOptions
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.formats import history
from warroom.diplomacy.formats.game_file import read_game_file
from warroom.diplomacy.formats.history import COPY_MARK, Entry
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.running.head import Head
from warroom.diplomacy.words.positions import position_lines
from warroom.inputs.decoding import TEXT_ENCODINGS
from warroom.inputs.pictures import is_picture
from warroom.inputs.source import Source

INDENT = "  "
_LINE_BREAK = re.compile(r"[\n\v\u2028]|\r(?!\r?\n)")


class GameDocument:
    """A game file as it was opened. Its methods return the bytes of a new version.

    Attributes:
        content: The game, its settings and the entries of its history.
        head: The lines above the history.
    """

    def __init__(self, source: Source) -> None:
        if source.parts or source.is_json or is_picture(source) or not source.is_text:
            raise _not_a_game_file(source.file, "it is not a map in text")
        self._source = source
        self.content = read_game_file(source)
        if not self.content.entries and len(self.content.game) > 1:
            raise _not_a_game_file(source.file, "it has several maps")

        # If the endings are mixed, a line keeps its carriage return, so that `undo` restores it.
        endings = set(re.findall(r"\r{0,2}\n|\r", source.text))
        self._line_ending = endings.pop() if len(endings) == 1 else "\n"
        lines = _LINE_BREAK.split(source.text.replace(self._line_ending, "\n"))
        start = history.find_history(source.lines)
        self._head_as_saved = lines[:start]
        self.head = Head(lines[:start], self.content.position)
        self._history = [] if start is None else lines[start:]

    def with_entries(
        self, entries: Sequence[Sequence[str]], position: Position, drawing: DrawOptions
    ) -> bytes:
        """Add entries to the history, each as its lines, and draw the position they lead to."""
        before = self.content.position
        lines = list(self._history)
        if not lines:
            start = [INDENT + line for line in position_lines(before)]
            lines = [history.HEADING, "", history.START, *start, ""]

        first, *others = entries
        if self.head.redrawn(before, drawing) != self._head_as_saved:
            first = [*first, *(f"{INDENT}{COPY_MARK}{line}" for line in self._head_as_saved)]
        for entry in (first, *others):
            lines += [*entry, ""]
        return self._encode([*self.head.redrawn(position, drawing), *lines])

    def last_entries(self) -> list[Entry]:
        """List the entries that the last `play` or `edit` added."""
        entries = self.content.entries
        first = len(entries) - 1
        while first > 1 and entries[first].is_combined:
            first -= 1
        return entries[first:] if first > 0 else []

    def without_last_entries(self) -> bytes:
        """Take back the last `play` or `edit`. What was typed in since then is kept."""
        undone = self.last_entries()
        remaining = len(self.content.entries) - len(undone)
        cut = undone[0].heading.number - 1 - len(self._head_as_saved)
        lines = self._history[:cut] if remaining > 1 else []

        marked = [line.lstrip() for line in self._history[cut:]]
        copy = [line.removeprefix(COPY_MARK) for line in marked if line.startswith(COPY_MARK)]
        position = self.content.positions[remaining - 1]
        if not copy:
            return self._encode([*self.head.redrawn(position, self.head.drawing), *lines])
        earlier = Head(copy, position)
        if (earlier.settings, earlier.notes) == (self.head.settings, self.head.notes):
            return self._encode([*copy, *lines])
        return self._encode([*self.head.redrawn(position, earlier.drawing), *lines])

    def _encode(self, lines: Sequence[str]) -> bytes:
        """Save the lines as the game master's editor saved the file."""
        old = self._source.text
        text = self._line_ending.join(lines)
        for encoding in TEXT_ENCODINGS:
            for mark in ("", "\N{BYTE ORDER MARK}"):
                if (mark + old).encode(encoding, "replace") == self._source.data:
                    return (mark + text).encode(encoding, "replace")
        return text.encode()


def _not_a_game_file(file: str, reason: str) -> WarroomError:
    message = f"this file cannot be used as a game file, because {reason}"
    remedy = f"begin one from it: warroom diplomacy new --from {file} -o game.txt"
    return WarroomError(Diagnostic(codes.GAME_NOT_CHANGED, message, remedy, file=file))
