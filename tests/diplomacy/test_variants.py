"""Reading boards, laying them out, and playing on them."""

import json
import random
import re
from email.message import EmailMessage
from itertools import combinations

import pytest
from diplomacy import Game as PeerGame
from diplomacy.utils.export import from_saved_game_format, to_saved_game_format

import warroom
from warroom import diplomacy
from warroom.diplomacy import Position, Unit
from warroom.diplomacy.api import unwrap_position
from warroom.diplomacy.maps import built_in

from support import SAMPLES, run, shared

ISLES = """\
# A synthetic board.
BEGIN SPRING 12 MOVEMENT
RULES BUILD_ANY
VICTORY 4
NORTH (NORTHERN) CRA
A CRA
SOUTH (SOUTHERN) POR
F POR
UNOWNED CAP ROC
Crag = cra the+crag
Cape = cap
Rock = roc
COAST CRA    ABUTS CAP/NC FIR MOO por
LAND  MOO    ABUTS CRA POR
COAST POR    ABUTS BAY CAP/SC cra MOO Roc
COAST CAP/NC ABUTS CRA FIR
COAST CAP/SC ABUTS BAY POR
COAST cap    ABUTS BAY CRA FIR POR
WATER FIR    ABUTS BAY CAP/NC CRA
WATER BAY    ABUTS CAP/SC FIR POR ROC
PORT  ROC    ABUTS BAY Por
SHUT  PEA    ABUTS MOO
"""
ADJACENCY = """\
<PROVINCES>
<BORDER id="ice" description="Ice in the Fall."/>
<PROVINCE shortname="cra" fullname="Crag"><ADJACENCY type="mv" refs="por"/>
  <ADJACENCY type="xc" refs="bay"/></PROVINCE>
<PROVINCE shortname="por" fullname="Port"><ADJACENCY type="mv" refs="cra"/></PROVINCE>
<PROVINCE shortname="roc" fullname="Rock"><ADJACENCY type="mv" refs="roc"/>
  <ADJACENCY type="xc" refs="bay"/></PROVINCE>
<PROVINCE shortname="bay" fullname="Bay"><ADJACENCY type="xc" refs="cra roc"/></PROVINCE>
<PROVINCE shortname="pea" fullname="Peak"><ADJACENCY type="mv" refs="pea"/></PROVINCE>
</PROVINCES>
"""
VARIANT = """\
<VARIANT name="{}"><MAP adjacencyURI="isles.xml"/><POWER name="North" altnames="Hills"/>
<RULEOPTION name="OPTION_BUILDS" value="VALUE_BUILDS_ANY_IF_HOME_OWNED"/>
<STARTINGTIME turn="Spring, {}, Movement"/><WINNING_SUPPLY_CENTERS value="3"/>
<SUPPLYCENTER province="cra" homepower="hills" owner="north"/><SUPPLYCENTER province="por"/>
<SUPPLYCENTER province="roc"/><INITIALSTATE province="cra" power="north" unit="fleet"/></VARIANT>
"""


def laid_out(path, *options):
    """The position on the map that `diplomacy layout` prints for a file."""
    result = run("diplomacy", "layout", path, "--effort", 0.1, *options)
    assert result.exit_code == 0, result.stderr
    return warroom.loads(result.stdout, strict=True)[0]


def written(folder, name, text):
    """The path of a new file that has this text."""
    (folder / name).write_text(text, "utf-8")
    return folder / name


