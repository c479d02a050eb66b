"""The replay page, driven in the system's Chromium."""

import base64
import gzip
import io
import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import GAMES, LAPTOP, PHONE, copied, expect_caption, middle_of
from playwright.sync_api import expect
from pypdf import PdfReader

import warroom

from support import (
    COUNTRY,
    DEMO,
    MARKUP,
    WAR_DAT,
    WAR_LOG,
    amiga,
    amiga_line,
    demo,
    demo_json,
    presenter,
    real_games,
    war,
    with_press,
    written,
)

FULL = ("--style", "full")
in_both_styles = pytest.mark.parametrize("style", ["atlas", "full"])


def test_buttons_slider_and_keys_step(opened):
    page = opened("replay", DEMO, *FULL)
    expect_caption(page, "Spring 1901 Movement")
    for key, index in (
        ("ArrowLeft", 0),
        ("ArrowRight", 1),
        ("End", 7),
        ("ArrowLeft", 6),
        ("Home", 0),
    ):
        page.keyboard.press(key)
        expect_caption(page, demo()[index].phase.in_words)
    page.get_by_role("slider").fill("3")
    expect_caption(page, demo()[3].phase.in_words)
    page.get_by_role("button", name="Previous").click()
    expect_caption(page, demo()[2].phase.in_words)
    page.get_by_role("button", name="Next").click()
    assert page.locator("#map").text_content() == str(demo()[3]).split("\n\n")[1] + "\n"


def test_play_runs_to_the_end_and_stops(opened):
    page = opened(link="#F1902R")
    page.clock.install()
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")
    page.clock.run_for(10_000)
    expect_caption(page, "Spring 1903 Movement")
    expect(page.locator("#play")).to_have_text("Play")


def test_the_filter_keeps_one_player(opened):
    page = opened("replay", DEMO, *FULL)
    expect(page.locator("#events h4")).to_have_count(7)
    page.get_by_role("combobox", name="Player").select_option(label="France")
    expect(page.locator("#events h4")).to_have_text(["3France"])
    expect(page.locator("#events")).to_contain_text("Army in Paris moves to Burgundy.")


def test_a_link_leads_to_its_moment(opened):
    page = opened(link="#f1902r")
    expect_caption(page, "Fall 1902 Retreats")
    page.get_by_role("combobox", name="Style").select_option("compact")
    page.get_by_role("button", name="Next").click()
    link = copied(page, "Copy link")
    assert link.endswith("game.html#W1902A&map=compact")
    expect(page).to_have_url(link)
    page.goto(link.replace("W1902A", "F1901M"))
    expect_caption(page, "Fall 1901 Movement")
    page.goto(link.replace("W1902A", "%ZZ&player=constructor"))
    expect(page.get_by_role("status")).to_contain_text("no moment %ZZ")


@pytest.mark.parametrize("game", [DEMO, WAR_LOG], ids=lambda path: path.stem)
def test_a_copied_map_reads_back(game, opened):
    record = warroom.load(game)
    page = opened("replay", game, *FULL, link=f"#{presenter(record).position_name(5)}")
    assert copied(page, "Copy map") == f"{record[5]}\n"
    page.evaluate("getSelection().selectAllChildren(document.querySelector('#scroller'))")
    assert warroom.loads(page.evaluate("String(getSelection())"), strict=True)[0] == record[5]


def test_just_what_changed_is_outlined(opened):
    page = opened("replay", DEMO, *FULL, link="#F1901M")
    before, after = demo()[:2]
    moved = {unit.province for unit in set(before.units) ^ set(after.units)}
    expect(page.locator("#outlines div")).to_have_count(len(moved))
    x, y = middle_of(page, "BUR")
    boxes = [mark.bounding_box() for mark in page.locator("#outlines div").all()]
    around_burgundy = [
        box for box in boxes if 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]
    ]
    assert len(around_burgundy) == 1


