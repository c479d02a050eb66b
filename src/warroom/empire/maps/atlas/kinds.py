"""The kinds of sector that share a fill, such as industries."""

from typing import NamedTuple

from warroom.atlas.paint import colours


class Kind(NamedTuple):
    """A fill, and the names of the designations that have it.

    Names are used because the same letter can mean different things in different games.
    """

    fill: str
    names: tuple[str, ...]


CAPITAL = Kind("#6d2440", ("capital", "city"))
MOUNTAIN = Kind("#cdbb9b", ("mountain",))
WASTELAND = Kind(colours.IMPASSABLE, ("wasteland",))
# These stand in the sea, so the coast does not go round them.
BRIDGE = Kind(colours.SHALLOWS, ("bridge span", "bridge tower"))
SEA = Kind(colours.SEA, ("sea",))
WILD = Kind(colours.LAND, ("wilderness", "plains"))
_RESOURCES = Kind("#d6eab0", ("mine", "gold mine", "uranium mine", "oil field", "agribusiness"))
_INDUSTRY = Kind(
    "#fbd5a2",
    (
        "light manufacturing", "heavy manufacturing", "defense plant", "shell industry",
        "refinery", "nuclear plant",
    ),
)  # fmt: skip
_MILITARY = Kind(
    "#f6bdb6",
    (
        "fortress", "headquarters", "enlistment center", "boot camp", "airfield", "airport",
        "radar installation", "radar station", "weather station",
    ),
)  # fmt: skip
_CIVIL = Kind(
    "#f0dcf0",
    (
        "sanctuary", "urban area", "park", "library/school", "technical center", "research lab",
        "research laboratory", "bank", "exchange",
    ),
)  # fmt: skip
_TRADE = Kind("#f7e98e", ("harbor", "warehouse"))
_ROADS = Kind("#e9e2cf", ("highway", "bridge head"))
# A designation that a deity has added or renamed.
_OTHER = Kind("#d9e6dc", ())

# This is the order of the legend.
KINDS = (
    CAPITAL, _RESOURCES, _INDUSTRY, _CIVIL, _MILITARY, _TRADE, _ROADS, BRIDGE, _OTHER, WILD,
    MOUNTAIN, WASTELAND, SEA,
)  # fmt: skip
_KIND_BY_NAME = {name: kind for kind in KINDS for name in kind.names}


def kind_of(name: str) -> Kind:
    """The kind of the designation that has this name."""
    return _KIND_BY_NAME.get(name, _OTHER)
