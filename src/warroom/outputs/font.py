"""DejaVu Sans Mono, the font of every PNG, GIF and PDF, and its measurements."""

from importlib.resources import files

from warroom.canvas.shapes import CHARACTER_WIDTH

# The size of one character's cell, as multiples of the font size.
CELL_WIDTH = CHARACTER_WIDTH
CELL_HEIGHT = 1.164
# The distance from the top of a cell down to the baseline, in the same unit.
BASELINE = 0.928


def font_name(is_bold: bool) -> str:
    """The name of the regular or the bold font."""
    return "DejaVuSansMono-Bold" if is_bold else "DejaVuSansMono"


def read_font(is_bold: bool) -> bytes:
    """The contents of the TrueType file of the regular or the bold font."""
    return (files(__package__) / "fonts" / f"{font_name(is_bold)}.ttf").read_bytes()
