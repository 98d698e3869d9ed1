"""The checks that turn a setup into a state. Each fault names its path in the setup."""

from collections import Counter

import attrs

from boardrules._core._concede import Concede
from boardrules._core._errors import Problem, ValidationError
from boardrules._core._events import Log
from boardrules._core._player import Player
from boardrules._core._problems import Problems
from boardrules._core._words import listed, quote, suggestion
from boardrules.smolbatl._actions import Reroll
from boardrules.smolbatl._battle import battle
from boardrules.smolbatl._ending import concede, finished, judge
from boardrules.smolbatl._engine import settle
from boardrules.smolbatl._pieces import CROSS, TRAINING, Field
from boardrules.smolbatl._rolling import no_such_face
from boardrules.smolbatl._rules import Rules, owned_dice
from boardrules.smolbatl._second_phase import once_emptied
from boardrules.smolbatl._setup import STEPS_OF_EITHER_PLAYER, Setup, SideSetup, describe
from boardrules.smolbatl._side import Side, with_room
from boardrules.smolbatl._state import Round, SecondPhase, State, make_state, new_game
from boardrules.smolbatl._steps import FOLLOWER_REROLL, OVER, PLACE, STAGE_OF, STAGES, Step


def build(setup: Setup, rules: Rules, log: Log = None) -> State:
    """Return the state after any automatic steps, or raise with all the faults."""
    problems = Problems()
    sides = _side(setup.p1, Player.P1, rules, problems), _side(setup.p2, Player.P2, rules, problems)
    _check_numbers(setup, rules, problems)
    stage = _stage(setup, problems)
    named = _named(setup, stage, rules, problems)
    phase = _second_phase(setup, stage, rules, all(side.supply for side in sides), problems)
    problems.raise_any()

    this_round = Round(setup.round, setup.leader, phase, (setup.p1.life, setup.p2.life))
    state = make_state(rules, this_round, sides, stage, named)
    if setup.leader is None or setup.step == Step.START:
        _require_untouched(setup, rules)
    return settle(_ended(state, setup.conceded) if stage == OVER else state, log)


def _side(setup: SideSetup, player: Player, rules: Rules, problems: Problems) -> Side:
    owned = Counter(owned_dice(rules, player))
    supply, tokens_used = owned.copy(), Counter[str]()

    def take(name: str, path: str) -> None:
        supply[name] -= 1
        if name not in owned:
            hint = suggestion(name, owned)
            problems.add(f"{player} owns no die named {quote(name)} (SB-1){hint}", path)
        elif supply[name] == -1:
            problems.add(f"too many {name} dice: {player} owns {owned[name]} (SB-1)", path)

    for field, pieces in setup.fields.items():
        path = f"{player}.{field}"
        if max(len(pieces.dice), len(pieces.tokens)) > rules.slots:
            problems.add(f"a field holds up to {rules.slots} dice and as many tokens (SB-4)", path)
        for die in pieces.dice:
            take(die.name, path)
            # SB-8: any die can show a cross.
            if die.name in owned and die.face != CROSS and die not in rules._possible[die.name]:
                problems.add(no_such_face(rules, die).message, path)
        for color in pieces.tokens:
            tokens_used[color] += 1
            if tokens_used[color] == rules.tokens + 1:
                problems.add(f"too many {color} tokens: {player} owns {rules.tokens} (SB-1)", path)
    for name in setup.removed:
        take(name, f"{player}.removed")
    dice = tuple(tuple(sorted(pieces.dice)) for pieces in setup.fields.values())
    return Side(
        dice,
        tuple(tuple(sorted(pieces.tokens)) for pieces in setup.fields.values()),
        tuple(supply.elements()),
        with_room(dice, rules.slots),
    )


