"""Reading jDip's `variants.xml`, which gives the powers, rules and start of one or more variants.

Each variant names an adjacency file for its provinces and borders. That file can also be read
alone, as a board with no powers.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diplomacy.maps.legend import legend_spelling
from warroom.diplomacy.model.unit import ARMY, FLEET, Unit
from warroom.diplomacy.model.variant_rules import Builds
from warroom.diplomacy.variants.board_spec import BoardSpec
from warroom.diplomacy.variants.jdip_adjacency import location_of, read_provinces
from warroom.diplomacy.variants.xml_tags import Section, Tag, read_tags, sections
from warroom.inputs.files import open_source
from warroom.inputs.source import Source
from warroom.names import folded
from warroom.text.words import quoted, series

_ROOT_TAG = r"(?i)<(?:VARIANTS|PROVINCES)\b"
_YEAR = r"\b[1-9][0-9]{0,3}\b"
# `Spring, 1901, Movement`.
_SPRING_MOVEMENT = r"(?i)spring\W+\d+\W+movement"
# Other characters could be mistaken for the punctuation of a legend.
_NOT_ALLOWED_IN_POWER = r"[^\w -]"
_BUILD_RULES: dict[str, Builds] = {
    "VALUE_BUILDS_HOME_ONLY": "home centres",
    "VALUE_BUILDS_ANY_OWNED": "any centre",
    "VALUE_BUILDS_ANY_IF_HOME_OWNED": "any centre while a home centre is owned",
}
# The tags that end a game early, and each rule in words.
_TIME_LIMITS = {
    "YEARS_WITHOUT_SC_CAPTURE": "the game ends after {years} years with no capture",
    "GAME_LENGTH": "the game ends after {years} years",
}
_MOST_DIGITS_SHOWN = 9


def is_jdip(source: Source) -> bool:
    """True if the text holds a variants file or an adjacency file."""
    return re.search(_ROOT_TAG, "\n".join(source.lines)) is not None


def variant_names(source: Source) -> list[str]:
    """The names of the variants in a variants file. Any other file has none."""
    if not is_jdip(source):
        return []
    return [tag.get("name") for tag in read_tags(source) if tag.name == "VARIANT"]


def read(source: Source, variant_name: str | None) -> BoardSpec:
    """Read a variant, or an adjacency file alone. The name is needed if there are several."""
    path = Path(source.file)
    tags = read_tags(source)
    variants = sections("VARIANT", tags)
    if not variants:
        spec = BoardSpec(source.file, path.stem.removesuffix("_adjacency"))
        read_provinces(spec, tags)
        return spec

    variant = _choose_variant(variants, variant_name, source.file)
    spec = BoardSpec(source.file, variant.head.get("name"))
    read_provinces(spec, read_tags(_open_adjacency_file(variant, path.parent)))
    _read_variant(spec, variant)
    spec.coordinates_file = _find_drawing(variant, tags, path.parent)
    return spec


# Finding the variant and its files


def _matching_variants(variants: list[Section], name: str) -> list[Section]:
    """The variants that have this name or alias, or else those whose name contains it."""
    wanted = folded(name)
    exact = []
    for variant in variants:
        names = [variant.head.get("name"), *variant.head.get("aliases").split(",")]
        if any(folded(one) == wanted for one in names):
            exact.append(variant)
    if exact:
        return exact
    return [variant for variant in variants if wanted in folded(variant.head.get("name"))]


def _choose_variant(variants: list[Section], name: str | None, file: str) -> Section:
    matches = _matching_variants(variants, name) if name else variants
    if len(matches) == 1:
        return matches[0]
    if name:
        message = f"{quoted(name)} does not name exactly one variant"
    else:
        message = "this file has several variants"
    choices = [quoted(variant.head.get("name")) for variant in variants]
    remedy = f"choose with --variant: {series(choices, 'or')}"
    raise WarroomError(Diagnostic(codes.UNKNOWN_VARIANT, message, remedy, file=file))


def _open_adjacency_file(variant: Section, folder: Path) -> Source:
    map_tags = variant.named("MAP")
    tag = map_tags[0] if map_tags else variant.head
    name = tag.get("adjacencyuri")
    if not (folder / name).is_file():
        message = f"there is no adjacency file {quoted(name)}"
        remedy = "put it beside this one"
        file, line = tag.where
        raise DamagedError(
            Diagnostic(codes.UNREADABLE_BOARD, message, remedy, file=file, line=line)
        )
    return open_source(folder / name)


def _find_drawing(variant: Section, tags: list[Tag], folder: Path) -> str | None:
    """The path of the first of a variant's SVG drawings that exists."""
    # A drawing is named directly, or by the id of a definition that several variants share.
    definitions = {tag.get("id"): tag.get("uri") for tag in tags if tag.name == "MAP_DEFINITION"}
    for graphic in variant.named("MAP_GRAPHIC"):
        path = folder / definitions.get(graphic.get("ref"), graphic.get("uri"))
        if path.is_file():
            return str(path)
    return None


