"""PDF files: single maps, maps cut into tiles, and booklets."""

import re
import subprocess
from itertools import product

import pytest
from PIL import Image
from pypdf import PdfReader

import warroom
from warroom import diplomacy

from support import (
    BOX_STYLES,
    COUNTRY,
    DEMO,
    WAR_LOG,
    amiga,
    amiga_line,
    demo,
    presenter,
    program,
    run,
    with_press,
    written,
)


def without_spaces(text):
    return "".join(text.split())


def page_texts(path):
    """The text of each page, as pypdf extracts it."""
    return [page.extract_text() for page in PdfReader(path).pages]


def poppler_text(path, *options):
    """The text of the whole file, as Poppler's pdftotext extracts it."""
    command = [program("pdftotext"), *options, path, "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout


@pytest.mark.parametrize("style", BOX_STYLES)
def test_the_text_of_a_printed_map_reads_back(style, tmp_path):
    path = written(tmp_path / "map.pdf", "show", DEMO, "--at", "F1902R", "--style", style)
    (text,) = page_texts(path)
    assert warroom.loads(text, strict=True)[0] == demo().at("F1902R")
    for options in ([], ["-layout"], ["-raw"]):
        assert warroom.loads(poppler_text(path, *options), strict=True)[0] == demo().at("F1902R")


@pytest.mark.parametrize(
    ("options", "size"),
    [([], (595, 842)), (["--paper", "Letter"], (612, 792)), (["--style", "glance"], (842, 595))],
)
def test_a_map_is_turned_to_fit_its_paper(options, size, tmp_path):
    (page,) = PdfReader(written(tmp_path / "map.pdf", "show", DEMO, *options)).pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size


@pytest.mark.parametrize("game", [DEMO, WAR_LOG, COUNTRY], ids=lambda path: path.stem)
def test_a_booklet_has_a_page_for_each_moment_inside_its_margins(game, tmp_path):
    path = written(tmp_path / "game.pdf", "replay", game)
    record = warroom.load(game)
    pages = page_texts(path)
    assert len(pages) == len(record)
    for index, text in enumerate(pages):
        events = presenter(record).events(index, None, False)
        assert without_spaces(str(events)) in without_spaces(text)
        assert record[index].draw().splitlines()[-1] in text
    subprocess.run([program("pdftoppm"), "-gray", "-r", "36", "-l", "2", path, tmp_path / "p"])
    with Image.open(max(tmp_path.glob("p-*"))) as image:
        left, top, right, bottom = image.point(lambda level: level < 250).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) >= 12


@pytest.mark.parametrize("style", BOX_STYLES)
@pytest.mark.parametrize("player", [[], ["--player", "england"]])
def test_a_booklet_marks_the_orders_and_its_map_reads_back(style, player, tmp_path):
    options = ["--style", style, *player]
    moment = ["--from", "F1902M", "--to", "F1902M"]
    text, *_ = page_texts(written(tmp_path / "game.pdf", "replay", DEMO, *moment, *options))
    shown = run("show", DEMO, "--at", "F1902M", "--orders", *options).stdout
    marked_map, _ = shown.split("Orders played in")
    assert without_spaces(marked_map) in without_spaces(text)
    assert "Orders played in" not in text
    assert warroom.loads(text, strict=True)[0] == demo().at("F1902M")


def test_a_booklet_marks_the_attacks_and_its_map_reads_back(tmp_path):
    path = written(tmp_path / "game.pdf", "replay", WAR_LOG, "--from", "19", "--to", "19")
    text, *_ = page_texts(path)
    assert (text.count("[^]"), text.count("[!]")) == (4, 1)
    assert warroom.loads(text, strict=True)[0].draw() == warroom.load(WAR_LOG)[19].draw()


def test_a_long_story_runs_on_to_more_pages(tmp_path):
    words = [f"word{number}" for number in range(3000)]
    game = with_press(tmp_path, " ".join(words))
    pages = page_texts(
        written(tmp_path / "game.pdf", "replay", game, "--messages", "--to", "start")
    )
    assert len(pages) > 1
    assert re.findall(r"word\d+", " ".join(pages)) == words


def test_a_large_map_is_tiled_with_an_overlap(tmp_path):
    dump = tmp_path / "world.txt"
    dump.write_text(amiga(*(amiga_line(n, n, "m", size=128) for n in range(128))))
    path = written(tmp_path / "world.pdf", "show", dump, "--world", "128")
    overview, *tiles, legend = page_texts(path)
    drawn = warroom.load(dump).with_world(128)[0].draw()
    rows = drawn.split("\n\n")[1].splitlines()
    assert "Key: m mine" in legend
    assert f"its {len(tiles)} tiles" in overview
    cuts = [re.search(r"rows (\d+)-(\d+), columns (\d+)-(\d+)", tile).groups() for tile in tiles]
    shown = set()
    for tile, cut in zip(tiles, cuts, strict=True):
        top, bottom, left, right = map(int, cut)
        expected = "".join(row[left - 1 : right] for row in rows[top - 1 : bottom])
        assert without_spaces(expected) in without_spaces(tile)
        # These are the cells at which a box of 5 rows by 9 columns can start and be whole.
        shown.update(product(range(top - 1, bottom - 4), range(left - 1, right - 8)))
    width = max(map(len, rows))
    assert shown >= set(product(range(len(rows) - 4), range(width - 8)))
    assert poppler_text(path, "-raw").decode().split() == drawn.split()


def test_a_variant_prints_and_reads_back(tmp_path):
    (text,) = page_texts(written(tmp_path / "map.pdf", "diplomacy", "new", "--board", "modern"))
    assert warroom.loads(text, strict=True)[0] == diplomacy.start("modern")
