"""No command destroys an input, and the exit status says what was done."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import warroom
from warroom import diplomacy

from support import COUNTRY, DEMO, SAMPLES, WAR_DAT, WAR_LOG, demo_json, run

WARROOM = [sys.executable, "-m", "warroom"]
ADJUDICATE = [*WARROOM, "diplomacy", "adjudicate", "map.txt", "orders.txt", "-o", "map.txt"]
MAP = f"{diplomacy.start()}\n"
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full or /proc")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("map.txt").write_text(MAP)
    # This letter gets a warning.
    Path("orders.txt").write_text("A Par - Brugundy\n")


def with_extra_key_in_state():
    game = demo_json()
    game["phases"][0]["state"]["influence"] = {"FRANCE": ["GAS"]}
    return json.dumps(game).encode()


@pytest.mark.parametrize(
    "content",
    [
        WAR_DAT.read_bytes(),
        b"My notes on the war.\n" + COUNTRY.read_bytes(),
        (SAMPLES / "synthetic" / "webdiplomacy.json").read_bytes(),
        (SAMPLES / "synthetic" / "judge.txt").read_bytes(),
        with_extra_key_in_state(),
        f"Dear all,\n\n{MAP}".encode(),
    ],
    ids=["passwords", "capture", "site", "mail", "extra key", "letter"],
)
def test_convert_does_not_replace_its_input_with_less(content):
    Path("input").write_bytes(content)
    result = run("convert", "input", "--to", "json", "-o", "input")
    assert (result.exit_code, Path("input").read_bytes()) == (2, content)
    assert "would lose some of what it holds" in result.stderr


@pytest.mark.parametrize("source", [Path("map.txt"), WAR_LOG, SAMPLES / "v1" / "game.json"])
def test_convert_replaces_an_input_that_it_holds_whole(source):
    shutil.copy(source, "input")
    assert run("convert", "input", "--to", "json", "-o", "input").exit_code == 0
    assert list(warroom.load("input")) == list(warroom.load(source))


def test_a_file_on_standard_input_is_an_input():
    shutil.copy(DEMO, "game.json")
    with Path("game.json").open() as game:
        command = [*WARROOM, "show", "-", "-o", "game.json"]
        assert subprocess.run(command, stdin=game, capture_output=True).returncode == 2
    assert Path("game.json").read_bytes() == DEMO.read_bytes()


@pytest.mark.parametrize(
    "text", [f"Dear all,\n\n{MAP}", f"{MAP}\nA Par - Bur\n", "Fall 1901\nItaly: A Rom"]
)
def test_adjudicate_does_not_drop_the_text_around_its_map(text):
    Path("map.txt").write_text(text)
    assert run(*ADJUDICATE[3:]).exit_code == 2
    assert Path("map.txt").read_text() == text


@pytest.mark.parametrize("style", ["full", "compact", "glance", "inline", "atlas", "list"])
def test_adjudicate_replaces_a_map_that_is_alone(style):
    run("diplomacy", "new", "--style", style, "-o", "map.txt")
    assert run(*ADJUDICATE[3:], "--style", style).exit_code == 0
    assert warroom.load("map.txt", strict=True)[-1].unit_at("Burgundy")


@pytest.mark.parametrize(
    "command", ["diplomacy new -o map.txt", "diplomacy play map.txt orders.txt"]
)
def test_a_write_protected_file_is_not_replaced(command):
    Path("map.txt").chmod(0o444)
    result = run(*command.split(), "--style", "compact")
    assert (result.exit_code, result.stdout, Path("map.txt").read_text()) == (2, "", MAP)
    assert "write-protected" in result.stderr


def full_disk():
    return Path("/dev/full").open("w")


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return os.fdopen(writer, "w")


@needs_linux
@pytest.mark.parametrize("open_output", [full_disk, closed_pipe])
@pytest.mark.parametrize(
    "command", [ADJUDICATE, [*WARROOM, "diplomacy", "play", "map.txt", "orders.txt"]]
)
def test_the_map_does_not_advance_if_the_report_is_lost(command, open_output):
    with open_output() as output:
        result = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, Path("map.txt").read_text()) == (2, MAP)
    assert "Exception" not in result.stderr


@needs_linux
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "pipe"])
def test_a_command_goes_on_without_standard_error(redirection):
    with closed_pipe() as pipe:
        script = '"$@"' if redirection == "pipe" else f'"$@" {redirection}'
        command = ["sh", "-c", script, "sh", *ADJUDICATE]
        result = subprocess.run(command, stdout=subprocess.PIPE, stderr=pipe, text=True)
    assert (result.returncode, "warning" in result.stdout) == (0, False)
    assert warroom.load("map.txt")[-1].unit_at("Burgundy")


def test_a_folder_that_cannot_be_read_is_an_error(monkeypatch):
    Path("locked").mkdir()
    scandir = os.scandir

    # An administrator can read any folder, so the refusal is simulated.
    def refuse(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse)
    for command in ("check", "stats"):
        result = run(command, ".")
        assert (result.exit_code, "cannot read the folder" in result.stderr) == (2, True)
    with pytest.raises(warroom.ReadError, match="cannot read the folder"):
        list(warroom.load_all("."))


def start_workers():
    """Start `stats` on a stream that never ends. Return it and its workers."""
    command = [*WARROOM, "stats", "-", "--jobs", "2", "--format", "csv", "-o", "out.csv"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    deadline = time.monotonic() + 60
    while not children.read_text().split() and time.monotonic() < deadline:
        process.stdin.write(json.dumps(demo_json()).encode() + b"\n")
        process.stdin.flush()
        time.sleep(0.01)
    return process, [int(pid) for pid in children.read_text().split()]


@needs_linux
def test_a_killed_worker_gives_an_error():
    process, workers = start_workers()
    os.kill(workers[0], signal.SIGKILL)
    _, errors = process.communicate((json.dumps(demo_json()) + "\n").encode() * 60, timeout=60)
    assert (process.returncode, b"WR012" in errors, b"Traceback" in errors) == (2, True, False)
    assert sorted(path.name for path in Path().iterdir()) == ["map.txt", "orders.txt"]


@needs_linux
def test_sigterm_leaves_no_worker_and_no_file():
    process, workers = start_workers()
    process.terminate()
    process.wait(timeout=60)
    assert (process.returncode, process.communicate()[1]) == (143, b"")
    assert not [pid for pid in workers if Path(f"/proc/{pid}").exists()]
    assert sorted(path.name for path in Path().iterdir()) == ["map.txt", "orders.txt"]
