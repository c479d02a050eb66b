"""The manual's shell examples work as typed, on synthetic files with the names that they use."""

import gzip
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from support import DEMO, ROOT, SAMPLES, WAR_DAT, WAR_LOG, demo_json, run

SYNTHETIC = SAMPLES / "synthetic"
EXAMPLE_FILES = {
    "game.json": DEMO,
    "orders/france.txt": SYNTHETIC / "orders.txt",
    "WAR12.LOG": WAR_LOG,
    "WAR12.DAT": WAR_DAT,
    "games/WAR12.LOG": WAR_LOG,
    "games/WAR12.DAT": WAR_DAT,
    "game.log": SYNTHETIC / "wolfpack-capture.txt",
    "monday.log": SYNTHETIC / "wolfpack-capture.txt",
    "friday.log": SYNTHETIC / "wolfpack-capture.txt",
    "modern.map": SYNTHETIC / "board.map",
    "youngstown/variants.xml": SYNTHETIC / "board.xml",
}
# That guide builds up its own files, and is run with the tests of the game file.
PAGES = [page for page in sorted((ROOT / "docs").glob("*.md")) if page.name != "adjudication.md"]


def examples_in(page):
    """The commands in a page's `sh` blocks and indented blocks, in order."""
    blocks = re.findall(r"(?ms)^```sh\n(.*?)^```|^    (warroom [^\n]*)", page.read_text("utf-8"))
    lines = [line for block in blocks for line in "".join(block).splitlines()]
    return [line for line in lines if line.startswith("warroom ")]


def lay_out_files():
    for name, sample in EXAMPLE_FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        shutil.copy(sample, name)
    Path("games.jsonl.gz").write_bytes(gzip.compress(f"{json.dumps(demo_json())}\n".encode() * 17))


@pytest.mark.parametrize("page", list(filter(examples_in, PAGES)), ids=lambda page: page.name)
def test_the_shell_examples_of_a_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out_files()
    for line in examples_in(page):
        arguments = []
        for word in shlex.split(line, comments=True)[1:]:
            arguments += sorted(Path().glob(word)) if "/*" in word else [word]
        result = run(*arguments)
        assert result.exit_code == 0, f"{line}\n{result.output}"
