"""The simulator knows the true board, so it is the oracle for all that is worked out from a log."""

import io
import random
import re
from math import inf

import pytest

import warroom
from warroom.globalwar import events

from simulator import Habits, Simulation

SEEDS = range(200)


def simulated(seed, campaigns=150):
    """A game with random habits, and those habits. An odd seed gives a team game."""
    rng = random.Random(seed)
    habits = Habits(
        casualties=rng.choice(["roll", "rolls", "battle"]),
        last_roll=rng.choice(["logged", "omitted", "battle"]),
        attacker_first=rng.random() < 0.5,
        armies_stay=rng.random() < 0.5,
        command=rng.choice(["text", "partner", "absent"]),
        team_tokens=rng.random() < 0.8,
        blanks=rng.choice([" ", "   ", "\t"]),
    )
    return Simulation(seed, rng.randint(3, 6), seed % 2 == 1, habits).play(campaigns), habits


def loaded(lines):
    return warroom.loads("".join(f"{line}\n" for line in lines))


def errors(game):
    return [found for found in game.check() if found.severity == "error"]


def stated(event):
    """The countries whose count an event states."""
    match event:
        case events.Deployment() | events.Gift():
            return [event.country]
        case events.Attack():
            return [event.target, event.source]
        case events.Trade():
            return [event.country, event.other]
        case events.Surrender():
            return [country for country, _ in event.countries]
    return []


def assert_nothing_shown_is_wrong(game, simulation, habits):
    # A trade is assumed only from then on, and only if no later line states the count.
    turn, traded = 0, {}
    for event in game.events:
        if isinstance(event, events.Campaign):
            turn += 1
        traded |= dict.fromkeys(stated(event), turn if isinstance(event, events.Trade) else inf)
    has_missed_teams = simulation.partners and game[-1].teams is None
    assert len(game) == len(simulation.history)
    for position, truth in zip(game, simulation.history, strict=True):
        for number, _, _, owner, armies in position.countries:
            assert has_missed_teams or owner in (None, truth.owners[number])
            is_assumed = not habits.armies_stay and position.turn >= traded.get(number, inf)
            assert is_assumed or armies in (None, truth.armies[number])
    assert all(simulation.partners[one] == other for one, other in game[-1].teams or ())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_is_worked_out(seed):
    simulation, habits = simulated(seed)
    game = warroom.loads(simulation.log())
    assert errors(game) == []
    assert_nothing_shown_is_wrong(game, simulation, habits)
    deal = game.at(0)
    for number in {country for event in game.events for country in stated(event)}:
        assert deal.country(number).armies == simulation.history[0].armies[number]
        assert simulation.partners or deal.country(number).owner is not None
    assert list(game[-1].players) == simulation.players
    assert len(game[-1].teams or ()) * 2 == len(simulation.partners)
    assert game[-1].winner in (simulation.winners or [None])
    assert warroom.dumps(game, "globalwar-log").encode("cp437") == simulation.log()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_that_has_just_begun_and_its_data_file(seed):
    simulation, habits = simulated(seed, campaigns=1 + seed // 2 % 12)
    game = warroom.loads(simulation.log())
    assert errors(game) == []
    assert_nothing_shown_is_wrong(game, simulation, habits)
    whole = game.with_data(io.BytesIO(simulation.data()))
    assert errors(whole) == []
    assert_nothing_shown_is_wrong(whole, simulation, habits)
    assert {c.number: c.armies for c in whole[-1].countries} == simulation.history[-1].armies
    assert {c.number: c.owner for c in whole[-1].countries} == simulation.history[-1].owners
    assert None not in [country.armies for country in whole[0].countries]


def fixed_counts(game):
    """Each line and field that states a count which earlier lines fix, by the plain rules."""
    known, attack, left = set(), None, 0
    for event in game.events:
        match event:
            case events.Deployment() if event.country in known:
                yield event.line, 3
            case events.Gift() if event.country in known:
                yield event.line, 2
            case events.Attack():
                if event.target in known:
                    yield event.line, 2
                if event.source in known:
                    yield event.line, 5
                attack, left = event, event.target_armies
            case events.Casualties():
                left -= event.losses if event.country == attack.target else event.other_losses
            case events.Conquest() if left:
                known.discard(attack.source)
        known.update(stated(event))
        if isinstance(event, events.Trade):
            known.difference_update(stated(event))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wrong_count_is_reported_and_nothing_else(seed):
    simulation, _ = simulated(seed, campaigns=25)
    rng = random.Random(seed)
    for line, field in rng.sample(list(fixed_counts(loaded(simulation.lines))), 3):
        lines = simulation.lines.copy()
        words = lines[line - 1].split()
        count = int(words[field])
        words[field] = str(
            rng.choice([n for n in (count - 1, count + 1, count + 40, 1) if n != count])
        )
        lines[line - 1] = " ".join(words)
        assert [(found.line, found.code) for found in errors(loaded(lines))] == [(line, "GW010")]


@pytest.mark.parametrize("seed", range(60))
def test_an_unreadable_line_is_one_report(seed):
    simulation, _ = simulated(seed, campaigns=25)
    rng = random.Random(seed)
    for _ in range(6):
        lines = simulation.lines.copy()
        index = rng.choice([n for n, line in enumerate(lines) if re.match(r"[A-Z]\s", line)][1:])
        token, *fields = lines[index].split()
        damaged = [["Z", *fields], [token, "x", *fields[1:]]]
        if token != "K":
            cut_short = [token, fields[0]] if len(fields) > 1 else [token]
            damaged.append(cut_short)
        lines[index] = " ".join(rng.choice(damaged))
        assert [found.line for found in errors(loaded(lines))] == [index + 1], lines[index]


@pytest.mark.parametrize("seed", range(40))
def test_a_data_file_of_another_game_or_moment_is_not_merged(seed):
    simulation, _ = simulated(seed, campaigns=8)
    game = warroom.loads(simulation.log())
    for other in (simulated(seed + 2, 8), simulated(seed, 1), simulated(seed, 9)):
        merged = game.with_data(io.BytesIO(other[0].data()))
        assert [found.code for found in errors(merged)] == ["GW008"]
        assert list(merged) == list(game)
        assert not any(merged[-1].players.values())
