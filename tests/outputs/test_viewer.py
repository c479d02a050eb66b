import asyncio
from pathlib import Path

import pytest

import warroom
from warroom.canvas.options import DrawOptions
from warroom.outputs.replay import Replay
from warroom.outputs.viewer import Viewer

from support import COUNTRY, DEMO, MARKUP, WAR_LOG, demo, presenter, run, with_press


def screen(game, *keys, size=(80, 24)):
    """The rows that are shown after these keys. A word in brackets is typed, and entered."""
    record = warroom.load(game)
    viewer = Viewer(
        Replay(
            "", Path(game).name, presenter(record), range(len(record)), DrawOptions(), None, True
        ),
        0,
    )

    async def drive():
        async with viewer.run_test(size=size) as pilot:
            for key in keys:
                await pilot.press(*([*key[1:-1], "enter"] if key[0] == "(" else [key]))
                await pilot.pause()
            await pilot.pause()
            return viewer.screen._compositor.render_strips()

    return asyncio.run(drive())


def text(*arguments, **options):
    return "\n".join(strip.text.rstrip() for strip in screen(*arguments, **options))


@pytest.mark.parametrize("game", [DEMO, WAR_LOG, COUNTRY], ids=lambda path: path.stem)
def test_it_opens_on_a_small_screen(game):
    shown, record = text(game), warroom.load(game)
    assert presenter(record).caption(0) in shown.splitlines()[0]
    assert all(
        row in shown
        for row in str(presenter(record).draw_frame(0, DrawOptions())).splitlines()[:20]
    )
    assert shown.endswith("? keys  q quit")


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
    assert [s.text for row in strips[1:] for s in row if s.style.reverse and "SMY" in s.text]


def test_a_slip_is_answered_and_stays_text():
    assert "did you mean Vienna?" in text(DEMO, "/", "(viena)")
    assert "'[b]'" in text(DEMO, "g", "([b])")


def test_what_changed_is_underlined():
    strips = screen(COUNTRY, "right")
    assert sorted(s.text for row in strips for s in row if s.style.underline) == sorted("-)m-!")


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


def test_the_keys_are_listed():
    assert "find a place" in text(DEMO, "?")
    assert "find a place" not in text(DEMO, "?", "escape")


def test_without_a_terminal_it_says_what_to_use():
    result = run("view", DEMO)
    assert result.exit_code == 2
    assert "use warroom show" in result.stderr
