"""From a position and its players' orders to the next position, with a result for every order."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.letters.letter import LetterReader, Written, lines_of
from warroom.diplomacy.model.editions import DEFAULT, Rules, edition
from warroom.diplomacy.model.orders import Order, Result
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.rules.legality import Illegal, Referee
from warroom.diplomacy.rules.step import Step, ignored, onward
from warroom.diplomacy.rules.validity import require_playable
from warroom.inputs.source import Source
from warroom.text.characters import printable
from warroom.text.lines import visible_lines


class Adjudication(NamedTuple):
    """`position` is that of the next phase in which somebody can act, or the end of the game.

    `results` are by power. `diagnostics` are about the orders that were not simply followed.
    """

    position: Position
    results: tuple[Result, ...]
    diagnostics: tuple[Diagnostic, ...]


def _referee(position: Position) -> Referee:
    if position.phase.kind is None:
        raise WarroomError(
            Diagnostic(codes.UNPLAYABLE_POSITION, "the position cannot be played: the game is over")
        )
    require_playable(position)
    return Referee(position)


class _Desk:
    """The orders that stand, in the order in which they came, and a word on all the others."""

    def __init__(self, referee: Referee) -> None:
        self.standing: dict[object, tuple[Order, Written]] = {}
        self.results: list[Result] = []
        self.faults: list[Diagnostic] = []
        self._referee = referee

    def receive(self, written: Written) -> None:
        order, faults, unit = written.meaning
        self.faults += map(written.place, faults)
        if order is None:
            if faults[0].severity == "error":
                self.standing.pop(unit, None)
                text = printable(written.text[max(written.start, 0) :].split(";")[0].strip())
                cause = faults[0].message.replace("this order ", "").removeprefix("is ")
                self.results.append(Result(unit.power if unit else "", text[:60], False, cause))
            return
        verdict = self._referee.judge(order)
        if not order.unit.power:
            verdict = Illegal(
                f"there is no unit in {order.unit.province}"
                if order.unit.location
                else "it does not say whose it is"
            )
        if isinstance(verdict, Illegal):
            self.ignore(order, verdict, written)
        elif self._referee.position.phase.kind == "Adjustments":
            self._adjust(verdict, written)
        else:
            self._replace(verdict, written)

    def ignore(self, order: Order, verdict: Illegal, written: Written) -> None:
        self.results.append(ignored(order, verdict))
        self.faults.append(
            written.place(
                warning(
                    codes.ILLEGAL_ORDER, f"{order} is illegal: {verdict.reason}", "it is ignored"
                )
            )
        )

    def _adjust(self, order: Order, written: Written) -> None:
        """Within one letter the first orders count (DATC 4.D.4). A later letter goes before it."""
        older = {key: one for key, one in self.standing.items() if one[1].file != written.file}
        own = {key: one for key, one in self.standing.items() if key not in older}
        for key, (earlier, where) in list(older.items()):
            if (earlier.unit.power, earlier.unit.province) == (
                order.unit.power,
                order.unit.province,
            ):
                del older[key]
                self._note_replacement(order, written, earlier, where)
        self.standing = {**own, object(): (order, written), **older}

    def _replace(self, order: Order, written: Written) -> None:
        self._note_replacement(order, written, *self.standing.pop(order.unit, (order, written)))
        self.standing[order.unit] = order, written

    def _note_replacement(
        self, order: Order, written: Written, earlier: Order, where: Written
    ) -> None:
        if earlier != order:
            message = f"{order} replaces {earlier}, from {where.file}:{where.line}"
            self.faults.append(
                written.place(warning(codes.REPLACED_ORDER, message, "the later order is followed"))
            )
            self.results.append(
                Result(order.unit.power, str(earlier), False, "replaced by a later order")
            )


def _doubts(before: Position, after: Position, orders: Iterable[Order]) -> Iterable[Diagnostic]:
    """What the position left open, and the outcome rests on."""
    for order in orders:
        if order.action == "retreat" and before.dislodged[order.unit] is None:
            message = f"the retreats of {order.unit} are unknown, so {order} is assumed to be open"
            yield warning(
                codes.OUTCOME_ASSUMPTION,
                message,
                "it is not, if its attacker came from there or there was a standoff",
            )
    if before.phase.season == "Fall" and not after.dislodged:
        if after.centers is None:
            yield warning(
                codes.OUTCOME_ASSUMPTION,
                "who owns the centres is unknown, and so are the builds",
                "write their owners on the map",
            )
        elif not any(map(before.board.home_centers, before.board.powers)):
            yield warning(
                codes.OUTCOME_ASSUMPTION,
                "the map names no home centres, so nobody can build",
                "add a line such as 'Home centres: Rome (ROM NAP)'",
            )


def _outcome(referee: Referee, written: Iterable[Written], rules: Rules) -> Adjudication:
    desk, before = _Desk(referee), referee.position
    for one in written:
        desk.receive(one)
    orders = [order for order, _ in desk.standing.values()]
    step = Step(referee, orders, rules)
    for (order, where), verdict in zip(desk.standing.values(), step.verdicts, strict=True):
        if isinstance(verdict, Illegal):
            desk.ignore(order, verdict, where)
    *_, after = onward(step.position)
    rank = {power: index for index, power in enumerate(before.board.powers)}
    results = sorted([*step.results(), *desk.results], key=lambda r: rank.get(r.power, len(rank)))
    return Adjudication(after, tuple(results), (*desk.faults, *_doubts(before, after, orders)))


def adjudicate(
    position: Position, orders: Mapping[str, Iterable[str] | None], *, rules: str | int = DEFAULT
) -> Adjudication:
    """Play one phase. `orders` are by power, each as a saved game has it or as a person types it.

    An order that is illegal, ambiguous or unreadable raises nothing: see the outcome's diagnostics.
    """
    referee = _referee(position)
    reader = LetterReader(referee)
    written = (
        one
        for power, texts in orders.items()
        for one in reader.listed(
            position.board.find_power(power),
            visible_lines(texts) if isinstance(texts, str) else list(texts or ()),
        )
    )
    return _outcome(referee, written, edition(rules))


def adjudicate_letters(position: Position, letters: Sequence[Source], rules: str) -> Adjudication:
    """Play one phase by the orders in some letters, the latest last."""
    referee = _referee(position)
    reader = LetterReader(referee)
    texts = [(source.file, lines_of(source)) for source in letters]
    written = [one for text in texts for one in reader.letter(*text)]
    ordered = {one.meaning.order.unit.province for one in written if one.meaning.order}
    written += (one for text in texts for one in reader.passed_over(*text, ordered))
    return _outcome(referee, written, edition(rules))
