"""Each step of Wolfpack's update, on synthetic countries. The figures are worked from the rules.

An update has 60 time units, so 1000 people eat 30 food and do 600 work.
"""

import pytest
from wolfpack_captures import (
    after,
    capture,
    country,
    forecast,
    land_unit,
    plane,
    sector,
    ship,
    version,
    xdump,
)

# A capital of 1000 pays $500 in taxes, and costs $60.
MONEY_AFTER_CAPITAL = 10440


def spent(result):
    """What everything but the capital cost, on balance."""
    return MONEY_AFTER_CAPITAL - result["nation"]["money"]


@pytest.mark.parametrize(
    ("values", "deaths", "left"),
    [
        ({"civ": 200, "food": 5}, 33, [0, 167, 0]),
        ({"civ": 200, "food": 1}, 100, [0, 100, 0]),
        ({"civ": 100, "uw": 20, "mil": 80, "food": 4}, 66, [0, 54, 80]),
        ({"civ": 10, "mil": 90, "food": 0}, 50, [0, 0, 50]),
        ({"civ": 40, "food": 0}, 6, [0, 34, 0]),
    ],
)
def test_starvation(values, deaths, left):
    result = after(sector("2,0", "+", **values))
    assert result["starvation"] == [{"x": 2, "y": 0, "deaths": deaths}]
    assert result.values_at("2,0", "uw civilians military food") == [*left, 0]
    assert result["2,0"]["work"] == (0 if left[1] else 100)


def test_a_few_people_live_on_nothing():
    result = after(sector("2,0", "+", civ=33, food=0))
    assert (result["starvation"], result.values_at("2,0", "civilians food")) == ([], [33, 0])


def test_a_starving_sector_still_works_this_once():
    assert after(sector("2,0", "m", food=0)).made() == {"2,0": (600, "work")}


def test_foraging():
    hungry = sector("2,0", "+", food=0, fert=100)
    result = after(hungry, game={"fcrate": 0.125, "fgrate": 0.003})
    # The soil gives 18 food, which feeds 600 and takes 288 of the work.
    assert (result["starvation"][0]["deaths"], result["2,0"]["avail"]) == (400, 312)


def test_foraging_stops_at_a_full_stock():
    game = {"fcrate": 10**9, "fgrate": 10**9, "obrate": 0}
    assert after(sector("2,0", "+", food=0, fert=100), game=game)["2,0"]["food"] == 9999 - 30


def test_nobody_eats_without_the_option():
    result = after(sector("2,0", "+", civ=100, food=0), game={"NOFOOD": 1})
    assert (result["starvation"], result["2,0"]["civilians"]) == ([], 130)
    assert result["0,0"]["food"] == 100


def test_births():
    result = after(
        sector("2,0", "+", civ=500, uw=100, work=50, avail=80),
        sector("4,0", "+", civ=900),
        sector("6,0", "+", civ=500, food=16),
        sector("8,0", "^", civ=300),
    )
    # The new people work at the old rate, and 50 of the old work carries over.
    assert result.values_at("2,0", "civilians uw food avail work") == [650, 115, 81, 314, 65]
    assert [result[place]["civilians"] for place in ("4,0", "6,0", "8,0")] == [1000, 583, 100]


def test_research_can_limit_the_population():
    assert after(game={"RES_POP": 1})["0,0"]["civilians"] == 550
    assert after(game={"RES_POP": 1}, nation={"research": 200})["0,0"]["civilians"] == 1000


def test_a_sector_with_only_slaves_is_lost_unless_a_unit_holds_it():
    slaves = sector("2,0", "m", civ=0, uw=9)
    assert len(after(slaves)["sectors"]) == 1
    assert len(after(slaves, land=[land_unit(0, "cav", "2,0")])["sectors"]) == 2


@pytest.mark.parametrize(
    ("row", "income"),
    [
        (sector("2,0", "+", eff=50, off=1), 250),
        (sector("2,0", "+", occupied=True), 125),
        (sector("2,0", "+", uw=300, mil=10), 500 + 32 - 50),
        (sector("2,0", "b", bar=10), 500 + 150),
    ],
)
def test_income(row, income):
    assert spent(after(row)) == -income


def test_building_takes_half_of_the_work():
    result = after(sector("2,0", "+", eff=0, civ=100, food=3), sector("4,0", "m", eff=20))
    assert result.values_at("2,0", "efficiency avail") == [30, 30]
    # The mine reaches 100% first, and then produces with the other 520 work.
    assert (result["4,0"]["efficiency"], result.made()) == (100, {"4,0": (520, "work")})


