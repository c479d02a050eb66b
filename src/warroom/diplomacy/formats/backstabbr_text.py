"""Games in text that was pasted from Backstabbr: each season, with its orders and their results.

`letters.pasted` splits the text into seasons and lines. The text does not list the units, so the
game is played through from the opening position.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text, warning
from warroom.diagnostics.errors import DamagedError, ReadError, UnrecognisedError
from warroom.diplomacy.formats.backstabbr_results import SUCCEEDS, play_season, recorded_order
from warroom.diplomacy.formats.game_builder import GameBuilder
from warroom.diplomacy.formats.recognisers import is_pasted_backstabbr
from warroom.diplomacy.formats.recorded_orders import Locator, RecordedOrder
from warroom.diplomacy.letters import pasted
from warroom.diplomacy.letters.grammar import parse_order_text
from warroom.diplomacy.letters.meaning import Interpreter
from warroom.diplomacy.letters.wording import Wording
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.phase import FIRST
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.rules.legality import Referee
from warroom.inputs.source import Source
from warroom.text.words import quoted

_READ_UP_TO_HERE = "the game is read up to here"


def read(source: Source) -> Game:
    """Read the seasons from Spring 1901 up to the first that is missing or damaged."""
    seasons = sorted(pasted.seasons(source.lines), key=lambda season: season.phase)
    if not seasons and is_pasted_backstabbr(source):
        # The recogniser's clue was misleading, so let the next format try.
        message = "no order here has both a power and a result"
        raise UnrecognisedError(Diagnostic(codes.UNRECOGNISED_FILE, message, file=source.file))
    if not seasons or seasons[0].phase != FIRST:
        message = (
            "these orders from Backstabbr do not begin in Spring 1901, so the units are unknown"
        )
        remedy = "paste every season, or play them on a map with warroom diplomacy adjudicate"
        diagnostic = Diagnostic(codes.MISSING_PHASE, message, remedy, file=source.file)
        raise ReadError(_locator(source, seasons[0].number)(diagnostic) if seasons else diagnostic)

    builder = GameBuilder(built_in.opening("standard"))
    try:
        for phase, copies in groupby(seasons, lambda season: season.phase):
            season = _only_version(source, list(copies))
            _play(source, season, builder, is_last=phase == seasons[-1].phase)
    except DamagedError as error:
        builder.diagnostics += error.diagnostics
    return builder.finish(id=None)


def _locator(source: Source, line_number: int) -> Locator:
    text = source.lines[line_number - 1]
    return partial(place_in_text, file=source.file, line=line_number, text=text, index=0)


def _without_line_numbers(season: pasted.Season) -> list[pasted.PastedOrder]:
    return [line._replace(number=0) for line in season.lines]


def _only_version(source: Source, copies: Sequence[pasted.Season]) -> pasted.Season:
    """The first copy of a season. Raises DamagedError if it was pasted again with differences."""
    first, *others = copies
    for other in others:
        if _without_line_numbers(other) != _without_line_numbers(first):
            message = f"line {first.number} has a different version of {first.phase.in_words}"
            remedy = f"{_READ_UP_TO_HERE}; remove one of the two"
            locate = _locator(source, other.number)
            raise DamagedError(locate(Diagnostic(codes.DUPLICATE_PHASE, message, remedy)))
    return first


def _play(source: Source, season: pasted.Season, builder: GameBuilder, is_last: bool) -> None:
    """Add a season to the game, with its retreats."""
    locate = _locator(source, season.number)
    position = builder.advance_to(season.phase, locate)
    if is_last and not season.lines:
        # The text ends with the heading of the season that is still being played.
        return

    lines, lines_of_next_season = _split_at_lost_heading(season.lines)
    builder.diagnostics += [_typo_warning(source, line) for line in lines if line.typo]
    order_lines = [line for line in lines if not line.is_retreat]
    play_season(builder, season.phase, _read_orders(source, order_lines, position), locate)

    retreat_lines = [line for line in lines if line.is_retreat]
    if retreat_lines and builder.position:
        builder.play(_read_orders(source, retreat_lines, builder.position), locate)

    if lines_of_next_season:
        line = lines_of_next_season[0]
        message = f"{line.power} has orders twice in {season.phase.in_words}"
        remedy = f"{_READ_UP_TO_HERE}; a season's heading may be missing or misspelt above them"
        locate = _locator(source, line.number)
        raise DamagedError(locate(Diagnostic(codes.MISSING_PHASE, message, remedy)))


def _split_at_lost_heading(
    lines: list[pasted.PastedOrder],
) -> tuple[list[pasted.PastedOrder], list[pasted.PastedOrder]]:
    """Split a season's lines where a power comes round again. Users add the headings by hand."""
    powers: list[str] = []
    for index, line in enumerate(lines):
        power = line.power.lower()
        if line.is_retreat or powers[-1:] == [power]:
            continue
        if power in powers:
            return lines[:index], lines[index:]
        powers.append(power)
    return lines, []


def _typo_warning(source: Source, line: pasted.PastedOrder) -> Diagnostic:
    message = f"{quoted(line.typo)} is not a result, and is read as {line.result}"
    diagnostic = warning(codes.MISSPELT_RESULT, message, "correct it if that is wrong")
    return _locator(source, line.number)(diagnostic)


def _read_orders(
    source: Source, lines: Iterable[pasted.PastedOrder], position: Position
) -> list[RecordedOrder]:
    interpreter = Interpreter(Referee(position))
    return [_read_order(line, interpreter, _locator(source, line.number)) for line in lines]


def _read_order(
    line: pasted.PastedOrder, interpreter: Interpreter, locate: Locator
) -> RecordedOrder:
    power = interpreter.names.power(line.power)
    said = parse_order_text(line.order, interpreter.names)
    meaning = (
        interpreter.meaning(said, power) if said else interpreter.unreadable(Wording("hold"), power)
    )
    order = meaning.order
    if order is None:
        raise DamagedError(locate(meaning.diagnostics[0]))
    if power is None:
        raise _error("this order is not below the name of a power of the standard board", locate)
    if order.action == "build" and not order.unit.kind:
        raise _error("this build does not say whether it is an army or a fleet", locate)
    # A disbandment with no result is taken to have succeeded.
    if not line.result and order.action != "disband":
        raise _error("this order has no result, such as SUCCEEDS or FAILS", locate)
    return recorded_order(order, line.result or SUCCEEDS, line.reason, locate)


def _error(message: str, locate: Locator) -> DamagedError:
    diagnostic = Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, _READ_UP_TO_HERE)
    return DamagedError(locate(diagnostic))
