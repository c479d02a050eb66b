"""The first stage of reading letters: who wrote what and when, and which text is new.

All the letters are synthetic.
"""

import io
import json
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warroom
from warroom.diplomacy.letters.envelope.opening import open_messages
from warroom.diplomacy.letters.envelope.times import parse_time
from warroom.inputs.files import open_sources

from support import run

NEW = "A Par - Bur"
OLD = "A Par - Pic"
MORE = "F Bre - MAO"


def messages(*files):
    sources = []
    for number, content in enumerate(files):
        data = content.encode() if isinstance(content, str) else content
        sources += open_sources(io.BytesIO(data), f"file{number}")
    return open_messages(sources)


def texts(lines):
    return [line.text.strip() for line in lines if line.text.strip()]


def new_text(content):
    return [text for message in messages(content) for text in texts(message.lines)]


def set_aside(content):
    return [text for message in messages(content) for text in texts(message.set_aside)]


def places(content):
    lines = [line for message in messages(content) for line in message.lines]
    return {line.text: line.number for line in lines if line.text}


def senders_and_texts(*files):
    return [(message.sender, *texts(message.lines)) for message in messages(*files)]


def make_mail(body, subtype="plain", **options):
    mail = EmailMessage()
    mail["From"] = "Cleo Varn <Cleo@Example.org>"
    mail["Subject"] = "Ordres d'été"
    mail["Date"] = "Mon, 02 Mar 2026 10:00:00 +0100"
    mail.set_content(body, subtype=subtype, **options)
    return mail


def pasted(sender, body, day=2, subject="Re: results", to="gm@example.org"):
    date = f"{day} March 2026 at 09:00"
    return f"From: {sender}\nDate: {date}\nTo: {to}\nSubject: {subject}\n\n{body}\n\n"


# Plain files


