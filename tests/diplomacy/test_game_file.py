"""The game file: what `play`, `edit` and `undo` keep, and what keeps the file safe."""

import subprocess
import sys
from pathlib import Path

import pytest

import warroom
from warroom import diplomacy
from warroom.outputs.locking import locked

from game_master import (
    FALL,
    ROSTER,
    SPRING,
    game_with,
    last_position,
    play,
    played,
    summary,
    type_in,
    write,
)
from support import SAMPLES, run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


# Undo


def as_saved(text, way):
    if way == "with notes":
        return f"Deadline on Friday.\n\n{text}\nAsk about the ice.\n".encode()
    if way == "quoted":
        return "".join(f"> {line}\n" for line in text.splitlines()).encode()
    if way == "no final newline":
        return text.rstrip().encode()
    if way == "in words":
        return b"Spring 1901\nFrance: A Par, A Mar; centres Par, Mar\nGermany: A Mun; centres Mun\n"
    return text.replace("\n", "\r\n").encode(way) if way != "as it is" else text.encode()


@pytest.mark.parametrize(
    "way",
    [
        "as it is",
        "with notes",
        "quoted",
        "no final newline",
        "in words",
        "utf-8-sig",
        "utf-16",
        "cp1252",
    ],
)
def test_undo_restores_the_file_byte_for_byte(way):
    game = game_with("Game: H\xe9ron\nrules :  1971")
    game.write_bytes(as_saved(game.read_text("utf-8"), way))
    versions = []
    steps = [
        lambda: play(SPRING),
        lambda: run(
            "diplomacy",
            "edit",
            game,
            "remove A Spa",
            "France: F Bre" if way == "in words" else "give Bel to Italy",
        ),
        lambda: play(FALL, "--style", "compact"),
    ]
    for step in steps:
        versions.append(game.read_bytes())
        assert step().exit_code == 0
        assert run("check", "--strict", game).exit_code == 0
    if way == "with notes":
        assert game.read_text("utf-8").startswith("Deadline on Friday.\n\nBoard: standard\nGame: H")
    for version in reversed(versions):
        assert run("diplomacy", "undo", game).exit_code == 0
        assert game.read_bytes() == version
    assert run("diplomacy", "undo", game).exit_code == 2


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.rstrip(),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: data.replace(b"\n", b"\r\r\n"),
        lambda data: data.replace(b"\n", b"\r\n", 3),
        lambda data: data.replace(b"\n", b"\r\n", 90),
    ],
)
def test_undo_restores_the_line_endings_of_a_history(resave):
    game = game_with("Game: Heron")
    played(SPRING)
    old = resave(game.read_bytes())
    game.write_bytes(old)
    played(FALL)
    assert last_position().phase == "W1901A"
    assert run("diplomacy", "undo", game).exit_code == 0
    assert game.read_bytes() == old


def test_undo_keeps_a_setting_that_was_typed_in_later():
    game = game_with()
    played(SPRING, "--style", "compact")
    type_in("Game: Heron")
    assert run("diplomacy", "undo", game).exit_code == 0
    assert game.read_text() == str(diplomacy.start()).replace("\n", "\nGame: Heron\n", 1) + "\n"


@pytest.mark.parametrize(
    "options",
    [
        ["--style", "compact", "--owners", "letters"],
        ["--style", "glance"],
        ["--style", "inline"],
        ["--style", "atlas"],
        ["--style", "list"],
        ["--border", "plain", "--mark-coasts"],
        ["--border", "none"],
    ],
    ids=" ".join,
)
def test_the_drawing_options_stay_chosen(options):
    game = game_with("", *options)
    played(SPRING, "-o", "report.txt")
    shown = run("show", game, *options).stdout
    assert game.read_text().startswith(shown)
    assert Path("report.txt").read_text().endswith(shown)
    assert "|Board" not in game.read_text()
    assert len(warroom.load("report.txt", strict=True)) == 2


def test_a_style_that_cannot_be_read_back_is_kept_as_a_setting():
    write("game.txt", (SAMPLES / "v1" / "variant.txt").read_text())
    assert run("diplomacy", "play", "game.txt", "--style", "list").exit_code == 0
    assert "No orders received." in run("diplomacy", "play", "game.txt", "-o", "report.txt").stdout
    assert "Style: list\n" in Path("game.txt").read_text()
    assert "Key:" not in Path("report.txt").read_text()
    assert len(warroom.load("game.txt", strict=True)) == 3


def test_the_rules_stay_chosen():
    game_with("", "--rules", "1971")
    assert "by the 1971 rules" in played(SPRING).stdout
    assert "by the 1971 rules" in run("diplomacy", "adjudicate", "game.txt").stdout


