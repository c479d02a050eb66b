"""Games in text that was pasted from Backstabbr: each season, with its orders and their results.

`letters.pasted` splits the text into seasons and lines. The site gives every unit an order, so the
moves of a season show where the units are. The centres are not listed, so they are known only for
as long as the game can be followed from its opening.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text, warning
from warroom.diagnostics.errors import DamagedError, ReadError, UnrecognisedError
from warroom.diplomacy.formats.backstabbr_results import SUCCEEDS, play_season, recorded_order
from warroom.diplomacy.formats.game_builder import GameBuilder, lost_heading
from warroom.diplomacy.formats.recognisers import is_pasted_backstabbr
from warroom.diplomacy.formats.recorded_orders import Locator, RecordedOrder
from warroom.diplomacy.letters import pasted
from warroom.diplomacy.letters.grammar.parsing import parse_order_text
from warroom.diplomacy.letters.meaning.interpreter import Interpreter
from warroom.diplomacy.letters.names import names_of
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.phase import FIRST
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import Unit
from warroom.diplomacy.rules.adjustments import adjustments_due
from warroom.diplomacy.rules.legality import Referee
from warroom.inputs.source import Source
from warroom.text.words import quoted, series

_NO_POWER = "this order is not below the name of a power of the standard board"


def read(source: Source) -> Game:
    """Read every season. One that is missing or damaged is reported, and the others are kept."""
    seasons = sorted(pasted.seasons(source.lines), key=lambda season: season.phase)
    if not seasons:
        message = "no order here has a season, a power and a result"
        if is_pasted_backstabbr(source):
            # The recogniser's clue was misleading, so let the next format try.
            raise UnrecognisedError(Diagnostic(codes.UNRECOGNISED_FILE, message, file=source.file))
        remedy = "put a line such as 'Spring 1901' above each season"
        raise ReadError(Diagnostic(codes.MISSING_PHASE, message, remedy, file=source.file))

    if seasons[0].phase == FIRST:
        builder = GameBuilder(built_in.opening("standard"))
    else:
        builder = GameBuilder()
        builder.skip_phase(_starts_in_mid_game(source, seasons[0]))
    for phase, copies in groupby(seasons, lambda season: season.phase):
        is_last = phase == seasons[-1].phase
        builder.attempt(partial(_play, source, list(copies), builder, is_last))
    game = builder.finish(id=None)
    if lack := _lack_of_moves(game) or _lack_of_adjustments(game, seasons):
        return game.with_diagnostic(lack)
    return game


def _starts_in_mid_game(source: Source, first: pasted.Season) -> Diagnostic:
    message = f"this paste starts in {first.phase.in_words}, and the seasons before are missing"
    remedy = (
        "the centres are unknown, and so is any unit with no order here; "
        "paste every season, or play these orders on a map with warroom diplomacy adjudicate"
    )
    return _locator(source, first.number)(Diagnostic(codes.MISSING_PHASE, message, remedy))


def _lack_of_moves(game: Game) -> Diagnostic | None:
    """A warning if the last moves are the only ones that leave out some units.

    Anywhere else, a lost move shows in the next season, which then does not fit.
    """
    turns = [turn for turn in game.turns if turn.position.phase.is_movement and turn.results]
    if not turns or any(map(_units_without_orders, turns[:-1])):
        return None
    last = turns[-1]
    units = _units_without_orders(last)
    # A lone season may be an excerpt, which lacks units above its end too.
    is_excerpt = len(turns) == 1 and any(unit.power < _last_power(last) for unit in units)
    if not units or is_excerpt:
        return None
    lack = f"has no order for {series(map(str, units), most=6)}"
    return _may_be_cut_short(last, lack, "a unit with no order is assumed to hold")


def _lack_of_adjustments(game: Game, seasons: Sequence[pasted.Season]) -> Diagnostic | None:
    """A warning if the text ends in a Winter, before all its builds and disbandments are made.

    The site does not list a waived build, so only the last power and any later one count.
    """
    last_season = max(seasons, key=lambda season: season.number)
    turn = next((one for one in game.turns if one.position.phase == last_season.phase), None)
    if turn is None or not turn.results or not last_season.phase.is_adjustment:
        return None
    powers = [
        power.title()
        for power, due in adjustments_due(Referee(turn.position)).items()
        if power >= _last_power(turn) and len(turn.orders[power] or ()) < abs(due)
    ]
    if not powers:
        return None
    lack = f"lacks orders for {series(powers)}"
    return _may_be_cut_short(turn, lack, "a build with no order is assumed to be waived")


def _may_be_cut_short(turn: Turn, lack: str, assumption: str) -> Diagnostic:
    assert turn.origin is not None
    message = f"{turn.position.phase.in_words} {lack}"
    remedy = f"{assumption}; if the paste is cut short, copy it again"
    diagnostic = warning(codes.MAY_BE_CUT_SHORT, message, remedy)
    return replace(diagnostic, file=turn.origin.file, line=turn.origin.line)


def _last_power(turn: Turn) -> str:
    """The last power that has orders. The site lists them in alphabetical order."""
    return max(power for power, orders in turn.orders.items() if orders)


def _units_without_orders(turn: Turn) -> list[Unit]:
    return [
        unit
        for unit in turn.position.units
        if not any(order.startswith(f"{unit} ") for order in turn.orders[unit.power] or ())
    ]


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
            remedy = "both are left out; remove the wrong one"
            locate = _locator(source, other.number)
            raise DamagedError(locate(Diagnostic(codes.DUPLICATE_PHASE, message, remedy)))
    return first


def _play(
    source: Source, copies: Sequence[pasted.Season], builder: GameBuilder, is_last: bool
) -> None:
    """Add a season to the game, with its retreats. Raises DamagedError if it does not fit."""
    season = _only_version(source, copies)
    locate = _locator(source, season.number)
    lines, lines_of_next_season = _split_at_lost_heading(season)
    order_lines = [line for line in lines if not line.is_retreat]
    if season.phase.is_movement and order_lines and not builder.is_next(season.phase):
        units = [_read_unit(source, line, builder.board) for line in order_lines]
        position = builder.set_up(season.phase, units, locate)
    else:
        position = builder.advance_to(season.phase, locate)
    if is_last and not lines:
        # The text ends with the heading of the season that is still being played.
        return

    builder.diagnostics += [_typo_warning(source, line) for line in lines if line.typo]
    play_season(builder, season.phase, _read_orders(source, order_lines, position), locate)

    retreat_lines = [line for line in lines if line.is_retreat]
    if retreat_lines and builder.position:
        builder.play(_read_orders(source, retreat_lines, builder.position), locate)

    if lines_of_next_season:
        locate = _locator(source, lines_of_next_season[0].number)
        raise DamagedError(locate(lost_heading(season.phase)))


def _split_at_lost_heading(
    season: pasted.Season,
) -> tuple[list[pasted.PastedOrder], list[pasted.PastedOrder]]:
    """Split a season's lines where the next season seems to begin. Users add the headings by hand.

    That is where a power comes round again, or at a build outside a Winter.
    """
    lines = season.lines
    powers: list[str] = []
    for index, line in enumerate(lines):
        if season.phase.is_movement and "build" in line.order.lower():
            return lines[:index], lines[index:]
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


def _read_unit(source: Source, line: pasted.PastedOrder, board: Board) -> Unit:
    """The unit that a line orders, for a season whose position is not known."""
    locate = _locator(source, line.number)
    names = names_of(board)
    power = names.power(line.power)
    if power is None:
        raise _error(_NO_POWER, locate)
    said = parse_order_text(line.order, names)
    name = said.unit if said else None
    code = names.code_of(name.text) if name else None
    if name is None or code is None or not name.kind:
        raise _error("this order does not begin with its unit, such as A Par", locate)
    return Unit(power, name.kind, f"{code}/{name.coast}" if name.coast else code)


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
    meaning = interpreter.meaning(said, power) if said else interpreter.not_an_order(power)
    order = meaning.order
    if order is None:
        raise DamagedError(locate(meaning.diagnostics[0]))
    if power is None:
        raise _error(_NO_POWER, locate)
    if order.action == "build" and not order.unit.kind:
        raise _error("this build does not say whether it is an army or a fleet", locate)
    # A disbandment with no result is taken to have succeeded.
    if not line.result and order.action != "disband":
        raise _error("this order has no result, such as SUCCEEDS or FAILS", locate)
    return recorded_order(order, line.result or SUCCEEDS, line.reason, locate)


def _error(message: str, locate: Locator) -> DamagedError:
    diagnostic = Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, "this phase is left out")
    return DamagedError(locate(diagnostic))
