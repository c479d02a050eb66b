"""Checking a recorded game against the rules.

The orders of each turn are played again, and the outcome is compared with the next position in the
record.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.editions import (
    EDITIONS,
    SAVED_GAME_EDITIONS,
    WEBDIPLOMACY_EDITIONS,
    Rules,
)
from warroom.diplomacy.model.game import EDITS_KEY, HAS_ALL_ORDERS, Game, Turn
from warroom.diplomacy.model.orders import Order, Result, parse_order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.site_codes import board_order
from warroom.diplomacy.model.unit import Unit, province_of
from warroom.diplomacy.rules.comparison import Discrepancy, discrepancies, positions_agree
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.diplomacy.rules.routine import play_routine
from warroom.diplomacy.rules.step import Step, illegal_result, is_idle, position_after, skip_phase
from warroom.diplomacy.rules.validity import require_playable
from warroom.text.words import quoted, series

# How many differences or unreadable orders one diagnostic lists.
_MOST_LISTED = 3


def editions_of(game: Game) -> tuple[Rules, ...]:
    """The edition of the rules that the user chose, or else those that the record's site has."""
    if game.edition is not None:
        return (game.edition,)
    named_in_record = EDITIONS.get(str(game.extra.get("edition")))
    if named_in_record is None:
        # Cicero's saved games have no list of rules, and they were played on webDiplomacy.
        return WEBDIPLOMACY_EDITIONS if game.rules is None else SAVED_GAME_EDITIONS
    if named_in_record == WEBDIPLOMACY_EDITIONS[0]:
        return WEBDIPLOMACY_EDITIONS
    return (named_in_record,)


def rules_of(game: Game) -> Rules:
    """The edition that a game is played on with, and the first that it is checked by."""
    return editions_of(game)[0]


# Checking one turn


class SavedOrder(NamedTuple):
    """The text of an order in a record, and the order that it means, if it can be read."""

    power: str
    text: str
    order: Order | None


class TurnCheck:
    """One recorded turn, played again and compared with the next position in the record.

    Attributes:
        orders: The turn's orders, apart from those in `unreadable_orders`.
        step: The phase as it was played. Its verdicts correspond to `orders`.
        recorded: The next position in the record.
        computed: The position that the rules give for the same phase as `recorded`. It is None if
            the record leaves out a movement phase between the two.
        agrees: Whether the recorded position follows from the turn.
    """

    def __init__(self, turn: Turn, recorded: Position, rules: Rules) -> None:
        referee = Referee(turn.position)
        saved = read_orders(turn, referee)
        self.orders = [one.order for one in saved if one.order is not None]
        self.unreadable_orders = [one.text for one in saved if one.order is None]
        self.step = Step(referee, self.orders, rules)
        self.recorded = recorded

        self.computed: Position | None
        if recorded.phase.is_completed:
            self.computed = _play_to_end(self.step.position, recorded, rules)
            # A game may also be ended before its last orders are played.
            ended_unplayed = positions_agree(turn.position, recorded)
            self.agrees = ended_unplayed or positions_agree(self.computed, recorded)
        else:
            self.computed = _play_to_phase(self.step.position, recorded, rules)
            self.agrees = self.computed is not None and positions_agree(self.computed, recorded)


def check_turn(game: Game, index: int) -> TurnCheck | None:
    """Check one turn, by whichever of the game's editions fits it, or else by the first.

    Returns None if no later position follows the turn, or if either position is unplayable.
    """
    try:
        recorded = _position_to_reach(game, index)
        if recorded is None:
            return None
        checks = []
        for rules in editions_of(game):
            checks.append(TurnCheck(game.turns[index], recorded, rules))
            if checks[-1].agrees:
                return checks[-1]
        return checks[0]
    except WarroomError:
        return None


def _position_to_reach(game: Game, index: int) -> Position | None:
    """The later position that follows a turn, if any. Raises WarroomError if one is unplayable."""
    position = game.turns[index].position
    if index + 1 == len(game.turns):
        return None
    recorded = game.turns[index + 1].position
    if recorded.phase <= position.phase:
        return None

    # In the usual case, the reader has made the same checks.
    if game.diagnostics or not position.board.is_built_in or position.centers is None:
        require_playable(position)
        require_playable(recorded)
    return recorded


