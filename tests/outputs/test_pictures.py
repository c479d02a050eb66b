"""SVG, PNG, GIF and `.ans` files."""

import re
import xml.etree.ElementTree as ET
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

import warroom
from warroom.canvas.canvas import LINE, Canvas, Span
from warroom.canvas.options import DrawOptions
from warroom.canvas.palette import LIGHT, OWNER_COLOURS, to_rgb
from warroom.outputs.png import render_png
from warroom.outputs.replay import Replay
from warroom.outputs.sheet import Sheet

from support import (
    COUNTRY,
    DEMO,
    MARKUP,
    WAR_LOG,
    amiga,
    amiga_line,
    demo,
    presenter,
    run,
    war,
    with_press,
    written,
)

GAMES = [DEMO, WAR_LOG, COUNTRY]
SVG = "{http://www.w3.org/2000/svg}"


def colours(image):
    """Every colour in an image, as three bytes."""
    return {bytes(colour) for _, colour in image.convert("RGB").getcolors(1000)}


@pytest.mark.parametrize("game", GAMES, ids=lambda path: path.stem)
@pytest.mark.parametrize("style", ["full", "compact", "glance", "inline"])
def test_an_svg_has_the_maps_own_text(game, style, tmp_path):
    root = ET.parse(written(tmp_path / "map.svg", "show", game, "--style", style)).getroot()
    record = warroom.load(game)
    position = record[-1]
    rows = ["".join(text.itertext()) for text in root.iter(f"{SVG}text")]
    assert rows == [row for row in position.draw(style).splitlines() if row]
    assert presenter(record).caption(len(record) - 1) in root.findtext(f"{SVG}title")
    assert root.findtext(f"{SVG}desc").split() == position.draw("list").split()


def test_a_message_stays_text_in_an_svg_and_a_bbs_file(tmp_path):
    game = with_press(tmp_path, MARKUP + "\x1b[2J\uffff")
    root = ET.parse(written(tmp_path / "story.svg", "replay", game, "--messages")).getroot()
    assert {element.tag.removeprefix(SVG) for element in root.iter()} == {
        "svg", "title", "desc", "rect", "path", "text", "tspan"
    }  # fmt: skip
    assert MARKUP + "?[2J?" in "".join(root.itertext())
    assert b"\x1b[2J" not in written(tmp_path / "a.ans", "replay", game, "--messages").read_bytes()


@pytest.mark.parametrize("game", [DEMO, WAR_LOG], ids=lambda path: path.stem)
def test_a_bbs_file_has_sixteen_colours_and_reads_back(game, tmp_path):
    path = written(tmp_path / "MAP.ANS", "show", game)
    data = path.read_bytes()
    codes = set()
    for escape_sequence in re.findall(rb"\x1b\[(.*?)m", data):
        codes.update(map(int, escape_sequence.split(b";")))
    assert {0, 1, 41} <= codes <= {0, 1, *range(30, 38), *range(40, 48)}
    assert data.count(b"\n") == data.count(b"\r\n") > 40
    assert warroom.load(path, strict=True)[-1] == warroom.load(game)[-1]


def test_a_png_has_each_powers_colour(tmp_path):
    with Image.open(written(tmp_path / "map.png", "show", DEMO)) as image:
        assert {to_rgb(owner.background) for owner in OWNER_COLOURS[:7]} <= colours(image)
        assert image.text["Title"] == "Diplomacy: Spring 1903 Movement"
        assert image.height > image.width > 900


@pytest.mark.parametrize("rows", [["|", "|", "|"], ["\\", " \\", "  +", "  |"], ["  /", " /", "/"]])
def test_a_line_has_no_gap(rows, tmp_path):
    canvas = Canvas()
    for row in rows:
        canvas.add_line(row[:-1], Span(row[-1], LINE))
    (tmp_path / "line.png").write_bytes(render_png(Sheet.from_canvas(canvas), "", ""))
    with Image.open(tmp_path / "line.png") as image:
        dark_pixels = image.convert("L").point(lambda level: level < 200)
    # There is a margin of one row above the line, and another below it.
    margin = dark_pixels.height // (len(rows) + 2)
    for y in range(margin, dark_pixels.height - margin):
        assert dark_pixels.crop((0, y, dark_pixels.width, y + 1)).getbbox()


@pytest.mark.parametrize("game", GAMES, ids=lambda path: path.stem)
def test_a_gif_has_a_frame_for_each_moment(game, tmp_path):
    with Image.open(written(tmp_path / "game.gif", "replay", game)) as image:
        assert (image.n_frames, image.info["loop"]) == (len(warroom.load(game)), 0)
        assert to_rgb(LIGHT["changed"]) not in colours(image)
        image.seek(1)
        assert to_rgb(LIGHT["changed"]) in colours(image)


