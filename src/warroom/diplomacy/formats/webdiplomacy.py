"""The reply of webDiplomacy's API to `game/status`."""

from functools import partial
from typing import Any

import msgspec

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, ReadError
from warroom.diplomacy.formats.game_builder import Chronicle, Deed
from warroom.diplomacy.model.game import Game, Message
from warroom.diplomacy.model.orders import Action, Order
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.unit import ARMY, FLEET, Unit
from warroom.inputs.documents import Document, JsonPath
from warroom.text.words import quoted

_CLASSIC = 1
_COUNTRIES = ("ENGLAND", "FRANCE", "ITALY", "GERMANY", "AUSTRIA", "TURKEY", "RUSSIA")
# By their numbers, from 1.
_TERRITORIES = """
    CLY EDI LVP YOR WAL LON POR SPA NAF TUN NAP ROM TUS PIE VEN APU GRE ALB SER BUL RUM CON SMY ANK
    ARM SYR SEV UKR WAR LVN MOS STP FIN SWE NWY DEN KIE BER PRU SIL MUN RUH HOL BEL PIC BRE PAR BUR
    MAR GAS BAR NWG NTH SKA HEL BAL BOT NAO IRI ENG MAO WES LYO TYS ION ADR AEG EAS BLA TYR BOH VIE
    TRI BUD GAL SPA/NC SPA/SC STP/NC STP/SC BUL/EC BUL/SC
""".split()  # noqa: SIM905
_KINDS = {"army": ARMY, "fleet": FLEET}
_PHASES = {"diplomacy": "M", "retreats": "R", "builds": "A"}
_ACTIONS: dict[str, Action] = {
    "hold": "hold", "move": "move", "support hold": "support", "support move": "support",
    "convoy": "convoy", "retreat": "retreat", "disband": "disband", "destroy": "disband",
    "build army": "build", "build fleet": "build", "wait": "waive",
}  # fmt: skip


class _Status(msgspec.Struct):
    phases: list[Any]
    id: int | str | None = msgspec.field(default=None, name="gameID")
    variant: int = msgspec.field(default=_CLASSIC, name="variantID")
    phase: str = ""


class _Entry(msgspec.Struct):
    """A unit, a centre or an order."""

    country: int | None = msgspec.field(name="countryID")
    territory: int | None = msgspec.field(name="terrID")
    kind: str | None = msgspec.field(default=None, name="unitType")
    to: int | None = msgspec.field(default=None, name="toTerrID")
    origin: int | None = msgspec.field(default=None, name="fromTerrID")
    by_convoy: str | bool | None = msgspec.field(default=None, name="viaConvoy")
    type: str = ""
    retreating: str | bool | None = None
    success: str | bool | None = None

    def __post_init__(self) -> None:
        self.type, self.kind = (" ".join(t.lower().split()) for t in (self.type, self.kind or ""))


class _Press(msgspec.Struct):
    message: str = ""
    sender: int | None = msgspec.field(default=None, name="fromCountryID")
    recipient: int | None = msgspec.field(default=None, name="toCountryID")
    time: int | None = msgspec.field(default=None, name="timeSent")


class _Phase(msgspec.Struct):
    turn: int
    phase: str
    units: list[_Entry] | None = None
    centers: list[_Entry] | None = None
    orders: list[_Entry] | None = None
    messages: list[_Press] | None = None


def _is_yes(value: str | bool | None) -> bool:
    return str(value).strip().lower() in ("yes", "true")


