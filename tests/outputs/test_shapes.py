"""Rendering a synthetic drawing as SVG, PNG, GIF and PDF."""

import io
import math
import re
import subprocess
import xml.etree.ElementTree as ET

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat
from pypdf import PdfReader

from warroom.canvas.palette import BLACK, WHITE, to_rgb
from warroom.canvas.shapes import (
    Circle,
    Drawing,
    Group,
    Hatch,
    Lines,
    Pen,
    Polygon,
    Rectangle,
    Text,
)
from warroom.outputs.pdf.atlas_pages import render_pdf
from warroom.outputs.shapes import masks, raster
from warroom.outputs.shapes.geometry import split_into_dashes
from warroom.outputs.shapes.gif import render_gif
from warroom.outputs.shapes.png import render_png
from warroom.outputs.shapes.svg import render_svg

from support import MARKUP, program

SVG = "{http://www.w3.org/2000/svg}"
SAND, BLUE, RED = "#f0c8a0", "#0072b2", "#cc0000"
VIEW = Rectangle(-20, -10, 400, 200)
HATCHES = [
    (Hatch(45, 12, Pen(BLACK, 3)),),
    (Hatch(0, 10, Pen(BLACK, 5, (0, 10))),),
    (Hatch(135, 14, Pen(BLUE, 3)), Hatch(90, 12, Pen(RED, 3, (6, 8)))),
]


def drawing_of(*shapes, view=VIEW):
    return Drawing(view, view, WHITE, shapes)


def region(number, hatches):
    rings = Rectangle(120 * number, 0, 100, 100), Rectangle(120 * number + 35, 55, 30, 30)
    corners = tuple(ring.corners for ring in rings)
    return Polygon(corners, SAND, Pen(BLACK, 2), hatches, (("place", f"P{number}"),))


EVERY_SHAPE = drawing_of(
    *(region(number, hatches) for number, hatches in enumerate(HATCHES)),
    Text((50, 25), "PAR", 24, BLACK, is_bold=True, halo=WHITE),
    Lines((((-60, 120), (80, 170), (130, 120), (170, 180)),), Pen(RED, 5, (14, 12))),
    Group((Circle((210, 145), 20, BLUE, Pen(BLACK, 3)),), (("unit", "A PAR"),)),
    Text((250, 130), "a  b", 20, BLACK, "start"),
    Text((370, 165), "end", 20, BLUE, "end"),
)


def png_of(drawing):
    return Image.open(io.BytesIO(render_png(drawing, "", ""))).convert("RGB")


def gif_frames(drawings):
    with Image.open(io.BytesIO(b"".join(render_gif(lambda: drawings)))) as gif:
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]


def largest_difference(one, other):
    """The most that two pictures differ in any square of 5 by 5 points, from 0 to 255."""
    size = round(VIEW.width / 5), round(VIEW.height / 5)
    small = [image.resize(size, Image.Resampling.BOX) for image in (one, other)]
    return max(high for _, high in ImageChops.difference(*small).getextrema())


def test_a_browser_shows_the_svg_as_the_png_looks(browser):
    page = browser.new_page(device_scale_factor=3)
    page.set_content(render_svg(EVERY_SHAPE, "", ""))
    shown = Image.open(io.BytesIO(page.locator("svg").screenshot())).convert("RGB")
    assert largest_difference(shown, png_of(EVERY_SHAPE)) < 60


def test_the_pdf_and_the_gif_look_as_the_png_does():
    framed = EVERY_SHAPE._replace(
        shapes=(*EVERY_SHAPE.shapes, Polygon((VIEW.corners,), pen=Pen(BLACK, 2)))
    )
    command = [program("pdftoppm"), "-r", "200"]
    pdf = render_pdf(framed, "", "a4")
    output = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
    page = Image.open(io.BytesIO(output))
    printed = page.crop(ImageChops.invert(page).getbbox())
    assert largest_difference(printed, png_of(framed)) < 60
    assert largest_difference(gif_frames([framed])[0], png_of(framed)) < 60


def test_a_region_is_one_tagged_path_in_plain_coordinates():
    root = ET.fromstring(render_svg(EVERY_SHAPE, "The title", "The description"))
    regions = root.findall(".//*[@data-place]")
    assert [(path.tag, path.get("fill")) for path in regions] == [(f"{SVG}path", SAND)] * 3
    assert regions[0].get("d") == "M0 0L100 0L100 100L0 100ZM35 55L65 55L65 85L35 85Z"
    assert root.findall(".//*[@transform]") == []
    assert [text.text for text in root.iter(f"{SVG}text")] == ["PAR", "a  b", "end"]
    assert root.find(f"{SVG}g").attrib == {"data-unit": "A PAR"}
    assert root.findtext(f"{SVG}desc") == "The description"


