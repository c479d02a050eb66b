"""The 31 real games, every phase."""

import json

import pytest
from diplomacy.utils.export import from_saved_game_format

import warroom

from support import MAP_STYLES, real_games, run


@pytest.fixture(scope="module")
def games():
    return [(json.loads(path.read_text()), warroom.load(path)) for path in real_games()]


def test_every_position_is_as_recorded(games):
    assert (len(games), sum(len(record) for _, record in games)) == (31, 1298)
    for saved, record in games:
        for phase, position in zip(saved["phases"], record, strict=True):
            state = phase["state"]
            units = [(u.power, str(u)) for u in position.units]
            units += [(u.power, f"*{u}") for u in position.dislodged]
            assert position.phase == phase["name"]
            assert sorted(units) == sorted((p, u) for p, us in state["units"].items() for u in us)
            assert position.centers == {c: p for p, cs in state["centers"].items() for c in cs}
            occupied = {unit.province for unit in position.units}
            for unit, places in position.dislodged.items():
                listed = state["retreats"][unit.power][str(unit)]
                assert set(places) == {place for place in listed if place[:3] not in occupied}


def test_only_the_known_wrong_retreats_are_reported(games):
    found = [(fault.code, fault.path) for _, record in games for fault in record.diagnostics]
    assert found == [
        ("DIP006", "$.phases[24].state.retreats.GERMANY.F NWY"),
        ("DIP006", "$.phases[39].state.retreats.TURKEY.A ANK"),
    ]
    assert run("check", *real_games()).stdout.endswith("31 files: 0 errors, 2 warnings.\n")


@pytest.mark.parametrize("style", MAP_STYLES)
def test_every_phase_reads_back_equal(games, style):
    for _, record in games:
        for position in record:
            text = position.draw(style)
            assert max(map(len, text.splitlines())) <= 78
            if style == "glance" and position.phase.kind == "Movement":
                assert len(text) < 2000
                assert len(text.splitlines()) <= 24
            assert list(warroom.loads(text, strict=True)) == [position]


def test_every_game_is_written_whole(games):
    for saved, record in games:
        assert warroom.loads(warroom.dumps(record), strict=True) == record
        written = json.loads(warroom.dumps(record, "dipnet"))
        for key in ("orders", "results", "messages"):
            assert [p[key] for p in written["phases"]] == [p[key] for p in saved["phases"]]
        loaded = from_saved_game_format(written)
        theirs = {(power, unit) for power, units in loaded.get_units().items() for unit in units}
        assert theirs == {(unit.power, str(unit)) for unit in record[-1].units}


def test_every_phase_follows_by_our_rules(games):
    findings = [finding.code for _, record in games for finding in record.check()]
    # Twice a record offers a retreat to a province that is held, against DATC 6.H.
    assert findings == ["DIP006", "DIP006"]


def test_ciceros_games_tell_webdiplomacys_rules_from_the_default(games):
    findings = [
        f for _, game in games if game.rules is None for f in game.with_rules("datc").check()
    ]
    assert findings
    assert all(f.code == "DIP031" and "webdiplomacy" in f.message for f in findings)
