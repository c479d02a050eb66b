from warroom import diplomacy
from warroom.diplomacy.api import unwrap_position
from warroom.diplomacy.recording import recorded_turn

from support import real_games, set_up


def record(position, orders):
    results = diplomacy.adjudicate(position, orders).results
    return recorded_turn(unwrap_position(position), results)


def test_a_turn_has_the_followed_orders_and_a_result_for_every_unit():
    position = set_up({"France": "A BUR, A RUH, A PAR, F BRE", "Germany": "A MUN, A KIE, A BER"})
    turn = record(
        position,
        {
            "France": ["Bur - Mun", "Ruh S Bur - Mun", "Par - Mos", "Bre flies"],
            "Germany": ["Mun S Kie", "Kie - Ber", "Ber S Mun - Sil"],
        },
    )
    assert turn.orders["FRANCE"] == ("A BUR - MUN", "A RUH S A BUR - MUN")
    assert turn.orders["ITALY"] == ()
    assert turn.results == {
        "A BUR": (),
        "A RUH": (),
        "A PAR": (),
        "F BRE": (),
        "A MUN": ("void", "dislodged"),
        "A KIE": ("bounce",),
        "A BER": ("void",),
    }


def test_units_that_do_not_retreat_are_disbanded():
    position = set_up({}, "S1901R", dislodged={"France": "A PAR, A MAR, F BRE, A ROM"})
    turn = record(position, {"France": ["Par - Bur", "Mar - Bur", "Bre - Eng"]})
    assert turn.results == {
        "A PAR": ("bounce", "disband"),
        "A MAR": ("bounce", "disband"),
        "F BRE": (),
        "A ROM": ("disband",),
    }


def test_moves_have_the_results_that_real_games_record():
    compared = 0
    for path in real_games():
        for saved in diplomacy.load(path).turns[:-1]:
            if not saved.results or not saved.position.phase.is_movement:
                continue
            turn = record(saved.position, saved.orders)
            for orders in turn.orders.values():
                for unit in (text.split(" - ")[0] for text in orders if " - " in text):
                    if unit in saved.results:
                        assert turn.results[unit] == saved.results[unit], (path, unit)
                        compared += 1
    assert compared > 1000
