"""Maps and their layers, and the published JSON schema."""

import json
import textwrap
from importlib.resources import files

import jsonschema
import msgspec
import pytest

import warroom
from warroom.canvas.options import STYLES
from warroom.empire.formats.json import RECORD_SHAPES

from support import COUNTRY, DEMO, SAMPLES, amiga, amiga_line, run, wolfpack


def rows(text, **options):
    """The rows of a map, without its rulers and its margins."""
    body = warroom.loads(text, strict=True)[-1].draw(**options).split("\n\n")[1].splitlines()
    return [row[5:].rsplit(maxsplit=1)[0].strip() for row in body[3:-3]]


def test_a_square_map_is_centred_across_the_seam():
    text = amiga(amiga_line(15, 15, "c"), amiga_line(15, 16, "m"), amiga_line(16, 16, "f"))
    assert str(warroom.loads(text)[0]).split("\n\n")[1] == textwrap.indent(textwrap.dedent("""\
            1 1 1 1
            4 5 6 5
         14         14
         15   c m   15
        -16     f   -16
        -15         -15
            1 1 1 1
            4 5 6 5"""), " ")  # fmt: skip


def test_a_hex_map():
    text = wolfpack("x y des", "-1 -1 m", "1 -1 h", "0 0 c")
    assert "     --000\n     21012\n  -2       -2\n  -1  m h  -1\n   0   c   0\n" in str(
        warroom.loads(text)[0]
    )


def test_a_number_is_a_scale_with_a_key():
    text = amiga(*(amiga_line(0, col, "w", ore=ore) for col, ore in enumerate((0, 1, 2, 9))))
    assert rows(text, layer="ore") == ["0 1 2 9"]
    assert "Key: 0 none, 1 for 1-10, 2 for 11-20, 9 for 81-90" in warroom.loads(text)[0].draw(
        layer="or"
    )


def test_routes_are_the_games_arrows():
    lines = [amiga_line(0, way, "m", sends={"ore": (way, 0)}) for way in range(8)]
    lines.append(amiga_line(0, 8, "w", sends={"ore": (2, 0), "guns": (4, 0)}))
    assert rows(amiga(*lines), layer="routes") == ["^m^ m/ m> m\\vmv/m <m \\m *w*"]
    assert rows(amiga(*lines), layer="routes:guns")[0].endswith("m vwv")
    assert "0,8 sends guns down and ore right." in warroom.loads(amiga(*lines))[0].draw(
        layer="routes"
    )


def test_owners_and_plague_for_the_deity():
    sectors = [(".", 0, 0), ("-", 0, 0), ("c", 2, 1), ("u", 40, 3)]
    text = amiga(
        *(
            amiga_line(0, n, d, deity=(owner, stage, 0, 0))
            for n, (d, owner, stage) in enumerate(sectors)
        )
    )
    assert (rows(text, layer="owners"), rows(text, layer="plague")) == ([". - 2 a"], [". - 1 3"])
    assert "1 incubating, 3 dying" in warroom.loads(text)[0].draw(layer="plague")
    assert "\x1b[48" in run("show", "-", "--color", "always", input=text).stdout
    assert "only a deity's" in run("show", COUNTRY, "--layer", "plague").stderr


def test_what_the_forts_defend():
    text = amiga(
        amiga_line(0, 0, "f", military=5, guns=2, shells=1),
        *(amiga_line(0, col, "m", defender=(0, -col)) for col in (1, 2, 3)),
        amiga_line(0, 4, "m"),
        amiga_line(0, 5, "m", defender=(0, -1)),
        amiga_line(0, 6, "m", defender=(0, 1)),
    )
    assert rows(text, layer="forts") == ["A a a ! - ! ?"]


@pytest.mark.parametrize(
    ("layer", "words"),
    [("shels", "did you mean shells"), ("mi", "could be"), ("routes:tea", "not a valid commodity")],
)
def test_a_layer_that_is_not_there(layer, words):
    result = run("show", COUNTRY, "--layer", layer)
    assert (result.exit_code, words in result.stderr) == (2, True)
    assert "no layers" in run("show", DEMO, "--layer", layer).stderr


def test_around_a_sector():
    square = run("show", COUNTRY, "--around", "-2,2").stdout
    assert (square.count("not in the dump"), square.count("eff ")) == (4, 5)
    assert "|-2,2 m mine" in square
    hexagons = warroom.loads(wolfpack("x y des civ", "1 1 c 9", "3 1 m 4"))[0].draw(around="1,1")
    assert (hexagons.count("not in the dump"), "|civ 4 " in hexagons) == (5, True)
    assert max(map(len, (square + hexagons).splitlines())) <= 78
    assert "Right of it, sector 0,1 is a bank: efficiency 100%" in warroom.load(COUNTRY)[-1].draw(
        "list", around="0,0"
    )
    assert run("show", COUNTRY, "--around", "Paris").exit_code == 2


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("layer", [None, "civilians", "routes", "forts"])
def test_every_style_of_every_layer_is_ascii(style, layer):
    text = warroom.load(COUNTRY)[-1].draw(style, layer=layer)
    assert text.isascii()
    assert style == "list" or max(map(len, text.splitlines())) <= 78


def test_a_glance_fits_a_screen_and_says_what_it_leaves_out():
    text = amiga(
        *(amiga_line(row, col, "+", 128) for row in range(-20, 20) for col in range(-50, 50))
    )
    lines = warroom.loads(text)[0].draw("glance").splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) < 80
    assert lines[-1].startswith("Not shown")


def test_records_follow_the_published_schema():
    published = json.loads((files("warroom.empire.formats") / "record.schema.json").read_text())
    _, generated = msgspec.json.schema_components(list(RECORD_SHAPES.values()))
    assert published["$defs"] == json.loads(json.dumps(generated))
    for game in (
        warroom.load(COUNTRY),
        warroom.loads(wolfpack("x y des i_del terr1", "1 1 c j 3")),
    ):
        jsonschema.validate(json.loads(warroom.dumps(game)), published)


def test_what_version_1_wrote_still_opens():
    amigas, hexagons = (
        warroom.load(SAMPLES / "v1" / f"empire-{name}.json", strict=True)[-1]
        for name in ("amiga", "wolfpack")
    )
    assert (amigas.sector(4, 1).exchange.lot, amigas.sector(2, 0).deliveries["ore"].threshold) == (
        3,
        50,
    )
    assert (hexagons.sector(1, 1).deliveries["ore"].direction, hexagons.sector(1, 1).other) == (
        "right",
        {"terr1": 3},
    )
