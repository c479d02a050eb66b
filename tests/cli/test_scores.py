"""`stats --score`."""

import csv
import json

import pytest

import warroom
from warroom import diplomacy

from support import DEMO, WAR_LOG, run

STANDING = (
    "Fall 1903\nFrance: centres Par, Mar, Bre\nItaly: centres Rom, Nap\nRussia: centres Mos\n"
)


def ended(kind, *powers):
    record = json.loads(warroom.dumps(warroom.loads(STANDING), "dipnet"))
    return json.dumps(record | {"result": {"kind": kind, "powers": powers}})


def solo():
    centers = list(diplomacy.start().centers)
    return f"Completed\nTurkey: centres {', '.join(centers[:18])}\nItaly: centres {centers[18]}"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(STANDING)
    (tmp_path / "b.json").write_text(ended("draw", "FRANCE", "RUSSIA"))
    (tmp_path / "c.json").write_text(ended("concession", "ITALY"))
    (tmp_path / "d.txt").write_text(solo())
    (tmp_path / "e.txt").write_text("Fall 1903\nFrance: A Par")
    (tmp_path / "letter.txt").write_text("France: A Par - Bur")
    return "."


@pytest.mark.parametrize(
    ("file", "system", "result", "expected"),
    [
        (
            "a.txt",
            "sum-of-squares",
            "unfinished",
            {"FRANCE": 900 / 14, "ITALY": 400 / 14, "RUSSIA": 100 / 14},
        ),
        ("a.txt", "draw-size", "unfinished", dict.fromkeys(["FRANCE", "ITALY", "RUSSIA"], 100 / 3)),
        ("b.json", "sum-of-squares", "draw", {"FRANCE": 90, "RUSSIA": 10}),
        ("b.json", "draw-size", "draw", {"FRANCE": 50, "RUSSIA": 50}),
        ("c.json", "sum-of-squares", "concession", {"ITALY": 100}),
        ("d.txt", "draw-size", "solo", {"TURKEY": 100}),
        ("e.txt", "draw-size", "not scored", {}),
    ],
)
def test_one_game(folder, file, system, result, expected):
    (record,) = json.loads(run("stats", file, "--score", system, "--format", "json").stdout)[
        "records"
    ]
    assert record["result"] == result
    assert {power: score for power, score in record["scores"].items() if score} == pytest.approx(
        expected
    )


def test_an_unfinished_game_says_so(folder):
    assert run("stats", "a.txt", "--score", "sum-of-squares").stdout.splitlines()[:6] == [
        "Scores of a.txt, by sum-of-squares",
        "The game is unfinished, and is scored as it stands in Fall 1903 Movement.",
        "",
        "Power    Centres  Score",
        "France         3  64.29",
        "Italy          2  28.57",
    ]


def test_a_tournament_has_a_row_for_each_game_and_totals(folder):
    result = run("stats", folder, "--score", "draw-size", "--jobs", "2")
    assert result.exit_code == 0
    rows = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert "./b.json draw 0.00 0.00 50.00 0.00 0.00 50.00 0.00" in rows
    assert "./e.txt not scored ? ? ? ? ? ? ?" in rows
    assert "Total 0.00 0.00 83.33 0.00 133.33 83.33 100.00" in rows
    assert "who owns the centres is unknown" in result.stdout
    assert "Skipped 1 file" in result.stderr


def test_csv_and_json_have_the_same_totals(folder):
    command = ["stats", folder, "--score", "sum-of-squares", "--format"]
    *games, total = csv.DictReader(run(*command, "csv").stdout.splitlines())
    totals = json.loads(run(*command, "json").stdout)["totals"]
    assert [game["FRANCE"] for game in games[1:]] == ["90.0", "0.0", "0.0", ""]
    assert {power: float(total[power]) for power in totals} == totals
    assert sum(totals.values()) == pytest.approx(400)


def test_other_boards_and_copies_of_a_game(folder, tmp_path):
    (tmp_path / "f.txt").write_text("Board: modern\nFall 1995\nEgypt: centres Cai")
    for name in ("g.json", "h.json"):
        (tmp_path / name).write_bytes(DEMO.read_bytes())
    text = run("stats", folder, "--score", "draw-size").stdout
    assert text.count("Total") == 2
    assert "./g.json and ./h.json have the same name" in text


def test_other_games_are_not_scored():
    alone = run("stats", WAR_LOG, "--score", "draw-size")
    assert (alone.exit_code, alone.stdout) == (2, "")
    mixed = run("stats", WAR_LOG, DEMO, "--score", "draw-size")
    assert mixed.exit_code == 0
    assert "not a game of Diplomacy" in alone.stderr
    assert "not a game of Diplomacy" in mixed.stderr
