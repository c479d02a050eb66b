"""Recognising a letter that was played in an earlier phase, by a fingerprint in the history."""

import re
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from warroom.diplomacy.formats.history import FINGERPRINT_LENGTH
from warroom.diplomacy.letters.grammar.seasons import take_seasons
from warroom.diplomacy.letters.message import Message
from warroom.diplomacy.letters.names import names_of
from warroom.diplomacy.letters.sections.scopes import heading_in_subject
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position


class PlayedLetters(NamedTuple):
    """A position, and the fingerprints of the letters that it was played with."""

    position: Position
    fingerprints: Sequence[str]


class OldLetter(NamedTuple):
    """The position that a message was last played from.

    `is_recent` is true if no later movement phase has been played.
    """

    position: Position
    is_recent: bool

    @property
    def phase(self) -> Phase:
        """The phase in which it was played."""
        return self.position.phase


def fingerprints_of(messages: Sequence[Message]) -> list[str]:
    """A short code for each message's words, sender and time. Its file's name does not matter."""
    codes = []
    copies: Counter[tuple[str, str]] = Counter()
    for message in messages:
        words = " ".join(word for line in message.lines for word in line.text.split())
        text = f"{message.sender}\n{message.time}\n{message.subject}\n{words}"
        copies[message.file, text] += 1
        # A player may post the same words again in a chat that shows no dates.
        if message.time is None and copies[message.file, text] > 1:
            text += f"\n{copies[message.file, text]}"
        codes.append(sha256(text.encode("utf-8", "replace")).hexdigest()[:FINGERPRINT_LENGTH])
    return codes


def old_letters(
    fingerprints: Sequence[str], played: Sequence[PlayedLetters]
) -> dict[int, OldLetter]:
    """Find the messages that were played before, by the indexes of their fingerprints."""
    by_fingerprint: dict[str, OldLetter] = {}
    is_recent = True
    for position, codes in reversed(played):
        for code in codes:
            by_fingerprint.setdefault(code, OldLetter(position, is_recent))
        if position.phase.is_movement:
            is_recent = False
    return {
        index: by_fingerprint[code]
        for index, code in enumerate(fingerprints)
        if code in by_fingerprint
    }


def bound_to_its_season(message: Message, played_in: Phase, position: Position) -> Message:
    """Return an old message, with only those orders for a position that were sent in advance."""
    if _is_out_of_date(message, played_in, position.phase):
        return message._replace(lines=[], set_aside=[])
    subject = heading_in_subject(message.subject, names_of(position.board))
    if subject.seasons or subject.purpose == "press":
        return message
    return message._replace(subject=f"{played_in.season} {played_in.year}")


def _is_out_of_date(message: Message, played_in: Phase, now: Phase) -> bool:
    """True if a message is too old for a heading with no year, such as `Spring`, to mean now."""
    years = (now.year or 0) - (played_in.year or 0)
    is_next_spring = years == 1 and now.season == "Spring" and played_in.season != "Spring"
    if years == 0 or is_next_spring:
        return False
    text = " ".join([message.subject, *(line.text for line in message.lines)])
    seasons, _ = take_seasons(re.findall(r"\w+", text.lower()))
    return not any(one.year and f"{now.year:04}".endswith(one.year) for one in seasons)
