"""The atlas as text shows exactly the board's borders, measured on the characters themselves."""

import re
from itertools import combinations, product

import pytest

import warroom
from warroom import diplomacy
from warroom.atlas.text.grid import stored_grid
from warroom.atlas.text.painting import Label, text_atlas
from warroom.canvas.canvas import Span
from warroom.canvas.options import DrawOptions
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.geography import geography
from warroom.globalwar.maps.built_in import world
from warroom.globalwar.maps.geography import geography as world_geography

from random_boards import random_geography
from support import SAMPLES, WAR_LOG, demo, only_diagnostic, presenter

BORDER = ".:'|-"
NOT_GROUND = BORDER + "+/\\="


def nearby(cell, reach=1):
    row, column = cell
    return product(range(row - reach, row + reach + 1), range(column - reach, column + reach + 1))


def flood(characters, starts):
    """The key of the label that can be reached from each cell without crossing a border."""
    keys = dict(starts)
    queue = list(starts)
    for row, column in queue:
        for cell in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if characters[cell] not in NOT_GROUND:
                if cell not in keys:
                    queue.append(cell)
                assert keys.setdefault(cell, keys[row, column]) == keys[row, column]
    return keys


def check_borders(board, lanes=()):
    atlas = text_atlas(board)
    canvas = atlas.paint({key: Label([], [Span(key)]) for key in board.places})
    rows = str(canvas).splitlines()
    characters = {(y, x): one for y, row in enumerate(rows) for x, one in enumerate(row)}
    # The words in the frame are part of it.
    characters.update({(y, x): "+" for y in (0, len(rows) - 1) for x in range(len(rows[0]))})
    passable = [key for key, place in board.places.items() if place.terrain != "impassable"]
    starts = {}
    for key in passable:
        top, left, height, width = canvas.areas[key]
        cells = list(product(range(top, top + height), range(left, left + width)))
        assert all(characters[cell] not in NOT_GROUND for cell in cells)
        starts.update(dict.fromkeys(cells, key))
    keys = flood(characters, starts)

    touching, visible = set(), set()
    for cell, character in characters.items():
        if character in NOT_GROUND:
            beside = sorted({keys[near] for near in nearby(cell) if near in keys})
            touching.update(combinations(beside, 2))
            if character in BORDER and len(beside) == 2:
                visible.add(tuple(beside))
    for lane in lanes:
        assert lane.strokes().items() <= characters.items()
        reached = {keys.get(near) for end in (lane.start, lane.end) for near in nearby(end, 2)}
        assert reached - {None} == set(lane.border)
        visible.add(lane.border)
    listed = set(atlas.undrawn_borders(passable))
    assert touching <= board.borders
    assert visible | listed == {pair for pair in board.borders if set(pair) <= set(passable)}
    return listed


@pytest.mark.parametrize(
    ("name", "most_listed"), [("standard", 0), ("ancmed", 6), ("modern", 2), ("pure", 6)]
)
def test_a_built_in_board_is_exact(name, most_listed):
    assert len(check_borders(geography(built_in.board(name)))) <= most_listed


def test_the_world_is_exact():
    listed = check_borders(world_geography(world()), stored_grid("world").lanes)
    assert listed == {("ALASK", "KAMCH")}


@pytest.mark.parametrize("seed", range(40))
def test_a_random_board_is_exact(seed):
    check_borders(random_geography(seed))


def test_a_grown_board_draws_nearly_every_border():
    board = geography(built_in.board("standard"))._replace(stored_name=None)
    assert len(check_borders(board)) <= 4


def test_the_standard_board_fits_a_page_of_mail():
    for position in demo():
        lines = position.draw("atlas").splitlines()
        assert len(lines) <= 60
        assert max(map(len, lines)) <= 78
        assert all(re.fullmatch(r"(?:[A-Z][a-z]+:|[|+])[ -~]+", line) for line in lines)


@pytest.mark.parametrize("name", built_in.NAMES)
def test_every_built_in_board_reads_back(name):
    position = diplomacy.start(name)
    assert list(warroom.loads(position.draw("atlas"), strict=True)) == [position]


def test_a_label_is_in_its_area_and_has_its_owners_role():
    game = presenter(demo())
    canvas = game.draw(game.find_position("F1902R"), DrawOptions("atlas"))
    rows = str(canvas).splitlines()
    top, left, _, width = canvas.areas["NWY"]
    label = [row[left : left + width].strip(".") for row in rows[top : top + 3]]
    assert [text.strip() for text in label] == ["[#R]", "NWY*E", "(#E)"]
    owners = {span.text: span.role.owner for row in canvas.rows() for span in row}
    assert (owners["[#R]"], owners["*E"], owners["(#E)"]) == (6, 2, 2)


def test_an_excerpt_labels_only_the_neighbours():
    text = demo()[0].draw("atlas", around="paris")
    picture = text[text.index("+-- atlas") :]
    assert sorted(re.findall("[A-Z]{3}", picture)) == ["BRE", "BUR", "GAS", "PAR", "PIC"]
    assert len(picture.splitlines()) < 20
    assert only_diagnostic(text).code == "MAP014"
    text = warroom.load(WAR_LOG)[-1].draw("atlas", around="peru")
    assert only_diagnostic(text).code == "MAP014"


def test_another_board_says_that_it_does_not_read_back():
    text = warroom.load(SAMPLES / "isles.txt")[0].draw("atlas")
    assert "cannot be read back" in text
    assert "Coasts: CAP/NC" in text
    assert "built-in board" in only_diagnostic(text).message
    assert only_diagnostic(text.replace("Board: Isles", "Board: standard")).code == "MAP014"
