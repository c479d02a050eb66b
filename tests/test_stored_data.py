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
    "name",
    [
        "full.txt",
        "compact.txt",
        "glance.txt",
        "inline.txt",
        "position.json",
        "full.ans",
        "compact.ans",
    ],
)
def test_a_stored_position(name):
    (position,) = warroom.load(STORED / name, strict=True)
    assert position == warroom.load(STORED / "game.json", strict=True).at("F1902R")
    assert STATE.items() <= position.as_dict().items()
    assert (len(position.units), len(position.centers)) == (31, 33)


@pytest.mark.parametrize("name", ["position.png", "position.svg"])
def test_a_stored_picture(name):
    stored = warroom.load(SAMPLES / "pictures-v1" / name, strict=True)
    assert list(stored) == list(warroom.load(STORED / "position.json"))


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


def test_a_stored_variant_keeps_its_rules():
    stored = warroom.load(STORED / "variant.txt", strict=True)[0]
    assert stored == warroom.load(SAMPLES / "synthetic" / "board.map")[0]
    assert "Victory: 4 centres\nBuilds in: any centre" in str(stored)


@pytest.mark.parametrize(
    ("name", "same"),
    [
        ("dipnet.json", "game.json"),
        ("globalwar.log", "globalwar-game.json"),
        ("amiga-dump.log", "empire-amiga.json"),
    ],
)
def test_a_record_stored_in_a_games_own_format(name, same):
    assert list(warroom.load(STORED / name, strict=True)) == list(warroom.load(STORED / same))


def test_stored_orders_keep_their_columns():
    written = warroom.dumps(warroom.load(STORED / "game.json"), "csv")
    assert written == (STORED / "orders.csv").read_text("utf-8")


@pytest.mark.parametrize("name", ["game.txt", "reports.txt"])
def test_a_stored_game_file_and_its_reports(name):
    game = warroom.load(SAMPLES / "game-file-v1" / name, strict=True)
    assert [position.phase for position in game] == ["S1901M", "F1901M", "W1901A", "S1902M"]
    assert (game.id, game.extra["edition"], game.check()) == ("Synthetic", "1971", ())
    assert game.turns[0].results["A PAR"] == ("bounce",)
    assert game.turns[1].extra["edits"] == ["France: move A SPA - POR"]
    assert game[-1].unit_at("Brest").kind == "F"


def test_a_report_of_the_first_release():
    game = warroom.load(SAMPLES / "game-file-v1" / "first-release-report.txt", strict=True)
    assert (len(game), game.turns[0].orders["FRANCE"]) == (2, ("A PAR - BUR",))
