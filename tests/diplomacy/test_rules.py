"""The rules of play: the cases in cases.txt, random games, and the list of legal orders."""

import random
import re
from dataclasses import dataclass, field
from pathlib import Path

import pytest

import warroom
from warroom import diplomacy
from warroom.diagnostics import codes
from warroom.diplomacy import Position, Unit
from warroom.diplomacy.api import unwrap_position
from warroom.diplomacy.model.editions import EDITIONS
from warroom.diplomacy.model.orders import Order, parse_order
from warroom.diplomacy.rules.legality import Referee

from support import SAMPLES, random_orders, read, set_up

START = diplomacy.start()
# An order and perhaps its cause, such as `A PAR - BUR = moves`. A cause takes the rest of a line.
ORDER_AND_CAUSE = re.compile(r"((?:[AF] [A-Z]{3}|WAIVE)[^;=]*)(?:= (.*))?")


@dataclass
class State:
    """The phase and the units of a position, as a case lists them."""

    phase: str = "S1901M"
    units: list = field(default_factory=list)
    dislodged: dict = field(default_factory=dict)

    def add_units(self, power, text):
        """Add units that are written like `A PAR, *F BRE GAS PIC`."""
        for entry in text.split(","):
            kind, location, *retreats = entry.split()
            if kind.startswith("*"):
                self.dislodged[Unit(power, kind.removeprefix("*"), location)] = tuple(retreats)
            else:
                self.units.append(Unit(power, kind, location))


@dataclass
class Expectation:
    """What a case expects under some editions. `causes` has pairs of a unit and a cause."""

    editions: list
    after: State = field(default_factory=State)
    causes: list = field(default_factory=list)


def ordered_unit(order):
    """The unit at the start of an order, without its coast: `F STP` for `F STP/SC - BOT`."""
    return order[: len("F STP")]


def causes_in(text):
    """The unit and the cause of each order in a text that has a cause."""
    found = ORDER_AND_CAUSE.findall(text)
    return [(ordered_unit(order), cause) for order, cause in found if cause]


class Case:
    """One case from cases.txt, which describes the format."""

    def __init__(self, text):
        self.name, *lines = text.strip().splitlines()
        self.before = State()
        self.centers = {}
        self.orders = {}
        self.causes_in_every_edition = []
        self.expectations = []
        for line in lines:
            self.read_line(line)

    def read_line(self, line):
        head, _, rest = line.partition(":")
        match head.split():
            case ["before", phase]:
                self.before.phase = phase
            case ["rules", *editions]:
                self.expectations.append(Expectation(editions))
            case ["result"]:
                self.expectations[-1].causes += causes_in(rest)
            case ["after", phase, power]:
                if not self.expectations:
                    self.expectations.append(Expectation(list(EDITIONS)))
                after = self.expectations[-1].after
                after.phase = phase
                after.add_units(power.upper(), rest)
            case [power, "owns"]:
                self.centers |= dict.fromkeys(rest.split(), power.upper())
            case [power, "has"]:
                self.before.add_units(power.upper(), rest)
            case [power]:
                self.add_orders(power.upper(), rest)
            case _:
                raise ValueError(f"cannot read this line of cases.txt: {line}")

    def add_orders(self, power, text):
        self.causes_in_every_edition += causes_in(text)
        for order, _ in ORDER_AND_CAUSE.findall(text):
            self.orders.setdefault(power, []).append(order.strip())
            if diplomacy.Phase(self.before.phase).is_movement:
                kind, location, *_ = order.split()
                self.before.units.append(Unit(power, kind, location))

    def position(self):
        before = self.before
        centers = self.centers or START.centers
        return Position(START.board, before.phase, before.units, centers, before.dislodged)


def read_cases():
    _comments, *texts = (Path(__file__).parent / "cases.txt").read_text().split("\n== ")
    return [Case(text) for text in texts]


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("case", read_cases(), ids=lambda case: case.name)
def test_a_case(case, edition):
    expectations = [one for one in case.expectations if edition in one.editions]
    assert len(expectations) == 1, "a case must give one outcome for every edition"
    expected = expectations[0]

    after, results, diagnostics = diplomacy.adjudicate(case.position(), case.orders, rules=edition)
    assert after.phase == expected.after.phase
    assert list(after.units) == sorted(expected.after.units)
    assert dict(after.dislodged) == expected.after.dislodged

    causes = case.causes_in_every_edition + expected.causes
    assert set(causes) <= {(ordered_unit(result.order), result.cause) for result in results}
    illegal = [cause for _, cause in causes if cause.startswith("illegal")]
    assert len(diagnostics) == len(illegal)


