"""What a log determines, and what it contradicts.

Countries: 4 Argentina, 5 Brazil, 6 Mexico, 25 W. Africa, 29 Peru, 38 Venezuela.
"""

import pickle

import pytest

import warroom

from support import WAR_LOG, run, war

# Player 1 holds Brazil with 9 and Argentina with 2; player 2 holds Peru with 3; there are no teams.
OPENING = "B 1 | D 1 4 2 | A 29 3 2 5 9"
TEAM = "B 4 | A 6 1 2 38 7 | B 1 | A 29 3 2 5 9 | T 5 9 38 7"


def history(lines, country):
    """The owner and the armies of one country in each position of a log."""
    return [position.country(country)[3:] for position in warroom.loads(war(lines))]


def test_a_count_seen_late_fixes_the_deal():
    lines = "B 1 | F 5 2 4 | B 2 | B 1 | D 3 5 9"
    assert history(lines, "Brazil") == [(1, 4), (1, 6), (1, 6), (1, 9)]
    assert history(lines, "Argentina") == [(1, None)] * 4
    assert history(lines, "Peru") == [(None, None)] * 4


def test_with_no_casualties_logged_the_attackers_count_waits_for_its_next_statement():
    lines = f"{OPENING} | V 29 4 | B 2"
    assert history(lines, "Brazil") == [(1, 9), (1, None), (1, None)]
    assert history(lines, "Peru") == [(2, 3), (1, 4), (1, 4)]
    assert history(f"{lines} | B 1 | D 1 5 4", "Brazil") == [(1, 9), (1, 3), (1, 3), (1, 4)]
    assert "kills 3, loses ?," in run("replay", "-", input=war(lines)).stdout
    assert "kills 3, loses 2," in run("replay", "-", input=war(f"{lines} | B 1 | D 1 5 4")).stdout


def test_a_win_by_surrender_is_the_victors_and_settles_every_owner():
    game = warroom.loads(war(f"{OPENING} | B 2 | K 2 1 0 29 3 | W"), strict=True)
    assert [position.winner for position in game] == [None, None, 1]
    assert {country.owner for country in game[0].countries if country.name != "Peru"} == {1}
    assert game[-1].as_dict()["player_count"] == 2


def test_the_number_of_players_is_unknown_while_a_country_could_be_a_strangers():
    position = warroom.loads(war(OPENING))[-1]
    assert (list(position.players), position.as_dict()["player_count"]) == ([1, 2], None)
    assert "A normal game is assumed" in str(position)


def test_a_deployment_in_a_team_game_proves_only_the_team():
    lines = f"{TEAM} | D 1 4 2"
    assert history(lines, "Argentina")[0] == (None, 1)
    assert history(f"{lines} | B 2 | A 4 2 4 29 3", "Argentina")[0] == (4, 1)
    assert warroom.loads(war(lines))[-1].teams == ((1, 4),)


def test_a_gift_to_an_unknown_partner():
    assert history("B 1 | G 5 2", "Brazil") == [(1, 2), (None, 2)]
    assert history("B 1 | G 5 2 | B 3 | A 5 2 6 4 9", "Brazil")[1] == (6, 2)


def test_teams_are_assumed_where_only_they_make_sense():
    game = warroom.loads(war("B 4 | A 6 1 2 38 7 | B 1 | D 1 38 8"))
    assert game[-1].teams == ((1, 4),)
    assert [(found.code, found.severity, found.line) for found in game.check()] == [
        ("GW024", "warning", 5)
    ]
    assert "A team game is assumed" in str(game[-1])


@pytest.mark.parametrize("command", ["B 1 | P 1", "B 1 | P 4", "B 4 | P 1", "P 1 | B 1"])
def test_after_a_command_the_countries_show_whose_forces_move(command):
    lines = f"{TEAM} | B 2 | {command} | A 29 3 2 5 9 | R 29 3 5 0 | V 29 4"
    assert warroom.loads(war(lines)).check() == ()
    assert history(lines, "Peru")[-1] == (4, 4)


def test_a_later_count_corrects_a_trade_with_one_warning():
    lines = f"{TEAM} | B 2 | B 1 | D 1 38 10"
    assert history(TEAM, "Venezuela")[-1] == (1, 7)
    assert history(lines, "Venezuela")[2:] == [(1, 9), (1, 9), (1, 10)]
    assert history(lines, "Brazil")[-1] == (4, 7)
    findings = warroom.loads(war(f"{lines} | D 1 5 8")).check()
    assert [(found.code, found.severity, found.line) for found in findings] == [
        ("GW020", "warning", 9)
    ]


