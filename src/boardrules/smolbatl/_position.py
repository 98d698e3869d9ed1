"""A state as text or as a key, and the checks that turn any description of a state into one."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

import attrs

from boardrules._core.errors import (
    Problems,
    as_problem,
    invalid,
    paths_as_lines,
    refusal,
    unreadable,
)
from boardrules._core.events import Concede, Event, is_forfeit, who_conceded
from boardrules._core.language import all_of, as_name, message, split_words, suggestion
from boardrules._core.notation import choose, parse_number, parse_player, position_lines
from boardrules._core.numbers import mixed, require_writable
from boardrules._core.player import PLAYER_NAMES, PLAYERS, Player
from boardrules._core.rules import require_rules, rules_or
from boardrules.smolbatl._actions import Reroll, parse_die, parse_field
from boardrules.smolbatl._clauses import RefusalCode as Code
from boardrules.smolbatl._pieces import (
    COLOR_NAMES,
    FIELDS,
    TRAINING,
    Color,
    Die,
    Field,
    Side,
    named,
    pieces_of,
)
from boardrules.smolbatl._play import no_such_face, settle, settle_with_events, unknown_die
from boardrules.smolbatl._rulebook import (
    ORDER,
    a_supply_is_empty,
    concede,
    finish,
    has_room,
    is_knocked_out,
    judge,
    phase_of_next_round,
    phase_once_a_supply_is_empty,
    training_is_open,
)
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, faces_of, owned_dice
from boardrules.smolbatl._state import (
    BETWEEN_THE_ROLLS,
    FIRST_PHASE,
    FOLLOWER,
    LEADER,
    SECOND_PHASE,
    SECOND_PHASE_DUE,
    Phase,
    Role,
    Round,
    State,
    Step,
    Table,
)

STEPS_OF_EITHER_PLAYER = (Step.REROLL, Step.ROLL, Step.TRAIN)


@attrs.frozen
class FieldSetup:
    dice: tuple[Die, ...]
    tokens: tuple[Color, ...]


@attrs.frozen
class SideSetup:
    life: int
    sword: FieldSetup
    arrow: FieldSetup
    training: FieldSetup
    removed: tuple[str, ...]

    @property
    def fields(self) -> dict[Field, FieldSetup]:
        return dict(zip(FIELDS, (self.sword, self.arrow, self.training), strict=True))


@attrs.frozen
class Setup:
    round: int
    leader: Player | None
    step: Step
    turn: Player | None
    """Whose reroll, roll or training it is."""
    second_phase: Phase | None
    """``None`` leaves it to the supplies."""
    placed: Field | None
    assigned: Field | None
    picked: tuple[Field, Field] | None
    conceded: Player | None
    p1: SideSetup
    p2: SideSetup
    is_forfeit: bool = False


def describe(state: State) -> Setup:
    State._require(state)
    require_writable("round or life", state.round, *state.life)

    def side(player: Player) -> SideSetup:
        sword, arrow, training = (
            FieldSetup(state.dice(player, field), state.tokens(player, field)) for field in FIELDS
        )
        return SideSetup(state.life[player], sword, arrow, training, state.removed(player))

    return Setup(
        round=state.round,
        leader=state.leader,
        step=state.step,
        turn=state.to_move or state.roller if state.step in STEPS_OF_EITHER_PLAYER else None,
        second_phase=state._phase,
        placed=state.placed,
        assigned=state.assigned,
        picked=(state.picked[0], state.picked[1]) if state.picked else None,
        conceded=who_conceded(state.outcome),
        is_forfeit=is_forfeit(state.outcome),
        p1=side(Player.P1),
        p2=side(Player.P2),
    )


T = TypeVar("T")

_STEPS = {step.value: step for step in Step}
_PHASES = {phase.value: phase for phase in Phase}
_LEADERS = PLAYER_NAMES | {"none": None}
_TABLE_KEYS = [key for key in attrs.fields_dict(Setup) if key not in (*PLAYER_NAMES, "is_forfeit")]
# Each key as it is typed, and its path in a setup.
KEYS = {key: key for key in _TABLE_KEYS} | {
    f"{player}_{key}": f"{player}.{key}"
    for player in PLAYERS
    for key in ("life", *FIELDS, "removed")
}
KEYS["forfeited"] = "conceded"


def parse_position(text: str, rules: Rules | None = None) -> State:
    """Read a state from text, which is called a position.

    Each line is ``key: value``, in any order, and a ``#`` starts a comment. Write only what
    differs from empty boards in round 1, with p1 to place. These keys describe p1, and p2 has
    the same:

    ``p1 sword: red:ss green:x +red``
        What lies in the sword field. ``p1 arrow`` and ``p1 training`` are alike. A die is its
        name and its face: an ``s`` for each sword and then an ``a`` for each arrow, or ``x``
        for a cross. A token is ``+red`` or ``+green``.
    ``p1 life: 7``
        The player's life. The default is the starting life.
    ``p1 removed: red green``
        The dice that have left the game. Every die that no line names is in the supply.

    These keys say where the game stands:

    ``round: 3``
        The round's number. The default is 1.
    ``leader: p2``
        Who leads this round. The default is p1, or ``none`` at the step ``start``.
    ``step: reroll``
        The :class:`Step` that is due: ``start``, ``place`` (the default), ``assign``,
        ``respond``, ``reroll``, ``roll``, ``train``, ``battle`` or ``over``.
    ``turn: p2``
        Who acts at the step ``reroll``, ``roll`` or ``train``. The default is the leader.
    ``second_phase: yes``
        ``yes``, ``no`` or ``next_round``. By default the supplies decide.
    ``placed: sword``
        Where the leader's die went. The step ``assign`` needs it under
        ``assignment="same_field"``.
    ``assigned: arrow``
        The field that the leader named. The step ``respond`` needs it.
    ``picked: sword training``
        The two fields to roll. The step ``roll`` needs it. Under
        ``follower_reroll="same_fields"``, so do the leader's ``train`` and the follower's
        ``reroll``. Without it, ``train`` follows a roll of the training field. Under
        ``other_moves="one"``, ``picked: sword arrow`` gives a training without that roll.
    ``conceded: p1`` or ``forfeited: p1``
        The player who gave up, or against whom a referee ended the game.

    Steps that need no action are taken at once, so ``step: battle`` gives the state *after*
    that battle. To see each attack, leave that line out and call :func:`battle`.

    :param text: The position, as :func:`format_position` writes it.
    :param rules: The rules in force. ``None`` means the defaults.
    :returns: The first state that waits for an action, or the final state.
    :raises ValidationError: If the text cannot be read, or the rules do not allow the position.
        Each problem names its line.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.parse_position('''
    ... step: battle
    ... p1 sword: red:ss red:s +red
    ... p2 arrow: red:s
    ... p2 life: 3
    ... ''')
    >>> print(state.life, state.outcome)
    (20, 0) p1 wins by knockout
    """
    rules = rules_or(rules, DEFAULT_RULES)
    return settle(_read(text, rules), rules)


def open_position(text: str, rules: Rules) -> tuple[State, tuple[Event, ...]]:
    """Read a position, and tell the automatic steps that it takes."""
    return settle_with_events(_read(text, rules), rules)


def _read(text: str, rules: Rules) -> Table:
    problems = Problems()
    lines: dict[str, int] = {}
    values: dict[str, str] = {}
    is_forfeited = False
    for number, line in position_lines(text):
        name, _, value = line.partition(":")
        path = KEYS.get(as_name(name))
        if path is None:
            # The nearest key to `Mia life` would be a guess at who Mia is.
            who, _, what = as_name(name).rpartition("_")
            is_unseated = f"p1_{what}" in KEYS and who not in PLAYER_NAMES
            hint = suggestion(as_name(name), () if is_unseated else KEYS) or message(
                "; write a line like 'p1 sword: red:s'"
            )
            problems.invalid(
                "unknown_key",
                "unknown key {found}{hint}",
                found=name.strip(),
                hint=hint,
                line=number,
            )
        elif path in lines:
            problems.invalid(
                "given_twice", "{key} is given twice", key=path.replace(".", " "), line=number
            )
        else:
            lines[path], values[path] = number, value.strip()
            is_forfeited |= as_name(name) == "forfeited"

    def read(path: str, parse: Callable[[str], T], default: T) -> T:
        if path in values:
            with problems.at(line=lines[path]):
                return parse(values[path])
        return default

    def side(player: Player) -> SideSetup:
        sword, arrow, training = (
            read(f"{player}.{f}", _parse_pieces, FieldSetup((), ())) for f in FIELDS
        )
        life = read(f"{player}.life", parse_number, rules.life)
        removed: list[str] = read(f"{player}.removed", split_words, [])
        return SideSetup(life, sword, arrow, training, tuple(removed))

    conceded = read("conceded", parse_player, None)
    step = read(
        "step", lambda word: choose(word, "step", _STEPS), Step.OVER if conceded else Step.PLACE
    )
    first_leader = None if step == Step.START else Player.P1
    setup = Setup(
        round=read("round", parse_number, 1),
        leader=read("leader", lambda word: choose(word, "leader", _LEADERS), first_leader),
        step=step,
        turn=read("turn", parse_player, None),
        second_phase=read("second_phase", lambda word: choose(word, "value", _PHASES), None),
        placed=read("placed", parse_field, None),
        assigned=read("assigned", parse_field, None),
        picked=read("picked", _parse_fields, None),
        conceded=conceded,
        p1=side(Player.P1),
        p2=side(Player.P2),
        is_forfeit=is_forfeited,
    )
    problems.raise_any()
    if "step" in lines:
        lines.setdefault("leader", lines["step"])
    with paths_as_lines(lines):
        return _checked_table(setup, rules)


def _parse_pieces(text: str) -> FieldSetup:
    parts = split_words(" ".join(text.split()).replace("+ ", "+"))
    return FieldSetup(
        tuple(parse_die(word) for word in parts if not word.startswith("+")),
        tuple(choose(word[1:], "token", COLOR_NAMES) for word in parts if word.startswith("+")),
    )


def _parse_fields(text: str) -> tuple[Field, Field]:
    parts = text.split()
    if len(parts) != 2:
        raise unreadable(
            "not_two_fields",
            "expected two fields, such as 'sword training', not {found}",
            found=text,
        )
    return parse_field(parts[0]), parse_field(parts[1])


def format_position(state: State) -> str:
    """Write a state as text, which is called a position.

    A position holds neither the rules nor the earlier actions. To save those too, use a
    :class:`~boardrules.Record`.

    :param state: Any state, a finished game included.
    :returns: Lines that :func:`parse_position` reads back as an equal state, given the same
        rules.
    :raises ValidationError: If a number in the state has too many digits to be read back.

    >>> from boardrules import smolbatl
    >>> state = smolbatl.parse_position("p2 arrow: green:aa")
    >>> state = smolbatl.apply(state, smolbatl.parse_action("place red sword"))
    >>> print(smolbatl.format_position(state), end="")
    round: 1
    leader: p1
    step: assign
    p1 sword: red:x
    p2 arrow: green:aa
    """
    setup = describe(state)
    entries: dict[str, object] = {
        "round": setup.round,
        "leader": setup.leader or "none",
        "step": setup.step,
        "turn": setup.turn,
        "second_phase": None if setup.second_phase is FIRST_PHASE else setup.second_phase,
        "placed": setup.placed,
        "assigned": setup.assigned,
        "picked": " ".join(state.picked),
        "forfeited" if setup.is_forfeit else "conceded": setup.conceded,
    }
    for player, side in zip(PLAYERS, (setup.p1, setup.p2), strict=True):
        entries[f"{player} life"] = None if side.life == state.rules.life else str(side.life)
        for field, pieces in side.fields.items():
            tokens = (f"+{color}" for color in pieces.tokens)
            entries[f"{player} {field}"] = " ".join([*map(str, pieces.dice), *tokens])
        entries[f"{player} removed"] = " ".join(side.removed)
    return "".join(f"{key}: {value}\n" for key, value in entries.items() if value)


def with_rules(state: State, rules: Rules) -> State:
    """Return the same position under other rules.

    Use this to see whether a reading or a house rule changes a result. The new rules judge the
    position afresh. Each supply holds the dice that those rules leave, and a step that they do
    not ask for is skipped. Battles that are already fought stay as they were.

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
    table = _checked_table(describe(state), require_rules(rules, Rules), was_played=True)
    return settle(table, rules)


