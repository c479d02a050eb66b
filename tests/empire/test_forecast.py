"""`empire forecast`, `empire feed`, and the advice that rests on the forecast."""

import json
import math
import random
import re

import pytest
from forecast_accuracy import main, measure_folder
from wolfpack_captures import (
    CAPITAL,
    After,
    capture,
    country,
    forecast,
    sector,
    sectors,
    ship,
    version,
)

import warroom

from support import COUNTRY, SAMPLES, run, shared, wolfpack

SAMPLE = SAMPLES / "synthetic" / "wolfpack-capture.txt"
UPDATES = ("lean-u1", "lean-u4", "rich-u6", "rich-u8-war", "rich-u9-broke")


def words(text):
    return " ".join(text.split())


def advice(text):
    return {found.code: found.message for found in warroom.loads(text, strict=True).check()}


def real(name, side):
    return shared(f"data/empire/wolfpack-updates/{name}-{side}.txt").read_text()


# The command


def test_the_report_leads_with_starvation_production_and_the_treasury():
    text = capture(sector("2,0", "m", civ=200, food=1), sector("4,0", "k", iron=20))
    report = words(run("empire", "forecast", "-", input=text).stdout)
    expected = [
        "Starvation: 100 deaths",
        "2,0 mine 200 1 100",
        "2,0 mine 120 ore work: avail 120",
        "4,0 heavy manufacturing 5 hcm only 20 ore",
        "Treasury: $11,040, from $10,000",
    ]
    places = [report.index(line) for line in expected]
    assert places == sorted(places)


@pytest.mark.parametrize("name", ["next.json", "next.txt"])
def test_the_saved_forecast_is_a_position(tmp_path, name):
    path = tmp_path / name
    assert "Treasury" in run("empire", "forecast", SAMPLE, "-o", path).stdout
    assert "This is a forecast" in run("show", path).stdout
    assert "treasury" in run("stats", path).stdout
    assert json.loads(run("diff", SAMPLE, path, "--format", "json").stdout)["changed"]
    saved = json.loads(path.read_text())
    assert saved.items() >= warroom.load(path, strict=True)[-1].as_dict().items()
    assert forecast(path.read_text())["nation"]["money"] != saved["nation"]["money"]


def test_a_text_file_gets_the_report_only_if_that_is_asked_for(tmp_path):
    path = tmp_path / "next.txt"
    assert "add --format text" in run("empire", "forecast", SAMPLE, "-o", path).stderr
    assert run("empire", "forecast", SAMPLE, "-o", path, "--format", "text").stderr == ""
    assert path.read_text() == run("empire", "forecast", SAMPLE).stdout
    refused = run("empire", "forecast", SAMPLE, "-o", tmp_path / "next.png")
    assert (refused.exit_code, list(tmp_path.iterdir())) == (2, [path])


def test_a_forecast_of_a_forecast_says_how_far_ahead_it_is():
    second = json.dumps(forecast(json.dumps(forecast(capture()))))
    expected = "This is a forecast from Thu Jan  1 00:16:40 1970 UTC, 3 updates ahead."
    assert [note for note in forecast(second)["assumptions"] if "forecast" in note] == [expected]
    assert words(expected) in words(run("empire", "forecast", "-", input=second).stdout)


def test_absurd_births_and_mobility_stay_within_what_a_position_holds():
    position = json.loads(run("show", "-", "--format", "json", input=capture()).stdout)
    position["rules"]["designations"] = {"c": {"most_people": 10**9}}
    position["rules"]["constants"] |= {"obrate": 1e9, "babyeat": 0}
    assert forecast(json.dumps(position))["0,0"]["civilians"] == 9999
    damaged = capture(game={"sect_mob_max": 10**6, "sect_mob_scale": 10**6})
    assert "EMP003" in run("empire", "forecast", "-", input=damaged).stderr


def test_json_gives_the_same_forecast_as_the_capture():
    converted = run("convert", SAMPLE, "--to", "json").stdout
    assert forecast(converted) == forecast(SAMPLE.read_text())