# Safety

KILLER = """
import os, sys
from warroom.cli import main

steps = int(sys.argv.pop(1))
def kill_at_a_step(event, arguments):
    global steps
    is_writing = event == "open" and "x" in str(arguments[1])
    if is_writing or event in ("os.rename", "os.chmod", "os.remove", "shutil.copymode"):
        steps -= 1
        if steps < 0:
            os._exit(9)
sys.addaudithook(kill_at_a_step)
main()
"""


def test_a_killed_play_leaves_the_old_game_or_the_new_one():
    game = game_with()
    old = game.read_bytes()
    played(SPRING)
    new = game.read_bytes()
    found = []
    for step in range(30):
        game.write_bytes(old)
        Path("report.txt").unlink(missing_ok=True)
        arguments = [str(step), "diplomacy", "play", "game.txt", "letter.txt", "-o", "report.txt"]
        status = subprocess.run(
            [sys.executable, "-c", KILLER, *arguments], capture_output=True
        ).returncode
        found.append((game.read_bytes(), status))
        assert game.read_bytes() == old or Path("report.txt").exists()
        if status == 0:
            break
    assert set(found) == {(old, 9), (new, 9), (new, 0)}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_the_game_does_not_move_on_if_the_report_is_lost():
    game = game_with()
    old = game.read_bytes()
    assert play(SPRING, "-o", "absent/report.txt").exit_code == 2
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "warroom", "diplomacy", "play", "game.txt", "letter.txt"]
        assert subprocess.run(command, stdout=full, stderr=subprocess.DEVNULL).returncode != 0
    assert game.read_bytes() == old


def test_a_second_run_at_once_is_refused():
    game = game_with()
    old = game.read_bytes()
    with locked("game.txt"):
        result = play(SPRING)
    assert (result.exit_code, game.read_bytes()) == (2, old)
    assert "another command is changing this file" in result.stderr


def test_an_unreadable_order_stops_play_unless_it_is_forced():
    game = game_with()
    old = game.read_bytes()
    result = play("France\nA Par - Xyz\nA Mar - Spa")
    assert (result.exit_code, result.stdout, game.read_bytes()) == (1, "", old)
    assert "Xyz" not in played("France\nA Par - Xyz\nA Mar - Spa", "--force").stdout
    assert last_position().unit_at("Spain")


@pytest.mark.parametrize(
    "command",
    [
        "show game.txt",
        "replay game.txt",
        "convert game.txt --to json",
        "diplomacy new",
        "diplomacy adjudicate game.txt",
        "diplomacy play game.txt",
        "stats game.txt",
    ],
)
def test_no_output_replaces_a_history(command):
    game = game_with()
    played(SPRING)
    old = game.read_bytes()
    assert run(*command.split(), "-o", game).exit_code == 2
    assert game.read_bytes() == old


def test_adjudicate_does_not_drop_the_settings_of_a_map():
    game = game_with(ROSTER)
    assert run("diplomacy", "adjudicate", game, "-o", game).exit_code == 2


@pytest.mark.parametrize(
    ("old", "new", "at_fault"),
    [
        ("A MUN - RUH: moves.", "A MUN - BUR: moves.", "A PAR - BUR: moves."),
        ("A MUN - RUH: moves.", "A MUN - MOS: moves.", "A MUN - MOS"),
        ("A MAR - SPA: moves.", "A MAR - SPA: bounced.", "A MAR - SPA"),
        ("A RUH - HOL: moves.", "A RUH - KIE please", "A RUH - KIE"),
        ("A BUR - BEL: moves.", "A BUR - PIC: moves.", "A BUR - PIC"),
        ("Results of Fall 1901", "Results of Fall 1902", "Results of Fall 1902"),
        ("Phase: Winter 1901 Adjustments", "Phase: Spring 1902 Movement", "Phase: Spring 1902"),
        ("History, format 1", "History, format 2", "History, format 2"),
    ],
)
def test_a_hand_edit_is_reported_with_its_line(old, new, at_fault):
    game = game_with()
    played(SPRING)
    played(FALL)
    text = game.read_text().replace(old, new)
    write("game.txt", text)
    number = text[: text.index(at_fault)].count("\n") + 1
    result = play("France\nBuild A Par")
    assert (result.exit_code, game.read_text()) == (2, text)
    assert f"game.txt:{number}:" in result.stderr
    assert run("check", game).exit_code != 0


def test_a_game_whose_map_is_lost_can_still_be_shown():
    game = game_with()
    played(SPRING)
    shown = run("show", game).stdout
    write("game.txt", "Board: standard\n\nHistory" + game.read_text().partition("History")[2])
    result = run("show", game)
    assert (result.exit_code, result.stdout) == (1, shown)


