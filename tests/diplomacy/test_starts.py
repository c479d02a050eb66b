"""The built-in starts on which a power builds anywhere."""

import pytest

import warroom
from warroom import diplomacy
from warroom.canvas.options import STYLES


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
