"""Colour blindness is simulated with the matrices of Machado, Oliveira and Fernandes (2009)."""

import math
from itertools import combinations

import numpy as np
import pytest

from warroom.canvas.canvas import Role
from warroom.outputs import palette
from warroom.outputs.palette import DARK, LIGHT, OWNERS

EYES = {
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


def xyz(colour, eyes):
    coded = np.array(list(palette.channels(colour))) / 255
    linear = np.where(coded <= 0.04045, coded / 12.92, ((coded + 0.055) / 1.055) ** 2.4)
    return TO_XYZ @ np.clip(np.array(EYES[eyes]) @ linear, 0, 1)


def distance(one, other, eyes):
    """In CIELAB, where 2.3 is just noticeable."""

    def lab(colour):
        shares = xyz(colour, eyes) / TO_XYZ.sum(1)
        x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 16 / 116)
        return 116 * y, 500 * (x - y), 200 * (y - z)

    return math.dist(lab(one), lab(other))


def contrast(one, other, eyes="normal"):
    darker, lighter = sorted(xyz(colour, eyes)[1] + 0.05 for colour in (one, other))
    return lighter / darker


def xterm(number):
    levels, cube = (0, 95, 135, 175, 215, 255), number - 16
    shades = [levels[cube // 6**power % 6] for power in (2, 1, 0)] if cube < 216 else None
    return "#" + bytes(shades or [8 + 10 * (number - 232)] * 3).hex()


def test_the_measures_know_a_bad_pair():
    assert (
        distance("#c04000", "#608000", "normal")
        > 50
        > 10
        > distance("#c04000", "#608000", "deuteranopia")
    )
    assert contrast("#777777", "#ffffff") == pytest.approx(4.48, abs=0.01)


@pytest.mark.parametrize("eyes", EYES)
def test_owners_stay_distinct(eyes):
    for grounds in ([o.ground for o in OWNERS], [xterm(o.xterm) for o in OWNERS]):
        pairs = combinations(grounds, 2)
        assert [pair for pair in pairs if distance(*pair, eyes) < 10] == []


@pytest.mark.parametrize("eyes", EYES)
def test_text_has_contrast(eyes):
    pairs = [
        (owner.ink, ground) for owner in OWNERS for ground in (owner.ground, xterm(owner.xterm))
    ]
    pairs += [palette.on_paper(Role("owner", number + 1))[:2] for number in range(len(OWNERS))]
    for theme in (LIGHT, DARK):
        # The page shades its boxes a little.
        grounds = theme["ground"], palette.mixed(theme["ground"], theme["text"], 0.06)
        pairs += [(theme[kind], ground) for kind in theme.keys() - {"ground"} for ground in grounds]
    assert [pair for pair in pairs if contrast(*pair, eyes) < 4.5] == []


def test_sixteen_colours_have_contrast_too():
    assert len({owner.bbs for owner in OWNERS}) == len(OWNERS)
    for owner in OWNERS:
        *bright, ink, ground = map(int, owner.bbs.split(";"))
        assert contrast("#" + (BRIGHT if bright else VGA)[ink - 30], "#" + VGA[ground - 40]) >= 4.5
