"""Orders, in the notation of saved games."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from warroom.diplomacy.unit import Unit

Action: TypeAlias = Literal[
    "hold", "move", "support", "convoy", "retreat", "disband", "build", "waive"
]

WAIVE = "WAIVE"
_ACTIONS: dict[str, Action] = {
    "H": "hold", "-": "move", "S": "support", "C": "convoy",
    "R": "retreat", "D": "disband", "B": "build",
}  # fmt: skip
_SIGNS = {action: sign for sign, action in _ACTIONS.items()}
_PLACE = r"\w{1,5}(?:/[NSEW]C)?"
_ORDER = re.compile(
    rf"(?P<kind>[AF]) (?P<location>{_PLACE}) (?:"
    r"(?P<alone>[HDB])"
    rf"|(?P<going>[-R]) (?P<to>{_PLACE})(?P<via> VIA)?"
    rf"|(?P<helping>[SC]) (?:(?P<aided_kind>[AF]) )?(?P<aided>{_PLACE})"
    rf"(?: - (?P<aided_to>{_PLACE})| H)?)",
    re.ASCII,
)


class Order(NamedTuple):
    """`aided` is where the supported or convoyed unit stands, and then `target` is its goal.

    A waived build has a unit with only a power. Any other kind that is not written is empty too.
    """

    unit: Unit
    action: Action
    target: str | None = None
    aided: str | None = None
    by_convoy: bool = False
    aided_kind: str = ""

    def __str__(self) -> str:
        if self.action == "waive":
            return WAIVE
        aided = [self.aided_kind, self.aided, self.target and "-"] if self.aided else []
        words = [*self.unit[1:], _SIGNS[self.action], *aided, self.target, self.by_convoy and "VIA"]
        return " ".join(word for word in words if word)


class Result(NamedTuple):
    """What came of an order, in the notation of saved games, and why.

    `is_given` is False for what a unit does by default. An illegal order never `succeeds`.
    """

    power: str
    order: str
    succeeds: bool
    cause: str
    is_given: bool = True
    is_dislodged: bool = False


@lru_cache(maxsize=2**16)
def parse_order(power: str, text: str) -> Order | None:
    plain = " ".join(text.upper().split())
    if plain == WAIVE:
        return Order(Unit(power, "", ""), "waive")
    match = _ORDER.fullmatch(plain)
    if match is None:
        return None
    return Order(
        Unit(power, match["kind"], match["location"]),
        _ACTIONS[match["alone"] or match["going"] or match["helping"]],
        match["to"] or match["aided_to"],
        match["aided"],
        bool(match["via"]),
        match["aided_kind"] or "",
    )
