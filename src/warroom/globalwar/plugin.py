"""Global War's entry in the registry. Each function imports the game's code when it is called."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from warroom.globalwar.formats.table import FORMATS
from warroom.interfaces.plugin import FlagOption, Plugin, ValueOption
from warroom.interfaces.presenter import Presenter
from warroom.interfaces.records import Record

if TYPE_CHECKING:
    from warroom.globalwar.reconstruction.game import Game


def _presenter(game: "Game") -> Presenter:
    from warroom.globalwar.presenter import GlobalWarPresenter

    return GlobalWarPresenter(game)


def _to_record(game: "Game") -> Record:
    from warroom.globalwar import api

    return api.Game(game)


def _to_model(record: Record) -> "Game":
    from warroom.globalwar.api import unwrap_game

    return unwrap_game(record)


def _with_data(game: "Game", file: str) -> "Game":
    from warroom.globalwar.formats.extra_files import with_data

    return with_data(game, file)


def _with_companions(game: "Game", files: Sequence[str]) -> "Game":
    from warroom.globalwar.formats.extra_files import with_fitting_data

    return with_fitting_data(game, files)


def _with_board(game: "Game", file: str) -> "Game":
    from warroom.globalwar.formats.extra_files import with_board

    return with_board(game, file)


def _with_names(game: "Game") -> "Game":
    return game.with_names(True)


PLUGIN: "Plugin[Game]" = Plugin(
    formats=FORMATS,
    options=(
        ValueOption(
            name="data",
            metavar="FILE",
            help="The data file that goes with the log.",
            apply=_with_data,
            is_file=True,
        ),
        ValueOption(
            name="board",
            metavar="FILE",
            help="A map to use as the board.",
            apply=_with_board,
            is_file=True,
        ),
        FlagOption(name="names", help="Show names that the game hides.", apply=_with_names),
    ),
    samples=("globalwar-game.log", "globalwar-game.dat"),
    presenter=_presenter,
    to_record=_to_record,
    to_model=_to_model,
    with_companions=_with_companions,
)
