"""No order in a mail is lost in silence, and no game by a slip of the hand."""

import json
from email.message import EmailMessage

import pytest

from warroom import diplomacy

from support import run

OLD = "\n\n-----Original Message-----\nA Par - Pic\n"
ENVELOPE = "From {0}@example.org Mon Jan  1 00:00:00 2001\nSubject: {0}\n\n"


@pytest.fixture
def spring(tmp_path):
    (tmp_path / "map.txt").write_text(str(diplomacy.start()))
    return tmp_path / "map.txt"


def with_attachment():
    mail = EmailMessage()
    mail["From"] = "france@example.org"
    mail.set_content("A Par - Bur")
    mail.add_attachment("F Bre - MAO", filename="more.txt")
    return mail.as_string()


@pytest.mark.parametrize(
    ("letter", "orders", "warns"),
    [
        (
            ENVELOPE.format("France")
            + f"A Par - Bur{OLD}\n"
            + ENVELOPE.format("Germany")
            + "A Mun - Ruh",
            "A PAR - BUR, A MUN - RUH",
            False,
        ),
        (with_attachment(), "F BRE - MAO, A PAR - BUR", False),
        ("From: France\nSent: Monday\n\nA Par - Bur", "A PAR - BUR", False),
        ("A Par - Bur\n\nOn Monday, the GM\nwrote:\nA Par - Pic", "A PAR - BUR", False),
        ("A Par - Bur\vF Bre - MAO", "F BRE - MAO, A PAR - BUR", False),
        (f"A Par - Bur{OLD}A Mun - Ruh", "A PAR - BUR", True),
        ("A Par - Bur\n-- \nPS\nF Bre - MAO", "A PAR - BUR", True),
        ("A Par - Bur\n~~A Par - Pic~~", "A PAR - BUR", True),
        ("A Par - Bur\n# A Par - Pic", "A PAR - BUR", True),
    ],
    ids=range(9),
)
def test_what_is_followed(letter, orders, warns, spring):
    result = run("diplomacy", "adjudicate", spring, "-", "--format", "json", input=letter)
    given = [one["order"] for one in json.loads(result.stdout)["results"] if one["is_given"]]
    assert sorted(given) == sorted(orders.split(", "))
    assert ("DIP026" in result.stderr, bool(result.stderr)) == (warns, warns)


@pytest.mark.parametrize(
    ("letter", "options"),
    [
        (b"PK\3\4\0\0\x99\xfe" * 9, []),
        (b"Par - Bur", ["--style", "list"]),
        (b"Par - Bur", ["--around", "par"]),
    ],
    ids=range(3),
)
def test_the_only_map_is_not_replaced_by_less(letter, options, spring):
    before = spring.read_text()
    result = run("diplomacy", "adjudicate", spring, "-", *options, "-o", spring, input=letter)
    assert (result.exit_code, spring.read_text()) == (2, before)
