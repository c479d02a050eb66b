"""Text and mail in the encodings that people use."""

import codecs
import io
from email.message import EmailMessage

import pytest

import warroom
from warroom.inputs import mail
from warroom.inputs.decoding import decode
from warroom.inputs.source import Source

from support import WAR_LOG, demo, run

POLISH = "Za\u017c\u00f3\u0142\u0107 g\u0119\u015bl\u0105"
RUSSIAN = "\u041f\u0440\u0438\u0432\u0435\u0442"
NATIONAL = [("iso-8859-2", POLISH), ("koi8-r", RUSSIAN), ("utf-8", POLISH + RUSSIAN)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Z\u00fcrich \u2013 caf\u00e9", "cp1252"),
        ("A Par \u2013 Bur\r\n", "cp1252"),
        ("Par\u2013Bur\n", "cp1252"),
        ("A\xa0Par\xa0-\xa0Bur\n", "cp1252"),
        ("\u250c\u2500\u2500\u2500\u2500\u2500\u2510 \u00e9", "cp437"),
        (str(demo()[0].draw("compact")).replace(" ", "\xa0"), "cp437"),
        (str(demo()[0].draw("compact")).replace(" ", "\xa0"), "cp1252"),
        # Symbols and colour codes make these look unlike text to the library.
        ("A Par\u2192Bur\r\nF Bre\u2192MAO\r\nA Mar\u2192Spa\r\n", "utf-8"),
        ("\x1b[1;32mA Par-Bur\r\n\x1b[0m\x1b[1;32mF Bre-MAO\r\n\x1b[0m", "ascii"),
        *(("Ren\u00e9e: A Par - Bur\n", name) for name in ("utf-8-sig", "utf-16", "utf-32")),
        *(("France: A Par - Bur\n", name) for name in ("utf-16-le", "utf-16-be")),
        ("", "ascii"),
    ],
    ids=lambda value: value if len(value) < 10 else "text",
)
def test_decoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_dos_format_is_in_code_page_437():
    log = WAR_LOG.read_bytes() + b"; Jos\x82 \xb0\xb1\r\n"
    assert "Jos\u00e9 \u2591\u2592" in warroom.loads(log).events[-1].text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp437"])
def test_a_log_is_written_back_byte_for_byte(encoding):
    saved = (WAR_LOG.read_bytes().decode() + "; Jos\u00e9\r\n").encode(encoding)
    assert run("convert", "-", "--to", "globalwar-log", input=saved).stdout_bytes == saved


def test_text_that_is_given_as_text_is_never_decoded(monkeypatch):
    expected = demo()[0]
    monkeypatch.setattr("charset_normalizer.from_bytes", None)
    text = f"\ufeff{RUSSIAN} \ud83d\n\n{expected}"
    assert warroom.loads(text)[0] == warroom.load(io.StringIO(text))[0] == expected


def test_json_lines_with_a_byte_order_mark_or_in_utf_16():
    text = warroom.dumps(demo()) * 3
    for data in (codecs.BOM_UTF8 + text.encode(), text.encode("utf-16")):
        assert list(warroom.load_all(io.BytesIO(data), strict=True)) == [demo()] * 3


def make_mail(text, charset, transfer_encoding):
    message = EmailMessage()
    message["From"] = "player@example.org"
    message["Subject"] = "Orders"
    message.set_content(f"{text}\n", charset=charset, cte=transfer_encoding)
    return message.as_bytes()


@pytest.mark.parametrize("transfer_encoding", ["8bit", "quoted-printable", "base64"])
@pytest.mark.parametrize(("charset", "text"), NATIONAL)
def test_a_mail_is_in_the_character_set_that_it_declares(charset, text, transfer_encoding):
    assert text in mail.lines(Source("mail", make_mail(text, charset, transfer_encoding)))


def test_each_mail_of_an_mbox_has_its_own_character_set():
    envelope = b"From player@example.org Mon Jan  1 00:00:00 2001\n"
    mails = [envelope + make_mail(text, charset, "8bit") + b"\n" for charset, text in NATIONAL]
    lines = mail.lines(Source("mbox", b"".join(mails)))
    assert [lines.index(text) for _, text in NATIONAL] == [7, 16, 25]


@pytest.mark.parametrize("transfer_encoding", ["8bit", "base64"])
def test_a_mail_that_is_text_already_is_not_decoded_twice(transfer_encoding):
    text = make_mail(POLISH, "iso-8859-2", transfer_encoding).decode("iso-8859-2")
    assert POLISH in mail.lines(Source("mail", text))
    assert POLISH in mail.lines(Source("mail", text.encode("utf-16")))


@pytest.mark.parametrize("transfer_encoding", ["8bit", "base64"])
@pytest.mark.parametrize("label", [b"utf8mb4", b"unknown-8bit", b"us-ascii", b"base64"])
def test_a_mail_with_a_useless_character_set_is_read_like_any_text(label, transfer_encoding):
    data = make_mail(POLISH, "utf-8", transfer_encoding).replace(b"utf-8", label)
    assert POLISH in mail.lines(Source("mail", data))


def test_a_byte_order_mark_is_dropped_even_if_the_rest_is_not_utf_8():
    assert decode(codecs.BOM_UTF8 + "Ren\u00e9e".encode("cp1252")) == "Ren\u00e9e"


def test_utf_16_that_was_cut_in_the_middle_of_a_character_is_named():
    with pytest.raises(warroom.ReadError, match="UTF-16 that was cut short"):
        warroom.loads(str(demo()[0]).encode("utf-16")[:-1])
