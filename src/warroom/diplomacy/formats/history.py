"""The history in a game file: its layout, and how it is divided into entries.

History, format 1

Start
  Spring 1901 Movement
  Austria: A BUD, A VIE, F TRI; centres BUD, TRI, VIE

Results of Spring 1901 Movement, by the datc rules
  Austria
    A BUD - SER: moves.
  Letters: 3f9a01c2d4

Edit
  Austria: remove A SER
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text
from warroom.diagnostics.errors import DamagedError, ReadError
from warroom.diplomacy.formats.recognisers import HISTORY_HEADING, RESULTS_HEADING, unquoted
from warroom.diplomacy.letters.message import Line

FORMAT_VERSION = 1
HEADING = f"History, format {FORMAT_VERSION}"
START = "Start"
EDIT = "Edit"
# The fingerprints of the letters that a phase was played from.
LETTERS_KEY = "Letters:"
FINGERPRINT_LENGTH = 10
# Marks a phase that `--until` played together with the one before it.
COMBINED = "Played with the phase before."
# Begins each line of a copy of what stood above the history, if that cannot be drawn again.
COPY_MARK = "|"

_ENTRY_HEADING = re.compile(rf"(?i:{START}|{EDIT})|{RESULTS_HEADING}")
_LETTERS_LINE = re.compile(rf"(?i){LETTERS_KEY}(?: [0-9a-f]{{{FINGERPRINT_LENGTH}}})+")


@dataclass
class Entry:
    """The start, a phase or an edit. `lines` leaves out those that the other fields hold."""

    heading: Line
    lines: list[Line] = field(default_factory=list)
    letters: list[str] = field(default_factory=list)
    is_combined: bool = False

    @property
    def is_start(self) -> bool:
        """True for the entry that has the first position."""
        return self.heading.text.lower() == START.lower()

    @property
    def is_edit(self) -> bool:
        """True for an entry that has changes by the game master."""
        return self.heading.text.lower() == EDIT.lower()


def find_history(lines: Sequence[str]) -> int | None:
    """Return the index of the line at which the history begins, or None if there is none."""
    heading = re.compile(HISTORY_HEADING)
    return next((index for index, line in enumerate(lines) if heading.match(line)), None)


def read_entries(lines: Sequence[str], start: int, file: str) -> list[Entry]:
    """List the entries of the history that begins at an index. The first is the start."""

    def error(code: str, message: str, remedy: str, index: int) -> Diagnostic:
        return place_in_text(Diagnostic(code, message, remedy), file, index + 1, lines[index], 0)

    version = re.findall(r"\d+", lines[start])[0]
    if version != str(FORMAT_VERSION):
        message = f"this game file has format {version}, which this release does not read"
        raise ReadError(error(codes.UNSUPPORTED_FORMAT_VERSION, message, "upgrade warroom", start))

    entries: list[Entry] = []
    for index in range(start + 1, len(lines)):
        line = Line(index + 1, unquoted(lines[index]))
        if not line.text or line.text.startswith("#"):
            continue
        # The first line must be the heading of the start, and no other line may be.
        is_first = not entries
        if Entry(line).is_start != is_first:
            message = f"a history has one '{START}' entry, which comes first"
            remedy = "restore it from a copy"
            raise DamagedError(error(codes.UNREADABLE_HISTORY, message, remedy, index))
        if _ENTRY_HEADING.fullmatch(line.text):
            entries.append(Entry(line))
        else:
            _add_line(entries[-1], line)
    if not entries:
        remedy = "restore it from a copy, or delete this line to go on from the map"
        raise DamagedError(error(codes.UNREADABLE_HISTORY, "the history is empty", remedy, start))
    return entries


def _add_line(entry: Entry, line: Line) -> None:
    if line.text.startswith(COPY_MARK):
        return
    if _LETTERS_LINE.fullmatch(line.text):
        entry.letters += line.text.lower().split()[1:]
    elif line.text.lower() == COMBINED.lower():
        entry.is_combined = True
    else:
        entry.lines.append(line)
