"""All that a front end shows of a Smol Batl state."""

from typing import NamedTuple

from boardrules._core import Player
from boardrules.smolbatl._engine.attack import Attack, battle
from boardrules.smolbatl._model.pieces import FIELDS, Color, Die, Field, Slot
from boardrules.smolbatl._model.steps import Step
from boardrules.smolbatl._state import State


class FieldView(NamedTuple):
    dice: tuple[Die, ...]
    tokens: tuple[Color, ...]
    slots: tuple[Slot, ...]


class SideView(NamedTuple):
    life: int
    sword: FieldView
    arrow: FieldView
    training: FieldView
    supply: tuple[str, ...]
    removed: tuple[str, ...]
    spare_tokens: tuple[Color, ...]


class Table(NamedTuple):
    round: int
    leader: Player | None
    step: Step
    second_phase: bool
    second_phase_due: bool
    assigned: Field | None
    picked: tuple[Field, ...]
    p1: SideView
    p2: SideView
    battle: tuple[Attack, ...]


def table(state: State) -> Table:
    def side(p: Player) -> SideView:
        sword, arrow, training = (
            FieldView(state.dice(p, f), state.tokens(p, f), state.slots(p, f)) for f in FIELDS
        )
        piles = state.supply(p), state.removed(p), state.spare_tokens(p)
        return SideView(state.life[p], sword, arrow, training, *piles)

    return Table(
        state.round,
        state.leader,
        state.step,
        state.second_phase,
        state.second_phase_due,
        state.assigned,
        state.picked,
        side(Player.P1),
        side(Player.P2),
        battle(state),
    )
