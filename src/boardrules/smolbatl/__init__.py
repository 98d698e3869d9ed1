"""Smol Batl: place dice, train them, and wear the opponent's life down.

Two players, p1 and p2, each have a *supply* of unused dice and a board of three *fields*:
sword, arrow and training. Sword and arrow are the *front* fields. A die shows swords, arrows or
a *cross*, which is a blank. The published rules do not give the faces of the dice, so the
default faces are assumed.

In each round one player is the *leader* and the other is the *follower*:

1. The leader places a die, and assigns a field. The follower must place a die in that field.
2. Each player in turn rerolls two fields, and may then *train* dice just rolled in the training
   field. To train a die is to promote it to a front field, or to trade it for a *token*, which
   is a lasting bonus of 1.
3. The front fields fight a battle, which costs life. The roles then switch.

A player loses at 0 life or less. Once a supply has run empty, the *second phase* lets players
move a die instead of placing one.

A game is a series of immutable states, and an *action* leads from one to the next. A roll is an
action too, so the engine holds no randomness. This loop plays a whole game. A front end would
ask the player ``state.to_move`` where this loop chooses at random.

>>> from random import Random
>>> from boardrules import smolbatl
>>> rng = Random(1)
>>> state = smolbatl.new_game()
>>> while state.outcome is None:
...     if state.is_chance:
...         action = smolbatl.sample_chance(state, rng)
...     else:
...         action = rng.choice(smolbatl.legal_actions(state))
...     state = smolbatl.apply(state, action)
>>> print(state.outcome)
p1 wins by knockout

Start a game
    :func:`new_game`, :class:`Rules`, :class:`SpecialDie`, :func:`with_limits`
Read a state
    :class:`State`, :class:`Step`, :class:`Field`, :class:`Die`, :class:`Color`, :class:`Slot`
Play
    :func:`legal_actions`, :func:`apply`, :func:`sample_chance`, :func:`parse_action`
Actions, whose union is ``Action``
    :class:`Start`, :class:`Place`, :class:`Move`, :class:`Assign`, :class:`Reroll`,
    :class:`Roll`, :class:`Promote`, :class:`Trade`, :class:`Done`, :class:`Concede`
Tell what happened
    :func:`transition`, :class:`RoundStarted`, :class:`DiePlaced`, :class:`DieMoved`,
    :class:`FieldAssigned`, :class:`FieldsPicked`, :class:`DiceRolled`, :class:`DieTraded`,
    :class:`TrainingEnded`, :class:`StepSkipped`, :class:`SupplyEmptied`,
    :class:`SecondPhaseChanged`, :class:`Attacked`, :class:`LifeLost`, :class:`Reason`
Ask why
    :func:`why_illegal`, :class:`RefusalCode`, :func:`explain`, :func:`how_to_play`
Settle a battle
    :func:`battle`, :class:`Attack`, :func:`battle_odds`
Show
    :func:`status`, :func:`score`, :func:`draw_text`, :func:`draw_svg`, :func:`gesture`,
    :func:`caveat`
Set up or save a position
    :func:`parse_position`, :func:`format_position`, :func:`with_rules`
Search
    :func:`chance_outcomes`, :func:`field_odds`, :func:`position_key`, :func:`position_hash`
Write a house rule
    Subclass :class:`Rules`. A ruling sees a field as :class:`Pieces`.

``CLAUSES`` holds the numbered rules, which these pages cite by ids such as SB-14. ``OPTIONS``
describes each keyword of :class:`Rules`. ``NAME`` is the game's name in files and commands, and
``TITLE`` is its name for people.
"""

from boardrules._core.events import Concede
from boardrules.smolbatl._actions import (
    Action,
    Assign,
    Done,
    Move,
    Place,
    Promote,
    Reroll,
    Roll,
    Start,
    Trade,
    parse_action,
)
from boardrules.smolbatl._clauses import CLAUSES, Reason, RefusalCode
from boardrules.smolbatl._events import (
    Attack,
    Attacked,
    DiceRolled,
    DieMoved,
    DiePlaced,
    DieTraded,
    FieldAssigned,
    FieldsPicked,
    LifeLost,
    RoundStarted,
    SecondPhaseChanged,
    StepSkipped,
    SupplyEmptied,
    TrainingEnded,
    battle,
)
from boardrules.smolbatl._odds import battle_odds, chance_outcomes, field_odds, sample_chance
from boardrules.smolbatl._picture import draw_svg
from boardrules.smolbatl._pieces import Color, Die, Field, Pieces, Slot, SpecialDie
from boardrules.smolbatl._play import (
    apply,
    legal_actions,
    new_game,
    score,
    status,
    transition,
    why_illegal,
    with_limits,
)
from boardrules.smolbatl._position import (
    format_position,
    parse_position,
    position_hash,
    position_key,
    with_rules,
)
from boardrules.smolbatl._rules import OPTIONS, Rules
from boardrules.smolbatl._state import State, Step
from boardrules.smolbatl._teaching import caveat, explain, how_to_play
from boardrules.smolbatl._view import draw_text, gesture

NAME = "smol-batl"
TITLE = "Smol Batl"

__all__ = [
    "CLAUSES",
    "NAME",
    "OPTIONS",
    "TITLE",
    "Action",
    "Assign",
    "Attack",
    "Attacked",
    "Color",
    "Concede",
    "DiceRolled",
    "Die",
    "DieMoved",
    "DiePlaced",
    "DieTraded",
    "Done",
    "Field",
    "FieldAssigned",
    "FieldsPicked",
    "LifeLost",
    "Move",
    "Pieces",
    "Place",
    "Promote",
    "Reason",
    "RefusalCode",
    "Reroll",
    "Roll",
    "RoundStarted",
    "Rules",
    "SecondPhaseChanged",
    "Slot",
    "SpecialDie",
    "Start",
    "State",
    "Step",
    "StepSkipped",
    "SupplyEmptied",
    "Trade",
    "TrainingEnded",
    "apply",
    "battle",
    "battle_odds",
    "caveat",
    "chance_outcomes",
    "draw_svg",
    "draw_text",
    "explain",
    "field_odds",
    "format_position",
    "gesture",
    "how_to_play",
    "legal_actions",
    "new_game",
    "parse_action",
    "parse_position",
    "position_hash",
    "position_key",
    "sample_chance",
    "score",
    "status",
    "transition",
    "why_illegal",
    "with_limits",
    "with_rules",
]
