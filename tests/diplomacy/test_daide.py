"""Logs in DAIDE, the language of Diplomacy's bots."""

import re
import textwrap

import pytest

import warroom

from sites import daide_messages, random_game
from support import demo, run, shared


def codes(record):
    return [diagnostic.code for diagnostic in record.check()]


def load(messages, strict=True):
    return warroom.loads("\n".join(messages) + "\n", strict=strict)


def centres_after_units(messages):
    swapped = list(messages)
    for index, message in enumerate(messages):
        if message.startswith("SCO"):
            swapped[index : index + 2] = messages[index + 1], message
    return swapped


def centres_only_in_winter(messages):
    pairs = zip(messages, [*messages[1:], ""], strict=True)
    return [one for one, following in pairs if not one.startswith("SCO") or "WIN" in following]


LAYOUTS = {
    "plain": list,
    "two clients": lambda messages: [f"{n},,{one}" for one in messages for n in (12, 13)],
    "spreadsheet": lambda messages: [f'"12";"";"{one}"' for one in messages],
    "times": lambda messages: [f"12:00:01 (bot 3) >> {one}" for one in messages],
    "tight": lambda messages: [re.sub(r" ?([()]) ?|#", r"\1", one) for one in messages],
    "wrapped": lambda messages: [textwrap.fill(one, 60) for one in messages],
    "centres after units": centres_after_units,
    "centres only in winter": centres_only_in_winter,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_log_is_a_game(layout):
    game = load(LAYOUTS[layout](daide_messages(demo())))
    assert (list(game), codes(game)) == (list(demo()), [])


@pytest.mark.parametrize("seed", range(2))
def test_random_games_read_back(seed):
    game = random_game(seed, phases=20)
    found = load(daide_messages(game))
    assert (list(found), codes(found)) == (list(game), [])


def test_a_convoys_destination_comes_from_the_client():
    messages = daide_messages(demo())
    assert any("MTO VIA" in message for message in messages)
    orders = [text for turn in load(messages).turns for own in turn.orders.values() for text in own]
    convoyed = [text for text in orders if "VIA" in text]
    assert convoyed
    assert all(re.fullmatch(r"A \w+ - \w+ VIA", text) for text in convoyed)


def test_one_clients_log_cannot_be_checked():
    messages = [
        message
        for message in daide_messages(demo())
        if not message.startswith(("ORD", "SUB")) or re.match(r"ORD \(.*?\) \( \( FRA", message)
    ]
    game = load(messages)
    assert (list(game), set(codes(game))) == (list(demo()), {"DIP032"})
    assert list(game.turns[0].orders) == ["FRANCE"]
    assert set(codes(warroom.loads(warroom.dumps(game)))) == {"DIP032"}


def test_a_wrong_position_is_an_error_if_every_order_is_known():
    messages = [one.replace("PAR ) MTO BUR", "PAR ) MTO GAS") for one in daide_messages(demo())]
    assert messages != daide_messages(demo())
    assert codes(load(messages)) == ["DIP030"]


def test_refused_withdrawn_and_quoted_orders_do_not_count():
    start = daide_messages(demo())[:3]
    game = load(
        [
            *start,
            "SUB ( ( FRA AMY PAR ) HLD ) ( ( FRA AMY MAR ) MTO MUN ) ( ( FRA FLT BRE ) HLD )",
            "THX ( ( FRA AMY MAR ) MTO MUN ) ( FAR )",
            "NOT ( SUB ( ( FRA FLT BRE ) HLD ) )",
            "SUB ( ( FRA AMY PAR ) MTO PIC )",
            "SUB ( nonsense",
            "FRM ( ENG ) ( FRA ) ( NOW ( FAL 1901 ) ( ENG FLT BRE ) )",
        ]
    )
    assert [turn.orders for turn in game.turns] == [{"FRANCE": ("A PAR - PIC",)}]


def test_centres_are_unknown_until_they_are_listed():
    game = load([one for one in daide_messages(demo()) if not one.startswith("SCO")])
    assert [position.centers is None for position in game][:4] == [False, False, True, True]


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda text: text[:-3], "DIP036"),
        (lambda text: text + " )", "DIP036"),
        (lambda text: text + " ( FRA AMY XYZ )", "DIP036"),
        (lambda text: text + " ( FRA AMY NAO )", "DIP002"),
    ],
)
def test_a_damaged_position_is_left_out(damage, code):
    messages = daide_messages(demo())
    index = next(i for i, one in enumerate(messages) if one.startswith("NOW ( FAL #1901"))
    messages[index] = damage(messages[index])
    game = load(messages, strict=False)
    assert (game.diagnostics[0].code, game.diagnostics[0].line) == (code, index + 1)
    assert list(game) == [position for position in demo() if position.phase != "F1901M"]


def test_a_second_game_in_the_log_is_reported():
    game = load(daide_messages(demo()) + daide_messages(random_game(0, phases=2)), strict=False)
    assert (list(game), set(codes(game))) == (list(demo()), {"DIP034"})
    assert game.turns == load(daide_messages(demo())).turns


def test_a_reply_about_an_earlier_turn_changes_nothing():
    messages = daide_messages(demo())
    history = ["HST ( SPR #1901 )", messages[-2], "NOW ( SPR #1901 ) ( FRA AMY BUR )"]
    game = load([*messages, *history, "SUB ( FRA WVE )"])
    assert (list(game), game.turns[-1].orders) == (list(demo()), {"FRANCE": ("WAIVE",)})


def test_another_map_is_refused():
    with pytest.raises(warroom.ReadError, match="on the map 'sailho'"):
        load(["MAP ('sailho')", *daide_messages(demo())[1:]])


def test_the_real_log():
    path = shared("data/diplomacy/games/daide/game_data_7_draw.csv")
    game = warroom.load(path)
    assert (len(game), game[-1].phase, codes(game)) == (24, "F1907M", [])
    assert "A APU - TUN VIA" in game.turns[1].orders["ITALY"]
    assert run("replay", path).exit_code == 0


def test_the_centres_of_a_lost_turn_do_not_go_to_the_next():
    messages = [one for one in daide_messages(demo()) if not re.search(r"FAL #?1901", one)]
    game = load(messages)
    assert list(game) == [position for position in demo() if position.phase != "F1901M"]
