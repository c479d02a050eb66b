"""The atlas in the replay page, driven in the system's Chromium."""

import base64
import gzip
import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import GAMES, LAPTOP, PHONE, copied, expect_caption, middle_of
from playwright.sync_api import expect

import warroom
from warroom import diplomacy
from warroom.canvas.options import DrawOptions
from warroom.canvas.shapes import Group
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diplomacy.presenter import DiplomacyPresenter

from support import (
    COUNTRY,
    DEMO,
    MARKUP,
    WAR_LOG,
    amiga,
    amiga_line,
    demo,
    demo_json,
    presenter,
    run,
    shared,
)

TO_BURGUNDY = "Army in Paris moves to Burgundy."


def mark(page, name):
    return page.locator(f'#map [data-order="{name}"]')


def row(page, text):
    return page.locator("#events p", has_text=text)


def values(page, attribute):
    """The values of a `data-` attribute on the map."""
    elements = page.locator(f"#map [data-{attribute}]")
    return elements.evaluate_all("(all, name) => all.map((one) => one.dataset[name])", attribute)


def point_on(page, name):
    """The x and y of a point on the line of an order's mark."""
    return mark(page, name).evaluate(
        """(mark) => {
            const line = mark.querySelector("path");
            const point = line.getPointAtLength(line.getTotalLength() / 2);
            const { x, y } = point.matrixTransform(line.getScreenCTM());
            return [x, y];
        }"""
    )


def expect_highlighted(page, name, text):
    expect(page.locator("#map .highlighted")).to_have_attribute("data-order", name)
    expect(page.locator("#events .highlighted")).to_have_text(text)


def choose(page, menu, label):
    page.get_by_role("combobox", name=menu).select_option(label=label)


def write_world(folder, side):
    """A synthetic dump of a square country."""
    lines = [amiga_line(*divmod(number, side), "m", size=128) for number in range(side * side)]
    path = folder / "dump.txt"
    path.write_text(amiga(*lines))
    return path


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("game", GAMES, ids=lambda path: path.stem)
def test_it_opens_on_an_accessible_atlas(game, scheme, opened):
    page = opened("replay", game, link="#F1902M" if game == DEMO else "#2", color_scheme=scheme)
    expect(page.get_by_role("combobox", name="Style")).to_have_value("atlas")
    expect(page.locator("#map [data-place]").first).to_be_attached()
    if game == DEMO:
        page.locator("#events .failed").first.focus()
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_the_atlas_has_the_places_units_and_orders_of_each_moment(opened):
    page = opened()
    for index in (0, 1):
        turn = demo().turns[index]
        assert sorted(values(page, "place")) == sorted(demo().board.provinces)
        assert sorted(values(page, "unit")) == sorted(map(str, turn.position.units))
        orders = [order for orders in turn.orders.values() for order in orders]
        assert sorted(values(page, "order")) == sorted(orders)
        expect(page.locator("#events .order")).to_have_count(len(orders))
        page.keyboard.press("ArrowRight")


def test_a_step_keeps_the_shapes_that_stay_and_gives_the_same_map_as_a_link(opened):
    page = opened(link="#F1902M&player=france")
    sea = page.locator("[data-place=NAO]").element_handle()
    for style in ("compact", "atlas"):
        choose(page, "Style", style)
    choose(page, "Player", "Everyone")
    for button in ("Next", "Previous", "Previous"):
        page.get_by_role("button", name=button).click()
    assert sea.evaluate("(sea) => sea.isConnected")

    stepped = page.locator("#map").inner_html()
    page.goto(copied(page, "Copy link"))
    page.reload()
    expect(page.locator("#map [data-order]").first).to_be_attached()
    assert page.locator("#map").inner_html() == stepped


def test_the_outline_of_a_place_is_solid_while_the_keyboard_is_on_it(opened):
    page = opened(**LAPTOP)
    outline = page.locator("#selection path").last
    expect(outline).not_to_have_css("stroke-dasharray", "none")
    page.locator("#scroller").focus()
    page.keyboard.press("Tab")
    expect(outline).to_have_css("stroke-dasharray", "none")


