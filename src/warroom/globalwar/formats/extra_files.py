"""Adding a second file to a game: the data file of `--data`, or the map of `--board`."""

from collections.abc import Sequence
from dataclasses import replace

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import ReadError, UnrecognisedError
from warroom.globalwar.formats.globalwar_dat import read_data_file
from warroom.globalwar.formats.table import FORMATS
from warroom.globalwar.maps.to_position import read_board
from warroom.globalwar.model.board import Board
from warroom.globalwar.reconstruction.game import Game
from warroom.inputs.decoding import DOS_ENCODINGS
from warroom.inputs.files import File, open_source
from warroom.inputs.pictures import is_picture
from warroom.inputs.reading import GameReader, read_source
from warroom.inputs.source import Source


def with_data(game: Game, file: File) -> Game:
    """A copy of a game with a data file. It is used only if it matches the end of the log."""
    if game.log is None:
        message = "a data file goes with a log, and this file is not a log"
        return game.with_diagnostic(warning(codes.INVALID_REQUEST, message))
    source = open_source(file)
    data, diagnostics = read_source(
        source, lambda content: read_data_file(content.with_encodings(DOS_ENCODINGS))
    )
    return replace(
        game,
        data=data,
        data_file_name=source.file,
        read_diagnostics=(*game.read_diagnostics, *diagnostics),
    )


def _read_board(source: Source) -> tuple[Board, Sequence[Diagnostic]]:
    if is_picture(source):
        return GameReader([FORMATS]).read(source).board, ()
    return read_board(source)


def with_board(game: Game, file: File) -> Game:
    """A copy of a game that is played on the board that a map shows."""
    try:
        board, diagnostics = read_source(open_source(file), _read_board)
    except UnrecognisedError as error:
        # Commands skip the unrecognised files in a folder, but must not skip a game for this.
        raise ReadError(*error.diagnostics) from None
    return replace(
        game,
        board=board,
        maps=tuple(replace(position, board=board) for position in game.maps),
        read_diagnostics=(*game.read_diagnostics, *diagnostics),
    )
