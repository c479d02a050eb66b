import re

import pytest

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_manual_lists_exactly_the_codes_that_are_used():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    listed = re.findall(r"^\| ([A-Z]+\d{3}) ", "".join(page.read_text() for page in PAGES), re.M)
    assert sorted(listed) == sorted(set(re.findall(r'"([A-Z]{2,3}\d{3})"', source)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
