"""What can happen in Smol Batl."""

import attrs

from boardrules._core import Event, Player
from boardrules._language import Message, all_of, message
from boardrules.smolbatl._engine.attack import Attack, account
from boardrules.smolbatl._model.pieces import Color, Die, Field
from boardrules.smolbatl._model.steps import Step

_SKIPPED = {
    Step.PLACE: message("{player} has no die to put anywhere"),
    Step.ASSIGN: message("{player} has no field to assign"),
    Step.RESPOND: message("{player} makes no response"),
    Step.ROLL: message("{player} has no dice to roll there"),
}


@attrs.frozen
class RoundStarted(Event):
    """Round ``number`` began, led by ``leader``."""

    number: int
    leader: Player

    def _message(self) -> Message:
        return self._filled(message("round {number} begins, and {leader} leads"))


@attrs.frozen
class DiePlaced(Event):
    """``player`` took a die from the supply, and it lies in ``target`` as ``die``."""

    player: Player
    die: Die
    target: Field

    def _message(self) -> Message:
        return self._filled(message("{player} places {die} in the {target} field"))


@attrs.frozen
class DieMoved(Event):
    """``player`` moved or promoted ``before`` from ``source``. It is ``after`` in ``target``."""

    player: Player
    source: Field
    target: Field
    before: Die
    after: Die

    def _message(self) -> Message:
        if self.clause == "SB-10":
            said = message(
                "{player} promotes {die} from {source} to {target}, where it shows {face}"
            )
        else:
            said = message("{player} moves {die} from {source} to {target}, where it shows {face}")
        route = {"source": self.source, "target": self.target}
        return self._credited(
            said.about(player=self.player, die=self.before, face=self.after.face, **route)
        )


@attrs.frozen
class FieldAssigned(Event):
    """``player``, the leader, named ``target``."""

    player: Player
    target: Field

    def _message(self) -> Message:
        return self._filled(
            message("{player} assigns {opponent} the {target} field", opponent=self.player.opponent)
        )


@attrs.frozen
class FieldsPicked(Event):
    """``player`` picked two ``fields`` to roll."""

    player: Player
    fields: tuple[Field, Field]

    def _message(self) -> Message:
        return self._filled(
            message("{player} picks the {fields} fields", fields=all_of(self.fields))
        )


@attrs.frozen
class DiceRolled(Event):
    """``player`` rolled ``field``. The dice ``before`` became those ``after``, in order."""

    player: Player
    field: Field
    before: tuple[Die, ...]
    after: tuple[Die, ...]

    def _message(self) -> Message:
        dice = " ".join(map(str, self.after))
        return self._filled(message("{player} rolls {dice} in the {field} field", dice=dice))


@attrs.frozen
class DieTraded(Event):
    """``player`` took ``die`` off the training ground and put ``token`` in ``target``.

    The die went to the supply, or out of the game if ``removed``.
    """

    player: Player
    die: Die
    token: Color
    target: Field
    removed: bool

    def _message(self) -> Message:
        trade = self._credited(
            self._filled(message("{player} trades {die} for a {token} token in the {target} field"))
        )
        if self.removed:
            return message("{trade}; the die leaves the game", trade=trade)
        return message("{trade}; the die returns to the supply", trade=trade)


@attrs.frozen
class TrainingEnded(Event):
    """``player`` chose to stop training."""

    player: Player

    def _message(self) -> Message:
        return self._filled(message("{player} stops training"))


@attrs.frozen
class StepSkipped(Event):
    """``player`` had nothing to do at ``step``."""

    player: Player
    step: Step

    def _message(self) -> Message:
        return _SKIPPED[self.step].about(player=self.player)


@attrs.frozen
class SupplyEmptied(Event):
    """``player`` placed the last die of their supply."""

    player: Player

    def _message(self) -> Message:
        return self._filled(message("{player}'s supply is empty"))


@attrs.frozen
class SecondPhaseChanged(Event):
    """The second phase began, or ended if not ``active``."""

    active: bool

    def _message(self) -> Message:
        return (
            message("the second phase begins") if self.active else message("the second phase ends")
        )


@attrs.frozen
class Attacked(Event):
    """One ``attack`` of a battle's four. Its ``str`` shows the arithmetic."""

    attack: Attack

    def _message(self) -> Message:
        return account(self.attack)


@attrs.frozen
class LifeLost(Event):
    """A battle took ``player``'s life from ``before`` to ``after``. A house rule may heal."""

    player: Player
    before: int
    after: int

    def _message(self) -> Message:
        if self.house_rule:
            return self._credited(
                self._filled(message("{player}'s life goes from {before} to {after}"))
            )
        return self._filled(
            message("{player} loses {lost} life, leaving {after}", lost=self.before - self.after)
        )
