"""The world at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple

from warroom.canvas.canvas import Canvas
from warroom.canvas.options import DrawOptions
from warroom.globalwar.board import Board
from warroom.globalwar.events import CONTINENTS
from warroom.globalwar.roster import Roster
from warroom.interfaces.presenter import Difference, Figure, PlaceDetail


class Country(NamedTuple):
    """`owner` and `armies` are None where the record does not determine them."""

    number: int
    name: str
    continent: str
    owner: int | None
    armies: int | None


class Holding(NamedTuple):
    """What a player is known to have. Each may be more, unless it `is_exact`."""

    countries: int
    armies: int
    countries_are_exact: bool
    armies_are_exact: bool

    def in_figures(self) -> tuple[str, str]:
        return (
            f"{self.countries}{'' if self.countries_are_exact else '+'}",
            f"{self.armies}{'' if self.armies_are_exact else '+'}",
        )


@dataclass(frozen=True, repr=False)
class Position:
    """Immutable, comparable, hashable and picklable. `str()` gives its map.

    `turn` counts the campaigns so far, and is None for a data file. In a team game `winner` is one
    of the team. The players' names and teams are no part of ==. Positions come from `warroom.load`.
    """

    turn: int | None
    winner: int | None
    _owners: tuple[int | None, ...]
    _armies: tuple[int | None, ...]
    _board: Board
    _roster: Roster = field(compare=False)

    @property
    def countries(self) -> tuple[Country, ...]:
        """All 42, in the order of their numbers."""
        return tuple(
            Country(place.number, place.name, CONTINENTS[place.continent - 1], owner, armies)
            for place, owner, armies in zip(
                self._board.places, self._owners, self._armies, strict=True
            )
        )

    @property
    def players(self) -> Mapping[int, str | None]:
        """The numbers of those known to be in the game, with their names if those are known."""
        return MappingProxyType(self._roster.players)

    @property
    def teams(self) -> tuple[tuple[int, int], ...] | None:
        """None in a normal game, and otherwise the pairs of partners that are known."""
        return self._roster.teams

    def country(self, name: str | int) -> Country:
        """A country by its number, its name, or the beginning of its name."""
        return self.countries[self._board.find(name).number - 1]

    def draw(self, style: str = "full", *, around: str | None = None, border: str = "wave") -> str:
        """The map as text, with the options of `warroom show`."""
        return str(self._canvas(DrawOptions(style, around, border)))

    def as_dict(self) -> dict[str, Any]:
        """The object that `show --format json` prints."""
        from warroom.globalwar.formats import json

        return json.position_dict(self)

    # Drawing and reports are built on positions, so they are imported where they are called.
    def _canvas(self, view: DrawOptions) -> Canvas:
        view.refuse_layer()
        if view.style == "list":
            from warroom.globalwar.reports.listing import listing

            return listing(self, view.around)
        from warroom.globalwar.maps.writing import draw

        return draw(self, view)

    def _difference(self, later: "Position") -> Difference:
        from warroom.globalwar.reports.changes import difference

        return difference(self, later)

    def _caption(self) -> str:
        return f"After {self._moment()}"

    def _details(self) -> dict[str, PlaceDetail]:
        from warroom.globalwar.reports.listing import detail

        return {self._board[c.number].code: detail(self, c) for c in self.countries}

    def _find(self, place: str) -> str:
        return self._board.find(place).code

    def _players(self) -> dict[int, str]:
        return {player: self._roster.name(player) for player in self.players}

    def _figures(self) -> list[Figure]:
        held = {player: self._holding(player) for player in self.players}.items()
        return [
            *(Figure("Countries", p, h.countries, h.countries_are_exact) for p, h in held),
            *(Figure("Armies", p, h.armies, h.armies_are_exact) for p, h in held),
        ]

    def _layers(self) -> list[str]:
        return []

    def _moment(self) -> str:
        if self.turn is None:
            return "an unknown campaign"
        return f"campaign {self.turn}" if self.turn else "the deal"

    def _holding(self, player: int) -> Holding:
        pairs = zip(self._owners, self._armies, strict=True)
        counts = [armies for owner, armies in pairs if owner == player]
        is_whole = None not in self._owners
        return Holding(
            len(counts), sum(filter(None, counts)), is_whole, is_whole and None not in counts
        )

    def _continents(self) -> dict[str, int]:
        """Those that one player is known to hold whole."""
        owners: dict[int, set[int | None]] = {}
        for place, owner in zip(self._board.places, self._owners, strict=True):
            owners.setdefault(place.continent, set()).add(owner)
        sole = ((n, held.pop()) for n, held in sorted(owners.items()) if len(held) == 1)
        return {CONTINENTS[number - 1]: owner for number, owner in sole if owner}

    def __str__(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        known = len(self._owners) - self._owners.count(None)
        return f"<Position after {self._moment()}: {known} owners known>"
