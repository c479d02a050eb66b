"""A canvas in colour, for a terminal."""

from warroom.core.canvas import Canvas, Role

# The 256-colour numbers nearest to Okabe and Ito's palette for colour-blind readers, as
# background and text: with both set, a symbol is as clear on a light screen as on a dark one.
_OWNERS = (
    (166, 16),  # vermilion
    (25, 231),  # blue
    (117, 16),  # sky blue
    (214, 16),  # orange
    (36, 16),  # bluish green
    (175, 16),  # reddish purple
    (228, 16),  # yellow
    (238, 231),  # dark grey
)
_KINDS = {"heading": "1", "line": "2", "frame": "2", "sea": "2;3"}


def _codes(role: Role) -> str | None:
    if role.kind == "owner" and role.owner:
        background, text = _OWNERS[(role.owner - 1) % len(_OWNERS)]
        return f"48;5;{background};38;5;{text}"
    return _KINDS.get(role.kind)


def coloured(canvas: Canvas) -> str:
    """The canvas's text with colour codes added, and otherwise unchanged."""
    return "\n".join(
        "".join(
            f"\x1b[{codes}m{text}\x1b[0m" if (codes := _codes(role)) else text for text, role in row
        )
        for row in canvas.rows()
    )
