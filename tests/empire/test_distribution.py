"""The layer of distribution centres, and the thresholds that `--around` shows."""

import pytest

import warroom
from warroom.canvas.options import DrawOptions
from warroom.canvas.shapes import Polygon

from support import amiga, amiga_line, presenter, run, shared, wolfpack

COLUMNS = "x y des mob work avail food lcm f_dist l_dist dist_x dist_y"
ROWS = [
    "0 0 w 90 100 5 900 0 0 0 0 0",
    "2 0 m 1 75 0 51 0 65 20 0 0",
    "4 0 h 7 100 5 9 0 9 0 0 0",
    "6 0 + 1 100 5 9 0 0 0 4 0",
    "1 1 c 1 100 5 9 0 9 0 1 1",
    "3 1 + 1 100 5 9 0 9 0 9 9",
    "10 0 o 1 100 5 9 0 9 0 0 0",
]
COUNTRY = wolfpack(COLUMNS, *ROWS)


def shown(capture, *flags):
    result = run("show", "-", *flags, input=capture)
    assert result.exit_code == 0, result.stderr
    return " ".join(result.stdout.split())


def layer(capture, *flags):
    return shown(capture, "--layer", "distribution", "--style", "inline", *flags)


def test_centres_and_their_sectors():
    text = layer(COUNTRY)
    assert "0,0=A 2,0=a 4,0=B 6,0=b 10,0=! 1,1=- 3,1=!" in text
    assert "A at 0,0 (warehouse, mobility 90) is the centre of 3 sectors." in text
    assert "Cannot reach it: 10,0." in text
    assert "is the centre of 1 sector, and itself uses 0,0." in text
    assert "C at 9,9 (not in the dump)" in text


def test_a_sector_has_no_thresholds_only_if_all_of_them_were_dumped():
    levels = " ".join(f"{letter}_dist" for letter in "cmsgpidbfolhur")
    rows = ["0 0 0 0" + " 0" * 14, "2 0 0 0" + " 0" * 14, "4 0 0 0" + " 0" * 13 + " 1"]
    assert "No thresholds: 2,0." in layer(wolfpack(f"x y dist_x dist_y {levels}", *rows))
    assert "No thresholds" not in layer(COUNTRY)


def test_a_path_may_run_through_sectors_that_are_not_selected():
    text = layer(COUNTRY, "--sectors", "4:10,0")
    assert "4,0=B 6,0=b 10,0=!" in text
    assert (
        "A at 0,0 (not selected) is the centre of 2 selected sectors. Cannot reach it: 10,0."
        in text
    )


def test_the_deity_sees_a_cut_only_if_the_neighbours_were_dumped():
    rows = ["1 0 0 w 0 0", "1 4 0 m 0 0"]
    ring = [f"2 {x} {y} + {x} {y}" for x, y in [(2, 0), (6, 0), (3, 1), (5, 1), (3, -1), (5, -1)]]
    assert "4,0=!" in layer(wolfpack("own x y des dist_x dist_y", *rows, *ring))
    assert "4,0=a" in layer(wolfpack("own x y des dist_x dist_y", *rows, *ring[:-1]))


def test_more_centres_than_letters():
    rows = [f"{x} {y} + {x - y} 0" for x in range(-30, 31) for y in (0, 1) if (x + y) % 2 == 0]
    text = layer(wolfpack("x y des dist_x dist_y", *rows))
    assert "20,0=Z 22,0=A" in text
    assert "The letters start again after Z" in text


@pytest.mark.parametrize(
    ("capture", "words"),
    [(amiga(amiga_line(0, 0, "c")), "--layer routes"), (wolfpack("x y des", "0 0 c"), "dist_x")],
)
def test_a_dump_with_no_centres(capture, words):
    result = run("show", "-", "--layer", "distribution", input=capture)
    assert result.exit_code == 2
    assert words in result.stderr
    assert "distribution" not in presenter(warroom.loads(capture)).layers(0)


def test_the_atlas_gives_each_centre_its_own_colours():
    game = presenter(warroom.loads(COUNTRY))
    assert "distribution" in game.layers(0)
    drawing = game.draw_shapes(0, DrawOptions(style="atlas", layer="distribution"))
    polygons = [shape for shape in drawing.shapes if isinstance(shape, Polygon)]
    fills = {dict(polygon.tags).get("place"): polygon.fill for polygon in polygons}
    assert len({fills[place] for place in ("0,0", "2,0", "4,0", "6,0", "10,0", "1,1")}) == 6
    assert fills["10,0"] == fills["3,1"]
    assert "| A | a | B | b |" in shown(COUNTRY, "--layer", "dist", "--style", "atlas")


def test_the_real_sector_with_no_path():
    text = layer(shared("data/empire/wolfpack-polling/no-path.txt").read_text())
    assert [word for word in text.split() if word.endswith("=!")] == ["-9,1=!"]


def test_a_layer_of_thresholds():
    assert "Layer: food distribution threshold" in shown(COUNTRY, "--layer", "f_dist")


def test_a_neighbourhood_has_thresholds_work_and_avail():
    boxes = shown(COUNTRY, "--around", "2,0")
    for words in ("work 75%", "avail 0", "food 51/65", "lcm 0/20", "a distribution threshold of"):
        assert words in boxes
    assert "threshold" not in shown(COUNTRY, "--around", "-2,0")
    sentences = shown(COUNTRY, "--around", "2,0", "--style", "list")
    assert "work 75%, available work 0, food 51 (threshold 65), lcm 0 (threshold 20)" in sentences
    assert "food ?/65" in shown(wolfpack("x y f_dist", "0 0 65"), "--around", "0,0")
