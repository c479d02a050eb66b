"""Advice, differences and statistics."""

import json

import pytest

import warroom

from support import COUNTRY, amiga, run, shared, wolfpack
from support import amiga_line as line

FORT = {"military": 5, "guns": 2, "shells": 1}
RIGHT, LEFT = {"ore": (2, 0)}, {"ore": (6, 0)}
HEX = "x y des eff civ mil uw i_del dist_x dist_y"


@pytest.mark.parametrize(
    ("code", "words", "with_problem", "corrected"),
    [
        ("EMP101", "at 0,0 (ore, by way of 0,1)",
         amiga(line(0, 0, "m", sends=RIGHT), line(0, 1, "w", sends=LEFT)),
         amiga(line(0, 0, "m", sends=RIGHT), line(0, 1, "w", sends={"guns": (6, 0)}))),
        ("EMP102", "at 0,15 (ore to 0,-16)",
         amiga(line(0, 15, "m", sends=RIGHT)),
         amiga(line(0, 15, "m", sends=RIGHT), line(0, 16, "w"))),
        ("EMP102", "at 0,0",
         amiga(line(0, 0, "m", sends=RIGHT, deity=(1, 0, 0, 0)),
               line(0, 1, "w", deity=(2, 0, 0, 0))),
         amiga(line(0, 0, "m", sends=RIGHT, deity=(1, 0, 0, 0)),
               line(0, 1, "w", checkpoint=1, deity=(2, 0, 0, 0)))),
        ("EMP103", "at 0,1 (shell industry)",
         amiga(line(0, 1, "i", ore=0)),
         amiga(line(0, 0, "m", sends=RIGHT), line(0, 1, "i", ore=0))),
        ("EMP104", "in 2 sectors: 0,0 (mine, 59%) and 0,1 (airport, 0%)",
         amiga(line(0, 0, "m", efficiency=59), line(0, 1, "*", efficiency=0)),
         amiga(line(0, 0, "m", efficiency=60), line(0, 1, "+", efficiency=0))),
        ("EMP105", "(mine, ore)", amiga(line(0, 0, "m", ore=127)), amiga(line(0, 0, "m", ore=126))),
        ("EMP105", "production)",
         amiga(line(0, 0, "t", production=127)), amiga(line(0, 0, "t", ore=127))),
        ("EMP106", "(capital)",
         amiga(line(0, 0, "c", civilians=0, military=4)),
         amiga(line(0, 0, "c", civilians=0, military=5), line(0, 1, "=", civilians=0))),
        ("EMP107", "(gold 24)", amiga(line(0, 0, "g", gold=24)), amiga(line(0, 0, "g", iron=0))),
        ("EMP108", "at 0,0 (0,1 is a highway)",
         amiga(line(0, 0, "c", defender=(0, 1)), line(0, 1, "+")),
         amiga(line(0, 0, "c", defender=(0, 1)), line(0, 1, "f", **FORT))),
        ("EMP109", "at 0,1 (under 5 military, no guns and no shells)",
         amiga(line(0, 0, "c", defender=(0, 1)), line(0, 1, "f"),
               line(0, 2, "+", defender=(0, -1))),
         amiga(line(0, 0, "c"), line(0, 1, "f"))),
        ("EMP110", "at 0,0 (1,2 has 2 guns)",
         amiga(line(0, 0, "c", defender=(1, 2)), line(1, 2, "f", **FORT)),
         amiga(line(0, 0, "c", defender=(0, 2)), line(0, 2, "f", **FORT))),
        ("EMP111", "(infectious, sends ore)",
         amiga(line(0, 0, "m", sends=RIGHT, deity=(1, 2, 0, 0))),
         amiga(line(0, 0, "m", sends=RIGHT, deity=(1, 1, 0, 0)),
               line(5, 5, "m", efficiency=0, deity=(0, 0, 0, 0)))),
        ("EMP101", "at 0,0 (ore, by way of 2,0 and 1,1)",
         wolfpack(HEX, "0 0 m 99 1 0 0 j 0 0", "2 0 m 99 1 0 0 b 0 0", "1 1 m 99 1 0 0 y 0 0"),
         wolfpack(HEX, "0 0 m 99 1 0 0 j 0 0", "2 0 m 99 1 0 0 b 0 0", "1 1 m 99 1 0 0 . 0 0")),
        ("EMP104", "(uranium mine, 59%)",
         wolfpack(HEX, "0 0 u 59 1 0 0 . 0 0"), wolfpack(HEX, "0 0 h 59 1 0 0 . 0 0")),
        ("EMP106", "at 0,0",
         wolfpack(HEX, "0 0 u 99 0 0 0 . 0 0"), wolfpack(HEX, "0 0 u 99 0 0 1 . 0 0")),
        ("EMP112", "at 0,0 (to 3,1)",
         wolfpack(HEX, "0 0 c 99 1 0 0 . 3 1"),
         wolfpack(HEX, "0 0 c 99 1 0 0 . 3 1", "3 1 w 99 1 0 0 . 3 1")),
    ],
    ids=lambda value: value[:6],
)  # fmt: skip
def test_advice(code, words, with_problem, corrected):
    (found,) = warroom.loads(with_problem, strict=True).check()
    assert (found.code, found.severity) == (code, "warning")
    assert words in found.message
    row = with_problem.splitlines()[found.line - 1]
    if "DUMP SECTOR" in with_problem:
        assert (row[:4], found.excerpt) == ("0 0 ", None)
    else:
        assert row == found.excerpt
    assert found.help
    assert warroom.loads(corrected).check() == ()


