"""The outlines of the built-in boards, and the script that reads them."""

import pytest
import shapely

from warroom.atlas import stored
from warroom.atlas.regions import NO_MANS_LAND, OPEN_WATER

from outline_reader import OutlineError, read_outline
from support import ROOT

OUTLINES = sorted((ROOT / "scripts" / "outlines").glob("*.txt"))
# Stored points are rounded, and versions of Shapely may round a crossing differently.
TOLERANCE = 0.5
HALVES = """\
size: 200,100  # The border stops short at the top, and overshoots at the bottom.
curve A-B: 100,4 110,50!
    100,120
seed A: 10,10
seed B: 190,10
"""


def read(tmp_path, text):
    path = tmp_path / "outline.txt"
    path.write_text(text)
    return read_outline(path)


@pytest.mark.parametrize("path", OUTLINES, ids=lambda path: path.stem)
def test_the_stored_regions_are_those_of_the_outline(path):
    """If this fails, run `make regions`."""
    partition = read_outline(path)
    regions = stored.read(path.stem)
    assert (regions.width, regions.height) == (partition.width, partition.height)
    assert regions.rings.keys() == partition.polygons.keys()
    for key, polygon in partition.polygons.items():
        rings = shapely.MultiLineString([(*ring, ring[0]) for ring in regions.rings[key]])
        assert shapely.hausdorff_distance(rings, polygon.boundary) < TOLERANCE, key
    for location, point in partition.pieces.items():
        key, _, coast = location.partition("/")
        spots = regions.spots[key].coasts[coast] if coast else regions.spots[key]
        assert spots.piece == pytest.approx(point, abs=TOLERANCE), location
    for name, point in partition.captions.items():
        assert regions.captions[name] == pytest.approx(point, abs=TOLERANCE), name


@pytest.mark.parametrize("name", ["standard", "modern"])
def test_each_province_of_europe_is_in_one_piece_and_needs_no_connector(name):
    regions = stored.read(name)
    assert regions.connectors == ()
    for key in regions.spots:
        outer, *holes = sorted(map(shapely.Polygon, regions.rings[key]), key=lambda x: -x.area)
        assert all(outer.contains(hole) for hole in holes), key


def test_loose_ends_are_joined_or_cut_off(tmp_path):
    polygons = read(tmp_path, HALVES).polygons
    assert polygons["A"].area + polygons["B"].area == pytest.approx(200 * 100)
    edge = shapely.line_merge(polygons["A"].intersection(polygons["B"]))
    assert edge.bounds == (100, 0, 110, 100)


def test_an_end_that_overshoots_at_a_slant_is_not_joined_back(tmp_path):
    text = HALVES + "line B-C: 200,100 109,10 101,2\nseed C: 150,90"
    text = text.replace("100,4 110,50!\n    100,120", "106,0 106,100")
    assert read(tmp_path, text).polygons["A"].area == pytest.approx(106 * 100)


def test_islands_and_lakes_need_no_seed(tmp_path):
    text = HALVES + "island Big: 20,20 80,20 80,80 20,80\nlake Small: 40,40 60,40 60,60 40,60"
    polygons = read(tmp_path, text).polygons
    assert shapely.contains_xy(polygons[NO_MANS_LAND], 30, 50)
    assert shapely.contains_xy(polygons[OPEN_WATER], 50, 50)


def test_a_lane_runs_from_the_first_place_of_its_border(tmp_path):
    partition = read(tmp_path, HALVES + "lane B - A: 150,50 50,50")
    assert partition.lanes == {("A", "B"): (((50, 50), (150, 50)),)}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("100,4", "100,20", "no line separates A and B"),
        ("seed B: 190,10", "", "has no seed"),
        ("110,50!", "110;50", "'110;50' is not a point"),
        ("curve", "bend", "'bend A-B' does not begin with one of"),
        ("size: 200,100", "", "the size is missing"),
        ("size: 200,100", "size:", "expected one point"),
    ],
)
def test_a_mistake_is_reported(tmp_path, old, new, message):
    with pytest.raises(OutlineError, match=message):
        read(tmp_path, HALVES.replace(old, new))
