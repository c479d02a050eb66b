"""What commands and outputs can ask of a game of Empire.

Most commands need one or two reports, so each is imported where it is used.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from warroom.canvas.canvas import Canvas
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.canvas.tables import Table
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import NoSuchPositionError, WarroomError
from warroom.empire.model.dialects import AMIGA
from warroom.empire.model.game import Game
from warroom.empire.model.grid import Coordinates
from warroom.empire.model.position import Position
from warroom.interfaces.presenter import Difference, Figure, PlaceDetail, Presenter, Statistics
from warroom.interfaces.sequence import start_or_end
from warroom.text.words import quoted, series

if TYPE_CHECKING:
    from warroom.canvas.shapes import Drawing
    from warroom.empire.maps.atlas.picture import Atlas

_POSITION_NUMBER = "[0-9]{1,9}"
# 3 or Country 3
_COUNTRY = "(?i)(?:country )?([0-9]{1,3})"
_MOST_COUNTRIES_NAMED = 12


def draw_position(
    position: Position, options: DrawOptions, extent: Collection[Coordinates] = ()
) -> Canvas:
    """Draw a position as a map, or describe it in sentences if the style is `list`.

    The map covers all the coordinates in `extent`, or by default the position's own sectors.
    """
    if options.style == "list":
        from warroom.empire.reports.listing import listing

        return listing(position, options)

    from warroom.empire.maps.drawing import draw

    return draw(position, options, extent)


def position_index(when: str | int, length: int) -> int:
    """The index that `start`, `end` or a number from 1 means in a game of this length."""
    index = start_or_end(when, length)
    if index is not None:
        return index
    number = str(when).strip()
    if re.fullmatch(_POSITION_NUMBER, number) and 1 <= int(number) <= length:
        return int(number) - 1
    message = f"the file has no position {quoted(str(when))}"
    remedy = f"it has {length:,}: use start, end, or a number from 1"
    raise NoSuchPositionError(Diagnostic(codes.POSITION_NOT_IN_FILE, message, remedy))


def _only_sectors_of(game: Game, country: int | None) -> Game:
    if country is None:
        return game
    return game.with_sectors(f"*?owner={country}")


def _require_country(position: Position, country: int | None) -> None:
    """Raise WarroomError if a country was chosen that owns none of the sectors."""
    if country is None or country in position.whole.owners():
        return
    if owners := position.whole.owners():
        message = f"country {country} has no sector in this dump"
        remedy = f"use {series(map(str, owners), 'or', most=_MOST_COUNTRIES_NAMED)}"
    else:
        message = "this dump does not say which country owns each sector"
        remedy = "leave out --player, which needs a deity's dump with owners"
    raise WarroomError(Diagnostic(codes.INVALID_SELECTION, message, remedy))


def _with_deliveries(position: Position, options: DrawOptions) -> DrawOptions:
    """Empire has no orders, so `--orders` asks for deliveries. Some maps need a layer for them."""
    if not options.with_orders or options.style in (ATLAS, "list") or options.around is not None:
        return options
    if options.layer is None:
        return replace(options, layer="routes")

    from warroom.empire.maps.layer_names import choose_layer
    from warroom.empire.maps.route_layer import Routes

    if isinstance(choose_layer(position, options.layer), Routes):
        return options
    message = f"--orders shows deliveries, and the {options.style} style has no room for them here"
    remedy = "leave out --layer, or use --style atlas"
    raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, remedy))


class EmpirePresenter(Presenter):
    """A game of Empire. Players are countries, and places are sectors such as `0,-1`."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def __len__(self) -> int:
        return len(self._game)

    def find_position(self, when: str | int) -> int:
        return position_index(when, len(self))

    def find_player(self, name: str) -> int:
        match = re.fullmatch(_COUNTRY, name.strip())
        if match is None:
            message = f"there is no country {quoted(name)} in the dump"
            remedy = "a dump does not name the countries, so give its number"
            raise WarroomError(Diagnostic(codes.INVALID_SELECTION, message, remedy))
        return int(match[1])

    def find_place(self, index: int, name: str) -> str:
        grid = self._game[index].grid
        return grid.label(grid.parse_label(name))

    def draw(self, index: int, options: DrawOptions) -> Canvas:
        position = self._game[index]
        _require_country(position, options.player)
        if options.player is not None:
            position = position.select(f"*?owner={options.player}")
        return draw_position(position, _with_deliveries(position, options))

    def draw_frame(self, index: int, options: DrawOptions) -> Canvas:
        # A country grows and shrinks. Its map stays still if it covers the sectors of every moment.
        position = self._game[index]
        options = self._frame_options(options)
        if options.style == ATLAS and options.player is not None and position.owners():
            position = position.select(f"*?owner={options.player}")
        return draw_position(position, options, self._all_coordinates)

    def draw_shapes(self, index: int, options: DrawOptions) -> "Drawing":
        from warroom.empire.maps.atlas.picture import Atlas
        from warroom.empire.maps.known_map import map_extent

        position = self._game[index]
        _require_country(position, options.player)
        return Atlas(map_extent(position)).draw(position, options)

    def draw_frame_shapes(self, index: int, options: DrawOptions) -> "Drawing":
        return self._frame_atlas.draw(self._game[index], self._frame_options(options))

    def _frame_options(self, options: DrawOptions) -> DrawOptions:
        """A replay asks every game for its orders and for its player, but Empire may have none."""
        player = options.player
        if player is not None and not any(player in position.owners() for position in self._game):
            player = None
        return replace(options, with_orders=False, player=player)

    @cached_property
    def _frame_atlas(self) -> "Atlas":
        from warroom.empire.maps.atlas.picture import Atlas

        return Atlas(self._all_coordinates)

    @cached_property
    def _all_coordinates(self) -> set[Coordinates]:
        coordinates: set[Coordinates] = set()
        for position in self._game:
            coordinates.update(position.coordinates, position.extras.known_map)
        return coordinates

    def as_dict(self, index: int) -> dict[str, Any]:
        from warroom.empire.formats.json import position_dict

        return position_dict(self._game[index])

    def shown_dict(self, index: int, options: DrawOptions) -> dict[str, Any]:
        return EmpirePresenter(_only_sectors_of(self._game, options.player)).as_dict(index)

    def position_name(self, index: int) -> str:
        return str(index + 1)

    def caption(self, index: int) -> str:
        position = self._game[index]
        return position.time_in_words if position.time else "At an unknown time"

    def players(self, index: int) -> dict[int, str]:
        return {owner: f"Country {owner}" for owner in self._game[index].owners()}

    def places(self, index: int) -> dict[str, PlaceDetail]:
        from warroom.empire.reports.listing import sector_details

        return sector_details(self._game[index])

    def figures(self, index: int) -> list[Figure]:
        from warroom.empire.reports.totals import figures

        return figures(self._game[index])

    def layers(self, index: int) -> list[str]:
        from warroom.empire.maps.layer_names import useful_layers

        return useful_layers(self._game[index])

    def changed_places(self, index: int) -> list[str]:
        from warroom.empire.reports.changes import changed_sectors

        return changed_sectors(self._game[index - 1], self._game[index])

    def diff(self, index: int, later: Self, later_index: int) -> Difference:
        from warroom.empire.reports.changes import difference

        return difference(self._game[index], later._game[later_index])

    def story(self, indexes: range, player: int | None, with_messages: bool) -> Canvas:
        from warroom.empire.reports.changes import story

        return story(_only_sectors_of(self._game, player), indexes)

    def events(self, index: int, player: int | None, with_messages: bool) -> Canvas:
        from warroom.empire.reports.changes import events

        previous = max(index - 1, 0)
        recent = replace(self._game, positions=self._game.positions[previous : index + 1])
        if any(position.owners() for position in recent):
            recent = _only_sectors_of(recent, player)
        return events(recent)

    def check(self) -> tuple[Diagnostic, ...]:
        if self._game[-1].dialect is AMIGA:
            from warroom.empire.rules.advice import advice
        else:
            from warroom.empire.rules.wolfpack_advice.advice import advice

        return (*self._game.diagnostics, *advice(self._game))

    def statistics(self) -> Statistics:
        from warroom.empire.reports.statistics import statistics

        return statistics(self._game)

    def table(self) -> Table:
        from warroom.empire.reports.sector_table import sector_table

        return sector_table(self._game)
