"""Files as a running BBS leaves them: reused, unplayed, out of step, and cut off."""

import io
import json
import random
import re

import pytest

import warroom
from warroom import globalwar

from simulator import Habits, Simulation
from support import MAP_STYLES, WAR_LOG, run, shared, war


def rows(*arguments, input=None):
    result = run("stats", *arguments, "--format", "json", input=input)
    return json.loads(result.stdout)["records"][0]["rows"]


def with_status(data, status):
    return b"%d\r\n" % status + data.split(b"\r\n", 1)[1]


# A log with several games


@pytest.mark.parametrize("campaigns", [10_000, 5], ids=["won", "abandoned"])
@pytest.mark.parametrize("encoding", ["cp437", "utf-16"])
def test_a_reused_log_is_several_games(campaigns, encoding, tmp_path):
    games = [Simulation(1, 3).play(campaigns), Simulation(2).play(6), Simulation(3)]
    path = tmp_path / "reused"
    path.write_bytes(b"".join(game.log() for game in games).decode().encode(encoding))
    expected = [list(globalwar.loads(game.log())) for game in games]
    assert [list(game) for game in globalwar.load_all(path, strict=True)] == expected
    assert [list(game) for game in warroom.load_all(tmp_path)] == expected
    assert run("check", path).stdout == "Checked 3 records in 1 file: 0 errors, 0 warnings.\n"
    assert run("show", path, "--game", 2).stdout == run("show", "-", input=games[1].log()).stdout
    assert "--game N" in run("show", "-", input=path.read_bytes()).stderr


def test_a_later_game_keeps_the_files_line_numbers():
    text = war("B 1 | D 1 5 2") + war("B 2 | D 1 99 2")
    (found,) = json.loads(run("check", "-", "--format", "json", input=text).stdout)["diagnostics"]
    assert found["line"] == 6


@pytest.mark.parametrize(
    "lines",
    [
        "B 1 | D 1 5 2 | Sun Jul 16, 1989 10:50 pm | D 1 6 2",
        "B 1 | D 1 5 2 | On Jul 17, 1989 the sysop wrote: | B 2 | D 1 6 2",
        "B 1 | D 1 5 2 | ; Game started Sun Jul 16, 1989 | B 2",
    ],
)
def test_other_dates_do_not_begin_a_game(lines):
    assert "records" not in run("check", "-", input=war(lines)).stdout


# A log that is ahead of its data file


@pytest.mark.parametrize("seed", range(24))
def test_a_data_file_that_is_a_little_behind_gives_the_names_and_the_deal(seed):
    rng = random.Random(seed)
    habits = Habits(casualties=rng.choice(["roll", "rolls", "battle"]))
    simulation = Simulation(seed, 6, teams=seed % 3 == 0, habits=habits).play(rng.randrange(12))
    data = simulation.data()
    lines_saved = len(simulation.lines)
    simulation.play(len(simulation.history) + rng.randrange(3))
    # The call is dropped somewhere after the first move that the data file lacks.
    del simulation.lines[rng.randrange(lines_saved + 5, len(simulation.lines) + 3) :]
    simulation.lines.append("-")

    game = globalwar.loads(simulation.log()).with_data(io.BytesIO(data))
    assert [(one.code, one.severity) for one in game.check()] == [("GW008", "warning")]
    assert game[-1].players[1] == "Red"
    deal = simulation.history[0]
    assert [country.armies for country in game[0].countries] == [
        deal.armies[c] for c in range(1, 43)
    ]
    if not simulation.partners:
        assert {country.number: country.owner for country in game[0].countries} == deal.owners
    assert list(globalwar.loads(warroom.dumps(game))) == list(game)


def test_a_data_file_that_was_saved_in_the_middle_of_a_campaign():
    simulation = Simulation(1).play(3)
    data = simulation.data()
    owners, armies = simulation.history[-1]
    mover = [int(line.split()[1]) for line in simulation.lines if line.startswith("B ")][-1]
    country = next(country for country in owners if owners[country] == mover)
    simulation.lines.append(f"D 2 {country} {armies[country] + 2}")
    game = globalwar.loads(simulation.log()).with_data(io.BytesIO(data))
    assert game[-1].country(country).armies == armies[country] + 2
    assert None not in [country.armies for country in game[0].countries]


def test_stats_pairs_a_log_with_its_data_file(tmp_path):
    game = Simulation(1).play(9)
    log, data = tmp_path / "WAR01.LOG", tmp_path / "war01.dat"
    log.write_bytes(game.log())
    data.write_bytes(game.data())
    expected = run("stats", log, "--data", data).stdout
    assert "1 Red" in expected
    assert run("stats", tmp_path).stdout == run("stats", data, log).stdout == expected
    assert rows(tmp_path)[0]["name"] == "Red"

    data.write_bytes(Simulation(2).play(9).data())
    assert run("stats", tmp_path).stdout.count("Global War, after") == 2


# Games that have not begun


