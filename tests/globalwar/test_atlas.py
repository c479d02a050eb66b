"""What the atlas shows of a game of Global War. All the logs here are synthetic."""

import xml.etree.ElementTree as ET

import pytest

import warroom
from warroom.atlas.scene import OrderMark, Piece, Player
from warroom.canvas.options import DrawOptions
from warroom.globalwar.reports.attacks import campaign_attacks
from warroom.globalwar.reports.scene import scene_of

from support import WAR_DAT, WAR_LOG, presenter, run, war, written

GAME = warroom.load(WAR_LOG).with_data(WAR_DAT)
# Brazil (5) attacks Peru (29), takes W. Africa (25), and then attacks Peru again.
CAMPAIGN = (
    "B 1 | A 29 3 2 5 12 | R 29 0 5 2 | A 25 1 3 5 10 | R 25 1 5 0 | V 25 3"
    " | A 29 3 2 5 7 | R 29 1 5 1"
)


def scene(game, index=-1, **options):
    return scene_of(game._model, index % len(game), DrawOptions("atlas", **options))


def log(lines):
    return warroom.loads(war(lines))


def outcomes(game):
    return [(mark.name, mark.succeeds) for mark in scene(game, with_orders=True).orders]


def tagged(path, tag):
    elements = ET.parse(path).iter()
    return [element.get(f"data-{tag}") for element in elements if element.get(f"data-{tag}")]


def test_the_scene_agrees_with_the_text_map():
    shown = scene(GAME, 9)
    words = GAME[9].draw("inline").split()
    assert shown.title == "Global War, after campaign 9"
    assert len(shown.pieces) == 42
    for piece in shown.pieces:
        player = shown.players[piece.player]
        assert f"{player.letter}={piece.armies}{piece.location}" in words
        assert (piece.power, shown.owners[piece.location]) == (player.name, piece.player)
    assert shown.orders is None


def test_what_is_unknown_is_shown_as_unknown():
    shown = scene(log(CAMPAIGN))
    assert Piece("6 BRAZI", "Player 1", "count", "BRAZI", 1, "6") in shown.pieces
    assert Piece("? JAPAN", "?", "count", "JAPAN", None, "?") in shown.pieces
    assert shown.owners["JAPAN"] is None
    assert shown.players[1] == Player("1", "Player 1", "2+ countries, 9+ armies")
    assert "There may be more players." in shown.notes


def test_partners_have_the_same_team():
    game = log("B 4 | A 6 1 2 38 7 | B 1 | A 29 3 2 5 9 | T 5 9 38 7")
    teams = {number: player.team for number, player in scene(game).players.items()}
    assert (teams[1], teams[4], teams[2]) == ("A", "A", "")
    assert "The other partners are unknown." in scene(game).notes
    assert {player.team for player in scene(GAME).players.values()} == {""}


def test_the_notes_have_the_assumptions_of_the_text_map():
    game = log("B 4 | A 6 1 2 38 7 | B 1 | D 1 38 8")
    (assumption,) = game._model[-1].roster.assumptions
    assert assumption in scene(game).notes


def test_the_notes_give_the_continents_or_the_winner():
    game = log("B 1 | D 1 4 2 | D 1 5 2 | D 1 29 2 | D 1 38 2 | E 2")
    assert "Player 1 holds all of S. America." in scene(game).notes
    assert scene(log("B 1 | W")).notes[0] == "Player 1 has won."


def test_an_excerpt_has_a_country_and_its_neighbours():
    assert scene(GAME, around="japan").shown == {"JAPAN", "KAMCH", "MONGO"}


def test_each_pair_of_countries_has_one_attack():
    game = log(CAMPAIGN)
    assert scene(game, with_orders=True).orders == [
        OrderMark("BRAZI - PERU", "attack", 1, "BRAZI", False, ("BRAZI", "PERU")),
        OrderMark("BRAZI - WAFRI", "attack", 1, "BRAZI", True, ("BRAZI", "WAFRI")),
    ]
    assert [attack.losses for attack in campaign_attacks(game._model, 1)] == [3, 0]


