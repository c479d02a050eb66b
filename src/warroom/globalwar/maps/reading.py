"""From one world map, as traced, to its board and its position."""

from warroom.asciimap.parse.maps import FoundMap
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import DamagedError, ReadError
from warroom.globalwar import boards
from warroom.globalwar.board import WORLD, Board
from warroom.globalwar.maps.notation import TOO_MANY, UNKNOWN, UNNAMED
from warroom.globalwar.maps.transcript import Transcript, maps_in
from warroom.globalwar.position import Position
from warroom.globalwar.roster import Roster
from warroom.inputs.source import Source
from warroom.text.characters import to_ascii
from warroom.text.words import series


def _stated_name(transcript: Transcript) -> str | None:
    names = [to_ascii(entry.text) for entry in transcript.entries("Board")]
    return names[0] if names and names[0].lower() != UNNAMED else None


def _board(transcript: Transcript) -> Board:
    """The world itself if the map has its countries, and its borders or none."""
    world, name = boards.world(), _stated_name(transcript)
    board = transcript.board(world.places, None if (name or "").lower() == WORLD else name)
    shows_none = not board.borders and not transcript.entries("Borders")
    return world if board.places == world.places and (shows_none or board == world) else board


def _transcript(found_map: FoundMap) -> Transcript:
    transcript = Transcript(found_map)
    for entry in transcript.entries("Around"):
        message = "this map shows one country and its neighbours, and is no whole position"
        remedy = "for a map that reads back, leave out --around"
        raise transcript.error(codes.INCOMPLETE_MAP, message, remedy, entry.cell)
    return transcript


def board_in(source: Source) -> tuple[Board, list[Diagnostic]]:
    """The board of the first map in a text. It may differ from the world, whatever it is called."""
    found_maps, warnings = maps_in(source.file, source.lines)
    remedy = "draw a map with warroom demo globalwar, and change that"
    if not any(found_map.paths for found_map in found_maps):
        message = "there is no world map with borders here"
        raise ReadError(Diagnostic(codes.UNRECOGNISED_FILE, message, remedy, file=source.file))
    try:
        return _board(
            _transcript(next(found_map for found_map in found_maps if found_map.paths))
        ), warnings
    except DamagedError as error:
        raise ReadError(*error.diagnostics) from None


def _armies(transcript: Transcript, code: str, listed: dict[str, int]) -> int | None:
    written = transcript.symbols(code)[1]
    if written.startswith(TOO_MANY) and code not in listed:
        message, remedy = f"the legend lacks the armies of {code}", f"add 'Armies: {code} 1200'"
        raise transcript.error(
            codes.LEGEND_CONTRADICTS_PICTURE, message, remedy, transcript.boxes[code].box.inside
        )
    return (
        listed[code]
        if written.startswith(TOO_MANY)
        else None
        if written == UNKNOWN
        else int(written)
    )


def _roster(transcript: Transcript, owners: tuple[int | None, ...]) -> Roster:
    items = [match for match, _ in transcript.items("Players")]
    players = dict.fromkeys(filter(None, owners)) | {int(m[1]): m[2] for m in items if m[1]}
    is_complete = bool(items) and not any(m[0].lower().startswith("perhaps") for m in items)
    pairs = [sorted(map(int, m.groups())) for m, _ in transcript.items("Teams") if m[1]]
    teams = tuple((one, other) for one, other in pairs) if transcript.entries("Teams") else None
    notes = tuple(f"{to_ascii(entry.text)}." for entry in transcript.entries("Note"))
    return Roster(dict(sorted(players.items())), is_complete, teams, notes)


def _contradictions(transcript: Transcript, position: Position) -> list[Diagnostic]:
    board, world, faults = position._board, boards.world(), []
    if transcript.entries("Borders"):
        message = "this style does not show the borders of a board that is not built in"
        fault = warning(
            codes.MAP_ASSUMPTION, message, "for those, use a map in the full or the compact style"
        )
        faults.append((fault, transcript.entries("Borders")[0].cell))
    elif not board.is_built_in and (_stated_name(transcript) or "").lower() == WORLD:
        pairs = map("-".join, board.coded(board.borders ^ world.borders))
        how = series(pairs, most=3) or "its countries"
        message = f"the legend says that this is the world, but it differs in {how}"
        fault = Diagnostic(
            codes.PICTURE_DIFFERS_FROM_BOARD,
            message,
            "correct the map, or give the board another name",
        )
        faults.append((fault, transcript.entries("Board")[0].cell))
    wrong = [
        (f"player {match[1]} has {'/'.join(holding.in_figures())}", cell)
        for match, cell in transcript.items("Players")
        if match[3]
        and (holding := position._holding(int(match[1])))[:2] != (int(match[3]), int(match[4]))
    ]
    if wrong:
        message = f"the map contradicts its legend: {series(what for what, _ in wrong)}"
        remedy = "look for a miscopied box; if you changed the map, change the counts too"
        faults.append((Diagnostic(codes.WRONG_LEGEND_COUNTS, message, remedy), wrong[0][1]))
    return [transcript.found_map.text_grid.place(fault, cell) for fault, cell in faults]


def read_map(found_map: FoundMap) -> tuple[Position | None, list[Diagnostic]]:
    try:
        transcript = _transcript(found_map)
        board = _board(transcript)
        place_codes = [place.code for place in board.places]
        listed = {
            transcript.on_map(m[1], cell): int(m[2]) for m, cell in transcript.items("Armies")
        }
        written = (transcript.symbols(code)[0] for code in place_codes)
        owners = tuple(None if owner == UNKNOWN else int(owner) for owner in written)
        armies = tuple(_armies(transcript, code, listed) for code in place_codes)
        turn, winner = (
            next((int(match[1]) for match, _ in transcript.items(key) if match[1]), None)
            for key in ("Campaign", "Winner")
        )
        position = Position(turn, winner, owners, armies, board, _roster(transcript, owners))
        return position, _contradictions(transcript, position)
    except DamagedError as error:
        return None, list(error.diagnostics)