@pytest.mark.parametrize("content", ["", "\n\n", "> quoted", "<html></html>", "[]", "<think>"])
def test_every_file_gives_a_message(content):
    assert [message.file for message in messages(content)] == ["file0"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_lines_are_numbered_as_in_the_file(line_end, encoding):
    (message,) = messages(f"Chère amie\n\n  {NEW}\n".replace("\n", line_end).encode(encoding))
    assert message.lines == [(1, "Chère amie"), (2, ""), (3, f"  {NEW}")]
    assert (message.medium, message.sender, message.time) == ("text", None, None)


@pytest.mark.parametrize("content", [b"{\\rtf1 A}", b"%PDF-1.4\n", b"PK\3\4\0\0\x99\xfe" * 9])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(warroom.ReadError, match="not plain text"):
        messages(content)


@pytest.mark.parametrize(
    "letter",
    [
        f"France: {NEW}\nDov: {MORE}\nPress: hello",
        f"F1901: {NEW}\nS01: {MORE}\nS1901M:\nFall1901: x\n1901: x\nPlan_B: x\nOption2: x",
        "Fra: A Par - Bur\nA: Mar - Spa\nA: Con - Bul\nDo: nothing",
        f"{NEW}\n\nFrom: England\nTo: France\nHello",
        f"From: France\n{NEW}",
        f"From now on I attack.\nFrance: {NEW}",
        f"{NEW} ~~~\n~~~\n{MORE} ~~~",
        f"{NEW} ~ {MORE} ~ A Mar H\nabout ~5 or ~6",
        f"{NEW} (*bounce*)\n{MORE} (*cut, dislodged*)",
        f"# France\n* {NEW}\n* {MORE}\n1. A Mar H\n- A Mar H\nA Mar - Spa*\n*see below",
        "A Mar [S] A Par - Bur\n[B] F Bre\n[A] Par - [Bur]",
        "PAR>BUR\nMAR> SPA\nBRE>MAO, PAR>GAS\nEC> NTH\nA Par > Bur",
        f"{NEW}\nThanks,\n{MORE}\nBest regards\n- Cleo\n--\nSent from my phone\nA Mar H",
        f"On reflection these are my orders:\n{NEW}\nAs I wrote:\n{MORE}",
        f"{NEW}\n{'_' * 32}\n{MORE}",
        f"{NEW}\nDeadline - 9:00 PM\nDeadline 21:00\nDeadline: 21:00\n{MORE} 9:14 PM",
        f"{NEW} | {MORE}",
        f'I thought of ["{OLD}"] at first',
        f'{{"orders": ["{NEW}", ',
    ],
)
def test_ordinary_text_is_left_alone(letter):
    (message,) = messages(letter)
    assert [line.text for line in message.lines] == letter.split("\n")
    assert (message.medium, message.set_aside) == ("text", [])


@pytest.mark.parametrize(
    "options",
    [
        *(["--style", style] for style in ("full", "compact", "glance", "inline", "list", "atlas")),
        *(["--border", border] for border in ("plain", "double", "dots", "none", "*_|", "~~~")),
        ["--mark-coasts"],
        ["--owners", "letters"],
        ["--around", "bur"],
    ],
    ids=" ".join,
)
def test_a_pasted_map_is_unchanged(options):
    drawn = run("demo", "diplomacy", *options).stdout.splitlines()
    assert len(drawn) > 5
    (message,) = messages("\n".join([f"**{NEW}**", *drawn, f"~~{OLD}~~ _{MORE}_"]))
    assert [line.text for line in message.lines] == [NEW, *drawn, MORE]


# Mail


@pytest.mark.parametrize("encoding", ["7bit", "quoted-printable", "base64"])
def test_headers_are_not_lines(encoding):
    (message,) = messages(make_mail(NEW, cte=encoding).as_bytes())
    assert (message.medium, texts(message.lines)) == ("mail", [NEW])
    assert (message.sender, message.subject) == ("cleo@example.org", "Ordres d'été")
    assert message.time == datetime(2026, 3, 2, 9, tzinfo=UTC)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("encoding", ["8bit", "quoted-printable"])
@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_the_lines_of_a_mail_are_numbered_as_in_the_file(subtype, encoding, line_end):
    end = "<br>\n" if subtype == "html" else "\n"
    mail = make_mail(end.join(["très long " * 30, NEW, ""]), subtype, cte=encoding)
    mail.add_attachment(f"\n{MORE}\n", filename="more.txt")
    data = b"Saved on Monday\n\n" + mail.as_bytes()
    found = places(data.replace(b"\n", line_end))
    for order in (NEW, MORE):
        assert data.split(b"\n")[found[order] - 1].startswith(order.encode())


@pytest.mark.parametrize(
    ("plain", "page", "expected"),
    [
        (NEW, f"<p>{OLD}</p>", [NEW]),
        (" ", f"<p>{NEW}</p>", [NEW]),
        (f"{NEW}\n{OLD}", f"<p>{NEW}</p><p><s>{OLD}</s></p>", [NEW]),
    ],
    ids=["plain is preferred", "plain is empty", "only HTML shows what is struck out"],
)
def test_one_version_of_a_body_is_read(plain, page, expected):
    mail = make_mail(plain)
    mail.add_alternative(page, subtype="html")
    assert new_text(mail.as_bytes()) == expected


def test_an_attachment_is_new_text_even_below_a_signature():
    mail = make_mail("-- \nCleo")
    mail.add_attachment(NEW.encode(), "application", "octet-stream", filename="orders.TXT")
    mail.add_attachment(json.dumps([MORE]).encode(), "application", "json")
    mail.add_attachment(b"\x89PNG", "image", "png")
    assert new_text(mail.as_bytes()) == [NEW, MORE]


def test_a_mail_that_is_attached_or_forwarded_is_set_aside():
    attaching = make_mail(NEW)
    attaching.add_attachment(make_mail(OLD))
    inline = f"{NEW}\n\n----- Forwarded message -----\n\n{make_mail(OLD, cte='base64')}"
    for content in (attaching.as_bytes(), inline):
        assert new_text(content) == [NEW]
        assert OLD in set_aside(content)


@pytest.mark.parametrize(
    ("parameters", "body", "expected"),
    [
        ("", "A Par - \nBur\n From Cleo", [NEW, "From Cleo"]),
        ("; delsp=yes", "A Par - B \nur", [NEW]),
        ("", f"> A Par - \n> Pic \n{NEW} \n-- \n{OLD}", [NEW]),
    ],
)
def test_flowed_text(parameters, body, expected):
    headers = f"From: a@example.org\nContent-Type: text/plain; format=flowed{parameters}"
    assert new_text(f"{headers}\n\n{body}") == expected


def test_a_mailbox_is_put_in_order_of_time():
    def mail(sender, date, body):
        return f"From x Mon Mar  2 00:00:00 2026\nFrom: {sender}\n{date}\n{body}\n\n"

    mailbox = (
        mail("a@x.org", "Date: 2 Mar 2026 10:00 -0500\n", NEW)
        + mail("b@x.org", "", ">From me")
        + mail("c@x.org", "Date: 2 Mar 2026 12:00 +0000\n", OLD)
    )
    other = "From: d@x.org\nDate: 2 Mar 2026 13:00 GMT\n\nHello"
    assert senders_and_texts(mailbox, other) == [
        ("c@x.org", OLD),
        ("b@x.org", "From me"),
        ("d@x.org", "Hello"),
        ("a@x.org", NEW),
    ]


@pytest.mark.parametrize(("day", "expected"), [(2, [NEW, OLD]), (1, [OLD, NEW])])
def test_a_time_with_no_zone_is_compared_only_if_the_zone_cannot_matter(day, expected):
    zoned = f"From: a@x.org\nDate: 2 Mar 2026 12:00 +0000\n\n{NEW}"
    found = messages(zoned, pasted("a@x.org", OLD, day))
    assert [text for message in found for text in texts(message.lines)] == expected


@pytest.mark.parametrize("title", ["", "Orders for this turn\n\n"])
def test_mails_that_were_pasted_into_one_file(title):
    content = pasted("Cleo", OLD) + pasted("Ben <b@x.org>", MORE, 3) + pasted("Cleo", NEW, 4)
    found = senders_and_texts(title + content)
    assert found[-3:] == [("Cleo", OLD), ("b@x.org", MORE), ("Cleo", NEW)]


@pytest.mark.parametrize("headers", ["From: {}\n", "From: {}\nTo: GM\n"])
def test_pasted_mails_with_few_headers(headers):
    content = f"{headers.format('a@x.org')}\n{NEW}\n\n{headers.format('b@x.org')}\n{MORE}"
    assert senders_and_texts(content) == [("a@x.org", NEW), ("b@x.org", MORE)]


def test_press_with_headers_is_not_another_mail():
    press = pasted("Cleo", OLD, subject="peace", to="Ben")
    assert new_text(pasted("Cleo", NEW, subject="orders") + press) == [NEW]


def test_saved_mails_that_were_joined_end_to_end():
    assert senders_and_texts(make_mail(NEW).as_bytes() + make_mail(MORE).as_bytes()) == [
        ("cleo@example.org", NEW),
        ("cleo@example.org", MORE),
    ]


@pytest.mark.parametrize(
    "headers",
    [
        "From: Cleo\nSent: Monday, March 2, 2026 9:14 PM\nSubject: orders",
        "Von: Cleo\nGesendet: 02.03.2026 21:14\nAn: GM\nBetreff: orders\n",
        "From: Cleo\n\nSent: 2 March 2026 21:14\n\nSubject: orders\n",
        "*From:* Cleo\n*Date:* 2026-03-02 21:14\n*Subject:* orders\n",
    ],
)
def test_headers_as_a_mail_program_shows_them(headers):
    (message,) = messages(f"{headers}\nFrance: {NEW}")
    assert (message.sender, message.subject) == ("Cleo", "orders")
    assert message.time == datetime(2026, 3, 2, 21, 14, tzinfo=UTC)
    assert texts(message.lines) == [f"France: {NEW}"]


@pytest.mark.parametrize(
    "top",
    [
        "",
        "From: cleo@example.org\nSubject: Re: orders\n\n",
        "From: cleo@example.org\nMessage-ID: <1@example.org>\n\n",
    ],
    ids=["text", "pasted", "saved"],
)
@pytest.mark.parametrize(
    "introduction",
    [
        "-----Original Message-----",
        "-------- Weitergeleitete Nachricht --------",
        "Begin forwarded message:",
        "From: Cleo <cleo@example.org>\nSent: Monday\nTo: GM\nSubject: orders",
        "From: GM <gm@example.org>\nDate: Monday\nTo: cleo@example.org\nSubject: results",
        "From: Cleo\n\nSent: Monday\n\nTo: GM\n\nSubject: orders",
        "De : Cleo <cleo@example.org>\nEnvoyé : lundi\nÀ : GM\nObjet : orders",
        "发件人: Cleo <cleo@example.org>\n发送时间: 2026年3月2日\n主题: orders",
        "On Mon, 2 Mar 2026 at 10:00, Cleo Varn <\ncleo@example.org> wrote:",
        "On Monday, the GM\nwrote:",
        "Am Montag schrieb Cleo Varn:",
        "Le 2 mars 2026 à 10:00, Cleo a écrit :",
        "El lun, 2 mar 2026 a las 10:00, Cleo (<cleo@example.org>) escribió:",
        "Il giorno 2 mar 2026, Cleo ha scritto:",
        "Op ma 2 mrt 2026 om 10:00 schreef Cleo:",
        "Den 2 mars 2026 skrev Cleo Varn:",
        "Dne 2. 3. 2026 Cleo napsal(a):",
        "Dnia 2 marca 2026 Cleo napisał(a):",
        "2026年3月2日(月) 10:00 Cleo <cleo@example.org>:",
        "2026년 3월 2일 Cleo님이 작성하였습니다:",
        "2026年3月2日 Cleo 写道\N{FULLWIDTH COLON}",
        "пн, 2 мар. 2026 г. в 10:00, Cleo <cleo@example.org>:",  # noqa: RUF001
        "cleo@example.org wrote:",
        "-- ",
    ],
)
def test_old_mail_with_no_quote_marks(introduction, top):
    letter = f"{top}{NEW}\n\n{introduction}\n\n{OLD}\n[9:14 PM] cleo_1: {OLD}\n"
    if introduction == "-- ":
        letter = letter.partition("[9:14")[0]
    assert new_text(letter) == [NEW]
    assert OLD in set_aside(letter)


def test_a_mail_that_is_only_a_forward_has_no_new_text():
    letter = "---------- Forwarded message ---------\n" + pasted("Cleo", OLD)
    assert (new_text(letter), set_aside(letter)[-1]) == ([], OLD)


@pytest.mark.parametrize("marks", ["> ", ">", "> > ", "  > ", "JB> ", "JB>", " JBS> AD> "])
def test_answers_between_and_below_quotes_are_new(marks):
    letter = f"On Monday, Cleo wrote:\n\n{marks}{OLD}\n{NEW}\n{marks}*F Bre H*\n\n{MORE}"
    assert new_text(letter) == [NEW, MORE]
    assert set_aside(letter) == ["On Monday, Cleo wrote:", OLD, "F Bre H"]


def test_three_quote_marks_quote_the_rest_of_a_post_but_not_of_a_mail():
    body = f">>> {OLD}\n{NEW}"
    assert new_text(make_mail(body).as_bytes()) == [NEW]
    assert new_text(f">> Well?\n{body}") == [NEW]
    assert new_text(f"cleo_1: {body}\nben_2: {MORE}") == [MORE]


def test_the_next_letter_of_a_file_ends_a_signature():
    letter = f"France\n{NEW}\n--   \nCleo\n\n{OLD}\n\nGermany:\nA Mun H"
    assert new_text(letter) == ["France", NEW, "Germany:", "A Mun H"]


# HTML and markup


@pytest.mark.parametrize(
    "old",
    [
        f"<blockquote><blockquote>Well?</blockquote>{OLD}</blockquote>{MORE}",
        f'{MORE}<div class="gmail_quote"><div>Passed on</div>{OLD}</div>',
        f'<div class="gmail_quote"><div class="gmail_attr">Cleo:</div>'
        f'<blockquote class="gmail_quote">{OLD}</blockquote><div>{MORE}</div></div>',
        f'{MORE}<hr><div id="divRplyFwdMsg"><b>Lähettäjä:</b> Cleo</div><div>{OLD}</div>',
        f"{MORE}<div><p><b>From:</b> Cleo<br><b>Sent:</b> Monday</p></div><p>{OLD}</p>",
        f'{MORE}<div id="yahoo_quoted_1" class="yahoo_quoted">{OLD}</div>',
        f"<s>{OLD}</s> {MORE}",
        f'<style>.c2{{text-decoration:line-through}}</style><p class="c1 c2">{OLD}</p>{MORE}',
        f"<del><p>{OLD}</p></del>{MORE}",
        f'<span style="text-decoration: line-through"><b>A Par</b> - Pic</span><br>{MORE}',
        f'<blockquote style="margin:0 0 0 40px;border:none">{MORE}</blockquote>-- <br>{OLD}',
    ],
)
def test_what_html_sets_aside(old):
    page = f"<html><head><title>x</title><style>p {{}}</style></head><div>{NEW}</div>{old}</html>"
    for content in (page, make_mail(page, "html").as_bytes()):
        assert new_text(content) == [NEW, MORE]
        assert OLD in set_aside(content)


@pytest.mark.parametrize(
    "letter",
    [
        f"<div>A&nbsp;Par\n   - Bur<br>{MORE}<!-- {OLD} --></div>",
        f"<pre>{NEW}\n{MORE}</pre>",
        f"<ul><li>{NEW}<li>{MORE}</ul>",
        f"<table><tr><td><p>A Par</p></td>\n<td><p>- Bur</p></td></tr><tr><td>{MORE}</table>",
        f"<table><tr><td><p>{NEW}</p><p>{MORE}</p></td></tr></table>",
        f"**{NEW}**\n*{MORE}*",
        f"***{NEW}\n{MORE}***",
        f"_{NEW}_\n__**{MORE}**__",
        f"A **Par** - _Bur_\n||{MORE}||",
        f"`{NEW}`\n```{MORE}```",
        f"```text\nA Par \\- Bur\n[{MORE}](https://example.org)\n```",
        "| A Par | - Bur |\n|:--|--:|\n| **F Bre** | - MAO |",
        "A Par | - Bur\n--- | ---\nF Bre | - MAO",
        f"[b]{NEW}[/b]\n[COLOR=#f00][size=4]{MORE}[/size][/COLOR]",
        f"[list][*]{NEW}[*]{MORE}[/list]",
        f"[table][tr][td]A Par[/td][td]- Bur[/td][/tr][tr][td]{MORE}[/td][/tr][/table]",
    ],
)
def test_markup_is_removed(letter):
    assert [" ".join(text.split()) for text in new_text(letter)] == [NEW, MORE]
    assert set_aside(letter) == []


@pytest.mark.parametrize(
    ("letter", "withdrawn"),
    [
        (f"~~{OLD}~~ {NEW}", [OLD]),
        (f"~~ {OLD} ~~\n{NEW}", [OLD]),
        ("A Par - ~~Pic~~Bur", ["Pic"]),
        (f"~~{OLD}\n{MORE}~~\n{NEW}", [OLD, MORE]),
        (f"~~\n{OLD}\n~~\n{NEW}", [OLD]),
        (f"**~~{OLD}~~**\n~~**{MORE}**~~ {NEW}", [OLD, MORE]),
        (f"~{OLD}~\n{NEW}", [OLD]),
        ("A Par - ~Pic~ Bur", ["Pic"]),
        ("\u0336".join(OLD) + f"\u0336 {NEW}", [OLD]),
        (f"[s]{OLD}\n{MORE}[/s]{NEW}", [OLD, MORE]),
        (f"{NEW} <del>{OLD}</del>", [OLD]),
        (f'[quote="Gil" post_id=1][quote]{OLD}[/quote]\n{MORE}\n[/QUOTE]{NEW}', [OLD, MORE]),
        (f"{NEW}\n[quote]\n{OLD}", [OLD]),
        (f"[quote]\ngil_1: {OLD}\n[/quote]\n{NEW}", [f"gil_1: {OLD}"]),
        (f"[quote]gil_1: hello\ngil_1: {OLD}[/quote]{NEW}", ["gil_1: hello", f"gil_1: {OLD}"]),
        (f"Gil wrote:\n{OLD}\n\n{NEW}", ["Gil wrote:", OLD]),
        (f"Gil wrote:\n> {OLD}\n{NEW}", ["Gil wrote:", OLD]),
        (f"Gil said:\n{OLD}\nClick to expand\n{NEW}", ["Gil said:", OLD, "Click to expand"]),
        (f"<think>\n{OLD}\n</think>\n{NEW}", [OLD]),
        (f"{OLD}\n</think>\n{NEW}", [OLD]),
    ],
)
def test_what_is_struck_out_or_quoted_is_set_aside(letter, withdrawn):
    assert (new_text(letter), set_aside(letter)) == ([NEW], withdrawn)


# Chat


@pytest.mark.parametrize(
    ("header", "has_time"),
    [
        ("[9:14 PM] {}: ", False),
        ("[9:14 PM]{}: ", False),
        ("{} \N{EM DASH} Today at 9:14 PM\n", False),
        ("{} \N{EM DASH} 3/22/2026 9:14 PM\n", True),
        ("{}\n \N{EM DASH} \nYesterday at 21:14\n", False),
        ("{}  9:14 PM\n", False),
        ("{} 9:14 PM\n", False),
        ("{}\n  9:14 PM\n", False),
        ("{} [9:14 PM]\n", False),
        ("22/03/2026, 21:14 - {}: ", True),
        ("02/03/2026, 21:14 - {}: ", False),
        ("3/22/26, 9:14\N{NARROW NO-BREAK SPACE}PM - {}: ", True),
        ("\N{LEFT-TO-RIGHT MARK}[22.03.26, 21:14:00] ~ {}: ", True),
        ("[21:14, 22/03/2026] {}: ", True),
        ("{}, [22.03.2026 21:14]\n", True),
        ("{}, [22 Mar 2026 at 21:14:00]:\n", True),
        ("<{}> ", False),
        ("[21:14] <@{}> ", False),
        ("2026-03-22 21:14:00 <{}> ", True),
        ("by {} » Sun Mar 22, 2026 9:14 pm\n", True),
        ("Posted by {} on March 22, 2026, 09:14:00 PM\n", True),
        ("{}: ", False),
    ],
)
def test_posts(header, has_time):
    paste = f"{header.format('cleo_1')}{NEW} (edited)\n{MORE}\n\n{header.format('ben2')}A Mun H"
    assert senders_and_texts(paste) == [("cleo_1", NEW, MORE), ("ben2", "A Mun H")]
    time = datetime(2026, 3, 22, 21, 14, tzinfo=UTC) if has_time else None
    assert {(message.medium, message.time) for message in messages(paste)} == {("chat", time)}
    assert paste.split("\n")[places(paste)[MORE] - 1] == MORE


def test_a_post_with_no_name_is_from_the_sender_above():
    paste = f"Dov Ash  9:14 PM\nFrance\n9:15\n{NEW}\n[9:16 PM] {MORE}"
    assert senders_and_texts(paste) == [("Dov Ash", "France"), ("Dov Ash", NEW), ("Dov Ash", MORE)]


def test_a_forwarded_post_is_set_aside():
    paste = f"Dov, [22.03.2026 21:14]\n[Forwarded from Cleo]\n{OLD}"
    assert (new_text(paste), set_aside(paste)[-1]) == ([], OLD)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mon, 2 Mar 2026 00:30:00 -0130 (NST)", "2026-03-02T00:30:00-01:30"),
        ("March 2nd, 2026 at 12:30 AM GMT+1", "2026-03-02T00:30:00+01:00"),
        ("2026-03-02T12:30:00Z", "2026-03-02T12:30:00+00:00"),
        ("3/3/26 12:30 pm", "2026-03-03T12:30:00+00:00"),
        ("2/3/26 12:30", None),
        ("31 Feb 2026 12:30", None),
        ("2 Mar 2026 12:30 +9900", None),
        ("2 March 2026", None),
    ],
)
def test_times(text, expected):
    time = parse_time(text)
    assert (time and time.isoformat()) == expected


