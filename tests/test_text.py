"""Dates, names, transliteration and the width of text."""

from datetime import datetime

import pytest

from warroom import Diagnostic
from warroom.canvas.tables import Table, aligned_lines
from warroom.names import match_name
from warroom.text.characters import to_ascii
from warroom.text.dates import find_date, has_date


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sun Jul 16, 1989 10:42 pm", datetime(1989, 7, 16, 22, 42)),
        ("Sun Jul 16, 1989 12:05 am", datetime(1989, 7, 16, 0, 5)),
        ("Thu Mar 16 20:11:16 EST 1989", datetime(1989, 3, 16, 20, 11, 16)),
        ("16th July 89", datetime(1989, 7, 16)),
        ("2001-03-04", datetime(2001, 3, 4)),
        ("7/16/89", datetime(1989, 7, 16)),
        ("16.7.01", datetime(2001, 7, 16)),
        ("4/4/89", datetime(1989, 4, 4)),
        ("Feb 30, 1989", None),
    ],
)
def test_a_date(text, expected):
    assert find_date(text) == expected


@pytest.mark.parametrize("text", ["3/4/89", "12-11-1989 10:42", "01.02.2024"])
def test_an_ambiguous_date_is_not_guessed(text):
    assert has_date(text)
    assert find_date(text) is None


def test_a_whole_name_wins_over_a_longer_one():
    names = {"ann": 1, "anna": 2, "annabel": 2, "bob": 3}
    found = [match_name(typed, names) for typed in ("ann", "an", "annab", "c", "")]
    assert found == [[1], [1, 2], [2], [], []]


def test_transliteration():
    assert (
        to_ascii("\u00d8resund, \u0141\u00f3d\u017a, Stra\u00dfe\x1b") == "Oresund, Lodz, Strasse?"
    )


def test_a_table_lines_up_wide_and_combining_characters():
    table = Table(["name", "n"], [["\u6771\u4eac", 1], ["Zoe\u0308", 22]])
    assert aligned_lines(table) == ["name   n", "\u6771\u4eac   1", "Zoe\u0308   22"]


def test_a_caret_stands_under_its_character_after_wide_ones():
    diagnostic = Diagnostic("WR004", "wrong", excerpt="\u6771\u4eac x", caret=3)
    assert str(diagnostic).splitlines()[-1] == "   |      ^"