def _has_nothing_to_report(game: Game, index: int, rules: Rules) -> bool:
    """True if a turn cannot be checked, or if its orders are routine and lead to the next position.

    That is so for nearly every turn, and takes much less time to see than a TurnCheck does.
    """
    turn = game.turns[index]
    try:
        recorded = _position_to_reach(game, index)
        if recorded is None:
            return True
        if recorded.phase.is_completed:
            return False
        played = play_routine(turn.position, turn.orders, rules)
        if played is None:
            return False
        computed = _play_to_phase(position_after(turn.position, played), recorded, rules)
    except WarroomError:
        return True
    return computed is not None and positions_agree(computed, recorded)


def read_orders(turn: Turn, referee: Referee) -> list[SavedOrder]:
    """The orders of a turn, apart from any blank ones."""
    saved = []
    for power, texts in turn.orders.items():
        for text in texts or ():
            if text.strip():
                saved.append(SavedOrder(power, text, read_recorded_order(referee, power, text)))
    return saved


def read_recorded_order(referee: Referee, power: str, text: str) -> Order | None:
    """Read an order in the notation of saved games, or else as if it were in a letter."""
    if order := parse_order(power, text):
        return board_order(referee.position.board, order)
    # Few records need this, so it is imported late.
    from warroom.diplomacy.letters.order_list import read_list

    first_found = next(read_list(referee, power, [text]), None)
    return None if first_found is None else first_found.meaning.order


def _play_without_orders(position: Position, rules: Rules) -> Position:
    """Play a phase with no orders. A record may leave out a phase in which none were given."""
    if is_idle(position):
        # This is the usual case.
        return skip_phase(position)
    return Step(Referee(position), [], rules).position


def _play_to_phase(position: Position, recorded: Position, rules: Rules) -> Position | None:
    """Play on to the phase of `recorded`. Returns None if a movement phase comes before it."""
    while position.phase != recorded.phase:
        if position.phase.is_movement:
            return None
        position = _play_without_orders(position, rules)
    return position


def _play_to_end(position: Position, final: Position, rules: Rules) -> Position:
    """The position to compare with the end of a game, which may come before or after retreats."""
    if position.phase.is_retreat and not positions_agree(position, final):
        return _play_without_orders(position, rules)
    return position


# Checking a game


def audit(game: Game) -> Iterator[Diagnostic]:
    """Yield a diagnostic for each turn that has unreadable orders or does not lead to the next."""
    if not any(_has_orders(turn) for turn in game.turns):
        return
    rules = rules_of(game)
    damaged = _damaged_turns(game)
    for index, turn in enumerate(game.turns):
        if index in damaged or index + 1 in damaged:
            # The reader has reported the damage, and any difference would only repeat it.
            continue
        if _has_nothing_to_report(game, index, rules):
            continue
        check = check_turn(game, index)
        if check is None:
            continue
        if check.unreadable_orders:
            yield _placed_at(turn, _unreadable_orders_warning(turn, check))
        # A game master's edit need not follow from the rules.
        if not check.agrees and not game.turns[index + 1].extra.get(EDITS_KEY):
            diagnostic = _disagreement(turn, check, rules)
            if not _repeats_readers_error(diagnostic, turn, game):
                yield _placed_at(turn, diagnostic)


def _has_orders(turn: Turn) -> bool:
    return any(turn.orders.values())


def _damaged_turns(game: Game) -> set[int]:
    """The indexes of the turns in whose part of a JSON file the reader found an error."""
    damaged_paths = set()
    for error in errors(game.diagnostics):
        if error.path:
            # An error at `$.phases[3].state.units` is in the turn at `$.phases[3]`.
            start, _, _ = error.path.partition("]")
            damaged_paths.add(f"{start}]")
    if not damaged_paths:
        return set()
    return {
        index
        for index, turn in enumerate(game.turns)
        if turn.origin and turn.origin.path in damaged_paths
    }


