"""The built-in world, and drawing and reading maps of it."""

import csv
import json
import random
import re
import textwrap
from importlib.resources import files

import jsonschema
import msgspec
import pytest

import warroom
from warroom.globalwar.formats.json import _Record
from warroom.globalwar.maps import built_in
from warroom.globalwar.maps.decode_boxes import DecodedMap, find_world_maps
from warroom.globalwar.maps.to_board import read_countries_and_borders

import simulator
from simulator import Simulation
from support import (
    DEMO,
    MAP_STYLES,
    SAMPLES,
    WAR_DAT,
    WAR_LOG,
    diagnostics_of,
    only_diagnostic,
    run,
    shared,
    war,
)

WORLD = built_in.world()
POSITION = warroom.load(WAR_LOG).with_data(WAR_DAT).at(9)
FULL = str(POSITION)


def traced(text):
    """The board exactly as a map shows it, which is not replaced by the built-in one."""
    (found_map,), _ = find_world_maps("map", text.splitlines())
    return read_countries_and_borders(DecodedMap(found_map), WORLD.countries, None)


def test_the_world_is_the_games():
    with shared("data/globalwar/countries.tsv").open() as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    for number, name, other_name, continent, _, _, neighbours in rows:
        country = WORLD[int(number)]
        assert (country.name.rstrip("."), country.continent) == (name.rstrip("."), int(continent))
        assert WORLD.find(other_name) == country
        assert WORLD.neighbours(country.number) == [*map(int, neighbours.split())]


@pytest.mark.parametrize("style", ["full", "compact"])
def test_the_picture_has_every_border(style):
    text = POSITION.draw(style)
    assert traced(text).borders == WORLD.borders
    assert (len(WORLD.borders), len(traced(text).picture.lines)) == (83, 82)
    assert "Also adjacent: ALASK-KAMCH\n" in text
    assert [len(WORLD.continent(number)) for number in range(1, 7)] == [6, 12, 4, 7, 9, 4]
    assert all(name in text.upper() for name in ("NORTH AMERICA", "EUROPE", "ASIA", "AUSTRALIA"))


def test_no_line_touches_the_side_of_a_box():
    for line in WORLD.picture.lines:
        rows = FULL.partition("\n\n")[2].splitlines()
        for (row, column), mark in line.strokes.items():
            assert mark in "-+" or rows[row].ljust(80)[column - 1 : column + 2] == f" {mark} "


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("style", MAP_STYLES)
def test_a_map_fits_and_reads_back(seed, style):
    game = warroom.loads(
        Simulation(seed, 5, teams=seed % 2 == 1).play([2, 30, 400][seed % 3]).log()
    )
    for position in (game[0], game[-1]):
        text = position.draw(style)
        assert max(map(len, text.splitlines())) <= 78
        assert style != "glance" or (text.count("\n") < 24 and len(text) < 2000)
        letter = f"At 3:15 pm, all:\n\n{text}\n\nYours,\nthe sysop"
        for sent in (text, textwrap.indent(letter, "> ").replace("\n", "\r\n")):
            (again,) = warroom.loads(sent, strict=True)
            assert (again, again.as_dict()) == (position, position.as_dict())
        assert warroom.loads(json.dumps(position.as_dict()), strict=True)[0].draw(style) == text


@pytest.mark.parametrize("style", MAP_STYLES)
def test_a_count_too_long_for_its_box_goes_in_the_legend(style):
    position = warroom.loads(war("B 1 | D 1 5 12345 | D 1 4 123"))[-1]
    assert "12345" in position.draw(style)
    assert list(warroom.loads(position.draw(style), strict=True)) == [position]


def test_around_a_country():
    text = POSITION.draw(around="kamch")
    assert set(re.findall(r"\|([A-Z]+) ?\|", text)) == {
        "KAMCH",
        "ALASK",
        "TAIMY",
        "IRKUT",
        "MONGO",
        "JAPAN",
    }
    assert "Also adjacent: ALASK-KAMCH" in text
    assert only_diagnostic(text).code == "MAP014"
    assert "borders Brazil and Peru." in POSITION.draw("list", around="4")
    assert "could be Siam or Siberia" in run("show", WAR_LOG, "--around", "si").stderr


def test_the_list_says_what_is_unknown():
    text = warroom.loads(war("B 1 | F 5 1 4 | D 1 5 3"))[-1].draw("list")
    assert "Player 1 holds at least 2 countries with at least 3 armies." in text
    assert "Argentina with an unknown number of armies and Brazil with 3 armies" in text


