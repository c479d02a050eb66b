"""Orders as people type them, and the command that plays them."""

import json
import re
from pathlib import Path

import pytest

import warroom
from warroom import diplomacy
from warroom.diplomacy.adjudication import adjudicate_letters
from warroom.diplomacy.api import unwrap_position, wrap_position
from warroom.inputs.source import Source

from support import DEMO, demo, run, set_up, shared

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
# Each paragraph has an order, and then ways of writing it.
SPELLINGS = (Path(__file__).parent / "spellings.txt").read_text("utf-8").split("\n\n")
FORMS = [(lines[0], text) for lines in map(str.splitlines, SPELLINGS) for text in lines[1:]]


def played(text, position=SPRING, name="letter"):
    outcome = adjudicate_letters(unwrap_position(position), [Source(name, text.encode())], "datc")
    return outcome._replace(position=wrap_position(outcome.position))


def given(outcome):
    return [result.order for result in outcome.results if result.is_given]


@pytest.mark.parametrize(("order", "text"), FORMS)
def test_a_way_of_writing_an_order(order, text):
    position = RETREATS if order.startswith("A BUR") else WINTER if order[-1] in "BDE" else SPRING
    outcome = played(text, position)
    assert (given(outcome), outcome.diagnostics) == ([order], ())


@pytest.mark.parametrize(
    ("text", "order", "words"),
    [
        ("A Par - Brugundy", "A PAR - BUR", "'brugundy' is read as Burgundy"),
        ("F Edi - Norh Sea", "F EDI - NTH", "is read as North Sea"),
        ("F Par - Bur", "A PAR - BUR", "the unit in PAR is actually an army"),
        ("A Par - Mun", "A PAR - MUN", "illegal: A PAR does not border MUN"),
        ("France: A Ven - Pie", "A VEN - PIE", "illegal: A VEN is Italy's"),
        ("A Ber - Kie", "A BER - KIE", "there is no unit in BER"),
        ("Build A Bre", "A BRE B", "nobody can build in Spring"),
        ("Fall 1901 orders\nA Par H", "A PAR H", "which is Spring 1901"),
    ],
)
def test_a_warning(text, order, words):
    outcome = played(text)
    (fault,) = outcome.diagnostics
    assert (given(outcome), fault.severity, fault.line) == ([order], "warning", 1)
    assert words in fault.message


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
    (fault,) = outcome.diagnostics
    assert (fault.code, fault.severity, fault.line, fault.column) == (code, "error", 2, 11)
    assert words in fault.message
    assert sum(result.is_given and result.succeeds for result in outcome.results) == 1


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


def test_a_letter_as_it_came():
    outcome = played(LETTER)
    followed = [r.order for r in outcome.results if r.is_given and r.succeeds]
    assert followed == ["A MAR S A PAR - BUR", "A PAR - BUR", "F LYO - WES", "F MAO - POR"]
    (fault,) = outcome.diagnostics
    assert (fault.line, fault.message) == (12, "A PAR - BUR replaces A PAR - PIC, from letter:11")


@pytest.mark.parametrize("style", ["full", "compact", "glance", "inline"])
def test_a_map_in_a_letter_gives_no_orders(style):
    outcome = played(f"{RETREATS.draw(style)}\n\nA Bur - Gas", RETREATS)
    assert (given(outcome), outcome.diagnostics) == (["A BUR R GAS"], ())


def test_an_encoded_mail():
    mail = "From: x\nContent-Transfer-Encoding: quoted-printable\n\nA Par =E2=80=93 Burg=\nundy\n"
    assert given(played(mail)) == ["A PAR - BUR"]


def test_whose_orders_they_are():
    mixed = "A Par - Bur\nA Ven - Pie"
    assert [fault.code for fault in played(mixed).diagnostics] == ["DIP028"]
    assert [fault.code for fault in played(mixed, name="orders/france-2.txt").diagnostics] == [
        "DIP024"
    ]
    assert played("FRANCE\nA Par - Bur\n\nItalian orders:\nA Ven - Pie").diagnostics == ()
    assert given(played("Build A Par, F Bre\nWaive", WINTER)) == ["A PAR B", "F BRE B", "WAIVE"]