def test_the_atlas_is_offered_beside_the_style_that_was_asked_for(opened):
    page = opened("replay", DEMO, "--style", "glance")
    menu = page.get_by_role("combobox", name="Style")
    expect(menu).to_have_value("glance")
    expect(menu.locator("option")).to_have_text(["atlas", "full", "compact", "glance", "list"])
    menu.select_option("atlas")
    expect(mark(page, "A PAR - BUR")).to_be_visible()
    assert copied(page, "Copy link").endswith("#S1901M&map=atlas")


def test_the_pointer_highlights_an_order_from_either_side(opened):
    page = opened(**LAPTOP)
    row(page, TO_BURGUNDY).hover()
    expect_highlighted(page, "A PAR - BUR", TO_BURGUNDY)
    # The highlight does not depend on colour.
    expect(row(page, TO_BURGUNDY)).to_have_css("outline-style", "solid")
    expect(page.locator("#map [data-order]:not(.highlighted)").first).to_have_css("opacity", "0.25")
    page.mouse.move(0, 0)
    expect(page.locator(".highlighted")).to_have_count(0)
    page.mouse.move(*point_on(page, "A PAR - BUR"))
    expect_highlighted(page, "A PAR - BUR", TO_BURGUNDY)
    page.mouse.move(0, 0)
    page.mouse.move(*middle_of(page, "PAR"))
    expect_highlighted(page, "A PAR - BUR", TO_BURGUNDY)


def test_the_focus_highlights_an_order_from_either_side(opened):
    page = opened(link="#player=france")
    page.locator("#cursor").focus()
    page.keyboard.press("Tab")
    for name in values(page, "order"):
        expect(mark(page, name)).to_be_focused()
        expect_highlighted(page, name, mark(page, name).get_attribute("aria-label"))
        page.keyboard.press("ArrowRight")
    expect_caption(page, "Spring 1901 Movement")

    page.locator("#events-scroller").focus()
    for order in demo().turns[0].orders["FRANCE"]:
        page.keyboard.press("Tab")
        expect_highlighted(page, order, page.locator(":focus").text_content())


def test_a_tap_highlights_an_order_from_either_side(opened):
    page = opened(**PHONE)
    row(page, TO_BURGUNDY).tap()
    expect_highlighted(page, "A PAR - BUR", TO_BURGUNDY)
    expect(mark(page, "A PAR - BUR")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="Close").tap()
    expect(page.locator(".highlighted")).to_have_count(0)

    page.touchscreen.tap(*point_on(page, "A PAR - BUR"))
    expect_highlighted(page, "A PAR - BUR", TO_BURGUNDY)
    expect(page.locator("#detail-order")).to_have_text(TO_BURGUNDY)
    expect(page.locator("#detail-order")).to_be_in_viewport(ratio=1)


def test_every_battle_highlights_its_arrow(opened):
    page = opened("replay", WAR_LOG, link="#5")
    battles = page.locator("#events p", has_text="from").filter(has_text="loses")
    assert battles.count() > 0
    highlighted = set()
    for battle in battles.all():
        battle.focus()
        highlighted.add(page.locator("#map .highlighted").get_attribute("data-order"))
    assert highlighted == set(values(page, "order"))


def test_the_crosses_of_other_players_leave_with_their_orders(opened):
    page = opened("replay", DEMO, link="#F1902M&player=england")
    assert sorted(values(page, "cross")) == ["F LON - ENG", "F NWY H"]


@pytest.mark.parametrize("style", ["atlas", "full"])
def test_an_attack_with_no_conquest_has_a_cross(opened, style):
    page = opened("replay", WAR_LOG, "--style", style, link="#6")
    # Italy is attacked twice in vain too, but is then taken.
    expect(page.locator("#events .failed")).to_contain_text(["Attacks Yukon", "Attacks France"])
    expect(page.locator("#events .failed")).to_have_count(2)


