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
from warroom.diagnostics.diagnostic import Diagnostic, condensed, warning

from support import COUNTRY, DEMO, SAMPLES, WAR_DAT, WAR_LOG, demo_json, run

WARROOM = [sys.executable, "-m", "warroom"]
ADJUDICATE = [*WARROOM, "diplomacy", "adjudicate", "map.txt", "orders.txt", "-o", "map.txt"]
MAP = f"{diplomacy.start()}\n"
POSITION = json.dumps(diplomacy.start().as_dict()) + "\n"
GAME = json.dumps(demo_json()) + "\n"
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full or /proc")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A user's output is buffered, so a write that failed is tried again at exit.
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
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
        f"{GAME}My notes\n".encode(),
        f"My notes\n{GAME}{GAME}".encode(),
        (SAMPLES / "pictures-v1" / "position.svg").read_bytes(),
    ],
    ids=["passwords", "capture", "site", "mail", "key", "letter", "below", "above", "picture"],
)
def test_convert_does_not_replace_its_input_with_less(content):
    Path("input").write_bytes(content)
    result = run("convert", "input", "--to", "json", "-o", "input")
    assert (result.exit_code, Path("input").read_bytes()) == (2, content)
    assert "would lose some of what it holds" in result.stderr


@pytest.mark.parametrize(
    "source",
    [
        Path("map.txt"),
        WAR_LOG,
        SAMPLES / "v1" / "game.json",
        SAMPLES / "v1" / "position.json",
        SAMPLES / "v1" / "globalwar-position.json",
        SAMPLES / "v1" / "amiga-dump.log",
    ],
    ids=lambda path: path.name,
)
def test_convert_replaces_an_input_that_it_holds_whole(source):
    shutil.copy(source, "input")
    assert run("convert", "input", "--to", "json", "-o", "input").exit_code == 0
    assert list(warroom.load("input")) == list(warroom.load(source))


@pytest.mark.parametrize("style", ["compact", "glance", "inline", "list"])
def test_convert_replaces_a_map_in_another_style(style):
    run("diplomacy", "new", "--style", style, "-o", "map.txt")
    assert run("convert", "map.txt", "--to", "json", "-o", "map.txt").exit_code == 0
    assert warroom.load("map.txt", format="json")[0] == diplomacy.start()


def test_convert_replaces_its_standard_input_and_takes_options():
    shutil.copy(DEMO, "game.json")
    with Path("game.json").open() as game:
        command = [*WARROOM, "convert", "-", "--rules", "1971", "--to", "json", "-o", "game.json"]
        subprocess.run(command, stdin=game, check=True)
    assert "format_version" in json.loads(Path("game.json").read_text())


@pytest.mark.parametrize(
    ("command", "victim"),
    [
        ("show top.map -o board.txt", "board.txt"),
        ("stats top.map --jobs 2 -o board.txt", "board.txt"),
        ("diplomacy new --from top.map -o board.txt", "board.txt"),
        ("diplomacy layout top.map --effort 0.01 -o top.svg", "top.svg"),
        ("globalwar bulletin . -o link.txt", "WAR01.DAT"),
        ("show WAR01.LOG --data WAR01.DAT -o link.txt", "WAR01.DAT"),
        ("stats . --jobs 2 -o link.txt", "WAR01.DAT"),
        ("convert site --to json -o site/1901_spring.json", "site/1901_spring.json"),
        ("show site -o site/1905_fall.json", "site/1905_fall.json"),
        ("stats site --jobs 2 -o site/1905_fall.json", "site/1905_fall.json"),
    ],
)
def test_every_file_that_is_read_is_an_input(command, victim):
    shutil.copy(SAMPLES / "synthetic" / "board.map", "board.txt")
    Path("top.map").write_text("USE board.txt\n")
    Path("top.svg").write_text('<svg><PROVINCE name="cra"><UNIT x="1" y="2"/></PROVINCE></svg>')
    shutil.copytree(SAMPLES / "synthetic" / "backstabbr", "site")
    # The reader stops at the gap, before it has opened the last of these.
    for year in (1904, 1905):
        shutil.copy("site/1901_spring.json", f"site/{year}_fall.json")
    shutil.copy(WAR_LOG, "WAR01.LOG")
    shutil.copy(WAR_DAT, "WAR01.DAT")
    Path("link.txt").symlink_to("WAR01.DAT")
    before = Path(victim).read_bytes()
    result = run(*command.split())
    assert (result.exit_code, Path(victim).read_bytes()) == (2, before)
    assert "this file is an input" in result.stderr