def test_names_stay_text():
    name = MARKUP + '") Tj (\\\x1b\uffff'
    shown = MARKUP + '") Tj (\\??'
    drawing = drawing_of(Group((Text((180, 90), name, 8, BLACK),), (("power", name),)))
    (group,) = ET.fromstring(render_svg(drawing, name, name)).iter(f"{SVG}g")
    assert (group.get("data-power"), group[0].text, len(group[0])) == (shown, shown, 0)
    (page,) = PdfReader(io.BytesIO(render_pdf(drawing, name, "a4"))).pages
    assert (page.extract_text().strip(), list(page.images)) == (shown, [])


def test_a_png_has_exact_colours_and_smooth_edges():
    image = png_of(EVERY_SHAPE)
    colours = {bytes(colour) for _, colour in image.getcolors()}
    assert image.size == (600, 300)
    assert set(map(to_rgb, [WHITE, BLACK, SAND, BLUE, RED])) < colours
    assert len(colours) > 50


@pytest.mark.parametrize("angle", [0, 20, 45, 90])
@pytest.mark.parametrize("width", [0.6, 1, 3])
def test_a_line_in_a_png_has_its_width_at_any_angle(width, angle):
    end = (150 * math.cos(math.radians(angle)), 150 * math.sin(math.radians(angle)))
    image = png_of(drawing_of(Lines((((0, 0), end),), Pen(BLACK, width))))
    ink = ImageStat.Stat(ImageChops.invert(image)).sum[0] / 255 / 1.5**2
    # Lines are placed to about a sixth of a point.
    assert ink / 150 == pytest.approx(width, abs=0.2)


def test_a_picture_is_the_same_when_it_is_drawn_in_strips(monkeypatch):
    whole = png_of(EVERY_SHAPE)
    monkeypatch.setattr(masks, "_STRIP_AREA", 2000)
    assert largest_difference(png_of(EVERY_SHAPE), whole) < 10


def test_a_huge_picture_is_scaled_down(monkeypatch):
    assert png_of(drawing_of(view=Rectangle(0, 0, 160_000, 100))).size == (16_000, 10)
    monkeypatch.setattr(raster, "_MAX_AREA", 20_000)
    assert png_of(EVERY_SHAPE).size == (200, 100)


def test_shapes_with_nothing_to_see_are_harmless():
    pen = Pen(BLACK, 1, (2, 2))
    drawing = drawing_of(
        Polygon((), SAND, pen, HATCHES[0]),
        Polygon(((),), SAND, pen),
        Lines(((),), pen),
        Text((0, 0), "", 10, BLACK, halo=WHITE),
        Circle((900, 900), 5, BLACK, pen),
        Group(()),
    )
    assert png_of(drawing).getcolors() == [(600 * 300, (255, 255, 255))]
    assert ET.fromstring(render_svg(drawing, "", "")).findall(".//*[@cx='900']")
    assert len(PdfReader(io.BytesIO(render_pdf(drawing, "", "a4"))).pages) == 1


def test_dashes_continue_round_a_corner():
    assert split_into_dashes(((0, 0), (3, 0), (3, 7)), (4, 2)) == [
        ((0, 0), (3, 0), (3, 1)),
        ((3, 3), (3, 7)),
    ]


def test_a_gif_keeps_the_map_still_while_the_legend_varies():
    legend = Polygon((Rectangle(0, 200, 50, 30).corners,), RED)
    taller = drawing_of(*EVERY_SHAPE.shapes, legend, view=VIEW._replace(height=250))
    first, second, third, fourth = gif_frames([EVERY_SHAPE, taller, EVERY_SHAPE, EVERY_SHAPE])
    assert {frame.size for frame in (first, second, third, fourth)} == {(400, 250)}
    assert ImageChops.difference(first, second).getbbox()[1] == 210
    assert bytes(second.getpixel((40, 220))) == to_rgb(RED)
    assert first.tobytes() == third.tobytes() == fourth.tobytes()


def test_a_map_too_large_for_a_page_is_cut_into_tiles():
    spots = [(x, y) for x in range(50, 3000, 100) for y in range(50, 1500, 100)]
    labels = [Text(spot, f"<{number}>", 10, BLACK) for number, spot in enumerate(spots)]
    legend = Group((Text((0, 1520), "The key", 13, BLACK, "start"),), (("part", "legend"),))
    view = Rectangle(0, 0, 3000, 1540)
    drawing = Drawing(view, view._replace(height=1500), WHITE, (*labels, legend))
    pages = PdfReader(io.BytesIO(render_pdf(drawing, "", "a4"))).pages
    overview, *tiles, last = [page.extract_text() for page in pages]
    assert f"its {len(tiles)} tiles" in overview
    assert set(re.findall(r"<\d+>", "".join(tiles))) == {label.text for label in labels}
    assert all(tile.count("<") < len(labels) / 2 for tile in tiles)
    assert "The key" in last
