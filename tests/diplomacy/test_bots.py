"""The API for bots: setting up positions, parsing orders and playing games."""

import json
import pickle
import random
from typing import get_args

import pytest

import warroom
from warroom import WarroomError, diplomacy
from warroom.diplomacy import Game, Position, Result, Turn, Unit
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.editions import EDITIONS
from warroom.diplomacy.model.orders import ResultKind

from support import demo, random_orders, run

START = diplomacy.start()

# Setting up


@pytest.mark.parametrize("board", built_in.NAMES)
def test_the_defaults_are_those_of_the_opening(board):
    opening = diplomacy.start(board)
    units = {}
    for unit in opening.units:
        units.setdefault(unit.power.title(), []).append(str(unit))
    assert Position.from_units(units, board=board) == opening
    assert Position.from_units(units, board=opening.board) == opening


def test_units_are_written_as_people_write_them():
    position = Position.from_units(
        {
            "French": ["army in Paris", " f  Spain (south coast) "],
            "russia": "F StP(nc), A. Moscow",
            "Neutral": ["A Belgium"],
        }
    )
    assert position.units == (
        Unit("FRANCE", "A", "PAR"),
        Unit("FRANCE", "F", "SPA/SC"),
        Unit("NEUTRAL", "A", "BEL"),
        Unit("RUSSIA", "A", "MOS"),
        Unit("RUSSIA", "F", "STP/NC"),
    )


@pytest.mark.parametrize(
    "centers",
    [
        {"England": ["Paris", "Lon"]},
        {"ENG": "Paris, London"},
        {"PAR": "ENGLAND", "London": "English"},
    ],
)
def test_centres_are_by_power_or_by_province(centers):
    assert Position.from_units({}, centers=centers).centers == {"PAR": "ENGLAND", "LON": "ENGLAND"}


def test_dislodged_units_may_have_their_retreats():
    position = Position.from_units(
        {"Germany": ["A Bur"], "Italy": ["A Mun"]},
        phase="fall 1901 retreats",
        dislodged={"France": {"A Burgundy": ["Paris", "Gascony"]}, "Germany": ["A Munich"]},
    )
    assert position.dislodged == {
        Unit("FRANCE", "A", "BUR"): ("GAS", "PAR"),
        Unit("GERMANY", "A", "MUN"): None,
    }


@pytest.mark.parametrize(
    ("units", "others", "words"),
    [
        (["A North Sea"], {}, "France's army in NTH is at sea"),
        (["F Paris"], {}, "France's fleet in PAR is inland"),
        (["F Spain"], {}, "France's fleet in SPA is on none of the coasts"),
        (["A Switzerland"], {}, "France's army in SWI is on impassable land"),
        (["A Brest", "F Brest"], {}, "fleet in BRE shares its province with France's army"),
        (["A Paris", "A Paris"], {}, "army in PAR shares its province"),
        (["A Atlantis"], {}, "France's 'A Atlantis' is not a valid unit: .*no province"),
        (["F Brest (nc)"], {}, r"France's 'F Brest \(nc\)' is not a valid unit"),
        (["Paris"], {}, "France's 'Paris' is not a valid unit"),
        ([], {"dislodged": {"Italy": ["A Rome"]}}, "Italy's army in ROM is dislodged in Spring"),
        (
            ["A Rome"],
            {"phase": "S1901R", "dislodged": {"Italy": {"A Rome": ["Moscow"]}}},
            "Italy's army in ROM cannot retreat to MOS",
        ),
        (
            ["A Rome", "A Naples"],
            {"phase": "S1901R", "dislodged": {"Italy": {"A Rome": ["Naples"]}}},
            "Italy's army in ROM cannot retreat to NAP",
        ),
        ([], {"centers": {"France": ["Burgundy"]}}, "Burgundy is not a supply centre"),
        ([], {"centers": {"France": ["Par"], "Italy": ["Paris"]}}, "Paris is given two owners"),
    ],
)
def test_an_impossible_position_is_refused(units, others, words):
    with pytest.raises(WarroomError, match=words):
        Position.from_units({"France": units}, **others)


def test_one_unit_can_be_changed():
    changed = START.with_unit("Germany", "F Brest").with_unit("Italy", "A Tunis")
    assert changed.unit_at("Brest") == Unit("GERMANY", "F", "BRE")
    assert (len(changed.units), len(START.units)) == (23, 22)
    assert changed.without_unit("Tunis").with_unit("France", "F Bre") == START
    with pytest.raises(WarroomError, match="France's fleet in PAR is inland"):
        START.with_unit("France", "F Paris")
    with pytest.raises(WarroomError, match="no unit stands in the North Sea"):
        START.without_unit("NTH")


