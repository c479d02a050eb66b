"""The records of a log. Fields stand in the order in which the log gives them."""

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

COUNTRIES, PLAYERS, MOST_ARMIES = 42, 6, 999_999_999
CONTINENTS = ("Africa", "Asia", "Australia", "Europe", "N. America", "S. America")

CountryNumber = Annotated[int, Meta(ge=1, le=COUNTRIES, title="country")]
PlayerNumber = Annotated[int, Meta(ge=1, le=PLAYERS, title="player")]
ContinentNumber = Annotated[int, Meta(ge=1, le=len(CONTINENTS), title="continent")]
Count = Annotated[int, Meta(ge=0, le=MOST_ARMIES, title="count")]


class Event(Struct, frozen=True, gc=False, tag=str.lower):
    """One line of a log. `token` is the character that it begins with."""

    token: ClassVar[str]
    line: Annotated[int, Meta(ge=1)]


class Blank(Event, frozen=True):
    """An empty line in the telling."""

    token = "."


class Campaign(Event, frozen=True):
    """A player begins a turn. `date` is as it is written."""

    token = "B"
    player: PlayerNumber
    date: str


class Deployment(Event, frozen=True):
    """New armies on a country, which then has `total`."""

    token = "D"
    armies: Count
    country: CountryNumber
    total: Count


class Attack(Event, frozen=True):
    """The armies are all those on each country, before the dice."""

    token = "A"
    target: CountryNumber
    target_armies: Count
    defender: PlayerNumber
    source: CountryNumber
    source_armies: Count


class Casualties(Event, frozen=True):
    """The losses of the attack's two countries, in either order."""

    token = "R"
    country: CountryNumber
    losses: Count
    other: CountryNumber
    other_losses: Count


class Conquest(Event, frozen=True):
    """The armies move in from the source of the last attack."""

    token = "V"
    country: CountryNumber
    armies: Count


class Elimination(Event, frozen=True):
    """This player is put out of the game."""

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
    """All that follows the `;`, its first space too."""

    token = ";"
    text: str


class Command(Event, frozen=True):
    """One partner takes command of the other's forces."""

    token = "P"
    player: PlayerNumber


class Surrender(Event, frozen=True):
    """`countries` are all that `player` had, each with its armies."""

    token = "K"
    player: PlayerNumber
    victor: PlayerNumber
    commendations: Count
    countries: tuple[tuple[CountryNumber, Count], ...]


class Unreadable(Event, frozen=True):
    """A line that is none of the others, kept as it is written."""

    token = "?"
    text: str


AnyEvent: TypeAlias = (
    Blank | Campaign | Deployment | Attack | Casualties | Conquest | Elimination | Fortification
    | Win | Continent | Commendations | Disconnection | Reconnection | Capture | Trade | Gift
    | Comment | Command | Surrender | Unreadable
)  # fmt: skip


def begins_campaign(event: Event) -> bool:
    """A `B` line counts, even if the rest of it cannot be read."""
    if isinstance(event, Unreadable):
        return event.text.upper().split()[:1] == [Campaign.token]
    return isinstance(event, Campaign)
