"""Lucas Kruijswijk's Diplomacy Adjudicator Test Cases 3.0, as TedDriggs entered them in JSON.

Every expected result in that file is asserted. Where an entry contradicts the DATC document, the
document's result is asserted instead, and the tables below give the reason. Orders are written like
`ENG: F nth -> ska`, and each maps to `Succeeds`, `Fails` or None.
"""

import json
import re

import pytest

from warroom import diplomacy
from warroom.diagnostics import codes
from warroom.diplomacy import Position, Unit

from support import shared

START = diplomacy.start()
POWERS = {power[:3]: power for power in START.board.powers}
# The start of an order in capitals, such as `RUS: F STP(NC)`.
UNIT = re.compile(r"(?P<power>\w+): (?P<kind>[AF]) (?P<province>\w+)(?:\((?P<coast>\w+)\))?")

# The orders whose result in the document is the opposite of the file's, by entry and order.
REVERSED_RESULTS = {
    ("t6a05_move_to_own_sector_with_convoy", "ENG: A lvp supports A yor -> yor"):
        "a support for an illegal move is itself illegal",
    ("t6b02_moving_with_unspecified_coast_when_coast_is_not_necessary", "FRA: F gas -> spa"):
        "the fleet goes to the only coast that it can reach",
    ("t6b10_unit_ordered_with_wrong_coast", "FRA: F spa(nc) -> lyo"):
        "a wrong coast for the ordered unit is ignored",
    ("t6b12_army_movement_with_coastal_specification", "FRA: A gas -> spa(nc)"):
        "a coast in an army's order is ignored",
    ("t6b15_supporting_foreign_unit_with_unspecified_coast", "ENG: F mao -> spa(nc)"):
        "both fleets are supported, so they bounce",
    ("t6g11_a_convoy_to_an_adjacent_place_with_a_paradox", "ENG: F nth -> ska"):
        "the army cannot fall back on the land route, so the support is not cut",
    ("t6g11_a_convoy_to_an_adjacent_place_with_a_paradox", "RUS: A swe -> nwy"):
        "the army cannot fall back on the land route, and its convoy is dislodged",
    ("t6h01_no_supports_during_retreat", "TUR: F gre -> alb"):
        "both fleets that retreat to Albania are disbanded",
    ("t6h03_no_convoy_during_retreat", "ENG: F nth hold"):
        "nothing attacks the fleet",
}  # fmt: skip

# In the document, the army is removed in both scenarios of 6.J.9. The file removes the fleet here.
CORRECTED_REMOVALS = {
    "t6j09_civil_disorder_must_be_counted_from_both_coasts_second_scenario": ["RUS: A alb"],
}

# The file leaves these three entries unfinished. Here are the document's other orders for their
# movement phase and their retreat phase.
ATTACK_ON_HOLLAND = {"GER: A ruh -> hol": "Succeeds", "GER: A kie S A ruh -> hol": None}
MISSING_ORDERS = {
    "t6h01_no_supports_during_retreat": [{}, {"AUS: A ser S F tri -> alb": "Fails"}],
    "t6h02_no_supports_from_retreating_unit": [
        {
            "ENG: A lvp -> edi": "Succeeds",
            "ENG: F yor S A lvp -> edi": None,
            "RUS: F edi H": "Fails",
            "RUS: A swe S A fin -> nwy": None,
            "RUS: A fin -> nwy": None,
            "RUS: F hol H": "Fails",
            **ATTACK_ON_HOLLAND,
        },
        {"RUS: F edi -> nth": "Fails", "RUS: F hol S F edi -> nth": "Fails"},
    ],
    "t6h03_no_convoy_during_retreat": [ATTACK_ON_HOLLAND, {"ENG: F nth C A hol -> yor": "Fails"}],
}

