"""Odds, luck, statistics and differences."""

import csv
import io
import json
import statistics
from fractions import Fraction

import pytest

import warroom
from warroom import globalwar
from warroom.globalwar.model.dice import expected_kills
from warroom.globalwar.reports.battles import Battle, with_battles

from simulator import Habits, Simulation
from support import WAR_DAT, WAR_LOG, run, shared, war

GAME = war(
    "B 1 | S 4 | D 4 5 9 | A 29 3 2 5 9 | R 29 2 5 0 | - | + | A 29 1 2 5 9 | R 5 1 29 0"
    " | R 5 0 29 1 | V 29 4 | C 6 | B 3 | A 5 4 1 25 4 | R 5 0 25 2"
    " | B 1 | A 6 1 2 38 3 | V 6 1 | E 2 | O 3"
)


def test_odds_agree_with_the_published_table():
    with shared("data/globalwar/osborne2003-table3.tsv").open() as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    ours = [
        [str(a), *(f"{globalwar.odds(a, d).win:.3f}" for d in range(1, 11))] for a in range(1, 11)
    ]
    assert ours == rows


def test_odds_worked_by_hand():
    one, two = Fraction(15, 36), Fraction(125, 216)
    win = two + (1 - two) * one
    assert globalwar.odds(2, 1) == pytest.approx((2, 1, win, (1 - two) * (2 - one), win))
    assert globalwar.odds(1, 2).win == pytest.approx(Fraction(55, 216) * one)


def test_the_odds_command():
    assert json.loads(run("globalwar", "odds", 5, 5, "--format", "json").stdout)[
        "win"
    ] == pytest.approx(0.5062, abs=1e-4)
    assert "wins 99.89%" in run("globalwar", "odds", 1000, 1000).stdout
    assert "over 99.99%" in run("globalwar", "odds", 100, 1).stdout
    for armies, words in ((1001, "past a limit"), (0, "1 or more")):
        result = run("globalwar", "odds", 5, armies)
        assert result.exit_code == 2
        assert words in result.stderr


def test_expected_kills():
    three_on_two, three_on_one = (2 * 2890 + 2611) / 7776, 855 / 1296
    assert expected_kills(9, 5, 1, 1) == pytest.approx(three_on_two)
    assert expected_kills(9, 1, 2, 1) == pytest.approx(3 * three_on_one)
    assert expected_kills(900, 500, 301, 399) == pytest.approx(350 * three_on_two)
    assert expected_kills(9, 5, 1, 0) == pytest.approx(three_on_two / 2)


@pytest.mark.parametrize("casualties", ["roll", "battle"])
def test_fair_dice_bring_no_luck_on_average(casualties):
    game = warroom.loads(Simulation(3, habits=Habits(casualties)).play(900, is_endless=True).log())
    luck = [one.luck for one in with_battles(game.events, {}) if isinstance(one, Battle)]
    assert abs(statistics.mean(luck)) < 3 * statistics.stdev(luck) / len(luck) ** 0.5


def test_the_figures_of_a_short_game():
    (record,) = json.loads(run("stats", "-", "--format", "json", input=GAME).stdout)["records"]
    one, two, three = record["rows"]
    luck = (2 - 8391 / 7776) + (1 - 2 * 855 / 1296) + 8391 / 7776
    assert one == {
        "player": 1, "name": None, "partner": None, "fate": None, "countries": None, "armies": None,
        "campaigns": 2, "battles": 2, "conquests": 2, "kills": 6, "losses": 1,
        "luck": round(luck, 2), "uncounted": 1, "eliminations": 1, "continents_taken": 1,
        "sets_cashed": 1, "set_armies": 4, "commendations_captured": 3, "dropped_connections": 1,
        "commendations_held": None,
        "attack_luck": round(luck - 8391 / 7776, 2), "defence_luck": round(8391 / 7776, 2),
        "deployed": 4, "deployed_per_campaign": 2,
    }  # fmt: skip
    assert (two["fate"], two["losses"], three["luck"]) == ("eliminated", 4, -1.08)
    assert record["fights"][0] == {"player": 1, "opponent": 2, "battles": 2, "kills": 4}
    assert record["continents"] == [{"continent": "S. America", "player": 1, "campaigns": 3}]
    text = run("stats", "-", input=GAME).stdout
    assert "Risk's dice are assumed" in text
    assert "unknown in 1 battle," in text


def test_the_chart():
    assert (
        """
Countries
 5 |         1
 4 |   1  1
 3 |1
 2 |2
 1 |3  *  *  3
   +----------
    0 campaign 3
"""
        in run("stats", "-", input=GAME).stdout
    )


def test_a_long_games_report_fits_80_columns():
    log = Simulation(1, teams=True).play(700, is_endless=True).log()
    assert max(map(len, run("stats", "-", input=log).stdout.splitlines())) < 80