def test_a_new_unit_closes_a_retreat():
    position = demo().at("F1902R").with_unit("Russia", "F Barents")
    assert position.dislodged[Unit("ENGLAND", "F", "NWY")] == ("NWG",)


# Parsing an order

PUZZLE = Position.from_units({"France": ["A Paris", "F Mid-Atlantic", "A Brest", "F Nth"]})
WINTER = Position.from_units(
    {"France": ["A Paris"], "Italy": "A Rom, A Ven, A Nap", "Turkey": "A Con, A Ank, A Smy, A Bul"},
    phase="W1901A",
)


@pytest.mark.parametrize(
    ("position", "text", "expected"),
    [
        (PUZZLE, "Par - Bur", "A PAR - BUR"),
        (PUZZLE, " army Paris moves to Burgundy\n", "A PAR - BUR"),
        (PUZZLE, "Bre s Par-Pic", "A BRE S A PAR - PIC"),
        (PUZZLE, "MAO convoys Brest to Portugal", "F MAO C A BRE - POR"),
        (PUZZLE, "MAO - Spain (nc)", "F MAO - SPA/NC"),
        (WINTER, "build fleet Brest", "F BRE B"),
        (WINTER, "waive", "WAIVE"),
        (START, "1. A PAR - BUR", "A PAR - BUR"),
        (START, "(2) **Paris to Burgundy**", "A PAR - BUR"),
    ],
)
def test_an_order_is_parsed(position, text, expected):
    order = position.parse_order("France", text)
    assert (type(order), order.unit.power, str(order)) == (diplomacy.Order, "FRANCE", expected)


ERRORS = (diplomacy.MalformedOrderError, diplomacy.AmbiguousOrderError, diplomacy.IllegalOrderError)
MALFORMED, AMBIGUOUS, ILLEGAL = ERRORS


