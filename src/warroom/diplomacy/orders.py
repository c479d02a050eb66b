"""Orders in the notation of saved games."""

import re
from typing import Literal, NamedTuple, TypeAlias

from warroom.diplomacy.unit import Unit

Action: TypeAlias = Literal["hold", "move", "support", "convoy", "retreat", "disband", "build"]

_ACTIONS: dict[str, Action] = {
    "H": "hold", "-": "move", "S": "support", "C": "convoy",
    "R": "retreat", "D": "disband", "B": "build",
}  # fmt: skip
_PLACE = r"\w{1,5}(?:/[NSEW]C)?"
_ORDER = re.compile(
    rf"(?P<kind>[AF]) (?P<location>{_PLACE}) (?:"
    r"(?P<alone>[HDB])"
    rf"|(?P<going>[-R]) (?P<to>{_PLACE})(?P<via> VIA)?"
    rf"|(?P<helping>[SC]) (?:[AF] )?(?P<aided>{_PLACE})(?: - (?P<aided_to>{_PLACE})| H)?)",
    re.ASCII,
)


class Order(NamedTuple):
    """`aided` is where the supported or convoyed unit stands, and then `target` is its goal."""

    unit: Unit
    action: Action
    target: str | None = None
    aided: str | None = None
    by_convoy: bool = False


def parse_order(power: str, text: str) -> Order | None:
    match = _ORDER.fullmatch(" ".join(text.upper().split()))
    if match is None:
        return None
    return Order(
        Unit(power, match["kind"], match["location"]),
        _ACTIONS[match["alone"] or match["going"] or match["helping"]],
        match["to"] or match["aided_to"],
        match["aided"],
        bool(match["via"]),
    )
