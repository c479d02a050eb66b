"""webDiplomacy's order archive, and the messages and variants of its API."""

import json
import textwrap

import pytest

import warroom
from warroom import diplomacy

from sites import archive, archive_seasons, random_game, webdiplomacy_status
from support import demo, real_games, shared


def codes(record):
    return [diagnostic.code for diagnostic in record.check()]


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


def as_page(text):
    lines = "".join(f"<li><u>{line}</u></li>" for line in text.splitlines())
    return f"<html><body><ul>{lines.replace('Large map', '<img alt=map>')}</ul></body></html>"


def wrapped(text):
    return "\n".join(textwrap.fill(line, 36, break_on_hyphens=False) for line in text.splitlines())


def with_bullets(text):
    return textwrap.indent(text.replace(" Large map", ""), "    * ")


@pytest.mark.parametrize("saved", [str, as_page, wrapped, with_bullets])
def test_an_archive_is_a_game(saved):
    game = warroom.loads(saved(archive(archive_seasons(demo()))), strict=True)
    assert (list(game), codes(game)) == (list(demo()), [])


@pytest.mark.parametrize("board", ["standard", "standard_france_austria", "standard_germany_italy"])
def test_random_games_read_back(board):
    game = random_game(1, phases=24, board=board)
    assert list(warroom.loads(archive(archive_seasons(game)), strict=True)) == list(game)


def test_real_games_read_back():
    games = [warroom.load(path) for path in real_games() if path.parent.name == "cicero"]
    games.append(warroom.load(shared("data/diplomacy/games/webdiplomacy/status_407459.json")))
    for game in games:
        found = warroom.loads(archive(archive_seasons(game, "webdiplomacy")), strict=True)
        moves = [position for position in game if position.phase.is_movement]
        assert ([found.at(position.phase) for position in moves], codes(found)) == (moves, [])


def test_the_sites_own_names():
    text = (
        "Autumn, 1901:\nTurkey:\nThe fleet at Black Sea move to Bulgaria (North Coast).\n"
        "England:\nThe fleet at North Sea move to Skagerrack.\n"
        "Spring, 1901:\nTurkey:\nThe fleet at Ankara move to Black Sea.\n"
        "England:\nThe fleet at London move to North Sea.\n"
    )
    game = warroom.loads(text, format="webdiplomacy", strict=True)
    assert {"F BUL/EC", "F SKA"} <= set(map(str, game[-1].units))


def test_an_archive_from_mid_game_has_no_centres():
    seasons = dict(list(archive_seasons(demo()).items())[2:])
    text = archive(seasons)
    game = warroom.loads(text)
    assert [(d.code, d.line) for d in game.check()] == [("DIP033", line_of(text, "Spring, 1902 L"))]
    assert [(p.units, p.centers) for p in game] == [(p.units, None) for p in list(demo())[3:]]


def test_a_missing_season_is_not_bridged():
    seasons = archive_seasons(demo())
    del seasons["Autumn, 1901"]
    text = archive(seasons)
    game = warroom.loads(text)
    assert [(d.code, d.line) for d in game.check()] == [("DIP033", line_of(text, "Spring, 1902 L"))]
    assert (list(game)[:2], game[2].phase, game[2].centers) == (list(demo())[:2], "S1902M", None)


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        (" move to ", " move to New ", "DIP036"),
        (" move to ", " mvoe to ", "DIP036"),
        ("The army", "Teh army", "DIP036"),
        ("The army", "The amry", "DIP036"),
        (".\n", ". (lost)\n", "DIP036"),
        ("The army", "The fleet", "DIP035"),
    ],
)
def test_a_damaged_season_is_left_out(old, new, code):
    seasons = archive_seasons(demo())
    seasons["Spring, 1902"] = seasons["Spring, 1902"].replace(old, new, 1)
    game = warroom.loads(archive(seasons))
    assert (codes(game), list(game), game.turns[3].orders) == ([code], list(demo()), {})


def test_a_lost_heading_is_reported():
    text = archive(archive_seasons(demo())).replace("Spring, 1902 Large map:", "")
    game = warroom.loads(text)
    assert (len(game.diagnostics), list(game)[:4]) == (1, list(demo())[:4])


def test_a_typo_in_a_tag_is_reported():
    text = archive(archive_seasons(demo()))
    game = warroom.loads(text.replace("(fail)", "(fial)", 1))
    assert [(d.code, d.line) for d in game.check()] == [("DIP071", line_of(text, "(fail)"))]
    assert list(game) == list(demo())


