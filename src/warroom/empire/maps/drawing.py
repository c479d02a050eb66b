"""Drawing a whole map: a title, the picture, and then the key and the notes."""

import textwrap
from collections.abc import Collection

from warroom.asciimap.paint.boxes import BoxContents
from warroom.asciimap.paint.inline import paint_paragraph
from warroom.asciimap.paint.legend import legend_lines
from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.empire.maps.grid_map import SCREEN_WIDTH, draw_grid
from warroom.empire.maps.known_map import (
    KnownMarks,
    empty_map_notes,
    known_marks,
    map_extent,
    merged_key,
)
from warroom.empire.maps.layer import Layer, hidden_note, layer_heading
from warroom.empire.maps.layer_names import LayerChoice, choose_layer, make_layer
from warroom.empire.model.fields import DESIGNATION_FIELDS
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position
from warroom.text.characters import to_ascii

_NOTE_WIDTH = SCREEN_WIDTH - 2
# The title, and the line that names the layer.
_HEADING_LINES = 2


def draw(position: Position, options: DrawOptions, extent: Collection[Coordinates] = ()) -> Canvas:
    """Draw a map that covers the coordinates in `extent`, or by default the position's sectors."""
    choice = choose_layer(position, options.layer)
    canvas = Canvas()
    canvas.add_line(Span(to_ascii(position.title), HEADING))

    if options.around is not None:
        from warroom.empire.maps.neighbourhood import draw_neighbourhood, neighbourhood_notes

        centre = position.grid.parse_label(options.around)
        picture = draw_neighbourhood(position.whole, centre, options.frame)
        notes = [*neighbourhood_notes(position.whole, centre), *position.setup.assumptions.values()]
    elif not map_extent(position):
        picture = Canvas()
        notes = empty_map_notes(position)
    else:
        layer = make_layer(position, choice)
        canvas.add_line(layer_heading(position, layer.title))
        extent = extent or map_extent(position)
        if options.style == ATLAS:
            picture, notes = _draw_atlas(position, choice, layer, options, extent)
        else:
            picture, notes = _draw_layer(position, choice, layer, options.style, extent)
        if position.sector_count == 0:
            notes += empty_map_notes(position)

    has_blank_lines = options.style != "glance"
    if has_blank_lines and picture.areas:
        canvas.add_line()
    canvas.add(picture)
    if has_blank_lines and notes:
        canvas.add_line()
    for note in notes:
        for line in textwrap.wrap(note, _NOTE_WIDTH, subsequent_indent="  "):
            canvas.add_line(line)
    return canvas


def _draw_layer(
    position: Position,
    choice: LayerChoice,
    layer: Layer,
    style: str,
    extent: Collection[Coordinates],
) -> tuple[Canvas, list[str]]:
    """The picture of a layer, and the key and the notes that go below it."""
    known = known_marks(position, with_letters=choice in DESIGNATION_FIELDS)
    if style != "inline" or position.sector_count == 0:
        layer = layer._replace(key=merged_key(layer.key, known))
    notes = list(legend_lines("Key", layer.key_entries))
    if style != "glance":
        notes += layer.notes
    notes += position.setup.assumptions.values()
    if style == "inline":
        return _draw_inline(position, layer, known), notes

    if style == "glance":
        extent = _without_known_map(position, extent)
    grid_map = draw_grid(position, layer, known.marks, style, _HEADING_LINES + len(notes), extent)
    if grid_map.hidden_count:
        notes.append(hidden_note(grid_map.hidden_count))
    return grid_map.canvas, notes


def _draw_atlas(
    position: Position,
    choice: LayerChoice,
    layer: Layer,
    options: DrawOptions,
    extent: Collection[Coordinates],
) -> tuple[Canvas, list[str]]:
    """The atlas and its notes, or the game's own map if the atlas would not fit on a screen."""
    from warroom.empire.maps.atlas.text import draw_text_atlas

    atlas = draw_text_atlas(position, choice, layer, options.with_orders, extent)
    if atlas is None and position.extras.known_map:
        country = _without_known_map(position, extent)
        atlas = draw_text_atlas(position, choice, layer, options.with_orders, country)
        if atlas is not None:
            atlas.notes.append("The rest of the known map is in the full style.")
    if atlas is not None:
        return atlas.canvas, [*atlas.notes, *position.setup.assumptions.values()]
    picture, notes = _draw_layer(position, choice, layer, "full", extent)
    notes.append(
        "The atlas is too large for text, so this is the full style. "
        "Choose a part with --sectors, or write a picture with -o map.png."
    )
    return picture, notes


def _without_known_map(
    position: Position, extent: Collection[Coordinates]
) -> Collection[Coordinates]:
    """The country itself, for a map with little room."""
    return {place for place in extent if place not in position.extras.known_map} or extent


def _draw_inline(position: Position, layer: Layer, known: KnownMarks) -> Canvas:
    """A paragraph with a word such as `0,-1=u` for each sector, or else for each known one."""
    marks = {position.label(index): layer.marks[index] for index in position.sorted_indexes()}
    if not marks:
        marks = {position.grid.label(place): known.marks[place] for place in sorted(known.marks)}

    def contents(label: str) -> BoxContents:
        mark = marks[label]
        return BoxContents([Span(f"{label}=")], Span(mark.text.strip(), mark.role))

    return paint_paragraph(marks, contents)
