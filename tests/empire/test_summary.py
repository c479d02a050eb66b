"""The summary that opens a difference, and a moved origin on Wolfpack."""

import json
from dataclasses import replace

import pytest

import warroom
from warroom.empire.api import unwrap_game
from warroom.empire.model.extras import Extras
from warroom.empire.model.nation import LEVELS, Nation, Unit
from warroom.empire.reports.changes import difference

from support import run, shared, wolfpack


def diff(header, earlier, later, *flags):
    capture = wolfpack(header, *earlier) + wolfpack(header, *later, time=9000)
    return run("diff", "-", *flags, input=capture).stdout


def summary(text):
    first_section = text.split("\n\n")[1]
    assert first_section.startswith("Summary\n")
    return " ".join(first_section.split()[1:])


@pytest.mark.parametrize(
    ("column", "old", "large", "small", "sentence"),
    [
        ("civ", 1000, 750, 751, "Civilians fell at 0,0 (1,000 to 750)."),
        ("mil", 12, 2, 3, "Military fell at 0,0 (12 to 2)."),
        ("food", 5, 0, 1, "Food ran out at 0,0 (5 to 0)."),
        ("work", 100, 0, 90, "Work fell at 0,0 (100 to 0)."),
        ("eff", 100, 90, 91, "Efficiency fell at 0,0 (100 to 90)."),
        ("eff", 10, 60, 59, "Efficiency reached 60% at 0,0 (10 to 60)."),
        ("ocontent", 4, 0, 1, "The oil deposit ran out at 0,0 (4 to 0)."),
        ("lcm", 500, 550, 549, "Totals up: lcm 500 to 550."),
    ],
)
def test_only_a_large_change_is_in_the_summary(column, old, large, small, sentence):
    def after(new):
        return summary(diff(f"x y {column}", [f"0 0 {old}"], [f"0 0 {new}"]))

    assert sentence in after(large)
    assert " ".join(sentence.split()[:2]) not in after(small)


def test_the_largest_changes_are_named_first():
    earlier = [f"{2 * n} 0 100" for n in range(8)]
    later = [f"{2 * n} 0 {70 - n}" for n in range(8)]
    text = summary(diff("x y civ", earlier, later))
    assert text.startswith(
        "Sectors: 8 changed. Civilians fell in 8 sectors: 14,0 (100 to 63), 12,0"
    )
    assert text.endswith("and 3 more. Totals down: civilians 800 to 532.")


def test_a_sector_that_may_be_missing_from_a_dump_is_in_neither_total():
    text = summary(diff("x y civ", ["0 0 10", "2 0 10", "4 0 10"], ["0 0 12"]))
    assert text.endswith("Totals up, without the unknown sectors: civilians 10 to 12.")


def test_a_conquest_counts_for_one_country_but_not_for_the_world():
    dumps = ("own x y civ", ["1 0 0 50", "2 2 0 40"], ["1 0 0 50", "1 2 0 40"])
    world = summary(diff(*dumps))
    assert world.endswith("country 1 (gained 1) and country 2 (lost 1).")
    assert summary(diff(*dumps, "--sectors", "*?own=1")).endswith("civilians 50 to 90.")


def test_the_treasury_the_levels_and_the_units():
    position = unwrap_game(warroom.loads(wolfpack("x y civ", "0 0 5")))[0]

    def having(money, technology, **ids):
        levels = dict.fromkeys(LEVELS, 1) | {"technology": technology}
        units = {kind: [Unit(id=number, x=0, y=0) for number in ids[kind]] for kind in ids}
        return replace(position, extras=Extras(Nation(money=money, reserves=0, **levels), units))

    earlier, later = having(1200, 50, ship=[1, 2, 3], plane=[1]), having(-40, 51.5, ship=[3, 4])
    assert summary(str(difference(earlier, later).text)) == (
        "Treasury: $1,200 to -$40, so the country is broke. Levels: technology 50.00 to 51.50. "
        "Units: 2 ships gone and 1 ship new."
    )


def test_a_lost_sector_keeps_its_name_when_the_later_world_is_assumed_smaller(tmp_path):
    earlier, later = tmp_path / "earlier.txt", tmp_path / "later.txt"
    earlier.write_text(wolfpack("x y des dist_x dist_y", "0 0 c 40 0", "40 0 w 40 0"))
    later.write_text(wolfpack("x y des dist_x dist_y", "0 0 c 40 0"))
    found = json.loads(run("diff", earlier, later, "--format", "json").stdout)
    assert (found["lost"], found["changed"]) == ([{"x": 40, "y": 0, "designation": "w"}], [])


def test_a_time_in_another_zone_is_not_called_utc():
    saved = run("convert", "-", "--to", "json", input=wolfpack("x y des", "0 0 c")).stdout
    assert "00:16:40 1970 UTC:" in run("show", "-", input=saved).stdout
    moved = saved.replace("00:16:40+00:00", "05:46:40+05:30")
    assert "05:46:40 1970 UTC+05:30:" in run("show", "-", input=moved).stdout


def test_no_change_has_no_summary():
    assert "Summary" not in diff("x y civ", ["0 0 5"], ["0 0 5"])


@pytest.mark.parametrize("origin", [(0, 0), (17, 9)])
@pytest.mark.parametrize("edit", [0, 1])
def test_the_deity_moves_the_origin_and_edits_a_deposit(origin, edit):
    x, y = origin
    earlier = [f"1 {2 * n} 0 {10 + n} 0 0" for n in range(12)]
    later = [f"1 {2 * n - x} {-y} {10 + n + (edit if n == 5 else 0)} {-x} {-y}" for n in range(12)]
    data = json.loads(diff("own x y min dist_x dist_y", earlier, later, "--format", "json"))
    assert data["shift"] == [-x, -y]
    assert (data["gained"], data["lost"], len(data["changed"])) == ([], [], edit)


def test_dumps_on_either_side_of_a_moved_origin_are_two_positions():
    moved = "[5:640] Command : Origin at 17,9 (old system) is now at 0,0 (new system).\n"
    earlier, later = wolfpack("x y min", "17 9 50"), wolfpack("x y min", "0 0 50")
    assert len(warroom.loads(earlier + moved + later)) == 2
    assert len(warroom.loads(moved + earlier + later + moved)) == 1


def test_the_real_deity_moves_the_origin():
    files = [shared(f"data/empire/wolfpack-polling/deity-origin-{name}.txt") for name in "ab"]
    text = run("diff", *files).stdout
    assert "The origin has moved to what was 17,9" in text
    assert "Nothing that both dumps hold has changed." in text


def test_a_real_famine_leads_the_summary():
    updates = shared("data/empire/wolfpack-updates")
    text = run("diff", updates / "lean-u4-before.txt", updates / "lean-u4-after.txt").stdout
    assert "Civilians fell in 2 sectors: 1,-1 (531 to 267) and -3,1 (349 to 185)." in summary(text)
