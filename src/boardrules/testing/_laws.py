"""What holds in every game, under any rules.

A law compares two things that the engine works out apart, or a state with the actions that led to
it. A view that is derived from the board, such as ``spare_tokens``, cannot vouch for the board.
"""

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
from boardrules._core.errors import HouseRuleError, IllegalActionError, ReplayError, ValidationError
from boardrules._core.game import ActionOfGame, StateOfGame
from boardrules._core.language import listed, quote, suggestion
from boardrules._core.player import PLAYERS, Player
from boardrules._core.rules import overridden_in, parts_of, rulings_of
from boardrules._registry import AnyRules, game_of, game_of_rules, support_of
from boardrules.bots import random
from boardrules.records._documents import from_json, to_json
from boardrules.records._record import AnyRecord, Record
from boardrules.smolbatl._rules import faces_of
from boardrules.testing._strategies import Under, games, states_of

T = TypeVar("T")


def _require(holds: object, law: str, state: object) -> None:
    if not holds:
        raise AssertionError(f"{law}, but not in {state!r}")


def _require_read(read: Callable[[], object], written: object, law: str, state: object) -> None:
    try:
        _require(read() == written, law, state)
    except (ValidationError, ReplayError) as error:
        raise AssertionError(f"{law}, but not in {state!r}") from error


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


def cells_follow_the_paints(record: AnyRecord) -> None:
    """SM-4: the grid holds what was rolled and painted, and nothing else."""
    painted: dict[tuple[int, int], int] = {}
    rolled = 0
    for step in record.steps():
        match step.action:
            case smalte.Roll(color):
                rolled = color
                _require(1 <= color <= step.after.rules.colors, "a roll is on the die", step.after)
            case smalte.Paint(cell):
                _require(cell not in painted, "a cell is painted once", step.after)
                painted[cell] = rolled
        rows = enumerate(step.after.grid)
        found = {(r, c): color for r, row in rows for c, color in enumerate(row) if color}
        _require(found == painted, "a paint fills its cell and changes no other", step.after)


def pieces_follow_the_trades(record: AnyRecord) -> None:
    """SB-1, SB-11: only a trade puts a token on a board, or takes a die out of the game."""
    trades: dict[Player | None, list[smolbatl.Trade]] = {player: [] for player in PLAYERS}
    for step in record.steps():
        if isinstance(step.action, smolbatl.Trade):
            trades[step.before.to_move].append(step.action)
        for player in PLAYERS:
            _count_pieces(step.after, player, trades[player])


def _count_pieces(state: smolbatl.State, player: Player, trades: list[smolbatl.Trade]) -> None:
    rules, traded = state.rules, [trade.die.name for trade in trades]
    tokens = [(token, field) for field in smolbatl.Field for token in state.tokens(player, field)]
    _require(
        sorted(tokens) == sorted((trade.die.name, trade.target) for trade in trades)
        and Counter([*traded, *state.spare_tokens(player)])
        == Counter(red=rules.tokens, green=rules.tokens),
        "tokens are conserved",
        state,
    )

    dice = [(die.name, field) for field in smolbatl.Field for die in state.dice(player, field)]
    gone = traded if rules.traded_die == "removed" else []
    owned = Counter(red=rules.red_dice, green=rules.green_dice)
    owned.update(die.name for die in rules.special_dice[player])
    _require(
        Counter([*(name for name, _ in dice), *state.supply(player), *gone]) == owned
        and sorted(state.removed(player)) == sorted(gone),
        "dice are conserved",
        state,
    )

    for pieces in dice, tokens:
        counts = Counter(field for _, field in pieces).values()
        _require(max(counts, default=0) <= rules.slots, "fields hold their pieces", state)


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
    position, document = game.format_position(state), to_json(state)
    rolls = [roll for roll, _ in islice(game.chance_outcomes(state), 5)]
    actions = [*game.legal_actions(state), *rolls]
    _require_read(
        lambda: game.parse_position(position, rules), state, "a position reads back", state
    )
    _require_read(
        lambda: from_json(document, house_rules=[type(rules)]), state, "JSON reads back", state
    )
    _require_read(
        lambda: [game.parse_action(str(a)) for a in actions], actions, "actions read back", state
    )


