"""Recognising a letter that was played in an earlier phase, by a fingerprint in the history."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from warroom.diplomacy.letters.message import Message
from warroom.diplomacy.model.phase import Phase

_FINGERPRINT_LENGTH = 10


class PlayedLetters(NamedTuple):
    """The fingerprints of the letters that a phase was played from."""

    phase: Phase
    fingerprints: Sequence[str]


def fingerprint(message: Message) -> str:
    """A short code for a message's words, sender and time. Its file's name does not matter."""
    words = " ".join(word for line in message.lines for word in line.text.split())
    text = f"{message.sender}\n{message.time}\n{message.subject}\n{words}"
    return sha256(text.encode("utf-8", "replace")).hexdigest()[:_FINGERPRINT_LENGTH]


def phase_first_played(message: Message, played: Sequence[PlayedLetters]) -> Phase | None:
    """Return the phase in which a message was first played, or None if it is new.

    A player may well write the same words again in a later year. So a message with no date is
    looked for only from the last movement phase on.
    """
    first = 0
    if message.time is None:
        movements = [index for index, one in enumerate(played) if one.phase.is_movement]
        first = max(movements, default=0)
    code = fingerprint(message)
    return next((one.phase for one in played[first:] if code in one.fingerprints), None)


def bound_to(message: Message, phase: Phase) -> Message:
    """Return a message whose orders are for a phase's season, unless a heading names another."""
    return message._replace(subject=f"{phase.season} {phase.year}")
