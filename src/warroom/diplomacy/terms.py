"""How a game on a board begins, builds and ends."""

from typing import Literal, NamedTuple, TypeAlias, get_args

Builds: TypeAlias = Literal["home centres", "any centre", "any centre while a home centre is owned"]
BUILDS: tuple[Builds, ...] = get_args(Builds)


class Terms(NamedTuple):
    """None is what a board does not state. In `ports`, a fleet convoys as if it were at sea."""

    first_year: int | None = None
    victory: int | None = None
    builds: Builds = "home centres"
    ports: frozenset[str] = frozenset()

    @property
    def first_phase(self) -> str:
        return f"S{self.first_year or 1901:04}M"
