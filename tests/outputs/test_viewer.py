"""The viewer, driven by simulated key presses."""

import asyncio
from pathlib import Path

import pytest

import warroom
from warroom.canvas.options import DrawOptions
from warroom.outputs.replay import Replay
from warroom.outputs.viewer import Viewer

from support import COUNTRY, DEMO, MARKUP, WAR_LOG, demo, presenter, run, with_press


def screen(game, *keys, size=(80, 24)):
    """The rows that are shown after these keys. Text in parentheses is typed, and then entered."""
    record = warroom.load(game)
    replay = Replay(
        presenter(record),
        range(len(record)),
        DrawOptions(),
        file_name=Path(game).name,
        with_messages=True,
    )
    viewer = Viewer(replay, 0)

    async def drive():
        async with viewer.run_test(size=size) as pilot:
            for key in keys:
                if key.startswith("("):
                    await pilot.press(*key[1:-1], "enter")
                else:
                    await pilot.press(key)
                await pilot.pause()
            await pilot.pause()
            return viewer.screen._compositor.render_strips()

    return asyncio.run(drive())


def text(*arguments, **options):
    """The same as `screen`, as plain text."""
    return "\n".join(strip.text.rstrip() for strip in screen(*arguments, **options))


def segments(strips):
    """Every piece of text in these rows, with its style."""
    for strip in strips:
        yield from strip


@pytest.mark.parametrize("game", [DEMO, WAR_LOG, COUNTRY], ids=lambda path: path.stem)
def test_it_opens_on_a_small_screen(game):
    shown = text(game)
    record = warroom.load(game)
    assert presenter(record).caption(0) in shown.splitlines()[0]
    first_map = str(presenter(record).draw_frame(0, DrawOptions()))
    for row in first_map.splitlines()[:20]:
        assert row in shown
    assert shown.endswith("? help  q quit")


@pytest.mark.parametrize(
    ("keys", "index"),
    [
        (["left"], 0),
        (["right", "right", "left"], 1),
        (["end", "right"], 7),
        (["end", "home"], 0),
        (["g", "(fall 1902)"], 4),
        (["g", "escape", "right"], 1),
    ],
)
def test_stepping_and_jumping(keys, index):
    assert f"Phase: {demo()[index].phase.in_words}" in text(DEMO, *keys)


def test_a_large_map_scrolls():
    assert "EAS" not in text(DEMO)
    assert "EAS" in text(DEMO, *["pagedown"] * 4)
    assert "oard: standard" not in text(DEMO, "down")
    assert "\ntandard" in text(DEMO, ">", size=(50, 24))


def test_finding_a_place_brings_it_into_sight():
    strips = screen(DEMO, "/", "(smyr)")
    assert "Smyrna is a coastal centre" in strips[-3].text
    highlighted = [segment.text for segment in segments(strips[1:]) if segment.style.reverse]
    assert any("SMY" in piece for piece in highlighted)


def test_a_typo_is_answered_and_stays_text():
    assert "did you mean Vienna?" in text(DEMO, "/", "(viena)")
    assert "'[b]'" in text(DEMO, "g", "([b])")


def test_what_changed_is_underlined():
    strips = screen(COUNTRY, "right")
    underlined = [segment.text for segment in segments(strips) if segment.style.underline]
    assert sorted(underlined) == sorted("-)m-!")


def test_styles_and_layers_change():
    assert demo()[0].draw("glance") in text(DEMO, "s", "s", size=(80, 26))
    assert "France has armies in" in text(DEMO, *"ssss", size=(80, 50))
    assert "Layer: efficiency" in text(COUNTRY, "l")
    assert "no layers" in text(DEMO, "l")


def test_events_stand_beside_a_wide_map_and_below_a_narrow_one():
    assert "Army in Vienna" in text(DEMO, size=(130, 30))
    assert "Army in Vienna" not in text(DEMO)
    assert "Army in Vienna" in text(DEMO, "e")
    assert "Army in Paris" in text(DEMO, *"ppp")


def test_a_message_stays_text(tmp_path):
    game = with_press(tmp_path, MARKUP + "\x1b[2J")
    shown = text(game, "e", "tab", *["pagedown"] * 7)
    assert MARKUP + "?[2J" in shown
    assert game.name in shown


@pytest.mark.parametrize("character", ["\u4e16", "\uff21"], ids=["Chinese", "full-width Latin"])
def test_a_message_in_wide_characters_is_wrapped_and_not_cut_off(character, tmp_path):
    game = with_press(tmp_path, character * 60)
    assert text(game, "e", "tab", *["pagedown"] * 7).count(character) == 60


def test_the_keys_are_listed():
    assert "Find a place" in text(DEMO, "?")
    assert "Find a place" not in text(DEMO, "?", "escape")


def test_without_a_terminal_it_says_what_to_use():
    result = run("view", DEMO)
    assert result.exit_code == 2
    assert "use warroom show" in result.stderr


def test_the_atlas_has_the_orders_of_the_chosen_player():
    to_atlas = ["s"] * 5
    for keys, player in (([], None), (["p"], 1)):
        shown = text(DEMO, *to_atlas, *keys, size=(130, 130))
        options = DrawOptions("atlas", with_orders=True, player=player)
        for row in str(presenter(demo()).draw(0, options)).splitlines():
            assert row in shown
