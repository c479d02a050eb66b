"""Empire's atlas, as shapes and as text. Every dump that is made here is synthetic."""

import random
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
import shapely
from PIL import Image

import warroom
from warroom.atlas.paint import colours
from warroom.canvas.options import DrawOptions
from warroom.canvas.shapes import (
    CAPITAL_HEIGHT,
    CHARACTER_WIDTH,
    Circle,
    Polygon,
    Text,
    text_width,
)
from warroom.empire.model.dialects import AMIGA, WOLFPACK
from warroom.outputs.shapes.geometry import flatten

from support import (
    COUNTRY,
    GOODS,
    MARKUP,
    amiga,
    amiga_line,
    presenter,
    run,
    shared,
    wolfpack,
    written,
)

HEX_GOODS = "cmufsgpidbolhr"


def loaded(game):
    return warroom.loads(game, strict=True) if isinstance(game, str) else game


def shapes(game, **options):
    game = loaded(game)
    return presenter(game).draw_shapes(len(game) - 1, DrawOptions("atlas", **options))


def tagged(drawing, name):
    """The shapes that have a tag, each with its value."""
    found = [(dict(getattr(shape, "tags", ())).get(name), shape) for shape in drawing.shapes]
    return [(value, shape) for value, shape in found if value is not None]


def places(drawing):
    return {key: shapely.Polygon(*polygon.rings) for key, polygon in tagged(drawing, "place")}


def fills(drawing):
    return {key: polygon.fill for key, polygon in tagged(drawing, "place")}


def legend(drawing):
    group = dict(tagged(drawing, "part"))["legend"]
    return " ".join(shape.text for shape in flatten([group]) if isinstance(shape, Text))


def written_in(drawing, key):
    """The texts in a sector, apart from those of arrows."""
    area = places(drawing)[key]
    texts = [shape for shape in drawing.shapes if isinstance(shape, Text)]
    return {text.text for text in texts if area.contains(shapely.Point(text.at))}


def text_box(text):
    x, y = text.at
    half_width, half_height = text_width(text.text, text.size) / 2, text.size * CAPITAL_HEIGHT / 2
    return shapely.box(x - half_width, y - half_height, x + half_width, y + half_height)


def busy_squares(seed, size=5):
    """A deity's dump that is full of deliveries. It lies across the edge of a world of 16."""
    rng = random.Random(seed)
    lines = []
    for row in range(size):
        for column in range(6, 6 + size):
            usual = rng.randrange(8)
            goods = rng.sample(GOODS, rng.randrange(8))
            sends = {good: (rng.choice([usual, rng.randrange(8)]), 0) for good in goods}
            deity = (rng.choice([1, 2, 12]), 0, 0, 0)
            designation = rng.choice("-^cumw")
            efficiency = rng.choice([100, 45])
            lines.append(
                amiga_line(row, column, designation, 16, sends, deity, efficiency=efficiency)
            )
    return warroom.loads(amiga(*lines), strict=True).with_world(16)


def busy_hexagons(seed):
    """A deity's dump of a whole small world that is full of deliveries."""
    rng = random.Random(seed)
    rows = []
    for y in range(-3, 3):
        for x in range(-6 + y % 2, 6, 2):
            usual = rng.choice("ujnbgy")
            chance = rng.choice([0.1, 0.4, 1])
            ways = [rng.choice([usual, rng.choice("ujnbgy")]) for _ in HEX_GOODS]
            sent = " ".join(way if rng.random() < chance else "." for way in ways)
            facts = f"{rng.choice('-^cmw')} {rng.choice([100, 45])} {rng.choice([1, 2, 12])}"
            rows.append(f"{x} {y} {facts} {rng.choice([0, 2])} 0 {sent}")
    header = "x y des eff own dist_x dist_y " + " ".join(f"{letter}_del" for letter in HEX_GOODS)
    return warroom.loads(wolfpack(header, *rows), strict=True).with_world("12x6")


def coordinates(key):
    return tuple(map(int, key.split(",")))


