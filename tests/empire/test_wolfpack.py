"""Wolfpack captures: synthetic ones, and then the server's own."""

import gzip
import json
import re

import pytest

import warroom
from warroom.empire import Delivery, WolfpackSector
from warroom.empire.formats.wolfpack.columns import field_for_column

from support import only_diagnostic, run, shared, wolfpack

HEADER = "x y des sdes eff * min iron civ i_del i_cut"
ROWS = ["1 -1 m _ 100 . 90 12 500 j 16", "3 -1 - w 0 * 5 0 7 . 0"]
DUMP = wolfpack(HEADER, *ROWS)


def xdump(name, fields, *rows, time=1001):
    """A synthetic xdump, below a meta table that names `fields` unless that is empty."""
    meta = [
        f"XDUMP meta {name} {time}",
        *(f'"{f}" 1 0 0 -1' for f in fields.split()),
        f"/{len(fields.split())}",
    ]
    lines = [
        *(meta if fields else ()),
        f"[5:640] Command : XDUMP {name} {time}",
        *rows,
        f"/{len(rows)}",
    ]
    return "".join(f"{line}\n" for line in lines)


XDUMP = xdump(
    "sect",
    "owner oldown xloc yloc des newdes effic min iron civil i_del",
    "1 1 1 -1 10 10 100 90 12 500 18",
    "1 2 3 -1 4 13 0 5 0 7 0",
)


@pytest.mark.parametrize("text", [DUMP, XDUMP, DUMP + XDUMP, DUMP.partition("1000\n")[2]])
def test_both_forms_give_the_same_sectors_under_the_amigas_names(text):
    (position,) = warroom.loads(text, strict=True)
    mine, wild = position.sectors
    assert (mine.x, mine.y, mine.designation, mine.iron, mine.ore) == (1, -1, "m", 90, 12)
    assert (mine.new_designation, wild.new_designation, wild.occupied) == ("m", "w", True)
    assert (mine.deliveries["ore"], "ore" in wild.deliveries) == (Delivery("right", 16), False)
    assert (position.world, position.is_deity) == ((64, 32), False)
    assert warroom.loads(warroom.dumps(warroom.loads(text)), strict=True)[0] == position


def test_every_simple_attribute_of_a_sector_can_be_read_from_a_column():
    compound = {"deliveries", "idle_thresholds", "distribution", "other"}
    attributes = set(WolfpackSector.__struct_fields__) - compound
    assert {field_for_column(name) for name in (*attributes, "min")} == attributes


def test_what_a_partial_dump_lacks_is_unknown():
    text = wolfpack("x y des civ", "0 0 c 9") + wolfpack("x y mil", "0 0 4", "2 0 5")
    one, other = json.loads(run("show", "-", "--format", "json", input=text).stdout)["sectors"]
    assert (one["civilians"], one["military"], one["efficiency"], one["deliveries"]) == (
        9,
        4,
        None,
        None,
    )
    assert (other["designation"], other["civilians"]) == (None, None)
    (row,) = json.loads(run("stats", "-", "--format", "json", input=text).stdout)["records"][0][
        "rows"
    ]
    assert (row["civilians"], row["military"]) == (None, 9)
    assert run("check", "-", "--strict", input=text).exit_code == 0
    assert "   0  c ?  0" in run("show", "-", input=text).stdout


def test_a_captures_own_tables_are_used():
    text = (
        xdump("version", "version WORLD_X WORLD_Y", '"Wolf\\040pack" 16 8')
        + xdump("sect-chr", "", '10 "sugar\\040mill\\033" "\\134"')
        + xdump("realm", "", "1 0 0 1 -1 -1")
        + xdump("sect", "yloc xloc des extra", "-1 1 10 2.5", "-1 3 4 7")
    )
    game = warroom.loads(text, strict=True)
    (sector,) = game[0].select("#").sectors
    assert (game[0].world, sector.designation, sector.other) == ((16, 8), "\\", {"extra": 2.5})
    assert "is a sugar mill?." in game[0].draw("list")
    assert game[0].as_dict()["assumptions"] == []
    assert str(warroom.loads(warroom.dumps(game))[0].select("#0")) == str(game[0].select("#0"))


