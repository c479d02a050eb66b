"""The built-in standard board: its pictures, its borders and its opening position."""

import pickle
import re
from itertools import product

import pytest

import warroom
from warroom import diplomacy

from support import demo, picture_of, read, shared

# The step, in rows and columns, along which each stroke runs.
AXES = {"-": (0, 1), "|": (1, 0), "\\": (1, 1), "/": (1, -1)}
BOARD = diplomacy.start().board


def box_cells(rows, style):
    """The name of the province for each cell that is part of a box."""
    pattern = r"(?<=\|)[-@#]. [-*$!]\d" if style == "full" else r"(--|[@#]\d)[-*$!]\d"
    boxes = {}
    for row, text in enumerate(rows):
        for match in re.finditer(pattern, text):
            column = match.start()
            name = rows[row + 1][column : column + 4].strip()[:3]
            if style == "full":
                cells = product(range(row - 1, row + 3), range(column - 1, column + 6))
            else:
                cells = product(range(row, row + 2), range(column, column + 4))
            boxes.update(dict.fromkeys(cells, name))
    return boxes


def line_cells(rows, boxes):
    """The character in each cell that is not blank and not part of a box."""
    marks = {}
    for row, text in enumerate(rows):
        for column, mark in enumerate(text):
            if mark != " " and (row, column) not in boxes:
                marks[row, column] = mark
    return marks


def joined_cells(marks, boxes):
    """The cells that each stroke or bend joins. A bend joins the strokes that point at it."""
    links = {cell: set() for cell in marks}
    for (row, column), mark in marks.items():
        if mark == "+":
            continue
        down, across = AXES[mark]
        for other in ((row + down, column + across), (row - down, column - across)):
            assert other in boxes or marks[other] in (mark, "+")
            links[row, column].add(other)
            if other in links:
                links[other].add((row, column))
    return links


def trace(rows, style):
    """A tracer that is independent of the library's. Returns box cells, line cells and borders."""
    boxes = box_cells(rows, style)
    marks = line_cells(rows, boxes)
    links = joined_cells(marks, boxes)
    borders = []
    unseen = set(marks)
    while unseen:
        ends = []
        stack = [unseen.pop()]
        while stack:
            cell = stack.pop()
            assert len(links[cell]) == 2
            ends += [boxes[other] for other in links[cell] if other in boxes]
            stack += links[cell] & unseen
            unseen -= links[cell]
        borders.append(tuple(sorted(ends)))
    return boxes, marks, borders


def source_adjacency():
    """The kind, code and neighbours of each place in the published `standard.map`."""
    text = shared("data/diplomacy/boards/map-files/standard.map").read_text()
    rows = re.findall(r"^(WATER|COAST|LAND) +(\S+) +ABUTS +(.*)", text, re.MULTILINE)
    return [(kind, place, [to for to in rest.split() if to != "SWI"]) for kind, place, rest in rows]


@pytest.mark.parametrize("style", ["full", "compact"])
def test_the_lines_are_the_206_borders(style):
    boxes, _, borders = trace(picture_of(diplomacy.start().draw(style)), style)
    assert len(set(boxes.values())) == 76
    assert len(borders) == 206
    assert set(borders) == BOARD.borders


@pytest.mark.parametrize("style", ["full", "compact"])
def test_the_lines_are_those_of_the_published_map(style):
    _, _, borders = trace(picture_of(diplomacy.start().draw(style)), style)
    assert set(borders) == {
        tuple(sorted([place[:3].upper(), to[:3].upper()]))
        for _, place, abuts in source_adjacency()
        for to in abuts
    }


def test_armies_and_fleets_move_as_on_the_published_map():
    rows = source_adjacency()
    kinds = {place[:3].upper(): kind for kind, place, _ in rows}
    for kind, place, abuts in rows:
        if kind != "WATER" and "/" not in place:
            expected = {to[:3].upper() for to in abuts if kinds[to[:3].upper()] != "WATER"}
            assert set(BOARD.moves("A", place.upper())) == expected, place
        if kind != "LAND" and place.isupper():
            expected = {to for to in abuts if to.isupper() and kinds[to[:3]] != "LAND"}
            assert set(BOARD.moves("F", place)) == expected, place


