"""Amiga dumps. Every sample is synthetic."""

import csv
import io
import json
import pickle
import random
import textwrap

import pytest

import warroom
from warroom.empire import Delivery, Exchange

from support import AMIGA_DATE, COUNTRY, GOODS, amiga, amiga_line, only_diagnostic, run, shared

EXAMPLE = "001Fu0C05007F64000000140079510D20380080080080080080001"
DIRECTIONS = ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"]
NO_DIRECTION = 8
BUNDLES = {("u", "civilians"): 10, ("b", "bars"): 4} | {
    ("w", n): 10 for n in ("shells", "guns", "ore")
}
LINES = [amiga_line(0, col, "m", iron=col + 10) for col in range(-1, 3)]


def test_the_example_line():
    shown = json.loads(run("show", "-", "--format", "json", input=amiga(EXAMPLE)).stdout)
    assert (shown["game"], shown["dialect"], shown["world"]) == ("empire", "amiga", [32, 32])
    assert shown["sectors"] == [{
        "row": 0, "col": -1, "designation": "u", "civilians": 120, "military": 5, "production": 0,
        "mobility": 127, "efficiency": 100, "shells": 0, "guns": 0, "planes": 0, "ore": 20,
        "bars": 0, "iron": 81, "gold": 13, "defender": [-1, 1], "contracted": False,
        "checkpoint": True, "deliveries": {"civilians": {"direction": "right", "threshold": 30}},
    }]  # fmt: skip


def random_sector(rng, is_deity):
    """A designation, the stored numbers, and the other arguments of `amiga_line`."""
    stored = {name: rng.randint(0, 127) for name in (*GOODS, "production", "mobility")}
    stored |= {
        "efficiency": rng.randint(0, 100),
        "iron": rng.randrange(256),
        "gold": rng.randrange(256),
    }
    stored |= {"contracted": rng.randrange(2), "checkpoint": rng.randrange(2)}
    designation = rng.choice(".^-scudimghwtfr+*)!#=bxauwbx")
    sends = {
        name: (8 if designation == "x" else rng.randint(0, 8), rng.randrange(256)) for name in GOODS
    }
    deity = rng.randrange(256), rng.randrange(4), rng.randrange(256), rng.randrange(2**32)
    if not is_deity:
        deity = None
    defender = rng.randint(-8, 7), rng.randint(-8, 7)
    return designation, stored, {"sends": sends, "defender": defender, "deity": deity}


def assert_sector_matches(sector, designation, stored, sends, defender, deity):
    assert sector.designation == designation
    for name, number in stored.items():
        assert getattr(sector, name) == number * BUNDLES.get((designation, name), 1)
    assert sector.defender == (None if defender == (0, 0) else defender)
    hidden = sector.owner, sector.plague_stage, sector.plague_time, sector.last_update
    assert hidden == (deity or (None,) * 4)
    if designation == "x":
        # An exchange's thresholds are its lot and its prices, which have a test of their own.
        return
    for name, (direction, bundles) in sends.items():
        threshold = bundles * BUNDLES.get((designation, name), 1)
        if direction == NO_DIRECTION:
            assert name not in sector.deliveries
            assert sector.idle_thresholds.get(name, 0) == threshold
        else:
            assert sector.deliveries[name] == Delivery(DIRECTIONS[direction], threshold)
            assert sector.idle_thresholds.get(name, 0) == 0


