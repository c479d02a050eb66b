"""What is written in each province: the contents of its box, or its label in an atlas."""

from collections.abc import Mapping

from warroom.asciimap.paint.boxes import BoxContents
from warroom.asciimap.paint.orders import mark_span
from warroom.canvas.canvas import SEA, TEXT, Role, Span
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.diplomacy.maps import notation
from warroom.diplomacy.model.board import Province
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import Unit

_UNIT_SYMBOLS = {kind: symbol for symbol, kind in notation.UNITS.items()}


class BoxWriter:
    """Writes the symbols and the name in each province's box.

    `symbols` has each power's symbol, and `marks` has the mark of each unit that had an order.
    """

    def __init__(self, position: Position, options: DrawOptions, marks: Mapping[Unit, str]) -> None:
        self._position = position
        self._options = options
        self._marks = marks
        powers = position.board.powers
        use_letters = options.owners == "letters" or options.style == ATLAS
        self.symbols = notation.owner_symbols(powers, use_letters)
        self._emphasised = None if options.player is None else powers[options.player - 1]
        self._roles = {power: Role("owner", number) for number, power in enumerate(powers, 1)}
        # If an impossible position has two units in one province, the first is drawn.
        self._units = {unit.province: unit for unit in reversed(position.units)}

    def has_unit_or_owner(self, code: str) -> bool:
        """True if a province is occupied, or is a centre that a power owns."""
        centers = self._position.centers or {}
        return code in self._units or code in centers

    def contents(self, code: str) -> BoxContents:
        """The contents of a province's box."""
        board = self._position.board
        province = board.provinces[code]
        terrain_role = SEA if province.terrain == "sea" else TEXT
        ground = self._ground(province, terrain_role)

        if unit := self._units.get(code):
            occupant = self._with_owner(_UNIT_SYMBOLS[unit.kind], unit.power)
            name = Span(code + self._coast_suffix(unit.location), terrain_role)
        else:
            occupant = Span(notation.NO_UNIT * 2, terrain_role)
            name = Span(code, terrain_role)

        mark = self._marks.get(unit, "") if unit else ""
        if self._options.style != "full":
            return BoxContents([occupant, ground], name, mark)
        is_marked = self._options.mark_coasts and board.is_coastal(code)
        spare = Span(notation.COASTAL_MARK if is_marked else " ")
        return BoxContents([occupant, spare, ground], name, mark, self._is_emphasised(code))

    def atlas_rows(self, code: str) -> tuple[list[Span], list[Span], list[Span]]:
        """The rows of a label in an atlas: the unit, the name, and any dislodged unit."""
        province = self._position.board.provinces[code]
        name = [Span(code.lower(), SEA) if province.terrain == "sea" else Span(code)]
        if province.is_center:
            centre = self._ground(province, TEXT)
            name.append(centre._replace(text=centre.text.removesuffix(notation.NO_OWNER)))

        above = []
        if unit := self._units.get(code):
            stands_out = self._emphasised in (None, unit.power)
            piece = self._piece(unit, "[{}]" if stands_out else " {}")
            coast = Span(self._coast_suffix(unit.location))
            above = [piece, coast, mark_span(self._marks.get(unit, ""))]
        below = []
        for unit in self._position.dislodged:
            if unit.province == code:
                below = [self._piece(unit, "({})"), mark_span(self._marks.get(unit, ""))]
        return above, name, below

    def _piece(self, unit: Unit, form: str) -> Span:
        text, role = self._with_owner(_UNIT_SYMBOLS[unit.kind], unit.power)
        return Span(form.format(text), role)

    def _is_emphasised(self, code: str) -> bool:
        """True if the emphasised power has a unit in a province, or owns it."""
        if self._emphasised is None:
            return False
        unit = self._units.get(code)
        owner = (self._position.centers or {}).get(code)
        return owner == self._emphasised or (unit is not None and unit.power == self._emphasised)

    def _with_owner(self, symbol: str, power: str | None) -> Span:
        """A symbol followed by its owner's. It is coloured, unless another power stands out."""
        if power not in self._roles:
            return Span(symbol + notation.NO_OWNER, TEXT)
        role = self._roles[power] if self._emphasised in (None, power) else TEXT
        return Span(symbol + self.symbols.get(power, notation.NO_OWNER), role)

    def _ground(self, province: Province, terrain_role: Role) -> Span:
        """The last two symbols: a centre and its owner, or other terrain and its home country."""
        if not province.is_center:
            country = self.symbols.get(province.home or "", notation.NO_OWNER)
            return Span(notation.TERRAIN_SYMBOLS[province.terrain] + country, terrain_role)
        centers = self._position.centers
        if centers is None:
            return Span(notation.CENTER + notation.UNKNOWN_OWNER)
        return self._with_owner(notation.CENTER, centers.get(province.code))

    def _coast_suffix(self, location: str) -> str:
        """The `sc` of `STPsc`. A compact box has room for only one letter of it."""
        _, _, coast = location.lower().partition("/")
        return coast if self._options.style in ("full", "inline", ATLAS) else coast[:1]
