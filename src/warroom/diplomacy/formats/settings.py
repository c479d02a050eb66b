"""The lines that a game master types into a legend: `Game`, `Rules`, `Player` and `Result`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from warroom.asciimap.parse.text_grid import is_blank
from warroom.canvas.options import STYLES
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text, warning
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.editions import edition
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.rules.ending import RESULT_KEY, Ending
from warroom.text.characters import printable
from warroom.text.words import closest, quoted, series

_SETTING = re.compile(
    r"(?i)(?P<margin>[ >]*)(?P<key>game|rules?|players?|result|style) *:(?P<value>.*)"
)
_BOARD_LINE = re.compile(r"(?i)[ >]*board *:")
_RESULT = re.compile(
    r"(?i)(?P<kind>draw|concession|conceded|solo)\b(?: to| between| by)?(?P<powers>.*)"
)
_ADDRESS = r"(?<!\S)\S+@\S+"
_ADDRESS_IN_BRACKETS = re.compile(r"<([^<>]*)>")
_MAIL_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_FIRST_WORD = re.compile(r"[ >]*(\w+)")
_KEYS = ("Game", "Rules", "Player", "Result")
_TYPO_LIKENESS = 0.75


class SettingLine(NamedTuple):
    """One line of settings. `key` is in lower case and singular, and `row` counts from 0."""

    row: int
    text: str
    key: str
    value: str


@dataclass
class Settings:
    """What the lines say. `roster` has the powers of each mail address or chat name."""

    name: str | None = None
    rules: str | None = None
    roster: dict[str, list[str]] = field(default_factory=dict)
    ending: Ending | None = None
    diagnostics: list[Diagnostic] = field(default_factory=list)


def setting_lines(lines: Sequence[str]) -> Iterator[SettingLine]:
    """Yield every line that looks like a setting, wherever it stands."""
    for index, text in enumerate(lines):
        if match := _SETTING.match(text):
            key = match["key"].lower().removesuffix("s")
            yield SettingLine(index, text, key, match["value"].strip())


def is_board_line(text: str) -> bool:
    """True for the `Board` line of a legend."""
    return _BOARD_LINE.match(text) is not None


def take_settings(lines: Sequence[str]) -> tuple[list[SettingLine], list[str]]:
    """Return the settings in the legends of a text, and the text without them.

    A gap would divide a legend, so the lines above each setting move down to fill its place.
    """
    found = []
    remaining = list(lines)
    # The paragraph of the last setting, and whether it is a legend.
    start = end = 0
    is_legend = False
    for setting in setting_lines(lines):
        if setting.row >= end:
            start, end = _paragraph_around(lines, setting.row)
            is_legend = any(map(is_board_line, lines[start:end]))
        if is_legend:
            found.append(setting)
            remaining[start : setting.row + 1] = ["", *remaining[start : setting.row]]
            start += 1
    return found, remaining


def _paragraph_around(lines: Sequence[str], index: int) -> tuple[int, int]:
    start = end = index
    while start > 0 and not is_blank(lines[start - 1]):
        start -= 1
    while end < len(lines) and not is_blank(lines[end]):
        end += 1
    return start, end


def settings_of_map(lines: Sequence[str], position: Position, file: str) -> Settings:
    """Read the settings of a map that may be in a letter, whose own lines may look like them."""
    found = []
    row_below_board = None
    for line in take_settings(lines)[0]:
        if line.row == row_below_board or is_board_line(lines[max(line.row - 1, 0)]):
            row_below_board = line.row + 1
            found.append(line)
        elif line.key != "game" and _is_readable(line, position):
            found.append(line)
    return read_settings(found, position, file)


def settings_of_game_file(lines: Sequence[str], position: Position) -> list[SettingLine]:
    """List the settings above a history. Outside the legend, an unreadable one is a note."""
    if not any(map(is_board_line, lines)):
        return list(setting_lines(lines))
    in_legend = set(take_settings(lines)[0])
    return [
        line
        for line in setting_lines(lines)
        if line in in_legend or _MAIL_ADDRESS.search(line.text) or _is_readable(line, position)
    ]


def _is_readable(line: SettingLine, position: Position) -> bool:
    return not read_settings([line], position, "").diagnostics


def misspelt_settings(lines: Sequence[str], file: str) -> Iterator[Diagnostic]:
    """Yield a warning for each line of the legend that seems to be meant as a setting."""
    # A position in words has no legend, so there the settings are a paragraph by themselves.
    first_line = _BOARD_LINE if any(map(is_board_line, lines)) else _SETTING
    is_in_legend = False
    for number, text in enumerate(lines, 1):
        is_in_legend = bool(first_line.match(text)) or (is_in_legend and not is_blank(text))
        word = _FIRST_WORD.match(text)
        if not is_in_legend or word is None or _SETTING.match(text):
            continue
        key = "Player" if _MAIL_ADDRESS.search(text) else closest(word[1], _KEYS, _TYPO_LIKENESS)
        if key:
            remedy = f"begin it with '{key}:', or move it out of the legend if it is a note"
            problem = warning(codes.INVALID_SETTING, "this line is not a setting", remedy)
            yield place_in_text(problem, file, number, "..." if key == "Player" else text, 0)


def read_settings(found: Sequence[SettingLine], position: Position, file: str) -> Settings:
    """Interpret the settings of a game that has reached a position. A later line counts."""
    settings = Settings()
    for line in found:
        try:
            if line.key == "game":
                settings.name = printable(line.value) or None
            elif line.key == "rule":
                settings.rules = edition(line.value).name
            elif line.key == "player":
                _add_player(settings.roster, line.value, position.board)
            elif line.key == "result":
                settings.ending = _read_ending(line.value, position)
            elif line.value.lower() not in STYLES:
                remedy = f"use {series(STYLES, 'or')}"
                raise _invalid(f"there is no style {quoted(line.value)}", remedy)
        except WarroomError as error:
            cause = error.diagnostics[0]
            problem = warning(codes.INVALID_SETTING, cause.message, cause.help)
            settings.diagnostics.append(_at_line(problem, line, file))
    return settings


def settings_in_history(lines: Sequence[str], start: int) -> list[SettingLine]:
    """List the settings below an index. A line with an address is taken for a `Player` line."""
    found = {line.row: line for line in setting_lines(lines) if line.row > start}
    for row, text in enumerate(lines[start:], start):
        # A comment and a copy of the map begin with a mark, and may have any text.
        if "@" in text and _FIRST_WORD.match(text) and _MAIL_ADDRESS.search(text):
            found[row] = SettingLine(row, text, "player", "")
    return sorted(found.values())


def misplaced_setting(line: SettingLine, file: str) -> Diagnostic:
    """The warning for a setting that is in a history."""
    message = "this setting is in the history, so it does not count"
    problem = warning(codes.INVALID_SETTING, message, "move it to the top, below 'Board:'")
    return _at_line(problem, line, file)


def _at_line(problem: Diagnostic, line: SettingLine, file: str) -> Diagnostic:
    # A player's address must not reach the output of `check`.
    shown = "Player: ..." if line.key == "player" else line.text
    return place_in_text(problem, file, line.row + 1, shown, 0)


def with_settings(game: Game, settings: Settings) -> Game:
    """Return a game with its name, rules and ending. The roster is never part of a record."""
    if settings == Settings():
        return game
    extra = dict(game.extra)
    if settings.rules:
        extra["edition"] = settings.rules
    if settings.ending:
        extra[RESULT_KEY] = settings.ending.as_dict()
    diagnostics = (*game.diagnostics, *settings.diagnostics)
    return replace(game, id=settings.name or game.id, extra=extra, diagnostics=diagnostics)


def _invalid(message: str, remedy: str) -> WarroomError:
    return WarroomError(Diagnostic(codes.INVALID_SETTING, message, remedy))


def _power_named(name: str, board: Board) -> str | None:
    # Few maps have settings, so this is imported late.
    from warroom.diplomacy.letters.names import names_of

    return names_of(board).power(name)


def _add_player(roster: dict[str, list[str]], value: str, board: Board) -> None:
    remedy = "write it like 'Player: France france@example.org, chat_name'"
    words = list(re.finditer(r"[^\s:,=]+", value))
    # The name of a power may have several words.
    for word in reversed(words[:4]):
        if power := _power_named(value[: word.end()], board):
            break
    else:
        raise _invalid("this line does not begin with the name of a power", remedy)

    senders = []
    for item in re.split("[,;]", value[word.end() :].lstrip(" :=,")):
        addresses = _ADDRESS_IN_BRACKETS.findall(item) or re.findall(_ADDRESS, item)
        if addresses and "<" not in item:
            addresses.append(re.sub(_ADDRESS, "", item))
        senders += [sender_key(one) for one in addresses or [item] if one.strip()]
    if not senders:
        raise _invalid(f"this line gives {power.title()} no mail address or chat name", remedy)
    for sender in senders:
        roster.setdefault(sender, []).append(power)


def sender_key(sender: str) -> str:
    """A mail address or a chat name, in the form in which a roster has it."""
    return " ".join(sender.casefold().split()).removeprefix("@")


def _read_ending(value: str, position: Position) -> Ending:
    remedy = "write it like 'Result: draw (France, Italy)' or 'Result: concession (France)'"
    match = _RESULT.fullmatch(value)
    if match is None:
        raise _invalid(f"{quoted(value)} is not a draw, a concession or a solo", remedy)

    board = position.board
    survivors = [power for power in board.powers if position.counts(power).centers != 0]
    powers = []
    for name in filter(None, map(str.strip, re.split(r"[,()/&:.]|\band\b", match["powers"]))):
        power = _power_named(name, board)
        if power is None:
            raise _invalid(f"the board has no power {quoted(name)}", remedy)
        if power not in survivors:
            raise _invalid(f"{power.title()} has no centres, so it cannot share the result", remedy)
        powers.append(power)

    powers = list(dict.fromkeys(powers))
    if match["kind"].lower() == "draw":
        # By the rulebook, a draw includes all the survivors.
        powers = powers or survivors
        if len(powers) < 2:
            raise _invalid("a draw needs two powers or more", remedy)
        return Ending("draw", tuple(powers))

    kind: Literal["solo", "concession"] = "concession"
    if match["kind"].lower() == "solo":
        kind = "solo"
    if len(powers) != 1:
        raise _invalid(f"a {kind} needs one power", remedy)
    return Ending(kind, tuple(powers))
