"""Making a shape larger or smaller."""

from warroom.canvas.shapes import Circle, Hatch, Lines, Pen, Point, Polygon, Polyline, Shape, Text


def scaled(shape: Shape, factor: float) -> Shape:
    """A copy of a shape with all its coordinates and lengths multiplied by a factor."""
    if isinstance(shape, Polygon):
        return shape._replace(
            rings=_lines(shape.rings, factor),
            pen=None if shape.pen is None else _pen(shape.pen, factor),
            hatches=tuple(_hatch(hatch, factor) for hatch in shape.hatches),
        )
    if isinstance(shape, Lines):
        return shape._replace(lines=_lines(shape.lines, factor), pen=_pen(shape.pen, factor))
    if isinstance(shape, Circle):
        pen = None if shape.pen is None else _pen(shape.pen, factor)
        return Circle(_point(shape.centre, factor), shape.radius * factor, shape.fill, pen)
    if isinstance(shape, Text):
        return shape._replace(at=_point(shape.at, factor), size=shape.size * factor)
    return shape._replace(shapes=tuple(scaled(inner, factor) for inner in shape.shapes))


def _point(point: Point, factor: float) -> Point:
    return point[0] * factor, point[1] * factor


def _lines(lines: tuple[Polyline, ...], factor: float) -> tuple[Polyline, ...]:
    return tuple(tuple(_point(point, factor) for point in line) for line in lines)


def _pen(pen: Pen, factor: float) -> Pen:
    return Pen(pen.colour, pen.width * factor, tuple(length * factor for length in pen.dashes))


def _hatch(hatch: Hatch, factor: float) -> Hatch:
    return Hatch(hatch.angle, hatch.spacing * factor, _pen(hatch.pen, factor))
