"""Measuring the atlas as it is in an SVG file, with none of the atlas's own geometry."""

import re
from collections import Counter
from itertools import combinations
from xml.etree import ElementTree

import pytest
import shapely

import warroom
from warroom import registry
from warroom.atlas.lookup import regions_of
from warroom.atlas.paint.board import paint
from warroom.atlas.scene import OrderMark, Piece, Player, Scene
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.geography import geography as diplomacy_geography
from warroom.globalwar.maps.built_in import world
from warroom.globalwar.maps.geography import geography as globalwar_geography
from warroom.outputs.shapes.svg import render_svg

from random_boards import random_geography
from support import DEMO, SAMPLES, WAR_LOG, written

SVG = "{http://www.w3.org/2000/svg}"
# 12 points, less what rounding can take away.
SHORTEST_EDGE = 11.7
# Regions that are closer than this seem to touch.
NARROWEST_GAP = 2.5
# The width of a character and the height of a capital in DejaVu Sans Mono, at a size of 1.
CHARACTER_WIDTH = 0.602
CAPITAL_HEIGHT = 0.73
ISLES = SAMPLES / "isles.txt"
SEEDS = range(20)


def lines_of(path):
    """The points of each part of a path, which must have only straight lines."""
    assert re.fullmatch(r"[MLZ\d .-]+", path.get("d"))
    return [
        [(float(x), float(y)) for x, y in re.findall(r"([\d.-]+) ([\d.-]+)", part)]
        for part in path.get("d").split("M")[1:]
    ]


def filled_area(path):
    area = shapely.Polygon()
    for ring in lines_of(path):
        area ^= shapely.make_valid(shapely.Polygon(ring), method="structure", keep_collapsed=False)
    return area


def text_box(text):
    assert text.get("text-anchor") is None
    size = float(text.get("font-size"))
    x, y = float(text.get("x")), float(text.get("y")) - size * CAPITAL_HEIGHT / 2
    width = len(text.text) * size * CHARACTER_WIDTH
    return shapely.box(x - width / 2, y - size / 2, x + width / 2, y + size / 2)


def symbol_area(group):
    """What the discs and polygons of a unit or a supply centre cover."""
    parts = [filled_area(path) for path in group.iter(f"{SVG}path")]
    for circle in group.iter(f"{SVG}circle"):
        x, y, radius = (float(circle.get(name)) for name in ("cx", "cy", "r"))
        parts.append(shapely.Point(x, y).buffer(radius))
    return shapely.union_all(parts)


class MeasuredMap:
    def __init__(self, svg):
        root = ElementTree.fromstring(svg)
        places = root.findall(f"{SVG}path[@data-place]")
        self.regions = {path.get("data-place"): filled_area(path) for path in places}
        assert len(self.regions) == len(places)
        self.links = {
            tuple(path.get("data-link").split()): lines_of(path)
            for path in root.findall(f"{SVG}path[@data-link]")
        }
        # Text in a group belongs to a symbol, the title or the legend.
        self.labels = [(text.text, text_box(text)) for text in root.findall(f"{SVG}text")]
        self.symbols = [
            (group.get(name), symbol_area(group))
            for name in ("data-unit", "data-centre")
            for group in root.findall(f"{SVG}g[@{name}]")
        ]
        self.centres = {
            group.get("data-centre"): symbol_area(group).centroid
            for group in root.findall(f"{SVG}g[@data-centre]")
        }
        self.orders = root.findall(f"{SVG}g[@data-order]")

    def close_pairs(self):
        keys = sorted(self.regions)
        areas = [self.regions[key] for key in keys]
        found = shapely.STRtree(areas).query(areas, "dwithin", NARROWEST_GAP)
        return {(keys[one], keys[other]) for one, other in found.T if one < other}

    def edge(self, one, other):
        return shapely.line_merge(self.regions[one].boundary & self.regions[other].boundary)


def check_borders(measured, geography):
    assert measured.regions.keys() == geography.places.keys()
    impassable = {key for key, place in geography.places.items() if place.terrain == "impassable"}
    with_edges = set()
    for pair in measured.close_pairs():
        one, other = pair
        assert (measured.regions[one] & measured.regions[other]).area < 0.1, pair
        longest = shapely.length(shapely.get_parts(measured.edge(*pair))).max(initial=0)
        if pair in measured.links:
            assert longest == 0, pair
        elif pair in geography.borders or not impassable & set(pair):
            assert longest >= SHORTEST_EDGE, pair
            with_edges.add(pair)
    assert with_edges | measured.links.keys() == geography.borders

    for pair, lines in measured.links.items():
        ends = [lines[0][0], lines[0][-1]] if len(lines) == 1 else [line[0] for line in lines]
        for key, end in zip(pair, ends, strict=True):
            assert measured.regions[key].contains(shapely.Point(end)), pair


def check_labels(measured, geography):
    others = Counter(text for text, _ in measured.labels)
    for key, place in geography.places.items():
        inside = [text for text, box in measured.labels if measured.regions[key].contains(box)]
        for text in (place.label, *(name.lower() for name in place.coasts)):
            assert text in inside, key
            others[text] -= 1

    # The only other labels are those of stubs and continents.
    stubs = [key for pair, lines in measured.links.items() if len(lines) == 2 for key in pair]
    others.subtract(geography.places[key].label for key in stubs)
    continents = {place.group.upper() for place in geography.places.values()}
    assert {text for text, number in others.items() if number} <= continents

    for (one, box), (other, other_box) in combinations(measured.labels, 2):
        assert not box.intersects(other_box), (one, other)
    boxes = shapely.STRtree([box for _, box in measured.labels])
    for name, area in measured.symbols:
        assert [measured.labels[index][0] for index in boxes.query(area, "intersects")] == [], name

    names = {place.label for place in geography.places.values()}
    for key, centre in measured.centres.items():
        by_distance = [
            (box.distance(centre), text) for text, box in measured.labels if text in names
        ]
        (own, nearest), (other, _), *_ = sorted(by_distance)
        assert nearest == geography.places[key].label
        assert other > 2 * own, key


