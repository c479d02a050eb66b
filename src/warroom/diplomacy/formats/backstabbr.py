"""Games that were saved from Backstabbr as a folder, with a JSON file for each season.

No file lists the units, so a game is played through from the opening position.
"""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import DamagedError, ReadError, WarroomError
from warroom.diplomacy.formats.backstabbr_results import (
    FAILS,
    SUCCEEDS,
    play_season,
    recorded_order,
)
from warroom.diplomacy.formats.game_builder import GameBuilder
from warroom.diplomacy.formats.recorded_orders import RecordedOrder
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.orders import Action, Order
from warroom.diplomacy.model.phase import FIRST, Phase
from warroom.diplomacy.model.site_codes import board_location
from warroom.diplomacy.model.unit import ARMY, FLEET, Unit
from warroom.inputs import documents
from warroom.inputs.documents import Document, JsonPath
from warroom.inputs.files import open_source
from warroom.inputs.source import Source
from warroom.inputs.unwrapping import read_side_file
from warroom.text.words import quoted, series

# The last year and season in a file's name, as in `DiplomacyGame1_1901_fall.json`.
_SEASON_IN_NAME = re.compile(
    r"(?i)(?P<year>\d{4})[ _-]?(?P<season>spring|fall|autumn|winter)(?!.*\d{4})"
)
# A power and its number of centres: `France 5`.
_CENTER_COUNT = re.compile(r"(?<![A-Za-z])([A-Za-z]+)\s+([0-9]{1,2})\b")
_ACTIONS: dict[str, Action] = {
    "hold": "hold",
    "move": "move",
    "support": "support",
    "convoy": "convoy",
    "build": "build",
    "disband": "disband",
}


class _SavedOrder(msgspec.Struct):
    """An order as it is saved. A dislodged unit's `retreat` is inside the order for its move."""

    type: str
    result: str | None = None
    result_reason: str | None = None
    to: str | None = None
    to_coast: str | None = None
    aided: str | None = msgspec.field(default=None, name="from")
    unit_type: str | None = None
    coast: str | None = None
    retreat: "_SavedOrder | None" = None


class _SavedSeason(msgspec.Struct):
    """A season's file. `orders` are by power and then by province."""

    orders: dict[str, dict[str, object] | None] | None
    center_counts: str | None = msgspec.field(default=None, name="sc")
    territories: dict[str, str | None] | None = None


def read_season(document: Document) -> Game:
    """Read one season's file by itself. That is only possible for Spring 1901."""
    file = document.source.file
    if _phase_in_name(file) != FIRST:
        message = "this is one season from Backstabbr, and its units depend on the earlier seasons"
        remedy = "give the folder that holds them all, with names like 1901_spring.json"
        raise ReadError(Diagnostic(codes.MISSING_PHASE, message, remedy, file=file))
    builder = GameBuilder(built_in.opening("standard"))
    SeasonReader(document, builder).play(FIRST)
    return builder.finish(id=None)


def read_folder(source: Source) -> Game:
    """Read the season files in `source.parts`, up to the first that is missing or damaged."""
    builder = GameBuilder(built_in.opening("standard"))
    paths_by_phase = _group_by_phase(source.parts)
    try:
        for phase in sorted(paths_by_phase):
            document = _open_copies(paths_by_phase[phase], phase)
            SeasonReader(document, builder).play(phase)
    except WarroomError as error:
        builder.diagnostics += error.diagnostics
    return builder.finish(id=os.path.basename(os.path.abspath(source.file)))


def _phase_in_name(path: str) -> Phase | None:
    match = _SEASON_IN_NAME.search(os.path.basename(path))
    if match is None:
        return None
    return Phase(f"{match['season']} {match['year']}")


def _group_by_phase(paths: Iterable[str]) -> dict[Phase, list[str]]:
    paths_by_phase: dict[Phase, list[str]] = {}
    for path in sorted(paths):
        phase = _phase_in_name(path)
        if phase is not None:
            paths_by_phase.setdefault(phase, []).append(path)
    return paths_by_phase


def _parse(source: Source) -> Document:
    # A web page's no-break spaces may be inside the strings too, where JSON allows them.
    return documents.parse(source.cleaned() or source)


def _open_copies(paths: Sequence[str], phase: Phase) -> Document:
    """Open the files of one season. Raises DamagedError if there are several and they differ."""
    first, *copies = [read_side_file(open_source(path), _parse) for path in paths]
    for copy in copies:
        if copy.value != first.value:
            message = f"{first.source.file} also holds {phase.in_words}"
            remedy = "the two differ, so the game is read up to this season; remove one"
            file = copy.source.file
            raise DamagedError(Diagnostic(codes.DUPLICATE_PHASE, message, remedy, file=file))
    return first


class _Orders(NamedTuple):
    """The orders of one phase. `unplayed` has the paths of those that have no result."""

    recorded: list[RecordedOrder]
    unplayed: list[JsonPath]


