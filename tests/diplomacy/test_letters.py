"""Orders as people type them, and the command that plays them."""

import json
import re
from pathlib import Path

import pytest

import warroom
from warroom import diplomacy
from warroom.diplomacy.adjudication import adjudicate_letters
from warroom.diplomacy.api import unwrap_position, wrap_position
from warroom.diplomacy.letters.grammar import forms
from warroom.diplomacy.letters.grammar.parsing import parse_line
from warroom.diplomacy.letters.names import names_of
from warroom.inputs.source import Source

from support import DEMO, SAMPLES, demo, run, set_up, shared

SPRING = set_up({
    "ENGLAND": "A LVP, F EDI, A LON, F ENG, F NWG",
    "FRANCE": "A PAR, A MAR, F MAO, F LYO",
    "ITALY": "F NAP, F TYS, A VEN",
    "RUSSIA": "F STP/SC",
})  # fmt: skip
RETREATS = diplomacy.Position(
    SPRING.board, "F1901R", set_up({"GERMANY": "A BUR"}).units, SPRING.centers,
    {diplomacy.Unit("FRANCE", "A", "BUR"): ["GAS", "PAR"]},
)  # fmt: skip
WINTER = set_up({"ITALY": "A ROM, A VEN, F NAP, F ION"}, "W1901A")


def spellings():
    """Pair each way of writing an order with that order, which is first in its paragraph."""
    pairs = []
    for paragraph in (Path(__file__).parent / "spellings.txt").read_text("utf-8").split("\n\n"):
        order, *texts = paragraph.splitlines()
        pairs += [(order, text) for text in texts]
    return pairs


def position_for(order):
    """The position in which an order of spellings.txt can be given."""
    if order.startswith("A BUR"):
        return RETREATS
    if order.endswith((" B", " D", "WAIVE")):
        return WINTER
    return SPRING


def played(text, position=SPRING, name="letter"):
    """The outcome of one letter, whose file is called `name`."""
    outcome = adjudicate_letters(unwrap_position(position), [Source(name, text.encode())], "datc")
    return outcome._replace(position=wrap_position(outcome.position))


def given(outcome):
    """The orders that were given, as they were understood."""
    return [result.order for result in outcome.results if result.is_given]


def codes_of(outcome):
    return [diagnostic.code for diagnostic in outcome.diagnostics]


@pytest.mark.parametrize(("order", "text"), spellings())
def test_a_way_of_writing_an_order(order, text):
    outcome = played(text, position_for(order))
    assert (given(outcome), outcome.diagnostics) == ([order], ())


def examples_of_forms():
    """Pair each example in the table of forms with its action."""
    pairs = []
    table = Path(forms.__file__).read_text().partition("FORMS:")[2].partition("}")[0]
    for action, rows in re.findall(r'(?s)"([a-z ]+)": \[(.*?)\n    \]', table):
        for examples in re.findall(r"# (.*)", rows):
            pairs += [(action, example) for example in examples.split("; ")]
    return pairs


def test_the_examples_of_forms_are_true():
    names = names_of(unwrap_position(SPRING).board)
    for action, example in examples_of_forms():
        (statement,) = parse_line(example, names)
        assert (statement.flaw, statement.wordings[0].action) == (None, action), example
    assert {action for action, _ in examples_of_forms()} == set(forms.FORMS)


# Each would be a word, a keyword or a move if it were transliterated.
DECORATIONS = [
    "\N{SLIGHTLY SMILING FACE}",
    "\N{CROSSED SWORDS}",
    "\N{HEAVY CHECK MARK}",
    "\N{NEGATIVE SQUARED LATIN CAPITAL LETTER A}",
    "\N{BULLET}",
    "\N{MULTIPLICATION SIGN}",
    "\N{RIGHT-POINTING DOUBLE ANGLE QUOTATION MARK}",
    "\N{BLACK RIGHT-POINTING TRIANGLE}",
    "\N{LEFT RIGHT ARROW}",
    "\N{LATIN SMALL LETTER AE}",
    "\N{GREEK SMALL LETTER ALPHA}",
    "\N{CYRILLIC CAPITAL LETTER ES}",
    "спасибо",
    "Лондон",
]


