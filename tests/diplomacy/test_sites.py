"""Reading games from Backstabbr and webDiplomacy."""

import json
import re
from collections import Counter

import pytest
from diplomacy.utils.export import from_saved_game_format

import warroom
from warroom.diplomacy.api import unwrap_position
from warroom.diplomacy.formats.webdiplomacy_status import COUNTRIES, TERRITORIES

from sites import backstabbr_pages, save_pages, webdiplomacy_status
from support import DEMO, demo, run, shared

PASTE = """\
Our game, so far

Spring 1901
France
A Par - Bur  SUCCEEDS
A Mar S Par - Bur  SUCCEEDS (Unchallenged)
Germany
A Mun - Bur  FAILS (Attack strength is not greater than the prevent strength)
Italy
A Ven - Tyr  SUCCEEDS
Russia
F Stp/sc - BOT  SUCCEEDS

Fall 1901
France
A Bur - Mun  SUCCEEDS
Germany
A Mun H  FAILS (Insufficient hold strength)
    {retreat}
Italy
A Tyr S Bur - Mun  SUCCEEDS

Winter 1901
France
Build A Par  SUCCEEDS
Germany
Disband F Kie  SUCCEEDS
"""


def codes(record):
    """The codes of everything that `check` reports."""
    return [diagnostic.code for diagnostic in record.check()]


@pytest.mark.parametrize("prefix", ["", "DiplomacyGame1_"])
def test_a_folder_of_seasons_is_a_game(tmp_path, prefix):
    folder = save_pages(backstabbr_pages(demo()), tmp_path / "our game", prefix)
    game = warroom.load(folder, strict=True)
    assert (list(game), game.check(), game.id) == (list(demo()), (), "our game")
    assert run("show", folder).stdout == run("show", DEMO).stdout
    assert run("convert", folder, "--to", "csv").stdout.count("\n") > 100
    assert run("convert", folder, "--to", "json", "-o", next(folder.iterdir())).exit_code == 2


def test_a_folder_of_mixed_files(tmp_path):
    for prefix in ("Game1_", "Game2_"):
        save_pages(backstabbr_pages(demo()), tmp_path, prefix)
    (tmp_path / "status.json").write_text(json.dumps(webdiplomacy_status(demo())))
    (tmp_path / "notes.txt").write_text("Nothing to see.")
    assert run("check", tmp_path, "--jobs", 2).stdout == (
        "Checked 3 files: 0 errors, 0 warnings; skipped 1 file with no record.\n"
    )
    assert [game.id for game in warroom.load_all(tmp_path)] == ["Game1", "Game2", "7"]
    assert run("show", tmp_path, "--game", "Game2").exit_code == 0
    assert "give the folder" in run("show", tmp_path / "Game1_1902_fall.json").stderr


def lose_a_season(pages):
    del pages["1902_spring"]


def repeat_an_earlier_season(pages):
    pages["1902_spring"] = pages["1901_spring"]


def add_a_different_copy(pages):
    pages["1902_spring (1)"] = pages["1901_fall"]


def remove_the_orders(pages):
    pages["1902_spring"]["orders"] = {}


def order_an_unknown_province(pages):
    pages["1902_spring"]["orders"]["France"]["Xyz"] = {"type": "HOLD", "result": "SUCCEEDS"}


@pytest.mark.parametrize(
    ("damage", "code", "words"),
    [
        (lose_a_season, "DIP033", "Spring 1902 Movement is missing before Fall 1902"),
        (remove_the_orders, "DIP033", "Spring 1902 Movement is missing"),
        (repeat_an_earlier_season, "DIP035", "has no unit in"),
        (add_a_different_copy, "DIP034", "also holds Spring 1902"),
        (order_an_unknown_province, "DIP036", "no province 'Xyz'"),
    ],
)
def test_a_bad_season_keeps_those_before_it(tmp_path, damage, code, words):
    pages = backstabbr_pages(demo())
    damage(pages)
    game = warroom.load(save_pages(pages, tmp_path))
    assert (codes(game), game[-1]) == ([code], demo().at("S1902M"))
    assert words in game.diagnostics[0].message


def test_a_sites_wrong_result_is_kept_and_reported(tmp_path):
    pages = {"1901_spring": backstabbr_pages(demo())["1901_spring"]}
    pages["1901_spring"]["orders"]["France"]["Par"]["result"] = "FAILS"
    game = warroom.load(save_pages(pages, tmp_path), strict=True)
    assert (codes(game), game[-1].unit_at("Paris").power) == (["DIP030"], "FRANCE")


def test_a_page_with_wrong_counts(tmp_path):
    pages = backstabbr_pages(demo())
    pages["1901_winter"]["sc"] = "Italy 21"
    game = warroom.load(save_pages(pages, tmp_path))
    assert (codes(game), list(game)) == (["DIP037"], list(demo()))


@pytest.mark.parametrize(
    "retreat",
    [
        "A Mun - Ruh  SUCCEEDS",
        "Retreat to Ruh SUCCEEDS",
        "- Ruh SUCCEEDS",
        "Retreat: A Mun - Ruh SUCCEEDS",
    ],
)
def test_a_paste_from_1901_is_a_game(retreat):
    game = warroom.loads(PASTE.format(retreat=retreat), strict=True)
    assert [p.phase for p in game] == ["S1901M", "F1901M", "F1901R", "W1901A", "S1902M"]
    assert (game.check(), game[-1].centers["MUN"]) == ((), "FRANCE")
    assert [str(u) for u in game[-1].units if u.power == "GERMANY"] == ["A BER", "A RUH"]