@pytest.mark.parametrize("is_deity", [False, True])
@pytest.mark.parametrize("size", [16, 32, 64, 128, 256])
def test_every_field_is_read_and_written(size, is_deity):
    rng, axis = random.Random(size + is_deity), range(-size // 2, size // 2)
    places = {(rng.choice(axis), rng.choice(axis)) for _ in range(150)}
    sectors = {place: random_sector(rng, is_deity) for place in sorted(places)}
    text = amiga(
        *(amiga_line(*p, d, size, **more, **stored) for p, (d, stored, more) in sectors.items())
    )
    game = warroom.loads(text, strict=True).with_world(size)
    for place, (designation, stored, more) in sectors.items():
        sector = game[0].sector(*place)
        assert (sector.row, sector.col) == place
        assert_sector_matches(sector, designation, stored, **more)
    again = warroom.loads(warroom.dumps(game), strict=True)
    assert again == game == pickle.loads(pickle.dumps(game))
    assert len({again[0], game[0], warroom.loads(json.dumps(game[0].as_dict()))[0]}) == 1
    assert warroom.dumps(again, "amiga-dump") == text


def test_an_exchange_has_a_lot_and_prices():
    levels = dict(zip(GOODS, [(8, n) for n in (1, 3, 5, 5, 5, 5, 5)], strict=True))
    text = amiga(amiga_line(0, 0, "x", sends=levels), amiga_line(0, 1, "x"))
    one, other = warroom.loads(text)[0].sectors
    prices = {"shells": 1.0, "guns": 5.0, "planes": 12.5, "ore": 0.5, "bars": 2.5}
    assert (one.exchange, one.deliveries, other.exchange.lot) == (Exchange(258, prices), {}, None)


@pytest.mark.parametrize(
    ("coordinates", "size"),
    [([0, 1], 32), ([0, 15], 16), ([0, 31], 32), ([0, 1, 62], 64), ([40], 64), ([3, 255], 256)],
)
def test_the_world_is_the_one_on_which_the_country_is_most_compact(coordinates, size):
    position = warroom.loads(amiga(*(amiga_line(0, col, "c", 256) for col in coordinates)))[0]
    assert position.world == (size, size)
    assert f"assumed to be {size}x{size}" in str(position)


def test_a_stated_world():
    shown = run("show", "-", "--world", 64, "--style", "list", input=amiga(EXAMPLE)).stdout
    assert "Sector 0,31 " in shown
    assert "assumed" not in shown
    assert "use 16, 32" in run("show", "-", "--world", 48, input=amiga(EXAMPLE)).stderr


def strip_of_mines(rows, columns):
    """A dump of a world of 32, with each coordinate printed as it was asked for."""
    return amiga(*(
        amiga_line(row, col, "m", 256, iron=40 + col % 32, efficiency=100 if col % 32 else 10)
        for row in rows for col in columns
    ))  # fmt: skip


@pytest.mark.parametrize(
    ("rows", "columns"),
    [([0], range(30, 34)), ([32], [30, 31, 0, 1]), ([0, 64], [0, 1, 30, 31, 32, 33, 254])],
)
def test_coordinates_past_the_edge_of_a_stated_world(rows, columns):
    text, usual = strip_of_mines(rows, columns), strip_of_mines([0], [30, 31, 0, 1])
    for command in (["show", "-", "--format", "json"], ["empire", "dump", "-", "0,-2:1"]):
        result = run(*command, "--world", 32, input=text)
        assert result.exit_code == 0
        assert result.stdout == run(*command, "--world", 32, input=usual).stdout
    warning = run("check", "-", "--world", 32, input=text).stdout
    assert "at 0,0 (mine, 10%)" in warning
    assert amiga_line(0, 0, "m", iron=40, efficiency=10)[4:] in warning


def test_a_world_so_small_that_two_sectors_are_one():
    result = run("show", "-", "--world", 16, input=strip_of_mines([0], [1, 17]))
    assert result.exit_code == 2
    assert "0,1 and 0,-15 would be one sector, but their values differ" in result.stderr


@pytest.mark.parametrize("size", [32, 64])
def test_the_cases_on_either_side_of_the_seam(size):
    past, usual = (shared(f"cases/empire/amiga-{name}.txt") for name in ("past-seam", "seam-ok"))
    shown = [run("show", path, "--world", size, "--style", "list").stdout for path in (past, usual)]
    assert (shown[0] == shown[1]) == (size == 32)


CLEAN = amiga(*LINES)
SAVED = {
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "lower case": CLEAN.lower().encode(),
    "spaced": CLEAN.replace("\n", "  \n\n\t").encode(),
    "mailed": f"Voil\u00e0:\n\n{textwrap.indent(CLEAN, '> ')}{'-' * 30}\n".encode("cp1252"),
    "log": f"[9:9] Command: dump #0\n\x1b[1m{CLEAN}[9:8] Command: cen 0,0\n0,0 m\n".encode(),
    "wider than the world": amiga(*LINES, *LINES).encode(),
    "in two realms": (
        amiga(*LINES[:3]) + amiga() + amiga(*LINES[2:], date="Thu Mar 16 20:12:16 1989")
    ).encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_dump_as_people_save_it(way):
    game = warroom.loads(SAVED[way], strict=True)
    assert game == warroom.loads(CLEAN)
    assert game[0].time.ctime() == AMIGA_DATE
    assert run("convert", "-", "--to", "amiga-dump", input=SAVED[way]).stdout_bytes == SAVED[way]


@pytest.mark.parametrize(
    "second", [amiga(LINES[0], date="Thu Mar 16 20:12:17 1989"), amiga(amiga_line(0, 0, "m"))]
)
def test_dumps_that_are_apart_or_disagree_are_a_history(second):
    game = warroom.loads(CLEAN + second, strict=True)
    assert [len(game.at(when).sectors) for when in ("start", 1, "2", "end")] == [4, 4, 1, 1]
    with pytest.raises(warroom.WarroomError, match="a number from 1"):
        game.at(0)


@pytest.mark.parametrize("day", [" 6", "06"])
def test_a_padded_day(day):
    text = amiga(EXAMPLE, date=f"Mon Mar {day} 20:11:16 1989")
    assert warroom.loads(text)[0].time.day == 6
    assert run("empire", "dump", "-", "*", input=text).stdout == text


@pytest.mark.parametrize(
    ("date", "time"),
    [
        ("3/4/89", None),
        ("3/4/89 20:11:16", None),
        ("3/16/89 20:11:16", "1989-03-16T20:11:16"),
        ("16/3/89 20:11:16", "1989-03-16T20:11:16"),
        ("4/4/89 20:11:16", "1989-04-04T20:11:16"),
    ],
)
def test_an_ambiguous_date_is_unknown_and_not_guessed(date, time):
    (position,) = warroom.loads(amiga(EXAMPLE, date=date))
    assert position.as_dict()["time"] == time
    assert ("an unknown time" in str(position)) == (time is None)
    assert len(position.sectors) == 1


@pytest.mark.parametrize("deity_fields", ["", "0100000000000A"])
def test_lines_with_one_digit_thresholds_are_read_with_a_warning(deity_fields):
    game = warroom.loads(amiga(EXAMPLE[:31] + "23" + "80" * 6 + EXAMPLE[52:] + deity_fields))
    assert [(found.code, found.severity) for found in game.diagnostics] == [("EMP007", "warning")]
    assert game == warroom.loads(amiga(EXAMPLE + deity_fields))


@pytest.mark.parametrize("index", range(len(LINES)))
@pytest.mark.parametrize(
    ("start", "end", "text", "code", "column"),
    [
        (47, 54, "", "EMP001", 48),
        (3, 54, "", "EMP001", 4),
        (54, 54, "00", "EMP001", 55),
        (20, 20, " ", "EMP001", 55),
        (30, 30, "\n", "EMP001", 31),
        (8, 9, "G", "EMP002", 9),
        (0, 1, "\u00d8", "EMP002", 1),
        (13, 15, "65", "EMP003", 14),
        (5, 7, "80", "EMP003", 6),
        (34, 35, "9", "EMP003", 35),
        (53, 54, "2", "EMP003", 54),
        (4, 5, "M", "EMP004", 5),
    ],
)
def test_a_bad_line_is_reported_and_the_rest_are_kept(index, start, end, text, code, column):
    lines = LINES.copy()
    lines[index] = lines[index][:start] + text + lines[index][end:]
    diagnostic = only_diagnostic(amiga(*lines))
    assert (diagnostic.code, diagnostic.line, diagnostic.column) == (code, index + 2, column)
    assert (
        warroom.loads(amiga(*lines))[0]
        == warroom.loads(amiga(*LINES[:index], *LINES[index + 1 :]))[0]
    )


def test_one_sector_with_two_states():
    assert only_diagnostic(amiga(*LINES, amiga_line(0, 0, "c"))).code == "EMP006"


def test_a_dump_with_nothing_to_keep():
    assert only_diagnostic(amiga(EXAMPLE[:40])).code == "EMP001"
    result = run("show", "-", input=f"[9:9] Command: dump 5,5\n{amiga()}")
    assert (result.exit_code, "no sectors" in result.stderr) == (2, True)


def test_a_dump_with_too_many_sectors_is_refused():
    with pytest.raises(warroom.ReadError, match="262,144 sectors"):
        warroom.loads(amiga(*[EXAMPLE] * 262_145))


def test_csv():
    (row,) = csv.DictReader(io.StringIO(warroom.dumps(warroom.loads(amiga(EXAMPLE)), "csv")))
    wanted = {"col": "-1", "civilians": "120", "defender_row": "-1", "civilians_threshold": "30"}
    assert wanted.items() <= row.items()
    rows = csv.DictReader(io.StringIO(warroom.dumps(warroom.load(COUNTRY), "csv")))
    assert {row["designation"] for row in rows} >= {"'+", "'-", "c"}


def test_json_that_has_been_through_a_data_frame():
    game = warroom.loads(amiga(EXAMPLE))
    assert warroom.loads(warroom.dumps(game).replace(": 120,", ": 120.0,"), strict=True) == game


def test_json_that_no_dump_can_hold():
    record = json.loads(warroom.dumps(warroom.loads(amiga(EXAMPLE))))
    record["positions"][0]["sectors"][0]["civilians"] = 125
    result = run("convert", "-", "--to", "amiga-dump", input=json.dumps(record))
    assert (result.exit_code, "cannot hold the civilians" in result.stderr) == (2, True)
