"""Storing regions, and looking them up."""

import subprocess
import sys

import pytest

from warroom.atlas import stored
from warroom.atlas.lookup import regions_of

from random_boards import random_geography


def test_regions_are_read_back_to_a_tenth_of_a_point():
    regions = regions_of(random_geography(1, rows=2, columns=3))
    text = stored.dumps(regions)
    read = stored.loads(text)
    assert stored.dumps(read) == text
    assert read.routes.keys() == set(regions.routes)
    for key, spots in regions.spots.items():
        assert read.spots[key].piece == pytest.approx(spots.piece, abs=0.051)


def test_both_sides_of_a_stored_edge_have_its_points():
    regions = stored.read("standard")
    for edge in regions.edges:
        for key in edge.keys:
            assert set(edge.line) <= {point for ring in regions.rings[key] for point in ring}


def test_a_board_is_grown_once_for_each_picture():
    geography = random_geography(2, rows=2, columns=2)
    regions = regions_of(geography)
    assert regions_of(random_geography(2, rows=2, columns=2)) is regions
    without_lines = geography._replace(picture=geography.picture._replace(lines=[]))
    assert regions_of(without_lines) is not regions


def test_a_built_in_board_needs_neither_shapely_nor_numpy():
    script = (
        "import sys; from warroom.atlas.lookup import regions_of;"
        "from warroom.diplomacy.maps import built_in, geography;"
        "regions = regions_of(geography.geography(built_in.board('standard')));"
        "print(len(regions.spots), {'numpy', 'shapely'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "76 set()\n"
