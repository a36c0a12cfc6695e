"""Every link, anchor and file that the README, the changelog and the manual name is there."""

import re

import pytest

from tests.support.programs import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
LINK = r'(?:\]\(|src=")(?!https?:)([^)"]+)'
PATH = r"`((?:app|benchmarks|container|docs|parlour|static|templates|tests)/[\w./-]*)`"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_leads_somewhere(page):
    def works(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    assert [link for link in re.findall(LINK, prose_of(page)) if not works(link)] == []


@each_page
def test_every_file_that_is_named_exists(page):
    assert [path for path in re.findall(PATH, prose_of(page)) if not (ROOT / path).exists()] == []
