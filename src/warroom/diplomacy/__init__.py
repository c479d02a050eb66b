"""Diplomacy: boards, positions, games and their adjudication."""

from importlib import import_module
from typing import TYPE_CHECKING

from warroom.diplomacy.board import Board, Province
from warroom.diplomacy.game import Game, Message, Turn
from warroom.diplomacy.opening import start
from warroom.diplomacy.orders import Result
from warroom.diplomacy.phase import Phase
from warroom.diplomacy.position import Position
from warroom.diplomacy.unit import Unit

__all__ = [
    "Board",
    "Game",
    "Message",
    "Outcome",
    "Phase",
    "Position",
    "Province",
    "Result",
    "Turn",
    "Unit",
    "adjudicate",
    "legal_orders",
    "start",
]

if TYPE_CHECKING:
    from warroom.diplomacy.adjudication import Outcome, adjudicate
    from warroom.diplomacy.play.legal_orders import legal_orders
else:
    # Drawing a map needs none of the rules, so they are loaded when they are first asked for.
    _RULES = {
        "Outcome": "adjudication",
        "adjudicate": "adjudication",
        "legal_orders": "play.legal_orders",
    }

    def __getattr__(name: str) -> object:
        if name not in _RULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_RULES[name]}"), name)