class _Reader:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.last_phase: Phase | None = None
        self.chronicle = Chronicle(edition="webdiplomacy")

    def _unknown(self, what: str, value: object, path: JsonPath) -> DamagedError:
        message = f"webDiplomacy's classic game has no {what} {quoted(str(value))}"
        fault = Diagnostic(
            codes.UNREADABLE_RECORD_ENTRY, message, "this phase's orders are left out"
        )
        return DamagedError(self._document.place(fault, path))

    def _territory(self, number: int | None, path: JsonPath) -> str:
        if number is None or not 1 <= number <= len(_TERRITORIES):
            raise self._unknown("territory", number, path)
        return _TERRITORIES[number - 1]

    def _unit(self, entry: _Entry, path: JsonPath, needs_kind: bool = False) -> Unit:
        if entry.country is None or not 1 <= entry.country <= len(_COUNTRIES):
            raise self._unknown("country", entry.country, (*path, "countryID"))
        kind = _KINDS.get(entry.kind or entry.type.removeprefix("build "))
        if needs_kind and not kind:
            raise self._unknown("unit", entry.kind, (*path, "unitType"))
        is_waived = entry.type == "wait"
        location = "" if is_waived else self._territory(entry.territory, (*path, "terrID"))
        return Unit(_COUNTRIES[entry.country - 1], kind or "", location)

    def _deed(self, entry: _Entry, path: JsonPath) -> Deed:
        name = entry.type
        if name not in _ACTIONS:
            raise self._unknown("order", entry.type, (*path, "type"))
        order = Order(self._unit(entry, path), _ACTIONS[name])
        if order.action in ("move", "retreat", "support", "convoy"):
            order = order._replace(target=self._territory(entry.to, (*path, "toTerrID")))
        if name == "support hold":
            order = order._replace(aided=order.target, target=None)
        elif order.action in ("support", "convoy"):
            order = order._replace(aided=self._territory(entry.origin, (*path, "fromTerrID")))
        order = order._replace(by_convoy=name == "move" and _is_yes(entry.by_convoy))
        # The site calls a hold a success only if it was attacked.
        succeeds = _is_yes(entry.success) or name == "hold"
        place = partial(self._document.place, path=path)
        return Deed(order, succeeds, place, ("failed",) * (not succeeds))

    def _phase(self, entry: _Phase, path: JsonPath) -> Phase:
        kind = _PHASES.get(entry.phase.strip().lower())
        if kind is None or not 0 <= entry.turn < 10_000:
            raise self._unknown("phase", f"{entry.phase} of turn {entry.turn}", path)
        return Phase(
            f"{'W' if kind == 'A' else 'SF'[entry.turn % 2]}{1901 + entry.turn // 2}{kind}"
        )

    def refuse_turn(self, turns: list[int], path: JsonPath) -> None:
        message = "turn {1} stands between turns {0} and {2}".format(*turns)
        raise DamagedError(
            self._document.place(
                Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, "it is left out"), path
            )
        )

    def read_phase(self, value: Any, path: JsonPath, is_last: bool) -> None:
        entry, chronicle = self._document.typed(value, _Phase, path), self.chronicle
        if entry.phase.strip().lower() in ("pre-game", "finished"):
            return
        phase, place = self._phase(entry, path), partial(self._document.place, path=path)
        self.last_phase = phase
        standing: list[Unit] = []
        dislodged: list[Unit] = []
        for index, one in enumerate(entry.units or ()):
            unit = self._unit(one, (*path, "units", index), needs_kind=True)
            (dislodged if _is_yes(one.retreating) else standing).append(unit)
        owners = [
            self._unit(one, (*path, "centers", index))
            for index, one in enumerate(entry.centers or ())
            if one.country
        ]
        # The last phase of a finished game lists no unit that stands.
        if standing:
            chronicle.set_up(phase, standing, place, dislodged)
        else:
            chronicle.go_on(phase, place)
        provinces = chronicle.board.provinces
        centers = {o.province: o.power for o in owners if provinces[o.province].is_center}
        chronicle.amend(centers or None)
        if entry.orders or not is_last:
            orders = enumerate(entry.orders or ())
            deeds = [self._deed(one, (*path, "orders", index)) for index, one in orders]
            chronicle.play(deeds, place, (_message(one, phase) for one in entry.messages or ()))


def _message(press: _Press, phase: Phase) -> Message:
    names: dict[int | None, str] = dict(enumerate(_COUNTRIES, 1))
    recipient = "GLOBAL" if press.recipient == 0 else names.get(press.recipient)
    return Message(names.get(press.sender), recipient, press.time, str(phase), press.message)


def read(document: Document) -> Game:
    status, reader = document.typed(document.value, _Status), _Reader(document)
    if status.variant != _CLASSIC:
        message = f"the game is of webDiplomacy's variant {status.variant}, which has no board here"
        fault = Diagnostic(
            codes.UNKNOWN_BOARD, message, f"only variant {_CLASSIC}, Classic, can be read"
        )
        raise ReadError(document.place(fault, ["variantID"]))
    chronicle, is_whole = reader.chronicle, True
    for index, value in enumerate(status.phases):
        is_last = index + 1 == len(status.phases)
        near = status.phases[max(index - 1, 0) : index + 2]
        turns = [
            one["turn"] for one in near if isinstance(one, dict) and type(one.get("turn")) is int
        ]
        if len(turns) == 3 and turns[0] <= turns[2] < turns[1]:
            reader.chronicle.attempt(partial(reader.refuse_turn, turns, ("phases", index, "turn")))
            continue
        is_whole = chronicle.attempt(partial(reader.read_phase, value, ("phases", index), is_last))
    if not chronicle.position and not chronicle.faults:
        fault = Diagnostic(
            codes.WRONG_JSON_SHAPE, "the game has no phases", "save it again once it has begun"
        )
        raise DamagedError(document.place(fault, ["phases"]))
    is_over = is_whole and status.phase.lower() == "finished"
    last = chronicle.position
    if is_over and last and any(last.dislodged.values()) and last.phase != reader.last_phase:
        message = f"the game is finished, but {last.phase.in_words} is missing"
        fault = Diagnostic(codes.MISSING_PHASE, message, "the phases before it are kept")
        chronicle.faults.append(document.place(fault, ["phase"]))
        is_over = False
    return chronicle.game(None if status.id is None else str(status.id), is_over)
