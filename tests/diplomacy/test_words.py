"""Positions in words."""

import random
import textwrap
from dataclasses import replace

import pytest

import warroom
from warroom.canvas.options import DrawOptions
from warroom.diagnostics.errors import UnrecognisedError
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, Unit, province_of
from warroom.diplomacy.presenter import draw_position
from warroom.diplomacy.words.positions import position_lines, read_position

from support import DEMO, SAMPLES, only_diagnostic, run


def random_position(board, chance):
    powers = [*chance.sample(board.powers, chance.randint(1, len(board.powers))), NEUTRAL]
    possible = [Unit("", *start) for start in sorted(board.destinations)]

    def some_units(most):
        units = chance.choices(possible, k=chance.randint(0, most))
        return {unit.province: unit._replace(power=chance.choice(powers)) for unit in units}

    phase = chance.choice(["S1901M", "F0003R", "S1910R", "W1900A", "COMPLETED"])
    units = some_units(60)
    dislodged = {}
    if phase.endswith("R"):
        for unit in some_units(8).values():
            near = board.destinations.get((unit.kind, unit.location), ())
            free = [place for place in near if province_of(place) not in units]
            dislodged[unit] = chance.choice([None, [], free, free])
    centers = [code for code, province in board.provinces.items() if province.is_center]
    owners = {code: chance.choice(powers) for code in centers}
    owners = {code: power for code, power in owners.items() if power != NEUTRAL}
    return Position(
        board, phase, units.values(), chance.choice([None, {}, owners, owners]), dislodged
    )


def awkward_board():
    """The standard board, with codes that are keywords and powers with unusual names."""
    board = built_in.board("standard")
    keywords = (
        "A F IN TO AND OR THE AN HAS SC NC NO NONE OWNS ADD MOVE GIVE UNIT AT IS ARMY 1 N ARE"
    )
    plain = [
        code for code in board.provinces if not any(code in one for one in board.coasts.values())
    ]
    plain = [code for code in plain if not board.coasts_of(code)]
    new = {code: code for code in board.provinces} | dict(
        zip(plain, keywords.split(), strict=False)
    )
    return replace(
        board,
        name=None,
        is_built_in=False,
        powers=("NEW SOUTH WALES", "AUSTRIA-HUNGARY", "РОССИЯ", "A", "PARIS", "O'NEILL", "ARMY"),
        provinces={
            new[code]: one._replace(code=new[code], home=None)
            for code, one in board.provinces.items()
        },
        borders=frozenset(tuple(sorted((new[one], new[other]))) for one, other in board.borders),
        crossers={},
    )


@pytest.mark.parametrize("name", [*built_in.NAMES, "awkward"])
def test_any_position_reads_back(name):
    board = awkward_board() if name == "awkward" else built_in.board(name)
    chance = random.Random(name)
    for _ in range(300 if name == "awkward" else 40):
        position = random_position(board, chance)
        lines = position_lines(position)
        assert max(map(len, lines)) <= 78
        assert read_position(list(enumerate(lines, 1)), board, "words") == position, lines


# The format