def advice_codes(*lines):
    return {found.code for found in warroom.loads(amiga(*lines), strict=True).check()}


@pytest.mark.parametrize(
    ("mine", "between", "is_supplied"),
    [
        ({}, {}, True),
        ({"contracted": 1}, {}, False),
        ({"contracted": 1, "ore": 1}, {}, True),
        ({"contracted": 1, "ore": 20, "sends": {"ore": (2, 20)}}, {}, False),
        ({"efficiency": 59}, {}, False),
        ({"iron": 0}, {}, False),
        ({"civilians": 0, "ore": 50}, {}, False),
        ({}, {"civilians": 0, "military": 4, "ore": 127}, False),
        ({}, {"civilians": 0, "military": 5}, True),
        ({}, {"sends": {"ore": (2, 127)}}, False),
        ({}, {"designation": "w", "sends": {"ore": (2, 126)}}, True),
        ({}, {"designation": "w", "sends": {"ore": (2, 127)}}, False),
    ],
)
def test_ore_arrives_only_by_a_working_route(mine, between, is_supplied):
    usual = {"ore": 0, "sends": RIGHT}
    codes = advice_codes(
        line(0, 0, "m", **usual | mine),
        line(0, 1, **usual | {"designation": "+"} | between),
        line(0, 2, "i", ore=0),
    )
    assert ("EMP103" not in codes) == is_supplied


@pytest.mark.parametrize(
    ("designation", "values", "codes"),
    [
        ("u", {"ore": 0, "civilians": 127}, set()),
        ("u", {"ore": 0, "civilians": 126}, {"EMP103"}),
        ("t", {"ore": 0, "production": 127}, {"EMP105"}),
        ("t", {"ore": 0, "production": 127, "contracted": 1}, {"EMP103"}),
        ("m", {"ore": 127, "contracted": 1}, set()),
        ("m", {"sends": RIGHT, "deity": (1, 3, 0, 0)}, set()),
        ("m", {"sends": RIGHT, "civilians": 0, "deity": (1, 2, 0, 0)}, {"EMP106"}),
    ],
)
def test_full_contracted_and_dying_sectors(designation, values, codes):
    assert advice_codes(line(0, 0, designation, **values)) == codes


def test_the_amiga_cases():
    def messages(name):
        return [found.message for found in warroom.load(shared(f"cases/empire/{name}")).check()]

    for name in ("plague-dying", "contracted-full", "full-city"):
        assert messages(f"amiga-{name}.txt") == []
    (message,) = messages("amiga-dead-route.txt")
    assert message.endswith("0,3 (shell industry) and 1,2 (defense plant)")


