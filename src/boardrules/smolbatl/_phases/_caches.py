"""The two dearest lists of decisions, kept for each set of rules.

No rule is here. A key holds all that its list depends on, which a test checks.
"""

from boardrules.smolbatl._actions import Action
from boardrules.smolbatl._phases import _assigning as assigning
from boardrules.smolbatl._phases import _training as training
from boardrules.smolbatl._phases._board import has_room
from boardrules.smolbatl._state import State


def assignments(state: State) -> tuple[Action, ...]:
    follower, known = state._other, state.rules._tables.decisions
    sword, arrow, trainees = follower.dice
    key = (
        len(sword),
        len(arrow),
        len(trainees),
        not follower.supply,
        state._round.phase,
        state.placed,
    )
    found = known.get(key)
    return known.keep(key, assigning.assignments(state)) if found is None else found


def trainings(state: State) -> tuple[Action, ...]:
    side, rules = state._own, state.rules
    (sword, arrow, trainees), known = side.dice, rules._tables.decisions
    key = trainees, has_room(sword, rules), has_room(arrow, rules), side.tokens
    found = known.get(key)
    return known.keep(key, training.trainings(state)) if found is None else found
