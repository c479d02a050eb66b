"""Orders in saved mails and in other encodings. No order is lost without a warning."""

import base64
import json
import quopri
from email.message import EmailMessage

import pytest

from warroom import diplomacy

from support import run

OLD_MAIL = "\n\n-----Original Message-----\nA Par - Pic\n"
ENVELOPE = "From {0}@example.org Mon Jan  1 00:00:00 2001\nSubject: {0}\n\n"


@pytest.fixture
def spring(tmp_path):
    """The path of a map of the first phase."""
    (tmp_path / "map.txt").write_text(str(diplomacy.start()))
    return tmp_path / "map.txt"


def adjudicate(map_path, letter):
    """Run the command on one letter. Return the orders that it understood, and its diagnostics."""
    result = run("diplomacy", "adjudicate", map_path, "-", "--format", "json", input=letter)
    results = json.loads(result.stdout)["results"]
    return sorted(one["order"] for one in results if one["is_given"]), result.stderr


def mail_with_attachment():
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
            + f"A Par - Bur{OLD_MAIL}\n"
            + ENVELOPE.format("Germany")
            + "A Mun - Ruh",
            "A PAR - BUR, A MUN - RUH",
            False,
        ),
        (mail_with_attachment(), "F BRE - MAO, A PAR - BUR", False),
        ("From: France\nSent: Monday\n\nA Par - Bur", "A PAR - BUR", False),
        ("A Par - Bur\n\nOn Monday, the GM\nwrote:\nA Par - Pic", "A PAR - BUR", False),
        ("A Par - Bur\vF Bre - MAO", "F BRE - MAO, A PAR - BUR", False),
        (f"A Par - Bur{OLD_MAIL}A Mun - Ruh", "A PAR - BUR", True),
        ("A Par - Bur\n-- \nPS\nF Bre - MAO", "A PAR - BUR", True),
        ("A Par - Bur\n~~A Par - Pic~~", "A PAR - BUR", False),
        ("A Par - Bur\n~~A Mar - Spa~~", "A PAR - BUR", True),
        ("A Par - Bur\n# A Par - Pic", "A PAR - BUR", True),
    ],
    ids=range(10),
)
def test_what_is_followed(letter, orders, warns, spring):
    given, diagnostics = adjudicate(spring, letter)
    assert given == sorted(orders.split(", "))
    assert ("DIP026" in diagnostics, bool(diagnostics)) == (warns, warns)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    "letter",
    [
        "A Par \N{EN DASH} Bur\r\n",
        "\N{BULLET} A Par\N{EM DASH}Bur\n",
        "Chère Angleterre,\n« A Par - Bur »\nÀ bientôt\n",
    ],
    ids=["en dash", "bullet", "French"],
)
def test_a_short_letter_in_any_usual_encoding(letter, encoding, spring):
    assert adjudicate(spring, letter.encode(encoding)) == (["A PAR - BUR"], "")


@pytest.mark.parametrize(
    ("transfer_encoding", "encode"),
    [("8bit", bytes), ("quoted-printable", quopri.encodestring), ("base64", base64.encodebytes)],
)
@pytest.mark.parametrize(
    ("charset", "text"),
    [
        ("utf-8", "A War → Gal \N{CROSSED SWORDS}"),
        ("iso-8859-1", "Grüße\nA War - Galícia"),
        ("iso-8859-2", "Cześć\nA Waršaw - Gal"),
        # Read as Windows-1252, the last word would be Latin letters, and spoil the order.
        ("koi8-r", "Привет\nA War - Gal спасибо"),
    ],
    ids=["utf-8", "latin-1", "latin-2", "koi8-r"],
)
def test_a_mail_in_its_declared_character_set(charset, text, transfer_encoding, encode, spring):
    headers = (
        "From: russia@example.org\n"
        f"Content-Type: text/plain; charset={charset}\n"
        f"Content-Transfer-Encoding: {transfer_encoding}\n\n"
    )
    mail = headers.encode() + encode(text.encode(charset))
    assert adjudicate(spring, mail) == (["A WAR - GAL"], "")


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("document", ["{\\rtf1\\ansi\nA Par - Bur\n}", "%PDF-1.4\nA Par - Bur\n"])
def test_a_document_that_is_not_plain_text_is_refused(document, encoding, spring):
    result = run("diplomacy", "adjudicate", spring, "-", input=document.encode(encoding))
    assert result.exit_code == 2
    assert "this letter is not plain text" in result.stderr


@pytest.mark.parametrize(
    ("letter", "options"),
    [
        (b"PK\3\4\0\0\x99\xfe" * 9, []),
        (b"Par - Bur", ["--around", "par"]),
    ],
    ids=range(2),
)
def test_the_map_is_not_overwritten_after_an_error_or_by_a_partial_map(letter, options, spring):
    before = spring.read_text()
    result = run("diplomacy", "adjudicate", spring, "-", *options, "-o", spring, input=letter)
    assert (result.exit_code, spring.read_text()) == (2, before)
