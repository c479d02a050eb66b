"""`-o` can be given more than once."""

import os
import shutil
import subprocess
import sys

import pytest

from warroom import diplomacy

from support import COUNTRY, DEMO, SAMPLES, run, written

ORDERS = SAMPLES / "synthetic" / "orders.txt"


@pytest.mark.parametrize(
    ("command", "names"),
    [
        (["show", DEMO], ["a.txt", "b.json", "c.svg"]),
        (["replay", DEMO, "--to", "F1901M"], ["a.txt", "b.html", "c.gif", "d.ans"]),
        (["stats", DEMO], ["a.txt", "b.csv", "c.json"]),
        (["convert", DEMO, "--to", "json"], ["a.json", "b.json.gz"]),
        (["convert", DEMO, "--to", "csv"], ["a.csv", "b.csv"]),
        (["diplomacy", "new"], ["a.txt", "b.png"]),
        (["diplomacy", "adjudicate", DEMO, "--at", "start"], ["a.txt", "b.json", "c.svg"]),
        (["diplomacy", "layout", SAMPLES / "isles.txt", "--effort", "0.01"], ["a.txt", "b.svg"]),
        (["empire", "dump", COUNTRY, "0,0"], ["a.txt", "b.txt"]),
    ],
)
def test_each_file_is_what_it_would_be_alone(command, names, tmp_path):
    flags = [word for name in names for word in ("-o", tmp_path / name)]
    assert run(*command, *flags).exit_code == 0
    for name in names:
        alone = written(tmp_path / f"alone-{name}", *command)
        assert (tmp_path / name).read_bytes() == alone.read_bytes()


@pytest.mark.parametrize(
    "command", [["show", DEMO], ["diplomacy", "adjudicate", DEMO, ORDERS, "--at", "start"]]
)
def test_a_dash_prints_the_result_as_well(command, tmp_path):
    result = run(*command, "-o", tmp_path / "map.txt", "-o", "-")
    assert result.stdout == run(*command).stdout
    assert result.stdout.endswith((tmp_path / "map.txt").read_text())


@pytest.mark.parametrize("rest", [["-o", "map.doc"], ["-o", "map.json", "--around", "PAR"]])
def test_nothing_is_written_if_one_output_is_impossible(rest, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("show", DEMO, "-o", "map.txt", *rest).exit_code == 2
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("bad_name", ["absent/b.txt", "folder.txt", "input.txt"])
@pytest.mark.parametrize(
    "command", [["show"], ["replay"], ["stats"], ["convert", "--to", "csv"]], ids=" ".join
)
def test_nothing_is_written_if_one_file_cannot_be(command, bad_name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(DEMO, "input.txt")
    (tmp_path / "folder.txt").mkdir()
    (tmp_path / "old.txt").write_text("old")
    names = ["-", "new.txt", "old.txt", bad_name, "last.txt"]
    result = run(*command, "input.txt", *[word for name in names for word in ("-o", name)])
    assert (result.exit_code, result.stdout) == (2, "")
    assert bad_name in result.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"folder.txt", "input.txt", "old.txt"}
    assert (tmp_path / "old.txt").read_text() == "old"


def test_no_story_is_written_if_its_animation_fails(tmp_path):
    outputs = ["-o", tmp_path / "a.txt", "-o", tmp_path / "a.gif"]
    assert run("replay", DEMO, "--around", "Atlantis", *outputs).exit_code == 2
    assert list(tmp_path.iterdir()) == []


def test_a_closed_pipe_loses_no_file(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "warroom", "show", DEMO, "-o", "-", "-o", tmp_path / "a.txt"]
    subprocess.run(command, stdout=writing, check=True)
    os.close(writing)
    assert (tmp_path / "a.txt").read_text() == run("show", DEMO).stdout


def test_a_story_may_go_with_a_styled_page(tmp_path):
    story, page = tmp_path / "story.txt", tmp_path / "game.html"
    assert run("replay", DEMO, "--style", "compact", "-o", story, "-o", page).exit_code == 0
    assert story.read_text() == run("replay", DEMO).stdout


def test_a_game_does_not_move_on_if_another_file_cannot_be_written(tmp_path):
    game = written(tmp_path / "game.txt", "diplomacy", "new")
    play = ["diplomacy", "adjudicate", game, "-", "-o", game, "-o"]
    assert run(*play, tmp_path / "absent" / "map.svg", input="A Par - Bur").exit_code == 2
    assert diplomacy.load(game)[0].phase == "S1901M"
    assert run(*play, tmp_path / "map.svg", input="A Par - Bur").exit_code == 0
    assert diplomacy.load(game)[0].phase == "F1901M"
