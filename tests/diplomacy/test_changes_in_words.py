"""Changing a position in words."""

import pytest

from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.words.changes import apply_changes
from warroom.diplomacy.words.positions import position_lines, read_position


def position(text):
    return read_position(list(enumerate(text.splitlines(), 1)), built_in.board("standard"), "p")


START = position("Fall 1903\nEngland: F Lon; centres Lon\nFrance: A Par, A Mar; centres Par, Hol")
RETREATS = position(
    "Fall 1903 retreats\nGermany: A Par, A Bre\nFrance: dislodged A Par (retreats to Gas, Pic)"
)

SPELLINGS = {
    "England: add F NTH": [
        "England: F Nth",
        "add England F Nth",
        "England F North Sea",
        "Eng: fleet nth",
        "add an English fleet in the North Sea.",
        "England: add F Nth",
        "add F Nth for England",
        "add F Nth (England)",
        "England has a fleet in the North Sea",
    ],
    "France: add A BUR": ["add French army in Burgundy", "put a French army in Bur"],
    "Russia: add F STP/NC": ["Russia: F StP(nc)", "add Russia F St. Petersburg north coast"],
    "Neutral: add A BEL": ["add neutral army in Belgium"],
    "England: centre BEL": [
        "England: centres Bel",
        "give Bel to England",
        "England owns Belgium",
        "owner Bel England",
        "owner of Belgium is England",
        "center Bel England",
        "Bel belongs to England",
        "add England centre Bel",
        "give England Belgium",
        "Bel to England",
        "Bel: England",
    ],
    "Nobody: centre HOL": [
        "centre Hol nobody",
        "give Holland to no one",
        "nobody owns Hol",
        "Hol is neutral",
        "France loses Holland",
        "France: remove centre Hol",
    ],
    "France: remove A PAR": ["remove A Par", "remove Paris", "France: remove A Par"],
    "France: move A PAR - BUR": [
        "move Par to Bur",
        "A Par - Bur",
        "Par-Bur",
        "move A Par Bur",
        "France: A Paris -> Burgundy",
        "move the French army from Paris to Burgundy",
    ],
    "England: move F LON - ENG": ["F Lon - English Channel", "move Lon to Eng", "Lon to Eng"],
}


@pytest.mark.parametrize(
    ("text", "spelling"), [(text, one) for one, texts in SPELLINGS.items() for text in texts]
)
def test_a_change_has_one_spelling_that_reads_back(text, spelling):
    after, spellings = apply_changes(START, text)
    assert spellings == [spelling]
    assert apply_changes(START, spelling) == (after, spellings)


def test_changes_are_made_together():
    text = "Lon - Nth; A Par - Bur, A Mar - Par; England: A Mar; centre Hol; remove centre Par"
    after, spellings = apply_changes(START, text)
    assert position_lines(after)[1:] == [
        "England: A MAR, F NTH; centres HOL, LON",
        "France: A BUR, A PAR",
    ]
    assert apply_changes(START, "; ".join(spellings)) == (after, spellings)


def test_two_units_swap():
    before = position("Fall 1903\nFrance: A Par\nGermany: A Mun")
    after, _ = apply_changes(before, "Par - Mun; Mun - Par")
    assert after == position("Fall 1903\nFrance: A Mun\nGermany: A Par")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no change"),
        ("England: F Nor", "could be"),
        ("England: A Burgundi", "no province 'Burgundi'"),
        ("Englnad: F Nth", "no power 'Englnad'"),
        ("give Bel to Frnace", "no power 'Frnace'"),
        ("add F Nth", "no power is named"),
        ("add England Bel", "not said to be"),
        ("England: remove A Par", "France's army in PAR"),
        ("remove F Par", "France's army in PAR"),
        ("remove Bur", "no unit in Burgundy"),
        ("remove", "a unit is missing"),
        ("remove dislodged A Par", "no dislodged unit"),
        ("England: A Par", "no room in Paris"),
        ("Par - Bur; Mar - Bur", "no room in Burgundy"),
        ("Par - Bur; remove Par", "changed twice"),
        ("move Par", "where to"),
        ("Par - Nth", "at sea"),
        ("Lon - Spa", "none of the coasts"),
        ("give Bur to England", "not a supply centre"),
        ("give Par to France", "as it is"),
        ("England: remove centre Par", "does not own"),
        ("England: dislodged A Par", "is dislodged in Fall 1903 Movement"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused_with_examples(text, message):
    with pytest.raises(WarroomError, match=message) as caught:
        apply_changes(START, text)
    assert "move Par to Bur" in caught.value.diagnostics[0].help


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Germany: A Gas", "France: dislodged A PAR (retreats to PIC)"),
        ("Bre - Pic", "France: dislodged A PAR (retreats to BRE, GAS)"),
        ("Germany: A Gas, A Pic", "France: dislodged A PAR (no retreats)"),
        ("France: dislodged A Par (retreats to Bur)", "France: dislodged A PAR (retreats to BUR)"),
        ("move dislodged Par to Bre", "France: dislodged A BRE"),
        ("remove dislodged A Par", "Germany: A BRE, A PAR"),
    ],
)
def test_retreats_follow_a_change(text, line):
    after, spellings = apply_changes(RETREATS, text)
    assert position_lines(after)[1] == line
    assert apply_changes(RETREATS, "; ".join(spellings))[0] == after


def test_two_units_in_a_province_must_be_told_apart():
    with pytest.raises(WarroomError, match="both a unit and a dislodged unit"):
        apply_changes(RETREATS, "remove A Par")


def test_unknown_centres_are_not_taken_for_unowned():
    with pytest.raises(WarroomError, match="is unknown"):
        apply_changes(RETREATS, "give Bel to France")
    after, spellings = apply_changes(RETREATS, "centres none; give Bel to France")
    assert after.centers == {"BEL": "FRANCE"}
    assert apply_changes(RETREATS, "; ".join(spellings))[0] == after
