"""Data files. The one here is written from the format's description, not by the simulator."""

import io
import json

import pytest

import warroom

from support import WAR_DAT, WAR_LOG, presenter, run, war

PASSWORDS = ["SESAME", "90210", "4"]
COMMANDS = [
    *(["show", "--style", style] for style in ("full", "list")),
    *(["convert", "--to", to] for to in ("json", "csv", "ascii-map", "globalwar-log")),
    *(["show", "--as", name] for name in ("globalwar-log", "json", "ascii-map")),
    ["replay"], ["check"], ["check", "--format", "json"], ["stats"], ["stats", "--format", "json"],
]  # fmt: skip


def values(status=1, names=("Red", "Blue", "Green")):
    """The lines of a data file. Country N has 100 + N armies, and its owner is N % 3 + 1."""
    lines = [status, "1671.6039"]
    for name in (*names, "NONE", "NONE", "NONE"):
        lines += [name, "T", " 1.6716039000E+03", 1, 0, 2]
    lines.append(3)
    for country in range(1, 43):
        lines += [100 + country, country % 3 + 1]
    return [*map(str, lines), *PASSWORDS, "1"]


def text(lines):
    return "".join(f"{line}\r\n" for line in lines)


@pytest.mark.parametrize(
    "saved",
    [
        text(values()).encode() + b"\x1a",
        text(values()[:123]).encode("utf-16"),
        ("Our game, 1989:\n12\n\n" + "\n\n".join(f" {line} " for line in values())).encode(),
        text(values(11001)).replace("NONE", "none").replace("T\r", "t\r").encode(),
    ],
)
def test_a_data_file_is_a_position(saved):
    (position,) = warroom.loads(saved, strict=True)
    assert (position.turn, position.winner, position.teams) == (None, None, None)
    assert dict(position.players) == {1: "Red", 2: "Blue", 3: "Green"}
    assert position.countries[0] == (1, "Afghanistan", "Asia", 2, 101)
    assert position.countries[41] == (42, "Taimyr", "Asia", 1, 142)


def test_the_status():
    assert warroom.loads(text(values(4)))[0].teams == ()
    assert {country.owner for country in warroom.loads(text(values(36)))[0].countries} == {None}
    won = values(2)
    won[40:123:2] = ["3"] * 42
    assert warroom.loads(text(won))[0].winner == 3


@pytest.mark.parametrize("command", COMMANDS)
def test_hidden_names_are_shown_only_when_asked_for(command):
    assert "Blue" not in run(*command, "-", input=text(values(101))).output


@pytest.mark.parametrize(("status", "flags"), [(101, ["--names"]), (102, [])])
def test_names_are_shown_when_asked_for_or_when_the_game_is_over(status, flags):
    assert "2 Blue" in run("show", "-", *flags, input=text(values(status))).stdout


@pytest.mark.parametrize("lost", [(), (0,), (2,), (20,), (60,), (122,), (121, 122), (3, 4, 5)])
def test_no_password_is_shown_even_where_lines_are_lost(lost, tmp_path):
    path = tmp_path / "data"
    path.write_text(text(line for index, line in enumerate(values()) if index not in lost))
    outputs = [run(*command, path).output for command in COMMANDS]
    outputs += [run("show", WAR_LOG, option, path).output for option in ("--data", "--board")]
    assert not [
        o for o in outputs if any(word in o.replace(str(path), "") for word in PASSWORDS[:2])
    ]
    assert (run("check", path).exit_code == 0) == (not lost)


def test_a_wrong_value_loses_only_its_country():
    lines = values()
    lines[42] = "7"
    game = warroom.loads(text(lines))
    assert [(found.code, found.line) for found in game.diagnostics] == [("GW006", 43)]
    assert [country.owner for country in game[0].countries[:3]] == [2, None, 1]


def test_a_data_file_that_is_cut_short():
    with pytest.raises(warroom.ReadError, match="ends before the number of armies in country 11"):
        warroom.loads(text(values()[:59]))