EXAMPLE = "Fall 1903\nEngland: F Nth, A London; centres Lon, Edi, Lvp\nRussia: F StP(nc)\n"
STANDARD = [
    "Fall 1903 Movement",
    "England: A LON, F NTH; centres EDI, LON, LVP",
    "Russia: F STP/NC",
]
TYPED = [
    EXAMPLE,
    EXAMPLE.upper(),
    EXAMPLE.lower(),
    EXAMPLE.replace("1903\n", "1903. "),
    EXAMPLE.replace("1903", "1903, on the standard board.\nEngland has a forced win."),
    "Fall 1903\n| England | F Nth / A Lon | centres Lon, Edi, Lvp |\nItaly: -\nRussia F StP/nc",
    textwrap.indent(EXAMPLE, ">> "),
    f"Puzzle 3\n========\nEngland to play. Can you take Norway?\n\n{EXAMPLE}\nGood luck,\nAnn",
    "Russia: F StP/nc\nEngland: centers Lvp Edi Lon\nF1903M\nEngland: F Nth A Lon",
    "Board: Standard\nPhase: Autumn of 1903\n* England: Fleet North Sea, Army London;\n"
    "  supply centers: London, Edinburgh,\n  and Liverpool\n"
    "* Russia: F St. Petersburg (north coast)",
    "# Fall 1903\n## England\n- F Nth\n- A Lon  # home\n- SCs: Lon, Edi, Lvp\n# Russia: A Mos\n"
    "## Russia\n1. F stpnc",
    "**Fall 1903**\n**England (3):** F(Nth), A(Lon). Centres (3): Lon, Edi, Lvp.\n"
    "**Rus:** F StP n.c.",
    "Fall 1903\nEnglish fleet in the North Sea\nEnglish army in London\nRussian F StP nc\n"
    "England owns Lon, Edi and Lvp",
    "Fall 1903\nUnits\nEngland: F Nth, A Lon\nRussia: F StP/nc\nItaly: none\n"
    "Supply centres\nEngland: Lon, Edi, Lvp\nRussia: none\nNeutral: Bel",
    "Fall 1903\nEngland:\nArmies: Lon\nFleets: Nth\nCentres:\nLon\nEdi\nLvp\nRussia - F StP(nc)",
    "Fall 1903\nEngland: F Nth, A Lon, centres Lon, Edi, Lvp; Russia: F StP(nc); no centres",
]


def as_model(position):
    board = built_in.board(position.board.name)
    return Position(board, position.phase, position.units, position.centers, position.dislodged)


def lines_of(game):
    return position_lines(as_model(game[-1]))


@pytest.mark.parametrize("text", TYPED)
def test_a_position_as_people_type_it(text):
    assert lines_of(warroom.loads(text, strict=True)) == STANDARD


def test_the_sample():
    assert lines_of(warroom.load(SAMPLES / "synthetic" / "words.txt", strict=True)) == [
        "Fall 1903 Retreats",
        "England: A LON, F NTH; dislodged A BEL (retreats to HOL, PIC); centres BEL,",
        "  EDI, LON, LVP",
        "France: A BEL, F MAO; centres BRE, MAR, PAR",
        "Russia: F STP/NC; centres STP",
    ]


def test_centres_that_are_not_given_are_unknown():
    assert warroom.loads("Fall 1903\nEngland: F Nth", strict=True)[-1].centers is None


@pytest.mark.parametrize(
    ("text", "phase"),
    [
        ("England: F Nth", "S1901M"),
        ("Puzzle 3 (Fall 1905)\nEngland: F Nth", "F1905M"),
        ("England: F Nth\nFrance: dislodged F Nth", "S1901R"),
    ],
)
def test_a_missing_phase_is_a_stated_assumption(text, phase):
    assert warroom.loads(text)[-1].phase == phase
    assert "is taken to be" in only_diagnostic(text).message


def test_powers_that_are_named_after_provinces():
    text = "Board: chaos\nFall 1901\nBrest: centres Brest,\nParis\nBelgium\nA Paris\nKiel A Kiel"
    assert lines_of(warroom.loads(text))[1:] == [
        "Belgium: A PAR",
        "Brest: centres BRE, PAR",
        "Kiel: A KIE",
    ]