def _repeats_readers_error(diagnostic: Diagnostic, turn: Turn, game: Game) -> bool:
    """True for a gap that has no place in the file, if the reader has already reported errors."""
    is_gap = diagnostic.code == codes.STEP_NOT_CHECKED
    return is_gap and turn.origin is None and bool(errors(game.diagnostics))


def _placed_at(turn: Turn, diagnostic: Diagnostic) -> Diagnostic:
    """A copy of a diagnostic that points at where a turn was read from, if that is known."""
    if turn.origin is None:
        return diagnostic
    return replace(diagnostic, file=turn.origin.file, line=turn.origin.line, path=turn.origin.path)


# Diagnostics


def _unreadable_orders_warning(turn: Turn, check: TurnCheck) -> Diagnostic:
    texts = series(map(quoted, check.unreadable_orders), most=_MOST_LISTED)
    message = f"in {turn.position.phase}, {texts} cannot be read"
    return warning(codes.UNREADABLE_ORDER, message, "an order that cannot be read is ignored")


def _not_checked_warning(reason: str) -> Diagnostic:
    message = f"{reason}, so that step is not checked"
    return warning(codes.STEP_NOT_CHECKED, message, "save the whole game again")


def _disagreement(turn: Turn, check: TurnCheck, rules: Rules) -> Diagnostic:
    """The diagnostic for a turn that does not lead to the next position in the record."""
    phase = turn.position.phase
    recorded = check.recorded
    if check.computed is None:
        return _not_checked_warning(f"phases are missing between {phase} and {recorded.phase}")
    if turn.extra.get(HAS_ALL_ORDERS) is False:
        message = f"only some of the orders of {phase} are recorded, so that step is not checked"
        return warning(codes.STEP_NOT_CHECKED, message, "the positions are shown as recorded")

    differences = _describe_discrepancies(list(discrepancies(check.computed, recorded)), check)
    message = f"the position after {phase} breaks the {rules.name} rules: {differences}"
    fitting_editions = [
        name for name, edition in EDITIONS.items() if TurnCheck(turn, recorded, edition).agrees
    ]
    older, newer = (edition.name for edition in WEBDIPLOMACY_EDITIONS)
    if older in fitting_editions and newer in fitting_editions:
        # The site is named once.
        fitting_editions.remove(newer)
    if fitting_editions:
        message += f"; the {series(fitting_editions)} rules explain it"
        remedy = f"if the game was played by those rules, use --rules {fitting_editions[0]}"
        return warning(codes.FOLLOWS_OTHER_RULES, message, remedy)
    if not _has_orders(turn) and not turn.results:
        return _not_checked_warning(f"no orders are recorded for {phase}")
    remedy = "no edition of the rules explains it; the game is shown as it was recorded"
    return Diagnostic(codes.POSITION_DOES_NOT_FOLLOW, message, remedy)


def _describe_discrepancies(found: list[Discrepancy], check: TurnCheck) -> str:
    """List the first few discrepancies, each with the result that bears on it, if one does."""
    results = _all_results(check)
    parts = []
    for description, _, unit in found[:_MOST_LISTED]:
        result = _result_concerning(unit, results) if unit else None
        if result is None:
            parts.append(description)
        elif result.is_given:
            parts.append(f"{description} ({result.order}: {result.cause})")
        else:
            parts.append(f"{description} ({result.order}, by default: {result.cause})")
    if len(found) > _MOST_LISTED:
        parts.append(f"and {len(found) - _MOST_LISTED} more")
    return "; ".join(parts)


def _all_results(check: TurnCheck) -> list[Result]:
    """The results of a turn. Illegal orders are first, as the likeliest cause of a difference."""
    illegal = []
    for order, verdict in zip(check.orders, check.step.verdicts, strict=True):
        if isinstance(verdict, Illegal):
            illegal.append(illegal_result(order, verdict))
    return illegal + check.step.results()


def _result_concerning(unit: Unit, results: list[Result]) -> Result | None:
    """The first result of an order of the unit's power that starts or ends in its province."""
    for result in results:
        order = parse_order(result.power, result.order)
        if order is None or result.power != unit.power:
            continue
        if order.unit.province == unit.province:
            return result
        if order.target and not order.aided and province_of(order.target) == unit.province:
            return result
    return None
