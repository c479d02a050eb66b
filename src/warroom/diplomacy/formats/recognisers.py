"""Telling Diplomacy's formats apart by their content.

This module is imported on every start, whatever the game. So it imports no reader, and keeps its
patterns as strings that are compiled when they are used.
"""

import re
from collections.abc import Iterator

from warroom.inputs.source import Source

_MARGIN = "> \t"

# The boxes of a map, as in `maps.grammar.GRAMMAR`. A test keeps the two in step.
_UNIT = "(?:--|[@#][0-9A-Za-z])"
_GROUND_AND_OWNER = "[-*$!][0-9A-Za-z?]"
MAP_CLUES = (
    # The top line of a full box: `@1 *2`.
    f"{_UNIT}[ ~]{_GROUND_AND_OWNER}",
    # The top line of a compact box: `@1*2`.
    rf"{_UNIT}{_GROUND_AND_OWNER}(?!\w)",
    # A province in one word: `@1*2PAR`.
    rf"(?!---[A-Za-z])({_UNIT}{_GROUND_AND_OWNER})(\w{{1,5}})",
    # The frame of a sea.
    "o~~~~~o",
    # The frame of an atlas.
    r"(?i:\+-- (?:end of )?atlas)",
    # The legend.
    "(?i:powers *:)",
)

_BOARD_FILE_CLUES = (
    # A province of a `.map` file: `COAST BRE ABUTS ENG GAS`.
    r"(?i:(?:land|coast|water|port|shut)\s+\S+\s+abuts\b)",
    # A `.map` file that builds on another: `use standard.map` or `USE standard`.
    r"(?i:(?:map|uses?)\s+\S+\.\w+\s*$)",
    r"(?:MAP|USES?) +\S+\s*$",
    # jDip's XML.
    r"(?i:<(?:VARIANTS|PROVINCES)\b)",
)

# `Movement results for Spring of 1901.  (gamename.001)` or `Status of the Retreat phase for ...`
_JUDGE_HEADING = (
    r"(?i)(?:starting position|(?:status of the )?(?P<kind>movement|retreat|adjustment) "
    r"(?P<content>results|orders|phase)) for "
    r"(?P<season>spring|fall|autumn|winter) of (?P<year>\d{4})\.?"
    r"(?: ?\((?P<game>[^().]*+)[.\w]*\))?$"
)
# The reply to `summary`: `Summary of game 'gamename' through S1909M.`
JUDGE_SUMMARY = r"(?i)summary of game '[^']*' through "
_JUDGE_CLUE = r"(?i)\bof\s+(?:\d{4}|game\s)"
_LONGEST_JUDGE_LINE = 1000

# Three lines of text from Backstabbr: `Spring 1901`, `France` and `A PAR - BUR SUCCEEDS`.
_PASTED_SEASON = (
    r"(?i)\W*(?:(?:spring|fall|autumn|winter),? +(?:of +)?\d{4}"
    r"|\d{4},? +(?:spring|fall|autumn|winter))(?: +\w+)?\W*"
)
_PASTED_POWER = r"(?![A-Za-z]{3}-[A-Za-z]{3}\b)[A-Za-z-]+:?"
_PASTED_RESULT = r"(?i)\b(?:SUCCEEDS|FAILS)\b"
_LONGEST_PASTED_LINE = 300
# A damaged page must be recognised too, or another reader might quote its `session_id`.
_BACKSTABBR_PAGE = r"(?i)\bvar\s+(?:unitsByPlayer|retreatOptions|session_id)\s*="

# Two lines of webDiplomacy's order archive: `Spring, 1901:` and `The army at Paris hold.`
_ARCHIVE_SEASON = r"(?i)\b(?:spring|autumn),\s+\d{4}\b"
_ARCHIVE_ORDER = r"(?i)\bthe\s+(?:army|fleet)\s+at\s"

# DAIDE's list of the units: `NOW ( SPR 1901 ) ( AUS AMY BUD ) ...`
_DAIDE_POSITION = r"(?i)\bNOW\s*\(\s*(?:SPR|SUM|FAL|AUT|WIN)\s+#?\d"

# A unit such as `F Nth`, a list of centres, or a sentence of the list style.
_WORDS_CLUE = (
    r"(?i)\b(?:[AF][ .:(-]+\w|(?:army|armies|fleets?|units?|cent(?:re|er)s?|SCs?|owns|borders)\b)"
)
# `History, format 1`
HISTORY_HEADING = r"(?i)[> \t]*history, +format +\d{1,9}\s*$"
# `Results of Spring 1901 Movement, by the datc rules`
RESULTS_HEADING = r"(?i:results of (?P<phase>\w+ \d{1,4} \w+), by the (?P<rules>[\w-]+) rules)"


def is_warroom_json(value: object) -> bool:
    """True for a game or a position in warroom's own JSON."""
    if not isinstance(value, dict) or value.get("game") != "diplomacy":
        return False
    return "format_version" in value or "phase" in value


def is_dipnet(value: object) -> bool:
    """True for a saved game of the `diplomacy` package and the programs that build on it."""
    if not isinstance(value, dict) or "phases" not in value:
        return False
    if "map" in value:
        return True
    phases = value["phases"]
    if not isinstance(phases, list):
        return False
    return any(isinstance(phase, dict) and "state" in phase for phase in phases)


