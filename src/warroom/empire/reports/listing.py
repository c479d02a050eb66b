"""The list style: a position in plain sentences, for a screen reader or a language model."""

from collections.abc import Iterator

from warroom.canvas.canvas import Canvas
from warroom.canvas.options import DrawOptions
from warroom.empire.maps.known_map import known_ground, map_extent
from warroom.empire.maps.layer_names import choose_layer
from warroom.empire.maps.sector_facts import sector_facts
from warroom.empire.maps.unit_facts import unit_facts
from warroom.empire.model.dialects import designation_with_article
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position
from warroom.interfaces.presenter import PlaceDetail
from warroom.text.characters import printable


def listing(position: Position, options: DrawOptions) -> Canvas:
    """A sentence for each sector, or for one sector and its neighbours."""
    # The sentences say all that any layer shows, but a layer that does not exist is still an error.
    choose_layer(position, options.layer)

    sentences = [*_introduction(position), ""]
    if options.around is None:
        # The known map would bury the country, so it is listed only if there is nothing else.
        places = position.index_at or position.extras.known_map
        for coordinates in sorted({*places, *position.units_at}):
            sentences.append(f"Sector {_describe(position, coordinates)}")
    else:
        sentences += _neighbourhood(position.whole, position.grid.parse_label(options.around))

    canvas = Canvas()
    for sentence in sentences:
        canvas.add_line(printable(sentence))
    return canvas


def sector_details(position: Position) -> dict[str, PlaceDetail]:
    """The name and the sentence of each sector, by its label."""
    details = {}
    for coordinates in sorted(map_extent(position)):
        label = position.grid.label(coordinates)
        sentence = f"Sector {_describe(position, coordinates)}"
        details[label] = PlaceDetail(f"Sector {label}", sentence)
    return details


def _introduction(position: Position) -> Iterator[str]:
    yield f"{position.title}."
    axes = "x and y" if position.grid.is_hex else "row and column"
    yield f"A sector is named by {axes}."
    yield from position.setup.assumptions.values()
    main_fields = ("designation", "efficiency", "mobility", *position.dialect.commodities)
    if any(None in position.field_values(field) for field in main_fields):
        yield "The dump is partial, so what is not said may be unknown."


def _neighbourhood(position: Position, centre: Coordinates) -> Iterator[str]:
    yield f"Sector {_describe(position, centre)}"
    for direction in position.dialect.directions:
        neighbour = position.grid.neighbour(centre, direction)
        yield f"{direction.capitalize()} of it, sector {_describe(position, neighbour)}"


def _describe(position: Position, coordinates: Coordinates) -> str:
    """The words that follow `Sector`, such as `0,1 is a bank: efficiency 100%, mobility 5.`"""
    label = position.grid.label(coordinates)
    index = position.index_at.get(coordinates)
    if index is None:
        return _describe_undumped(position, coordinates)

    if position.value(index, "designation"):
        what = designation_with_article(position.designation_name(index))
    else:
        what = "of unknown designation"
    facts = ", ".join(sector_facts(position, index, is_brief=False))
    if facts:
        return f"{label} is {what}: {facts}."
    return f"{label} is {what}."


def _describe_undumped(position: Position, coordinates: Coordinates) -> str:
    """What the country's map has at a sector, and which of its units are there."""
    sentence = f"{position.grid.label(coordinates)} is not in the dump"
    if known := known_ground(position, coordinates):
        what = known if known.endswith("land") else designation_with_article(known)
        sentence += f", and was last seen as {what}"
    if units := ", ".join(unit_facts(position, coordinates, is_brief=False)):
        sentence += f": {units}"
    return f"{sentence}."
