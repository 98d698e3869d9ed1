"""Applying a house rule's ``allows`` to the decisions that the other rules offer."""

from boardrules._core import Concede, forbidding, house_rule, thawed
from boardrules._errors import HouseRuleError, IllegalActionError, forbidden
from boardrules.smolbatl._engine.decisions import LISTINGS, Decisions
from boardrules.smolbatl._engine.refusing import BY_STEP
from boardrules.smolbatl._model.actions import Action
from boardrules.smolbatl._model.refusals import RefusalCode as Code
from boardrules.smolbatl._model.steps import REROLL
from boardrules.smolbatl._model.table import Table, acting_side
from boardrules.smolbatl._rulebook.round import allowed
from boardrules.smolbatl._rules import Rules
from boardrules.smolbatl._state import State

_blank = thawed(State)


def _unrestricted(table: Table, offered: Decisions, rules: Rules) -> State:
    """Return the state that ``allows`` is shown, in which it has forbidden nothing yet."""
    state: State = (blank := _blank())
    blank.rules, blank._table, blank._legal_actions = rules, table, offered
    blank.is_chance, blank.outcome = False, None
    blank.__class__ = State
    return state


def allowed_decisions(table: Table, offered: Decisions, rules: Rules) -> Decisions:
    decisions = allowed(state := _unrestricted(table, offered, rules), offered)
    if not decisions and state.step is REROLL:
        raise HouseRuleError(
            f"the house rule {house_rule(rules, 'allows')} forbids every reroll, but a player "
            f"must pick two fields (SB-9), in {state!r}"
        )
    return decisions


def require_allowed(state: State, action: Action) -> None:
    """Refuse an action that the rulebook has accepted, if ``allows`` kept it off the list."""
    if state.to_move and type(action) is not Concede and action not in state._legal_actions:
        clause, ruling = BY_STEP[state.step]._clause, forbidding(state.rules, state, action)
        raise IllegalActionError(forbidden(Code.HOUSE_RULE, clause, ruling, action))


def skipped_by(table: Table, rules: Rules) -> str | None:
    """Name the house rule, if the other rules would have asked this skipped step."""
    listing = LISTINGS.get(table[1].step) if rules._restricts else None
    offered = listing(acting_side(table), table, rules) if listing else ()
    return forbidding(rules, _unrestricted(table, offered, rules), offered[0]) if offered else None
