"""Finding how far a country's origin moved between two positions.

On the Amiga a new capital changes all of a player's coordinates. On Wolfpack the `origin` command
does, and the deity can use it too. Mining never changes an iron deposit, so the right shift is the
one that lays each deposit on an equal one.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from warroom.empire.model.dialects import AMIGA, Offset
from warroom.empire.model.grid import Coordinates, Grid
from warroom.empire.model.position import Position

NO_SHIFT = (0, 0)

# This many different deposits must agree before a match counts as more than chance.
_CONVINCING = 3
# The agreement of a shift that lays too many deposits on unequal ones.
_CONTRADICTED = -1
# The deity can edit a deposit, so one may differ for every so many that match.
_MATCHES_FOR_AN_EDIT = 10
# These limit the work on a large world.
_MOST_VOTES = 200_000
_MOST_CANDIDATES = 8

_Deposits: TypeAlias = Mapping[Coordinates, int]


class _Candidate(NamedTuple):
    """A possible shift. Better candidates sort later."""

    agreement: int
    votes: int
    shift: Offset


def find_shift(earlier: Position, later: Position) -> Offset | None:
    """The offset from a sector's earlier coordinates to its later ones, or None if none fits."""
    if not (earlier.is_deity and later.is_deity):
        return _fitting_shift(earlier, later)
    if later.dialect is AMIGA:
        # This deity's origin is the world's.
        return NO_SHIFT
    # If no shift fits, the deity has edited the deposits.
    return _fitting_shift(earlier, later) or NO_SHIFT


def _fitting_shift(earlier: Position, later: Position) -> Offset | None:
    grid = later.grid
    before = _iron_deposits(earlier)
    after = _iron_deposits(later)

    unshifted = _agreement(before, after, NO_SHIFT, grid)
    if unshifted >= _CONVINCING:
        return NO_SHIFT

    best = _best_candidate(before, after, grid)
    if unshifted == _CONTRADICTED:
        # The origin cannot have stayed where it was, so a little less evidence is enough.
        if best is not None and best.agreement >= _CONVINCING - 1:
            return best.shift
        return None
    if best is not None and best.agreement >= _CONVINCING:
        return best.shift
    return NO_SHIFT


def _iron_deposits(position: Position) -> _Deposits:
    pairs = zip(position.coordinates, position.field_values("iron"), strict=True)
    return {coordinates: iron for coordinates, iron in pairs if iron is not None}


def _agreement(before: _Deposits, after: _Deposits, shift: Offset, grid: Grid) -> int:
    """How many different sizes of deposit match under a shift, or else _CONTRADICTED."""
    matches: Counter[int] = Counter()
    mismatch_count = 0
    for coordinates, iron in before.items():
        later_iron = after.get(coordinates if shift == NO_SHIFT else grid.move(coordinates, shift))
        if later_iron == iron:
            matches[iron] += 1
        elif later_iron is not None:
            mismatch_count += 1
    # The sea has no iron, and matches itself under many a wrong shift.
    if mismatch_count * _MATCHES_FOR_AN_EDIT > matches.total() - matches[0]:
        return _CONTRADICTED
    return len(matches)


def _best_candidate(before: _Deposits, after: _Deposits, grid: Grid) -> _Candidate | None:
    """The shift with the best agreement and then the most votes, or None if no single one has."""
    candidates = []
    for shift, votes in _count_votes(before, after, grid).most_common(_MOST_CANDIDATES):
        candidates.append(_Candidate(_agreement(before, after, shift, grid), votes, shift))
    if not candidates:
        return None
    best, *others = sorted(candidates, reverse=True)
    if any(other.agreement == best.agreement and other.votes == best.votes for other in others):
        return None
    return best


def _count_votes(before: _Deposits, after: _Deposits, grid: Grid) -> Counter[Offset]:
    """Each pair of equal deposits votes for the shift between them. The rarest sizes vote first."""
    old_sectors = _sectors_by_deposit(before)
    new_sectors = _sectors_by_deposit(after)
    pair_counts = {iron: len(old_sectors[iron]) * len(new_sectors[iron]) for iron in old_sectors}

    votes: Counter[Offset] = Counter()
    votes_left = _MOST_VOTES
    for iron in sorted(pair_counts, key=lambda iron: pair_counts[iron]):
        votes_left -= pair_counts[iron]
        if votes_left < 0:
            break
        for old_row, old_column in old_sectors[iron]:
            targets = new_sectors[iron]
            votes.update([grid.wrap(row - old_row, column - old_column) for row, column in targets])
    return votes


def _sectors_by_deposit(deposits: _Deposits) -> defaultdict[int, list[Coordinates]]:
    sectors = defaultdict(list)
    for coordinates, iron in deposits.items():
        sectors[iron].append(coordinates)
    return sectors
