"""Files as people save them, and the limits."""

import gzip
import io
import json

import pytest

import warroom
from warroom.diagnostics.limits import Limit
from warroom.inputs import files, json_lines

from support import DEMO, demo, demo_json, diagnostics_of, only_diagnostic

TEXT = DEMO.read_text()
PRETTY = json.dumps(demo_json(), indent=2, sort_keys=True)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        gzip.compress(TEXT.encode("utf-16")),
        PRETTY.replace("\n", "\r\n") + "\x1a",
        PRETTY.replace("\n", "\r"),
        f"\n\n  {PRETTY}\n\n",
        f"Here is our game:\n\n```json\n{PRETTY}\n```\nEnjoy",
        json.dumps(demo_json()) + "\n\n",
    ],
    ids=range(9),
)
def test_json_as_people_save_it(data):
    assert warroom.loads(data, strict=True) == demo()


def test_paths_and_open_files(tmp_path):
    misnamed = tmp_path / "a game.txt"
    misnamed.write_bytes(gzip.compress(TEXT.encode()))
    with misnamed.open("rb") as binary:
        for file in (misnamed, str(misnamed), binary, io.StringIO(TEXT)):
            assert warroom.load(file) == demo()
        assert not binary.closed


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is empty"),
        (b"Dear all,\nno map today.", "no map or saved game"),
        (bytes(range(256)), "not text"),
        (b'{"name": "other"}', "not a saved game"),
        (b"[[1]]", "not a saved game"),
        (gzip.compress(TEXT.encode())[:-30], "cut short"),
    ],
    ids=range(6),
)
def test_what_is_no_record(data, words):
    assert words in only_diagnostic(data).message


def test_a_missing_file(tmp_path):
    with pytest.raises(warroom.ReadError, match="No such file"):
        warroom.load(tmp_path / "absent")


def test_broken_json_is_placed():
    diagnostic = only_diagnostic('{\n  "map": "standard",\n  "phases": [}\n}')
    assert (diagnostic.code, diagnostic.line, diagnostic.column) == ("WR004", 3, 14)
    assert str(diagnostic).splitlines()[2:4] == ['   |   "phases": [}', "   |              ^"]
    assert "cut short" in only_diagnostic(TEXT[:5000]).help


def test_a_format_can_be_forced():
    with pytest.raises(warroom.ReadError, match="missing required field `phases`"):
        warroom.loads("{}", format="dipnet")
    with pytest.raises(warroom.WarroomError, match="did you mean dipnet"):
        warroom.loads(TEXT, format="dipnett")


def nested(depth):
    inner = "[" * (depth - 1) + '"]] \\" [["' + "]" * (depth - 1)
    return TEXT.replace("{", f'{{"deep": {inner}, ', 1)


def test_the_limit_on_nesting():
    assert diagnostics_of(nested(64)) == []
    for depth in (65, 100_000):
        assert "nested 64 deep" in diagnostics_of(nested(depth))[0].message


def test_the_limit_on_size_holds_for_each_line(monkeypatch):
    line = json.dumps(demo_json()) + "\n"
    for module in (files, json_lines):
        monkeypatch.setattr(module, "RECORD_BYTES", Limit(len(line), "the test's limit"))
    assert len(list(warroom.load_all(io.StringIO(line * 3)))) == 3
    for data in (" " + line, "x" * (len(line) + 1), line + " " + line):
        assert diagnostics_of(gzip.compress(data.encode()))[0].code == "WR003"


def grid(count):
    names = [f"P{number:<4}" for number in range(count)]
    rows = [names[at : at + 50] for at in range(0, count, 50)]
    return "\n".join("---0  " * len(row) + "\n" + " ".join(row) for row in rows)


@pytest.mark.parametrize(
    ("within", "past", "words"),
    [
        (grid(1000), grid(1001), "1,000 provinces"),
        (*(f"---0{' ' * n}---0\nAAA {'-' * n}BBB" for n in (1992, 1993)), "2,000 columns"),
        (*("---0\nAAA\n" + "|\n" * n + "---0\nBBB" for n in (1996, 1997)), "2,000 rows"),
    ],
    ids=range(3),
)
def test_the_limits_on_a_map(within, past, words):
    assert diagnostics_of(within) == []
    assert words in diagnostics_of(past)[0].message


@pytest.mark.parametrize(
    ("above", "end", "below"),
    [("", "\r", ""), ("# Our games\n\n", "\n", ""), ("```json\n", "\r\n", "```\n")],
)
def test_a_corpus_reads_whole_however_it_was_saved(above, end, below):
    line = warroom.dumps(demo()).strip()
    text = above + (line + end) * 3 + below
    assert list(warroom.load_all(io.StringIO(text, newline=""), strict=True)) == [demo()] * 3
    (more,) = warroom.loads(text).diagnostics
    assert (more.code, more.line) == ("WR007", above.count("\n") + 2)
