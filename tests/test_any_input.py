"""Every reader, on files as people save them and on files that are no good."""

import gzip
import io
import json
import random
import textwrap
from email.message import EmailMessage

import pytest

import warroom
from warroom import registry

from support import COUNTRY, DEMO, SAMPLES, WAR_DAT, WAR_LOG, run, written

SYNTHETIC = SAMPLES / "synthetic"
TEXTS = [
    *(SAMPLES / "v1" / f"{name}.txt" for name in ("full", "compact", "inline", "globalwar-full")),
    *sorted((SAMPLES / "atlas-v1").glob("*.txt")),
    *(SYNTHETIC / name for name in ("backstabbr.txt", "judge.txt", "board.map", "board.xml")),
    *(SYNTHETIC / name for name in ("words.txt", "list.txt")),
    *(SYNTHETIC / name for name in ("backstabbr.html", "judge-list.txt", "daide.csv")),
    SYNTHETIC / "webdiplomacy.txt",
    *sorted(SYNTHETIC.glob("wolfpack-*")),
    WAR_LOG,
    WAR_DAT,
    COUNTRY,
]
JSON = [DEMO, SYNTHETIC / "webdiplomacy.json", *sorted((SAMPLES / "v1").glob("*.json"))]
MAIL = "From: gm@example.org\nSubject: Our game\n\nDear all,\n\n{}\nRegards,\nthe GM\n"
ART = "\u250c\u2500\u2500\u2500\u2500\u2500\u2500\u2510"


def mailed(text, encoding, attachment=None):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "gm@example.org", "Our game"
    mail.set_content(text, cte=encoding)
    if attachment:
        mail.add_attachment(attachment, "application", "octet-stream", filename="game")
    return mail.as_bytes()


def each_line(change):
    return lambda text: "".join(f"{change(line)}\n" for line in text.splitlines())


SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: f"Ren\u00e9e\u2019s game\n\n{text}".encode("cp1252"),
    "cp437": lambda text: f"{ART}\n\n{text}\x1a".encode("cp437"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "blank-lines-around": lambda text: f"\n\n{text}\n\n\n",
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "no-last-line-end": str.rstrip,
    "trailing-blanks": each_line(lambda line: f"{line} \t"),
    "indented": lambda text: textwrap.indent(text, "    "),
    "title": lambda text: f"Our game, so far\n================\n\n{text}",
    "fenced": lambda text: f"Here it is:\n```\n{text}\n```\n",
    "mail": MAIL.format,
    "quoted-printable": lambda text: mailed(text, "quoted-printable"),
    "base64": lambda text: mailed(text, "base64"),
    "attached": lambda text: mailed("It is attached.", "7bit", text.encode()),
    "wiki-title": lambda text: f"[[Game 12]]\n\n{text}",
    "colour-codes": each_line(lambda line: f"\x1b[1;32m{line}\x1b[0m\x1b[K"),
    "terminal-title": lambda text: f"\x1b]0;my terminal\x07\x1b(B{text}",
    "no-break-spaces": lambda text: text.replace(" ", "\u00a0"),
}


def clean(path):
    text = path.read_text("utf-8")
    return json.dumps(json.loads(text), indent=1) + "\n" if path in JSON else text


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("path", TEXTS + JSON, ids=lambda path: path.name)
def test_a_file_as_people_save_it(path, saving, tmp_path):
    saved = SAVINGS[saving](clean(path))
    (tmp_path / path.name).write_bytes(saved.encode() if isinstance(saved, str) else saved)
    expected, found = warroom.load(path), warroom.load(tmp_path / path.name)
    assert list(found) == list(expected)
    assert [d.message for d in found.diagnostics if d.severity == "error"] == []


@pytest.fixture(scope="module")
def svg(tmp_path_factory):
    return written(tmp_path_factory.mktemp("svg") / "map.svg", "show", DEMO).read_text("utf-8")