def test_neighbouring_squares_share_a_side_even_across_the_seam():
    areas = places(shapes(busy_squares(0)))
    assert len(areas) == 25
    for (one, first), (other, second) in combinations(areas.items(), 2):
        steps = [
            min((a - b) % 16, (b - a) % 16)
            for a, b in zip(*map(coordinates, (one, other)), strict=True)
        ]
        common = first.intersection(second)
        assert common.area == 0
        assert common.length == (first.length / 4 if sum(steps) == 1 else 0)


def test_neighbouring_hexagons_share_a_side():
    areas = places(shapes(busy_hexagons(0)))
    assert len(areas) == 36
    for (one, first), (other, second) in combinations(areas.items(), 2):
        step = tuple(abs(a - b) for a, b in zip(*map(coordinates, (one, other)), strict=True))
        common = first.intersection(second)
        side = first.length / 6 if step in ((2, 0), (1, 1)) else 0
        assert (common.area, common.length) == (0, pytest.approx(side, rel=0.02))


@pytest.mark.parametrize("make", [busy_squares, busy_hexagons])
def test_the_places_are_those_of_the_presenter(make):
    game = make(1).with_sectors("*?des#-")
    assert sorted(key for key, _ in tagged(shapes(game), "place")) == sorted(
        presenter(game).places(0)
    )


@pytest.mark.parametrize("way", range(8))
def test_a_square_arrow_points_at_its_neighbour(way):
    down, across = list(AMIGA.directions.values())[way]
    ring = [amiga_line(*offset, "+") for offset in AMIGA.directions.values()]
    drawing = shapes(amiga(amiga_line(0, 0, "m", sends={"ore": (way, 0)}), *ring))
    assert_one_arrow(drawing, f"{down},{across}")


@pytest.mark.parametrize(
    ("key", "target"),
    [("u", "1,-1"), ("j", "2,0"), ("n", "1,1"), ("b", "-1,1"), ("g", "-2,0"), ("y", "-1,-1")],
)
def test_a_hexagon_arrow_points_at_its_neighbour(key, target):
    ring = [f"{x} {y} + ." for y, x in WOLFPACK.directions.values()]
    assert_one_arrow(shapes(wolfpack("x y des i_del", f"0 0 m {key}", *ring)), target)


def assert_one_arrow(drawing, target):
    ((name, arrow),) = tagged(drawing, "delivery")
    pointer, _, label = arrow.shapes
    areas = places(drawing)
    assert (name, label.text) == (f"0,0 {target}", "ore")
    assert areas[target].contains(shapely.Point(pointer.rings[0][0]))
    assert areas["0,0"].contains(text_box(label))


@pytest.mark.parametrize("make", [busy_squares, busy_hexagons])
@pytest.mark.parametrize("seed", range(3))
def test_every_delivery_has_an_arrow_and_no_text_is_covered(make, seed):
    game = make(seed)
    drawing = shapes(game)
    arrows = tagged(drawing, "delivery")
    drawn = set()
    for name, arrow in arrows:
        drawn.update((name.split()[0], good) for good in dict(arrow.tags)["commodities"].split())
    expected = set()
    for sector in game[0].sectors:
        key = f"{sector.x},{sector.y}" if hasattr(sector, "x") else f"{sector.row},{sector.col}"
        expected.update((key, good) for good in sector.deliveries)
    assert drawn == expected

    land = shapely.union_all(list(places(drawing).values()))
    texts = [(None, shape) for shape in drawing.shapes if isinstance(shape, Text)]
    texts = [(arrow, text) for arrow, text in texts if land.contains(shapely.Point(text.at))]
    bodies = []
    for _, arrow in arrows:
        texts += [(arrow, shape) for shape in arrow.shapes if isinstance(shape, Text)]
        bodies += [(arrow, shapely.Polygon(*shape.rings)) for shape in arrow.shapes[:2]]
    tree = shapely.STRtree([body for _, body in bodies])
    for arrow, text in texts:
        assert all(bodies[hit][0] is arrow for hit in tree.query(text_box(text), "intersects")), (
            text
        )
    assert shapely.box(*shapely.MultiPoint(drawing.map_view.corners).bounds).contains(
        shapely.union_all([body for _, body in bodies])
    )


