"""Every reader, on files as people save them and on files that are no good."""

import gzip
import json
import random
import textwrap

import pytest

import warroom
from warroom import formats

from support import COUNTRY, DEMO, SAMPLES, WAR_DAT, WAR_LOG, run

SYNTHETIC = SAMPLES / "synthetic"
TEXTS = [
    *(SAMPLES / "v1" / f"{name}.txt" for name in ("full", "compact", "inline", "globalwar-full")),
    *(SYNTHETIC / name for name in ("backstabbr.txt", "judge.txt", "board.map", "board.xml")),
    *sorted(SYNTHETIC.glob("wolfpack-*")),
    WAR_LOG,
    WAR_DAT,
    COUNTRY,
]
JSON = [DEMO, SYNTHETIC / "webdiplomacy.json", *sorted((SAMPLES / "v1").glob("*.json"))]
MAIL = "From: gm@example.org\nSubject: Our game\n\nDear all,\n\n{}\nRegards,\nthe GM\n"
ART = "\u250c\u2500\u2500\u2500\u2500\u2500\u2500\u2510"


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
    "colour-codes": each_line(lambda line: f"\x1b[1;32m{line}\x1b[0m\x1b[K"),
    "terminal-title": lambda text: f"\x1b]0;my terminal\x07\x1b(B{text}",
    "no-break-spaces": lambda text: text.replace(" ", "\u00a0"),
}


def clean(path):
    text = path.read_text("utf-8")
    return json.dumps(json.loads(text), indent=1) + "\n" if path in JSON else text


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("path", TEXTS + JSON, ids=lambda path: path.name)
def test_a_file_as_people_save_it(path, saving):
    expected, found = warroom.loads(clean(path)), warroom.loads(SAVINGS[saving](clean(path)))
    assert list(found) == list(expected)
    assert [d.message for d in found.diagnostics if d.severity == "error"] == []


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
    "prose": b"Dear all,\nthere is no map today.\n",
}
COMMANDS = [
    *(["show"], ["replay"], ["diff"], ["stats"], ["check"], ["convert", "--to", "json"]),
    *(["diplomacy", "adjudicate"], ["diplomacy", "new", "--board"], ["diplomacy", "layout"]),
    *(["show", WAR_LOG, "--data"], ["show", WAR_LOG, "--board"], ["diff", DEMO]),
    *(["show", "--as", name] for name in formats.READABLE),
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
