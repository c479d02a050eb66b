"""The rules that a variant's board may change: how a game on it begins, builds and ends."""

from typing import Literal, NamedTuple, TypeAlias, get_args

Builds: TypeAlias = Literal["home centres", "any centre", "any centre while a home centre is owned"]
BUILDS: tuple[Builds, ...] = get_args(Builds)


class VariantRules(NamedTuple):
    """The rules that a board states. None is a rule that it leaves at the usual value.

    `victory` is the number of centres that wins, and `builds` is where a power may build. A fleet
    in one of the `ports` convoys as if it were at sea.
    """

    first_year: int | None = None
    victory: int | None = None
    builds: Builds = "home centres"
    ports: frozenset[str] = frozenset()

    @property
    def first_phase(self) -> str:
        """The Spring movement of the first year."""
        return f"S{self.first_year or 1901:04}M"
