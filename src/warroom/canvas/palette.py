"""The colours that every output uses.

Colour only repeats what the characters say, so a map can be read without it. Colours are written
as in CSS: `#rrggbb`.
"""

from typing import NamedTuple, TypeAlias

from warroom.canvas.canvas import Role

BLACK = "#000000"
WHITE = "#ffffff"


class OwnerColours(NamedTuple):
    """The colours of one player's symbols.

    Both the background and the foreground are set, so that a symbol is as clear on a light screen
    as on a dark one. `xterm` is the one of a terminal's 256 colours that is nearest to the
    background. `bbs` holds the escape codes for a terminal with 16 colours.
    """

    background: str
    foreground: str
    xterm: int
    bbs: str


# Okabe and Ito's palette for colour-blind readers, with two more colours for larger games.
OWNER_COLOURS = (
    OwnerColours("#e2660c", BLACK, 202, "1;37;41"),  # vermilion, lightened to contrast with black
    OwnerColours("#0072b2", WHITE, 25, "1;37;44"),  # blue
    OwnerColours("#56b4e9", BLACK, 117, "30;46"),  # sky blue
    OwnerColours("#e69f00", BLACK, 214, "1;37;43"),  # orange
    OwnerColours("#009e73", BLACK, 36, "30;42"),  # bluish green
    OwnerColours("#cc79a7", BLACK, 175, "1;37;45"),  # reddish purple
    OwnerColours("#f0e442", BLACK, 228, "1;33;40"),  # yellow
    OwnerColours("#444444", WHITE, 238, "30;47"),  # dark grey
    OwnerColours("#1f0080", WHITE, 18, "1;36;40"),  # indigo
    OwnerColours("#e4dcd4", BLACK, 254, "1;32;40"),  # bone
)

# A theme has a text colour for each kind of role except "owner". It also has the "background",
# and the colour of the outline around a place that has "changed".
Theme: TypeAlias = dict[str, str]
LIGHT: Theme = {
    "background": "#fbfaf6",
    "text": "#1c1b19",
    "heading": "#1c1b19",
    "line": "#6b665c",
    "frame": "#6b665c",
    "sea": "#135f96",
    "changed": "#a3197f",
}
DARK: Theme = {
    "background": "#15171b",
    "text": "#e9e7e1",
    "heading": "#ffffff",
    "line": "#989ca5",
    "frame": "#8b8f98",
    "sea": "#7fbdf0",
    "changed": "#ffd447",
}

# On paper all text is black, so an owner's background is printed at only this strength.
_PAPER_TINT_STRENGTH = 0.28


class TextStyle(NamedTuple):
    """How characters look. `background` is None if they have no background of their own."""

    foreground: str
    background: str | None
    is_bold: bool


def owner_colours(role: Role) -> OwnerColours | None:
    """The colours of the player that a role belongs to, or None if it belongs to no player.

    If there are more players than colours, the colours repeat.
    """
    if role.kind != "owner" or not role.owner:
        return None
    return OWNER_COLOURS[(role.owner - 1) % len(OWNER_COLOURS)]


def to_rgb(colour: str) -> bytes:
    """The red, green and blue of a colour, as three bytes."""
    return bytes.fromhex(colour.removeprefix("#"))


def blend(start: str, end: str, fraction: float) -> str:
    """The colour that lies this fraction of the way from `start` to `end`."""
    channels = []
    for start_level, end_level in zip(to_rgb(start), to_rgb(end), strict=True):
        channels.append(round(start_level + (end_level - start_level) * fraction))
    return "#" + bytes(channels).hex()


def paper_tint(colours: OwnerColours) -> str:
    """The pale background that an owner's symbols have on paper."""
    return blend(WHITE, colours.background, _PAPER_TINT_STRENGTH)


def screen_style(role: Role, theme: Theme = LIGHT) -> TextStyle:
    """How characters with this role look on a screen."""
    if colours := owner_colours(role):
        return TextStyle(colours.foreground, colours.background, True)
    foreground = theme.get(role.kind, theme["text"])
    return TextStyle(foreground, None, role.kind == "heading")


def paper_style(role: Role) -> TextStyle:
    """How characters with this role look on paper, where all text is black."""
    if colours := owner_colours(role):
        return TextStyle(BLACK, paper_tint(colours), True)
    return TextStyle(BLACK, None, role.kind == "heading")
