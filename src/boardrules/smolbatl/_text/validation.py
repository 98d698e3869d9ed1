"""The checks that turn a setup into a state. Each problem names its path in the setup."""

from collections import Counter

from boardrules._core import Concede, Player, require_rules
from boardrules._errors import Problems, as_problem, invalid, refusal
from boardrules._language import all_of
from boardrules.smolbatl._engine.play import settle
from boardrules.smolbatl._engine.refusing import unknown_die
from boardrules.smolbatl._model.actions import Reroll
from boardrules.smolbatl._model.pieces import TRAINING, named
from boardrules.smolbatl._model.pile import pile_of
from boardrules.smolbatl._model.refusals import RefusalCode as Code
from boardrules.smolbatl._model.side import Side
from boardrules.smolbatl._model.steps import FOLLOWER, LEADER, Phase, Role, Step
from boardrules.smolbatl._model.table import Round, Table, Turn, changed, new_turn
from boardrules.smolbatl._rulebook.battle import life_after_battle
from boardrules.smolbatl._rulebook.board import has_room, require_faces
from boardrules.smolbatl._rulebook.ending import concede, finish, is_knocked_out, judge
from boardrules.smolbatl._rulebook.placing import must_assign_placed_field
from boardrules.smolbatl._rulebook.rerolling import must_follow_leaders_pick
from boardrules.smolbatl._rulebook.round import after_supply_runs_empty, starts_in_second_phase
from boardrules.smolbatl._rulebook.training import may_train
from boardrules.smolbatl._rules import Rules, owned_dice
from boardrules.smolbatl._state import BETWEEN_THE_ROLLS, State, phase_of
from boardrules.smolbatl._text.setup import STEPS_OF_EITHER_PLAYER, Setup, SideSetup, describe


def with_rules(state: State, rules: Rules) -> State:
    """Return the same position under other rules.

    Use this to see whether a reading or a house rule changes a result. The new rules judge the
    position afresh. Each supply holds the dice that those rules leave, and a step that they do
    not ask for is skipped. Battles that are already fought stay as they were.

    :param state: The state to carry over.
    :param rules: The rules to put in force.
    :returns: A state that carries ``rules``.
    :raises ValidationError: If the new rules do not allow the position, or need an earlier
        choice that the state did not keep, such as ``placed``.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.parse_position("p1 sword: +red")
    >>> other = smolbatl.with_rules(state, smolbatl.Rules(attack_tokens="with_dice"))
    >>> smolbatl.battle(state)[0].damage, smolbatl.battle(other)[0].damage
    (1, 0)
    """
    return build(describe(state), require_rules(rules, Rules))


def build(setup: Setup, rules: Rules) -> State:
    """Return the state after any automatic steps, or raise with all the problems."""
    return settle(table_of(setup, rules), None, rules)


def table_of(setup: Setup, rules: Rules) -> Table:
    problems = Problems()
    sides = _side(setup.p1, Player.P1, rules, problems), _side(setup.p2, Player.P2, rules, problems)
    _check_numbers(setup, rules, problems)
    _check_step(setup, problems)
    _check_the_draw(setup, problems)
    role = (
        FOLLOWER if setup.step is Step.RESPOND or setup.turn not in (None, setup.leader) else LEADER
    )
    _check_choices(setup, role, rules, problems)
    # A position that names no fields at a training step means that its dice were just rolled.
    picked = (
        Reroll(setup.picked).fields if setup.picked else (TRAINING,) * (setup.step is Step.TRAIN)
    )
    if (role, setup.step) == (LEADER, Step.TRAIN) and not may_train(picked, rules):
        problems.invalid(
            "training_not_rolled",
            "training follows only a roll of the training field",
            clause="SB-10",
            path="picked",
        )
    turn = _turn_in_phase(setup, rules, sides, problems)
    problems.raise_any()

    round = Round(setup.round, (setup.p1.life, setup.p2.life), has_leader=setup.leader is not None)
    turn = changed(turn, role=role, placed=setup.placed, assigned=setup.assigned, picked=picked)
    leader, follower = sides[::-1] if setup.leader is Player.P2 else sides
    table = round, turn, leader, follower
    return _ended(table, setup.conceded, rules) if setup.step is Step.OVER else table


def _side(setup: SideSetup, player: Player, rules: Rules, problems: Problems) -> Side:
    owned = Counter(owned_dice(rules, player))
    supply, tokens_used = owned.copy(), Counter[str]()

    def take(name: str, path: str) -> None:
        supply[name] -= 1
        if unknown := unknown_die(rules, player, name):
            problems.append(as_problem(unknown, path))
        elif supply[name] == -1:
            problems.invalid(
                "too_many_dice",
                "too many {name} dice: {player} owns {owned}",
                name=named(name),
                player=player,
                owned=owned[name],
                clause="SB-1",
                path=path,
            )

    for field, pieces in setup.fields.items():
        path = f"{player}.{field}"
        # The other pieces must have left room for the first.
        if not (has_room(pieces.dice[1:], rules) and has_room(pieces.tokens[1:], rules)):
            problems.invalid(
                "field_overfull",
                "a field holds up to {slots} dice and as many tokens",
                slots=rules.slots,
                clause="SB-4",
                path=path,
            )
        for die in pieces.dice:
            take(die.name, path)
            # SB-8: any die can show a cross.
            if die.name in owned and not die.is_cross:
                with problems.at(path):
                    require_faces({die}, rules)
        for color in pieces.tokens:
            tokens_used[color] += 1
            if tokens_used[color] == rules.tokens + 1:
                problems.invalid(
                    "too_many_tokens",
                    "too many {color} tokens: {player} owns {tokens}",
                    color=named(color, "token"),
                    player=player,
                    tokens=rules.tokens,
                    clause="SB-1",
                    path=path,
                )
    for name in setup.removed:
        take(name, f"{player}.removed")
    sword, arrow, training = (
        pile_of(tuple(sorted(pieces.dice)), tuple(sorted(pieces.tokens)))
        for pieces in setup.fields.values()
    )
    return Side(player, sword, arrow, training, tuple(supply.elements()))


