"""A sysop's bulletin, its archive, and what a BBS must not find in a file."""

import base64
import gzip
import re
from collections import Counter

import pytest

from warroom import globalwar

from simulator import Simulation, write_folder
from support import COUNTRY, DEMO, MAP_STYLES, MARKUP, WAR_LOG, run, war, written

NAMES = ("Red", "Blue", "Green", "Gold", "Grey", "Violet")
AWKWARD_NAMES = [
    ("@HANGUP@", "|04Red|CL", "@X0F@1E@", "Jos\xe9 Mu\xf1oz", "\u2591\u2592\u2593ZeD", "x@"),
    ("\x01h\x01r", "\x032heart", "\x1b[2J\x1b", "a\x1ab\x0b", "%UN ^1 ~UN `4", "\x0f\x06\x07"),
    ("||0404", "@@CLS@CLS@", "!RUN.PPE", "W" * 24 + "@CLS@" * 20, "|", "@"),
]
BBS_CODE = (
    rb"[|@][^\s\x1b]|[^\s]@|%[A-Z]{2}|\^[0-9]|~[A-Z]{2}|`\S|(?m:^[!%$])|[^\r\n\x1b -~\x80-\xfe]"
)
COLOUR = rb"\x1b\[[0-9;]*m"


def save(folder, name, game, **data_options):
    (folder / f"{name}.LOG").write_bytes(game.log())
    (folder / f"{name}.DAT").write_bytes(game.data(**data_options))


def bulletin(folder, *options):
    return run("globalwar", "bulletin", folder, *options)


def league(text):
    """Each player's points, wins, eliminations and games."""
    rows = re.findall(
        r"(?m)^\d+ +(.+?) +(\d+) +(\d+) +(\d+) +(\d+) +\d+$", text.split("== League")[1]
    )
    return {name: tuple(map(int, numbers)) for name, *numbers in rows}


def true_league(games):
    won, eliminations, played = Counter(), Counter(), Counter()
    for game in games:
        played.update(game.players)
        won.update(game.winners)
        for token, *fields in map(str.split, game.lines):
            if token == "B":
                mover = int(fields[0])
            elif token == "E":
                eliminations[mover] += 1
    return {
        NAMES[p - 1]: (3 * won[p] + eliminations[p], won[p], eliminations[p], played[p])
        for p in played
    }


def screens(data):
    """The screens of a file for a BBS, which must have the form that a BBS needs."""
    *lines, last = re.sub(COLOUR, b"", data).decode("cp437").split("\r\n")
    assert (last, len(lines) % 24) == ("", 0)
    assert all(len(line) <= 79 and line.isprintable() for line in lines)
    return [lines[start : start + 24] for start in range(0, len(lines), 24)]


def everything_in(folder):
    """The text of every file, including what a replay page has packed."""
    texts = []
    for path in folder.rglob("*.*"):
        texts.append(path.read_text("cp437"))
        for packed in re.findall(r"H4sI[\w+/=\n]+", texts[-1]):
            texts.append(gzip.decompress(base64.b64decode(packed)).decode())
    return "\n".join(texts)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "out").mkdir()
    return tmp_path / "game"


@pytest.fixture
def out(folder):
    return folder.parent / "out"


def test_twenty_games_for_a_bbs(folder, out):
    games = write_folder(folder, 20)
    for name in ("WAR.CFG", "ERROR.LOG", "SCORES.DAT", "WAR.EXE", "WAR55.REC"):
        (folder / name).write_bytes(b"Runtime error\0\xff")
    written(
        out / "b.asc", "globalwar", "bulletin", folder, "-o", out / "b.ans", "-o", out / "b.txt"
    )
    overview, *pages, last = screens((out / "b.asc").read_bytes())
    assert screens((out / "b.ans").read_bytes()) == [overview, *pages, last]
    assert b"\x1b" not in (out / "b.asc").read_bytes()
    assert (out / "b.txt").read_text().split() == (out / "b.asc").read_text().split()

    assert len(pages) == 20
    for number, (game, page) in enumerate(zip(games, pages, strict=True), 1):
        assert page[0].startswith(f"== WAR{number:02}: {'Won' if game.winners else 'Running'}")
        _, mover, date = [line for line in game.lines if line[0] == "B"][-1].split(" ", 2)
        assert page[2] == f"Last move: {date}, by {NAMES[int(mover) - 1]}"
        owners, armies = game.history[-1]
        assert sorted(re.findall(r"\d=\d+", "\n".join(page))) == sorted(
            f"{owners[c]}={armies[c]}" for c in owners
        )
        sides = Counter(min(owner, game.partners.get(owner, owner)) for owner in owners.values())
        (first, most), *others = sides.most_common()
        if not others or most > others[0][1]:
            assert NAMES[first - 1] in page[1]
    table = league("\n".join(last))
    assert table == true_league(games)
    assert list(table.values()) == sorted(table.values(), key=lambda row: row[:2], reverse=True)
    assert "Points: 3 for a win" in "\n".join(last)


