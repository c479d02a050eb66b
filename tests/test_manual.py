import re
import shlex

import pytest

from support import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_manual_lists_exactly_the_codes_that_are_used():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    listed = re.findall(r"^\| ([A-Z]+\d{3}) ", "".join(page.read_text() for page in PAGES), re.M)
    assert sorted(listed) == sorted(set(re.findall(r'"([A-Z]{2,3}\d{3})"', source)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text("utf-8")):
        target = page.parent / (name or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_the_readmes_commands_work_as_typed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (block,) = re.findall(r"(?s)```sh\n(warroom .*?)```", PAGES[0].read_text("utf-8"))
    for line in block.splitlines():
        *piped, command = (shlex.split(part, comments=True) for part in line.split("|"))
        if command[0] == "cd":
            monkeypatch.chdir(command[1])
        elif command[1] != "view":
            result = run(*command[1:], input=piped[0][1] if piped else None)
            assert result.exit_code == 0, (line, result.output)
