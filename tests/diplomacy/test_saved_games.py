"""Reading and writing saved games: dipnet files and warroom's own JSON."""

import gzip
import io
import json
import pickle
from importlib.resources import files

import jsonschema
import pytest
from diplomacy.utils.export import from_saved_game_format

import warroom
from warroom.diplomacy import Phase, Unit

from support import DEMO, demo, demo_json, diagnostics_of, only_diagnostic, run

SCHEMA = json.loads(files("warroom.diplomacy.formats").joinpath("record.schema.json").read_text())


def changed(path, value):
    """The demo game as text, with one value replaced."""
    game = target = demo_json()
    for step in path[:-1]:
        target = target[step]
    target[path[-1]] = value
    return json.dumps(game)


def test_a_record_is_a_sequence_of_positions():
    record = demo()
    assert isinstance(record, warroom.Record)
    assert isinstance(record[0], warroom.Position)
    assert len(record) == len(list(record)) == 8
    assert (record.at("start"), record.at()) == (record[0], record[-1])
    assert record.at("Fall 1902 retreats").dislodged == {
        Unit("ENGLAND", "F", "NWY"): ("BAR", "NWG"),
        Unit("RUSSIA", "F", "RUM"): ("SEV",),
    }
    assert pickle.loads(pickle.dumps(record)) == record


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("f1903m", "F1903M"),
        ("F1903", "F1903M"),
        ("Autumn of 1903", "F1903M"),
        ("1903 spring retreat", "S1903R"),
        ("winter 1903", "W1903A"),
        ("Fall 1903 builds", "W1903A"),
        ("spring 1", "S0001M"),
        ("completed", "COMPLETED"),
    ],
)
def test_phases_as_people_write_them(words, name):
    assert Phase(words) == name


def test_phases_sort_in_order_of_play():
    names = ["S1901M", "S1901R", "F1901M", "F1901R", "W1901A", "S1902M", "COMPLETED"]
    assert sorted(map(Phase, sorted(names))) == names


def test_a_phase_that_the_game_does_not_have():
    with pytest.raises(warroom.WarroomError, match="the nearest are S1902M and F1902M"):
        demo().at("S1902R")
    with pytest.raises(warroom.WarroomError, match="'W1902M' is not a valid phase"):
        demo().at("W1902M")


@pytest.mark.parametrize("format", ["json", "dipnet"])
def test_orders_results_messages_and_other_keys_are_kept(format):
    game = demo_json()
    message = {
        "sender": "ITALY",
        "recipient": "GLOBAL",
        "time_sent": 10**30,
        "phase": "S1901M",
        "message": "è \U0001f600 \ud83d \x1b[2J\n{[",
        "truth": False,
    }
    game["phases"][0] |= {"messages": [message], "summary": "quiet"}
    game["phases"][0]["orders"]["ITALY"] = None
    written = warroom.dumps(warroom.loads(json.dumps(game), strict=True), format)
    assert json.loads(warroom.dumps(warroom.loads(written, strict=True), "dipnet")) == game