@pytest.mark.parametrize("decoration", DECORATIONS, ids=ascii)
@pytest.mark.parametrize(
    "letter", ["{} A Par - Bur", "A Par {} - Bur", "A Par - Bur {}", "Par - Bur{}\n{}"]
)
def test_decoration_does_not_change_an_order(letter, decoration):
    outcome = played(letter.replace("{}", decoration))
    assert (given(outcome), outcome.diagnostics) == (["A PAR - BUR"], ())


@pytest.mark.parametrize("decoration", DECORATIONS, ids=ascii)
def test_decoration_does_not_hide_a_heading(decoration):
    assert codes_of(played(f"{decoration} Italy {decoration}\nA Par - Bur")) == ["DIP024"]


@pytest.mark.parametrize("line", ["Италия:", "Ιταλία:", "\N{CROSSED SWORDS} Лондон » Белгиум"])
def test_another_alphabet_gives_no_heading_and_no_order(line):
    outcome = played(f"{line}\nA Par - Bur")
    assert (given(outcome), outcome.diagnostics) == (["A PAR - BUR"], ())


def test_a_latin_word_that_the_board_lacks_does_not_become_a_typo():
    assert codes_of(played("A Lvp - Lon Bjørn")) == ["DIP021"]


@pytest.mark.parametrize("target", ["Øresund", "Oresund", "øres"])
def test_a_name_with_special_letters_can_be_written_with_them(target):
    text = (SAMPLES / "v1" / "own-board.txt").read_text()
    text = text.replace("Herring Bay", "Øresund").replace("Lowlands", "Sjælland")
    position = warroom.loads(text, strict=True)[-1]
    outcome = played(f"Sjælland:\nF Cap - {target}\nA Crag H", position)
    assert given(outcome) == ["F CAP/SC - BAY", "A CRAG H"]
    (diagnostic,) = outcome.diagnostics
    assert diagnostic.message == "A CRAG H is illegal: A CRAG is Highlands's"


@pytest.mark.parametrize(
    ("text", "order", "words"),
    [
        ("A Par - Brugundy", "A PAR - BUR", "'brugundy' is read as Burgundy"),
        ("F Edi - Norh Sea", "F EDI - NTH", "is read as North Sea"),
        ("F Par - Bur", "A PAR - BUR", "the unit in PAR is actually an army"),
        ("A Par - Mun", "A PAR - MUN", "illegal: A PAR does not border MUN"),
        ("France: A Ven - Pie", "A VEN - PIE", "illegal: A VEN is Italy's"),
        ("A Ber - Kie", "A BER - KIE", "there is no unit in BER"),
        ("Build A Bre", "A BRE B", "meant for an adjustment phase: A BRE B"),
        ("Fall 1901: A Par H", "A PAR H", "meant for Fall 1901: A PAR H"),
    ],
)
def test_a_warning(text, order, words):
    outcome = played(text)
    (diagnostic,) = outcome.diagnostics
    assert (given(outcome), diagnostic.severity, diagnostic.line) == ([order], "warning", 1)
    assert words in diagnostic.message


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("F Edi - Nor", "DIP022", "F EDI - NTH or F EDI - NWG"),
        ("F MAO - Spa", "DIP022", "F MAO - SPA/NC or F MAO - SPA/SC"),
        ("A Par - Bargdrly", "DIP021", "no province 'bargdrly'"),
        ("Par - Xyz", "DIP021", "no province 'xyz'"),
        ("A Par dances", "DIP021", "cannot be read"),
        ("A Par S", "DIP021", "cannot be read"),
    ],
)
def test_an_error_leaves_its_unit_with_no_order(text, code, words):
    other = "A Lon" if "Edi" in text else "A Mar"
    outcome = played(f"{text.split(' -')[0][:5]} H\n{other} H;  {text}")
    (diagnostic,) = outcome.diagnostics
    assert (diagnostic.code, diagnostic.severity, diagnostic.line, diagnostic.column) == (
        code,
        "error",
        2,
        11,
    )
    assert words in diagnostic.message
    assert sum(result.is_given and result.succeeds for result in outcome.results) == 1


