"""Positions and games that a program builds for itself."""

import pickle
from dataclasses import replace

import pytest

import warroom
from warroom import diplomacy
from warroom.diplomacy import Game, Position, Turn, Unit

from support import SAMPLES, demo, run

BOARD = diplomacy.start().board


def build(*units, centers=None, dislodged=None, phase="S1901M"):
    return Position(BOARD, phase, units, centers, dislodged or {})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (("France", "A", "PAR"), ("FRANCE", "A", "PAR")),
        ((" france ", "army", "Paris"), ("FRANCE", "A", "PAR")),
        (("ENGLAND", "Fleet", "the North Sea"), ("ENGLAND", "F", "NTH")),
        (("Russia", "f", "stp/sc"), ("RUSSIA", "F", "STP/SC")),
        (("Russia", "F", "St Petersburg (nc)"), ("RUSSIA", "F", "STP/NC")),
        (("France", "F", "Spain (north coast)"), ("FRANCE", "F", "SPA/NC")),
        (("Turkey", "F", "Bul ec"), ("TURKEY", "F", "BUL/EC")),
        (("Turkish", "F", "Bul (e.c.)"), ("TURKEY", "F", "BUL/EC")),
        (("Austria-Hungary", "F", "Bul/s"), ("AUSTRIA", "F", "BUL/SC")),
        (("neutral", "A", "Belgium"), ("NEUTRAL", "A", "BEL")),
    ],
)
def test_a_unit_may_be_spelled_in_any_ordinary_way(typed, meant):
    position = build(Unit(*typed))
    assert position.units == (Unit(*meant),)
    assert warroom.loads(str(position))[0] == position


def test_centres_and_retreats_may_be_too():
    position = build(
        Unit("Germany", "A", "Paris"),
        phase="fall 1901 retreats",
        centers={"Paris": "France", "mun": "germany", "Spain": "neutral"},
        dislodged={Unit("France", "army", "Paris"): ["Gascony", "pic"]},
    )
    assert position.centers == {"MUN": "GERMANY", "PAR": "FRANCE"}
    assert position.dislodged == {Unit("FRANCE", "A", "PAR"): ("GAS", "PIC")}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: build(Unit("Atlantis", "A", "PAR")), "no power 'Atlantis'"),
        (lambda: build(Unit("", "A", "PAR")), "no power ''"),
        (lambda: build(Unit("France", "tank", "PAR")), "'tank' is not a kind of unit"),
        (lambda: build(Unit("France", "A", "Pariss")), "did you mean Paris"),
        (lambda: build(Unit("France", "A", "Bo")), "could be Bohemia or"),
        (lambda: build(Unit("France", "F", "SPA/XC")), "does not name a valid coast"),
        (lambda: build(Unit("France", "F", "Spain/EC")), "write SPA/NC or SPA/SC"),
        (lambda: build(Unit("France", "F", "Brest (nc)")), "no coast BRE/NC"),
        (lambda: build("A PAR"), "this needs units such as"),
        (lambda: build(centers={"Picardy": "France"}), "Picardy is not a supply centre"),
        (lambda: build(centers={"PAR": "France", "Paris": "Italy"}), "Paris is given two owners"),
        (lambda: build(centers={"FRANCE": ["PAR"]}), "this needs one power for each centre"),
        (lambda: build(centers=["PAR"]), "this needs the owner of each centre"),
        (lambda: build(dislodged={Unit("France", "A", "PAR"): ["Oz"]}), "no province 'Oz'"),
        (lambda: Position("standard", "S1901M", [], None), "this needs a board"),
    ],
)
def test_what_the_board_does_not_have_is_refused(call, words):
    with pytest.raises(warroom.WarroomError, match=words):
        call()


def test_plain_tuples_and_empty_values_will_do():
    start = diplomacy.start()
    units = [tuple(unit) for unit in start.units]
    assert Position(BOARD, "S1901M", units, {**start.centers, "BEL": None}, []) == start


def test_a_board_can_be_renamed():
    board = replace(BOARD, name="ours")
    assert board != BOARD
    assert warroom.loads(str(Position(board, "S1901M", [], {})))[0].board.name == "ours"


def test_an_impossible_position_is_built_but_cannot_be_played():
    position = build(Unit("France", "A", "North Sea"))
    assert position.unit_at("NTH") == Unit("FRANCE", "A", "NTH")
    with pytest.raises(warroom.WarroomError, match="is at sea"):
        diplomacy.adjudicate(position, {})


def test_a_game_can_be_built_and_changed():
    start = diplomacy.start()
    after = diplomacy.adjudicate(start, {"FRANCE": ["A PAR - BUR"]}).position
    game = Game((Turn(start, {"France": ("A PAR - BUR",)}), Turn(after)))
    assert game.check() == ()
    assert warroom.loads(warroom.dumps(game))[:] == [start, after]

    wrong = replace(game, turns=(Turn(start, {"FRANCE": ("A PAR - GAS",)}), Turn(after)))
    assert [diagnostic.code for diagnostic in wrong.check()] == ["DIP030"]


@pytest.mark.parametrize(
    "orders",
    [
        {"French": ["A PAR - BUR"], "NEUTRAL": []},
        {"France": "A PAR - BUR", "England": None},
        {"France": ["A PAR - BUR"], "FRANCE": ["F BRE H"]},
        {"France": [diplomacy.start().parse_order("France", "Par - Bur")]},
    ],
)
def test_a_turn_takes_orders_as_adjudicate_does(orders):
    start = diplomacy.start()
    after = diplomacy.adjudicate(start, orders).position
    for turn in (Turn(start, orders), replace(demo().turns[0], orders=orders, results={})):
        game = Game((turn, Turn(after)))
        assert game.check() == ()
        assert warroom.loads(warroom.dumps(game)).turns[0].orders["FRANCE"][0] == "A PAR - BUR"


def test_a_turn_keeps_unknown_orders_and_refuses_what_is_not_an_order():
    start = diplomacy.start()
    saved = warroom.dumps(Game((Turn(start, {"England": None}),)))
    assert warroom.loads(saved).turns[0].orders == {"ENGLAND": None}
    with pytest.raises(warroom.WarroomError, match="but was given int"):
        Game((Turn(start, {"France": [3]}),)).check()


def test_a_picture_takes_a_power_as_a_map_does():
    start = diplomacy.start()
    assert warroom.render(start, "svg", player="French") == warroom.render(start, "svg", player="3")


def test_the_positions_of_a_game_share_one_board():
    game = demo()
    assert game[0].board is game[-1].board is game.board
    assert pickle.loads(pickle.dumps(game)) == game
    assert len(pickle.dumps(game[0])) < 2000
    with pytest.raises(AttributeError):
        game.board.note = "shared by every position"


def test_a_board_of_its_own_survives_pickling():
    position = warroom.load(SAMPLES / "v1" / "own-board.txt")[0]
    copy = pickle.loads(pickle.dumps(position))
    assert (copy, str(copy)) == (position, str(position))


def test_the_year_0_is_not_the_end_of_the_game():
    story = run("replay", "-", input=str(build(Unit("France", "A", "Paris"), phase="S0000M")))
    assert "The record ends here." in story.stdout
