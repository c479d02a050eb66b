"""Playing a record's orders again, to see whether its positions follow from them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.model.editions import DEFAULT, EDITIONS, Rules
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.orders import Order, parse_order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import Unit
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.diplomacy.rules.step import Step, ignored, is_idle, skipped
from warroom.diplomacy.rules.validity import require_playable
from warroom.text.words import quoted, series

_MOST_NAMED = 3


def rules_of(game: Game) -> Rules:
    """Cicero's dialect, which names no rules, is of games that were played on webDiplomacy."""
    usual = EDITIONS["webdiplomacy" if game.rules is None else DEFAULT]
    return game.edition or EDITIONS.get(str(game.extra.get("edition")), usual)


def _retyped(referee: Referee, power: str, text: str) -> Order | None:
    from warroom.diplomacy.letters.letter import LetterReader

    return next((one.meaning.order for one in LetterReader(referee).listed(power, [text])), None)


def _retreating(position: Position) -> dict[Unit, tuple[str, ...] | None]:
    """Some records keep the units that have no retreat, and others do not."""
    return {unit: places for unit, places in position.dislodged.items() if places != ()}


def _is_same(ours: Position, theirs: Position) -> bool:
    if ours.units != theirs.units:
        return False
    if ours.centers != theirs.centers and None not in (ours.centers, theirs.centers):
        return False
    if not (ours.dislodged or theirs.dislodged):
        return True
    recorded = _retreating(theirs)
    known = {
        u: ours.dislodged.get(u) if places is None else places for u, places in recorded.items()
    }
    return {unit: places for unit, places in known.items() if places} == _retreating(ours)


class Replay:
    """One turn played again. `position` is ours for the phase that the record has next.

    It is None if the record has a gap there.
    """

    def __init__(self, turn: Turn, recorded: Position, rules: Rules) -> None:
        referee = Referee(turn.position)
        self.orders: list[Order] = []
        self.unread: list[str] = []
        for power, texts in turn.orders.items():
            for text in texts or ():
                if order := parse_order(power, text) or _retyped(referee, power, text):
                    self.orders.append(order)
                elif text.strip():
                    self.unread.append(text)
        self.step = Step(referee, self.orders, rules)
        self.position: Position | None = self.step.position
        self.agrees = self._reach(turn.position, recorded, rules)

    def _reach(self, before: Position, recorded: Position, rules: Rules) -> bool:
        """A record may leave out phases in which nobody did anything, and may end in any phase."""
        position, is_over = self.step.position, recorded.phase.kind is None
        while position.phase != recorded.phase:
            if is_over and (
                _is_same(position, recorded)
                or (
                    (position.phase[-1] == "M" or not position.dislodged)
                    and position.phase[-1] != "R"
                )
            ):
                return _is_same(position, recorded) or _is_same(before, recorded)
            if position.phase[-1] == "M":
                self.position = None
                return False
            if position.phase[-1] == "R" and is_idle(position):
                position = skipped(position)
            else:
                position = Step(Referee(position), [], rules).position
            self.position = position
        return _is_same(position, recorded)

    def _reason(self, unit: Unit) -> str:
        """Our results for the orders that name a unit's province, and any that were ignored."""
        pairs = zip(self.orders, self.step.verdicts, strict=True)
        results = [
            ignored(order, verdict) for order, verdict in pairs if isinstance(verdict, Illegal)
        ]
        for result in (*results, *self.step.results()):
            order = parse_order(result.power, result.order)
            places = (order.unit.location, None if order.aided else order.target) if order else ()
            if result.power == unit.power and unit.province in {
                p.partition("/")[0] for p in places if p
            }:
                return (
                    f" ({result.order}{'' if result.is_given else ', by default'}: {result.cause})"
                )
        return ""

    def differences(self, recorded: Position) -> Iterator[str]:
        ours = self.position
        assert ours
        for unit in sorted(set(recorded.units) - set(ours.units)):
            yield f"it has {unit.power.title()}'s {unit}, and we do not{self._reason(unit)}"
        for unit in sorted(set(ours.units) - set(recorded.units)):
            yield f"it lacks {unit.power.title()}'s {unit}{self._reason(unit)}"
        theirs = _retreating(recorded)
        for unit in sorted({*theirs, *ours.dislodged}) if ours.units == recorded.units else ():
            one, other = (
                series(places.get(unit) or ["nowhere"], "or") for places in (theirs, ours.dislodged)
            )
            if one != other and theirs.get(unit, ()) is not None:
                yield f"it lets {unit} retreat to {one}, and we to {other}{self._reason(unit)}"
        owners: Sequence[Any] = (recorded.centers, ours.centers)
        if ours.units == recorded.units and None not in owners:
            for code in sorted({code for code, _ in owners[0].items() ^ owners[1].items()}):
                one, other = (centers.get(code, "nobody").title() for centers in owners)
                yield f"it gives {code} to {one}, and we to {other}"