@pytest.mark.parametrize(
    "command",
    [
        "stats site -o site/centres.csv",
        "stats site --jobs 2 -o site/centres.json",
        "replay site -o site/game.html",
        "diplomacy new -o standard",
    ],
)
def test_an_earlier_output_is_not_an_input(command):
    shutil.copytree(SAMPLES / "synthetic" / "backstabbr", "site")
    assert [run(*command.split()).exit_code for _ in range(2)] == [0, 0]


@needs_linux
def test_standard_output_by_its_name_is_not_replaced():
    with Path("orders.txt").open("a") as log:
        subprocess.run([*WARROOM, "show", "map.txt", "-o", "/dev/stdout"], stdout=log, check=True)
    assert Path("orders.txt").read_text() == f"A Par - Brugundy\n{MAP}"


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


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (POSITION, 0),
        (warroom.dumps(warroom.loads(MAP)), 0),
        (warroom.dumps(warroom.loads(MAP), "dipnet"), 0),
        (POSITION * 2, 2),
        (f"{POSITION}My notes\n", 2),
        (POSITION.replace("{", '{"notes": "mine", ', 1), 2),
        (GAME, 2),
    ],
    ids=["position", "record", "dipnet", "two", "notes", "extra key", "game"],
)
def test_adjudicate_replaces_json_only_if_it_is_just_a_position(text, status):
    Path("now.json").write_text(text)
    result = run("diplomacy", "adjudicate", "now.json", "--at", "start", "-o", "now.json")
    assert (result.exit_code, Path("now.json").read_text() == text) == (status, status == 2)


def test_a_map_that_is_kept_because_of_errors_is_said_to_be():
    Path("orders.txt").write_text("A Par - Qqqqq\n")
    result = run(*ADJUDICATE[3:])
    assert (result.exit_code, Path("map.txt").read_text()) == (2, MAP)
    assert "because of the errors" in result.stderr


def test_the_game_is_not_a_letter_under_another_name():
    os.link("map.txt", "link.txt")
    result = run("diplomacy", "play", "map.txt", "orders.txt", "link.txt")
    assert (result.exit_code, "cannot also be a letter" in result.stderr) == (2, True)


@pytest.mark.parametrize("command", ["play map.txt -o report.txt", "edit map.txt remove A Par"])
def test_nothing_is_published_if_the_game_cannot_be_saved(command, monkeypatch):
    def refuse(source, draft):
        raise OSError(28, "No space left on device")

    # Only the game file exists already, so only its draft is given a mode.
    monkeypatch.setattr(shutil, "copymode", refuse)
    result = run("diplomacy", *command.split())
    assert (result.exit_code, result.stdout, Path("report.txt").exists()) == (2, "", False)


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


@pytest.mark.parametrize("command", ["adjudicate", "play"])
def test_the_next_position_in_json_reads_back(command):
    run("diplomacy", command, "map.txt", "orders.txt", "-o", "next.json")
    assert warroom.load("next.json", strict=True)[0].unit_at("Burgundy")


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="it needs root")
def test_a_replaced_file_keeps_its_owner():
    os.chown("map.txt", 1234, 5678)
    assert run(*ADJUDICATE[3:]).exit_code == 0
    assert (Path("map.txt").stat().st_uid, Path("map.txt").stat().st_gid) == (1234, 5678)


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


