"""Finding a place on a board by what somebody calls it."""

import re
from collections.abc import Mapping
from typing import Protocol, TypeVar

from warroom.core.diagnostics import Diagnostic
from warroom.core.errors import WarroomError
from warroom.core.words import closest, quoted, series


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_Place = TypeVar("_Place", bound=_Named)


def folded(name: str) -> str:
    return re.sub(r"^the |\W", "", name.casefold())


def find_place(name: str, spellings: Mapping[str, _Place], noun: str, code: str) -> _Place:
    """The place with this one of the `folded` spellings, or the only one that begins so."""
    wanted = folded(name)
    if wanted in spellings:
        return spellings[wanted]
    places = {place for known, place in spellings.items() if wanted and known.startswith(wanted)}
    if len(places) == 1:
        return places.pop()
    if places:
        meanings = series(sorted(place.name for place in places), "or", most=8)
        message, remedy = f"{quoted(name)} could be {meanings}", "write more of the name"
    else:
        message = f"the board has no {noun} {quoted(name)}"
        match = closest(wanted, spellings)
        remedy = (
            f"did you mean {spellings[match].name}?" if match else "use a name that is on the map"
        )
    raise WarroomError(Diagnostic(code, message, remedy))