@in_both_styles
def test_a_place_has_details_on_hover_and_on_focus(style, opened):
    page = opened("replay", DEMO, "--style", style)
    page.mouse.move(*middle_of(page, "SMY"))
    expect(page.locator("#detail")).to_contain_text("Turkey's army is in Smyrna.")
    page.mouse.move(0, 0)
    page.locator("#scroller").focus()
    page.keyboard.press("Tab")
    first = page.locator("#detail-name").text_content()
    assert first in {province.name for province in demo().board.provinces.values()}
    page.keyboard.press("ArrowRight")
    expect(page.locator("#detail-name")).not_to_have_text(first)
    expect_caption(page, "Spring 1901 Movement")


def test_charts_follow_the_moment(opened):
    page = opened("replay", WAR_LOG, link="#end")
    owners = [country.owner for country in warroom.load(WAR_LOG)[-1].countries]
    row = page.get_by_role("table", name="Countries").get_by_role("row").first
    expect(row.locator(".value")).to_have_text(str(owners.count(1)))
    row.get_by_role("img").click(position={"x": 0, "y": 10})
    expect_caption(page, "After the deal")


def test_empire_has_layers(opened):
    page = opened("replay", COUNTRY, *FULL, "--layer", "production", link="#2")
    last = warroom.load(COUNTRY)[-1]
    assert copied(page, "Copy map") == last.draw(layer="production") + "\n"
    page.get_by_role("combobox", name="Layer").select_option("routes")
    expect(page.locator("#legend")).to_contain_text("Layer: routes")


@in_both_styles
def test_a_screen_reader_gets_sentences(style, opened):
    heard = opened("replay", DEMO, "--style", style).locator("#board").aria_snapshot()
    assert "France has armies in Marseilles and Paris." in heard
    assert "o~~~~~o" not in heard


@pytest.mark.parametrize("command", [("show", DEMO), ("diplomacy", "new")])
def test_one_moment_needs_no_controls(command, opened):
    page = opened(*command)
    expect(page.locator("#playback")).to_be_hidden()
    expect(page.locator("#map")).to_contain_text("PAR")


def test_a_page_of_one_position_gives_away_nothing_of_the_rest_of_the_game(tmp_path):
    position_alone = tmp_path / "position.txt"
    position_alone.write_text(str(demo().at("F1901M")))
    from_game = written(tmp_path / "game.html", "show", DEMO, "--at", "F1901M")
    from_position = written(tmp_path / "position.html", "show", position_alone)
    assert from_game.read_text() == from_position.read_text()


def test_markup_stays_text(opened, tmp_path):
    game = with_press(tmp_path, MARKUP)
    page = opened("replay", game, "--messages")
    expect(page.locator("#events")).to_contain_text(MARKUP)
    assert page.title() == f"{game.name} - Diplomacy"
    expect(page.locator("img, b")).to_have_count(0)
    expect(opened("replay", game).locator("#events")).not_to_contain_text("everyone")


@in_both_styles
def test_markup_in_a_name_stays_text(style, opened, tmp_path):
    name = b"<b>Red</b>"
    (tmp_path / "war.dat").write_bytes(WAR_DAT.read_bytes().replace(b"Red", name))
    page = opened("replay", tmp_path / "war.dat", "--names", "--style", style)
    expect(page.locator("#players")).to_contain_text(name.decode())
    expect(page.locator("b")).to_have_count(0)