# The file has no entry for 6.D.16.
MISSING_ENTRY = {
    "name": "t6d16_convoying_a_unit_dislodging_a_unit_of_same_power_is_allowed",
    "phase": "Main",
    "orders": {
        "ENG: A lon H": "Fails",
        "ENG: F nth C A bel -> lon": None,
        "FRA: F eng S A bel -> lon": None,
        "FRA: A bel -> lon": "Succeeds",
    },
}


@pytest.fixture(scope="module")
def file_text():
    return shared("data/diplomacy/datc/datc-3.0.json").read_text()


@pytest.fixture(scope="module")
def entries(file_text):
    return json.loads(file_text)["cases"]


def with_our_codes(text):
    """The file sometimes writes Norway as `nor`."""
    return re.sub(r"\bnor\b", "nwy", text)


def unit_of(text):
    """The unit at the start of an order."""
    match = UNIT.match(with_our_codes(text).upper())
    location = START.board.find(match["province"]).code
    if match["coast"]:
        location += f"/{match['coast']}"
    return Unit(POWERS[match["power"]], match["kind"], location)


def case_number(entry):
    """The number of an entry's case in the document: `6.A.5` for `t6a05_move...`."""
    section, number = re.match(r"t6([a-j])(\d+)", entry["name"]).groups()
    return f"6.{section.upper()}.{int(number)}"


def editions_for(entry):
    """The editions of our rules under which an entry must hold."""
    edition = entry.get("edition", "datc")
    if edition == "dptg":
        # On the point that this entry tests, webDiplomacy has the same rule as the DPTG.
        return ["webdiplomacy"]
    if edition in ("datc", "1971"):
        return [edition]
    # Where a case distinguishes the rulebooks, DATC prefers the outcome of the later ones.
    return [edition, "datc"]


def phases_in_file(entry):
    """The orders that the file has for each phase of an entry."""
    if "preceding_main_phase" in entry:
        return [entry["preceding_main_phase"]["orders"], entry["orders"]]
    return [entry["orders"]]


def completed_phases(entry):
    """The orders for each phase of an entry, including those that the file leaves out."""
    phases = phases_in_file(entry)
    if entry["name"] not in MISSING_ORDERS:
        return phases
    missing = MISSING_ORDERS[entry["name"]]
    # The file's own results are kept wherever it gives one.
    return [
        more | {text: result or more.get(text) for text, result in orders.items()}
        for orders, more in zip(phases, missing, strict=True)
    ]


def first_position(entry):
    """The position that an entry starts from. In a movement phase, orders imply their units."""
    listed = [unit_of(text) for text in entry.get("starting_state", ())]
    if entry["phase"] != "Build":
        ordered = [unit_of(text) for text in completed_phases(entry)[0]]
        units = {unit.province: unit for unit in ordered + listed}
        return Position(START.board, "S1901M", units.values(), START.centers)

    centers = dict(START.centers)
    for province, power in entry.get("occupiers", {}).items():
        centers[province.upper()] = POWERS[power]
    for unit in listed:
        if START.board.provinces[unit.province].is_center:
            centers[unit.province] = unit.power
    return Position(START.board, "W1901A", listed, centers)


def play(position, orders, edition):
    """Adjudicate one phase of an entry. Every order must be readable."""
    by_power = {}
    for text in orders:
        power, order = text.split(": ")
        by_power.setdefault(POWERS[power], []).append(with_our_codes(order))
    outcome = diplomacy.adjudicate(position, by_power, rules=edition)
    assert codes.UNREADABLE_ORDER not in [diagnostic.code for diagnostic in outcome.diagnostics]
    return outcome


def has_succeeded(text, outcome):
    """Whether an order succeeded. It must have a result, so that none fails by being overlooked."""
    unit = unit_of(text)
    results = []
    for result in outcome.results:
        # The result of an ambiguous build names no power (6.B.14).
        if result.is_given and result.power in (unit.power, ""):
            _kind, location, *_ = result.order.upper().split()
            if location.startswith(unit.province):
                results.append(result)
    assert results, f"{text} has no result"
    return any(result.succeeds for result in results)


