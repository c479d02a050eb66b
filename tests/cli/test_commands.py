import csv
import gzip
import io
import json
import re

import pytest

import warroom
from warroom import diplomacy

from support import DEMO, SAMPLES, demo, demo_json, picture_of, run


def output(*arguments, **options):
    result = run(*arguments, **options)
    assert result.exit_code == 0, result.stderr
    return result.stdout


@pytest.fixture
def corpus(tmp_path):
    games = [demo_json() | {"id": name} for name in ("one", "two", "three")]
    del games[1]["phases"][3:]
    path = tmp_path / "games.jsonl"
    path.write_text("".join(json.dumps(game) + "\n" for game in games))
    return path


def test_demo_draws_a_synthetic_game_and_saves_sound_samples(tmp_path):
    text = output("demo", "--save", tmp_path / "new")
    assert "synthetic" in text
    assert list(warroom.loads(text, strict=True)) == [demo()[-1]]
    assert output("check", tmp_path).endswith("Checked 5 files: 0 errors, 5 warnings.\n")
    assert not [path for path in tmp_path.rglob("*.*") if warroom.load(path).diagnostics]


def test_a_map_in_a_letter_is_the_same_position():
    letter = "Dear all,\n" + output("show", DEMO, "--at", "fall 1902 retreats")
    position = json.loads(output("show", "-", "--format", "json", input=letter))
    assert position == demo().at("F1902R").as_dict()
    assert (position["game"], position["board"], position["phase"]) == (
        "diplomacy",
        "standard",
        "F1902R",
    )
    assert position["units"]["ENGLAND"] == ["A YOR", "F LON", "F NTH"]
    assert position["dislodged"] == {"ENGLAND": ["F NWY"], "RUSSIA": ["F RUM"]}
    assert position["centers"]["ITALY"] == ["NAP", "ROM", "TUN", "VEN"]


def test_the_list_style_is_sentences():
    text = output("show", DEMO, "--at", "F1902R", "--style", "list")
    assert "England has fleets in London and the North Sea.\n" in text
    assert "Russia's fleet is dislodged from Rumania, and may retreat to Sevastopol.\n" in text
    assert "Nobody owns Belgium.\n" in text
    assert re.fullmatch(r"[\w\s,.'()-]+", text)


@pytest.mark.parametrize("style", ["full", "compact", "glance", "inline"])
def test_around_shows_a_province_and_its_neighbours(style):
    picture = "\n".join(picture_of(output("show", DEMO, "--around", "paris", "--style", style)))
    assert sorted(re.findall("[A-Z]{3}", picture)) == ["BRE", "BUR", "GAS", "PAR", "PIC"]
    if style in ("full", "compact"):
        assert warroom.loads(picture)[0].board.neighbours("PAR") == ("BRE", "BUR", "GAS", "PIC")


def test_around_in_sentences():
    text = output("show", DEMO, "--around", "POR", "--style", "list")
    assert "Portugal is a coastal centre, owned by France. It is empty.\n" in text
    assert "Portugal borders the Mid-Atlantic Ocean and Spain.\n" in text


def test_colour_tells_powers_apart_and_adds_nothing_else():
    plain = output("show", DEMO)
    coloured = output("show", DEMO, "--color", "always")
    assert "\x1b" not in plain
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == plain
    colours = set(re.findall(r"\x1b\[([0-9;]+)m[@#*]([1-7])", coloured))
    assert len(colours) == len({codes for codes, _ in colours}) == 7


def test_replay_tells_orders_results_and_outcomes():
    text = output("replay", DEMO, "--from", "F1902M", "--to", "F1902R", "--player", "eng")
    assert text.splitlines() == [
        "Fall 1902 Movement",
        "  England",
        "    Fleet in the North Sea supports Holland to Belgium.",
        "    Fleet in Norway holds: dislodged by F STP/NC, 3 against 1.",
        "    Army in Yorkshire holds.",
        "    Fleet in London moves to the English Channel: bounced with F BRE, 1 against 1.",
        "    England's fleet is dislodged from Norway, and may retreat to the Barents Sea or the"
        " Norwegian Sea.",
        "",
        "Fall 1902 Retreats",
        "  England",
        "    Fleet in Norway retreats to the Barents Sea.",
        "    England loses Norway.",
    ]


def test_replay_with_no_results_marks_what_the_next_position_proves():
    game = demo_json()
    game["phases"][0]["results"] = {}
    game["phases"][0]["orders"]["AUSTRIA"] = ["A VIE - GAL", "A BUD - SER", "run away"]
    text = output("replay", "-", "--to", "start", "--player", "1", input=json.dumps(game))
    assert [line.strip() for line in text.splitlines()[2:]] == [
        "Army in Vienna moves to Galicia: failed.",
        "Army in Budapest moves to Serbia.",
        "Written as 'run away'.",
        "Fleet in Trieste has no order.",
    ]


def test_replay_of_maps_tells_what_changed():
    text = output("replay", "-", input=warroom.dumps(demo(), "ascii-map"))
    assert "  No orders are recorded. Next is Fall 1901 Movement.\n" in text
    assert "    New: army in Serbia and fleet in Albania.\n" in text


def test_messages_are_told_only_when_asked_for():
    assert "Agreed" not in output("replay", DEMO)
    assert "Russia to Austria: Agreed." in output("replay", DEMO, "--messages")
    assert "Agreed" not in output("replay", DEMO, "--messages", "--player", "italy")


