"""Remembering the two dearest lists of decisions, for each set of rules.

No rule is here. A key holds all that its list depends on, which a test checks.
"""

from collections.abc import Callable

from boardrules.smolbatl._actions import Action
from boardrules.smolbatl._phases._board import has_room
from boardrules.smolbatl._state import State

Listing = Callable[[State], tuple[Action, ...]]


def remembered_assignments(rule: Listing) -> Listing:
    def listing(state: State) -> tuple[Action, ...]:
        (sword, arrow, training), supply = state._other.dice, state._other.supply
        key = len(sword), len(arrow), len(training), not supply, state._round.phase, state.placed
        known = state.rules._tables.decisions
        found = known.get(key)
        return known.keep(key, rule(state)) if found is None else found

    return listing


def remembered_trainings(rule: Listing) -> Listing:
    def listing(state: State) -> tuple[Action, ...]:
        rules, (sword, arrow, training) = state.rules, state._own.dice
        key = training, has_room(sword, rules), has_room(arrow, rules), state._own.tokens
        known = rules._tables.decisions
        found = known.get(key)
        return known.keep(key, rule(state)) if found is None else found

    return listing