@pytest.mark.parametrize(
    ("mistake", "after", "code", "words"),
    [
        ("D 1 5 12", "D 1 5 13", "GW010", "12 armies here, but the moves since line 4 leave 10"),
        ("D 1 5 12", "D 1 5 11", "GW010", "leave 10"),
        ("D 1 5 2", "F 4 8 5 | D 1 5 3 | D 1 4 11", "GW010", "leave 10"),
        ("V 29 4 | D 1 5 9", "D 1 5 10", "GW010", "at most 6"),
        ("F 38 5 5 | D 1 38 3", "D 1 38 4", "GW010", "at least 6"),
        ("F 4 1 5 | D 1 4 6", "D 1 5 7", "GW010", "leave 4"),
        ("A 4 2 1 5 9", "R 4 1 5 1 | A 4 1 1 5 8", "GW015", "attacks Argentina, their own"),
        ("A 4 2 3 5 9", "D 1 4 3", "GW015", "their own"),
        ("A 38 1 3 29 3", "B 2 | D 1 29 4", "GW011", "attacks from Peru, which Player 2 holds"),
        ("D 1 29 4", "D 1 29 5", "GW011", "deploys on Peru"),
        ("F 29 1 5", "B 2 | D 1 29 5", "GW011", "fortifies Peru"),
        ("A 29 3 3 5 9", "A 29 3 2 5 9", "GW011", "Player 3 defends Peru, which Player 2 holds"),
        ("R 29 4 5 0", "V 29 3 | D 1 5 7", "GW013", "Peru loses 4 armies, but has 3"),
        ("R 5 10 29 0", "D 1 5 8", "GW013", "Brazil loses 10"),
        ("R 38 1 5 1", "A 29 2 2 5 8", "GW012", "follow no attack"),
        ("V 38 3", "D 1 5 5", "GW012", "conquest of Venezuela"),
        ("R 29 3 5 0 | V 29 10", "D 1 5 7 | D 1 29 4", "GW014", "moves 10 armies, but has 9"),
        ("F 5 3 4", "D 1 5 11 | D 1 4 2", "GW014", "Argentina moves 3"),
        ("E 2", "B 2 | D 1 29 4", "GW016", "Player 2 holds Peru"),
        ("B 2 | K 2 1 0 38 1", "B 1 | D 1 29 4", "GW016", "holds Peru too"),
        ("C 6", "B 2 | D 1 29 4", "GW017", "conquers S. America, but Player 2 holds Peru"),
        ("W", "B 2 | D 1 29 4", "GW023", "Player 1 wins, but"),
        ("V 29 3 | E 2 | B 2", "D 1 38 4 | B 2", "GW018", "left the game on line 6"),
        ("B 2 | K 2 1 0 29 3 | D 1 38 4", "D 1 6 4", "GW018", "Player 2 plays"),
        ("B 2 | K 2 1 0 29 3 | B 1 | A 38 1 2 5 9", "B 2", "GW018", "Player 2 defends"),
        ("V 29 3 | W | B 3", "D 1 38 4", "GW018", "won on line 6"),
        ("B 2 Sun Jul 16, 1989 9:41 pm", "B 1", "GW026", "before the one on line 2"),
        ("T 5 9 38 1 | B 2 | P 1", "D 1 5 10", "GW021", "Player 1 is not a partner of Player 2"),
    ],
)  # fmt: skip
def test_one_cause_gives_one_report(mistake, after, code, words):
    (found,) = warroom.loads(war(f"{OPENING} | {mistake} | {after}")).check()
    assert (found.code, found.severity, found.line) == (code, "error", 5 + mistake.count("|"))
    assert words in found.message


@pytest.mark.parametrize(
    ("unreadable", "contradiction", "code"),
    [
        # The line names Brazil, so it may have changed it by any number.
        ("Z 5", "D 1 5 50", "GW010"),
        # The line has a 70, so some country may have gained that many.
        ("D 70 x 99", "D 1 5 80", "GW010"),
        # The line lost its numbers, so some country may have gained any number.
        ("F x", "D 1 5 50", "GW010"),
        # The line was a move, so some country may have more armies to move than it seems to.
        ("D 70 x 99", "F 4 30 5", "GW014"),
    ],
)
def test_an_error_suppresses_a_wrong_count_only_until_the_count_is_stated(
    unreadable, contradiction, code
):
    def later_reports(lines):
        first, *later = warroom.loads(war(f"B 1 | D 1 5 9 | {unreadable} | {lines}")).check()
        assert first.line == 4
        return [(found.code, found.line) for found in later]

    assert later_reports(contradiction) == []
    # This line shows that Brazil still has its 9 armies, so the unreadable line did not change it.
    assert later_reports(f"D 0 5 9 | {contradiction}") == [(code, 6)]


def test_a_wrong_player_is_one_report_once_the_owners_are_known():
    lines = WAR_LOG.read_text().replace("\x1a", "").splitlines()
    starts = [index for index, line in enumerate(lines) if line.startswith("B")]
    for index in starts[-5:]:
        forged = [
            *lines[:index],
            f"B {int(lines[index][2]) % 4 + 1}{lines[index][3:]}",
            *lines[index + 1 :],
        ]
        assert [found.line > index for found in warroom.loads("\n".join(forged)).check()] == [True]