@pytest.mark.parametrize(
    ("pattern", "change", "code"),
    [
        (r"\|\d=  \d\|", "|7=  1|", "MAP006"),
        (r"\|\d=  \d\|", "|1= 99|", "MAP013"),
        (r"\|\d=  \d\|", "|1=***|", "MAP010"),
        (r"\|JAPAN", "|JAPON", "MAP010"),
        (r"\|JAPAN", "|CHINA", "MAP009"),
        (r"-\|JAPAN", " |JAPAN", "MAP011"),
        ("Campaign: 9", "Campaign: nine", "MAP007"),
        (r"(?s)\n +\|MEXIC.*", "", "MAP003"),
    ],
)
def test_a_damaged_map(pattern, change, code):
    assert only_diagnostic(re.sub(pattern, change, FULL, count=1)).code == code


def test_a_board_of_ones_own(tmp_path):
    board, log = tmp_path / "board.txt", war("B 1 | A 10 2 2 21 5 | A 19 1 2 23 4")
    drawn = FULL.replace("ALASK-KAMCH", "ALASK-KAMCH, MADAG-EAUST").replace("-|JAPAN", " |JAPAN")
    board.write_text(
        "Countries: 13 BRITN G.B.\nContinents: Africa (IRAN)\n" + drawn.replace("FRANC", "BRITN")
    )
    assert "Madagascar and E. Australia" in run("check", "-", input=log).stdout
    report = run("check", "-", "--board", board, input=log).stdout
    assert ("Madagascar" in report, "Mongolia and Japan" in report) == (False, True)
    game = warroom.loads(log).with_board(board)
    assert (game[0].country(13).name, game[0].country("Iran").continent) == ("G.B.", "Africa")
    for style in ("full", "compact"):
        assert list(warroom.loads(game[-1].draw(style), strict=True)) == [game[-1]]
    assert "BRITN" in game[-1].draw("glance")
    assert warroom.loads(warroom.dumps(game)) == game
    assert run("show", WAR_LOG, "--board", DEMO).exit_code == 2


def test_an_option_of_another_game_is_named():
    assert "--names does nothing for Diplomacy" in run("show", DEMO, "--names").stderr


def test_the_demo_is_the_simulators():
    demo = simulator.demo()
    assert (WAR_LOG.read_bytes(), WAR_DAT.read_bytes()) == (demo.log(), demo.data())
    assert str(warroom.load(WAR_LOG)[-1]) in run("demo", "globalwar").stdout


@pytest.mark.parametrize("source", [WAR_DAT, WAR_LOG, SAMPLES / "v1" / "globalwar-full.txt"])
def test_a_record_follows_the_published_schema(source):
    published = json.loads((files("warroom.globalwar.formats") / "record.schema.json").read_text())
    assert published["$defs"] == json.loads(json.dumps(msgspec.json.schema(_Record)["$defs"]))
    game = warroom.load(source)
    jsonschema.validate(json.loads(warroom.dumps(game)), published)
    assert warroom.loads(warroom.dumps(game), strict=True) == game


@pytest.mark.parametrize(
    "sample", sorted((SAMPLES / "v1").glob("globalwar-*")), ids=lambda p: p.name
)
def test_what_version_1_wrote_still_opens(sample):
    position = warroom.load(sample, strict=True)[-1]
    assert (position.turn, position.players[2]) == (20, "Blue")
    assert position.country("Brazil")[3:] == (3, 1)
    assert sum(country.armies for country in position.countries) == 68


def test_no_wrong_character_in_an_atlas_goes_unreported():
    text, rng = POSITION.draw("atlas"), random.Random(1989)
    start = text.index("+-- atlas")
    for _ in range(150):
        at = rng.randrange(start, len(text))
        damaged = text[:at] + rng.choice(["", *" %x5*=?!|\n"]) + text[at + 1 :]
        if not diagnostics_of(damaged):
            assert list(warroom.loads(damaged)) == [POSITION], damaged


def test_the_atlas_of_a_board_of_ones_own_does_not_read_back():
    own = warroom.loads(FULL.replace("Board: world", "Board: flat").replace("-|JAPAN", " |JAPAN"))
    text = own[0].draw("atlas")
    assert "cannot be read back" in text
    assert only_diagnostic(text).code == "MAP014"
