"""Reading the mail of the Ken Lowe judges. Every sample is synthetic."""

import json
import quopri

import pytest
from diplomacy.utils.export import from_saved_game_format

import warroom
from warroom import diplomacy
from warroom.diplomacy.api import unwrap_position

from sites import judge_mails
from support import demo, real_games, run

MAIL = """\
From: judge@example.org
Subject: USEF:sample - F1902M Results

:: Judge: USEF  Game: sample  Variant: Standard Gunboat

Movement results for Fall of 1902.  (sample.005)

Austria: Army Galicia -> Rumania.  (*bounce, dislodged*)
Austria: Fleet Greece SUPPORT Italian Fleet Ionian Sea -> Aegean
  Sea.
  (*cut, destroyed*)

England: Fleet North Sea CONVOY Army London -> Belgium.
England: Army London -> North Sea -> Belgium.

Italy: Fleet Ionian Sea -> Aegean Sea.  (*bounce*)
Italy: Army Albania SUPPORT Austrian Army Galicia -> Serbia.  (*void*)

Russia: Fleet St Petersburg (north coast) HOLD.
Russia: Army Rumania HOLD.
Russia: Army Warsaw -> Galicia.
Russia: Army Ukraine SUPPORT Army Warsaw -> Galicia.

Turkey: Army Smyrna, No Order Processed.
Turkey: Fleet Bulgaria (south coast) -> Greece.
Turkey: Fleet Aegean Sea SUPPORT Fleet Bulgaria (south coast) -> Greece.
Turkey: Army Serbia SUPPORT Fleet Bulgaria (south coast) -> Greece.

The following units were dislodged:

The Austrian Army in Galicia can retreat to Bohemia or Budapest or Silesia
or Vienna.
The Austrian Fleet in Greece with no valid retreats was destroyed.

The next phase of 'sample' will be Retreats for Fall of 1902.
"""
RETREATS = """
Retreat orders for Fall of 1902.  (sample.006)

Austria: Army  Galicia -> Vienna.

Ownership of supply centers:

Austria:   Budapest, Trieste, Vienna.
Russia:    Moscow, Rumania, Sevastopol, St Petersburg,
           Warsaw.
Unowned:   Norway, Sweden.

Austria:   3 Supply centers,  1 Unit:   Builds   2 units.
"""
BUILDS = """
Adjustment orders for Winter of 1902.  (sample.007)

Austria:  Builds a fleet in Trieste.
Austria:  1 unused build waived.
Italy:    Removes the fleet in the Ionian Sea.
Italy:    Defaults, removing the army in Albania.
"""


def codes(record):
    """The codes of everything that `check` reports."""
    return [diagnostic.code for diagnostic in record.check()]


def test_a_mail_from_the_middle_of_a_game():
    game = warroom.loads(MAIL, strict=True)
    before, after = game
    assert (before.phase, len(before.units), before.centers, game.id) == (
        "F1902M",
        14,
        None,
        "sample",
    )
    assert {str(unit): places for unit, places in after.dislodged.items()} == {
        "A GAL": ("BOH", "BUD", "SIL", "VIE"),
        "F GRE": (),
    }
    assert game.turns[0].orders["ENGLAND"] == ("F NTH C A LON - BEL", "A LON - BEL VIA")
    assert game.turns[0].results["F GRE"] == ("cut", "dislodged")
    assert (game.check(), after.unit_at("Belgium").power) == ((), "ENGLAND")
    assert warroom.loads(str(after), strict=True)[0] == after
    assert warroom.loads(warroom.dumps(game, "dipnet"))[-1].centers is None


def test_retreats_ownership_and_adjustments():
    game = warroom.loads(MAIL + RETREATS + BUILDS, strict=True)
    assert [(p.phase, p.centers and len(p.centers)) for p in game] == [
        ("F1902M", None), ("F1902R", None), ("W1902A", 8), ("S1903M", 8),
    ]  # fmt: skip
    assert game.turns[2].orders["AUSTRIA"] == ("F TRI B", "WAIVE")
    assert [str(u) for u in game[-1].units if u.power in ("AUSTRIA", "ITALY")] == ["A VIE", "F TRI"]


def test_a_dislodgement_is_kept_though_no_attacker_is_listed():
    game = warroom.loads(MAIL.replace("Russia: Army Warsaw -> Galicia.", ""), strict=True)
    assert (game[-1].phase, len(game[-1].dislodged), codes(game)) == ("F1902R", 2, ["DIP030"])


