"""What is stored for a built-in board is what its map shows. If not, run `make boards`."""

from dataclasses import fields

import pytest
import remake_boards
from remake_boards import DIPLOMACY, GLOBAL_WAR

from warroom.diplomacy.maps import built_in as diplomacy_boards
from warroom.globalwar.maps import built_in as world_boards


def names(folder, pattern):
    return sorted(path.stem for path in folder.glob(pattern))


def every_field(board):
    """Boards can be equal although their pictures differ, so this is stricter than `==`."""
    return {field.name: getattr(board, field.name) for field in fields(board)}


@pytest.mark.parametrize("folder", [DIPLOMACY, GLOBAL_WAR], ids=["diplomacy", "globalwar"])
def test_each_map_and_nothing_else_is_stored(folder):
    assert names(folder, "traced/*") == names(folder, "*.txt") != []


@pytest.mark.parametrize("name", [name for name in names(DIPLOMACY, "*.txt") if "-" not in name])
def test_a_diplomacy_opening(name):
    traced = remake_boards.trace_opening(DIPLOMACY / f"{name}.txt")
    assert diplomacy_boards.opening(name) == traced
    assert every_field(diplomacy_boards.board(name)) == every_field(traced.board)


@pytest.mark.parametrize("name", names(DIPLOMACY, "*-*.txt"))
def test_a_diplomacy_picture(name):
    traced = remake_boards.decode_diplomacy(DIPLOMACY / f"{name}.txt").picture()
    assert diplomacy_boards.picture(*name.split("-")) == traced


def test_the_world():
    traced = remake_boards.trace_world(GLOBAL_WAR / "world.txt")
    assert every_field(world_boards.world()) == every_field(traced)


@pytest.mark.parametrize("style", ["compact", "glance"])
def test_a_picture_of_the_world(style):
    traced = remake_boards.decode_world(GLOBAL_WAR / f"world-{style}.txt").picture()
    assert world_boards.picture(style) == traced
