"""Recognising the format of a source, and calling that format's reader."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Generic, TypeVar

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import (
    EmptyError,
    LimitError,
    UnrecognisedError,
    WarroomError,
    require_type,
)
from warroom.inputs import long_text, screening
from warroom.inputs.formats import FormatTable, G, JsonFormat, TextFormat, readable_names
from warroom.inputs.pictures import carried_position, is_picture, refuse_other_pictures
from warroom.inputs.source import Source
from warroom.inputs.unwrapping import read_as_mailed, read_as_seen
from warroom.text.words import quoted, series, suggestion

_T = TypeVar("_T")

# The name of warroom's own format, in which a picture carries its position.
_OWN_JSON = "json"
_FORMAT_VERSION_KEY = r'[{,]\s*"format_version"'
_FIRST_SAMPLE = 2**18


def require_format(name: str | None, known: Collection[str]) -> None:
    """Raise WarroomError if a format was asked for and is not among the known ones."""
    require_type(name, str | None, "the name of a format, such as 'json'")
    if name is not None and name not in known:
        message = f"{quoted(name)} is not a format that can be used here"
        raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, suggestion(name, known)))


def _is_empty(source: Source) -> bool:
    return not source.is_json and (not source.text or source.text.isspace())


def _holds_warroom_json(source: Source) -> bool:
    if '"format_version"' not in source.text:
        return False
    return re.search(_FORMAT_VERSION_KEY, "\n".join(source.lines)) is not None


class GameReader(Generic[G]):
    """Reads sources in the formats of some games.

    With a `format`, only the formats of that name are tried. `expected` is the game that the user
    must mean, if that is known; errors then name only that game's formats.
    """

    def __init__(
        self,
        tables: Sequence[FormatTable[G]],
        format: str | None = None,
        expected: FormatTable[G] | None = None,
    ) -> None:
        require_format(format, readable_names(tables))
        self.tables = tables
        self._format = format
        self._expected = expected

        self._json_formats: list[JsonFormat[G]] = []
        for table in tables:
            self._json_formats += [one for one in table.json if format in (None, one.name)]
        # Text is offered to the first game last, because its reader finds a map in almost any text.
        self._text_formats: list[TextFormat[G]] = []
        for table in reversed(tables):
            self._text_formats += [one for one in table.text if format in (None, one.name)]

    def read(self, source: Source) -> G:
        """The game in a source. Raises UnrecognisedError if it is in none of the formats."""
        if source.parts:
            return self._read_folder(source)
        if not screening.is_decoded_first(source):
            self._refuse_long_text_early(source)
        if not source.may_be_mail or self._reader_decodes_mail(source):
            return read_as_seen(source, self._read_content)
        return read_as_mailed(source, self._read_mailed_content)

    def _read_mailed_content(self, content: Source) -> G:
        self._refuse_long_text_early(content)
        return self._read_content(content)

    def _refuse_long_text_early(self, source: Source) -> None:
        """Refuse a long text that shows no sign of a record, unless its format was given."""
        if self._format is not None or not long_text.is_long(source):
            return
        if screening.is_other_json(source, self.tables):
            raise self._unrecognised(source)
        screening.require_record_in_samples(source, self.tables, self.read)

    def _read_folder(self, source: Source) -> G:
        for table in self.tables:
            if table.folder and table.folder.name == source.folder_format:
                return table.folder.read(source)
        raise self._unrecognised(source)

    def _reader_decodes_mail(self, source: Source) -> bool:
        for format in self._text_formats:
            if format.decodes_mail and format.recognise and format.recognise(source):
                return True
        return False

    def _read_content(self, source: Source) -> G:
        if is_picture(source):
            return self._read_picture(source)
        refuse_other_pictures(source)
        if _is_empty(source):
            raise self._unrecognised(source)
        game = None
        if self._may_be_text_format(source):
            self._enforce_limits_early(source)
            game = self._read_text(source)
        if game is None and self._json_formats:
            game = self._read_json(source)
        if game is None:
            raise self._unrecognised(source)
        return game

    def _read_picture(self, picture: Source) -> G:
        from warroom.inputs import documents

        if self._format not in (None, _OWN_JSON):
            raise self._unrecognised(picture)
        document = documents.parse(carried_position(picture))
        for format in self._json_formats:
            if format.name == _OWN_JSON and format.recognise(document.value):
                return format.read(document)
        titles = series([table.title for table in self.tables], "or")
        message = f"this picture is not of a game of {titles}"
        raise UnrecognisedError(Diagnostic(codes.UNRECOGNISED_FILE, message, file=picture.file))

    def _may_be_text_format(self, source: Source) -> bool:
        if not self._text_formats:
            return False
        if self._json_formats and source.is_json:
            return False
        # Warroom's JSON may hold the picture of a board, which must not be read as a map.
        if self._format is None and _holds_warroom_json(source):
            return False
        return source.is_text

    def _enforce_limits_early(self, source: Source) -> None:
        """Refuse a very long text quickly, if its beginning is over a limit already."""
        if len(source.text) <= long_text.VERY_LONG_TEXT:
            return
        size = _FIRST_SAMPLE
        while size * 4 <= len(source.text):
            try:
                self._read_text(Source(source.file, source.text[:size], source.line))
            except LimitError:
                raise
            except WarroomError:
                pass
            size *= 4

    def _is_forced(self, candidates: Collection[object]) -> bool:
        """A format that was asked for needs no recognising, unless several games share its name."""
        return self._format is not None and len(candidates) == 1

    def _read_text(self, source: Source) -> G | None:
        is_forced = self._is_forced(self._text_formats)
        for format in self._text_formats:
            if is_forced or (format.recognise and format.recognise(source)):
                game = _try_reader(format.read, source.with_encodings(format.encodings))
                if game is not None:
                    return game
        return None

    def _read_json(self, source: Source) -> G | None:
        from warroom.inputs import documents

        # If only JSON will do, parse whatever this is, to report where it stops being JSON.
        if self._text_formats and not documents.holds_json(source):
            return None
        document = documents.parse(source)
        is_forced = self._is_forced(self._json_formats)
        for format in self._json_formats:
            if is_forced or format.recognise(document.value):
                game = _try_reader(format.read, document)
                if game is not None:
                    return game
        return None

    def _unrecognised(self, source: Source) -> UnrecognisedError:
        tables = [self._expected] if self._expected else list(self.tables)
        if self._format and not self._expected:
            tables = [table for table in tables if self._format in readable_names([table])]
        of_game = f" of {tables[0].title}" if len(tables) == 1 else ""

        if _is_empty(source):
            message = "the file is empty"
        elif self._format:
            message = f"the file is not in the {self._format} format"
        elif source.is_json:
            message = f"this JSON is not a saved game{of_game}"
        elif not source.is_text:
            message = "the file is not text, or is UTF-16 that was cut short or damaged"
        else:
            message = f"there is no map or saved game{of_game} in this text"

        remedy = f"the formats{of_game} are {series(readable_names(tables))}"
        for table in tables:
            names = readable_names([table])
            if "ascii-map" in names and "words" not in names:
                remedy += f"; a map of {table.title} in the list style cannot be read back"
        if not self._format and source.is_json:
            games = series([f'"{table.game}"' for table in tables], "or")
            remedy = f'if warroom wrote it, its "game" must be {games}; {remedy}'
        return UnrecognisedError(
            Diagnostic(codes.UNRECOGNISED_FILE, message, remedy, file=source.file, line=source.line)
        )


def _try_reader(read: Callable[[_T], G], content: _T) -> G | None:
    """Call a reader. Returns None if it finds that the content is not in its format after all."""
    try:
        return read(content)
    except EmptyError:
        raise
    except UnrecognisedError:
        return None
