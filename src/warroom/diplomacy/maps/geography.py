"""Describing a board to the atlas."""

from warroom.atlas.geography import Geography, Place
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.unit import province_of


def geography(board: Board) -> Geography:
    """The places and borders of a board. A province is labelled with its code."""
    places = {}
    for code, province in board.provinces.items():
        coasts = {}
        for location in board.coasts_of(code):
            _, _, coast = location.partition("/")
            coasts[coast] = frozenset(map(province_of, board.coasts[location]))
        places[code] = Place(code, province.terrain, province.is_center, coasts)

    stored_name = None
    if board.is_built_in and board.name is not None:
        stored_name = built_in.file_name(board.name)
    return Geography(places, board.borders, board.picture, stored_name)