@pytest.mark.parametrize("rest", ["", "\x1a", ".\r\n; Good luck\r\n"])
def test_a_log_with_no_campaign_shows_the_data_files_map(rest):
    simulation = Simulation(1)
    log = f"Sun Jul 16, 1989 10:40 pm\r\n{rest}"
    (deal,) = globalwar.loads(log).with_data(io.BytesIO(simulation.data()))
    assert (deal.turn, deal.countries) == (0, globalwar.loads(simulation.data())[0].countries)
    for command in (["show"], ["stats"], ["replay"], ["check"], ["convert", "--to", "json"]):
        assert run(*command, "-", input=log).exit_code == 0


@pytest.mark.parametrize("text", ["Back on 16 July 1989", "Dear all,\nSun Jul 16, 1989 10:40 pm"])
def test_a_note_with_a_date_is_not_a_log(text):
    assert run("show", "-", input=text).exit_code == 2


@pytest.mark.parametrize(
    ("status", "wanted"), [(36, "3 to 6"), (144, "4"), (3, "6"), (0, "3 to 6"), (611045, "4 to 5")]
)
def test_a_game_that_is_waiting_for_players(status, wanted):
    data = with_status(Simulation(1, 3).data(), status)
    sentence = f"Waiting for players (3 signed up, {wanted} wanted)."
    commands = [["show", "--style", style] for style in (*MAP_STYLES, "list")]
    for command in (*commands, ["stats"], ["replay"]):
        text = run(*command, "-", input=data).stdout
        assert sentence in text
        assert "0+" not in text
    for command in (["show"], ["show", "--format", "json"], ["convert", "--to", "json"]):
        assert sentence in run("show", "-", input=run(*command, "-", input=data).stdout).stdout


@pytest.mark.parametrize("style", MAP_STYLES)
def test_no_total_is_at_least_none(style):
    log = war("B 1 | A 5 1 2 40 3 | R 5 1 40 0 | V 5 2 | B 3 | F 12 2 25")
    text = run("show", "-", "--style", style, input=log).stdout
    assert "2 has ?/?" in text
    assert "3 has 2+/?" in text
    assert not re.search(r"\b0\+", text + run("stats", "-", input=log).stdout)
    # Maps of an earlier release have `0+`.
    for saved in (text, text.replace("?/", "0+/").replace("/?", "/0+")):
        assert globalwar.loads(saved, strict=True)[0] == globalwar.loads(log)[-1]
    wrong = text.replace("3 has 2+/?", "3 has ?/?")
    assert "player 3 has 2+/?" in run("check", "-", input=wrong).output


@pytest.mark.parametrize("fits", [True, False])
def test_a_hidden_name_is_masked_in_the_text_of_a_log(tmp_path, fits):
    names = ("Zorro", "Zorro  Junior", "[Al]", "A", "12", "Violet")
    game = Simulation(1, 6).play(3)
    data = (game if fits else Simulation(2, 6)).data(hides_names=True, names=names)
    game.lines[0] = f"Zorro's {game.lines[0]}"
    game.lines += ["; A truce, ZORRO junior? 12 _zorro_ [al] Ultraviolet", "Zorro was here", "."]
    (tmp_path / "log").write_bytes(game.log())
    (tmp_path / "data").write_bytes(data)
    files = [tmp_path / "log", "--data", tmp_path / "data"]
    commands = [["replay"], ["check"], ["convert", "--to", "json"], ["convert", "--to", "csv"]]
    for command in commands:
        assert "zorro" not in run(*command, *files).output.lower()
        assert "Zorro was here" in run(*command, *files, "--names").output
    assert "A truce, (hidden)? 12 _(hidden)_ (hidden) Ultraviolet" in run("replay", *files).stdout


@pytest.mark.parametrize(("status", "name"), [(611001, "Red"), (611101, None), (611102, "Red")])
def test_a_status_of_six_digits(status, name):
    game = globalwar.loads(with_status(Simulation(1).data(), status), strict=True)
    assert game[0].players[1] == name


# Dropped calls and clocks


@pytest.mark.parametrize(
    "redial", ["- | B 1 | +", "- | + | B 1", "- | . | B 1", "- | B 1 | + | - | B 1 | +", "- | +"]
)
@pytest.mark.parametrize("rest", ["R 5 1 38 0 | V 5 6", "A 5 1 2 38 7 | R 38 0 5 1 | V 5 6"])
def test_a_fight_that_is_resumed_is_one_battle(redial, rest):
    beginning = "B 1 | D 5 38 8 | A 5 2 2 38 8 | R 5 1 38 1"
    one, two = rows("-", input=war(f"{beginning} | {redial} | {rest}"))
    assert (one["battles"], one["conquests"], one["kills"], two["losses"]) == (1, 1, 2, 2)
    assert one["luck"] == rows("-", input=war(f"{beginning} | {rest}"))[0]["luck"]


