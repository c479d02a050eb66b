"""A very long text is searched only in samples, unless one of them has a record."""

import json
from email.message import EmailMessage

import pytest

import warroom
from warroom.diagnostics.limits import Limit
from warroom.diplomacy.letters.envelope import opening
from warroom.inputs import documents, long_text, mail, screening, source, unwrapping

from support import COUNTRY, DEMO, SAMPLES, WAR_DAT, WAR_LOG, run

LINE = "It was a long way to the coast.\n"
PROSE = LINE * (long_text.LONG_TEXT // len(LINE) + 1)
MAP = (SAMPLES / "v1" / "full.txt").read_text()


@pytest.fixture
def small_samples(monkeypatch):
    """Everything is scaled down, so that a text that has a record is quick to read whole."""
    monkeypatch.setattr(long_text, "LONG_TEXT", 2**15)
    monkeypatch.setattr(long_text, "_SAMPLE_SIZE", 2**14)
    monkeypatch.setattr(long_text, "_LEAD", 2**10)
    return LINE * 1500


@pytest.mark.parametrize("command", ["show", "check", "stats"])
@pytest.mark.parametrize(
    "data",
    [PROSE.encode(), PROSE.encode("utf-16"), b"\n" * len(PROSE), b"From: a\n{\n" + PROSE.encode()],
    ids=["prose", "utf-16", "blank", "mail"],
)
def test_a_long_text_is_refused_without_being_decoded(command, data, tmp_path, monkeypatch):
    sizes = []
    decode = source.decode

    def counting(data, encodings):
        sizes.append(len(data))
        return decode(data, encodings)

    monkeypatch.setattr(source, "decode", counting)
    path = tmp_path / "long.txt"
    path.write_bytes(data)
    result = run(command, path)
    assert result.exit_code == 2
    assert "searched only in part" in result.stderr
    assert "--as" in result.stderr
    assert max(sizes) < len(data) / 10


@pytest.mark.parametrize("place", ["{0}\n{1}", "{1}\n{0}", "{1}\n{0}\n{1}"])
@pytest.mark.parametrize(
    "name",
    [
        "v1/full.txt",
        "v1/inline.txt",
        "v1/globalwar-compact.txt",
        "atlas-v1/standard.txt",
        "synthetic/judge.txt",
        "synthetic/wolfpack-xdump.txt",
    ],
)
def test_a_record_is_found_anywhere_in_a_long_text(name, place, small_samples):
    record = (SAMPLES / name).read_text()
    assert warroom.loads(place.format(record, small_samples))[-1] == warroom.loads(record)[-1]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig"])
def test_the_end_of_a_long_text_is_decoded(encoding, small_samples):
    text = f"Ren\u00e9e\n{small_samples}\n{MAP}"
    assert warroom.loads(text.encode(encoding))[0] == warroom.loads(MAP)[0]


@pytest.mark.parametrize(
    "path",
    [
        WAR_LOG,
        COUNTRY,
        SAMPLES / "game-file-v1" / "game.txt",
        *sorted((SAMPLES / "synthetic").glob("wolfpack-*")),
    ],
    ids=lambda path: path.name,
)
def test_a_record_that_is_longer_than_a_sample_is_read_whole(path, monkeypatch):
    whole = warroom.load(path)
    size = path.stat().st_size
    monkeypatch.setattr(long_text, "VERY_LONG_TEXT", size - 1)
    monkeypatch.setattr(long_text, "LONG_TEXT", size - 1)
    monkeypatch.setattr(long_text, "_SAMPLE_SIZE", size * 3 // 4)
    assert list(warroom.load(path)) == list(whole)


def test_long_json_may_stand_below_a_title(small_samples):
    saved = json.loads(DEMO.read_text()) | {"padding": small_samples}
    assert len(warroom.loads(f"Our game\n\n{json.dumps(saved)}")) == len(warroom.load(DEMO))


def test_naming_the_format_searches_all_of_a_long_text(small_samples):
    text = f"{small_samples}\n@1*1 --*0\nALD--DUN\n\n{small_samples}"
    with pytest.raises(warroom.ReadError, match="searched only in part"):
        warroom.loads(text)
    assert len(warroom.loads(text, format="ascii-map").board.provinces) == 2


def test_damage_at_the_beginning_of_a_long_text_is_reported(small_samples, monkeypatch):
    monkeypatch.setattr(long_text, "VERY_LONG_TEXT", long_text.LONG_TEXT)
    with pytest.raises(warroom.ReadError, match=r"(?s)MAP006.*only in part"):
        warroom.loads(MAP.replace("|@1", "|%1", 1) + small_samples)


MAIL_HEADERS = "From: a@example.org\nSubject: b\nContent-Transfer-Encoding: quoted-printable\n\n"
IN_A_MAILBOX = f"From a@example.org Sat Jan  2 08:00:00 2027\n{MAIL_HEADERS}"


def count_calls(monkeypatch, module, name):
    calls = []
    function = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: calls.append(given) or function(*given))
    return calls


def test_an_encoded_mail_is_parsed_once(monkeypatch):
    parsed = count_calls(monkeypatch, mail, "_parse")
    with pytest.raises(warroom.ReadError, match="there is no map"):
        warroom.loads(f"{MAIL_HEADERS}Nothing of 1901.\n")
    assert len(parsed) == 1


def test_a_long_mail_is_decoded_whole(small_samples):
    message = EmailMessage()
    message["From"] = "a@example.org"
    message.set_content("The map is between the photographs.")
    for content in (bytes(50_000), MAP.encode(), bytes(50_000)):
        message.add_attachment(content, "application", "octet-stream")
    assert warroom.loads(message.as_bytes())[0] == warroom.loads(MAP)[0]


def test_a_mailbox_of_many_mails_is_only_sampled(small_samples, monkeypatch):
    monkeypatch.setattr(screening, "_MOST_CONTENT_HEADERS", 199)
    mailbox = f"{IN_A_MAILBOX}{LINE * 30}\n" * 200
    parsed = count_calls(monkeypatch, mail, "_parse")
    with pytest.raises(warroom.ReadError, match="searched only in part"):
        warroom.loads(mailbox)
    assert len(parsed) < 50
    assert warroom.loads(f"{IN_A_MAILBOX}{MAP}\n{mailbox}")[0] == warroom.loads(MAP)[0]


def test_long_json_of_another_program_is_not_parsed(small_samples, monkeypatch):
    parsed = count_calls(monkeypatch, documents, "parse")
    with pytest.raises(warroom.ReadError, match="this JSON is not a saved game"):
        warroom.loads(json.dumps({"lines": small_samples.split()}))
    assert not parsed


@pytest.mark.parametrize(
    "path",
    [
        *sorted((SAMPLES / "v1").glob("*.json")),
        SAMPLES / "synthetic" / "webdiplomacy.json",
        SAMPLES / "synthetic" / "backstabbr" / "1901_spring.json",
    ],
    ids=lambda path: path.name,
)
def test_every_json_format_is_read_when_it_is_long(path, monkeypatch):
    whole = warroom.load(path)
    monkeypatch.setattr(long_text, "LONG_TEXT", 10)
    assert list(warroom.load(path)) == list(whole)


@pytest.mark.parametrize(
    "command",
    [
        ["diplomacy", "layout"],
        ["diplomacy", "new", "--board"],
        ["show", WAR_LOG, "--board"],
        ["show", WAR_LOG, "--data"],
    ],
    ids=["layout", "new", "board", "data"],
)
def test_a_long_side_file_is_over_the_limit(command, tmp_path):
    path = tmp_path / "long.txt"
    path.write_text(PROSE * 4)
    result = run(*command, path)
    assert result.exit_code == 2
    assert "may have 8 MiB" in result.stderr


@pytest.mark.parametrize(
    ("piece", "times", "limit"),
    [
        (PROSE, 18, "36 MiB"),
        (IN_A_MAILBOX + "\n" * 15_000, 7, "100,000 lines"),
        ("<p>a</p>", 50_001, "100,000 tags"),
    ],
    ids=["bytes", "lines", "tags"],
)
def test_a_long_file_of_letters_is_over_a_limit(piece, times, limit, tmp_path):
    path = tmp_path / "letters.txt"
    path.write_text(piece * times)
    result = run("diplomacy", "adjudicate", SAMPLES / "v1" / "full.txt", path)
    assert result.exit_code == 2
    assert f"may have {limit}" in result.stderr


@pytest.fixture
def mailed_with_photograph(tmp_path, monkeypatch):
    """Saves a mail whose first attachment is a photograph that is longer than a board may be."""
    monkeypatch.setattr(unwrapping, "SIDE_FILE_BYTES", Limit(20_000, "a small limit"))

    def save(attachment):
        message = EmailMessage()
        message["From"] = "a@example.org"
        message.set_content("Here it is.")
        message.add_attachment(b"\xff\xd8\xff" + bytes(30_000), "image", "jpeg")
        message.add_attachment(attachment, "application", "octet-stream")
        path = tmp_path / "mail.eml"
        path.write_bytes(message.as_bytes())
        return path

    return save


@pytest.mark.parametrize(
    ("command", "path"),
    [
        (["show", WAR_LOG, "--data"], WAR_DAT),
        (["diplomacy", "new", "--board"], SAMPLES / "v1" / "full.txt"),
    ],
    ids=["data", "new"],
)
def test_a_side_file_is_found_behind_a_long_photograph(command, path, mailed_with_photograph):
    result = run(*command, mailed_with_photograph(path.read_bytes()))
    assert result.exit_code == 0
    assert result.stdout == run(*command, path).stdout


def test_a_long_mail_names_the_limit_only_for_a_long_text(mailed_with_photograph):
    command = ["diplomacy", "new", "--board"]
    assert "no map here" in run(*command, mailed_with_photograph(b"Hello")).stderr
    assert "a small limit" in run(*command, mailed_with_photograph(LINE.encode() * 700)).stderr


def test_a_mailbox_over_a_limit_is_told_what_to_do(tmp_path):
    path = tmp_path / "inbox.mbox"
    path.write_text((IN_A_MAILBOX + "\n" * 15_000) * 7)
    result = run("diplomacy", "adjudicate", SAMPLES / "v1" / "full.txt", path)
    assert "help: save just this phase's letters" in result.stderr


def test_a_mailbox_of_many_web_pages_is_only_sampled(small_samples, monkeypatch):
    monkeypatch.setattr(screening, "HTML_TAGS", Limit(1000, "a small limit"))
    headers = IN_A_MAILBOX.replace("Subject: b", "Content-Type: text/html")
    page = f"<p>{LINE}</p>" * 25
    parsed = count_calls(monkeypatch, mail, "_parse")
    with pytest.raises(warroom.ReadError, match="searched only in part"):
        warroom.loads(f"{headers}{page}\n\n" * 200)
    assert len(parsed) < 50


def test_photographs_do_not_put_a_mailbox_of_letters_over_the_limit(tmp_path, monkeypatch):
    limit = opening.LETTER_FILE_BYTES._replace(most=10_000)
    monkeypatch.setattr(opening, "LETTER_FILE_BYTES", limit)
    message = EmailMessage()
    message["From"] = "a@example.org"
    message.set_content("France\nA Par - Bur")
    message.add_attachment(bytes(20_000), "image", "jpeg", filename="board.jpg")
    path = tmp_path / "letters.mbox"
    path.write_bytes(message.as_bytes(unixfrom=True))
    result = run("diplomacy", "orders", DEMO, path)
    assert "may have 36 MiB" not in result.stderr
    assert "A PAR - BUR" in result.output
