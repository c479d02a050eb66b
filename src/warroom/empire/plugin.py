"""Empire's entry in the registry. Each function imports the game's code when it is called."""

from typing import TYPE_CHECKING

from warroom.empire.formats.table import FORMATS
from warroom.interfaces.plugin import Plugin, ValueOption
from warroom.interfaces.presenter import Presenter
from warroom.interfaces.records import Record

if TYPE_CHECKING:
    from warroom.empire.model.game import Game


def _presenter(game: "Game") -> Presenter:
    from warroom.empire.presenter import EmpirePresenter

    return EmpirePresenter(game)


def _to_record(game: "Game") -> Record:
    from warroom.empire.api import wrap_game

    return wrap_game(game)


def _to_model(record: Record) -> "Game":
    from warroom.empire.api import unwrap_game

    return unwrap_game(record)


def _with_world(game: "Game", size: str) -> "Game":
    return game.with_world(size)


def _with_sectors(game: "Game", selection: str) -> "Game":
    return game.with_sectors(selection)


PLUGIN: "Plugin[Game]" = Plugin(
    formats=FORMATS,
    options=(
        ValueOption(
            name="world",
            metavar="SIZE",
            help="The world's size, such as 64 or 128x64.",
            apply=_with_world,
        ),
        ValueOption(
            name="sectors",
            metavar="SECTORS",
            help="Keep only these sectors, as in -2:2,-1:2?eff>30.",
            apply=_with_sectors,
        ),
    ),
    samples=("empire-amiga.txt",),
    presenter=_presenter,
    to_record=_to_record,
    to_model=_to_model,
)
