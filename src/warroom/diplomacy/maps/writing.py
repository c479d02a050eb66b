"""Drawing a position as a map."""

from warroom.asciimap.paint.boxes import BoxContents, paint_picture
from warroom.asciimap.paint.inline import paragraph
from warroom.asciimap.picture import Picture, Shape
from warroom.canvas.canvas import SEA, TEXT, Canvas, Role, Span
from warroom.canvas.options import DrawOptions
from warroom.diplomacy.maps import built_in, notation
from warroom.diplomacy.maps.legend_writing import legend
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.position import Position

_UNIT_SYMBOLS = {kind: symbol for symbol, kind in notation.UNITS.items()}
_GROUND_SYMBOLS = {meaning: symbol for symbol, meaning in notation.GROUNDS.items()}


class _Painter:
    """What stands in each province's box."""

    def __init__(self, position: Position, view: DrawOptions) -> None:
        self._position, self._view = position, view
        powers = position.board.powers
        self.symbols = notation.owner_symbols(powers, view.owners == "letters")
        self._roles = {power: Role("owner", number) for number, power in enumerate(powers, 1)}
        self._units = {unit.province: unit for unit in reversed(position.units)}

    def _owned(self, symbol: str, power: str | None) -> Span:
        owner = self.symbols.get(power or "", notation.NOBODY)
        return Span(symbol + owner, self._roles.get(power or "", TEXT))

    def is_notable(self, code: str) -> bool:
        return code in self._units or code in (self._position.centers or ())

    def contents(self, code: str) -> BoxContents:
        board, centers, style = self._position.board, self._position.centers, self._view.style
        province, unit = board.provinces[code], self._units.get(code)
        plain = SEA if province.terrain == "sea" else TEXT
        symbol = _GROUND_SYMBOLS[province.terrain, province.is_center]
        if not province.is_center:
            ground = Span(self._owned(symbol, province.home).text, plain)
        elif centers is None:
            ground = Span(symbol + notation.UNKNOWN)
        else:
            ground = self._owned(symbol, centers.get(code))
        piece, coast = Span(notation.NONE * 2, plain), ""
        if unit:
            piece = self._owned(_UNIT_SYMBOLS[unit.kind], unit.power)
            coast = unit.location.partition("/")[2].lower()
        if style != "full":
            return BoxContents(
                [piece, ground], Span(code + (coast if style == "inline" else coast[:1]), plain)
            )
        is_marked = self._view.mark_coasts and board.is_coastal(code)
        spare = Span(notation.COASTAL if is_marked else " ")
        return BoxContents([piece, spare, ground], Span(code + coast, plain))


def _picture(board: Board, style: str) -> Picture:
    """The board's own picture if it has this style's boxes, and otherwise one made from it."""
    if board.is_built_in and style != "full" and (own := built_in.picture(board.name or "", style)):
        return own
    picture = board.picture
    shape: Shape = "full" if style == "full" else "compact"
    if picture.is_all(shape):
        return Picture(picture.boxes, []).trimmed() if style == "glance" else picture
    from warroom.layout.reshaping import reshaped

    return reshaped(picture, shape, () if style == "glance" else board.borders)


def draw(position: Position, view: DrawOptions) -> Canvas:
    """The legend, then the picture: a map that is cut short then always shows it."""
    board, painter = position.board, _Painter(position, view)
    middle = None if view.around is None else board.find(view.around).code
    shown = {middle, *board.neighbours(middle)} if middle else set(board.provinces)
    if view.style == "inline":
        codes = sorted(shown if middle else filter(painter.is_notable, shown))
        canvas = legend(position, view, painter.symbols, shown, [])
        canvas.add(paragraph(codes, painter.contents))
        return canvas
    picture = _picture(board, view.style)
    if middle:
        picture = picture.only(shown)
    borders = {pair for pair in board.borders if shown.issuperset(pair)}
    undrawn = [] if view.style == "glance" else borders - {line.ends for line in picture.lines}
    canvas = legend(position, view, painter.symbols, shown, sorted(undrawn))
    # A glance leaves the last of a screen's 24 rows for the prompt.
    if view.style != "glance":
        canvas.add_line()
    canvas.add(paint_picture(picture, painter.contents, view.frame))
    return canvas