def test_many_commodities_are_initials_that_the_legend_explains():
    drawing = shapes(wolfpack("x y des c_del i_del o_del f_del", "0 0 w j j j g"))
    labels = {name: arrow.shapes[-1].text for name, arrow in tagged(drawing, "delivery")}
    assert labels == {"0,0 2,0": "CIO", "0,0 -2,0": "food"}
    assert "delivers ore (I)" in legend(drawing)
    assert "delivers food (F)" not in legend(drawing)
    assert "does not give every delivery" in legend(drawing)


def test_an_arrow_that_leaves_the_world_comes_in_on_the_other_side():
    lines = [amiga_line(0, column, "+", 16) for column in range(-8, 7)]
    lines.append(amiga_line(0, 7, "m", 16, {"ore": (2, 0)}))
    drawing = shapes(warroom.loads(amiga(*lines)).with_world(16))
    (name, leaving), (same_name, arriving) = tagged(drawing, "delivery")
    assert name == same_name == "0,7 0,-8"
    assert places(drawing)["0,7"].contains(shapely.Point(leaving.shapes[-1].at))
    assert places(drawing)["0,-8"].contains(shapely.Point(arriving.shapes[0].rings[0][0]))
    assert "comes in again" in legend(drawing)


def test_a_coast_is_drawn_only_beside_sea_that_was_dumped():
    drawing = shapes(wolfpack("x y des coast", "0 0 h 1", "2 0 . 1", "-2 0 m 1", "-4 0 m 0"))
    lines = {name: shapely.MultiLineString(shape.lines) for name, shape in tagged(drawing, "line")}
    areas = places(drawing)
    assert lines["coast"].equals(areas["0,0"].intersection(areas["2,0"]))
    assert lines["possible-coast"].length == pytest.approx(areas["-2,0"].length * 4 / 6, rel=0.02)
    assert areas["-2,0"].boundary.contains(lines["possible-coast"])


def test_unknown_ground_is_not_sea():
    drawing = shapes(warroom.load(COUNTRY))
    polygons = [shape for shape in flatten(drawing.shapes) if isinstance(shape, Polygon)]
    assert colours.SEA not in {polygon.fill for polygon in polygons}
    assert "not in the dump" in legend(drawing)
    assert not {"sea", "coast", "wasteland", "not selected"} & set(legend(drawing).split())
    assert "The world is assumed to be 32x32" in legend(drawing)
    assert "not selected" in legend(shapes(warroom.load(COUNTRY).with_sectors("*/m")))


def test_efficiency_is_written_unless_it_is_usual():
    drawing = shapes(wolfpack("x y des eff", "0 0 c 100", "2 0 m 45", "4 0 - 0", "6 0 ^ 100"))
    texts = [written_in(drawing, f"{x},0") for x in (0, 2, 4, 6)]
    assert texts == [{"c"}, {"m", "45%"}, {"-"}, {"100%"}]
    assert "does not give efficiencies" in legend(shapes(wolfpack("x y des", "0 0 c")))


def test_numbers_are_written_on_shades_that_darken_in_grey():
    values = {f"{2 * step},0": 10 * step for step in range(10)}
    rows = [f"{key.replace(',', ' ')} m {value}" for key, value in values.items()]
    drawing = shapes(wolfpack("x y des civ", *rows), layer="civ")
    assert all(written_in(drawing, key) == {str(value), "m"} for key, value in values.items())
    greys = [
        Image.new("RGB", (1, 1), fill).convert("L").getpixel((0, 0))
        for fill in fills(drawing).values()
    ]
    assert all(lighter - darker >= 10 for lighter, darker in pairwise(greys))


