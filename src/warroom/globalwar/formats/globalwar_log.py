"""WARxx.LOG: a line with the game's date, then a token and its fields on each line."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text, warning
from warroom.diagnostics.errors import UnrecognisedError, WarroomError
from warroom.globalwar import boards, tokens
from warroom.globalwar import events as e
from warroom.globalwar.formats import globalwar_dat
from warroom.globalwar.game import Game
from warroom.globalwar.log import Log
from warroom.inputs.source import Source
from warroom.text.characters import printable
from warroom.text.dates import has_date
from warroom.text.lines import visible_lines
from warroom.text.words import count

_HEAD, _MOST_DATA_FILES = 2**16, 20
_CLUE = re.compile(r"(?im)(?:^|\r)[ \t>]*[ABDFRV][ \t]*[0-9]+[ \t]+\w")
_LIKE_AN_EVENT = re.compile(r"[\s>]*(?:[A-Za-z]\s*-?[0-9]+(?:\s|$)|;|[-+.Ww]\s*$|$)")
_MOVES = (e.Deployment, e.Attack, e.Casualties, e.Conquest, e.Fortification)


def recognise(source: Source) -> bool:
    """A dated campaign makes a log, and so do lines that are mostly moves."""
    if not _CLUE.search(source.text, 0, _HEAD):
        return False
    events = tokens.read_lines(enumerate(visible_lines(source.text[:_HEAD]), 1))
    campaigns = [event for event in events if isinstance(event, e.Campaign)]
    moves = sum(isinstance(event, _MOVES) for event in events)
    is_dated = any(has_date(campaign.date) for campaign in campaigns[:20])
    return is_dated or (moves > 0 and (moves + len(campaigns)) * 3 > len(events))


def _start(lines: Sequence[str]) -> int:
    """The index of the line after the game's date, which may stand below a title or a letter."""
    first = len(lines)
    for index, text in enumerate(lines):
        event = tokens.read_line(index, text)
        if isinstance(event, _MOVES) or (isinstance(event, e.Campaign) and has_date(event.date)):
            first = index
            break
    for index in reversed(range(first)):
        if has_date(lines[index]) and not _LIKE_AN_EVENT.match(lines[index]):
            return index + 1
    while first > 0 and _LIKE_AN_EVENT.match(lines[first - 1]):
        first -= 1
    return first


def _is_no_event(event: e.Event) -> bool:
    is_prose = type(event) is e.Unreadable and not _LIKE_AN_EVENT.match(event.text)
    return is_prose or type(event) is e.Blank


def unreadable_lines(log: Log) -> Iterator[Diagnostic]:
    """A report for each, but one for lines of other text that stand together."""
    events = [(n, event) for n, event in enumerate(log.events) if type(event) is e.Unreadable]
    faults = [
        (n - rank, tokens.fault_of(event, log.file)) for rank, (n, event) in enumerate(events)
    ]

    # Words that stand apart below the last event are a letter's, and hide none of the game.
    end = len(log.events)
    while end and _is_no_event(log.events[end - 1]):
        end -= 1
    apart = (event.line for event in log.events[end:] if log.lines[event.line - 2 :][:1] == [""])
    end = next(apart, sys.maxsize)

    def run(pair: tuple[int, Diagnostic]) -> object:
        is_prose = pair[1].code == codes.UNKNOWN_TOKEN and not _LIKE_AN_EVENT.match(
            pair[1].excerpt or ""
        )
        return pair[0] if is_prose else pair

    for _, group in groupby(faults, run):
        (_, first), *rest = group
        more = f" (and {count(len(rest), 'more line')} of other text)" if rest else ""
        first = replace(first, message=first.message + more)
        yield replace(first, severity="warning") if (first.line or 0) >= end else first


def _faults(log: Log, source: Source) -> list[Diagnostic]:
    faults = list(unreadable_lines(log))
    last = log.events[-1] if log.events else None
    if last is None or last.line < len(log.lines) or "\x1a" in source.text[-256:]:
        return faults
    text, remedy = log.lines[-1], "copy the log again, once nobody is playing"
    is_undated = isinstance(last, e.Campaign) and not has_date(last.date)
    if faults and (faults[-1].line, faults[-1].code) == (last.line, codes.WRONG_FIELD_COUNT):
        faults[-1] = replace(faults[-1], message=f"the log is cut off: {faults[-1].message}")
    elif is_undated:
        fault = Diagnostic(
            codes.WRONG_FIELD_COUNT, "the log is cut off in the middle of a date", remedy
        )
        faults.append(place_in_text(fault, log.file, last.line, text, len(text)))
    elif "\r\n" in source.text[-256:] and last.token in "RVF" and not text.endswith(" "):
        # The game ends every line, and nothing vouches for the last number of these.
        fault = warning(
            codes.UNTERMINATED_LAST_LINE,
            "the last line has no end, so its number may be cut off",
            remedy,
        )
        faults.append(place_in_text(fault, log.file, last.line, text, len(text)))
    return faults


def _without_data_files(lines: list[str], file: str) -> list[Diagnostic]:
    """Blank out any data file that was pasted beside the log, or its passwords would be quoted."""
    faults: list[Diagnostic] = []
    while len(faults) < _MOST_DATA_FILES and (found := globalwar_dat.first_line(lines)) is not None:
        # Nothing marks its end, so it runs to the log's next date.
        end = next((n for n in range(found, len(lines)) if has_date(lines[n])), len(lines))
        lines[found:end] = [""] * (end - found)
        message, remedy = (
            "a data file stands here, and is passed over",
            "give it apart, with --data",
        )
        faults.append(
            replace(warning(codes.PASTED_DATA_FILE, message, remedy), file=file, line=found + 1)
        )
    return faults


def read(source: Source) -> Game:
    lines = list(source.lines)
    pasted = _without_data_files(lines, source.file)
    start = _start(lines)
    if not any(lines[start:]) or len(pasted) == _MOST_DATA_FILES:
        raise UnrecognisedError(
            Diagnostic(codes.UNRECOGNISED_FILE, "this is no log", file=source.file)
        )
    events = tuple(tokens.read_lines(enumerate(lines[start:], start + 1)))
    saved = None if pasted else source.data
    log = Log("\n".join(lines[:start]).rstrip(), events, source.file, lines, saved)
    return Game(boards.world(), log, _faults=(*pasted, *_faults(log, source)))


def write(game: Game) -> bytes:
    """The file that was read; for a record that came as JSON, a log as the game writes it."""
    if game._log is None:
        message = "this file holds positions and no events, so it makes no log"
        raise WarroomError(
            Diagnostic(codes.INVALID_REQUEST, message, "convert it to json or ascii-map")
        )
    if game._log.saved is not None:
        return game._log.saved
    lines = [*game._log.heading.split("\n"), *map(tokens.spelled, game.events)]
    text = "".join(f"{printable(line)}\r\n" for line in lines)
    try:
        return text.encode("cp437")
    except UnicodeEncodeError:
        return text.encode()