def test_our_json_follows_its_schema():
    record = json.loads(warroom.dumps(demo()))
    jsonschema.validate(record, SCHEMA)
    record["phases"][0]["units"]["FRANCE"] = ["Paris"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(record, SCHEMA)


def test_one_position_as_json_reads_back():
    position = demo().at("F1902R")
    assert list(warroom.loads(json.dumps(position.as_dict()), strict=True)) == [position]


def test_the_diplomacy_package_loads_what_we_write():
    game = from_saved_game_format(json.loads(warroom.dumps(demo(), "dipnet")))
    assert game.get_current_phase() == "S1903M"
    assert sorted(game.get_units("TURKEY")) == ["A RUM", "F BLA", "F CON"]


def test_what_a_record_does_not_say_is_unknown():
    state = {"units": {"FRANCE": ["A BEL"], "GERMANY": ["*A BEL"]}}
    position = warroom.loads(json.dumps({"phases": [{"name": "F1902R", "state": state}]}))[0]
    assert position.as_dict()["centers"] is None
    assert position.as_dict()["retreats"] == {"GERMANY": {"A BEL": None}}


@pytest.mark.parametrize(
    ("key", "value", "code", "words"),
    [
        ("units", ["A MAO"], "DIP002", "is at sea"),
        ("units", ["F PAR"], "DIP002", "is inland"),
        ("units", ["F SPA"], "DIP002", "none of the coasts"),
        ("units", ["F BRE/NC"], "DIP002", "no split coasts"),
        ("units", ["A SPA/NC"], "DIP002", "has a coast"),
        ("units", ["A VIE"], "DIP003", "shares its province"),
        ("units", ["*A VIE"], "DIP005", "dislodged in Spring 1901 Movement"),
        ("units", ["A XYZ"], "DIP001", "no province XYZ"),
        ("units", ["Paris"], "DIP001", "is not a valid unit"),
        ("centers", ["BUR"], "DIP004", "is not a centre"),
        ("centers", ["VIE"], "DIP004", "owned by both"),
    ],
)
def test_an_impossible_position(key, value, code, words):
    text = changed(["phases", 0, "state", key, "FRANCE"], value)
    diagnostic = only_diagnostic(text)
    assert (diagnostic.code, diagnostic.path) == (code, f"$.phases[0].state.{key}.FRANCE[0]")
    assert words in diagnostic.message
    assert len(warroom.loads(text)) == 8
    with pytest.raises(warroom.ReadError):
        warroom.loads(text, strict=True)


@pytest.mark.parametrize(("format", "state"), [("dipnet", ".state"), ("json", "")])
def test_a_centre_with_two_owners_in_an_otherwise_valid_position(format, state):
    game = json.loads(warroom.dumps(demo(), format))
    first_turn = game["phases"][0]
    # France keeps its own centres, so that no other check has a reason to look at the position.
    first_turn.get("state", first_turn)["centers"]["FRANCE"].append("VIE")
    text = json.dumps(game)

    diagnostic = only_diagnostic(text)
    assert diagnostic.code == "DIP004"
    assert diagnostic.path == f"$.phases[0]{state}.centers.FRANCE[3]"
    assert diagnostic.message == "VIE is owned by both Austria and France"
    assert warroom.loads(text)[0].centers["VIE"] == "AUSTRIA"


def test_a_problem_that_lasts_is_reported_once():
    assert only_diagnostic(DEMO.read_text().replace('"A VEN"', '"A ADR"')).code == "DIP002"


def test_a_retreat_to_an_occupied_province_is_left_out():
    text = changed(["phases", 5, "state", "retreats", "RUSSIA", "F RUM"], ["BLA", "SEV"])
    assert only_diagnostic(text).severity == "warning"
    assert warroom.loads(text)[5] == demo()[5]


@pytest.mark.parametrize(
    ("path", "value", "code", "kept"),
    [
        (["phases", 2, "name"], "X1901", "DIP010", 7),
        (["phases", 2, "name"], "F1901M", "DIP017", 8),
        (["phases", 2, "state"], [], "WR005", 7),
        (["phases", 2, "state", "units"], 7, "WR005", 7),
        (["phases", 2, "state", "units", "SPAIN"], ["A SPA"], "DIP013", 8),
        (["phases", 2, "orders", "ITALY"], "F NAP B", "WR005", 8),
        (["phases", 2, "messages"], "none", "WR005", 8),
    ],
)
def test_a_bad_phase_loses_no_other(path, value, code, kept):
    text = changed(path, value)
    assert only_diagnostic(text).code == code
    assert only_diagnostic(text).path == "$.phases[2]." + ".".join(path[2:])
    assert len(warroom.loads(text)) == kept


def test_a_board_or_a_version_that_we_do_not_have():
    assert only_diagnostic(changed(["map"], "colonial")).code == "DIP014"
    newer = warroom.dumps(demo()).replace('"format_version": 1', '"format_version": 2')
    assert only_diagnostic(newer).help == "upgrade warroom"


def test_a_file_with_a_game_a_line():
    lines = [changed(["id"], name) for name in ("one", "two", "three")]
    packed = gzip.compress("\r\n\r\n".join(lines).encode())
    assert [game.id for game in warroom.load_all(io.BytesIO(packed))] == ["one", "two", "three"]
    assert warroom.loads(packed).id == "one"
    assert [diagnostic.code for diagnostic in diagnostics_of(packed)] == ["WR007"]


@pytest.mark.parametrize("broken", [0, 1, 2])
def test_a_broken_line_loses_no_other(broken):
    lines = [changed(["id"], name) for name in "abc"]
    lines[broken] = lines[broken][:103]
    seen = []
    with pytest.raises(warroom.ReadError) as raised:
        seen.extend(game.id for game in warroom.load_all(io.StringIO("\n".join(lines))))
    assert seen == [name for name in "abc" if name != "abc"[broken]]
    assert [(diagnostic.code, diagnostic.line) for diagnostic in raised.value.diagnostics] == [
        ("WR004", broken + 1)
    ]


def test_a_unit_that_is_dislodged_where_it_stood_has_failed_to_move():
    before = {"RUSSIA": ["A RUM", "A UKR"], "TURKEY": ["A BUL"]}
    after = {"RUSSIA": ["*A RUM", "A SEV"], "TURKEY": ["A RUM"]}
    orders = {"RUSSIA": ["A UKR - SEV", "A RUM - SEV"]}
    phases = [
        {"name": "F1905M", "state": {"units": before}, "orders": orders},
        {"name": "F1905R", "state": {"units": after}},
    ]
    story = run("replay", "-", input=json.dumps({"map": "standard", "phases": phases})).stdout
    assert "Ukraine moves to Sevastopol.\n" in story
    assert "Rumania moves to Sevastopol: failed.\n" in story


def test_no_disbands_are_ordered_while_the_centres_are_unknown(tmp_path):
    saved = tmp_path / "position.json"
    position = {"game": "diplomacy", "board": "standard", "phase": "F1905M"}
    saved.write_text(json.dumps(position | {"units": {"FRANCE": ["A BEL"]}}))
    result = run("diplomacy", "adjudicate", saved, "-", input="France: A BEL H")
    assert "Next is Winter 1905" in result.stdout
    assert "disband" not in result.stdout
    assert "DIP029" in result.stderr


def test_retreats_that_are_saved_as_the_text_null_are_unknown():
    saved = {
        "game": "diplomacy",
        "board": "standard",
        "phase": "F1901R",
        "units": {"GERMANY": ["A BUR"]},
        "retreats": {"FRANCE": {"A BUR": "null"}},
    }
    game = warroom.loads(json.dumps(saved), strict=True)
    assert game[0].dislodged == {Unit("FRANCE", "A", "BUR"): None}
