"""A position in plain sentences, for a screen reader or a language model."""

from collections.abc import Iterable, Iterator

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import ARMY, FLEET, NEUTRAL, Unit, noun
from warroom.interfaces.presenter import PlaceDetail
from warroom.text.words import count, series


def places(position: Position, locations: Iterable[str], last: str = "and") -> str:
    names = map(position.board.place_in_words, locations)
    return series(sorted(names, key=lambda name: name.removeprefix("the ")), last)


def whose(unit: Unit) -> str:
    """`France's army` or `A neutral fleet`, to begin a sentence."""
    owner = "A neutral" if unit.power == NEUTRAL else f"{unit.power.title()}'s"
    return f"{owner} {noun(unit.kind)}"


def dislodgement(position: Position, unit: Unit) -> str:
    retreats = position.dislodged[unit]
    fate = "its retreats are not known" if retreats is None else "has no retreat"
    if retreats:
        fate = f"may retreat to {places(position, retreats, 'or')}"
    return f"{whose(unit)} is dislodged from {places(position, [unit.location])}, and {fate}."


def _forces(position: Position, power: str) -> Iterator[str]:
    subject = "There" if power == NEUTRAL else power.title()
    for kind, one, many in ((ARMY, "an army", "armies"), (FLEET, "a fleet", "fleets")):
        locations = [u.location for u in position.units if (u.power, u.kind) == (power, kind)]
        if power == NEUTRAL:
            units = f"are neutral {many}" if locations[1:] else f"is a neutral {noun(kind)}"
        else:
            units = f"has {many if locations[1:] else one}"
        if locations:
            yield f"{subject} {units} in {places(position, locations)}."
    for unit in position.dislodged:
        if unit.power == power:
            yield dislodgement(position, unit)


def _power(position: Position, power: str) -> Iterator[str]:
    name, (units, centers) = power.title(), position.counts(power)
    owned = "" if centers is None else f" and {count(centers, 'centre')}"
    yield f"{name} has {count(units, 'unit')}{owned}.".replace(" 0 ", " no ")
    yield from _forces(position, power)
    if centers:
        yield f"{name} owns {places(position, position.centers_of(power))}."


def _neutrals(position: Position) -> Iterator[str]:
    yield from _forces(position, NEUTRAL)
    if position.centers is None:
        yield "Who owns the centres is not known."
        return
    provinces = position.board.provinces.values()
    if free := [p.code for p in provinces if p.is_center and p.code not in position.centers]:
        yield f"Nobody owns {places(position, free)}."


def _subject(position: Position, code: str) -> str:
    name = position.board.place_in_words(code)
    return name[0].upper() + name[1:]


def _province(position: Position, code: str) -> Iterator[str]:
    board = position.board
    province = board.provinces[code]
    shore = {True: "coastal ", False: "inland ", None: ""}[board.is_coastal(code)]
    if province.terrain != "land":
        kind = "a sea" if province.terrain == "sea" else "impassable"
    else:
        kind = f"{shore}{'centre' if province.is_center else 'province'}"
        kind = f"{'an' if shore == 'inland ' else 'a'} {kind}"
    kind += f" in {province.home.title()}" if province.home else ""
    if province.is_center and position.centers is None:
        kind += ", whose owner is not known"
    elif province.is_center and position.centers is not None:
        kind += f", owned by {position.centers.get(code, '').title() or 'nobody'}"
    unit = position.unit_at(code)
    held = f"{whose(unit)} is in {board.place_in_words(unit.location)}." if unit else "It is empty."
    yield f"{_subject(position, code)} is {kind}. {held}"
    for unit in position.dislodged:
        if unit.province == code:
            yield dislodgement(position, unit)


def _borders(position: Position, code: str) -> str:
    return f"borders {places(position, position.board.neighbours(code)) or 'nothing'}."


def detail(position: Position, code: str) -> PlaceDetail:
    sentences = [*_province(position, code), f"It {_borders(position, code)}"]
    return PlaceDetail(position.board.provinces[code].name, " ".join(sentences))


def _paragraphs(position: Position, around: str | None) -> list[list[str]]:
    board = position.board
    if around is None:
        return [*([*_power(position, power)] for power in board.powers), [*_neutrals(position)]]
    code = board.find(around).code
    return [
        [*_province(position, code), f"{_subject(position, code)} {_borders(position, code)}"],
        [sentence for other in board.neighbours(code) for sentence in _province(position, other)],
    ]


def listing(position: Position, around: str | None) -> Canvas:
    canvas = Canvas()
    board = f", on the {position.board.name} board" if position.board.name else ""
    canvas.add_line(Span(f"{position.phase.in_words}{board}.", HEADING))
    for paragraph in filter(None, _paragraphs(position, around)):
        for sentence in ("", *paragraph):
            canvas.add_line(sentence)
    return canvas
