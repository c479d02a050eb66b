"""`warroom.render`, and the pictures that positions give Jupyter."""

import io
from xml.etree import ElementTree

import pytest
from PIL import Image

import warroom
from warroom import diplomacy

from support import COUNTRY, DEMO, WAR_LOG, demo, read, written

each_file = pytest.mark.parametrize("file", [DEMO, WAR_LOG, COUNTRY], ids=lambda file: file.stem)
SIGNATURES = {
    "html": b"<!doctype html>",
    "svg": b"<?xml",
    "png": b"\x89png",
    "pdf": b"%pdf",
    "gif": b"gif89a",
}


@each_file
@pytest.mark.parametrize("format", SIGNATURES)
def test_a_position_is_rendered_in_every_format(file, format):
    content = warroom.render(warroom.load(file)[-1], format)
    assert content.lower().startswith(SIGNATURES[format])


@each_file
@pytest.mark.parametrize("format", ["svg", "png"])
def test_a_picture_of_a_record_is_the_one_that_show_writes(file, format, tmp_path):
    expected = written(tmp_path / f"map.{format}", "show", file).read_bytes()
    assert warroom.render(warroom.load(file), format) == expected


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        (
            {"style": "atlas", "orders": True, "player": "France"},
            "--style atlas --orders --player 3",
        ),
        ({"around": "Paris", "border": "plain"}, "--around Paris --border plain"),
        ({"owners": "letters", "mark_coasts": True}, "--owners letters --mark-coasts"),
    ],
)
@pytest.mark.parametrize("format", ["svg", "html"])
def test_the_options_are_those_of_show(options, flags, format, tmp_path):
    shown = written(tmp_path / f"map.{format}", "show", DEMO, "--at", "F1902M", *flags.split())
    assert warroom.render(demo(), format, at="F1902M", **options) == shown.read_bytes()


def test_a_record_is_replayed_whole(tmp_path):
    expected = written(tmp_path / "game.gif", "replay", DEMO, "--style", "glance").read_bytes()
    assert warroom.render(demo(), "gif", style="glance") == expected
    assert Image.open(io.BytesIO(expected)).n_frames == len(demo())
    assert Image.open(io.BytesIO(warroom.render(demo(), "gif", at="start"))).n_frames == 1
    assert len(warroom.render(demo(), "pdf")) > len(warroom.render(demo(), "pdf", at="end"))


@pytest.mark.parametrize("style", ["glance", "atlas"])
def test_a_still_has_orders_only_if_they_are_asked_for(style):
    plain = warroom.render(demo(), "gif", at="start", style=style)
    assert plain == warroom.render(demo()[0], "gif", style=style)
    assert plain != warroom.render(demo(), "gif", at="start", style=style, orders=True)


def test_the_description_of_a_picture_is_not_a_prompt():
    picture = warroom.render(diplomacy.start(), "svg", player="France").decode()
    assert "The emphasis is on France." in picture
    assert "Moves:" not in picture


@pytest.mark.parametrize(
    ("format", "options", "words"),
    [
        ("jpg", {}, "'jpg' is not a format"),
        ("pdf", {"paper": "a9"}, "use a4 or letter"),
        ("svg", {"style": "fancy"}, "not a valid choice for style"),
        ("svg", {"at": "F1950M"}, "no phase F1950M"),
        ("html", {"layer": "food"}, "no layers"),
        ("svg", {"player": "Spain"}, "no power 'Spain'"),
    ],
)
def test_a_bad_choice_is_refused(format, options, words):
    with pytest.raises(warroom.WarroomError, match=words):
        warroom.render(demo(), format, **options)


@each_file
def test_a_position_draws_itself_in_a_notebook(file):
    position = warroom.load(file)[-1]
    picture = position._repr_svg_()
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    assert picture.encode() == warroom.render(position, "svg", style="atlas")
    assert warroom.loads(picture)[-1] == position


def test_a_notebook_shows_each_unit():
    assert diplomacy.start()._repr_svg_().count("data-unit=") == 22


def test_a_notebook_shows_a_position_whose_board_has_no_borders():
    position = read("@1*1AAA  #2-2BBB")
    assert "AAA" in position._repr_svg_()


def test_a_notebook_shows_boxes_if_the_board_has_no_atlas(monkeypatch):
    def refuse(board):
        raise warroom.WarroomError(warroom.Diagnostic("WR020", "this board has no atlas"))

    monkeypatch.setattr("warroom.atlas.lookup.regions_of", refuse)
    assert diplomacy.start()._repr_svg_().encode() == warroom.render(diplomacy.start(), "svg")
