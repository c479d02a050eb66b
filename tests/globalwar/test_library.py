"""The public classes and functions of `warroom.globalwar`."""

import base64
import dataclasses
import io
import pickle
import subprocess
import sys

import pytest

import warroom
from warroom import globalwar

from support import COUNTRY, DEMO, SAMPLES, WAR_DAT, WAR_LOG, run

GAME = globalwar.load(WAR_LOG)
FILES = [WAR_LOG, WAR_DAT, *sorted((SAMPLES / "v1").glob("globalwar-*"))]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_typed_loading_gives_the_same_game_as_any_loading(file):
    games = [globalwar.load(file), globalwar.loads(file.read_bytes()), *globalwar.load_all(file)]
    assert [type(game) for game in games] == [globalwar.Game] * 3
    assert games == [warroom.load(file)] * 3
    assert type(games[0][-1]) is globalwar.Position


@pytest.mark.parametrize(
    "file", [DEMO, COUNTRY, SAMPLES / "v1" / "full.txt"], ids=["json", "dump", "map"]
)
def test_typed_loading_refuses_the_file_of_another_game(file):
    with pytest.raises(warroom.ReadError, match="Global War"):
        globalwar.load(file)
    with pytest.raises(warroom.ReadError, match="Global War"):
        globalwar.loads(file.read_bytes())
    with pytest.raises(warroom.ReadError, match="Global War"):
        list(globalwar.load_all(file))


def test_typed_loading_refuses_the_format_of_another_game():
    with pytest.raises(warroom.WarroomError, match="'dipnet' is not a format"):
        globalwar.load(WAR_LOG, format="dipnet")


def test_a_log_that_is_not_recognised_is_read_if_its_format_is_given():
    text = "Started Sun Jul 16, 1989\nS 4\nE 2\n"
    with pytest.raises(warroom.ReadError):
        globalwar.loads(text)
    assert len(globalwar.loads(text, format="globalwar-log").events) == 2


def test_a_game_is_a_sequence_with_slices():
    assert [position.turn for position in GAME[2:5]] == [2, 3, 4]
    assert [position.turn for position in GAME[::-10]] == [20, 10, 0]
    assert (GAME[:], GAME[99:]) == (list(GAME), [])
    assert GAME.index(GAME[-2]) == 19
    assert next(reversed(GAME)) == GAME.at("end")
    with pytest.raises(IndexError, match="no position 21"):
        GAME[21]


def test_games_and_positions_are_immutable_values():
    copy = pickle.loads(pickle.dumps(GAME))
    assert (copy, hash(copy), copy[3], hash(copy[3])) == (GAME, hash(GAME), GAME[3], hash(GAME[3]))
    assert repr(GAME) == "<Game of Global War: 21 positions>"
    assert repr(GAME[-1]) == "<Position after campaign 20: 42 owners known>"
    assert "Campaign: 99" in str(dataclasses.replace(GAME[3], turn=99))
    with pytest.raises(dataclasses.FrozenInstanceError):
        GAME[3].turn = 4


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: globalwar.odds("5", 5), "whole number of attackers, but was given str"),
        (lambda: globalwar.odds(5, 2.5), "whole number of defenders, but was given float"),
        (lambda: globalwar.load(3), "a path or an open file"),
        (lambda: globalwar.loads(WAR_LOG), "text or bytes"),
        (lambda: GAME["end"], "a number or a slice"),
        (lambda: GAME.at(None), "a campaign's number or a player"),
        (lambda: GAME.with_data(3), "a path or an open file"),
        (lambda: globalwar.load(WAR_DAT).with_data(3), "a path or an open file"),
        (lambda: GAME.with_board(None), "a path or an open file"),
        (lambda: GAME.with_names("no"), "True or False"),
        (lambda: GAME[0].country(None), "name or number of a country"),
        (lambda: GAME[0].draw(around=["Peru"]), "name or number of a country"),
        (lambda: GAME[0].draw(3), "text for style"),
    ],
)
def test_an_argument_of_the_wrong_type_gets_a_clear_error(call, words):
    with pytest.raises(TypeError, match=words) as caught:
        call()
    assert isinstance(caught.value, warroom.WarroomError)


def mailed(content):
    """A mail whose body is encoded, so that it has to be opened like any other input."""
    headers = "From: sysop@example.org\nMIME-Version: 1.0\nContent-Type: text/plain\n"
    return f"{headers}Content-Transfer-Encoding: base64\n\n".encode() + base64.encodebytes(content)


def test_a_data_file_and_a_board_may_be_mailed():
    assert GAME.with_data(io.BytesIO(mailed(WAR_DAT.read_bytes()))) == GAME.with_data(WAR_DAT)
    board = str(GAME[0]).replace("ALASK-KAMCH", "ALASK-PERU")
    on_board = GAME.with_board(io.BytesIO(mailed(board.encode())))
    assert on_board == GAME.with_board(io.StringIO(board)) != GAME


def test_a_mailed_data_file_keeps_its_passwords(tmp_path):
    path = tmp_path / "mail"
    path.write_bytes(mailed(WAR_DAT.read_bytes().replace(b"Red\r\n", b"")))
    for option, code in (("--data", "GW006"), ("--board", "WR002")):
        result = run("show", WAR_LOG, option, path)
        assert f"error[{code}]" in result.stderr
        assert "SECRET" not in result.output


def test_a_data_file_is_decoded_as_dos_wrote_it():
    data = WAR_DAT.read_bytes().replace(b"Red", "Ren\u00e9".encode("cp437"))
    assert GAME.with_data(io.BytesIO(data))[0].players[1] == "Ren\u00e9"


@pytest.mark.parametrize(
    "file", [DEMO, COUNTRY, SAMPLES / "v1" / "full.txt"], ids=["json", "dump", "map"]
)
def test_opening_the_file_of_another_game_loads_no_reader_of_this_one(file):
    script = "import sys, warroom; warroom.load(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, file], text=True).split()
    assert {name for name in modules if name.startswith("warroom.globalwar.")} == {
        "warroom.globalwar.plugin",
        "warroom.globalwar.formats",
        "warroom.globalwar.formats.table",
        "warroom.globalwar.formats.recognisers",
    }
