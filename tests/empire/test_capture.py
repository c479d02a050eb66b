"""The rest of a Wolfpack capture: the nation, the rules, units, `lost` and the known map."""

import json

import pytest
from wolfpack_captures import (
    CAPITAL,
    PROMPT,
    capture,
    country,
    dump,
    land_unit,
    lost,
    sector,
    sectors,
    ship,
    units,
    version,
    xdump,
)

import warroom
from warroom.empire.formats.wolfpack.usual_columns import USUAL_COLUMNS

from support import SAMPLES, only_diagnostic, run, shared

SAMPLE = SAMPLES / "synthetic" / "wolfpack-capture.txt"
MINES = [sector(f"{x},0", "m", min=x) for x in (2, 4, 6, 8)]
WHOLE = sectors(CAPITAL, *MINES)
BMAP = """\
     ----00000
     432101234
  -1  . . ? X  -1
   0 - . c m f 0
   1  . F . .  1
     ----00000
     432101234
"""


def last(text):
    return warroom.loads(text, strict=True)[-1].as_dict()


def xs(position):
    return [one["x"] for one in position["sectors"]]


def known(text):
    return {(one["x"], one["y"]): one["designation"] for one in last(text)["known_map"]}


def shown(text, *flags):
    result = run("show", "-", *flags, input=text)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


# The nation and the rules

REPORT = """\
(#1) Synthetic Nation Report\tThu Jan  1 00:16:40 1970
Nation status is ACTIVE     Bureaucratic Time Units: 630
100% eff mountain capital at 4,-2 has 78 civilians & 5 military
 The treasury has $-190.00     Military reserves: 37
Education.......... 35.37       Happiness....... 24.29
Technology.........112.00       Research........  9.64
"""


def test_the_nation_report():
    assert last(REPORT + WHOLE)["nation"] == {
        "money": -190, "technology": 112.0, "research": 9.64, "education": 35.37,
        "happiness": 24.29, "reserves": 37, "capital": [4, -2],
    }  # fmt: skip


def test_a_report_does_not_round_off_the_xdump_above_it():
    levels = {"tech": 112.001, "research": 9.644, "education": 35.37, "happiness": 24.29}
    table = country(money=-190, milreserve=37, xcap=4, ycap=-2, **levels)
    assert last(table + REPORT + WHOLE)["nation"]["research"] == 9.644
    assert last(table + REPORT.replace("-190", "5") + WHOLE)["nation"]["money"] == 5


def test_each_position_gets_its_own_nation_wherever_that_stands():
    later = sectors(CAPITAL, time=9000)
    for text in (
        country(money=1) + WHOLE + country(money=2, time=9000) + later,
        WHOLE + country(money=1) + later + country(money=2, time=9000),
    ):
        assert [p.as_dict()["nation"]["money"] for p in warroom.loads(text)] == [1, 2]
    assert "nation" not in last(country() + WHOLE + later)


def test_the_version_command_gives_the_rules():
    report = """An update consists of 24 empire time units.
    In one time unit, 1000 people eat 0.8 units of food.
    1000 civilians generate $8.33, uncompensated workers $2.00 each time unit.
    Max mob gain per update\t\t48\t36\t24\t24
    Options enabled in this game:
    \tFALLOUT,\n\tRES_POP\n\nOptions disabled in this game:\n\tNOFOOD\n"""
    rules = last(report + WHOLE)["rules"]
    assert (rules["update_length"], rules["options"]) == (24, ["FALLOUT", "RES_POP"])
    expected = {"eatrate": 0.0008, "money_civ": 0.0083333, "money_uw": 0.002, "sect_mob_scale": 2}
    assert {name: rules["constants"][name] for name in expected} == pytest.approx(expected)


def test_an_xdump_without_its_meta_table_has_the_usual_columns():
    row = dict.fromkeys(USUAL_COLUMNS["ship"], 0) | {"uid": 5, "owner": 1, "type": 6, "milit": 9}
    text = xdump("ship", row | {"fleet": '"a"', "name": '"Old\\040Tub"'})
    (found,) = last(text[text.index(f"{PROMPT}XDUMP ship") :])["ships"]
    assert [found[key] for key in ("id", "type", "name", "group")] == [5, "frg", "Old Tub", "a"]
    assert found["cargo"] == {"military": 9}


