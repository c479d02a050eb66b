"""Playing a game's next phase, or several phases, from the players' letters."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.adjudication import adjudicate_written
from warroom.diplomacy.formats import history
from warroom.diplomacy.formats.game_file import GameFile
from warroom.diplomacy.letters.message import Message
from warroom.diplomacy.model.game import EDITS_KEY
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.reports.receipt import missing_powers
from warroom.diplomacy.reports.results import PhaseReport, result_sections, results_heading
from warroom.diplomacy.running.document import INDENT
from warroom.diplomacy.running.phase_letters import PhaseLetters
from warroom.diplomacy.running.repeats import PlayedLetters
from warroom.diplomacy.running.roster import split_at_players
from warroom.text.words import count

_FINGERPRINTS_PER_LINE = 6


class PlayedPhase(NamedTuple):
    """A phase that has been played in memory. `objection` is a reason not to save it."""

    report: PhaseReport
    diagnostics: Sequence[Diagnostic]
    letters: PhaseLetters
    objection: Diagnostic | None = None


def refusal(reason: str, remedy: str | None) -> Diagnostic:
    """The error for a command that leaves the game as it was."""
    return Diagnostic(codes.GAME_NOT_CHANGED, f"the game is not changed, because {reason}", remedy)


def try_phase(game: GameFile, messages: Sequence[Message], player: str | None) -> PlayedPhase:
    """Play the next phase in memory. With a `player`, only that power's letters are read."""
    messages = list(split_at_players(messages, game.settings.roster))
    letters = PhaseLetters(messages, game.settings.roster, _played_letters(game), player)
    return _play(game, game.position, letters)


def play(
    game: GameFile, messages: Sequence[Message], until: Phase | None, force: bool
) -> list[PlayedPhase]:
    """Play the next phase, or each phase before `until`. It stops at the first objection."""
    position = game.position
    if until is not None and until <= position.phase:
        remedy = "--until names the phase to stop at, which is not played"
        raise WarroomError(refusal(f"it has reached {position.phase.in_words} already", remedy))

    messages = list(split_at_players(messages, game.settings.roster))
    played_letters = _played_letters(game)
    phases: list[PlayedPhase] = []
    while True:
        letters = PhaseLetters(messages, game.settings.roster, played_letters, None, bool(phases))
        played = _play(game, position, letters)
        objection = _objection(played, is_combined=until is not None, force=force)
        phases.append(played._replace(objection=objection))

        played_letters.append(PlayedLetters(position, letters.fingerprints))
        position = played.report.after
        if objection or until is None or position.phase >= until:
            return phases


def _played_letters(game: GameFile) -> list[PlayedLetters]:
    played = []
    for before, entry in zip(game.positions, game.entries[1:], strict=False):
        if not entry.is_edit:
            played.append(PlayedLetters(before, entry.letters))
    return played


def _play(game: GameFile, position: Position, letters: PhaseLetters) -> PlayedPhase:
    after, results, diagnostics = adjudicate_written(position, letters.read, game.rules)
    last_turn = game.game.turns[-1]
    edits = last_turn.extra.get(EDITS_KEY, ()) if position is last_turn.position else ()
    report = PhaseReport(position, after, results, game.rules, game.settings.name, edits)
    return PlayedPhase(report, diagnostics, letters)


def _objection(played: PlayedPhase, is_combined: bool, force: bool) -> Diagnostic | None:
    """Return the reason why a phase should not be saved, if there is one."""
    phase = played.report.before.phase
    letters = played.letters
    has_orders = any(result.is_followed for result in played.report.results)

    is_complete = has_orders and not missing_powers(played.report)
    if letters.repeated_phase and not (is_complete or is_combined):
        reason = f"these letters were played in {letters.repeated_phase.in_words}"
        remedy = (
            f"head new orders with '{phase.season} {phase.year}'; use --until to play conditional "
            "orders, or give no letters if nobody has sent any"
        )
        return replace(refusal(reason, remedy), code=codes.LETTER_PLAYED_BEFORE)
    if force:
        return None
    if unreadable := errors(played.diagnostics):
        remedy = "correct the letters, or use --force to play without those orders"
        return refusal(f"{count(len(unreadable), 'order')} cannot be read", remedy)
    needs_orders = phase.is_movement or not is_combined
    if letters.messages and needs_orders and not has_orders:
        remedy = "use --force to play the phase without any"
        return refusal(f"the letters have no orders for {phase.in_words}", remedy)
    return None


def diagnostics_of(phases: Sequence[PlayedPhase]) -> list[Diagnostic]:
    """List the diagnostics of some phases once each, without those that another phase answers."""
    in_phase = {place for played in phases for place in played.letters.places_in_phase}
    by_place: dict[object, Diagnostic] = {}
    for played in phases:
        for one in played.diagnostics:
            place = (one.file, one.line, one.column)
            is_answered = not in_phase.isdisjoint(played.letters.kept_together.get(place, ()))
            if not (is_answered and one.code == codes.LETTER_FOR_OTHER_SEASON):
                by_place.setdefault((one.code, place), one)
    return list(by_place.values())


def history_entry(played: PlayedPhase, is_combined: bool) -> list[str]:
    """The lines that record a phase in the history."""
    lines = []
    for power, results in result_sections(played.report, in_sentences=False).items():
        lines += [power, *(INDENT + result for result in results)]
    fingerprints = played.letters.fingerprints
    for start in range(0, len(fingerprints), _FINGERPRINTS_PER_LINE):
        some = fingerprints[start : start + _FINGERPRINTS_PER_LINE]
        lines.append(" ".join([history.LETTERS_KEY, *some]))
    if is_combined:
        lines.append(history.COMBINED)
    return [results_heading(played.report), *(INDENT + line for line in lines)]
