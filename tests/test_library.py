"""What the library does alike for every game: typed loading, sequences and wrong arguments."""

import gzip
import pickle
import runpy
import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy
import pytest

import warroom
from warroom import diplomacy, empire, globalwar

from support import COUNTRY, DEMO, MAP_STYLES, ROOT, SAMPLES, WAR_DAT, WAR_LOG, demo

STORED = SAMPLES / "v1"
FILES = {
    diplomacy: [DEMO, STORED / "full.txt", SAMPLES / "synthetic" / "judge.txt"],
    globalwar: [WAR_LOG, WAR_DAT, STORED / "globalwar-full.txt", STORED / "globalwar-game.json"],
    empire: [COUNTRY, SAMPLES / "synthetic" / "wolfpack-dump.txt", STORED / "empire-amiga.json"],
}
each_game = pytest.mark.parametrize("game", FILES, ids=lambda game: game.__name__)


def test_the_typed_script_runs(capsys):
    runpy.run_path(str(ROOT / "tests" / "user_script.py"))
    printed = capsys.readouterr().out.splitlines()
    assert printed == ["A PAR - BUR", "diplomacy", "globalwar", "empire", "diplomacy"]


def test_the_bot_builders_script_runs(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text(warroom.dumps(demo().play({}), "dipnet"))
    names = runpy.run_path(str(ROOT / "tests" / "bot_script.py"))
    printed = capsys.readouterr().out.splitlines()
    assert printed[1:3] == ["A PAR move BUR A PAR - BUR", "['moved', 'held', 'held']"]
    assert printed[3].startswith("{'AUSTRIA': 3, 'ENGLAND': 3, 'FRANCE': 1, 'GERMANY': 2,")
    assert names["page"].lower().startswith(b"<!doctype html>")


@each_game
def test_each_game_loads_its_own_files(game):
    for file in FILES[game]:
        expected = warroom.load(file)
        assert type(expected) is game.Game
        assert game.load(file) == game.loads(file.read_bytes()) == expected
        assert list(game.load_all(file)) == [expected]


@each_game
def test_each_game_refuses_the_files_of_the_others(game):
    others = [file for other, files in FILES.items() if other is not game for file in files]
    for file in others:
        with pytest.raises(warroom.ReadError) as caught:
            game.load(file)
        assert caught.value.diagnostics[0].code == "WR002", file


@pytest.mark.parametrize("style", MAP_STYLES)
def test_diplomacy_knows_a_map_of_global_war(style):
    with pytest.raises(warroom.ReadError, match="this is a map of Global War"):
        diplomacy.loads(globalwar.load(WAR_LOG)[-1].draw(style))


@pytest.fixture
def mixed_folder(tmp_path):
    """Every game's files, each game in a subfolder, among files that hold no record."""
    for game, files in FILES.items():
        (tmp_path / game.__name__).mkdir()
        for number, file in enumerate(files):
            shutil.copy(file, tmp_path / game.__name__ / f"{number}{file.suffix}")
    (tmp_path / "README").write_text("These are our games.")
    (tmp_path / "scores.json").write_text('{"France": 3}')
    (tmp_path / "empty").touch()
    shutil.copy(DEMO, tmp_path / ".hidden.json")
    return tmp_path


@each_game
def test_each_game_finds_its_own_records_in_a_folder(game, mixed_folder):
    assert list(game.load_all(mixed_folder)) == [game.load(file) for file in FILES[game]]


def test_a_folder_is_read_in_order_of_name(mixed_folder):
    found = [record.game for record in warroom.load_all(str(mixed_folder))]
    assert found == ["diplomacy"] * 3 + ["empire"] * 3 + ["globalwar"] * 4


def test_damage_in_a_folder_is_raised_after_the_last_record(tmp_path):
    line = warroom.dumps(demo())
    (tmp_path / "a.json").write_text(line[:500])
    (tmp_path / "b.jsonl").write_text(f'{line}{{"not": "a game"}}\n{line}')
    (tmp_path / "c.json.gz").write_bytes(gzip.compress(line.encode())[:200])
    (tmp_path / "d.json").write_text(line)
    found = []
    with pytest.raises(warroom.ReadError) as caught:
        found.extend(diplomacy.load_all(tmp_path))
    assert found == [demo()] * 3
    names = [Path(one.file).name for one in caught.value.diagnostics]
    assert names == ["a.json", "b.jsonl", "c.json.gz"]
    with pytest.raises(warroom.ReadError, match=r"a\.json"):
        next(diplomacy.load_all(tmp_path, strict=True))


def test_a_folder_with_no_record_is_refused(tmp_path):
    shutil.copy(DEMO, tmp_path)
    with pytest.raises(warroom.ReadError, match="no map or saved game of Empire in this folder"):
        list(empire.load_all(tmp_path))


def test_an_error_about_one_game_names_only_its_formats():
    with pytest.raises(warroom.ReadError) as caught:
        diplomacy.loads("Dear all")
    assert "dipnet" in str(caught.value)
    assert "wolfpack" not in str(caught.value)
    with pytest.raises(warroom.WarroomError) as caught:
        empire.load(COUNTRY, format="dipnet")
    assert "amiga-dump" in str(caught.value)
    assert "judge" not in str(caught.value)


@each_game
def test_a_record_is_a_sequence(game):
    record = game.load(FILES[game][0])
    positions = list(record)
    assert isinstance(record, Sequence)
    assert isinstance(record, warroom.Record)
    assert all(isinstance(one, game.Position) for one in positions)
    assert isinstance(positions[0], warroom.Position)
    assert record[1:] == positions[1:]
    assert record[::-2] == positions[::-2]
    assert list(reversed(record)) == positions[::-1]
    assert positions[-1] in record
    assert record.index(positions[1]) == 1
    with pytest.raises(IndexError, match="has no position"):
        record[len(record)]


@each_game
def test_positions_can_be_pickled_and_hashed(game):
    position = game.load(FILES[game][0])[-1]
    copy = pickle.loads(pickle.dumps(position))
    assert {position: "found"}[copy] == "found"
    assert str(copy) == str(position)


@each_game
def test_dir_lists_the_public_names(game):
    assert set(game.__all__) <= set(dir(game))
    with pytest.raises(AttributeError, match="has no attribute 'lod'"):
        _ = game.lod


def test_the_protocols_have_only_public_members():
    for protocol in (warroom.Record, warroom.Position):
        methods = [name for name, value in vars(protocol).items() if callable(value)]
        assert [name for name in methods if name[0] == "_" and name[1] != "_"] == []


@pytest.mark.parametrize(
    "call",
    [
        lambda: warroom.load(b"game.json"),
        lambda: warroom.load(None),
        lambda: warroom.loads(DEMO),
        lambda: list(warroom.load_all(3)),
        lambda: warroom.load(DEMO, format=["json"]),
        lambda: warroom.dumps(diplomacy.start()),
        lambda: warroom.dumps(demo(), None),
        lambda: demo()["S1901M"],
        lambda: demo()[0].draw(None),
        lambda: demo()[0].draw(border=3),
        lambda: demo()[0].draw(around=3),
        lambda: demo()[0].unit_at(None),
        lambda: demo().board.neighbours(3),
        lambda: demo().board.is_coastal(["PAR"]),
        lambda: diplomacy.start(3),
        lambda: diplomacy.Game((diplomacy.Turn(diplomacy.start(), None),)).check(),
        lambda: diplomacy.Game("game.json"),
        lambda: globalwar.Game("game.log"),
        lambda: empire.Game("game.log"),
        lambda: diplomacy.Phase(1901),
        lambda: diplomacy.adjudicate(demo(), {}),
        lambda: diplomacy.adjudicate(warroom.load(WAR_LOG)[0], {}),
        lambda: diplomacy.adjudicate(diplomacy.start(), ["A PAR - BUR"]),
        lambda: diplomacy.adjudicate(diplomacy.start(), {"FRANCE": [("A PAR", "BUR")]}),
        lambda: diplomacy.adjudicate(diplomacy.start(), {"FRANCE": 3}),
        lambda: diplomacy.adjudicate(diplomacy.start(), {3: ["A PAR - BUR"]}),
        lambda: diplomacy.Position.from_units(["A PAR"]),
        lambda: diplomacy.Position.from_units({"France": [3]}),
        lambda: diplomacy.Position.from_units({"France": None}),
        lambda: diplomacy.Position.from_units({3: ["A PAR"]}),
        lambda: diplomacy.Position.from_units({}, centers=["PAR"]),
        lambda: diplomacy.Position.from_units({}, dislodged={"France": {"A PAR": 3}}),
        lambda: diplomacy.Position.from_units({}, phase=1901),
        lambda: diplomacy.Position.from_units({}, board=None),
        lambda: diplomacy.start().parse_order("France", None),
        lambda: diplomacy.start().parse_order(None, "A PAR H"),
        lambda: diplomacy.start().with_unit("France", None),
        lambda: diplomacy.start().without_unit(None),
        lambda: diplomacy.Game.start("standard"),
        lambda: diplomacy.Game.start().play(["A PAR H"]),
        lambda: warroom.render("game.json", "svg"),
        lambda: warroom.render(demo(), None),
        lambda: warroom.render(demo(), "svg", around=3),
        lambda: diplomacy.legal_orders(demo()),
        lambda: diplomacy.legal_orders(diplomacy.start(), ["FRANCE"]),
    ],
)
def test_an_argument_of_the_wrong_type_gets_a_clear_error(call):
    with pytest.raises(warroom.WarroomError, match=r"this needs .*, but was given") as caught:
        call()
    assert isinstance(caught.value, TypeError)


def test_values_from_a_data_frame_are_accepted():
    country = empire.load(COUNTRY)[-1]
    assert country.sector(2.0, numpy.int64(0)).ore == 180
    assert globalwar.odds(numpy.int64(5), numpy.int64(5)) == globalwar.odds(5, 5)
    war = globalwar.load(WAR_LOG)
    assert war.with_names(numpy.True_)[numpy.int64(1)] == war[1]
