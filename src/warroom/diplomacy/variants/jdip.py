"""jDip's variants: `variants.xml`, and the adjacency file that it names."""

import re
from pathlib import Path

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, WarroomError
from warroom.diplomacy.model.board import Terrain
from warroom.diplomacy.model.unit import ARMY, FLEET, Unit, province_of
from warroom.diplomacy.model.variant_rules import Builds
from warroom.diplomacy.variants.board_spec import Survey
from warroom.diplomacy.variants.tags import Tag, tags
from warroom.inputs.files import open_source
from warroom.inputs.source import Source
from warroom.names import folded
from warroom.text.characters import to_ascii
from warroom.text.words import quoted, series

_BUILDS: dict[str, Builds] = {
    "VALUE_BUILDS_HOME_ONLY": "home centres",
    "VALUE_BUILDS_ANY_OWNED": "any centre",
    "VALUE_BUILDS_ANY_IF_HOME_OWNED": "any centre while a home centre is owned",
}
_ENDINGS = {
    "YEARS_WITHOUT_SC_CAPTURE": "an end after {} years with no capture",
    "GAME_LENGTH": "an end after {} years",
}


def _under(name: str, found: list[Tag]) -> list[list[Tag]]:
    """Each tag of this name, with those that follow it up to the next."""
    groups: list[list[Tag]] = []
    for tag in found:
        groups += [[]] * (tag.name == name)
        if groups:
            groups[-1].append(tag)
    return groups


def _location(code: str, coast: str) -> str:
    return code.upper() if coast.lower() in ("", "mv", "xc") else f"{code}/{coast}".upper()


def _read_provinces(survey: Survey, found: list[Tag]) -> None:
    groups = _under("PROVINCE", found)
    place_codes = {
        folded(name): group[0].get("shortname").upper()
        for key in ("name", "fullname", "shortname")
        for group in groups
        for tag in group
        if (name := tag.get(key))
    }
    for tag in found:
        if tag.name == "BORDER":
            described = tag.get("description").rstrip(".")
            survey.passes_over(described or "crossings that weaken an attack", tag.at)
    for province, *parts in groups:
        code, at = province.get("shortname").upper(), province.at
        if code in survey.terrains:
            message = f"{code} is also described on line {survey.terrains[code][1].line}"
            survey.report(
                codes.DUPLICATE_BOARD_NAME, message, "give each province its own code", at
            )
        aliases = [tag.get("name").title() for tag in parts if tag.name == "UNIQUENAME"]
        survey.names[code] = [province.get("fullname"), *aliases], at
        ways = [tag for tag in parts if tag.name == "ADJACENCY"]
        is_land, is_alone = any(way.get("type").lower() == "mv" for way in ways), True
        for way in ways:
            kind = ARMY if way.get("type").lower() == "mv" else FLEET
            here = _location(code, way.get("type"))
            survey.shores |= {here: way.at} if is_land and kind == FLEET else {}
            for ref in way.get("refs").replace(",", " ").split():
                name, _, coast = ref.replace("/", "-").partition("-")
                there = _location(
                    place_codes.get(folded(name), name), coast if kind == FLEET else ""
                )
                survey.links[kind, here, there] = way.at
                # A province that borders itself is an island.
                is_alone &= province_of(there) == code
        is_closed = is_alone or province.get("isimpassable").lower() == "true"
        terrain: Terrain = "impassable" if is_closed else "land" if is_land else "sea"
        survey.terrains[code] = terrain, at
        if province.get("isconvoyablecoast").lower() == "true":
            survey.terms = survey.terms._replace(ports=survey.terms.ports | {code})


def _chosen(source: Source, variants: list[list[Tag]], wanted: str | None) -> list[Tag]:
    def names(tag: Tag) -> list[str]:
        return [folded(name) for name in (tag.get("name"), *tag.get("aliases").split(","))]

    fitting = [v for v in variants if not wanted or folded(wanted) in names(v[0])]
    fitting = fitting or [v for v in variants if folded(wanted or "") in names(v[0])[0]]
    if len(fitting) == 1:
        return fitting[0]
    message = (
        f"{quoted(wanted)} does not name one variant"
        if wanted
        else "this file has several variants"
    )
    remedy = f"choose with --variant: {series((quoted(v[0].get('name')) for v in variants), 'or')}"
    raise WarroomError(Diagnostic(codes.UNKNOWN_VARIANT, message, remedy, file=source.file))


