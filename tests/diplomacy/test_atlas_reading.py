"""Reading an atlas back: after an edit, and after damage."""

import html
import re
import textwrap

import pytest

import warroom
from warroom import diplomacy

from support import SAMPLES, demo, diagnostics_of, only_diagnostic, read, run

POSITION = demo().at("F1902R")
# A stored map, so that these edits do not depend on how the board is drawn today.
ATLAS = (SAMPLES / "atlas-v1" / "standard.txt").read_text()
LINES = ATLAS.splitlines()
TOP = next(row for row, line in enumerate(LINES) if line.startswith("+-- atlas"))


def overtyped(name, text, down=-1, across=0):
    """The map with some text typed over it, near a province's name."""
    lines = list(LINES)
    row = next(row for row in range(TOP, len(lines)) if name in lines[row])
    column = lines[row].index(name) + across
    line = lines[row + down]
    lines[row + down] = line[:column] + text + line[column + len(text) :]
    return "\n".join(lines)


def test_the_stored_atlases_still_read():
    assert read(ATLAS) == POSITION
    stored = warroom.load(SAMPLES / "atlas-v1" / "world.txt", strict=True)[0]
    assert (stored.turn, stored.country("Brazil").owner, stored.country("Brazil").armies) == (
        19,
        3,
        1,
    )


def test_only_the_labels_are_read():
    picture = [re.sub(r"[~.:'/-]", " ", line) for line in LINES[TOP + 1 : -1]]
    picture[0] = picture[0].replace(" " * 12, "Arctic Ocean", 1)
    assert read("\n".join([*LINES[: TOP + 1], *picture, LINES[-1]])) == POSITION


@pytest.mark.parametrize("typed", ["[@R]", "@R", " @r"])
def test_a_unit_can_be_added_by_hand(typed):
    text = overtyped("MOS*R", typed)
    assert only_diagnostic(text).code == "MAP013"
    assert str(read(text.replace("Russia 6/6", "Russia 7/6")).unit_at("MOS")) == "A MOS"


@pytest.mark.parametrize(
    ("name", "typed", "down", "code", "words"),
    [
        ("MOS*R", "[%R]", -1, "MAP006", "is not part of a label"),
        ("MOS*R", "[@X]", -1, "MAP006", "'X' for the owner of a unit in MOS"),
        ("MOS*R", "[@R]", -2, "MAP005", "no name under them"),
        ("MOS*R", "[#R]", -1, "DIP002", "MOS is inland"),
        ("MOS*R", "(@R)", 1, "MAP010", "dislodged unit '(@R)'"),
        ("MOS*R", "MSO", 0, "MAP011", "it has MSO (for MOS?)"),
        ("MOS*R", "PAR", 0, "MAP009", "PAR is on the map twice"),
        ("MOS*R", "MOS  ", 0, "MAP011", "not a centre"),
        ("MOS*R", "     ", 0, "MAP011", "it lacks MOS"),
        ("SIL", "SLI", 0, "MAP011", "it has SLI (for SIL?)"),
        ("STP*R", "[#R]", -1, "DIP002", "STP"),
    ],
)
def test_a_wrong_edit(name, typed, down, code, words):
    diagnostic = only_diagnostic(overtyped(name, typed, down))
    assert diagnostic.code == code
    assert words in diagnostic.message


@pytest.mark.parametrize("width", [40, 60, 72, 76, 77])
@pytest.mark.parametrize("at_spaces", [True, False])
def test_a_wrapped_atlas(width, at_spaces):
    def wrap(line):
        if at_spaces:
            return textwrap.fill(line, width, break_on_hyphens=False)
        return f"{line[:width]}\n{line[width:]}"

    diagnostic = only_diagnostic("\n".join([*LINES[:TOP], *map(wrap, LINES[TOP:])]))
    assert (diagnostic.code, diagnostic.line) == ("MAP002", TOP + 2)


def test_the_side_at_which_an_atlas_is_cut_is_named():
    for row in range(TOP + 1, len(LINES) - 1):
        assert "at the bottom" in only_diagnostic("\n".join(LINES[:row])).message
        assert "at the top" in only_diagnostic("\n".join(LINES[row:])).message
    assert "after column 72" in only_diagnostic("\n".join(line[:72] for line in LINES)).message


def test_a_lost_or_doubled_row_is_an_error_unless_it_has_only_ground():
    for row in range(TOP + 1, len(LINES) - 1):
        has_label = re.search(r"\w{3}|\[", LINES[row].replace("SWI", ""))
        lost = "\n".join(LINES[:row] + LINES[row + 1 :])
        doubled = "\n".join(LINES[: row + 1] + LINES[row:])
        for text in (lost, doubled):
            if has_label:
                assert diagnostics_of(text)[0].severity == "error"
            elif not diagnostics_of(text):
                assert read(text) == POSITION


@pytest.mark.parametrize("name", ["standard.txt", "world.txt"])
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(" '", " \u2018").replace("'", "\u2019"),
        lambda text: text.replace("...", "\u2026"),
        lambda text: textwrap.indent(text.replace("...", "\u2026").replace("'", "\u2032"), "> "),
        lambda text: f"<pre>\n{html.escape(text)}</pre>",
    ],
    ids=["curly quotes", "ellipses", "typeset and quoted", "web page"],
)
def test_typeset_coasts_and_borders(name, change):
    text = (SAMPLES / "atlas-v1" / name).read_text()
    assert change(text) != text
    assert list(warroom.loads(change(text), strict=True)) == list(warroom.loads(text))


def test_changed_spaces_are_named():
    squeezed = "\n".join(" ".join(line.split()) for line in LINES)
    assert "spaces were changed" in only_diagnostic(squeezed).help
    diagnostic = only_diagnostic(ATLAS.replace("MOS*R", " MOS*R"))
    assert diagnostic.code == "MAP004"
    assert "MOS*R" in LINES[diagnostic.line - 1]


def test_an_indented_row_does_no_harm():
    assert read(ATLAS.replace("\n|", "\n |", 9)) == POSITION


def test_a_game_is_played_from_atlas_to_atlas(tmp_path):
    board = tmp_path / "map.txt"
    board.write_text(diplomacy.start().draw("atlas"))
    letter = "France\nA Par - Bur\n"
    result = run(
        "diplomacy", "adjudicate", board, "-", "--style", "atlas", "-o", board, input=letter
    )
    assert result.exit_code == 0
    after = warroom.load(board, strict=True)[-1]
    assert (str(after.phase), str(after.unit_at("BUR"))) == ("F1901M", "A BUR")
    assert "+-- atlas" in board.read_text()


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("ancmed", ["Fleets only: BAL-SAG, BAL-TAR", "Ports: BAL"]),
        ("modern", ["Armies only: ADA-IRN, ARM-IRN, LAT-STP, MAR-PIE"]),
    ],
)
def test_the_legend_has_the_exceptions_to_movement_and_still_reads_back(name, lines):
    position = diplomacy.start(name)
    text = position.draw(style="atlas")
    assert set(lines) <= set(text.splitlines())
    assert read(text) == position


def test_the_legend_of_a_variant_has_the_exceptions_among_the_provinces_shown():
    isles = warroom.load(SAMPLES / "isles.txt")[0]
    assert "Fleets only: PORT-SPIT" in isles.draw(style="atlas").splitlines()
    excerpt = isles.draw(style="atlas", around="MOOR")
    assert "Armies and fleets: CRAG-MOOR" in excerpt.splitlines()
    assert "Fleets only" not in excerpt
