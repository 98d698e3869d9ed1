"""An unchecked description of a state. Position texts and JSON both pass through it."""

import attrs

from boardrules._core import Player, require_writable, who_conceded
from boardrules.smolbatl._model.pieces import FIELDS, Color, Die, Field
from boardrules.smolbatl._model.steps import Phase, Step
from boardrules.smolbatl._state import State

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
        p1=side(Player.P1),
        p2=side(Player.P2),
    )
