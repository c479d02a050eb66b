"""A position in plain sentences, for a screen reader or a language model.

This is the `list` style of `warroom show`. The viewer uses the same sentences for one province.
"""

from collections.abc import Iterator

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.options import DrawOptions
from warroom.diplomacy.model.board import Board, Province
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import ARMY, FLEET, NEUTRAL, noun
from warroom.diplomacy.reports.phrases import describe_dislodged, place_names, unit_with_owner
from warroom.interfaces.presenter import PlaceDetail
from warroom.text.words import capitalised, count, with_article

_PLURALS = {ARMY: "armies", FLEET: "fleets"}


def listing(position: Position, options: DrawOptions) -> Canvas:
    """Describe a position power by power, or only one province and its neighbours.

    An emphasised power comes first. Its legal orders come last, unless this is only an excerpt or
    goes with the orders that were played.
    """
    around = options.around
    if around is None:
        paragraphs = _paragraphs_by_power(position)
    else:
        paragraphs = _paragraphs_around(position, position.board.find(around).code)
    if options.player is not None:
        power = position.board.powers[options.player - 1]
        if around is None:
            del paragraphs[options.player - 1]
        own = [f"The emphasis is on {power.title()}.", *_describe_power(position, power)]
        paragraphs.insert(0, own)
        if around is None and options.lists_orders and not options.with_orders:
            from warroom.diplomacy.reports.prompt import choices

            paragraphs += choices(position, power)

    heading = position.phase.in_words
    if position.board.name:
        heading += f", on the {position.board.name} board"
    canvas = Canvas()
    canvas.add_line(Span(f"{heading}.", HEADING))
    for sentences in paragraphs:
        if sentences:
            canvas.add_line("")
        for sentence in sentences:
            canvas.add_line(sentence)
    return canvas


def place_detail(position: Position, code: str) -> PlaceDetail:
    """Describe one province: what it is, what stands in it, and what it borders."""
    board = position.board
    sentences = [*_describe_province(position, code), f"It borders {_neighbours(board, code)}."]
    return PlaceDetail(board.provinces[code].name, " ".join(sentences))


# Powers


def _paragraphs_by_power(position: Position) -> list[list[str]]:
    """A paragraph for each power, and one for whatever belongs to no power."""
    paragraphs = [list(_describe_power(position, power)) for power in position.board.powers]
    paragraphs.append([*_describe_units(position, NEUTRAL), *_describe_unowned_centers(position)])
    return paragraphs


def _count_or_no(number: int, thing: str) -> str:
    return count(number, thing) if number else f"no {thing}s"


def _describe_power(position: Position, power: str) -> Iterator[str]:
    name = power.title()
    counts = position.counts(power)
    totals = _count_or_no(counts.units, "unit")
    if counts.centers is not None:
        totals += f" and {_count_or_no(counts.centers, 'centre')}"
    yield f"{name} has {totals}."
    yield from _describe_units(position, power)
    if counts.centers:
        yield f"{name} owns {place_names(position.board, position.centers_of(power))}."


def _describe_units(position: Position, power: str) -> Iterator[str]:
    """Yield a sentence for a power's armies, one for its fleets, and one per dislodged unit."""
    own_units = [unit for unit in position.units if unit.power == power]
    for kind in (ARMY, FLEET):
        locations = [unit.location for unit in own_units if unit.kind == kind]
        if locations:
            opening = _has_units(power, kind, len(locations))
            yield f"{opening} in {place_names(position.board, locations)}."
    for unit in position.dislodged:
        if unit.power == power:
            yield describe_dislodged(position, unit)


def _has_units(power: str, kind: str, number: int) -> str:
    """The start of a sentence, such as `France has an army` or `There are neutral fleets`."""
    if power == NEUTRAL:
        if number == 1:
            return f"There is a neutral {noun(kind)}"
        return f"There are neutral {_PLURALS[kind]}"
    if number == 1:
        return f"{power.title()} has {with_article(noun(kind))}"
    return f"{power.title()} has {_PLURALS[kind]}"


def _describe_unowned_centers(position: Position) -> Iterator[str]:
    if position.centers is None:
        yield "Who owns the centres is not known."
    elif unowned := position.unowned_centers():
        yield f"Nobody owns {place_names(position.board, unowned)}."


# Provinces


def _paragraphs_around(position: Position, code: str) -> list[list[str]]:
    """A paragraph for a province, and one for its neighbours."""
    board = position.board
    about_province = list(_describe_province(position, code))
    about_province.append(f"{_capitalised_name(board, code)} borders {_neighbours(board, code)}.")
    about_neighbours: list[str] = []
    for neighbour in board.neighbours(code):
        about_neighbours += _describe_province(position, neighbour)
    return [about_province, about_neighbours]


def _describe_province(position: Position, code: str) -> Iterator[str]:
    """Yield what a province is and what stands in it, and then any unit dislodged from it."""
    board = position.board
    province = board.provinces[code]
    description = _kind_of_province(board, province)
    if province.home:
        description += f" in {province.home.title()}"
    if province.is_center:
        description += f", {_ownership(position, code)}"

    occupant = position.unit_at(code)
    if occupant is None:
        occupancy = "It is empty."
    else:
        occupancy = f"{unit_with_owner(occupant)} is in {board.place_in_words(occupant.location)}."
    yield f"{_capitalised_name(board, code)} is {description}. {occupancy}"

    for unit in position.dislodged:
        if unit.province == code:
            yield describe_dislodged(position, unit)


def _kind_of_province(board: Board, province: Province) -> str:
    """A phrase such as `a sea`, `a coastal centre` or `an inland province`."""
    if province.terrain == "sea":
        return "a sea"
    if province.terrain == "impassable":
        return "impassable"
    kind = "centre" if province.is_center else "province"
    is_coastal = board.is_coastal(province.code)
    if is_coastal is None:
        return f"a {kind}"
    return f"a coastal {kind}" if is_coastal else f"an inland {kind}"


def _ownership(position: Position, center: str) -> str:
    if position.centers is None:
        return "whose owner is not known"
    owner = position.centers.get(center)
    return f"owned by {owner.title()}" if owner else "owned by nobody"


def _capitalised_name(board: Board, code: str) -> str:
    """The name of a province at the start of a sentence, such as `The North Sea`."""
    return capitalised(board.place_in_words(code))


def _neighbours(board: Board, code: str) -> str:
    return place_names(board, board.neighbours(code)) or "nothing"
