"""Text that was pasted from Backstabbr: a season, then each power's orders with their results."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text
from warroom.diagnostics.errors import DamagedError, ReadError, UnrecognisedError
from warroom.diplomacy.formats.game_builder import Chronicle, Deed, Place
from warroom.diplomacy.formats.recognisers import is_pasted_backstabbr
from warroom.diplomacy.letters import pasted
from warroom.diplomacy.letters.meaning import Interpreter
from warroom.diplomacy.letters.words import wording
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.orders import Order
from warroom.diplomacy.model.phase import FIRST, Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.rules.legality import Referee
from warroom.inputs.source import Source


def tags(order: Order, result: str, reason: str) -> tuple[str, ...]:
    """The site's result, in the words of saved games."""
    if result.upper() == "SUCCEEDS" or order.action == "hold":
        return ()
    if order.action == "support" and reason.lower() == "disrupted":
        return ("cut",)
    if reason.lower().startswith("attack strength") or order.action == "retreat":
        return ("bounce",)
    return ("void",) if reason.lower().startswith("invalid") else ("failed",)


def play_season(
    chronicle: Chronicle,
    phase: Phase,
    deeds: Sequence[Deed],
    retreats: Sequence[Deed],
    place: Place,
) -> None:
    """The site shows a season's retreats with its moves, and a Winter even if nothing is due."""
    chronicle.go_on(phase, place)
    # A page with no orders is of a season that is not over, but for a Winter in which all waive.
    if deeds or (phase.season == "Winter" and not chronicle.is_idle()):
        chronicle.play(deeds, place)
    if phase.kind == "Movement" and retreats:
        chronicle.play(retreats, place)


def _deeds(source: Source, lines: Sequence[pasted.Line], position: Position) -> Iterator[Deed]:
    interpreter = Interpreter(Referee(position))
    for line in lines:
        place = _place(source, line.number)
        power = interpreter.names.power(line.power)
        order, faults, _ = interpreter.meaning(wording(line.order, interpreter.names), power)
        if order is None or power is None:
            fault = Diagnostic(
                codes.UNREADABLE_RECORD_ENTRY,
                "no power of the standard board stands above this order",
            )
            raise DamagedError(place(faults[0] if order is None else fault))
        if order.action == "build" and not order.unit.kind:
            message = "this build does not say whether it is of an army or a fleet"
            raise DamagedError(
                place(
                    Diagnostic(
                        codes.UNREADABLE_RECORD_ENTRY, message, "the game is read up to here"
                    )
                )
            )
        if not line.result and order.action != "disband":
            message = "this order has no result, so the season is not over"
            raise DamagedError(
                place(
                    Diagnostic(
                        codes.UNREADABLE_RECORD_ENTRY, message, "the game is read up to here"
                    )
                )
            )
        result = line.result or "SUCCEEDS"
        yield Deed(order, result == "SUCCEEDS", place, tags(order, result, line.reason))


def _place(source: Source, line: int) -> Place:
    return partial(place_in_text, file=source.file, line=line, text=source.lines[line - 1], index=0)


def read(source: Source) -> Game:
    seasons = sorted(pasted.seasons(source.lines), key=lambda season: season.phase)
    if not seasons and is_pasted_backstabbr(source):
        # The recogniser's clue was misleading, so let the next format try.
        message = "no order here has both a power and a result"
        raise UnrecognisedError(Diagnostic(codes.UNRECOGNISED_FILE, message, file=source.file))
    if not seasons or seasons[0].phase != FIRST:
        message = (
            "these orders from Backstabbr do not begin in Spring 1901, so the units are unknown"
        )
        remedy = "paste every season, or play them on a map with warroom diplomacy adjudicate"
        raise ReadError(Diagnostic(codes.MISSING_PHASE, message, remedy, file=source.file))
    chronicle = Chronicle(built_in.opening("standard"))
    try:
        for phase, group in groupby(seasons, lambda season: season.phase):
            (_, number, lines), *others = group
            for other in others:
                if [one[1:] for one in other.lines] != [one[1:] for one in lines]:
                    message = f"line {number} tells {phase.in_words} otherwise"
                    fault = Diagnostic(
                        codes.DUPLICATE_PHASE, message, "the game is read up to here: remove one"
                    )
                    raise DamagedError(_place(source, other.number)(fault))
            place = _place(source, number)
            position = chronicle.go_on(phase, place)
            if lines or phase != seasons[-1].phase:
                moves = [*_deeds(source, [one for one in lines if not one.is_retreat], position)]
                play_season(chronicle, phase, moves, (), place)
            if (retreats := [one for one in lines if one.is_retreat]) and chronicle.position:
                chronicle.play([*_deeds(source, retreats, chronicle.position)], place)
    except DamagedError as error:
        chronicle.faults += error.diagnostics
    return chronicle.game(None)
