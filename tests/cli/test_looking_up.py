"""A player's own words, and the published rules' terms, lead to the right clause."""

import json

import pytest

PHRASES = [
    ("smol-batl", "passive", "SB-15"),
    ("smol-batl", "unblockable", "SB-15"),
    ("smol-batl", "fewer negative life points", "SB-22"),
    ("smol-batl", "initiative, random draw", "SB-3"),
    ("smol-batl", "exhausts dice supply", "SB-18"),
    ("smol-batl", "re-rolls, fields without dice", "SB-9"),
    ("smol-batl", "double symbol, +1 token", "SB-11"),
    ("smol-batl", "defensive dice, remaining damage", "SB-16"),
    ("smol-batl", "can a token be blocked?", "SB-15"),
    ("smol-batl", "we both hit zero at the same time", "SB-22"),
    ("smol-batl", "may I move a die after my reroll", "SB-12"),
    ("smol-batl", "who goes first", "SB-3"),
    ("smol-batl", "can I give up", "SB-23"),
    ("smalte", "orthogonally adjacent", "SM-5"),
    ("smalte", "placement restrictions", "SM-4"),
    ("smalte", "do diagonals count?", "SM-5"),
    ("smalte", "the board is full and nobody has a square", "SM-8"),
    ("smalte", "we have the same score", "SM-9"),
]


@pytest.mark.parametrize(("game", "words", "clause"), PHRASES)
def test_the_right_clause_is_among_the_first_two(cli, game, words, clause):
    found = json.loads(cli("rules", game, "--json", *words.split()).out)["clauses"]
    assert clause in [one["id"] for one in found[:2]]
    assert len(found) <= 3


@pytest.mark.parametrize("words", ["castling", "what is it", "how do I bake red lentil bread"])
def test_words_that_fit_nothing_are_refused(cli, words):
    status, _, err = cli("rules", "smol-batl", words)
    assert (status, "has no clause or option that fits" in err) == (2, True)
