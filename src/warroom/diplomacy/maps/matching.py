"""How a map differs from a built-in board."""

from collections.abc import Iterator
from typing import NamedTuple

from warroom.asciimap.parse.maps import FoundMap
from warroom.asciimap.picture import Cell
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.decode_boxes import Transcript
from warroom.diplomacy.maps.legend import Legend
from warroom.diplomacy.model.board import Board, Border, Province
from warroom.text.words import closest, quoted, series

_MOST_LISTED = 6


class Mismatch(NamedTuple):
    """`spoils` is whether the position itself is in doubt, and not only how the board is drawn."""

    what: str
    cell: Cell
    spoils: bool = True


def named_board(legend: Legend) -> Board | None:
    name = (legend.board or "").lower()
    return built_in.board(name) if name in built_in.NAMES else None


def resembled_board(found_map: FoundMap, legend: Legend) -> Board | None:
    """The standard board, if it has most of the sheet's provinces, and the sheet has much of it."""
    names = {one.name[:3].upper() for one in found_map.found}
    board = built_in.board("standard")
    shared = len(names & board.provinces.keys())
    # An inline map leaves out empty provinces, so it may be small.
    may_be_small = found_map.is_inline and not legend.board
    is_like = shared * 2 > len(names) and (may_be_small or shared * 3 > len(board.provinces))
    return board if is_like else None


def _described(province: Province) -> str:
    if province.is_center:
        return "a centre"
    kind = {"land": "land", "sea": "a sea", "impassable": "impassable"}[province.terrain]
    home = f" in {province.home.title()}" if province.home else ""
    return kind + (home or (" in no home country" if kind == "land" else ""))


def _provinces(transcript: Transcript, board: Board) -> Iterator[Mismatch]:
    squares, found_map = transcript.squares, transcript.found_map
    missing = [
        code
        for code, province in board.provinces.items()
        if code not in squares and province.terrain != "impassable"
    ]
    extra = [code for code in squares if code not in board.provinces]
    if extra:
        meant = closest(extra[0], missing, 0.3 if len(missing) < 3 else 0.6)
        what = f"it has {series(extra, most=_MOST_LISTED)}"
        yield Mismatch(what + (f" (for {meant}?)" if meant else ""), squares[extra[0]].name_cell())
    elif missing and not found_map.is_inline:
        # The lines that led to a lost box are best shown by where its neighbours are.
        beside = [squares[n] for code in missing for n in board.adjacent[code] if n in squares]
        cell = beside[0].cell() if beside else found_map.start
        yield Mismatch(f"it lacks {series(missing, most=_MOST_LISTED)}", cell)
    for code, square in squares.items():
        if code in board.provinces:
            drawn, known = _described(square.province()), _described(board.provinces[code])
            if drawn != known:
                yield Mismatch(f"{code} is {drawn}, not {known}", square.cell(-2))


def _borders(transcript: Transcript, board: Board) -> Iterator[Mismatch]:
    def passable(borders: frozenset[Border]) -> set[Border]:
        closed = {code for code, p in board.provinces.items() if p.terrain == "impassable"}
        return {pair for pair in borders if closed.isdisjoint(pair)}

    drawn, known = passable(transcript.borders()), passable(board.borders)
    is_glance = not drawn and all(one.box.shape != "full" for one in transcript.found_map.found)
    if drawn == known or is_glance:
        return
    cells = {said.value: said.cell for said in transcript.legend.borders}
    cells |= {ends: next(iter(strokes)) for ends, strokes in transcript.lines()}
    extra, missing = sorted(drawn - known), sorted(known - drawn)
    parts = [
        f"{verb} {series(map('-'.join, pairs), most=_MOST_LISTED)}"
        for verb, pairs in (("it joins", extra), ("no line joins", missing))
        if pairs
    ]
    beside = transcript.squares.get(missing[0][0]) if missing else None
    cell = cells[extra[0]] if extra else beside.cell() if beside else transcript.found_map.start
    yield Mismatch(", and ".join(parts), cell, spoils=False)


def _legend(transcript: Transcript, board: Board) -> Iterator[Mismatch]:
    legend = transcript.legend
    for code, (power, cell) in legend.homes.items():
        if code not in board.home_centers(power):
            yield Mismatch(f"{code} is a home centre of {power.title()}", cell, spoils=False)
    for coast, (touched, cell) in legend.coasts.items():
        if touched != board.coasts.get(coast):
            yield Mismatch(f"{coast} touches {series(sorted(touched))}", cell, spoils=False)
    for pair, (who, cell) in legend.crossers.items():
        if pair not in board.borders or who != board.who_crosses(pair):
            yield Mismatch(f"other units cross {'-'.join(pair)}", cell, spoils=False)
    year, victory, builds, ports = legend.terms
    differs = {
        "First year": year != (board.variant_rules.first_year or 1901),
        "Victory": victory != board.centers_to_win,
        "Builds in": builds != board.variant_rules.builds,
        "Ports": ports != board.variant_rules.ports,
    }
    for key in (key for key in differs if differs[key] and key in legend.keys):
        yield Mismatch(f"its line '{key}' differs", legend.keys[key], spoils=False)
    for code, cell in legend.shores:
        if code not in board.provinces or not board.is_coastal(code):
            yield Mismatch(f"{code} is coastal", cell, spoils=False)


def mismatches(transcript: Transcript, board: Board) -> list[Mismatch]:
    """Nothing, if the map is of this board. Wrong provinces hide the wrong borders they cause."""
    for power, cell in transcript.legend.powers.values():
        if power in transcript.powers and power not in board.powers:
            return [Mismatch(f"it has the power {quoted(power.title())}", cell)]
    found = list(_provinces(transcript, board)) or list(_borders(transcript, board))
    return found + list(_legend(transcript, board))
