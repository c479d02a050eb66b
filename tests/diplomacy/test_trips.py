"""A map still reads after mailers, editors and forums have changed it. Each change is a trip."""

import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warroom
from warroom import diplomacy
from warroom.diplomacy import Position, Unit

from support import MAP_STYLES, demo, picture_of, read

BOARD = diplomacy.start().board
PLACES = [*BOARD.provinces, "BUL/EC", "BUL/SC", "SPA/NC", "SPA/SC", "STP/NC", "STP/SC"]
# Each kind of unit with each location on which it can stand.
STANDS = [(kind, place) for kind in "AF" for place in PLACES if BOARD.moves(kind, place)]
CENTERS = [code for code, province in BOARD.provinces.items() if province.is_center]
LETTER = """From: gm@example.org
Subject: Re: results - and/or retreats

Dear all,
A PAR - BUR bounced, 2/2. Board: quiet. Use @ and # as usual | thanks!
Phase: the best one yet
{}
That is all / for now.
---Bob
--
-----Original Message-----
"""


@st.composite
def positions(draw):
    """Any possible position on the standard board, however unlikely."""
    random = draw(st.randoms(use_true_random=True))

    def units(most):
        stands = {place[:3]: (kind, place) for kind, place in random.choices(STANDS, k=most)}
        return [Unit(random.choice([*BOARD.powers, "NEUTRAL"]), *s) for s in stands.values()]

    year = random.choice([1901, 1903, 2025, 9999])
    phase = random.choice(["S{}M", "S{}R", "F{}M", "F{}R", "W{}A", "COMPLETED"]).format(year)
    standing = units(random.choice([0, 3, 34, 150]))
    owned = random.sample(CENTERS, random.choice([0, 22, 34]))
    centers = {code: random.choice(BOARD.powers) for code in owned}
    dislodged = {}
    if diplomacy.Phase(phase).is_retreat:
        taken = {other.province for other in standing}
        for unit in units(6):
            free = [to for to in BOARD.moves(unit.kind, unit.location) if to[:3] not in taken]
            dislodged[unit] = random.choice([None, [], free, free[:1]])
    return Position(BOARD, phase, standing, random.choice([centers] * 5 + [None]), dislodged)


def each_line(change):
    """A trip that makes the same change to every line."""
    return lambda text: "\n".join(map(change, text.split("\n")))


def tabs(size):
    """A trip that replaces runs of spaces with tabs of this width."""

    def entab(line):
        stops = [line[at : at + size] for at in range(0, len(line), size)]
        return "".join(re.sub("  +$", "\t", s) if len(s) == size else s for s in stops)

    return each_line(entab)


# Within a stage the trips exclude one another; a map goes through the stages in this order.
STAGES = [
    {"tabs": tabs(8), "narrow tabs": tabs(4), "no-break spaces": lambda t: t.replace(" ", "\xa0")},
    {"indented": each_line("    {}".format), "tab-indented": each_line("\t{}".format)},
    {"fenced": "```text\n{}\n```".format},
    {"in a letter": LETTER.format},
    {
        "quoted": each_line("> {}".format),
        "quoted thrice": each_line("> > > {}".format),
        "quoted tightly": each_line(">>{}".format),
    },
    {"padded": each_line("{:<100}".format), "stripped": each_line(str.rstrip)},
    {"CRLF": lambda t: t.replace("\n", "\r\n"), "CR": lambda t: t.replace("\n", "\r")},
]
TRIPS = {name: trip for stage in STAGES for name, trip in stage.items()} | {
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "lower case": str.lower,
    "upper case": str.upper,
    "flowed": each_line(lambda line: " " + line if line.startswith(" ") else line),
    "coloured": lambda text: text.replace("*", "\x1b[1;31m*\x1b[0m"),
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp437"]


@settings(max_examples=250)
@given(
    positions(),
    st.sampled_from(MAP_STYLES),
    st.fixed_dictionaries(
        {
            "owners": st.sampled_from(["numbers", "letters"]),
            "mark_coasts": st.booleans(),
            "border": st.sampled_from(["wave", "plain", "double", "none"]),
        }
    ),
    st.tuples(*(st.sampled_from([None, *stage]) for stage in STAGES)),
    st.sampled_from(ENCODINGS),
)
def test_a_random_position_survives_a_random_journey(position, style, options, trips, encoding):
    text = position.draw(style, **options)
    assert text.isascii()
    for name in trips:
        if name is not None:
            text = TRIPS[name](text)
    assert list(warroom.loads(text.encode(encoding), strict=True)) == [position]


@pytest.mark.parametrize("trip", TRIPS)
@settings(max_examples=8)
@given(position=positions(), style=st.sampled_from(MAP_STYLES))
def test_a_random_position_survives_each_trip(trip, position, style):
    assert list(warroom.loads(TRIPS[trip](position.draw(style)), strict=True)) == [position]


@given(positions(), st.integers(20, 3000), st.sampled_from(["", "Here it is. "]))
def test_an_inline_map_survives_rewrapping(position, width, greeting):
    words = (greeting + position.draw("inline")).split()
    assert read(textwrap.fill(" ".join(words), width, break_on_hyphens=False)) == position


@pytest.mark.parametrize("new_style", MAP_STYLES)
@pytest.mark.parametrize("old_style", MAP_STYLES)
def test_the_newest_map_in_a_mail_is_the_end_wherever_it_stands(new_style, old_style):
    old, new = demo().at("F1902R"), demo().at("W1902A")
    quoted = TRIPS["quoted"](old.draw(old_style))
    for mail in (
        f"{new.draw(new_style)}\n\nOn Monday you wrote:\n{quoted}",
        f"{quoted}\n{new.draw(new_style)}",
        f"{new.draw(new_style)}\n{old.draw(old_style)}",
    ):
        assert list(warroom.loads(mail, strict=True)) == [old, new]


def test_legends_may_stand_below_their_pictures():
    positions = [demo().at("F1902R"), demo().at("W1902A")]
    maps = ["\n\n".join(reversed(str(p).split("\n\n"))) for p in positions]
    assert read(maps[0]) == positions[0]
    assert list(warroom.loads("\n\n".join(maps), strict=True)) == positions


@pytest.mark.parametrize("style", ["full", "compact", "glance", "atlas"])
def test_a_bare_picture_is_spring_1901_on_the_board_that_it_shows(style):
    later = demo()[-1]
    bare = warroom.loads("\n".join(picture_of(later.draw(style, owners="letters"))))
    assert list(bare) == [Position(BOARD, "S1901M", later.units, later.centers)]
    assert [(diagnostic.code, diagnostic.severity) for diagnostic in bare.diagnostics] == [
        ("MAP016", "warning")
    ]
    assert read("\n".join(picture_of(demo()[0].draw(style)))) == demo()[0]


def test_a_letter_may_explain_the_notation_beside_its_map():
    position = demo()[-1]
    mail = f"In short @1*2PAR is an army, as is\n\n|@1 *2|\n| PAR |\n\n{position}"
    record = warroom.loads(mail)
    assert list(record) == [position]
    assert [diagnostic.code for diagnostic in record.diagnostics] == ["MAP015"]


def test_a_corrected_map_is_newer_than_the_one_that_it_quotes():
    wrong = diplomacy.start()
    right = Position(BOARD, wrong.phase, wrong.units[1:], wrong.centers)
    record = warroom.loads(f"{right}\n{TRIPS['quoted'](str(wrong))}")
    assert record.at("S1901M") == record.at("end") == right
    assert [diagnostic.code for diagnostic in record.diagnostics] == ["MAP015"]
