"""WARxx.LOG, which has a line with the game's date, and then a token and its fields on each."""

import re
from collections.abc import Sequence
from dataclasses import replace

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text, warning
from warroom.diagnostics.errors import UnrecognisedError, WarroomError
from warroom.globalwar import tokens
from warroom.globalwar.events import (
    Attack,
    Blank,
    Campaign,
    Casualties,
    Conquest,
    Deployment,
    Event,
    Fortification,
    Unreadable,
)
from warroom.globalwar.formats.recognisers import find_data_values, is_unplayed_log
from warroom.globalwar.maps import built_in
from warroom.globalwar.model.log import Log
from warroom.globalwar.reconstruction.game import Game
from warroom.inputs.source import Source
from warroom.text.characters import printable
from warroom.text.dates import has_date
from warroom.text.words import count

# The beginning of a line that may be an event, even a damaged one: `Q 12`, `; text`, a token that
# has no fields, or nothing at all. Any other line is prose.
_LIKE_AN_EVENT = re.compile(r"[\s>]*(?:[A-Za-z]\s*-?[0-9]+(?:\s|$)|;|[-+.Ww]\s*$|$)")
_MOVES = (Deployment, Attack, Casualties, Conquest, Fortification)
_MOST_PASTED_DATA_FILES = 20
_DOS_END_OF_FILE = "\x1a"
_TAIL_SIZE = 256


def is_prose(text: str) -> bool:
    """True if a line cannot be an event, even a damaged one."""
    return not _LIKE_AN_EVENT.match(text)


# Finding the log in a text


def _index_of_first_move(lines: Sequence[str]) -> int:
    """The index of the first move or dated campaign, or the number of lines if there is none."""
    for index, text in enumerate(lines):
        event = tokens.read_line(index, text)
        if isinstance(event, _MOVES) or (isinstance(event, Campaign) and has_date(event.date)):
            return index
    return len(lines)


def heading_length(lines: Sequence[str]) -> int:
    """How many lines come before the events. A title or a letter may be above the game's date."""
    first = _index_of_first_move(lines)
    for index in reversed(range(first)):
        if has_date(lines[index]) and is_prose(lines[index]):
            return index + 1
    # There is no date, so the events begin after the last prose above the first move.
    while first > 0 and not is_prose(lines[first - 1]):
        first -= 1
    return first


def _blank_out_data_files(lines: list[str], file: str) -> list[Diagnostic]:
    """Empty the lines of each data file that was pasted beside the log, and warn about it.

    Otherwise its passwords would be quoted as unreadable lines.
    """
    diagnostics: list[Diagnostic] = []
    while len(diagnostics) < _MOST_PASTED_DATA_FILES:
        values = find_data_values(lines)
        if not values:
            break
        first_line, _ = values[0]
        # Nothing marks the end of a data file, so it is taken to run to the log's next date.
        for index in range(first_line - 1, len(lines)):
            if has_date(lines[index]):
                break
            lines[index] = ""
        message = "a data file was pasted here, and is skipped"
        diagnostic = warning(codes.PASTED_DATA_FILE, message, "give it separately, with --data")
        diagnostics.append(replace(diagnostic, file=file, line=first_line))
    return diagnostics


# Unreadable lines


def _is_prose_or_blank(event: Event) -> bool:
    if isinstance(event, Unreadable):
        return is_prose(event.text)
    return isinstance(event, Blank)


def _line_of_closing_text(log: Log) -> int | None:
    """Where any prose below the log begins, if an empty line separates it from the last event."""
    if not log.lines:
        return None
    end = len(log.events)
    while end > 0 and _is_prose_or_blank(log.events[end - 1]):
        end -= 1
    for event in log.events[end:]:
        line_above = log.lines[event.line - 2]
        if line_above == "":
            return event.line
    return None


def _group_unreadable_lines(log: Log) -> list[list[Diagnostic]]:
    """A diagnostic for each unreadable line. Consecutive lines of prose make one group."""
    groups: list[list[Diagnostic]] = []
    follows_prose = False
    for event in log.events:
        if not isinstance(event, Unreadable):
            follows_prose = False
            continue
        diagnostic = tokens.explain_unreadable(event, log.file)
        is_text = diagnostic.code == codes.UNKNOWN_TOKEN and is_prose(diagnostic.excerpt or "")
        if is_text and follows_prose:
            groups[-1].append(diagnostic)
        else:
            groups.append([diagnostic])
        follows_prose = is_text
    return groups


