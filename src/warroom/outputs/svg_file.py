"""The parts that every SVG file has, whether it shows characters or shapes."""

from collections.abc import Iterable
from html import escape

from warroom.text.characters import printable
from warroom.text.picture_metadata import SVG_ELEMENT, SVG_NAMESPACE

FONTS = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace"


def svg_file(
    attributes: str, elements: Iterable[str], title: str, description: str, position: str
) -> str:
    """An SVG file with these elements. `attributes` are added to its root.

    `position` is the text that the picture carries, from `picture_metadata`. It may be empty.
    """
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" {attributes} role="img" aria-labelledby="title" '
        'aria-describedby="description" style="font-variant-ligatures: none">',
        f'<title id="title">{escape(printable(title))}</title>',
        f'<desc id="description">{escape(printable(description))}</desc>',
    ]
    if position:
        element = f'<{SVG_ELEMENT} xmlns="{SVG_NAMESPACE}">{position}</{SVG_ELEMENT}>'
        lines.append(f"<metadata>{element}</metadata>")
    return "\n".join([*lines, *elements, "</svg>\n"])
