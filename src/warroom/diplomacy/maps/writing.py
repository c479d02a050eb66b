"""Drawing a position as a map."""

from warroom.asciimap.paint.boxes import BoxContents, paint_picture
from warroom.asciimap.paint.inline import paint_paragraph
from warroom.asciimap.picture import Picture, Shape
from warroom.canvas.canvas import SEA, TEXT, Canvas, Role, Span
from warroom.canvas.options import DrawOptions
from warroom.diplomacy.maps import built_in, notation
from warroom.diplomacy.maps.legend_writing import draw_legend
from warroom.diplomacy.model.board import Board, Border, Province
from warroom.diplomacy.model.position import Position

_UNIT_SYMBOLS = {kind: symbol for symbol, kind in notation.UNITS.items()}
_TERRAIN_SYMBOLS = {"land": notation.LAND, "sea": notation.SEA, "impassable": notation.IMPASSABLE}


class _BoxWriter:
    """Writes the symbols and the name in each province's box. `symbols` has each power's symbol."""

    def __init__(self, position: Position, options: DrawOptions) -> None:
        self._position = position
        self._options = options
        powers = position.board.powers
        self.symbols = notation.owner_symbols(powers, use_letters=options.owners == "letters")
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

        if self._options.style != "full":
            return BoxContents([occupant, ground], name)
        is_marked = self._options.mark_coasts and board.is_coastal(code)
        spare = Span(notation.COASTAL_MARK if is_marked else " ")
        return BoxContents([occupant, spare, ground], name)

    def _with_owner(self, symbol: str, power: str | None) -> Span:
        """A symbol followed by its owner's, in the owner's colour."""
        if power not in self._roles:
            return Span(symbol + notation.NO_OWNER, TEXT)
        return Span(symbol + self.symbols.get(power, notation.NO_OWNER), self._roles[power])

    def _ground(self, province: Province, terrain_role: Role) -> Span:
        """The last two symbols: a centre and its owner, or other terrain and its home country."""
        if not province.is_center:
            country = self.symbols.get(province.home or "", notation.NO_OWNER)
            return Span(_TERRAIN_SYMBOLS[province.terrain] + country, terrain_role)
        centers = self._position.centers
        if centers is None:
            return Span(notation.CENTER + notation.UNKNOWN_OWNER)
        return self._with_owner(notation.CENTER, centers.get(province.code))

    def _coast_suffix(self, location: str) -> str:
        """The `sc` of `STPsc`. A compact box has room for only one letter of it."""
        _, _, coast = location.lower().partition("/")
        return coast if self._options.style in ("full", "inline") else coast[:1]


def _picture(board: Board, style: str) -> Picture:
    """The board's picture in a style. It is converted if the board was drawn in another style."""
    if board.is_built_in and style != "full":
        stored = built_in.picture(board.name or "", style)
        if stored is not None:
            return stored

    shape: Shape = "full" if style == "full" else "compact"
    if not board.picture.is_all(shape):
        from warroom.layout.reshaping import reshaped

        return reshaped(board.picture, shape, () if style == "glance" else board.borders)
    if style == "glance":
        return Picture(board.picture.boxes, []).trimmed()
    return board.picture


def _shown_provinces(board: Board, around: str | None) -> set[str]:
    if around is None:
        return set(board.provinces)
    middle = board.find(around).code
    return {middle, *board.neighbours(middle)}


def _undrawn_borders(board: Board, shown: set[str], picture: Picture) -> set[Border]:
    borders = {pair for pair in board.borders if shown.issuperset(pair)}
    return borders - {line.ends for line in picture.lines}


def draw(position: Position, options: DrawOptions) -> Canvas:
    """Draw a position as a map.

    The legend comes first, so that a map that is cut short can always be recognised as such.
    """
    board = position.board
    boxes = _BoxWriter(position, options)
    shown = _shown_provinces(board, options.around)

    if options.style == "inline":
        listed = sorted(shown)
        if options.around is None:
            listed = [code for code in listed if boxes.has_unit_or_owner(code)]
        canvas = draw_legend(position, options, boxes.symbols, shown, undrawn=())
        canvas.add(paint_paragraph(listed, boxes.contents))
        return canvas

    picture = _picture(board, options.style)
    if options.around is not None:
        picture = picture.only(shown)
    if options.style == "glance":
        # There is no blank line, so that the last of a screen's 24 rows is left for the prompt.
        canvas = draw_legend(position, options, boxes.symbols, shown, undrawn=())
    else:
        undrawn = _undrawn_borders(board, shown, picture)
        canvas = draw_legend(position, options, boxes.symbols, shown, undrawn)
        canvas.add_line()
    canvas.add(paint_picture(picture, boxes.contents, options.frame))
    return canvas
