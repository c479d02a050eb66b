"""A position in plain sentences, for a screen reader or a language model."""

from collections.abc import Iterator

from warroom.canvas.canvas import Canvas
from warroom.canvas.options import DrawOptions
from warroom.empire.maps.facts import facts
from warroom.empire.maps.layers import layer_of
from warroom.empire.model.dialects import designation_with_article
from warroom.empire.model.grid import (
    Coordinates,
)
from warroom.empire.model.position import Position
from warroom.interfaces.presenter import PlaceDetail
from warroom.text.characters import printable


def _sentence(position: Position, place: Coordinates) -> str:
    row, label = position.index_at.get(place), position.grid.label(place)
    if row is None:
        return f"sector {label} is not in the dump."
    noun = (
        position.designation_name(row)
        if position.value(row, "designation")
        else "of unknown designation"
    )
    said = ", ".join(facts(position, row, is_brief=False))
    return f"sector {label} is {designation_with_article(noun)}{': ' * bool(said)}{said}."


def detail(position: Position, row: int) -> PlaceDetail:
    sentence = _sentence(position, position.coordinates[row]).replace("s", "S", 1)
    return PlaceDetail(f"Sector {position.label(row)}", sentence)


def sector_details(position: Position) -> dict[str, PlaceDetail]:
    return {position.label(row): detail(position, row) for row in position.sorted_indexes()}


def _sentences(position: Position, around: str | None) -> Iterator[str]:
    grid = position.grid
    yield f"{position.title}."
    yield f"A sector is named by {'x and y' if grid.is_hex else 'row and column'}."
    yield from position.setup.assumptions.values()
    stocks = ("designation", "efficiency", "mobility", *position.dialect.commodities)
    if position.coordinates and any(None in position.field_values(name) for name in stocks):
        yield "The dump is partial, so what is not said may be unknown."
    yield ""
    places = sorted(position.coordinates) if around is None else [grid.parse_label(around)]
    known = position if around is None else position.whole
    for place in places:
        yield _sentence(known, place).replace("s", "S", 1)
    for direction in position.dialect.directions if around is not None else ():
        neighbour = grid.neighbour(places[0], direction)
        yield f"{direction.capitalize()} of it, {_sentence(known, neighbour)}"


def listing(position: Position, view: DrawOptions) -> Canvas:
    """It says all that any layer shows, so a layer is only checked."""
    layer_of(position, view.layer)
    canvas = Canvas()
    for sentence in _sentences(position, view.around):
        canvas.add_line(printable(sentence))
    return canvas
