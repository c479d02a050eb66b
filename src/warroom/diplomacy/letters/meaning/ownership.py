"""Deciding whose orders a message holds, and warning if it holds those of several powers."""

import os
import re
from collections.abc import Sequence

from warroom.diagnostics import codes
from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.written import Meaning, WrittenOrder, only_warning
from warroom.text.words import series


def power_in_file_name(file: str, names: Names) -> str | None:
    """Return the power in a name such as `orders/france-2.txt`, if it has exactly one."""
    words = re.findall(r"[a-z]+", os.path.basename(file).lower())
    powers = {names.power(word) for word in words} - {None}
    return powers.pop() if len(powers) == 1 else None


def powers_of(meanings: Sequence[Meaning]) -> list[str]:
    """List the powers that give orders, in the order of their first ones."""
    powers = [meaning.power for meaning in meanings if meaning.order]
    if not any(powers):
        powers = [meaning.power for meaning in meanings]
    return [power for power in dict.fromkeys(powers) if power]


def with_foreign_orders_marked(
    orders: Sequence[WrittenOrder], own_power: str | None
) -> list[WrittenOrder]:
    """Mark a sender's orders for any power but the first, and warn of each such power once."""
    marked = []
    warned = set()
    for written in orders:
        meaning = written.meaning
        power = meaning.power if meaning.order or meaning.withdrawal else None
        own_power = own_power or power
        if power and own_power and power != own_power:
            if power not in warned:
                warned.add(power)
                message = f"one sender gives orders for {own_power.title()} and {power.title()}"
                remedy = f"check that the sender may order for {power.title()}"
                remark = only_warning(codes.LETTER_FOR_TWO_POWERS, message, remedy)
                marked.append(written._replace(meaning=remark))
            written = written._replace(meaning=meaning._replace(standing="foreign"))
        marked.append(written)
    return marked


def with_no_power_warning(
    orders: Sequence[WrittenOrder], powers: Sequence[str]
) -> list[WrittenOrder]:
    """Warn, at its first order, of a letter with no heading that orders several powers' units."""
    owners = series(power.title() for power in powers)
    message = f"the letter names no power, and orders units of {owners}"
    remedy = "each is followed as an order of its owner; if that is wrong, add a power as a heading"
    first = next(written for written in orders if written.meaning.power)
    remark = only_warning(codes.LETTER_WITHOUT_POWER, message, remedy)
    return [first._replace(meaning=remark), *orders]
