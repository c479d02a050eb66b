"""A plain list of borders: on each line a province, then those that it borders."""

import re
from pathlib import Path

from warroom.core.sources import Source
from warroom.diplomacy.variants.survey import ANY, At, Survey


def read(source: Source) -> Survey:
    """It has only land, and no powers: the designer writes those into the picture."""
    survey = Survey(source.file, Path(source.file).stem)
    for number, line in enumerate(source.lines, 1):
        text, at = line.partition("#")[0].upper(), At(source.file, number)
        pairs = re.findall(r"([^\s,;-]+) ?-+ ?([^\s,;-]+)", text)
        codes = re.findall(r"[^\s,;:\"-]+", text)
        if len(pairs) * 2 != len(codes):
            pairs = [(codes[0], other) for other in codes[1:]]
        for code in codes:
            survey.terrains.setdefault(code, ("land", at))
        for one, other in pairs:
            survey.links[ANY, one, other] = survey.links[ANY, other, one] = at
    return survey