@pytest.mark.parametrize(("defense", "follows"), [(10, True), (7, False)])
def test_defense_follows_efficiency_unless_it_is_built_apart(defense, follows):
    rows = [
        sector("0,0", "c") | {"defense": 100},
        sector("2,0", "m", eff=10) | {"defense": defense},
    ]
    assert after(*rows)["2,0"]["defense"] == (100 if follows else defense)


def test_a_fortress_needs_materials():
    result = after(sector("2,0", "f", eff=0, hcm=12))
    assert (result.values_at("2,0", "efficiency hcm"), spent(result)) == ([12, 0], 60)


@pytest.mark.parametrize(
    ("civilians", "expected"), [(50, ["m", 40]), (84, ["m", 0]), (200, ["a", 35])]
)
def test_redesignation(civilians, expected):
    row = sector("2,0", "m", sdes="a", civ=civilians, avail=50)
    result = after(row, game={"obrate": 0})
    assert result.values_at("2,0", "designation efficiency") == expected


@pytest.mark.parametrize(
    ("row", "made", "left"),
    [
        (sector("2,0", "m", min=50), (300, "work"), {"ore": 300, "avail": 0}),
        (sector("2,0", "g", gold=50), (250, "deposit"), {"gold": 0, "avail": 100}),
        (sector("2,0", "g"), (0, "deposit"), {"dust": 0}),
        (sector("2,0", "^", gold=50, civ=100), (30, "work"), {"dust": 30, "gold": 44}),
        (sector("2,0", "k", iron=101), (37, "inputs"), {"ore": 2, "hcm": 37}),
        (sector("2,0", "d", oil=1, lcm=50), (0, "level"), {"lcm": 50}),
        (sector("2,0", "b", dust=14), (2, "inputs"), {"dust": 4, "bars": 2}),
        (sector("2,0", "a", fert=100), (999, "most_per_update"), {"food": 1069}),
        (sector("2,0", "m", iron=9990), (9, "full_stock"), {"ore": 9999, "avail": 591}),
        (sector("2,0", "m", off=1), (0, "stopped"), {"avail": 0, "stopped": False}),
        (sector("2,0", "m", eff=0, civ=140), (0, "efficiency"), {"efficiency": 54}),
        (sector("2,0", "e", mil=10), (60, "inputs"), {"civilians": 940, "military": 70}),
    ],
)
def test_production(row, made, left):
    # At this technology, manufacturing yields 3/4.
    result = after(row, nation={"tech": 20})
    assert result.made() == {"2,0": made}
    assert {name: result["2,0"][name] for name in left} == left


def test_money_is_a_running_total():
    schools = [sector(f"{x},0", "l", lcm=400, dist="0,0", l_dist=1) for x in (2, 4, 6)]
    result = after(*schools, nation={"money": 2000})
    assert list(result.made().values()) == [(400, "inputs"), (400, "inputs"), (0, "broke")]
    assert result["nation"]["money"] == 2000 + 4 * 500 - 60 - 2 * 3600
    assert result["6,0"]["lcm"] == 400


def test_levels():
    result = after(
        sector("2,0", "t", dust=3, oil=15, lcm=30),
        sector("4,0", "l", lcm=6),
        sector("6,0", "p", lcm=2),
        nation={"tech": 100, "research": 50, "education": 20, "happiness": 9, "milreserve": 200},
    )
    levels = [result["nation"][x] for x in ("technology", "research", "education", "happiness")]
    # 1.8 technology counts as 1.848. 4,001 people share 6 graduates and 2 strollers.
    assert levels == pytest.approx([101.2114, 49.6875, 17.6789, 6.0828], abs=0.001)
    assert result["nation"]["reserves"] == 195


def test_deliveries_go_on_only_in_the_order_of_the_update():
    result = after(
        sector("2,0", "+", lcm=108, l_del="j", l_cut=8),
        sector("4,0", "+", l_del="j", h_del="g"),
        sector("6,0", "+", hcm=50, h_del="g"),
    )
    assert [result[f"{x},0"]["lcm"] for x in (2, 4, 6)] == [8, 0, 100]
    assert [result[f"{x},0"]["hcm"] for x in (2, 4, 6)] == [0, 50, 0]


