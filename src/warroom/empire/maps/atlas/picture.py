"""Putting the parts of the atlas together as one drawing."""

from collections.abc import Collection

from warroom.atlas.paint.frame import framed_at_scale
from warroom.canvas.options import DrawOptions
from warroom.canvas.shapes import Drawing
from warroom.empire.maps.atlas import countries
from warroom.empire.maps.atlas.arrows import arrows
from warroom.empire.maps.atlas.close_up import close_up_labels, close_up_panels
from warroom.empire.maps.atlas.colouring import Colouring, make_colouring
from warroom.empire.maps.atlas.distribution import distribution
from warroom.empire.maps.atlas.ground import Ground
from warroom.empire.maps.atlas.known_sectors import known_sectors
from warroom.empire.maps.atlas.labels import labels
from warroom.empire.maps.atlas.layout import Detail, Layout, lay_out, lay_out_close_up
from warroom.empire.maps.atlas.part import Part
from warroom.empire.maps.atlas.rulers import rulers
from warroom.empire.maps.atlas.sectors import sector_fills, sectors
from warroom.empire.maps.known_map import empty_map_notes
from warroom.empire.maps.layer import hidden_note, layer_heading
from warroom.empire.model.grid import Coordinates, Grid
from warroom.empire.model.position import Position
from warroom.text.words import count

# The title, the legend and the rulers grow with a map that is wider than this.
_USUAL_WIDTH = 1300
# Some layers have a note for each fortress or distribution centre.
_MOST_LAYER_NOTES = 30


class Atlas:
    """Draws positions on maps that all cover the sectors in `extent`.

    It keeps what their layers have in common, because a page draws every layer of every position.
    """

    def __init__(self, extent: Collection[Coordinates]) -> None:
        self._extent = extent
        self._layouts: dict[Grid, Layout] = {}
        # Positions are kept by identity, because hashing one reads all its sectors.
        self._grounds: dict[int, Ground] = {}

    def draw(self, position: Position, options: DrawOptions) -> Drawing:
        """Draw one position. Raises WarroomError if it lacks the layer or the sector is invalid."""
        if options.around is not None:
            layout = lay_out_close_up(position.grid, position.grid.parse_label(options.around))
            ground = Ground(position.whole, layout)
        else:
            ground = self._ground(position)
        return _draw(ground, position.title, options)

    def _ground(self, position: Position) -> Ground:
        if position.grid not in self._layouts:
            self._layouts[position.grid] = lay_out(position.grid, self._extent)
        if id(position) not in self._grounds:
            self._grounds[id(position)] = Ground(position, self._layouts[position.grid])
        return self._grounds[id(position)]


def _draw(ground: Ground, title: str, options: DrawOptions) -> Drawing:
    player = options.player
    is_close_up = ground.layout.detail is Detail.CLOSE_UP
    colouring = make_colouring(ground.position, options.layer, options.with_orders)
    fills = sector_fills(ground, colouring, player)

    filled = sectors(ground, colouring, fills)
    known = known_sectors(ground, colouring)
    borders = countries.borders(ground, player)
    # The layer of distribution centres has letters of its own.
    has_rings = colouring.commodities and colouring.field != "distribution"
    centres = distribution(ground, player) if has_rings else Part()
    badges = countries.badges(ground, colouring)
    written = (close_up_labels if is_close_up else labels)(ground, colouring, fills)
    deliveries = arrows(ground, colouring.commodities, player) if colouring.commodities else Part()
    scale = max(ground.lattice.bounds.width / _USUAL_WIDTH, 1)
    numbers, map_view = rulers(ground.layout, scale)

    shapes = [
        *ground.backdrop,
        *filled.shapes,
        *ground.surroundings.shapes,
        *known.shapes,
        *countries.patterns(ground, colouring),
        *(close_up_panels(ground, fills) if is_close_up else ()),
        *ground.grid_lines,
        *borders.shapes,
        *ground.coasts.shapes,
        *centres.shapes,
        *deliveries.shapes,
        *written.shapes,
        *badges.shapes,
        *numbers,
    ]
    symbols = (written, ground.coasts, borders, deliveries, centres)
    legend = [
        [*filled.legend, *known.legend, *ground.surroundings.legend],
        [entry for part in symbols for entry in part.legend],
        badges.legend,
    ]
    if options.layer is not None:
        title += f" ({colouring.title})"
    notes = _notes(ground, colouring, [written, known, deliveries, centres, borders, badges])
    return framed_at_scale(shapes, map_view, title, legend, notes, scale)


def _notes(ground: Ground, colouring: Colouring, parts: list[Part]) -> list[str]:
    position = ground.position
    notes = [layer_heading(position, colouring.title) + ".", *colouring.notes[:_MOST_LAYER_NOTES]]
    if len(colouring.notes) > _MOST_LAYER_NOTES:
        left_out = count(len(colouring.notes) - _MOST_LAYER_NOTES, "more note")
        notes.append(f"Not shown: {left_out}, which the full style has.")
    for part in parts:
        notes += part.notes
    if ground.layout.detail is not Detail.CLOSE_UP:
        if position.sector_count == 0:
            notes += empty_map_notes(position)
        if hidden_count := position.sector_count - len(ground.indexes):
            notes.append(hidden_note(hidden_count))
    return [*notes, *position.setup.assumptions.values()]
