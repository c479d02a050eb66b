"""A damaged map gets one diagnostic, with its place and a remedy."""

import random
import re
import textwrap

import pytest

import warroom

from support import (
    BOX_STYLES,
    MAP_STYLES,
    PICTURE_STYLES,
    SAMPLES,
    demo,
    diagnostics_of,
    only_diagnostic,
    picture_of,
)

POSITION = demo().at("F1902R")
# A stored map, so that these typos do not depend on how the board is drawn today.
FULL = (SAMPLES / "v1" / "full.txt").read_text()
ISLES = (SAMPLES / "isles.txt").read_text()


def place_of(text, part):
    """The line and column, counted from 1, at which a part of the text begins."""
    before = text[: text.index(part)].split("\n")
    return len(before), len(before[-1]) + 1


@pytest.mark.parametrize(
    ("text", "old", "new", "offset", "code", "words"),
    [
        (FULL, "|@3 -3| o~~~~~o | MUN", "|%3 -3| o~~~~~o | MUN", 1, "MAP006", "'%' for the unit"),
        (FULL, "|@3 -3| o~~~~~o | MUN", "|@9 -3| o~~~~~o | MUN", 2, "MAP006", "'9' for the owner"),
        (FULL, "|@3 -3| o~~~~~o | MUN", "|-3 -3| o~~~~~o | MUN", 2, "MAP006", "unknown symbol '3'"),
        (FULL, "|@3 -3| o~~~~~o | MUN", "|&& &&| o~~~~~o | MUN", 1, "MAP006", "unknown symbol '&'"),
        (FULL, "|@3 -3| o~~~~~o | MUN", "|@3~-3| o~~~~~o | MUN", 3, "MAP010", "marked as coastal"),
        (FULL, "|@3 -3| o~~~~~o | MUN", "|#3 -3| o~~~~~o | MUN", 1, "DIP002", "BUR is inland"),
        (FULL, "|@3 -3| o~~~~~o | MUN", "|@3 -4| o~~~~~o | MUN", 4, "MAP011", "land in Germany"),
        (FULL, "|#2 $0|", "|@2 $0|", 1, "DIP002", "army in NTH is at sea"),
        (FULL, "|-- !0|", "|@0 !0|", 1, "DIP002", "impassable"),
        (FULL, "|-- *3| |@3", "|-- *?| |@3", 5, "MAP006", "only some centres"),
        (FULL, "| PAR |", "| PRA |", 2, "MAP011", "it has PRA (for PAR?)"),
        (FULL, "| STP |", "|STPnc|", 1, "MAP006", "has a coast and no fleet"),
        (FULL, "| BUR |---------o", "| BUR |---- ----o", 10, "MAP001", "leads nowhere"),
        (FULL, "| BUR |---------o", "| BUR |----=----o", 11, "MAP006", "'=' is not part"),
        (FULL, "| GAS |   /", "| GAS |-  /", 7, "MAP001", "leaves GAS and leads nowhere"),
        (FULL, "| POR | o~~~~~o  /", "| POR |-o~~~~~o  /", 7, "MAP011", "it joins GAS-POR"),
        (FULL, "Phase: Fall 1902", "Phase: Fell 1902", 0, "DIP010", "is not a valid phase"),
        (FULL, "1 Austria 5/5", "1 Austria 6/5", 0, "MAP013", "5 units and 5 centres, not 6"),
        (FULL, "Russia F RUM (may retreat to SEV)", "Russia RUM", 0, "MAP007", "cannot be read"),
        (FULL, "Russia F RUM", "Prussia F RUM", 0, "MAP010", "no power 'Prussia'"),
        (FULL, "Russia F RUM (may retreat to SEV", "Russia F RUM (to MOS", 0, "DIP007", "to MOS"),
        (ISLES, "FIRTH-SPIT", "FIRTH-SPOT", 0, "MAP010", "'SPOT', which is not on the map"),
        (ISLES, "|PEAK |", "|MOOR |", 1, "MAP009", "MOOR is on the map twice"),
        (ISLES, "|PORT |------|", "|PORT |---+  |", 10, "MAP001", "this + is not a valid bend"),
        (ISLES, "X---|", "+---|", 0, "MAP001", "this + is not a valid bend"),
        (ISLES, "Also adjacent", "Also adjacnet", 0, "MAP008", "this line is skipped"),
    ],
)
def test_a_typo(text, old, new, offset, code, words):
    diagnostic = only_diagnostic(text.replace(old, new, 1))
    line, column = place_of(text, old)
    assert diagnostic.code == code
    assert words in diagnostic.message
    assert (diagnostic.line, diagnostic.column) == (line, column + offset)


def test_two_typos_get_two_reports():
    text = FULL.replace("| BUR |---------o", "| BUR |---- ----o").replace("EAS |--", "EAS | -")
    assert [diagnostic.code for diagnostic in diagnostics_of(text)] == ["MAP001", "MAP001"]


def test_a_missing_line_contradicts_the_board_but_keeps_the_position():
    record = warroom.loads(FULL.replace("| PAR |-| BUR", "| PAR | | BUR"))
    assert "no line joins BUR-PAR" in record.diagnostics[0].message
    assert list(record) == [POSITION]


def test_a_fleet_on_a_split_coast_must_say_which():
    text = str(demo()[0]).replace("|STPsc|", "| STP |")
    assert only_diagnostic(text).help == "write STP/NC or STP/SC"