@pytest.mark.parametrize("game", GAMES, ids=lambda path: path.stem)
@in_both_styles
def test_it_fits_a_phone(style, game, opened):
    page = opened("replay", game, "--style", style, link="#end", **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.locator("#map").bounding_box()["width"] <= 320
    china = "China" if style == "atlas" else "CHINA"
    page.touchscreen.tap(*middle_of(page, {DEMO: "PAR", WAR_LOG: china, COUNTRY: "*"}[game]))
    expect(page.locator("#detail.shown")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("game", GAMES, ids=lambda path: path.stem)
def test_axe_finds_no_accessibility_problem(game, scheme, opened):
    results = Axe().run(opened("replay", game, *FULL, link="#end", color_scheme=scheme))
    assert results.violations_count == 0, results.generate_report()


def test_the_theme_can_be_changed_and_paper_is_always_white(opened):
    page = opened(color_scheme="dark")
    expect(page.locator("html")).to_have_css("background-color", "rgb(21, 23, 27)")
    page.emulate_media(media="print")
    expect(page.locator("html")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("#playback")).to_be_hidden()
    page.emulate_media(media="screen")
    page.get_by_role("button", name="Dark").click()
    expect(page.locator("html")).to_have_css("background-color", "rgb(251, 250, 246)")


def test_without_scripts_it_shows_the_last_map(opened):
    shown = opened(java_script_enabled=False).locator("#without-script pre").text_content()
    assert shown.rstrip() == str(demo()[-1])


def test_the_longest_real_game_is_small(tmp_path):
    longest = max(real_games(), key=lambda path: len(warroom.load(path)))
    assert written(tmp_path / "game.html", "replay", longest).stat().st_size < 400_000


def test_a_page_for_one_player_has_only_that_players_messages(opened, tmp_path):
    game = with_press(tmp_path, "a secret")
    game.write_text(game.read_text().replace("GLOBAL", "ENGLAND"))
    page = opened("replay", game, "--messages", "--player", "turkey")
    for name in ("Everyone", "France", "England"):
        page.get_by_role("combobox", name="Player").select_option(label=name)
        expect(page.locator("#events")).not_to_contain_text("secret")
    page = opened("replay", game, "--messages", "--player", "england")
    expect(page.locator("#events")).to_contain_text("secret")


def test_hidden_sentences_are_neither_wrapped_nor_made_again_for_another_layer(opened):
    page = opened("replay", COUNTRY)
    sentence = page.locator("#sentences p").first
    assert sentence.bounding_box()["height"] < 30
    element = sentence.element_handle()
    page.get_by_role("combobox", name="Layer").select_option("routes")
    assert element.evaluate("(element) => element.isConnected")


def test_a_long_list_is_laid_out_only_where_it_is_seen(opened, tmp_path):
    dump = tmp_path / "dump.txt"
    dump.write_text(amiga(*[amiga_line(*divmod(number, 32), "m") for number in range(1024)]))
    page = opened("replay", dump)
    last = page.locator("#sentences p").last
    is_laid_out = "(element) => element.checkVisibility({ contentVisibilityAuto: true })"
    assert not last.evaluate(is_laid_out)
    page.get_by_role("combobox", name="Layer").select_option("list")
    last.scroll_into_view_if_needed()
    expect(last).to_be_in_viewport()


@pytest.mark.parametrize("game", GAMES, ids=lambda path: path.stem)
@in_both_styles
def test_the_whole_map_and_its_events_fit_a_laptop(style, game, opened):
    page = opened(
        "replay", game, "--style", style, link="#F1902M" if game == DEMO else "#end", **LAPTOP
    )
    expect(page.locator("#map")).to_be_in_viewport(ratio=1)
    expect(page.locator("#events p").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#story")).to_be_in_viewport(ratio=1)
    if game == DEMO:
        expect(page.locator("#events p").last).to_be_in_viewport(ratio=1)


def test_the_details_never_cover_the_orders(opened):
    page = opened("replay", DEMO, *FULL, **LAPTOP)
    for distance in (0, 150, 400):
        page.evaluate("(distance) => scrollTo(0, distance)", distance)
        details = page.locator("#detail").bounding_box()
        assert details["y"] + details["height"] <= page.locator("#events").bounding_box()["y"]


@in_both_styles
def test_a_chosen_place_stays_chosen(style, opened):
    page = opened("replay", DEMO, "--style", style)
    name = page.locator("#detail-name")
    page.mouse.click(*middle_of(page, "BUR"))
    page.mouse.move(*middle_of(page, "SMY"))
    expect(name).to_have_text("Smyrna")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#detail")).to_contain_text("France's army is in Burgundy.")
    for other in ("list", "compact"):
        page.get_by_role("combobox", name="Style").select_option(other)
    expect(name).to_have_text("Burgundy")
    page.keyboard.press("Escape")
    expect(name).to_have_text("Details")


@in_both_styles
def test_a_place_chosen_with_the_keyboard_stays_chosen(style, opened):
    page = opened("replay", DEMO, "--style", style)
    page.locator("#cursor").focus()
    page.keyboard.press("ArrowDown")
    chosen = page.locator("#detail-name").text_content()
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    expect_caption(page, "Fall 1901 Movement")
    expect(page.locator("#detail-name")).to_have_text(chosen)


@in_both_styles
def test_the_card_on_a_phone_keeps_off_its_place_takes_taps_and_closes(style, opened):
    page = opened("replay", DEMO, "--style", style, **PHONE)
    x, y = middle_of(page, "VIE")
    # Shorten the screen until Vienna is at the bottom, where the card appears.
    page.set_viewport_size({"width": 320, "height": round(y) + 40})
    page.touchscreen.tap(x, y)
    expect(page.locator("#detail-name")).to_have_text("Vienna")
    card = page.locator("#detail").bounding_box()
    place = page.locator("#cursor").bounding_box()
    assert place["y"] + place["height"] <= card["y"]

    page.touchscreen.tap(card["x"] + 60, card["y"] + 20)
    page.get_by_role("button", name="Next").tap()
    expect(page.locator("#detail-name")).to_have_text("Vienna")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    page.get_by_role("button", name="Close").tap()
    expect(page.locator("#detail.shown")).to_have_count(0)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("landscape", [False, True], ids=["portrait", "landscape"])
@in_both_styles
def test_the_printed_map_is_whole_on_the_first_sheet(style, paper, landscape, opened):
    margins = dict.fromkeys(["top", "right", "bottom", "left"], "1cm")
    printed = opened("replay", DEMO, "--style", style).pdf(
        format=paper, landscape=landscape, margin=margins
    )
    first_sheet = PdfReader(io.BytesIO(printed)).pages[0].extract_text()
    assert [code for code in ("BAR", "NAO", "EAS", "SYR") if code not in first_sheet] == []


def test_the_theme_is_remembered(opened):
    page = opened(color_scheme="light")
    page.get_by_role("button", name="Dark").click()
    page.reload()
    expect(page.get_by_role("button", name="Dark")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("html")).to_have_css("background-color", "rgb(21, 23, 27)")


def test_the_theme_can_be_changed_without_storage(opened):
    page = opened(color_scheme="light")
    page.add_init_script(
        """Object.defineProperty(window, "localStorage", {
            get() { throw new DOMException("Access is denied", "SecurityError"); },
        });"""
    )
    page.reload()
    page.get_by_role("button", name="Dark").click()
    expect(page.locator("html")).to_have_css("background-color", "rgb(21, 23, 27)")


@pytest.mark.parametrize(
    "link",
    [
        "#F1901M&player=france",
        "#F1901M&player=FRA",
        "#F1901M&player=3",
        "#player=France",
        "#F1901M?player=france",
    ],
)
def test_a_link_can_name_a_player(link, opened):
    page = opened(link=link)
    expect(page.locator("#events h4")).to_have_text(["FFrance"])
    assert page.get_by_role("status").text_content() == ""


@pytest.mark.parametrize("name", ["p2", "player%202"])
def test_a_link_can_name_a_global_war_player(name, opened):
    page = opened("replay", WAR_LOG, link=f"#1&player={name}")
    expect(page.get_by_role("combobox", name="Player")).to_have_value("2")


@pytest.mark.parametrize(
    ("name", "caption"),
    [
        ("start", "Spring 1901 Movement"),
        ("END", "Spring 1903 Movement"),
        ("fall%201902", "Fall 1902 Movement"),
        ("Fall+1902+retreats", "Fall 1902 Retreats"),
    ],
)
def test_a_link_can_name_a_moment_in_words(name, caption, opened):
    page = opened(link=f"#{name}")
    expect_caption(page, caption)
    assert page.get_by_role("status").text_content() == ""


@pytest.mark.parametrize(
    ("link", "notice"),
    [
        ("#F1901M&power=france", "A link has no setting power."),
        ("#F1901M&map=owners", "This page has no map owners."),
        ("#F1901M&style=glance", "This page has no map glance."),
        ("#fall%20190", "This page has no moment fall 190."),
    ],
)
def test_no_part_of_a_link_is_ignored_in_silence(link, notice, opened):
    expect(opened(link=link).get_by_role("status")).to_have_text(notice)


def test_a_link_to_an_unknown_player_says_so(opened):
    page = opened(link="#F1901M&player=spain")
    expect(page.get_by_role("status")).to_have_text("This page has no player spain.")
    expect(page.locator("#events h4")).to_have_count(7)


@pytest.mark.parametrize(
    ("line", "sentence"),
    [("E 1", "Player 1 is eliminated."), ("K 1 2 0 1 3", "Player 1 surrenders to Player 2")],
)
def test_the_filter_keeps_a_players_own_defeat(line, sentence, opened, tmp_path):
    log = tmp_path / "war.log"
    log.write_text(war(f"B 1 | B 3 | B 2 | {line}"))
    page = opened("replay", log, link="#end&player=1")
    expect(page.locator("#events")).to_contain_text(sentence)
    expect(page.locator("#events h4")).to_contain_text("Campaign 3: Player 2")
    page.get_by_role("combobox", name="Player").select_option(label="Player 3")
    expect(page.locator("#events")).to_have_text("This is not Player 3's campaign.")


def test_everyone_has_the_messages_that_the_pages_player_saw_and_no_others(opened, tmp_path):
    game = demo_json()
    game["phases"][0]["messages"] = [
        {"sender": sender, "recipient": recipient, "message": text, "phase": "S1901M"}
        for sender, recipient, text in [
            ("FRANCE", "ENGLAND", "for England"),
            ("FRANCE", "GERMANY", "a secret"),
            ("ITALY", "GLOBAL", "for all"),
        ]
    ]
    path = tmp_path / "press.json"
    path.write_text(json.dumps(game))
    page = opened("replay", path, "--messages", "--player", "england")
    page.get_by_role("combobox", name="Player").select_option(label="Everyone")
    for text in ("Army in Paris moves", "France to England: for England", "for all"):
        expect(page.locator("#events")).to_contain_text(text)
    held = gzip.decompress(base64.b64decode(page.locator("#data").text_content()))
    assert b"for England" in held
    assert b"a secret" not in held


@pytest.mark.parametrize(
    ("arguments", "warning"),
    [
        ((DEMO, "--style", "list"), "only for Diplomacy on a built-in board"),
        ((DEMO, "--around", "PAR"), "cannot read an excerpt back"),
        ((COUNTRY,), "cannot read this game's maps back"),
        ((DEMO, "--style", "glance"), "only if the board is built in"),
        ((DEMO, "--style", "inline"), "only if the board is built in"),
    ],
)
def test_copy_map_says_if_the_text_will_not_read_back(arguments, warning, opened):
    page = opened("replay", *arguments)
    copied(page, "Copy map")
    assert warning in page.get_by_role("status").text_content()


@pytest.mark.parametrize("style", ["atlas", "full", "compact"])
@pytest.mark.parametrize("game", [DEMO, WAR_LOG], ids=lambda path: path.stem)
def test_a_map_that_is_copied_with_no_warning_reads_back(game, style, opened):
    page = opened("replay", game, link=f"#end&map={style}")
    text = copied(page, "Copy map")
    assert page.get_by_role("status").text_content() == "The map is copied."
    assert warroom.loads(text, strict=True)[0] == warroom.load(game)[-1]


def test_just_the_failed_orders_have_a_cross(opened):
    page = opened(link="#F1902M&player=turkey")
    failed = page.locator("#events .failed")
    expect(failed).to_contain_text(["Army in Ankara moves to Smyrna: bounced"])
    expect(failed).to_have_count(1)
    expect(page.locator("#events")).to_contain_text("dislodges F RUM")
    mark = failed.evaluate("(element) => getComputedStyle(element, '::before').content")
    assert "\N{BALLOT X}" in mark
