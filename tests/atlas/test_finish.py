"""Checking and finishing small synthetic partitions."""

from itertools import permutations
from math import dist

import pytest
import shapely
from shapely import box

from warroom import WarroomError
from warroom.asciimap.picture import Picture
from warroom.atlas.finish.checking import problems
from warroom.atlas.finish.finishing import finish
from warroom.atlas.geography import Geography, Place
from warroom.atlas.partition import Partition
from warroom.atlas.regions import LABEL_SIZE, NO_MANS_LAND, OPEN_WATER, PIECE_RADIUS
from warroom.canvas.shapes import text_width


def board(rows, borders, size=80, **places):
    """A board of square cells. A letter is a place, `~` is open water and `#` is nobody's land."""
    rows = rows.split()
    cells = {}
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            key = {"~": OPEN_WATER, "#": NO_MANS_LAND}.get(letter, letter)
            cells.setdefault(key, []).append(
                box(x * size, y * size, (x + 1) * size, (y + 1) * size)
            )
    polygons = {key: shapely.coverage_union_all(its_cells) for key, its_cells in cells.items()}
    places = {key: Place(key * 3, has_centre=True) for key in cells if len(key) == 1} | places
    pairs = frozenset(tuple(sorted(pair)) for pair in borders.split())
    partition = Partition(len(rows[0]) * size, len(rows) * size, polygons)
    return Geography(places, pairs, Picture({}, [])), partition


def kinds(geography, partition):
    return [(problem.kind, "".join(problem.keys)) for problem in problems(geography, partition)]


def with_polygons(partition, **polygons):
    return partition._replace(polygons=partition.polygons | polygons)


def label_box(at, text, size):
    (x, y), width = at, text_width(text, size)
    return box(x - width / 2, y - size / 2, x + width / 2, y + size / 2)


def test_an_exact_partition_has_no_problems():
    assert kinds(*board("AB CC", "AB AC BC")) == []


def test_every_false_contact_is_reported_with_its_place():
    with pytest.raises(WarroomError) as raised:
        finish(*board("AB CC", "AB"))
    first, second = raised.value.diagnostics
    assert first.message.endswith("A and C share an edge but do not border, at (40, 80)")
    assert second.message.endswith("B and C share an edge but do not border, at (120, 80)")
    assert first.code == "WR020"
    assert "--style full" in first.help


def test_impassable_land_may_touch_anything():
    assert kinds(*board("AB CC", "AB", C=Place("CCC", "impassable"))) == []


def test_regions_that_meet_at_a_point_must_border():
    assert kinds(*board("AB CD", "AB AC BD CD AD")) == [("contact", "BC")]


@pytest.mark.parametrize(("size", "expected"), [(2, [("contact", "AB")]), (4, [])])
def test_a_gap_must_be_wide_enough_to_see(size, expected):
    assert kinds(*board("A~B", "", size)) == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [("AB", [("short edge", "AB")]), ("AB A~ AB", [("short edge", "AB")]), ("AB AB", [])],
)
def test_one_stretch_of_an_edge_must_be_long_enough_to_see(rows, expected):
    assert kinds(*board(rows, "AB", size=8)) == expected


@pytest.mark.parametrize("left", [70, 90], ids=["overlap", "gap"])
def test_regions_must_fit_together(left):
    geography, partition = board("AB", "AB")
    partition = with_polygons(partition, B=box(left, 0, 160, 80))
    assert kinds(geography, partition) == [("coverage", "A"), ("coverage", "B")]


def test_two_regions_cannot_have_the_same_ground():
    geography, partition = board("A", "AB", B=Place("B"))
    assert kinds(geography, with_polygons(partition, B=box(0, 0, 80, 80))) == [("coverage", "")]


def test_each_place_needs_one_valid_polygon():
    geography, partition = board("AB", "AB", C=Place("C"), D=Place("D"))
    crossed = shapely.Polygon([(0, 0), (80, 80), (80, 0), (0, 80)])
    partition = with_polygons(partition, A=crossed, D=shapely.Polygon(), E=box(0, 0, 1, 1))
    assert sorted(kinds(geography, partition)) == [("polygon", key) for key in "ACDE"]


