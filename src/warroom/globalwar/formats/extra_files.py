"""Adding a second file to a game: the data file of `--data`, or the map of `--board`."""

from collections.abc import Sequence
from dataclasses import replace

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import ReadError, UnrecognisedError
from warroom.globalwar.formats.globalwar_dat import read
from warroom.globalwar.formats.table import FORMATS
from warroom.globalwar.maps.to_position import read_board
from warroom.globalwar.model.board import Board
from warroom.globalwar.reconstruction.game import Game
from warroom.inputs.decoding import DOS_ENCODINGS
from warroom.inputs.files import File, open_source
from warroom.inputs.pictures import is_picture
from warroom.inputs.reading import GameReader
from warroom.inputs.source import Source
from warroom.inputs.unwrapping import read_side_file


def open_data(file: File) -> Game:
    """Read a data file as a game with one position. Any other file raises UnrecognisedError."""
    source = open_source(file)
    game = read_side_file(source, lambda content: read(content.with_encodings(DOS_ENCODINGS)))
    return replace(game, data_file_name=source.file)


def joined(game: Game, data_alone: Game) -> Game:
    """A copy of a game that has a log, with the data file that `open_data` read."""
    assert game.log and data_alone.data
    has_begun = bool(game.log.campaign_starts) or not data_alone.data.is_waiting
    return replace(
        game,
        log=game.log if has_begun else None,
        data=data_alone.data,
        data_file_name=data_alone.data_file_name,
        read_diagnostics=(*game.read_diagnostics, *data_alone.read_diagnostics),
    )


def with_data(game: Game, file: File) -> Game:
    """A copy of a game with a data file. It is used only if it fits the log."""
    if game.log is None:
        message = "a data file goes with a log, and this file is not a log"
        return game.with_diagnostic(warning(codes.INVALID_REQUEST, message))
    return joined(game, open_data(file))


def with_fitting_data(game: Game, files: Sequence[str]) -> Game:
    """A copy of a log's game with the first of these files that fits it, or else the game itself.

    The files are inputs in their own right, so their problems are not reported again.
    """
    if game.log is None or game.data:
        return game
    for file in files:
        try:
            data_alone = open_data(file)
        except ReadError:
            continue
        together = joined(game, replace(data_alone, read_diagnostics=()))
        if together.used_data:
            return together
    return game


def _read_board(source: Source) -> tuple[Board, Sequence[Diagnostic]]:
    if is_picture(source):
        return GameReader([FORMATS]).read(source).board, ()
    return read_board(source)


def with_board(game: Game, file: File) -> Game:
    """A copy of a game that is played on the board that a map shows."""
    try:
        board, diagnostics = read_side_file(open_source(file), _read_board)
    except UnrecognisedError as error:
        # Commands skip the unrecognised files in a folder, but must not skip a game for this.
        raise ReadError(*error.diagnostics) from None
    return replace(
        game,
        board=board,
        maps=tuple(replace(position, board=board) for position in game.maps),
        read_diagnostics=(*game.read_diagnostics, *diagnostics),
    )
