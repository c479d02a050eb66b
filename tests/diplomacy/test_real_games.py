"""Every phase of 31 real games is read, drawn, written and checked against the rules."""

import json

import pytest
from diplomacy.utils.export import from_saved_game_format

import warroom
from warroom.diagnostics import codes
from warroom.diplomacy.model.unit import province_of

from support import MAP_STYLES, real_games, run


@pytest.fixture(scope="module")
def games():
    """Each game as plain JSON, and as warroom reads it."""
    return [(json.loads(path.read_text()), warroom.load(path)) for path in real_games()]


def pairs(by_power):
    """Turn `{power: [item, ...]}` into a sorted list of `(power, item)`."""
    found = []
    for power, items in by_power.items():
        found += [(power, item) for item in items]
    return sorted(found)


def test_every_position_is_as_recorded(games):
    assert len(games) == 31
    assert sum(len(record) for _, record in games) == 1298
    for saved, record in games:
        for phase, position in zip(saved["phases"], record, strict=True):
            state = phase["state"]
            units = [(unit.power, str(unit)) for unit in position.units]
            units += [(unit.power, f"*{unit}") for unit in position.dislodged]
            assert position.phase == phase["name"]
            assert sorted(units) == pairs(state["units"])
            assert position.centers == {code: power for power, code in pairs(state["centers"])}
            occupied = {unit.province for unit in position.units}
            for unit, retreats in position.dislodged.items():
                listed = state["retreats"][unit.power][str(unit)]
                empty = {place for place in listed if province_of(place) not in occupied}
                assert set(retreats) == empty


def test_only_the_known_wrong_retreats_are_reported(games):
    found = []
    for _, record in games:
        found += [(diagnostic.code, diagnostic.path) for diagnostic in record.diagnostics]
    assert found == [
        (codes.OCCUPIED_RETREAT, "$.phases[24].state.retreats.GERMANY.F NWY"),
        (codes.OCCUPIED_RETREAT, "$.phases[39].state.retreats.TURKEY.A ANK"),
    ]
    assert run("check", *real_games()).stdout.endswith("31 files: 0 errors, 2 warnings.\n")


@pytest.mark.parametrize("style", MAP_STYLES)
def test_every_phase_reads_back_equal(games, style):
    for _, record in games:
        for position in record:
            text = position.draw(style)
            assert max(map(len, text.splitlines())) <= 78
            if style == "glance" and position.phase.is_movement:
                assert len(text) < 2000
                assert len(text.splitlines()) <= 24
            assert list(warroom.loads(text, strict=True)) == [position]


def test_writing_a_game_loses_nothing(games):
    for saved, record in games:
        assert warroom.loads(warroom.dumps(record), strict=True) == record
        written = json.loads(warroom.dumps(record, "dipnet"))
        for written_phase, saved_phase in zip(written["phases"], saved["phases"], strict=True):
            for key in ("orders", "results", "messages"):
                assert written_phase[key] == saved_phase[key]
        peer_units = from_saved_game_format(written).get_units()
        assert set(pairs(peer_units)) == {(unit.power, str(unit)) for unit in record[-1].units}


def test_every_phase_follows_by_our_rules(games):
    found = []
    for _, record in games:
        found += [diagnostic.code for diagnostic in record.check()]
    # Twice a record offers a retreat to an occupied province, which DATC 6.H does not allow.
    assert found == [codes.OCCUPIED_RETREAT, codes.OCCUPIED_RETREAT]


def test_ciceros_games_distinguish_webdiplomacys_rules_from_the_default(games):
    diagnostics = []
    for _, record in games:
        # Cicero's games are the ones that have no list of rules.
        if record.rules is None:
            diagnostics += record.with_rules("datc").check()
    assert diagnostics
    for diagnostic in diagnostics:
        assert diagnostic.code == codes.FOLLOWS_OTHER_RULES
        assert "webdiplomacy" in diagnostic.message
