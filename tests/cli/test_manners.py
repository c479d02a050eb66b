"""Exit codes, output files, pipes and start-up."""

import os
import re
import subprocess
import sys
from itertools import count

import pytest

import warroom
from warroom.cli import progress
from warroom.outputs import saving

from support import COUNTRY, DEMO, SAMPLES, demo, run, with_press

WARROOM = [sys.executable, "-m", "warroom"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["show", "absent.json"], "No such file"),
        (["check", "absent.json"], "No such file"),
        (["stats", "absent.json"], "No such file"),
        (["check", __file__], "no map or saved game"),
        (["show", DEMO, "--at", "F1909M"], "it runs from S1901M to S1903M"),
        (["show", DEMO, "--around", "Atlantis"], "no province 'Atlantis'"),
        (["show", DEMO, "--border", "x"], "is not a valid border"),
        (["show", DEMO, "-o", "map.doc"], "end the name with .txt, .json, .ans"),
        (["show", DEMO, "--game", "2"], "it holds 1 game"),
        (["show", DEMO, "--as", "ascii-map"], "WR002"),
        (["replay", DEMO, "--player", "Frnace"], "did you mean France?"),
        (["replay", DEMO, "--from", "end", "--to", "start"], "is later than"),
        (["diff", DEMO, SAMPLES / "isles.txt"], "different boards"),
        (["diplomacy", "new", "--board", "mars"], "there is no board 'mars'"),
        (["shwo"], "Did you mean 'show'?"),
    ],
)
def test_when_nothing_can_be_done(arguments, words):
    result = run(*arguments)
    assert result.exit_code == 2
    assert words in result.stderr


def test_errors_in_the_input_exit_with_1():
    drawn = run("show", "-", input=str(demo()[0]).replace("3/3", "4/3", 1))
    assert (drawn.exit_code, drawn.stdout) == (1, f"{demo()[0]}\n")
    assert drawn.stderr.startswith("error[MAP013]")
    cut = run("show", "-", input=str(demo()[0])[:2000])
    assert (cut.exit_code, cut.stdout) == (1, "")


def test_a_file_is_written_whole_or_not_at_all(tmp_path):
    def failing():
        yield "new"
        raise KeyboardInterrupt

    path = tmp_path / "map.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        saving.save({str(path): failing()})
    assert run("convert", "absent.json", "--to", "json", "-o", path).exit_code == 2
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
    assert "cannot write" in run("show", DEMO, "-o", tmp_path / "no" / "map.txt").stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_permissions(tmp_path, mode):
    path = tmp_path / "map.txt"
    path.write_text("old")
    path.chmod(mode)
    assert run("show", DEMO, "-o", path).exit_code == 0
    assert path.read_text() == f"{demo()[-1]}\n"
    assert path.stat().st_mode & 0o777 == mode


