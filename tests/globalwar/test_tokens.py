"""Each token as the specification words it, with no help from the simulator.

Countries: 4 Argentina, 5 Brazil, 25 W. Africa, 29 Peru, 38 Venezuela.
"""

import codecs
import csv
import gzip
import io
import json

import pytest
from msgspec.structs import asdict

import warroom
from warroom.globalwar import events as e
from warroom.globalwar import tokens
from warroom.globalwar.formats import recognisers
from warroom.inputs.source import Source

from support import WAR_LOG, run, war

DATE = "Sun Jul 16, 1989 10:42 pm"
FIGHT = "B 1 | A 29 3 2 5 9"
# What leads up to the line, the line, its event, its story, and the owners and armies after it.
CASES = [
    ("B 1", ".", e.Blank, {}, "", {}),
    ("B 1", f"B 3 {DATE}", e.Campaign, {"player": 3, "date": DATE},
     f"Campaign 2: Player 3, {DATE}", {}),
    ("B 1", "D 3 5 8", e.Deployment, {"armies": 3, "country": 5, "total": 8},
     "  Deploys 3 armies on Brazil, making 8.", {5: (1, 8)}),
    ("B 1", "A 29 3 2 5 9", e.Attack,
     {"target": 29, "target_armies": 3, "defender": 2, "source": 5, "source_armies": 9},
     "  Attacks Peru (Player 2, 3) from Brazil (9): no casualties.", {29: (2, 3), 5: (1, 9)}),
    (FIGHT, "R 29 1 5 2", e.Casualties, {"country": 29, "losses": 1, "other": 5, "other_losses": 2},
     "  Attacks Peru (Player 2, 3) from Brazil (9): kills 1, loses 2.", {29: (2, 2), 5: (1, 7)}),
    (f"{FIGHT} | R 5 2 29 3", "V 29 4", e.Conquest, {"country": 29, "armies": 4},
     "  Takes Peru (Player 2, 3) from Brazil (9): kills 3, loses 2, moves in 4.",
     {29: (1, 4), 5: (1, 3)}),
    ("B 1", "E 2", e.Elimination, {"player": 2}, "  Player 2 is eliminated.", {}),
    ("B 1 | D 1 4 2 | D 1 5 9", "F 4 6 5", e.Fortification, {"target": 4, "armies": 6, "source": 5},
     "  Fortifies Argentina with 6 armies from Brazil.", {4: (1, 8), 5: (1, 3)}),
    ("B 4", "W", e.Win, {}, "  Player 4 has won.", {1: (4, None), 42: (4, None)}),
    ("B 1", "C 6", e.Continent, {"continent": 6}, "  Conquers all of S. America.",
     {38: (1, None), 25: (None, None)}),
    ("B 1", "S 8", e.Commendations, {"armies": 8},
     "  Cashes a set of commendations for 8 armies.", {}),
    ("B 1", "-", e.Disconnection, {}, "  The connection is lost.", {}),
    ("B 1 | -", "+", e.Reconnection, {}, "  The connection is made again, and play resumes.", {}),
    ("B 1 | E 2", "O 3", e.Capture, {"commendations": 3}, "  Captures 3 commendations.", {}),
    ("B 4 | A 25 1 2 38 7 | B 1", "T 5 2 38 7", e.Trade,
     {"country": 5, "armies": 2, "other": 38, "other_armies": 7},
     "  Trades Brazil (2) for the partner's Venezuela (7).", {5: (4, 2), 38: (1, 7)}),
    ("B 4 | A 6 1 2 38 7 | B 1 | D 1 38 8", "G 5 2", e.Gift, {"country": 5, "armies": 2},
     "  Gives Brazil (2) to the partner.", {5: (4, 2)}),
    ("B 1", "; Hi, all!", e.Comment, {"text": " Hi, all!"}, " Hi, all!", {}),
    ("B 4 | A 6 1 2 38 7 | B 1 | D 1 38 8", "P 1", e.Command, {"player": 1},
     "  Player 1 takes command of Player 4's forces.", {}),
    ("B 2", "K 2 3 4 5 6 29 1", e.Surrender,
     {"player": 2, "victor": 3, "commendations": 4, "countries": ((5, 6), (29, 1))},
     "  Player 2 surrenders to Player 3, with 2 countries, 7 armies and 4 commendations.",
     {5: (3, 6), 29: (3, 1)}),
]  # fmt: skip


def test_every_token_has_a_case():
    assert " ".join(case[1][0] for case in CASES) == ". B D A R V E F W C S - + O T G ; P K"


@pytest.mark.parametrize(("before", "line", "kind", "fields", "told", "board"), CASES)
def test_a_token(before, line, kind, fields, told, board):
    text = war(f"{before} | {line} | ; the end")
    game = warroom.loads(text)
    event = game.events[-2]
    assert not [found for found in game.check() if found.severity == "error"]
    assert (type(event), asdict(event)) == (kind, {"line": text.count("\n") - 1, **fields})
    assert f"\n{told}\n the end\n" in run("replay", "-", input=text).stdout
    assert {number: game[-1].country(number)[3:] for number in board} == board
    again = warroom.loads(warroom.dumps(game))
    assert (again, list(again)) == (game, list(game))
    assert warroom.dumps(again, "globalwar-log") == text.replace("\n", "\r\n")


