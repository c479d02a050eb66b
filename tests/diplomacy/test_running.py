"""Running a game from its file: `new`, `orders`, `play`, `edit` and `undo`."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import warroom
from warroom import diplomacy
from warroom.outputs.locking import locked

from support import ROOT, SAMPLES, demo, run, shared

SPRING = "France\nA Par - Bur\nA Mar - Spa\nGermany\nA Mun - Ruh\n"
FALL = "France\nA Bur - Bel\nGermany\nA Ruh - Hol\n"
ROSTER = "Player: France secret-f@example.org, dov\nPlayer: Germany Dov Ash <secret-g@example.org>"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def game_with(settings="", *options):
    """Begin a game, and type some lines below `Board:`."""
    assert run("diplomacy", "new", *options, "-o", "game.txt").exit_code == 0
    if settings:
        type_in(settings)
    return Path("game.txt")


def type_in(settings):
    first, rest = Path("game.txt").read_text().split("\n", 1)
    write("game.txt", f"{first}\n{settings}\n{rest}")


def play(letter, *options):
    return run("diplomacy", "play", "game.txt", write("letter.txt", letter), *options)


def played(letter, *options):
    result = play(letter, *options)
    assert result.exit_code == 0, result.output
    return result


def last_position():
    return warroom.load("game.txt", strict=True)[-1]


def orders_json(letter, *options):
    arguments = ["game.txt", write("letter.txt", letter), "--format", "json", *options]
    return json.loads(run("diplomacy", "orders", *arguments).stdout)


def test_the_guide_works_as_typed():
    guide = (ROOT / "docs" / "adjudication.md").read_text("utf-8")
    outputs = []
    for kind, name, text in re.findall(r"(?s)```(sh|text) ?(\S*)\n(.*?)```", guide):
        if name == "game.txt":
            type_in(text.rstrip())
        elif kind == "text":
            write(name, text)
        for line in text.splitlines() if kind == "sh" else ():
            result = run(*shlex.split(line)[1:])
            assert (result.exit_code, result.stderr.count("error")) == (0, 0), (line, result.output)
            outputs.append(result.stdout)
    final = last_position()
    assert (final.phase, len(final.units)) == ("S1902M", 11)
    assert "It is a draw between France and Austria." in Path("final.txt").read_text()
    assert any("59.0" in text for text in outputs)


# Whole games


def mails_of(turn, number):
    """One mail from each power that has orders."""
    names = []
    for power, orders in turn.orders.items():
        if orders:
            headers = f"From: {power.lower()}@example.org\nSubject: orders\n\n"
            names.append(write(f"{number}-{power}.eml", headers + "\n".join(orders)))
    return names


def summary(game):
    return [
        (turn.position, {p: sorted(o) for p, o in turn.orders.items() if o}) for turn in game.turns
    ]


REAL_GAMES = [
    "433761_ENGLAND_AG",
    "433920_RUSSIA_EI",
    "435086_FRANCE_RT",
    "437765_ITALY_EFR",
    "439999_TURKEY_I",
]


@pytest.mark.parametrize("name", ["demo", *REAL_GAMES])
def test_a_whole_game_is_played_from_mails(name):
    if name == "demo":
        real = demo()
    else:
        real = warroom.load(shared(f"data/diplomacy/games/cicero/game_{name}.json"))
    roster = "\n".join(f"Player: {one} {one.lower()}@example.org" for one in real.board.powers)
    game_with(roster, "--rules", "webdiplomacy")

    position = real[0]
    expected = []
    reports = []
    printed = []
    for number, turn in enumerate(real.turns[:-1]):
        if turn.position.phase != position.phase:
            continue
        assert (position.units, position.centers) == (turn.position.units, turn.position.centers)
        result = run("diplomacy", "play", "game.txt", *mails_of(turn, number), "-o", "report.txt")
        assert result.exit_code == 0, result.output
        assert "is skipped" not in result.stderr, result.stderr
        reports.append(Path("report.txt").read_text())
        printed.append(result.stdout)
        outcome = diplomacy.adjudicate(position, turn.orders, rules="webdiplomacy")
        followed = {}
        for one in outcome.results:
            if one.is_followed:
                followed.setdefault(one.power, []).append(one.order)
        expected.append((position, {power: sorted(own) for power, own in followed.items()}))
        position = outcome.position
    expected.append((position, {}))

    assert run("convert", "game.txt", "--to", "dipnet", "-o", "game.json").exit_code == 0
    assert summary(warroom.load("game.json", strict=True)) == expected
    assert summary(warroom.loads("\n".join(reports), strict=True)) == expected
    assert summary(warroom.loads("\n".join(printed), strict=True)) == expected
    assert run("check", "--strict", "game.txt", "game.json").exit_code == 0
    # A single report shows what happened in its phase.
    for report, (before, orders) in list(zip(reports, expected, strict=False))[:12]:
        alone, alone_orders = summary(warroom.loads(report, strict=True))[0]
        assert (alone.units, alone.centers, alone_orders) == (before.units, before.centers, orders)


def test_two_seasons_a_year():
    start = "Spring 1902\nFrance: A Bur, A Pic; centres Par, Bre, Mar\n"
    start += "Germany: A Mun, A Ruh; centres Mun, Ber"
    game_with("", "--from", write("start.txt", start))
    spring = "France\nA Bur H (retreat: Mun, Pic, Bel)\nGermany\nMun - Bur, Ruh S Mun - Bur"
    played(spring, "--until", "fall 1902")
    assert (last_position().phase, last_position().unit_at("Bel").power) == ("F1902M", "FRANCE")

    before = Path("game.txt").read_bytes()
    fall = "France\nAll units hold\nIf I get 1: A Par\nIf I get 2: F Bre, A Mar\n"
    fall += "Germany\nA Ruh - Hol\nBuild A Ber"
    result = played(fall, "--until", "S1903M")
    assert list(map(str, last_position().units)) == [
        "A BEL",
        "A MAR",
        "A PIC",
        "F BRE",
        "A BER",
        "A BUR",
        "A HOL",
    ]
    assert (
        "France gains BEL, and has 4 centres: Belgium, Brest, Marseilles and Paris. Builds 2."
        in " ".join(result.stdout.split())
    )
    assert result.stderr == ""
    assert run("diplomacy", "undo", "game.txt").exit_code == 0
    assert Path("game.txt").read_bytes() == before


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
    "letter",
    [
        SPRING,
        "France\nAll units hold",
        f"Date: 2 Mar 2026 10:00 +0000\nFrom: a@example.org\n\n{SPRING}",
    ],
)
@pytest.mark.parametrize("options", [[], ["--force"]])
def test_the_same_play_twice_is_refused(letter, options):
    game = game_with()
    played(letter)
    old = game.read_bytes()
    result = play(letter, *options)
    assert (result.exit_code, game.read_bytes()) == (1, old)
    assert "played in Spring 1901" in result.stderr


def test_old_letters_among_new_ones_give_only_their_orders_for_this_season():
    game_with()
    old = [
        write("moved.txt", "France\nA Par - Bur\nA Mar H"),
        write("ahead.txt", "Italy\nA Ven H\nFall 1901\nA Ven - Pie"),
        write("same.txt", "Turkey\nAll units hold"),
    ]
    assert run("diplomacy", "play", "game.txt", *old).exit_code == 0
    result = run(
        "diplomacy", "orders", "game.txt", *old, write("new.txt", "A Mun - Ruh"), "--format", "json"
    )
    assert json.loads(result.stdout)["orders"] == {
        "GERMANY": ["A MUN - RUH"],
        "ITALY": ["A VEN - PIE"],
        "TURKEY": ["A CON H", "A SMY H", "F ANK H"],
    }
    assert result.stderr.count("DIP064") == 2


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


# The roster


@pytest.mark.parametrize(
    ("letter", "orders", "is_reported"),
    [
        ("From: Secret-F@example.org\n\nPar - Bur", {"FRANCE": ["A PAR - BUR"]}, False),
        ("dov: Par - Bur\n<dov> Mar H", {"FRANCE": ["A MAR H", "A PAR - BUR"]}, False),
        (
            "From: secret-g@example.org\n\nFrance:\nPar - Bur\nGermany:\nMun H",
            {"GERMANY": ["A MUN H"]},
            True,
        ),
        ("From: secret-g@example.org\n\nPar - Bur", {}, True),
        ("From: France <other@example.org>\n\nPar - Bur\nVen - Xyz", {}, True),
        ("[21:14] France: Par - Bur", {}, True),
        ("France\nPar - Bur\nItaly\nVen H", {"ITALY": ["A VEN H"]}, True),
    ],
)
def test_a_message_counts_only_for_its_senders_power(letter, orders, is_reported):
    game_with(ROSTER)
    found = orders_json(letter)
    assert (found["orders"], bool(found["diagnostics"])) == (orders, is_reported)
    assert all(one["severity"] == "warning" for one in found["diagnostics"])


def test_the_roster_is_in_no_output():
    game_with(f"Game: Heron\n{ROSTER}")
    outputs = [run("convert", "game.txt", "--to", "ascii-map").stdout]
    outputs.append(
        played(
            "dov: Par - Bur", "-o", "a.txt", "-o", "a.html", "-o", "a.svg", "-o", "a.json"
        ).stdout
    )
    outputs += [Path(f"a.{kind}").read_text("utf-8") for kind in ("txt", "html", "svg", "json")]
    for command in (
        "show",
        "replay",
        "stats",
        "convert --to json",
        "convert --to dipnet",
        "convert --to csv",
    ):
        outputs.append(run(*command.split(), "game.txt").stdout)
    assert all(outputs)
    assert not [text for text in outputs if "secret-" in text or "Dov" in text]
    assert 'data-order="A PAR - BUR"' in outputs[4]


# Orders and receipts


def test_orders_says_who_is_missing_and_plays_nothing():
    game = game_with()
    old = game.read_bytes()
    found = orders_json("France\nA Par - Bur\nItaly\nA Ven - Xyz")
    assert found["orders"] == {"FRANCE": ["A PAR - BUR"]}
    assert found["missing"] == ["AUSTRIA", "ENGLAND", "GERMANY", "RUSSIA", "TURKEY"]
    assert (found["phase"], found["unordered"]["FRANCE"]) == ("S1901M", ["A MAR", "F BRE"])
    assert game.read_bytes() == old


def test_a_receipt_has_nothing_of_another_power_and_no_result():
    game_with()
    french = write("a.txt", "France\nA Par - Bur\nA Mar - Xyz")
    german = write("b.txt", "Germany\nA Mun - Bur\nA Ber - Qqq\nMaybe Kiel stays")
    result = run("diplomacy", "orders", "game.txt", french, german, "--player", "france")
    assert "A PAR - BUR\n  No order for A MAR and F BRE." in result.stdout
    assert "A Mar - Xyz" in result.stdout
    assert not re.search("(?i)mun|qqq|kie|bounce|german", result.stdout + result.stderr)


def test_a_player_checks_a_letter_against_the_last_report():
    game_with()
    played(SPRING, "-o", "report.txt")
    result = run(
        "diplomacy", "orders", "report.txt", write("a.txt", "Bur - Bel"), "--player", "fra"
    )
    assert (result.exit_code, "A BUR - BEL" in result.stdout) == (0, True)


# Edits, reports and endings


def test_an_edit_is_announced_and_accepted_everywhere():
    game_with()
    first = played(SPRING, "-o", "1.txt").stdout
    assert run("diplomacy", "edit", "game.txt", "move", "A", "Spa", "to", "Por").exit_code == 0
    second = played(FALL, "-o", "2.txt").stdout
    assert "Changed by the game master\n  France: move A SPA - POR." in second
    assert "The game master changed the position" in run("replay", "game.txt").stdout

    run("convert", "game.txt", "--to", "dipnet", "-o", "game.json")
    write("reports.txt", Path("1.txt").read_text() + Path("2.txt").read_text())
    names = ["game.txt", "game.json", "reports.txt", write("printed.txt", first + second)]
    assert run("check", "--strict", *names).exit_code == 0
    assert all(summary(warroom.load(name)) == summary(warroom.load("game.txt")) for name in names)


def test_reports_survive_the_mail():
    game_with("Game: Heron")
    played(SPRING + "F Kie - Bur\n", "-o", "1.txt")
    played(FALL, "-o", "2.txt")
    first, second = (Path(name).read_text() for name in ("1.txt", "2.txt"))
    wrapped = first.replace("does not border", "does\nnot border")
    quoted = "".join(f"> {line}\n" for line in wrapped.splitlines())
    text = f"Subject: Fall\n\nDear all,\n\n{second}\nOn Monday I wrote:\n{quoted}".replace(
        "\n", "\r\n"
    )
    record = warroom.loads(text, strict=True)
    assert (record.id, summary(record)) == ("Heron", summary(warroom.load("game.txt")))


def test_a_report_with_no_position_before_it_says_what_is_unknown():
    game_with()
    played(SPRING)
    record = warroom.loads(played(FALL).stdout)
    assert (record[0].centers, record.turns[0].orders["FRANCE"]) == (None, ("A BUR - BEL",))
    assert "the units of Austria, England" in record.diagnostics[0].message


@pytest.mark.parametrize(
    ("typed", "shown", "sentence"),
    [
        ("draw (France, Italy)", "draw (France, Italy)", "It is a draw between France and Italy."),
        ("Conceded to Russia", "concession (Russia)", "It is conceded to Russia."),
    ],
)
def test_an_agreed_ending(typed, shown, sentence):
    game_with()
    played(SPRING)
    type_in(f"Result: {typed}")
    assert play(FALL).exit_code == 2
    assert sentence in run("diplomacy", "play", "game.txt").stdout
    assert sentence in run("replay", "game.txt").stdout
    assert run("show", "game.txt", "--style", "atlas", "-o", "end.svg").exit_code == 0
    assert sentence in Path("end.svg").read_text("utf-8")
    for style in ("full", "compact", "glance", "inline", "atlas", "list"):
        text = run("show", "game.txt", "--style", style).stdout
        assert text.startswith(f"Result: {shown}\n")
        assert warroom.loads(text, strict=True)[-1] == last_position()


def test_a_solo():
    centres = "Par Bre Mar Spa Por Lon Edi Lvp Hol Kie Ber Mun Den Swe Nwy Tun Rom"
    game_with(
        "",
        "--from",
        write("start.txt", f"Fall 1910\nFrance: A Pic; centres {centres.replace(' ', ', ')}"),
    )
    played("Pic - Bel", "-o", "report.txt")
    assert (
        "France wins, with 18 centres.\n\nResult: solo (France)\nBoard:"
        in Path("report.txt").read_text()
    )
    assert summary(warroom.load("report.txt", strict=True)) == summary(warroom.load("game.txt"))
    assert play("Bel H").exit_code == 2