@pytest.mark.parametrize("style", ["full", "compact"])
def test_the_picture_is_the_board(tmp_path, style):
    source = written(tmp_path, "isles.map", ISLES)
    start = laid_out(source, "--style", style)
    board = start.board
    assert start == warroom.load(source, strict=True)[0]
    assert (board.name, start.phase, board.find("the crag").code) == ("isles", "S0012M", "CRA")
    assert board.moves("F", "POR") == ("BAY", "CAP/SC", "ROC")
    assert board.moves("A", "POR") == ("CAP", "CRA", "MOO")
    assert diplomacy.start(written(tmp_path, "map.txt", str(start))) == start
    owners = {"CRA": "NORTH", "CAP": "NORTH", "POR": "NORTH"}
    winter = Position(board, "W0012A", [], owners)
    assert "F CAP/SC B" in diplomacy.legal_orders(winter)["CAP"]
    fall = Position(board, "F0012M", [Unit("NORTH", "F", "BAY")], owners)
    assert diplomacy.adjudicate(fall, {}).position.phase == "W0012A"
    assert diplomacy.adjudicate(fall, {"NORTH": ["Bay - Rock"]}).position.phase == "COMPLETED"


def test_a_fleet_convoys_in_a_port():
    board = diplomacy.start("ancmed").board
    units = [Unit("ROME", "A", "SAG"), Unit("ROME", "F", "BAL"), Unit("ROME", "F", "LIG")]
    orders = {"ROME": ["A SAG - ROM", "F BAL C A SAG - ROM", "F LIG C A SAG - ROM"]}
    outcome = diplomacy.adjudicate(Position(board, "S0001M", units, {}), orders)
    assert outcome.position.unit_at("ROM")


def test_a_jdip_variant(tmp_path):
    written(tmp_path, "isles.xml", ADJACENCY)
    both = VARIANT.format("Isles", 1425) + VARIANT.format("Late Isles", 1500)
    path = written(tmp_path, "variants.xml", f"<VARIANTS>{both}</VARIANTS>")
    assert "--variant: 'Isles' or 'Late Isles'" in run("diplomacy", "layout", path).stderr
    assert "does not play this rule: Ice in the Fall" in run("check", path).stdout
    start = laid_out(path, "--variant", "late")
    terrains = {code: place.terrain for code, place in start.board.provinces.items()}
    assert (start.phase, terrains["ROC"], terrains["PEA"]) == ("S1500M", "land", "impassable")
    for owned, sites in (("CRA ROC", ["CRA", "ROC"]), ("POR ROC", [])):
        winter = Position(start.board, "W1500A", [], dict.fromkeys(owned.split(), "NORTH"))
        assert list(diplomacy.legal_orders(winter)) == sites


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "words"),
    [
        ("ABUTS CRA POR", "ABUTS CRA", "DIP041", 15, "POR borders MOO for the army, but MOO"),
        ("ABUTS CRA POR", "ABUTS CRA POR XYZ", "DIP042", 14, "there is no 'XYZ'"),
        ("Rock = roc", "Rock = cap", "DIP043", 12, "CAP is also the code of 'Cape'"),
        ("SHUT  PEA    ABUTS MOO", "LAND PEA", "DIP044", 22, "rest of the board to PEA"),
        ("F POR", "F MOO", "DIP002", 8, "fleet in MOO is inland"),
        ("VICTORY 4", "USE isles.map", "DIP040", 4, "includes itself"),
        ("VICTORY 4", "MAP absent", "DIP040", 4, "no file 'absent.map'"),
        ("VICTORY 4", "what is this?", "DIP040", 4, "cannot be read"),
        ("BUILD_ANY", "BUILD_ANY NO_PRESS", "DIP045", 3, "NO_PRESS"),
    ],
)
def test_check_on_a_board(tmp_path, old, new, code, line, words):
    path = written(tmp_path, "isles.map", ISLES.replace(old, new))
    (diagnostic,) = json.loads(run("check", path, "--format", "json").stdout)["diagnostics"]
    assert (diagnostic["code"], diagnostic["line"]) == (code, line)
    assert words in diagnostic["message"]


def test_a_file_may_change_the_board_that_it_includes(tmp_path):
    written(tmp_path, "isles.map", ISLES)
    start = warroom.load(written(tmp_path, "few.map", "MAP isles\nUNPLAYED SOUTH\nDROP ROC\n"))[0]
    assert (start.board.powers, len(start.board.provinces)) == (("NORTH",), 7)


