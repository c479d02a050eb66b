"""An Outcome words its results late, and nobody can tell."""

import copy
import pickle

import pytest

from warroom import diplomacy
from warroom.diplomacy import Outcome, Result, adjudication

BEFORE = diplomacy.Position.from_units({"France": ["A Paris"]})
AFTER = diplomacy.Position.from_units({"France": ["A Burgundy"]}, phase="F1901M")
RESULTS = (Result("FRANCE", "A PAR - BUR", True, "moves"),)
PLAIN = (AFTER, RESULTS, ())


def play():
    return diplomacy.adjudicate(BEFORE, {"FRANCE": ["A PAR - BUR"]})


def matched(outcome):
    match outcome:
        case (position, results, diagnostics):
            return position, results, diagnostics


USES = {
    "unpack": lambda one: [*one],
    "match": matched,
    "index": lambda one: (one[1], one[-2], one[1:], type(one[1])),
    "reverse": lambda one: list(reversed(one)),
    "search": lambda one: (RESULTS in one, one.count(RESULTS), one.index(RESULTS)),
    "equal": lambda one: (one == PLAIN, PLAIN == one, one != PLAIN, one == play(), one == 1),  # noqa: SIM300
    "order": lambda one: (one < PLAIN, one <= play(), one > (AFTER, ()), one >= PLAIN),
    "hash": hash,
    "add": lambda one: (one + (1,), (1,) + one, one + play(), one * 2, 2 * one),  # noqa: RUF005
    "format": lambda one: "%r %s %s" % one,  # noqa: UP031
    "pickle": lambda one: pickle.loads(pickle.dumps(one)),
    "copy": lambda one: (copy.copy(one), copy.deepcopy(one)),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_an_unread_outcome_acts_as_a_plain_tuple(use):
    assert use(play()) == use(PLAIN)


def test_an_unread_outcome_is_a_named_tuple():
    assert type(play()) is Outcome
    assert type(play().results) is tuple
    assert play()._asdict() == dict(zip(Outcome._fields, PLAIN, strict=True))
    assert play()._replace(position=BEFORE) == (BEFORE, RESULTS, ())
    assert repr(play()) == f"Outcome(position={AFTER!r}, results={RESULTS!r}, diagnostics=())"


def test_results_are_worded_once_and_only_if_they_are_read(monkeypatch):
    calls = []
    results_of = adjudication.results_of
    monkeypatch.setattr(adjudication, "results_of", lambda one: calls.append(1) or results_of(one))
    outcome = play()
    assert (outcome.position, outcome.diagnostics, calls) == (AFTER, (), [])
    assert (outcome.results, outcome[1], calls) == (RESULTS, RESULTS, [1])


def test_changing_the_orders_afterwards_changes_no_result():
    orders = {"FRANCE": ["A PAR - BUR"]}
    outcome = diplomacy.adjudicate(BEFORE, orders)
    orders["FRANCE"][0] = "A PAR H"
    diplomacy.adjudicate(BEFORE.with_unit("Italy", "A Paris"), {"ITALY": ["A PAR - BUR"]})
    assert outcome.results == RESULTS