def actual_results(entry, edition):
    """Play an entry. Returns whether each order succeeded, by phase, and the units removed."""
    first_orders, *later_phases = completed_phases(entry)
    before = first_position(entry)
    outcome = play(before, first_orders, edition)
    successes = [{text: has_succeeded(text, outcome) for text in first_orders}]
    after = outcome.position

    for retreat_orders in later_phases:
        if after.phase.is_retreat:
            outcome = play(after, retreat_orders, edition)
            successes.append({text: has_succeeded(text, outcome) for text in retreat_orders})
        else:
            # There is no retreat phase if no unit has a retreat. The units are disbanded at once.
            for text in retreat_orders:
                assert unit_of(text) in before.units
                assert unit_of(text) not in after.units
            successes.append(dict.fromkeys(retreat_orders, False))
    return successes, set(before.units) - set(after.units)


def assert_entry(entry, edition):
    """Assert all that an entry expects. Returns the phase and the text of each order asserted."""
    name = entry["name"]
    successes, removed = actual_results(entry, edition)
    asserted = set()
    for phase, orders in enumerate(completed_phases(entry)):
        for text, expected in orders.items():
            if expected is None:
                continue
            should_succeed = {"Succeeds": True, "Fails": False}[expected]
            if (name, text) in REVERSED_RESULTS:
                should_succeed = not should_succeed
            assert successes[phase][text] == should_succeed, text
            asserted.add((phase, text))

    if "civil_disorder" in entry:
        expected_removals = CORRECTED_REMOVALS.get(name, entry["civil_disorder"])
        assert removed == {unit_of(text) for text in expected_removals}
    return asserted


def expected_in_file(entry):
    """The phase and the text of each order for which the file gives a result."""
    expected = set()
    for phase, orders in enumerate(phases_in_file(entry)):
        expected |= {(phase, text) for text, result in orders.items() if result is not None}
    return expected


def test_every_expected_result_in_the_file_is_asserted_and_holds(entries, file_text):
    failures = []
    results_asserted = 0
    for entry in entries:
        expected = expected_in_file(entry)
        for edition in editions_for(entry):
            try:
                assert expected <= assert_entry(entry, edition)
            except AssertionError as error:
                failures.append(f"{case_number(entry)} by the {edition} rules: {error}")
        results_asserted += len(expected)
    assert not failures, "\n".join(failures)
    # Counting in the text finds any results that are somewhere these tests do not look.
    assert results_asserted == len(re.findall('"Succeeds"|"Fails"', file_text)) == 414
    assert len([entry for entry in entries if "civil_disorder" in entry]) == 11


def test_the_case_that_the_file_lacks():
    assert len(assert_entry(MISSING_ENTRY, "datc")) == 2


def test_every_correction_applies_to_something_in_the_file(entries):
    in_file = set()
    for entry in entries:
        in_file |= {(entry["name"], text) for _, text in expected_in_file(entry)}
    assert set(REVERSED_RESULTS) <= in_file
    assert {*CORRECTED_REMOVALS, *MISSING_ORDERS} <= {entry["name"] for entry in entries}
    assert (len(REVERSED_RESULTS), len(CORRECTED_REMOVALS), len(MISSING_ORDERS)) == (9, 1, 3)


def test_every_case_in_the_document_is_played_by_the_default_rules(entries):
    document = shared("data/diplomacy/datc/DATC_v3_0.html").read_text("utf-8", "replace")
    in_document = set(re.findall(r"(6\.[A-J]\.\d+)\.? TEST CASE", document))
    played = {
        case_number(entry) for entry in [*entries, MISSING_ENTRY] if "datc" in editions_for(entry)
    }
    assert played == in_document
    assert len(played) == 164
    assert len([entry for entry in entries if "edition" in entry]) == 20