def test_a_drawn_game_lists_its_last_orders_twice():
    spring = archive_seasons(demo())["Spring, 1901"]
    game = warroom.loads(spring.replace("Spring", "Autumn") + spring + spring, strict=True)
    assert list(game) == list(demo())[:2]


def test_a_winter_in_which_nobody_builds():
    spring = "Spring, 1901:\nFrance:\nThe army at Marseilles move to Spain.\n"
    holds = "{}:\nFrance:\nThe army at Spain hold.\n"
    text = holds.format("Spring, 1902") + holds.format("Autumn, 1901") + spring
    game = warroom.loads(text, strict=True)
    assert [position.phase for position in game] == [
        "S1901M",
        "F1901M",
        "W1901A",
        "S1902M",
        "F1902M",
    ]


def test_the_shared_cases():
    game = warroom.load(shared("cases/sites/webdiplomacy-archive.txt"), strict=True)
    assert (game[-1].unit_at("Burgundy").power, codes(game)) == ("FRANCE", [])
    game = warroom.load(shared("cases/sites/webdiplomacy-messages.json"), strict=True)
    assert [(one.phase, one.message) for turn in game.turns for one in turn.messages] == [
        ("W1901A", "Build a fleet & go.\nAgreed?"),
        ("S1902M", "sent this turn"),
    ]


# The API


def press(text, marker):
    return {"message": text, "fromCountryID": 2, "toCountryID": 1, "phaseMarker": marker}


def test_messages_get_their_phase_and_plain_text():
    status = webdiplomacy_status(demo())
    first, fall, winter, spring = status["phases"][:4]
    first["messages"] = [press("1 &lt; 2", "Pre-game"), press("none due", "Retreats")]
    fall["messages"] = [press("<b>a</b> &amp;lt;<br /><br />b", "Builds"), press("c", None)]
    status["phases"] = [first, fall, winter, spring | {"orders": [], "messages": [press("d", "")]}]
    game = warroom.loads(json.dumps(status), strict=True)
    assert [[(one.phase, one.message) for one in turn.messages] for turn in game.turns] == [
        [("S1901M", "1 < 2"), ("S1901R", "none due")],
        [("F1901M", "c")],
        [("W1901A", "a &lt;\n\nb")],
        [("S1902M", "d")],
    ]


def test_a_finished_game_keeps_its_last_words():
    status = webdiplomacy_status(demo())
    first, fall = status["phases"][:2]
    unplayed = {"turn": 2, "phase": "Diplomacy", "messages": [press("Well played", "Finished")]}
    final = fall | {"phase": "Finished", "orders": []}
    status |= {"phase": "Finished", "phases": [first, fall, unplayed, final | {"turn": 2}]}
    game = warroom.loads(json.dumps(status), strict=True)
    assert (game[-1].phase, game[-1].centers) == ("COMPLETED", demo()[2].centers)
    assert [one.message for one in game.turns[-1].messages] == ["Well played"]


def test_france_against_austria_has_its_own_numbers():
    places = {1: {52: "Fleet", 53: "Army", 55: "Army"}, 2: {78: "Army", 79: "Fleet", 80: "Army"}}
    units = [
        {"countryID": country, "terrID": place, "unitType": kind}
        for country, kinds in places.items()
        for place, kind in kinds.items()
    ]
    move = {"countryID": 1, "terrID": 55, "type": "Move", "toTerrID": 8, "success": "Yes"}
    phase = {"turn": 0, "phase": "Diplomacy", "units": units, "centers": units, "orders": [move]}
    game = warroom.loads(json.dumps({"variantID": 15, "phases": [phase]}), strict=True)
    assert game[0] == diplomacy.start("standard_france_austria")
    assert (game.turns[0].orders["FRANCE"], codes(game)) == (("A MAR - SPA",), [])


def test_a_misspelt_heading_does_not_spoil_the_season_above_it():
    text = archive(archive_seasons(demo()))
    start = text.rindex("Spring, 1902")
    game = warroom.loads(text[:start] + text[start:].replace("Spring, 1902", "Sprnig, 1902"))
    assert list(game) == list(demo())
    assert "heading may be missing or misspelt" in game.diagnostics[0].help
    assert game.diagnostics[0].line > text[:start].count("\n")


def test_an_archive_may_say_fall_for_autumn():
    text = archive(archive_seasons(demo())).replace("Autumn", "Fall")
    assert list(warroom.loads(text, strict=True)) == list(demo())