@pytest.mark.parametrize(
    ("game", "place", "count"), [(DEMO, "BUR", 8), (WAR_LOG, "Brazil", 5), (COUNTRY, "0,0", 9)]
)
def test_an_excerpt_holds_the_details_of_only_its_own_places(game, place, count, opened):
    page = opened("show", game, "--around", place)
    held = json.loads(gzip.decompress(base64.b64decode(page.locator("#data").text_content())))
    assert sorted(held["details"][0]) == sorted(values(page, "place"))
    assert len(held["details"][0]) == count


@pytest.mark.parametrize("game", GAMES, ids=lambda path: path.stem)
def test_one_position_fits_a_laptop_with_its_legend_and_details(game, opened):
    page = opened("show", game, **LAPTOP)
    for part in ("#map", "#atlas-legend", "#detail"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_filter_keeps_one_players_orders_on_the_map(opened):
    page = opened("replay", DEMO, "--player", "france")
    assert sorted(values(page, "order")) == sorted(demo().turns[0].orders["FRANCE"])
    choose(page, "Player", "Turkey")
    assert sorted(values(page, "order")) == sorted(demo().turns[0].orders["TURKEY"])
    choose(page, "Player", "Everyone")
    assert len(values(page, "order")) == 22


def test_an_illegal_order_is_listed_as_text_and_not_drawn(opened, tmp_path):
    game = demo_json()
    game["phases"][0]["orders"]["FRANCE"] = ["A PAR - MOS", "Mar-Spa", MARKUP]
    path = tmp_path / "game.json"
    path.write_text(json.dumps(game))
    page = opened("replay", path, link="#player=france")
    assert values(page, "order") == ["A MAR - SPA"]
    expect(page.locator("#events .order")).to_have_text("Written as 'Mar-Spa'.")
    expect(row(page, "Paris moves to Moscow")).to_be_visible()
    expect(page.locator("#atlas-legend")).to_contain_text("</script><img")
    expect(page.locator("img, image")).to_have_count(0)


def test_every_mark_of_a_real_game_has_a_row_even_if_no_order_was_given():
    game = presenter(warroom.load(shared("data/diplomacy/games/saved/allan_cicero_1.json")))
    options = DrawOptions("atlas", with_orders=True)
    # Two of these are retreats in which a unit is disbanded by default.
    for index in range(22, 34):
        groups = [one for one in game.draw_shapes(index, options).shapes if isinstance(one, Group)]
        marks = {value for group in groups for tag, value in group.tags if tag == "order"}
        assert marks <= set(game.events(index, None, False).orders.values())


def test_just_the_changed_places_are_outlined(opened):
    page = opened(link="#F1901M")
    before, after = demo()[:2]
    moved = {unit.province for unit in set(before.units) ^ set(after.units)}
    regions = "".join(page.locator(f"[data-place={code}]").get_attribute("d") for code in moved)
    outlines = page.locator("#changed-places").get_attribute("d")
    assert sorted(outlines.split("M")) == sorted(regions.split("M"))


@pytest.mark.parametrize(
    ("board", "style"), [("standard", "atlas"), ("modern", "atlas"), ("ancmed", "full")]
)
def test_the_arrow_keys_reach_every_place(board, style, opened):
    provinces = diplomacy.start(board).board.provinces
    reached = opened("diplomacy", "new", "--board", board, "--style", style).evaluate(
        """(count) => {
            const cursor = document.querySelector("#cursor");
            const keys = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
            const names = new Set();
            cursor.focus();
            // A walk in directions from a seeded generator.
            for (let step = 0, seed = 1; step < 30000 && names.size < count; step++) {
                seed = (seed * 48271) % 2147483647;
                cursor.dispatchEvent(new KeyboardEvent("keydown", { key: keys[seed % 4] }));
                names.add(cursor.getAttribute("aria-label"));
            }
            return [...names];
        }""",
        len(provinces),
    )
    assert set(reached) == {province.name for province in provinces.values()}


def test_labels_are_readable_on_a_laptop_and_when_enlarged_on_a_phone(opened):
    size = "(text) => text.getAttribute('font-size') * text.getScreenCTM().a"
    assert opened(**LAPTOP).locator("#map text", has_text="PAR").evaluate(size) >= 8
    page = opened(**PHONE)
    page.touchscreen.tap(*middle_of(page, "MOS"))
    page.get_by_role("button", name="Zoom").tap()
    label = page.locator("#map text", has_text="MOS")
    assert label.evaluate(size) >= 12
    expect(label).to_be_in_viewport()
    assert label.bounding_box()["y"] < page.locator("#detail").bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_pointing_at_places_does_not_scroll_the_page(opened):
    page = opened()
    x, y = middle_of(page, "BUR")
    scrolled = page.evaluate("scrollY")
    assert scrolled > 0
    page.mouse.move(x, y)
    expect(page.locator("#detail-name")).to_have_text("Burgundy")
    assert page.evaluate("scrollY") == scrolled


def test_each_layer_has_an_atlas_and_a_text_style(opened):
    page = opened("replay", COUNTRY, link="#2&map=routes")
    expect(page.locator("#atlas-legend")).to_contain_text("deliver", ignore_case=True)
    last = warroom.load(COUNTRY)[-1]
    assert copied(page, "Copy map") == last.draw(layer="routes") + "\n"
    choose(page, "Style", "full")
    choose(page, "Layer", "efficiency")
    link = copied(page, "Copy link")
    assert link.endswith("#2&map=efficiency&style=full")
    page.goto(link)
    page.reload()
    expect(page.locator("#legend")).to_contain_text("Layer: efficiency")


def test_a_large_world_has_few_paths_and_every_sector_can_be_chosen(opened, tmp_path):
    page = opened("replay", write_world(tmp_path, 65), "--world", "128", **LAPTOP)
    assert page.locator("#map path").count() < 1000
    box = page.locator("#map").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#detail.chosen")).to_contain_text("mine", ignore_case=True)


def test_a_page_of_one_position_has_orders_only_if_they_are_asked_for(opened):
    show = ("show", DEMO, "--at", "S1901M", "--style", "atlas")
    page = opened(*show)
    assert len(values(page, "unit")) == 22
    held = gzip.decompress(base64.b64decode(page.locator("#data").text_content()))
    assert b"PAR - BUR" not in held
    assert b"moves to" not in held

    page = opened(*show, "--orders")
    row(page, TO_BURGUNDY).hover()
    expect_highlighted(page, "A PAR - BUR", TO_BURGUNDY)

    page = opened(*show, "--orders", "--player", "turkey")
    assert sorted(values(page, "order")) == sorted(demo().turns[0].orders["TURKEY"])
    held = gzip.decompress(base64.b64decode(page.locator("#data").text_content()))
    assert b"PAR - BUR" not in held
    assert TO_BURGUNDY.encode() not in held


@pytest.mark.parametrize("layer", [[], ["--layer", "efficiency"]])
def test_an_empire_page_with_orders_has_deliveries_and_no_earlier_dump(layer, opened, tmp_path):
    page = opened("show", COUNTRY, "--orders", *layer)
    assert values(page, "delivery")
    expect(page.locator("#story")).to_be_hidden()
    page.get_by_role("combobox", name="Style").select_option("full")
    assert copied(page, "Copy map") == run("show", COUNTRY, *layer).stdout
    assert "has no room" not in (tmp_path / "game.html").read_text()


def test_an_empire_page_in_a_text_style_opens_on_the_deliveries(opened):
    page = opened("show", COUNTRY, "--orders", "--style", "full")
    assert copied(page, "Copy map") == run("show", COUNTRY, "--orders").stdout


def test_without_an_atlas_the_page_says_why_and_opens_on_full(opened, monkeypatch):
    def refuse(*_arguments):
        raise warroom.WarroomError(Diagnostic(codes.INVALID_REQUEST, "the <b> regions overlap"))

    monkeypatch.setattr(DiplomacyPresenter, "draw_frame_shapes", refuse)
    page = opened(link="#S1901M&map=atlas")
    expect(page.get_by_text("The atlas cannot be drawn: the <b> regions overlap.")).to_be_visible()
    expect(page.get_by_role("combobox", name="Style")).to_have_value("full")
    expect(page.locator("#map")).to_contain_text("o~~~~~o")
