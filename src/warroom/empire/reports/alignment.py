"""Finding how far the origin moved between two dumps, by the iron deposits, which never change."""

from collections import Counter, defaultdict

from warroom.empire.model.grid import (
    Coordinates,
)
from warroom.empire.model.position import Position

STILL = (0, 0)
_MOST_VOTES, _CANDIDATES = 200_000, 8
# So many different deposits must agree before a match is taken for more than chance.
_CONVINCING = 3


def _deposits(position: Position) -> dict[Coordinates, int]:
    pairs = zip(position.coordinates, position.field_values("iron"), strict=True)
    return {place: iron for place, iron in pairs if iron is not None}


def shift_between(earlier: Position, later: Position) -> Coordinates | None:
    """What to add to an earlier place to get its later name. None if no shift fits the deposits."""
    grid, before, after = later.grid, _deposits(earlier), _deposits(later)

    def evidence(shift: Coordinates) -> int:
        """How many different deposits agree, or -1 if any do not."""
        pairs = {(iron, after.get(grid.move(place, shift))) for place, iron in before.items()}
        shared = [(old, new) for old, new in pairs if new is not None]
        return len(shared) if all(old == new for old, new in shared) else -1

    if earlier.is_deity and later.is_deity:
        # The deity's origin is the world's.
        return STILL
    still = evidence(STILL)
    if still >= _CONVINCING:
        return STILL
    olds: dict[int, list[Coordinates]] = defaultdict(list)
    news: dict[int, list[Coordinates]] = defaultdict(list)
    for places, deposits in ((olds, before), (news, after)):
        for place, iron in deposits.items():
            places[iron].append(place)
    votes: Counter[Coordinates] = Counter()
    budget = _MOST_VOTES
    for iron in sorted(olds, key=lambda iron: len(olds[iron]) * len(news[iron])):
        if (budget := budget - len(olds[iron]) * len(news[iron])) >= 0:
            votes.update(
                grid.wrap(b[0] - a[0], b[1] - a[1]) for a in olds[iron] for b in news[iron]
            )
    ranked = [((evidence(shift), n), shift) for shift, n in votes.most_common(_CANDIDATES)]
    (best, shift), (second, _), *_ = sorted([*ranked, *[((-1, 0), STILL)] * 2], reverse=True)
    if best > second and best[0] >= (_CONVINCING if still >= 0 else _CONVINCING - 1):
        return shift
    return STILL if still >= 0 else None