def _read_terms(survey: Survey, tag: Tag) -> None:
    value, terms = tag.get("value"), survey.terms
    if tag.name == "STARTINGTIME":
        year = re.search(r"\b[1-9][0-9]{0,3}\b", tag.get("turn"))
        survey.terms = terms._replace(first_year=int(year[0]) if year else None)
        if not re.fullmatch(r"(?i)spring\W+\d+\W+movement", tag.get("turn")):
            survey.passes_over(f"a game that begins in {quoted(tag.get('turn'))}", tag.at)
    elif tag.name == "WINNING_SUPPLY_CENTERS" and re.fullmatch("[0-9]{1,4}", value):
        survey.terms = terms._replace(victory=int(value) or None)
    elif tag.name == "WINNING_SUPPLY_CENTERS":
        survey.report(
            codes.UNREADABLE_BOARD, f"{quoted(value)} is no count of centres", None, tag.at
        )
    elif tag.name == "RULEOPTION" and value in _BUILDS:
        survey.terms = terms._replace(builds=_BUILDS[value])
    elif tag.name == "RULEOPTION":
        survey.passes_over(quoted(value), tag.at)
    elif tag.name in _ENDINGS and value != "0":
        survey.passes_over(_ENDINGS[tag.name].format(value[:9]), tag.at)


def _power(name: str) -> str:
    return " ".join(re.sub(r"[^\w -]", " ", to_ascii(name)).upper().split())


def _read_start(survey: Survey, tag: Tag, aliases: dict[str, str]) -> None:
    def power_in(key: str) -> str:
        return aliases.get(name := _power(tag.get(key)), name)

    code = tag.get("province").upper()
    if code not in survey.terrains:
        named = (c for c, (names, _) in survey.names.items() if folded(code) in map(folded, names))
        code = next(named, code)
    if tag.name == "POWER":
        survey.powers.append(name := _power(tag.get("name")))
        aliases |= dict.fromkeys(map(_power, tag.get("altnames").replace(",", " ").split()), name)
    elif tag.name == "SUPPLYCENTER":
        survey.centers[code] = tag.at
        for key, holders in (("homepower", survey.homes), ("owner", survey.owners)):
            if (power := power_in(key)) in survey.powers:
                holders[code] = power
            elif power not in ("", "NONE"):
                survey.report(
                    codes.UNDEFINED_BOARD_NAME,
                    f"there is no power {quoted(tag.get(key))}",
                    None,
                    tag.at,
                )
    elif tag.name == "INITIALSTATE":
        kind = tag.get("unit")[:1].upper()
        location = _location(code, tag.get("unitcoast") if kind == FLEET else "")
        if kind in (ARMY, FLEET):
            survey.units[Unit(power_in("power"), kind, location)] = tag.at
        else:
            survey.report(
                codes.UNREADABLE_BOARD,
                f"{quoted(tag.get('unit'))} is no army or fleet",
                None,
                tag.at,
            )


def read(source: Source, variant: str | None) -> Survey:
    found, folder = tags(source), Path(source.file).parent
    variants = _under("VARIANT", found)
    if not variants:
        survey = Survey(source.file, Path(source.file).stem.removesuffix("_adjacency"))
        _read_provinces(survey, found)
        return survey
    head, *parts = _chosen(source, variants, variant)
    survey = Survey(source.file, head.get("name"))
    named = next((tag for tag in parts if tag.name == "MAP"), head)
    if not (adjacency := folder / named.get("adjacencyuri")).is_file():
        message = f"there is no adjacency file {quoted(named.get('adjacencyuri'))}"
        remedy = "put it beside this one"
        raise DamagedError(
            Diagnostic(
                codes.UNREADABLE_BOARD, message, remedy, file=source.file, line=named.at.line
            )
        )
    _read_provinces(survey, tags(open_source(adjacency)))
    aliases: dict[str, str] = {}
    for tag in parts:
        _read_terms(survey, tag)
        _read_start(survey, tag, aliases)
    drawings = {t.get("id"): t.get("uri") for t in found if t.name == "MAP_DEFINITION"}
    graphics = (drawings.get(t.get("ref"), t.get("uri")) for t in parts if t.name == "MAP_GRAPHIC")
    survey.coordinates = next(
        (str(folder / uri) for uri in graphics if (folder / uri).is_file()), None
    )
    return survey


def recognise(source: Source) -> bool:
    return re.search(r"(?i)<(?:VARIANTS|PROVINCES)\b", source.text) is not None


def variant_names(source: Source) -> list[str | None]:
    found = tags(source) if recognise(source) else []
    return [tag.get("name") for tag in found if tag.name == "VARIANT"]