def test_a_delivery_uses_half_of_the_mobility():
    result = after(
        sector("2,0", "+", mob=21, lcm=900, l_del="g"), sector("4,0", "+", l_del="j", lcm=5)
    )
    # Each costs a hair over 0.05, because the server's 0.2 is a 32-bit float.
    assert (result["0,0"]["lcm"], result["2,0"]["mobility"]) == (199, 21 - 9 + 60)
    assert result["4,0"]["lcm"] == 5


def test_exports_come_before_imports_and_the_first_is_served_first():
    result = after(
        sector("0,0", "c", mob=50),
        sector("-2,0", "+", dist="0,0", l_dist=70),
        sector("2,0", "+", dist="0,0", l_dist=70),
        sector("4,0", "m", dist="0,0", l_dist=1, lcm=101, hcm=9, mob=10),
        sector("10,0", "+", dist="0,0", l_dist=1, lcm=500),
    )
    assert [result[f"{x},0"]["lcm"] for x in (-2, 0, 2, 4, 10)] == [70, 0, 30, 1, 500]
    assert result.values_at("4,0", "hcm mobility") == [9, 10 - 2 + 60]


@pytest.mark.parametrize(("centre", "road", "moved"), [("c", 0, 99), ("w", 0, 999), ("c", 50, 181)])
def test_packing_and_roads_stretch_a_centres_mobility(centre, road, moved):
    result = after(
        sector("0,0", centre, mob=2, lcm=5000),
        sector("2,0", "f", dist="0,0", l_dist=5000, road=road),
    )
    assert result["2,0"]["lcm"] == moved


@pytest.mark.parametrize(
    ("values", "moved"),
    [
        ({}, [600, 50]),
        ({"work": 50}, [0, 50]),
        ({"occupied": True, "mil": 50}, [0, 50]),
        ({"occupied": True, "mil": 40}, [0, 0]),
    ],
)
def test_who_may_leave_a_sector(values, moved):
    source = sector("2,0", "+", dist="0,0", c_dist=400, l_dist=1, lcm=51, **values)
    result = after(source)
    assert [result["0,0"]["civilians"] - 1000, result["0,0"]["lcm"]] == moved


def test_an_xdump_gives_the_order_across_the_worlds_own_edge():
    def row(x, **values):
        one = sector(f"{x},0", "+", dist="0,0", **values)
        directions = {name: 0 for name in one if name.endswith("_del")}
        del one["*"]
        return one | directions | {"des": 5, "sdes": 5, "owner": 1, "oldown": 1}

    # The world's edge lies between -2 and 0, so 2 comes before -2.
    rows = [row(0, lcm=10), row(2, l_dist=10), row(-2, l_dist=10)]
    result = forecast(version() + country() + xdump("sect", *rows))
    assert [result[f"{x},0"]["lcm"] for x in (-2, 2)] == [0, 10]
    assert result["update_start"] == [0, 0]


def test_mobility():
    rows = [sector("2,0", "+", mob=-20)]
    result = after(*rows, ships=[ship(0, "cs", "9,9", mob=5)])
    assert [result[place]["mobility"] for place in ("0,0", "2,0")] == [127, 40]
    assert result["ships"][0]["mobility"] == 95
    assert after(*rows, game={"MOB_ACCESS": 1})["2,0"]["mobility"] == -20


def test_crews_are_paid_and_eat_their_own_food():
    result = after(
        ships=[ship(3, "cs", "0,0", civ=24)],
        planes=[plane(0, "f1", "0,0")],
        land=[land_unit(1, "eng", "0,0", mil=20, food=5)],
    )
    assert result["unit_starvation"] == [{"kind": "ship", "id": 3, "deaths": 12}]
    assert result["land_units"][0]["cargo"] == {"military": 20, "food": 4}
    assert spent(result) == (100 + 25) + (30 + 24 + 3 * 180)


def test_a_unit_that_is_ahead_of_the_country_costs_double():
    assert spent(after(ships=[ship(0, "cs", "9,9", tech=50)], nation={"tech": 42})) == 60


def test_a_unit_that_is_not_paid_for_decays():
    ships = [ship(0, "cs", "9,9"), ship(1, "cs", "9,9", eff=25)]
    result = after(ships=ships, nation={"money": -5000})
    assert [one["efficiency"] for one in result["ships"]] == [88, 20]


