"""Files as releases wrote them. Add samples for a new format, and never change these."""

from pathlib import Path

import pytest

from boardrules import Record, from_json, smalte, smolbatl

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