def build(setup: Setup, rules: Rules) -> State:
    """Return the state after any automatic steps, or raise with all the problems."""
    return settle(_checked_table(setup, rules), rules)


def _checked_table(setup: Setup, rules: Rules, *, was_played: bool = False) -> Table:
    """A training that the rules never ask for is a slip, unless it ``was_played`` under others."""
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
    picked: tuple[Field, ...] = (
        Reroll(setup.picked).fields if setup.picked else (TRAINING,) * (setup.step is Step.TRAIN)
    )
    is_unrolled = setup.step is Step.TRAIN and not training_is_open(picked, rules)
    if is_unrolled and rules.other_moves == "none" and not was_played:  # SB-12
        problems.invalid(
            "training_not_rolled",
            "training follows only a roll of the training field",
            clause="SB-10",
            path="picked",
        )
    phase = SECOND_PHASE if setup.second_phase is SECOND_PHASE else FIRST_PHASE
    round = Round(setup.round, (setup.p1.life, setup.p2.life), phase, setup.leader is not None)
    leader, follower = sides[::-1] if setup.leader is Player.P2 else sides
    table = Table(round, role, setup.step, leader, follower, setup.placed, setup.assigned, picked)
    if setup.second_phase is SECOND_PHASE_DUE or a_supply_is_empty(table):
        table = _after_an_empty_supply(table, setup.second_phase, rules, problems)
    problems.raise_any()
    return _ended(table, setup, rules) if setup.step is Step.OVER else table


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
            if die.name in owned and not die.is_cross and die not in faces_of(rules)[die.name]:
                problems.append(as_problem(no_such_face(rules, die), path))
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
        pieces_of(tuple(sorted(pieces.dice)), tuple(sorted(pieces.tokens)))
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

    check("placed", allowed=step is Step.ASSIGN, needed=rules.assignment == "same_field")
    check("assigned", allowed=step is Step.RESPOND, needed=True)
    is_between = (role, step) in BETWEEN_THE_ROLLS
    check(
        "picked",
        allowed=step in (Step.ROLL, Step.TRAIN) or is_between,
        needed=step is Step.ROLL or (is_between and rules.follower_reroll == "same_fields"),
    )
    if setup.picked and setup.picked[0] is setup.picked[1]:
        problems.append(as_problem(refusal(Code.FIELD_PICKED_TWICE), "picked"))


