"""The public classes and functions of `warroom.globalwar`.

`Position` and `Game` are thin wrappers. They keep the model's helpers out of the public interface,
and add the methods that need the layers above the model, such as `draw`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, ClassVar, SupportsFloat, SupportsIndex, cast

from warroom.canvas.options import DrawOptions
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import require_type
from warroom.globalwar.events import Event
from warroom.globalwar.formats.table import FORMATS
from warroom.globalwar.model import position as position_model
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.odds import Odds as Odds
from warroom.globalwar.model.odds import odds as odds
from warroom.globalwar.model.position import Country as Country
from warroom.globalwar.model.roster import Roster
from warroom.globalwar.presenter import GlobalWarPresenter, draw_position
from warroom.globalwar.reconstruction import game as game_model
from warroom.inputs import folders, loading
from warroom.inputs.files import File, require_file
from warroom.inputs.reading import GameReader
from warroom.interfaces.drawable import DrawablePosition
from warroom.interfaces.sequence import PositionSequence
from warroom.text.words import count

# SupportsIndex admits the integers of libraries such as NumPy.
_NAME_OR_NUMBER = str | int | SupportsIndex
_A_COUNTRY = "the name or number of a country, such as 'Brazil'"


@dataclass(frozen=True, repr=False)
class Position(DrawablePosition):
    """The world at one moment. Get one from a game.

    It is immutable, comparable, hashable and picklable, and `str()` gives its map. Comparison
    ignores the players' names and teams.

    `turn` is the number of campaigns so far, or None for a data file. In a team game, `winner` is
    one member of the winning team.
    """

    turn: int | None
    winner: int | None
    _owners: tuple[int | None, ...]
    _armies: tuple[int | None, ...]
    _board: Board
    _roster: Roster = field(compare=False)

    @property
    def _model(self) -> position_model.Position:
        return position_model.Position(
            self.turn, self.winner, self._owners, self._armies, self._board, self._roster
        )

    @property
    def countries(self) -> tuple[Country, ...]:
        """All 42 countries, in the order of their numbers."""
        return self._model.countries

    @property
    def players(self) -> Mapping[int, str | None]:
        """The name of each known player, by number. A name that is unknown or hidden is None."""
        return MappingProxyType(self._roster.players)

    @property
    def teams(self) -> tuple[tuple[int, int], ...] | None:
        """The known pairs of partners in a team game, or None in a normal game."""
        return self._roster.teams

    def country(self, name: str | int) -> Country:
        """The country with this number or name, or the only one whose name begins so."""
        require_type(name, _NAME_OR_NUMBER, _A_COUNTRY)
        return self._model.country(self._board.find(name).number)

    def draw(self, style: str = "full", *, around: str | None = None, border: str = "wave") -> str:
        """Draw the map as text, with the options of `warroom show`."""
        if around is not None:
            require_type(around, _NAME_OR_NUMBER, _A_COUNTRY)
        return str(draw_position(self._model, DrawOptions(style, around, border)))

    def as_dict(self) -> dict[str, Any]:
        """The object that `show --format json` prints."""
        from warroom.globalwar.formats.json import position_dict

        return position_dict(self._model)

    def _as_game(self) -> game_model.Game:
        return game_model.Game(self._board, maps=(self._model,))

    def __str__(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        known = len(self._owners) - self._owners.count(None)
        return f"<Position after {self._model.moment}: {known} owners known>"


@dataclass(frozen=True, repr=False)
class Game(PositionSequence[Position]):
    """A game of Global War: a sequence of positions. Get one from `load`.

    A log gives the deal, and then the world after each campaign. A data file or a map gives only
    its own positions, and has no `events`.
    """

    game: ClassVar[str] = "globalwar"

    _model: game_model.Game

    def __post_init__(self) -> None:
        require_type(self._model, game_model.Game, "a game from globalwar.load")

    @property
    def events(self) -> tuple[Event, ...]:
        """The lines of the log, in order."""
        return self._model.events

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """What could not be read or used, and one warning if `check` would find more errors."""
        return self._model.diagnostics

    def check(self) -> tuple[Diagnostic, ...]:
        """Everything that `warroom check` reports, including each contradiction in the log."""
        return self._model.check()

    def at(self, when: str | int = "end") -> Position:
        """The world at `start`, at `end`, after campaign N, or after a player's last campaign."""
        require_type(when, _NAME_OR_NUMBER, "'start', 'end', a campaign's number or a player")
        return self[GlobalWarPresenter(self._model).find_position(when)]

    def with_data(self, file: File) -> "Game":
        """A copy with the names and position of a data file, if that fits the log."""
        from warroom.globalwar.formats import extra_files

        require_file(file)
        return Game(extra_files.with_data(self._model, file))

    def with_board(self, file: File) -> "Game":
        """A copy that is played on the board that a map file shows."""
        from warroom.globalwar.formats import extra_files

        return Game(extra_files.with_board(self._model, file))

    def with_names(self, show: bool = True) -> "Game":
        """A copy that shows the players' names even if the game is running and hides them."""
        # NumPy's booleans will do, but text such as "no" would count as True.
        require_type(show, SupportsFloat | None, "True or False")
        return Game(self._model.with_names(show))

    def __len__(self) -> int:
        return len(self._model)

    def _position(self, index: int) -> Position:
        model = self._model.position(index)
        return Position(
            model.turn, model.winner, model.owners, model.armies, model.board, model.roster
        )

    def __repr__(self) -> str:
        return f"<Game of Global War: {count(len(self), 'position')}>"


def unwrap_game(record: object) -> game_model.Game:
    """The model inside a public game."""
    require_type(record, Game, "a game of Global War")
    return cast(Game, record)._model


def load(file: File, *, format: str | None = None, strict: bool = False) -> Game:
    """Like `warroom.load`, but reads only Global War. Any other file raises ReadError."""
    return Game(loading.load(file, GameReader([FORMATS], format), strict))


def loads(text: str | bytes, *, format: str | None = None, strict: bool = False) -> Game:
    """Like `load`, but takes the content of a file."""
    return Game(loading.loads(text, GameReader([FORMATS], format), strict))


def load_all(file: File, *, format: str | None = None, strict: bool = False) -> Iterator[Game]:
    """Like `warroom.load_all`, but reads only Global War."""
    for game in folders.load_all(file, GameReader([FORMATS], format), strict):
        yield Game(game)
