"""Telling Global War's formats from each other, and from other files.

This module is imported on every start. So it imports no reader, and its patterns are strings that
are compiled only when they are used.
"""

import re
from collections.abc import Sequence
from typing import TypeAlias

from warroom.inputs.source import Source
from warroom.text.lines import visible_lines

# A log or a data file is recognised by this many characters at its beginning.
_HEAD_SIZE = 2**16


def head_lines(source: Source) -> list[str]:
    """The lines at the beginning of a source."""
    return visible_lines(source.text[:_HEAD_SIZE])


# JSON


def is_warroom_json(value: object) -> bool:
    """True for a record that `convert` writes, or a position that `show` prints."""
    if not isinstance(value, dict) or value.get("game") != "globalwar":
        return False
    # The output of `diff` names the game too, but has neither of these keys.
    return "format_version" in value or "turn" in value


# Maps

# An owner and armies, such as `3= 12`.
_BOX_SYMBOLS = r"[1-6?]=\s{0,2}[0-9?]"
# The legend's last line, or the code of a country.
_MAP_CLUE = r"(?i)key:\s+global\swar|(?:ALASK|KAMCH|MADAG|NGUIN|VENEZ|WAFRI|AFGHA|WESUS)\b"


def is_ascii_map(source: Source) -> bool:
    """True if the text seems to have a world map in it."""
    return bool(re.search(_BOX_SYMBOLS, source.text) and re.search(_MAP_CLUE, source.text))


# Logs

# The beginning of a campaign or a move, such as `D 3 5`.
_LOG_CLUE = r"(?im)(?:^|\r)[ \t>]*[ABDFRV][ \t]*[0-9]+[ \t]+\w"
# These patterns match exactly the lines that `tokens` reads as campaigns and moves. A number may
# have leading zeros, up to 19 digits in all.
_PLAYER = r"0{0,18}[1-6]"
_COUNTRY = r"0{0,17}(?:0?[1-9]|[1-3][0-9]|4[0-2])"
_COUNT = r"0{0,10}[0-9]{1,9}"
_CAMPAIGN_LINE = rf"[\s>]*[Bb]\s*{_PLAYER}\s+(?P<date>\S.*)"
_MOVE_LINE = rf"""(?x) [\s>]* (?:
      [Aa] \s* {_COUNTRY} \s+ {_COUNT} \s+ {_PLAYER} \s+ {_COUNTRY} \s+ {_COUNT}
    | [Dd] \s* {_COUNT} \s+ {_COUNTRY} \s+ {_COUNT}
    | [Ff] \s* {_COUNTRY} \s+ {_COUNT} \s+ {_COUNTRY}
    | [Rr] \s* {_COUNTRY} \s+ {_COUNT} \s+ {_COUNTRY} \s+ {_COUNT}
    | [Vv] \s* {_COUNTRY} \s+ {_COUNT}
) \s*"""
# A line with nothing on it, only a mailer's quote marks, or a Markdown code fence.
_EMPTY_LINE = r"\s*|[ \t>]*|[\s>]*```.*"
_NO_MOVE_LINE = rf"{_EMPTY_LINE}|[\s>]*(?:\.\s*|;.*)"
_MOST_DATES_TRIED = 20
# A log in which nobody has played yet is no longer than this.
_LONGEST_UNPLAYED_LOG = 2000
# A line that ends with a date as the game writes it, such as `Sun Jul 16, 1989 10:42 pm`.
_DATE_LINE = r"(?i).*\b[a-z]{3} +[a-z]{3} +\d\d?, *\d{4}(?: +\d\d?:\d\d *[ap]m)?\s*"
_LOG_NAME = r"(?i)(?:^|[/\\])war[0-9]+\.log(?:\.gz)?$"


def is_log(source: Source) -> bool:
    """True for the log of a game, whether or not anybody has played yet."""
    return has_moves(source) or is_unplayed_log(source)


def is_unplayed_log(source: Source) -> bool:
    """True if the text is only a game's first line, with any blanks and comments.

    Many texts have a date. So it must be written as the game writes dates, unless the file is named
    like a log. Other text may be above it only in a `.log` file.
    """
    if len(source.text) > _LONGEST_UNPLAYED_LOG:
        return False
    lines = [line for line in source.lines if not re.fullmatch(_NO_MOVE_LINE, line)]
    if not lines:
        return False
    if source.first_line or re.search(_LOG_NAME, source.file):
        from warroom.text.dates import has_date

        return has_date(lines[-1])
    if len(lines) > 1 and not source.file.lower().endswith(".log"):
        return False
    return re.fullmatch(_DATE_LINE, lines[-1]) is not None


