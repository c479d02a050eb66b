"""Writing a map's legend, which holds what the boxes cannot."""

from collections.abc import Collection, Iterable, Mapping

from warroom.asciimap.checksum import checksum_line
from warroom.asciimap.marks import MARKS_KEY
from warroom.asciimap.paint.legend import legend_lines, owner_spans
from warroom.canvas.canvas import HEADING, Canvas, Role, Span
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.diplomacy.maps.board_facts import board_facts
from warroom.diplomacy.maps.checksum import checksum_facts
from warroom.diplomacy.maps.legend import CROSSING_KEYS, UNNAMED_BOARD
from warroom.diplomacy.maps.notation import NO_OWNER, UNKNOWN_OWNER
from warroom.diplomacy.model.board import Board, Border
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit
from warroom.diplomacy.model.variant_rules import VariantRules

_SYMBOL_KEY = "Key: @ army # fleet * centre - none $ sea ! impassable"
_ATLAS_KEY = "Key: @ army # fleet * centre, then owner; () dislodged ~ sea / impassable"
_ATLAS_NOT_READ = "Borders: as drawn. This board is not built in, so this cannot be read back."


def _power_items(position: Position, symbols: Mapping[str, str]) -> list[str]:
    powers = list(position.board.powers)
    if position.units_of(NEUTRAL):
        powers.append(NEUTRAL)
    items = []
    for power in powers:
        counts = position.counts(power)
        centers = UNKNOWN_OWNER if counts.centers is None else counts.centers
        items.append(f"{symbols.get(power, NO_OWNER)} {power.title()} {counts.units}/{centers}")
    return [*items, "(units/centres)"]


def _dislodged_items(
    position: Position, shown: Collection[str], marks: Mapping[Unit, str]
) -> list[str]:
    items = []
    for unit, retreats in position.dislodged.items():
        if unit.province not in shown:
            continue
        if retreats is None:
            details = "retreats unknown"
        elif retreats:
            details = f"may retreat to {' '.join(retreats)}"
        else:
            details = "no retreat"
        items.append(f"{unit.power.title()} {unit}{marks.get(unit, '')} ({details})")
    return items


def _border_items(borders: Iterable[Border]) -> list[str]:
    return [f"{one}-{other}" for one, other in sorted(borders)]


def _rule_lines(rules: VariantRules) -> list[str]:
    lines = []
    if rules.first_year:
        lines.append(f"First year: {rules.first_year}")
    if rules.victory:
        lines.append(f"Victory: {rules.victory} centres")
    # A board that gives its first year spells out even the usual rule for builds.
    if rules.first_year or rules.builds != "home centres":
        lines.append(f"Builds in: {rules.builds}")
    return lines


def _home_items(board: Board) -> list[str]:
    items = []
    for power in board.powers:
        if centers := board.home_centers(power):
            items.append(f"{power.title()} ({' '.join(centers)})")
    if not items and any(province.is_center for province in board.provinces.values()):
        return ["unknown"]
    return items


def _coast_items(board: Board) -> list[str]:
    return [f"{coast} ({' '.join(sorted(board.coasts[coast]))})" for coast in sorted(board.coasts)]


def _name_items(board: Board) -> list[str]:
    items = []
    for province in board.provinces.values():
        if province.spellings:
            items.append(f"{province.code} {province.name} ({', '.join(province.spellings)})")
        elif province.name != province.code:
            items.append(f"{province.code} {province.name}")
    return items


def _board_lines(board: Board) -> list[str]:
    """The lines that describe a board that is not built in, so that it can be read back."""
    lines = _rule_lines(board.variant_rules)
    lines += legend_lines("Home centres", _home_items(board))
    lines += legend_lines("Ports", sorted(board.variant_rules.ports))
    lines += legend_lines("Coasts", _coast_items(board))
    lines += legend_lines("Coastal", sorted(board.shores))
    for key, kinds in CROSSING_KEYS.items():
        borders = [pair for pair, crossers in board.crossers.items() if crossers == kinds]
        lines += legend_lines(key, _border_items(borders))
    lines += legend_lines("Names", _name_items(board))
    return lines


def _emphasis_lines(position: Position, power: str) -> list[str]:
    """The lines that name the places of one power."""
    items = [str(unit) for unit in position.units if unit.power == power]
    items += [f"dislodged {unit}" for unit in position.dislodged if unit.power == power]
    items = items or ["no units"]
    items[0] = f"{power.title()} has {items[0]}"
    if position.centers is None:
        return legend_lines("Emphasis", items)
    centers = " ".join(position.centers_of(power)) or "nothing"
    return legend_lines("Emphasis", [*items, f"and owns {centers}"])


def _symbol_key_line(options: DrawOptions) -> str:
    if options.style == ATLAS:
        return _ATLAS_KEY
    if options.mark_coasts and options.style == "full":
        return f"{_SYMBOL_KEY} ~ coast; then the owner"
    return f"{_SYMBOL_KEY}; then owner, 0 nobody"


def draw_legend(
    position: Position,
    options: DrawOptions,
    symbols: Mapping[str, str],
    shown: Collection[str],
    undrawn: Iterable[Border],
    marks: Mapping[Unit, str],
) -> Canvas:
    """Draw the legend of a map.

    `symbols` has the symbol of each power, `shown` the provinces that are on the map,
    `undrawn` the borders between them that have no line, and `marks` the marks of orders.
    """
    board = position.board
    canvas = Canvas()
    canvas.add_line(f"Board: {board.name or UNNAMED_BOARD}")
    canvas.add_line("Phase: ", Span(position.phase.in_words, HEADING))
    if options.around is not None:
        canvas.add_line(f"Around: {board.find(options.around).name}")

    roles = {symbols[power]: Role("owner", number) for number, power in enumerate(board.powers, 1)}
    for line in legend_lines("Powers", _power_items(position, symbols)):
        canvas.add_line(*owner_spans(line, roles))

    lines = legend_lines("Dislodged", _dislodged_items(position, shown, marks))
    lines += legend_lines("Also adjacent", _border_items(undrawn))
    if options.style == ATLAS:
        for heading, items in board_facts(board, shown).items():
            lines += legend_lines(heading, items)
    if not board.is_built_in and options.around is None:
        if options.style == ATLAS:
            lines.append(_ATLAS_NOT_READ)
        elif options.style in ("glance", "inline") and board.borders:
            lines += ["Borders: not shown", checksum_line(checksum_facts(board))]
        elif options.style != "inline":
            lines += [*_board_lines(board), checksum_line(checksum_facts(board))]
    lines.append(_symbol_key_line(options))
    if marks:
        lines.append(f"Key: the unit's order {MARKS_KEY}")
    if options.player is not None:
        lines += _emphasis_lines(position, board.powers[options.player - 1])
        if options.style == "glance":
            # The slash of a coast would be read as a line that leaves a box below it.
            lines.append("")
    for line in lines:
        canvas.add_line(line)
    return canvas