def test_a_later_paste_is_orders(tmp_path):
    text = PASTE.format(retreat="Retreat to Ruh SUCCEEDS")
    game, board = warroom.loads(text), tmp_path / "map.txt"
    fall = text[text.index("Fall") : text.index("Winter")]
    assert "warroom diplomacy adjudicate" in run("show", "-", input=fall).stderr
    board.write_text(str(game[1]))
    for position in game[2], game[3]:
        result = run("diplomacy", "adjudicate", board, "-", "-o", board, input=fall)
        assert (result.stderr, warroom.load(board)[0]) == ("", position)


def test_a_status_from_webdiplomacy():
    status = webdiplomacy_status(demo())
    status["phases"][0]["messages"] = [{"message": "Hi", "fromCountryID": 2, "toCountryID": 0}]
    game = warroom.loads(json.dumps(status), strict=True)
    assert (list(game), game.check(), game.id) == (list(demo()), (), "7")
    assert (game.turns[0].messages[0].sender, game.turns[0].messages[0].recipient) == (
        "FRANCE",
        "GLOBAL",
    )
    for format in ("json", "dipnet"):
        assert warroom.loads(warroom.dumps(game, format)).extra == {"edition": "webdiplomacy"}


def test_a_bad_status_keeps_its_valid_phases():
    status = webdiplomacy_status(demo())
    status["phases"][3]["orders"][2]["terrID"] = 99
    game = warroom.loads(json.dumps(status))
    assert (codes(game), list(game)) == (["DIP036"], list(demo()))
    assert game.diagnostics[0].path == "$.phases[3].orders[2].terrID"
    del status["phases"][3]
    assert codes(warroom.loads(json.dumps(status))) == ["DIP033"]
    status["phases"][3:3] = webdiplomacy_status(demo())["phases"][2:4]
    assert codes(warroom.loads(json.dumps(status))) == ["DIP034"]
    with pytest.raises(warroom.ReadError, match="variant 2, which is not built in"):
        warroom.loads(json.dumps(status | {"variantID": 2}))


def test_one_wrong_turn_and_a_missing_last_phase():
    status = webdiplomacy_status(demo())
    status["phases"][3]["turn"] = 20
    game = warroom.loads(json.dumps(status))
    assert (codes(game), game[-1]) == (["DIP036"], demo()[-1])
    cut = {**status, "phase": "Finished", "phases": webdiplomacy_status(demo())["phases"][:5]}
    game = warroom.loads(json.dumps(cut))
    assert (codes(game), game[-1].phase) == (["DIP033"], "F1902R")


def test_a_season_that_is_pasted_twice():
    text = PASTE.format(retreat="- Ruh SUCCEEDS")
    again = text[: text.index("Fall")]
    assert warroom.loads(text + again, strict=True) == warroom.loads(text)
    with pytest.raises(warroom.ReadError, match="a different version of Spring 1901 Movement"):
        warroom.loads(text + again.replace("Tyr", "Pie"), strict=True)


def loads_in_the_peer(game):
    """True if the `diplomacy` package loads the game and ends with the same position."""
    peer = from_saved_game_format(json.loads(warroom.dumps(game, "dipnet")))
    units = {(power, unit) for power, units in peer.get_units().items() for unit in units}
    centers = {code: power for power, codes in peer.get_centers().items() for code in codes}
    return (units, centers) == ({(u.power, str(u)) for u in game[-1].units}, game[-1].centers)


@pytest.mark.parametrize("number", range(1, 9))
def test_a_real_game_from_backstabbr(number):
    folder = shared(f"data/diplomacy/games/backstabbr/game{number}")
    game = warroom.load(folder)
    # The counts on game 1's page for Winter 1908 do not match its orders.
    assert codes(game) == (["DIP037"] if number == 1 else [])
    winters = [p for p in folder.glob("*winter.json") if (number, p.stem[:4]) != (1, "1908")]
    for path in winters:
        page = json.loads(path.read_text())
        after = next(p for p in game if p.phase > f"F{path.stem[:4]}R")
        counts = {power.upper(): int(n) for power, n in re.findall(r"(\w+) (\d+)", page["sc"])}
        assert Counter(after.centers.values()) == counts
        assert after.centers == {c.upper(): p.upper() for c, p in page["territories"].items()}
    assert len(winters) >= 7
    assert loads_in_the_peer(game)


def test_the_real_game_from_webdiplomacy():
    path = shared("data/diplomacy/games/webdiplomacy/status_407459.json")
    game, phases = warroom.load(path), json.loads(path.read_text())["phases"]
    assert (game.check(), len(game), game[-1].phase) == ((), 34, "COMPLETED")
    for listed, position in zip(phases, game, strict=False):
        units = {
            (COUNTRIES[u["countryID"] - 1], u["unitType"][0], TERRITORIES[u["terrID"] - 1])
            for u in listed["units"]
        }
        if len(units) > 2:
            assert units == {*position.dislodged, *position.units}
        else:
            # The last phase of a finished game lists only its dislodged units.
            assert units == set(position.dislodged)
    assert len(unwrap_position(game[-1]).centers_of("RUSSIA")) >= 18
    assert loads_in_the_peer(game)


def test_a_pasted_build_must_say_what_is_built():
    game = warroom.loads(PASTE.format(retreat="- Ruh SUCCEEDS").replace("Build A Par", "Build Par"))
    assert all(unit.kind in ("A", "F") for position in game for unit in position.units)
    game = warroom.loads(PASTE.format(retreat="- Ruh SUCCEEDS").replace("Build A Par", "Build Bre"))
    assert "an army or a fleet" in game.diagnostics[0].message
