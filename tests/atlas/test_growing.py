"""Regions that are grown from a board's picture."""

from itertools import combinations

import pytest
import shapely

from warroom.asciimap.picture import CROSSING, Box, Line, Picture, boxes_in_rows
from warroom.atlas.finish.checking import problems
from warroom.atlas.geography import Geography, Place
from warroom.atlas.grow import tracing
from warroom.atlas.grow.growing import grow
from warroom.atlas.regions import NO_MANS_LAND, OPEN_WATER, SHORTEST_EDGE
from warroom.diplomacy.formats import ascii_map
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.geography import geography
from warroom.globalwar.maps import built_in as built_in_world
from warroom.globalwar.maps.geography import geography as world_geography
from warroom.inputs.files import open_source

from random_boards import random_geography
from support import SAMPLES, shared

STANDARD = geography(built_in.board("standard"))


def edges_of(board, partition):
    """Check that a partition is an exact map with room in it, and return the borders it shows."""
    assert problems(board, partition) == []
    edges = set()
    for key in board.places:
        polygon = partition.polygons[key]
        assert polygon.geom_type == "Polygon", key
        assert shapely.maximum_inscribed_circle(polygon, 1).length >= 24, key
    for pair in combinations(sorted(board.places), 2):
        first, second = (partition.polygons[key] for key in pair)
        if pair in board.borders:
            if first.intersects(second):
                assert first.intersection(second).length >= SHORTEST_EDGE, pair
                edges.add(pair)
        elif all(board.places[key].terrain != "impassable" for key in pair):
            assert not shapely.dwithin(first.envelope, second, 3) or first.distance(second) >= 3
    return edges


def drawn_borders(board):
    """The borders that have a line which crosses no other."""
    lines = [line for line in board.picture.lines if CROSSING not in line.strokes.values()]
    return {tuple(sorted(line.ends)) for line in lines}


def hand_drawn(path):
    return geography(ascii_map.read(open_source(path)).board)


def without_lines(places, borders=()):
    return Geography(places, frozenset(borders), boxes_in_rows(places))


@pytest.fixture(scope="module")
def standard():
    return grow(STANDARD)


def test_every_border_of_the_standard_board_is_an_edge(standard):
    assert edges_of(STANDARD, standard) == STANDARD.borders
    assert 1000 < standard.width < 1300


def test_the_same_board_gives_the_same_map(standard):
    reordered = STANDARD._replace(places=dict(reversed(STANDARD.places.items())))
    assert grow(reordered) == standard


def test_a_sea_touches_both_coasts_of_spain(standard):
    shore = standard.polygons["SPA"].intersection(standard.polygons["MAO"])
    assert len(shapely.get_parts(shapely.line_merge(shore))) == 2
    assert standard.polygons["POR"].disjoint(standard.polygons[NO_MANS_LAND])


def test_inland_provinces_have_no_coast(standard):
    water = standard.polygons.get(OPEN_WATER, shapely.Polygon())
    for key in ("MOS", "UKR", "PAR", "SWI"):
        assert standard.polygons[key].disjoint(water)


def test_the_provinces_are_of_similar_sizes(standard):
    land = [key for key, place in STANDARD.places.items() if place.terrain == "land"]
    areas = [standard.polygons[key].area for key in land]
    assert max(areas) < 4 * min(areas)


@pytest.mark.parametrize(
    ("name", "style"),
    [("ancmed", None), ("modern", None), ("pure", None), ("standard", "compact")],
)
def test_the_lines_of_a_built_in_board_become_edges(name, style):
    board = geography(built_in.board(name))
    if style:
        board = board._replace(picture=built_in.picture(name, style))
    assert edges_of(board, grow(board)) >= drawn_borders(board)


def test_a_board_without_seas_becomes_continents_in_open_water():
    board = world_geography(built_in_world.world())
    partition = grow(board)
    lanes = {("ALASK", "KAMCH"), ("BORNE", "SIAM"), ("BRAZI", "WAFRI"), ("ENGLA", "GREEN")}
    assert board.borders - edges_of(board, partition) == lanes
    assert NO_MANS_LAND not in partition.polygons
    frame = shapely.box(0, 0, partition.width, partition.height).exterior
    assert partition.polygons[OPEN_WATER].covers(frame)


def test_a_hand_drawn_board():
    board = hand_drawn(shared("cases/files/isles-map.txt"))
    assert edges_of(board, grow(board)) == board.borders


def test_one_of_two_crossing_lines_is_left_to_a_connector():
    board = hand_drawn(SAMPLES / "isles.txt")
    edges = edges_of(board, grow(board))
    assert edges >= drawn_borders(board)
    assert len(edges & {("CAP", "VALE"), ("CRAG", "PORT")}) == 1


def test_a_board_whose_borders_are_mostly_listed_is_rearranged():
    board = hand_drawn(shared("cases/files/hundred.txt"))
    assert len(drawn_borders(board)) < 20
    assert len(board.borders - edges_of(board, grow(board))) < 10


def test_a_board_with_no_lines_has_few_connectors():
    board = STANDARD._replace(picture=boxes_in_rows(sorted(STANDARD.places)))
    assert len(board.borders - edges_of(board, grow(board))) < 10


def test_a_listed_border_becomes_an_edge_where_there_is_room():
    lines = [line for line in STANDARD.picture.lines if "PAR" not in line.ends]
    board = STANDARD._replace(picture=STANDARD.picture._replace(lines=lines))
    assert edges_of(board, grow(board)) == board.borders


@pytest.mark.parametrize("seed", range(25))
def test_random_boards(seed):
    board = random_geography(seed)
    assert edges_of(board, grow(board)) >= drawn_borders(board)


@pytest.mark.parametrize("terrain", ["land", "sea", "impassable"])
@pytest.mark.parametrize("count", [1, 3])
def test_places_with_no_borders(terrain, count):
    board = without_lines({key: Place(key, terrain) for key in "ABC"[:count]})
    partition = grow(board)
    assert edges_of(board, partition) == set()
    assert (NO_MANS_LAND if terrain == "sea" else OPEN_WATER) in partition.polygons


def test_places_that_all_border_each_other():
    places = {key: Place(key) for key in "ABCDEFGHIJ"}
    board = without_lines(places, combinations(places, 2))
    assert len(edges_of(board, grow(board))) >= 15


def test_a_sea_with_many_islands():
    places = {"A": Place("A", "sea")} | {key: Place(key) for key in "BCDEFGHIJKLMNOP"}
    board = without_lines(places, [("A", key) for key in places if key != "A"])
    assert edges_of(board, grow(board)) == board.borders


def test_a_very_long_line_does_not_make_a_very_large_map():
    boxes = {"A": Box(0, 0, 7, "full"), "B": Box(0, 1900, 4, "compact")}
    line = Line(("A", "B"), {(1, column): "-" for column in range(7, 1900)})
    places = {key: Place(key) for key in boxes}
    board = Geography(places, frozenset([line.ends]), Picture(boxes, [line]))
    partition = grow(board)
    assert edges_of(board, partition) == board.borders
    assert partition.width < 600


def test_bends_that_would_break_the_map_are_held_back(monkeypatch):
    monkeypatch.setattr(tracing, "_WAVES", ((1.0, 6.0),))
    board = random_geography(0)
    assert edges_of(board, grow(board)) >= drawn_borders(board)


def test_an_edge_that_stays_too_short_is_left_to_a_connector(monkeypatch):
    monkeypatch.setattr("warroom.atlas.finish.checking.SHORTEST_EDGE", 45)
    board = random_geography(0)
    assert set() < edges_of(board, grow(board)) < board.borders
