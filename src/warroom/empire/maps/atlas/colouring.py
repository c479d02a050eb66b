"""How the atlas shows a layer: a mark for each sector, and a look for each mark."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from warroom.atlas.paint import colours
from warroom.canvas.palette import WHITE, blend, to_rgb
from warroom.empire.maps.atlas import kinds
from warroom.empire.maps.atlas.deliveries import commodities_with_arrows
from warroom.empire.maps.distribution_layer import CUT_OFF
from warroom.empire.maps.field_layers import OTHER_COUNTRIES, designation_layer
from warroom.empire.maps.fort_layer import FAILED_DEFENCE
from warroom.empire.maps.layer import BLANK_LAND, UNKNOWN, Layer
from warroom.empire.maps.layer_names import choose_layer, make_layer
from warroom.empire.maps.route_layer import Routes
from warroom.empire.model.dialects import SEA
from warroom.empire.model.fields import DESIGNATION_FIELDS
from warroom.empire.model.position import Position

# Each of these is darker than the one before, so they keep their order in grey.
_SHADES = (
    "#fbe9ae", "#f9d387", "#f5b965", "#ee9c4a", "#e07d39", "#b8502c", "#993a2b", "#742629",
    "#4d1622",
)  # fmt: skip
_UNKNOWN_FILL = "#e4e2dc"
_NEGATIVE_FILL = "#d5c6ea"
_FAILED_FILL = _SHADES[6]
# The stages of the plague, with the worst darkest. The games number them differently.
_PLAGUE_FILLS = {
    "exposed": _SHADES[0], "incubating": _SHADES[2], "infectious": _SHADES[5], "dying": _SHADES[8],
}  # fmt: skip
# On the layer of routes, the fills are made this much paler so that the arrows stand out.
_ROUTES_FADING = 0.55
_LIGHTEST_FOR_WHITE_TEXT = 125


class Look(NamedTuple):
    """How the sectors with one mark are drawn. `kind` is given if the mark is a designation.

    A mark `is_blank` if it only says that there is nothing to show.
    """

    meaning: str
    fill: str
    kind: kinds.Kind | None = None
    is_blank: bool = False


class Colouring(NamedTuple):
    """One layer of the atlas. `marks` and `values` have an item for each sector of the position.

    `looks` are by mark, in the order of the legend. `values` are written in place of the marks
    where there is room. `field` is None for routes. `commodities` are those that get arrows.
    """

    title: str
    field: str | None
    marks: Sequence[str]
    looks: Mapping[str, Look]
    values: Sequence[int | None] | None = None
    commodities: tuple[str, ...] = ()
    notes: Sequence[str] = ()

    @property
    def shows_designations(self) -> bool:
        """True if the marks are the sectors' designations, now or as planned."""
        return self.field is None or self.field in DESIGNATION_FIELDS

    @property
    def is_scale(self) -> bool:
        """True if the marks are the steps of a scale of numbers."""
        return self.values is not None and self.field != "owner"


def ink_on(fill: str) -> str:
    """The colour of text that can be read on a fill."""
    red, green, blue = to_rgb(fill)
    lightness = 0.299 * red + 0.587 * green + 0.114 * blue
    return WHITE if lightness <= _LIGHTEST_FOR_WHITE_TEXT else colours.INK


def make_colouring(position: Position, name: str | None, with_deliveries: bool) -> Colouring:
    """The layer with this name, or the designations. Raises WarroomError if there is none."""
    field = choose_layer(position, name)
    if isinstance(field, Routes):
        return _route_colouring(position, field)

    layer = make_layer(position, field)
    marks = [mark.text for mark in layer.marks]
    values = None
    if field in DESIGNATION_FIELDS:
        looks = _designation_looks(layer)
    elif field == "owner":
        values = position.field_values(field)
        looks = _owner_looks(layer, dict(zip(marks, values, strict=True)))
    elif field == "plague_stage":
        looks = _plague_looks(layer)
    elif field == "defender":
        looks = _letter_looks(layer, marks, "fortress {}", "what {} defends")
    elif field == "distribution":
        looks = _letter_looks(layer, marks, "centre {}", "uses {}")
    else:
        values = position.field_values(field)
        looks = _number_looks(layer)

    commodities = commodities_with_arrows(position, field, with_deliveries)
    return Colouring(layer.title, field, marks, looks, values, commodities, layer.notes)


