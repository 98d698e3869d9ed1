"""Ways to declare a fault of Smol Batl, and to tamper with its table."""

from contextlib import nullcontext
from functools import wraps

import attrs

from boardrules import smolbatl
from boardrules.smolbatl._engine import decisions
from boardrules.smolbatl._model.pile import pile_of
from boardrules.smolbatl._rulebook.round import play
from tests.spec.faults.planting import fault, require_fit, wrapped


def accepting(clause, rule):
    """Declare a fault in a rule that shows when an action is played, and not when it is listed."""

    def declare(wrong_rule):
        listings = []

        def listing(accepted, *arguments):
            listings.append(arguments)
            try:
                return accepted(*arguments)
            finally:
                listings.pop()

        @fault(clause, play, also={decisions._accepted: listing})
        @wraps(wrong_rule)
        def _(play, table, action, rules):
            with nullcontext() if listings else wrapped(rule, wrong_rule):
                return play(table, action, rules)

        require_fit(rule, wrong_rule)

    return declare


def hiding(clause):
    """Declare a fault as a test for legal actions that are not listed. One always stays."""

    def declare(is_hidden):
        @fault(clause, smolbatl.legal_actions)
        @wraps(is_hidden)
        def _(legal_actions, state):
            legal = legal_actions(state)
            return tuple(action for action in legal if not is_hidden(state, action)) or legal

    return declare


def is_full(pieces, rules):
    return len(pieces) == rules.slots


def with_dice(side, field, dice):
    return attrs.evolve(side, **{field: pile_of(tuple(sorted(dice)), side[field].tokens)})


def with_tokens(side, field, tokens):
    return attrs.evolve(side, **{field: pile_of(side[field].dice, tuple(tokens))})


def overlooking(field, rule, side, *rest):
    """Apply a rule as if a field held no die, and then put its dice back."""
    after = rule(with_dice(side, field, ()), *rest)
    return with_dice(after, field, side[field].dice + after[field].dice)
