"""The public classes and functions of `warroom.empire`.

`Position` and `Game` are thin wrappers. They keep the model's many helpers out of the public
interface, and add the methods that need the layers above the model, such as `draw`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from numbers import Integral, Real
from typing import Any, ClassVar, cast

from warroom.canvas.options import DrawOptions
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import require_type
from warroom.empire.formats.table import FORMATS
from warroom.empire.model import game as game_model
from warroom.empire.model import position as position_model
from warroom.empire.model.sector import AmigaSector as AmigaSector
from warroom.empire.model.sector import Delivery as Delivery
from warroom.empire.model.sector import Exchange as Exchange
from warroom.empire.model.sector import Sector as Sector
from warroom.empire.model.sector import WolfpackSector as WolfpackSector
from warroom.empire.model.sector_conversion import make_sector, make_sectors
from warroom.empire.presenter import EmpirePresenter, draw_position, position_index
from warroom.inputs import folders, loading
from warroom.inputs.files import File
from warroom.inputs.reading import GameReader
from warroom.interfaces.drawable import DrawablePosition
from warroom.interfaces.sequence import PositionSequence
from warroom.text.words import count

_A_SELECTION = "a selection as text, such as '*?eff>30'"


@dataclass(frozen=True, eq=False, repr=False)
class Position(DrawablePosition):
    """A country's sectors at one moment, or the whole world's if `is_deity` is True.

    It is immutable, comparable, hashable and picklable, and `str()` gives its map. `time` is that
    of its first dump, and is ignored by `==`. Get one from a game.
    """

    time: datetime | None
    is_deity: bool
    _model: position_model.Position

    def __post_init__(self) -> None:
        require_type(self._model, position_model.Position, "a position from empire.load")
        # `dataclasses.replace` can give the public fields other values than the model has.
        if self.time is not self._model.time or self.is_deity is not self._model.is_deity:
            model = replace(self._model, time=self.time, is_deity=self.is_deity)
            object.__setattr__(self, "_model", model)

    @property
    def dialect(self) -> str:
        """The version of Empire: `amiga` or `wolfpack`."""
        return self._model.dialect.name

    @property
    def world(self) -> tuple[int, int]:
        """The width and the height of the world."""
        return self._model.grid.width, self._model.grid.height

    @property
    def sectors(self) -> tuple[AmigaSector | WolfpackSector, ...]:
        """All the sectors, row by row."""
        return make_sectors(self._model)

    def sector(self, first: int, second: int) -> AmigaSector | WolfpackSector | None:
        """The sector at a row and column, or on Wolfpack at x and y. None if it was not dumped."""
        for coordinate in (first, second):
            require_type(coordinate, Real, "two numbers, such as sector(0, -1)")
        grid = self._model.grid
        row, column = grid.from_game_order(first, second)
        index = self._model.index_at.get(grid.wrap(row, column))
        if index is None:
            return None
        return make_sector(self._model, index)

    def select(self, sectors: str) -> "Position":
        """A copy with only the sectors that a selection in the game's own language names."""
        require_type(sectors, str, _A_SELECTION)
        return _wrap_position(self._model.select(sectors))

    def draw(
        self, style: str = "full", *, around: str | None = None, layer: str | None = None
    ) -> str:
        """Draw the map as text, with the options of `warroom show`."""
        require_type(around, str | None, "text for around, such as '0,-1'")
        return str(draw_position(self._model, DrawOptions(style, around, layer=layer)))

    def as_dict(self) -> dict[str, Any]:
        """The object that `show --format json` prints."""
        from warroom.empire.formats.json import position_dict

        return position_dict(self._model)

    def _as_game(self) -> game_model.Game:
        return game_model.Game((self._model,))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._model == other._model

    def __hash__(self) -> int:
        return hash(self._model)

    def __str__(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        return f"<Position of {self._model.title}>"


def _wrap_position(model: position_model.Position) -> Position:
    return Position(model.time, model.is_deity, model)


@dataclass(frozen=True, repr=False)
class Game(PositionSequence[Position]):
    """A game of Empire: a sequence with one position for each moment that was dumped.

    Get one from `load`, `loads` or `load_all`.
    """

    game: ClassVar[str] = "empire"

    _positions: tuple[Position, ...]
    diagnostics: tuple[Diagnostic, ...] = field(default=(), compare=False)
    _file: str | None = field(default=None, compare=False)
    _original: bytes | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        require_type(self._positions, tuple, "a game from empire.load")

    def at(self, when: str | int = "end") -> Position:
        """The position at `start` or at `end`, or the Nth in the file, counting from 1."""
        require_type(when, str | Integral, "'start', 'end' or a number from 1")
        return self[position_index(when, len(self))]

    def check(self) -> tuple[Diagnostic, ...]:
        """Everything that `warroom check` reports, including advice on the last position."""
        return EmpirePresenter(unwrap_game(self)).check()

    def with_sectors(self, sectors: str) -> "Game":
        """A copy with only the sectors that a selection in the game's own language names."""
        require_type(sectors, str, _A_SELECTION)
        return wrap_game(unwrap_game(self).with_sectors(sectors))

    def with_world(self, size: str | int) -> "Game":
        """A copy in a world of this size, such as `64` on the Amiga or `128x64` on Wolfpack."""
        require_type(size, str | Integral, "the size of a world, such as 64 or '128x64'")
        return wrap_game(unwrap_game(self).with_world(size))

    def __len__(self) -> int:
        return len(self._positions)

    def _position(self, index: int) -> Position:
        return self._positions[index]

    def __repr__(self) -> str:
        return f"<Game of {self[0]._model.dialect.title}: {count(len(self), 'position')}>"


def wrap_game(game: game_model.Game) -> Game:
    """The public game for a model."""
    positions = tuple(_wrap_position(position) for position in game.positions)
    return Game(positions, game.diagnostics, game.file, game.original)


def unwrap_game(record: object) -> game_model.Game:
    """The model of a public game."""
    require_type(record, Game, "a game of Empire")
    game = cast(Game, record)
    positions = tuple(position._model for position in game)
    return game_model.Game(positions, game.diagnostics, game._file, game._original)


def load(file: File, *, format: str | None = None, strict: bool = False) -> Game:
    """Like `warroom.load`, but reads only Empire. Any other file raises ReadError."""
    return wrap_game(loading.load(file, GameReader([FORMATS], format), strict))


def loads(text: str | bytes, *, format: str | None = None, strict: bool = False) -> Game:
    """Like `load`, but takes the content of a file."""
    return wrap_game(loading.loads(text, GameReader([FORMATS], format), strict))


def load_all(file: File, *, format: str | None = None, strict: bool = False) -> Iterator[Game]:
    """Like `warroom.load_all`, but reads only Empire."""
    for game in folders.load_all(file, GameReader([FORMATS], format), strict):
        yield wrap_game(game)
