"""Boards that are not built in."""

import pickle
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import warroom
from warroom import diplomacy
from warroom.diplomacy import Unit

from support import SAMPLES, only_diagnostic, picture_of, read

ISLES = (SAMPLES / "isles.txt").read_text()


def test_lines_bends_crossings_and_the_legend_make_the_borders():
    assert sorted(map("-".join, read(ISLES).board.borders)) == [
        "BAY-CAP", "BAY-PORT", "CAP-CRAG", "CAP-FIRTH", "CAP-PORT", "CAP-VALE", "CRAG-FIRTH",
        "CRAG-MOOR", "CRAG-PORT", "FIRTH-SPIT", "MOOR-VALE", "PORT-SPIT", "PORT-VALE",
    ]  # fmt: skip


def test_the_legend_gives_coasts_exceptions_names_and_homes():
    position = read(ISLES)
    board = position.board
    assert position.unit_at("wrath") == Unit("LOWLANDS", "F", "CAP/SC")
    assert board.moves("F", "PORT") == ("BAY", "CAP/SC", "SPIT")
    assert board.moves("A", "PORT") == ("CAP", "CRAG", "VALE")
    assert board.moves("F", "MOOR") == ("CRAG",)
    assert (board.provinces["CRAG"].home, board.provinces["CAP"].home) == ("HIGHLANDS", None)


def test_a_board_is_drawn_again_as_it_was_drawn():
    drawn = [row[3:] for row in ISLES.split("synthetic.\n\n")[1].splitlines()]
    assert picture_of(read(ISLES).draw(border="plain")) == drawn


def test_a_board_survives_each_exact_style_and_format():
    position = read(ISLES)
    compact = read(position.draw("compact", owners="letters"))
    record = warroom.loads(ISLES)
    assert compact == read(compact.draw(mark_coasts=True)) == position
    assert warroom.loads(warroom.dumps(record), strict=True) == record
    assert pickle.loads(pickle.dumps(position)) == position
    with pytest.raises(warroom.WarroomError, match="not built in"):
        warroom.dumps(record, "dipnet")


@pytest.mark.parametrize("style", ["glance", "inline"])
def test_a_style_with_no_lines_says_that_it_lacks_the_borders(style):
    text = read(ISLES).draw(style)
    assert only_diagnostic(text).code == "MAP016"
    assert warroom.loads(text)[0].units == read(ISLES).units


@given(st.data())
def test_a_random_board_is_exact_in_both_shapes(data):
    cells = data.draw(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2))
    names = {
        cell: "ABCDE"[: 1 + sum(cell) % 4] + chr(65 + n) for n, cell in enumerate(sorted(cells))
    }
    pairs = data.draw(st.sets(st.sampled_from(list(combinations(names.values(), 2))), max_size=40))
    rows = []
    for y in range(5):
        rows.append("".join(f"{'@1*2' if (y, x) in cells else '':6}" for x in range(5)))
        rows.append("".join(f"{names.get((y, x), ''):6}" for x in range(5)))
    legend = [f"Also adjacent: {a}-{b}" for a, b in pairs]
    position = read("\n".join([*legend, "", *rows]))
    assert position.board.borders == {tuple(sorted(pair)) for pair in pairs}
    full = read(position.draw("full"))
    assert full == read(full.draw("compact")) == position


def test_a_crossing_may_join_four_boxes_directly():
    board = read("---0 ---0\nAAA  BBB\n    X\n---0 ---0\nCCC  DDD").board
    assert board.borders == {("AAA", "DDD"), ("BBB", "CCC")}


def test_words_beside_a_picture_are_skipped():
    annotated = "@1*1  --$0    the north/south strait\nAAA --BBB     (deep - 3 miles)"
    assert read(annotated) == read("@1*1  --$0\nAAA --BBB")


def test_powers_after_the_ninth_get_letters():
    symbols = "123456789AB"
    picture = " ".join(f"@{s}*{s}" for s in symbols) + "\n" + "  ".join(f"PP{s}" for s in symbols)
    assert only_diagnostic(picture).code == "MAP016"
    position = warroom.loads(picture)[0]
    assert position.unit_at("PPB").power == "PLAYER 11"
    assert read(position.draw(owners="letters")) == read(str(position)) == position


def test_home_centres_are_known_only_at_the_start_or_from_the_legend():
    assert read("@1*2\nAAA").board.provinces["AAA"].home == "ENGLAND"
    later = read("Phase: F1905M\n@1*2\nAAA")
    assert later.board.provinces["AAA"].home is None
    assert "Home centres: unknown" in str(later)


def test_a_near_miss_of_the_standard_board_says_how_it_differs():
    bare = "\n".join(picture_of(str(diplomacy.start()))).replace("| PAR |-|", "| PAR | |")
    diagnostic = only_diagnostic(bare)
    assert (diagnostic.severity, diagnostic.code) == ("warning", "MAP012")
    assert "no line joins BUR-PAR" in diagnostic.message
    board = warroom.loads(bare)[0].board
    assert board.name is None
    assert board.moves("A", "PAR") == ("BRE", "GAS", "PIC")
    assert board.moves("F", "STP/NC") == ("BAR", "NWY")


def test_a_game_starts_from_a_map_of_its_first_spring(tmp_path):
    assert diplomacy.start(SAMPLES / "isles.txt") == read(ISLES)
    (tmp_path / "later.txt").write_text(ISLES.replace("Spring 1901", "Fall 1904"))
    with pytest.raises(warroom.WarroomError, match="does not show how a game on it begins"):
        diplomacy.start(tmp_path / "later.txt")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Ørland", "Orland"),
        ("Joy\U0001f600", "Joy?"),
        ("East\uff0cWest", "East?West"),
        ("Old\u2474", "Old?"),
    ],
)
def test_a_transliterated_name_does_not_break_the_legend(name, expected):
    legend = f"Board: {name}\nPowers: 1 {name}\nHome centres: {name} (AAA)\nNames: AAA {name}\n"
    position = read(f"{legend}\n@1*1\nAAA")
    board = position.board
    assert board.name == board.provinces["AAA"].name == expected
    assert board.powers == (expected.upper(),)
    assert read(str(position)) == position


def test_a_name_that_has_no_ascii_spelling_still_reads_back():
    position = read("Names: AAA \ue000\n@1*1\nAAA")
    assert position.board.provinces["AAA"].name == "?"
    assert read(str(position)) == position


ANCIENT = """\
Phase: {phase}
Powers: 1 Northmen, 2 Picts

@1*1 {middle} @2*2
ALD--DUN--ELM
"""


@pytest.mark.parametrize(
    ("phase", "middle", "homes"),
    [
        ("Spring 800", "--*0", ["ALD"]),
        ("Spring 1939", "@0*0", ["ALD"]),
        ("Fall 800", "--*0", []),
        ("Spring 801", "--*1", []),
        ("Spring 801\nFirst year: 800", "--*0", []),
    ],
)
def test_an_opening_in_any_year_gives_the_home_centres(phase, middle, homes):
    board = warroom.loads(ANCIENT.format(phase=phase, middle=middle)).board
    assert [code for code, one in board.provinces.items() if one.home == "NORTHMEN"] == homes
