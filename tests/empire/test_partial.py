"""What a damaged or partial dump lacks is unknown."""

import json

import warroom

from support import amiga, run, wolfpack
from support import amiga_line as line

LATER = "Fri Mar 17 20:11:16 1989"
RIGHT = {"ore": (2, 0)}
MINE, *REST = [line(0, 0, "m", sends=RIGHT), *(line(0, n, "w", iron=n) for n in range(1, 5))]


def codes(text):
    """The code of everything that `check` reports."""
    return [finding.code for finding in warroom.loads(text).check()]


def changes(*arguments, input=None):
    """How many sectors `diff` lists as gained, lost or unknown."""
    data = json.loads(run("diff", *arguments, "--format", "json", input=input).stdout)
    return {key: len(data[key]) for key in ("gained", "lost", "unknown") if data[key]}


def test_a_small_later_dump_is_not_the_whole_country():
    text = amiga(MINE, *REST) + amiga(MINE, date=LATER)
    assert (codes(text), changes("-", input=text)) == (["EMP017"], {"unknown": 4})
    text = amiga(MINE, *REST) + amiga(MINE, *REST[1:], date=LATER)
    assert (codes(text), changes("-", input=text)) == (["EMP102"], {"lost": 1})


def test_a_bad_line_is_not_a_lost_sector():
    for bad in (REST[0][:30], f"{REST[0][:8]} {REST[0][9:18]}"):
        text = amiga(MINE, *REST) + amiga(MINE, bad, *REST[1:], date=LATER)
        assert (codes(text), changes("-", input=text)) == (["EMP001"], {"unknown": 1})


def test_a_cut_wolfpack_dump_gives_no_advice_about_what_it_lacks():
    text = wolfpack("x y des civ dist_x dist_y", "0 0 c 9 2 0", "2 0 w 9 2 0")
    assert codes(text[: text.index("2 0 w")]) == ["EMP005"]


def test_a_message_among_the_rows_is_not_a_sector():
    text = wolfpack("x y des civ", "0 0 c 9", "2 0 w 9")
    assert codes(text.replace("2 0 w", "You have a new telegram\n2 0 w")) == []


def test_a_date_that_cannot_be_read():
    (diagnostic,) = warroom.loads(amiga(*REST[:2], date="Thu Mar 36 20:11:16 1989")).diagnostics
    assert (diagnostic.code, diagnostic.line) == ("EMP016", 1)


def test_two_files_are_compared_in_one_world(tmp_path):
    (tmp_path / "a").write_text(amiga(line(0, 0, "c"), line(0, 15, "m", iron=9)))
    (tmp_path / "b").write_text(
        amiga(line(0, 0, "c"), line(0, 15, "m", iron=9), line(0, 40, "w", 64), date=LATER)
    )
    assert changes(tmp_path / "a", tmp_path / "b") == {"gained": 1}
    assert "assumed to be 64" in run("diff", tmp_path / "a", tmp_path / "b").stdout


def test_a_sector_that_changes_hands_is_lost_to_one_and_gained_by_the_other():
    text = amiga(line(0, 0, "c", deity=(1, 0, 0, 0)))
    text += amiga(line(0, 0, "c", deity=(2, 0, 0, 0)), date=LATER)
    assert changes("-", "--sectors", "*?owner=1", input=text) == {"lost": 1}
    assert changes("-", "--sectors", "*?owner=2", input=text) == {"gained": 1}


def test_a_selection_needs_its_column_in_only_one_position():
    text = wolfpack("x y des", "0 0 c") + wolfpack("x y des civ", "0 0 c 9", time=9000)
    assert [len(p.sectors) for p in warroom.loads(text).with_sectors("*?civ>1")] == [0, 1]


def test_a_selection_on_a_missing_field_keeps_the_fields_in_order():
    text = wolfpack("x y des", "0 0 c") + wolfpack("x y des mil civ uw", "0 0 c 1 9 2", time=9000)
    table = warroom.dumps(warroom.loads(text).with_sectors("*?civ>1"), "csv")
    assert table.splitlines()[0] == "position,time,x,y,designation,military,civilians,uw"


def test_a_route_with_no_ore_supplies_nobody():
    assert codes(amiga(line(0, 0, "w", ore=0, sends=RIGHT), line(0, 1, "d", ore=0))) == ["EMP103"]
    assert codes(amiga(line(0, 0, "m", ore=0, sends=RIGHT), line(0, 1, "d", ore=0))) == []
