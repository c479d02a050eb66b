"""Finding where a piece stands."""

from warroom.atlas.regions import Regions
from warroom.atlas.scene import Piece
from warroom.canvas.shapes import Point


def place_of(location: str) -> str:
    """The key of the place that a location is in: `SPA` for `SPA/NC`."""
    return location.partition("/")[0]


def spot_of(regions: Regions, location: str) -> Point:
    """Where a piece in a location stands."""
    key, _, coast = location.partition("/")
    spots = regions.spots[key]
    if coast in spots.coasts:
        return spots.coasts[coast].piece
    return spots.piece


def piece_spot(regions: Regions, piece: Piece) -> Point:
    """Where a piece is drawn."""
    if piece.is_dislodged:
        return regions.spots[place_of(piece.location)].dislodged
    return spot_of(regions, piece.location)
