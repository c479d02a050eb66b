"""The base class of public positions, which lets one be rendered without its record."""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar

from warroom.inputs.formats import GameModel


class DrawablePosition:
    """A position that `warroom.render` and Jupyter can draw. A subclass defines `_as_game`."""

    __slots__ = ()

    # No game may import the outputs, so `warroom.api` supplies this with `draw_in_notebooks_with`.
    _render_svg: ClassVar[Callable[[GameModel], str]]

    @abstractmethod
    def _as_game(self) -> GameModel:
        """The model of a record that has only this position."""

    def _repr_svg_(self) -> str:
        return DrawablePosition._render_svg(self._as_game())


def as_game(position: DrawablePosition) -> GameModel:
    """The model of a record that has only this position."""
    return position._as_game()


def draw_in_notebooks_with(render_svg: Callable[[GameModel], str]) -> None:
    """Set the function that gives Jupyter the picture of a position."""
    DrawablePosition._render_svg = render_svg
