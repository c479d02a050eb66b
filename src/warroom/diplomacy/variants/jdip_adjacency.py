"""Reading jDip's adjacency file, which lists a board's provinces and their borders.

<PROVINCE shortname="bre" fullname="Brest">
    <ADJACENCY type="mv" refs="gas par pic"/>
    <ADJACENCY type="xc" refs="eng gas mao pic"/>
</PROVINCE>

The type `mv` lists the moves of an army, and `xc` those of a fleet. A province with split coasts
has a type such as `nc` for each, and other provinces refer to that coast as `spa-nc`.
"""

from collections.abc import Mapping

from warroom.diagnostics import codes
from warroom.diplomacy.model.board import Terrain
from warroom.diplomacy.model.unit import ARMY, FLEET, province_of
from warroom.diplomacy.variants.board_spec import BoardSpec, Link, ProvinceNames, ProvinceSpec
from warroom.diplomacy.variants.xml_tags import Section, Tag, sections
from warroom.names import folded

_BY_LAND = "mv"
_ONLY_COAST = "xc"


def location_of(code: str, coast: str) -> str:
    """The location for a province and jDip's name of a coast: `SPA/NC` for `spa` and `nc`."""
    if coast.lower() in ("", _BY_LAND, _ONLY_COAST):
        return code.upper()
    return f"{code}/{coast}".upper()


def read_provinces(spec: BoardSpec, tags: list[Tag]) -> None:
    """Add the provinces and borders of an adjacency file to a spec."""
    for tag in tags:
        # jDip's borders are special rules for a crossing, such as ice in some seasons.
        if tag.name == "BORDER":
            description = tag.get("description").rstrip(".")
            spec.warn_unsupported(description or "crossings that weaken an attack", tag.where)

    provinces = sections("PROVINCE", tags)
    codes_by_name = _codes_by_name(provinces)
    for province in provinces:
        _read_province(spec, province, codes_by_name)


def _code_of(province: Section) -> str:
    return province.head.get("shortname").upper()


def _codes_by_name(provinces: list[Section]) -> dict[str, str]:
    """The code for each `folded` name by which a province may be referred to."""
    codes_by_name = {}
    # Where names clash, a code wins over a full name, and a full name over another spelling.
    for attribute in ("name", "fullname", "shortname"):
        for province in provinces:
            for tag in (province.head, *province.tags):
                if name := tag.get(attribute):
                    codes_by_name[folded(name)] = _code_of(province)
    return codes_by_name


def _unit_kind(adjacency: Tag) -> str:
    return ARMY if adjacency.get("type").lower() == _BY_LAND else FLEET


def _destinations(adjacency: Tag, codes_by_name: Mapping[str, str]) -> list[str]:
    """The locations that an ADJACENCY tag refers to."""
    destinations = []
    for reference in adjacency.get("refs").replace(",", " ").split():
        name, _, coast = reference.replace("/", "-").partition("-")
        if _unit_kind(adjacency) == ARMY:
            coast = ""
        code = codes_by_name.get(folded(name), name)
        destinations.append(location_of(code, coast))
    return destinations


def _read_province(spec: BoardSpec, province: Section, codes_by_name: Mapping[str, str]) -> None:
    head = province.head
    code = _code_of(province)
    if code in spec.provinces:
        message = f"{code} is also described on line {spec.provinces[code].where.line}"
        remedy = "give each province its own code"
        spec.error(codes.DUPLICATE_BOARD_NAME, message, remedy, head.where)
    spellings = [tag.get("name").title() for tag in province.named("UNIQUENAME")]
    spec.names[code] = ProvinceNames([head.get("fullname"), *spellings], head.where)

    adjacencies = province.named("ADJACENCY")
    is_land = any(_unit_kind(adjacency) == ARMY for adjacency in adjacencies)
    has_neighbours = False
    for adjacency in adjacencies:
        kind = _unit_kind(adjacency)
        origin = location_of(code, adjacency.get("type"))
        if is_land and kind == FLEET:
            spec.shores[origin] = adjacency.where
        for destination in _destinations(adjacency, codes_by_name):
            spec.links[Link(kind, origin, destination)] = adjacency.where
            # An island lists itself as its only neighbour by land.
            if province_of(destination) != code:
                has_neighbours = True

    terrain: Terrain
    if not has_neighbours or head.get("isimpassable").lower() == "true":
        terrain = "impassable"
    elif is_land:
        terrain = "land"
    else:
        terrain = "sea"
    spec.provinces[code] = ProvinceSpec(terrain, head.where)

    if head.get("isconvoyablecoast").lower() == "true":
        ports = spec.variant_rules.ports | {code}
        spec.variant_rules = spec.variant_rules._replace(ports=ports)
