"""Diplomacy's entry in the registry. Each function imports the game's code when it is called."""

from typing import TYPE_CHECKING

from warroom.diplomacy.formats.table import FORMATS
from warroom.interfaces.plugin import Plugin, ValueOption
from warroom.interfaces.presenter import Presenter
from warroom.interfaces.records import Record

if TYPE_CHECKING:
    from warroom.diplomacy.model.game import Game


def _presenter(game: "Game") -> Presenter:
    from warroom.diplomacy.presenter import DiplomacyPresenter

    return DiplomacyPresenter(game)


def _to_record(game: "Game") -> Record:
    from warroom.diplomacy.api import wrap_game

    return wrap_game(game)


def _to_model(record: Record) -> "Game":
    from warroom.diplomacy.api import unwrap_game

    return unwrap_game(record)


def _with_rules(game: "Game", name: str) -> "Game":
    return game.with_rules(name)


PLUGIN: "Plugin[Game]" = Plugin(
    formats=FORMATS,
    options=(
        ValueOption(
            name="rules",
            metavar="EDITION",
            help=(
                "The rules of the game: 1971, 1982, 2000, 2023, datc, dipnet, webdiplomacy or "
                "webdiplomacy-2024."
            ),
            apply=_with_rules,
        ),
    ),
    samples=("diplomacy-game.json", "diplomacy-letter.txt"),
    presenter=_presenter,
    to_record=_to_record,
    to_model=_to_model,
)
