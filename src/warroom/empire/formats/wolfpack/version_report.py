"""Reading the game's constants and options from the sentences of the `version` command."""

import re
from typing import Any, NamedTuple

from warroom.empire.model.rulebook import Constants

_NUMBER = r"(-?[0-9]{1,9}(?:\.[0-9]{1,9})?)"
_UPDATE_LENGTH = r"update consists of ([0-9]{1,4}) empire time units"
_OPTIONS = r"(?s)Options\s+enabled\s+in\s+this\s+game:(.{0,1000}?)Options\s+disabled"


class _Sentence(NamedTuple):
    """Words in which each `#` is a constant, times `scale` and the update's length to a `power`."""

    words: str
    constants: tuple[str, ...]
    scale: float = 1
    power: int = 0


def _of_units(pattern: str) -> tuple[str, ...]:
    return tuple(pattern.format(kind) for kind in ("ship", "plane", "land"))


_SENTENCES = (
    _Sentence("fertility sector can grow # food", ("fgrate",), 100),
    _Sentence("civilians will harvest # food", ("fcrate",), 1000),
    _Sentence("civilians will give birth to # babies", ("obrate",), 1000),
    _Sentence("workers will give birth to # babies", ("uwbrate",), 1000),
    _Sentence("people eat # units", ("eatrate",), 1000),
    _Sentence("babies eat # units", ("babyeat",), 1000),
    _Sentence("Banks pay $# in interest", ("bankint",), 1000),
    _Sentence("generate $#, uncompensated workers $# each", ("money_civ", "money_uw"), 1000),
    _Sentence("military cost $#, reserves cost $#", ("money_mil", "money_res"), -1000),
    _Sentence("Up to # avail", ("rollover_avail_max",)),
    _Sentence("happy stroller per # civilians", ("hap_cons",), power=-1),
    _Sentence("graduates per # civilians", ("edu_cons",), power=-1),
    _Sentence("Happiness is averaged over #", ("hap_avg",)),
    _Sentence("Education is averaged over #", ("edu_avg",)),
    _Sentence("decline 1% every #", ("level_age_rate",)),
    _Sentence("logarithmic growth (base #) after #", ("tech_log_base", "easy_tech")),
    _Sentence("Maximum mobility # # # #", ("sect_mob_max", *_of_units("{}_mob_max"))),
    _Sentence(
        "mob gain per update # # # #", ("sect_mob_scale", *_of_units("{}_mob_scale")), power=1
    ),
    _Sentence("cost per update -- #% #% #%", _of_units("money_{}"), -100, power=1),
    _Sentence("eff gain per update -- # # #", _of_units("{}_grow_scale"), power=1),
)
# The report never shows a gain in efficiency of more than this.
_MOST_EFFICIENCY = 100


def version_values(text: str) -> dict[str, Any]:
    """The parts of a `Rulebook` that the last `version` in a capture gives. There may be none."""
    start = text.lower().rfind("update consists of")
    if start < 0 or not (length := re.match(_UPDATE_LENGTH, text[start:], re.IGNORECASE)):
        return {}
    report = text[start : start + 8000]
    values: dict[str, Any] = {"update_length": int(length[1])}
    if options := re.search(_OPTIONS, report, re.IGNORECASE):
        values["options"] = re.findall(r"\w+", options[1].upper(), re.ASCII)

    matches = {sentence: _find(sentence, report) for sentence in _SENTENCES}
    if values["update_length"] > 0 and any(matches.values()):
        values["constants"] = {}
        for sentence, match in matches.items():
            if match is not None:
                values["constants"] |= _changed_constants(sentence, match, values["update_length"])
    return values


def _find(sentence: _Sentence, report: str) -> re.Match[str] | None:
    pattern = r"\s+".join(map(re.escape, sentence.words.split())).replace(r"\#", _NUMBER)
    return re.search(pattern, report, re.IGNORECASE)


def _changed_constants(
    sentence: _Sentence, match: re.Match[str], update_length: int
) -> dict[str, float]:
    """The report rounds its numbers, so one that may stand for the default is taken to be that."""
    scale = sentence.scale * float(update_length) ** sentence.power
    changed = {}
    for name, printed in zip(sentence.constants, match.groups(), strict=True):
        default = getattr(Constants(), name) * scale
        if name.endswith("_grow_scale"):
            default = min(default, _MOST_EFFICIENCY)
        last_digit = 10.0 ** -len(printed.partition(".")[2])
        if abs(float(printed) - default) >= 0.99 * last_digit:
            changed[name] = float(printed) / scale
    return changed
