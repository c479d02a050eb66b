"""Text that was pasted from Backstabbr, and pages that were saved from it."""

import re

import pytest

import warroom
from warroom import diplomacy, registry

from sites import (
    SESSION_ID,
    backstabbr_html_pages,
    backstabbr_page,
    backstabbr_pages,
    backstabbr_paste,
    random_game,
)
from support import demo, run, shared

RETREATS = {
    "named": str,
    "bare": lambda line: line.split(" ", 2)[2],
    "named and indented": lambda line: f"\t{line}",
    "bare and indented": lambda line: f"   {line.split(' ', 2)[2]}\n",
}


def codes(record):
    return [diagnostic.code for diagnostic in record.check()]


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


@pytest.mark.parametrize("form", RETREATS)
def test_a_retreat_is_told_by_its_words(form):
    games = [demo(), *(random_game(seed, phases=20) for seed in range(2))]
    texts = [backstabbr_paste(game, RETREATS[form]) for game in games]
    assert "Retreat to" in "".join(texts)
    for game, text in zip(games, texts, strict=True):
        assert list(warroom.loads(text, strict=True)) == list(game)


@pytest.mark.parametrize("disband", ["Disband", "A Mun Disband", "   Disband"])
def test_a_disbandment_outside_winter_is_a_retreat(disband):
    text = (
        "1901 Spring\nFrance\nA Par - Bur  SUCCEEDS\nItaly\nA Ven - Tyr  SUCCEEDS\n"
        "1901 Fall\nFrance\nA Bur - Mun  SUCCEEDS\nItaly\nA Tyr S Bur - Mun  SUCCEEDS\n"
        f"Germany\nA Mun S Ber  FAILS (Disrupted by attack)\n{disband}  SUCCEEDS\n"
    )
    game = warroom.loads(text, strict=True)
    assert game.turns[1].results["A MUN"] == ("cut", "dislodged")
    assert (game.turns[2].orders["GERMANY"], game[3].phase) == (("A MUN D",), "W1901A")


def test_an_indented_order_for_another_unit_is_not_a_retreat():
    text = "Spring 1901\nFrance\nA Par - Bur  SUCCEEDS\n  A Mar - Spa  SUCCEEDS\n"
    assert warroom.loads(text, strict=True)[-1].unit_at("Spain").power == "FRANCE"


@pytest.mark.parametrize(
    ("right", "typo"),
    [("SUCCEEDS", "SUCCEED"), ("SUCCEEDS", "Suceeds"), ("FAILS", "FAIL"), ("FAILS", "FIALS")],
)
def test_a_typo_in_a_result_is_reported(right, typo):
    text = backstabbr_paste(demo())
    game = warroom.loads(text.replace(right, typo, 1))
    assert [(one.code, one.line) for one in game.check()] == [("DIP071", line_of(text, right))]
    assert list(game) == list(demo())


@pytest.mark.parametrize(
    ("pattern", "instead", "code"),
    [
        (r"(?s)Spring 1902.*?(?=Fall 1902)", "", "DIP033"),
        (r"Spring 1902", "Sprnig 1902", "DIP033"),
        (r"(?s)(Spring 1902.*?)SUCCEEDS", r"\1OK", "DIP036"),
    ],
)
def test_damage_keeps_the_seasons_on_both_sides(pattern, instead, code):
    text = backstabbr_paste(demo())
    game = warroom.loads(re.sub(pattern, instead, text, count=1))
    assert (codes(game), list(game)) == ([code], list(demo()))
    assert game.diagnostics[0].line >= line_of(text, "Spring 1902")
    assert (game.turns[3].position.phase, game.turns[3].orders) == ("S1902M", {})


def units(game):
    return [(position.phase, position.units) for position in game]


@pytest.mark.parametrize("start", ["Winter 1901", "Spring 1902"])
def test_a_paste_from_mid_game_is_reported_and_kept(start):
    text = backstabbr_paste(demo())
    game = warroom.loads("Our game\n\n" + text[text.index(start) :])
    assert [(one.code, one.line) for one in game.check()] == [("DIP033", 3)]
    assert units(game) == units(demo())[3:]
    assert all(position.centers is None for position in game)


