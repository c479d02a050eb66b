import random
import re
from pathlib import Path

import pytest

import warroom
from warroom import diplomacy
from warroom.diplomacy import Position, Unit
from warroom.diplomacy.api import unwrap_position
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.editions import EDITIONS

from support import SAMPLES, random_orders, read, set_up

START = diplomacy.start()
TEXTS = (Path(__file__).parent / "cases.txt").read_text().split("\n== ")[1:]
_ORDER = re.compile(r"((?:[AF] [A-Z]{3}|WAIVE)[^;=]*)(?:= (.*))?")


def units_in(power, text):
    """Standing units, and dislodged ones with their retreats."""
    words = [unit.split() for unit in text.split(",")]
    standing = [Unit(power, *unit) for unit in words if unit[0][0] != "*"]
    return standing, {Unit(power, k[1], at): tuple(to) for k, at, *to in words if k[0] == "*"}


class Case:
    def __init__(self, text):
        self.name, *lines = text.strip().splitlines()
        self.phase, self.rules = "S1901M", list(EDITIONS)
        self.units, self.dislodged, self.centers, self.orders, self.causes = [], {}, {}, {}, []
        self.after = [None, [], {}]
        for line in lines:
            head, _, rest = line.partition(":")
            words = head.upper().split()
            if words[0] == "BEFORE":
                self.phase = words[1]
            elif words[0] == "RULES":
                self.rules = line.split()[1:]
            elif words[0] == "AFTER":
                standing, dislodged = units_in(words[2], rest)
                self.after = [words[1], self.after[1] + standing, self.after[2] | dislodged]
            elif words[1:] == ["OWNS"]:
                self.centers |= dict.fromkeys(rest.split(), words[0])
            elif words[1:] == ["HAS"]:
                standing, dislodged = units_in(words[0], rest)
                self.units, self.dislodged = self.units + standing, self.dislodged | dislodged
            else:
                self.add_orders(words[0], rest)

    def add_orders(self, power, text):
        for order, cause in _ORDER.findall(text):
            self.orders.setdefault(power, []).append(order.strip())
            self.causes += [(order[:5], cause)] * bool(cause)
            if self.phase.endswith("M"):
                self.units.append(Unit(power, *order.split()[:2]))


CASES = [Case(text) for text in TEXTS]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_case(case):
    before = Position(
        START.board, case.phase, case.units, case.centers or START.centers, case.dislodged
    )
    for rules in EDITIONS:
        after, results, diagnostics = diplomacy.adjudicate(before, case.orders, rules=rules)
        ours = [after.phase, list(after.units), dict(after.dislodged)]
        if rules in case.rules:
            assert ours == [case.after[0], sorted(case.after[1]), case.after[2]], rules
            assert set(case.causes) <= {(result.order[:5], result.cause) for result in results}
            assert len(diagnostics) == sum(cause.startswith("illegal") for _, cause in case.causes)


def crowded(rng):
    board, units = START.board, []
    for code, place in board.provinces.items():
        kinds = [("A", code)] * (place.terrain == "land")
        kinds += [
            ("F", at)
            for at in built_in.board(board.name).coasts_of(code) or [code]
            if board.moves("F", at)
        ]
        if kinds and rng.random() < 0.7:
            units.append(Unit(rng.choice(board.powers[:3]), *rng.choice(kinds)))
    return Position(board, "F1901M", units, START.centers)


@pytest.mark.parametrize("seed", range(60))
def test_the_order_of_the_orders_never_matters_and_no_two_units_meet(seed):
    rng = random.Random(seed)
    position, rules = crowded(rng), rng.choice(list(EDITIONS))
    while position.phase.season == "Fall":
        orders = random_orders(rng, position)
        outcome = diplomacy.adjudicate(position, orders, rules=rules)
        assert outcome.diagnostics == ()
        powers = rng.sample(list(orders), len(orders))
        shuffled = {power: rng.sample(orders[power], len(orders[power])) for power in powers}
        assert diplomacy.adjudicate(position, shuffled, rules=rules) == outcome
        assert len(outcome.results) == len(position.dislodged or position.units)
        position = outcome.position
        assert len({unit.province for unit in position.units}) == len(position.units)