@pytest.mark.parametrize(
    ("text", "power", "cause"),
    [
        ("F Edi - Nor", "ENGLAND", "ambiguous: it could mean F EDI - NTH or F EDI - NWG"),
        ("Par - Xyz", "FRANCE", "cannot be read: there is no province 'xyz'"),
        ("A Par dances", "FRANCE", "cannot be read"),
        ("A Ber dances", "", "cannot be read"),
    ],
)
def test_the_result_of_an_error_has_its_cause(text, power, cause):
    (result,) = [result for result in played(text).results if result.is_given]
    assert result == diplomacy.Result(power, text, False, cause)


def test_a_build_that_could_be_two():
    meanings = [
        played(text, WINTER).diagnostics[0].message for text in ("Build Brest", "Build F StP")
    ]
    assert "A BRE B or F BRE B" in meanings[0]
    assert "F STP/NC B or F STP/SC B" in meanings[1]


LETTER = """\
From: France <france@example.org>
To: England
Subject: Re: Spring 1901

Dear England,

A pleasure as always. A quick note - thanks for the map!
Paris is lovely, and I support your move to Belgium. Hold on to London.
War - what is it good for?

A Par - Pic; A Mar S A Par - Bur
F MAO - Por, F Lyo - Wes and A Par - Bur

Best - and good luck to all,
France

> A Par - Gas
 JB> A Mar - Pie
--\x20
Paris - Brest - Paris, 1200 km
-----Original Message-----
A Mar - Spa
"""


def test_a_letter_with_greetings_quotes_and_a_signature():
    outcome = played(LETTER)
    followed = [r.order for r in outcome.results if r.is_given and r.succeeds]
    assert followed == ["A MAR S A PAR - BUR", "A PAR - BUR", "F LYO - WES", "F MAO - POR"]
    assert [(diagnostic.line, diagnostic.message) for diagnostic in outcome.diagnostics] == [
        (8, "this line names A PAR, but is not understood as an order"),
        (12, "A PAR - BUR replaces A PAR - PIC"),
    ]
    assert outcome.diagnostics[1].help.endswith("the one at letter:11")


@pytest.mark.parametrize("style", ["full", "compact", "glance", "inline", "atlas"])
def test_a_map_in_a_letter_gives_no_orders(style):
    outcome = played(f"{RETREATS.draw(style)}\n\nA Bur - Gas", RETREATS)
    assert (given(outcome), outcome.diagnostics) == (["A BUR R GAS"], ())


def test_an_encoded_mail():
    mail = "From: x\nContent-Transfer-Encoding: quoted-printable\n\nA Par =E2=80=93 Burg=\nundy\n"
    assert given(played(mail)) == ["A PAR - BUR"]


def test_whose_orders_they_are():
    mixed = "A Par - Bur\nA Ven - Pie"
    assert codes_of(played(mixed)) == ["DIP028"]
    assert codes_of(played(mixed, name="orders/france-2.txt")) == ["DIP024"]
    assert played("FRANCE\nA Par - Bur\n\nItalian orders:\nA Ven - Pie").diagnostics == ()
    assert given(played("Build A Par, F Bre\nWaive", WINTER)) == ["A PAR B", "F BRE B", "WAIVE"]


def test_an_order_inside_a_sentence_gets_a_warning_and_is_not_followed():
    outcome = played("Do you think that I should try A Par - Bur this time?")
    assert (given(outcome), codes_of(outcome)) == ([], ["DIP026"])