def test_the_centres_are_unknown_after_a_missing_fall():
    game = warroom.loads(re.sub(r"(?s)Fall 1901.*?(?=Winter)", "", backstabbr_paste(demo())))
    assert codes(game) == ["DIP033"]
    assert units(game) == units(demo())[:2] + units(demo())[3:]
    assert [position.centers is None for position in game][:3] == [False, False, True]


def test_a_build_is_not_played_among_the_moves():
    text = "Spring 1901\nFrance\nA Par - Bur  SUCCEEDS\nA Par Build  SUCCEEDS\n"
    game = warroom.loads(text)
    assert [(one.code, one.line) for one in game.check()] == [("DIP033", 4)]
    assert game[-1].unit_at("Paris") is None


def test_a_paste_that_is_cut_short_gets_a_warning():
    text = backstabbr_paste(demo())
    game = warroom.loads(text[: text.index("Turkey", text.index("Fall 1901"))])
    assert [(one.code, one.line) for one in game.check()] == [
        ("DIP072", line_of(text, "Fall 1901"))
    ]


@pytest.mark.parametrize(
    ("season", "words"),
    [("Spring 1901", "has no order for A CON"), ("Winter 1901", "lacks orders for Turkey")],
)
def test_a_first_spring_or_a_winter_that_is_cut_short(season, words):
    text = backstabbr_paste(demo())
    (problem,) = warroom.loads(text[: text.index("Turkey", text.index(season))]).diagnostics
    assert (problem.code, problem.line) == ("DIP072", line_of(text, season))
    assert words in problem.message


def test_a_lost_move_is_noticed_even_if_its_unit_then_seems_dislodged():
    text = backstabbr_paste(demo())
    first = text[: text.index("Turkey")] + "Turkey\nF Ank - Con  SUCCEEDS\nA Smy H  SUCCEEDS\n"
    (problem,) = warroom.loads(first).diagnostics
    assert problem.message == "Spring 1901 Movement has no order for A CON"


def test_builds_that_are_waived_above_the_end_of_a_paste_get_no_warning():
    text = backstabbr_paste(demo())
    winter, spring = text.index("Winter 1901"), text.index("Spring 1902")
    without_austria = text[:winter] + "Winter 1901\n" + text[text.index("England", winter) : spring]
    without_turkey = text[: text.index("Turkey", winter)] + "Spring 1902\n"
    assert codes(warroom.loads(without_austria)) == codes(warroom.loads(without_turkey)) == []


def test_a_real_paste_without_any_one_season_shows_only_true_units():
    text = (shared("data/diplomacy/games/backstabbr-pastes") / "game-of-war.txt").read_text()
    truth = dict(units(warroom.loads(text)))
    seasons = re.split(r"(?m)^(?=\w+ 19)", text)[1:]
    for index in range(len(seasons) - 1):
        game = warroom.loads("".join(seasons[:index] + seasons[index + 1 :]))
        assert (codes(game), game[-1].phase) == (["DIP033"], "F1907M")
        assert units(game) == [(position.phase, truth[position.phase]) for position in game]


def test_the_real_pastes():
    folder = shared("data/diplomacy/games/backstabbr-pastes")
    longer = warroom.load(folder / "chaotic-game.txt")
    shorter = warroom.load(folder / "game-of-war.txt")
    other = warroom.load(folder / "st-petersburg-smoking-room.txt")
    assert [game[-1].phase for game in (longer, shorter, other)] == ["F1908M", "F1907M", "W1902A"]
    assert [codes(game) for game in (longer, shorter, other)] == [[], [], ["DIP071"]]
    assert list(shorter) == list(longer)[: len(shorter)]


def test_the_shared_cases():
    game = warroom.load(shared("cases/sites/backstabbr-retreat.txt"), strict=True)
    assert game.turns[2].orders["RUSSIA"] == ("F RUM R SEV",)
    page = warroom.load(shared("cases/sites/backstabbr-page.html"), strict=True)
    assert (list(page), len(page.turns[0].orders["RUSSIA"])) == ([diplomacy.start()], 4)


# Saved pages


def save(pages, folder):
    for number, page in enumerate(reversed(pages)):
        (folder / f"page {number}.html").write_text(page)
    return folder


@pytest.mark.parametrize("format", [None, "backstabbr", "backstabbr-page"])
def test_a_page_is_its_season(format):
    for name, page in backstabbr_html_pages(demo()).items():
        game = warroom.loads(page, format=format, strict=True)
        own = [p for p in demo() if name == f"{p.phase.year}_{p.phase.season.lower()}"]
        assert (list(game), codes(game), game.id) == (own, [], "Our game")
        assert any(game.turns[0].orders.values())