@pytest.mark.parametrize(
    ("base", "kind", "unit", "efficiency", "lcm"),
    [
        ("h", "ships", ship(0, "frg", "2,0", eff=20), 70, 85),
        ("h", "ships", ship(0, "frg", "9,9", eff=20, mil=33, food=9), 23, 100),
        ("h", "ships", ship(0, "fb", "9,9", eff=78, civ=300, food=90), 80, 100),
        ("*", "planes", plane(0, "f1", "2,0", eff=10), 100, 93),
        ("+", "planes", plane(0, "f1", "2,0", eff=10), 40, 93),
        ("*", "planes", plane(0, "f1", "2,0", eff=10, laun="Y"), 10, 100),
        ("!", "land", land_unit(0, "inf", "2,0", eff=10), 100, 91),
        ("+", "land", land_unit(0, "inf", "2,0", eff=10), 40, 91),
    ],
)
def test_repairs(base, kind, unit, efficiency, lcm):
    result = after(sector("2,0", base, lcm=100, hcm=15, mil=5), **{kind: [unit]})
    (repaired,) = result["land_units" if kind == "land" else kind]
    assert (repaired["efficiency"], result["2,0"]["lcm"]) == (efficiency, lcm)


def test_repairs_in_the_field_take_a_third_of_the_work_only_for_a_land_unit():
    road = sector("2,0", "+", lcm=100, hcm=15, mil=5)
    idle = after(road)["2,0"]["avail"]
    assert after(road, land=[land_unit(0, "inf", "2,0", eff=10)])["2,0"]["avail"] == idle - 12
    assert after(road, planes=[plane(0, "f1", "2,0", eff=10)])["2,0"]["avail"] == idle - 29


@pytest.mark.parametrize(
    ("before", "efficiency", "lcm", "work"), [(50, 66, 96, 16), (80, 80, 100, 0)]
)
def test_a_plane_on_a_carrier_in_port_uses_the_harbour(before, efficiency, lcm, work):
    harbour = sector("2,0", "h", lcm=100, hcm=15, mil=5)
    aboard = plane(0, "f1", "2,0", eff=before, ship=4)
    result = after(harbour, ships=[ship(4, "cal", "2,0")], planes=[aboard])
    assert (result["planes"][0]["efficiency"], result["2,0"]["lcm"]) == (efficiency, lcm)
    assert result["2,0"]["avail"] == after(harbour)["2,0"]["avail"] - work


def test_a_ship_under_a_bridge_takes_its_materials():
    frigate = ship(0, "frg", "2,0", eff=20, mil=90, food=9)
    result = after(sector("2,0", "=", civ=9, lcm=50, hcm=50), ships=[frigate])
    assert (result["ships"][0]["efficiency"], result["2,0"]["lcm"]) == (28, 48)


def test_a_plane_on_a_carrier_is_repaired_by_its_military():
    carrier = ship(4, "cal", "9,9", mil=32, food=9)
    result = after(ships=[carrier], planes=[plane(0, "f1", "9,9", eff=50, ship=4)])
    assert result["planes"][0]["efficiency"] == 60


def test_a_catch_at_sea_is_unknown():
    result = after(ships=[ship(0, "fb", "9,9", civ=100, food=50), ship(1, "fb", "0,0", food=7)])
    assert [one["cargo"]["food"] for one in result["ships"]] == [None, 7]


def test_a_country_in_sanctuary_does_not_change():
    result = after(sector("0,0", "s", food=0, mob=5))
    assert (result.values_at("0,0", "civilians mobility"), spent(result)) == ([1000, 5], 440)


def test_a_games_own_tables_are_followed():
    build = {f"{letter}_build": 0 for letter in "cmsgpidbfolhur"}
    mine = {"uid": 10, "name": '"pit"', "mnem": '"m"', "prd": 0, "peffic": 50, "mob0": 0.4}
    mine |= {"mob1": 0.2, "pkg": 1, **build, "bwork": 100, "cost": 100, "maint": 2, "maxpop": 500}
    ore = {"uid": 0, "ctype": [9, -1, -1], "camt": [2, 0, 0], "bwork": 1, "type": 5, "level": -1}
    ore |= {"cost": 1, "nrndx": 7, "nrdep": 0, "nlndx": -1, "nlmin": 0, "nllag": 0}
    tables = xdump("sect-chr", mine) + xdump("product", ore)
    tables += xdump("resources", {"value": 7, "name": '"fert"'})
    result = forecast(tables + capture(sector("2,0", "m", fert=40, oil=1000)))
    assert result.values_at("2,0", "civilians ore oil") == [500, 60, 760]
    assert spent(result) == -500 + 120 + 120
