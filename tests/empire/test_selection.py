"""Selections in the game's `<sectors>` language."""

import json

import pytest

import warroom

from support import AMIGA_DATE, amiga, amiga_line, run, shared, wolfpack

SECTORS = {
    (-1, 2): amiga_line(-1, 2, "#", efficiency=20, iron=3),
    (0, -1): amiga_line(0, -1, "u", civilians=12, military=50, defender=(0, 1)),
    (0, 0): amiga_line(0, 0, "f", military=60, shells=4, checkpoint=1),
    (3, 0): amiga_line(3, 0, "=", civilians=1),
}
DUMP = amiga(*SECTORS.values())


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("*", list(SECTORS)),
        ("0,-1", [(0, -1)]),
        ("32,31", [(0, -1)]),
        ("-1:0,0:2", [(-1, 2), (0, 0)]),
        ("0,-40:-1", [(0, -1), (0, 0), (0, -1)]),
        ("3:31,0:2", [(3, 0), (-1, 2)]),
        ("-2:2,-1:2?eff>30&civ>mil", [(0, -1)]),
        ("-5:5,-5:5?shells>0&ore=9", [(0, 0)]),
        ("*/#", [(-1, 2)]),
        ("*?des==", [(3, 0)]),
        ("*?des##&des#=", [(0, -1), (0, 0)]),
        ("*?f=designation", [(0, 0)]),
        ("*?100<CI", [(0, -1)]),
        ("*?def=1", [(0, -1)]),
        ("* ?ch=1 & co=0", [(0, 0)]),
        ("*?min<4", [(-1, 2)]),
        ("9,9", []),
    ],
)
def test_the_lines_that_the_game_would_print(text, places):
    result = run("empire", "dump", "-", text, input=DUMP)
    assert result.stdout.splitlines() == [AMIGA_DATE, *(SECTORS[place] for place in places)]
    shown = json.loads(run("show", "-", "--sectors", text, "--format", "json", input=DUMP).stdout)
    assert [(sector["row"], sector["col"]) for sector in shown["sectors"]] == sorted(set(places))


@pytest.mark.parametrize(
    ("text", "caret", "words"),
    [
        ("0", 1, "a comma"),
        ("0,x", 2, "a number"),
        ("0,3:1", 2, "backwards"),
        ("#1", 0, "realm #1"),
        ("0,0/q", 4, "not a valid designation"),
        ("0,0?", 4, "should follow"),
        ("0,0?eff", 7, "an operator"),
        ("0,0?eff>=3", 7, "no >="),
        ("0,0?shels>3", 4, "did you mean"),
        ("0,0?mi>3", 4, "military or minerals"),
        ("0,0?des=3", 8, "compared with a number"),
        ("0,0?des<m", 7, "no order"),
        ("0,0?eff>3|civ>3", 9, "no meaning"),
        ("@0,0:2", 0, "a number"),
        ("0,0?owner=3", 4, "only a deity"),
        ("0:9999,0:9999", 0, "past a limit"),
    ],
)
def test_a_bad_selection_gets_a_caret(text, caret, words):
    result = run("empire", "dump", "-", text, input=DUMP)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"   | {text}\n   | {' ' * caret}^\n" in result.stderr
    assert words in result.stderr


@pytest.mark.parametrize(
    ("text", "xs"),
    [
        ("3,1", [3]),
        ("-9:9,1", [3]),
        ("30:-30,0", [30, -32]),
        ("-99:99,0", [30, -32]),
        ("*?iron>min", [3]),
    ],
)
def test_wolfpack_has_x_first_and_its_own_words(text, xs):
    position = warroom.loads(wolfpack("x y iron min", "-32 0 1 2", "30 0 1 2", "3 1 2 1"))[0]
    assert [sector.x for sector in position.select(text).sectors] == sorted(xs)


def selected(capture, text):
    return {(sector.x, sector.y) for sector in warroom.loads(capture)[0].select(text).sectors}


@pytest.mark.parametrize("centre", [(0, 0), (31, -15), (-32, -16)])
@pytest.mark.parametrize("radius", [0, 1, 3, 17, 99])
def test_a_circle_is_what_can_be_walked_to(centre, radius):
    rows = [f"{x} {y} 0" for y in range(-16, 16) for x in range(-32, 32) if (x + y) % 2 == 0]
    steps = [(1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1)]
    reached = {centre}
    for _ in range(min(radius, 32)):
        reached |= {
            ((x + dx + 32) % 64 - 32, (y + dy + 16) % 32 - 16)
            for x, y in reached
            for dx, dy in steps
        }
    assert selected(wolfpack("x y eff", *rows), "@{},{}:{}".format(*centre, radius)) == reached


COLUMNS = wolfpack(
    "x y des eff terr terr1 c_dist i_del i_cut novel",
    "-2 0 . 99 1 0 0 . 0 text",
    "0 0 m 100 0 7 50 j 16 2.5",
    "1 1 m 100 0 0 0 . 8 1",
)


@pytest.mark.parametrize(
    ("text", "xs"),
    [
        ("* ?c_dist>0", {0}),
        ("* ?C_DI>0", {0}),
        ("* ?i_del#0", {0, 1}),
        ("* ?i_del=18", {0}),
        ("* ?i_cut=8", {1}),
        ("* ?xloc>0", {1}),
        ("* ?yloc=0&xl<0", {-2}),
        ("* ?eff>99.5", {0, 1}),
        ("* ?.5<terr", {-2}),
        ("* ?te=1&terr0=1&des=.", {-2}),
        ("* ?terr1=7", {0}),
        ("* ?novel>1", {0}),
        ("@-1,1:1 ?des=m", {0, 1}),
    ],
)
def test_wolfpack_selects_on_any_column(text, xs):
    assert {x for x, _ in selected(COLUMNS, text)} == xs


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("@0,0", "a colon and a distance"),
        ("@1,0:2", "odd sum"),
        ("@0,0:-1", "cannot be negative"),
        ("*?c_d>0", "c_del or c_dist"),
        ("*?f_dist>0", "not in the dump"),
        ("*?f_del>0", "not in the dump"),
        ("*?timestamp>0", "does not print it"),
    ],
)
def test_a_bad_wolfpack_selection(text, words):
    result = run("empire", "dump", "-", text, input=COLUMNS)
    assert result.exit_code == 2
    assert words in result.stderr


def test_every_column_of_a_real_xdump_selects_by_the_servers_own_number():
    capture = shared("data/empire/wolfpack-polling/selections.txt").read_text()

    def table(title):
        rows = capture.split(f"XDUMP {title} ")[1].split("\n/")[0].splitlines()[1:]
        return [row.split() for row in rows]

    position = warroom.loads(capture)[0]
    rows = table("sect")
    for number, (name, *_) in enumerate(table("meta sect")):
        if "des" not in name:
            highest = max(int(row[number]) for row in rows)
            wanted = {(int(row[1]), int(row[2])) for row in rows if int(row[number]) == highest}
            found = position.select(f"* ?{name[1:-1]}={highest}").sectors
            assert {(sector.x, sector.y) for sector in found} == wanted, name


def test_a_selection_narrows_statistics_and_what_is_written():
    stats = json.loads(
        run("stats", "-", "--sectors", "0,-9:9", "--format", "json", input=DUMP).stdout
    )
    assert stats["records"][0]["rows"][0]["civilians"] == 170
    written = run("convert", "-", "--to", "amiga-dump", "--sectors", "*/f", input=DUMP).stdout
    assert written == amiga(SECTORS[0, 0])
    assert "No sector is selected" in run("show", "-", "--sectors", "9,9", input=DUMP).stdout
