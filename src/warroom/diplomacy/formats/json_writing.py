"""The parts of a saved game that are written alike in warroom's own JSON and in dipnet files."""

from collections.abc import Iterable
from typing import Any

from warroom.diplomacy.model.game import Message, Turn
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import Unit


def units_by_power(units: Iterable[Unit]) -> dict[str, list[str]]:
    """The units of each power that has any, written like `A PAR`."""
    by_power: dict[str, list[str]] = {}
    for unit in units:
        by_power.setdefault(unit.power, []).append(str(unit))
    return by_power


def retreats_by_power(position: Position) -> dict[str, dict[str, list[str] | None]]:
    """Where each dislodged unit may retreat, by power and then by unit. None means unknown."""
    by_power: dict[str, dict[str, list[str] | None]] = {}
    for unit, retreats in position.dislodged.items():
        by_unit = by_power.setdefault(unit.power, {})
        by_unit[str(unit)] = None if retreats is None else list(retreats)
    return by_power


def _message_dict(message: Message) -> dict[str, Any]:
    return {
        "sender": message.sender,
        "recipient": message.recipient,
        "time_sent": message.time_sent,
        "phase": message.phase,
        "message": message.message,
        **message.extra,
    }


def activity_dict(turn: Turn) -> dict[str, Any]:
    """What the players did in a turn: its `orders`, `results` and `messages`."""
    return {
        "orders": turn.orders,
        "results": turn.results,
        "messages": [_message_dict(message) for message in turn.messages],
    }
