"""The points on which the rulebooks differ. Where one is silent, DATC 3.0's preference holds."""

from typing import Literal, NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.text.words import quoted, series


class Rules(NamedTuple):
    """One edition of the rules, as its choice on each point where editions differ."""

    name: str
    # When an army that moves to an adjacent province goes by convoy (DATC 4.A.3):
    #   swap: if that lets it change places with the unit there
    #   own or offered: if its own power convoys it, or it asks for a convoy that is offered
    #   own or asked: if its own power convoys it, or it asks for a convoy
    #   asked: only if it asks for a convoy
    adjacent_convoy: Literal["swap", "own or offered", "own or asked", "asked"] = "own or asked"
    # Which support a convoyed army does not cut (4.A.2):
    #   convoying: support for an attack on any fleet that convoys it
    #   necessary: support for an attack on a fleet without which its convoy fails
    #   waters: support for any action in a sea in which any fleet convoys
    # Szykman's rule settles the paradoxes that are left.
    spared_support: Literal["convoying", "waters", "necessary"] | None = None
    # Whether a convoy with several routes fails when one of them is broken (4.A.1).
    needs_every_route: bool = False
    # Civil disorder removes the units that are farthest from these centres (4.D.8).
    disorder_from: Literal["owned", "home"] = "owned"
    # Whether civil disorder removes a fleet before an army that is equally far.
    removes_fleets_first: bool = True


DEFAULT = "datc"
EDITIONS = {
    rules.name: rules
    for rules in (
        Rules(DEFAULT),
        Rules("webdiplomacy", "asked", disorder_from="home"),
        Rules("webdiplomacy-2024", "asked", removes_fleets_first=False),
        Rules("dipnet", "own or offered", disorder_from="home"),
        Rules("2023", spared_support="necessary"),
        Rules("2000", spared_support="necessary", disorder_from="home"),
        Rules("1982", "own or offered", "waters", disorder_from="home"),
        Rules("1971", "swap", "convoying", needs_every_route=True, disorder_from="home"),
    )
}
# A record does not say which of its site's editions it was played by, so any of them may fit it.
# webDiplomacy changed its rules in 2024, and programs other than the `diplomacy` package write
# that package's format.
WEBDIPLOMACY_EDITIONS = (EDITIONS["webdiplomacy"], EDITIONS["webdiplomacy-2024"])
SAVED_GAME_EDITIONS = (EDITIONS[DEFAULT], EDITIONS["dipnet"])


def edition(name: str | int) -> Rules:
    """The edition with this name, such as `1971`. Raises WarroomError if there is none."""
    if rules := EDITIONS.get(str(name).strip().lower()):
        return rules
    message = f"{quoted(str(name))} is not a known edition of the rules"
    raise WarroomError(Diagnostic(codes.INVALID_REQUEST, message, f"use {series(EDITIONS, 'or')}"))
