"""Generated games, steered toward what random play hardly ever reaches."""

from random import Random

from hypothesis import strategies as st

from boardrules import Player, Record, smalte, smolbatl
from boardrules.smolbatl import Assign, Move, Place, Reroll, Roll, Trade
from tests.spec.strategies import readings_of, smalte_rules, smolbatl_rules

MOST_ACTIONS = 300


def indifferent(state, action):
    return 0


def avoids_squares(state, action):
    outcome = smalte.apply(state, action).outcome
    return not outcome or outcome.reason != "square"


def keeps_level(state, action):
    first, second = smalte.apply(state, action).points
    return avoids_squares(state, action), -abs(first - second)


def favoring(field):
    def liking(state, action):
        match action:
            case Trade():
                return 2
            case Place() | Move() | Assign():
                return action.target == field
            case Reroll():
                return field in action.fields
            case Roll():
                return str(action).count("ss") + str(action).count("aa")
        return 0

    return liking


STYLES = {
    smalte: (indifferent, avoids_squares, keeps_level),
    smolbatl: (indifferent, favoring("sword"), favoring("training")),
}


def steered_game(game, rules, style, rng, concedes=False):
    """Play the action that ``style`` likes best, rolls included, and break ties at random."""
    record = Record(game.new_game(rules))
    for _ in range(rng.randrange(40) if concedes else MOST_ACTIONS):
        state = record.state
        if state.outcome:
            return record
        choices = list(game.legal_actions(state)) or [
            game.sample_chance(state, rng) for _ in range(4)
        ]
        choices = rng.sample(choices, min(len(choices), 12))
        record = record.play(max(choices, key=lambda action: style(state, action)))
    if concedes and not record.state.outcome:
        return record.play(game.Concede(rng.choice(list(Player))))
    return record


def games_of(game, rules):
    return st.builds(
        steered_game,
        st.just(game),
        rules,
        st.sampled_from(STYLES[game]),
        st.integers(0, 2**32).map(Random),
        st.sampled_from([False] * 5 + [True]),
    )


# Full fields, covered tokens and no tokens left need a long game on a small board.
_CROWDED = st.builds(
    smolbatl.Rules, slots=st.just(2), tokens=st.integers(1, 3), **readings_of(smolbatl)
)
# Stalemate needs every die traded away, and nothing left that deals damage.
_DWINDLING = st.builds(
    smolbatl.Rules,
    traded_die=st.just("removed"),
    attack_tokens=st.just("with_dice"),
    red_dice=st.integers(1, 2),
    green_dice=st.integers(0, 1),
)
# A double knockout needs both players to fall at once.
_FRAIL = st.builds(
    smolbatl.Rules,
    life=st.integers(1, 2),
    red_faces=st.just("s s s ss ss ss"),
    green_dice=st.just(0),
    double_knockout=st.sampled_from(["draw", "leader_wins", "follower_wins"]),
)

SMALTE_GAMES = games_of(smalte, smalte_rules())
SMOLBATL_GAMES = games_of(
    smolbatl,
    st.sampled_from([smolbatl_rules()] * 4 + [_CROWDED, _DWINDLING, _FRAIL]).flatmap(
        lambda rules: rules
    ),
)
GAMES = {"smalte": SMALTE_GAMES, "smol-batl": SMOLBATL_GAMES}


def states(record):
    return [record.start, *(step.after for step in record.steps())]


def some(items, rng, count=12):
    """A sample that always holds the last item, where games end."""
    return [*rng.sample(items[:-1], min(count, len(items[:-1]))), *items[-1:]]