@pytest.mark.parametrize(
    "setting", ["Rules: 1999", "Player: Narnia a@b.c", "Player: France", "Result: draw (France)"]
)
def test_a_setting_that_cannot_be_read_stops_play(setting):
    game_with(setting)
    result = play(SPRING)
    assert (result.exit_code, "game.txt:2:" in result.stderr) == (2, True)


# What is written can be read


def test_a_build_that_is_waived_by_order_beside_one_by_default():
    game_with()
    for letter in (SPRING, FALL, "France\nWaive"):
        played(letter)
    assert warroom.load("game.txt", strict=True).turns[2].orders["FRANCE"] == ("WAIVE",)


def test_a_neutral_unit_may_be_dislodged():
    write("game.txt", (SAMPLES / "v1" / "own-board.txt").read_text())
    assert "Neutral" not in played("Crag - Moor").stdout
    assert run("diplomacy", "edit", "game.txt", "Highlands: A Port").exit_code == 0
    assert "Neutral" in played("Moor - Vale\nPort S Moor - Vale", "-o", "report.txt").stdout
    assert summary(warroom.load("report.txt", strict=True)) == summary(warroom.load("game.txt"))[1:]


def test_a_history_that_is_cut_short_stops_play():
    game = game_with()
    played(SPRING + "Turkey\nA Con H\n")
    text = game.read_text()
    start = text.index("History, format 1") + len("History, format 1")
    # Only the fingerprints at the very end can be lost unnoticed.
    for end in [*range(start, text.index(".\n  Letters") - len(" (no order): holds"), 23), -3]:
        write("game.txt", text[:end])
        assert play(FALL).exit_code != 0, text[:end][-60:]


def test_the_game_is_not_one_of_its_letters():
    game = game_with()
    assert "cannot also be a letter" in play(SPRING, game).stderr


# Settings and notes


@pytest.mark.parametrize(
    "line",
    [
        "Playr: France dov",
        "Player France secret@example.org",
        "France: secret@example.org",
        "Player: France dov,\n  secret@example.org",
        "Rules 1971",
        "Reslt: draw",
        "Style: fancy",
    ],
)
def test_a_misspelt_setting_stops_play(line):
    game_with(line)
    result = play(SPRING)
    assert (result.exit_code, "DIP060" in result.stderr) == (2, True)
    assert "DIP060" in run("diplomacy", "orders", "game.txt", "letter.txt").stderr
    assert "secret" not in result.output


@pytest.mark.parametrize("style", ["full", "inline", "atlas", "list"])
def test_notes_are_kept_even_if_they_begin_like_settings(style):
    game = game_with("", "--style", style)
    above = "Deadline: Friday" if style == "list" else "Rules: be kind\nPlayers: see below"
    write("game.txt", f"{above}\n\n{game.read_text()}\nAsk about the ice.\n")
    played(SPRING, "--style", "compact" if style == "full" else style)
    assert game.read_text().startswith(f"{above}\n\n")
    write("game.txt", game.read_text().replace("\nAsk about the ice.", "\nThe ice is thin."))
    assert run("diplomacy", "undo", game).exit_code == 0
    assert game.read_text().endswith("\n\nThe ice is thin.\n")


def test_a_note_in_the_legend_moves_above_it():
    game = game_with("Deadline: Friday")
    old = game.read_text()
    played(SPRING)
    assert game.read_text().startswith("Deadline: Friday\n\nBoard: standard\nPhase: Fall")
    assert run("diplomacy", "undo", game).exit_code == 0
    assert game.read_text() == old


@pytest.mark.parametrize("line", ["Game: Heron", "Result: we shall see", "Players: 7", "Rules: no"])
def test_a_letter_around_a_map_has_no_settings(line):
    picture = str(diplomacy.start())
    for text in (f"Hi,\n{line}\n{picture}", picture.replace("nobody\n", f"nobody\n{line}\n")):
        record = warroom.loads(text)
        assert (record.id, record.diagnostics, record[-1]) == (None, (), diplomacy.start())


@pytest.mark.parametrize(
    "line", ["Player: Italy secret", "Italy: secret@example.org", "Result: draw"]
)
def test_a_setting_at_the_end_of_the_file_is_reported(line):
    game = game_with()
    played(SPRING)
    write("game.txt", f"{game.read_text()}{line}\n")
    result = play(FALL)
    assert (result.exit_code, "move it to the top" in result.stderr) == (2, True)
    assert "secret" not in result.output
    assert warroom.load(game)[-1].phase == "F1901M"