@pytest.mark.parametrize("style", PICTURE_STYLES)
@pytest.mark.parametrize("width", [40, 50, 60, 64, 68, 70, 72, 74])
def test_a_wrapped_map(style, width):
    lines = POSITION.draw(style).splitlines()
    wrapped = [textwrap.wrap(line, width, break_on_hyphens=False) or [""] for line in lines]
    text = "\n".join(part for parts in wrapped for part in parts)
    if all(len(parts) == 1 for parts in wrapped[7:]):
        assert list(warroom.loads(text, strict=True)) == [POSITION]
        return
    diagnostic = only_diagnostic(text)
    first = next(row for row in range(7, len(lines)) if len(wrapped[row]) > 1)
    assert diagnostic.code == "MAP002"
    # A tail that is long, or a short row just above one, can mislead by one pair of lines.
    allowed_errors = (-2, 0, 2) if width == 40 else (0,)
    first_wrapped_line = sum(len(parts) for parts in wrapped[:first]) + 2
    assert diagnostic.line - first_wrapped_line in allowed_errors


@pytest.mark.parametrize("style", BOX_STYLES)
def test_a_map_that_is_cut_short_or_has_lost_a_row(style):
    lines = POSITION.draw(style).splitlines()
    for row in range(8, len(lines)):
        assert only_diagnostic("\n".join(lines[:row])).severity == "error"
        assert only_diagnostic("\n".join(lines[:row] + lines[row + 1 :])).line


def test_the_side_at_which_a_map_is_cut_is_named():
    lines = FULL.splitlines()
    assert "at the bottom" in only_diagnostic("\n".join(lines[:40])).message
    assert "at the top" in only_diagnostic("\n".join(lines[40:])).message
    assert "after column 72" in only_diagnostic("\n".join(line[:72] for line in lines)).message


@pytest.mark.parametrize("row", range(28, 44))
def test_a_shifted_row_is_named(row):
    lines = str(POSITION).splitlines()
    lines[row] = " " + lines[row]
    diagnostic = only_diagnostic("\n".join(lines))
    assert (diagnostic.code, diagnostic.line) == ("MAP004", row + 1)


def test_squeezed_spaces_are_named():
    text = "\n".join(" ".join(line.split()) for line in FULL.splitlines())
    assert "spaces were changed" in only_diagnostic(text).help


def test_a_legend_that_has_lost_its_phase_says_what_is_assumed():
    text = str(demo()[-1]).replace("Phase: Spring 1903 Movement\n", "")
    assert "taken to be Spring 1901" in only_diagnostic(text).message


def test_a_damaged_map_does_not_lose_the_valid_one_beside_it():
    newer = "\n".join(str(demo()[-1]).splitlines()[:30])
    record = warroom.loads(f"{newer}\n\n{FULL}")
    assert list(record) == [POSITION]
    assert [diagnostic.code for diagnostic in record.diagnostics] == ["MAP017", "MAP003"]


def test_part_of_a_map_is_not_a_position():
    assert only_diagnostic(POSITION.draw(around="BUR")).code == "MAP014"


@pytest.mark.parametrize("style", MAP_STYLES)
def test_no_wrong_character_goes_unreported(style):
    """A fleet in place of an army is not tried: on a coast, that gives another valid map."""
    text, rng = POSITION.draw(style), random.Random(1901)
    start = text.index("\n", text.index("Key:")) + 1
    for _ in range(150):
        at = rng.randrange(start, len(text))
        damaged = text[:at] + rng.choice(["", *" %x5*$!-|/\\+X.\n"]) + text[at + 1 :]
        if not diagnostics_of(damaged):
            assert list(warroom.loads(damaged)) == [POSITION], damaged


@pytest.mark.parametrize(
    ("pattern", "change"), [("^", " JB> "), ("^", "JB> Al> "), (r"^(\w+):", r"**\1:**")]
)
def test_a_legend_is_read_behind_initials_and_in_bold(pattern, change):
    assert list(warroom.loads(re.sub(pattern, change, FULL, flags=re.M), strict=True)) == [POSITION]


def test_a_bare_picture_beside_a_quoted_map_says_what_is_assumed():
    text = "\n".join(picture_of(str(demo()[-1]))) + "\n\n" + textwrap.indent(FULL, "> ")
    diagnostic = only_diagnostic(text)
    assert (diagnostic.line, diagnostic.code) == (1, "MAP016")


def test_a_short_year_is_named():
    assert "before a game" in only_diagnostic(FULL.replace("Fall 1902", "Fall 02")).message


@pytest.mark.parametrize("mark", "!:\u2502")
def test_a_vertical_line_in_the_wrong_character(mark):
    diagnostic = only_diagnostic(f"@1*1   @2*2\nAAA----BBB\n{mark}\n--*0\nCCC\n")
    assert (diagnostic.code, diagnostic.line) == ("MAP006", 3)


@pytest.mark.parametrize(
    "line", ["Around: 9 PM Friday", "Names: Bob (FRA), Al (GER)", "Dislodged: my army in MUN, alas"]
)
def test_a_sentence_that_begins_like_the_legend_does_no_harm(line):
    record = warroom.loads(f"{FULL}\n\nThanks, all.\n\n{line}\n")
    assert list(record) == [POSITION]
    assert {diagnostic.severity for diagnostic in record.diagnostics} <= {"warning"}


def test_lines_of_the_legend_count_at_a_distance():
    text = "Powers: 1=Rome, 2=Egypt\n\n\n@1*1   @2*2\nRome   Pisa\n\n\nAlso adjacent: Rome-Pisa\n"
    board = warroom.loads(text, strict=True).board
    assert (board.powers, board.borders) == (("ROME", "EGYPT"), {("PISA", "ROME")})


def test_the_top_of_a_box_on_the_last_line_is_reported():
    text = "+-----+  +-----+\n|@1 *1|   @2 *2\n| AAA |    BBB\n+-----+\n\n+-----+"
    assert "MAP005" in [diagnostic.code for diagnostic in diagnostics_of(text)]
