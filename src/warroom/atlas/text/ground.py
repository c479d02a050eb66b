"""Drawing the ground of a grid: waves, solid coasts, dotted borders, and hatching."""

from collections.abc import Mapping
from functools import cache

from warroom.atlas.geography import Geography, Terrain
from warroom.atlas.regions import NO_MANS_LAND, OPEN_WATER
from warroom.atlas.text.grid import Corner, Grid
from warroom.canvas.canvas import FRAME, HEADING, LINE, SEA, TEXT, Span

WAVE = Span("~", SEA)
BLANK = Span(" ", TEXT)
_FILLS: Mapping[Terrain, Span] = {"land": BLANK, "sea": WAVE, "impassable": Span("/", FRAME)}


def terrains(geography: Geography) -> dict[str, Terrain]:
    """The terrain of every key that a grid may have."""
    of_places = {key: place.terrain for key, place in geography.places.items()}
    return {NO_MANS_LAND: "impassable", OPEN_WATER: "sea", **of_places}


def _coast(is_sea: list[bool]) -> str:
    """The character for a coast, given which of the four tiles are sea."""
    upper_left, upper_right, lower_left, lower_right = is_sea
    goes_up = upper_left != upper_right
    goes_down = lower_left != lower_right
    if goes_up and goes_down:
        return "|"
    if goes_up:
        return "'"
    if goes_down:
        return "."
    return "-"


def _character(corner: Corner, terrain: Mapping[str, Terrain]) -> Span:
    if len(set(corner)) == 1:
        return _FILLS[terrain[corner.upper_left]]
    is_sea = [terrain[key] == "sea" for key in corner]
    if any(is_sea) and not all(is_sea):
        return Span(_coast(is_sea), LINE)
    if any(terrain[key] == "impassable" for key in corner):
        return _FILLS["impassable"]
    goes_up = corner.upper_left != corner.upper_right
    return Span(":" if goes_up else ".", LINE)


def draw_ground(grid: Grid, geography: Geography) -> list[list[Span]]:
    """Every character of the picture, row by row. The cells of the frame are left blank."""
    terrain = terrains(geography)

    @cache
    def character(corner: Corner) -> Span:
        return _character(corner, terrain)

    width = len(grid.tiles[0]) + 1
    rows = [[BLANK] * width for _ in range(len(grid.tiles) + 1)]
    for (row, column), corner in grid.corners():
        rows[row][column] = character(corner)
    for lane in grid.lanes:
        for (row, column), stroke in lane.strokes().items():
            write_on_ground(rows[row], column, Span(stroke, HEADING))
    for (row, column), text in grid.captions:
        write_on_ground(rows[row], column, Span(text, HEADING if text.isupper() else LINE))
    return rows


def write_on_ground(row: list[Span], column: int, *spans: Span) -> None:
    """Write over a row of the picture, and clear a wave on each side so that the text shows."""
    characters = [Span(character, role) for text, role in spans for character in text]
    if not characters:
        return
    end = column + len(characters)
    row[column:end] = characters
    for beside in (column - 1, end):
        if row[beside] == WAVE:
            row[beside] = BLANK
