"""Reading a file that must be of Diplomacy, when no other game's recognisers have seen it first."""

import re

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, UnrecognisedError
from warroom.diplomacy.formats.table import FORMATS
from warroom.diplomacy.model.game import Game
from warroom.inputs.reading import GameReader
from warroom.inputs.source import Source

_WORLD_MAP_KEY = r"(?i)key:\s+global\swar"


class DiplomacyReader(GameReader[Game]):
    """Reads only Diplomacy's formats."""

    def __init__(self, format: str | None) -> None:
        super().__init__([FORMATS], format)

    def read(self, source: Source) -> Game:
        try:
            return super().read(source)
        except (DamagedError, UnrecognisedError):
            # Both games draw the same boxes, so a world map may look like a damaged one.
            if not re.search(_WORLD_MAP_KEY, source.text):
                raise
        message = "this is a map of Global War, and not of Diplomacy"
        remedy = "read it with globalwar.load or warroom.load"
        raise UnrecognisedError(
            Diagnostic(codes.UNRECOGNISED_FILE, message, remedy, file=source.file)
        )