def test_another_board_and_several_phases():
    game = warroom.loads("Board: modern\nFall 1995\nEgypt: A Cai\nSpring 1995\nEgyptian F Ale")
    assert game.board.name == "modern"
    assert [one.units for one in game] == [(("EGYPT", "F", "ALE"),), (("EGYPT", "A", "CAI"),)]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("France: A Prais", "no province 'Prais'"),
        ("France: F Nor", "could be"),
        ("Frnace: A Par", "no power 'Frnace'"),
        ("Egypt: A Cai, F Ale", "Board: modern"),
        ("France: Par, Mar", "not said to be"),
        ("France: A Lon", "shares its province"),
        ("France: F Spa", "none of the coasts"),
        ("France: centres Bur", "not a supply centre"),
        ("France: centres Lon", "two owners"),
        ("France: dislodged A Lon", "is dislodged in"),
        ("France: A Par, German A Mun", "another power's heading"),
        ("Board: atlantis", "not built in"),
        ("Centres: unknown", "said to be unknown"),
        ("France A Prais", "no province 'Prais'"),
        ("Frnace: A Prais", "no power 'Frnace'"),
        ("Frnace A Par", "no power 'Frnace'"),
        ("\u0420\u043e\u0441\u0441\u0438\u044f: A Mos", "has no power"),
        ("Dislodged:\nFrance: A Par", "which of the units"),
        ("A Lodnon", "not read as part"),
        ("Also an army in Paris, I think", "not read as part"),
    ],
)
def test_what_cannot_be_read_is_reported_with_its_line(lines, message):
    diagnostic = only_diagnostic(EXAMPLE + lines)
    assert message in str(diagnostic)
    assert diagnostic.line in ((2, 4) if "shares" in message else (4,))


@pytest.mark.parametrize(
    "text",
    [
        "France: A Par - Bur, A Mar, F Bre",
        "Fall 1903\nFrance\nA Par H\nF Bre",
        "Fall 1903\nFrance: A Par\nMar S Par",
        "Winter 1901\nFrance: Build A Par",
        "My builds:\nFrance: A Par, F Bre",
        "France: A Par retreats to Gas",
        "France: A Par (disband)",
        "Subject: A war story\n\nA fleet of ships sailed to London.\nEngland: what a country.",
    ],
)
def test_letters_are_not_positions(text):
    with pytest.raises(UnrecognisedError):
        warroom.loads(text)


@pytest.mark.parametrize("command", [["replay"], ["stats"], ["diff", "--from", "start"]])
def test_reports_are_not_positions(command):
    report = run(*command, DEMO).stdout
    assert "France" in report
    with pytest.raises(UnrecognisedError):
        warroom.loads(report)


# The list style


def rewrapped(text):
    return textwrap.indent(textwrap.fill(text, 40), "> > ")


@pytest.mark.parametrize("name", built_in.NAMES)
def test_the_list_style_reads_back(name):
    chance = random.Random(name)
    board = built_in.board(name)
    for _ in range(12):
        position = random_position(board, chance)
        player = chance.choice([None, chance.randint(1, len(board.powers))])
        text = str(draw_position(position, DrawOptions(style="list", player=player)))
        assert as_model(*warroom.loads(text, strict=True)) == position
        mail = f"Ann wrote:\n{rewrapped(text)}\nThanks. France has a problem.\n"
        assert as_model(*warroom.loads(mail, strict=True)) == position


def test_the_list_of_the_first_release_reads():
    listed = warroom.load(SAMPLES / "synthetic" / "list.txt", strict=True)
    assert list(listed) == [warroom.load(SAMPLES / "v1" / "game.json")[-1]]


def test_a_list_with_its_orders_reads():
    text = run("show", DEMO, "--style", "list", "--at", "F1902M", "--orders").stdout
    assert list(warroom.loads(text, strict=True)) == [warroom.load(DEMO).at("F1902M")]


def test_a_list_that_has_lost_any_line_or_its_end_is_refused():
    lines = [line for line in run("show", DEMO, "--style", "list").stdout.splitlines() if line]
    for index in range(1, len(lines)):
        for kept in (lines[:index] + lines[index + 1 :], lines[:index]):
            with pytest.raises(warroom.ReadError):
                warroom.loads("\n".join(kept))
    with pytest.raises(warroom.ReadError):
        warroom.loads("\n".join(lines[1:]))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([DEMO, "--around", "Par"], "only an excerpt"),
        ([DEMO, "--around", "Nth", "--player", "France"], "only an excerpt"),
        ([SAMPLES / "v1" / "own-board.txt"], "is not built in"),
    ],
)
def test_a_list_that_cannot_be_read_back_says_why(arguments, cause):
    assert cause in only_diagnostic(run("show", "--style", "list", *arguments).stdout).message