@pytest.mark.parametrize(
    ("time", "severity"), [("1:10", "warning"), ("12:50", "warning"), ("12:49", "error")]
)
def test_the_clock_may_go_back_an_hour(time, severity):
    log = war(f"B 1 Sun Oct 29, 1989 1:50 am | B 2 Sun Oct 29, 1989 {time} am")
    assert [(one.code, one.severity) for one in globalwar.loads(log).check()] == [
        ("GW026", severity)
    ]


# Words


def test_since_my_turn_has_dates_and_failed_attacks():
    log = war(
        "B 1 | D 3 5 4 | B 2 Mon Jul 17, 1989 9:00 pm | A 5 4 1 38 9 | R 5 1 38 5"
        " | B 3 Tue Jul 18, 1989 8:00 am | A 5 3 1 25 2 | A 6 1 2 41 5 | R 6 1 41 0 | V 6 3"
    )
    text = " ".join(run("diff", "-", "--from", "p1", input=log).stdout.split())
    assert (
        "Campaign 1: Player 1, Sun Jul 16, 1989 10:42 pm Campaign 3: Player 3, Tue Jul 18" in text
    )
    assert (
        "Attacks on Player 1 Mon Jul 17, 1989 9:00 pm: Player 2 attacked Brazil from Venezuela and "
        "failed, killing 1 and losing 5. Tue Jul 18, 1989 8:00 am: Player 3 attacked Brazil from "
        "W. Africa and failed, killing 0 and losing 0. Attacks on Player 2"
    ) in text
    data = json.loads(run("diff", "-", "--from", "p2", "--format", "json", input=log).stdout)
    assert (data["from_date"], len(data["attacks"])) == ("Mon Jul 17, 1989 9:00 pm", 2)
    assert data["attacks"][1] == {
        "turn": 3, "date": "Tue Jul 18, 1989 8:00 am", "attacker": 3, "defender": 2,
        "source": "W. U.S.", "target": "Mexico", "conquered": True, "kills": 1, "losses": 0,
    }  # fmt: skip
    assert "Nobody attacked Player 3." in run("diff", "-", "--from", "p3", input=log).stdout


def test_attacks_are_listed_from_an_earlier_file_of_the_same_game_only(tmp_path):
    (tmp_path / "later").write_bytes(Simulation(1).play(9).log())

    def attacks(*arguments, input=None):
        return json.loads(run("diff", *arguments, "--format", "json", input=input).stdout)[
            "attacks"
        ]

    expected = attacks(tmp_path / "later", "--from", 6)
    assert expected
    earlier = Simulation(1).play(6)
    assert attacks("-", tmp_path / "later", input=earlier.log()) == expected
    assert attacks("-", tmp_path / "later", input=earlier.data()) == expected
    assert attacks("-", tmp_path / "later", input=Simulation(2).play(6).log()) is None


@pytest.mark.parametrize("command", [["replay"], ["show", "--style", "list"], ["stats"], ["diff"]])
def test_unknown_armies_are_not_called_zero(command):
    text = run(*command, "-", input=war("B 2 | F 12 2 25")).stdout
    assert text
    assert not re.search(r"at least 0|\b0\+", text)


@pytest.mark.parametrize(
    ("name", "country"),
    [
        ("Congo", "Zaire"),
        ("middle east", "Iran"),
        ("Great Br", "France"),
        ("Gre", "Greenland"),
        ("Ind", "India"),
    ],
)
def test_risks_names_find_their_countries(name, country):
    assert globalwar.load(WAR_LOG)[0].country(name).name == country


def test_every_name_of_risks_finds_its_country():
    position = globalwar.load(WAR_LOG)[0]
    for line in shared("data/globalwar/countries.tsv").read_text().splitlines()[1:]:
        number, *_, name, _ = line.split("\t")
        assert position.country(name).number == int(number)


def test_the_shared_cases():
    cases = shared("cases/globalwar")
    assert run("check", cases).stdout.endswith("16 files: 0 errors, 1 warning.\n")
    assert [game[-1].winner for game in globalwar.load_all(cases / "REUSED.LOG")] == [1, None]
    ahead = globalwar.load(cases / "ahead/WAR04.LOG").with_data(cases / "ahead/WAR04.DAT")
    assert (ahead[0].players[2], "?" in ahead[0].draw().split("Key:")[1].partition("\n")[2]) == (
        "Sysop",
        False,
    )
    assert [rows(cases / "REDIAL.LOG")[0][key] for key in ("conquests", "kills")] == [1, 2]


# Names that end with a full stop


def test_a_sentence_ends_with_one_full_stop():
    log = war("B 1 | F 28 2 11")
    assert "with 2 armies from E. U.S.\n" in run("replay", "-", input=log).stdout
    assert ".." not in run("show", "-", "--style", "list", "--around", "Mex", input=log).stdout


def test_the_dots_in_a_players_name_are_kept():
    data = Simulation(1).play(3).data(names=["Wait...", *"BCDEF"])
    assert "Wait... holds" in run("show", "-", "--style", "list", input=data).stdout