def test_a_move_before_any_campaign():
    game = warroom.loads(war("D 1 5 9 | D 1 4 9 | B 1 | D 1 5 10"))
    assert [(found.code, found.line) for found in game.check()] == [("GW022", 2)]
    assert [position.country(5).armies for position in game] == [8, 10]


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("A 19 1 2 5 9 | A 19 1 2 5 9", "GW025"),
        ("F 5 2 4", "GW019"),
        ("B 2 noon | B 1 dusk", "GW005"),
    ],
)
def test_what_is_only_inferred_is_a_warning(lines, code):
    (found,) = warroom.loads(war(f"{OPENING} | {lines}")).check()
    assert (found.code, found.severity, found.line) == (code, "warning", 5)


def test_what_is_unknown_is_not_checked():
    lines = f"{OPENING} | D 500 5 509 | F 19 3 5 | S 4 | A 29 3 2 5 506 | B 1 | B 1 | + | O 9"
    assert warroom.loads(war(lines)).check() == ()


def test_a_contradiction_leaves_the_count_unknown_until_a_later_one_decides():
    lines = f"{OPENING} | D 1 5 12 | B 1"
    assert history(lines, "Brazil") == [(1, 9), (1, None), (1, None)]
    assert history(f"{lines} | D 1 5 11", "Brazil")[1] == (1, 10)
    assert history(f"{lines} | D 1 5 13", "Brazil")[1] == (1, 12)
    shown, checked = (run(command, "-", input=war(lines)) for command in ("show", "check"))
    assert (shown.exit_code, checked.exit_code) == (0, 1)
    assert "warning[GW009]" in shown.stderr


@pytest.mark.parametrize(
    "date", ["Sun Jul 16 22:41:00 1989", "16 JULY 1989 22:41", "1989-07-15", "07/15/89 11:00 pm"]
)
def test_other_spellings_of_a_date(date):
    assert [found.code for found in warroom.loads(war(f"B 1 | B 2 {date}")).check()] == ["GW026"]


def test_moments():
    game = warroom.loads(war(f"{OPENING} | B 2 | B 1 | B 3"))
    assert [game.at(when).turn for when in ("start", 0, "2", "player 1", "p2", "end")] == [
        0,
        0,
        2,
        3,
        2,
        4,
    ]
    assert pickle.loads(pickle.dumps(game[1])) == game[1] != game[2]
    assert len({*game, *game}) == 5
    for when in (5, -1, "F1901M", "p5"):
        with pytest.raises(warroom.WarroomError, match="0 to 4"):
            game.at(when)


@pytest.mark.parametrize(
    ("lines", "brazil", "peru"),
    [
        ("R 29 3 5 0 | V 29", (1, None), (None, None)),
        ("R 29 3 5 0 | V 43 3 | B 2 | A 29 3 1 38 5", (1, None), (1, 3)),
        ("R 29 3 5 0 | Z 29 3 | B 2 | A 29 3 1 38 5 | A 5 6 1 38 5", (1, 6), (1, 3)),
        ("F 4 3x 5", (1, None), (2, 3)),
        ("F 4 3 x | B 1 | D 1 5 7", (1, 6), (2, 3)),
    ],
)
def test_what_an_unreadable_move_touched_is_unknown_until_it_is_stated(lines, brazil, peru):
    game = warroom.loads(war(f"{OPENING} | {lines}"))
    assert len(game.check()) == 1
    assert (game[1].country("Brazil")[3:], game[1].country("Peru")[3:]) == (brazil, peru)


@pytest.mark.parametrize(
    "lines",
    ["R 29 3 5 0 | B 2", "A 38 1 2 6 1", "R 29 0 5 9", "V 29 0", "R 29 3 5 0 | A 38 1 2 5 9"],
)
def test_a_country_with_no_army_is_a_warning(lines):
    (found,) = warroom.loads(war(f"{OPENING} | {lines}")).check()
    assert (found.code, found.severity, found.line) == ("GW019", "warning", 5)


def test_an_attack_is_finished_only_by_its_own_player():
    assert warroom.loads(war(f"{OPENING} | - | B 1 | + | R 29 3 5 1 | V 29 3")).check() == ()
    (found,) = warroom.loads(war(f"{OPENING} | B 3 | R 29 3 5 1 | V 29 3")).check()
    assert (found.code, found.line) == ("GW012", 6)


def test_midnight_is_a_time_and_a_bare_date_is_any():
    assert len(warroom.loads(war("B 1 | B 2 Sun Jul 16, 1989 12:00 am")).check()) == 1
    assert warroom.loads(war("B 1 | B 2 Sun Jul 16, 1989")).check() == ()
