"""Finding the built-in board that a map seems to show, and the ways in which they differ."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from warroom.asciimap.parse.found_map import FoundMap
from warroom.asciimap.picture import Cell
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.decode_boxes import DecodedMap
from warroom.diplomacy.maps.legend import Legend
from warroom.diplomacy.maps.notation import GROUND_INDEX
from warroom.diplomacy.model.board import Board, Border, Province
from warroom.diplomacy.model.phase import FIRST
from warroom.text.words import closest, quoted, series

_MOST_LISTED = 6
_STANDARD_CODE_LENGTH = 3


class Mismatch(NamedTuple):
    """One way in which a map differs from a board.

    `description` is a clause for a message, such as `it lacks PAR`. `affects_position` is False if
    only the board's details differ, so that the units and centres can still be trusted.
    """

    description: str
    cell: Cell
    affects_position: bool


def named_board(legend: Legend) -> Board | None:
    """The built-in board that the legend names, if it names one."""
    name = (legend.board_name or "").lower()
    return built_in.board(name) if name in built_in.NAMES else None


def resembled_board(found_map: FoundMap, legend: Legend) -> Board | None:
    """The standard board, if it has most of the map's provinces and the map has a third of its."""
    board = built_in.board("standard")
    on_map = {found.name[:_STANDARD_CODE_LENGTH].upper() for found in found_map.boxes}
    shared = len(on_map & board.provinces.keys())
    if shared <= len(on_map) / 2:
        return None
    # An inline map leaves out empty provinces, so it may be small.
    may_be_small = found_map.is_inline and not legend.board_name
    if may_be_small or shared > len(board.provinces) / 3:
        return board
    return None


def mismatches(decoded: DecodedMap, board: Board) -> list[Mismatch]:
    """The ways in which a map differs from a board. There are none if it is a map of that board."""
    for power, cell in decoded.legend.powers.values():
        if power in decoded.powers and power not in board.powers:
            description = f"it has the power {quoted(power.title())}"
            return [Mismatch(description, cell, affects_position=True)]

    found = [*_extra_or_missing_provinces(decoded, board), *_changed_provinces(decoded, board)]
    if not found:
        # Wrong provinces cause wrong borders, which are not worth a report of their own.
        found += _wrong_borders(decoded, board)
    for description, cell in _legend_differences(decoded.legend, board):
        found.append(Mismatch(description, cell, affects_position=False))
    return found


def _extra_or_missing_provinces(decoded: DecodedMap, board: Board) -> Iterator[Mismatch]:
    extra = [code for code in decoded.boxes if code not in board.provinces]
    missing = [
        code
        for code, province in board.provinces.items()
        if code not in decoded.boxes and province.terrain != "impassable"
    ]
    if extra:
        description = f"it has {series(extra, most=_MOST_LISTED)}"
        # With only one or two provinces missing, even a poor likeness is probably a typo.
        likeness = 0.3 if len(missing) <= 2 else 0.6
        if meant := closest(extra[0], missing, likeness):
            description += f" (for {meant}?)"
        yield Mismatch(description, decoded.boxes[extra[0]].name_cell(), affects_position=True)
    elif missing and not decoded.found_map.is_inline:
        description = f"it lacks {series(missing, most=_MOST_LISTED)}"
        yield Mismatch(description, _cell_beside(missing, decoded, board), affects_position=True)


def _cell_beside(missing: Iterable[str], decoded: DecodedMap, board: Board) -> Cell:
    """The cell at which to report missing boxes: that of a neighbour, if the map has one."""
    for code in missing:
        for neighbour in board.adjacent[code]:
            if neighbour in decoded.boxes:
                return decoded.boxes[neighbour].symbol_cell()
    return decoded.found_map.start


def _is_drawn_alike(one: Province, other: Province) -> bool:
    if one.is_center or other.is_center:
        # A centre's box shows its owner and not its home.
        return one.is_center == other.is_center
    return one.terrain == other.terrain and one.home == other.home


