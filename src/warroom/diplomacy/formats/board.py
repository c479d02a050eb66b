"""A board as another program describes it, read as the position in which its games begin."""

import re

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, condensed, errors
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.model.game import Game, Turn
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.variants.board_spec import Survey
from warroom.inputs.source import Source

_MAP_FILE = re.compile(
    r"(?i)\s*(?:(?:land|coast|water|port|shut)\s+\S+\s+abuts\b|(?:map|uses?)\s+\S+\.\w+\s*$)"
    r"|(?-i:\s*(?:MAP|USES?) +\S+\s*$)"
)
_JDIP = re.compile(r"(?i)\s*<(?:VARIANTS|PROVINCES)\b")


def recognise(source: Source) -> bool:
    """A plain list of borders looks like any letter, so it must be asked for."""
    return any(_MAP_FILE.match(line) or _JDIP.match(line) for line in filter(None, source.lines))


def survey_of(source: Source, variant: str | None = None) -> Survey:
    from warroom.diplomacy.variants import border_list, jdip, map_file

    if jdip.recognise(source):
        return jdip.read(source, variant)
    return map_file.read(source) if recognise(source) else border_list.read(source)


def opening(survey: Survey) -> Position:
    # What a line that cannot be read leaves out is no further fault.
    if not survey.terrains and not errors(survey.faults):
        survey.faults.append(
            Diagnostic(codes.UNREADABLE_BOARD, "there are no provinces here", file=survey.file)
        )
    position = None if errors(survey.faults) else survey.opening()
    if position is None or errors(survey.faults):
        raise DamagedError(*condensed(survey.faults))
    return position


def read(source: Source) -> Game:
    """Of a file with several variants, the first is shown and all are checked."""
    from warroom.diplomacy.variants import jdip

    surveys = [survey_of(source, name) for name in jdip.variant_names(source) or [None]]
    first, *_ = [opening(survey) for survey in surveys]
    faults = {(f.message, f.file): f for survey in reversed(surveys) for f in survey.faults}
    return Game((Turn(first),), diagnostics=tuple(faults.values()))
