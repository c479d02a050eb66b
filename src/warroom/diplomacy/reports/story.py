"""A game told in words, a phase at a time."""

from collections.abc import Iterator, Mapping

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.diplomacy.audit import replayed, rules_of
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.orders import Order, parse_order
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit, noun, province_of
from warroom.diplomacy.reports.changes import outcomes, unit_changes
from warroom.diplomacy.rules.causes import PLAIN
from warroom.diplomacy.rules.legality import Illegal
from warroom.diplomacy.rules.step import ignored
from warroom.text.characters import printable
from warroom.text.words import count, quoted, series

# What came of each order as it is recorded, and of each unit with none.
Causes = Mapping[Order | Unit, str]
_RESULT_WORDS = {"bounce": "bounced", "disband": "disbanded", "cut": "support cut"}


def _causes(game: Game, index: int) -> Causes:
    """Ours, if the record agrees with them. If it does not, it is told as it stands."""
    replay = replayed(game, index, rules_of(game))
    if replay is None or not replay.agrees:
        return {}
    results = {(result.power, result.order): result for result in replay.step.results()}
    causes: dict[Order | Unit, str] = {
        order.unit: result.cause
        for key, result in results.items()
        if not result.is_given and (order := parse_order(*key))
    }
    for order, verdict in zip(replay.orders, replay.step.verdicts, strict=True):
        if isinstance(verdict, Illegal):
            causes[order] = ignored(order, verdict).cause
        else:
            result = results.get((order.unit.power, str(verdict)))
            causes[order] = result.cause if result else "replaced by a later order"
    return causes


def results_of(turn: Turn, order: Order | None) -> list[str]:
    """What the record says came of an order. A success has no results."""
    if order is None:
        return []
    unit = order.unit
    tags = turn.results.get(str(unit), turn.results.get(f"{unit.kind} {unit.province}", ()))
    return [tag for tag in tags if tag]


def _subject(position: Position, unit: Unit) -> str:
    return f"{noun(unit.kind).title()} in {position.board.place_in_words(unit.location)}"


def _in_words(position: Position, order: Order) -> str:
    name = position.board.place_in_words
    subject = _subject(position, order.unit)
    target = f" to {name(order.target)}" if order.target else ""
    if order.aided:
        return f"{subject} {order.action}s {name(order.aided)}{target}"
    if order.action == "build":
        return f"{subject} is built"
    return f"{subject} {order.action}s{target}{' by convoy' if order.by_convoy else ''}"


def _has_failed(order: Order, orders: list[Order], after: Position) -> bool:
    """Whether the next position proves that a move or a retreat was not made."""
    if order.action not in ("move", "retreat") or order.target is None:
        return False
    unit = order.unit
    if order.action == "move" and unit in after.dislodged:
        return True
    held = {u.province for u in after.units if (u.power, u.kind) == (unit.power, unit.kind)}
    followed = any(
        (other.action, other.unit.kind) == (order.action, unit.kind)
        and province_of(other.target or "") == unit.province
        for other in orders
    )
    return province_of(order.target) not in held or (unit.province in held and not followed)


def _orders(turn: Turn, after: Position | None, power: str, causes: Causes) -> Iterator[str]:
    texts = turn.orders.get(power) or ()
    parsed = [parse_order(power, text) for text in texts]
    orders = [order for order in parsed if order]
    for text, order in zip(texts, parsed, strict=True):
        if order is None or order.action == "waive":
            yield "A build is waived." if order else f"Written as {quoted(text, 200)}."
            continue
        if order in causes:
            cause = causes[order]
            told = cause.removeprefix("moves by convoy and ").removeprefix("moves and ")
            yield _in_words(turn.position, order) + ("." if cause in PLAIN else f": {told}.")
            continue
        tags = [t for t in results_of(turn, order) if (t, order.action) != ("disband", "disband")]
        results = [_RESULT_WORDS.get(tag) or printable(tag) for tag in tags]
        if not turn.results and after and _has_failed(order, orders, after):
            results = ["failed"]
        yield _in_words(turn.position, order) + (f": {series(results)}." if results else ".")