@pytest.mark.parametrize(
    ("rows", "borders", "lines"),
    [
        ("A~B", "", (((70, 40), (170, 40)),)),
        ("A~B", "AB", (((70, 40), (150, 40)),)),
        ("A~B", "AB", ()),
        ("AAB", "AB", (((70, 40), (170, 40)),)),
    ],
    ids=["no border", "stops short", "no line", "has an edge"],
)
def test_a_lane_must_join_two_neighbours_that_do_not_touch(rows, borders, lines):
    geography, partition = board(rows, borders)
    assert kinds(geography, partition._replace(lanes={("A", "B"): lines})) == [("lane", "AB")]


def test_a_chosen_piece_is_kept_but_must_be_in_its_region():
    geography, partition = board("AB", "AB")
    assert finish(geography, partition._replace(pieces={"A": (21, 57)})).spots["A"].piece == (
        21,
        57,
    )
    assert kinds(geography, partition._replace(pieces={"A": (100, 40)})) == [("room", "A")]


def test_edges_are_whole_lines_and_leave_out_the_frame():
    regions = finish(*board("AAA ABA AAA CCC", "AB AC"))
    lengths = [(edge.keys, shapely.LineString(edge.line).length) for edge in regions.edges]
    assert lengths == [(("A", "B"), 320), (("A", "C"), 240)]


def test_a_label_goes_under_its_piece_with_the_centre_beside_it():
    spots = finish(*board("A", "", size=120)).spots["A"]
    assert spots.piece[0] == pytest.approx(60, abs=5)
    assert spots.label.at[1] == spots.centre[1] > spots.piece[1] + PIECE_RADIUS
    assert spots.centre[0] > spots.label.at[0]


def test_a_label_shrinks_only_when_it_must():
    regions = finish(*board("AB", "AB", A=Place("Madagascar"), B=Place("W. Australia")))
    assert regions.spots["A"].label.size == LABEL_SIZE
    assert regions.spots["B"].label.size < LABEL_SIZE


def test_a_long_label_leaves_a_way_to_each_neighbour():
    geography, partition = board("B A A C", "AB AC", A=Place("Madagascar"))
    regions = finish(geography, partition)
    label = regions.spots["A"].label
    for (route,) in regions.routes.values():
        assert not shapely.LineString(route).intersects(
            label_box(label.at, "Madagascar", label.size)
        )


def test_impassable_land_needs_room_only_for_its_label():
    spots = finish(*board("AAA", "", size=16, A=Place("SWI", "impassable"))).spots["A"]
    assert spots.label.size == LABEL_SIZE


def test_a_region_with_no_room_for_its_label_is_refused():
    with pytest.raises(WarroomError, match="A has no room for its label"):
        finish(*board("A~", "", size=14))


def test_a_route_stays_in_a_winding_region():
    geography, partition = board("AAAAA ####A BAAAA", "AB", size=60)
    regions = finish(geography, partition._replace(pieces={"A": (30, 25)}))
    (route,) = regions.routes["A", "B"]
    assert (route[0], route[-1]) == (regions.spots["A"].piece, regions.spots["B"].piece)
    assert shapely.LineString(route).distance(partition.polygons[NO_MANS_LAND]) > 3


def test_a_route_is_straight_if_it_can_be():
    regions = finish(*board("AB", "AB"))
    assert regions.routes == {("A", "B"): ((regions.spots["A"].piece, regions.spots["B"].piece),)}


def test_a_route_leaves_an_island_to_cross_the_edge():
    geography, partition = board("AA~~~ AA~AB", "AB")
    (route,) = finish(geography, partition).routes["A", "B"]
    assert shapely.LineString(route).intersects(shapely.LineString([(320, 90), (320, 150)]))