def _after_an_empty_supply(
    table: Table, stated: Phase | None, rules: Rules, problems: Problems
) -> Table:
    """Put a table in the phase that the rules make of the stated one and the supplies."""
    phase = phase_once_a_supply_is_empty(table.round.phase, rules)
    if table.step in (Step.START, Step.PLACE):
        phase = phase_of_next_round(table.with_phase(phase), rules)
        if stated not in (None, phase):
            problems.invalid(
                "wrong_phase",
                "a round that starts after a supply ran empty is in the second phase",
                clause="SB-18",
                path="second_phase",
            )
    return table.with_phase(phase)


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


def _ended(table: Table, setup: Setup, rules: Rules) -> Table:
    if setup.conceded:
        return concede(table, Concede(setup.conceded, is_forfeit=setup.is_forfeit), rules)
    life = table.round.life
    outcome = judge(table, life, rules)
    if outcome is None:
        raise invalid(
            "not_over",
            "nothing here ends the game; add a line such as 'conceded: p1', or change the step",
            clause="SB-21",
            path="step",
        )
    return finish(table, life, outcome)


def position_key(state: State) -> int:
    """Return an integer that identifies a state, for a search's table of states already seen.

    The key can be very large, so it suits a ``dict``. For a table of fixed size, use
    :func:`position_hash`.

    :param state: The state to identify. Its rules are no part of the key.
    :returns: A key that is the same in every process. Two states under the same rules have the
        same key exactly when they are equal apart from the round's number. Under a
        ``round_limit`` that number counts too.

    >>> from boardrules import smolbatl
    >>> seen = {smolbatl.position_key(smolbatl.new_game())}
    >>> smolbatl.position_key(smolbatl.new_game()) in seen
    True
    """
    State._require(state)
    table = state._table
    number = state.round if state.rules.round_limit else ""
    fields = state.placed or state.assigned or " ".join(state.picked)
    parts = [
        f"{number} {state.leader} {state._phase} {state.life}",
        f"{ORDER.index((table.role, table.step))} {fields} {state.outcome}",
    ]
    for side in table.sides:
        parts += [" ".join(map(":".join, dice)) for dice in side.dice]
        parts += [" ".join(side[field].tokens) for field in FIELDS]
        parts.append(" ".join(side.supply))
    return int.from_bytes("/".join(parts).encode())


def position_hash(state: State) -> int:
    """Return a 64-bit hash of a state, for a table of fixed size.

    Two different states can share a hash, though hardly ever. :func:`position_key` never
    collides.

    :returns: A hash that is the same in every process. Its bits are well mixed, so any of them
        can serve as an index.

    >>> from boardrules import smolbatl
    >>> 0 <= smolbatl.position_hash(smolbatl.new_game()) < 2**64
    True
    """
    return mixed(position_key(state))
