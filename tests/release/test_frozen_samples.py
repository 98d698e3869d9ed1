"""Files as releases wrote them. Add samples for a new format, and never change these."""

import json
from pathlib import Path

import pytest

from boardrules import Match, Record, bots, from_json, smalte, smolbatl
from tests.house_rules.examples import SNIPER, Diagonals, HardPromotion, Snipers

SAMPLES = Path(__file__).with_name("samples")
HERO = smolbatl.SpecialDie("hero", "s s a ss aa sa")

SMALTE = smalte.parse_position(
    "11.\n...\n..2\npoints: 1 1\nrolled: 3",
    smalte.Rules(rows=3, columns=3, colors=4, cluster_points="per_neighbor", tie="first_wins"),
)
SMOLBATL = smolbatl.parse_position(
    """
    round: 3
    step: train
    picked: sword training
    p1 life: 7
    p1 arrow: +red
    p1 training: green:a hero:sa
    p1 removed: red
    p2 sword: hero:x
    p2 arrow: green:aa +red
    p2 removed: red
    """,
    smolbatl.Rules(
        life=9,
        traded_die="removed",
        follower_reroll="same_fields",
        round_limit=50,
        special_dice=((HERO,), (HERO,)),
    ),
)


@pytest.mark.parametrize(
    ("name", "state", "notes", "actions"),
    [
        ("smalte", SMALTE, {"p1": "Zoë", "note": "two\nlines # kept"}, 3),
        ("smol-batl", SMOLBATL, {"event": "Cup", "date": "2026-12-01"}, 6),
    ],
    ids=["smalte", "smol-batl"],
)
def test_format_1_opens_whole(name, state, notes, actions):
    record = Record.load(SAMPLES / f"format-1-{name}.game")
    assert (record.state, record.notes, len(record.actions)) == (state, notes, actions)
    assert from_json((SAMPLES / f"format-1-{name}-record.json").read_text()) == record
    assert from_json((SAMPLES / f"format-1-{name}-state.json").read_text()) == state


DIAGONALS = smalte.parse_position(
    "1..\n.2.\n..2\npoints: 0 1", Diagonals(rows=3, columns=3, colors=4, tie="second_wins")
)
SNIPERS = smolbatl.parse_position(
    """
    round: 2
    step: place
    p1 life: 5
    p1 arrow: green:a
    p2 life: 4
    p2 arrow: sniper:aa +green
    """,
    Snipers(life=5, attack_tokens="with_dice", special_dice=((), (SNIPER,))),
)


@pytest.mark.parametrize(
    ("name", "state", "actions"),
    [("smalte", DIAGONALS, 6), ("smol-batl", SNIPERS, 12)],
    ids=["smalte", "smol-batl"],
)
def test_format_1_opens_whole_under_house_rules(name, state, actions):
    stem, offered = f"format-1-{name}-house-rules", {"house_rules": [Diagonals, Snipers]}
    record = Record.load(SAMPLES / f"{stem}.game", **offered)
    assert (record.start, record.notes, len(record.actions)) == (state, {"p2": "Zoë"}, actions)
    assert from_json((SAMPLES / f"{stem}-record.json").read_text(), **offered) == record
    assert from_json((SAMPLES / f"{stem}-state.json").read_text(), **offered) == record.state


@pytest.mark.parametrize(
    ("name", "rules"),
    [("smalte", smalte.Rules(rows=4, columns=5)), ("smol-batl", HardPromotion(life=8))],
    ids=["smalte", "smol-batl"],
)
def test_a_trained_bot_of_format_1_opens_whole(name, rules):
    file = SAMPLES / f"format-1-{name}-bot.json"
    bot, saved = bots.TrainedBot.load(file), json.loads(file.read_text())
    assert bot.knows(rules)
    assert bot.games == saved["games"]
    assert bots.TrainedBot.loads(bot.dumps()) == bot


@pytest.mark.parametrize(
    ("name", "rules"),
    [("smalte", SMALTE.rules), ("smol-batl", SMOLBATL.rules)],
    ids=["smalte", "smol-batl"],
)
@pytest.mark.parametrize("number", [2, 3])
def test_a_later_trained_bot_opens_whole(name, rules, number):
    file = SAMPLES / f"format-{number}-{name}-bot.json"
    bot, saved = bots.TrainedBot.load(file), json.loads(file.read_text())
    saved.pop("error", None)  # A figure about the network's guesses, which nothing shows.
    if name == "smol-batl":
        saved["rules"]["other_moves"] = "none"  # A later reading takes its default.
    assert bot.knows(rules)
    assert json.loads(bot.dumps()) == saved


@pytest.mark.parametrize("name", ["smalte", "smol-batl", "2-smalte", "2-smol-batl"])
def test_a_saved_match_has_its_version_and_its_dice_to_come(name):
    saved = json.loads((SAMPLES / f"match-{name}.json").read_text())
    match = Match(Record.loads(saved["record"]), seed=saved["seed"])
    assert match.version == saved["version"]
    for decision in saved["decisions"]:
        match = match.play(decision, by=match.state.to_move, version=match.version)
    assert [str(step.action) for step in match.steps_since(saved["version"])] == saved["then"]


@pytest.mark.parametrize(
    ("name", "result"), [("smalte", "draw on points"), ("smol-batl", "p2 wins by forfeit")]
)
def test_format_2_opens_whole(name, result):
    record = Record.load(SAMPLES / f"format-2-{name}.game")
    assert record.notes == {"p1": "roll 3", "p2": '"Zoë"', "note": "a # b"}
    assert str(record.state.outcome) == result
    assert from_json((SAMPLES / f"format-1-{name}-result-record.json").read_text()) == record


@pytest.mark.parametrize(
    ("name", "notes"),
    [
        ("quotes", {"p1": "\u201cAce\u201d", "p2": '"Bo"', "event": "\u201eCup\u201c,,"}),
        ("date", {"p1": "Date", "p2": "Event", "event": "a; tie: draw", "date": "2026-03-01"}),
        ("note", {"p1": "Note", "note": "concede p1"}),
    ],
    ids=["quotes", "date", "note"],
)
@pytest.mark.parametrize("number", [1, 2])
def test_names_like_the_formats_own_words_open_whole(number, name, notes):
    record = Record.load(SAMPLES / f"names-{number}-{name}.game")
    assert (record.notes, len(record.actions), record.state.outcome) == (notes, 2, None)


@pytest.mark.parametrize("name", ["smalte", "smol-batl"])
def test_a_match_with_a_commitment_opens_whole(name):
    saved = json.loads((SAMPLES / f"match-3-{name}.json").read_text())
    record = Record.loads(saved["record"])
    assert from_json(json.dumps(saved["document"])) == record
    match = Match(record, seed=saved["seed"], commitment=saved["commitment"])
    assert match.version == saved["version"]
    match = match.play(saved["decision"], by=match.state.to_move, version=match.version)
    assert [str(step.action) for step in match.steps_since(saved["version"])] == saved["then"]