def has_moves(source: Source) -> bool:
    """True if the text has a dated campaign, or if over a third of it is moves and campaigns."""
    if not re.compile(_LOG_CLUE).search(source.text, 0, _HEAD_SIZE):
        return False
    from warroom.text.dates import has_date

    lines = head_lines(source)
    campaigns = 0
    for match in map(re.compile(_CAMPAIGN_LINE).fullmatch, lines):
        if match:
            campaigns += 1
            date = " ".join(match["date"].split())
            if campaigns <= _MOST_DATES_TRIED and has_date(date):
                return True

    moves = _count_matches(_MOVE_LINE, lines)
    written_lines = len(lines) - _count_matches(_EMPTY_LINE, lines)
    return moves > 0 and (moves + campaigns) * 3 > written_lines


def _count_matches(pattern: str, lines: Sequence[str]) -> int:
    compiled = re.compile(pattern)
    return sum(1 for line in lines if compiled.fullmatch(line))


# Data files

# A line number, and the text on that line without the spaces around it.
NumberedValue: TypeAlias = tuple[int, str]

# The kinds of value in a data file. A day is a Pascal real, such as `1.6716039000E+03`.
ANY_TEXT = r".*"
WHOLE_NUMBER = r"[0-9]{1,9}"
DAY = r"[-+]?(?:[0-9]{1,20}(?:[.,][0-9]{0,30})?|\.[0-9]{1,30})(?:E ?[-+]?0*[0-9]{1,2})?"
VOTE = r"T|F|TRUE|FALSE"
_VOTES = frozenset(["T", "t", "TRUE", "True", "true", "F", "f", "FALSE", "False", "false"])

# A data file begins with the status and a day. Six seats follow, each with a name, a vote, a day
# and three counts. These are the indexes of the names and the votes.
_NAME_INDEXES = range(2, 38, 6)
_VOTE_INDEXES = range(3, 38, 6)
# The values after this many are passwords.
_VALUES_READ = 123

# A data file is known by its first five values. If one of those is damaged, it is known by the
# votes and days of its first three seats.
_FIRST_VALUES = (WHOLE_NUMBER, DAY, ANY_TEXT, VOTE, DAY)
_FROM_VOTE_TO_NEXT_NAME = (VOTE, DAY, ANY_TEXT, ANY_TEXT, ANY_TEXT, ANY_TEXT)
_FIRST_SEATS = (ANY_TEXT, ANY_TEXT, ANY_TEXT) + _FROM_VOTE_TO_NEXT_NAME * 3


def is_value(pattern: str, text: str) -> bool:
    """True if the text is a data file's value of this kind."""
    return re.fullmatch(pattern, text, re.IGNORECASE) is not None


def _begins_with(texts: Sequence[str], patterns: Sequence[str]) -> bool:
    return len(texts) >= len(patterns) and all(map(is_value, patterns, texts))


def _looks_like_data_file(texts: Sequence[str], votes_needed: int) -> bool:
    """True if values begin as a data file does, and only a name among them is ever empty."""
    for index in _VOTE_INDEXES[:votes_needed]:
        if index < len(texts) and texts[index] not in _VOTES:
            return False
    for index, text in enumerate(texts):
        if not text and index not in _NAME_INDEXES:
            return False
    return _begins_with(texts, _FIRST_VALUES) or _begins_with(texts, _FIRST_SEATS)


def _search(values: list[NumberedValue], votes_needed: int) -> list[NumberedValue]:
    """Try each vote as the first seat's, and return the first data file that is found."""
    texts = [text for _, text in values]
    for start, vote in enumerate(texts[_VOTE_INDEXES[0] :]):
        if vote in _VOTES:
            end = start + _VALUES_READ
            if _looks_like_data_file(texts[start:end], votes_needed):
                return values[start:end]
    return []


def find_data_values(lines: Sequence[str]) -> list[NumberedValue]:
    """The values of a data file, wherever in the lines it begins. Empty if there is none.

    The values stop before the passwords.
    """
    if _VOTES.isdisjoint(map(str.strip, lines)):
        return []
    # An empty line may be a player's name, but only if every seat is then in its place.
    every_line = [(number, text.strip()) for number, text in enumerate(lines, 1)]
    if values := _search(every_line, votes_needed=len(_VOTE_INDEXES)):
        return values
    # Otherwise empty lines and code fences are skipped.
    written = [(number, text) for number, text in every_line if text and text[:3] != "```"]
    return _search(written, votes_needed=1)


def is_data_file(source: Source) -> bool:
    """True if the text has a data file near its beginning."""
    return bool(find_data_values(head_lines(source)))