def test_a_selection_narrows_the_lists_but_not_the_update():
    text = capture(sector("2,0", "m", food=0), sector("4,0", "m", food=0))
    part = forecast(text, "--sectors", "4,0?food=0")
    assert [(one["x"], one["ore"]) for one in part["sectors"]] == [(4, 600)]
    assert [one["x"] for one in part["starvation"]] == [4]
    assert part["nation"] == forecast(text)["nation"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (COUNTRY.read_text(), "the forecast is for Wolfpack Empire"),
        (country() + sectors(CAPITAL), "lacks the update's length.*run 'xdump version \\*'"),
        (version() + sectors(CAPITAL), "lacks the treasury.*run 'xdump country \\*'"),
        (
            version() + country() + sectors({k: v for k, v in CAPITAL.items() if k != "f_dist"}),
            "lacks the sectors' thresholds.*run 'xdump sect \\*'",
        ),
        (wolfpack("own x y des", "1 0 0 c"), "this is the deity's dump"),
        (capture(game={"money_civ": 10**9}), "a treasury or a level that no server could hold"),
    ],
    ids=["amiga", "length", "nation", "thresholds", "deity", "absurd"],
)
def test_a_refusal_names_the_remedy(text, expected):
    result = run("empire", "forecast", "-", input=text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert re.search(f"EMP140.*{expected}", words(result.stderr))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (capture(), "lacks xdump sect-chr, product and item, so the defaults of 4.4.1 are used"),
        (version() + country() + sectors(CAPITAL), "no ships, planes or land units"),
        (capture(ships=[ship(7, "ncr", "0,0")]), "left out for ship 7"),
        (capture(game={"NO_PLAGUE": 0}), "Plague is not modelled, and it can break out"),
        ("Outbreak of PLAGUE in 2,0!\n" + capture(), "it was reported in 2,0"),
        ("Guerrilla warfare in -9,1\n" + capture(), "they were reported in -9,1"),
        (capture(sector("2,0", "m", occupied=True)), "likely in occupied land: 2,0"),
        (capture(sector("2,0", "m", fallout=5)), "there is some in 2,0"),
        (capture(game={"TECH_POP": 1}), "TECH_POP is not modelled"),
        (capture(nation={"tech": 80}), "happiness is 0.00, and 1.00 is needed"),
        (capture(sector("0,0", "m"), nation={"xcap": 8}), "only a part of the country"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_what_is_assumed_or_not_modelled_is_named(text, expected):
    assert expected in words(run("empire", "forecast", "-", input=text).stdout)
    assert expected in " ".join(forecast(text)["assumptions"])
    if "defaults" not in expected:
        assert expected not in " ".join(forecast(capture())["assumptions"])


# Advice


@pytest.mark.parametrize(
    ("code", "expected", "with_problem", "corrected"),
    [
        ("EMP120", "100 people will starve, at 2,0 (100 of 200 people, with 1 food)",
         sector("2,0", "+", civ=200, food=1), sector("2,0", "+", civ=200, food=6)),
        ("EMP123", "(heavy manufacturing, only 1 ore)",
         sector("2,0", "k", iron=1), sector("2,0", "k", iron=4)),
        ("EMP123", "no lcm; supplies arrive too late",
         sector("2,0", "l", dist="0,0", l_dist=5), sector("2,0", "l", lcm=1)),
        ("EMP124", "(gold mine, gold deposit 0, makes nothing)",
         sector("2,0", "g"), sector("2,0", "^", civ=100)),
        ("EMP124", "gold deposit 10, makes its last 50 dust",
         sector("2,0", "g", gold=10), sector("2,0", "g", gold=10, civ=100)),
        ("EMP124", "iron deposit 1, makes nothing",
         sector("2,0", "m", min=1, civ=100), sector("2,0", "m", min=2, civ=100)),
        ("EMP125", "at 2,0 (mine)", sector("2,0", "m", off=1, eff=5), sector("2,0", "m")),
        ("EMP126", "room to make only 9 ore",
         sector("2,0", "m", iron=9990), sector("2,0", "m", iron=9399)),
        ("EMP126", "(capital, fills up with lcm and turns more away)",
         sector("2,0", "+", lcm=1001, l_del="g"), sector("2,0", "+", lcm=999, l_del="g")),
        ("EMP127", "at 4,0 (to 0,0)",
         sector("4,0", "+", dist="0,0", f_dist=9), sector("2,0", "+", dist="0,0", f_dist=9)),
        ("EMP112", "at 2,0 (to 8,0)", sector("2,0", "+", dist="8,0"), sector("2,0", "+")),
        ("EMP102", "at 2,0 (lcm to 4,0)",
         sector("2,0", "+", lcm=9, l_del="j"), sector("2,0", "+", lcm=9, l_del="j", l_cut=16)),
        ("EMP104", "(mine, 54% after the update)",
         sector("2,0", "m", eff=0, civ=140), sector("2,0", "m", eff=6, civ=140)),
        ("EMP128", "technology is 0.00, and must be over 20",
         sector("2,0", "%", oil=9), sector("2,0", "j", iron=9)),
        ("EMP129", "avail 0, civilians at 0% work",
         sector("2,0", "m", work=0), sector("2,0", "m", work=1)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_each_warning_names_its_true_cause(code, expected, with_problem, corrected):
    capital = sector("0,0", "c", lcm=9000)
    (found,) = warroom.loads(capture(capital, with_problem), strict=True).check()
    assert (found.code, found.excerpt) == (code, None)
    assert expected in found.message
    assert advice(capture(capital, corrected)) == {}


def test_only_the_inputs_that_are_on_their_way_are_called_late():
    plant = sector("2,0", "d", dist="0,0", l_dist=9, hcm=99)
    found = advice(capture(sector("0,0", "c", lcm=50), plant, nation={"tech": 30}))
    assert "no oil and no lcm; lcm will arrive too late" in found["EMP123"]


def test_a_full_sector_is_named_once():
    found = advice(capture(sector("0,0", "c", iron=50, i_del="j"), sector("2,0", "m", iron=9990)))
    assert found["EMP126"].endswith(
        "at 2,0 (mine, has room to make only 9 ore; fills up with ore and turns more away)"
    )


def test_the_worst_advice_comes_first():
    text = capture(
        sector("2,0", "k"),
        sector("4,0", "g"),
        sector("6,0", "+", off=1, civ=100, food=0),
        sector("8,0", "m", iron=9999),
        sector("10,0", "l", lcm=600, food=0),
        sector("20,0", "+", dist="0,0"),
        ships=[ship(3, "cs", "0,0", civ=24)],
        nation={"money": 0},
    )
    found = advice(text)
    assert list(found) == [f"EMP12{number}" for number in range(8)]
    assert "550 people will starve, in 2 sectors: 10,0 (500 of" in found["EMP120"]
    assert "12 people will starve aboard ship 3" in found["EMP121"]
    assert "from $0 to -$2,440" in found["EMP122"]


def test_advice_without_the_nation_says_what_it_leaves_out():
    rows = sectors(CAPITAL, sector("2,0", "%", oil=9, food=0), sector("4,0", "k"))
    assert list(advice(version() + rows)) == ["EMP120", "EMP123", "EMP141"]
    assert "leaves out food and production" in advice(rows)["EMP141"]


def test_a_dump_with_no_capital_is_partial():
    mine = sector("2,0", "m", dist="0,0", i_del="j")
    assert list(advice(version() + country() + sectors(mine))) == ["EMP017"]
    mountain_capital = version() + country(xcap=8) + sectors(mine, sector("8,0", "^"))
    assert list(advice(mountain_capital)) == ["EMP112", "EMP102"]


# Feeding


def feed(text, *flags):
    result = run("empire", "feed", "-", *flags, input=text)
    assert result.exit_code == 0
    return result.stdout.splitlines(), words(result.stderr)


def path_cost(position, source, target):
    """The cost of the best path in the default game, by Bellman and Ford's method."""
    ends = {"^": (2.4, 1.2), "-": (0.4, 0.4), "+": (0.4, 0)}
    costs = {source: 0}
    for _ in position["sectors"]:
        for one in position["sectors"]:
            low, high = ends.get(one["designation"], (0.4, 0.2))
            entry = max(low + (high - low) * one["efficiency"] / 100, 0.001)
            x, y = one["x"], one["y"]
            for dx, dy in ((2, 0), (-2, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)):
                via = costs.get(f"{x + dx},{y + dy}", math.inf) + entry
                costs[f"{x},{y}"] = min(via, costs.get(f"{x},{y}", math.inf))
    return costs[target]


def check_feeding(text):
    """Play the moves as the server would, and return the deaths before and after them."""
    commands, remarks = feed(text)
    position = After(warroom.loads(text)[-1].as_dict())
    for command in commands:
        source, amount, target = re.fullmatch(r"move food (\S+) (\d+) (\S+)", command).groups()
        sender = position[source]
        packing = 10 if sender["designation"] in "wh" and sender["efficiency"] >= 60 else 1
        sender["mobility"] -= math.ceil(int(amount) * path_cost(position, source, target) / packing)
        sender["food"] -= int(amount)
        position[target]["food"] += int(amount)
        assert min(sender["food"], sender["mobility"]) >= 0

    before, left = (
        {f"{one['x']},{one['y']}": one["deaths"] for one in forecast(it)["starvation"]}
        for it in (text, json.dumps(position))
    )
    admitted = re.findall(r"(-?\d+,-?\d+) \((\d+) die", remarks)
    assert left == {place: int(deaths) for place, deaths in admitted}
    return sum(before.values()), sum(left.values())


def test_feed_takes_the_nearest_food_that_can_be_spared():
    rows = [sector("2,0", "+", food=40), sector("4,0", "m", food=10)]
    assert feed(capture(*rows)) == (
        ["move food 0,0 20 4,0"],
        "1 move will save all 500 who would starve in their sectors.",
    )
    # Reserves go only when lives depend on them.
    bare = sector("0,0", "c", food=40)
    assert feed(capture(bare, *rows))[0] == ["move food 2,0 10 4,0", "move food 0,0 10 4,0"]


def test_feed_says_what_it_could_not_save():
    rows = [sector("0,0", "c", mob=5), sector("2,0", "m", food=0), sector("9,9", "m", food=0)]
    commands, remarks = feed(capture(*rows, ships=[ship(3, "cs", "0,0", civ=24)]))
    assert commands == ["move food 0,0 24 2,0"]
    assert "could not save 700 people, at 9,9 (500 die, 30 food short) and 2,0 (200 die" in remarks
    assert "12 people will starve aboard ship 3" in remarks


def test_feed_wastes_no_food_that_saves_nobody():
    commands, remarks = feed(capture(sector("0,0", "c", food=44), sector("2,0", "m", food=0)))
    assert (commands, remarks[:24]) == ([], "No move can save anyone.")


def test_feed_does_not_take_the_only_source_of_another_sector():
    text = capture(
        sector("0,0", "c", food=36, mob=2),
        sector("2,0", "m", civ=200, food=0),
        sector("-2,0", "m", civ=199, food=0),
        sector("4,0", "m", food=30),
        sector("6,0", "m", mob=3),
    )
    assert check_feeding(text) == (199, 0)


def test_feed_spends_scarce_mobility_on_the_nearest():
    road = [sector(f"{x},0", "m", food=30, mob=0) for x in range(2, 12, 2)]
    far = sector("12,0", "m", civ=200, food=1)
    near = [sector(place, "m", civ=200, food=0) for place in ("-2,0", "1,1", "-1,1", "1,-1")]
    assert check_feeding(capture(sector("0,0", "c", mob=8), *road, far, *near)) == (500, 100)


def test_nobody_starves_in_a_sanctuary():
    text = capture(sector("0,0", "s", food=0), sector("2,0", "s"))
    assert feed(text) == ([], "Nobody will starve in any sector, so there is nothing to move.")
    assert "until the country leaves its sanctuaries" in forecast(text)["assumptions"][-1]


@pytest.mark.parametrize("command", ["forecast", "feed"])
def test_good_news_about_a_selection_is_not_said_of_the_country(command):
    text = capture(sector("2,0", "m", food=0))
    result = run("empire", command, "-", "--sectors", "0,0", input=text)
    assert re.search("Nobody .* in the selected sectors", result.stdout + result.stderr)


def test_feed_needs_no_treasury_and_refuses_the_amiga():
    assert feed(version() + sectors(CAPITAL, sector("2,0", "m", food=29)))[0] == [
        "move food 0,0 1 2,0"
    ]
    assert "is for Wolfpack" in run("empire", "feed", COUNTRY).stderr


@pytest.mark.parametrize("seed", range(25))
def test_feed_keeps_its_word_in_a_random_country(seed):
    rng = random.Random(seed)
    rows = [
        sector(
            f"{x},{y}",
            rng.choice("mw+^-"),
            eff=rng.choice([0, 59, 100]),
            civ=rng.randint(1, 900),
            food=rng.choice([0, 3, 20, 45, 200]),
            mob=rng.choice([0, 1, 4, 30]),
        )
        for y in range(1, 5)
        for x in range(y % 2, 12, 2)
        if rng.random() < 0.8
    ]
    before, left = check_feeding(capture(*rows))
    assert left < before


@pytest.mark.parametrize("has_forecast", [True, False])
def test_check_names_plague_fallout_and_guerrillas(has_forecast):
    rows = [CAPITAL, sector("2,0", "m", fallout=5), sector("4,0", "m", fallout=70)]
    telegram = "Outbreak of PLAGUE in 2,0!\nGuerrilla warfare in 4,0\nRevolt in -9,1\n"
    found = advice(telegram + (capture(*rows) if has_forecast else sectors(*rows)))
    assert found["EMP113"] == "there is plague, at 2,0 (reported in a telegram)"
    assert found["EMP114"] == "there is fallout, in 2 sectors: 4,0 (70) and 2,0 (5)"
    assert found["EMP115"] == "there are guerrillas, at 4,0 (reported in a telegram)"
    assert advice(capture()).keys().isdisjoint(["EMP113", "EMP114", "EMP115"])


def test_the_deity_sees_the_stage_of_the_plague():
    dump = wolfpack("own x y des pstage", "1 0 0 c 0", "1 2 0 m 2")
    found = advice(f"2,0 battling PLAGUE\n{dump}")
    assert found["EMP113"] == "there is plague, at 2,0 (infectious)"


# Measuring the forecast


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        (sectors(CAPITAL), capture(), "the capture lacks the update's length"),
        (capture(), version() + sectors(CAPITAL), "the capture lacks the treasury"),
        (capture(), country() + wolfpack("x y des", "0 0 c"), "the capture lacks the sectors'"),
        (capture(), None, "u1-after.txt"),
    ],
    ids=["no version", "no nation", "few columns", "no file"],
)
def test_measuring_names_what_a_capture_lacks(tmp_path, before, after, cause):
    (tmp_path / "u1-before.txt").write_text(before)
    if after:
        (tmp_path / "u1-after.txt").write_text(after)
    with pytest.raises(SystemExit, match=cause) as refusal:
        main([str(tmp_path)])
    assert "u1-" in str(refusal.value)


def test_measuring_leaves_out_a_unit_that_was_built_since(tmp_path):
    (tmp_path / "u1-before.txt").write_text(capture())
    (tmp_path / "u1-after.txt").write_text(capture(ships=[ship(1, "fb", "0,0")]), "utf-16")
    assert measure_folder(tmp_path)["u1"].unit_efficiency_error == 0


# Real updates


def test_accuracy_on_real_updates():
    results = measure_folder(shared("data/empire/wolfpack-updates"))
    assert tuple(results) == UPDATES
    for one in results.values():
        assert len(one.misses) <= 0.005 * one.values
        assert one.is_starvation_exact
        assert one.money_error <= 15
        assert one.level_error <= 0.01
        assert one.unit_efficiency_error <= 1


@pytest.mark.parametrize("name", UPDATES[:2])
def test_feed_saves_everyone_in_the_real_famines(name):
    before, left = check_feeding(real(name, "before"))
    assert before > 100
    assert left == 0


@pytest.mark.parametrize("name", UPDATES)
def test_real_warnings_are_borne_out(name):
    later = real(name, "after")
    old, new = (After(warroom.loads(text)[-1].as_dict()) for text in (real(name, "before"), later))
    # Each of these is the server's own list of what a sector could make at this update.
    simulated = re.search(r"(?s)PRODUCTION SIMULATION.*?Command", real(name, "before"))[0]

    def made_nothing(place):
        return not re.search(rf"(?m)^ *{place} +\S +\d+% +\d+ +(?!0[ a-z]|0\.00)\d", simulated)

    is_true_of = {
        "EMP120": lambda place, detail: f"{detail.split()[0]} starved in {place}." in later,
        "EMP121": lambda _, detail: f"{detail.split()[2]} starved on" in later,
        "EMP123": lambda place, _: made_nothing(place) and new[place]["avail"] > 0,
        "EMP124": lambda place, _: made_nothing(place) and new[place]["gold"] == 0,
        "EMP125": lambda place, _: old[place]["stopped"] and new[place]["avail"] == 0,
        "EMP126": lambda place, _: new[place]["food"] > 9500,
        "EMP104": lambda place, detail: f" {new[place]['efficiency']}% after" in detail,
        "EMP102": lambda place, _: f"delivery walkout at {place}" in later,
    }
    warnings = advice(real(name, "before"))
    assert (warnings.pop("EMP122", None) is not None) == (new["nation"]["money"] < 0)
    for code, message in warnings.items():
        named = re.findall(r"(\S+) \(([^)]*)\)", message)
        assert named
        assert all(is_true_of[code](place, detail) for place, detail in named), message


def test_real_polls():
    def codes(name):
        return advice(shared(f"data/empire/wolfpack-polling/{name}.txt").read_text())

    assert codes("no-path")["EMP127"].endswith("at -9,1 (to -1,1)")
    assert list(codes("filtered")) == ["EMP017", "EMP141"]
