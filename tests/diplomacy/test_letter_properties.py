"""Seeded properties of letters: no envelope, decoy or stray word changes an order."""

import html
import json
import quopri
import random

import pytest

import warroom
from warroom import diplomacy
from warroom.diplomacy.adjudication import adjudicate_letters
from warroom.diplomacy.api import unwrap_position
from warroom.inputs.source import Source

from support import demo, shared

REAL_GAMES = ["game_433761_ENGLAND_AG", "game_437765_ITALY_EFR", "game_441488_ENGLAND_FGIT"]


def play(position, letters):
    sources = [Source(f"{number}.txt", text.encode()) for number, text in enumerate(letters)]
    return adjudicate_letters(unwrap_position(position), sources, "datc")


def followed(outcome):
    return sorted((one.power, one.order) for one in outcome.results if one.is_followed)


def turns_of(name):
    if name == "demo":
        game = demo()
    else:
        game = warroom.load(shared(f"data/diplomacy/games/cicero/{name}.json"))
    return [turn for turn in game.turns if any(turn.orders.values())]


def intended_orders(turn):
    """The orders of a turn that are legal, by power."""
    orders = {}
    for power, order in followed(diplomacy.adjudicate(turn.position, turn.orders)):
        orders.setdefault(power, []).append(order)
    return orders


def respelled(order, board, chance):
    """An order as a person might type it."""
    style = chance.choice(["as it is", "lower", "title", "words"])
    if style == "lower":
        return order.lower().replace(" - ", "-")
    if style == "title":
        return order.title().replace(" - ", chance.choice([" -> ", " \N{EN DASH} ", " to "]))
    if style == "words":
        signs = {"A": "Army", "F": "Fleet", "S": "supports", "C": "convoys", "H": "holds"}
        names = {code: province.name for code, province in board.provinces.items()}
        return " ".join(signs.get(word) or names.get(word, word) for word in order.split())
    return order


def decoy_section(decoys, year, chance):
    """Lines that put legal orders out of scope, up to the end of their message."""
    headings = ["Press:", "PRESS", "Private to GM:", "If Germany NMRs:", "Last turn I sent:"]
    headings += [f"Spring {year + 1}", f"Fall {year + 1} (provisional):", f"F{year - 1}M"]
    return ["", chance.choice(headings), *decoys]


def quoted_section(decoys, chance):
    return chance.choice(
        [
            ["", "On Mon, 2 Mar 2026, GM <gm@example.org> wrote:", *(f"> {one}" for one in decoys)],
            ["", "-----Original Message-----", "From: GM", "Sent: Monday", "", *decoys],
            ["", "Am 02.03.2026 um 10:00 schrieb GM <gm@example.org>:", *decoys],
            ["[quote=GM]", *decoys, "[/quote]"],
            [f"~~{one}~~" for one in decoys],
            ["-- ", *decoys],
        ]
    )


def letter_of(power, orders, decoys, year, chance):
    """One power's orders in a random envelope, with decoys that must not be followed."""
    layout = chance.choice(["lines", "bullets", "numbers", "one line"])
    if layout == "one line":
        lines = [chance.choice(["; ", ", "]).join(orders)]
    else:
        marks = {"lines": "", "bullets": "- ", "numbers": "{}. "}
        lines = [marks[layout].format(number) + one for number, one in enumerate(orders, 1)]
    heading = chance.choice(["{}", "{}:", "Orders for {}", "**{}**"]).format(power.title())
    body = [heading, *lines]
    if chance.random() < 0.7:
        body += decoy_section(decoys, year, chance)

    sender = f"From: {power.lower()}@example.org\nSubject: orders\n"
    envelope = chance.choice(["text", "mail", "printable", "html", "chat", "json"])
    if envelope == "json":
        return json.dumps({"power": power, "reasoning": "; ".join(decoys), "orders": orders})
    if envelope == "chat":
        return f"[9:14 PM] player_{power[:3]}: " + "\n".join(body)
    if envelope == "html":
        new = "".join(f"<div>{html.escape(line)}</div>\n" for line in body)
        old = "<br>".join(map(html.escape, decoys))
        return f"{sender}Content-Type: text/html\n\n{new}<blockquote>{old}</blockquote>"

    text = "\n".join(["Dear GM,", "", *body, *quoted_section(decoys, chance)])
    if envelope == "printable":
        headers = "Content-Type: text/plain; charset=utf-8\n"
        headers += "Content-Transfer-Encoding: quoted-printable\n"
        return f"{sender}{headers}\n{quopri.encodestring(text.encode()).decode()}"
    return f"{sender}\n{text}" if envelope == "mail" else text


@pytest.mark.parametrize("name", ["demo", *REAL_GAMES])
def test_the_orders_in_force_are_the_intended_ones(name):
    chance = random.Random(name)
    turns = turns_of(name)
    for turn in chance.sample(turns, min(len(turns), 14)):
        position = turn.position
        intended = intended_orders(turn)
        letters = []
        for power, orders in intended.items():
            legal = [
                order
                for options in diplomacy.legal_orders(position, power).values()
                for order in options
            ]
            decoys = chance.sample(legal, min(len(legal), 4))
            typed = [respelled(order, position.board, chance) for order in orders]
            letters.append(letter_of(power, typed, decoys, position.phase.year, chance))
        expected = sorted((power, one) for power, orders in intended.items() for one in orders)
        assert followed(play(position, letters)) == expected, "\n=====\n".join(letters)


STRAY_WORDS = """
    not never no maybe perhaps if or unless and then also but the a to from via by in on with it is
    I my we you will should please thanks now north south east west sea coast hold support convoy
    move retreat build army fleet all cancel press fall spring last next war best come back both ok
    banana quickly really today Germany French 1 2 1901
"""
STRAY_SIGNS = ", ; : . ? ! - -- / ( ) [ ] # // > < * _ ~ ~~ & + | ' \" ... = ->"


@pytest.mark.parametrize("name", ["demo", REAL_GAMES[0]])
def test_a_stray_word_gives_the_same_order_or_a_diagnostic(name):
    chance = random.Random(name)
    turns = turns_of(name)
    for turn in chance.sample(turns, min(len(turns), 10)):
        orders = intended_orders(turn)
        for _ in range(80):
            power = chance.choice(list(orders))
            order = chance.choice(orders[power])
            words = respelled(order, turn.position.board, chance).split()
            for _ in range(chance.choice([1, 1, 2])):
                stray = chance.choice(chance.choice([STRAY_WORDS, STRAY_SIGNS]).split())
                words.insert(chance.randint(0, len(words)), stray)

            line = " ".join(words)
            outcome = play(turn.position, [f"{power}\n{line}"])
            assert followed(outcome) in ([], [(power, order)]), line
            assert followed(outcome) or outcome.diagnostics, line
