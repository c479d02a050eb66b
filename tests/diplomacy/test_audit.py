"""`check` plays every phase of a record again."""

import json

import pytest

import warroom
from warroom import diplomacy
from warroom.diplomacy import Game, Turn

from support import demo, demo_json, run, set_up


def findings(saved):
    return warroom.loads(json.dumps(saved)).check()


def test_a_sound_game_has_no_finding():
    assert not demo().check()


def test_an_order_that_does_not_lead_to_the_next_position():
    saved = demo_json()
    saved["phases"][0]["orders"]["FRANCE"][1] = "A PAR - MUN"
    (finding,) = findings(saved)
    assert (finding.code, finding.severity, finding.path) == ("DIP030", "error", "$.phases[0]")
    assert "it has France's A BUR, and we do not" in finding.message
    assert "A PAR - MUN: illegal: A PAR does not border MUN" in finding.message
    assert run("check", "-", input=json.dumps(saved)).exit_code == 1


@pytest.mark.parametrize("index", range(7))
def test_a_unit_that_vanishes_is_found_in_any_phase(index):
    saved = demo_json()
    saved["phases"][index + 1]["state"]["units"]["TURKEY"].pop()
    assert f"$.phases[{index}]" in [f.path for f in findings(saved) if f.code == "DIP030"]


def test_a_wrong_owner_and_a_wrong_retreat():
    saved = demo_json()
    saved["phases"][-1]["state"]["centers"]["ITALY"].remove("TUN")
    saved["phases"][5]["state"]["retreats"]["ENGLAND"]["F NWY"] = ["BAR"]
    told = " ".join(finding.message for finding in findings(saved))
    assert "it gives TUN to Nobody, and we to Italy" in told
    assert "it lets F NWY retreat to BAR, and we to BAR or NWG" in told


def test_an_order_that_cannot_be_read_is_named():
    saved = demo_json()
    saved["phases"][0]["orders"]["FRANCE"].append("banana")
    assert [f.message for f in findings(saved)] == ["in S1901M, 'banana' cannot be read"]


def test_a_gap_is_not_bridged():
    saved = demo_json()
    del saved["phases"][1]
    assert [(f.code, f.severity) for f in findings(saved)] == [("DIP032", "warning")]


def test_another_rule_set_is_named_if_it_explains_a_difference():
    before = set_up({"TURKEY": "A CON, F AEG", "RUSSIA": "F BUL/EC"})
    orders = {"TURKEY": ("A CON - BUL", "F AEG C A CON - BUL"), "RUSSIA": ("F BUL/EC - CON",)}
    after = diplomacy.adjudicate(before, orders, rules="webdiplomacy").position
    saved = warroom.dumps(Game((Turn(before, orders), Turn(after)), rules=()))
    (finding,) = warroom.loads(saved).check()
    assert (finding.code, finding.severity) == ("DIP031", "warning")
    assert finding.message.endswith("the webdiplomacy rules explain it")
    assert run("check", "-", "--strict", "--rules", "webdiplomacy", input=saved).exit_code == 0


def test_a_record_that_breaks_the_rules_is_told_as_it_stands():
    saved = demo_json()
    saved["phases"][0]["orders"]["FRANCE"][1] = "A PAR - GAS"
    saved["phases"][0]["results"] = {}
    told = run("replay", "-", "--to", "S1901M", input=json.dumps(saved)).stdout
    assert "Army in Paris moves to Gascony: failed." in told