@pytest.mark.parametrize("seed", range(12))
def test_any_graph_traces_back_to_its_borders(tmp_path, seed):
    rng = random.Random(seed)
    names = [f"P{number}" for number in range(rng.choice([2, 3, 6, 12, 20]))]
    pairs = sorted(combinations(sorted(names), 2))
    borders = rng.sample(pairs, rng.randint(1, min(len(pairs), 3 * len(names))))
    path = written(tmp_path, "graph.txt", "\n".join([*names, *map("-".join, borders)]))
    style = rng.choice(["full", "compact"])
    assert laid_out(path, "--seed", seed, "--style", style).board.borders == set(borders)


def test_a_planar_graph_has_all_its_lines_and_north_is_at_the_top(tmp_path):
    cells = [(row, column) for row in range(4) for column in range(4)]
    lines = [
        f"R{r}C{c}: "
        + " ".join(f"R{y}C{x}" for y, x in cells if (y - r, x - c) in ((0, 1), (1, 0), (1, 1)))
        for r, c in cells
    ]
    path = written(tmp_path, "grid.txt", "\n".join(lines))
    places = written(
        tmp_path,
        "places.csv",
        "Places\nname,lon,lat\n" + "\n".join(f"R{r}C{c},{c},{r}" for r, c in cells),
    )
    text = str(laid_out(path, "--coords", places, "--width", 48))
    assert "Also adjacent" not in text
    assert text.index("R0C3") < text.index("R3C0")
    assert max(map(len, text.split("\n\n", 1)[1].splitlines())) <= 48
    assert text == str(laid_out(path, "--coords", places, "--width", 48))
    assert text != str(laid_out(path, "--coords", places, "--width", 48, "--seed", 1))
    assert "give --width 24 or more" in run("diplomacy", "layout", path, "--width", 20).stderr


def test_a_map_can_be_laid_out_again():
    assert laid_out(SAMPLES / "isles.txt") == warroom.load(SAMPLES / "isles.txt")[0]


# The package has no boards of these two names.
@pytest.mark.parametrize("name", sorted(set(built_in.NAMES) - {"build_anywhere", "chaos"}))
def test_a_built_in_board_matches_the_diplomacy_package(name):
    peer, start = PeerGame(map_name=name), diplomacy.start(name)
    saved = warroom.loads(json.dumps(to_saved_game_format(peer)), strict=True)
    assert saved[0] == start
    assert from_saved_game_format(json.loads(warroom.dumps(saved, "dipnet"))).map.name == name
    for style in ("full", "compact", "glance", "inline"):
        assert warroom.loads(start.draw(style), strict=True)[0] == start
    places = [place.upper() for place in peer.map.locs]
    for kind, here in unwrap_position(start).board.destinations:
        theirs = {to for to in places if peer.map.abuts(kind, here, "-", to)}
        assert set(start.board.moves(kind, here)) == {
            to for to in theirs if kind == "F" or "/" not in to
        }


def test_every_real_board_is_valid():
    result = run("check", shared("data/diplomacy/boards"), "--format", "json")
    found = json.loads(result.stdout)
    assert found["records"] == 15
    assert {diagnostic["code"] for diagnostic in found["diagnostics"]} == {"DIP045"}


@pytest.mark.parametrize("has_places", [True, False])
def test_a_board_that_wraps_around_is_cut_open_from_pole_to_pole(has_places):
    import numpy as np

    from warroom.layout.flattening import cut_open

    rows, columns = 8, 9
    cells = [(row, column) for row in range(rows) for column in range(columns)]
    east = [((r, c), (r, (c + 1) % columns)) for r, c in cells]
    south = [((r, c), (r + 1, c)) for r, c in cells if r + 1 < rows]
    edges = sorted(tuple(sorted(map(cells.index, pair))) for pair in east + south)
    # Tilted, so that the borders round the back cross the others.
    points = np.array([(r + 0.4 * (0 < c < columns - 1), c) for r, c in cells], float)
    kept = cut_open(len(cells), edges, points if has_places else None, rows)
    cut = [(cells[one], cells[other]) for one, other in set(edges) - set(kept)]
    assert rows - 1 <= len(cut) <= rows
    assert all(one[0] == other[0] for one, other in cut)


