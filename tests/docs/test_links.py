"""The Markdown reads in a plain checkout. The Sphinx build checks its own links."""

import re

import pytest

from tests.helpers import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
MOST_WORDS = 28_000


def prose(text):
    return re.sub(r"(?ms)^```.*?^```$", "", text)


def anchors(text):
    """Name the headings as code hosts do."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(text))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def flaws(page, text):
    yield from re.findall(r"(?m)^\(.*\)=$|\{[\w:]+\}`|\[\]\(|^```\{(?!toctree)", text)
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', prose(text)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target.read_text("utf-8"))):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere_and_no_markup_needs_sphinx(page):
    assert [*flaws(page, page.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "text", ["[a](none.md)", "[a](#none)", "[](README.md)", "{py:func}`a`", "(label)=", "```{note}"]
)
def test_a_planted_flaw_is_found(text):
    assert [*flaws(PAGES[0], text)]


def test_the_manual_stays_short():
    pages = (page for page in PAGES if page.name != "CHANGELOG.md")
    assert sum(len(page.read_text("utf-8").split()) for page in pages) <= MOST_WORDS