def test_a_long_league_has_its_header_on_each_screen(folder, out):
    for number in range(23):
        names = [f"{'Caller ' * 3}{number} {seat}" for seat in range(6)]
        save(folder, f"WAR{number}", Simulation(number, 3), names=names)
    pages = screens(written(out / "b.asc", "globalwar", "bulletin", folder).read_bytes())
    assert all(page[0].startswith("== ") for page in pages)
    assert (
        len(set(re.findall(r"(?m)^1 +(Caller.*?)  ", "\n".join(map("\n".join, pages[-4:]))))) >= 30
    )
    names = re.findall(r"== (WAR\d+)", bulletin(folder).stdout)
    assert names == [f"WAR{number}" for number in range(23)]


def test_the_map_in_the_index_reads_back(folder, out):
    save(folder, "WAR01", Simulation(1).play(3))
    index = written(out / "index.html", "globalwar", "bulletin", folder)
    assert run("check", index).stdout == "Checked 1 file: 0 errors, 0 warnings.\n"


def test_the_index_links_to_each_games_latest_campaign(folder, out):
    save(folder, "WAR01", Simulation(1).play(3), names=(MARKUP, *NAMES[1:]))
    save(folder, "a b#", Simulation(2).play(2))
    (folder / "WAR03.DAT").write_bytes(b"36" + Simulation(3, 3).data()[1:])
    index = written(out / "my index.html", "globalwar", "bulletin", folder).read_text()
    links = re.findall(r'href="([^#"]+)#(\w+)"', index)
    assert links == [("my%20index-a_b_.html", "2"), ("my%20index-war01.html", "3")]
    assert sorted(path.name for path in out.iterdir()) == [
        "my index-a_b_.html",
        "my index-war01.html",
        "my index.html",
    ]
    assert "Waiting for players (3 signed up, 3 to 6 wanted)" in index
    assert "<img" not in index
    assert "&lt;img" in index


@pytest.mark.parametrize(
    ("log", "data", "words"),
    [
        (b"\0\xff" * 50, b"", "damaged  (its files cannot be read)"),
        (b"", None, "Leader: "),
        (None, b"1\r\n", "Player 1"),
        (Simulation(9).play(20).log(), None, "Red"),
        (Simulation(2).play(8).log().replace(b"\nD ", b"\nD x", 1), None, "Red"),
    ],
    ids=["both", "empty log", "short data", "another log", "one line"],
)
def test_a_damaged_game_is_reported_and_the_others_stay(folder, out, log, data, words):
    save(folder, "WAR01", Simulation(1).play(8))
    save(folder, "WAR02", Simulation(2).play(8))
    before = bulletin(folder).stdout
    for name, content in (("WAR02.LOG", log), ("WAR02.DAT", data)):
        if content is not None:
            (folder / name).write_bytes(content)
    result = bulletin(folder, "-o", out / "b.txt")
    text = (out / "b.txt").read_text()
    assert (result.exit_code, "WAR02" in result.stderr, "WAR01" in result.stderr) == (
        1,
        True,
        False,
    )
    assert before[before.index("== WAR01") : before.index("== WAR02")] in text
    assert "damaged" in text
    assert words in (text.partition("== WAR02")[2].partition("== League")[0] or text)


def test_a_page_is_drawn_again_only_if_it_would_change(folder, out):
    games = {"WAR01": Simulation(1).play(1), "WAR02": Simulation(2).play(1)}
    for name, game in games.items():
        save(folder, name, game)

    def drawn():
        before = {path: path.stat().st_ino for path in out.iterdir()}
        written(out / "b.html", "globalwar", "bulletin", folder)
        pages = sorted(out.glob("b-*"))
        return [path.stem for path in pages if path.stat().st_ino != before.get(path)]

    assert drawn() == ["b-war01", "b-war02"]
    assert drawn() == []
    save(folder, "WAR02", games["WAR02"].play(2))
    assert drawn() == ["b-war02"]
    save(folder, "WAR01", games["WAR01"], hides_names=True)
    assert drawn() == ["b-war01"]
    page = out / "b-war02.html"
    page.write_bytes(page.read_bytes()[:1000])
    assert drawn() == ["b-war02"]


