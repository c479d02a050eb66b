"""Global War: logs, data files, positions and odds."""

from typing import TYPE_CHECKING

__all__ = [
    "Country",
    "Game",
    "Odds",
    "Position",
    "events",
    "load",
    "load_all",
    "loads",
    "odds",
]

if TYPE_CHECKING:
    from warroom.globalwar import events
    from warroom.globalwar.api import Country, Game, Odds, Position, load, load_all, loads, odds
else:
    # The registry imports this package for its plugin. The names above are imported on first use,
    # so that opening a file of another game does not load this one.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name == "events":
            # `from warroom.globalwar import events` would call this function again.
            import warroom.globalwar.events as events

            return events
        from warroom.globalwar import api

        return vars(api)[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
