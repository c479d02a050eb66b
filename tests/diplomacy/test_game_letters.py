"""The letters of a running game: old ones, the roster, and receipts."""

import json
import re
from itertools import chain
from pathlib import Path

import pytest

import warroom

from game_master import (
    ROSTER,
    SPRING,
    game_with,
    orders_json,
    play,
    played,
    summary,
    write,
)
from support import run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


# Letters that were played before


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


def mail(day, text, subject="orders", sender="a@example.org"):
    headers = f"From: {sender}\nDate: {day} Mar 2026 10:00 +0000\nSubject: {subject}\n"
    return f"From {sender} Mon Mar  2 10:00:00 2026\n{headers}\n{text}\n\n"


def orders_of_a_growing_file(additions):
    """Play a phase after each addition to one file, and list the orders of each phase."""
    text = ""
    for addition in additions:
        text += addition
        played(text)
    return [sorted(chain(*orders.values())) for _, orders in summary(warroom.load("game.txt"))]


TWO_YEARS = [
    ("Spring\nA Par - Bur\nA Mar - Spa", ["A MAR - SPA", "A PAR - BUR"]),
    ("Fall\nA Bur - Bel\nWinter\nBuild A Par", ["A BUR - BEL"]),
    ("Build A Mar", ["A MAR B", "A PAR B"]),
    ("A Bel - Hol\nA Spa - Por", ["A BEL - HOL", "A SPA - POR"]),
    ("A Par - Pic\nA Mar - Gas", ["A MAR - GAS", "A PAR - PIC"]),
    ("Waive", ["WAIVE"]),
    ("F Bre H", ["F BRE H"]),
    ("F Bre H", ["F BRE H"]),
]


@pytest.mark.parametrize("medium", ["mbox", "chat"])
def test_a_growing_file_never_plays_old_orders_again(medium):
    game = game_with("Player: France a@example.org, dov_1")
    additions = [
        mail(day, text) if medium == "mbox" else f"[21:14] dov_1: {text}\n"
        for day, (text, _) in enumerate(TWO_YEARS, 1)
    ]
    assert orders_of_a_growing_file(additions) == [*(orders for _, orders in TWO_YEARS), []]
    # Each message is recorded once, so the history does not grow with the square of its length.
    assert len(re.findall(r" [0-9a-f]{10}\b", game.read_text())) == len(TWO_YEARS)


def test_orders_may_be_sent_in_advance():
    game_with()
    first = mail(1, "A Par H") + mail(2, "A Mun - Ruh", subject="Fall 1901")
    first += mail(3, "A Rom H\nSpring 1902\nA Ven - Pie")
    assert orders_of_a_growing_file([first, mail(4, "F Bre H"), mail(5, "A Mar H")]) == [
        ["A PAR H", "A ROM H"],
        ["A MUN - RUH", "F BRE H"],
        ["A MAR H", "A VEN - PIE"],
        [],
    ]


def test_an_old_post_does_not_replace_a_new_mail():
    game_with()
    played("[21:14] dov_1: Mun H, Kie H")
    new = write("new.eml", mail(2, "Mun - Ruh"))
    result = run("diplomacy", "orders", "game.txt", new, "letter.txt", "--format", "json")
    assert json.loads(result.stdout)["orders"] == {"GERMANY": ["A MUN - RUH"]}


def test_the_same_builds_may_be_written_again_in_a_later_year():
    game_with()
    for letter in ("Par - Bur", "Bur - Bel", "Build A Par", "Bel - Hol, Par - Pic", "Pic H"):
        played(letter)
    assert "A PAR B: built." in played("Build A Par").stdout


def test_what_was_reported_of_an_old_letter_is_not_reported_again():
    game_with("Player: France a@example.org")
    played("From: a@example.org\n\nPar - Bur")
    box = mail(1, "Bur - Bel\nA Mar flurb Gas") + mail(2, "A Ven H", sender="b@example.org")
    assert "DIP063" in played(box, "--force").stderr
    result = played(box + mail(3, "Build A Par"))
    assert set(re.findall(r"DIP\d+", result.stderr)) == {"DIP064"}


@pytest.mark.parametrize("is_combined", [False, True])
def test_a_retreat_is_not_played_again_as_a_move(is_combined):
    start = "Spring 1902\nFrance: A Bur; centres Par\nGermany: A Mun, A Ruh; centres Mun, Ber"
    game_with("", "--from", write("start.txt", start))
    played("Mun - Bur, Ruh S Mun - Bur")
    letters = [write("a.txt", "Bur - Gas\nGas - Bre"), write("b.txt", "Fall\nRuh H")]
    if is_combined:
        run("diplomacy", "play", "game.txt", *letters, "--until", "W1902A")
    else:
        run("diplomacy", "play", "game.txt", *letters)
        run("diplomacy", "play", "game.txt", *letters, write("c.txt", "Ruh H"))
    orders = [orders for _, orders in summary(warroom.load("game.txt"))]
    assert orders[1:3] == [
        {"FRANCE": ["A BUR R GAS"]},
        {"FRANCE": ["A GAS - BRE"], "GERMANY": ["A RUH H"]},
    ]


@pytest.mark.parametrize(
    ("move", "retreats"),
    [
        ("Bur - Ruh", None),
        ("Bur - Ruh (retreat: Gas)", ["A BUR R GAS"]),
        ("Bur H (retreat: OTB)", ["A BUR D"]),
    ],
)
def test_a_move_that_failed_is_not_played_again_as_a_retreat(move, retreats):
    start = "Spring 1902\nFrance: A Bur; centres Par\nGermany: A Mun, A Ruh; centres Mun, Ber"
    game_with("", "--from", write("start.txt", start))
    letter = f"France\n{move}\nGermany\nMun - Bur, Ruh S Mun - Bur"
    played(letter)
    found = orders_json(letter)
    assert found["orders"].get("FRANCE") == retreats
    assert found["missing"] == ([] if retreats else ["FRANCE"])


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
    result = run("diplomacy", "orders", "game.txt", french, german, "--player", "French")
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


def test_a_receipt_does_not_quote_another_players_mail():
    game_with()
    box = write("box.mbox", mail(1, "Par - Bur") + mail(2, "Let us talk.", sender="b@example.org"))
    assert "talk" not in run("diplomacy", "orders", "game.txt", box, "--player", "france").output
