"""Smol Batl's position text."""

from collections.abc import Callable
from typing import TypeVar

import attrs

from boardrules._core import (
    PLAYER_NAMES,
    PLAYERS,
    Event,
    Player,
    choose,
    parse_number,
    parse_player,
    position_lines,
    rules_or,
)
from boardrules._errors import Problems, paths_as_lines, unreadable
from boardrules._language import as_name, message, split_words, suggestion
from boardrules.smolbatl._engine.play import settle, settle_with_events
from boardrules.smolbatl._model.pieces import COLOR_NAMES, FIELDS, Field
from boardrules.smolbatl._model.steps import FIRST_PHASE, Phase, Step
from boardrules.smolbatl._model.table import Table
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules
from boardrules.smolbatl._state import State
from boardrules.smolbatl._text.notation import parse_die, parse_field
from boardrules.smolbatl._text.setup import FieldSetup, Setup, SideSetup, describe
from boardrules.smolbatl._text.validation import table_of

T = TypeVar("T")

_STEPS = {step.value: step for step in Step}
_PHASES = {phase.value: phase for phase in Phase}
_LEADERS = PLAYER_NAMES | {"none": None}
_TABLE_KEYS = [key for key in attrs.fields_dict(Setup) if key not in PLAYER_NAMES]
# Each key as it is typed, and its path in a setup.
_PATHS = {key: key for key in _TABLE_KEYS} | {
    f"{player}_{key}": f"{player}.{key}"
    for player in PLAYERS
    for key in ("life", *FIELDS, "removed")
}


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
        ``reroll``.
    ``conceded: p1``
        The player who gave up.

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
    return settle(_read(text, rules), None, rules)


def open_position(text: str, rules: Rules) -> tuple[State, tuple[Event, ...]]:
    """Read a position, and tell the automatic steps that it takes."""
    return settle_with_events(_read(text, rules), None, rules)


def _read(text: str, rules: Rules) -> Table:
    problems = Problems()
    lines: dict[str, int] = {}
    values: dict[str, str] = {}
    for number, line in position_lines(text):
        name, _, value = line.partition(":")
        path = _PATHS.get(as_name(name))
        if path is None:
            hint = suggestion(as_name(name), _PATHS) or message(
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
        picked=read("picked", _parse_pair, None),
        conceded=conceded,
        p1=side(Player.P1),
        p2=side(Player.P2),
    )
    problems.raise_any()
    if "step" in lines:
        lines.setdefault("leader", lines["step"])
    with paths_as_lines(lines):
        return table_of(setup, rules)


def _parse_pieces(text: str) -> FieldSetup:
    parts = split_words(" ".join(text.split()).replace("+ ", "+"))
    return FieldSetup(
        tuple(parse_die(word) for word in parts if not word.startswith("+")),
        tuple(choose(word[1:], "token", COLOR_NAMES) for word in parts if word.startswith("+")),
    )


def _parse_pair(text: str) -> tuple[Field, Field]:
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
        "conceded": setup.conceded,
    }
    for player, side in zip(PLAYERS, (setup.p1, setup.p2), strict=True):
        entries[f"{player} life"] = None if side.life == state.rules.life else str(side.life)
        for field, pieces in side.fields.items():
            tokens = (f"+{color}" for color in pieces.tokens)
            entries[f"{player} {field}"] = " ".join([*map(str, pieces.dice), *tokens])
        entries[f"{player} removed"] = " ".join(side.removed)
    return "".join(f"{key}: {value}\n" for key, value in entries.items() if value)
