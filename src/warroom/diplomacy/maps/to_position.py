"""From one map, as traced, to its position."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from warroom.asciimap.parse.maps import FoundMap
from warroom.asciimap.picture import Cell
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diplomacy.maps import built_in, matching
from warroom.diplomacy.maps.decode_boxes import Transcript
from warroom.diplomacy.maps.legend import UNNAMED, Legend
from warroom.diplomacy.maps.own_board import check_names, own_board
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, province_of
from warroom.diplomacy.rules import validity
from warroom.text.words import count, quoted, series, suggestion

# After one of these, nothing else that the picture seems to say can be trusted.
_SWEEPING = (codes.WRAPPED_MAP, codes.TRUNCATED_MAP, codes.MISALIGNED_ROWS)


class Reading(NamedTuple):
    """`position` is None where damage leaves it in doubt."""

    found_map: FoundMap
    position: Position | None
    diagnostics: list[Diagnostic]
    doubts: list[Diagnostic]


def _warn(transcript: Transcript, code: str, message: str, remedy: str, cell: Cell) -> None:
    transcript.faults.append(
        transcript.found_map.text_grid.place(warning(code, message, remedy), cell)
    )


def _as_named(transcript: Transcript, board: Board) -> Board | None:
    mismatches = matching.mismatches(transcript, board)
    for what, cell, _ in mismatches:
        message = f"the legend says that this is the {board.name} board, but {what}"
        remedy = "correct the map; if it is a variant, give it another name on the Board line"
        transcript.report(codes.PICTURE_DIFFERS_FROM_BOARD, message, remedy, cell)
    return None if any(mismatch.spoils for mismatch in mismatches) else board


def _as_drawn(transcript: Transcript, like: Board | None) -> Board:
    legend, found_map = transcript.legend, transcript.found_map
    if "Borders" in legend.keys:
        message = "this style does not show the borders of a board that is not built in"
        remedy = "to play on, use a map in the full or the compact style"
        _warn(transcript, codes.MAP_ASSUMPTION, message, remedy, legend.keys["Borders"])
        return own_board(transcript)
    mismatches = matching.mismatches(transcript, like) if like else []
    is_described = "Home centres" in legend.keys
    if like is None or (is_described and (legend.board or UNNAMED).lower() != UNNAMED):
        return own_board(transcript)
    if not mismatches:
        if found_map.is_inline:
            message = f"the words name no board, so they are taken to be on the {like.name} board"
            remedy = f"put 'Board: {like.name}' before them"
            _warn(transcript, codes.MAP_ASSUMPTION, message, remedy, found_map.start)
        return like
    if found_map.is_inline and len(found_map.found) < len(like.powers):
        return own_board(transcript)
    how = series((mismatch.what for mismatch in mismatches), most=3)
    remedy = "it is read as a board of its own; if that is not meant, correct the map"
    message = f"this is nearly the {like.name} board, but {how}"
    _warn(transcript, codes.NEARLY_A_BUILT_IN_BOARD, message, remedy, mismatches[0].cell)
    return own_board(transcript, like if transcript.borders() and not is_described else None)


def _check_boxes(transcript: Transcript, board: Board) -> None:
    unknown = list(transcript.unknown_centers())
    known = [s for s in transcript.squares.values() if s.ground == "*" and s not in unknown]
    if unknown and known:
        odd = min(unknown, known, key=len)[0]
        message = f"unknown symbol or owner in {odd.code}: only some centres are marked '?'"
        remedy = "give every centre an owner, with 0 for none, or mark them all unknown"
        transcript.report(codes.UNKNOWN_SYMBOL, message, remedy, odd.cell(-1))
    for unit, (places, cell) in transcript.legend.dislodged.items():
        place_codes = map(province_of, [unit.location, *(places or ())])
        is_on_map = check_names(transcript, place_codes, cell, board.provinces)
        if is_on_map and unit.power not in (*board.powers, NEUTRAL):
            message = f"there is no power {quoted(unit.power.title())}"
            remedy = suggestion(unit.power, map(str.title, board.powers))
            transcript.report(codes.LEGEND_CONTRADICTS_PICTURE, message, remedy, cell)


def _check_marks(transcript: Transcript, board: Board) -> None:
    for square in transcript.squares.values():
        if square.is_marked and not board.is_coastal(square.code):
            message = f"{square.code} is marked as coastal, but it is not land with a line to a sea"
            transcript.report(
                codes.LEGEND_CONTRADICTS_PICTURE,
                message,
                "remove the ~, or draw the line",
                square.cell(2),
            )


def _check_counts(transcript: Transcript, position: Position) -> None:
    def in_words(units: int, centers: int | None) -> str:
        owned = "unknown centres" if centers is None else count(centers, "centre")
        return f"{count(units, 'unit')} and {owned}"

    wrong = {
        power: said
        for power, said in transcript.legend.counts.items()
        if said.value != tuple(position.counts(power))
    }
    parts = [
        f"{power.title()} has {in_words(*position.counts(power))}, not {in_words(*said.value)}"
        for power, said in wrong.items()
    ]
    if parts:
        message = f"the map contradicts its legend: {'; '.join(parts[:2])}"
        if len(parts) > 2:
            message += f"; and {count(len(parts) - 2, 'more power differs', 'more powers differ')}"
        remedy = (
            "look for a miscopied or missing box; if you changed the map, change the counts too"
        )
        transcript.report(
            codes.WRONG_LEGEND_COUNTS, message, remedy, next(iter(wrong.values())).cell
        )


def _check_phase(transcript: Transcript, position: Position) -> None:
    """A map that has lost its legend must not turn a game in progress into Spring 1901."""
    legend, board = transcript.legend, position.board
    if not board.is_built_in:
        return
    opening = built_in.opening(board.name or "")
    if legend.phase and legend.phase < opening.phase:
        message = f"{legend.phase.in_words} is before a game on the {board.name} board begins"
        _warn(
            transcript,
            codes.MAP_ASSUMPTION,
            message,
            "write the year in full",
            legend.keys["Phase"],
        )
    elif not legend.phase and position != opening and not position.dislodged:
        message = f"the map names no phase, so it is taken to be {position.phase.in_words}"
        remedy = "put a line such as 'Phase: Fall 1903 Movement' above it, quoted as the map is"
        cell = min(legend.keys.values(), default=transcript.found_map.start)
        _warn(transcript, codes.MAP_ASSUMPTION, message, remedy, cell)


def _placed(transcript: Transcript, faults: Iterable[validity.Fault]) -> list[Diagnostic]:
    return [
        transcript.found_map.text_grid.place(
            diagnostic,
            transcript.legend.dislodged[unit].cell
            if is_dislodged
            else transcript.squares[unit.province].cell(),
        )
        for unit, is_dislodged, diagnostic in faults
    ]


def _refusal(found_map: FoundMap, legend: Legend) -> Diagnostic | None:
    """Why a sheet holds no position, whatever is in its boxes."""
    if "Around" in legend.keys:
        message = "this map shows one province and its neighbours, and is no whole position"
        fault = warning(
            codes.INCOMPLETE_MAP, message, "for a map that reads back, leave out --around"
        )
        return found_map.text_grid.place(fault, legend.keys["Around"])
    # An inline map of a board with nothing on it is a legend alone.
    counted = sum(units + (centers or 0) for (units, centers), _ in legend.counts.values())
    is_empty = bool(legend.counts) and counted == len(legend.dislodged)
    if (
        not found_map.found
        and not found_map.flaws
        and not (is_empty and matching.named_board(legend))
    ):
        fault = Diagnostic(
            codes.TRUNCATED_MAP, "this legend has no map", "copy the whole of it again"
        )
        return found_map.text_grid.place(fault, (found_map.last_row, 0))
    return None


def _has_every_box(transcript: Transcript, board: Board | None) -> bool:
    if board is None or transcript.found_map.is_inline:
        return False
    return not any(mismatch.spoils for mismatch in matching.mismatches(transcript, board))


def _read(found_map: FoundMap) -> Reading:
    legend = Legend(found_map)
    if refusal := _refusal(found_map, legend):
        return Reading(found_map, None, [refusal], [])
    damage = found_map.damage()
    if any(fault.code in _SWEEPING for fault in damage):
        return Reading(found_map, None, damage, [])
    named = matching.named_board(legend)
    like = named or matching.resembled_board(found_map, legend)
    transcript = Transcript(found_map, legend, like)
    faults = transcript.faults
    # Broken lines leave the position sound only if the legend says what the board is.
    if errors(faults) or (damage and not _has_every_box(transcript, named)):
        return Reading(found_map, None, damage + faults, [])
    if named:
        board = named if damage else _as_named(transcript, named)
    else:
        board = _as_drawn(transcript, like)
    if board is None or (not named and errors(faults)):
        return Reading(found_map, None, faults, [])
    reported = len(faults)
    _check_boxes(transcript, board)
    if len(faults) > reported:
        return Reading(found_map, None, damage + faults, [])
    position, retreat_faults = validity.with_open_retreats(transcript.position(board))
    _check_marks(transcript, board)
    _check_phase(transcript, position)
    impossible = _placed(transcript, validity.faults(position))
    if not damage and not errors(impossible):
        _check_counts(transcript, position)
    faults += impossible + _placed(transcript, retreat_faults)
    doubts = [] if errors(damage + faults) else _placed(transcript, validity.doubts(position))
    return Reading(found_map, position, damage + faults, doubts)


def _condensed(diagnostics: list[Diagnostic]) -> Iterator[Diagnostic]:
    """Many slips of one kind in a map have one cause, so the first stands for them all."""
    for code, group in groupby(diagnostics, lambda fault: fault.code):
        first, *rest = group
        if len(rest) > 1 and code.startswith("MAP"):
            yield replace(first, message=f"{first.message} (and {len(rest)} more like it)")
        else:
            yield from (first, *rest)


def read_map(found_map: FoundMap) -> Reading:
    reading = _read(found_map)
    return reading._replace(diagnostics=list(_condensed(reading.diagnostics)))
