"""What holds in every game, under any rules."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from random import Random
from typing import TypeVar

import attrs
from hypothesis import HealthCheck, given, settings
from hypothesis.errors import Flaky

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core import PLAYERS, ActionOfGame, StateOfGame
from boardrules._errors import IllegalActionError, ReplayError
from boardrules._json import from_json, to_json
from boardrules._records import AnyRecord, Record
from boardrules._registry import game_of, support_of
from boardrules.bots import random
from boardrules.smolbatl._support import faces_of
from boardrules.testing._strategies import Under, games, states_of

T = TypeVar("T")


def _require(holds: object, law: str, state: object) -> None:
    if not holds:
        raise AssertionError(f"{law}, but not in {state!r}")


def some(items: Sequence[T], count: int = 12) -> list[T]:
    """Return an even sample that holds the last item, where games end."""
    return [*items[:: -max(1, len(items) // count)]][:count]


def one_thing_is_due(state: StateOfGame) -> None:
    game = game_of(state)
    has_roll = next(game.chance_outcomes(state), None) is not None
    due = [bool(game.legal_actions(state)), has_roll, state.outcome is not None]
    is_shown = [state.to_move is not None, state.roller is not None] == due[:2]
    _require(
        sum(due) == 1 and is_shown and state.is_chance == has_roll,
        "exactly one thing is due",
        state,
    )


def pieces_are_conserved(state: StateOfGame) -> None:
    """For a game that began with the empty table."""
    if isinstance(state, smalte.State):
        colors = [pips for row in state.grid for pips in row if pips is not None]
        _require(max(colors, default=1) <= state.rules.colors, "cells have the die's colors", state)
        return
    rules = state.rules
    for player in PLAYERS:
        owned = Counter(red=rules.red_dice, green=rules.green_dice)
        owned.update(die.name for die in rules.special_dice[player])
        dice = [state.dice(player, field) for field in smolbatl.Field]
        tokens = [state.tokens(player, field) for field in smolbatl.Field]
        used = sum(tokens, ())
        # `removed` is whatever is missing, so only the tokens can vouch for it.
        gone = used if rules.traded_die == "removed" else ()
        found = Counter(
            [*(die.name for pile in dice for die in pile), *state.supply(player), *gone]
        )
        _require(
            found == owned and Counter(gone) == Counter(state.removed(player)),
            "dice are conserved",
            state,
        )
        all_tokens = Counter(used + state.spare_tokens(player))
        _require(
            all_tokens == Counter(red=rules.tokens, green=rules.tokens),
            "tokens are conserved",
            state,
        )
        _require(max(map(len, dice + tokens)) <= rules.slots, "fields hold their pieces", state)


def every_decision(state: StateOfGame) -> Iterator[ActionOfGame]:
    """Yield all that could be asked for here, legal or not."""
    rules = state.rules
    if isinstance(state, smalte.State):
        yield from map(smalte.Paint, product(range(-1, rules.rows + 1), range(rules.columns + 1)))
        return
    fields = list(smolbatl.Field)
    dice = {die for player in PLAYERS for field in fields for die in state.dice(player, field)}
    yield smolbatl.Done()
    yield from map(smolbatl.Assign, fields)
    yield from {smolbatl.Reroll(pair) for pair in product(fields, fields)}
    yield from (smolbatl.Place(*parts) for parts in product({*faces_of(rules), "stray"}, fields))
    for die, field in product(dice, fields):
        yield from (smolbatl.Move(die, field, target) for target in fields)
        yield from (smolbatl.Promote(die, field), smolbatl.Trade(die, field))


def listed_equals_accepted(state: StateOfGame) -> None:
    game = game_of(state)
    accepted = [action for action in every_decision(state) if not game.why_illegal(state, action)]
    is_same = Counter(game.legal_actions(state)) == Counter(accepted)
    _require(is_same, "the listed actions are the accepted ones", state)
    refused = [bool(game.why_illegal(state, smalte.Concede(player))) for player in PLAYERS]
    _require(refused == [bool(state.outcome)] * 2, "a player may concede until the end", state)


def state_round_trips(state: StateOfGame) -> None:
    game, rules = game_of(state), state.rules
    again = game.parse_position(game.format_position(state), rules)
    _require(again == state, "a position reads back", state)
    _require(
        from_json(to_json(state), house_rules=[type(rules)]) == state, "JSON reads back", state
    )
    rolls = [roll for roll, _ in islice(game.chance_outcomes(state), 5)]
    actions = [*game.legal_actions(state), *rolls]
    _require([game.parse_action(str(a)) for a in actions] == actions, "actions read back", state)


def game_repeats(record: AnyRecord) -> None:
    """It fails for a ruling that is not pure, or that cannot be saved."""
    game, state = record.game, record.start
    for step in record.steps():
        again = game.transition(state, step.action)
        state = game.apply(state, step.action)
        _require(again == (state, step.events), "an action always does the same", step.before)
    _require(state == record.state, "an action always does the same", state)
    loaded = Record.loads(record.dumps(), house_rules=[type(state.rules)])
    _require((loaded, loaded.state) == (record, state), "a record reads back", state)
    try:
        pickled = pickle.dumps(record)
    except (pickle.PicklingError, AttributeError):
        return  # Python cannot pickle a class that a function made.
    _require(pickle.loads(pickled) == record, "a pickle reads back", state)


def game_ends(state: StateOfGame) -> None:
    """With a limit in sight, any play ends within the bounds that the adapters declare."""
    game, rng = game_of(state), Random(0)
    if isinstance(state, smolbatl.State) and not state.outcome:
        limit = min(state.round + 2, state.rules.round_limit or state.round + 2)
        state = smolbatl.with_rules(state, attrs.evolve(state.rules, round_limit=limit))
    for _ in range(0 if state.outcome else 2 * support_of(game).bounds(state.rules).decisions + 1):
        if not state.outcome:
            state = game.apply(
                state, (game.sample_chance if state.is_chance else random)(state, rng)
            )
    _require(state.outcome, "a game with limits ends", state)


def _check(record: AnyRecord) -> None:
    states = list(states_of(record))
    laws: list[tuple[Callable[[StateOfGame], None], int]] = [
        (one_thing_is_due, len(states)),
        (pieces_are_conserved, len(states)),
        (listed_equals_accepted, 8),
        (state_round_trips, 16),
        (game_ends, 1),
    ]
    game_repeats(record)
    for law, count in laws:
        for state in some(states, count):
            law(state)


def check_laws(under: Under, *, examples: int = 50) -> None:
    """Test that the engine's laws hold under some rules, such as a house rule of yours.

    These are the laws:

    - Exactly one thing is due: a decision, a roll or nothing more.
    - Pieces are conserved.
    - The listed actions are the accepted ones.
    - An action always does the same.
    - Positions, records, JSON and pickles read back.
    - Play with limits ends.

    :param under: One set of rules, a strategy for rules, or a class to generate them from.
    :param examples: How many games to generate. They are the same games on every run.
    :raises AssertionError: If a law fails. The message has the law, and a state that breaks it.
    :raises HouseRuleError: If a ruling raises, or gives an impossible answer.

    >>> from boardrules import smalte, testing
    >>> testing.check_laws(smalte.Rules(rows=2, columns=2), examples=2)
    """
    chosen = settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    try:
        chosen(given(games(under))(_check))()
    except (Flaky, IllegalActionError, ReplayError) as error:
        # A game that was played once no longer replays, or fails in another way each time.
        raise AssertionError("an action always does the same, but not here") from error