def test_a_gifs_last_frame_keeps_nothing_of_the_earlier_ones(tmp_path):
    with (
        Image.open(written(tmp_path / "all.gif", "replay", COUNTRY)) as whole,
        Image.open(written(tmp_path / "end.gif", "replay", COUNTRY, "--from", "end")) as end,
    ):
        whole.seek(whole.n_frames - 1)
        assert ImageChops.difference(whole.convert("RGB"), end.convert("RGB")).getbbox() is None


def test_a_picture_too_large_keeps_the_old_file(tmp_path):
    log = tmp_path / "long.log"
    old = tmp_path / "story.png"
    log.write_text(war(" | ".join(["B 1", "B 2"] * 2000)))
    old.write_bytes(b"old")
    result = run("replay", log, "-o", old)
    assert (result.exit_code, old.read_bytes()) == (2, b"old")
    assert "too many for one picture" in result.stderr
    assert sorted(tmp_path.iterdir()) == [log, old]


@pytest.mark.parametrize(
    ("command", "name", "endings"),
    [
        ("show", "map.gif", ".txt, .json, .ans, .svg, .png, .pdf or .html"),
        ("replay", "game.jpg", ".txt, .gif, .ans, .svg, .png, .pdf or .html"),
    ],
)
def test_an_unknown_ending_lists_the_known_ones(command, name, endings, tmp_path):
    result = run(command, DEMO, "-o", tmp_path / name)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert endings in result.stderr


def test_choices_that_cannot_be_met_are_refused(tmp_path):
    assert run("show", DEMO, "--format", "json", "-o", tmp_path / "a.png").exit_code == 2
    assert run("replay", DEMO, "--style", "compact").exit_code == 2
    assert "no layers" in run("replay", DEMO, "--layer", "ore", "-o", tmp_path / "a.gif").stderr
    assert "Narnia" in run("replay", DEMO, "--around", "Narnia", "-o", tmp_path / "a.html").stderr
    assert list(tmp_path.iterdir()) == []


def test_a_game_master_gets_the_next_map_as_a_picture(tmp_path):
    letter = tmp_path / "orders.txt"
    letter.write_text("France: Par - Bur")
    command = "diplomacy", "adjudicate", DEMO, letter, "--at", "start", "-o", tmp_path / "next.svg"
    assert run(*command).exit_code == 0
    assert demo()[1].phase.in_words in ET.parse(tmp_path / "next.svg").getroot().findtext(
        f"{SVG}title"
    )


def test_sectors_keep_their_places_and_only_known_changes_are_marked():
    lines = [amiga_line(0, n, "m", iron=n) for n in range(6)]
    dumps = [lines, lines[1:], lines[4:5], lines[1:]]
    record = warroom.loads(
        "".join(amiga(*dump, date=f"Mar {day} 1989 12:00") for day, dump in enumerate(dumps, 1))
    )
    frames = list(Replay(presenter(record), range(4), DrawOptions()).frames(DrawOptions()))
    assert [frame.changed for frame in frames] == [[], ["0,0"], [], []]
    assert len({frame.sheet.areas["0,4"] for frame in frames}) == 1


def test_positions_that_cannot_be_drawn_are_not_tried_again_for_each_other(monkeypatch):
    replay = Replay(presenter(demo()), range(8), DrawOptions("atlas"))
    draw = replay.draw_shapes
    tried = []

    def draw_only_the_first(index, options):
        tried.append(index)
        return draw(index, replace(options, around="nowhere") if index else options)

    monkeypatch.setattr(replay, "draw_shapes", draw_only_the_first)
    _, *notices = replay.drawings()
    assert [len(notice.shapes) for notice in notices] == [1] * 7
    assert len(tried) <= 2 * 8


@pytest.mark.parametrize("game", GAMES, ids=lambda path: path.stem)
def test_a_folder_of_our_own_outputs_has_no_errors(game, tmp_path):
    for ending in ("txt", "ans", "svg", "png", "pdf", "html"):
        written(tmp_path / f"map.{ending}", "show", game)
    # The SVG and the PNG are read, and each gets the advice that its position does.
    advice = warroom.loads(run("show", game, "--format", "json").stdout).check()
    assert f" 0 errors, {2 * len(advice)} warnings" in run("check", tmp_path, DEMO).stdout
