"""Describing a position, and perhaps its orders, to the atlas."""

from collections.abc import Sequence

from warroom.atlas.scene import Piece, Player, Scene
from warroom.canvas.options import DrawOptions
from warroom.diplomacy.maps.board_facts import board_facts
from warroom.diplomacy.maps.notation import owner_symbols
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit, noun
from warroom.diplomacy.rules.ending import ending_of
from warroom.text.words import count, series


def scene_of(game: Game, index: int, options: DrawOptions) -> Scene:
    """The scene of one position, with the orders that were played from it if they are wanted."""
    scene = position_scene(game[index], options)
    if index == len(game) - 1 and (ending := ending_of(game)):
        scene = scene._replace(notes=[ending.in_words, *scene.notes])
    if not options.with_orders:
        return scene

    # Orders need the rules, which take time to import.
    from warroom.diplomacy.reports.order_marks import order_marks, undrawn_order_notes
    from warroom.diplomacy.reports.played_orders import PlayedTurn

    played = PlayedTurn(game, index).orders
    marks = order_marks(game[index], played)
    if options.player is not None:
        power = game.board.powers[options.player - 1]
        played = [entry for entry in played if entry.power == power]
        marks = [mark for mark in marks if mark.player == options.player]
    notes = [*scene.notes, *undrawn_order_notes(played)]
    if not played and not game[index].phase.is_completed:
        notes.append("No orders are recorded.")
    return scene._replace(orders=marks, notes=notes)


def position_scene(position: Position, options: DrawOptions) -> Scene:
    """The scene of a position by itself."""
    board = position.board
    numbers = {power: number for number, power in enumerate(board.powers, 1)}
    title = position.phase.in_words
    shown = None
    if options.around is not None:
        middle = board.find(options.around)
        shown = frozenset([middle.code, *board.adjacent[middle.code]])
        title += f", around {middle.name}"
    if options.player is not None:
        title += f": {board.powers[options.player - 1].title()}"

    owners: dict[str, int | None] = {}
    homes = {}
    for code, province in board.provinces.items():
        if province.home in numbers:
            homes[code] = numbers[province.home]
        if province.is_center and position.centers is None:
            owners[code] = None
    for code, power in (position.centers or {}).items():
        if power in numbers:
            owners[code] = numbers[power]

    # If an impossible position has two units in one province, the first is drawn.
    standing = {unit.province: unit for unit in reversed(position.units)}
    drawn = [unit for unit in position.units if standing[unit.province] is unit]
    hidden = [unit for unit in position.units if standing[unit.province] is not unit]
    pieces = [_piece(unit, numbers) for unit in drawn]
    pieces += [_piece(unit, numbers)._replace(is_dislodged=True) for unit in position.dislodged]
    notes = _notes(position, hidden, shown)
    for heading, items in board_facts(board, shown or board.provinces).items():
        notes.append(f"{heading}: {', '.join(items)}.")
    return Scene(
        title, _players(position), pieces, owners, homes, None, notes, options.player, shown
    )


def _players(position: Position) -> dict[int, Player]:
    powers = position.board.powers
    letters = owner_symbols(powers, use_letters=True)
    players = {}
    for number, power in enumerate(powers, 1):
        units, centers = position.counts(power)
        summary = count(units, "unit")
        if centers is not None:
            summary = f"{count(centers, 'centre')}, {summary}"
        players[number] = Player(letters[power], power.title(), summary)
    return players


def _piece(unit: Unit, numbers: dict[str, int]) -> Piece:
    player = numbers.get(unit.power, 0)
    return Piece(str(unit), unit.power, noun(unit.kind), unit.location, player)


def _notes(position: Position, hidden: Sequence[Unit], shown: frozenset[str] | None) -> list[str]:
    """Sentences about the retreats, and about anything else that the pieces cannot show."""
    notes = []
    for unit, retreats in position.dislodged.items():
        if shown is not None and unit.province not in shown:
            continue
        if retreats is None:
            details = "its retreats are unknown"
        elif retreats:
            details = f"it may retreat to {series(retreats, 'or')}"
        else:
            details = "it has no retreat"
        notes.append(f"{unit.power.title()}'s {unit} is dislodged: {details}.")
    for unit in hidden:
        if shown is None or unit.province in shown:
            notes.append(f"{unit.power.title()}'s {unit} is not drawn: another unit is there too.")
    if position.units_of(NEUTRAL):
        notes.append("A unit with no letter is neutral.")
    return notes
