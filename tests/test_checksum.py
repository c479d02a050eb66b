"""A map that loses a line of its legend must not silently become another board."""

import json
import re
from binascii import crc_hqx
from dataclasses import replace

import pytest

import warroom
from warroom import registry
from warroom.canvas.options import DrawOptions
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.maps.writing import draw
from warroom.diplomacy.model.position import Position

from support import SAMPLES, WAR_LOG, diagnostics_of, run, shared

STORED = SAMPLES / "checksum-v1"
VARIANT = (STORED / "variant.txt").read_text()
WORLD = (STORED / "world.txt").read_text()


def without(text, key):
    changed = re.sub(rf"(?m)^{key}:.*\n", "", text)
    assert changed != text
    return changed


def checksum_of(text):
    (line,) = re.findall(r"(?m)^Checksum: (.*)", str(text))
    return line


def position_on(name):
    if name == "variant":
        return warroom.loads(VARIANT)[0]
    if name == "isles":
        return warroom.load(SAMPLES / "isles.txt")[0]
    if name == "world":
        return warroom.loads(WORLD)[0]
    lines = "Board: mine\nCountries: 15 ENGLA Albion (Blighty)\nContinents: Africa (IRAN)"
    return warroom.loads(without(WORLD, "Checksum").replace("Board: world", lines))[0]


BOARDS = ["variant", "isles", "world", "another world"]


def board_of(record):
    board = registry.GAMES[record.game].to_model(record).board
    return board, board.name


def assert_no_loss_is_silent(text):
    whole = warroom.loads(text)
    assert "MAP018" not in [one.code for one in whole.diagnostics]
    usual = {one.message for one in whole.diagnostics}
    lines = text.split("\n")
    legend_end = next(row for row, line in enumerate(lines) if line.startswith("Key:"))
    for row in range(legend_end):
        damaged = "\n".join(lines[:row] + lines[row + 1 :])
        # Some styles always give a warning, which must not pass for the news of a loss.
        if {one.message for one in diagnostics_of(damaged)} <= usual:
            assert board_of(warroom.loads(damaged)) == board_of(whole), lines[row]


@pytest.mark.parametrize("style", ["full", "compact", "glance", "inline"])
@pytest.mark.parametrize("name", BOARDS)
def test_no_lost_line_silently_changes_the_board(name, style):
    assert_no_loss_is_silent(str(position_on(name).draw(style=style)))


def test_a_real_variant_loses_no_line_silently():
    assert_no_loss_is_silent(str(warroom.load(shared("cases/files/hundred.txt"))[0]))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {"style": "compact"}) for name in BOARDS),
        ("variant", {"owners": "letters", "border": "+-|"}),
        ("isles", {"mark_coasts": True}),
    ],
)
def test_the_drawing_does_not_matter(name, options):
    position = position_on(name)
    text = str(position.draw(**options))
    assert checksum_of(text) == checksum_of(position)
    assert warroom.loads(text, strict=True)[0] == position


def test_the_position_and_the_name_can_be_edited():
    text = VARIANT.replace("|@1 *1|", "|#1 *1|").replace("Spring 12", "Fall 14")
    position = warroom.loads(text.replace("Board: board", "Board: Skerry"), strict=True)[0]
    assert checksum_of(position) == checksum_of(VARIANT)


@pytest.mark.parametrize(
    ("old", "new", "subject"),
    [
        ("North (CRA)", "North (CAP)", "provinces"),
        ("|-- *0|-|", "|-- -0|-|", "provinces"),
        ("Ports:", "Also adjacent: BAY-CRA\nPorts:", "borders"),
        ("Fleets only: POR-ROC\n", "", "borders"),
        ("(CRA FIR)", "(FIR)", "coasts"),
        ("Victory: 4", "Victory: 3", "rules"),
        ("Ports: ROC\n", "", "rules"),
        ("CRA Crag", "CRA Cliff", "names"),
    ],
)
def test_a_changed_board_is_a_warning_that_says_how_to_accept_it(old, new, subject):
    text = VARIANT.replace(old, new)
    (problem,) = diagnostics_of(text)
    assert (problem.code, problem.severity) == ("MAP018", "warning")
    assert subject in problem.message
    assert "delete the Checksum line" in problem.help
    assert problem.excerpt.startswith("Checksum:")
    accepted = warroom.loads(without(text, "Checksum"), strict=True)[0]
    assert checksum_of(accepted) != checksum_of(VARIANT)