def test_the_peer_loads_a_game_with_unknown_centres():
    saved = json.loads(warroom.dumps(warroom.loads(MAIL), "dipnet"))
    assert from_saved_game_format(saved).get_units("ENGLAND") == ["A BEL", "F NTH"]


def test_other_wraps_and_a_pasted_encoded_mail():
    wrapped = RETREATS.replace("St Pet", "St.\n  Pet").replace("  (sample", "\n(sample")
    head = "\nFrom: judge@example.org\nContent-Transfer-Encoding: quoted-printable\n\n"
    text = MAIL + head + wrapped.replace("Galicia", "Gali=\ncia")
    assert list(warroom.loads(text, strict=True)) == list(warroom.loads(MAIL + RETREATS))


def test_a_starting_position():
    start = diplomacy.start()
    kinds = {"A": "Army ", "F": "Fleet"}
    name = unwrap_position(start).board.place_in_words
    lines = [f"{u.power.title()}: {kinds[u.kind]} {name(u.location)}." for u in start.units]
    text = "\n".join(["Starting position for Spring of 1901.", "", *lines, ""])
    assert list(warroom.loads(text, strict=True)) == [start]
    assert list(warroom.loads(text + "".join(judge_mails(demo())), strict=True)) == list(demo())


def as_mbox(mails):
    """The mails as one mbox, each in quoted-printable."""
    head = "From judge Mon Jan  1 00:00:00 1996\nContent-Transfer-Encoding: quoted-printable\n\n"
    return "\n".join(head + quopri.encodestring(mail.encode()).decode() for mail in mails)


def with_a_quoting_reply(mails):
    """The mails, and then a reply that quotes the beginning of the second."""
    return "".join(mails) + "".join(f"> {line}\n" for line in mails[1].splitlines()[:9])


def backwards_in_capitals(mails):
    return "".join(reversed(mails)).upper()


@pytest.mark.parametrize("width", [40, 200])
@pytest.mark.parametrize("join", ["".join, as_mbox, with_a_quoting_reply, backwards_in_capitals])
def test_several_mails_are_one_game(join, width):
    game = warroom.loads(join(judge_mails(demo(), width=width)), strict=True)
    assert (list(game), game.check()) == (list(demo()), ())


def test_a_missing_mail_is_not_bridged():
    mails = judge_mails(demo())
    game = warroom.loads("".join(mails[:1] + mails[2:]))
    assert codes(game) == ["DIP033"]
    assert "Fall 1901 Movement is missing" in game.diagnostics[0].message
    assert (game.at("S1902M").centers, game[-1]) == (None, demo()[-1])


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (
            MAIL + RETREATS.replace("sample", "other"),
            "DIP038",
            "from the game 'other', not 'sample'",
        ),
        (MAIL + MAIL.replace("Smyrna", "Ankara"), "DIP034", "a different version of Fall 1902"),
        (MAIL + RETREATS.replace("-> Vienna", "-> Peking"), "DIP036", "no province 'peking'"),
        (MAIL + RETREATS.replace("  (sample", "\n(other"), "DIP038", "from the game 'other'"),
        (MAIL + RETREATS.replace("Austria: Army", "Austria Army"), "DIP036", "cannot be read"),
        (MAIL + RETREATS[: RETREATS.index(" ->")], "DIP036", "cannot be read"),
        (MAIL + BUILDS, "DIP033", "Fall 1902 Retreats is missing"),
    ],
)
def test_a_bad_mail_keeps_the_others(text, code, words):
    game = warroom.loads(text)
    assert (codes(game), list(game)) == ([code], list(warroom.loads(MAIL)))
    assert words in game.diagnostics[0].message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (MAIL.replace("Standard", "Youngstown"), "the variant 'youngstown'"),
        (MAIL.replace("Turkey", "China"), "no power 'China'"),
        (RETREATS, "the units are unknown"),
    ],
)
def test_a_mail_that_gives_no_position(text, words):
    result = run("check", "-", "--format", "json", input=text)
    (diagnostic,) = json.loads(result.stdout)["diagnostics"]
    assert (result.exit_code, bool(diagnostic["line"])) == (1, True)
    assert words in f"{diagnostic['message']} {diagnostic['help']}"


def test_real_games_read_back_from_judge_mail():
    for path in real_games()[:6]:
        game = warroom.load(path)
        from_mail = warroom.loads("".join(judge_mails(game)), strict=True)
        moves = [p for p in game if p.phase.is_movement][:-1]
        assert [from_mail.at(position.phase) for position in moves] == moves
