"""Finding the games in a log that has several, as when a game's number is used again."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from warroom.globalwar import tokens
from warroom.globalwar.events import Blank, Campaign, Comment, Event, Win
from warroom.globalwar.formats.globalwar_log import heading_length, is_prose
from warroom.inputs.source import Source
from warroom.text.dates import has_date

_PART_OF_A_DATE = (
    r"[0-9]+|[ap]m\b"
    r"|\b(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
)


def _wording(date_line: str) -> list[str]:
    """The words of a line, without those that change from one date to another."""
    return re.findall(r"[a-z]+", re.sub(_PART_OF_A_DATE, " ", date_line.lower()))


def _nearest_event(lines: Sequence[str], indexes: range) -> Event | None:
    """The first event on these lines that is not a blank or a comment."""
    for index in indexes:
        event = tokens.read_line(index, lines[index])
        if event and not isinstance(event, Blank | Comment):
            return event
    return None


def _begins_game(lines: Sequence[str], index: int, first_heading: str) -> bool:
    """True if a line with a date is a game's first line, and not from a letter or a damaged move.

    It must be followed by a campaign, or by nothing yet. It must also be worded like the first
    game's, unless the game above it was won.
    """
    is_worded_alike = has_date(first_heading) and _wording(lines[index]) == _wording(first_heading)
    following = _nearest_event(lines, range(index + 1, len(lines)))
    if following is None:
        return is_worded_alike
    if not isinstance(following, Campaign):
        return False
    return is_worded_alike or isinstance(_nearest_event(lines, range(index - 1, -1, -1)), Win)


def split(source: Source) -> list[Source]:
    """A source for each game in a log, or an empty list if it has only one."""
    lines = source.lines
    first_event = heading_length(lines)
    first_heading = lines[first_event - 1] if first_event else ""
    starts = [0]
    for index in range(first_event + 1, len(lines)):
        text = lines[index]
        # The first test is only for speed. Nearly every line is a token and then a space.
        if text[1:2] in (" ", "") and text[:1] != " ":
            continue
        if is_prose(text) and has_date(text) and _begins_game(lines, index, first_heading):
            starts.append(index)
    if len(starts) == 1:
        return []

    line_end = "\r\n" if "\r\n" in source.text else "\n"
    games = []
    for start, end in pairwise([*starts, len(lines)]):
        text = line_end.join(lines[start:end])
        if end < len(lines) or source.text.endswith("\x1a"):
            text = text.removesuffix(line_end) + line_end
        games.append(replace(source, content=text, first_line=start + 1))
    return games
