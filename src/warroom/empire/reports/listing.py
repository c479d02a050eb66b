"""A position in plain sentences, for a screen reader or a language model."""

from collections.abc import Iterator

from warroom.canvas.canvas import Canvas
from warroom.canvas.options import DrawOptions
from warroom.empire.dialects import Place
from warroom.empire.maps.layers import layer_of
from warroom.empire.position import Position
from warroom.empire.reports.facts import facts
from warroom.interfaces.presenter import PlaceDetail
from warroom.text.characters import printable


def _sentence(position: Position, place: Place) -> str:
    row, label = position._rows.get(place), position._grid.label(place)
    if row is None:
        return f"sector {label} is not in the dump."
    noun = position._noun(row) if position._value(row, "designation") else "of unknown designation"
    said = ", ".join(facts(position, row, is_brief=False))
    return f"sector {label} is {with_article(noun)}{': ' * bool(said)}{said}."


def detail(position: Position, row: int) -> PlaceDetail:
    sentence = _sentence(position, position._places[row]).replace("s", "S", 1)
    return PlaceDetail(f"Sector {position._label(row)}", sentence)


def with_article(noun: str) -> str:
    if noun in ("sea", "wilderness", "wasteland", "plains") or noun.endswith(
        ("ing", "designation")
    ):
        return noun
    return f"{'an' if noun[:1] in tuple('aeiou') and not noun.startswith('uran') else 'a'} {noun}"


def _sentences(position: Position, around: str | None) -> Iterator[str]:
    grid = position._grid
    yield f"{position._heading()}."
    yield f"A sector is named by {'x and y' if grid.is_hex else 'row and column'}."
    yield from position._setting.assumptions.values()
    stocks = ("designation", "efficiency", "mobility", *position._dialect.commodities)
    if position._places and any(None in position._column(name) for name in stocks):
        yield "The dump is partial, so what is not said may be unknown."
    yield ""
    places = sorted(position._places) if around is None else [grid.find(around)]
    known = position if around is None else position._whole
    for place in places:
        yield _sentence(known, place).replace("s", "S", 1)
    for direction in position._dialect.directions if around is not None else ():
        yield f"{direction.capitalize()} of it, {_sentence(known, grid.step(places[0], direction))}"


def listing(position: Position, view: DrawOptions) -> Canvas:
    """It says all that any layer shows, so a layer is only checked."""
    layer_of(position, view.layer)
    canvas = Canvas()
    for sentence in _sentences(position, view.around):
        canvas.add_line(printable(sentence))
    return canvas