@pytest.mark.parametrize(
    ("text", "orders", "codes"),
    [
        ("A Par - Bur (bounce), A Mar - Spa (ok)", ["A MAR - SPA", "A PAR - BUR"], []),
        ("Par-Bur Mar-Spa", ["A MAR - SPA", "A PAR - BUR"], []),
        ("(1) Par - Bur\n2.Mar-Spa", ["A MAR - SPA", "A PAR - BUR"], []),
        ("My orders are Par-Bur, Mar-Spa", ["A MAR - SPA", "A PAR - BUR"], []),
        ("Italy wants Par-Bur, Mar-Spa", [], ["DIP026"]),
        ("I'll move Paris to Burgundy I think", [], ["DIP026"]),
        ("Cancel: A Par - Bur\nLast turn: A Mar - Spa", [], ["DIP026", "DIP026"]),
        ("A Lon - Hol/Bel", [], ["DIP022"]),
        ("A Lon - Yor - Bel", [], ["DIP021"]),
        ("A Par - XXX", [], ["DIP021"]),
        ("pra-bur", [], ["DIP021"]),
        ("Army Marseilles supports Army Paris\nto Burgundy", ["A MAR S A PAR - BUR"], []),
        ("Army London -> English Channel\n-> Belgium.", ["A LON - BEL VIA"], []),
        ("A Par -\nBur\n- Mar - Spa", ["A MAR - SPA", "A PAR - BUR"], []),
        ("A Par - Pic\n____\nFrom: GM\nSent: Monday\n\nA Par - Bur", ["A PAR - PIC"], []),
        ("A Par - Pic\nOn Monday, France wrote:\nA Par - Bur", ["A PAR - PIC"], []),
        ("On Monday, GM wrote:\n> Orders?\nA Par - Pic", ["A PAR - PIC"], []),
        ("A Par - Bur\nParis - 3 March\nParis to you too", ["A PAR - BUR"], ["DIP026", "DIP026"]),
        ("A Par - Pic\nA Par - Bur would be nice with help", ["A PAR - PIC"], ["DIP026"]),
        ("Orders to follow.", [], ["DIP039"]),
        ("France (north)\nPar H\nItaly (south):\nVen H", ["A PAR H", "A VEN H"], []),
        ("France\nPar H\nEnglnad\nLon H", ["A LON H", "A PAR H"], []),
        ("Subject: Re: Italy\n\nA Par H", ["A PAR H"], []),
    ],
)
def test_nothing_is_silently_dropped_or_misread(text, orders, codes):
    outcome = played(text)
    understood = [result.order for result in outcome.results if result.is_followed]
    assert (understood, codes_of(outcome)) == (orders, codes)


@pytest.mark.parametrize("text", ["A Bur retreats", "Retreat A Bur"])
def test_a_retreat_to_nowhere_does_not_disband_the_unit(text):
    (diagnostic,) = played(text, RETREATS).diagnostics
    assert (diagnostic.code, diagnostic.help) == (
        "DIP021",
        "A BUR can disband, or retreat to GAS or PAR",
    )


def test_lists_of_adjustments():
    assert given(played("Build armies in Paris and Marseilles", WINTER)) == ["A PAR B", "A MAR B"]
    assert codes_of(played("Build F Bre, Mar", WINTER)) == ["DIP022"]
    assert given(played("Build: A Rom", WINTER)) == ["A ROM B"]
    assert codes_of(played("Keep: A Rom", WINTER)) == ["DIP026"]


def test_a_later_letter_replaces_builds():
    texts = b"France\nBuild A Mar\nWaive\nWaive", b"Build F Mar\nBuild A Par\nBuild F Bre"
    letters = [Source(str(number), text) for number, text in enumerate(texts)]
    after = adjudicate_letters(unwrap_position(WINTER), letters, "datc").position
    assert [str(u) for u in after.units if u.power == "FRANCE"] == ["A PAR", "F BRE", "F MAR"]


def test_an_illegal_order_replaces_nothing():
    assert played("A Par - Bur\nA Par - Mun").position.unit_at("BUR")


def test_jdips_spellings():
    text = shared("data/diplomacy/orders/jdip-parser-cases.txt").read_text()
    cases = re.findall(r"(?m)^ORD: ([^#\n]*).*\nRES: (\S*)", text)
    units = {"ENGLAND": "A LON, A LVP, F IRI, F ENG, F NAO", "FRANCE": "F BRE, F NAF, A BUR"}
    signs = {"hold": " H", "move": " - ", "support": " S ", "remove": " D", "build": " B"}
    # jDip guesses at two of these, and the other three have one clear meaning.
    ours = {"a bergendee holds": None, "a bargdrly holds": None, "fra a burgundy holds": "hold"}
    ours |= {"lvp ---> edi": "move", "liv -> edi": "move"}
    for order, result in cases:
        jdips_action = None if result == "FAIL" else result.partition("(")[0]
        action = ours.get(order.strip(), jdips_action)
        phase = "W1901A" if action in ("remove", "build") else "S1901M"
        outcome = played(order, set_up(units, phase))
        has_error = any(diagnostic.severity == "error" for diagnostic in outcome.diagnostics)
        assert has_error == (action is None), order
        assert has_error or signs[action] in given(outcome)[0], order
    assert len(cases) == 69


