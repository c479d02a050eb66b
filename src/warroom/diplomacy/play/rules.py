"""The points on which the rulebooks differ. Where one is silent, DATC 3.0's preference holds."""

from typing import Literal, NamedTuple

from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import WarroomError
from warroom.core.words import quoted, series


class Rules(NamedTuple):
    name: str
    # When an army goes to a neighbour by convoy (DATC 4.A.3): to `swap` with the unit there, if
    # it can; if its `own` power convoys it, or it is asked for and `offered`; if its `own` power
    # convoys it or it is `asked` for; or only if it is asked for.
    adjacent_convoy: Literal["swap", "own or offered", "own or asked", "asked"] = "own or asked"
    # Which support a convoyed army does not cut (4.A.2): that for an attack on any `convoying`
    # fleet of its own, or on a `necessary` one; or that for any action at any convoy's `waters`.
    # Szykman's rule settles the paradoxes that are left.
    spared_support: Literal["convoying", "waters", "necessary"] | None = None
    # Whether a convoy with several routes fails when one of them is broken (4.A.1).
    needs_every_route: bool = False
    # Civil disorder removes the units that are farthest from these centres (4.D.8).
    disorder_from: Literal["owned", "home"] = "owned"


DEFAULT = "datc"
EDITIONS = {
    rules.name: rules
    for rules in (
        Rules(DEFAULT),
        Rules("webdiplomacy", "asked", disorder_from="home"),
        Rules("2023", spared_support="necessary"),
        Rules("2000", spared_support="necessary", disorder_from="home"),
        Rules("1982", "own or offered", "waters", disorder_from="home"),
        Rules("1971", "swap", "convoying", needs_every_route=True, disorder_from="home"),
    )
}


def edition(name: str | int) -> Rules:
    if rules := EDITIONS.get(str(name).strip().lower()):
        return rules
    message = f"{quoted(str(name))} is no rule set"
    raise WarroomError(Diagnostic("WR010", message, f"use {series(EDITIONS, 'or')}"))