# The tags of a variant


def _read_variant(spec: BoardSpec, variant: Section) -> None:
    powers_by_alias: dict[str, str] = {}
    for tag in variant.tags:
        if tag.name == "POWER":
            power = _power_name(tag.get("name"))
            spec.powers.append(power)
            for alias in tag.get("altnames").replace(",", " ").split():
                powers_by_alias[_power_name(alias)] = power
        elif tag.name == "SUPPLYCENTER":
            _read_center(spec, tag, powers_by_alias)
        elif tag.name == "INITIALSTATE":
            _read_unit(spec, tag, powers_by_alias)
        elif tag.name == "STARTINGTIME":
            _read_starting_time(spec, tag)
        elif tag.name == "WINNING_SUPPLY_CENTERS":
            _read_victory(spec, tag)
        elif tag.name == "RULEOPTION":
            _read_rule_option(spec, tag)
        elif tag.name in _TIME_LIMITS and tag.get("value") != "0":
            years = tag.get("value")[:_MOST_DIGITS_SHOWN]
            spec.warn_unsupported(_TIME_LIMITS[tag.name].format(years=years), tag.where)


def _power_name(written: str) -> str:
    """The name of a power in capitals, with only the characters that a legend can hold."""
    words = re.sub(_NOT_ALLOWED_IN_POWER, " ", legend_spelling(written)).split()
    return " ".join(words).upper()


def _find_power(written: str, powers_by_alias: Mapping[str, str]) -> str:
    name = _power_name(written)
    return powers_by_alias.get(name, name)


def _find_province(spec: BoardSpec, written: str) -> str:
    """The code for any name of a province. An unknown name is returned, to be reported later."""
    name = written.upper()
    if name in spec.provinces:
        return name
    wanted = folded(name)
    for code, entry in spec.names.items():
        if any(folded(one) == wanted for one in entry.names):
            return code
    return name


def _read_center(spec: BoardSpec, tag: Tag, powers_by_alias: Mapping[str, str]) -> None:
    code = _find_province(spec, tag.get("province"))
    spec.centers[code] = tag.where
    for attribute, powers_by_center in (("homepower", spec.homes), ("owner", spec.owners)):
        power = _find_power(tag.get(attribute), powers_by_alias)
        if power in spec.powers:
            powers_by_center[code] = power
        elif power not in ("", "NONE"):
            message = f"there is no power {quoted(tag.get(attribute))}"
            spec.error(codes.UNDEFINED_BOARD_NAME, message, None, tag.where)


def _read_unit(spec: BoardSpec, tag: Tag, powers_by_alias: Mapping[str, str]) -> None:
    kind = tag.get("unit")[:1].upper()
    if kind not in (ARMY, FLEET):
        message = f"{quoted(tag.get('unit'))} is not an army or a fleet"
        spec.error(codes.UNREADABLE_BOARD, message, None, tag.where)
        return
    power = _find_power(tag.get("power"), powers_by_alias)
    code = _find_province(spec, tag.get("province"))
    coast = tag.get("unitcoast") if kind == FLEET else ""
    spec.units[Unit(power, kind, location_of(code, coast))] = tag.where


def _read_starting_time(spec: BoardSpec, tag: Tag) -> None:
    turn = tag.get("turn")
    year = re.search(_YEAR, turn)
    spec.variant_rules = spec.variant_rules._replace(first_year=int(year[0]) if year else None)
    if not re.fullmatch(_SPRING_MOVEMENT, turn):
        spec.warn_unsupported(f"a game that begins in {quoted(turn)}", tag.where)


def _read_victory(spec: BoardSpec, tag: Tag) -> None:
    value = tag.get("value")
    if re.fullmatch("[0-9]{1,4}", value):
        # Zero stands for the usual majority.
        spec.variant_rules = spec.variant_rules._replace(victory=int(value) or None)
    else:
        message = f"{quoted(value)} is not a valid number of centres"
        spec.error(codes.UNREADABLE_BOARD, message, None, tag.where)


def _read_rule_option(spec: BoardSpec, tag: Tag) -> None:
    value = tag.get("value")
    if value in _BUILD_RULES:
        spec.variant_rules = spec.variant_rules._replace(builds=_BUILD_RULES[value])
    else:
        spec.warn_unsupported(quoted(value), tag.where)
