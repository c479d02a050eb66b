"""What is remembered or skipped for speed never changes an outcome."""

import json

import pytest

import warroom
from warroom import diplomacy
from warroom.diplomacy import Position, Unit, adjudication
from warroom.diplomacy.api import unwrap_position
from warroom.diplomacy.rules import order_table

from compare_random_games import EDITIONS, play
from support import demo_json

START = diplomacy.start()


def cause_of(order, *units):
    """The cause of France's order. Each unit is written like `FRANCE A PAR`."""
    position = Position(START.board, "S1901M", [Unit(*unit.split()) for unit in units], {})
    results = diplomacy.adjudicate(position, {"FRANCE": [order]}).results
    (cause,) = [result.cause for result in results if result.is_given]
    return cause


@pytest.mark.parametrize(
    ("order", "where_legal", "where_illegal"),
    [
        ("A PAR - BUR", ["FRANCE A PAR"], ["FRANCE A MAR"]),
        ("A PAR - BUR", ["FRANCE A PAR"], ["ITALY A PAR"]),
        ("A BRE - PAR", ["FRANCE A BRE"], ["FRANCE F BRE"]),
        ("F SPA/NC - GAS", ["FRANCE F SPA/NC"], ["FRANCE F SPA/SC"]),
        ("A PAR S A BUR", ["FRANCE A PAR", "ITALY A BUR"], ["FRANCE A PAR"]),
        ("A BUR S A BRE - PAR", ["FRANCE A BUR", "ITALY A BRE"], ["FRANCE A BUR", "ITALY F BRE"]),
        (
            "A BUR S F SPA/NC - GAS",
            ["FRANCE A BUR", "ITALY F SPA/NC"],
            ["FRANCE A BUR", "ITALY F SPA/SC"],
        ),
        ("A BRE - LON", ["FRANCE A BRE", "ITALY F ENG"], ["FRANCE A BRE"]),
        ("A BRE - PIC VIA", ["FRANCE A BRE", "ITALY F ENG"], ["FRANCE A BRE"]),
        (
            "A YOR S A BRE - LON",
            ["FRANCE A YOR", "ITALY A BRE", "ITALY F ENG"],
            ["FRANCE A YOR", "ITALY A BRE"],
        ),
        (
            "F ENG S A BEL - LON",
            ["FRANCE F ENG", "ITALY A BEL", "ITALY F NTH"],
            ["FRANCE F ENG", "ITALY A BEL"],
        ),
        ("F ENG C A BRE - LON", ["FRANCE F ENG", "ITALY A BRE"], ["FRANCE F ENG", "ITALY F BRE"]),
        (
            "F ENG C A BRE - YOR",
            ["FRANCE F ENG", "ITALY A BRE", "ITALY F NTH"],
            ["FRANCE F ENG", "ITALY A BRE"],
        ),
    ],
)
def test_an_order_that_was_legal_once_is_not_legal_everywhere(order, where_legal, where_illegal):
    assert not cause_of(order, *where_legal).startswith("illegal")
    assert cause_of(order, *where_illegal).startswith("illegal")


def test_a_convoy_by_a_sea_and_a_port_needs_both_fleets():
    board = diplomacy.start("ancmed").board
    units = [Unit("ROME", "A", "SAD"), Unit("ROME", "F", "BAL"), Unit("ROME", "F", "LIG")]
    orders = {"ROME": ["A SAD - SAG", "F BAL C A SAD - SAG", "F LIG C A SAD - SAG"]}
    for present, arrives in [(units, True), (units[:2], False)]:
        after = diplomacy.adjudicate(Position(board, "S0001M", present, {}), orders).position
        assert (after.unit_at("SAG") is not None) == arrives


def test_the_same_order_from_another_power_has_that_powers_result():
    for power in ("FRANCE", "ITALY", "FRANCE"):
        position = Position(START.board, "S1901M", [Unit(power, "A", "PAR")], {})
        (result,) = diplomacy.adjudicate(position, {power: ["A PAR - BUR"]}).results
        assert result == (power, "A PAR - BUR", True, "moves", True, False)


def test_a_support_without_a_coast_is_for_the_coast_that_the_fleet_is_on():
    for coast in ("SPA/NC", "SPA/SC"):
        units = [Unit("FRANCE", "A", "MAR"), Unit("ITALY", "F", coast)]
        position = Position(START.board, "S1901M", units, {})
        outcome = diplomacy.adjudicate(position, {"FRANCE": ["A MAR S F SPA"]})
        assert outcome.results[0].order == f"A MAR S F {coast}"
        assert outcome.diagnostics == ()


def test_the_powers_legal_orders_add_up_to_all_of_them():
    positions = [outcome.position for _, outcome in play(1, "datc", 8)]
    assert {position.phase.kind for position in positions} >= {"Movement", "Retreats"}
    expected = [diplomacy.legal_orders(position) for position in positions]
    for position, orders in zip(positions, expected, strict=True):
        found = {}
        for power in position.board.powers * 2:
            found |= diplomacy.legal_orders(position, power)
        assert found == orders


def test_the_order_table_is_bounded(monkeypatch):
    expected = [outcome for _, outcome in play(0, "datc", 6)]
    table = order_table.order_table(unwrap_position(START).board)
    table.by_text.clear()
    monkeypatch.setattr(order_table, "MOST_ORDERS", 10)
    assert [outcome for _, outcome in play(0, "datc", 6)] == expected
    assert 0 < len(table.by_text) <= 10


@pytest.mark.parametrize("edition", EDITIONS)
def test_routine_orders_come_out_as_if_each_had_been_collected(edition, monkeypatch):
    def outcomes():
        return [outcome for seed in range(5, 10) for _, outcome in play(seed, edition, 8)]

    expected = outcomes()
    monkeypatch.setattr(adjudication, "play_routine", lambda *arguments: None)
    assert outcomes() == expected


def test_an_outcome_is_a_plain_tuple_of_plain_tuples():
    outcome = diplomacy.adjudicate(START, {"FRANCE": ["A PAR - BUR"]})
    position, results, diagnostics = outcome
    assert outcome == (position, tuple(map(tuple, results)), diagnostics)
    assert type(results) is tuple
    assert {type(result) for result in results} == {diplomacy.Result}
    assert {type(unit) for unit in position.units} == {Unit}


def test_a_saved_game_reads_the_same_when_no_unit_is_spelt_as_usual():
    game = demo_json()
    usual = warroom.loads(json.dumps(game))
    assert any(position.dislodged for position in usual)
    for phase in game["phases"]:
        units = phase["state"]["units"]
        phase["state"]["units"] = {power: [one.lower() for one in units[power]] for power in units}
    for fast, careful in zip(usual, warroom.loads(json.dumps(game)), strict=True):
        assert fast == careful
        assert hash(fast) == hash(careful)
