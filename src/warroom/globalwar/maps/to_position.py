"""The second step in reading a world map: turning what is written into a board and a position."""

import re
from dataclasses import replace

from warroom.asciimap.checksum import verify_checksum
from warroom.asciimap.marks import MARK_CHARACTERS
from warroom.asciimap.parse.found_map import FoundMap
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import DamagedError, ReadError, UnrecognisedError
from warroom.globalwar.maps import built_in
from warroom.globalwar.maps.checksum import checksum_facts
from warroom.globalwar.maps.decode_boxes import DecodedMap, find_world_maps
from warroom.globalwar.maps.notation import TOO_LONG, UNKNOWN, UNNAMED
from warroom.globalwar.maps.to_board import read_countries_and_borders
from warroom.globalwar.model.board import WORLD, Board
from warroom.globalwar.model.position import Position
from warroom.globalwar.model.roster import Roster, Wanted
from warroom.inputs.source import Source
from warroom.text.characters import to_ascii
from warroom.text.words import series

_WAITING_NOTE = r"Waiting for players \(.*, (?P<least>[1-6])(?: to (?P<most>[1-6]))? wanted\)"


def _without_captions(atlas: FoundMap) -> FoundMap:
    """An atlas with only the words that have symbols above them, and without their marks."""
    boxes = []
    for label in atlas.boxes:
        symbols = label.symbols
        # The `?` of `3=?` is an unknown count, and not a mark.
        if symbols.endswith(tuple(MARK_CHARACTERS)) and not symbols.endswith(f"={UNKNOWN}"):
            symbols = symbols[:-1]
        if symbols:
            boxes.append(label._replace(symbols=symbols))
    return replace(atlas, boxes=boxes)


def _decode_whole_map(found_map: FoundMap) -> DecodedMap:
    """Decode a map. Raises DamagedError if it is an excerpt, or the atlas of another board."""
    decoded = DecodedMap(_without_captions(found_map) if found_map.atlas else found_map)
    if found_map.atlas and not decoded.entries("Around"):
        is_named_otherwise = decoded.entries("Board") and not _claims_to_be_world(decoded)
        if is_named_otherwise or decoded.entries("Borders"):
            message = "an atlas can be read back only if it shows the built-in world"
            remedy = "to keep the board, use a map in the full or the compact style"
            raise decoded.error(codes.INCOMPLETE_MAP, message, remedy, found_map.start)
    if entries := decoded.entries("Around"):
        message = "this map shows only one country and its neighbours, not a whole position"
        remedy = "for a map that can be read back, leave out --around"
        raise decoded.error(codes.INCOMPLETE_MAP, message, remedy, entries[0].cell)
    return decoded


# The board


def _stated_board_name(decoded: DecodedMap) -> str | None:
    entries = decoded.entries("Board")
    if not entries:
        return None
    name = to_ascii(entries[0].text)
    return None if name.lower() == UNNAMED else name


def _claims_to_be_world(decoded: DecodedMap) -> bool:
    name = _stated_board_name(decoded)
    return name is not None and name.lower() == WORLD


def _board(decoded: DecodedMap) -> Board:
    """The built-in world if the map has its countries, and its borders or none. Else a new one."""
    world = built_in.world()
    # Only the built-in board may have the world's name.
    name = None if _claims_to_be_world(decoded) else _stated_board_name(decoded)
    board = read_countries_and_borders(decoded, world.countries, name)
    if board == world:
        return world
    is_silent_on_borders = not board.borders and not decoded.entries("Borders")
    # An atlas lists only the few borders that it does not draw.
    if decoded.found_map.atlas and board.borders <= world.borders:
        is_silent_on_borders = True
    if is_silent_on_borders and board.countries == world.countries:
        return world
    return board


def _check_checksum(decoded: DecodedMap, board: Board) -> list[Diagnostic]:
    """Warn if the board is not the one with which the map was drawn."""
    entries = decoded.entries("Checksum")
    if not entries:
        return []
    is_named = board.is_built_in or bool(decoded.entries("Board"))
    not_shown = "borders" if decoded.entries("Borders") else None
    problem = verify_checksum(entries[0].text, checksum_facts(board), is_named, not_shown)
    return [decoded.place(problem, entries[0].cell)] if problem else []


def read_board(source: Source) -> tuple[Board, list[Diagnostic]]:
    """The board of the first map with borders in a text, and any warnings.

    It may differ from the world, whatever its legend calls it. Raises UnrecognisedError if there
    is no such map, and ReadError if the map is damaged.
    """
    found_maps, warnings = find_world_maps(source.file, source.lines)
    with_borders = [found_map for found_map in found_maps if found_map.paths]
    if not with_borders:
        message = "there is no world map with borders here"
        remedy = "draw a map with warroom demo globalwar, and change that"
        raise UnrecognisedError(
            Diagnostic(codes.UNRECOGNISED_FILE, message, remedy, file=source.file)
        )
    try:
        decoded = _decode_whole_map(with_borders[0])
        board = _board(decoded)
        return board, warnings + _check_checksum(decoded, board)
    except DamagedError as error:
        # DamagedError would mean that the game's own file is damaged.
        raise ReadError(*error.diagnostics) from None


# The position


