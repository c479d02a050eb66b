"""The `board` format: a variant's board file, read as the position in which its games begin."""

from dataclasses import replace

from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diplomacy.formats.reading_back import on_board, plays_the_same, reads_back
from warroom.diplomacy.formats.recognisers import is_board_file
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.variants import border_list, jdip, map_file
from warroom.diplomacy.variants.board_spec import BoardSpec
from warroom.diplomacy.variants.to_opening import opening_position
from warroom.inputs.source import Source


def read_spec(source: Source, variant_name: str | None = None) -> BoardSpec:
    """Read jDip's XML or a `.map` file. Any other text is read as a list of borders."""
    if jdip.is_jdip(source):
        return jdip.read(source, variant_name)
    if is_board_file(source):
        return map_file.read(source)
    return border_list.read(source)


def _told_from_built_in(opening: Position) -> Position:
    """Keep the maps of a board from being taken for damaged maps of its built-in namesake."""
    name = opening.board.name or ""
    if name.lower() not in built_in.NAMES or reads_back(opening, "full"):
        return opening
    namesake = built_in.board(name.lower())
    if _is_copy(opening.board, namesake):
        return on_board(opening, namesake)
    return on_board(opening, replace(opening.board, name=built_in.variant_name(name)))


def _is_copy(board: Board, original: Board) -> bool:
    """True if a board differs from another at most in its names and its picture."""
    return (
        plays_the_same(board, original)
        and set(board.powers) == set(original.powers)
        and board.center_codes == original.center_codes
        and board.variant_rules.first_phase == original.variant_rules.first_phase
    )


def read(source: Source) -> Game:
    """Read a board file as a game of one position.

    If the file has several variants, all of them are checked and the first is returned.
    """
    if names := jdip.variant_names(source):
        specs = [read_spec(source, name) for name in names]
    else:
        specs = [read_spec(source)]
    openings = [opening_position(spec) for spec in specs]

    # Variants that share a file repeat its warnings. Going backwards keeps the first one's copy.
    warnings: dict[tuple[str, str | None], Diagnostic] = {}
    for spec in reversed(specs):
        for diagnostic in spec.diagnostics:
            warnings[diagnostic.message, diagnostic.file] = diagnostic
    return Game((Turn(_told_from_built_in(openings[0])),), diagnostics=tuple(warnings.values()))
