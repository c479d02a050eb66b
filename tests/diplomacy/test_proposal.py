"""The notation, as Alan Downing proposed it and as we have added to it."""

import re

import pytest

import warroom
from warroom import diplomacy
from warroom.diplomacy import Unit

from support import demo, picture_of, read, shared

# The symbols and name of a box, its unit, and its terrain, whether it is a centre, and its owner.
BOXES = [
    ("@1 *0", "SPA", Unit("AUSTRIA", "A", "SPA"), ("land", True, None)),
    ("@1 *2", "PAR", Unit("AUSTRIA", "A", "PAR"), ("land", True, "ENGLAND")),
    ("#3 -0", "POR", Unit("FRANCE", "F", "POR"), ("land", False, None)),
    ("-- $0", "MAO", None, ("sea", False, None)),
    ("@0 -7", "FOO", Unit("NEUTRAL", "A", "FOO"), ("land", False, "TURKEY")),
    ("#0 $0", "BAR", Unit("NEUTRAL", "F", "BAR"), ("sea", False, None)),
    ("-- !0", "ALP", None, ("impassable", False, None)),
]


@pytest.mark.parametrize(("symbols", "name", "unit", "ground"), BOXES)
def test_a_box_reads_and_is_drawn_character_for_character(symbols, name, unit, ground):
    full = ["o~~~~~o", f"|{symbols}|", f"| {name} |", "o~~~~~o"]
    compact = [symbols.replace(" ", ""), name]
    for rows in (full, compact):
        position = read("\n".join(rows))
        province = position.board.provinces[name]
        owner = position.centers.get(name) if province.is_center else province.home
        assert position.unit_at(name) == unit
        assert (province.terrain, province.is_center, owner) == ground
        assert position.phase == "S1901M"
        assert picture_of(position.draw()) == full
        assert picture_of(position.draw("compact")) == compact


def test_the_proposal_itself_is_a_board_of_its_four_boxes():
    text = shared("formats/original/ascii-diplomacy-proposal.txt").read_text()
    position = warroom.loads(text, strict=True)[-1]
    boxes = re.findall(r"o~{5}o\n.*\n.*\no~{5}o", text)
    assert len(boxes) == 4
    assert all(box in str(position) for box in boxes)
    assert list(map(str, position.units)) == ["A PAR", "A SPA", "F POR"]
    assert position.centers == {"PAR": "ENGLAND"}


def test_boxes_with_no_lines_have_unknown_coasts():
    position = read("#3-0 --$0\nPOR  MAO")
    assert position.board.is_coastal("POR") is None
    assert read("|#3~-0|\n| POR |").board.is_coastal("POR") is True


def test_a_province_may_be_one_word_of_seven_characters():
    position = warroom.loads("@1*2PAR #3-0POR")[-1]
    assert position.units == (Unit("AUSTRIA", "A", "PAR"), Unit("FRANCE", "F", "POR"))
    assert picture_of(position.draw("inline")) == ["@1*2PAR #3-0POR"]


def test_lines_leave_in_eight_directions():
    board = read(r"""
        o~~~~~o  o~~~~~o  o~~~~~o
        |-- -0|  |-- -0|  |-- -0|
        | NW  |  |  N  |  | NE  |
        o~~~~~o  o~~~~~o  o~~~~~o
               \    |    /
                \   |   /
        o~~~~~o  o~~~~~o  o~~~~~o
        |-- -0|--|-- -0|  |-- -0|
        |  W  |  | HUB |--|  E  |
        o~~~~~o  o~~~~~o  o~~~~~o
                /   |   \
               /    |    \
        o~~~~~o  o~~~~~o  o~~~~~o
        |-- -0|  |-- -0|  |-- -0|
        | SW  |  |  S  |  | SE  |
        o~~~~~o  o~~~~~o  o~~~~~o
    """).board
    assert board.neighbours("HUB") == ("E", "N", "NE", "NW", "S", "SE", "SW", "W")
    assert len(board.borders) == 8


@pytest.mark.parametrize("border", ["plain", "double", "dots", "none", "***", "@-#", ">>>", "X/\\"])
def test_the_border_is_the_readers_choice(border):
    position = demo().at("F1902R")
    text = position.draw(border=border)
    assert "o~~~~~o" not in text
    assert read(text) == position


def test_a_box_is_read_whatever_its_frame():
    assert read("┌─────┐\n│@1 *2│\n│ PAR │\n└─────┘") == read(" _____\n|@1 *2|\n| PAR |\n|_____|")


@pytest.mark.parametrize("border", ["", "+-", "+-|+", "┌─│", "\t\t\t"])
def test_a_border_is_three_ascii_characters(border):
    with pytest.raises(warroom.WarroomError, match="is not a valid border"):
        diplomacy.start().draw(border=border)


def test_coasts_are_marked_in_the_spare_cell():
    text = diplomacy.start().draw(mark_coasts=True)
    assert "|#3~*3|" in text  # Brest
    assert "|@3 *3|" in text  # Paris
    assert len(re.findall(r"\|..~..\|", text)) == 42


def test_owners_as_letters():
    text = diplomacy.start().draw("inline", owners="letters")
    assert "@F*FPAR" in text
    assert "#R*RSTPsc" in text
    assert "Powers: A Austria 3/3, E England 3/3" in text