def test_an_attack_succeeds_if_a_later_battle_takes_the_country():
    game = log(f"{CAMPAIGN} | A 4 1 2 5 6 | A 29 2 2 5 6 | R 29 2 5 0 | V 29 3")
    assert outcomes(game)[0] == ("BRAZI - PERU", True)


@pytest.mark.parametrize(("rest", "succeeds"), [("V 29 x", None), ("R 29 x | V 29 3", True)])
def test_an_unreadable_line_does_not_make_an_attack_fail(rest, succeeds):
    assert outcomes(log(f"B 1 | A 29 1 2 5 9 | {rest}")) == [("BRAZI - PERU", succeeds)]


def test_an_attack_across_no_border_is_only_listed():
    shown = scene(log("B 1 | A 19 1 2 5 9"), with_orders=True)
    assert shown.orders == []
    assert shown.notes[-1].startswith("Not drawn: BRAZI - JAPAN")


def test_a_player_keeps_only_their_own_attacks():
    own, other = (scene(log(CAMPAIGN), with_orders=True, player=player) for player in (1, 2))
    assert (own.emphasised, len(own.orders)) == (1, 2)
    assert (other.emphasised, other.orders) == (2, [])
    assert other.notes[-1] == "No attacks by Player 2 are recorded in this campaign."


@pytest.mark.parametrize(
    ("game", "index", "note"),
    [
        (GAME, 0, "No attacks are recorded before the first campaign."),
        (log("B 1 | D 3 5 4"), 1, "No attacks are recorded in this campaign."),
        (warroom.load(WAR_DAT), 0, "This file records no attacks."),
    ],
)
def test_a_note_says_that_there_are_no_attacks(game, index, note):
    shown = scene(game, index, with_orders=True)
    assert (shown.orders, shown.notes[-1]) == ([], note)


def test_the_attacks_are_those_of_the_story():
    for index in range(len(GAME)):
        story = str(presenter(GAME).events(index, None, False))
        for mark in scene(GAME, index, with_orders=True).orders:
            verb = "Takes" if mark.succeeds else "Attacks"
            assert f"{verb} {GAME[index].country(mark.path[-1]).name} (" in story


def test_the_world_as_svg(tmp_path):
    options = ["--style", "atlas", "--orders"]
    (tmp_path / "game.log").write_text(war(CAMPAIGN))
    path = written(tmp_path / "map.svg", "show", tmp_path / "game.log", *options)
    assert len(set(tagged(path, "place"))) == len(tagged(path, "unit")) == 42
    assert {"6 BRAZI", "? JAPAN"} <= set(tagged(path, "unit"))
    assert tagged(path, "order") == ["BRAZI - PERU", "BRAZI - WAFRI"]
    assert tagged(path, "succeeds") == ["false", "true"]
    assert "ALASK KAMCH" in tagged(path, "link")


def test_hidden_names_and_passwords_are_not_drawn(tmp_path):
    lines = WAR_DAT.read_text().splitlines()
    data = tmp_path / "game.dat"
    # The status 101 is a running game with hidden names.
    data.write_text("\n".join(["101", *lines[1:123], "SESAME", "90210", "4", "1"]))
    name = GAME[-1].players[1]
    hidden = written(tmp_path / "hidden.svg", "show", data, "--style", "atlas").read_text()
    named = written(tmp_path / "named.svg", "show", data, "--style", "atlas", "--names").read_text()
    assert (name in hidden, "Player 1" in hidden, name in named) == (False, True, True)
    assert "SESAME" not in hidden + named


def test_a_board_of_ones_own_has_its_own_names_and_borders(tmp_path):
    drawn = str(GAME[0]).replace("ALASK-KAMCH", "ALASK-KAMCH, MADAG-EAUST")
    board = tmp_path / "board.txt"
    board.write_text("Countries: 13 BRITN G.B.\n" + drawn.replace("FRANC", "BRITN"))
    path = tmp_path / "map.svg"
    options = ["--board", board, "--style", "atlas", "--orders", "-o", path]
    assert run("show", "-", *options, input=war("B 1 | A 10 2 2 21 5")).exit_code == 0
    assert "BRITN" in tagged(path, "place")
    assert "G.B." in path.read_text()
    assert "EAUST MADAG" in tagged(path, "link")
    assert tagged(path, "order") == ["MADAG - EAUST"]