def test_a_page_with_orders_that_are_not_played_yet():
    orders = {"France": {"Bre": {"type": "MOVE", "to": "Mid"}}}
    game = warroom.loads(backstabbr_page(diplomacy.start(), orders), strict=True)
    (turn,) = game.turns
    assert (turn.orders, turn.results) == ({"FRANCE": ("F BRE - MAO",)}, {})


def test_a_page_that_waits_for_retreats():
    orders = backstabbr_pages(demo())["1902_fall"]["orders"]
    for by_province in orders.values():
        for order in by_province.values():
            order.get("retreat", {}).pop("result", None)
    game = warroom.loads(backstabbr_page(demo().at("F1902M"), orders), strict=True)
    assert (game[-1], game.turns[-1].results) == (demo().at("F1902R"), {})

    page = backstabbr_page(demo().at("F1902M"), {})
    with pytest.raises(warroom.ReadError, match="waiting to retreat"):
        warroom.loads(page.replace("retreatOptions = {}", 'retreatOptions = {"Ber": ["Sil"]}'))


def test_the_season_may_be_only_in_the_title():
    page = backstabbr_page(demo()[1], None, "Tom &amp; Jerry's (II)")
    game = warroom.loads(page.replace("history_current", "other"), strict=True)
    assert (list(game), game.id) == ([demo()[1]], "Tom & Jerry's (II)")


def test_a_folder_of_pages_is_a_game(tmp_path):
    pages = list(backstabbr_html_pages(demo()).values())
    before_the_deadline = backstabbr_page(demo()[1], {})
    save([*pages, pages[0], before_the_deadline, "<p>Some other page</p>"], tmp_path)
    game = warroom.load(tmp_path, strict=True)
    assert (list(game), codes(game), game.id) == (list(demo()), [], "Our game")


def test_a_folder_with_the_pages_of_two_games(tmp_path):
    pages = [backstabbr_page(demo()[0], {}, "Heron"), backstabbr_page(demo()[1], {}, "Otter")]
    games = warroom.load_all(save(pages, tmp_path), strict=True)
    assert [(game.id, game[-1].phase) for game in games] == [
        ("Heron", "S1901M"),
        ("Otter", "F1901M"),
    ]


def test_a_missing_page_is_not_bridged(tmp_path):
    pages = backstabbr_html_pages(demo())
    del pages["1902_spring"]
    game = warroom.load(save(pages.values(), tmp_path))
    assert (codes(game), list(game)) == (["DIP033"], list(demo()))
    assert not game.turns[3].orders


def test_two_different_pages_of_one_season(tmp_path):
    page = backstabbr_html_pages(demo())["1901_spring"]
    game = warroom.load(save([page, page.replace('"MOVE"', '"move"', 1)], tmp_path))
    assert codes(game) == ["DIP034"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("unitsByPlayer = {", "unitsByPlayer = {{"),
        ("unitsByPlayer", "units"),
        ('"Par"', '"Xyz"'),
        ('"MOVE"', "7"),
        ("1901", ""),
    ],
)
@pytest.mark.parametrize("line_end", [" ", "\n"])
def test_the_session_id_reaches_no_output(old, new, line_end, tmp_path):
    page = backstabbr_html_pages(demo())["1901_spring"].replace(old, new).replace("\n", line_end)
    path = save([page], tmp_path) / "page 0.html"
    commands = [["show"], ["replay"], ["check", "--format", "json"], ["convert", "--to", "json"]]
    commands += [["check", "--as", name] for name in registry.READABLE_FORMATS]
    for command in commands:
        for file in (path, tmp_path):
            assert SESSION_ID[:6] not in run(*command, file).output
    assert (run("check", path).exit_code == 0) == (old == "")


@pytest.mark.parametrize("padding", [0, 60, 90, 140])
def test_an_excerpt_hides_the_session_id(padding):
    text = f'{{"session_id": "{SESSION_ID}{"x" * padding}", "orders" {{}}}}'
    output = run("check", "-", input=text).output
    assert '"orders" {}' in output
    assert SESSION_ID[:6] not in output
    assert "xx" not in output