def test_the_map_lists_what_was_assumed():
    row = "1 2 0 5 100" + " 0" * 65
    position = warroom.loads(xdump("sect", "", row), strict=True)[0]
    assert (position.sectors[0].designation, position.sectors[0].efficiency) == ("c", 100)
    assert len(re.findall("assumed", str(position))) == 3
    assert only_diagnostic(xdump("sect", "", row + " 0")).code == "EMP009"


@pytest.mark.parametrize(
    ("text", "world"),
    [
        (wolfpack("x y", "-32 -16"), (64, 32)),
        (wolfpack("x y", "127 -63", "-128 -64"), (256, 128)),
        ("World size is 20 by 10.\n" + DUMP, (20, 10)),
    ],
)
def test_the_worlds_size(text, world):
    assert warroom.loads(text, strict=True)[0].world == world
    assert warroom.loads(text).with_world("512x256")[0].world == (512, 256)


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "column"),
    [
        (" j 16", " j", "EMP001", 4, 27),
        (" j 16", " j 16 0", "EMP001", 4, 31),
        ("500", "5OO", "EMP002", 4, 22),
        ("_ 100", "_ 101", "EMP003", 4, 10),
        ("500", "-50", "EMP003", 4, 22),
        (" j ", " q ", "EMP003", 4, 26),
        ("1 -1 m", "0 -1 m", "EMP003", 4, 1),
        ("1 -1 m", "1 -1 Z", "EMP004", 4, 6),
        (ROWS[0] + "\n", "", "EMP005", 5, 1),
        (ROWS[0], "FLASH from 2: hello", "EMP001", 4, 20),
    ],
)
def test_a_bad_line_is_reported_and_the_rest_are_kept(old, new, code, line, column):
    diagnostic = only_diagnostic(DUMP.replace(old, new))
    assert (diagnostic.code, diagnostic.line, diagnostic.column) == (code, line, column)
    assert [sector.x for sector in warroom.loads(DUMP.replace(old, new))[0].sectors] == [3]


@pytest.mark.parametrize("text", [DUMP, XDUMP])
def test_a_capture_that_is_cut_short(text):
    whole_rows = text.rstrip().rpartition("\n")[0]
    assert only_diagnostic(whole_rows).code == "EMP005"
    assert only_diagnostic(whole_rows[:-5]).code == "EMP001"


def test_a_capture_with_no_sectors(tmp_path):
    text = wolfpack(HEADER).replace("0 sectors", "30,0: No sector(s)") + xdump("sect", "")
    result = run("show", "-", input=text)
    assert (result.exit_code, "has no sectors" in result.stderr) == (2, True)
    assert len(warroom.loads(text + DUMP, strict=True)) == 1


def test_the_lines_that_the_server_would_print():
    assert run("empire", "dump", "-", "3,-1", input=DUMP + XDUMP).stdout == (
        f"Thu Jan  1 00:16:40 1970\nDUMP SECTOR 1000\n{HEADER}\n{ROWS[1]}\n1 sector\n"
    )
    assert run("empire", "dump", "-", "-9:-2,0?eff>1", input=DUMP).stdout.endswith(
        "-9:-2,0: No sector(s)\n"
    )
    only = run("empire", "dump", "-", "*?iron>0", "--as", "wolfpack-xdump", input=DUMP + XDUMP)
    assert only.stdout == "XDUMP sect 1001\n1 1 1 -1 10 10 100 90 12 500 18\n/1\n"


def captures():
    """Yield the path and the text of each real capture that has sectors."""
    files = sorted(shared("data/empire/wolfpack").iterdir())
    for file in files:
        if "config" not in file.name:
            data = file.read_bytes()
            yield file, (gzip.decompress(data) if file.suffix == ".gz" else data).decode()


