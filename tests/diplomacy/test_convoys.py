"""Which fleets a convoy can need, on synthetic seas."""

import itertools
import random

import pytest

from warroom.diplomacy.rules import convoys


def chart(links):
    """The seas that each place touches. `start` and `end` are land, and the rest are seas."""
    touching = {"start": set(), "end": set()}
    for one, other in links:
        touching.setdefault(one, set()).add(other)
        touching.setdefault(other, set()).add(one)
    return {place: frozenset(others - {"start", "end"}) for place, others in touching.items()}


def grid(width, height, prefix="", diagonals=((1, 1),)):
    """The links of a grid of seas. With one diagonal they are hexagons, and with none squares."""
    return [
        (f"{prefix}{x},{y}", f"{prefix}{x + dx},{y + dy}")
        for x, y in itertools.product(range(width), range(height))
        for dx, dy in ((1, 0), (0, 1), *diagonals)
        if x + dx < width and 0 <= y + dy < height
    ]


def seas_of(touching):
    return sorted(touching.keys() - {"start", "end"})


def needed(touching, fleets):
    return {
        sea
        for sea in seas_of(touching)
        if convoys.is_needed_on_some_route(touching, "start", "end", fleets, sea)
    }


def needed_by_definition(touching, fleets):
    """The fleets without which some set of fleets that has a route has none."""
    working = {
        frozenset(some)
        for size in range(len(fleets) + 1)
        for some in itertools.combinations(fleets, size)
        if convoys.has_route(touching, "start", "end", some)
    }
    return {fleet for some in working for fleet in some if some - {fleet} not in working}


def needed_by_listing_routes(touching, fleets):
    """The fleets on all the routes that have no short cut."""
    found = set()

    def extend(route, passed):
        for sea in touching[route[-1]].intersection(fleets) - passed:
            if sea in touching["end"]:
                found.update(route[1:], [sea])
            else:
                extend([*route, sea], passed | touching[route[-1]])

    extend(["start"], frozenset())
    return found


def random_links(rng, size, links_per_sea):
    pairs = list(itertools.combinations(map(str, range(size)), 2))
    return rng.sample(pairs, int(size * links_per_sea))


def with_shores(rng, links):
    seas = sorted({sea for link in links for sea in link})
    for shore in ("start", "end"):
        links = links + [(shore, sea) for sea in rng.sample(seas, rng.randint(1, 2))]
    return chart(links)


def test_a_fleet_is_needed_if_some_set_of_fleets_fails_without_it():
    rng = random.Random(0)
    for _ in range(150):
        touching = with_shores(rng, random_links(rng, 9, rng.uniform(1, 2)))
        fleets = [sea for sea in seas_of(touching) if rng.random() < 0.95]
        assert needed(touching, fleets) == needed_by_definition(touching, fleets)


@pytest.mark.parametrize("shape", ["squares", "hexagons", "kings", "tangle"])
def test_the_search_agrees_with_listing_every_route(shape):
    rng = random.Random(shape)
    diagonals = {"squares": [], "hexagons": [(1, 1)], "kings": [(1, 1), (1, -1)]}
    for _ in range(60):
        if shape == "tangle":
            links = random_links(rng, 24, rng.uniform(1.2, 2.5))
        else:
            links = grid(6, 5, diagonals=diagonals[shape])
        touching = with_shores(rng, links)
        fleets = [sea for sea in seas_of(touching) if rng.random() < 0.9]
        assert needed(touching, fleets) == needed_by_listing_routes(touching, fleets)


@pytest.mark.parametrize("most_routes", [3, 1000])
def test_all_ends_at_once_agree_with_one_at_a_time(most_routes, monkeypatch):
    monkeypatch.setattr(convoys, "_MOST_ROUTES", most_routes)
    rng = random.Random(most_routes)
    for _ in range(40):
        touching = with_shores(rng, random_links(rng, 14, rng.uniform(1, 2)))
        fleets = [sea for sea in seas_of(touching) if rng.random() < 0.9]
        # A port is both a sea and an end.
        ends = ["end", *rng.sample(seas_of(touching), 3)]
        found = convoys.ends_by_fleet(touching, "start", ends, fleets)
        for fleet, end in itertools.product(fleets, ends):
            is_needed = convoys.is_needed_on_some_route(touching, "start", end, fleets, fleet)
            assert (end in found[fleet]) == is_needed


def ocean_behind_a_strait():
    """The shores are on one ocean. A route cannot both enter and leave the other, `far`."""
    strait = [("4,9", "far4,0"), ("5,9", "far5,0")]
    shores = [("start", "0,0"), ("end", "9,0")]
    return chart(grid(10, 10) + grid(10, 10, "far") + strait + shores)


def test_no_fleet_behind_a_narrow_strait_is_needed():
    touching = ocean_behind_a_strait()
    found = needed(touching, seas_of(touching))
    assert {"0,0", "5,5", "4,9"} <= found
    assert not [sea for sea in found if sea.startswith("far")]


def test_a_search_that_runs_out_allows_the_convoy(monkeypatch):
    touching = ocean_behind_a_strait()
    monkeypatch.setattr(convoys, "_MOST_ROUNDS", 1)
    assert convoys.is_needed_on_some_route(touching, "start", "end", seas_of(touching), "far5,5")
