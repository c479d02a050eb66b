"""Diplomacy: boards, positions, games and their adjudication."""

from typing import TYPE_CHECKING

__all__ = [
    "AmbiguousOrderError",
    "Board",
    "Game",
    "IllegalOrderError",
    "MalformedOrderError",
    "Message",
    "Order",
    "Outcome",
    "Phase",
    "Position",
    "Province",
    "Result",
    "Turn",
    "Unit",
    "adjudicate",
    "legal_orders",
    "load",
    "load_all",
    "loads",
    "start",
]

if TYPE_CHECKING:
    from warroom.diplomacy.api import (
        AmbiguousOrderError,
        Board,
        Game,
        IllegalOrderError,
        MalformedOrderError,
        Message,
        Order,
        Outcome,
        Phase,
        Position,
        Province,
        Result,
        Turn,
        Unit,
        adjudicate,
        legal_orders,
        load,
        load_all,
        loads,
        start,
    )
else:
    # The registry imports this package for its plugin. The names above are imported on first use,
    # so that opening a file of another game does not load this one.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from warroom.diplomacy import api

        # Once a name is here, using it no longer comes through this function.
        globals()[name] = value = vars(api)[name]
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