@pytest.mark.parametrize("saving", SAVINGS)
def test_an_svg_as_people_save_it(svg, saving):
    assert list(warroom.loads(SAVINGS[saving](svg), strict=True)) == [warroom.load(DEMO)[-1]]


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("path", [p for p in TEXTS if p.suffix != ".map"], ids=lambda p: p.name)
def test_other_case_gives_the_same_or_says_why_not(path, case):
    """In a `.map` file, case says who may cross a border."""
    try:
        found = warroom.loads(case(clean(path)), strict=True)
    except warroom.ReadError as error:
        assert error.diagnostics[0].line or "case" in str(error)
    else:
        assert list(found) == list(warroom.load(path))


@pytest.mark.parametrize("path", JSON, ids=lambda path: path.name)
def test_json_keys_may_be_reordered_and_added(path):
    value = json.loads(path.read_text("utf-8"), object_pairs_hook=lambda pairs: dict(pairs[::-1]))
    found = warroom.loads(json.dumps({"saved_by": {"tool": 1}} | value), strict=True)
    assert list(found) == list(warroom.load(path))


NO_GOOD = {
    "empty": b"",
    "blank": b" \r\n\n",
    "binary": random.Random(0).randbytes(5000),
    "zeros": bytes(5000),
    "broken-gzip": gzip.compress(DEMO.read_bytes())[:200],
    "broken-json": DEMO.read_bytes()[:2000],
    "deep": b'{"a":' + b"[" * 100_000,
    "broken-png": b"\x89PNG\r\n\x1a\n" + bytes(50),
    "other-svg": b'<svg xmlns="http://www.w3.org/2000/svg"><text>PAR - BUR</text></svg>',
    "prose": b"Dear all,\nthere is no map today.\n",
}
COMMANDS = [
    *(["show"], ["replay"], ["diff"], ["stats"], ["check"], ["convert", "--to", "json"]),
    *(["diplomacy", "adjudicate"], ["diplomacy", "new", "--board"], ["diplomacy", "layout"]),
    *(["show", WAR_LOG, "--data"], ["show", WAR_LOG, "--board"], ["diff", DEMO]),
    *(["show", "--as", name] for name in registry.READABLE_FORMATS),
]


@pytest.mark.parametrize("name", NO_GOOD)
def test_a_file_that_is_no_good_is_named_by_every_command(name, tmp_path):
    path = tmp_path / f"my {name} file"
    path.write_bytes(NO_GOOD[name])
    for command in [*([*words, path] for words in COMMANDS), ["empire", "dump", path, "*"]]:
        result = run(*command)
        assert result.exit_code in (1, 2), command
        assert path.name in result.output, command


ROW = "o~~~~~o\n|-- $0|\n| NAO |\no~~~~~o\n"
PAST_A_LIMIT = {
    "wide": "|-- $0| " * 50_000,
    "long-line": ROW.replace("o\n", "o" + "-" * 50_000 + "\n", 1),
    "tall": ROW + "   |\n" * 100_000 + ROW,
    "many-words": "@1*1VIE " * 3_000_000,
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_picture_far_past_a_limit_is_refused(name):
    with pytest.raises(warroom.ReadError, match="past a limit"):
        warroom.loads(PAST_A_LIMIT[name])


@pytest.mark.parametrize(
    ("form", "games"),
    [
        ("{0}\nCheers, Jim\n", 1),
        ("Games\n\n  {0}\n  {0}\n", 2),
        ("\x1b[32m{0}\x1b[0m\n\x1b[32m{0}\x1b[0m\n", 2),
    ],
)
def test_games_a_line_among_other_text(form, games):
    text = form.format(json.dumps(json.loads(DEMO.read_text())))
    assert len(list(warroom.load_all(io.StringIO(text), strict=True))) == games


def test_a_name_like_a_seasons_does_not_decide(tmp_path):
    (tmp_path / "league_1903_spring.json").write_bytes(DEMO.read_bytes())
    assert run("check", tmp_path).stdout == "Checked 1 file: 0 errors, 0 warnings.\n"


def test_warroom_json_with_a_damaged_game_key_names_that_key():
    text = (SAMPLES / "v1" / "position.json").read_text().replace('"diplomacy"', '"Diplomacy."')
    with pytest.raises(warroom.ReadError, match='its "game" must be "diplomacy", "globalwar" or'):
        warroom.loads(text)
