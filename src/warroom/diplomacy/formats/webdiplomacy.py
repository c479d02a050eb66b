"""Reading a game from the reply of webDiplomacy's API to `game/status`."""

import html
from functools import partial
from typing import Any

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, ReadError
from warroom.diplomacy.formats.game_builder import GameBuilder
from warroom.diplomacy.formats.json_diagnostics import no_phases_error
from warroom.diplomacy.formats.recorded_orders import RecordedOrder
from warroom.diplomacy.formats.webdiplomacy_status import (
    VARIANTS,
    Entry,
    Press,
    SavedPhase,
    Status,
    is_yes,
)
from warroom.diplomacy.model.game import Game, Message
from warroom.diplomacy.model.orders import Action, Order
from warroom.diplomacy.model.phase import COMPLETED, FIRST, Phase
from warroom.diplomacy.model.unit import ARMY, FLEET, Unit, province_of
from warroom.inputs.documents import Document, JsonPath
from warroom.inputs.html_text import html_lines
from warroom.text.words import quoted

_FIRST_YEAR = 1901
_MOST_TURNS = 10_000
_EVERYBODY = 0
_UNIT_KINDS = {"army": ARMY, "fleet": FLEET}
_PHASE_KINDS = {"diplomacy": "M", "retreats": "R", "builds": "A"}
_ACTIONS: dict[str, Action] = {
    "hold": "hold",
    "move": "move",
    "support hold": "support",
    "support move": "support",
    "convoy": "convoy",
    "retreat": "retreat",
    "disband": "disband",
    "destroy": "disband",
    "build army": "build",
    "build fleet": "build",
    "wait": "waive",
}


def read(document: Document) -> Game:
    """Read a game. A phase that cannot be read is reported, and the others are kept."""
    status = document.typed(document.value, Status)
    if status.variant not in VARIANTS:
        message = f"the game uses webDiplomacy's variant {status.variant}, which is not built in"
        remedy = "only Classic, France vs Austria and Germany vs Italy can be read"
        diagnostic = Diagnostic(codes.UNKNOWN_BOARD, message, remedy)
        raise ReadError(document.place(diagnostic, ["variantID"]))
    return _StatusReader(document, status).read()


