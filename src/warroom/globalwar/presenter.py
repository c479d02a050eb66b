"""What commands and outputs can ask of a game of Global War.

Most commands need one or two reports, so each is imported where it is used.
"""

import re
from typing import TYPE_CHECKING, Any, Self

from warroom.canvas.canvas import Canvas
from warroom.canvas.options import DrawOptions
from warroom.canvas.tables import Table
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import NoSuchPositionError, WarroomError
from warroom.globalwar.model.position import Position
from warroom.globalwar.reconstruction.game import Game
from warroom.interfaces.presenter import Difference, Figure, PlaceDetail, Presenter, Statistics
from warroom.interfaces.sequence import start_or_end
from warroom.text.words import quoted, series, suggestion

if TYPE_CHECKING:
    from warroom.canvas.shapes import Drawing

_CAMPAIGN_NUMBER = r"-?[0-9]{1,9}"


def draw_position(position: Position, options: DrawOptions) -> Canvas:
    """Draw a position as a map, or describe it in sentences if the style is `list`."""
    options.refuse_layer()
    if options.style == "list":
        from warroom.globalwar.reports.listing import listing

        return listing(position, options)
    from warroom.globalwar.maps.writing import draw

    return draw(position, options)


def _index_in_log(game: Game, word: str) -> int | None:
    """The index of the position after a numbered campaign, or after a player's last campaign."""
    if re.fullmatch(_CAMPAIGN_NUMBER, word):
        return int(word) if 0 <= int(word) < len(game) else None
    player = game[-1].roster.find(word)
    if player is None:
        return None
    for turn in reversed(range(len(game))):
        if game.player_of(turn) == player:
            return turn
    # The player has not had a campaign yet.
    return 0


def _index_among_maps(game: Game, word: str) -> int | None:
    """The index of the first position that is labelled with this campaign's number."""
    if re.fullmatch(_CAMPAIGN_NUMBER, word):
        for index, position in enumerate(game):
            if position.turn == int(word):
                return index
    return None


def _missing_campaign(game: Game, when: str | int) -> NoSuchPositionError:
    choices = ["start", "end"]
    if game.log:
        choices += [f"0 to {len(game) - 1}", "a player"]
    else:
        choices += [str(position.turn) for position in game if position.turn is not None]
    message = f"the game has no campaign {quoted(str(when))}"
    remedy = f"use {series(choices, 'or', most=12)}"
    return NoSuchPositionError(Diagnostic(codes.UNKNOWN_CAMPAIGN, message, remedy))


class GlobalWarPresenter(Presenter):
    """A game of Global War. Players have the log's numbers, and places are countries' codes."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def __len__(self) -> int:
        return len(self._game)

    def find_position(self, when: str | int) -> int:
        index = start_or_end(when, len(self))
        if index is not None:
            return index
        word = str(when).strip().lower()
        if self._game.log:
            index = _index_in_log(self._game, word)
        else:
            index = _index_among_maps(self._game, word)
        if index is None:
            raise _missing_campaign(self._game, when)
        return index

    def find_player(self, name: str) -> int:
        roster = self._game[-1].roster
        player = roster.find(name)
        if player is None:
            message = f"the game has no player {quoted(name)}"
            remedy = suggestion(name, map(roster.name, roster.players))
            raise WarroomError(Diagnostic(codes.UNKNOWN_PLAYER, message, remedy))
        return player

    def find_place(self, index: int, name: str) -> str:
        return self._game[index].board.find(name).code

    def draw(self, index: int, options: DrawOptions) -> Canvas:
        if not options.with_orders:
            return draw_position(self._game[index], options)
        from warroom.globalwar.reports.attack_list import draw_with_attacks

        options.refuse_layer()
        return draw_with_attacks(self._game, index, options)

    def draw_shapes(self, index: int, options: DrawOptions) -> "Drawing":
        from warroom.atlas.lookup import regions_of
        from warroom.atlas.paint.board import paint
        from warroom.globalwar.maps.geography import geography
        from warroom.globalwar.reports.scene import scene_of

        options.refuse_layer()
        scene = scene_of(self._game, index, options)
        world = geography(self._game[index].board)
        return paint(world, regions_of(world), scene)

    def as_dict(self, index: int) -> dict[str, Any]:
        from warroom.globalwar.formats.json import position_dict

        return position_dict(self._game[index])

    def position_name(self, index: int) -> str:
        turn = self._game[index].turn
        return "end" if turn is None else str(turn)

    def caption(self, index: int) -> str:
        return f"After {self._game[index].moment}"

    def players(self, index: int) -> dict[int, str]:
        roster = self._game[index].roster
        return {player: roster.name(player) for player in roster.players}

    def places(self, index: int) -> dict[str, PlaceDetail]:
        from warroom.globalwar.reports.listing import detail

        position = self._game[index]
        return {
            position.board[country.number].code: detail(position, country)
            for country in position.countries
        }

    def figures(self, index: int) -> list[Figure]:
        position = self._game[index]
        countries, armies = [], []
        for player in position.roster.players:
            totals = position.totals(player)
            countries.append(
                Figure("Countries", player, totals.countries, totals.countries_are_exact)
            )
            armies.append(Figure("Armies", player, totals.armies, totals.armies_are_exact))
        return countries + armies

    def has_orders(self, index: int, player: int | None) -> bool:
        from warroom.globalwar.reports.attacks import campaign_attacks

        return bool(campaign_attacks(self._game, index, player))

    def diff(self, index: int, later: Self, later_index: int) -> Difference:
        from warroom.globalwar.reports.changes import difference

        return difference(self._game, index, later._game, later_index)

    def story(self, indexes: range, player: int | None, with_messages: bool) -> Canvas:
        from warroom.globalwar.reports.story import story

        return story(self._game, indexes, player)

    def events(self, index: int, player: int | None, with_messages: bool) -> Canvas:
        from warroom.globalwar.reports.story import campaign_story

        return campaign_story(self._game, index, player)

    def check(self) -> tuple[Diagnostic, ...]:
        return self._game.check()

    def statistics(self) -> Statistics:
        from warroom.globalwar.reports.statistics import statistics

        return statistics(self._game)

    def table(self) -> Table:
        from warroom.globalwar.reports.table import table

        return table(self._game)
