"""A plain list of borders: on each line some pairs, or a province and those that it borders."""

import re
from pathlib import Path

from warroom.diagnostics import codes
from warroom.diplomacy.variants.board_spec import ANY, At, Survey
from warroom.inputs.source import Source
from warroom.text.words import quoted, suggestion

_PAIR = re.compile(r"(?<![^\s,;\"])([^\s,;:\"-]+)\s*-+\s*([^\s,;:\"-]+)(?!\s*-|[^\s,;\"])")
_WORD = re.compile(r"[^\s,;:\"]+")
_HEADER = re.compile(r"\W*(?:FROM\W+TO|SOURCE\W+TARGET)\W*")
_MAIL_HEADER = re.compile(r"(?:From|To|Date|Subject|Board|Title):|```")
_FORMS = "write borders like PAR-BUR, or like PAR: BUR GAS PIC; begin any other line with #"


def _check_both_sides(survey: Survey, lists: dict[str, tuple[list[str], At]]) -> None:
    """A list that has most borders on both sides is meant to have them all so."""
    listed = {(one, other): at for one, (others, at) in lists.items() for other in others}
    lone = {pair: at for pair, at in listed.items() if pair[::-1] not in listed}
    for (one, other), at in lone.items() if len(lone) * 2 < len(listed) else ():
        if other in lists:
            message = f"{one} borders {other}, but {other} does not border {one}"
            survey.warn(codes.INVALID_BORDER, message, "it is taken as a border both ways", at)
        else:
            survey.warn(
                codes.UNDEFINED_BOARD_NAME,
                f"{other} has no line of its own",
                suggestion(other, lists),
                at,
            )


def read(source: Source) -> Survey:
    """It has only land, and no powers: the designer writes those into the picture."""
    survey = Survey(source.file, Path(source.file).stem)
    lists: dict[str, tuple[list[str], At]] = {}
    lines = [re.sub("[\u2010-\u2015]", "-", line.partition("#")[0]) for line in source.lines]
    has_marks = any(re.search("[-:]", line) for line in lines)
    for number, line in enumerate(lines, 1):
        text, at = line.upper(), At(source.file, number)
        pairs, place_codes = _PAIR.findall(text), _WORD.findall(_PAIR.sub(" ", text))
        if not (pairs or place_codes) or (_HEADER.fullmatch(text) and not survey.terrains):
            continue
        is_bare = has_marks and not pairs and ":" not in text
        if _MAIL_HEADER.match(line) or (
            is_bare and (place_codes[1:] or (line != text and not survey.terrains))
        ):
            survey.warn(
                codes.UNREADABLE_BOARD, f"{quoted(line.strip())} is passed over", _FORMS, at
            )
        elif "/" in text:
            message = "a list of borders has no coasts"
            survey.report(
                codes.UNREADABLE_BOARD, message, "write them into the picture's legend", at
            )
        elif ("-" in text and place_codes) or re.search(r":.*:|\w\s+\w.*:", text):
            survey.report(
                codes.UNREADABLE_BOARD, f"{quoted(line.strip())} cannot be read", _FORMS, at
            )
        else:
            if place_codes:
                pairs = [(place_codes[0], other) for other in place_codes[1:]]
                lists.setdefault(place_codes[0], ([], at))[0].extend(place_codes[1:])
            for code in (*place_codes, *(code for pair in pairs for code in pair)):
                survey.terrains.setdefault(code, ("land", at))
            for one, other in pairs:
                survey.links[ANY, one, other] = survey.links[ANY, other, one] = at
    _check_both_sides(survey, lists)
    return survey