def replayed(game: Game, index: int, rules: Rules) -> Replay | None:
    """None if a turn cannot be played again: it is the last, or a position is not sound."""
    turn = game.turns[index]
    if index + 1 == len(game) or turn.position.phase.kind is None:
        return None
    recorded = game.turns[index + 1].position
    if game.diagnostics or not game.board.is_built_in or turn.position.centers is None:
        try:
            require_playable(turn.position)
            require_playable(recorded)
        except WarroomError:
            return None
    with suppress(WarroomError):
        return Replay(turn, recorded, rules) if turn.position.phase < recorded.phase else None
    return None


def _finding(game: Game, index: int, replay: Replay, rules: Rules) -> Diagnostic:
    turn, recorded = game.turns[index], game[index + 1]
    phase = turn.position.phase
    if replay.position is None:
        message = (
            f"phases are missing between {phase} and {recorded.phase}, so that step is not checked"
        )
        return Diagnostic(codes.STEP_NOT_CHECKED, message, "save the whole game again", "warning")
    first, *rest = replay.differences(recorded)
    shown = "; ".join([first, *rest[: _MOST_NAMED - 1]])
    more = f"; and {len(rest) - _MOST_NAMED + 1} more" * (len(rest) >= _MOST_NAMED)
    message = f"what follows {phase} breaks the {rules.name} rules: {shown}{more}"
    others = [name for name, other in EDITIONS.items() if Replay(turn, recorded, other).agrees]
    if others:
        message += f"; the {series(others)} rules explain it"
        return Diagnostic(
            codes.FOLLOWS_OTHER_RULES,
            message,
            f"if the game was played so, give --rules {others[0]}",
            "warning",
        )
    if not any(turn.orders.values()) and not turn.results:
        message = f"no orders are recorded for {phase}, so that step is not checked"
        return Diagnostic(codes.STEP_NOT_CHECKED, message, "save the whole game again", "warning")
    return Diagnostic(
        codes.POSITION_DOES_NOT_FOLLOW,
        message,
        "no rule set explains it; the record is shown as it stands",
    )


def audit(game: Game) -> Iterator[Diagnostic]:
    """A finding for each turn that the next position does not follow from."""
    if not any(any(turn.orders.values()) for turn in game.turns):
        return
    rules = rules_of(game)
    # Where some of a position could not be read, it has been reported already.
    spoiled = {
        fault.path.partition("]")[0] + "]"
        for fault in game.diagnostics
        if fault.path and fault.severity == "error"
    }
    for index, turn in enumerate(game.turns):
        if any(one.origin[2] in spoiled for one in game.turns[index : index + 2] if one.origin):
            continue
        replay = replayed(game, index, rules)
        file, line, path = turn.origin or (None, None, None)
        if replay and replay.unread:
            texts = series(map(quoted, replay.unread), most=_MOST_NAMED)
            message = f"in {turn.position.phase}, {texts} cannot be read"
            yield Diagnostic(
                codes.UNREADABLE_ORDER,
                message,
                "it counts as no order",
                "warning",
                file,
                line,
                path=path,
            )
        if replay and not replay.agrees:
            finding = replace(_finding(game, index, replay, rules), file=file, line=line, path=path)
            # A gap that the reader has reported is no new fault.
            if (
                finding.code != codes.STEP_NOT_CHECKED
                or turn.origin
                or not errors(game.diagnostics)
            ):
                yield finding
