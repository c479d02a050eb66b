"""From one map, as traced, to its position."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from warroom.core.diagnostics import Diagnostic, errors, warning
from warroom.core.words import count, quoted, series, suggestion
from warroom.diplomacy import boards, validity
from warroom.diplomacy.board import Board
from warroom.diplomacy.maps import matching
from warroom.diplomacy.maps.legend import UNNAMED, Legend
from warroom.diplomacy.maps.own_board import check_names, own_board
from warroom.diplomacy.maps.transcript import Transcript
from warroom.diplomacy.position import Position
from warroom.diplomacy.unit import NEUTRAL, province_of
from warroom.drawing.picture import Cell
from warroom.drawing.sheets import Sheet

# After one of these, nothing else that the picture seems to say can be trusted.
_SWEEPING = ("MAP002", "MAP003", "MAP004")


class Reading(NamedTuple):
    """`position` is None where damage leaves it in doubt."""

    sheet: Sheet
    position: Position | None
    diagnostics: list[Diagnostic]
    doubts: list[Diagnostic]


def _warn(transcript: Transcript, code: str, message: str, remedy: str, cell: Cell) -> None:
    transcript.faults.append(transcript.sheet.page.place(warning(code, message, remedy), cell))


def _as_named(transcript: Transcript, board: Board) -> Board | None:
    mismatches = matching.mismatches(transcript, board)
    for what, cell, _ in mismatches:
        message = f"the legend says that this is the {board.name} board, but {what}"
        remedy = "correct the map; if it is a variant, give it another name on the Board line"
        transcript.report("MAP011", message, remedy, cell)
    return None if any(mismatch.spoils for mismatch in mismatches) else board


def _as_drawn(transcript: Transcript, like: Board | None) -> Board:
    legend, sheet = transcript.legend, transcript.sheet
    if "Borders" in legend.keys:
        message = "this style does not show the borders of a board that is not built in"
        remedy = "to play on, use a map in the full or the compact style"
        _warn(transcript, "MAP016", message, remedy, legend.keys["Borders"])
        return own_board(transcript)
    mismatches = matching.mismatches(transcript, like) if like else []
    is_described = "Home centres" in legend.keys
    if like is None or (is_described and (legend.board or UNNAMED).lower() != UNNAMED):
        return own_board(transcript)
    if not mismatches:
        if sheet.is_inline:
            message = f"the words name no board, so they are taken to be on the {like.name} board"
            remedy = f"put 'Board: {like.name}' before them"
            _warn(transcript, "MAP016", message, remedy, sheet.start)
        return like
    if sheet.is_inline and len(sheet.found) < len(like.powers):
        return own_board(transcript)
    how = series((mismatch.what for mismatch in mismatches), most=3)
    remedy = "it is read as a board of its own; if that is not meant, correct the map"
    message = f"this is nearly the {like.name} board, but {how}"
    _warn(transcript, "MAP012", message, remedy, mismatches[0].cell)
    return own_board(transcript, like if transcript.borders() and not is_described else None)


def _check_boxes(transcript: Transcript, board: Board) -> None:
    unknown = list(transcript.unknown_centers())
    known = [s for s in transcript.squares.values() if s.ground == "*" and s not in unknown]
    if unknown and known:
        odd = min(unknown, known, key=len)[0]
        message = f"unknown symbol or owner in {odd.code}: only some centres are marked '?'"
        remedy = "give every centre an owner, with 0 for none, or mark them all unknown"
        transcript.report("MAP006", message, remedy, odd.cell(-1))
    for unit, (places, cell) in transcript.legend.dislodged.items():
        codes = map(province_of, [unit.location, *(places or ())])
        is_on_map = check_names(transcript, codes, cell, board.provinces)
        if is_on_map and unit.power not in (*board.powers, NEUTRAL):
            message = f"there is no power {quoted(unit.power.title())}"
            remedy = suggestion(unit.power, map(str.title, board.powers))
            transcript.report("MAP010", message, remedy, cell)


def _check_marks(transcript: Transcript, board: Board) -> None:
    for square in transcript.squares.values():
        if square.is_marked and not board.is_coastal(square.code):
            message = f"{square.code} is marked as coastal, but it is not land with a line to a sea"
            transcript.report("MAP010", message, "remove the ~, or draw the line", square.cell(2))


def _check_counts(transcript: Transcript, position: Position) -> None:
    def in_words(units: int, centers: int | None) -> str:
        owned = "unknown centres" if centers is None else count(centers, "centre")
        return f"{count(units, 'unit')} and {owned}"

    wrong = {
        power: said
        for power, said in transcript.legend.counts.items()
        if said.value != position._counts(power)
    }
    parts = [
        f"{power.title()} has {in_words(*position._counts(power))}, not {in_words(*said.value)}"
        for power, said in wrong.items()
    ]
    if parts:
        message = f"the map contradicts its legend: {'; '.join(parts[:2])}"
        if len(parts) > 2:
            message += f"; and {count(len(parts) - 2, 'more power differs', 'more powers differ')}"
        remedy = (
            "look for a miscopied or missing box; if you changed the map, change the counts too"
        )
        transcript.report("MAP013", message, remedy, next(iter(wrong.values())).cell)


def _check_phase(transcript: Transcript, position: Position) -> None:
    """A map that has lost its legend must not turn a game in progress into Spring 1901."""
    legend, board = transcript.legend, position.board
    if not board._is_built_in:
        return
    opening = boards.opening(board.name or "")
    if legend.phase and legend.phase < opening.phase:
        message = f"{legend.phase.in_words} is before a game on the {board.name} board begins"
        _warn(transcript, "MAP016", message, "write the year in full", legend.keys["Phase"])
    elif not legend.phase and position != opening and not position.dislodged:
        message = f"the map names no phase, so it is taken to be {position.phase.in_words}"
        remedy = "put a line such as 'Phase: Fall 1903 Movement' above it, quoted as the map is"
        cell = min(legend.keys.values(), default=transcript.sheet.start)
        _warn(transcript, "MAP016", message, remedy, cell)


def _placed(transcript: Transcript, faults: Iterable[validity.Fault]) -> list[Diagnostic]:
    return [
        transcript.sheet.page.place(
            diagnostic,
            transcript.legend.dislodged[unit].cell
            if is_dislodged
            else transcript.squares[unit.province].cell(),
        )
        for unit, is_dislodged, diagnostic in faults
    ]


def _refusal(sheet: Sheet, legend: Legend) -> Diagnostic | None:
    """Why a sheet holds no position, whatever is in its boxes."""
    if "Around" in legend.keys:
        message = "this map shows one province and its neighbours, and is no whole position"
        fault = warning("MAP014", message, "for a map that reads back, leave out --around")
        return sheet.page.place(fault, legend.keys["Around"])
    # An inline map of a board with nothing on it is a legend alone.
    counted = sum(units + (centers or 0) for (units, centers), _ in legend.counts.values())
    is_empty = bool(legend.counts) and counted == len(legend.dislodged)
    if not sheet.found and not sheet.flaws and not (is_empty and matching.named_board(legend)):
        fault = Diagnostic("MAP003", "this legend has no map", "copy the whole of it again")
        return sheet.page.place(fault, (sheet.last_row, 0))
    return None


def _has_every_box(transcript: Transcript, board: Board | None) -> bool:
    if board is None or transcript.sheet.is_inline:
        return False
    return not any(mismatch.spoils for mismatch in matching.mismatches(transcript, board))


def _read(sheet: Sheet) -> Reading:
    legend = Legend(sheet)
    if refusal := _refusal(sheet, legend):
        return Reading(sheet, None, [refusal], [])
    damage = sheet.damage()
    if any(fault.code in _SWEEPING for fault in damage):
        return Reading(sheet, None, damage, [])
    named = matching.named_board(legend)
    like = named or matching.resembled_board(sheet, legend)
    transcript = Transcript(sheet, legend, like)
    faults = transcript.faults
    # Broken lines leave the position sound only if the legend says what the board is.
    if errors(faults) or (damage and not _has_every_box(transcript, named)):
        return Reading(sheet, None, damage + faults, [])
    if named:
        board = named if damage else _as_named(transcript, named)
    else:
        board = _as_drawn(transcript, like)
    if board is None or (not named and errors(faults)):
        return Reading(sheet, None, faults, [])
    reported = len(faults)
    _check_boxes(transcript, board)
    if len(faults) > reported:
        return Reading(sheet, None, damage + faults, [])
    position, retreat_faults = validity.with_open_retreats(transcript.position(board))
    _check_marks(transcript, board)
    _check_phase(transcript, position)
    impossible = _placed(transcript, validity.faults(position))
    if not damage and not errors(impossible):
        _check_counts(transcript, position)
    faults += impossible + _placed(transcript, retreat_faults)
    doubts = [] if errors(damage + faults) else _placed(transcript, validity.doubts(position))
    return Reading(sheet, position, damage + faults, doubts)


def _condensed(diagnostics: list[Diagnostic]) -> Iterator[Diagnostic]:
    """Many slips of one kind in a map have one cause, so the first stands for them all."""
    for code, group in groupby(diagnostics, lambda fault: fault.code):
        first, *rest = group
        if len(rest) > 1 and code.startswith("MAP"):
            yield replace(first, message=f"{first.message} (and {len(rest)} more like it)")
        else:
            yield from (first, *rest)


def read_sheet(sheet: Sheet) -> Reading:
    reading = _read(sheet)
    return reading._replace(diagnostics=list(_condensed(reading.diagnostics)))