def _owners(decoded: DecodedMap, board: Board) -> tuple[int | None, ...]:
    written = (decoded.symbols(country.code).owner for country in board.countries)
    return tuple(None if owner == UNKNOWN else int(owner) for owner in written)


def _armies(decoded: DecodedMap, board: Board) -> tuple[int | None, ...]:
    in_legend = {}
    for match, cell in decoded.items("Armies"):
        in_legend[decoded.require_box(match["code"], cell)] = int(match["armies"])

    armies: list[int | None] = []
    for country in board.countries:
        code = country.code
        written = decoded.symbols(code).armies
        if written == UNKNOWN:
            armies.append(None)
        elif not written.startswith(TOO_LONG):
            armies.append(int(written))
        elif code in in_legend:
            armies.append(in_legend[code])
        else:
            message = f"the legend lacks the armies of {code}"
            remedy = f"add 'Armies: {code} 1200'"
            cell = decoded.boxes[code].box.inside
            raise decoded.error(codes.LEGEND_CONTRADICTS_PICTURE, message, remedy, cell)
    return tuple(armies)


def _first_number(decoded: DecodedMap, key: str) -> int | None:
    """The first number on the legend's `Campaign` or `Winner` lines."""
    for match, _ in decoded.items(key):
        if match["number"]:
            return int(match["number"])
    return None


def _teams(decoded: DecodedMap) -> tuple[tuple[int, int], ...] | None:
    if not decoded.entries("Teams"):
        return None
    teams = []
    for match, _ in decoded.items("Teams"):
        if match["one"]:
            lower, higher = sorted([int(match["one"]), int(match["other"])])
            teams.append((lower, higher))
    return tuple(teams)


def _roster(decoded: DecodedMap, owners: tuple[int | None, ...]) -> Roster:
    # An owner is a player, even if the legend leaves them out.
    names: dict[int, str | None] = {owner: None for owner in owners if owner is not None}
    matches = [match for match, _ in decoded.items("Players")]
    for match in matches:
        if match["player"]:
            names[int(match["player"])] = match["name"]
    may_be_more = not matches or any(match["more"] for match in matches)
    assumptions = []
    wanted = None
    for entry in decoded.entries("Note"):
        if waiting := re.fullmatch(_WAITING_NOTE, entry.text):
            wanted = Wanted(int(waiting["least"]), int(waiting["most"] or waiting["least"]))
        else:
            assumptions.append(f"{to_ascii(entry.text)}.")
    return Roster(
        players=dict(sorted(names.items())),
        is_complete=not may_be_more,
        teams=_teams(decoded),
        assumptions=tuple(assumptions),
        wanted=wanted,
    )


def _check_board(decoded: DecodedMap, board: Board) -> list[Diagnostic]:
    """Report a board that lacks its borders, has changed, or wrongly calls itself the world."""
    if entries := decoded.entries("Borders"):
        message = "this style does not show the borders of a board that is not built in"
        remedy = "to keep the borders, use a map in the full or the compact style"
        problem = decoded.place(warning(codes.MAP_ASSUMPTION, message, remedy), entries[0].cell)
        return [problem, *_check_checksum(decoded, board)]
    if board.is_built_in or not _claims_to_be_world(decoded):
        return _check_checksum(decoded, board)

    different_borders = board.border_codes(board.borders ^ built_in.world().borders)
    if different_borders:
        difference = series(map("-".join, different_borders), most=3)
    else:
        difference = "its countries"
    message = f"the legend says that this is the world, but it differs in {difference}"
    remedy = "correct the map, or give the board another name"
    diagnostic = Diagnostic(codes.PICTURE_DIFFERS_FROM_BOARD, message, remedy)
    return [decoded.place(diagnostic, decoded.entries("Board")[0].cell)]


def _check_totals(decoded: DecodedMap, position: Position) -> list[Diagnostic]:
    """Report the players whose totals in the legend are not the totals of their boxes."""
    true_totals, cells = [], []
    for match, cell in decoded.items("Players"):
        if not match["countries"]:
            continue
        player = int(match["player"])
        totals = position.totals(player)
        # A total counts what is known, so `?` stands for none.
        stated = [
            0 if text == UNKNOWN else int(text) for text in match.group("countries", "armies")
        ]
        if stated != [totals.countries, totals.armies]:
            true_totals.append(f"player {player} has {totals.countries_text}/{totals.armies_text}")
            cells.append(cell)
    if not true_totals:
        return []
    message = f"the map contradicts its legend: {series(true_totals)}"
    remedy = "look for a miscopied box; if you changed the map, change the counts too"
    return [decoded.place(Diagnostic(codes.WRONG_LEGEND_COUNTS, message, remedy), cells[0])]


def read_position(found_map: FoundMap) -> tuple[Position | None, list[Diagnostic]]:
    """The position on a map, or None if the map is too damaged, and what is wrong with it."""
    try:
        decoded = _decode_whole_map(found_map)
        board = _board(decoded)
        owners = _owners(decoded, board)
        armies = _armies(decoded, board)
        turn = _first_number(decoded, "Campaign")
        winner = _first_number(decoded, "Winner")
        position = Position(turn, winner, owners, armies, board, _roster(decoded, owners))
        return position, _check_board(decoded, board) + _check_totals(decoded, position)
    except DamagedError as error:
        return None, list(error.diagnostics)