# A language model's reply


@pytest.mark.parametrize(
    ("value", "headings"),
    [
        ([NEW, MORE], []),
        ({"reasoning": OLD, "orders": [NEW, MORE], "fallback": [OLD]}, []),
        ({"orders": {"FRANCE": [NEW, MORE], "ITALY": []}}, ["FRANCE:"]),
        ({"FRANCE": [NEW, MORE], "ideas": [OLD]}, ["FRANCE:"]),
        ({"france": [NEW, MORE], "messages": [{"to": "ITALY", "text": OLD}]}, ["france:"]),
        ({"orders": [NEW, MORE], "phase": "S1901M", "power": "FRANCE"}, ["FRANCE:", "S1901M:"]),
        ({"year": 1901, "season": "Spring", "orders": [NEW, MORE]}, ["Spring 1901:"]),
        ([{"order": NEW, "reason": OLD}, {"unit": "F Bre", "order": "- MAO"}], []),
        ({"orders": {"A Par": NEW, "F Bre": "- MAO"}}, []),
        ([{"unit": "Par", "order": NEW}, MORE], []),
    ],
)
@pytest.mark.parametrize(
    "write",
    [
        json.dumps,
        repr,
        lambda value: f"```json\n{json.dumps(value, indent=2)}\n```",
        lambda value: f"<think>{OLD}</think>\n**ANSWER:** `{json.dumps(value)}`",
    ],
    ids=["bare", "Python", "fenced", "labelled"],
)
def test_json(write, value, headings):
    reply = write(value)
    assert new_text(reply) == [*headings, NEW, MORE]
    assert set_aside(reply).count(OLD) == reply.count(OLD)


