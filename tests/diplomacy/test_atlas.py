"""What the atlas of shapes says about units, centres and orders."""

import json
import math
import xml.etree.ElementTree as ET
from itertools import combinations, product

import pytest
import shapely

import warroom
from warroom import diplomacy
from warroom.atlas.paint import colours
from warroom.canvas.options import DrawOptions
from warroom.canvas.palette import to_rgb
from warroom.canvas.shapes import Circle, Group, Lines, Polygon, Text, text_width

from support import DEMO, SAMPLES, demo, presenter, real_games, run, set_up


def played(position, orders):
    """A game of one turn, and the position that it leads to."""
    after = diplomacy.adjudicate(position, orders).position
    return diplomacy.Game((diplomacy.Turn(position, orders), diplomacy.Turn(after)))


def atlas(game, index=0, **options):
    return presenter(game).draw_shapes(index, DrawOptions("atlas", with_orders=True, **options))


def tagged(drawing, tag):
    """The top-level shapes that have a tag, by its value."""
    found = {}
    for shape in drawing.shapes:
        tags = dict(getattr(shape, "tags", ()))
        if tag in tags:
            assert tags[tag] not in found
            found[tags[tag]] = shape
    return found


def parts(group, kind):
    return [shape for shape in group.shapes if isinstance(shape, kind)]


def legend_text(drawing):
    return " ".join(text.text.strip() for text in parts(tagged(drawing, "part")["legend"], Text))


def region(drawing, code):
    rings = [shapely.Polygon(ring) for ring in tagged(drawing, "place")[code].rings]
    return max(rings, key=lambda ring: ring.area)


def shaft(group):
    """The longest line of an order."""
    lines = [line for shape in parts(group, Lines) for line in shape.lines]
    return max(map(shapely.LineString, lines), key=lambda line: line.length)


def has_cross(group):
    return any(circle.fill == colours.FAILURE for circle in parts(group, Circle))


