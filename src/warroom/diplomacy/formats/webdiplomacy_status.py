"""The shape of webDiplomacy's reply to `game/status`, and what the numbers in it mean."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from warroom.diplomacy.model.unit import province_of

# The site's numbers for the countries and territories of the classic game. Both count from 1.
COUNTRIES = ("ENGLAND", "FRANCE", "ITALY", "GERMANY", "AUSTRIA", "TURKEY", "RUSSIA")
TERRITORIES = """
    CLY EDI LVP YOR WAL LON POR SPA NAF TUN NAP ROM TUS PIE VEN APU GRE ALB SER BUL RUM CON SMY ANK
    ARM SYR SEV UKR WAR LVN MOS STP FIN SWE NWY DEN KIE BER PRU SIL MUN RUH HOL BEL PIC BRE PAR BUR
    MAR GAS BAR NWG NTH SKA HEL BAL BOT NAO IRI ENG MAO WES LYO TYS ION ADR AEG EAS BLA TYR BOH VIE
    TRI BUD GAL SPA/NC SPA/SC STP/NC STP/SC BUL/EC BUL/SC
""".split()  # noqa: SIM905
# The variants for two players number each coast straight after its province.
_DUEL_TERRITORIES = sorted(TERRITORIES, key=lambda place: TERRITORIES.index(province_of(place)))


class Variant(NamedTuple):
    """One of the site's variants: its built-in board, and what its numbers stand for."""

    board: str
    countries: Sequence[str]
    territories: Sequence[str]


VARIANTS = {
    1: Variant("standard", COUNTRIES, TERRITORIES),
    15: Variant("standard_france_austria", ("FRANCE", "AUSTRIA"), _DUEL_TERRITORIES),
    23: Variant("standard_germany_italy", ("GERMANY", "ITALY"), _DUEL_TERRITORIES),
}


class Status(msgspec.Struct):
    """The top of the reply. `phase` is the kind of the current phase, or `Finished`."""

    phases: list[Any]
    id: int | str | None = msgspec.field(default=None, name="gameID")
    variant: int = msgspec.field(default=1, name="variantID")
    phase: str = ""


class Entry(msgspec.Struct):
    """A unit, a centre or an order. Each uses only some of the fields.

    `kind` is the kind of unit and `type` is the type of order. Both are put in lower case.
    """

    country: int | None = msgspec.field(name="countryID")
    territory: int | None = msgspec.field(name="terrID")
    kind: str | None = msgspec.field(default=None, name="unitType")
    to_territory: int | None = msgspec.field(default=None, name="toTerrID")
    from_territory: int | None = msgspec.field(default=None, name="fromTerrID")
    by_convoy: str | bool | None = msgspec.field(default=None, name="viaConvoy")
    type: str = ""
    retreating: str | bool | None = None
    success: str | bool | None = None

    def __post_init__(self) -> None:
        self.type = _normalised(self.type)
        self.kind = _normalised(self.kind or "")


class Press(msgspec.Struct):
    """A message between countries. Recipient 0 means everybody.

    The text is HTML. A turn's messages are all listed in its first phase, and `phase` is the kind
    of phase in which this one was sent.
    """

    message: str = ""
    sender: int | None = msgspec.field(default=None, name="fromCountryID")
    recipient: int | None = msgspec.field(default=None, name="toCountryID")
    time: int | None = msgspec.field(default=None, name="timeSent")
    phase: str | None = msgspec.field(default=None, name="phaseMarker")


class SavedPhase(msgspec.Struct):
    """One item of `phases`.

    `turn` counts Springs and Falls from 0, and `phase` is `Diplomacy`, `Retreats` or `Builds`.
    """

    turn: int
    phase: str
    units: list[Entry] | None = None
    centers: list[Entry] | None = None
    orders: list[Entry] | None = None
    messages: list[Press] | None = None


def _normalised(text: str) -> str:
    return " ".join(text.lower().split())


def is_yes(value: str | bool | None) -> bool:
    """Read a flag, which may be `Yes` or `No` as well as a boolean."""
    return str(value).strip().lower() in ("yes", "true")