class SeasonReader:
    """Reads the orders in one season's file or page, and plays them."""

    def __init__(self, document: Document, builder: GameBuilder) -> None:
        self._document = document
        self._builder = builder
        self._board = builder.board
        self._season = document.typed(document.value, _SavedSeason)

    def play(self, phase: Phase, may_be_open: bool = False) -> None:
        """Add the season to the game, with its retreats. Raises DamagedError if it does not fit.

        With `may_be_open`, a phase in which no order has a result yet is left as the next to play.
        """
        orders, retreats = self._read_orders()
        locate = partial(self._document.place, path=["orders"])
        if may_be_open and len(orders.unplayed) == len(orders.recorded):
            self._builder.leave_open(orders.recorded)
            return
        play_season(self._builder, phase, self._played(orders), locate)

        if phase.is_movement and retreats.recorded:
            if may_be_open and len(retreats.unplayed) == len(retreats.recorded):
                self._builder.leave_open(retreats.recorded)
            else:
                self._builder.play(self._played(retreats), locate)
        if phase.is_adjustment:
            self._check_center_counts()

    def _played(self, orders: _Orders) -> list[RecordedOrder]:
        if orders.unplayed:
            message = "this order has no result, so the season is not over"
            raise self.error(message, orders.unplayed[0])
        return orders.recorded

    def _read_orders(self) -> tuple[_Orders, _Orders]:
        """The season's orders, and the retreats that followed them."""
        orders = _Orders([], [])
        retreats = _Orders([], [])
        for power_key, by_province in (self._season.orders or {}).items():
            power = self.read_power(power_key, "orders")
            for province, value in (by_province or {}).items():
                path = ("orders", power_key, province)
                saved = self._document.typed(value, _SavedOrder, path)
                # The file does not say what kind of unit it is.
                unit = Unit(power, "", self.read_location(province, None, path))
                orders.recorded.append(self._read_order(unit, saved, path))
                if not saved.result:
                    orders.unplayed.append(path)
                if saved.retreat:
                    retreat_path = (*path, "retreat")
                    retreat = self._read_order(unit, saved.retreat, retreat_path, is_retreat=True)
                    retreats.recorded.append(retreat)
                    if not saved.retreat.result:
                        retreats.unplayed.append(retreat_path)
        return orders, retreats

    def _read_order(
        self, unit: Unit, saved: _SavedOrder, path: JsonPath, is_retreat: bool = False
    ) -> RecordedOrder:
        action = _ACTIONS.get(saved.type.strip().lower())
        if action is None:
            raise self.error(f"{quoted(saved.type)} is not a type of order", (*path, "type"))
        result = (saved.result or "").strip().upper()
        if result not in (SUCCEEDS, FAILS, ""):
            raise self.error(f"{quoted(result)} is not a result", (*path, "result"))

        aided = None
        target = None
        if action == "build":
            unit = self._read_built_unit(unit, saved, path)
        if action in ("support", "convoy"):
            aided = self.read_location(saved.aided, None, (*path, "from"))
        if action in ("move", "convoy") or (action == "support" and saved.to):
            target = self.read_location(saved.to, saved.to_coast, (*path, "to"))
        if action == "move" and is_retreat:
            action = "retreat"

        order = Order(unit, action, target, aided)
        locate = partial(self._document.place, path=path)
        return recorded_order(order, result, saved.result_reason or "", locate)

    def _read_built_unit(self, unit: Unit, saved: _SavedOrder, path: JsonPath) -> Unit:
        """The unit of a build, with its kind and its coast."""
        kind = (saved.unit_type or "")[:1].upper()
        if kind not in (ARMY, FLEET):
            raise self.error("this build does not say whether it is an army or a fleet", path)
        coast = saved.coast if kind == FLEET else None
        return Unit(unit.power, kind, self.read_location(unit.location, coast, path))

    def read_power(self, name: str, key: str) -> str:
        """The power with this name, which is found under a key at the top of the season."""
        power = name.strip().upper()
        if power not in self._board.powers:
            raise self.error(f"the standard board has no power {quoted(name)}", [key])
        return power

    def read_location(self, province: str | None, coast: str | None, path: JsonPath) -> str:
        """The code of a province, with its coast if the province has a coast of that name."""
        code = board_location(self._board, province or "")
        if code not in self._board.provinces:
            raise self.error(f"the standard board has no province {quoted(province or '')}", path)
        with_coast = f"{code}/{(coast or '').upper()}"
        return with_coast if with_coast in self._board.coasts else code

    def _check_center_counts(self) -> None:
        """Warn if the file's counts of centres differ from those that the orders lead to."""
        listed: dict[str, int] = {}
        for name, number in _CENTER_COUNT.findall(self._season.center_counts or ""):
            if name.upper() in self._board.powers:
                listed[name.upper()] = int(number)
        if not listed:
            return

        assert self._builder.position is not None
        computed = Counter(self._builder.position.center_counts())
        differences = []
        for power in self._board.powers:
            listed_count = listed.get(power, 0)
            if listed_count != computed[power]:
                differences.append(f"{power.title()} {listed_count} (not {computed[power]})")
        if differences:
            message = f"these counts of centres do not match the orders: {series(differences)}"
            remedy = "the orders are followed; the wrong page may have been saved"
            diagnostic = warning(codes.WRONG_CENTRE_COUNTS, message, remedy)
            self._builder.diagnostics.append(self._document.place(diagnostic, ["sc"]))

    def error(self, message: str, path: JsonPath) -> DamagedError:
        """The error for a value that cannot be read."""
        remedy = "this season is left out"
        diagnostic = Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, remedy)
        return DamagedError(self._document.place(diagnostic, path))