def test_advice_is_grouped_and_narrowed():
    text = amiga(*(line(row, col, "m", efficiency=1) for row in range(9) for col in range(9)))
    (found,) = warroom.loads(text).check()
    assert "in 81 sectors" in found.message
    assert found.message.endswith("and 69 more")
    assert "in 2 sectors" in run("check", "-", "--sectors", "0,0:1", input=text).stdout


def test_the_demo_has_advice_to_give():
    assert run("demo", "empire").stdout.count("help:") == len(warroom.load(COUNTRY).check()) == 5


def difference(earlier, later, *flags):
    """The JSON of `diff` for two dumps, with the later one dated a day later."""
    text = earlier + later.replace("Mar 16", "Mar 17")
    return json.loads(run("diff", "-", "--format", "json", *flags, input=text).stdout)


def country(origin, lost, **changes):
    """A dump of 3x3 sectors without the `lost` one. `at01={...}` changes the sector at 0,1."""
    places = [(row, col) for row in range(3) for col in range(3) if (row, col) != lost]
    usual = {"designation": "+", "civilians": 50}
    return amiga(*(
        line(row - origin[0], col - origin[1], iron=row * 3 + col,
             **usual | changes.get(f"at{row}{col}", {}))
        for row, col in places
    ))  # fmt: skip


@pytest.mark.parametrize("origin", [(0, 0), (1, 2), (-9, 5)])
def test_a_difference_also_after_the_capital_has_moved(origin):
    later = country(origin, (0, 0), at01={"designation": "m"}, at11={"civilians": 70})
    data = difference(country((0, 0), (2, 2)), later)
    assert data["shift"] == [-origin[0], -origin[1]]
    found = {
        key: [(s["row"] + origin[0], s["col"] + origin[1]) for s in data[key]]
        for key in ("gained", "lost", "redesignated", "changed")
    }
    assert found == {
        "gained": [(2, 2)],
        "lost": [(0, 0)],
        "redesignated": [(0, 1)],
        "changed": [(1, 1)],
    }
    assert data["changed"][0]["changes"] == {"civilians": {"from": 50, "to": 70}}


def test_equal_deposits_give_no_shift_and_unrelated_ones_give_no_match():
    even = [amiga(*(line(0, col, "+") for col in range(start, start + 4))) for start in (0, 1)]
    assert difference(*even)["shift"] == [0, 0]
    assert difference(country((0, 0), None), amiga(line(0, 0, "+", iron=99)))["shift"] is None


def test_a_sector_that_stops_matching_is_changed_and_not_lost():
    data = difference(
        country((0, 0), None, at11={"civilians": 70}),
        country((0, 0), None),
        "--sectors",
        "*?civ>60",
    )
    assert (data["lost"], len(data["changed"])) == ([], 1)


def test_a_history_in_words():
    text = run("replay", COUNTRY).stdout
    assert "Gained: 4 sectors" in text
    assert "3,3 wilderness to mine:" in text


def test_statistics():
    text = amiga(
        line(0, 0, "u", civilians=12, guns=2, deity=(1, 0, 0, 0)),
        line(0, 1, "b", bars=2, planes=3, military=8, efficiency=48, deity=(1, 0, 0, 0)),
        line(0, 2, "b", deity=(2, 0, 0, 0)),
        line(0, 3, ".", civilians=0, efficiency=0, ore=0, deity=(0, 0, 0, 0)),
    )
    (record,) = json.loads(run("stats", "-", "--format", "json", input=text).stdout)["records"]
    assert [record["rows"][0][key] for key in ("sectors", "civilians", "bars", "ore")] == [
        4,
        220,
        8,
        27,
    ]
    assert {row["designation"]: row["sectors"] for row in record["designations"]} == {
        "b": 2,
        "u": 1,
        ".": 1,
    }
    power = round((148 + 2) / 3 + (170 + 8) / 10 + 3 + 5 * 8, 1)
    assert [(row["owner"], row["power"]) for row in record["countries"]] == [(1, power), (2, 38.3)]
    report = run("stats", COUNTRY).stdout
    assert all(f"\n{title} " in report for title in ("Census", "Commodity", "Designation", "Trend"))
    assert max(map(len, report.splitlines()[1:])) < 80