@pytest.mark.parametrize(
    ("position", "power", "text", "error", "words"),
    [
        (PUZZLE, "France", "", MALFORMED, "cannot be read"),
        (PUZZLE, "France", "good luck", MALFORMED, "'good luck' cannot be read"),
        (PUZZLE, "France", "Par - Zanzibar", MALFORMED, "no province '[Zz]anzibar'"),
        (PUZZLE, "France", "A PAR - XYZ", MALFORMED, "'A PAR - XYZ' cannot be read: .*no province"),
        (PUZZLE, "France", "Par - Bur, Bre - Pic", MALFORMED, "cannot be read"),
        (PUZZLE, "France", "Par - Bur\nBre - Pic", MALFORMED, "cannot be read"),
        (PUZZLE, "France", "Par - Bur " * 9999, MALFORMED, "cannot be read"),
        (PUZZLE, "France", "F MAO - SPA", AMBIGUOUS, "F MAO - SPA/NC or F MAO - SPA/SC"),
        (PUZZLE, "France", "Nth - Nor", AMBIGUOUS, "F NTH - NW. or F NTH - NW."),
        (WINTER, "France", "build Brest", AMBIGUOUS, "A BRE B or F BRE B"),
        (PUZZLE, "France", "Par - Mun", ILLEGAL, "PAR - MUN is illegal"),
        (PUZZLE, "Italy", "A PAR - BUR", ILLEGAL, "A PAR is France's"),
        (PUZZLE, "France", "A MAR B", ILLEGAL, "nobody can build"),
        (WINTER, "Italy", "WAIVE", ILLEGAL, "Italy has no build"),
        (WINTER, "France", "A PAR D", ILLEGAL, "France has no disbandment"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_each_fault_has_its_own_error(position, power, text, error, words):
    with pytest.raises(WarroomError, match=words) as caught:
        position.parse_order(power, text)
    assert [kind for kind in ERRORS if isinstance(caught.value, kind)] == [error]
    assert isinstance(caught.value, ValueError)


def test_every_legal_order_parses_as_itself():
    for position in demo()[3:7]:
        for power in position.board.powers:
            for texts in diplomacy.legal_orders(position, power).values():
                assert tuple(str(position.parse_order(power, text)) for text in texts) == texts


def test_orders_and_texts_can_be_mixed():
    order = START.parse_order("France", "Par - Bur")
    expected = diplomacy.adjudicate(START, {"FRANCE": ["A PAR - BUR", "F BRE - MAO"]})
    assert diplomacy.adjudicate(START, {"French": iter([order, "Bre - Mao"])}) == expected
    assert diplomacy.adjudicate(START, {"France": order, "FRANCE": "Bre - Mao"}) == expected
    stolen = diplomacy.adjudicate(START, {"Italy": [order]})
    assert [one.kind for one in stolen.results if one.is_given] == ["illegal"]
    with pytest.raises(diplomacy.MalformedOrderError, match="is not a valid order"):
        diplomacy.adjudicate(START, {"France": [order._replace(action="fly")]})


# Builds, winners and scores


def test_builds_are_those_that_can_be_made():
    assert START.builds == {}
    expected = {"AUSTRIA": 3, "ENGLAND": 3, "FRANCE": 2, "GERMANY": 3, "RUSSIA": 4, "TURKEY": -1}
    assert WINTER.builds == expected
    centers = {"France": "Par, Bre, Spa, Por"}
    assert Position.from_units({"France": "A Par"}, phase="W1901A", centers=centers).builds == {
        "FRANCE": 1
    }
    with pytest.raises(WarroomError, match="who owns the centres is unknown"):
        _ = Position(START.board, "W1901A", [], None).builds


def test_a_game_is_played_to_its_winner():
    centers = [code for code, one in START.board.provinces.items() if one.is_center][:17]
    position = Position.from_units({"Italy": "F ION"}, phase="F1910M", centers={"Italy": centers})
    assert position.winner is None
    game = Game.start(position).play({"Italy": ["Ion - Tun"]})
    assert (game[-1].phase, game[-1].winner) == ("COMPLETED", "ITALY")
    assert game[-1].scores("draw-size")["ITALY"] == 100
    assert game[-1].draw("list", player="France").endswith("Italy has won.")
    assert diplomacy.loads(warroom.dumps(game, "dipnet")).check() == ()
    with pytest.raises(WarroomError, match="the game is over"):
        game.play({})


# Playing a game


def self_play(seed, rules="datc", board="standard", turns=30):
    rng = random.Random(seed)
    game = Game.start(diplomacy.start(board), rules=rules)
    while len(game) <= turns and not game[-1].phase.is_completed:
        position = game[-1]
        orders = random_orders(rng, position)
        if position.phase.is_adjustment:
            orders = {power: orders[power][: abs(due)] for power, due in position.builds.items()}
        game = game.play(orders)
    return game


def test_playing_leaves_the_old_game_as_it_was():
    first = Game.start()
    second = first.play({"France": ["Par - Bur"], "Germany": ["Mun - Bur"]})
    other = first.play({"France": ["Par - Pic"]})
    assert (first, list(first)) == (Game.start(), [START])
    assert second.turns[0].orders["FRANCE"] == ("A PAR - BUR",)
    assert second.turns[0].results["A MUN"] == ("bounce",)
    assert (len(other), other[-1].unit_at("Picardy").power) == (2, "FRANCE")
    assert pickle.loads(pickle.dumps(second)) == second


@pytest.mark.parametrize(
    ("rules", "board"),
    [*((rules, "standard") for rules in EDITIONS), ("datc", "ancmed"), ("datc", "pure")],
)
@pytest.mark.parametrize("format", ["dipnet", "json"])
def test_a_played_game_is_saved_whole(rules, board, format):
    game = self_play(rules + format, rules, board)
    assert game.check() == ()
    saved = diplomacy.loads(warroom.dumps(game, format), strict=True)
    assert saved == game
    assert saved.check() == ()


def test_the_command_checks_a_played_game(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(warroom.dumps(self_play(0), "dipnet"))
    assert run("check", path).exit_code == 0


def test_a_game_keeps_its_rules_when_it_is_saved():
    position = Position.from_units({"England": "A Nwy, F Ska", "Russia": "A Swe"})
    orders = {"England": ["Nwy - Swe", "Ska C Nwy - Swe"], "Russia": ["Swe - Nwy"]}
    games = {
        "ENGLAND": Game.start(position),
        "RUSSIA": Game.start(position, rules="webdiplomacy"),
    }
    for holder, game in games.items():
        saved = diplomacy.loads(warroom.dumps(game, "dipnet"))
        assert saved.play(orders)[-1].unit_at("Sweden").power == holder
    changed = Game.start(position).with_rules("webdiplomacy").play(orders)
    assert changed[-1].unit_at("Sweden").power == "RUSSIA"
    assert diplomacy.loads(warroom.dumps(changed)).check() == ()


def test_an_order_that_is_not_played_is_reported():
    game = Game.start().play({"France": ["Par - Mos", "Bre - Mao"]}).play({})
    (problem,) = game.diagnostics
    assert problem.message.startswith("in S1901M, ")
    assert "PAR - MOS is illegal" in problem.message
    assert game.turns[0].orders["FRANCE"] == ("F BRE - MAO",)


def test_a_loaded_game_can_be_played_on():
    game = demo().play({"England": ["Lon - Wal"]})
    assert game.turns[:-2] == demo().turns[:-1]
    assert (game.id, game[-1].phase, game.check()) == (demo().id, "F1903M", ())


def test_a_turn_that_is_built_by_hand_takes_adjectives():
    after = diplomacy.adjudicate(START, {"France": ["A PAR - BUR"]}).position
    assert Game((Turn(START, {"French": ("A PAR - BUR",)}), Turn(after))).check() == ()


# The prompt


def test_a_prompt_lists_exactly_the_legal_orders():
    headings = ("Hold", "Moves", "Supports", "Convoys", "Retreats", "Disband", "Builds")
    for position in demo():
        for power in position.board.powers:
            lines = [line.split(": ") for line in position.draw("list", player=power).splitlines()]
            listed = [text for line in lines if line[0] in headings for text in line[1].split(", ")]
            legal = diplomacy.legal_orders(position, power).values()
            expected = [text for texts in legal for text in texts if text != "WAIVE"]
            assert sorted(listed) == sorted(expected)


@pytest.mark.parametrize(
    ("position", "power", "words"),
    [
        (
            START,
            "France",
            "BRE (Brest, France's centre, with France's fleet); BUR (Burgundy, empty)",
        ),
        (START, "France", "PIE (Piedmont, empty); SPA (Spain, unowned centre, empty)."),
        (WINTER, "France", "France may build 2 units"),
        (WINTER, "Turkey", "Turkey must disband 1 unit."),
        (WINTER, "Italy", "Italy has nothing to order in this phase."),
        (Position(START.board, "W1901A", [], None), "Italy", "The legal orders are not known"),
    ],
)
def test_a_prompt_says_what_is_due(position, power, words):
    prompt = position.draw("list", player=power)
    assert words in prompt
    shown = run("show", "-", "--style", "list", "--player", power, input=str(position))
    assert shown.stdout == f"{prompt}\n"


def test_an_excerpt_is_not_a_prompt():
    assert "Moves:" not in START.draw("list", player="France", around="Paris")


# The kinds of result


def test_each_kind_is_what_its_name_says():
    position = Position.from_units(
        {
            "England": "A Lon, F Nth, F Eng, A Edi, F Nwg, A Lvp, F Iri",
            "Germany": "F Hel, F Ska, A Mun, A Ber, A Kie, A Ruh",
            "France": "A Bur, A Mar, F Bre, F Mao, A Gas",
            "Russia": "A Sil, A War",
        }
    )
    expected = {
        "A LON - BEL": "moved",
        "F ENG C A LON - BEL": "convoyed",
        "F NTH C A LON - BEL": "disrupted",
        "A LVP - BRE": "no convoy",
        "F HEL - NTH": "moved",
        "F SKA S F HEL - NTH": "supported",
        "A MUN S A BER": "cut",
        "A BUR - MUN": "bounced",
        "A KIE - BER": "bounced",
        "A MAR S A GAS - SPA": "void",
        "A GAS H": "held",
    }
    orders = {}
    for text in expected:
        orders.setdefault(position.unit_at(text[2:5]).power, []).append(text)
    results = diplomacy.adjudicate(position, orders).results
    kinds = {one.order.removesuffix(" VIA"): one.kind for one in results if one.is_given}
    assert kinds == expected


PARADOX = Position.from_units({"England": "F Lon, F Wal", "France": "A Bre, F Eng"})
PARADOX_ORDERS = {
    "England": ["Lon S Wal - Eng", "Wal - Eng"],
    "France": ["Bre - Lon", "Eng C Bre - Lon"],
}


def results_of_letter(letter, folder):
    (folder / "map.txt").write_text(str(START))
    done = run("diplomacy", "adjudicate", folder / "map.txt", "-", "--format", "json", input=letter)
    entries = json.loads(done.stdout)["results"]
    return [Result(*(entry[field] for field in Result._fields)) for entry in entries]


def test_every_result_has_a_kind_that_agrees_with_its_fields(tmp_path):
    successes = {"held", "moved", "supported", "convoyed", "retreated", "built", "waived"}
    results = []
    for seed, rules in enumerate(EDITIONS):
        for turn in self_play(seed, rules, turns=60).turns[:-1]:
            results += diplomacy.adjudicate(turn.position, turn.orders, rules=rules).results
    mistakes = ["Par - Mos", "hello", "MAO - Spa", "Bre H", "Bre - Pic"]
    results += diplomacy.adjudicate(PUZZLE, {"France": mistakes}).results
    results += diplomacy.adjudicate(WINTER, {}).results

    results += diplomacy.adjudicate(PARADOX, PARADOX_ORDERS).results
    results += results_of_letter(
        "France\nPar - Bur\nCancel Par\n\nFall 1901\nMar - Spa\n", tmp_path
    )

    for result in results:
        assert Result(*result).kind == result.kind
        assert result.succeeds == (result.kind in {*successes, "disbanded"}), result
    assert {result.kind for result in results} == set(get_args(ResultKind))