def test_owners_differ_by_number_and_by_pattern():
    text = wolfpack("x y des own", "0 0 m 1", "2 0 m 2", "4 0 m 11", "6 0 - 0")
    drawing = shapes(text)
    assert [written_in(drawing, f"{x},0") for x in (0, 2, 4, 6)] == [
        {"m", "1"}, {"m", "2"}, {"m", "11"}, {"-"},
    ]  # fmt: skip
    patterns = {
        tuple((hatch.angle, hatch.spacing, hatch.pen.width) for hatch in polygon.hatches)
        for _, polygon in tagged(drawing, "country")
    }
    assert len(patterns) == 3


def test_a_player_is_outlined_and_keeps_the_only_arrows():
    text = wolfpack("x y des own i_del", "0 0 m 1 j", "2 0 m 2 j")
    drawing = shapes(text, player=2)
    outline = shapely.MultiLineString(dict(tagged(drawing, "line"))["player"].lines)
    assert outline.equals(places(drawing)["2,0"].boundary)
    assert [name for name, _ in tagged(drawing, "delivery")] == ["2,0 4,0"]
    assert "1 sector in *?owner=2" in run("show", "-", "--player", "2", input=text).stdout
    assert "country 3 has no sector" in run("show", "-", "--player", "3", input=text).stderr
    assert "needs a deity's dump" in run("show", COUNTRY, "--player", "1").stderr


def test_orders_are_deliveries():
    assert (
        run("show", COUNTRY, "--orders").stdout == run("show", COUNTRY, "--layer", "routes").stdout
    )
    assert run("show", COUNTRY, "--orders", "--layer", "ore").exit_code == 2
    game = warroom.load(COUNTRY)
    assert not tagged(shapes(game, layer="ore"), "delivery")
    assert len(tagged(shapes(game, layer="ore", with_orders=True), "delivery")) == 18
    assert len(tagged(shapes(game, layer="routes:guns"), "delivery")) == 1


def test_distribution_centres_share_a_letter_with_their_sectors():
    rows = ("0 0 w 0 0", "2 0 m 0 0", "4 0 m 8 8", "6 0 m 6 0")
    drawing = shapes(wolfpack("x y des dist_x dist_y", *rows))
    assert [written_in(drawing, f"{x},0") for x in (0, 2, 4, 6)] == [
        {"w", "A"}, {"m", "A"}, {"m", "B"}, {"m"},
    ]  # fmt: skip
    assert "distribution centre 8,8 (not in the dump)" in legend(drawing)


def test_a_close_up_has_the_facts_of_each_neighbour():
    drawing = shapes(warroom.load(COUNTRY), around="-2,2")
    assert len(places(drawing)) == 9
    assert "-2,2 mine" in written_in(drawing, "-2,2")
    assert "not in the dump" in written_in(drawing, "-3,3")
    drawing = shapes(busy_hexagons(0), around="-6,0")
    assert set(places(drawing)) == {"-6,0", "-4,0", "4,0", "-5,1", "-5,-1", "5,1", "5,-1"}


def test_every_frame_and_layer_has_the_same_places():
    later = amiga(amiga_line(0, 0, "c"), amiga_line(3, 5, "m"), date="Fri Mar 17 20:11:16 1989")
    game = presenter(loaded(amiga(amiga_line(0, 0, "c"), amiga_line(0, -2, "m")) + later))
    first, *others = [
        game.draw_frame_shapes(index, DrawOptions("atlas", layer=layer, with_orders=True, player=4))
        for index in (0, 1)
        for layer in (None, "ore")
    ]
    assert set(places(first)) == {"0,0", "0,-2", "3,5"}
    assert all((one.map_view, places(one)) == (first.map_view, places(first)) for one in others)
    assert set(places(game.draw_shapes(0, DrawOptions("atlas")))) == {"0,0", "0,-2"}


