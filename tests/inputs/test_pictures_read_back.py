"""Reading the position that a PNG or an SVG carries."""

import base64
import gzip
import io
import json
import re
import xml.etree.ElementTree as ET
from email.message import EmailMessage

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

import warroom
from warroom import diplomacy, empire, globalwar
from warroom.canvas.options import STYLES
from warroom.diagnostics.limits import Limit
from warroom.inputs import pictures
from warroom.inputs.source import Source
from warroom.text.picture_metadata import PNG_KEYWORD, SVG_NAMESPACE, pack

from support import (
    COUNTRY,
    DEMO,
    SAMPLES,
    WAR_DAT,
    WAR_LOG,
    amiga,
    amiga_line,
    run,
    with_press,
    written,
)

OWN_BOARD = SAMPLES / "v1" / "own-board.txt"
WOLFPACK = sorted((SAMPLES / "synthetic").glob("wolfpack-*"))
KINDS = ["svg", "png"]


def as_json(*arguments, input=None):
    result = run("show", *arguments, "--format", "json", input=input)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def carried(path):
    return json.loads(pictures.carried_position(Source("", path.read_bytes())).data)


def refusal(content):
    with pytest.raises(warroom.ReadError) as caught:
        warroom.loads(content)
    return caught.value.diagnostics[0]


def svg_with(packed, above="", inside=""):
    position = f'<position xmlns="{SVG_NAMESPACE}">{packed}</position>'
    return f'{above}<svg xmlns="http://www.w3.org/2000/svg">{inside}{position}</svg>'


@pytest.fixture(scope="module")
def picture(tmp_path_factory):
    """The demo's last position, by kind of picture."""
    folder = tmp_path_factory.mktemp("pictures")
    return {kind: written(folder / f"map.{kind}", "show", DEMO) for kind in KINDS}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("game", [DEMO, WAR_LOG, COUNTRY], ids=lambda path: path.stem)
def test_every_style_reads_back(game, style, tmp_path):
    png = tmp_path / "map.png"
    svg = written(tmp_path / "map.svg", "show", game, "--style", style, "-o", png)
    assert as_json(svg) == as_json(png) == as_json(game)


@pytest.mark.parametrize("game", [OWN_BOARD, WAR_DAT, *WOLFPACK], ids=lambda path: path.name)
def test_other_boards_and_dialects_read_back(game, tmp_path):
    assert as_json(written(tmp_path / "map.svg", "show", game)) == as_json(game)


@pytest.mark.parametrize("kind", KINDS)
def test_every_way_of_opening_a_file_opens_a_picture(picture, kind):
    data = picture[kind].read_bytes()
    mail = EmailMessage()
    mail["From"] = "gm@example.org"
    mail.set_content("The map is attached.")
    mail.add_attachment(data, "image", kind, filename="map")
    records = [
        warroom.load(picture[kind], strict=True),
        warroom.load(picture[kind], format="json"),
        *warroom.load_all(picture[kind]),
        diplomacy.load(picture[kind]),
        *map(warroom.loads, [data, gzip.compress(data), mail.as_bytes()]),
    ]
    assert [list(record) for record in records] == [[warroom.load(DEMO)[-1]]] * 7
    assert as_json("-", input=data) == as_json(DEMO)
    for command in (["check"], ["stats"], ["replay"], ["diff", DEMO], ["convert", "--to", "csv"]):
        assert run(*command, picture[kind]).exit_code == 0


def test_a_games_own_load_refuses_another_games_picture(picture, tmp_path):
    world = written(tmp_path / "world.svg", "show", WAR_LOG)
    assert globalwar.load(world)[0] == globalwar.load(WAR_LOG)[-1]
    with pytest.raises(warroom.ReadError, match="not of a game of Empire"):
        empire.load(picture["png"])
    assert "not in the judge format" in run("show", picture["png"], "--as", "judge").stderr