def test_a_data_file_settles_the_deal_and_names_the_players():
    game = warroom.loads(war("B 3 | F 5 4 29 | D 1 5 105")).with_data(io.StringIO(text(values())))
    assert game.check() == ()
    assert [position.country("Peru")[3:] for position in game] == [(3, 133), (3, 129)]
    assert game.at("green").turn == 1
    again = warroom.loads(warroom.dumps(game), strict=True)
    assert (again, again[0].as_dict()) == (game, game[0].as_dict())


@pytest.mark.parametrize(
    ("lines", "status", "words"),
    [
        ("B 3 | D 1 5 104", 1, "disagree about Brazil"),
        ("B 1 | D 1 5 105", 1, "disagree about Brazil"),
        ("B 4 | D 1 5 105", 1, "no player 4"),
        ("B 2 | G 5 105", 1, "the log has teams"),
        ("B 3 | D 1 5 105", 0, "has not begun"),
    ],
)
def test_a_data_file_that_does_not_fit_is_reported_and_not_merged(lines, status, words, tmp_path):
    (tmp_path / "data").write_text(text(values(status)))
    result = run("show", "-", "--data", tmp_path / "data", input=war(lines))
    assert (result.exit_code, result.stdout) == (1, run("show", "-", input=war(lines)).stdout)
    assert words in result.stderr
    converted = run("convert", "-", "--to", "json", "--data", tmp_path / "data", input=war(lines))
    assert "data" not in json.loads(converted.stdout)


def test_names_stay_text():
    saved = text(values(names=("=Ren\u00e9\x1b[31m\x07", "Board: x, (y) 1/2", "3=4PERU"))).encode(
        "cp437"
    )
    position = warroom.loads(saved)[0]
    assert position.players[1].startswith("=Ren\u00e9")
    for style in ("full", "inline"):
        assert position.draw(style).isascii()
        assert list(warroom.loads(position.draw(style), strict=True)) == [position]
    for command in COMMANDS:
        assert not set(run(*command, "-", input=saved).output) & set("\x1b\x07")
    assert ",'=Ren" in run("stats", "-", "--format", "csv", input=saved).stdout


def test_the_wrong_file_as_data():
    assert run("show", WAR_LOG, "--data", WAR_LOG).exit_code == 2
    assert "goes with a log" in run("show", WAR_DAT, "--data", WAR_DAT).stderr


@pytest.mark.parametrize("order", ["{log}{data}", "{data}{log}", "{log}{padding}{data}\n{data}"])
def test_a_data_file_pasted_beside_a_log_is_skipped(order):
    log = war("B 3 | D 1 5 105")
    both = order.format(log=log, data=text(values()), padding="; so it goes\n" * 6000)
    game = warroom.loads(both)
    assert list(game) == list(warroom.loads(log))
    assert {found.code for found in game.check()} == {"GW007"}
    for command in COMMANDS:
        assert "SESAME" not in run(*command, "-", input=both).output


@pytest.mark.parametrize("lines", ["D 1 5 9", "D 1 5 9 | D 1 5 10 | W"])
def test_a_data_file_with_no_players_beside_a_log_that_names_none(lines):
    data = text(values(names=("NONE", "NONE", "NONE")))
    game = warroom.loads(war(lines)).with_data(io.StringIO(data))
    assert "GW022" in [found.code for found in game.check()]


@pytest.mark.parametrize(
    ("names", "wanted", "player"),
    [
        (("Red", "Redder", "Green"), "red", 1),
        (("Red", "Redder", "Green"), "REDD", 2),
        (("Red", "Redder", "Green"), "re", None),
        (("Red", "Red", "Green"), "red", None),
        (("Red", "3", "Green"), "3", 3),
    ],
)
def test_a_player_is_found_by_number_by_name_or_by_its_beginning(names, wanted, player):
    game = presenter(warroom.loads(text(values(names=names))))
    if player is None:
        with pytest.raises(warroom.WarroomError, match="GW032"):
            game.find_player(wanted)
    else:
        assert game.find_player(wanted) == player


def test_a_player_with_an_empty_name():
    position = warroom.loads(text(values(names=("Red", "", "Green"))), strict=True)[0]
    assert dict(position.players) == {1: "Red", 2: None, 3: "Green"}
