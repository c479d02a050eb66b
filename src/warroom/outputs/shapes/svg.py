"""Rendering shapes as SVG. Coordinates are the drawing's own, and tags become `data-` attributes.

Only attributes are used, and no CSS, so that a page with a strict security policy can hold them.
"""

import zlib
from collections.abc import Iterable
from html import escape

from warroom.canvas.shapes import (
    Circle,
    Drawing,
    Group,
    Hatch,
    Lines,
    Pen,
    Polygon,
    Polyline,
    Rectangle,
    Shape,
    Tags,
    Text,
    text_width,
)
from warroom.outputs.shapes.geometry import HALO_REACH, flatten, hatch_period, hatch_start
from warroom.outputs.svg_file import FONTS, svg_file
from warroom.text.characters import printable

# Every shape inherits these, so they must be on an element that holds the shapes.
INHERITED_ATTRIBUTES = (
    f'font-family="{FONTS}" text-anchor="middle" fill-rule="evenodd" '
    'stroke-linecap="round" stroke-linejoin="round"'
)


def render_svg(drawing: Drawing, title: str, description: str, position: str = "") -> str:
    """Render a drawing as an SVG file. The title and the description are for screen readers."""
    view = drawing.view
    attributes = (
        f'width="{_number(view.width)}" height="{_number(view.height)}" '
        f'viewBox="{view_box(view)}" {INHERITED_ATTRIBUTES}'
    )
    elements = [
        "<defs>",
        *pattern_definitions(drawing.shapes).values(),
        "</defs>",
        shape_markup(Polygon((view.corners,), drawing.background)),
        *map(shape_markup, drawing.shapes),
    ]
    return svg_file(attributes, elements, title, description, position)


def view_box(view: Rectangle) -> str:
    """The value of a `viewBox` attribute."""
    return " ".join(map(_number, view))


def shape_markup(shape: Shape) -> str:
    """The SVG of one shape. It needs `INHERITED_ATTRIBUTES` and its `pattern_definitions`."""
    match shape:
        case Polygon():
            return _polygon(shape)
        case Lines(lines, pen, tags):
            path = "".join(map(_path, lines))
            return f'<path{_data(tags)} d="{path}" fill="none"{_stroke(pen)}/>'
        case Circle((x, y), radius, fill, pen):
            place = f'cx="{_number(x)}" cy="{_number(y)}" r="{_number(radius)}"'
            return f'<circle {place} fill="{fill or "none"}"{_stroke(pen)}/>'
        case Text():
            return _text(shape)
        case Group(shapes, tags):
            return "\n".join([f"<g{_data(tags)}>", *map(shape_markup, shapes), "</g>"])


def pattern_definitions(shapes: Iterable[Shape]) -> dict[str, str]:
    """The `pattern` elements that these shapes use, by id. A hatch always has the same id."""
    hatches: list[Hatch] = []
    for shape in flatten(shapes):
        if isinstance(shape, Polygon):
            hatches += shape.hatches
    return {_pattern_id(hatch): _pattern(hatch) for hatch in dict.fromkeys(hatches)}


def polygon_path(rings: Iterable[Polyline]) -> str:
    """The value of a polygon's `d` attribute."""
    return "".join([f"{_path(ring)}Z" for ring in rings if ring])


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def _path(line: Polyline) -> str:
    if not line:
        return ""
    return "M" + "L".join([f"{_number(x)} {_number(y)}" for x, y in line])


def _data(tags: Tags) -> str:
    return "".join([f' data-{name}="{escape(printable(value))}"' for name, value in tags])


def _stroke(pen: Pen | None) -> str:
    if pen is None:
        return ""
    attributes = f' stroke="{pen.colour}" stroke-width="{_number(pen.width)}"'
    if pen.dashes:
        attributes += f' stroke-dasharray="{" ".join(map(_number, pen.dashes))}"'
    return attributes


def _polygon(polygon: Polygon) -> str:
    """One path with the tags and the fill, and over it an untagged path for each hatch."""
    outline = polygon_path(polygon.rings)
    layers = [f'{_data(polygon.tags)} d="{outline}" fill="{polygon.fill or "none"}"']
    for hatch in polygon.hatches:
        layers.append(f' d="{outline}" fill="url(#{_pattern_id(hatch)})" pointer-events="none"')
    layers[-1] += _stroke(polygon.pen)
    return "".join([f"<path{attributes}/>" for attributes in layers])


def _pattern_id(hatch: Hatch) -> str:
    lengths = " ".join(map(_number, (hatch.angle, hatch.spacing)))
    return f"hatch-{zlib.crc32((lengths + _stroke(hatch.pen)).encode()):08x}"


def _pattern(hatch: Hatch) -> str:
    """A tile with one line across its middle, which is long enough to reach into the next tiles."""
    period = hatch_period(hatch)
    middle = hatch.spacing / 2
    line = ((hatch_start(hatch) - period, middle), (2 * period, middle))
    return (
        f'<pattern id="{_pattern_id(hatch)}" patternUnits="userSpaceOnUse" '
        f'width="{_number(period)}" height="{_number(hatch.spacing)}" '
        f'patternTransform="rotate({_number(-hatch.angle)})">'
        f'<path d="{_path(line)}"{_stroke(hatch.pen)} stroke-linecap="round"/></pattern>'
    )


def _text(text: Text) -> str:
    attributes = (
        f'x="{_number(text.at[0])}" y="{_number(text.baseline)}" '
        f'font-size="{_number(text.size)}" fill="{text.colour}"'
    )
    if text.align != "middle":
        attributes += f' text-anchor="{text.align}"'
    if text.is_bold:
        attributes += ' font-weight="bold"'
    if text.halo:
        # A second copy for the halo would be found twice by a search, and copied twice.
        attributes += _stroke(Pen(text.halo, 2 * HALO_REACH * text.size)) + ' paint-order="stroke"'
    words = printable(text.text)
    if text.is_aligned:
        attributes += f' textLength="{_number(text_width(words, text.size))}"'
    if "  " in words or words != words.strip():
        attributes += ' xml:space="preserve"'
    return f"<text {attributes}>{escape(words, quote=False)}</text>"