def test_a_mismatch_says_which_file_the_bulletin_uses(folder):
    save(folder, "WAR01", Simulation(1).play(8))
    (folder / "WAR01.DAT").rename(folder / "WAR01.BAK")
    (folder / "WAR01.DAT").write_bytes(Simulation(2).play(8).data())
    assert "help: the bulletin shows the data file" in bulletin(folder).stderr
    (folder / "WAR01.BAK").rename(folder / "WAR01.REC")
    assert "help: the bulletin uses the recovery copy" in bulletin(folder).stderr


def test_the_recovery_copy_stands_in_for_a_damaged_data_file(folder):
    save(folder, "WAR01", Simulation(1).play(8))
    (folder / "WAR01.DAT").rename(folder / "war01.rec")
    (folder / "WAR01.DAT").write_bytes(b"")
    result = bulletin(folder)
    assert (result.exit_code, "1 Red" in result.stdout) == (1, True)


def test_an_empty_log_is_damage_only_once_the_game_has_begun(folder):
    (folder / "WAR01.LOG").write_bytes(b"\x1a")
    (folder / "ERROR.LOG").write_bytes(b"")
    (folder / "WAR01.DAT").write_bytes(b"36" + Simulation(1, 3).data()[1:])
    assert bulletin(folder).stderr == ""
    (folder / "WAR01.DAT").write_bytes(Simulation(1, 3).data())
    assert bulletin(folder).stderr.count("the file is empty") == 1


def test_an_empty_folder(folder):
    result = bulletin(folder)
    assert (result.exit_code, "no game" in result.stderr, "no games" in result.stdout) == (
        0,
        True,
        True,
    )


# The archive


@pytest.mark.parametrize("order", [("LOG", "DAT"), ("DAT", "LOG")])
def test_a_finished_game_counts_once_as_its_files_go(folder, out, order):
    won, running, next_game = (
        Simulation(1, 3).play(),
        Simulation(2).play(5),
        Simulation(3, 3).play(),
    )
    save(folder, "WAR01", won)
    save(folder, "WAR02", running)
    archive = out / "old" / "games"
    for gone in (None, None, *order):
        if gone:
            (folder / f"WAR01.{gone}").unlink()
        result = bulletin(folder, "--archive", archive)
        assert (result.exit_code, league(result.stdout)) == (0, true_league([won, running]))
        (copy,) = archive.iterdir()
    assert globalwar.load(copy, strict=True)[-1].players[1] == "Red"

    save(folder, "WAR01", next_game)
    assert league(bulletin(folder, "--archive", archive).stdout) == true_league(
        [won, running, next_game]
    )
    assert len(list(archive.iterdir())) == 2


def test_a_game_that_is_still_in_a_reused_log_counts_once(folder, out):
    won, next_game = Simulation(1, 3).play(), Simulation(2).play(5)
    save(folder, "WAR01", won)
    bulletin(folder, "--archive", out)
    save(folder, "WAR01", next_game)
    (folder / "WAR01.LOG").write_bytes(won.log() + next_game.log())
    assert league(bulletin(folder, "--archive", out).stdout) == true_league([won, next_game])


@pytest.mark.parametrize("campaigns", [10_000, 5], ids=["won", "running"])
@pytest.mark.parametrize("cut", [None, 0, 1], ids=["whole", "first is cut", "second is cut"])
def test_a_game_that_is_in_its_log_twice_counts_once(folder, out, campaigns, cut):
    game = Simulation(1, 3).play(campaigns)
    save(folder, "WAR01", game)
    expected = bulletin(folder).stdout
    logs = [game.log(), game.log()]
    if cut is not None:
        logs[cut] = Simulation(1, 3).play(3).log()
    (folder / "WAR01.LOG").write_bytes(b"".join(logs))
    for _ in range(2):
        result = bulletin(folder, "--archive", out)
        assert (result.exit_code, result.stdout) == (0, expected)
        assert "warning[GW027]: a game is in this log more than once" in result.stderr
    assert len(list(out.iterdir())) == len(game.winners)


def test_a_game_that_is_in_the_archive_twice_counts_once(folder, out):
    game = Simulation(1, 3).play()
    save(folder, "WAR01", game)
    bulletin(folder, "--archive", out)
    (copy,) = out.iterdir()
    (out / "WAR01.json.gz").write_bytes(gzip.compress(copy.read_bytes()))
    assert league(bulletin(folder, "--archive", out).stdout) == true_league([game])


