"""What commands and outputs can ask of a game of Diplomacy.

Most commands need one or two reports, so each is imported where it is used.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.options import DrawOptions
from warroom.canvas.tables import Table
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import NoSuchPositionError, WarroomError
from warroom.diplomacy.hand_built import find_power
from warroom.diplomacy.maps.notation import owner_symbols
from warroom.diplomacy.maps.writing import draw
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.rules.ending import ending_of
from warroom.interfaces.presenter import (
    Difference,
    Figure,
    PlaceDetail,
    Presenter,
    Scorecard,
    Statistics,
)
from warroom.interfaces.sequence import start_or_end
from warroom.text.words import series

if TYPE_CHECKING:
    from warroom.canvas.shapes import Drawing
    from warroom.diplomacy.reports.story import Paragraphs


def draw_position(position: Position, options: DrawOptions) -> Canvas:
    """Draw a position as a map, or describe it in sentences if the style is `list`."""
    options.refuse_layer()
    if options.style == "list":
        from warroom.diplomacy.reports.listing import listing

        return listing(position, options)
    return draw(position, options)


def _parse_moment(when: str | int) -> Phase:
    try:
        return Phase(str(when))
    except WarroomError as error:
        diagnostic = error.diagnostics[0]
        remedy = f"{diagnostic.help}; or use start or end"
        raise WarroomError(replace(diagnostic, help=remedy)) from None


def _missing_phase(wanted: Phase, phases: list[Phase]) -> NoSuchPositionError:
    earlier = [phase for phase in phases if phase < wanted]
    later = [phase for phase in phases if phase > wanted]
    if earlier and later:
        remedy = f"the nearest are {series([earlier[-1], later[0]])}"
    else:
        remedy = f"the nearest is {earlier[-1] if earlier else later[0]}"
    if len(phases) > 1:
        remedy = f"it runs from {phases[0]} to {phases[-1]}; {remedy}"
    message = f"the game has no phase {wanted} ({wanted.in_words})"
    return NoSuchPositionError(Diagnostic(codes.PHASE_NOT_IN_GAME, message, remedy))


def position_index(when: str | int, phases: list[Phase]) -> int:
    """The index that `start`, `end` or a phase means in a game that has these phases."""
    index = start_or_end(when, len(phases))
    if index is not None:
        return index
    wanted = _parse_moment(when)
    # If a text has two maps of one phase, the later one is found.
    indexes = {phase: index for index, phase in enumerate(phases)}
    if wanted not in indexes:
        raise _missing_phase(wanted, sorted(indexes))
    return indexes[wanted]


class DiplomacyPresenter(Presenter):
    """A game of Diplomacy. Players are powers, and places are the codes of provinces."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._paragraphs: dict[int, Paragraphs] = {}

    def __len__(self) -> int:
        return len(self._game)

    def find_position(self, when: str | int) -> int:
        return position_index(when, [position.phase for position in self._game])

    def find_player(self, name: str) -> int:
        board = self._game.board
        return board.powers.index(find_power(board, name)) + 1

    def find_place(self, index: int, name: str) -> str:
        return self._game[index].board.find(name).code

    def draw(self, index: int, options: DrawOptions) -> Canvas:
        if options.with_orders:
            from warroom.diplomacy.reports.order_list import draw_with_orders

            options.refuse_layer()
            canvas = draw_with_orders(self._game, index, options)
        else:
            canvas = draw_position(self._game[index], options)
        if index in (-1, len(self) - 1) and (ending := ending_of(self._game)):
            canvas.add_line_above("Result: ", Span(str(ending), HEADING))
        return canvas

    def draw_shapes(self, index: int, options: DrawOptions) -> "Drawing":
        from warroom.atlas.lookup import regions_of
        from warroom.atlas.paint.board import paint
        from warroom.diplomacy.maps.geography import geography
        from warroom.diplomacy.reports.scene import scene_of

        options.refuse_layer()
        scene = scene_of(self._game, index, options)
        board = geography(self._game[index].board)
        return paint(board, regions_of(board), scene)

    def as_dict(self, index: int) -> dict[str, Any]:
        from warroom.diplomacy.formats.json import position_dict

        return position_dict(self._game[index])

    def position_name(self, index: int) -> str:
        return str(self._game[index].phase)

    def caption(self, index: int) -> str:
        return self._game[index].phase.in_words

    def players(self, index: int) -> dict[int, str]:
        powers = self._game[index].board.powers
        return {number: power.title() for number, power in enumerate(powers, 1)}

    def atlas_letters(self) -> dict[int, str]:
        powers = self._game.board.powers
        letters = owner_symbols(powers, use_letters=True)
        return {number: letters[power] for number, power in enumerate(powers, 1)}

    def places(self, index: int) -> dict[str, PlaceDetail]:
        from warroom.diplomacy.reports.listing import place_detail

        position = self._game[index]
        return {code: place_detail(position, code) for code in position.board.provinces}

    def figures(self, index: int) -> list[Figure]:
        position = self._game[index]
        centers, units = [], []
        for number, power in enumerate(position.board.powers, 1):
            counts = position.counts(power)
            centers.append(Figure("Centres", number, counts.centers))
            units.append(Figure("Units", number, counts.units))
        return centers + units

    def has_orders(self, index: int, player: int | None) -> bool:
        orders = self._game.turns[index].orders
        if player is None:
            return any(orders.values())
        return bool(orders.get(self._game.board.powers[player - 1]))

    def diff(self, index: int, later: Self, later_index: int) -> Difference:
        from warroom.diplomacy.reports.changes import difference

        return difference(self._game[index], later._game[later_index])

    def story(self, indexes: range, player: int | None, with_messages: bool) -> Canvas:
        from warroom.diplomacy.reports.story import story

        return story(self._game, indexes, player, with_messages)

    def events(self, index: int, player: int | None, with_messages: bool) -> Canvas:
        from warroom.diplomacy.reports.story import events, turn_paragraphs

        # These are kept because they are slow to find, and a page asks once for each player.
        if index not in self._paragraphs:
            self._paragraphs[index] = turn_paragraphs(self._game, index)
        return events(self._game, index, self._paragraphs[index], player, with_messages)

    def check(self) -> tuple[Diagnostic, ...]:
        from warroom.diplomacy.audit import audit

        return (*self._game.diagnostics, *self._game.doubts, *audit(self._game))

    def statistics(self) -> Statistics:
        from warroom.diplomacy.reports.figures import statistics

        return statistics(self._game)

    def scorecard(self, system: str) -> Scorecard:
        from warroom.diplomacy.reports.scorecard import scorecard

        return scorecard(self._game, system)

    def table(self) -> Table:
        from warroom.diplomacy.reports.figures import orders_table

        return orders_table(self._game)
