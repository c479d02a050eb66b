"""A game's entry in the registry."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from warroom.inputs.formats import FormatTable, G
from warroom.interfaces.presenter import Presenter
from warroom.interfaces.records import Record


class ValueOption(NamedTuple, Generic[G]):
    """A command-line option of one game, such as `--rules 1971`.

    `apply` takes a game and the option's value, and returns the changed game. `is_file` is True if
    the value names a file that is read.
    """

    name: str
    metavar: str
    help: str
    apply: Callable[[G, str], G]
    is_file: bool = False


class FlagOption(NamedTuple, Generic[G]):
    """A command-line option of one game that takes no value, such as `--names`."""

    name: str
    help: str
    apply: Callable[[G], G]


class Plugin(NamedTuple, Generic[G]):
    """All that the rest of warroom knows about one game. `G` is the game's model of a record.

    The functions import the game's code only when they are called. `to_record` wraps a model in
    the game's public class, and `to_model` unwraps it. `samples` names the files in the game's
    `samples` folder; the demo draws the first. `with_companions` completes a game from any of some
    files that belong to it, and ignores the others.
    """

    formats: FormatTable[G]
    options: tuple[ValueOption[G] | FlagOption[G], ...]
    samples: tuple[str, ...]
    presenter: Callable[[G], Presenter]
    to_record: Callable[[G], Record]
    to_model: Callable[[Record], G]
    with_companions: Callable[[G, Sequence[str]], G] | None = None

    @property
    def name(self) -> str:
        """The name of the game's package and command, such as `globalwar`."""
        return self.formats.game

    @property
    def title(self) -> str:
        """The game's name in a sentence, such as `Global War`."""
        return self.formats.title