def test_a_large_map_has_few_shapes_and_each_letter_in_its_sector():
    rng = random.Random(0)
    marks = {(row, column): rng.choice(".-cmw") for row in range(20) for column in range(-50, 50)}
    drawing = shapes(amiga(*(amiga_line(*at, mark, 128) for at, mark in marks.items())))
    assert len(list(flatten(drawing.shapes))) < len(marks) + 200

    key_at = {area.centroid.coords[0]: key for key, area in places(drawing).items()}
    found = {}
    for text in drawing.shapes:
        if isinstance(text, Text) and text.is_aligned:
            for number, mark in enumerate(text.text):
                x = text.at[0] + (number + 0.5) * text.size * CHARACTER_WIDTH
                if mark != " ":
                    found[coordinates(key_at[round(x, 3), text.at[1]])] = mark
    assert found == {at: mark for at, mark in marks.items() if mark.isalpha()}


def islands(size, is_hex):
    """A deity's dump of sea with three islands of mines, and a fourth country inside the first."""
    owners = {}
    for row in range(12):
        for column in range(-size, size):
            is_land = 4 <= row < 9 and 0 <= column < 42 and column % 14 < 10
            owners[row, column] = column // 14 + 1 if is_land else 0
    owners[6, 4] = 4
    if is_hex:
        rows = [
            f"{x} {y} {'m' if owner else '.'} {owner}"
            for (y, x), owner in owners.items()
            if (x + y) % 2 == 0
        ]
        return loaded(wolfpack("x y des own", *rows))
    lines = [
        amiga_line(*at, "m" if owner else ".", 256, deity=(owner, 0, 0, 0))
        for at, owner in owners.items()
    ]
    return loaded(amiga(*lines))


def badges_on_map(drawing):
    discs = [shape for shape in drawing.shapes if isinstance(shape, Circle)]
    return [shapely.Point(disc.centre).buffer(disc.radius) for disc in discs]


@pytest.mark.parametrize("is_hex", [False, True])
def test_on_a_large_map_a_number_points_at_its_country_and_hides_no_land(is_hex):
    drawing = shapes(islands(100, is_hex))
    countries = {
        owner: shapely.Polygon(polygon.rings[0]) for owner, polygon in tagged(drawing, "country")
    }
    pins = dict(tagged(drawing, "pin"))
    assert list(pins) == ["1", "2", "3"]
    for owner, pin in pins.items():
        assert countries[owner].distance(shapely.Point(pin.lines[0][-1])) < 0.1
    land = shapely.union_all(list(countries.values()))
    assert [badge.intersects(land) for badge in badges_on_map(drawing)] == [False] * 3
    assert "no room on the map for the number of country 4." in legend(drawing)


@pytest.mark.parametrize("ways", [(), (1, 3, 5, 7), (0, 2, 4, 6)])
def test_on_a_medium_map_a_badge_keeps_off_the_text(ways):
    sends = {good: (way, 0) for good, way in zip(GOODS, ways, strict=False)}
    lines = [
        amiga_line(0, column, "m", 128, sends, (column % 2 + 1, 0, 0, 0)) for column in range(50)
    ]
    drawing = shapes(amiga(*lines), layer="eff", with_orders=True)
    values = [text_box(one) for one in drawing.shapes if getattr(one, "text", "") == "100"]
    badges = badges_on_map(drawing)
    assert len(values) == len(badges) == 50
    assert not shapely.union_all(values).intersects(shapely.union_all(badges))


@pytest.mark.parametrize("layer", [None, "owners"])
def test_scattered_countries_are_said_to_have_no_borders(layer):
    lines = [
        amiga_line(row, column, "m", 64, deity=((row + column) % 2 + 1, 0, 0, 0))
        for row in range(32)
        for column in range(32)
    ]
    drawing = shapes(amiga(*lines), layer=layer)
    assert not tagged(drawing, "country")
    assert "Not shown: the countries' borders and patterns" in legend(drawing)
    assert written_in(drawing, "0,1") >= {"2"}


def test_a_map_with_no_room_for_the_letters_of_distribution_centres_says_so():
    rows = [f"{x} 0 m 0 0" for x in range(0, 100, 2)]
    note = "To see which distribution centre each sector uses"
    assert note in legend(shapes(wolfpack("x y des dist_x dist_y", *rows)))
    assert note not in legend(shapes(wolfpack("x y des dist_x dist_y", *rows[:5])))