@pytest.mark.parametrize("is_damaged_first", [True, False])
def test_a_line_that_changes_the_winner_does_not_make_another_game(folder, out, is_damaged_first):
    game = Simulation(3, 3).play()
    (winner,) = game.winners
    loser = winner % 3 + 1
    surrender = f"\nK {winner} {loser} 0\r\nW".encode()
    logs = [game.log().replace(b"\nW", surrender), game.log()]
    assert [globalwar.loads(log)[-1].winner for log in logs] == [loser, winner]
    for log in logs if is_damaged_first else reversed(logs):
        (folder / "WAR01.LOG").write_bytes(log)
        bulletin(folder, "--archive", out)
    (copy,) = out.iterdir()
    assert globalwar.load(copy)[-1].winner == winner


@pytest.mark.parametrize(
    ("line", "damaged"),
    [(b"\nE ", b"\nE x"), (b"\nE ", b"\n; "), (b"\nB ", b"\nB x"), (b"\nB 1", b"\nB 2")],
)
@pytest.mark.parametrize("is_damaged_first", [True, False])
def test_the_archive_has_one_copy_of_a_game_and_it_is_the_sound_one(
    folder, out, line, damaged, is_damaged_first
):
    game = Simulation(3, 3).play()
    save(folder, "WAR01", game)
    logs = [game.log().replace(line, damaged, 1), game.log()]
    assert logs[0] != logs[1]
    for log in logs if is_damaged_first else reversed(logs):
        (folder / "WAR01.LOG").write_bytes(log)
        result = bulletin(folder, "--archive", out)
    assert league(result.stdout) == true_league([game])
    (copy,) = out.iterdir()
    assert globalwar.load(copy).events == globalwar.loads(game.log()).events


@pytest.mark.parametrize("is_damaged_first", [True, False])
def test_a_wrong_count_in_a_data_file_does_not_make_another_game(folder, out, is_damaged_first):
    game = Simulation(3, 3).play()
    save(folder, "WAR01", game)
    lines = game.data().split(b"\r\n")
    lines[39] = b"999"
    files = [b"\r\n".join(lines), game.data()]
    for data in files if is_damaged_first else reversed(files):
        (folder / "WAR01.DAT").write_bytes(data)
        result = bulletin(folder, "--archive", out)
    assert league(result.stdout) == true_league([game])
    assert len(list(out.iterdir())) == 1


def test_a_copy_is_written_again_only_if_the_game_was_edited(folder, out):
    game = Simulation(1, 3).play()
    save(folder, "WAR01", game)
    bulletin(folder, "--archive", out)
    (copy,) = out.iterdir()
    first_file = copy.stat().st_ino
    bulletin(folder, "--archive", out)
    assert copy.stat().st_ino == first_file
    save(folder, "WAR01", game, names=("Crimson", *NAMES[1:]))
    assert "Crimson" in league(bulletin(folder, "--archive", out).stdout)
    assert globalwar.load(copy)[-1].players[1] == "Crimson"


def test_a_game_that_ends_with_no_winner_is_kept(folder, out):
    game = Simulation(1, 3).play(12)
    (folder / "WAR01.LOG").write_bytes(game.log())
    (folder / "WAR01.DAT").write_bytes(b"2" + game.data()[1:])
    for gone in (None, "WAR01.DAT", "WAR01.LOG"):
        if gone:
            (folder / gone).unlink()
        assert league(bulletin(folder, "--archive", out).stdout) == true_league([game])
        (copy,) = out.iterdir()
        # Some ways of copying a folder change the case of its names.
        copy.rename(out / copy.name.lower())


def test_an_abandoned_game_in_a_reused_log_is_not_running(folder):
    next_game = Simulation(2).play(5)
    save(folder, "WAR01", next_game)
    (folder / "WAR01.LOG").write_bytes(Simulation(1).play(5).log() + next_game.log())
    assert "2 games: 1 running, 1 ended" in bulletin(folder).stdout


def test_a_damaged_copy_is_reported(folder, out):
    save(folder, "WAR01", Simulation(1).play(5))
    (out / "WAR07_1989-07-16_00000000.json").write_text('{"game": "globalwar", "format_v')
    result = bulletin(folder, "--archive", out)
    assert (result.exit_code, "WAR07" in result.stderr, "Red" in result.stdout) == (1, True, True)