def report_unreadable_lines(log: Log) -> list[Diagnostic]:
    """A diagnostic for each unreadable line, but only one for consecutive lines of prose."""
    if Unreadable not in log.event_types:
        return []
    closing_line = _line_of_closing_text(log)
    diagnostics = []
    for first, *others in _group_unreadable_lines(log):
        if others:
            more = count(len(others), "more line")
            first = replace(first, message=f"{first.message} (and {more} of other text)")
        if closing_line and first.line and first.line >= closing_line:
            # This is the rest of a letter, and no part of the game is lost.
            first = replace(first, severity="warning")
        diagnostics.append(first)
    return diagnostics


def _with_cut_off_reported(log: Log, text: str, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """The diagnostics of a log, with a report if its `text` stops in the middle of a line."""
    if not log.events:
        return diagnostics
    last = log.events[-1]
    tail = text[-_TAIL_SIZE:]
    if last.line < len(log.lines) or _DOS_END_OF_FILE in tail:
        return diagnostics

    if diagnostics:
        *earlier, latest = diagnostics
        if latest.line == last.line and latest.code == codes.WRONG_FIELD_COUNT:
            return [*earlier, replace(latest, message=f"the log is cut off: {latest.message}")]

    line = log.lines[-1]
    remedy = "copy the log again, once nobody is playing"
    # No other number in the log confirms the last number of these events.
    ends_unconfirmed = isinstance(last, Casualties | Conquest | Fortification)
    if isinstance(last, Campaign) and not has_date(last.date):
        message = "the log is cut off in the middle of a date"
        diagnostic = Diagnostic(codes.WRONG_FIELD_COUNT, message, remedy)
    elif ends_unconfirmed and "\r\n" in tail and not line.endswith(" "):
        # CRLF shows that the game wrote this file, and the game ends every line.
        message = "the last line has no line ending, so its number may be cut off"
        diagnostic = warning(codes.UNTERMINATED_LAST_LINE, message, remedy)
    else:
        return diagnostics
    return [*diagnostics, place_in_text(diagnostic, log.file, last.line, line, len(line))]


# Reading and writing


def read(source: Source) -> Game:
    """Read a log. Lines that are not events are kept as `Unreadable`, and reported."""
    # A later game of a file keeps the file's line numbers.
    lines_above = source.first_line - 1 if source.first_line else 0
    lines = [""] * lines_above + source.lines
    pasted = _blank_out_data_files(lines, source.file)
    first_event = lines_above + heading_length(lines[lines_above:])
    event_lines = lines[first_event:]
    is_log = any(event_lines) or is_unplayed_log(source)
    if not is_log or len(pasted) == _MOST_PASTED_DATA_FILES:
        raise UnrecognisedError(
            Diagnostic(codes.UNRECOGNISED_FILE, "this is not a log", file=source.file)
        )

    log = Log(
        heading="\n".join(lines[lines_above:first_event]).rstrip(),
        events=tuple(tokens.read_lines(enumerate(event_lines, first_event + 1))),
        file=source.file,
        lines=lines,
        # The bytes of a pasted data file, with its passwords, must not be written back.
        original=None if pasted or source.first_line else source.data,
    )
    diagnostics = _with_cut_off_reported(log, source.text, report_unreadable_lines(log))
    return Game(built_in.world(), log, read_diagnostics=(*pasted, *diagnostics))


def write(game: Game) -> bytes:
    """The bytes of the log that was read, or else its events as the game writes them."""
    if game.log and game.log.original is not None:
        return game.log.original
    log = game.shown_log
    if log is None:
        message = "this file holds positions but no events, so it cannot be written as a log"
        remedy = "convert it to json or ascii-map"
        raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, remedy))
    lines = [*log.heading.split("\n"), *map(tokens.write_line, log.events)]
    text = "".join(f"{printable(line)}\r\n" for line in lines)
    try:
        return text.encode("cp437")
    except UnicodeEncodeError:
        return text.encode("utf-8")
