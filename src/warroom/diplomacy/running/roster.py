"""Keeping each message to the power of its sender, as the `Player` lines of a game file say."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from warroom.diagnostics import codes
from warroom.diplomacy.formats.settings import sender_key
from warroom.diplomacy.letters.message import Message
from warroom.diplomacy.letters.written import Meaning, WrittenOrder, only_warning
from warroom.text.words import quoted, series

# The powers of each mail address or chat name.
Roster: TypeAlias = Mapping[str, Sequence[str]]


def split_at_players(messages: Sequence[Message], roster: Roster) -> Iterator[Message]:
    """Divide a text file into posts at each line that begins like `dov:`, if Dov is a player."""
    for message in messages:
        if message.medium != "text" or not roster:
            yield message
            continue
        post = message._replace(lines=[])
        for line in message.lines:
            name, colon, rest = line.text.partition(":")
            if colon and sender_key(name) in roster:
                if any(one.text.strip() for one in post.lines) or post.set_aside:
                    yield post
                post = Message(message.file, "chat", [], [], name.strip())
                # Spaces keep the columns of diagnostics true.
                line = line._replace(text=" " * len(name + colon) + rest)
            post.lines.append(line)
        yield post


def powers_of_sender(message: Message, roster: Roster) -> Sequence[str]:
    """The powers that a message's sender plays."""
    return roster.get(sender_key(message.sender or ""), ())


def signed_by_power(message: Message, roster: Roster) -> Message:
    """Give a message its player's power as its sender, so that it needs no heading."""
    powers = powers_of_sender(message, roster)
    return message._replace(sender=powers[0]) if len(powers) == 1 else message


def counted_orders(
    found: Sequence[WrittenOrder], messages: Sequence[Message], roster: Roster
) -> Iterator[WrittenOrder]:
    """Yield what counts, with a warning in place of each sender's orders for another power."""
    listed = {power for powers in roster.values() for power in powers}
    warned = set()
    for written in found:
        message = messages[written.message]
        own_powers = powers_of_sender(message, roster)
        power = written.meaning.power
        is_two_power_warning = any(
            one.code == codes.LETTER_FOR_TWO_POWERS for one in written.meaning.diagnostics
        )
        if is_two_power_warning:
            continue
        if power is None or power in own_powers:
            # A stranger's unreadable line is not an error in anybody's orders.
            if own_powers or message.sender is None or not written.meaning.failure:
                yield written._replace(meaning=_at_full_standing(written))
        elif message.sender is None and power not in listed:
            yield written
        elif (written.message, power) not in warned:
            warned.add((written.message, power))
            yield written._replace(meaning=_refusal(message, power, own_powers))


def _at_full_standing(written: WrittenOrder) -> Meaning:
    meaning = written.meaning
    return meaning._replace(standing="full") if meaning.standing == "foreign" else meaning


def _refusal(message: Message, power: str, own_powers: Sequence[str]) -> Meaning:
    remedy = f"if it is from {power.title()}'s player, add the sender to that 'Player:' line"
    if own_powers:
        reason = f"its sender plays {series(map(str.title, own_powers))}"
    elif message.sender:
        reason = f"its sender, {quoted(message.sender)}, has no 'Player:' line"
    else:
        reason = "it does not say who sent it"
        remedy = "begin it with a line such as 'From: france@example.org'"
    text = f"this message's orders for {power.title()} are not followed, because {reason}"
    return only_warning(codes.SENDER_NOT_IN_ROSTER, text, remedy)
