"""A long run of one character is read like a short one.

Nothing here is timed, but a quadratic pattern would need hours for any of these texts.
"""

import pytest

import warroom
from warroom import diplomacy

from support import SAMPLES, diagnostics_of

LENGTH = 1_000_000
SYNTHETIC = SAMPLES / "synthetic"


@pytest.mark.parametrize(
    ("name", "format", "form"),
    [
        ("board.map", "board", "{text}# " + "a" * LENGTH),
        ("board.xml", "board", "\n" * LENGTH + "Dear all,\n{text}"),
    ],
    ids=["word", "blank lines"],
)
def test_in_a_board_file(name, format, form):
    text = (SYNTHETIC / name).read_text()
    padded = warroom.loads(form.format(text=text), format=format)
    assert padded[0] == warroom.loads(text, format=format)[0]


def test_in_the_roster():
    text = str(diplomacy.start()).replace("Phase:", f"Player: France x, {'-' * LENGTH}\nPhase:")
    assert diagnostics_of(text) == []


def test_after_the_title_of_a_dump():
    assert [one.code for one in diagnostics_of(f"XDUMP{' ' * LENGTH}!")] == ["WR002"]


def test_in_the_name_of_a_province():
    with pytest.raises(warroom.WarroomError, match="no province"):
        diplomacy.Position.from_units({"France": [f"A x{'(' * LENGTH}x"]})
