"""A board file may share its name, or most of its provinces, with a built-in board."""

from pathlib import Path

import diplomacy as peer
import pytest

import warroom
import warroom.diplomacy

from support import SAMPLES, run

PEER_MAPS = sorted((Path(peer.__file__).parent / "maps").glob("standard*.map"))


def with_other_victory(name, folder):
    for path in PEER_MAPS:
        added = "\nVICTORY 20\n" if path.name == name else ""
        (folder / path.name).write_text(path.read_text() + added)
    return warroom.load(folder / name)[0]


def test_a_copy_of_a_built_in_board_is_that_board():
    assert warroom.load(PEER_MAPS[0].with_name("standard.map"))[0] == warroom.diplomacy.start()


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize("path", PEER_MAPS, ids=lambda path: path.stem)
def test_the_map_of_a_board_file_reads_back(path, is_edited, tmp_path):
    opening = with_other_victory(path.name, tmp_path) if is_edited else warroom.load(path)[0]
    again = warroom.loads(str(opening))
    assert not again.diagnostics
    assert again.board.powers == opening.board.powers
    assert str(again[0]) == str(opening)


def test_a_board_that_differs_from_its_namesake_is_renamed(tmp_path):
    path = tmp_path / "standard.map"
    path.write_bytes((SAMPLES / "synthetic" / "board.map").read_bytes())
    drawn = run("show", path).stdout
    assert drawn.startswith("Board: standard variant\n")
    assert not warroom.loads(drawn).diagnostics


def test_a_namesake_that_the_first_release_drew_is_read_with_a_warning(tmp_path):
    opening = with_other_victory("standard_france_austria.map", tmp_path)
    lines = str(opening).replace(" variant\n", "\n", 1).splitlines()
    game = warroom.loads("\n".join(line for line in lines if not line.startswith("Checksum")))
    assert [diagnostic.code for diagnostic in game.diagnostics] == ["MAP012"]
    assert str(game[0]) == str(opening)


def test_a_namesake_that_the_first_release_drew_without_borders_is_read(tmp_path):
    opening = with_other_victory("standard.map", tmp_path)
    lines = str(opening.draw("glance")).replace(" variant\n", "\n", 1).splitlines()
    game = warroom.loads("\n".join(line for line in lines if not line.startswith("Checksum")))
    assert sorted(diagnostic.code for diagnostic in game.diagnostics) == ["MAP012", "MAP016"]
    assert game.board.name == "standard variant"
    assert game[0].units == opening.units