def _kind_in_words(province: Province) -> str:
    if province.is_center:
        return "a centre"
    terrain = "a sea" if province.terrain == "sea" else province.terrain
    if province.home:
        return f"{terrain} in {province.home.title()}"
    if province.terrain == "land":
        return "land in no home country"
    return terrain


def _changed_provinces(decoded: DecodedMap, board: Board) -> Iterator[Mismatch]:
    for code, box in decoded.boxes.items():
        drawn = box.province()
        expected = board.provinces.get(code)
        if expected and decoded.found_map.atlas:
            # An atlas does not show whose country a province lies in.
            drawn = drawn._replace(home=expected.home)
        if expected and not _is_drawn_alike(drawn, expected):
            description = f"{code} is {_kind_in_words(drawn)}, not {_kind_in_words(expected)}"
            yield Mismatch(description, box.symbol_cell(GROUND_INDEX), affects_position=True)


def _borders_in_words(borders: Iterable[Border]) -> str:
    return series([f"{one}-{other}" for one, other in borders], most=_MOST_LISTED)


def _wrong_borders(decoded: DecodedMap, board: Board) -> Iterator[Mismatch]:
    # It makes no difference whether a border with an impassable province is drawn.
    impassable = {code for code, one in board.provinces.items() if one.terrain == "impassable"}
    drawn = {pair for pair in decoded.borders() if impassable.isdisjoint(pair)}
    expected = {pair for pair in board.borders if impassable.isdisjoint(pair)}
    if decoded.found_map.atlas:
        # Only the borders in its legend are read.
        expected &= drawn
    if drawn == expected:
        return
    if not drawn and all(found.box.shape != "full" for found in decoded.found_map.boxes):
        # The glance and inline styles have no lines.
        return

    extra = sorted(drawn - expected)
    missing = sorted(expected - drawn)
    clauses = []
    if extra:
        clauses.append(f"it joins {_borders_in_words(extra)}")
    if missing:
        clauses.append(f"no line joins {_borders_in_words(missing)}")
    cell = _border_cell(decoded, extra[0] if extra else missing[0])
    yield Mismatch(", and ".join(clauses), cell, affects_position=False)


def _border_cell(decoded: DecodedMap, pair: Border) -> Cell:
    """Where a border is drawn or listed. For one that the map lacks, its first province's box."""
    cells = {stated.value: stated.cell for stated in decoded.legend.borders}
    for line in decoded.lines():
        cells[line.ends] = next(iter(line.strokes))
    if pair in cells:
        return cells[pair]
    first, _ = pair
    if first in decoded.boxes:
        return decoded.boxes[first].symbol_cell()
    return decoded.found_map.start


def _legend_differences(legend: Legend, board: Board) -> Iterator[tuple[str, Cell]]:
    """A description and a cell for each thing in the legend that is not true of the board."""
    for code, (power, cell) in legend.homes.items():
        if code not in board.home_centers(power):
            yield f"{code} is a home centre of {power.title()}", cell
    for coast, (touched, cell) in legend.coasts.items():
        if touched != board.coasts.get(coast):
            yield f"{coast} touches {series(sorted(touched))}", cell
    for pair, (kinds, cell) in legend.crossers.items():
        if pair not in board.borders or kinds != board.who_crosses(pair):
            yield f"different units can cross {'-'.join(pair)}", cell

    stated, actual = legend.variant_rules, board.variant_rules
    agreements = {
        "First year": stated.first_year == (actual.first_year or FIRST.year),
        "Victory": stated.victory == board.centers_to_win,
        "Builds in": stated.builds == actual.builds,
        "Ports": stated.ports == actual.ports,
    }
    for key, agrees in agreements.items():
        if key in legend.key_cells and not agrees:
            yield f"its '{key}' line is different", legend.key_cells[key]

    for code, cell in legend.shores:
        if code not in board.provinces or not board.is_coastal(code):
            yield f"{code} is coastal", cell