class _StatusReader:
    """Reads the phases of one reply, and plays them."""

    def __init__(self, document: Document, status: Status) -> None:
        self._document = document
        self._status = status
        self._variant = VARIANTS[status.variant]
        self._builder = GameBuilder(edition="webdiplomacy", board=self._variant.board)
        self._messages: list[Message] = []
        self._last_listed_phase: Phase | None = None

    def read(self) -> Game:
        """The game. Raises DamagedError if none of its phases can be read."""
        is_last_phase_read = True
        for index in range(len(self._status.phases)):
            misnumbered = self._misnumbered_turn(index)
            if misnumbered:
                self._builder.skip_phase(misnumbered)
            else:
                is_last_phase_read = self._builder.attempt(partial(self._play_phase, index))
        if not self._builder.position and not self._builder.diagnostics:
            raise no_phases_error(self._document)

        is_over = is_last_phase_read and self._is_finished()
        if is_over and (missing := self._missing_last_retreats()):
            self._builder.diagnostics.append(missing)
            is_over = False
        id = None if self._status.id is None else str(self._status.id)
        return self._builder.finish(id, is_over, self._messages)

    def _is_finished(self) -> bool:
        return self._status.phase.lower() == "finished"

    def _misnumbered_turn(self, index: int) -> Diagnostic | None:
        """A diagnostic if this phase's turn is too high for the phases on both sides of it.

        Playing such a phase would put all the later ones out of order.
        """
        phases = self._status.phases
        if index == 0 or index == len(phases) - 1:
            return None
        before, turn, after = map(_turn_number, phases[index - 1 : index + 2])
        if before is None or turn is None or after is None or not before <= after < turn:
            return None
        message = f"turn {turn} is listed between turns {before} and {after}"
        diagnostic = Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, "it is left out")
        return self._document.place(diagnostic, ("phases", index, "turn"))

    def _missing_last_retreats(self) -> Diagnostic | None:
        """A diagnostic if the last orders lead to a phase of retreats that is not listed."""
        last = self._builder.position
        if last is None or not any(last.dislodged.values()):
            return None
        if last.phase == self._last_listed_phase:
            return None
        message = f"the game is finished, but {last.phase.in_words} is missing"
        diagnostic = Diagnostic(codes.MISSING_PHASE, message, "the phases before it are kept")
        return self._document.place(diagnostic, ["phase"])

    def _play_phase(self, index: int) -> None:
        """Add one item of `phases` to the game."""
        path = ("phases", index)
        saved = self._document.typed(self._status.phases[index], SavedPhase, path)
        self._messages += [self._read_message(press, saved) for press in saved.messages or []]
        phase = _phase(saved.turn, saved.phase)
        if phase is None:
            raise self._unknown("phase", f"{saved.phase} of turn {saved.turn}", path)
        # `Finished` only repeats the centres of the phase before, so the end is worked out instead.
        if saved.phase.strip().lower() in ("pre-game", "finished"):
            return
        # A turn that was never played is listed if somebody wrote a message in it.
        if self._is_finished() and not saved.units and not saved.orders:
            return
        self._last_listed_phase = phase
        locate = partial(self._document.place, path=path)

        standing, dislodged = self._read_units(saved, path)
        centers = self._read_centers(saved, path)
        if standing:
            self._builder.set_up(phase, standing, locate, dislodged)
        else:
            # The last phase of a finished game lists no standing units.
            self._builder.advance_to(phase, locate)
        self._builder.set_centers(centers)

        is_in_progress = not saved.orders and index == len(self._status.phases) - 1
        if is_in_progress:
            return
        orders = [
            self._read_order(entry, (*path, "orders", number))
            for number, entry in enumerate(saved.orders or [])
        ]
        self._builder.play(orders, locate)

    def _read_message(self, press: Press, saved: SavedPhase) -> Message:
        phase = _phase(saved.turn, press.phase or "") or _phase(saved.turn, saved.phase)
        sender = self._country(press.sender)
        recipient = "GLOBAL" if press.recipient == _EVERYBODY else self._country(press.recipient)
        text = _text(press.message, self._document.source.file)
        return Message(sender, recipient, press.time, phase and str(phase), text)

    def _read_units(self, saved: SavedPhase, path: JsonPath) -> tuple[list[Unit], list[Unit]]:
        """The standing units of a phase, and the dislodged ones."""
        standing = []
        dislodged = []
        for index, entry in enumerate(saved.units or []):
            unit = self._read_unit(entry, (*path, "units", index), needs_kind=True)
            if is_yes(entry.retreating):
                dislodged.append(unit)
            else:
                standing.append(unit)
        return standing, dislodged

    def _read_centers(self, saved: SavedPhase, path: JsonPath) -> dict[str, str]:
        """The owner of each centre. The site's list may have other provinces too."""
        centers = {}
        for index, entry in enumerate(saved.centers or []):
            if not entry.country:
                continue
            entry_path = (*path, "centers", index)
            power = self._read_power(entry, entry_path)
            code = province_of(self._read_territory(entry.territory, (*entry_path, "terrID")))
            if self._builder.board.provinces[code].is_center:
                centers[code] = power
        return centers

    def _read_order(self, entry: Entry, path: JsonPath) -> RecordedOrder:
        action = _ACTIONS.get(entry.type)
        if action is None:
            raise self._unknown("order", entry.type, (*path, "type"))
        unit = self._read_unit(entry, path)

        target = None
        aided = None
        if entry.type == "support hold":
            aided = self._read_territory(entry.to_territory, (*path, "toTerrID"))
        elif action in ("move", "retreat", "support", "convoy"):
            target = self._read_territory(entry.to_territory, (*path, "toTerrID"))
            if action in ("support", "convoy"):
                aided = self._read_territory(entry.from_territory, (*path, "fromTerrID"))
        by_convoy = action == "move" and is_yes(entry.by_convoy)
        order = Order(unit, action, target, aided, by_convoy)

        locate = partial(self._document.place, path=path)
        # The site calls a hold a success only if it was attacked.
        if action == "hold" or is_yes(entry.success):
            return RecordedOrder(order, True, locate)
        return RecordedOrder(order, False, locate, ("failed",))

    def _read_unit(self, entry: Entry, path: JsonPath, needs_kind: bool = False) -> Unit:
        """The unit that an entry lists or orders. A waived build has no location."""
        power = self._read_power(entry, path)
        # A build gives the kind in its type, as in `build army`.
        kind = _UNIT_KINDS.get(entry.kind or entry.type.removeprefix("build "), "")
        if needs_kind and not kind:
            raise self._unknown("unit", entry.kind, (*path, "unitType"))
        if entry.type == "wait":
            return Unit(power, kind, "")
        return Unit(power, kind, self._read_territory(entry.territory, (*path, "terrID")))

    def _read_power(self, entry: Entry, path: JsonPath) -> str:
        power = self._country(entry.country)
        if power is None:
            raise self._unknown("country", entry.country, (*path, "countryID"))
        return power

    def _read_territory(self, number: int | None, path: JsonPath) -> str:
        territories = self._variant.territories
        if number is None or not 1 <= number <= len(territories):
            raise self._unknown("territory", number, path)
        return territories[number - 1]

    def _country(self, number: int | None) -> str | None:
        countries = self._variant.countries
        if number is None or not 1 <= number <= len(countries):
            return None
        return countries[number - 1]

    def _unknown(self, noun: str, value: object, path: JsonPath) -> DamagedError:
        message = f"this variant of webDiplomacy has no {noun} {quoted(str(value))}"
        remedy = "this phase's orders are left out"
        diagnostic = Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, remedy)
        return DamagedError(self._document.place(diagnostic, path))


def _turn_number(value: Any) -> int | None:
    """The turn of an item of `phases` whose shape is not checked yet, if it is a whole number."""
    if isinstance(value, dict) and type(value.get("turn")) is int:
        return int(value["turn"])
    return None


def _phase(turn: int, name: str) -> Phase | None:
    """The phase with this name in a turn, or None if there is no such phase."""
    name = name.strip().lower()
    if name == "pre-game":
        return FIRST
    if name == "finished":
        return Phase(COMPLETED)
    kind = _PHASE_KINDS.get(name)
    if kind is None or not 0 <= turn < _MOST_TURNS:
        return None
    if kind == "A":
        season = "W"
    elif turn % 2 == 0:
        season = "S"
    else:
        season = "F"
    return Phase(f"{season}{_FIRST_YEAR + turn // 2}{kind}")


def _text(message: str, file: str) -> str:
    """A message's HTML as plain text."""
    if "<" not in message:
        return html.unescape(message)
    return "\n".join(line.strip() for _, line in html_lines(message, file))
