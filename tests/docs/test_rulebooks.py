"""The rulebook pages say what the games' own source says, in a plain checkout."""

import re

import pytest

from tests.scripts.rulebooks import PAGES, PART, PARTS, filled

pytestmark = pytest.mark.parametrize("game", PAGES, ids=lambda game: game.NAME)


def page(game):
    return PAGES[game].read_text(encoding="utf-8")


def test_the_page_is_current(game):
    assert [part[2] for part in PART.finditer(page(game))] == list(PARTS)
    assert page(game) == filled(game, page(game)), "run: python -m tests.scripts.rulebooks"


def test_a_clause_that_was_changed_on_the_page_is_put_back(game):
    current = filled(game, page(game))
    stale = current.replace("Either player may concede", "No player may concede")
    assert stale != current
    assert filled(game, stale) == current


def test_every_clause_and_reading_can_be_read_there(game):
    text = " ".join(page(game).split())
    for clause in game.CLAUSES:
        assert f"{clause.id} {clause.title} {clause.text}" in text
    for option in game.OPTIONS:
        assert f"`{option.name}`" in text
        assert all(meaning in text for meaning in option.meanings)


def test_the_page_has_no_markup_that_only_sphinx_reads(game):
    assert not re.findall(r"^\(.*\)=$|```\{|\{[\w:]+\}`|:\w+:`", page(game), re.MULTILINE)
