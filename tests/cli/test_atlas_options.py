"""`--style atlas`, `--orders` and `--player`, in each command and each kind of output."""

import re
import xml.etree.ElementTree as ET

import pytest
from PIL import Image
from pypdf import PdfReader

import warroom
from warroom.canvas.options import DrawOptions
from warroom.canvas.shapes import Group
from warroom.outputs.page import document
from warroom.outputs.replay import Replay

from support import COUNTRY, DEMO, WAR_LOG, presenter, run, wolfpack, written

GAMES = [DEMO, WAR_LOG, COUNTRY]
ATLAS = ("--style", "atlas")


def tagged(path, name):
    """The values of one `data-` attribute in an SVG."""
    elements = ET.parse(path).getroot().iterfind(f".//*[@data-{name}]")
    return [element.get(f"data-{name}") for element in elements]


def orders_in(drawing):
    tags = [dict(shape.tags) for shape in drawing.shapes if isinstance(shape, Group)]
    return {one["order"] for one in tags if "order" in one}


@pytest.mark.parametrize("game", GAMES, ids=lambda path: path.stem)
def test_the_atlas_is_shapes_or_text_by_the_kind_of_file(game, tmp_path):
    svg, pdf, text, ans = (tmp_path / f"map.{kind}" for kind in ("svg", "pdf", "txt", "ans"))
    written(svg, "show", game, *ATLAS, "-o", pdf, "-o", text, "-o", ans)
    assert tagged(svg, "place")
    (page,) = PdfReader(pdf).pages
    assert list(page.images) == []
    assert ET.parse(svg).getroot().findtext(".//*[@data-part='title']/*") in page.extract_text()
    assert text.read_text() == run("show", game, *ATLAS).stdout != run("show", game).stdout
    plain = re.sub(r"\x1b\[.*?m", "", ans.read_text("cp437"))
    assert plain.split() == text.read_text().split()


@pytest.mark.parametrize(
    "command",
    [["new"], ["adjudicate", DEMO], ["layout", DEMO.parent.parent / "boards" / "pure.txt"]],
    ids=lambda words: words[0],
)
def test_diplomacys_own_commands_draw_an_atlas(command, tmp_path):
    assert run("diplomacy", *command, *ATLAS, "-o", tmp_path / "map.svg").exit_code == 0
    units = warroom.load(tmp_path / "map.svg")[0].units
    assert len(tagged(tmp_path / "map.svg", "unit")) == len(units) > 0


def test_orders_are_drawn_only_when_they_are_asked_for(tmp_path):
    command = "show", DEMO, "--at", "start", *ATLAS
    plain = written(tmp_path / "plain.svg", *command)
    everyone = written(tmp_path / "everyone.svg", *command, "--orders")
    france = written(tmp_path / "france.svg", *command, "--orders", "--player", "france")
    given = warroom.load(DEMO).turns[0].orders
    assert set(tagged(everyone, "order")) == {one for orders in given.values() for one in orders}
    assert set(tagged(france, "order")) == set(given["FRANCE"])
    assert not any(order in plain.read_text() for order in tagged(everyone, "order"))


@pytest.mark.parametrize("option", [["--orders"], ["--player", "france"]])
def test_json_refuses_what_it_cannot_hold(option, tmp_path):
    result = run("show", DEMO, *option, "-o", tmp_path / "a.txt", "-o", tmp_path / "a.json")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert f"leave out {option[0]}" in result.stderr


@pytest.mark.parametrize(("game", "options"), [(DEMO, []), (WAR_LOG, ["--at", "0"])])
def test_a_position_without_orders_names_the_last_that_has_them(game, options):
    result = run("show", game, *options, "--orders")
    assert result.exit_code == 0
    assert "no orders are recorded at this position" in result.stderr
    (moment,) = re.findall(r"use --at (\w+)", result.stderr)
    assert run("show", game, "--at", moment, "--orders").stderr == ""


def test_a_map_has_no_orders_at_any_moment():
    result = run("show", "-", "--orders", "--player", "italy", input=run("show", DEMO).stdout)
    assert "no orders of Italy are recorded" in result.stderr
    assert "none at any other moment" in result.stderr


def test_a_replays_atlas_has_its_players_orders_and_other_styles_have_none():
    game = warroom.load(DEMO)
    replay = Replay(presenter(game), range(1), DrawOptions("atlas"), player=3)
    (drawing,) = replay.drawings()
    assert orders_in(drawing) == set(game.turns[0].orders["FRANCE"])
    assert replay.draw(0, DrawOptions()).lines() == game[0].draw().splitlines()


@pytest.mark.parametrize(
    ("game", "first"), [(DEMO, "F1902M"), (WAR_LOG, "18"), (COUNTRY, "start")], ids=range(3)
)
def test_an_atlas_gif_and_booklet_have_every_moment(game, first, tmp_path):
    gif, pdf = tmp_path / "game.gif", tmp_path / "game.pdf"
    written(gif, "replay", game, "--from", first, *ATLAS, "-o", pdf)
    shown = presenter(warroom.load(game))
    indexes = range(shown.find_position(first), len(shown))
    with Image.open(gif) as image:
        assert image.n_frames == len(indexes)
    for index, page in zip(indexes, PdfReader(pdf).pages, strict=True):
        text = "".join(page.extract_text().split())
        for line in str(shown.events(index, None, False)).splitlines():
            assert "".join(line.split()) in text


def test_a_moment_that_cannot_be_drawn_does_not_stop_an_atlas(tmp_path):
    log = tmp_path / "game.log"
    log.write_text(wolfpack("x y des", "0 0 c") + wolfpack("x y des food", "0 0 c 9", time=9000))
    command = "replay", log, *ATLAS, "--layer", "food"
    first, second = PdfReader(written(tmp_path / "game.pdf", *command)).pages
    assert "food" in first.extract_text() != second.extract_text()
    assert run(*command, "--to", "1", "-o", tmp_path / "game.gif").exit_code == 2


@pytest.mark.parametrize("command", [["show", DEMO], ["replay", DEMO], ["diplomacy", "new"]])
def test_a_page_opens_on_the_atlas_unless_a_style_is_given(command, tmp_path, monkeypatch):
    monkeypatch.setattr(document, "render_page", lambda replay, *_: replay.options.style)
    assert written(tmp_path / "a.html", *command).read_text() == "atlas"
    assert written(tmp_path / "a.html", *command, "--style", "full").read_text() == "full"


def test_a_page_does_not_change_the_style_of_the_other_outputs(tmp_path):
    command = "replay", DEMO, "--from", "end"
    beside_page = written(tmp_path / "a.gif", *command, "-o", tmp_path / "a.html")
    full = written(tmp_path / "b.gif", *command, "--style", "full")
    assert beside_page.read_bytes() == full.read_bytes()


def test_the_demo_suggests_the_atlas_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for options in ([], ["--save", "samples"]):
        first, *_ = re.findall(r"  warroom (.*)", run("demo", *options).stderr)
        assert "--style atlas" in first
        assert run(*first.split()).exit_code == 0