TEXT = WAR_LOG.read_bytes().decode().replace("\r\n.\r\n", "\r\n; Caf\u00e9 \u2591\r\n", 1)
SAVED = {
    "DOS": TEXT.encode("cp437"),
    "padded": TEXT.encode("cp437") + b"\0" * 90,
    "Unix": TEXT.replace("\r\n", "\n").rstrip("\x1a\n").encode(),
    "Mac": TEXT.replace("\r\n", "\r").encode(),
    "BOM": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16, big": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "spaced": TEXT.replace(" ", " \t ").replace("\n", "\n\n  ").replace("\t C", "C").encode(),
    "lower case": TEXT.lower().encode(),
    "mailed": f"Date: 2 Jan 2020 10:00\nA 5 minute read:\n\n```\n{TEXT}```\n".encode(),
    "quoted": ("> " + TEXT.replace("\n", "\n> ")).encode(),
    "no date line": TEXT.partition("\n")[2].encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_log_as_people_save_it(way, tmp_path):
    game = warroom.loads(SAVED[way], strict=True)
    assert list(game) == list(warroom.load(WAR_LOG))
    assert game.events[0].text.strip().lower().startswith("caf\u00e9")
    packed, copy = tmp_path / "log.gz", tmp_path / "copy"
    packed.write_bytes(gzip.compress(SAVED[way]))
    assert run("convert", packed, "--to", "globalwar-log", "-o", copy).exit_code == 0
    assert copy.read_bytes() == SAVED[way]
    assert run("convert", packed, "--to", "globalwar-log").stdout_bytes == SAVED[way]


@pytest.mark.parametrize(
    ("line", "code", "column"),
    [
        ("Q 1 2", "GW001", 1),
        ("  Hello", "GW001", 3),
        ("D 3 5", "GW002", 6),
        ("D 3 5 8 9", "GW002", 9),
        ("K 2 1 0 5", "GW002", 10),
        ("B 2 ", "GW002", 4),
        ("D 3  43 8", "GW003", 6),
        ("A 29 3 7 5 9", "GW003", 8),
        ("F 4 -1 5", "GW003", 5),
        ("C 7", "GW003", 3),
        ("S " + "9" * 5000, "GW003", 3),
        ("S \u00b2", "GW003", 3),
    ],
)
def test_a_bad_line_is_placed_and_the_rest_replays(line, code, column):
    game = warroom.loads(war(f"B 1 | D 3 38 4 | {line} | B 1 | D 1 38 5"))
    assert [(d.code, d.line, d.column) for d in game.check()] == [(code, 4, column)]
    assert game[-1].country("Venezuela").armies == 5
    assert line in warroom.dumps(warroom.loads(warroom.dumps(game)), "globalwar-log")


@pytest.mark.parametrize(
    ("end", "severity"), [("A 29 3", "error"), ("B 2 Mon Ju", "error"), ("F 38 1 2", "warning")]
)
def test_a_log_that_is_cut_off(end, severity):
    (found,) = warroom.loads(war("B 1 | D 3 38 4").replace("\n", "\r\n") + end).check()
    assert (found.line, found.column, found.severity) == (4, len(end) + 1, severity)
    assert "cut off" in found.message


@pytest.mark.parametrize(
    "line",
    [
        "D 3 5 8", "d3 05 8", "> > D\t3  42 999999999 ", "A 29 3 6 5 9", "R 29 1 5 2", "F 4 6 5",
        "V 29 4", f"V 29 {4:019}", f"V {29:019} 4", f"V 29 {4:020}", f"V {29:020} 4", "V 0 4",
        "V 43 4", "V 29 1000000000", "V 29 4 1", "V 29 4x", "A 29 3 7 5 9", "D 3 5", "R 29 1 5",
    ],
)  # fmt: skip
def test_the_recogniser_and_the_reader_agree_on_what_a_move_is(line):
    is_move = not isinstance(tokens.read_line(1, line), e.Unreadable)
    assert recognisers.is_log(Source("log", line)) == is_move


def test_a_signature_is_one_report():
    (found,) = warroom.loads(war("B 1 | D 3 38 4 | Regards, | Your sysop | (node 2)")).check()
    assert "2 more lines" in found.message


def test_text_stays_text():
    text = war("B 1 | ;=1+1 \x1b]0;title\x07\x1b[2J\x9b\0\b! | \x1b\x07 | B 2 \x1b]x")
    for command in ("replay", "check", "show", "stats"):
        assert not set(run(command, "-", input=text).output) & set("\x1b\x07\x9b\0\b")
    rows = list(csv.DictReader(io.StringIO(run("convert", "-", "--to", "csv", input=text).stdout)))
    assert rows[1]["text"].startswith("'=1+1")


def test_events_as_csv_and_json():
    game = warroom.loads(war(f"{FIGHT} | B 2 | K 2 1 0 29 3"))
    rows = csv.DictReader(io.StringIO(warroom.dumps(game, "csv")))
    attack, _, surrender = ({k: v for k, v in row.items() if v} for row in list(rows)[1:])
    assert attack == {
        "line": "3", "turn": "1", "mover": "1", "token": "A", "type": "attack", "target": "29",
        "target_armies": "3", "defender": "2", "source": "5", "source_armies": "9",
    }  # fmt: skip
    assert surrender["countries"] == "29 with 3"
    assert json.loads(warroom.dumps(game))["events"][3]["countries"] == [[29, 3]]
