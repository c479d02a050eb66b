"""The public classes and functions of `warroom.empire`."""

import dataclasses
import json
import pickle
import subprocess
import sys
from collections.abc import Sequence
from datetime import datetime

import pytest

import warroom
from warroom import empire

from support import COUNTRY, DEMO, WAR_LOG, amiga, amiga_line, wolfpack

HISTORY = "".join(
    amiga(amiga_line(0, 0, "c", civilians=day), date=f"Mar {day} 20:11:16 1989")
    for day in (1, 2, 3)
)


def test_each_load_function_returns_a_game_of_empire():
    games = [
        empire.load(COUNTRY),
        empire.loads(COUNTRY.read_text()),
        empire.loads(COUNTRY.read_bytes(), format="amiga-dump", strict=True),
        empire.loads(warroom.dumps(warroom.load(COUNTRY))),
        *empire.load_all(COUNTRY),
    ]
    assert games == [warroom.load(COUNTRY)] * 5
    for game in games:
        assert type(game) is empire.Game
        assert type(game[-1]) is empire.Position
    assert empire.loads(wolfpack("x y des", "0 0 c"))[0].dialect == "wolfpack"


@pytest.mark.parametrize("file", [DEMO, WAR_LOG], ids=["diplomacy", "globalwar"])
def test_a_file_of_another_game_is_refused(file):
    with pytest.raises(warroom.ReadError, match="of Empire") as refusal:
        empire.load(file)
    assert "dipnet" not in str(refusal.value)
    with pytest.raises(warroom.ReadError):
        empire.loads(file.read_bytes())
    with pytest.raises(warroom.ReadError):
        list(empire.load_all(file))


def test_a_format_of_another_game_is_refused():
    with pytest.raises(warroom.WarroomError, match="'dipnet' is not a format"):
        empire.load(COUNTRY, format="dipnet")


def test_a_game_is_a_sequence_with_slices():
    game = empire.loads(HISTORY, strict=True)
    first, second, third = game
    assert isinstance(game, Sequence)
    assert game[1:] == [second, third]
    assert game[::-2] == [third, first]
    assert game[5:] == []
    assert list(reversed(game)) == [third, second, first]
    assert game.index(second) == 1
    with pytest.raises(IndexError):
        game[3]


def test_equality_hashing_pickling_and_repr():
    game = empire.loads(HISTORY)
    same = empire.loads(HISTORY.replace("1989", "1990"))
    assert len({game, same, pickle.loads(pickle.dumps(game))}) == 1
    assert game[0] != game[1]
    selected = game[0].select("*?civ>0")
    assert str(pickle.loads(pickle.dumps(selected))) == str(selected)
    assert repr(game) == "<Game of Amiga Empire: 3 positions>"
    assert repr(game[0]) == "<Position of Amiga Empire, Wed Mar  1 20:11:16 1989: 1 sector>"


def test_a_position_is_immutable_but_a_copy_can_have_another_time():
    position = empire.loads(HISTORY)[0]
    with pytest.raises(AttributeError):
        position.time = None
    copy = dataclasses.replace(position, time=datetime(2001, 2, 3))
    assert copy.as_dict()["time"] == "2001-02-03T00:00:00"


WRONG_CALLS = {
    "sector, first": (lambda game: game[0].sector("1", 2), "two numbers.*given str"),
    "sector, second": (lambda game: game[0].sector(1, None), "two numbers.*given NoneType"),
    "select": (lambda game: game[0].select(None), "a selection.*given NoneType"),
    "around": (lambda game: game[0].draw(around=(0, 0)), "text for around.*given tuple"),
    "layer": (lambda game: game[0].draw(layer=3), "text for layer.*given int"),
    "style": (lambda game: game[0].draw(None), "text for style.*given NoneType"),
    "with_sectors": (lambda game: game.with_sectors(3), "a selection.*given int"),
    "with_world": (lambda game: game.with_world((64, 64)), "size of a world.*given tuple"),
    "at": (lambda game: game.at(None), "a number from 1.*given NoneType"),
    "index": (lambda game: game["end"], "use at.*given str"),
    "loads": (lambda game: empire.loads(COUNTRY), "use load"),
}


@pytest.mark.parametrize("name", WRONG_CALLS)
def test_an_argument_of_the_wrong_type_gets_a_clear_error(name):
    call, message = WRONG_CALLS[name]
    with pytest.raises(TypeError, match=message) as error:
        call(empire.loads(HISTORY))
    assert isinstance(error.value, warroom.WarroomError)


def test_opening_a_file_of_another_game_loads_only_the_table_of_formats():
    program = "import sys, warroom; warroom.load(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program, WAR_LOG], text=True).split()
    assert {name for name in modules if name.startswith("warroom.empire.")} == {
        "warroom.empire.plugin",
        "warroom.empire.formats",
        "warroom.empire.formats.table",
        "warroom.empire.formats.recognisers",
    }


def test_an_unknown_new_designation_is_listed_by_its_letter():
    saved = empire.loads(wolfpack("x y des sdes", "0 0 c m"))[0].as_dict()
    saved["sectors"][0]["new_designation"] = "Z"
    assert "becoming Z" in empire.loads(json.dumps(saved))[0].draw("list")