def test_a_vast_world_says_what_it_leaves_out():
    game = loaded(wolfpack("x y des", "0 0 c", "9000 9000 m", "18000 18000 m"))
    drawing = shapes(game.with_world("60000x60000"))
    assert "Not shown: 2 sectors" in legend(drawing)
    assert len(list(flatten(drawing.shapes))) < 500


def test_an_empty_selection_is_still_a_drawing():
    drawing = shapes(warroom.load(COUNTRY).with_sectors("*?eff>100"))
    assert (places(drawing), "No sector is selected." in legend(drawing)) == ({}, True)


@pytest.mark.parametrize("options", [(), ("--around", "0,0"), ("--layer", "civ")])
def test_hostile_names_stay_text(tmp_path, options):
    path = tmp_path / "capture.txt"
    name = MARKUP.replace(" ", "\\040") + "\\033"
    path.write_text(
        f'XDUMP sect-chr 1000\n10 "{name}" "<"\n/1\n'
        'XDUMP meta sect 1000\n"xloc" 1 0 0 -1\n"yloc" 1 0 0 -1\n'
        '"des" 1 0 0 -1\n"civil" 1 0 0 -1\n/4\n'
        "XDUMP sect 1000\n0 0 10 5\n/1\n"
    )
    picture = written(tmp_path / "map.svg", "show", path, "--style", "atlas", *options)
    root = ElementTree.parse(picture).getroot()
    tags = {element.tag.split("}")[1] for element in root.iter()}
    assert not tags & {"img", "script"}
    assert any("</script><img" in text.text for text in root.findall(".//{*}text"))


@pytest.mark.parametrize(
    "name", ["wolfpack/deity-u16-after.txt", "wolfpack-updates/rich-u8-war-after.txt"]
)
def test_every_layer_of_a_real_capture(name):
    game = warroom.load(shared(f"data/empire/{name}"))
    keys = set(presenter(game).places(0))
    for layer in (*presenter(game).layers(0), "newdes", "routes:ore"):
        assert set(fills(shapes(game, layer=layer))) == keys


def text_map(game, **options):
    _, picture, notes = loaded(game)[-1].draw("atlas", **options).split("\n\n")
    return picture.splitlines(), notes


def test_hexagons_in_text():
    rows = ("0 0 m j n", "2 0 w g .", "1 1 h . .", "3 1 . . .")
    picture, notes = text_map(wolfpack("x y des i_del f_del", *rows))
    assert picture == [
        "       0   2",
        "         1   3",
        "      / \\ / \\",
        "   0 | m x w |   0",
        "      \\ v \\ /",
        "   1   | h |~~~  1",
        "        \\ /",
        "       0   2",
        "         1   3",
    ]
    assert "Sends: 0,0 food down-right, 0,0 ore right, 2,0 ore left" in notes
    assert "x in a side: both ways" in notes


def test_squares_in_text():
    picture, _ = text_map(
        amiga(
            amiga_line(0, 0, "m", sends={"ore": (3, 0)}),
            amiga_line(0, 1, "g", sends={"bars": (6, 0)}),
            amiga_line(1, 0, "w", sends={"ore": (1, 0), "guns": (0, 0)}),
        )
    )
    assert picture[1:-1] == [
        "     +---+---+",
        "   0 | m < g | 0",
        "     +-^-Xx--+",
        "   1 | w |     1",
        "     +---+",
    ]


@pytest.mark.parametrize("width", [16, 17])
def test_text_fits_a_screen_or_says_that_it_is_the_full_style(width):
    game = loaded(amiga(*(amiga_line(-10, column, "m") for column in range(width))))
    text = game[0].draw("atlas")
    assert max(map(len, text.splitlines())) <= 78
    assert ("+---+" in text, "this is the full style" in text) == (width == 16, width == 17)