def _unordered(turn: Turn, power: str, causes: Causes) -> Iterator[str]:
    """The units that were owed an order and have none, in a phase whose orders are recorded."""
    position = turn.position
    orders = (parse_order(power, text) for text in turn.orders.get(power) or ())
    ordered = {order.unit.province for order in orders if order}
    owed = {"Movement": position.units, "Retreats": tuple(position.dislodged)}
    for unit in owed.get(position.phase.kind or "", ()):
        if unit.power == power and unit.province not in ordered:
            cause = causes.get(unit, "holds")
            fate = "" if cause == "holds" else f": {cause}"
            yield f"{_subject(position, unit)} has no order{fate}."
    for unit in position.units if position.phase.kind == "Adjustments" else ():
        if unit.power == power and unit in causes:
            yield f"{_subject(position, unit)} is {causes[unit]}."


def _destroyed(turn: Turn, after: Position, power: str) -> Iterator[str]:
    """Units that left the board at once, as those with no retreat do in some records."""
    lost = len(turn.position.units_of(power)) - len(after.units_of(power))
    if lost > 0 and turn.position.phase.kind == "Movement" and after.phase.year:
        yield f"{power.title()} loses {count(lost, 'unit')} with no retreat."


def _paragraph(turn: Turn, after: Position | None, power: str, causes: Causes) -> Iterator[str]:
    if any(turn.orders.values()):
        yield from _orders(turn, after, power, causes)
        yield from _unordered(turn, power, causes)
        if after and not causes:
            yield from _destroyed(turn, after, power)
    elif after:
        yield from unit_changes(turn.position, after, power)
    if after:
        yield from outcomes(turn.position, after, power)


def _press(turn: Turn, player: str | None) -> Iterator[str]:
    for message in turn.messages:
        sender, recipient = ((name or "?").upper() for name in (message.sender, message.recipient))
        if player in (None, sender, recipient) or recipient == "GLOBAL":
            to = "everyone" if recipient == "GLOBAL" else recipient.title()
            first, *rest = message.message.splitlines() or [""]
            yield printable(f"{sender.title()} to {to}: {first}")
            yield from (f"  {printable(line)}" for line in rest)


def _standing(position: Position, powers: list[str]) -> str:
    counts = [(power, position.counts(power)[1]) for power in powers]
    owned = [f"{power.title()} {centers}" for power, centers in counts if centers]
    ending = "The record ends here." if position.phase.year else "The game is over."
    return f"{ending} Centres: {', '.join(owned)}." if owned else ending


def _follows(before: Position, after: Position) -> bool:
    """Whether no movement phase lies between two positions."""
    year, later = before.phase.year, after.phase
    if year is None or later.year is None:
        return year is not None
    is_spring = before.phase.season == "Spring"
    return before.phase < later <= (f"F{year}M" if is_spring else f"S{min(year + 1, 9999)}M")


def events(game: Game, index: int, number: int | None, messages: bool, indent: str = "") -> Canvas:
    """What was played from one position."""
    canvas, turn = Canvas(), game.turns[index]
    player = game.board.powers[number - 1] if number else None
    after = game[index + 1] if index + 1 < len(game) else None
    has_orders = any(turn.orders.values())
    known = after if after and (not has_orders or _follows(turn.position, after)) else None
    powers = [player] if player else [*dict.fromkeys([*game.board.powers, *turn.orders, NEUTRAL])]
    causes = _causes(game, index) if has_orders else {}
    sections = {printable(p.title()): [*_paragraph(turn, known, p, causes)] for p in powers}
    sections["Messages"] = [*_press(turn, player)] if messages else []
    if after and not has_orders:
        canvas.add_line(f"{indent}No orders are recorded. Next is {after.phase.in_words}.")
    elif has_orders and not any(sections.values()):
        canvas.add_line(f"{indent}{(player or 'Nobody').title()} has no orders.")
    for heading, sentences in sections.items():
        if sentences:
            canvas.add_line(indent, Span(heading, HEADING))
        for sentence in sentences:
            canvas.add_line(f"{indent}  {sentence}")
    if after is None:
        canvas.add_line(indent + _standing(turn.position, powers))
    return canvas


def story(game: Game, moments: range, player: int | None, messages: bool) -> Canvas:
    canvas = Canvas()
    for index in moments:
        if index != moments[0]:
            canvas.add_line()
        canvas.add_line(Span(game[index].phase.in_words, HEADING))
        canvas.add(events(game, index, player, messages, "  "))
    return canvas
