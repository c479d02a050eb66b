"""`check` plays every phase of a record again, and compares the outcome with the record."""

import json

import pytest

import warroom
from warroom import diplomacy
from warroom.diagnostics import codes
from warroom.diplomacy import Game, Turn

from support import demo, demo_json, run, set_up


def check(saved):
    """The diagnostics for a saved game, given as a dictionary."""
    return warroom.loads(json.dumps(saved)).check()


def test_a_valid_game_has_no_diagnostics():
    assert not demo().check()


def test_an_order_that_does_not_lead_to_the_next_position():
    saved = demo_json()
    saved["phases"][0]["orders"]["FRANCE"][1] = "A PAR - MUN"
    (diagnostic,) = check(saved)
    assert diagnostic.code == codes.POSITION_DOES_NOT_FOLLOW
    assert (diagnostic.severity, diagnostic.path) == ("error", "$.phases[0]")
    assert "France's A BUR should not be there" in diagnostic.message
    assert "France's A PAR is missing" in diagnostic.message
    assert "A PAR - MUN: illegal: A PAR does not border MUN" in diagnostic.message
    assert run("check", "-", input=json.dumps(saved)).exit_code == 1


@pytest.mark.parametrize("index", range(7))
def test_a_unit_that_vanishes_is_found_in_any_phase(index):
    saved = demo_json()
    saved["phases"][index + 1]["state"]["units"]["TURKEY"].pop()
    found = [(diagnostic.code, diagnostic.path) for diagnostic in check(saved)]
    assert (codes.POSITION_DOES_NOT_FOLLOW, f"$.phases[{index}]") in found


def test_a_wrong_owner_and_a_wrong_retreat():
    saved = demo_json()
    saved["phases"][-1]["state"]["centers"]["ITALY"].remove("TUN")
    saved["phases"][5]["state"]["retreats"]["ENGLAND"]["F NWY"] = ["BAR"]
    text = " ".join(diagnostic.message for diagnostic in check(saved))
    assert "TUN should belong to Italy, not nobody" in text
    assert "the retreats of F NWY should be BAR or NWG, not BAR" in text


def test_an_order_that_cannot_be_read_is_named():
    saved = demo_json()
    saved["phases"][0]["orders"]["FRANCE"].append("banana")
    (diagnostic,) = check(saved)
    assert diagnostic.message == "in S1901M, 'banana' cannot be read"


def test_a_missing_movement_phase_is_a_warning():
    saved = demo_json()
    del saved["phases"][1]
    (diagnostic,) = check(saved)
    assert (diagnostic.code, diagnostic.severity) == (codes.STEP_NOT_CHECKED, "warning")


def test_another_edition_is_named_if_it_explains_a_difference():
    before = set_up({"TURKEY": "A CON, F AEG", "RUSSIA": "F BUL/EC"})
    orders = {"TURKEY": ("A CON - BUL", "F AEG C A CON - BUL"), "RUSSIA": ("F BUL/EC - CON",)}
    after = diplomacy.adjudicate(before, orders, rules="webdiplomacy").position
    saved = warroom.dumps(Game((Turn(before, orders), Turn(after)), rules=()))
    (diagnostic,) = warroom.loads(saved).check()
    assert (diagnostic.code, diagnostic.severity) == (codes.FOLLOWS_OTHER_RULES, "warning")
    assert diagnostic.message.endswith("the webdiplomacy rules explain it")
    assert run("check", "-", "--strict", "--rules", "webdiplomacy", input=saved).exit_code == 0


def test_a_record_that_breaks_the_rules_is_replayed_as_recorded():
    saved = demo_json()
    saved["phases"][0]["orders"]["FRANCE"][1] = "A PAR - GAS"
    saved["phases"][0]["results"] = {}
    text = run("replay", "-", "--to", "S1901M", input=json.dumps(saved)).stdout
    assert "Army in Paris moves to Gascony: failed." in text


def test_a_long_list_of_differences_is_cut_short():
    saved = demo_json()
    saved["phases"][0]["orders"] = {"FRANCE": ["A PAR H"]}
    (diagnostic,) = check(saved)
    assert diagnostic.message.count("should not be there") == 3
    assert diagnostic.message.endswith(" more")


def test_the_story_does_not_repeat_the_verb_of_a_move():
    before = set_up({"FRANCE": "A BUR, A RUH", "GERMANY": "A MUN"})
    orders = {"FRANCE": ("A BUR - MUN", "A RUH S A BUR - MUN")}
    after = diplomacy.adjudicate(before, orders).position
    saved = warroom.dumps(Game((Turn(before, orders), Turn(after))))
    text = run("replay", "-", input=saved).stdout
    assert "Army in Burgundy moves to Munich: dislodges A MUN, 2 against 1." in text