def test_a_board_with_no_powers_keeps_its_checksum():
    board = warroom.loads("AAA: BBB\nBBB: AAA\n", format="board")[0]
    assert diagnostics_of(str(board)) == []


def test_a_lost_phase_is_reported():
    assert [one.code for one in diagnostics_of(without(VARIANT, "Phase"))] == ["MAP016"]


def test_a_checksum_that_was_cut_short_is_reported():
    (problem,) = diagnostics_of(re.sub(r"(Checksum: \w+).*", r"\1", VARIANT))
    assert "incomplete" in problem.message


@pytest.mark.parametrize("text", [VARIANT, WORLD], ids=["variant", "world"])
def test_only_the_checksum_of_the_map_counts(text):
    assert diagnostics_of(text.replace(checksum_of(text), checksum_of(text).upper())) == []
    assert diagnostics_of(f"Checksum: 9e107d9d372bb682\n\n\nHello.\n\n\n{text}") == []


def test_a_board_for_a_log_is_checked(tmp_path):
    board = tmp_path / "board.txt"
    board.write_text(without(WORLD, "Also adjacent"))
    assert "MAP018" in run("show", WAR_LOG, "--board", board).stderr


@pytest.mark.parametrize(
    ("name", "line"), [("variant", "Ports: ROC"), ("another world", "Continents: Africa (IRAN)")]
)
def test_the_map_in_json_is_checked(name, line):
    saved = json.loads(warroom.dumps(warroom.loads(str(position_on(name))), "json"))
    saved["board_map"].remove(line)
    (problem,) = diagnostics_of(json.dumps(saved))
    assert (problem.code, problem.severity) == ("MAP018", "warning")


def test_the_standard_board_with_other_names_stays_so():
    model = built_in.opening("standard")
    provinces = dict(model.board.provinces)
    provinces["PAR"] = provinces["PAR"]._replace(name="Lutetia")
    board = replace(model.board, name=None, is_built_in=False, provinces=provinces)
    drawn = draw(Position(board, model.phase, model.units, model.centers), DrawOptions())
    assert warroom.loads(str(drawn), strict=True).board.find("Lutetia").code == "PAR"


def test_built_in_maps_are_no_larger_for_it():
    assert "Checksum" not in str(warroom.diplomacy.start())
    for style in ("glance", "inline", "atlas"):
        assert "Checksum" not in str(position_on("world").draw(style=style))
    before = (SAMPLES / "v1" / "globalwar-compact.txt").read_text()
    assert len(str(position_on("world").draw(style="compact"))) < len(before)


def test_the_stored_checksums_never_change():
    for text, old in ((VARIANT, "variant.txt"), (WORLD, "globalwar-compact.txt")):
        position = warroom.loads(text, strict=True)[0]
        assert position == warroom.load(SAMPLES / "v1" / old, strict=True)[0]
        assert checksum_of(position) == checksum_of(text)


def test_the_digits_are_as_the_manual_specifies():
    rules = b"builds any centre\nport ROC\nvictory 4\nyear 12"
    assert checksum_of(VARIANT).split()[2] == f"{crc_hqx(rules, 0xFFFF):04x}"


@pytest.mark.parametrize(
    "text",
    [VARIANT, without(VARIANT, "Checksum"), without(VARIANT, "Names")],
    ids=["whole", "no checksum", "lost line"],
)
def test_a_game_file_is_played_and_undone(text, tmp_path):
    game, letter = tmp_path / "game.txt", tmp_path / "letter.txt"
    game.write_text(text)
    # A pasted map is no part of the orders.
    letter.write_text(f"North\nA CRA - MOO\n\n{VARIANT}")
    played = run("diplomacy", "play", game, letter)
    assert played.exit_code == 0
    assert re.findall(r"\[(\w+)\]", played.stderr) == [one.code for one in diagnostics_of(text)]
    assert warroom.load(game, strict=True)[-1].unit_at("MOO")
    assert "\nChecksum: " in game.read_text()
    assert run("diplomacy", "undo", game).exit_code == 0
    assert game.read_text() == text