def check_arrow(measured, group, one, other):
    """The line and the head of a move cross its border, and keep off other places and labels."""
    name = group.get("data-order")
    shaft = lines_of(group.find(f"{SVG}path[@fill='none']"))
    arrow = shapely.MultiLineString(shaft)
    assert not any(box.intersects(arrow) for _, box in measured.labels), name
    whole = shapely.union(arrow, symbol_area(heads_of(group)))

    link = measured.links.get(tuple(sorted((one, other))))
    if link is None:
        assert whole.dwithin(measured.edge(one, other), 1), name
        assert (measured.regions[one] | measured.regions[other]).buffer(0.5).contains(arrow), name
    else:
        for line in link:
            middle = shapely.LineString(line).interpolate(0.5, normalized=True)
            assert whole.dwithin(middle, 3), name


def heads_of(group):
    heads = ElementTree.Element("g")
    heads.extend(path for path in group.iter(f"{SVG}path") if path.get("fill") != "none")
    return heads


def with_every_move(geography):
    """One map with a unit in every place, and one with a move across every border."""
    passable = {key for key, place in geography.places.items() if place.terrain != "impassable"}
    pieces = []
    for key in sorted(passable):
        place = geography.places[key]
        if place.group:
            pieces.append(Piece(key, "ONE", "count", key, 1, "12"))
        else:
            for location in (key, *(f"{key}/{name}" for name in place.coasts)):
                pieces.append(Piece(location, "ONE", "fleet", location, 1))
    moves = [
        OrderMark(" - ".join(path), "move", 1, path[0], True, path)
        for path in regions_of(geography).routes
        if {location.partition("/")[0] for location in path} <= passable
    ]
    empty = Scene("", {1: Player("1", "One")}, [], {})
    scenes = [empty._replace(pieces=pieces), empty._replace(orders=moves)]
    drawings = [paint(geography, regions_of(geography), scene) for scene in scenes]
    return [MeasuredMap(render_svg(drawing, "", "")) for drawing in drawings]


def check_every_move(geography):
    with_units, with_moves = with_every_move(geography)
    check_labels(with_units, geography)
    crossed = set()
    for group in with_moves.orders:
        one, other = (end.partition("/")[0] for end in group.get("data-order").split(" - "))
        check_arrow(with_moves, group, one, other)
        crossed.add((one, other))
    assert crossed == geography.borders
    return with_moves


def shown(folder, file, *options):
    path = written(folder / "map.svg", "show", file, "--style", "atlas", *options)
    return MeasuredMap(path.read_text("utf-8"))


@pytest.mark.parametrize("name", built_in.NAMES)
def test_a_built_in_diplomacy_board_is_exact(tmp_path, name):
    opening = written(tmp_path / "opening.txt", "diplomacy", "new", "--board", name)
    measured = shown(tmp_path, opening)
    geography = diplomacy_geography(built_in.board(name))
    check_borders(measured, geography)
    check_labels(measured, geography)


def test_the_world_is_exact(tmp_path):
    measured = shown(tmp_path, WAR_LOG)
    check_borders(measured, globalwar_geography(world()))
    check_labels(measured, globalwar_geography(world()))


def test_a_hand_drawn_board_is_exact(tmp_path):
    measured = shown(tmp_path, ISLES)
    game = registry.GAMES["diplomacy"].to_model(warroom.load(ISLES))
    geography = diplomacy_geography(game.board)
    check_borders(measured, geography)
    check_labels(measured, geography)
    check_every_move(geography)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_board_is_exact(seed):
    geography = random_geography(seed)
    check_borders(check_every_move(geography), geography)


@pytest.mark.parametrize("name", ["standard", "ancmed", "modern", "pure"])
def test_every_move_on_a_built_in_board_crosses_its_border(name):
    check_every_move(diplomacy_geography(built_in.board(name)))


def test_every_attack_in_the_world_crosses_its_border():
    check_every_move(globalwar_geography(world()))


def test_the_moves_of_a_game_cross_their_borders(tmp_path):
    measured = shown(tmp_path, DEMO, "--at", "S1901M", "--orders")
    moves = 0
    for group in measured.orders:
        if move := re.fullmatch(r"[AF] (\w+)\S* - (\w+)\S*", group.get("data-order")):
            check_arrow(measured, group, *move.groups())
            moves += 1
    assert moves > 10


def test_the_measurements_notice_a_wrong_map(tmp_path):
    measured = shown(tmp_path, DEMO)
    geography = diplomacy_geography(built_in.board("standard"))
    for border in (("BUR", "PAR"), ("LON", "PAR")):
        with pytest.raises(AssertionError):
            check_borders(measured, geography._replace(borders=geography.borders ^ {border}))
    measured.regions["PAR"], measured.regions["BUR"] = (
        measured.regions["BUR"],
        measured.regions["PAR"],
    )
    with pytest.raises(AssertionError):
        check_labels(measured, geography)
