"""The public functions that read, write and render the records of any game."""

from collections.abc import Iterator
from typing import cast

from warroom import registry
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.diagnostics.errors import WarroomError, require_type
from warroom.inputs import folders, loading
from warroom.inputs.decoding import DOS_ENCODINGS, decode
from warroom.inputs.files import File
from warroom.inputs.formats import GameModel
from warroom.inputs.reading import GameReader
from warroom.interfaces.drawable import DrawablePosition, as_game, draw_in_notebooks_with
from warroom.interfaces.records import Position, Record
from warroom.writing import render_game, write_game


def _to_record(game: GameModel) -> Record:
    return registry.GAMES[game.game].to_record(game)


def load(file: File, *, format: str | None = None, strict: bool = False) -> Record:
    """Read the record in a path or an open file.

    The game and the format are recognised from the content, unless `format` is given. Problems
    are collected in the record's `diagnostics`. Raises ReadError if no position is valid, and
    with `strict` if there is any diagnostic, even a warning.
    """
    reader = GameReader(registry.FORMAT_TABLES, format)
    return _to_record(loading.load(file, reader, strict))


def loads(text: str | bytes, *, format: str | None = None, strict: bool = False) -> Record:
    """Like `load`, but takes the content of a file."""
    reader = GameReader(registry.FORMAT_TABLES, format)
    return _to_record(loading.loads(text, reader, strict))


def load_all(file: File, *, format: str | None = None, strict: bool = False) -> Iterator[Record]:
    """Read every record in a folder, or in a file that holds one a line, one at a time.

    Records that cannot be read raise one ReadError after the last one, or at once with `strict`.
    In a folder and its subfolders, a file that holds no record is skipped.
    """
    reader = GameReader(registry.FORMAT_TABLES, format)
    for game in folders.load_all(file, reader, strict):
        yield _to_record(game)


def dumps(record: Record, format: str = "json") -> str:
    """The whole record as the text that `warroom convert --to FORMAT` writes."""
    require_type(record, Record, "a record (for a position, use str or as_dict)")
    require_type(format, str, "the name of a format, such as 'json'")
    content = write_game(registry.GAMES[record.game].to_model(record), format)
    if isinstance(content, bytes):
        return decode(content, DOS_ENCODINGS)
    return content


def render(
    subject: Record | Position,
    format: str,
    *,
    at: str | int | None = None,
    style: str | None = None,
    around: str | None = None,
    border: str = "wave",
    owners: str = "numbers",
    mark_coasts: bool = False,
    layer: str | None = None,
    orders: bool = False,
    player: str | int | None = None,
    paper: str = "a4",
) -> bytes:
    """The content of an `html`, `svg`, `png`, `pdf` or `gif` file, with the options of `show`.

    For a record, `html`, `pdf` and `gif` replay the whole game, and `svg` and `png` show its end.
    With `at`, or for a position, every format shows that one position. The default style is `atlas`
    for `html`, and otherwise `full`.
    """
    if isinstance(subject, DrawablePosition):
        game = as_game(subject)
        at = "end" if at is None else at
    else:
        require_type(subject, Record, "a record or a position")
        record = cast(Record, subject)
        game = registry.GAMES[record.game].to_model(record)

    require_type(around, str | None, "text for around, such as 'Paris'")
    if style is None:
        style = ATLAS if format == "html" else "full"
    number = None if player is None else registry.present(game).find_player(str(player))
    options = DrawOptions(
        style, around, border, owners, mark_coasts, layer, with_orders=orders, player=number
    )
    return render_game(game, format, at, options, paper)


def _notebook_svg(game: GameModel) -> str:
    try:
        picture = render_game(game, "svg", "end", DrawOptions(ATLAS))
    except WarroomError:
        # Not every board has an atlas.
        picture = render_game(game, "svg", "end", DrawOptions())
    return picture.decode()


draw_in_notebooks_with(_notebook_svg)