def _check_numbers(setup: Setup, rules: Rules, problems: Problems) -> None:
    if setup.round < 1:
        problems.invalid("round_below_one", "rounds count from 1", clause="SB-17", path="round")
    if rules.round_limit is not None and setup.round > rules.round_limit:
        problems.invalid(
            "past_round_limit",
            "the game stops after round {round_limit}",
            round_limit=rules.round_limit,
            clause="SB-25",
            path="round",
        )
    for path, life in (("p1.life", setup.p1.life), ("p2.life", setup.p2.life)):
        if life > rules.life:
            problems.invalid(
                "too_much_life",
                "life starts at {life} and never rises above that",
                life=rules.life,
                clause="SB-1",
                path=path,
            )
        if is_knocked_out(life) and (setup.step is not Step.OVER or setup.conceded):
            problems.invalid(
                "out_of_life",
                "life of 0 or less ends the game, so write 'step: over' and leave out conceded",
                clause="SB-21",
                path=path,
            )


def _check_step(setup: Setup, problems: Problems) -> None:
    if setup.conceded and setup.step is not Step.OVER:
        problems.invalid(
            "conceded_too_early",
            "a concession ends the game, so write 'step: over'",
            clause="SB-23",
            path="conceded",
        )
    if setup.turn is not None and setup.step not in STEPS_OF_EITHER_PLAYER:
        problems.invalid(
            "stray_turn",
            "the key turn is allowed only at the steps {steps}",
            steps=all_of(map(str, STEPS_OF_EITHER_PLAYER)),
            path="turn",
        )


def _check_choices(setup: Setup, role: Role, rules: Rules, problems: Problems) -> None:
    """A key that only another reading needs is allowed, so one position serves all readings."""
    step = setup.step

    def check(key: str, *, allowed: bool, needed: bool) -> None:
        is_given = getattr(setup, key) is not None
        if allowed and needed and not is_given:
            problems.invalid(
                "missing_key",
                "under these rules, the step {step} needs the key {key}",
                step=str(step),
                key=key,
                path="step",
            )
        elif is_given and not allowed:
            problems.invalid(
                "stray_key",
                "the key {key} means nothing at this point of the round",
                key=key,
                path=key,
            )

    check("placed", allowed=step is Step.ASSIGN, needed=must_assign_placed_field(rules))
    check("assigned", allowed=step is Step.RESPOND, needed=True)
    check(
        "picked",
        allowed=step is Step.ROLL or (role, step) in BETWEEN_THE_ROLLS,
        needed=step is Step.ROLL or must_follow_leaders_pick(rules),
    )
    if setup.picked and setup.picked[0] is setup.picked[1]:
        problems.append(as_problem(refusal(Code.FIELD_PICKED_TWICE), "picked"))


def _turn_in_phase(
    setup: Setup, rules: Rules, sides: tuple[Side, Side], problems: Problems
) -> Turn:
    """Return the step in the phase that the rules make of the stated one and the supplies."""
    is_second = setup.second_phase is Phase.SECOND
    turn = new_turn(setup.step, is_second, a_supply_ran_empty=is_second)
    if setup.second_phase is Phase.SECOND_DUE or not all(side.supply for side in sides):
        turn = after_supply_runs_empty(turn, rules)
        if setup.step in (Step.START, Step.PLACE):
            turn = changed(turn, second_phase=starts_in_second_phase(turn, *sides, rules))
            if setup.second_phase not in (None, phase_of(turn, rules)):
                problems.invalid(
                    "wrong_phase",
                    "a round that starts after a supply ran empty is in the second phase",
                    clause="SB-18",
                    path="second_phase",
                )
    return turn


def _check_the_draw(setup: Setup, problems: Problems) -> None:
    """The table may hold anything before the draw, which is how a handicap is given."""
    if setup.step is Step.START and setup.leader:
        problems.invalid(
            "leader_before_draw",
            "until the draw there is no leader; leave this key out",
            clause="SB-3",
            path="leader",
        )
    elif setup.leader is None and not (setup.step is Step.START or setup.conceded):
        problems.invalid(
            "no_leader",
            "after the draw there is a leader; name p1 or p2",
            clause="SB-3",
            path="leader",
        )
    elif setup.leader is None and setup.round > 1:
        problems.invalid(
            "late_draw",
            "the draw for the first leader comes before round 1",
            clause="SB-3",
            path="round",
        )


def _ended(table: Table, conceded: Player | None, rules: Rules) -> Table:
    if conceded:
        return concede(table, Concede(conceded))
    life = table[0].life
    was_harmless = life_after_battle(table, rules) == life
    outcome = judge(table, life, rules, was_harmless)
    if outcome is None:
        raise invalid(
            "not_over",
            "nothing here ends the game; add a line such as 'conceded: p1', or change the step",
            clause="SB-21",
            path="step",
        )
    return finish(table, life, outcome)
