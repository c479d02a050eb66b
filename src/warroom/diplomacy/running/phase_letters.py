"""Reading the letters for one phase of a game, with its roster and its history in mind."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TypeAlias

from warroom.diagnostics import codes
from warroom.diplomacy.letters.letter import read_messages
from warroom.diplomacy.letters.message import Line, Message
from warroom.diplomacy.letters.written import WrittenOrder, only_warning
from warroom.diplomacy.model.orders import OTHER_PHASE, Order
from warroom.diplomacy.model.phase import Phase
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.rules.legality import Referee
from warroom.diplomacy.running import repeats, roster
from warroom.diplomacy.running.repeats import PlayedLetters
from warroom.diplomacy.running.roster import Roster

# A file, a line and a column.
Place: TypeAlias = tuple[str | None, int | None, int | None]


class PhaseLetters:
    """The messages for one phase. Each is known by its index.

    With a `player`, only that power's orders are kept. `is_continuation` says that the messages
    have just been read for the phase before. The attributes are known once `read` has been called.

    Attributes:
        fingerprints: Those of the messages that this phase uses up.
        repeated_phase: If no message has new orders, the last phase that one was played in.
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
        self.repeated_phase: Phase | None = None
        self.places_in_phase: set[Place] = set()
        self.kept_together: dict[Place, set[Place]] = {}
        self._roster = players
        self._player = player
        self._is_continuation = is_continuation
        self._all_fingerprints = repeats.fingerprints_of(messages)
        self._old = repeats.old_letters(self._all_fingerprints, played)
        self._played_parts: dict[int, dict[Place, Order | None]] = {}

    def read(self, referee: Referee) -> list[WrittenOrder]:
        """List the orders that count, and the warnings."""
        found = self._read(referee, reused=())
        new = [one for one in found if one.message not in self._old]
        has_new_orders = any(one.meaning.order or one.meaning.failure for one in new)
        is_same_play = not has_new_orders and any(old.is_recent for old in self._old.values())

        unused = self._old.keys() - {one.message for one in found}
        reused = {index for index in unused if self._has_next_moves(index, referee.position)}
        if not is_same_play and not self._is_continuation:
            reused |= self._written_again(unused - reused, new, referee.position)
        if reused:
            found = self._read(referee, reused)

        if self._old and not has_new_orders and (is_same_play or not reused):
            self.repeated_phase = max(old.phase for old in self._old.values())
        used_up = {one.message for one in new} | reused
        self.fingerprints = list(dict.fromkeys(self._all_fingerprints[i] for i in sorted(used_up)))

        if not self._is_continuation:
            found += self._warnings_of_old_letters(unused, reused)
        if self._player:
            found = self._of_player(found, self._player)
        self._note_places(found)
        return found

    def _read(self, referee: Referee, reused: Collection[int]) -> list[WrittenOrder]:
        """Read all the messages. Unless it is `reused`, an old one is bound to its own season."""
        prepared = []
        for index, message in enumerate(self.messages):
            if index in self._old and index not in reused:
                played_in = self._old[index].phase
                message = repeats.bound_to_its_season(message, played_in, referee.position)
            prepared.append(roster.signed_by_power(message, self._roster))
        found = read_messages(referee, prepared)
        if self._roster:
            found = list(roster.counted_orders(found, self.messages, self._roster))
        return [one for one in found if self._is_news(one, referee.position, reused)]

    def _is_news(self, written: WrittenOrder, now: Position, reused: Collection[int]) -> bool:
        """False for a part of an old message that was played or reported in its own phase."""
        old = self._old.get(written.message)
        if old is None or (written.message in reused and old.phase.kind == now.phase.kind):
            return True
        if not _is_in_phase(written):
            return False
        played = self._played_part(written.message)
        if _place(written) not in played:
            return True
        # A move's list of retreats has the same place as the move, which is not itself a retreat.
        order, earlier = written.meaning.order, played[_place(written)]
        if not old.phase.is_movement or order is None or earlier is None:
            return False
        return order.target is None or order.target != earlier.target

    def _read_alone(self, index: int, position: Position) -> list[WrittenOrder]:
        message = roster.signed_by_power(self.messages[index], self._roster)
        return read_messages(Referee(position), [message])

    def _played_part(self, index: int) -> dict[Place, Order | None]:
        """An old message's orders for the phase it was played in. An unreadable one is None."""
        if index not in self._played_parts:
            found = filter(_is_in_phase, self._read_alone(index, self._old[index].position))
            self._played_parts[index] = {_place(one): one.meaning.order for one in found}
        return self._played_parts[index]

    def _has_next_moves(self, index: int, now: Position) -> bool:
        """True if a message for the last retreats or builds also has the moves that follow."""
        old = self._old[index]
        if old.phase.is_movement or not old.is_recent or not now.phase.is_movement:
            return False
        played = self._played_part(index)
        orders = _orders(one for one in self._read_alone(index, now) if _place(one) not in played)
        return bool(orders) and (self._is_continuation or _have_their_units(orders, now))

    def _written_again(
        self, unused: Collection[int], new: Sequence[WrittenOrder], now: Position
    ) -> set[int]:
        """Find the messages that seem old, but may be new ones with the same words and no date."""
        newly_ordered = {(order.unit.power, order.unit.province) for order in _orders(new)}
        likely = set()
        for index in unused:
            if self.messages[index].time is None and self._old[index].phase.kind == now.phase.kind:
                orders = _orders(self._read_alone(index, now))
                units = {(order.unit.power, order.unit.province) for order in orders}
                if orders and _have_their_units(orders, now) and units.isdisjoint(newly_ordered):
                    likely.add(index)

        # A file with a message that is surely old is a log, and is old down to its first new one.
        logs = {self.messages[index].file for index in self._old.keys() - likely}
        with_new_orders = {one.message for one in new}
        for index, message in enumerate(self.messages):
            if index in with_new_orders:
                logs.discard(message.file)
            elif message.file in logs:
                likely.discard(index)
        return likely

    def _warnings_of_old_letters(
        self, unused: set[int], reused: set[int]
    ) -> Iterator[WrittenOrder]:
        """Yield a warning for each old message that is followed, and one for those skipped."""
        files_with_skipped = set()
        for index in sorted(unused):
            message = self.messages[index]
            phase = self._old[index].phase.in_words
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

    def _note_places(self, found: Sequence[WrittenOrder]) -> None:
        groups: dict[tuple[int, str], set[Place]] = {}
        for one in found:
            if _is_in_phase(one):
                self.places_in_phase.add(_place(one))
            elif one.meaning.failure:
                group = groups.setdefault((one.message, one.meaning.failure.cause), set())
                group.add(_place(one))
                self.kept_together[_place(one)] = group


def _place(written: WrittenOrder) -> Place:
    return written.file, written.line, written.start + 1


def _orders(found: Iterable[WrittenOrder]) -> list[Order]:
    return [one.meaning.order for one in found if one.meaning.order]


def _have_their_units(orders: Sequence[Order], position: Position) -> bool:
    """True if each unit that is ordered is where its order says."""
    units = position.dislodged if position.phase.is_retreat else position.units
    present = {(unit.power, unit.province) for unit in units}
    return all(
        order.action in ("build", "waive") or (order.unit.power, order.unit.province) in present
        for order in orders
    )


def _is_in_phase(written: WrittenOrder) -> bool:
    """True for an order that is meant for this phase, even one that cannot be read."""
    failure = written.meaning.failure
    if failure:
        return not failure.cause.startswith(OTHER_PHASE)
    return written.meaning.order is not None