def findings(tmp_path, text):
    """The code, severity and line of each diagnostic that `check` gives for a board file."""
    result = run("check", "--as", "board", "--format", "json", written(tmp_path, "b.map", text))
    diagnostics = json.loads(result.stdout)["diagnostics"]
    return [(one["code"], one["severity"], one["line"]) for one in diagnostics]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("BAY CAP/NC CRA\n", "BAY CAP/NC CRA MOO\n", ("DIP041", "error", 19)),
        ("BAY CAP/NC CRA\n", "BAY CAP/NC CRA xyz\n", ("DIP042", "error", 19)),
        ("UNOWNED", "UNOWEND", ("DIP040", "error", 9)),
        ("# A synthetic board.", "Islands", ("DIP040", "warning", 1)),
        ("# A synthetic board.", "USE .", ("DIP040", "error", 1)),
        ("VICTORY 4", "VICTORY", ("DIP040", "error", 4)),
        ("VICTORY 4", "VICTORY 99", ("DIP040", "warning", None)),
        ("F POR", "F POR\nA CRA", ("DIP043", "warning", 9)),
        ("(SOUTHERN) POR", "(SOUTHERN) POR CRA", ("DIP043", "warning", 7)),
        ("Rock = roc", "Rock = rok", ("DIP042", "warning", 12)),
        ("Rock = roc", "DROP XYZ", ("DIP042", "warning", 12)),
    ],
)
def test_a_typo_in_a_map_file_is_reported(tmp_path, old, new, expected):
    assert findings(tmp_path, ISLES.replace(old, new)) == [expected]


def test_a_dropped_home_centre_may_be_listed_again(tmp_path):
    assert ("DIP042", "error", 24) in findings(tmp_path, ISLES + "DROP POR\nNORTH POR\n")


def test_a_file_may_be_included_twice(tmp_path):
    written(tmp_path, "isles.map", ISLES)
    assert findings(tmp_path, "USE isles\nMAP isles.map\n") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from,to\nA,B\nB,C\n", []),
        ("A  -  B, C  -  B\n", []),
        ("My board\nA-B\nB-C\n", [("DIP040", "warning", 1)]),
        ("A: B C\nB: A C\nC: B\n", [("DIP041", "warning", 1)]),
        ("A: B C; B: D\n", [("DIP040", "error", 1)]),
        ("New York: Ohio\n", [("DIP040", "error", 1)]),
        ("Board: Tiny\nA\u2013B\n", [("DIP040", "warning", 1)]),
        ("A-B-C\n", [("DIP040", "error", 1)]),
        ("A-B\nB-C, D\n", [("DIP040", "error", 2)]),
    ],
)
def test_a_list_of_borders_is_never_guessed_at(tmp_path, text, expected):
    assert findings(tmp_path, text) == expected


def test_compact_boxes_may_differ_in_width(tmp_path):
    towns = ["PARIS", "LYON", "NICE", "K", "BREST", "PAU"]
    pairs = [*combinations(towns[:4], 2), ("K", "BREST"), ("BREST", "PAU"), ("PAU", "NICE")]
    source = written(tmp_path, "towns.txt", "\n".join(map("-".join, pairs)))
    board = laid_out(source, "--style", "compact").board
    assert board.borders == {tuple(sorted(pair)) for pair in pairs}


def test_a_start_that_is_edited_on_a_built_in_board_is_kept(tmp_path):
    edited = str(diplomacy.start("standard_fleet_rome")).replace("_fleet_rome", "")
    assert diplomacy.start(written(tmp_path, "rome.txt", edited)).unit_at("Rome").kind == "F"