# Units


def test_units_are_in_stats_json_and_a_sectors_details():
    text = capture(
        ships=[ship(2, "frg", "1,1", mil=40, name='"Old Tub"')],
        land=[land_unit(7, "cav", "0,0", eff=58, ship=2)],
    )
    text += dump("NUKES", "nuke", [{"id": 1, "x": 0, "y": 0, "num": 1, "type": "10kt "}])
    position = last(text)
    assert [len(position[key]) for key in ("ships", "planes", "land_units", "nukes")] == [
        1,
        0,
        1,
        1,
    ]
    assert 'frg "Old Tub" 1,1 100 0 0 40' in " ".join(run("stats", "-", input=text).stdout.split())
    statistics = json.loads(run("stats", "-", "--format", "json", input=text).stdout)
    assert statistics["records"][0]["ships"] == position["ships"]

    listing = shown(text, "--style", "list")
    assert "land unit 7 (cav, efficiency 58%, mobility 0, on ship 2), nuke 1 (10kt)" in listing
    assert '1,1 is not in the dump: ship 2 (frg "Old Tub"' in listing
    assert "ship 2 frg 100%" in shown(text, "--around", "0,0")


def test_two_tables_of_one_unit_are_combined():
    few_columns = dump("SHIPS", "ship", [{"id": 2, "x": 1, "y": 1, "food": 7}])
    assert last(few_columns)["ships"][0]["cargo"]["military"] is None
    (found,) = last(units(ships=[ship(2, "frg", "1,1", mil=40)]) + few_columns)["ships"]
    assert (found["type"], found["cargo"]) == ("frg", {"military": 40, "food": 7})


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("1 cs 3 3 100", "1 cs 3 3 1OO", "EMP002"),
        ("1 cs 3 3 100", "1 cs 3 3 101", "EMP003"),
        ("1 cs 3 3 100", "1 cs 3 4 100", "EMP003"),
        ("1 cs 3 3 100", "1 cs 3 3", "EMP001"),
    ],
)
def test_a_damaged_unit_is_reported_and_the_rest_are_kept(old, new, code):
    text = units(ships=[ship(0, "cs", "1,1"), ship(1, "cs", "3,3")]).replace(old, new)
    found = only_diagnostic(text)
    assert (found.code, found.line) == (code, 5)
    assert [one["id"] for one in warroom.loads(text)[-1].as_dict()["ships"]] == [0]


def test_a_damaged_constant_is_reported():
    found = only_diagnostic(version(eatrate=-1) + WHOLE)
    assert (found.code, found.message[-7:]) == ("EMP003", "eatrate")


def test_a_selection_keeps_only_its_own_units_and_map():
    text = capture(ships=[ship(0, "cs", "1,1"), ship(1, "cs", "9,9")]) + BMAP
    part = warroom.loads(text)[-1].select("0:1,0:1").as_dict()
    assert ([one["id"] for one in part["ships"]], len(part["known_map"])) == ([0], 1)
    assert "nation" not in part


# Polling


def test_a_dump_followed_by_lost_is_laid_over_the_one_before():
    changed = sectors(sector("4,0", "m", min=4, civ=5), time=2000)
    game = warroom.loads(country() + WHOLE + changed + lost("0 0 6 0", time=2000), strict=True)
    position = game[-1].as_dict()
    assert (xs(position), game[-1].sector(4, 0).civilians) == ([0, 2, 4, 8], 5)
    assert ("partial" in position, position["nation"]["money"]) == (False, 10000)
    assert xs(last(WHOLE + changed)) == [4]


def test_the_lines_of_a_laid_over_position_are_the_newest():
    text = WHOLE + sectors(sector("4,0", "g", min=4), time=2000) + lost("0 0 6 0", time=2000)
    rows = run("empire", "dump", "-", "*", input=text).stdout.splitlines()[3:-1]
    assert sorted(row[:5] for row in rows) == ["0 0 c", "2 0 m", "4 0 g", "8 0 m"]


