"""Running whole games from their files, with edits, reports and endings."""

import re
import shlex
from pathlib import Path

import pytest

import warroom
from warroom import diplomacy

from game_master import (
    FALL,
    SPRING,
    game_with,
    last_position,
    play,
    played,
    summary,
    type_in,
    write,
)
from support import ROOT, SAMPLES, demo, run, shared


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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


def test_only_a_final_report_ends_a_game_of_reports():
    game_with("Game: Heron")
    mails = played(SPRING).stdout + "\nDear all, I propose\nResult: draw (France, Italy)\n\n"
    assert "result" not in warroom.loads(mails).extra
    type_in("Result: draw (France, Russia)")
    mails += run("diplomacy", "play", "game.txt").stdout
    assert warroom.loads(mails).extra["result"]["powers"] == ["FRANCE", "RUSSIA"]


def test_reports_have_edits_that_build_on_each_other():
    game_with()
    reports = played(SPRING).stdout
    for changes in (["Spa - Por"], ["Por - Ruh", "Ruh - Por"], ["remove A Por"]):
        assert run("diplomacy", "edit", "game.txt", *changes).exit_code == 0
    reports += played("Bur - Bel").stdout
    assert summary(warroom.loads(reports, strict=True)) == summary(warroom.load("game.txt"))


@pytest.mark.parametrize("sample", ["reports.txt", "game.txt"])
def test_a_result_for_an_unknown_province_is_reported(sample):
    text = (SAMPLES / "game-file-v1" / sample).read_text().replace("F BRE - PIC", "F BRX - PIC")
    try:
        diagnostics = warroom.loads(text).diagnostics
    except warroom.ReadError as error:
        diagnostics = error.diagnostics
    assert "there is no province 'BRX'" in [one.message for one in diagnostics]
