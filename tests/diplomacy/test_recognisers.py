"""The recognisers, which repeat a little of what the readers know so as not to import them."""

import base64
import subprocess
import sys

import pytest

import warroom
from warroom.diplomacy.formats import recognisers
from warroom.diplomacy.letters import pasted
from warroom.diplomacy.maps.grammar import GRAMMAR
from warroom.inputs.source import Source

from support import demo

# The word below the first order is taken for its retreat, so no order here has a power.
MISLEADING_PASTE = "Spring 1901\nA Par H FAILS\nDisband\nA Mar H SUCCEEDS\n"


def error_code(text, format=None):
    with pytest.raises(warroom.ReadError) as raised:
        warroom.loads(text, format=format)
    return raised.value.diagnostics[0].code


def test_the_clues_of_a_map_are_the_patterns_of_its_grammar():
    for pattern in (GRAMMAR.full, GRAMMAR.compact, GRAMMAR.word):
        assert pattern.pattern in recognisers.MAP_CLUES


@pytest.mark.parametrize(
    ("text", "is_paste"),
    [
        ("Spring 1901\nFrance\nA Par - Bur SUCCEEDS", True),
        ("== Fall, of 1903 Results ==\nAustria-Hungary:\n\nvie h fails (cut)", True),
        ("Spring 1901\nA Par - Bur SUCCEEDS", False),
        ("Spring 1901\nPar-Bur\nA Mar H SUCCEEDS", False),
        ("Spring 1901\nFrance\nFall 1901\nA Par - Bur SUCCEEDS", False),
        ("France\nA Par - Bur SUCCEEDS\nSpring 1901", False),
        ("Spring 1901\nFrance\nA Par - Bur\nSUCCEEDS", False),
        ("In Spring 1901 the plan\nusually\nsucceeds or fails", False),
    ],
)
def test_the_clue_of_a_paste_agrees_with_its_parser(text, is_paste):
    source = Source("paste.txt", text)
    assert recognisers.is_pasted_backstabbr(source) == is_paste
    assert bool(pasted.seasons(source.lines)) == is_paste


def test_a_text_that_only_looks_like_a_paste_goes_to_the_next_format():
    assert recognisers.is_pasted_backstabbr(Source("paste.txt", MISLEADING_PASTE))
    assert error_code(MISLEADING_PASTE) == "WR002"


@pytest.mark.parametrize(("format", "code"), [("judge", "DIP036"), ("backstabbr", "DIP033")])
def test_a_format_that_is_asked_for_says_what_it_misses(format, code):
    assert error_code("Dear all, there is nothing here.", format) == code


def test_an_encoded_mail_that_is_not_from_a_judge_is_decoded_for_other_formats():
    body = f"These are the results of 1901.\n\n{demo()[0]}\n"
    headers = "From: gm@example.org\nContent-Transfer-Encoding: base64\n\n"
    mail = headers + base64.encodebytes(body.encode()).decode()
    assert list(warroom.loads(mail, strict=True)) == [demo()[0]]


def modules_after(statement):
    """The modules that a new interpreter has imported after running a statement."""
    program = f"{statement}; import sys; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", program], text=True).split())


def test_the_table_of_formats_imports_no_reader():
    modules = modules_after("import warroom.diplomacy.formats.table")
    assert {name for name in modules if name.startswith("warroom.diplomacy.formats.")} == {
        "warroom.diplomacy.formats.recognisers",
        "warroom.diplomacy.formats.table",
    }
    assert "msgspec" not in modules


def test_the_json_format_imports_the_map_reader_and_writer_only_when_it_needs_them():
    modules = modules_after("import warroom.diplomacy.formats.json")
    assert "warroom.diplomacy.formats.ascii_map" not in modules
    assert "warroom.diplomacy.maps.writing" not in modules