def test_a_records_text_stays_text():
    game = demo_json() | {"id": "=1+1\x1b[2J"}
    phase = game["phases"][0]
    phase["orders"] |= {"ITALY": ["@SUM(A1)\x1b[2J\ud83d"], "\x1b[2J": ["\x9b2J"]}
    phase["results"]["A VIE"] = ["\x1b[2J"]
    phase["messages"][0] |= {"message": "\x1b]0;x\x07\r\u202e", "sender": "\x1b[2J"}
    phase["state"]["units"]["\x1b[2J"] = ["\x1b[2J"]
    for command in ("replay - --messages", "check -", "stats - --format csv", "convert - --to csv"):
        result = run(*command.split(), input=json.dumps(game))
        assert result.stdout
        assert result.output.replace("\n", "").isprintable()
    assert not any(
        cell.startswith(("=", "@"))
        for row in csv.reader(io.StringIO(result.stdout))
        for cell in row
    )


def test_diff(tmp_path):
    data = json.loads(
        output("diff", DEMO, "--from", "F1902R", "--to", "W1902A", "--format", "json")
    )
    assert data["units"]["RUSSIA"] == {"added": ["F SEV"], "removed": []}
    assert data["dislodged"]["RUSSIA"] == {"added": [], "removed": ["F RUM"]}
    assert data["centers"]["TURKEY"] == {"gained": ["RUM"], "lost": ["BUL", "SMY"]}
    output("show", DEMO, "--at", "W1902A", "-o", tmp_path / "old.txt")
    text = output("diff", tmp_path / "old.txt", DEMO)
    assert text == output("diff", DEMO)
    assert "England\n  Gone: army in Yorkshire.\n" in text
    assert "No unit or centre has changed." in output("diff", DEMO, DEMO)


def test_stats_counts_each_year_at_its_end(corpus):
    assert "1902     S1903M        6        3       5        6      5       6       3" in output(
        "stats", DEMO
    )
    rows = list(csv.DictReader(io.StringIO(output("stats", corpus, "--format", "csv"))))
    russia = [
        (r["year"], r["centers"], r["units"])
        for r in rows
        if (r["id"], r["power"]) == ("two", "RUSSIA")
    ]
    assert russia == [("1900", "4", "4"), ("1901", "6", "4")]
    data = output("stats", corpus, "--format", "json")
    assert [len(record["rows"]) for record in json.loads(data)["records"]] == [21, 14, 21]
    assert output("stats", corpus, "--format", "json", "--jobs", 2) == data


def test_check_reports_findings_and_counts(tmp_path):
    (tmp_path / "at-sea.txt").write_text(str(demo()[-1]).replace("|#2 $0|", "|@2 $0|", 1))
    (tmp_path / "broken.json").write_text(DEMO.read_text()[:900])
    (tmp_path / "notes.txt").write_text("Buy stamps.")
    result = run("check", tmp_path, DEMO, "--jobs", 2)
    assert (result.exit_code, result.stderr) == (1, "")
    assert result.stdout.endswith("3 files: 2 errors, 0 warnings; skipped 1 file with no record.\n")
    data = json.loads(run("check", tmp_path / "at-sea.txt", "--format", "json").stdout)
    assert (data["files"], data["errors"], data["warnings"]) == (1, 1, 0)
    (found,) = data["diagnostics"]
    assert (found["code"], found["severity"]) == ("DIP002", "error")
    row = (tmp_path / "at-sea.txt").read_text().splitlines()[found["line"] - 1]
    assert row[found["column"] - 1 :].startswith("@2 $0")


@pytest.mark.parametrize(
    ("phase", "power", "units", "code"),
    [(0, "ITALY", ["A ROM", "A VEN", "A APU", "A TUS"], "DIP009"), (5, "TURKEY", [], "DIP008")],
)
def test_check_doubts_what_no_play_leads_to(phase, power, units, code):
    game = demo_json()
    game["phases"] = [game["phases"][phase]]
    game["phases"][0]["state"]["units"][power] = units
    assert f"warning[{code}]" in output("check", "-", input=json.dumps(game))
    assert run("check", "-", "--strict", input=json.dumps(game)).exit_code == 1


def test_a_file_of_many_games(corpus, tmp_path):
    assert "--game" in run("show", corpus).stderr
    assert output("show", corpus, "--game", 2) == output("show", corpus, "--game", "two")
    assert "Winter 1901" in output("show", corpus, "--game", 2)
    output("convert", corpus, "--to", "json", "-o", tmp_path / "ours.gz")
    assert gzip.decompress((tmp_path / "ours.gz").read_bytes()).count(b"\n") == 3
    assert list(warroom.load_all(tmp_path / "ours.gz")) == list(warroom.load_all(corpus))


def test_convert_to_csv_and_to_maps():
    lines = output("convert", DEMO, "--to", "csv").splitlines()
    assert lines[:2] == [
        "id,phase,power,order,result",
        "synthetic-demo,S1901M,AUSTRIA,A VIE - GAL,bounce",
    ]
    assert list(warroom.loads(output("convert", DEMO, "--to", "ascii-map"))) == list(demo())


def test_new():
    assert output("diplomacy", "new") == f"{diplomacy.start()}\n"
    assert "|FIRTH|" in output("diplomacy", "new", "--board", SAMPLES / "isles.txt")