def mailed(text, attachment_type=None):
    """A mail that has the text in base64: as its body, or as an attachment of some type."""
    mail = EmailMessage()
    mail["From"] = "designer@example.org"
    mail["Subject"] = "My variant"
    if attachment_type:
        mail.set_content("Here it is, as promised.\n")
        maintype, subtype = attachment_type.split("/")
        mail.add_attachment(text.encode(), maintype=maintype, subtype=subtype, filename="file")
    else:
        mail.set_content(text, cte="base64")
    return mail.as_bytes()


def captured(text):
    """The text as a terminal shows it, with every word in colour."""
    return re.sub(r"\w+", "\x1b[32m\\g<0>\x1b[0m", text).replace("\n", "\r\n").encode()


SAVED_FORMS = {
    "in the body of a mail": mailed,
    "attached to a mail": lambda text: mailed(text, "application/octet-stream"),
    "captured from a terminal": captured,
    "in UTF-16": lambda text: text.encode("utf-16"),
}
BOARD_FILES = {
    "map file": ISLES,
    "jDip": ADJACENCY,
    "list of borders": "AAA-BBB\nBBB-CCC\nCCC: AAA DDD\n",
    "map": (SAMPLES / "isles.txt").read_text(),
}
POINTS = {"AAA": (0, 9), "BBB": (9, 9), "CCC": (5, 5), "DDD": (5, 0)}
COORDINATES_FILES = {
    "table": "".join(f"{code} {x} {y}\n" for code, (x, y) in POINTS.items()),
    "SVG": "<svg>\n{}</svg>\n".format(
        "".join(
            f'<PROVINCE name="{code}"><UNIT x="{x}" y="{y}"/></PROVINCE>\n'
            for code, (x, y) in POINTS.items()
        )
    ),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
@pytest.mark.parametrize("kind", BOARD_FILES)
def test_a_board_is_laid_out_alike_however_it_was_saved(tmp_path, kind, form):
    clean = written(tmp_path, "isles.txt", BOARD_FILES[kind])
    saved = tmp_path / "isles.saved"
    saved.write_bytes(SAVED_FORMS[form](BOARD_FILES[kind]))
    assert str(laid_out(saved)) == str(laid_out(clean))


@pytest.mark.parametrize("form", SAVED_FORMS)
@pytest.mark.parametrize("kind", COORDINATES_FILES)
def test_coordinates_are_read_alike_however_they_were_saved(tmp_path, kind, form):
    board = written(tmp_path, "board.txt", BOARD_FILES["list of borders"])
    clean = written(tmp_path, "points.txt", COORDINATES_FILES[kind])
    saved = tmp_path / "points.saved"
    saved.write_bytes(SAVED_FORMS[form](COORDINATES_FILES[kind]))
    expected = str(laid_out(board, "--coords", clean))
    assert str(laid_out(board, "--coords", saved)) == expected
    assert str(laid_out(board, "--coords", "none")) != expected


@pytest.mark.parametrize(
    ("content", "status", "words"),
    [
        (b"", 2, "the file is empty"),
        (" \n".encode("utf-16"), 2, "the file is empty"),
        (bytes(range(256)), 2, "the file is not text"),
        (b"# Nothing yet.\n", 1, "there are no provinces here"),
        (mailed("Sorry, I forgot the board.\n"), 1, "there are no provinces here"),
    ],
    ids=["empty", "blank", "binary", "comment", "mail"],
)
def test_a_file_with_no_board_is_not_laid_out(tmp_path, content, status, words):
    (tmp_path / "board").write_bytes(content)
    result = run("diplomacy", "layout", tmp_path / "board")
    assert result.exit_code == status
    assert words in result.stderr


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Øresund", "Oresund"), ("Rock \U0001f600", "Rock"), ("Rock\uff08old\uff09", "Rock old")],
)
def test_a_name_in_a_board_file_is_made_safe_for_the_legend(tmp_path, name, expected):
    path = written(tmp_path, "isles.map", ISLES.replace("Rock = roc", f"{name} = roc"))
    assert laid_out(path).board.provinces["ROC"].name == expected
