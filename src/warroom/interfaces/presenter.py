"""What commands and outputs can ask of a game, without knowing which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

from warroom.canvas.canvas import Canvas
from warroom.canvas.options import DrawOptions
from warroom.canvas.tables import Table
from warroom.diagnostics.diagnostic import Diagnostic

if TYPE_CHECKING:
    from warroom.canvas.shapes import Drawing


class Difference(NamedTuple):
    """What changed between two positions: `text` for people, and `data` for JSON."""

    text: Canvas
    data: dict[str, Any]


class Statistics(NamedTuple):
    """The figures of one record: `text` for people, and `table` for CSV and JSON.

    `details` holds more keys for JSON. A game that ranks its players over many records sets
    `league`, and that function is later called with the `entry` of each record. `companion` is
    another file whose content is included, so that it needs no report of its own.
    """

    text: Canvas
    table: Table
    details: dict[str, Any] | None = None
    entry: Any = None
    league: "League | None" = None
    companion: str | None = None


# Takes the entries of some records. Returns their league table, or None if they make none.
League: TypeAlias = Callable[[Sequence[Any]], Statistics | None]


class Scorecard(NamedTuple):
    """The scores of one game, by power. A number that the record does not determine is None.

    `result` is a word or two for a table, such as `draw`, and `remark` says it in a sentence.
    """

    id: str | None
    phase: str
    result: str
    remark: str
    centers: dict[str, int | None]
    scores: dict[str, float | None]


class PlaceDetail(NamedTuple):
    """The full name of a place, and a sentence with all that is known about it."""

    name: str
    text: str


class Figure(NamedTuple):
    """One point of a chart. `player` 0 is the whole position. `value` is None if it is unknown."""

    measure: str
    player: int
    value: int | None
    is_exact: bool = True


class Presenter(ABC):
    """One record, as commands and outputs see it. Each game has one subclass.

    A position is given by its index, from 0 to `len(presenter) - 1`. A player is a number from 1,
    as in the roles on a canvas. A place is the key of its area on a canvas.
    """

    @abstractmethod
    def __len__(self) -> int:
        """The number of positions."""

    # Finding what the user named. Each of these raises WarroomError if there is no such thing.

    @abstractmethod
    def find_position(self, when: str | int) -> int:
        """The index of `start`, `end`, or a moment in the game's own terms."""

    @abstractmethod
    def find_player(self, name: str) -> int:
        """The number of a player."""

    @abstractmethod
    def find_place(self, index: int, name: str) -> str:
        """The key of a place."""

    # One position

    @abstractmethod
    def draw(self, index: int, options: DrawOptions) -> Canvas:
        """Draw a position by itself."""

    def draw_frame(self, index: int, options: DrawOptions) -> Canvas:
        """Draw a position for a replay, with each place where it is in the other positions."""
        return self.draw(index, options)

    @abstractmethod
    def draw_shapes(self, index: int, options: DrawOptions) -> "Drawing":
        """Draw a position by itself as an atlas of shapes."""

    def draw_frame_shapes(self, index: int, options: DrawOptions) -> "Drawing":
        """Like `draw_frame`, but as an atlas of shapes."""
        return self.draw_shapes(index, options)

    @abstractmethod
    def as_dict(self, index: int) -> dict[str, Any]:
        """The object that `show --format json` prints."""

    def shown_dict(self, index: int, options: DrawOptions) -> dict[str, Any]:
        """Like `as_dict`, but without any places that these options leave off a whole map."""
        return self.as_dict(index)

    @abstractmethod
    def position_name(self, index: int) -> str:
        """The word that `find_position` takes for a position, such as `F1903M`."""

    @abstractmethod
    def caption(self, index: int) -> str:
        """Which moment this is, in words, such as `Fall 1903 Movement`."""

    @abstractmethod
    def players(self, index: int) -> dict[int, str]:
        """The name of each player, by number."""

    def atlas_letters(self) -> dict[int, str]:
        """The letter of each player on the atlas, by number. A player with none has the number."""
        return {}

    @abstractmethod
    def places(self, index: int) -> dict[str, PlaceDetail]:
        """The details of each place, by key."""

    @abstractmethod
    def figures(self, index: int) -> list[Figure]:
        """The points that this position adds to a replay's charts."""

    def has_orders(self, index: int, player: int | None) -> bool:
        """False if the record has no orders to draw at a position, of this player or of anyone."""
        return True

    def layers(self, index: int) -> list[str]:
        """The most useful layers of the map, with the default first. Most games have none."""
        return []

    # Changes

    def changed_places(self, index: int) -> list[str]:
        """The keys of the places that differ from the position before. `index` is 1 or more."""
        before = self.places(index - 1)
        return [key for key, detail in self.places(index).items() if before.get(key) != detail]

    @abstractmethod
    def diff(self, index: int, later: Self, later_index: int) -> Difference:
        """What changed from a position of this record to one of the same or another record."""

    @abstractmethod
    def story(self, indexes: range, player: int | None, with_messages: bool) -> Canvas:
        """What happened at these positions, in words. With a `player`, only what that one did."""

    @abstractmethod
    def events(self, index: int, player: int | None, with_messages: bool) -> Canvas:
        """The part of the story that a replay shows beside one position."""

    # The whole record

    @abstractmethod
    def check(self) -> tuple[Diagnostic, ...]:
        """Everything that `warroom check` reports."""

    @abstractmethod
    def statistics(self) -> Statistics:
        """The figures that `warroom stats` reports."""

    def scorecard(self, system: str) -> Scorecard | None:
        """What `warroom stats --score` reports, or None if this game has no scoring systems."""
        return None

    @abstractmethod
    def table(self) -> Table:
        """The orders, events or sectors, one a row, for `convert --to csv`."""