def test_a_league(tmp_path):
    games = [Simulation(seed, 3).play() for seed in range(4)]
    for number, game in enumerate(games):
        (tmp_path / f"WAR{number}.LOG").write_bytes(game.log())
        data = games[number if number else 1].data().replace(b"Red", b"Red" + b"x" * 60)
        (tmp_path / f"war{number}.dat").write_bytes(data)
    text = run("stats", tmp_path, "--jobs", 2).stdout
    assert text.startswith("Global War league: 4 games, 4 of them finished")
    assert max(map(len, text.splitlines())) < 80
    rows = json.loads(run("stats", tmp_path, "--format", "json").stdout)["league"]
    named = games[1:] if games[0].winners != games[1].winners else games
    (blue,) = (row for row in rows if row["name"] == "Blue")
    assert (blue["games"], blue["won"]) == (len(named), sum(game.winners == [2] for game in named))
    assert [row["won"] for row in rows] == sorted((row["won"] for row in rows), reverse=True)
    assert sum(row["kills"] - row["losses"] for row in rows) == 0
    assert (
        len(list(csv.DictReader(io.StringIO(run("stats", tmp_path, "--format", "csv").stdout))))
        == 24
    )


def test_what_happened_since_my_last_turn():
    text = run("diff", "-", "--from", "player 3", input=GAME).stdout
    assert text.startswith("From campaign 2 to campaign 3")
    assert "Gained Mexico from Player 2 (armies 1 to 1)." in text
    assert "Venezuela: armies 3 to ?." in text
    data = json.loads(run("diff", "-", "--format", "json", input=GAME).stdout)
    assert data["countries"][0] == {
        "number": 6, "name": "Mexico",
        "owner": {"from": 2, "to": 1}, "armies": {"from": 1, "to": 1},
    }  # fmt: skip


def test_one_players_part_of_the_story():
    text = run(
        "replay", WAR_LOG, "--data", WAR_DAT, "--player", "gold", "--from", 5, "--to", 12
    ).stdout
    titles = [
        line.split(",")[0].split() for line in text.splitlines() if line.startswith("Campaign")
    ]
    assert titles
    assert all(5 <= int(turn[:-1]) <= 12 and name == "Gold" for _, turn, name in titles)
    assert (
        "did you mean Gold?" in run("replay", WAR_LOG, "--data", WAR_DAT, "--player", "Golf").stderr
    )


def test_what_a_data_file_only_reveals_is_not_a_change(tmp_path):
    game = Simulation(5).play(1)
    (tmp_path / "data").write_bytes(game.data())
    text = run("diff", "-", tmp_path / "data", input=game.log()).stdout
    assert "Nothing is known to have changed.\nNot fully known before" in text
    assert "Gained" not in text


def test_a_league_has_the_names_of_games_whose_teams_do_not_show_yet(tmp_path):
    for seed in range(12):
        game = Simulation(seed, teams=True, habits=Habits(team_tokens=False)).play(3)
        (tmp_path / f"{seed}.log").write_bytes(game.log())
        (tmp_path / f"{seed}.dat").write_bytes(game.data())
    assert "Player 1" not in run("stats", tmp_path).stdout


def test_a_teams_totals_are_those_of_its_partners():
    game = Simulation(4, teams=True).play(60)
    (record,) = json.loads(run("stats", "-", "--format", "json", input=game.log()).stdout)[
        "records"
    ]
    assert len(record["teams"]) == 3
    owners, armies = game.history[-1]
    text = run("stats", "-", input=game.log()).stdout
    for team in record["teams"]:
        one, other = team["players"]
        assert game.partners[one] == other
        assert team["armies"] == sum(armies[c] for c in owners if owners[c] in (one, other))
        for key in ("kills", "deployed", "conquests"):
            assert team[key] == record["rows"][one - 1][key] + record["rows"][other - 1][key]
        assert f"\n{one} and {other} " in text
    deployed = sum(int(line.split()[1]) for line in game.lines if line.startswith("D "))
    assert sum(team["deployed"] for team in record["teams"]) == deployed


def test_empty_tables_are_left_out():
    text = run("stats", "-", input=war("B 1 | F 5 1 29")).stdout
    assert "Standing" in text
    for title in ("Team", "Armies deployed", "Fighting", "Luck", "Attacks/", "holding", "Commend"):
        assert title not in text


def test_a_crowded_chart_becomes_a_table():
    game = Simulation(2, players=6).play(30)
    text = run("stats", "-", input=game.log()).stdout
    assert "*" not in text
    header, first, *_ = text[text.index("Countries after campaign") :].splitlines()
    assert header.split()[3:] == ["0", "5", "10", "15", "20", "25", "30"]
    assert int(first.split()[-1]) == list(game.history[-1].owners.values()).count(1)


def test_a_league_leaves_out_hidden_players(tmp_path):
    for seed in range(3):
        game = Simulation(seed, 3).play(10)
        (tmp_path / f"{seed}.log").write_bytes(game.log())
        (tmp_path / f"{seed}.dat").write_bytes(game.data(hides_names=seed == 0))
    rows = json.loads(run("stats", tmp_path, "--format", "json").stdout)["league"]
    assert {row["name"]: row["games"] for row in rows} == {"Red": 2, "Blue": 2, "Green": 2}
    assert "1 game with hidden names" in run("stats", tmp_path).stdout
