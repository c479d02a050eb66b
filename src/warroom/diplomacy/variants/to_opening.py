"""Checking a `BoardSpec`, and building its board and the first position of a game on it."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from warroom.asciimap.picture import boxes_in_rows
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, condensed, errors
from warroom.diagnostics.errors import DamagedError
from warroom.diagnostics.limits import PROVINCES
from warroom.diplomacy.maps.legend import legend_spelling
from warroom.diplomacy.maps.notation import POWER_SYMBOLS
from warroom.diplomacy.model.board import Board, Border, Province, border
from warroom.diplomacy.model.phase import FIRST
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import FLEET, NEUTRAL, Unit, noun, province_of
from warroom.diplomacy.rules import validity
from warroom.diplomacy.variants.board_spec import UNSPECIFIED, BoardSpec, FileLine
from warroom.names import folded
from warroom.text.words import quoted, series, suggestion

# `PAR` or `STP/NC`. A box has five cells for a name, and a coast takes two of them.
_FITS_IN_A_BOX = r"[A-Z0-9]{1,5}|[A-Z0-9]{1,3}/[NSEW]C"
# Other characters could be mistaken for the punctuation of a legend.
_NOT_ALLOWED_IN_NAME = r"[^\w' .-]"
_LONGEST_NAME = 50


def opening_position(spec: BoardSpec) -> Position:
    """The first position of a game, on a board whose picture has no lines yet.

    Warnings are added to `spec.diagnostics`. Raises DamagedError if the board has errors.
    """
    # A line that could not be read leaves gaps, which should not be reported as further errors.
    _raise_if_damaged(spec)
    if not spec.provinces:
        message = "there are no provinces here"
        spec.diagnostics.append(Diagnostic(codes.UNREADABLE_BOARD, message, file=spec.file))
        _raise_if_damaged(spec)

    PROVINCES.enforce(len(spec.provinces), spec.file)
    _check_fits_on_a_map(spec)
    _check_centers(spec)
    board = _build_board(spec)
    _check_connected(spec, board)

    owners = {}
    for code, power in spec.owners.items():
        if code in board.provinces and code in spec.centers:
            owners[code] = power
    position = Position(board, spec.variant_rules.first_phase, _checked_units(spec), owners)
    for problem in validity.find_problems(position):
        diagnostic = problem.diagnostic
        spec.error(diagnostic.code, diagnostic.message, diagnostic.help, spec.units[problem.unit])
    _raise_if_damaged(spec)
    return position


def _raise_if_damaged(spec: BoardSpec) -> None:
    if errors(spec.diagnostics):
        raise DamagedError(*condensed(spec.diagnostics))


# Checks


def _check_fits_on_a_map(spec: BoardSpec) -> None:
    locations = {code: province.where for code, province in spec.provinces.items()} | spec.shores
    for location, where in locations.items():
        if not re.fullmatch(_FITS_IN_A_BOX, location):
            message = f"{quoted(location)} does not fit in a box"
            remedy = "use up to 5 letters or digits; with coasts, up to 3 and NC, SC, EC or WC"
            spec.error(codes.UNREADABLE_BOARD, message, remedy, where)
    if len(spec.powers) > len(POWER_SYMBOLS):
        message = f"a map has symbols for {len(POWER_SYMBOLS)} powers, not {len(spec.powers)}"
        spec.error(codes.UNREADABLE_BOARD, message, None, FileLine(spec.file, None))


def _check_centers(spec: BoardSpec) -> None:
    victory = spec.variant_rules.victory
    if victory and victory > len(spec.centers):
        message = f"victory needs {victory} centres, but the board has {len(spec.centers)}"
        remedy = "lower the count for victory"
        spec.warn(codes.UNREADABLE_BOARD, message, remedy, FileLine(spec.file, None))
    for center, where in spec.centers.items():
        if not spec.check_defined(center, where):
            continue
        if spec.provinces[province_of(center)].terrain != "land":
            message = f"the centre {center} is not land"
            spec.error(codes.UNREADABLE_BOARD, message, "a box cannot show that", where)


def _connected_groups(board: Board) -> list[list[str]]:
    """The groups of provinces within which units can move. Impassable provinces are in none."""
    unvisited = {code for code, one in board.provinces.items() if one.terrain != "impassable"}
    groups = []
    while unvisited:
        group = []
        pending = [unvisited.pop()]
        while pending:
            code = pending.pop()
            group.append(code)
            for neighbour in board.adjacent[code]:
                if neighbour in unvisited and board.who_crosses(border(code, neighbour)):
                    unvisited.remove(neighbour)
                    pending.append(neighbour)
        groups.append(sorted(group))
    return groups


def _check_connected(spec: BoardSpec, board: Board) -> None:
    """Warn about each group of provinces that is cut off from the largest group."""
    largest_first = sorted(_connected_groups(board), key=lambda group: (-len(group), group))
    for group in largest_first[1:]:
        message = f"no border leads from the rest of the board to {series(group, most=6)}"
        remedy = "add a border, or make it impassable"
        spec.warn(codes.ISOLATED_PROVINCES, message, remedy, spec.provinces[group[0]].where)


def _checked_units(spec: BoardSpec) -> list[Unit]:
    """The starting units that are in a known province. Unknown names are reported."""
    units = [unit for unit, where in spec.units.items() if spec.check_defined(unit.province, where)]
    for unit in units:
        if unit.power not in spec.powers and unit.power != NEUTRAL:
            message = f"there is no power {quoted(unit.power.title())}"
            remedy = suggestion(unit.power, spec.powers)
            spec.error(codes.UNDEFINED_BOARD_NAME, message, remedy, spec.units[unit])
    return units


# Borders


def _crossers_by_border(spec: BoardSpec) -> dict[Border, str]:
    """The kinds of unit that the file lets cross each border. One-way borders are reported."""
    kinds: dict[Border, set[str]] = defaultdict(set)
    for link, where in spec.links.items():
        if not spec.check_defined(link.origin, where):
            continue
        if not spec.check_defined(link.destination, where):
            continue
        one, other = province_of(link.origin), province_of(link.destination)
        if one == other:
            continue
        is_passable = "impassable" not in (
            spec.provinces[one].terrain,
            spec.provinces[other].terrain,
        )
        if is_passable and link.reversed() not in spec.links:
            detail = "" if link.kind == UNSPECIFIED else f" for the {noun(link.kind)}"
            spec.report_one_way_border(link, where, detail)
        kinds[border(one, other)].add(link.kind)
    return {pair: "".join(sorted(crossers)) for pair, crossers in kinds.items()}


def _split_coasts(spec: BoardSpec) -> dict[str, frozenset[str]]:
    """The locations that each split coast touches."""
    touched: dict[str, set[str]] = {shore: set() for shore in spec.shores if "/" in shore}
    for link in spec.links:
        if link.kind == FLEET and link.origin in touched:
            touched[link.origin].add(link.destination)
    return {coast: frozenset(locations) for coast, locations in touched.items()}


# Provinces


def _clean_names(names: list[str]) -> list[str]:
    """Rewrite names so that a legend can hold them, and drop any of which nothing is left."""
    cleaned = []
    for name in names:
        words = re.sub(_NOT_ALLOWED_IN_NAME, " ", legend_spelling(name)).split()
        text = " ".join(words)
        if folded(text):
            cleaned.append(text.strip(".")[:_LONGEST_NAME])
    return cleaned


def _useful_spellings(
    spec: BoardSpec, name: str, spellings: list[str], codes_by_name: Mapping[str, set[str]]
) -> tuple[str, ...]:
    """The other spellings of a name that are unambiguous and worth a place in the legend."""
    useful = {}
    for spelling in spellings:
        key = folded(spelling)
        is_unique = len(codes_by_name[key]) == 1
        is_a_code = key.upper() in spec.provinces
        # Orders may shorten any name, so its abbreviations need not be listed.
        is_abbreviation = folded(name).startswith(key)
        if is_unique and not is_a_code and not is_abbreviation:
            useful[key] = spelling
    return tuple(useful.values())


def _build_provinces(spec: BoardSpec) -> dict[str, Province]:
    codes_by_name: dict[str, set[str]] = defaultdict(set)
    for code, entry in spec.names.items():
        for name in entry.names:
            codes_by_name[folded(name)].add(code)

    provinces = {}
    for code, (terrain, where) in spec.provinces.items():
        written: list[str] = []
        if code in spec.names:
            written, where = spec.names[code]
        name, *others = _clean_names(written) or [code]

        namesakes = codes_by_name[folded(name)]
        if len(namesakes) > 1 and code == max(namesakes):
            message = f"{quoted(name)} is a name of {series(sorted(namesakes))}"
            spec.warn(codes.DUPLICATE_BOARD_NAME, message, "orders must use their codes", where)

        is_center = code in spec.centers and terrain == "land"
        home = spec.homes.get(code) if is_center else None
        spellings = _useful_spellings(spec, name, others, codes_by_name)
        provinces[code] = Province(code, name, terrain, is_center, home, spellings)
    return provinces


def _build_board(spec: BoardSpec) -> Board:
    crossers = _crossers_by_border(spec)
    provinces = _build_provinces(spec)
    board = Board(
        name=spec.name,
        powers=tuple(spec.powers),
        provinces=provinces,
        borders=frozenset(crossers),
        coasts=_split_coasts(spec),
        crossers={},
        shores=frozenset(),
        picture=boxes_in_rows(provinces),
        variant_rules=spec.variant_rules,
    )
    if spec.centers:
        # A board that can be played states these two rules, even if they have their usual values.
        first_year = spec.variant_rules.first_year or FIRST.year
        rules = spec.variant_rules._replace(first_year=first_year, victory=board.centers_to_win)
        board = replace(board, variant_rules=rules)

    # A board lists only the crossers and shores that the usual rules get wrong.
    exceptions = {}
    for pair, kinds in crossers.items():
        usual_kinds = board.who_crosses(pair)
        if kinds != UNSPECIFIED and usual_kinds and kinds != usual_kinds:
            exceptions[pair] = kinds
    board = replace(board, crossers=exceptions)
    shores = {province_of(shore) for shore in spec.shores} & provinces.keys()
    return replace(board, shores=frozenset(shores - board.coastal))
