"""``play`` teaches a person who does not know the game."""

import re

from boardrules import smolbatl


def played(cli, *words, stdin):
    return " ".join(cli("play", *words, "--seed", "1", stdin=stdin).out.split())


def test_a_game_opens_with_how_to_win_and_ends_with_why(cli):
    out = played(cli, "smol-batl", stdin="concede")
    assert "Bring your opponent's life from 20 down to 0." in out
    assert "s is a sword, a is an arrow, and x is a cross" in out
    assert "p1 gave up, so p2 wins." in out


def test_rules_hint_and_rule_by_topic_or_step(cli):
    assert "You may trade" in played(cli, "smol-batl", stdin="rules")
    assert len(re.findall(r"paint \w+: chances of", played(cli, "smalte", stdin="hint"))) == 3
    assert "SM-6 Squares" in played(cli, "smalte", stdin="rule squares")
    assert "SM-4 Paint" in played(cli, "smalte", stdin="rule")


def test_help_gives_legal_examples_and_a_short_form_plays(cli):
    typed = "start p1\nred sword\narrow\nhelp\nred"
    out = played(cli, "smol-batl", "--p2", "human", "--real-dice", stdin=typed)
    (example,) = re.findall("such as '(.*?)', or a short", out)
    state = smolbatl.parse_position("step: respond\nassigned: arrow")
    assert smolbatl.parse_action(example) in smolbatl.legal_actions(state)
    assert "p2 places red:x in the arrow field" in out


def test_acting_while_a_roll_is_due_is_refused_in_a_players_words(cli):
    out = played(cli, "smalte", "--real-dice", stdin="paint a1\nhint")
    assert "p1 must roll first: enter the result, as in 'roll 1' (SM-3)" in out
    assert "sample_chance" not in out


def test_a_clause_is_shown_with_how_this_game_differs(cli):
    out = played(cli, "smalte", "rows=3", stdin="rule SM-6")
    assert "That text is for the default rules. This game has rows=3." in out