def server_report(text, title):
    """The rows of one of the server's own reports, by sector."""
    body = re.search(rf"{title} .*?\n.*?\n(.*?)\n\d+ sectors", text, re.DOTALL)
    if body is None:
        return
    for line in body[1].splitlines():
        x, y, rest = re.search(r"(-?\d+),(-?\d+) +(.*)", line).groups()
        yield (int(x), int(y)), re.sub(r"(?<=\d)%", " ", rest).split()


def map_marks(text):
    """The marks on the first map in a text, by x and y."""
    ruler = re.search(
        r"(?m)^(?:.*Command : )? {5}([-\d]{9,})\n {5}(\d+)\n((?: *-?\d+ .*\n)+)", text
    )
    if not ruler:
        return {}
    zero = [*zip(ruler[1], ruler[2], strict=True)].index(("0", "0"))
    rows = (re.match(r"(.{4}) (.*) -?\d+$", line) for line in ruler[3].splitlines())
    return {(x, int(row[1])): mark for row in rows if row for x, mark in enumerate(row[2], -zero)}


def test_the_real_captures_agree_with_the_servers_own_reports():
    counts = dict.fromkeys(["files", "census", "commodity", "map", "xdump"], 0)
    for file, text in captures():
        (position,) = warroom.load(file, strict=True)
        counts["files"] += 1
        for place, words in server_report(text, "CENSUS"):
            s = position.sector(*place)
            planned = "" if s.new_designation == s.designation else s.new_designation
            ours = (
                s.designation + planned,
                s.efficiency,
                s.mobility,
                s.civilians,
                s.military,
                s.uw,
                s.food,
                s.work,
                s.avail,
            )
            assert [*map(str, ours)] == words[:3] + words[5:11]
            counts["census"] += 1
        for place, words in server_report(text, "COMMODITIES"):
            s = position.sector(*place)
            ours = s.shells, s.guns, s.petrol, s.ore, s.dust, s.bars, s.oil, s.lcm, s.hcm, s.rad
            assert [*map(str, ours)] == words[3:]
            letters = {
                "right": "j",
                "left": "g",
                "up-right": "u",
                "down-right": "n",
                "down-left": "b",
                "up-left": "y",
            }
            assert words[1][3] == (
                letters[s.deliveries["ore"].direction] if "ore" in s.deliveries else "."
            )
            counts["commodity"] += 1
        if theirs := map_marks(text):
            ours = map_marks(f"{position}\n")
            assert all(ours[s.x, s.y] == theirs[s.x, s.y] for s in position.sectors)
            counts["map"] += len(position.sectors)
        if "DUMP SECTOR" in text and re.search(r"XDUMP sect \d+\n\d", text):
            dump, xdump = (warroom.load(file, format=f"wolfpack-{f}")[0] for f in ("dump", "xdump"))
            for one, other in zip(
                dump.as_dict()["sectors"], xdump.as_dict()["sectors"], strict=True
            ):
                one, other = ({**s.pop("other"), **s} for s in (one, other))
                shared_keys = {key for key, value in one.items() if value is not None} - {"defense"}
                assert {key: other[key] for key in shared_keys} == {
                    key: one[key] for key in shared_keys
                }
                counts["xdump"] += 1
    assert counts == {"files": 12, "census": 424, "commodity": 424, "map": 1255, "xdump": 424}


def test_the_real_capture_with_no_sectors():
    assert (
        "has no sectors" in run("show", shared("data/empire/wolfpack/country1-config.txt")).stderr
    )


def test_the_real_servers_answer_to_a_selection():
    file = shared("data/empire/wolfpack/country1-misc.txt")
    assert run("empire", "dump", file, "*?des=m").stdout in file.read_text()


def test_the_deitys_origin_is_found_from_the_real_deposits():
    folder = shared("data/empire/wolfpack")
    result = run(
        "diff",
        folder / "deity-u16-after.txt",
        folder / "country1-u16-after.txt",
        "--format",
        "json",
    )
    assert json.loads(result.stdout)["shift"] == [-5, 13]
    assert not any(
        json.loads(result.stdout)[key] for key in ("gained", "lost", "redesignated", "changed")
    )