def is_webdiplomacy(value: object) -> bool:
    """True for the reply of webDiplomacy's API to `game/status`."""
    if not isinstance(value, dict) or "phases" not in value:
        return False
    return "gameID" in value or "variantID" in value


def is_backstabbr_season(value: object) -> bool:
    """True for one season that was saved from Backstabbr."""
    if not isinstance(value, dict) or "orders" not in value:
        return False
    return "sc" in value or "territories" in value


def unquoted(line: str) -> str:
    """A line without its indentation or a mail's quoting, and with single spaces."""
    return " ".join(line.lstrip(_MARGIN).split())


def quoting_depth(line: str) -> int:
    """How many times a line has been quoted."""
    return line.removesuffix(line.lstrip(_MARGIN)).count(">")


def _non_empty_lines(source: Source) -> Iterator[str]:
    # This is much faster than a Python loop on a file with millions of empty lines.
    return filter(None, source.lines)


def is_ascii_map(source: Source) -> bool:
    """True if the text has something that looks like part of a map."""
    clue = re.compile("|".join(MAP_CLUES))
    return any(map(clue.search, _non_empty_lines(source)))


def is_game_file(source: Source) -> bool:
    """True if the text has the heading of a game file's history."""
    if "history," not in source.text.lower():
        return False
    return any(map(re.compile(HISTORY_HEADING).match, _non_empty_lines(source)))


def is_reports(source: Source) -> bool:
    """True if the text has the heading of a report that warroom wrote."""
    if "results" not in source.text.lower():
        return False
    heading = re.compile(RESULTS_HEADING)
    lines = (unquoted(line[:_LONGEST_PASTED_LINE]) for line in _non_empty_lines(source))
    return any(map(heading.fullmatch, lines))


def is_board_file(source: Source) -> bool:
    """True for a `.map` file or jDip's XML.

    A plain list of borders looks like any letter, so it is read only when it is asked for.
    """
    clue = re.compile(rf"\s*(?:{'|'.join(_BOARD_FILE_CLUES)})")
    return any(map(clue.match, _non_empty_lines(source)))


def judge_lines(lines: list[str]) -> Iterator[tuple[str, re.Match[str] | None]]:
    """Yield each line of a mail without its quoting, and the judge's heading that begins there.

    A heading may be wrapped onto the next line. Its groups are `kind`, `content`, `season`, `year`
    and `game`. The judge's reader uses this too, so that the two agree on what a heading is.
    """
    heading = re.compile(_JUDGE_HEADING)
    for index, written in enumerate(lines):
        line = unquoted(written[:_LONGEST_JUDGE_LINE])
        below = ""
        if index + 1 < len(lines):
            below = lines[index + 1].strip(_MARGIN)[:_LONGEST_JUDGE_LINE]
        yield line, heading.match(f"{line} {below}") or heading.match(line)


def is_judge_mail(source: Source) -> bool:
    """True if the text has a heading such as `Movement results for Spring of 1901.`

    This has to be exact, because an encoded mail that it accepts is not decoded for other formats.
    """
    from warroom.inputs import mail

    if not mail.is_encoded(source) and not re.search(_JUDGE_CLUE, source.text):
        return False
    for text in mail.texts(source):
        if not re.search(_JUDGE_CLUE, "\n".join(text.lines)):
            continue
        for line, heading in judge_lines(text.lines):
            if heading or re.match(JUDGE_SUMMARY, line):
                return True
    return False


def is_backstabbr_page(source: Source) -> bool:
    """True for a game's page that was saved from Backstabbr."""
    return re.search(_BACKSTABBR_PAGE, source.text) is not None


def is_webdiplomacy_archive(source: Source) -> bool:
    """True if the text has a season and an order as webDiplomacy's order archive writes them."""
    return bool(re.search(_ARCHIVE_SEASON, source.text) and re.search(_ARCHIVE_ORDER, source.text))


def is_daide_log(source: Source) -> bool:
    """True if the text has a position in DAIDE, the language of Diplomacy's bots."""
    return re.search(_DAIDE_POSITION, source.text) is not None


def _mentions_a_result(source: Source) -> bool:
    capitals = map(str.upper, _non_empty_lines(source))
    return any("SUCCEEDS" in line or "FAILS" in line for line in capitals)


def is_pasted_backstabbr(source: Source) -> bool:
    """True if the text has a season, then a power, and then an order that SUCCEEDS or FAILS.

    This is only a clue: the reader parses the text properly, and may still pass it on.
    """
    if not _mentions_a_result(source):
        return False
    has_season = False
    has_power = False
    for written in _non_empty_lines(source):
        line = " ".join(written[:_LONGEST_PASTED_LINE].split())
        if re.fullmatch(_PASTED_SEASON, line):
            has_season = True
            has_power = False
        elif has_season:
            result = re.search(_PASTED_RESULT, line)
            follows_an_order = result is not None and result.start() > 0
            if follows_an_order and has_power:
                return True
            if not follows_an_order and re.fullmatch(_PASTED_POWER, line):
                has_power = True
    return False


def may_be_words(source: Source) -> bool:
    """True if the text may have a position in words. Only the reader can tell it from a letter."""
    return any(map(re.compile(_WORDS_CLUE).search, _non_empty_lines(source)))