def _route_colouring(position: Position, routes: Routes) -> Colouring:
    layer = designation_layer(position)
    looks = {}
    for mark, look in _designation_looks(layer).items():
        if look.kind in (kinds.SEA, kinds.BRIDGE, kinds.CAPITAL):
            looks[mark] = look
        else:
            looks[mark] = look._replace(fill=blend(look.fill, colours.LAND, _ROUTES_FADING))
    marks = [mark.text for mark in layer.marks]
    return Colouring(routes.title, None, marks, looks, commodities=routes.commodities)


def _common_look(mark: str, meaning: str) -> Look:
    """The look of the sea, of a value that is unknown, or of land with nothing to show."""
    if mark == SEA:
        return Look(meaning, colours.SEA, kinds.SEA, is_blank=True)
    if mark == UNKNOWN:
        return Look(meaning, _UNKNOWN_FILL)
    return Look(meaning, colours.LAND, is_blank=True)


def _designation_looks(layer: Layer) -> dict[str, Look]:
    looks = {}
    for kind in kinds.KINDS:
        for mark, name in layer.key.items():
            if mark not in (SEA, UNKNOWN) and kinds.kind_of(name) is kind:
                looks[mark] = Look(name, kind.fill, kind, is_blank=mark == BLANK_LAND)
    for mark in (SEA, UNKNOWN):
        if mark in layer.key:
            looks[mark] = _common_look(mark, layer.key[mark])
    return looks


def _number_looks(layer: Layer) -> dict[str, Look]:
    looks = {}
    for mark, meaning in layer.key.items():
        if mark in (SEA, UNKNOWN, "0"):
            looks[mark] = _common_look(mark, meaning)
        elif mark.isdigit():
            looks[mark] = Look(meaning.removeprefix("for "), _SHADES[int(mark) - 1])
        else:
            looks[mark] = Look(meaning, _NEGATIVE_FILL)
    return looks


def _owner_looks(layer: Layer, owner_of_mark: Mapping[str, int | None]) -> dict[str, Look]:
    looks = {}
    for mark, meaning in layer.key.items():
        if mark == OTHER_COUNTRIES:
            looks[mark] = Look(meaning, colours.IMPASSABLE)
        elif owner := owner_of_mark[mark]:
            looks[mark] = Look(meaning, colours.owned_fill(owner))
        else:
            looks[mark] = _common_look(mark, meaning)
    return looks


def _plague_looks(layer: Layer) -> dict[str, Look]:
    looks = {}
    for mark, meaning in layer.key.items():
        if meaning in _PLAGUE_FILLS:
            looks[mark] = Look(meaning, _PLAGUE_FILLS[meaning])
        else:
            looks[mark] = _common_look(mark, meaning)
    return looks


def _letter_looks(layer: Layer, marks: Sequence[str], capital: str, small: str) -> dict[str, Look]:
    """A fortress or a centre has a strong colour, and its sectors have a tint of that colour.

    `capital` and `small` are the meanings of the two cases of a letter, with `{}` for the capital.
    """
    looks = {}
    for mark in sorted(filter(str.isalpha, set(marks)), key=lambda mark: (mark.upper(), mark)):
        number = ord(mark.upper()) - ord("A") + 1
        if mark.isupper():
            looks[mark] = Look(capital.format(mark), colours.player_colours(number).background)
        else:
            looks[mark] = Look(small.format(mark.upper()), colours.owned_fill(number))
    for mark, meaning in layer.key.items():
        if mark in (FAILED_DEFENCE, CUT_OFF):
            looks[mark] = Look(meaning, _FAILED_FILL)
        elif not mark.isalpha():
            looks[mark] = _common_look(mark, meaning)
    return looks
