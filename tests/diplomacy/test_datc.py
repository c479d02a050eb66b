"""Lucas Kruijswijk's Diplomacy Adjudicator Test Cases 3.0, from TedDriggs's entries."""

import json
import re

from warroom import diplomacy
from warroom.diplomacy import Position, Unit

from support import shared

START = diplomacy.start()
POWERS = {power[:3]: power for power in START.board.powers}
# Where an entry and the document differ, the document holds. These orders come out the other way.
CORRECTED = {
    "6.B.2": ["FRA: F gas -> spa"],
    "6.B.10": ["FRA: F spa(nc) -> lyo"],
    "6.B.12": ["FRA: A gas -> spa(nc)"],
    "6.B.15": ["ENG: F mao -> spa(nc)"],
    "6.G.11": ["ENG: F nth -> ska", "RUS: A swe -> nwy"],
}
GREECE = {
    "ITA: F ion -> gre": "Succeeds",
    "ITA: F aeg S F ion -> gre": None,
    "TUR: F gre H": "Fails",
}
HOLLAND = {"GER: A ruh -> hol": "Succeeds", "GER: A kie S A ruh -> hol": None}
# These have no entry, or one that its author could not finish.
OWN = {
    "6.D.16": [{
        "ENG: A lon H": "Fails", "ENG: F nth C A bel -> lon": None,
        "FRA: F eng S A bel -> lon": None, "FRA: A bel -> lon": "Succeeds",
    }],
    "6.H.1": [
        {"AUS: F tri H": "Fails", "AUS: A ser H": "Succeeds", "ITA: A ven S A tyr -> tri": None,
         "ITA: A tyr -> tri": "Succeeds", **GREECE},
        {"AUS: F tri -> alb": "Fails", "AUS: A ser S F tri -> alb": "Fails",
         "TUR: F gre -> alb": "Fails"},
    ],
    "6.H.2": [
        {"ENG: A lvp -> edi": "Succeeds", "ENG: F yor S A lvp -> edi": None,
         "ENG: F nwy H": "Fails", "RUS: F edi H": "Fails", "RUS: A swe S A fin -> nwy": None,
         "RUS: A fin -> nwy": None, "RUS: F hol H": "Fails", **HOLLAND},
        {"ENG: F nwy -> nth": "Fails", "RUS: F edi -> nth": "Fails",
         "RUS: F hol S F edi -> nth": "Fails"},
    ],
    "6.H.3": [
        {"ENG: F nth H": "Succeeds", "ENG: A hol H": "Fails", **HOLLAND},
        {"ENG: A hol -> yor": "Fails", "ENG: F nth C A hol -> yor": "Fails"},
    ],
}  # fmt: skip


def unit_of(text):
    power, kind, place, coast = re.match(
        r"(\w+): ([AF]) (\w+)(?:\((\w+)\))?", text.upper()
    ).groups()
    return Unit(
        POWERS[power],
        kind,
        START.board.find(place.replace("NOR", "NWY")).code + f"/{coast}" * bool(coast),
    )


def play(position, orders, rules, turned=()):
    """The next position, once each order is seen to come out as expected."""
    given = {}
    for text in orders:
        given.setdefault(POWERS[text[:3]], []).append(text[5:].replace("nor", "nwy"))
    outcome = diplomacy.adjudicate(position, given, rules=rules)
    assert not [fault for fault in outcome.diagnostics if fault.code == "DIP021"]
    for text, expected in orders.items():
        unit = unit_of(text)
        is_idle_support = re.search("(?i)supports", text)
        if expected and not is_idle_support:
            own = [
                r
                for r in outcome.results
                if r.is_given
                and r.power == unit.power
                and r.order.upper()[2:].startswith(unit.province)
            ]
            succeeds = any(result.succeeds for result in own)
            assert succeeds == ((expected == "Succeeds") != (text in turned)), (
                text,
                outcome.results,
            )
    return outcome.position


def first_position(case, orders):
    units = {
        unit.province: unit for unit in map(unit_of, orders if case["phase"] != "Build" else ())
    }
    units |= {unit.province: unit for unit in map(unit_of, case.get("starting_state", ()))}
    if case["phase"] != "Build":
        return Position(START.board, "S1901M", units.values(), START.centers)
    centers = {
        **START.centers,
        **{c.upper(): POWERS[p] for c, p in case.get("occupiers", {}).items()},
    }
    centers |= {c: u.power for c, u in units.items() if START.board.provinces[c].is_center}
    return Position(START.board, "W1901A", units.values(), centers)


def run_case(number, case, rules):
    phases = [case["orders"]]
    if "preceding_main_phase" in case:
        phases.insert(0, case["preceding_main_phase"]["orders"])
    phases = OWN.get(number, phases)
    position = first = first_position(case, phases[0])
    turned = CORRECTED.get(number, ()) if "variant" not in case["name"] else ()
    position = play(position, phases[0], rules, turned)
    if phases[1:] and position.phase.kind == "Retreats":
        play(position, phases[1], rules)
    elif phases[1:]:
        assert "Succeeds" not in phases[1].values()
    if "civil_disorder" in case:
        removed = {*first.units} - {*position.units}
        # The document removes the army in both of 6.J.9's scenarios.
        expected = ["RUS: A alb"] if number == "6.J.9" else case["civil_disorder"]
        assert removed == {*map(unit_of, expected)}


def test_every_case_passes():
    entries = json.loads(shared("data/diplomacy/datc/datc-3.0.json").read_text())["cases"]
    entries.append({"name": "t6d16", "phase": "Main", "orders": {}})
    by_default, by_edition, failures = set(), 0, []
    for case in entries:
        number = f"6.{case['name'][2].upper()}.{int(case['name'][3:5])}"
        edition = case.get("edition", "datc").replace("dptg", "webdiplomacy")
        # DATC prefers the outcome of the latest rulebook that a case tells apart.
        rule_sets = {edition} if edition in ("1971", "webdiplomacy") else {edition, "datc"}
        for rules in rule_sets:
            try:
                run_case(number, case, rules)
            except AssertionError as error:
                failures.append(f"{number} {rules}: {error}")
        by_default |= {number} if "datc" in rule_sets else set()
        by_edition += "edition" in case
    assert not failures, "\n".join(failures)
    document = shared("data/diplomacy/datc/DATC_v3_0.html").read_text("utf-8", "replace")
    assert by_default == set(re.findall(r"(6\.[A-J]\.\d+)\.? TEST CASE", document))
    assert (len(by_default), by_edition) == (164, 20)
