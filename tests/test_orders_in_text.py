"""`show --orders` and `--player` in the text styles."""

import json
import re
import textwrap

import pytest

import warroom
from warroom import diplomacy
from warroom.canvas.options import DrawOptions

from support import DEMO, MAP_STYLES, WAR_LOG, demo, demo_json, presenter, run, written

WAR = warroom.load(WAR_LOG)


def drawn(record, when, style, **options):
    game = presenter(record)
    return game.draw(game.find_position(when), DrawOptions(style, **options))


def marks(record, when, style, **options):
    """The marks that were added to the picture, each with the place that it is nearest to."""
    plain = drawn(record, when, style, **options)
    marked = drawn(record, when, style, with_orders=True, **options)
    if style == "inline":
        words = "\n".join(str(marked).splitlines()[marked.picture.start : marked.picture.stop])
        return dict(re.findall(r"([A-Z]{3,5})[a-z]*([\^!?])", words))
    plain_rows = [*str(plain).splitlines()[plain.picture.start :], ""]
    found = {}
    for row in marked.picture:
        before = plain_rows[row - marked.picture.start].ljust(200)
        for mark in re.finditer(r"[\^!?]", str(marked).splitlines()[row]):
            if before[mark.start()] != mark.group():
                key = min(marked.areas, key=lambda key: gap(marked.areas[key], row, mark.start()))
                found[key] = mark.group()
    return found


def gap(area, row, column):
    """The distance from a cell to an area. A mark belongs to the box that it follows."""
    rows = max(area.top - row, row - (area.top + area.height - 1), 0)
    columns = max(area.left - column, column - (area.left + area.width - 1), 0)
    return rows + columns, column < area.left


@pytest.mark.parametrize("style", MAP_STYLES)
def test_each_ordered_unit_is_marked(style):
    found = marks(demo(), "F1902M", style)
    assert set(found) == {unit.province for unit in demo().at("F1902M").units}
    assert [found[code] for code in ("STP", "SPA", "NWY", "GAL")] == ["^", "^", "!", "!"]


@pytest.mark.parametrize("style", MAP_STYLES)
def test_each_attacked_country_is_marked(style):
    conquered = dict.fromkeys(["SAFRI", "WAFRI", "SPAIN", "FRANC"], "^")
    assert marks(WAR, 19, style) == conquered | {"WAUST": "!"}
    text = str(drawn(WAR, 19, style, with_orders=True))
    assert "! EAUST - WAUST (lost 6)" in text


