"""Laying out a board: from a board file or a map to a new map of its opening position."""

import re
from dataclasses import replace
from typing import NamedTuple

from warroom.asciimap.picture import Picture
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, warning
from warroom.diagnostics.errors import DamagedError, UnrecognisedError, WarroomError
from warroom.diplomacy.formats import ascii_map
from warroom.diplomacy.formats.board import read_spec
from warroom.diplomacy.formats.reading_back import on_board, reads_back
from warroom.diplomacy.formats.recognisers import is_ascii_map, is_board_file
from warroom.diplomacy.formats.table import FORMATS
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.legend import MOST_WORDS_IN_BOARD_NAME, legend_spelling
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.variants import coordinates, jdip
from warroom.diplomacy.variants.board_spec import BoardSpec
from warroom.diplomacy.variants.coordinates import Points
from warroom.diplomacy.variants.to_opening import opening_position
from warroom.inputs.pictures import is_picture
from warroom.inputs.reading import GameReader
from warroom.inputs.source import Source
from warroom.inputs.unwrapping import read_side_file
from warroom.layout.engine import LayoutOptions, lay_out, least_width
from warroom.text.words import count, series

_WORD_OF_NAME = r"[\w!-]+"


class _LoadedBoard(NamedTuple):
    """A position on the board to be laid out, and the warnings from reading it.

    A board file may come with a `coordinates_file`, and a map gives the `points` of its boxes.
    """

    position: Position
    warnings: list[Diagnostic]
    coordinates_file: str | None = None
    points: Points | None = None


class _NoBoardError(UnrecognisedError):
    """The content has no board in the formats that were tried. Users never see this error."""


def lay_out_board(
    source: Source, variant_name: str | None, coordinates_file: str | None, options: LayoutOptions
) -> tuple[Position, list[Diagnostic]]:
    """Lay out the board in a source. Returns its position on the new picture, and any warnings.

    `coordinates_file` replaces the board's own coordinates. If it is `none`, only the borders are
    used. Raises WarroomError if the board cannot be read, or cannot be drawn exactly.
    """
    loaded = _load(source, variant_name)
    board = loaded.position.board
    warnings = list(loaded.warnings)

    coordinates_file = coordinates_file or loaded.coordinates_file
    if coordinates_file == "none":
        points = None
    elif coordinates_file:
        points = _read_points(coordinates_file, board, warnings)
    else:
        points = loaded.points
        if points is None:
            warnings.append(_no_coordinates_warning(source.file))

    _require_enough_width(board, options)
    picture = lay_out(board.provinces, board.borders, points, options)
    for name in _possible_names(board):
        new_board = replace(board, name=name, picture=picture, is_built_in=False)
        position = on_board(loaded.position, new_board)
        if reads_back(position, options.shape):
            return position, warnings

    message = "the picture of this board does not read back as the same board, so none is written"
    remedy = "try another --seed"
    raise WarroomError(Diagnostic(codes.LAYOUT_FAILED, message, remedy, file=source.file))


# Reading the board


def _load(source: Source, variant_name: str | None) -> _LoadedBoard:
    # Almost any text can be read as a list of borders, including a mail's covering note. So the
    # other formats are first looked for in every part of the source.
    try:
        return read_side_file(source, lambda content: _read_board_or_map(content, variant_name))
    except _NoBoardError:
        pass
    try:
        return read_side_file(source, lambda content: _read_border_list(content, variant_name))
    except _NoBoardError:
        # No part has any provinces, so this raises an error that says what is wrong with the text.
        return read_side_file(source, lambda content: _from_spec(read_spec(content, variant_name)))


def _require_text(source: Source) -> None:
    if not source.text.strip():
        message = "the file is empty"
    elif not source.is_text:
        message = "the file is not text"
    else:
        return
    raise UnrecognisedError(Diagnostic(codes.UNRECOGNISED_FILE, message, file=source.file))


def _refuse_needless_variant(source: Source, variant_name: str | None) -> None:
    if variant_name and not jdip.variant_names(source):
        message = "this file has no variants"
        remedy = "leave out --variant"
        raise WarroomError(Diagnostic(codes.UNKNOWN_VARIANT, message, remedy, file=source.file))


def _read_board_or_map(source: Source, variant_name: str | None) -> _LoadedBoard:
    if is_picture(source):
        game = GameReader([FORMATS]).read(source)
        _refuse_needless_variant(source, variant_name)
        return _from_map(game)
    _require_text(source)
    is_board = is_board_file(source)
    if not is_board and not is_ascii_map(source):
        raise _NoBoardError
    _refuse_needless_variant(source, variant_name)
    if is_board:
        return _from_spec(read_spec(source, variant_name))
    return _from_map(ascii_map.read(source))


def _from_map(game: Game) -> _LoadedBoard:
    if errors(game.diagnostics):
        raise DamagedError(*game.diagnostics)
    return _LoadedBoard(game[-1], list(game.diagnostics), points=_box_points(game.board.picture))


def _read_border_list(source: Source, variant_name: str | None) -> _LoadedBoard:
    _require_text(source)
    _refuse_needless_variant(source, variant_name)
    spec = read_spec(source, variant_name)
    if not spec.provinces:
        raise _NoBoardError
    return _from_spec(spec)


def _from_spec(spec: BoardSpec) -> _LoadedBoard:
    position = opening_position(spec)
    return _LoadedBoard(position, spec.diagnostics, spec.coordinates_file)


# Coordinates


def _box_points(picture: Picture) -> Points | None:
    """Where a picture has its boxes, or None if it has no lines and so is not a real layout."""
    if not picture.lines:
        return None
    # A character is about twice as tall as it is wide.
    return {code: (box.left / 2, float(box.top)) for code, box in picture.boxes.items()}


def _no_coordinates_warning(file: str) -> Diagnostic:
    message = "the provinces have no coordinates, so north may not be at the top"
    remedy = "give them with --coords, or use --coords none"
    return replace(warning(codes.MISSING_COORDINATES, message, remedy), file=file)


def _read_points(file: str, board: Board, warnings: list[Diagnostic]) -> Points | None:
    """A point for every province, or None if the file lacks half of them. Adds to `warnings`."""
    points = coordinates.read(file, board)
    missing = [
        code
        for code, province in board.provinces.items()
        if code not in points and province.terrain != "impassable"
    ]
    is_usable = len(points) > 0 and len(missing) < len(board.provinces) / 2
    if missing:
        message = f"this file has no coordinates for {series(missing, most=6)}"
        if is_usable:
            remedy = "they are placed among their neighbours"
        else:
            remedy = "only the borders are used"
        warnings.append(replace(warning(codes.MISSING_COORDINATES, message, remedy), file=file))
    return coordinates.with_missing_points(points, board) if is_usable else None


# The new map


def _require_enough_width(board: Board, options: LayoutOptions) -> None:
    if not options.width:
        return
    needed = least_width(len(board.provinces), options.shape)
    if options.width < needed:
        message = f"a picture of this board needs more than {count(options.width, 'column')}"
        remedy = f"give --width {needed} or more"
        raise WarroomError(Diagnostic(codes.LAYOUT_FAILED, message, remedy))


def _possible_names(board: Board) -> list[str | None]:
    """The names to try on the legend's `Board` line, best first."""
    words = re.findall(_WORD_OF_NAME, legend_spelling(board.name or ""))
    name = " ".join(words[:MOST_WORDS_IN_BOARD_NAME])
    if not name:
        return [None]
    if name.lower() in built_in.NAMES:
        # A board that only shares a built-in one's name will not read back under that name.
        return [name, built_in.variant_name(name)]
    return [name]
