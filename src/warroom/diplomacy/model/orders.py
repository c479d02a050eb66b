"""Orders, in the notation of saved games."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from warroom.diplomacy.model.unit import ARMY, Unit, shared_unit

Action: TypeAlias = Literal[
    "hold", "move", "support", "convoy", "retreat", "disband", "build", "waive"
]

MOVEMENT_ACTIONS: tuple[Action, ...] = ("hold", "move", "support", "convoy")
WAIVE = "WAIVE"

# The cause of an order that was given but not played begins with one of these.
ILLEGAL = "illegal"
UNREADABLE = "cannot be read"
AMBIGUOUS = "ambiguous"
REPLACED = "replaced by a later order"
WITHDRAWN = "withdrawn"
OTHER_PHASE = "for another phase"
_NOT_PLAYED = (ILLEGAL, UNREADABLE, AMBIGUOUS, REPLACED, WITHDRAWN, OTHER_PHASE)

ResultKind: TypeAlias = Literal[
    "held", "moved", "supported", "convoyed", "retreated", "built", "disbanded", "waived",
    "bounced", "cut", "void", "no convoy", "disrupted", "dislodged",
    "illegal", "unreadable", "ambiguous", "replaced", "withdrawn", "other phase",
]  # fmt: skip

# The words with which each kind of cause begins. The first entry that fits counts.
_BEGINNINGS: dict[ResultKind, tuple[str, ...]] = {
    "held": ("holds",),
    "moved": ("moves", "beats", "dislodges"),
    "supported": ("support given",),
    "convoyed": ("convoy made",),
    "retreated": ("retreats",),
    "built": ("built",),
    # Units that retreat to the same province are `disbanded: A BUR retreated there too`.
    "bounced": ("bounced", "blocked", "disbanded:"),
    "disbanded": ("disbanded",),
    "waived": ("waived",),
    "cut": ("support cut",),
    "void": ("void",),
    "no convoy": ("no convoy",),
    # A fleet that drops out of a convoy with several routes has `A LON went by another route`.
    "disrupted": ("convoy broken", f"{ARMY} "),
    "dislodged": ("dislodged",),
    "illegal": (ILLEGAL,),
    "unreadable": (UNREADABLE,),
    "ambiguous": (AMBIGUOUS,),
    "replaced": (REPLACED,),
    "withdrawn": (WITHDRAWN,),
    "other phase": (OTHER_PHASE,),
}

_ACTIONS: dict[str, Action] = {
    "H": "hold", "-": "move", "S": "support", "C": "convoy",
    "R": "retreat", "D": "disband", "B": "build",
}  # fmt: skip
_SIGNS = {action: sign for sign, action in _ACTIONS.items()}
_PLACE = r"[A-Z0-9_]{1,5}(?:/[NSEW]C)?"
_ORDER = re.compile(
    rf"(?P<kind>[AF]) (?P<location>{_PLACE}) (?:"
    r"(?P<sign>[HDB])"
    rf"|(?P<move_sign>[-R]) (?P<to>{_PLACE})(?P<via> VIA)?"
    rf"|(?P<aid_sign>[SC]) (?:(?P<aided_kind>[AF]) )?(?P<aided>{_PLACE})"
    rf"(?: - (?P<aided_to>{_PLACE})| H)?)",
    re.ASCII,
)


class Order(NamedTuple):
    """An order for one unit. `str()` gives it in the notation of saved games.

    Get one from `Position.parse_order`. For a move or a retreat, `target` is where the unit goes.
    For a support or a convoy, `aided` is where the other unit stands, and `target` is where that
    unit goes, if it moves. A kind of unit that the order did not state is empty. The unit of a
    waived build has only a power.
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
        (_, kind, location), action, target, aided, by_convoy, aided_kind = self
        text = f"{kind} {location} {_SIGNS[action]}"
        if not kind or not location:
            text = " ".join(text.split())
        if aided:
            text += f" {aided_kind} {aided}" if aided_kind else f" {aided}"
        if target:
            text += f" - {target}" if aided else f" {target}"
        return f"{text} VIA" if by_convoy else text


class Result(NamedTuple):
    """What came of one order, and why.

    `order` is in the notation of saved games. `is_given` is False for what a unit does by default.
    An illegal order never `succeeds`.
    """

    power: str
    order: str
    succeeds: bool
    cause: str
    is_given: bool = True
    is_dislodged: bool = False

    @property
    def is_followed(self) -> bool:
        """True if a player gave the order and it was played, whether or not it succeeded."""
        return self.is_given and not self.cause.startswith(_NOT_PLAYED)

    @property
    def kind(self) -> ResultKind:
        """What came of the order, as a value to compare, such as `moved`, `bounced` or `cut`.

        It is `dislodged` only for a unit that held. For any other, see `is_dislodged`.
        """
        for kind, beginnings in _BEGINNINGS.items():
            if self.cause.startswith(beginnings):
                return kind
        raise ValueError(f"{self.cause!r} is not a cause that warroom gives")


def waiver(power: str) -> Order:
    """The order with which a power waives one build."""
    return Order(Unit(power, "", ""), "waive")


@lru_cache(maxsize=2**16)
def parse_order(power: str, text: str) -> Order | None:
    """Parse an order such as `A PAR - BUR`. Returns None if it is not in that notation."""
    match = _ORDER.fullmatch(text)
    if match is None:
        plain = " ".join(text.upper().split())
        if plain == WAIVE:
            return waiver(power)
        match = _ORDER.fullmatch(plain)
    if match is None:
        return None
    kind, location, sign, move_sign, to, via, aid_sign, aided_kind, aided, aided_to = match.groups()
    unit = shared_unit(power, kind, location)
    action = _ACTIONS[sign or move_sign or aid_sign]
    return Order(unit, action, to or aided_to, aided, bool(via), aided_kind or "")
