"""The facts of a board that its map's checksum covers. They are specified in the manual."""

from warroom.asciimap.checksum import Facts
from warroom.globalwar.model.board import Board
from warroom.names import folded


def checksum_facts(board: Board) -> Facts:
    """Everything about a board but its own name and its picture."""
    countries = set()
    for country in board.countries:
        countries.add(f"country {country.number} {country.code}")
        for name in (country.name, *country.spellings):
            countries.add(f"name {country.number} {folded(name)}")
    return {
        "countries": countries,
        "borders": [f"border {one} {other}" for one, other in board.borders],
        "continents": [f"continent {one.number} {one.continent}" for one in board.countries],
    }