def test_the_command(tmp_path):
    files = {
        "map": str(demo()[0]),
        "one": "Paris - Burgundy\nF Bre - Nor",
        "two": "Germany\nMun-Bur\nKie-Mun",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.txt").write_text(text, "utf-16")
    paths = [tmp_path / f"{name}.txt" for name in files]
    result = run("diplomacy", "adjudicate", *paths)
    assert (result.exit_code, result.stderr.count("warning[DIP024]")) == (0, 2)
    assert "  A PAR - BUR: bounced with A MUN, 1 against 1.\n" in result.stdout
    assert "  A MAR H (no order): holds.\n" in result.stdout
    assert warroom.loads(result.stdout, strict=True)[-1].phase == "F1901M"
    data = json.loads(run("diplomacy", "adjudicate", *paths, "--format", "json").stdout)
    assert (data["phase"], len(data["results"])) == ("F1901M", 24)
    assert run("diplomacy", "adjudicate", *paths, "-o", paths[1]).exit_code == 2
    assert run("diplomacy", "adjudicate", *paths, "-o", paths[0]).exit_code == 0
    assert warroom.load(paths[0], strict=True)[-1].phase == "F1901M"
    assert run("diplomacy", "adjudicate", paths[0], "-", input="F Edi - Nor").exit_code == 1
    assert run("diplomacy", "adjudicate", paths[0], "--rules", "1999").exit_code == 2
    assert run("diplomacy", "adjudicate", paths[0], "absent.txt").exit_code == 2


def letter_of(turn):
    """One letter with all the orders of a turn, under a heading for each power."""
    return "\n".join(
        f"{power.title()}:\n" + "\n".join(orders or ()) for power, orders in turn.orders.items()
    )


@pytest.mark.parametrize(
    ("phase", "line"),
    [
        ("F1902M", "  England's F NWY may retreat to BAR or NWG.\n"),
        ("F1902R", "  England must disband 1 unit.\n"),
        ("F1901M", "  France may build 2 units, in BRE, MAR or PAR.\n"),
        ("F1901M", "  Italy gains TUN, and has 4 centres.\n"),
    ],
)
def test_the_report_says_what_is_due_next(phase, line):
    turn = next(turn for turn in demo().turns if turn.position.phase == phase)
    result = run("diplomacy", "adjudicate", DEMO, "-", "--at", phase, input=letter_of(turn))
    assert line in result.stdout
    assert warroom.loads(result.stdout, strict=True)[-1] == demo()[demo().turns.index(turn) + 1]


def test_a_whole_real_game_is_played_from_map_to_map(tmp_path):
    game = warroom.load(shared("data/diplomacy/games/saved/default_game2.json"))
    board = tmp_path / "map.txt"
    assert run("diplomacy", "new", "-o", board).exit_code == 0
    for turn in game.turns[:-1]:
        if warroom.load(board)[0].phase == turn.position.phase:
            result = run("diplomacy", "adjudicate", board, "-", "-o", board, input=letter_of(turn))
            assert result.exit_code == 0
    assert warroom.load(board, strict=True)[0] == game[-1]


def test_an_illegal_order_says_that_its_unclear_name_is_only_an_example():
    diagnostics = diplomacy.adjudicate(SPRING, {"FRANCE": ["A Par - Nor"]}).diagnostics
    assert [one.code for one in diagnostics] == ["DIP023", "DIP024"]
    assert "could mean NAF, NAO, NTH, NWG or NWY" in diagnostics[0].message
    clear = diplomacy.adjudicate(SPRING, {"FRANCE": ["A Par - Norway"]}).diagnostics
    assert [one.code for one in clear] == ["DIP024"]
