"""The public functions that read and write the records of any game."""

from collections.abc import Iterator

from warroom import registry
from warroom.diagnostics.errors import require_type
from warroom.inputs import loading
from warroom.inputs.decoding import DOS_ENCODINGS, decode
from warroom.inputs.files import File
from warroom.inputs.formats import GameModel
from warroom.inputs.reading import GameReader
from warroom.interfaces.records import Record
from warroom.writing import write_game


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
    """Read every record in a file that holds one a line, one at a time.

    Lines that cannot be read raise one ReadError after the last record, or at once with `strict`.
    """
    reader = GameReader(registry.FORMAT_TABLES, format)
    for game in loading.load_all(file, reader, strict):
        yield _to_record(game)


def dumps(record: Record, format: str = "json") -> str:
    """The whole record as the text that `warroom convert --to FORMAT` writes."""
    require_type(record, Record, "a record (for a position, use str or as_dict)")
    require_type(format, str, "the name of a format, such as 'json'")
    content = write_game(registry.GAMES[record.game].to_model(record), format)
    if isinstance(content, bytes):
        return decode(content, DOS_ENCODINGS)
    return content