def test_a_picture_gives_a_board(tmp_path):
    opening = written(tmp_path / "opening.png", "diplomacy", "new", "--board", "pure")
    for command in (["new", "--board"], ["layout", "--effort", "0.01"]):
        again = written(tmp_path / "again.txt", "diplomacy", *command, opening)
        assert as_json(again)["units"] == as_json(opening)["units"]
    world = written(tmp_path / "world.png", "show", WAR_DAT)
    assert as_json(WAR_LOG, "--board", world) == as_json(WAR_LOG)


def test_a_game_is_played_on_from_a_picture(tmp_path):
    letter = tmp_path / "orders.txt"
    letter.write_text("France: Par - Bur")
    spring = written(tmp_path / "spring.png", "diplomacy", "new")
    assert (
        run("diplomacy", "adjudicate", spring, letter, "-o", tmp_path / "fall.svg").exit_code == 0
    )
    assert "A BUR" in as_json(tmp_path / "fall.svg")["units"]["FRANCE"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_is_not_taken_for_a_letter(picture, kind):
    assert "not plain text" in run("diplomacy", "adjudicate", DEMO, picture[kind]).stderr


@pytest.mark.parametrize("name", ["map.png", "map.txt", "map.json", "map"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_that_is_read_is_never_written_over(picture, kind, name, tmp_path):
    path = tmp_path / name
    path.write_bytes(picture[kind].read_bytes())
    for command in (["convert", "--to", "json"], ["diplomacy", "adjudicate"], ["show"]):
        assert "this file is an input" in run(*command, path, "-o", path).stderr
        assert path.read_bytes() == picture[kind].read_bytes()


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_carries_its_position_and_nothing_else(kind, tmp_path):
    game = with_press(tmp_path, "a secret")
    path = written(tmp_path / f"map.{kind}", "show", game, "--at", "start", "--orders")
    assert carried(path) == as_json(game, "--at", "start")
    assert b"secret" not in path.read_bytes()


def test_a_picture_of_some_sectors_carries_only_those(tmp_path):
    path = written(tmp_path / "map.png", "show", COUNTRY, "--sectors", "0,0")
    assert len(carried(path)["sectors"]) == 1 < len(as_json(COUNTRY)["sectors"])


@pytest.mark.parametrize("style", ["full", "atlas"])
def test_a_picture_of_one_country_carries_only_that_country(style, tmp_path):
    dump = tmp_path / "deity.txt"
    dump.write_text(amiga(*(amiga_line(0, n, "m", deity=(n, 0, 0, 0)) for n in (1, 2))))
    path = written(tmp_path / "map.svg", "show", dump, "--player", "2", "--style", style)
    assert [sector["owner"] for sector in carried(path)["sectors"]] == [2]
    assert "0,1" not in ET.parse(path).getroot().findtext("{*}desc")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("game", "place"), [(DEMO, "PAR"), (WAR_LOG, "Peru"), (COUNTRY, "0,0")])
def test_an_excerpt_carries_no_position(game, place, kind, tmp_path):
    path = written(tmp_path / f"map.{kind}", "show", game, "--around", place)
    assert "excerpt" in refusal(path.read_bytes()).message
    # This is how gzip begins, in base64.
    assert b"H4sI" not in path.read_bytes()


def reindented(text):
    root = ET.fromstring(text)
    ET.indent(root)
    return ET.tostring(root, encoding="unicode")


EDITS = {
    "prefixes-and-indentation": reindented,
    "declared-utf-16": lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16"),
    "one-line": lambda text: text.replace("\n", ""),
    "character-references": lambda text: re.sub(r"(?<=[\w+/=])\n", "&#13;\n", text),
    "comment-and-doctype": lambda text: text.replace("<svg", "<!-- <svg> --><!DOCTYPE svg><svg"),
    "cut-after-the-metadata": lambda text: text[: len(text) // 2],
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_svg_that_an_editor_saved_again(picture, edit):
    edited = EDITS[edit](picture["svg"].read_text("utf-8"))
    assert warroom.loads(edited, strict=True)[0] == warroom.load(DEMO)[-1]


@pytest.mark.parametrize("add", [PngInfo.add_text, PngInfo.add_itxt])
def test_a_png_whose_text_an_editor_compressed(picture, add):
    metadata, file = PngInfo(), io.BytesIO()
    with Image.open(picture["png"]) as image:
        add(metadata, PNG_KEYWORD, image.text[PNG_KEYWORD], zip=True)
    Image.new("RGB", (1, 1)).save(file, "PNG", pnginfo=metadata)
    assert warroom.loads(file.getvalue())[0] == warroom.load(DEMO)[-1]


def test_a_picture_without_metadata_says_so(picture, tmp_path):
    with Image.open(picture["png"]) as image:
        image.save(tmp_path / "stripped.png")
    svg = re.sub(r"(?s)<metadata>.*</metadata>", "", picture["svg"].read_text("utf-8"))
    story = written(tmp_path / "story.svg", "replay", DEMO, "--to", "start")
    for content in ((tmp_path / "stripped.png").read_bytes(), svg, story.read_bytes()):
        assert "has no position in its metadata" in refusal(content).message
    assert " 0 errors, 0 warnings" in run("check", tmp_path, DEMO).stdout


@pytest.mark.parametrize("kind", KINDS)
def test_damaged_metadata_says_so(picture, kind):
    data = picture[kind].read_bytes()
    middle = data.index(b"H4sI") + 40
    changed = data[:middle] + b"AAAA" + data[middle + 4 :]
    for content in (changed, data[:middle]):
        assert refusal(content).code == "WR008"


def test_a_png_that_is_cut_anywhere_is_refused_or_read(picture):
    data = picture["png"].read_bytes()
    with Image.open(picture["png"]) as image:
        packed = image.text[PNG_KEYWORD].encode()
    for end in range(8, data.index(packed) + len(packed), 7):
        assert refusal(data[:end]).code in ("WR002", "WR008")
    assert warroom.loads(data[:-100])[0] == warroom.load(DEMO)[-1]


def test_an_svg_of_two_positions_is_refused():
    first, second = (pack(position.as_dict()) for position in list(warroom.load(DEMO))[:2])
    assert "different positions" in refusal(svg_with(first, inside=svg_with(second))).message


def test_entities_are_not_expanded():
    packed = pack(warroom.load(DEMO)[0].as_dict())
    svg = svg_with("&packed;", above=f'<!DOCTYPE svg [<!ENTITY packed "{packed}">]>')
    assert "undefined entity" in refusal(svg).message


def test_decompression_is_bounded(monkeypatch):
    monkeypatch.setattr(pictures, "RECORD_BYTES", Limit(1000, "a small limit"))
    packed = base64.b64encode(gzip.compress(b" " * 100_000)).decode()
    assert refusal(svg_with(packed)).code == "WR003"


@pytest.mark.parametrize("kind", ["JPEG", "GIF", "WebP", "BMP", "TIFF", "PDF"])
def test_a_picture_of_another_kind_is_named_with_its_remedy(kind):
    saved = io.BytesIO()
    Image.new("RGB", (40, 30), "white").save(saved, kind)
    diagnostic = refusal(saved.getvalue())
    assert diagnostic.message.startswith(f"this {kind} file carries no position")
    assert "ask for the PNG or the SVG" in diagnostic.help
    assert ("not an atlas, copy its text" in diagnostic.help) == (kind == "PDF")


@pytest.mark.parametrize(
    ("options", "drawn"),
    [(["--player", "2"], {"0,1", "0,2"}), (["--sectors", "*?owner=2"], {"0,2"})],
)
def test_only_a_selection_keeps_other_countries_out_of_an_atlas(options, drawn, tmp_path):
    dump = tmp_path / "deity.txt"
    dump.write_text(amiga(*(amiga_line(0, n, "m", deity=(n, 0, 0, 0)) for n in (1, 2))))
    path = written(tmp_path / "map.svg", "show", dump, *options, "--style", "atlas")
    places = ET.parse(path).iterfind(".//*[@data-place]")
    assert {place.get("data-place") for place in places} == drawn
    assert [sector["owner"] for sector in carried(path)["sectors"]] == [2]