@pytest.mark.parametrize("style", MAP_STYLES)
@pytest.mark.parametrize("player", [None, 3, 6])
def test_a_map_with_orders_reads_back(style, player):
    for record in (demo(), WAR):
        if record is WAR and player == 6:
            continue
        for index in range(0, len(record), 1 + len(record) // 10):
            options = DrawOptions(style, with_orders=True, player=player)
            text = str(presenter(record).draw(index, options))
            assert text.isascii()
            assert max(map(len, text.splitlines())) <= 78
            for sent in (text, textwrap.indent(text, "> ")):
                assert list(warroom.loads(sent, strict=True)) == [record[index]]


@pytest.mark.parametrize("border", ["plain", "double", "dots", "none"])
def test_a_mark_and_an_emphasis_suit_any_border(border):
    text = str(drawn(demo(), "F1902M", "full", border=border, with_orders=True, player=3))
    assert list(warroom.loads(text, strict=True)) == [demo().at("F1902M")]


def test_an_inline_map_with_orders_survives_rewrapping():
    for when in ("F1902M", "F1902R"):
        words = str(drawn(demo(), when, "inline", with_orders=True, player=6)).split()
        for width in (20, 37, 2000):
            text = textwrap.fill(" ".join(words), width, break_on_hyphens=False)
            assert list(warroom.loads(text, strict=True)) == [demo().at(when)]


def test_a_retreat_is_marked_on_the_dislodged_unit():
    text = str(drawn(demo(), "F1902R", "atlas", with_orders=True))
    assert "Russia F RUM^ (may retreat to SEV)" in text
    assert "(#R)^" in text


@pytest.mark.parametrize("style", MAP_STYLES)
def test_an_invalid_order_is_listed_and_not_marked(style):
    saved = demo_json()
    invalid = ["A PAR - MOS", "A BUR H", "Phase: Fall 1950 @1*2PAR --*0 \x1b[2J 3=12ALASK"]
    saved["phases"][0]["orders"]["FRANCE"] = ["F BRE - MAO", *invalid]
    record = warroom.loads(json.dumps(saved))
    assert list(marks(record, "S1901M", style, player=3)) == ["BRE"]
    text = str(drawn(record, "S1901M", style, with_orders=True))
    assert all(words in text for words in ("A PAR - MOS (", "A BUR H (", "(cannot be"))
    assert "\x1b" not in text
    assert list(warroom.loads(text, strict=True)) == [record[0]]


@pytest.mark.parametrize("style", MAP_STYLES)
def test_a_player_is_named_with_their_places(style):
    text = str(drawn(demo(), "S1901M", style, with_orders=True, player=3))
    assert "Emphasis: France has A MAR, A PAR, F BRE, and owns BRE MAR PAR" in text
    assert "Germany" not in text.partition("Orders played in")[2]
    assert "Emphasis: player 4 holds INDIA, ITALY" in str(drawn(WAR, 19, style, player=4))


def test_a_player_stands_out_without_colour():
    assert len(re.findall(r"\[[@#].\]", str(drawn(demo(), "S1901M", "atlas", player=3)))) == 3
    assert re.findall(r"H (\w+) H", str(drawn(demo(), "S1901M", "full", player=3))) == [
        "BRE",
        "PAR",
        "MAR",
    ]


def test_the_list_has_sentences():
    arguments = ("--at", "F1902M", "--style", "list", "--orders")
    text = run("show", DEMO, *arguments, "--player", "england").stdout
    assert text.splitlines()[2] == "The emphasis is on England."
    assert "Fleet in Norway holds: dislodged" in text
    assert "orders of France" not in text
    around = run("show", DEMO, *arguments, "--around", "lon").stdout
    assert ("Fleet in London moves" in around, "Norway holds" in around) == (True, False)
    text = str(drawn(WAR, 19, "list", with_orders=True))
    assert "attacked W. Australia from E. Australia and did not conquer it, losing 6" in text


def test_a_position_without_orders_says_so():
    assert str(drawn(demo(), "end", "full", with_orders=True)).endswith("No orders are recorded.")


@pytest.mark.parametrize("style", MAP_STYLES)
def test_the_orders_under_a_map_in_a_letter_are_not_given_again(style, tmp_path):
    old_map = drawn(demo(), "S1901M", style, with_orders=True, player=3)
    letter = f"France\n\n{old_map}\n\nA Par - Pic\n"
    start = written(tmp_path / "start.txt", "diplomacy", "new")
    result = run("diplomacy", "adjudicate", start, "-", "--format", "json", input=letter)
    results = json.loads(result.stdout)["results"]
    assert [one["order"] for one in results if one["is_given"]] == ["A PAR - PIC"]
    assert not result.stderr


def test_a_story_calls_an_order_illegal_even_if_the_record_ends_before_it_is_played(tmp_path):
    orders = {"FRANCE": ["A PAR - MOS", "A GAS - SPA", "A MAR - PIE", "A MAR - BUR"]}
    game = diplomacy.Game((diplomacy.Turn(diplomacy.start(), orders),))
    path = tmp_path / "game.json"
    path.write_text(warroom.dumps(game))
    for text in (run("replay", path).stdout, str(presenter(game).events(0, None, False))):
        assert "Army in Paris moves to Moscow: illegal" in text
        assert "Army in Gascony moves to Spain: illegal" in text
        assert "Army in Marseilles moves to Piedmont: replaced" in text
        assert "Army in Marseilles moves to Burgundy.\n" in text
