"""Putting a legend that uses another site's codes, such as `MID`, into its board's own."""

from collections.abc import Iterable

from warroom.diplomacy.maps.legend import Legend, Stated
from warroom.diplomacy.model.board import Board, Border, border
from warroom.diplomacy.model.site_codes import board_location, board_unit


def use_board_codes(legend: Legend, board: Board) -> None:
    """Change every code in the legend's dislodged units, borders and coasts to the board's own."""

    def locations(written: Iterable[str]) -> list[str]:
        return [board_location(board, location) for location in written]

    def board_border(pair: Border) -> Border:
        return border(*locations(pair))

    legend.dislodged = {
        board_unit(board, unit): Stated(retreats and locations(retreats), cell)
        for unit, (retreats, cell) in legend.dislodged.items()
    }
    legend.borders = [Stated(board_border(pair), cell) for pair, cell in legend.borders]
    legend.crossers = {board_border(pair): kinds for pair, kinds in legend.crossers.items()}
    legend.coasts = {
        board_location(board, coast): Stated(frozenset(locations(touched)), cell)
        for coast, (touched, cell) in legend.coasts.items()
    }