def lightness(colour):
    red, green, blue = to_rgb(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue


BUSY = played(
    set_up(
        {
            "ENGLAND": "A LON, F ENG, F MAO, F NTH",
            "FRANCE": "A PAR, A MAR, A GAS, F WES",
            "GERMANY": "A BUR, A MUN, A RUH",
        }
    ),
    {
        "ENGLAND": ["A LON - POR", "F ENG C A LON - POR", "F MAO C A LON - POR", "F NTH H"],
        "FRANCE": ["A PAR - BUR", "A MAR S A PAR - BUR", "A GAS S A MAR", "F WES - SPA/SC"],
        "GERMANY": ["A BUR H", "A MUN - RUH", "A RUH S A MUN - BUR"],
    },
)


def test_each_order_has_the_result_that_adjudicate_gives():
    turn = BUSY.turns[0]
    results = diplomacy.adjudicate(turn.position, turn.orders).results
    groups = tagged(atlas(BUSY), "order")
    assert {name: dict(group.tags)["succeeds"] for name, group in groups.items()} == {
        result.order: json.dumps(result.succeeds) for result in results
    }


def test_only_failed_orders_have_a_cross():
    groups = tagged(atlas(BUSY), "order")
    crossed = {name for name, group in groups.items() if has_cross(group)}
    assert crossed == {"A BUR H", "A MUN - RUH", "A RUH S A MUN - BUR"}


def cross_of(group):
    (disc,) = [circle for circle in parts(group, Circle) if circle.fill == colours.FAILURE]
    return shapely.Point(disc.centre).buffer(disc.radius)


def head_of(group):
    return shapely.Polygon(parts(group, Polygon)[-1].rings[0])


@pytest.mark.parametrize("index", range(len(demo()) - 1))
def test_no_order_covers_a_cross_and_no_cross_covers_another_or_a_head(index):
    drawing = atlas(demo(), index)
    orders, copies = tagged(drawing, "order"), tagged(drawing, "cross")
    crosses = {name: cross_of(group) for name, group in orders.items() if has_cross(group)}
    assert {name: cross_of(group) for name, group in copies.items()} == crosses
    last_order = max(map(drawing.shapes.index, orders.values()))
    assert all(drawing.shapes.index(copy) > last_order for copy in copies.values())

    for one, other in combinations(crosses, 2):
        assert not crosses[one].intersects(crosses[other]), (one, other)
    heads = {name: head_of(group) for name, group in orders.items() if name.split()[2] == "-"}
    for (failed, cross), (move, head) in product(crosses.items(), heads.items()):
        assert (cross & head).area < 0.1 * head.area, (failed, move)


def test_the_shortest_failed_move_has_a_head():
    position = set_up({"RUSSIA": "A BOH", "GERMANY": "A MUN"})
    game = played(position, {"RUSSIA": ["A BOH - MUN"], "GERMANY": ["A MUN H"]})
    groups = tagged(atlas(game), "order")
    move = groups["A BOH - MUN"]
    assert (head_of(move) - cross_of(move)).area > 25
    assert not cross_of(move).intersects(shaft(groups["A MUN H"]))


def test_a_hold_goes_round_its_fleet_and_a_convoy_is_below_it():
    drawing = atlas(BUSY)
    groups, units = tagged(drawing, "order"), tagged(drawing, "unit")
    assert shaft(groups["F NTH H"]).is_ring
    waves = parts(groups["F ENG C A LON - POR"], Lines)[-1].lines
    deck = min(y for _, y in parts(units["F ENG"], Polygon)[-1].rings[0])
    assert all(y > deck for wave in waves for _, y in wave)


def test_a_convoyed_move_goes_through_its_fleets():
    drawing = atlas(BUSY)
    line = shaft(tagged(drawing, "order")["A LON - POR"])
    entered = {code for code in tagged(drawing, "place") if line.intersects(region(drawing, code))}
    assert entered == {"LON", "ENG", "MAO", "POR"}


def test_a_support_ends_on_its_move():
    groups = tagged(atlas(BUSY), "order")
    (ring,) = parts(groups["A MAR S A PAR - BUR"], Circle)
    assert shaft(groups["A PAR - BUR"]).distance(shapely.Point(ring.centre)) < 1


def test_an_army_that_could_walk_is_drawn_by_the_way_that_it_went():
    position = set_up({"ENGLAND": "A YOR, F NTH"})
    by_land = atlas(played(position, {"ENGLAND": ["A YOR - LON"]}))
    by_sea = atlas(played(position, {"ENGLAND": ["A YOR - LON VIA", "F NTH C A YOR - LON"]}))
    sea = region(by_land, "NTH")
    assert not shaft(tagged(by_land, "order")["A YOR - LON"]).intersects(sea)
    assert shaft(tagged(by_sea, "order")["A YOR - LON VIA"]).intersects(sea)


def test_moves_that_meet_head_on_are_side_by_side():
    position = set_up({"RUSSIA": "A MOS", "TURKEY": "A SEV"})
    game = played(position, {"RUSSIA": ["A MOS - SEV"], "TURKEY": ["A SEV - MOS"]})
    one, other = map(shaft, tagged(atlas(game), "order").values())
    assert one.distance(other) > 6


def test_an_order_that_was_not_played_is_listed_and_not_drawn():
    orders = ["A PAR - MOS", "A GAS - SPA", "A MAR - PIE", "A MAR - BUR", "attack at dawn"]
    drawing = atlas(played(set_up({"FRANCE": "A PAR, A MAR"}), {"FRANCE": orders}))
    assert list(tagged(drawing, "order")) == ["A MAR - BUR"]
    for listed in ("A PAR - MOS (illegal", "no unit in GAS", "A MAR - PIE (replaced", "at dawn"):
        assert listed in legend_text(drawing)


def test_orders_at_the_end_of_a_record_have_no_result():
    game = diplomacy.Game((diplomacy.Turn(diplomacy.start(), {"FRANCE": ["A PAR - BUR"]}),))
    drawing = atlas(game)
    assert dict(tagged(drawing, "order")["A PAR - BUR"].tags)["succeeds"] == "unknown"
    assert "result unknown" in legend_text(drawing)


def test_a_dislodged_unit_and_its_retreat_are_drawn():
    position = BUSY[1]
    drawing = atlas(played(position, {"GERMANY": ["A BUR R BEL"]}))
    units = [dict(one.tags) for one in drawing.shapes if isinstance(one, Group)]
    in_burgundy = [tags for tags in units if tags.get("unit") == "A BUR"]
    assert [(tags["power"], "dislodged" in tags) for tags in in_burgundy] == [
        ("FRANCE", False),
        ("GERMANY", True),
    ]
    assert shaft(tagged(drawing, "order")["A BUR R BEL"]).intersects(region(drawing, "BEL"))
    assert "it may retreat to BEL or PIC" in legend_text(drawing)


def test_builds_waivers_and_disbandments_in_civil_disorder_are_shown():
    centers = {"PAR": "FRANCE", "BRE": "FRANCE", "MUN": "GERMANY"}
    position = set_up({"GERMANY": "A MUN, A SPA"}, "W1901A", centers)
    drawing = atlas(played(position, {"FRANCE": ["F BRE B", "WAIVE"]}))
    assert set(tagged(drawing, "order")) == {"F BRE B", "A SPA D"}
    assert "F BRE" not in tagged(drawing, "unit")
    assert "France waives 1 build." in legend_text(drawing)


def test_every_unit_and_owned_centre_has_its_owners_letter():
    game = demo()
    drawing = atlas(game, len(game) - 1)
    position = game[-1]
    letters = {name: parts(one, Text)[0].text for name, one in tagged(drawing, "unit").items()}
    assert letters == {str(unit): unit.power[0] for unit in position.units}
    centres = {code: parts(one, Text) for code, one in tagged(drawing, "centre").items()}
    assert len(centres) == 34
    assert {code: texts[0].text for code, texts in centres.items() if texts} == {
        code: power[0] for code, power in position.centers.items()
    }


def test_unknown_owners_are_shown_as_unknown():
    start = diplomacy.start()
    position = diplomacy.Position(start.board, start.phase, start.units, None)
    drawing = atlas(diplomacy.Game((diplomacy.Turn(position),)))
    assert {parts(one, Text)[0].text for one in tagged(drawing, "centre").values()} == {"?"}


def test_fleets_on_two_coasts_stand_apart():
    hulls = []
    for coast in ("NC", "SC"):
        game = diplomacy.Game((diplomacy.Turn(set_up({"FRANCE": f"F SPA/{coast}"})),))
        hulls.append(parts(tagged(atlas(game), "unit")[f"F SPA/{coast}"], Text)[0].at)
    assert hulls[0][1] < hulls[1][1]
    assert math.dist(*hulls) > 30


@pytest.mark.parametrize(("own", "other"), [("EC", "SC"), ("SC", "EC")])
def test_a_dislodged_fleet_is_drawn_on_its_own_coast(own, other):
    position = set_up({"AUSTRIA": f"F BUL/{own}", "RUSSIA": "A RUM, A SER"})
    attacked = played(position, {"RUSSIA": ["A RUM - BUL", "A SER S A RUM - BUL"]})
    drawing = atlas(attacked, 1)
    (letter,) = parts(tagged(drawing, "unit")[f"F BUL/{own}"], Text)
    bulgaria = region(drawing, "BUL")
    labels = {
        text.text.upper(): text.at
        for text in parts(drawing, Text)
        if bulgaria.contains(shapely.Point(text.at))
    }
    assert bulgaria.contains(shapely.Point(letter.at))
    assert math.dist(letter.at, labels[own]) < math.dist(letter.at, labels[other])


def test_players_differ_by_pattern_and_all_land_is_lighter_than_sea():
    def pattern(player):
        hatches = colours.owned_hatches(player)
        return [(one.angle, one.spacing, one.pen.width, one.pen.dashes) for one in hatches]

    players = range(1, 11)
    assert all(pattern(one) != pattern(other) for one, other in combinations(players, 2))
    darkest = min(lightness(colours.owned_fill(player)) for player in players)
    assert darkest > lightness(colours.SEA) + 20


def test_a_chosen_player_keeps_only_their_orders_and_their_pattern():
    drawing = atlas(BUSY, player=3)
    assert set(tagged(drawing, "order")) == set(BUSY.turns[0].orders["FRANCE"])
    places = tagged(drawing, "place")
    patterned = {code for code, one in places.items() if isinstance(one, Polygon) and one.hatches}
    assert patterned == {"BRE", "MAR", "PAR", "SWI"}
    assert len(tagged(drawing, "unit")) == len(BUSY[0].units)


def test_the_legend_gives_what_the_regions_of_a_variant_cannot_show():
    isles = warroom.load(SAMPLES / "isles.txt")
    words = legend_text(atlas(isles))
    for note in (
        "Fleets only: PORT-SPIT.",
        "Armies and fleets: CRAG-MOOR.",
        "Coasts: CAP/NC (CRAG FIRTH), CAP/SC (BAY PORT).",
        "Home centres: Highlands (CRAG), Lowlands (PORT).",
        "Neighbours that do not touch: CRAG-PORT, FIRTH-SPIT.",
    ):
        assert note in words
    excerpt = legend_text(atlas(isles, around="MOOR"))
    assert "CRAG-MOOR" in excerpt
    assert "PORT" not in excerpt


def test_the_legend_explains_hatched_water_and_home_countries():
    legend = tagged(atlas(BUSY), "part")["legend"]
    patches = parts(legend, Polygon)
    assert colours.CLOSED_WATER_HATCHES in [patch.hatches for patch in patches]
    assert colours.FRONTIER_PEN in [patch.pen for patch in patches]
    assert "Coasts:" not in legend_text(atlas(BUSY))


def test_a_note_in_wide_characters_stays_on_the_picture():
    orders = [f"{number} 巴黎的陆军明天一早向勃艮第进军" for number in range(12)]
    drawing = atlas(played(set_up({"FRANCE": "A PAR"}), {"FRANCE": orders}))
    assert legend_text(drawing).count("巴") == 12
    for text in parts(tagged(drawing, "part")["legend"], Text):
        assert text.at[0] + text_width(text.text, text.size) < drawing.view.right


def test_an_excerpt_has_nothing_from_outside_it():
    drawing = atlas(BUSY, around="Paris")
    assert set(tagged(drawing, "place")) == {"PAR", "BRE", "PIC", "BUR", "GAS"}
    assert set(tagged(drawing, "unit")) == {"A PAR", "A BUR", "A GAS"}
    assert set(tagged(drawing, "order")) == {"A PAR - BUR", "A BUR H"}
    assert "A MAR S A PAR - BUR" in legend_text(drawing)
    assert "LON" not in legend_text(drawing)


@pytest.mark.parametrize("flags", [(), ("--orders",)])
def test_the_svg_has_orders_only_if_they_are_asked_for(tmp_path, flags):
    path = tmp_path / "map.svg"
    assert (
        run("show", DEMO, "--at", "S1901M", "--style", "atlas", *flags, "-o", path).exit_code == 0
    )
    drawn = {group.get("data-order") for group in ET.parse(path).iterfind(".//*[@data-order]")}
    given = {order for orders in demo().turns[0].orders.values() for order in orders}
    assert drawn == (given if flags else set())


def test_real_games_have_a_mark_for_every_order_that_was_followed():
    for path in real_games()[::8]:
        game = warroom.load(path)
        for index, turn in enumerate(game.turns[:-1]):
            results = diplomacy.adjudicate(turn.position, turn.orders, rules="webdiplomacy").results
            followed = {
                result.order
                for result in results
                if result.is_given
                and not result.cause.startswith(("illegal", "replaced", "waived"))
            }
            assert followed <= set(tagged(atlas(game, index), "order")), (path.name, index)