def test_lost_counts_within_a_minute_and_after_an_empty_dump():
    assert xs(last(WHOLE + sectors(CAPITAL, time=1001) + lost("0 0 2 0", time=1001))) == [
        0,
        4,
        6,
        8,
    ]
    game = warroom.loads(WHOLE + sectors(time=5000) + lost("0 0 2 0", time=5000), strict=True)
    assert [len(position.sectors) for position in game] == [5, 4]
    assert len(warroom.loads(WHOLE + sectors(time=5000) + lost(time=5000))) == 1


def test_a_sector_that_was_retaken_is_kept():
    assert 2 in xs(last(WHOLE + lost("0 0 2 0") + sectors(MINES[0], time=1005)))


def test_the_deity_still_sees_what_a_country_lost():
    text = sectors(*({"own": 2} | row for row in MINES))
    text += units([{"own": 2} | ship(4, "cs", "1,1")])
    text += lost("1 0 0 2 0", "1 1 4 1 1").replace("type id", "owner type id")
    position = last(text)
    assert (xs(position), position["ships"][0]["owner"]) == ([2, 4, 6, 8], 2)


def test_lost_does_not_vouch_for_an_old_dump_or_another_origin():
    three_days = 1000 + 72 * 3600
    assert xs(last(WHOLE + sectors(CAPITAL, time=three_days) + lost(time=three_days))) == [0]
    moved = sectors(sector("0,0", "m", min=2), sector("-2,0", "c"), time=2000)
    assert xs(last(WHOLE + moved + lost(time=2000))) == [-2, 0]


ORIGIN = f"{PROMPT}Origin at 20,0 (old system) is now at 0,0 (new system).\n"


def test_nothing_is_laid_over_a_dump_from_before_an_origin_command():
    # No sector is in both dumps, so their deposits cannot show the move.
    position = last(WHOLE + BMAP + ORIGIN + sectors(sector("-20,0", "c")) + lost())
    assert (xs(position), "known_map" in position) == ([-20], False)


@pytest.mark.parametrize("time", [1000, 5000])
def test_a_report_goes_only_to_a_position_with_its_own_origin(time):
    reports = units([ship(0, "cs", "-19,1")], time=time) + lost("0 0 2 0", time=time)
    text = WHOLE + ORIGIN + reports + country(time)
    position = last(text)
    assert (xs(position), "ships" in position) == ([0, 2, 4, 6, 8], False)
    assert "the origin was moved" in " ".join(position["assumptions"])
    assert position["nation"]["money"] == 10000

    old, new = warroom.loads(text + sectors(sector("-20,0", "c"), time=9000), strict=True)
    assert (len(old.sectors), "ships" in old.as_dict()) == (5, False)
    assert new.as_dict()["ships"][0]["x"] == -19


def test_units_are_polled_too():
    fleet = units(ships=[ship(number, "cs", "1,1") for number in range(3)])
    poll = sectors(MINES[0] | {"civ": 1}, time=2000) + units([ship(1, "cs", "3,3")], time=2000)
    ships = last(WHOLE + fleet + poll + lost("1 2 1 1", time=2000))["ships"]
    assert [(one["id"], one["x"]) for one in ships] == [(0, 1), (1, 3)]


def test_a_units_later_poll_does_not_change_the_earlier_position():
    poll = sectors(time=5000) + units([ship(0, "cs", "3,3")], time=5000) + lost(time=5000)
    game = warroom.loads(WHOLE + units([ship(0, "cs", "1,1")]) + poll, strict=True)
    assert [position.as_dict()["ships"][0]["x"] for position in game] == [1, 3]


# The known map


def test_a_map_alone_opens():
    found = known(BMAP)
    assert [found[place] for place in ((-4, 0), (0, 0), (1, -1), (3, -1))] == ["-", "c", None, "."]
    assert (-1, 1) not in found
    assert "   0  - . c m f  0" in shown(BMAP)


