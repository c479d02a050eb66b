"""Matching what a person typed to the name of a place, a player or a field."""

import re
from collections.abc import Mapping
from typing import Protocol, TypeVar

from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.text.words import closest, quoted, series


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_T = TypeVar("_T")
_NamedT = TypeVar("_NamedT", bound=_Named)


def folded(name: str) -> str:
    """A name for comparing: in lower case, without spaces, punctuation or a leading `the`."""
    return re.sub(r"^the |\W", "", name.casefold())


def starting_with(beginning: str, names: Mapping[str, _T]) -> list[_T]:
    """The values of the names that start with `beginning`, each once. An empty one matches none."""
    if not beginning:
        return []
    values = [value for name, value in names.items() if name.startswith(beginning)]
    return list(dict.fromkeys(values))


def match_name(wanted: str, names: Mapping[str, _T]) -> list[_T]:
    """The value of exactly this name, or else the values of all the names that start with it."""
    if wanted in names:
        return [names[wanted]]
    return starting_with(wanted, names)


def find_place(name: str, spellings: Mapping[str, _NamedT], noun: str, code: str) -> _NamedT:
    """The one place that a name or its beginning means. The keys of `spellings` are `folded`.

    Raises WarroomError with `code` if the name is unknown or ambiguous. `noun` is the game's word
    for a place.
    """
    wanted = folded(name)
    places = match_name(wanted, spellings)
    if len(places) == 1:
        return places[0]

    if places:
        meanings = series(sorted(place.name for place in places), "or", most=8)
        message = f"{quoted(name)} could be {meanings}"
        raise WarroomError(Diagnostic(code, message, "write more of the name"))

    if match := closest(wanted, spellings):
        remedy = f"did you mean {spellings[match].name}?"
    else:
        remedy = "use a name that is on the map"
    raise WarroomError(Diagnostic(code, f"the board has no {noun} {quoted(name)}", remedy))
