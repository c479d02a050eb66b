"""Building the board that a map describes by itself, with its boxes, lines and legend."""

from collections.abc import Collection, Iterable

from warroom.asciimap.picture import Cell, boxes_in_rows
from warroom.diagnostics import codes
from warroom.diplomacy.maps import notation
from warroom.diplomacy.maps.decode_boxes import DecodedMap
from warroom.diplomacy.model.board import Board, Border, Province, border
from warroom.diplomacy.model.unit import ARMY, NEUTRAL, province_of
from warroom.text.words import quoted, suggestion

# A box has five cells for its name, and a coast takes two of them.
_LONGEST_CODE_WITH_COASTS = 3


def own_board(decoded: DecodedMap, similar_board: Board | None = None) -> Board:
    """Build the board that a map shows, and report where its legend contradicts its picture.

    The names, homes and split coasts that the legend leaves out are taken from `similar_board`.
    """
    legend = decoded.legend
    borders = decoded.borders()
    _check_listed_provinces(decoded)
    _check_shores(decoded)
    _check_homes(decoded)
    _check_crossers(decoded, borders)
    _check_coasts(decoded, borders)

    return Board(
        name=legend.own_board_name,
        powers=decoded.powers,
        provinces=_provinces(decoded, similar_board),
        borders=borders,
        coasts=_coasts(decoded, borders, similar_board),
        crossers={pair: stated.value for pair, stated in legend.crossers.items()},
        shores=_shores(decoded, borders),
        picture=boxes_in_rows(decoded.boxes) if decoded.found_map.is_inline else decoded.picture(),
        variant_rules=legend.variant_rules,
    )


# The parts of the board


def _homes(decoded: DecodedMap, similar_board: Board | None) -> dict[str, str]:
    """The power whose home each centre is."""
    legend = decoded.legend
    if "Home centres" in legend.key_cells:
        return {code: stated.value for code, stated in legend.homes.items()}
    if similar_board:
        provinces = similar_board.provinces.values()
        return {one.code: one.home for one in provinces if one.home in decoded.powers}
    # When a game begins, each power owns just its home centres.
    if _is_opening(decoded):
        return decoded.center_owners() or {}
    return {}


def _is_opening(decoded: DecodedMap) -> bool:
    """True if the map is of the first phase of a game."""
    phase = decoded.legend.phase
    rules = decoded.legend.variant_rules
    if phase is None or phase == rules.first_phase:
        return True
    if rules.first_year or phase != rules._replace(first_year=phase.year).first_phase:
        return False
    # Any Spring may be the first. It is if the powers' units stand on exactly their own centres.
    units = [box.unit for box in decoded.boxes.values() if box.unit]
    occupiers = {unit.province: unit.power for unit in units if unit.power != NEUTRAL}
    return occupiers == decoded.center_owners()


def _provinces(decoded: DecodedMap, similar_board: Board | None) -> dict[str, Province]:
    names: dict[str, tuple[str, ...]] = {}
    if similar_board:
        for code, province in similar_board.provinces.items():
            names[code] = (province.name, *province.spellings)
    for code, stated in decoded.legend.names.items():
        names[code] = stated.value

    homes = _homes(decoded, similar_board)
    provinces = {}
    for code, box in decoded.boxes.items():
        drawn = box.province()
        name, *spellings = names.get(code, [code])
        home = homes.get(code) if drawn.is_center else drawn.home
        provinces[code] = drawn._replace(name=name, spellings=tuple(spellings), home=home)
    return provinces


def _coasts(
    decoded: DecodedMap, borders: frozenset[Border], similar_board: Board | None
) -> dict[str, frozenset[str]]:
    """The split coasts in the legend, or else those of the similar board that the map still has."""
    if decoded.legend.coasts or not similar_board:
        return {coast: stated.value for coast, stated in decoded.legend.coasts.items()}
    coasts = {}
    for coast, touched in similar_board.coasts.items():
        code = province_of(coast)
        still_touched = [one for one in touched if border(code, province_of(one)) in borders]
        if still_touched:
            coasts[coast] = frozenset(still_touched)
    return coasts


def _shores(decoded: DecodedMap, borders: frozenset[Border]) -> frozenset[str]:
    shores = {stated.value for stated in decoded.legend.shores}
    if not borders:
        # With no lines to the seas, the marks are all that shows which land is coastal.
        for code, box in decoded.boxes.items():
            if box.is_marked_coastal and box.is_land:
                shores.add(code)
    return frozenset(shores)


# Checking the legend against the picture


def check_on_map(
    decoded: DecodedMap, listed: Iterable[str], cell: Cell, known: Collection[str]
) -> bool:
    """True if the codes that the legend lists at a cell are all known. If not, report the first."""
    for code in listed:
        if code not in known:
            message = f"the legend names {quoted(code)}, which is not on the map"
            decoded.error(codes.LEGEND_CONTRADICTS_PICTURE, message, suggestion(code, known), cell)
            return False
    return True


def _report_contradiction(decoded: DecodedMap, message: str, cell: Cell) -> None:
    remedy = "correct the legend or the picture"
    decoded.error(codes.LEGEND_CONTRADICTS_PICTURE, message, remedy, cell)


def _check_listed_provinces(decoded: DecodedMap) -> None:
    for pair, cell in decoded.legend.borders:
        check_on_map(decoded, pair, cell, decoded.boxes)
    for code, stated in decoded.legend.names.items():
        check_on_map(decoded, [code], stated.cell, decoded.boxes)


def _check_shores(decoded: DecodedMap) -> None:
    legend = decoded.legend
    ports = [(code, legend.key_cells["Ports"]) for code in sorted(legend.variant_rules.ports)]
    for code, cell in (*legend.shores, *ports):
        if check_on_map(decoded, [code], cell, decoded.boxes) and not decoded.boxes[code].is_land:
            _report_contradiction(decoded, f"{code} is not land, so it cannot be coastal", cell)


def _check_homes(decoded: DecodedMap) -> None:
    for code, (power, cell) in decoded.legend.homes.items():
        if not check_on_map(decoded, [code], cell, decoded.boxes):
            continue
        if not decoded.boxes[code].is_center:
            _report_contradiction(decoded, f"the home centre {code} is not drawn as a centre", cell)
        if power not in decoded.powers:
            _report_contradiction(decoded, f"there is no power {quoted(power.title())}", cell)


def _check_crossers(decoded: DecodedMap, borders: frozenset[Border]) -> None:
    for pair, (kinds, cell) in decoded.legend.crossers.items():
        if not check_on_map(decoded, pair, cell, decoded.boxes):
            continue
        if pair not in borders:
            one, other = pair
            _report_contradiction(decoded, f"{one} and {other} have no border", cell)
        if ARMY in kinds and any(decoded.boxes[code].ground == notation.SEA for code in pair):
            _report_contradiction(decoded, "armies cannot cross into a sea", cell)


def _check_coasts(decoded: DecodedMap, borders: frozenset[Border]) -> None:
    for coast, (touched, cell) in decoded.legend.coasts.items():
        code = province_of(coast)
        neighbours = sorted(province_of(location) for location in touched)
        if not check_on_map(decoded, [code, *neighbours], cell, decoded.boxes):
            continue
        if not decoded.boxes[code].is_land or len(code) > _LONGEST_CODE_WITH_COASTS:
            message = "only land with a name of up to three letters can have split coasts"
            _report_contradiction(decoded, message, cell)
        for neighbour in neighbours:
            if border(code, neighbour) not in borders:
                _report_contradiction(decoded, f"{code} and {neighbour} have no border", cell)