def test_hidden_names_and_passwords_are_in_no_output(folder, out):
    names = [f"Hidden{seat}" for seat in range(6)]
    game = Simulation(1, 3)
    game.play(len(Simulation(1, 3).play().history) - 2)
    save(folder, "WAR01", game, hides_names=True, names=names)
    save(folder, "WAR02", Simulation(2, 3).play())
    options = ["--archive", out / "old", *(f"-o{out}/b.{kind}" for kind in ("txt", "asc", "ans"))]

    def all_output(*more):
        return bulletin(folder, *options, *more).output + everything_in(out)

    assert not re.search("Hidden[0-9]|SECRET", all_output("-o", out / "b.html"))
    assert list(league((out / "b.txt").read_text())) != []
    assert "Player 1" not in league((out / "b.txt").read_text())
    # The log has the win, but the data file does not say yet that the game is over.
    (folder / "WAR01.LOG").write_bytes(game.play().log())
    assert not re.search("Hidden[0-9]|SECRET", all_output())

    save(folder, "WAR01", game, hides_names=True, names=names)
    assert "SECRET" not in all_output()
    for path in folder.iterdir():
        path.unlink()
    assert league(bulletin(folder, "--archive", out / "old").stdout)["Hidden0"][3] == 1


@pytest.mark.parametrize("data", ["hidden", "damaged", "open"])
def test_a_page_has_comments_only_if_the_names_are_known_to_be_open(folder, out, data):
    game = Simulation(1, 3).play(1)
    game.lines += ["; Signed, the masked one", "Signed again"]
    save(folder, "WAR01", game, hides_names=data != "open")
    if data == "damaged":
        (folder / "WAR01.DAT").write_bytes(b"101")
    bulletin(folder, "-o", out / "b.html")
    text = everything_in(out)
    assert ("Signed" in text, "(hidden)" in text) == (data == "open", data != "open")


# Codes that a BBS acts on


@pytest.mark.parametrize("names", AWKWARD_NAMES)
def test_no_code_survives_from_a_name(folder, out, names):
    save(folder, "@CLS@", Simulation(1, teams=True).play(), names=names)
    save(folder, "!WAR", Simulation(2, 6).play(4), names=names)
    paths = [written(out / name, "globalwar", "bulletin", folder) for name in ("b.asc", "b.ans")]
    game = [folder / "!WAR.LOG", "--data", folder / "!WAR.DAT"]
    paths.append(written(out / "story.ans", "replay", *game))
    for style in (*MAP_STYLES, "list"):
        paths.append(written(out / f"{style}.ans", "show", *game, "--style", style))
    for path in paths:
        data = path.read_bytes()
        assert re.findall(BBS_CODE, data) == [], path.name
        assert b"\x1b" not in re.sub(COLOUR, b"", data)
        if names == AWKWARD_NAMES[0]:
            assert "Jos\xe9 Mu\xf1oz".encode("cp437") in data
            assert b"\xb0\xb1\xb2ZeD" in data
    assert screens(paths[0].read_bytes()) == screens(paths[1].read_bytes())


def test_no_code_appears_when_a_name_is_transliterated(folder, out):
    data = Simulation(1).data().decode().replace("Red", "\uff20CLS\uff20 \uff5c04 \u5f20\u4f1f")
    (folder / "WAR01.DAT").write_text(data, "utf-8")
    saved = written(out / "b.asc", "globalwar", "bulletin", folder).read_bytes()
    assert (re.findall(BBS_CODE, saved), b"ZhangWei" in saved) == ([], True)


def test_the_names_on_a_map_for_a_bbs_are_read_back(out):
    (out / "data").write_bytes(Simulation(1, 6).data(names=AWKWARD_NAMES[0]))
    (position,) = globalwar.load(written(out / "map.ans", "show", out / "data"), strict=True)
    # A map is always read as ASCII.
    assert (position.players[4], position.players[5]) == ("Jose Munoz", "###ZeD")


def test_no_code_survives_from_a_comment(out):
    (out / "log").write_text(war("B 1 | ;!RUN.PPE @HANGUP@ | D 1 5 2"))
    assert re.findall(BBS_CODE, written(out / "a.ans", "replay", out / "log").read_bytes()) == []


@pytest.mark.parametrize("game", [WAR_LOG, DEMO, COUNTRY], ids=lambda path: path.stem)
@pytest.mark.parametrize("style", ["full", "compact", "atlas"])
def test_a_map_keeps_its_symbols_but_they_form_no_code(out, game, style):
    data = written(out / "map.ans", "show", game, "--style", style).read_bytes()
    assert not re.search(rb"[|@]\w", data)
    assert (
        re.sub(COLOUR, b"", data).decode("cp437").split()
        == run("show", game, "--style", style).stdout.split()
    )
