"""What a game puts on the map at one moment. A player is a number from 1, and 0 is nobody."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple


class Player(NamedTuple):
    """One player in the legend, such as `F`, `France` and `5 centres, 4 units`.

    `team` is the name of the player's team, such as `A`, in a game that has teams.
    """

    letter: str
    name: str
    summary: str = ""
    team: str = ""


class Piece(NamedTuple):
    """A unit, or the armies in a country.

    Attributes:
        name: What a script calls it, such as `A PAR`.
        power: What a script calls its owner, such as `FRANCE`.
        location: The key of a place, or that of a coast such as `SPA/NC`.
        player: None if the owner is unknown.
        armies: For the kind `count`, the number of armies, or `?`.
    """

    name: str
    power: str
    kind: Literal["army", "fleet", "count"]
    location: str
    player: int | None
    armies: str = ""
    is_dislodged: bool = False


class OrderMark(NamedTuple):
    """An order or an attack that is drawn.

    Attributes:
        name: What a script calls it, such as `A PAR - BUR` or `BRAZI - WAFRI`.
        location: Where the piece stands, or where it is built.
        succeeds: None if that is unknown.
        path: The locations that a move, a retreat or an attack goes through, from its start to its
            end, with any convoying fleets between. For a support or a convoy it is the path of the
            move that is aided, or just the location of a unit that is supported where it stands.
        builds: The kind of piece that a build makes.
    """

    name: str
    kind: Literal["hold", "move", "support", "convoy", "retreat", "build", "disband", "attack"]
    player: int
    location: str
    succeeds: bool | None
    path: tuple[str, ...] = ()
    builds: Literal["army", "fleet"] | None = None

    @property
    def is_arrow(self) -> bool:
        """True for a move, a retreat or an attack."""
        return self.kind in ("move", "retreat", "attack")


class Scene(NamedTuple):
    """Everything on a map that changes during a game.

    Attributes:
        owners: The player who owns each place that has an owner, or None if that is unknown.
        homes: The player whose own country each place lies in.
        orders: None if orders were not asked for.
        notes: Sentences for the legend, such as the orders that could not be drawn.
        emphasised: The player who should stand out, if any.
        shown: The keys of the places in an excerpt, or None for the whole map.
    """

    title: str
    players: Mapping[int, Player]
    pieces: Sequence[Piece]
    owners: Mapping[str, int | None]
    homes: Mapping[str, int] = MappingProxyType({})
    orders: Sequence[OrderMark] | None = None
    notes: Sequence[str] = ()
    emphasised: int | None = None
    shown: frozenset[str] | None = None

    def is_faded(self, player: int | None) -> bool:
        """True if somebody other than this player is emphasised."""
        return self.emphasised not in (None, player)
