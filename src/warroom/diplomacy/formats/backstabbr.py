"""Backstabbr's seasons: a folder with a file for each, or text that was pasted from the site."""

import os
import re
from collections import Counter
from functools import partial
from itertools import groupby
from typing import NamedTuple

import msgspec

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.diagnostics.errors import DamagedError, ReadError, WarroomError
from warroom.diplomacy.formats import backstabbr_text
from warroom.diplomacy.formats.game_builder import Chronicle, Deed
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.orders import Action, Order
from warroom.diplomacy.model.phase import FIRST, Phase
from warroom.diplomacy.model.unit import ARMY, FLEET, Unit
from warroom.inputs import documents
from warroom.inputs.documents import Document, JsonPath
from warroom.inputs.files import open_source
from warroom.inputs.reading import read_source
from warroom.inputs.source import Source
from warroom.text.words import quoted, series

_SEASON = re.compile(r"(\d{4})[ _-]?(spring|fall|autumn|winter)(?!.*\d{4})", re.IGNORECASE)
_ACTIONS: tuple[Action, ...] = ("hold", "move", "support", "convoy", "build", "disband")


class _Order(msgspec.Struct):
    type: str
    result: str | None = None
    result_reason: str | None = None
    to: str | None = None
    to_coast: str | None = None
    origin: str | None = msgspec.field(default=None, name="from")
    unit_type: str | None = None
    coast: str | None = None
    retreat: "_Order | None" = None


class _Page(msgspec.Struct):
    orders: dict[str, dict[str, object] | None] | None
    sc: str | None = None
    territories: dict[str, str | None] | None = None


class _File(NamedTuple):
    phase: Phase
    name: str


class _Season:
    def __init__(self, document: Document, chronicle: Chronicle) -> None:
        self._document, self._chronicle, self._board = document, chronicle, chronicle.board
        self._page = document.typed(document.value, _Page)

    def _error(self, message: str, path: JsonPath) -> DamagedError:
        fault = Diagnostic(
            codes.UNREADABLE_RECORD_ENTRY, message, "the game is read up to this season"
        )
        return DamagedError(self._document.place(fault, path))

    def _location(self, name: str | None, coast: str | None, path: JsonPath) -> str:
        code = (name or "").strip().upper()
        if code not in self._board.provinces:
            raise self._error(f"the standard board has no province {quoted(name or '')}", path)
        located = f"{code}/{(coast or '').upper()}"
        return located if located in self._board.coasts else code

    def _deed(self, unit: Unit, entry: _Order, path: JsonPath, is_retreat: bool = False) -> Deed:
        action = next((action for action in _ACTIONS if action == entry.type.strip().lower()), None)
        result = (entry.result or "").strip().upper()
        if action is None:
            raise self._error(f"{quoted(entry.type)} is no kind of order", (*path, "type"))
        if result not in ("SUCCEEDS", "FAILS"):
            raise self._error("this order has no result, so the season is not over", path)
        order = Order(unit, "retreat" if is_retreat and action == "move" else action)
        if action == "build":
            kind = (entry.unit_type or "")[:1].upper()
            if kind not in (ARMY, FLEET):
                raise self._error("this build is of no army or fleet", path)
            location = self._location(unit.location, entry.coast if kind == FLEET else None, path)
            order = Order(Unit(unit.power, kind, location), action)
        if action in ("support", "convoy"):
            order = order._replace(aided=self._location(entry.origin, None, (*path, "from")))
        if action in ("move", "convoy") or (action == "support" and entry.to):
            order = order._replace(target=self._location(entry.to, entry.to_coast, (*path, "to")))
        tags = backstabbr_text.tags(order, result, entry.result_reason or "")
        return Deed(order, result == "SUCCEEDS", partial(self._document.place, path=path), tags)

    def play(self, phase: Phase) -> None:
        deeds, retreats = [], []
        for name, orders in (self._page.orders or {}).items():
            if (power := name.strip().upper()) not in self._board.powers:
                raise self._error(f"the standard board has no power {quoted(name)}", ["orders"])
            for province, value in (orders or {}).items():
                path = "orders", name, province
                entry = self._document.typed(value, _Order, path)
                unit = Unit(power, "", self._location(province, None, path))
                deeds.append(self._deed(unit, entry, path))
                if entry.retreat:
                    retreats.append(self._deed(unit, entry.retreat, (*path, "retreat"), True))
        place = partial(self._document.place, path=["orders"])
        backstabbr_text.play_season(self._chronicle, phase, deeds, retreats, place)
        if phase.season == "Winter":
            self._compare_centres()

    def _compare_centres(self) -> None:
        assert self._chronicle.position
        ours = Counter((self._chronicle.position.centers or {}).values())
        listed = re.findall(r"([A-Za-z]+)\s+([0-9]{1,2})\b", self._page.sc or "")
        theirs = Counter({p.upper(): int(n) for p, n in listed if p.upper() in self._board.powers})
        if theirs and (wrong := [p for p in self._board.powers if ours[p] != theirs[p]]):
            counts = series(f"{p.title()} {theirs[p]} (not {ours[p]})" for p in wrong)
            message = f"the page's counts of centres do not follow from the orders: {counts}"
            fault = warning(
                codes.WRONG_CENTRE_COUNTS,
                message,
                "the orders are followed; it may be a wrong page",
            )
            self._chronicle.faults.append(self._document.place(fault, ["sc"]))


def _opened(file: _File) -> Document:
    return read_source(open_source(file.name), documents.parse)


def _phase(name: str) -> Phase | None:
    season = _SEASON.search(os.path.basename(name))
    return Phase(f"{season[2]} {season[1]}") if season else None


def read_season(document: Document) -> Game:
    chronicle = Chronicle(built_in.opening("standard"))
    if _phase(document.source.file) != FIRST:
        message = "this is one season from Backstabbr, whose units follow from those before it"
        remedy = "give the folder that holds them all, with names like 1901_spring.json"
        raise ReadError(Diagnostic(codes.MISSING_PHASE, message, remedy, file=document.source.file))
    _Season(document, chronicle).play(Phase(FIRST))
    return chronicle.game(None)


def read_folder(content: Source) -> Game:
    chronicle = Chronicle(built_in.opening("standard"))
    files = sorted(_File(phase, name) for name in content.parts if (phase := _phase(name)))
    try:
        for phase, group in groupby(files, lambda file: file.phase):
            first, *others = map(_opened, group)
            for other in others:
                message = f"{first.source.file} is also of {phase.in_words}"
                if other.value != first.value:
                    remedy = "they differ, so the game is read up to here: remove one"
                    raise DamagedError(
                        Diagnostic(codes.DUPLICATE_PHASE, message, remedy, file=other.source.file)
                    )
            _Season(first, chronicle).play(phase)
    except WarroomError as error:
        chronicle.faults += error.diagnostics
    return chronicle.game(os.path.basename(os.path.abspath(content.file)))
