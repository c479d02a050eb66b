"""The events of a log, one for each line. Fields are in the order in which the log gives them."""

from typing import Annotated, ClassVar, TypeAlias

from msgspec import Meta, Struct

__all__ = [
    "Attack",
    "Blank",
    "Campaign",
    "Capture",
    "Casualties",
    "Command",
    "Commendations",
    "Comment",
    "Conquest",
    "Continent",
    "Deployment",
    "Disconnection",
    "Elimination",
    "Event",
    "Fortification",
    "Gift",
    "Reconnection",
    "Surrender",
    "Trade",
    "Unreadable",
    "Win",
]

COUNTRIES = 42
PLAYERS = 6
MOST_ARMIES = 999_999_999
CONTINENTS = ("Africa", "Asia", "Australia", "Europe", "N. America", "S. America")

CountryNumber = Annotated[int, Meta(ge=1, le=COUNTRIES, title="country")]
PlayerNumber = Annotated[int, Meta(ge=1, le=PLAYERS, title="player")]
ContinentNumber = Annotated[int, Meta(ge=1, le=len(CONTINENTS), title="continent")]
Count = Annotated[int, Meta(ge=0, le=MOST_ARMIES, title="count")]


class Event(Struct, frozen=True, gc=False, tag=str.lower):
    """One line of a log. `line` is its number, and `token` is the character that begins it."""

    token: ClassVar[str]
    line: Annotated[int, Meta(ge=1)]


class Blank(Event, frozen=True):
    """A line that is shown as an empty line when the game is replayed."""

    token = "."


class Campaign(Event, frozen=True):
    """A player begins a turn. `date` is the text that the log has."""

    token = "B"
    player: PlayerNumber
    date: str


class Deployment(Event, frozen=True):
    """New armies are placed on a country, which then has `total` armies."""

    token = "D"
    armies: Count
    country: CountryNumber
    total: Count


class Attack(Event, frozen=True):
    """`source` attacks `target`. The counts are all the armies on each, before the dice."""

    token = "A"
    target: CountryNumber
    target_armies: Count
    defender: PlayerNumber
    source: CountryNumber
    source_armies: Count


class Casualties(Event, frozen=True):
    """The two countries of an attack lose armies. Either country may be named first."""

    token = "R"
    country: CountryNumber
    losses: Count
    other: CountryNumber
    other_losses: Count


class Conquest(Event, frozen=True):
    """A country is taken, and `armies` move in from the source of the last attack."""

    token = "V"
    country: CountryNumber
    armies: Count


class Elimination(Event, frozen=True):
    """A player is put out of the game."""

    token = "E"
    player: PlayerNumber


class Fortification(Event, frozen=True):
    """Armies move from `source` to `target`."""

    token = "F"
    target: CountryNumber
    armies: Count
    source: CountryNumber


class Win(Event, frozen=True):
    """The game is won."""

    token = "W"


class Continent(Event, frozen=True):
    """A continent is conquered: 1 to 6 are Africa, Asia, Australia, Europe, N. and S. America."""

    token = "C"
    continent: ContinentNumber


class Commendations(Event, frozen=True):
    """A set of commendations is cashed for armies."""

    token = "S"
    armies: Count


class Disconnection(Event, frozen=True):
    """The caller's connection is lost."""

    token = "-"


class Reconnection(Event, frozen=True):
    """The same caller resumes."""

    token = "+"


class Capture(Event, frozen=True):
    """Commendations are taken from an eliminated player."""

    token = "O"
    commendations: Count


class Trade(Event, frozen=True):
    """A country is exchanged for the partner's `other`."""

    token = "T"
    country: CountryNumber
    armies: Count
    other: CountryNumber
    other_armies: Count


class Gift(Event, frozen=True):
    """A country is given to the partner."""

    token = "G"
    country: CountryNumber
    armies: Count


class Comment(Event, frozen=True):
    """A comment. `text` is everything after the `;`, including any leading space."""

    token = ";"
    text: str


class Command(Event, frozen=True):
    """One partner takes command of the other's forces."""

    token = "P"
    player: PlayerNumber


class Surrender(Event, frozen=True):
    """`player` surrenders to `victor`. `countries` lists each of their countries and its armies."""

    token = "K"
    player: PlayerNumber
    victor: PlayerNumber
    commendations: Count
    countries: tuple[tuple[CountryNumber, Count], ...]


class Unreadable(Event, frozen=True):
    """A line that could not be read as any other event. `text` is the whole line."""

    token = "?"
    text: str


AnyEvent: TypeAlias = (
    Blank | Campaign | Deployment | Attack | Casualties | Conquest | Elimination | Fortification
    | Win | Continent | Commendations | Disconnection | Reconnection | Capture | Trade | Gift
    | Comment | Command | Surrender | Unreadable
)  # fmt: skip


def begins_campaign(event: Event) -> bool:
    """True for a `B` line, even if the rest of it cannot be read."""
    if isinstance(event, Unreadable):
        words = event.text.upper().split()
        return bool(words) and words[0] == Campaign.token
    return isinstance(event, Campaign)