def record_round_trips(record: AnyRecord) -> None:
    state, cls = record.state, type(record.state.rules)
    _require_read(
        lambda: Record.loads(record.dumps(), house_rules=[cls]),
        record,
        "a record reads back",
        state,
    )
    try:
        pickle.dumps(cls)
    except (pickle.PicklingError, AttributeError):
        return  # Python cannot pickle a class that a function made.
    both = record, state
    _require_read(lambda: pickle.loads(pickle.dumps(both)), both, "a pickle reads back", state)


def game_repeats(record: AnyRecord) -> None:
    """Replay with nothing remembered, since a kept answer would hide a ruling that is not pure."""
    game, rules = record.game, attrs.evolve(record.start.rules)
    object.__setattr__(rules, "_cache", rules._new_cache())
    state = game.new_game(rules)
    for step in record.steps():
        again = game.transition(state, step.action)
        state = game.apply(state, step.action)
        is_same = again == (state, step.events) and state == step.after
        _require(is_same, "an action always does the same", step.before)
    _require(state == record.state, "an action always does the same", state)


def game_ends(record: AnyRecord) -> None:
    """Play on to the end, and hold the whole game to the bound that the adapters declare."""
    game, state, rng = record.game, record.state, Random(0)
    rules = state.rules
    if isinstance(state, smolbatl.State):
        limit = rules.round_limit or state.round + 2
        _require(state.round <= limit, "no round comes after the limit", state)
        rules = attrs.evolve(rules, round_limit=min(limit, state.round + 2))
        state = state if state.outcome else smolbatl.with_rules(state, rules)
    played = [step for step in record.steps() if not isinstance(step.action, smalte.Concede)]
    left = support_of(game).bounds(rules).decisions - sum(not s.before.is_chance for s in played)
    for _ in range(2 * left + 1):  # No two rolls come in a row.
        if not state.outcome:
            left -= not state.is_chance
            choose = game.sample_chance if state.is_chance else random
            state = game.apply(state, choose(state, rng))
    _require(state.outcome and left >= 0, "a game ends within its bound", state)


def _require_an_override(rules: AnyRules) -> None:
    """A subclass that overrides nothing plays as the standard rules do, and is likely a typo."""
    standard = game_of_rules(rules).Rules
    idle = (part for part in parts_of(type(rules)) if not overridden_in(part))
    cls = next(idle, standard)
    if cls is standard:
        return
    rulings = rulings_of(cls)
    own = (name for name in dir(cls) if not (name.startswith("_") or hasattr(standard, name)))
    hints = (f"; it has {quote(name)}{hint}" for name in own if (hint := suggestion(name, rulings)))
    hint = next(hints, f"; the rulings are {listed(rulings, 'and')}")
    raise HouseRuleError(f"{cls.__name__} overrides no ruling{hint}")


def _check(record: AnyRecord) -> None:
    _require_an_override(record.start.rules)
    game_repeats(record)
    (cells_follow_the_paints if record.game is smalte else pieces_follow_the_trades)(record)
    states = list(states_of(record))
    for state in states:
        one_thing_is_due(state)
    for state in some(states, 8):
        listed_equals_accepted(state)
    game_ends(record)
    for state in some(states, 16):
        state_round_trips(state)
    record_round_trips(record)


def check_laws(under: Under, *, examples: int = 50) -> None:
    """Test that the engine's laws hold under some rules, such as a house rule of yours.

    These are the laws:

    - Exactly one thing is due: a decision, a roll or nothing more.
    - In Smalte, each paint fills one empty cell with the color rolled, and changes no other.
    - In Smol Batl, the tokens and the removed dice are those that the game's trades account for.
      Every other die is on its owner's board or in their supply, and no field is overfull.
    - The listed actions are the accepted ones, and a player may concede until the end.
    - An action always does the same.
    - Positions, actions, records, JSON and pickles read back.
    - A whole game ends within the number of decisions that its grid or its round limit allows.

    The laws do not say which actions ought to be legal, or who ought to win. A house rule may
    change both, so test those yourself.

    :param under: One set of rules, a strategy for rules, or a class to generate them from.
    :param examples: How many games to generate. They are the same games on every run.
    :raises AssertionError: If a law fails. The message has the law, and a state that breaks it.
    :raises HouseRuleError: If a ruling raises, or gives an impossible answer. Also if a subclass
        overrides no ruling, as when a method's name is misspelled.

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
    except (Flaky, IllegalActionError) as error:
        # An action that was listed or played is now refused, or a game fails differently each time.
        law = "an action always does the same, and a listed one is accepted"
        raise AssertionError(f"{law}, but not here") from error