def crowded_position(rng, start=START):
    """A position in which three powers have a unit in about 70% of the provinces."""
    board = unwrap_position(start).board
    units = []
    for code, province in board.provinces.items():
        choices = []
        if province.terrain == "land":
            choices.append(("A", code))
        for location in board.coasts_of(code) or [code]:
            if board.moves("F", location):
                choices.append(("F", location))
        if choices and rng.random() < 0.7:
            power = rng.choice(board.powers[:3])
            kind, location = rng.choice(choices)
            units.append(Unit(power, kind, location))
    return Position(start.board, "F1901M", units, start.centers)


@pytest.mark.parametrize("seed", range(60))
def test_shuffling_the_orders_changes_nothing_and_no_two_units_share_a_province(seed):
    rng = random.Random(seed)
    position = crowded_position(rng)
    rules = rng.choice(list(EDITIONS))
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


def test_legal_adjustments():
    winter = set_up(
        {"RUSSIA": "A MOS, A WAR, A SEV", "ITALY": "A ROM, A VEN, A NAP, F ION"}, "W1901A"
    )
    assert diplomacy.legal_orders(winter, "russia") == {
        "STP": ("A STP B", "F STP/NC B", "F STP/SC B", "WAIVE")
    }
    assert diplomacy.legal_orders(winter)["ION"] == ("F ION D",)


def every_order(unit, position):
    """Every hold, move, support and convoy that could be written for a unit, legal or not."""
    targets = [*position.board.provinces, *position.board.coasts]
    yield Order(unit, "hold")
    for target in targets:
        yield Order(unit, "move", target)
        yield Order(unit, "move", target, by_convoy=True)
    for other in position.units:
        for target in (None, *targets):
            yield Order(unit, "support", target, other.location)
            yield Order(unit, "convoy", target, other.location)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("board", ["standard", "ancmed", "modern", "pure"])
def test_an_order_is_listed_if_and_only_if_it_is_legal(board, seed):
    position = crowded_position(random.Random(seed), diplomacy.start(board))
    listed = diplomacy.legal_orders(position)
    referee = Referee(unwrap_position(position))
    for unit in random.Random(seed).sample(position.units, min(8, len(position.units))):
        adjacent = position.board.moves(unit.kind, unit.location)
        legal = set()
        for order in every_order(unit, referee.position):
            verdict = referee.judge(order)
            if not isinstance(verdict, Order):
                continue
            # A move that only a convoy can make is listed once, with VIA.
            needs_convoy = verdict.action == "move" and verdict.target not in adjacent
            if verdict.by_convoy or not needs_convoy:
                legal.add(verdict)
        assert {parse_order(unit.power, text) for text in listed[unit.province]} == legal


def test_a_convoy_to_a_port_is_listed():
    units = [Unit("ROME", "A", "ROM"), Unit("ROME", "F", "LIG"), Unit("ROME", "F", "BER")]
    listed = diplomacy.legal_orders(Position(diplomacy.start("ancmed").board, "S0001M", units, {}))
    assert "A ROM - BAL VIA" in listed["ROM"]
    assert "F LIG C A ROM - BAL" in listed["LIG"]
    assert "F BER S A ROM - BAL" in listed["BER"]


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
    assert position.phase == "COMPLETED"
    assert dict(position.centers) == {"CAP": "LOWLANDS", "CRAG": "HIGHLANDS", "PORT": "HIGHLANDS"}
    assert position.unit_at("CAP").location == "CAP/SC"
    with pytest.raises(warroom.WarroomError, match="the game is over"):
        diplomacy.adjudicate(position, {})


def test_unknown_owners_get_a_warning_and_prevent_the_adjustments():
    unknown = Position(START.board, "F1901M", START.units, None)
    outcome = diplomacy.adjudicate(unknown, {})
    assert outcome.position.phase == "W1901A"
    assert [diagnostic.code for diagnostic in outcome.diagnostics] == [codes.OUTCOME_ASSUMPTION]
    with pytest.raises(warroom.WarroomError, match="centres is unknown"):
        diplomacy.adjudicate(outcome.position, {})


def test_unknown_retreats_get_a_warning():
    position = set_up({"FRANCE": "A MUN"}, "S1901R", dislodged={"GERMANY": "A MUN"})
    outcome = diplomacy.adjudicate(position, {"GERMANY": ["A MUN R KIE"]})
    assert "assumed to be open" in outcome.diagnostics[0].message


def test_an_impossible_position_cannot_be_played():
    with pytest.raises(warroom.WarroomError, match="at sea"):
        diplomacy.adjudicate(set_up({"FRANCE": "A MAO"}), {})
