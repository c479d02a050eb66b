"""What differs from site to site in any record: the editions of the rules, and provinces' codes."""

import json

import pytest

import warroom
from warroom import diplomacy

from sites import backstabbr_pages, save_pages
from support import demo, demo_json, run, set_up, shared

# Picardy is next to a home centre, and Portugal is the only centre that France owns.
DISORDER = (set_up({"FRANCE": "A POR, A PIC"}, "W1902A", {"POR": "FRANCE"}), {})
UNANSWERED_CONVOY = (
    set_up({"FRANCE": "A BEL", "ENGLAND": "F NTH"}),
    {"FRANCE": ["A BEL - HOL VIA"]},
)


def codes(record):
    return [diagnostic.code for diagnostic in record.check()]


def saved_game(case, played_by, **keys):
    """A saved game in which a case is played, and then one more phase with an order."""
    position, orders = case
    game = diplomacy.Game.start(position, rules=played_by).play(orders)
    game = game.play({"FRANCE": [f"{game[-1].units[-1]} H"]})
    saved = json.loads(warroom.dumps(game, "dipnet"))
    return json.dumps({"map": "standard", "phases": saved["phases"]} | keys)


@pytest.mark.parametrize(
    ("case", "played_by", "keys", "expected"),
    [
        (DISORDER, "webdiplomacy", {"edition": "webdiplomacy"}, []),
        (DISORDER, "webdiplomacy-2024", {"edition": "webdiplomacy"}, []),
        (DISORDER, "webdiplomacy-2024", {}, []),
        (DISORDER, "webdiplomacy", {"edition": "webdiplomacy-2024"}, ["DIP031"]),
        (DISORDER, "dipnet", {"rules": ["NO_PRESS"]}, []),
        (UNANSWERED_CONVOY, "dipnet", {"rules": ["NO_PRESS"]}, []),
        (UNANSWERED_CONVOY, "datc", {"rules": ["NO_PRESS"]}, []),
        (UNANSWERED_CONVOY, "dipnet", {"edition": "webdiplomacy"}, ["DIP031"]),
        (UNANSWERED_CONVOY, "dipnet", {"rules": [], "edition": "datc"}, ["DIP031"]),
    ],
)
def test_a_game_is_checked_by_whichever_of_its_sites_editions_fits(case, played_by, keys, expected):
    assert codes(warroom.loads(saved_game(case, played_by, **keys))) == expected


def test_a_chosen_edition_is_the_only_one():
    game = warroom.loads(saved_game(UNANSWERED_CONVOY, "dipnet", rules=["NO_PRESS"]))
    assert codes(game.with_rules("datc")) == ["DIP031"]


def test_a_replay_has_the_causes_of_the_edition_that_fits():
    position = set_up({"FRANCE": "A BEL, A RUH", "GERMANY": "A HOL, F NTH"})
    orders = {"FRANCE": ["A BEL - HOL VIA", "A RUH S A BEL - HOL"]}
    text = saved_game((position, orders), "dipnet", rules=["NO_PRESS"])
    assert "dislodges" in run("replay", "-", input=text).stdout
    assert "dislodges" not in run("replay", "-", "--rules", "datc", input=text).stdout


def test_the_shared_case_of_civil_disorder():
    position = warroom.load(shared("cases/sites/webdiplomacy-disorder.json"))[-1]
    after = diplomacy.adjudicate(position, {}, rules="webdiplomacy-2024").position
    assert list(map(str, after.units)) == ["A POR"]


def with_other_codes(text):
    for own, other in {
        "MAO": "Mid",
        "NWG": "Nrg",
        "LYO": "Gol",
        "BOT": "gob",
        "NTH": "nth",
    }.items():
        text = text.replace(own, other).replace(own.title(), other)
    return text


def test_other_sites_codes_in_a_saved_game():
    text = json.dumps(demo_json())
    assert "F Mid" in with_other_codes(text)
    game = warroom.loads(with_other_codes(text), strict=True)
    assert (list(game), codes(game)) == (list(demo()), [])
    assert [turn.results for turn in game.turns] == [turn.results for turn in demo().turns]
    assert (
        run("replay", "-", input=with_other_codes(text)).stdout
        == run("replay", "-", input=text).stdout
    )


def test_other_sites_codes_in_a_position():
    position = {
        "game": "diplomacy",
        "board": "standard",
        "phase": "S1901R",
        "units": {"ENGLAND": ["F Mid", "F Nrg"]},
        "retreats": {"FRANCE": {"F Mid": ["Nat", "Wms"]}},
    }
    (found,) = warroom.loads(json.dumps(position), strict=True)
    assert list(map(str, found.units)) == ["F MAO", "F NWG"]
    assert {str(unit): places for unit, places in found.dislodged.items()} == {
        "F MAO": ("NAO", "WES")
    }


@pytest.mark.parametrize("style", ["full", "compact", "glance", "inline", "atlas"])
def test_other_sites_codes_on_a_map(style):
    position = {
        "game": "diplomacy",
        "board": "standard",
        "phase": "S1901R",
        "units": {"ENGLAND": ["F MAO", "F NWG", "F WES"]},
        "retreats": {"FRANCE": {"F MAO": ["GAS"], "F WES": ["LYO"]}},
        "centers": {"ENGLAND": ["LON"], "FRANCE": ["PAR"]},
    }
    text = json.dumps(position)
    drawn = run("show", "-", "--style", style, input=text).stdout
    for own, other in {"MAO": "MID", "NWG": "NRG", "LYO": "GOL"}.items():
        assert own in drawn.upper()
        drawn = drawn.replace(own, other).replace(own.lower(), other.lower())
    assert list(warroom.loads(drawn, strict=True)) == list(warroom.loads(text))


@pytest.mark.parametrize(
    ("unit", "name", "target"),
    [("A YOR", "livp", "LVP"), ("F CLY", "nora", "NAO"), ("F CLY", "norwsea", "NWG")],
)
def test_the_judges_names_in_an_order(unit, name, target):
    orders = {"ENGLAND": [f"{unit} - {name}"]}
    after, _, diagnostics = diplomacy.adjudicate(set_up({"ENGLAND": unit}), orders)
    assert ([one.location for one in after.units], list(diagnostics)) == ([target], [])


def test_other_sites_codes_in_backstabbrs_files(tmp_path):
    pages = json.loads(with_other_codes(json.dumps(backstabbr_pages(demo()))))
    assert list(warroom.load(save_pages(pages, tmp_path), strict=True)) == list(demo())


@pytest.mark.parametrize("dash", ["\N{EN DASH}", "\N{EM DASH}", "->"])
def test_an_order_with_another_dash_keeps_its_result_in_csv(dash):
    text = json.dumps(demo_json())
    plain = warroom.dumps(warroom.loads(text), "csv")
    assert "bounce" in plain
    found = warroom.dumps(warroom.loads(text.replace(" - ", f" {dash} ")), "csv")
    assert found.replace(dash, "-") == plain