def test_json_keeps_its_line_numbers_and_a_label_that_means_something():
    reply = f'Last turn: [\n"{NEW}",\n"F Stp\\/sc \\u2192 Bot",\n]\nBye'
    assert places(reply) == {"Last turn:": 1, NEW: 2, "F Stp/sc → Bot": 3, "Bye": 5}


@pytest.mark.parametrize("above", ["", "France:\n\n"])
def test_json_lines_are_one_message(above):
    reply = f'{above}{{"orders": ["{NEW}"]}}\n\n{{"orders": ["{MORE}"]}}\n'
    (message,) = messages(reply)
    assert texts(message.lines) == [*above.split(), NEW, MORE]
    assert places(reply)[MORE] == above.count("\n") + 3


PIECES = [
    *["\n", "\n\n", " ", "~~", "~", "**", "_", "`", "|", "> ", ">>> ", "-- \n", "\u0336", ": "],
    *["[quote]", "[/quote]", "[s]", "[/s]", "[*]", "<think>", "</think>", "<div>", "</div>"],
    *["{", "}", "[", "]", '"orders"', '"unit"', '"x"', ",", "[9:14 PM] ", "9:14", "dov_1", NEW],
    *["From: a@x.org\n", "Date: 2 Mar 2026 10:00\n", "Subject: =?x?b?=\n", "From x\n", "--b\n"],
    *["Content-Type: text/html\n", "Content-Type: multipart/alternative; boundary=b\n", "--b--\n"],
    *["Content-Transfer-Encoding: base64\n", "Content-Type: message/rfc822\n"],
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_messages_whose_lines_are_in_the_file(content):
    found = messages(content)
    assert found
    for message in found:
        assert message.time is None or isinstance(message.time.utcoffset(), timedelta)
        for line in message.lines + message.set_aside:
            assert 1 <= line.number <= content.count("\n") + 1
            assert "\n" not in line.text
