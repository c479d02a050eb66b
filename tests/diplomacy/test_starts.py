"""The built-in starts on which a power builds anywhere."""

import json

import pytest

import warroom
from warroom import diplomacy
from warroom.canvas.options import STYLES

from support import run


def chaos_year():
    game = diplomacy.Game.start(diplomacy.start("chaos"))
    builds = {power: [f"A {center} B"] for center, power in game[0].centers.items()}
    game = game.play(builds | {"ST PETERSBURG": ["F STP/NC B"]})
    game = game.play({"Norway": ["A Nwy - Fin"], "St Petersburg": ["F StP - Nwy"]})
    return game.play({"St Petersburg": ["F Nwy H"]})


def test_chaos_begins_with_34_powers_that_build():
    opening = diplomacy.start("chaos")
    assert (opening.phase, opening.units) == ("W1900A", ())
    assert sorted(opening.centers.values()) == list(opening.board.powers)
    assert len(opening.board.powers) == 34
    assert opening.centers["STP"] == "ST PETERSBURG"


def test_a_year_of_chaos():
    game = chaos_year()
    assert [position.phase for position in game] == ["W1900A", "S1901M", "F1901M", "W1901A"]
    assert len(game[1].units) == 34
    assert game[-1].builds == {"ST PETERSBURG": 1, "NORWAY": -1}
    assert game.check() == ()


@pytest.mark.parametrize(("board", "can_build"), [("build_anywhere", True), ("standard", False)])
def test_a_build_away_from_home(board, can_build):
    winter = diplomacy.Position.from_units(
        {}, phase="W1901A", centers={"France": ["Bel"], "Italy": ["Rom"]}, board=board
    )
    after = diplomacy.Game.start(winter).play({"France": ["A Bel B"]})[-1]
    assert (after.unit_at("Bel") is not None) == can_build


def test_build_anywhere_has_the_standard_opening():
    opening, standard = diplomacy.start("build_anywhere"), diplomacy.start()
    assert (opening.units, opening.centers) == (standard.units, standard.centers)


@pytest.mark.parametrize("style", STYLES)
def test_every_style_reads_back(style):
    for position in (*chaos_year(), diplomacy.start("build_anywhere")):
        assert list(warroom.loads(position.draw(style), strict=True)) == [position]


@pytest.mark.parametrize("format", ["json", "dipnet"])
def test_a_game_of_chaos_converts_and_reads_back(format):
    game = chaos_year()
    again = warroom.loads(warroom.dumps(game, format), strict=True)
    assert list(again) == list(game)
    assert [turn.orders for turn in again.turns] == [turn.orders for turn in game.turns]


@pytest.mark.parametrize(
    ("index", "letter", "expected"),
    [
        (0, "Paris: Build A Par", {"PARIS": ["A PAR B"]}),
        (0, "St Petersburg: Build F StP/nc", {"ST PETERSBURG": ["F STP/NC B"]}),
        (0, "Brest\nBuild F Brest", {"BREST": ["F BRE B"]}),
        (0, "Build army Paris", {"PARIS": ["A PAR B"]}),
        (0, "Munich:\nA Munich", {"MUNICH": ["A MUN B"]}),
        (0, "Spain: F Spa(sc) B\nRome: A Rom", {"SPAIN": ["F SPA/SC B"], "ROME": ["A ROM B"]}),
        (1, "Paris: A Par - Bur", {"PARIS": ["A PAR - BUR"]}),
        (1, "Paris: Paris - Brest", {"PARIS": ["A PAR - BRE"]}),
        (1, "Paris - Brest", {"PARIS": ["A PAR - BRE"]}),
        (1, "Paris: hold", {"PARIS": ["A PAR H"]}),
        (1, "Spain\nSpain - Portugal", {"SPAIN": ["A SPA - POR"]}),
        (1, "St Petersburg\nStP - Bar", {"ST PETERSBURG": ["F STP/NC - BAR"]}),
        (1, "Munich: Munich supports Paris - Burgundy", {"MUNICH": ["A MUN S A PAR - BUR"]}),
        (1, "Subject: Paris orders\n\nA Par - Pic", {"PARIS": ["A PAR - PIC"]}),
        (1, "Orders for Rome, Spring 1901\nA Rome S A Venice", {"ROME": ["A ROM S A VEN"]}),
        (1, "Paris: A Par H\nBrest: A Bre H", {"PARIS": ["A PAR H"], "BREST": ["A BRE H"]}),
    ],
)
def test_letters_from_powers_that_are_named_after_provinces(index, letter, expected, tmp_path):
    (tmp_path / "map.txt").write_text(str(chaos_year()[index]))
    (tmp_path / "letter.txt").write_text(letter)
    files = (tmp_path / "map.txt", tmp_path / "letter.txt")
    result = run("diplomacy", "adjudicate", *files, "--format", "json")
    given = {}
    for one in json.loads(result.stdout)["results"]:
        if one["is_given"]:
            given.setdefault(one["power"], []).append(one["order"])
    assert (given, result.stderr) == (expected, "")
