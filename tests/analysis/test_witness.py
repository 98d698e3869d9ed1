import pytest

from boardrules import ReplayError, Transcript, ValidationError, analysis, smalte, smolbatl
from tests.spec.examples.scenes import HEROES

READINGS = [
    (game, o.name, value)
    for game in (smalte, smolbatl)
    for o in game.OPTIONS
    for value in o.values[1:]
]
COMPONENTS = [
    (smalte, "rows", 5),
    (smalte, "colors", 7),
    (smolbatl, "life", 10),
    (smolbatl, "slots", 2),
    (smolbatl, "tokens", 0),
    (smolbatl, "round_limit", 2),
    (smolbatl, "red_faces", "x s s s ss sss"),
    (smolbatl, "special_dice", HEROES["special_dice"]),
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "option", "value"),
    READINGS + COMPONENTS,
    ids=lambda v: str(v)[:20] if isinstance(v, str) else "",
)
def test_each_change_has_a_short_witness_that_holds_only_under_it(game, option, value):
    shared = HEROES if option == "special_training" else {}
    base = game.Rules(**shared)
    witness = analysis.find_witness(base, game.Rules(**shared, **{option: value})).witness
    transcript = Transcript.loads(witness.text)
    assert len(transcript.replay().actions) <= 4
    assert transcript.options[option] == value
    with pytest.raises(ReplayError):
        transcript.replay(**{option: getattr(base, option)})
    assert witness.base.fault is witness.changed.fault is None
    if option in ("cluster_points", "full_board", "tie", "attack_tokens", "double_knockout"):
        assert witness.base.state.outcome.winner != witness.changed.state.outcome.winner
        assert witness.changes_result


@pytest.mark.parametrize(
    ("option", "value"), [("assignment", "same_field"), ("follower_reroll", "same_fields")]
)
def test_a_witness_suits_base_rules_that_need_more_of_a_position(option, value):
    witness = analysis.find_witness(
        smolbatl.Rules(**{option: value}), smolbatl.Rules(), seed=3
    ).witness
    with pytest.raises(ReplayError):
        Transcript.loads(witness.text).replay(**{option: value})


def test_a_search_that_finds_nothing_says_how_far_it_looked(monkeypatch):
    monkeypatch.setattr("boardrules.analysis._readings.witness._POSITIONS", 2000)
    search = analysis.find_witness(smolbatl.Rules(), smolbatl.Rules(special_training="promote"))
    assert (search.witness, search.games > 1, search.positions >= 2000) == (None, True, True)


def test_both_rules_must_be_of_one_game():
    with pytest.raises(ValidationError, match="two Rules of one game"):
        analysis.find_witness(smalte.Rules(), smolbatl.Rules())