def split_coast():
    """The sea M touches both coasts of S, as the Mid-Atlantic does in Spain."""
    coasts = {"NC": frozenset("MNP"), "SC": frozenset("MPW")}
    seas = {key: Place(key, "sea") for key in "MNW"}
    rows = "MMMN MPSS MPSS MMMW"
    return board(rows, "MN MP MS MW NS PS SW", S=Place("SPA", coasts=coasts), **seas)


def test_each_coast_has_its_own_shore_and_its_fleet_is_near_it():
    coasts = finish(*split_coast()).spots["S"].coasts
    for name, y in (("NC", 80), ("SC", 240)):
        assert shapely.MultiLineString(coasts[name].shore).bounds == (160, y, 320, y)
        assert abs(coasts[name].piece[1] - y) < 2 * PIECE_RADIUS
        assert abs(coasts[name].label[1] - y) < 2 * PIECE_RADIUS


def test_a_fleet_crosses_the_shore_of_its_own_coast():
    regions = finish(*split_coast())
    assert ("N", "S/SC") not in regions.routes
    for name, coast in regions.spots["S"].coasts.items():
        (route,) = regions.routes["M", f"S/{name}"]
        assert route[-1] == coast.piece
        assert shapely.LineString(route).intersects(shapely.MultiLineString(coast.shore))


def test_a_near_border_gets_one_line_that_avoids_what_lies_between():
    geography, partition = board("ACB", "AB AC BC")
    regions = finish(geography, partition)
    (connector,) = regions.connectors
    (line,) = connector.lines
    for key, end in (("A", line[0]), ("B", line[-1])):
        assert partition.polygons[key].buffer(-5).contains(shapely.Point(end))
    between = regions.spots["C"]
    for way in map(shapely.LineString, (line, *regions.routes["A", "B"])):
        assert way.distance(shapely.Point(between.piece)) > PIECE_RADIUS
        assert not way.intersects(label_box(between.label.at, "CCC", between.label.size))


def test_one_connector_does_not_pass_the_end_of_another():
    regions = finish(*board("AXYB CXYD", "AB AC AD AX BD BY CX CD DY XY", size=100))
    lines = [shapely.LineString(line) for each in regions.connectors for line in each.lines]
    for one, other in permutations(lines, 2):
        assert one.distance(other.boundary) > 10


def test_neighbouring_pieces_leave_room_for_an_arrow():
    spots = finish(*board("AB AB", "AB", size=54)).spots
    assert dist(spots["A"].piece, spots["B"].piece) > 60


def test_a_border_round_the_world_gets_two_labelled_stubs():
    regions = finish(*board("A~~~~~~~B", "AB", size=120))
    ((_, (west, east), labels),) = regions.connectors
    assert west[-1][0] < west[0][0] < 120
    assert east[-1][0] > east[0][0] > 960
    assert labels[0][0] < 120 < 960 < labels[1][0]
    leaving, arriving = regions.routes["A", "B"]
    assert (leaving[0], leaving[-1]) == (regions.spots["A"].piece, west[-1])
    assert (arriving[0], arriving[-1]) == (east[-1], regions.spots["B"].piece)


def test_a_lane_is_turned_to_begin_in_the_first_region():
    geography, partition = board("A~B", "AB")
    lane = ((170, 20), (120, 10), (70, 20))
    regions = finish(geography, partition._replace(lanes={("A", "B"): (lane,)}))
    assert regions.connectors[0].lines == (lane[::-1],)
    assert (120, 10) in regions.routes["A", "B"][0]


@pytest.mark.parametrize(("rows", "expected"), [("~~~ ~A~", ["Asia"]), ("A", [])])
def test_a_continent_is_named_in_open_water_if_there_is_room(rows, expected):
    geography, partition = board(rows, "", A=Place("Siam", group="Asia"))
    captions = finish(geography, partition).captions
    assert list(captions) == expected
    for name, at in captions.items():
        assert partition.polygons[OPEN_WATER].contains(label_box(at, name, 16))
