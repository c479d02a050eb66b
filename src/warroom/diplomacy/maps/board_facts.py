"""The facts about a board that the shapes of its regions do not show."""

from collections.abc import Collection

from warroom.diplomacy.maps.legend import CROSSING_KEYS
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.unit import province_of


def board_facts(board: Board, shown: Collection[str]) -> dict[str, list[str]]:
    """The lists for the legend of an atlas that shows these provinces, by their headings."""
    lists = {heading: _borders(board, kinds, shown) for heading, kinds in CROSSING_KEYS.items()}
    lists["Ports"] = sorted(code for code in board.variant_rules.ports if code in shown)
    if not board.is_built_in:
        lists["Coasts"] = _coasts(board, shown)
        lists["Home centres"] = _home_centres(board, shown)
    return {heading: items for heading, items in lists.items() if items}


def _borders(board: Board, kinds: str, shown: Collection[str]) -> list[str]:
    """The borders that these kinds of unit cross, as an exception to the usual rule."""
    items = []
    for (one, other), crossers in sorted(board.crossers.items()):
        if crossers == kinds and one in shown and other in shown:
            items.append(f"{one}-{other}")
    return items


def _coasts(board: Board, shown: Collection[str]) -> list[str]:
    items = []
    for coast, reached in sorted(board.coasts.items()):
        if province_of(coast) in shown:
            items.append(f"{coast} ({' '.join(sorted(reached))})")
    return items


def _home_centres(board: Board, shown: Collection[str]) -> list[str]:
    items = []
    for power in board.powers:
        if centres := [code for code in board.home_centers(power) if code in shown]:
            items.append(f"{power.title()} ({' '.join(centres)})")
    return items