@needs_linux
@pytest.mark.parametrize(
    "words",
    ["show --bad 2>/dev/full", "show --bad 2>&-", "--help >/dev/full", "show --help >/dev/full"],
)
def test_help_and_usage_that_cannot_be_printed(words):
    result = subprocess.run(["sh", "-c", f'"$@" {words}', "sh", *WARROOM], capture_output=True)
    assert (result.returncode, result.stdout, b"Exception" in result.stderr) == (2, b"", False)


def test_an_error_is_not_hidden_by_a_hundred_warnings():
    kept = condensed([warning("A", "odd")] * 150 + [Diagnostic("B", "wrong")])
    assert kept[99:] == [Diagnostic("B", "wrong (and 51 more problems)")]


def test_check_finds_an_error_after_its_reader_has_stopped():
    Path("warning.json").write_text(POSITION.replace('"A PAR"', '"A PAR", "A GAS"'))
    Path("error.txt").write_text(MAP.replace("3/3", "4/3", 1))
    with closed_pipe() as pipe:
        for names, status in ((["warning.json"], 0), (["warning.json", "error.txt"], 1)):
            assert subprocess.run([*WARROOM, "check", *names], stdout=pipe).returncode == status


def test_a_folder_that_cannot_be_read_is_an_error(monkeypatch):
    Path("locked").mkdir()
    scandir = os.scandir

    # An administrator can read any folder, so the refusal is simulated.
    def refuse(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse)
    for command in ("check .", "stats .", "show locked"):
        result = run(*command.split())
        assert (result.exit_code, "cannot read the folder" in result.stderr) == (2, True)
    with pytest.raises(warroom.ReadError, match="cannot read the folder"):
        list(warroom.load_all("."))


def start_workers(*prefix):
    """Start `stats` on a stream that never ends. Return it and its workers."""
    command = [*prefix, *WARROOM, "stats", "-", "--jobs", "2", "--format", "csv", "-o", "out.csv"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    deadline = time.monotonic() + 60
    while not children.read_text().split() and time.monotonic() < deadline:
        process.stdin.write(GAME.encode())
        process.stdin.flush()
        time.sleep(0.01)
    return process, [int(pid) for pid in children.read_text().split()]


@needs_linux
def test_a_killed_worker_gives_an_error():
    process, workers = start_workers()
    os.kill(workers[0], signal.SIGKILL)
    _, errors = process.communicate(GAME.encode() * 60, timeout=60)
    assert (process.returncode, b"WR012" in errors, b"Traceback" in errors) == (2, True, False)
    assert sorted(path.name for path in Path().iterdir()) == ["map.txt", "orders.txt"]


@needs_linux
@pytest.mark.parametrize(("name", "status"), [("TERM", 143), ("HUP", 129), ("INT", 130)])
def test_a_signal_leaves_no_worker_and_no_file(name, status):
    # The tests themselves may be running with a signal ignored.
    process, workers = start_workers("env", "--default-signal")
    process.send_signal(signal.Signals[f"SIG{name}"])
    process.wait(timeout=60)
    assert (process.returncode, process.communicate(timeout=20)[1]) == (status, b"")
    assert not [pid for pid in workers if Path(f"/proc/{pid}").exists()]
    assert sorted(path.name for path in Path().iterdir()) == ["map.txt", "orders.txt"]


@needs_linux
def test_nohup_is_respected():
    process, workers = start_workers("env", "--ignore-signal=HUP")
    for pid in (process.pid, *workers):
        os.kill(pid, signal.SIGHUP)
    process.communicate(GAME.encode(), timeout=60)
    assert (process.returncode, Path("out.csv").exists()) == (0, True)


@needs_linux
def test_workers_end_when_the_command_is_killed():
    process, _ = start_workers()
    process.kill()
    # The workers share standard error, so it ends only when they have all gone.
    assert process.communicate(timeout=20)[1] == b""