def test_moves_along_coasts():
    assert BOARD.moves("F", "CON") == ("AEG", "ANK", "BLA", "BUL/EC", "BUL/SC", "SMY")
    assert BOARD.moves("F", "ROM") == ("NAP", "TUS", "TYS")
    assert BOARD.moves("F", "STP/NC") == ("BAR", "NWY")
    assert BOARD.moves("A", "SPA") == ("GAS", "MAR", "POR")
    assert BOARD.moves("F", "MOS") == BOARD.moves("A", "NTH") == BOARD.neighbours("SWI") == ()


def test_no_vertical_or_diagonal_line_touches_anything_beside_it():
    rows = picture_of(str(diplomacy.start()))
    _, marks, _ = trace(rows, "full")
    for (r, c), mark in marks.items():
        if mark in "|/\\":
            assert f" {rows[r]} "[c : c + 3] == f" {mark} ", (r, c)


def test_the_pictures_fit_a_mail_and_a_screen():
    for position in demo():
        full = position.draw(mark_coasts=True)
        assert max(map(len, full.splitlines())) <= 78
        assert len(picture_of(full)) <= 65
        glance = position.draw("glance")
        if position.phase.is_movement:
            assert len(glance) < 2000
            assert len(glance.splitlines()) < 24
            assert max(map(len, glance.splitlines())) < 80


def test_a_glance_keeps_neighbours_near_and_north_at_the_top():
    boxes, _, _ = trace(picture_of(diplomacy.start().draw("glance")), "compact")
    at = {name: (row // 2, column // 6) for (row, column), name in boxes.items()}
    steps = [max(abs(at[a][0] - at[b][0]), abs(at[a][1] - at[b][1])) for a, b in BOARD.borders]
    assert max(steps) <= 5
    assert sum(step <= 2 for step in steps) > 0.9 * len(steps)
    for southward in ("NWY DEN KIE MUN TYR VEN ROM NAP", "STP MOS SEV BLA ANK SMY EAS"):
        rows = [at[name][0] for name in southward.split()]
        assert rows == sorted(set(rows))
    for eastward in ("POR SPA MAR VEN SER CON ARM", "LVP LON HOL BER WAR MOS"):
        columns = [at[name][1] for name in eastward.split()]
        assert columns == sorted(set(columns))


def test_the_opening():
    start = diplomacy.start()
    assert len(start.units) == len(start.centers) == 22
    assert sum(province.is_center for province in BOARD.provinces.values()) == 34
    assert all(BOARD.provinces[code].home == power for code, power in start.centers.items())
    assert start == demo()[0]


@pytest.mark.parametrize("name", ["NWG", "nwg", "norwegian sea", "The Norwegian", "NRG"])
def test_a_province_is_found_by_any_name(name):
    assert BOARD.find(name).code == "NWG"


def test_a_name_is_never_guessed():
    with pytest.raises(warroom.WarroomError, match="could be Liverpool or Livonia"):
        BOARD.find("liv")
    with pytest.raises(warroom.WarroomError, match="did you mean Burgundy"):
        BOARD.find("Burgandy")


@pytest.mark.parametrize("name", ["standard-1901.txt", "standard-1901-compact.txt"])
def test_the_first_pictures_of_the_board_read(name):
    assert read(shared(f"pictures/{name}").read_text()) == diplomacy.start()


def test_positions_are_values():
    position = demo().at("F1902R")
    copy = pickle.loads(pickle.dumps(position))
    assert copy == position != demo().at("F1902M")
    assert len({position, copy, read(str(position))}) == 1
    assert copy.board is BOARD
    with pytest.raises(AttributeError):
        position.phase = "S1901M"
    with pytest.raises(TypeError):
        position.centers["PAR"] = "ITALY"


def test_moves_take_any_name_and_refuse_a_wrong_one():
    board = diplomacy.start().board
    assert board.moves("army", "Paris") == ("BRE", "BUR", "GAS", "PIC")
    assert board.moves("f", "spain/nc") == ("GAS", "MAO", "POR")
    for kind, location in [("A", "Atlantis"), ("Z", "PAR")]:
        with pytest.raises(warroom.WarroomError):
            board.moves(kind, location)
