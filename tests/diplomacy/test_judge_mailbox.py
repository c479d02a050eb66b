"""A player's whole mailbox from a judge, in which receipts, press and notices lie among results."""

import textwrap

import pytest

import warroom

from sites import judge_mails, judge_status, random_game
from support import demo, run, shared

PENDING = "\nTime to deadline: 2 days, 1 hour.\n"
LATE = "\nTime to grace period expiration: 3 days.\n"
MOVES_RECEIPT = "Movement orders for Fall of 1901. (sample.002)\n\nFrance: Army Paris HOLD.\n"
BUILDS_RECEIPT = (
    "Adjustment orders for Winter of 1901.  (sample.003)\n\nFrance:     Builds an army in Brest.\n"
)
PRESS = "Message from gm@example.org as Germany to France in 'sample':\n\nWhat if:\n\n"
DISLODGING = """\
Movement results for Spring of 1903. (sample.001)

France: Army Burgundy HOLD. (*dislodged*)
Germany: Army Munich -> Burgundy.
Germany: Army Ruhr SUPPORT Army Munich -> Burgundy.
Italy: Fleet Piedmont HOLD. (*dislodged*)
Italy: Fleet Tuscany -> Piedmont. (*bounce*)
Turkey: Army Marseilles SUPPORT Italian Fleet Tuscany -> Piedmont.

The following units were dislodged:

The French Army in Burgundy can retreat to Belgium or Gascony or Paris or Picardy.

"""


def retreat(content, order):
    return (
        f"Retreat {content} for Spring of 1903.  (sample.002)\n\nFrance: Army  Burgundy{order}.\n"
    )


def newer_mails(game):
    """The results as a newer judge heads them."""
    return [mail.replace(" orders for ", " results for ") for mail in judge_mails(game)]


def mbox(bodies, encoding="7bit"):
    head = (
        "From judge@example.org Mon Jan  5 12:00:00 2004\nSubject: XXXX:sample - S1901M\n"
        f"Content-Transfer-Encoding: {encoding}\n\n"
    )
    return "\n".join(head + body for body in bodies)


def codes(record):
    return [diagnostic.code for diagnostic in record.check()]


@pytest.mark.parametrize(
    ("results", "receipt"),
    [
        (1, MOVES_RECEIPT + PENDING),
        (1, MOVES_RECEIPT),
        (2, BUILDS_RECEIPT + PENDING),
        (2, BUILDS_RECEIPT + LATE),
    ],
)
def test_a_receipt_moves_no_unit(results, receipt):
    game = warroom.loads(mbox([*newer_mails(demo())[:results], receipt]), strict=True)
    assert list(game) == list(demo())[: results + 1]


def test_results_outrank_a_receipt_with_no_ending():
    text = DISLODGING + retreat("orders", " -> Paris") + retreat("results", " -> Gascony")
    game = warroom.loads(text, strict=True)
    assert game.turns[1].orders["FRANCE"] == ("A BUR R GAS",)


def test_a_judge_that_was_upgraded_during_the_game():
    mails = judge_mails(demo())[:3] + newer_mails(demo())[3:]
    assert list(warroom.loads(mbox(mails), strict=True)) == list(demo())


def test_the_list_of_dislodged_units_outranks_the_tag():
    game = warroom.loads(DISLODGING, strict=True)
    assert ([str(unit) for unit in game[-1].dislodged], codes(game)) == (["A BUR"], [])
    assert game.turns[0].results["F PIE"] == ()

    lines = [line for line in DISLODGING.splitlines() if "Burgundy" not in line][:-4]
    game = warroom.loads("\n".join(lines), strict=True)
    assert (game[-1].phase, game[-1].unit_at("Piedmont").power) == ("F1903M", "ITALY")


@pytest.mark.parametrize(
    "order", [", No Order Processed (DISBAND)", " DISBAND", " -> Paris (*bounce, destroyed*)"]
)
def test_a_dislodged_unit_that_does_not_retreat(order):
    game = warroom.loads(DISLODGING + retreat("results", order), strict=True)
    assert (game[-1].phase, "FRANCE" in {unit.power for unit in game[-1].units}) == (
        "F1903M",
        False,
    )


@pytest.mark.parametrize("encoding", ["7bit", "quoted-printable"])
def test_a_mailbox_with_everything(encoding):
    bodies = ["Diplomacy game 'sample' is waiting for Italy's orders.\n", MOVES_RECEIPT + PENDING]
    for mail, position in zip(newer_mails(demo()), demo(), strict=False):
        forged = mail.replace("HOLD", "-> Paris").replace("(*bounce*)", "")
        bodies += [judge_status(position), PRESS + forged, mail]
    bodies.append("Summary of game 'sample' through S1904M.\n\n  Austria:   a@example.org\n")
    game = warroom.loads(mbox(bodies, encoding), strict=True)
    assert (list(game), codes(game), game.id) == (list(demo()), [], "sample")


def test_results_that_are_only_in_press_are_reported():
    first, second, *_ = newer_mails(demo())
    game = warroom.loads(mbox([first, PRESS + second]))
    assert (list(game), codes(game)) == (list(demo())[:2], ["DIP070"])
    for between in ("End of message.\n", ":: Judge: XXXX  Game: Sample  Variant: Standard\n"):
        assert len(warroom.loads(first + PRESS + between + second, strict=True)) == 3