@pytest.mark.parametrize(
    ("ruler", "first", "second"),
    [
        (["3333", "0121"], 30, -32),
        (["1---", "0987"], -10, -8),
        (["11--", "0099", "1098"], -100, -98),
        (["0011", "9900", "8901"], 98, 100),
    ],
)
def test_a_maps_columns_get_their_signs(ruler, first, second):
    row = " . f" if ruler[-1][0] == "1" else ". f "
    world = version() if first == 30 else ""
    text = world + PROMPT + "".join(f"     {line}\n" for line in ruler) + f"   0 {row} 0\n"
    assert known(text) == {(first, 0): ".", (second, 0): "f"}


def test_a_row_of_the_wrong_width_is_reported():
    found = only_diagnostic(BMAP.replace("- . c", "- .c"))
    assert (found.code, found.line, found.severity) == ("EMP001", 4, "warning")


def test_maps_show_the_sea_and_foreign_land(tmp_path):
    text = sectors(CAPITAL, MINES[0]) + BMAP
    assert "   0  -'. c m f'  0" in shown(text)
    assert "' after a letter: land that is not yours" in shown(text)
    assert "   0  ? . 9 9 ?  0" in shown(text, "--layer", "civ")
    assert "| -'|~~~| c | m | f'|" in shown(text, "--style", "atlas")
    assert "4,0 is not in the dump, and was last seen as a fortress" in shown(
        text, "--style", "list", "--around", "2,0"
    )
    shown(text, "--style", "atlas", "-o", tmp_path / "map.svg")
    picture = (tmp_path / "map.svg").read_text()
    assert all(tag in picture for tag in ('known="sea"', 'known="land"', 'line="coast"'))


def test_warrooms_own_map_is_not_taken_for_the_games():
    assert run("show", "-", input=shown(WHOLE)).exit_code == 2


@pytest.mark.parametrize("text", [BMAP, units(ships=[ship(0, "cs", "1,1")])], ids=["map", "ships"])
def test_every_command_takes_a_capture_with_no_sectors(text, tmp_path):
    for style in ("full", "compact", "glance", "inline", "list", "atlas"):
        assert "1,1" in shown(text, "--style", style) or style != "list"
    for name in ("map.svg", "map.html"):
        shown(text, "--style", "atlas", "-o", tmp_path / name)
    for words in (["stats"], ["check"], ["replay"], ["convert", "--to", "csv"]):
        assert run(*words, "-", input=text).exit_code == 0
    assert last(run("convert", "-", "--to", "json", input=text).stdout) == last(text)
    assert "this capture has no sectors" in run("empire", "dump", "-", "*", input=text).stderr


def test_everything_survives_json():
    position = last(SAMPLE.read_text())
    keys = {"rules", "nation", "ships", "planes", "land_units", "nukes", "known_map", "troubles"}
    assert all(position[key] for key in keys)
    assert last(run("convert", SAMPLE, "--to", "json").stdout) == position


# Real captures


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("incremental-large", [58, 58]),
        ("incremental-small", [58, 58]),
        ("lost-within-a-minute", [57]),
        ("ships", [0]),
        ("bmap", [0]),
    ],
)
def test_real_polls(name, sizes):
    game = warroom.load(shared(f"data/empire/wolfpack-polling/{name}.txt"), strict=True)
    assert [len(position.sectors) for position in game] == sizes


def test_the_defaults_are_a_real_servers():
    text = shared("data/empire/wolfpack-updates/rich-u9-broke-after.txt").read_text()
    rules = last(text)["rules"]
    tables = ("designations", "products", "items", "ship_types", "plane_types", "land_types")
    assert [rules[table] for table in tables] == [{}] * 6
    assert rules["constants"] == last(capture())["rules"]["constants"]
    # Without the meta tables, and with only the version command, it reads the same.
    assert last(text.replace("XDUMP meta", "XDUMP no"))["ships"] == last(text)["ships"]
    assert last(text.replace("XDUMP version", "XDUMP other"))["rules"] == rules
