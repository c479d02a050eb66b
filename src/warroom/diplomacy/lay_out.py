"""From a board in any form to the map on which its games begin."""

import re
from dataclasses import replace

from warroom.canvas.options import DrawOptions
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diplomacy.formats import ascii_map
from warroom.diplomacy.formats import board as board_format
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.writing import draw
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.variants import coordinates, jdip
from warroom.diplomacy.variants.coordinates import Points
from warroom.inputs.source import Source
from warroom.layout.engine import LayoutOptions, lay_out, least_width
from warroom.text.characters import to_ascii
from warroom.text.words import count, series


def _on(board: Board, position: Position) -> Position:
    return Position(board, position.phase, position.units, position.centers, position.dislodged)


def _read(
    source: Source, variant: str | None
) -> tuple[Position, list[Diagnostic], str | Points | None]:
    """With its warnings, and the provinces' places or the file that has them."""
    if not (source.is_text and source.data.strip()):
        cause = "not text" if source.data.strip() else "empty"
        raise WarroomError(
            Diagnostic(codes.UNRECOGNISED_FILE, f"the file is {cause}", file=source.file)
        )
    if variant and not jdip.variant_names(source):
        raise WarroomError(
            Diagnostic(
                codes.UNKNOWN_VARIANT,
                "this file has no variants",
                "leave out --variant",
                file=source.file,
            )
        )
    if board_format.recognise(source) or not ascii_map.recognise(source):
        survey = board_format.survey_of(source, variant)
        return board_format.opening(survey), survey.faults, survey.coordinates
    game = ascii_map.read(source)
    if errors(game.diagnostics):
        raise DamagedError(*game.diagnostics)
    picture = game.board.picture
    points = {code: (box.left / 2, float(box.top)) for code, box in picture.boxes.items()}
    return game[-1], list(game.diagnostics), points if picture.lines else None


def _points(file: str, board: Board, faults: list[Diagnostic]) -> Points | None:
    points = coordinates.read(file, board)
    missing = [
        c for c, p in board.provinces.items() if c not in points and p.terrain != "impassable"
    ]
    is_usable = len(missing) * 2 < len(board.provinces) and bool(points)
    if missing:
        remedy = "their neighbours place them" if is_usable else "the borders alone are used"
        message = f"this has no place for {series(missing, most=6)}"
        faults.append(replace(warning(codes.MISSING_COORDINATES, message, remedy), file=file))
    return coordinates.completed(points, board) if is_usable else None


def _in_play(board: Board) -> tuple[object, ...]:
    homes = {
        power: board.home_centers(power) for power in board.powers if board.home_centers(power)
    }
    terms = board.centers_to_win, board.variant_rules.builds, board.variant_rules.ports
    return board.borders, board.destinations, board.coastal, homes, terms


def _read_back(position: Position, style: str) -> bool:
    """Whether the map gives the same game, if not all the same spellings of its names."""
    try:
        game = ascii_map.read(Source("map", str(draw(position, DrawOptions(style)))))
    except WarroomError:
        return False
    is_same = _in_play(game.board) == _in_play(position.board)
    return is_same and not game.diagnostics and _on(position.board, game[0]) == position


def lay_out_board(
    source: Source, variant: str | None, places: str | None, wishes: LayoutOptions
) -> tuple[Position, list[Diagnostic]]:
    """The position on a newly laid out board, and any warnings. `places` may be `none`."""
    position, faults, own_places = _read(source, variant)
    board, points = position.board, places or own_places
    if points is None:
        message = "no places are known for the provinces, so north may not be at the top"
        remedy = "give them with --coords, or say --coords none"
        faults.append(
            replace(warning(codes.MISSING_COORDINATES, message, remedy), file=source.file)
        )
    elif isinstance(points, str):
        points = None if points == "none" else _points(points, board, faults)
    if wishes.width and wishes.width < (least := least_width(len(board.provinces), wishes.shape)):
        message = f"a picture of this board needs more than {count(wishes.width, 'column')}"
        raise WarroomError(
            Diagnostic(codes.LAYOUT_FAILED, message, f"give --width {least} or more")
        )
    picture = lay_out(board.provinces, board.borders, points, wishes)
    name = " ".join(re.findall(r"[\w!-]+", to_ascii(board.name or ""))[:3]) or None
    # A board that only shares a built-in one's name must not be taken for it.
    is_taken = (name or "").lower() in built_in.NAMES
    for title in (name, f"{name} variant") if is_taken else (name,):
        drawn = _on(replace(board, name=title, picture=picture, is_built_in=False), position)
        if _read_back(drawn, wishes.shape):
            return drawn, faults
    message = "the picture of this board does not read back as the same board, so none is written"
    raise WarroomError(
        Diagnostic(codes.LAYOUT_FAILED, message, "try another --seed", file=source.file)
    )
