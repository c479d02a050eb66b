"""The orders of a recorded turn in sentences."""

import json

import pytest

import warroom
from warroom import diplomacy
from warroom.diplomacy import Game, Position, Turn

from support import run


def told(position, orders, *words):
    """The lines that a command prints for a turn whose orders are saved as they are written."""
    after = diplomacy.adjudicate(position, orders).position
    text = warroom.dumps(Game((Turn(position, orders), Turn(after))))
    return [line.strip() for line in run(words[0], "-", *words[1:], input=text).stdout.splitlines()]


def test_a_typed_order_has_its_result_and_counts_as_its_units_order():
    orders = {"France": ["Paris to Burgundy", ""], "Germany": ["A MUN - BUR"]}
    lines = told(diplomacy.start(), orders, "replay", "--player", "france")
    assert lines[2:5] == [
        "Written as 'Paris to Burgundy': bounced with A MUN, 1 against 1.",
        "Army in Marseilles has no order.",
        "Fleet in Brest has no order.",
    ]


def test_only_the_second_of_two_equal_builds_is_illegal():
    position = Position.from_units({"France": ["A Spain"]}, phase="W1901A")
    lines = told(position, {"France": ["A PAR B", "A PAR B"]}, "replay", "--player", "france")
    assert lines[2:4] == [
        "Army in Paris is built.",
        "Army in Paris is built: illegal: A PAR is built there already.",
    ]


def test_an_excerpt_tells_only_of_its_own_provinces():
    units = {"France": ["A Paris", "A Warsaw"], "Russia": ["A Moscow", "A Ukraine"]}
    orders = {"France": ["A PAR - BUR"], "Russia": ["A MOS - WAR", "A UKR S A MOS - WAR"]}
    words = ("show", "--at", "start", "--orders", "--style", "list", "--around", "Paris")
    lines = told(Position.from_units(units), orders, *words)
    assert lines[-2:] == ["These are the orders of France.", "Army in Paris moves to Burgundy."]


def test_an_excerpt_tells_of_a_disbandment_by_default_once():
    position = Position.from_units(
        {"Germany": ["A Burgundy", "A Picardy"]},
        phase="S1901R",
        dislodged={"France": {"A Burgundy": ["Paris"], "A Picardy": ["Brest"]}},
    )
    words = ("show", "--at", "start", "--orders", "--style", "list", "--around", "Paris")
    assert told(position, {"France": ["A BUR R PAR"]}, *words)[-2:] == [
        "Army in Burgundy retreats to Paris.",
        "Army in Picardy has no order: disbanded.",
    ]


@pytest.mark.parametrize(
    ("unit", "order"),
    [
        ("F BRE/NC", "F BRE/NC - PIC"),
        ("F BRE/NC", "A PAR S F BRE/NC - PIC"),
        ("F BRE/NC", "Paris supports Brest to Picardy"),
        ("A BRE/NC", "F ENG C A BRE - LON"),
    ],
)
def test_the_orders_of_a_unit_on_a_coast_that_it_cannot_have(unit, order):
    state = {"units": {"FRANCE": [unit, "A PAR", "F ENG"]}}
    phase = {"name": "S1901M", "state": state, "orders": {"FRANCE": [order]}}
    text = json.dumps({"map": "standard", "phases": [phase]})
    for command, *words in (["replay"], ["show", "--orders"], ["convert", "--to", "csv"]):
        result = run(command, "-", *words, input=text)
        assert (result.exit_code, "DIP002" in result.stderr) == (1, True)
        assert "illegal" not in result.stdout and "france" in result.stdout.lower()
    assert b"data-order" in warroom.render(warroom.loads(text), "svg", style="atlas", orders=True)