def test_legal_orders():
    position = set_up({"ENGLAND": "A LON, F NTH", "FRANCE": "F MAO, A GAS"})
    english = diplomacy.legal_orders(position, "England")
    assert set(english) == {"LON", "NTH"}
    assert {
        "A LON H",
        "A LON - YOR",
        "A LON - YOR VIA",
        "A LON - NWY VIA",
        "A LON S F NTH - YOR",
    } < set(english["LON"])
    assert "F NTH C A LON - BEL" in english["NTH"]
    assert "F NTH S A LON - BEL" not in english["NTH"]
    supports = [
        order
        for order in diplomacy.legal_orders(position)["GAS"]
        if "SPA" in order and " S " in order
    ]
    assert supports == [f"A GAS S F MAO - SPA{coast}" for coast in ("", "/NC", "/SC")]
    winter = set_up(
        {"RUSSIA": "A MOS, A WAR, A SEV", "ITALY": "A ROM, A VEN, A NAP, F ION"}, "W1901A"
    )
    assert diplomacy.legal_orders(winter, "russia") == {
        "STP": ("A STP B", "F STP/NC B", "F STP/SC B", "WAIVE")
    }
    assert diplomacy.legal_orders(winter)["ION"] == ("F ION D",)


@pytest.mark.parametrize("seed", range(3))
def test_an_order_is_listed_if_and_only_if_it_is_legal(seed):
    from warroom.diplomacy.model.orders import Order, parse_order
    from warroom.diplomacy.rules.legality import Referee

    position = crowded(random.Random(seed))
    referee, listed = Referee(unwrap_position(position)), diplomacy.legal_orders(position)
    goals = [*position.board.provinces, *unwrap_position(position).board.coasts]
    for unit in random.Random(seed).sample(position.units, 8):
        tries = [
            Order(unit, "hold"),
            *(Order(unit, "move", g, by_convoy=v) for g in goals for v in (False, True)),
        ]
        tries += [
            Order(unit, a, g, other.location)
            for a in ("support", "convoy")
            for g in (None, *goals)
            for other in position.units
        ]
        legal = {order for order in map(referee.judge, tries) if isinstance(order, Order)}
        # A move that only a convoy can make is listed once, with VIA.
        legal = {
            o
            for o in legal
            if o.action != "move" or o.by_convoy or o.target in position.board.moves(*unit[1:])
        }
        assert {parse_order(unit.power, text) for text in listed[unit.province]} == legal


def test_a_hand_drawn_board_is_played_from_map_to_map():
    position = diplomacy.start(SAMPLES / "isles.txt")
    turns = [
        {"Highlands": ["Crag - Port", "Long Firth - Spit"], "Lowlands": ["Wrath - Herring Bay"]},
        {"Highlands": ["F Spit H"], "Lowlands": ["F Bay - Cap"]},
    ]
    for orders in turns:
        outcome = diplomacy.adjudicate(position, orders)
        assert outcome.diagnostics == ()
        position = read(str(outcome.position))
    assert (position.phase, dict(position.centers)) == (
        "COMPLETED",
        {"CAP": "LOWLANDS", "CRAG": "HIGHLANDS", "PORT": "HIGHLANDS"},
    )
    assert position.unit_at("CAP").location == "CAP/SC"
    with pytest.raises(warroom.WarroomError, match="the game is over"):
        diplomacy.adjudicate(position, {})


def test_what_the_position_leaves_open_is_said():
    unknown = Position(START.board, "F1901M", START.units, None)
    outcome = diplomacy.adjudicate(unknown, {})
    assert (outcome.position.phase, [fault.code for fault in outcome.diagnostics]) == (
        "W1901A",
        ["DIP029"],
    )
    with pytest.raises(warroom.WarroomError, match="centres is unknown"):
        diplomacy.adjudicate(outcome.position, {})
    retreats = set_up({"FRANCE": "A MUN"}, "S1901R", dislodged={"GERMANY": "A MUN"})
    outcome = diplomacy.adjudicate(retreats, {"GERMANY": ["A MUN R KIE"]})
    assert "assumed to be open" in outcome.diagnostics[0].message
    with pytest.raises(warroom.WarroomError, match="at sea"):
        diplomacy.adjudicate(set_up({"FRANCE": "A MAO"}), {})