def _check_numbers(setup: Setup, rules: Rules, problems: Problems) -> None:
    if setup.round < 1:
        problems.add("rounds count from 1 (SB-17)", "round")
    if rules.round_limit is not None and setup.round > rules.round_limit:
        problems.add(f"the game stops after round {rules.round_limit} (SB-25)", "round")
    for path, life in (("p1.life", setup.p1.life), ("p2.life", setup.p2.life)):
        if life > rules.life:
            problems.add(f"life starts at {rules.life} and never rises (SB-1)", path)
        if life <= 0 and (setup.step != Step.OVER or setup.conceded):
            problems.add(
                "life of 0 or less has ended the game, so the step is over and nobody has "
                "conceded (SB-21)",
                path,
            )


def _stage(setup: Setup, problems: Problems) -> int:
    if setup.conceded and setup.step != Step.OVER:
        problems.add("after a concession the step is over (SB-23)", "conceded")
    if setup.step in STEPS_OF_EITHER_PLAYER:
        return STAGE_OF[setup.step, setup.turn not in (None, setup.leader)]
    if setup.turn is not None:
        problems.add(f"turn belongs to the steps {listed(STEPS_OF_EITHER_PLAYER, 'and')}", "turn")
    return STAGE_OF[setup.step, setup.step == Step.RESPOND]


def _named(setup: Setup, stage: int, rules: Rules, problems: Problems) -> tuple[Field, ...]:
    """Return the fields that bind this stage.

    A key that only another reading needs is dropped, so one position serves all readings.
    """
    step = setup.step
    leaders_training = step == Step.TRAIN and not STAGES[stage].by_follower
    may_bind = leaders_training or stage == FOLLOWER_REROLL
    binds = may_bind and rules.follower_reroll == "same_fields"
    keys = (
        (
            "placed",
            setup.placed,
            step == Step.ASSIGN,
            step == Step.ASSIGN and rules.assignment == "same_field",
        ),
        ("assigned", setup.assigned, step == Step.RESPOND, step == Step.RESPOND),
        ("picked", setup.picked, step == Step.ROLL or may_bind, step == Step.ROLL or binds),
    )
    named: tuple[Field, ...] = ()
    for key, value, allowed, needed in keys:
        if value is None:
            if needed:
                problems.add(f"under these rules, the step {step} needs the key {key}", "step")
        elif not allowed:
            problems.add(f"{key} means nothing at this point of the round", key)
        elif needed:
            named = Reroll(value).fields if isinstance(value, tuple) else (value,)

    if setup.picked:
        if setup.picked[0] == setup.picked[1]:
            problems.add("a reroll picks two different fields (SB-9)", "picked")
        if (
            leaders_training
            and TRAINING not in setup.picked
            and rules.training_window == "just_rolled"
        ):
            problems.add("training follows only a roll of the training field (SB-10)", "picked")
    return named


def _second_phase(
    setup: Setup, stage: int, rules: Rules, both_supplied: bool, problems: Problems
) -> SecondPhase:
    phase = setup.second_phase or "no"
    if stage == PLACE and (
        phase == "next_round" or (setup.second_phase == "no" and not both_supplied)
    ):
        problems.add(
            "a round that starts after a supply ran empty is in the second phase (SB-18)",
            "second_phase",
        )
    if both_supplied and phase != "next_round":
        return phase
    return "yes" if stage == PLACE else once_emptied(rules, phase)


def _require_untouched(setup: Setup, rules: Rules) -> None:
    stated = attrs.evolve(setup, second_phase=setup.second_phase or "no")
    if setup.conceded:
        stated = attrs.evolve(stated, step=Step.START, conceded=None)
    if stated != describe(new_game(rules)):
        cause = "until the draw there is no leader and the table is untouched; then there is one"
        raise ValidationError(Problem(f"{cause} (SB-3)", "step" if setup.leader else "leader"))


def _ended(state: State, conceded: Player | None) -> State:
    if conceded:
        return concede(state, Concede(conceded))
    harmless = not any(attack.damage for attack in battle(state))
    outcome = judge(state, state.life, harmless=harmless)
    if outcome is None:
        cause = "nothing here ends the game (SB-21 to SB-25); state who conceded, or another step"
        raise ValidationError(Problem(cause, "step"))
    return finished(state, state.life, outcome)
