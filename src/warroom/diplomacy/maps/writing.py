"""Drawing a position as a map."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from warroom.asciimap.paint.boxes import paint_picture
from warroom.asciimap.paint.inline import paint_paragraph
from warroom.asciimap.picture import Picture, Shape
from warroom.canvas.canvas import Canvas
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.box_writer import BoxWriter
from warroom.diplomacy.maps.legend_writing import draw_legend
from warroom.diplomacy.model.board import Board, Border
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import Unit

_NO_MARKS: Mapping[Unit, str] = MappingProxyType({})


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


def shown_provinces(board: Board, around: str | None) -> set[str]:
    """The codes of every province, or of the one that is named and its neighbours."""
    if around is None:
        return set(board.provinces)
    middle = board.find(around).code
    return {middle, *board.neighbours(middle)}


def _undrawn_borders(board: Board, shown: set[str], picture: Picture) -> set[Border]:
    borders = {pair for pair in board.borders if shown.issuperset(pair)}
    return borders - {line.ends for line in picture.lines}


def _paint_atlas(board: Board, boxes: BoxWriter, shown: set[str]) -> tuple[Canvas, list[Border]]:
    """The picture of an atlas, and the borders that it does not show."""
    from warroom.atlas.text.painting import Label, text_atlas
    from warroom.diplomacy.maps.geography import geography

    atlas = text_atlas(geography(board))
    labels = {code: Label(*boxes.atlas_rows(code)) for code in board.provinces if code in shown}
    return atlas.paint(labels), atlas.undrawn_borders(shown)


def draw(position: Position, options: DrawOptions, marks: Mapping[Unit, str] = _NO_MARKS) -> Canvas:
    """Draw a position as a map. `marks` has the mark of each unit that had an order.

    The legend comes first, so that a map that is cut short can always be recognised as such.
    """
    board = position.board
    boxes = BoxWriter(position, options, marks)
    shown = shown_provinces(board, options.around)

    def legend(undrawn: Iterable[Border] = ()) -> Canvas:
        return draw_legend(position, options, boxes.symbols, shown, undrawn, marks)

    if options.style == ATLAS:
        painted, undrawn = _paint_atlas(board, boxes, shown)
        canvas = legend(undrawn)
        canvas.add(painted)
        return canvas

    if options.style == "inline":
        listed = sorted(shown)
        if options.around is None:
            listed = [code for code in listed if boxes.has_unit_or_owner(code)]
        canvas = legend()
        canvas.add(paint_paragraph(listed, boxes.contents))
        return canvas

    picture = _picture(board, options.style)
    if options.around is not None:
        picture = picture.only(shown)
    if options.style == "glance":
        # There is no blank line, so that the last of a screen's 24 rows is left for the prompt.
        canvas = legend()
    else:
        canvas = legend(_undrawn_borders(board, shown, picture))
        canvas.add_line()
    canvas.add(paint_picture(picture, boxes.contents, options.frame))
    return canvas
