"""Describing a board to the atlas."""

from warroom.atlas.geography import Geography, Place
from warroom.globalwar.events import CONTINENTS
from warroom.globalwar.model.board import Board


def geography(board: Board) -> Geography:
    """The countries and borders of a board. A country is labelled with its name."""
    places = {
        country.code: Place(country.name, group=CONTINENTS[country.continent - 1])
        for country in board.countries
    }
    borders = frozenset(board.border_codes(board.borders))
    return Geography(places, borders, board.picture, board.name if board.is_built_in else None)
