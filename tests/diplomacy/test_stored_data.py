"""What a release wrote opens whole in every later one. Never change a sample: add a folder."""

import pytest

import warroom

from support import SAMPLES

STORED = SAMPLES / "v1"
STATE = {
    "phase": "F1902R",
    "dislodged": {"ENGLAND": ["F NWY"], "RUSSIA": ["F RUM"]},
    "retreats": {"ENGLAND": {"F NWY": ["BAR", "NWG"]}, "RUSSIA": {"F RUM": ["SEV"]}},
}


@pytest.mark.parametrize(
    "name", ["full.txt", "compact.txt", "glance.txt", "inline.txt", "position.json"]
)
def test_a_stored_position(name):
    (position,) = warroom.load(STORED / name, strict=True)
    assert position == warroom.load(STORED / "game.json", strict=True).at("F1902R")
    assert STATE.items() <= position.as_dict().items()
    assert (len(position.units), len(position.centers)) == (31, 33)


def test_a_stored_game():
    game = warroom.load(STORED / "game.json", strict=True)
    assert len(game) == 8
    assert "A VIE - GAL" in game.turns[0].orders["AUSTRIA"]
    assert game.turns[0].results["A VIE"] == ("bounce",)
    assert game.turns[0].messages[1].message == "Agreed."


@pytest.mark.parametrize("name", ["own-board.txt", "own-board.json"])
def test_a_stored_board(name):
    assert list(warroom.load(STORED / name, strict=True)) == list(
        warroom.load(SAMPLES / "isles.txt")
    )
