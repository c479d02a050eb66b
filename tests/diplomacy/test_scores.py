import pytest

from warroom import WarroomError, diplomacy
from warroom.diplomacy.api import unwrap_position
from warroom.diplomacy.rules.scores import SCORING_SYSTEMS, scores

from support import set_up


def owning(**counts):
    """A position in which each power owns so many centres."""
    provinces = diplomacy.start().board.provinces.values()
    owners = [power for power, number in counts.items() for _ in range(number)]
    centers = dict(zip((one.code for one in provinces if one.is_center), owners, strict=False))
    return unwrap_position(set_up({}, centers=centers))


def scoring(*arguments):
    return {power: points for power, points in scores(*arguments).items() if points}


def test_survivors_share_the_points():
    position = owning(France=12, Italy=4)
    assert scoring(position, "sum-of-squares") == {"FRANCE": 90, "ITALY": 10}
    assert scoring(position, "draw-size") == {"FRANCE": 50, "ITALY": 50}
    assert tuple(scores(position, "draw-size")) == position.board.powers


def test_an_agreed_draw_leaves_out_the_other_survivors():
    position = owning(France=12, Italy=4, Turkey=9)
    assert scoring(position, "sum-of-squares", ["France", "ITALY"]) == {"FRANCE": 90, "ITALY": 10}
    assert scoring(position, "draw-size", ["France", "Italy"]) == {"FRANCE": 50, "ITALY": 50}


@pytest.mark.parametrize("system", SCORING_SYSTEMS)
def test_a_solo_takes_all(system):
    assert scoring(owning(France=18, Italy=16), system) == {"FRANCE": 100}


def test_what_cannot_be_scored_is_refused():
    with pytest.raises(WarroomError, match="'elo' is not a known scoring system"):
        scores(owning(France=3), "elo")
    with pytest.raises(WarroomError, match="no power in the draw owns a centre"):
        scores(owning(), "draw-size")
    unknown = diplomacy.Position(diplomacy.start().board, "S1901M", [], None)
    with pytest.raises(WarroomError, match="who owns the centres is unknown"):
        scores(unwrap_position(unknown), "draw-size")
