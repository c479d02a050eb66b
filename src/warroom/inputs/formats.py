"""The types with which a game lists its file formats.

Every game's table is imported whenever a file is opened. So a recogniser must be cheap and import
no reader, and `read` and the writers import their modules only when they are called.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, Self, TypeVar

from warroom.diagnostics.diagnostic import Diagnostic
from warroom.inputs.decoding import TEXT_ENCODINGS
from warroom.inputs.source import Source

if TYPE_CHECKING:
    from warroom.inputs.documents import Document


class GameModel(Protocol):
    """What a reader returns: a game's own model of one record."""

    @property
    def game(self) -> str:
        """The game's name in the registry, such as `diplomacy`."""

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """What was wrong with the file."""

    def with_diagnostic(self, diagnostic: Diagnostic) -> Self:
        """A copy with one more diagnostic."""


G = TypeVar("G", bound=GameModel)


class TextFormat(NamedTuple, Generic[G]):
    """A format that is read from text.

    A format whose `recognise` is None is read only when it is asked for. `read` may still raise
    UnrecognisedError, and then the next format is tried. With `decodes_mail`, the reader is given
    encoded mails as they were saved, so that it can report their line numbers. A file in a format
    that `is_only_copy` is changed by its own commands, and no other output may replace it.
    """

    name: str
    recognise: Callable[[Source], bool] | None
    read: Callable[[Source], G]
    encodings: tuple[str, ...] = TEXT_ENCODINGS
    decodes_mail: bool = False
    is_only_copy: bool = False


class JsonFormat(NamedTuple, Generic[G]):
    """A format that is read from JSON. `recognise` is given the parsed value."""

    name: str
    recognise: Callable[[object], bool]
    read: Callable[["Document"], G]


class FolderFormat(NamedTuple, Generic[G]):
    """A format that keeps one game as several files in a folder.

    `find_games` takes a folder and the names of its files, and returns a source with `parts` for
    each game. `description` says in words which files it looks for.
    """

    name: str
    find_games: Callable[[str, Iterable[str]], list[Source]]
    read: Callable[[Source], G]
    description: str


class FormatTable(NamedTuple, Generic[G]):
    """All the formats of one game, in the order in which they are tried.

    A writer returns bytes if its format has an encoding of its own. `split` returns a source for
    each game in a text that has several, and an empty list for any other source. `landmarks` are
    words near the beginning of a record, by which one is found in the middle of a very long text.
    Every record in one of the JSON formats has at least one of the `json_keys`.
    """

    game: str
    title: str
    json: tuple[JsonFormat[G], ...]
    text: tuple[TextFormat[G], ...]
    writers: Mapping[str, Callable[[G], str | bytes]]
    folder: FolderFormat[G] | None = None
    split: Callable[[Source], list[Source]] | None = None
    landmarks: tuple[bytes, ...] = ()
    json_keys: tuple[str, ...] = ("game",)


def readable_names(tables: Iterable[FormatTable[G]]) -> list[str]:
    """The name of every format that these games read, each once, with the JSON formats first."""
    json_names, text_names = [], []
    for table in tables:
        json_names += [format.name for format in table.json]
        text_names += [format.name for format in table.text]
    return list(dict.fromkeys(json_names + text_names))
