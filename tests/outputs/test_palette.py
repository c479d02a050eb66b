"""The palette's colours are distinct and readable, for colour-blind readers too.

Colour blindness is simulated with the matrices of Machado, Oliveira and Fernandes (2009).
"""

import math
from itertools import combinations

import numpy as np
import pytest

from warroom.canvas import palette
from warroom.canvas.canvas import Role
from warroom.canvas.palette import DARK, LIGHT, OWNER_COLOURS

VISIONS = {
    "normal": np.eye(3),
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    "tritanopia": [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
VGA = ["000000", "aa0000", "00aa00", "aa5500", "0000aa", "aa00aa", "00aaaa", "aaaaaa"]
BRIGHT = ["555555", "ff5555", "55ff55", "ffff55", "5555ff", "ff55ff", "55ffff", "ffffff"]


def xyz(colour, vision):
    """A colour in the CIE XYZ space, as it looks with one kind of vision."""
    coded = np.array(list(palette.to_rgb(colour))) / 255
    linear = np.where(coded <= 0.04045, coded / 12.92, ((coded + 0.055) / 1.055) ** 2.4)
    return TO_XYZ @ np.clip(np.array(VISIONS[vision]) @ linear, 0, 1)


def distance(one, other, vision):
    """The distance between two colours in CIELAB, where 2.3 is just noticeable."""

    def lab(colour):
        shares = xyz(colour, vision) / TO_XYZ.sum(1)
        x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 16 / 116)
        return 116 * y, 500 * (x - y), 200 * (y - z)

    return math.dist(lab(one), lab(other))


def contrast(one, other, vision="normal"):
    """The contrast ratio of two colours, as WCAG defines it."""
    darker, lighter = sorted(xyz(colour, vision)[1] + 0.05 for colour in (one, other))
    return lighter / darker


def xterm(number):
    """The colour of a terminal's palette entry: 16 to 231 are a colour cube, and the rest grey."""
    if number >= 232:
        grey = 8 + 10 * (number - 232)
        return "#" + bytes([grey, grey, grey]).hex()
    levels = (0, 95, 135, 175, 215, 255)
    red, rest = divmod(number - 16, 36)
    green, blue = divmod(rest, 6)
    return "#" + bytes([levels[red], levels[green], levels[blue]]).hex()


def test_the_measures_detect_a_bad_pair():
    assert distance("#c04000", "#608000", "normal") > 50
    assert distance("#c04000", "#608000", "deuteranopia") < 10
    assert contrast("#777777", "#ffffff") == pytest.approx(4.48, abs=0.01)


@pytest.mark.parametrize("vision", VISIONS)
def test_owners_stay_distinct(vision):
    exact = [owner.background for owner in OWNER_COLOURS]
    in_a_terminal = [xterm(owner.xterm) for owner in OWNER_COLOURS]
    for backgrounds in (exact, in_a_terminal):
        pairs = combinations(backgrounds, 2)
        assert [pair for pair in pairs if distance(*pair, vision) < 10] == []


@pytest.mark.parametrize("vision", VISIONS)
def test_text_has_contrast(vision):
    pairs = []
    for number, owner in enumerate(OWNER_COLOURS, 1):
        on_paper = palette.paper_style(Role("owner", number))
        pairs.append((owner.foreground, owner.background))
        pairs.append((owner.foreground, xterm(owner.xterm)))
        pairs.append((on_paper.foreground, on_paper.background))
    for theme in (LIGHT, DARK):
        # The page shades its boxes a little.
        box_background = palette.blend(theme["background"], theme["text"], 0.06)
        for kind in theme.keys() - {"background"}:
            pairs.append((theme[kind], theme["background"]))
            pairs.append((theme[kind], box_background))
    assert [pair for pair in pairs if contrast(*pair, vision) < 4.5] == []


def test_sixteen_colours_have_contrast_too():
    assert len({owner.bbs for owner in OWNER_COLOURS}) == len(OWNER_COLOURS)
    for owner in OWNER_COLOURS:
        # The codes are an optional 1 for bright, 30 plus the foreground and 40 plus the background.
        *bright, foreground, background = map(int, owner.bbs.split(";"))
        foregrounds = BRIGHT if bright else VGA
        assert contrast("#" + foregrounds[foreground - 30], "#" + VGA[background - 40]) >= 4.5
