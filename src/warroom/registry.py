"""The list of games. It imports only each game's plugin, which imports the rest when needed."""

from typing import Any

from warroom.diplomacy.plugin import PLUGIN as DIPLOMACY
from warroom.empire.plugin import PLUGIN as EMPIRE
from warroom.globalwar.plugin import PLUGIN as GLOBAL_WAR
from warroom.inputs.formats import GameModel, readable_names
from warroom.interfaces.plugin import Plugin
from warroom.interfaces.presenter import Presenter

_PLUGINS: list[Plugin[Any]] = [DIPLOMACY, GLOBAL_WAR, EMPIRE]

GAMES = {plugin.name: plugin for plugin in _PLUGINS}
FORMAT_TABLES = [plugin.formats for plugin in _PLUGINS]
READABLE_FORMATS = readable_names(FORMAT_TABLES)


def present(game: GameModel) -> Presenter:
    """The presenter for a record of any game."""
    return GAMES[game.game].presenter(game)


def read_sample(game: str, name: str) -> bytes:
    """The content of one of the sample files that are installed with a game."""
    import pkgutil

    return pkgutil.get_data(f"warroom.{game}", f"samples/{name}") or b""
