"""The parts that every SVG file has, whether it shows characters or shapes."""

from collections.abc import Iterable
from html import escape

from warroom.text.characters import printable

FONTS = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace"


def svg_file(attributes: str, title: str, description: str, elements: Iterable[str]) -> str:
    """An SVG file with these elements. `attributes` are added to its root."""
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" {attributes} role="img" aria-labelledby="title" '
        'aria-describedby="description" style="font-variant-ligatures: none">',
        f'<title id="title">{escape(printable(title))}</title>',
        f'<desc id="description">{escape(printable(description))}</desc>',
        *elements,
        "</svg>",
    ]
    return "\n".join(lines) + "\n"