def test_an_order_inside_a_sentence_is_not_followed_in_silence():
    outcome = played("Do you think that I should try A Par - Bur this time?")
    assert (given(outcome), [fault.code for fault in outcome.diagnostics]) == ([], ["DIP026"])


@pytest.mark.parametrize(
    ("text", "orders", "codes"),
    [
        ("A Par - Bur (bounce), A Mar - Spa (ok)", ["A MAR - SPA", "A PAR - BUR"], []),
        ("Par-Bur Mar-Spa", ["A MAR - SPA", "A PAR - BUR"], []),
        ("(1) Par - Bur\n2.Mar-Spa", ["A MAR - SPA", "A PAR - BUR"], []),
        ("My orders are Par-Bur, Mar-Spa", ["A MAR - SPA"], ["DIP026"]),
        ("I'll move Paris to Burgundy I think", [], ["DIP026"]),
        ("Cancel: A Par - Bur\nLast turn: A Mar - Spa", [], ["DIP026", "DIP026"]),
        ("A Lon - Hol/Bel", [], ["DIP021"]),
        ("A Lon - Yor - Bel", [], ["DIP021"]),
        ("A Par - XXX", [], ["DIP021"]),
        ("pra-bur", [], ["DIP021"]),
        ("Army Marseilles supports Army Paris\nto Burgundy", ["A MAR S A PAR - BUR"], []),
        ("Army London -> English Channel\n-> Belgium.", ["A LON - BEL VIA"], []),
        ("A Par -\nBur\n- Mar - Spa", ["A MAR - SPA", "A PAR - BUR"], []),
        ("A Par - Pic\n____\nFrom: GM\nSent: Monday\n\nA Par - Bur", ["A PAR - PIC"], []),
        ("A Par - Pic\nOn Monday, France wrote:\nA Par - Bur", ["A PAR - PIC"], []),
        ("On Monday, GM wrote:\n> Orders?\nA Par - Pic", ["A PAR - PIC"], []),
        ("A Par - Bur\nParis - 3 March\nParis to you too", ["A PAR - BUR"], []),
        ("A Par - Pic\nA Par - Bur would be nice with help", ["A PAR - PIC"], ["DIP026"]),
        ("Orders to follow.", [], ["DIP039"]),
        ("France (north)\nPar H\nItaly (south):\nVen H", ["A PAR H", "A VEN H"], []),
        ("France\nPar H\nEnglnad\nLon H", ["A LON H", "A PAR H"], []),
        ("Subject: Re: Italy\n\nA Par H", ["A PAR H"], []),
    ],
)
def test_nothing_is_dropped_or_misread_in_silence(text, orders, codes):
    outcome = played(text)
    understood = [r.order for r in outcome.results if r.is_given and "be read" not in r.cause]
    assert (understood, [fault.code for fault in outcome.diagnostics]) == (orders, codes)


@pytest.mark.parametrize("text", ["A Bur retreats", "Retreat A Bur"])
def test_a_retreat_to_nowhere_is_no_disbandment(text):
    (fault,) = played(text, RETREATS).diagnostics
    assert (fault.code, fault.help) == ("DIP021", "A BUR can disband, or retreat to GAS or PAR")


def test_lists_of_adjustments():
    assert given(played("Build armies in Paris and Marseilles", WINTER)) == ["A PAR B", "A MAR B"]
    assert [f.code for f in played("Build F Bre, Mar", WINTER).diagnostics] == ["DIP022"]
    assert given(played("Build: A Rom", WINTER)) == ["A ROM B"]
    assert [f.code for f in played("Keep: A Rom", WINTER).diagnostics] == ["DIP026"]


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
        action = ours.get(order.strip(), None if result == "FAIL" else result.partition("(")[0])
        outcome = played(
            order, set_up(units, "W1901A" if action in ("remove", "build") else "S1901M")
        )
        has_error = any(fault.severity == "error" for fault in outcome.diagnostics)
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
def test_the_report_says_what_is_to_do(phase, line):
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
            assert (
                run(
                    "diplomacy", "adjudicate", board, "-", "-o", board, input=letter_of(turn)
                ).exit_code
                == 0
            )
    assert warroom.load(board, strict=True)[0] == game[-1]