def test_another_games_start_is_not_mixed_in():
    start = "Subject: XXXX:other - S1901M Game Starting\n\nStarting position for Spring of 1901.\n"
    game = warroom.loads(mbox(newer_mails(demo())) + start + "\nItaly: Fleet Rome.\n")
    assert (list(game), codes(game)) == (list(demo()), ["DIP038"])


def test_the_reply_to_list_is_a_position():
    assert {position.phase.kind for position in demo()} == {"Movement", "Retreats", "Adjustments"}
    for position in demo():
        assert list(warroom.loads(judge_status(position), strict=True)) == [position]


def test_a_list_gives_the_centres_of_the_results_after_it():
    game = warroom.loads(judge_status(demo()[3]) + "".join(newer_mails(demo())[3:]), strict=True)
    assert list(game) == list(demo())[3:]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Summary of game 'sample' through S1904M.\n", "summary has no units"),
        (BUILDS_RECEIPT + PENDING, "this is a receipt"),
        (PRESS + DISLODGING, "a player's press"),
    ],
)
def test_mail_that_is_not_a_record_says_what_it_is(text, words):
    result = run("show", "-", input=text)
    assert (result.exit_code, "DIP070" in result.stderr, words in result.stderr) == (2, True, True)


@pytest.mark.parametrize("tag", ["(*bonce*)", "(bonce)", "(*bou"])
def test_a_typo_in_a_tag_is_reported_and_still_a_failure(tag):
    game = warroom.loads(DISLODGING.replace("(*bounce*)", tag))
    assert [(one.code, one.line) for one in game.check()] == [("DIP071", 7)]
    assert list(game) == list(warroom.loads(DISLODGING))


@pytest.mark.parametrize("seed", range(3))
def test_random_games_read_back(seed):
    game = random_game(seed)
    assert list(warroom.loads(mbox(newer_mails(game)), strict=True)) == list(game)


def test_press_ends_with_its_mail_in_a_text_that_is_all_quoted():
    banner = ":: Judge: XXXX  Game: sample  Variant: Standard\n\n"
    text = PRESS + "\n".join(banner + mail for mail in newer_mails(demo()))
    game = warroom.loads(textwrap.indent(text, "> "))
    assert (list(game), codes(game)) == (list(demo()), [])


@pytest.mark.parametrize(
    ("phase", "cut_at", "code", "is_played"),
    [
        ("results for Spring of 1902", "Turkey:", "DIP036", False),
        ("results for Winter of 1901", "Turkey:", "DIP072", True),
        ("Movement results for Fall of 1902", "Turkey:", "DIP036", False),
    ],
)
def test_results_that_are_cut_short(phase, cut_at, code, is_played):
    closing = "\nThe next phase of 'sample' will be announced.\n"
    text = "".join(mail + closing for mail in newer_mails(demo()))
    game = warroom.loads(text[: text.index(cut_at, text.index(phase))])
    assert codes(game) == [code]
    whole = list(game)[:-1] if is_played else list(game)
    assert whole == list(demo())[: len(whole)]


BANNER = ":: Judge: XXXX  Game: sample  Variant: Standard\n\n"
COUNTS = "\nAustria:   4 Supply centers,  4 Units:  Builds   0 units.\n"


@pytest.mark.parametrize(
    ("whole", "cut_at"),
    [
        (BANNER + newer_mails(demo())[0], "Russia:"),
        (BANNER + newer_mails(demo())[1], "Ownership"),
        (BANNER + judge_status(demo()[3]) + COUNTS, "Russia:"),
        (BANNER + judge_status(demo()[0]), "Russia:"),
        (newer_mails(demo())[0] + BANNER + newer_mails(demo())[1], "Ownership"),
    ],
)
def test_a_lone_mail_or_a_second_one_that_is_cut_short(whole, cut_at):
    assert codes(warroom.loads(whole)) == []
    cut_short = warroom.loads(whole[: whole.index(cut_at)])
    assert [diagnostic.code for diagnostic in cut_short.diagnostics] == ["DIP072"]


def facts(position):
    """The truth lacks the units that were destroyed for want of a retreat."""
    retreats = {unit: places for unit, places in position.dislodged.items() if places}
    return position.phase, position.units, position.centers, retreats


@pytest.mark.parametrize("name", ["game1.mbox", "game2.mbox", "game1.history.eml"])
def test_a_real_mailbox(name):
    folder = shared("data/diplomacy/games/judge")
    game, truth = warroom.load(folder / name), warroom.load(folder / f"{name[:5]}.truth.json")
    assert (list(map(facts, game)), codes(game)) == (list(map(facts, truth)), [])


@pytest.mark.parametrize("phase", ["W1901A", "F1902R", "F1903M"])
def test_a_real_reply_to_list(phase):
    folder = shared("data/diplomacy/games/judge")
    game = warroom.load(folder / f"game1.list-{phase}.eml", strict=True)
    assert list(game) == [warroom.load(folder / "game1.truth.json").at(phase)]


def test_a_real_summary():
    with pytest.raises(warroom.ReadError, match="summary has no units"):
        warroom.load(shared("data/diplomacy/games/judge/game1.summary.eml"))


@pytest.mark.parametrize(
    ("name", "phase", "units"),
    [
        ("receipt-winter.mbox", "W1901A", 22),
        ("receipt-pending.mbox", "F1901M", 22),
        ("changed-retreat.txt", "F1903M", 3),
        ("false-dislodged.txt", "F1909M", 4),
    ],
)
def test_the_shared_cases(name, phase, units):
    game = warroom.load(shared(f"cases/sites/judge-{name}"))
    assert (game[-1].phase, len(game[-1].units), codes(game)) == (phase, units, [])
