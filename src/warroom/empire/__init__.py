"""Empire: the sector dumps of Amiga Empire and of Wolfpack."""

from typing import TYPE_CHECKING

__all__ = [
    "AmigaSector",
    "Delivery",
    "Exchange",
    "Game",
    "Position",
    "Sector",
    "WolfpackSector",
    "load",
    "load_all",
    "loads",
]

if TYPE_CHECKING:
    from warroom.empire.api import (
        AmigaSector,
        Delivery,
        Exchange,
        Game,
        Position,
        Sector,
        WolfpackSector,
        load,
        load_all,
        loads,
    )
else:
    # The registry imports this package for its plugin. The names above are imported on first use,
    # so that opening a file of another game does not load this one.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from warroom.empire import api

        return vars(api)[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
