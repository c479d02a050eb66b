"""The colours of every output. They only repeat what the characters say."""

from typing import NamedTuple

from warroom.canvas.canvas import Role

BLACK, WHITE = "#000000", "#ffffff"


class Owner(NamedTuple):
    """Both ground and ink are set, so a symbol is as clear on a light screen as on a dark one.

    `xterm` is the nearest of a terminal's 256 colours, and `bbs` has the codes for 16.
    """

    ground: str
    ink: str
    xterm: int
    bbs: str


# Okabe and Ito's palette for colour-blind readers, and two more for larger games.
OWNERS = (
    Owner("#e2660c", BLACK, 202, "1;37;41"),  # vermilion, made lighter for its ink
    Owner("#0072b2", WHITE, 25, "1;37;44"),  # blue
    Owner("#56b4e9", BLACK, 117, "30;46"),  # sky blue
    Owner("#e69f00", BLACK, 214, "1;37;43"),  # orange
    Owner("#009e73", BLACK, 36, "30;42"),  # bluish green
    Owner("#cc79a7", BLACK, 175, "1;37;45"),  # reddish purple
    Owner("#f0e442", BLACK, 228, "1;33;40"),  # yellow
    Owner("#444444", WHITE, 238, "30;47"),  # dark grey
    Owner("#1f0080", WHITE, 18, "1;36;40"),  # indigo
    Owner("#e4dcd4", BLACK, 254, "1;32;40"),  # bone
)

# The inks of the kinds of role, and of the mark on what has changed.
LIGHT = {
    "ground": "#fbfaf6", "text": "#1c1b19", "heading": "#1c1b19", "line": "#6b665c",
    "frame": "#6b665c", "sea": "#135f96", "mark": "#a3197f",
}  # fmt: skip
DARK = {
    "ground": "#15171b", "text": "#e9e7e1", "heading": "#ffffff", "line": "#989ca5",
    "frame": "#8b8f98", "sea": "#7fbdf0", "mark": "#ffd447",
}  # fmt: skip
# So much of an owner's colour stands behind black text on paper.
_TINT = 0.28


class Look(NamedTuple):
    """`ground` is None where the page shows through."""

    ink: str
    ground: str | None
    is_bold: bool


def owner_of(role: Role) -> Owner | None:
    return OWNERS[(role.owner - 1) % len(OWNERS)] if role.kind == "owner" and role.owner else None


def channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mixed(ground: str, ink: str, share: float) -> str:
    pairs = zip(channels(ground), channels(ink), strict=True)
    return "#" + bytes(round(under + (over - under) * share) for under, over in pairs).hex()


def on_screen(role: Role, theme: dict[str, str] = LIGHT) -> Look:
    if owner := owner_of(role):
        return Look(owner.ink, owner.ground, True)
    return Look(theme.get(role.kind, theme["text"]), None, role.kind == "heading")


def on_paper(role: Role) -> Look:
    if owner := owner_of(role):
        return Look(BLACK, mixed(WHITE, owner.ground, _TINT), True)
    return Look(BLACK, None, role.kind == "heading")