def test_a_file_with_errors_is_not_written_over(tmp_path):
    path = tmp_path / "game.json"
    text = DEMO.read_text().replace('"A VEN"', '"A XYZ"')
    path.write_text(text)
    assert run("convert", path, "--to", "dipnet", "-o", path).exit_code == 2
    assert path.read_text() == text


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*WARROOM, "replay", DEMO], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_ctrl_c_ends_quietly(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("warroom.inputs.reading.GameReader.read", interrupt)
    result = run("show", DEMO)
    assert (result.exit_code, result.output) == (130, "")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_color, is_coloured):
    screen, terminal = os.openpty()
    env = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(
        [*WARROOM, "show", DEMO, "--around", "POR"], stdout=terminal, env=env, check=True
    )
    assert (b"\x1b[" in os.read(screen, 4096)) == is_coloured
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize("command", [["show"], ["stats"], ["convert", "--to", "ascii-map"]])
def test_a_game_is_not_replaced_by_less(command, tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes(DEMO.read_bytes())
    assert run(*command, path, "-o", path).exit_code == 2
    assert path.read_bytes() == DEMO.read_bytes()
    assert run("convert", path, "--to", "json", "-o", path).exit_code == 0


def test_the_demo_keeps_a_sample_that_was_edited(tmp_path):
    assert [run("demo", "--save", tmp_path).exit_code for _ in range(2)] == [0, 0]
    (tmp_path / DEMO.name).write_text("mine")
    assert run("demo", "--save", tmp_path).exit_code == 2
    assert (tmp_path / DEMO.name).read_text() == "mine"


@pytest.mark.parametrize("command", [["show"], ["stats"], ["convert", "--to", "json"]])
def test_nothing_can_be_done_with_broken_json(command):
    assert run(*command, "-", input=DEMO.read_text()[:3000]).exit_code == 2


def process(*arguments, code="", **environment):
    command = [
        sys.executable,
        "-c",
        f"{code}\nfrom warroom.cli import main; main(prog_name='warroom')",
    ]
    return subprocess.run(
        [*command, *map(str, arguments)], capture_output=True, env=os.environ | environment
    )


def test_an_ascii_locale_and_a_path_with_spaces(tmp_path):
    game = with_press(tmp_path, "Gr\u00fc\u00dfe").rename(tmp_path / "our caf\u00e9 game.json")
    plain = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert b"Gr??e" in process("replay", game, "--messages", **plain).stdout
    for name in ("game.txt", "game.html", "game.pdf"):
        done = process(
            "replay", game, "--messages", "--to", "start", "-o", tmp_path / name, **plain
        )
        assert (done.returncode, done.stderr) == (0, b"")
    assert "Gr\u00fc\u00dfe" in (tmp_path / "game.txt").read_text("utf-8")


def test_jobs_need_no_fork():
    spawn = "import multiprocessing; multiprocessing.set_start_method('spawn')"
    done = process("stats", DEMO.parent, "--jobs", 2, "--format", "csv", code=spawn)
    assert done.stdout.decode() == run("stats", DEMO.parent, "--format", "csv").stdout != ""


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("warroom re", "plain,replay"),
        ("warroom show --style gl", "plain,glance"),
        ("warroom show a", "file,a"),
    ],
)
def test_a_shell_can_complete(words, answer):
    asked = {"COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    assert process(_WARROOM_COMPLETE="bash_complete", **asked).stdout.decode().strip() == answer


@pytest.mark.parametrize(
    ("arguments", "meant"),
    [
        (["shwo"], "show"),
        (["adjudicate"], "diplomacy adjudicate"),
        (["show", DEMO, "--stlye", "list"], "--style"),
        (["show", DEMO, "--style", "compct"], "compact"),
        (["show", DEMO.with_suffix(".jsn")], DEMO.name),
        (["diplomacy", "new", "--board", "modren"], "modern"),
    ],
)
def test_a_mistyped_name_gets_a_suggestion(arguments, meant):
    assert meant in run(*arguments).stderr.lower().partition("did you mean")[2]


def test_a_conversion_that_leaves_something_out_keeps_its_input(tmp_path):
    whole = tmp_path / "country.json"
    whole.write_text(before := warroom.dumps(warroom.load(COUNTRY)))
    assert run("convert", whole, "--sectors", "0,0", "--to", "json", "-o", whole).exit_code == 2
    assert whole.read_text() == before


@pytest.mark.parametrize("is_terminal", [False, True])
def test_a_long_run_shows_progress_on_a_terminal(monkeypatch, is_terminal):
    monkeypatch.setattr(progress.time, "monotonic", count(step=2).__next__)
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: is_terminal)
    result = run("check", DEMO)
    assert ("1 record" in result.stderr) == is_terminal
    assert result.stdout == "Checked 1 file: 0 errors, 0 warnings.\n"


@pytest.mark.parametrize("style", ["full", "atlas"])
@pytest.mark.parametrize("kind", ["html", "pdf", "gif"])
def test_a_replay_shows_how_far_it_has_come(monkeypatch, tmp_path, kind, style):
    shown = []
    monkeypatch.setattr(progress.ProgressLine, "update", lambda _, *step: shown.append(step))
    monkeypatch.setattr(progress.ProgressLine, "clear", lambda _: shown.append("clear"))
    run("replay", DEMO, "--to", "F1901M", "--style", style, "-o", tmp_path / f"game.{kind}")
    assert (f"{kind.upper()}, pass 2: position 1 of 2", 0.5) in shown
    # A line that is cleared stays away for a second, so that must not happen between passes.
    assert set(shown[shown.index("clear") :]) == {"clear"}


def help_sections(*command):
    """The text under each heading of options."""
    parts = re.split(r"(?m)^(.*[Oo]ptions):$", run(*command, "--help").stdout)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def test_a_games_own_options_are_under_its_own_heading():
    sections = help_sections("show")
    assert "--style" in sections["Options"]
    for title, flag in (("Diplomacy", "--rules"), ("Global War", "--data"), ("Empire", "--layer")):
        assert [heading for heading, text in sections.items() if flag in text] == [
            f"{title} options"
        ]


def test_a_games_own_command_speaks_only_of_that_game():
    assert list(help_sections("empire", "dump")) == ["Options", "Empire options"]
    texts = [
        run("diplomacy", "adjudicate", "--help").stdout,
        run("diplomacy", "adjudicate", "-", input="Dear all").stderr,
        run("diplomacy", "adjudicate", DEMO, "--as", "xyz").stderr,
        run("show", "-", "--as", "ascii-map", input="Dear all").stderr,
    ]
    assert "seasons" not in run("empire", "dump", SAMPLES, "*").stderr
    assert "seasons" not in run("empire", "dump", SAMPLES, "*", "--game", "1").stderr
    assert "seasons" not in run("diplomacy", "orders", DEMO, SAMPLES).stderr
    for text in texts:
        assert "judge" in text
        assert "wolfpack" not in text
