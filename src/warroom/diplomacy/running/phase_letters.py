"""Reading the letters for one phase of a game, with its roster and its history in mind."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from warroom.diagnostics import codes
from warroom.diplomacy.letters.letter import read_messages
from warroom.diplomacy.letters.message import Line, Message
from warroom.diplomacy.letters.written import WrittenOrder, only_warning
from warroom.diplomacy.model.orders import OTHER_PHASE
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.running import repeats, roster
from warroom.diplomacy.running.repeats import PlayedLetters
from warroom.diplomacy.running.roster import Roster

# A file, a line and a column.
Place: TypeAlias = tuple[str | None, int | None, int | None]


class PhaseLetters:
    """The messages for one phase. The attributes below are known once `read` has been called.

    `is_continuation` says that the messages have just been read for the phase before.

    Attributes:
        fingerprints: Those of the messages that have orders, for this phase or another.
        are_all_old: True if each of those messages was played before.
        last_played: The latest phase in which one of them was first played.
        places_in_phase: The place of each order that is for this phase.
        kept_together: For the place of any other order, those of all that share its warning.
    """

    def __init__(
        self,
        messages: Sequence[Message],
        players: Roster,
        played: Sequence[PlayedLetters],
        player: str | None = None,
        is_continuation: bool = False,
    ) -> None:
        self.messages = messages
        self.fingerprints: list[str] = []
        self.are_all_old = False
        self.last_played: Phase | None = None
        self.places_in_phase: set[Place] = set()
        self.kept_together: dict[Place, set[Place]] = {}
        self._roster = players
        self._player = player
        self._is_continuation = is_continuation
        # For each message that was played before, by its index, the phase in which it was.
        self._old: dict[int, Phase] = {}
        for index, message in enumerate(messages):
            if phase := repeats.phase_first_played(message, played):
                self._old[index] = phase

    def read(self, referee: Referee) -> list[WrittenOrder]:
        """List the orders that count, and the warnings."""
        found = self._read(referee, self._old)
        with_orders = {one.message for one in found if one.meaning.order or one.meaning.failure}
        codes_of_messages = [repeats.fingerprint(self.messages[i]) for i in sorted(with_orders)]
        self.fingerprints = list(dict.fromkeys(codes_of_messages))
        self.are_all_old = with_orders <= self._old.keys()
        self.last_played = max((self._old[i] for i in with_orders & self._old.keys()), default=None)

        unused = (with_orders & self._old.keys()) - {
            one.message for one in found if _is_in_phase(one)
        }
        reused = set()
        if not self._is_continuation:
            reused = {index for index in unused if self._may_be_meant_again(index, referee)}
        if reused:
            found = self._read(referee, {i: self._old[i] for i in self._old.keys() - reused})

        # What else an old message has was reported when it was played.
        old = self._old.keys() - reused
        found = [one for one in found if one.message not in old or _is_in_phase(one)]
        if not self._is_continuation:
            found += self._warnings_of_old_letters(unused, reused)
        if self._player:
            found = self._of_player(found, self._player)
        self._note_places(found)
        return found

    def _note_places(self, found: Sequence[WrittenOrder]) -> None:
        groups: dict[tuple[int, str], set[Place]] = {}
        for one in found:
            place = (one.file, one.line, one.start + 1)
            if _is_in_phase(one):
                self.places_in_phase.add(place)
            elif one.meaning.failure:
                group = groups.setdefault((one.message, one.meaning.failure.cause), set())
                group.add(place)
                self.kept_together[place] = group

    def _read(self, referee: Referee, old: dict[int, Phase]) -> list[WrittenOrder]:
        prepared = []
        for index, message in enumerate(self.messages):
            if index in old:
                message = repeats.bound_to(message, old[index])
            prepared.append(roster.signed_by_power(message, self._roster))
        found = read_messages(referee, prepared)
        if self._roster:
            return list(roster.counted_orders(found, self.messages, self._roster))
        return found

    def _may_be_meant_again(self, index: int, referee: Referee) -> bool:
        """True if an old message may be meant for this phase too: its units are where it says."""
        message = self.messages[index]
        if not referee.position.phase.is_movement:
            return False
        # A message with no date may be a new one with the same words, if other letters are new.
        if self._old[index].is_movement and (message.time is not None or self.are_all_old):
            return False
        found = read_messages(referee, [roster.signed_by_power(message, self._roster)])
        orders = [one.meaning.order for one in found if one.meaning.order]
        present = {(unit.power, unit.province) for unit in referee.position.units}
        return bool(orders) and all(
            (one.unit.power, one.unit.province) in present for one in orders
        )

    def _warnings_of_old_letters(
        self, unused: set[int], reused: set[int]
    ) -> Iterator[WrittenOrder]:
        """Yield a warning for each old message that is followed, and one for those skipped."""
        files_with_skipped = set()
        for index in sorted(unused):
            message = self.messages[index]
            phase = self._old[index].in_words
            if index in reused:
                text = f"this letter was also played in {phase}, and is assumed to be meant again"
                remedy = "if it is not, undo this phase and leave the letter out"
            elif message.file not in files_with_skipped:
                files_with_skipped.add(message.file)
                text = f"this letter was played in {phase}, so it is skipped"
                remedy = "any other letter that was played before is skipped too"
            else:
                continue
            first = next((line for line in message.lines if line.text.strip()), Line(1, ""))
            meaning = only_warning(codes.LETTER_PLAYED_BEFORE, text, remedy)
            yield WrittenOrder(meaning, message.file, first.number, first.text, message=index)

    def _of_player(self, found: Sequence[WrittenOrder], player: str) -> list[WrittenOrder]:
        """Keep a power's orders, and the warnings about the messages that are only that power's."""
        powers: dict[int, set[str]] = {}
        for index, message in enumerate(self.messages):
            powers[index] = set(roster.powers_of_sender(message, self._roster))
        for one in found:
            if one.meaning.power:
                powers[one.message].add(one.meaning.power)
        if len(self.messages) == 1:
            # Somebody who checks a single letter for a power has written it.
            powers[0] = powers[0] or {player}

        def is_own(one: WrittenOrder) -> bool:
            return one.meaning.power == player or powers[one.message] == {player}

        return list(filter(is_own, found))


def _is_in_phase(written: WrittenOrder) -> bool:
    """True for an order that is meant for this phase, even one that cannot be read."""
    failure = written.meaning.failure
    if failure:
        return not failure.cause.startswith(OTHER_PHASE)
    return written.meaning.order is not None
