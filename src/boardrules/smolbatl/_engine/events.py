"""What can happen in Smol Batl."""

import attrs

from boardrules._core import Event, Player
from boardrules._language import Message, all_of, message
from boardrules.smolbatl._engine.attack import Attack, account
from boardrules.smolbatl._model.pieces import Color, Die, Field, named
from boardrules.smolbatl._model.steps import Step

_SKIPPED = {
    Step.PLACE: message("{player} has no die to put anywhere"),
    Step.ASSIGN: message("{player} has no field to assign"),
    Step.RESPOND: message("{player} makes no response"),
    Step.ROLL: message("{player} has no dice to roll there"),
}


@attrs.frozen
class RoundStarted(Event):
    """The event of a round beginning.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar number: The round's number, from 1.
    :ivar leader: The player who leads the round.
    """

    number: int
    leader: Player

    def _message(self) -> Message:
        return self._credited(self._filled(message("round {number} begins, and {leader} leads")))


@attrs.frozen
class DiePlaced(Event):
    """The event of a player putting a die from the supply on their board.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: Who placed the die.
    :ivar die: The die as it now lies, showing a cross.
    :ivar target: The field where the die went.
    """

    player: Player
    die: Die
    target: Field

    def _message(self) -> Message:
        return self._filled(message("{player} places {die} in the {target} field"))


@attrs.frozen
class DieMoved(Event):
    """The event of a player moving or promoting a die. A promotion has the clause SB-10.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: Who moved the die.
    :ivar source: The field that the die left.
    :ivar target: The field where the die went.
    :ivar before: The die with the face that it showed in ``source``.
    :ivar after: The die with the face that it shows in ``target``.
    """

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
    """The event of the leader naming the field where the follower must put a die.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: The leader.
    :ivar target: The field of the follower's board.
    """

    player: Player
    target: Field

    def _message(self) -> Message:
        return self._filled(
            message("{player} assigns {opponent} the {target} field", opponent=self.player.opponent)
        )


@attrs.frozen
class FieldsPicked(Event):
    """The event of a player picking the fields to reroll.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: Who picked.
    :ivar fields: The two fields, in the order sword, arrow, training.
    """

    player: Player
    fields: tuple[Field, Field]

    def _message(self) -> Message:
        return self._filled(
            message("{player} picks the {fields} fields", fields=all_of(self.fields))
        )


@attrs.frozen
class DiceRolled(Event):
    """The event of the dice in one field getting new faces.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: Who rolled.
    :ivar field: The field that was rolled.
    :ivar before: The dice with their old faces.
    :ivar after: The same dice in the same order, with their new faces.
    """

    player: Player
    field: Field
    before: tuple[Die, ...]
    after: tuple[Die, ...]

    def _message(self) -> Message:
        dice = " ".join(map(str, self.after))
        return self._filled(message("{player} rolls {dice} in the {field} field", dice=dice))


@attrs.frozen
class DieTraded(Event):
    """The event of a player giving up a die in the training field for a token.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: Who traded.
    :ivar die: The die, with the face that it showed.
    :ivar token: The color of the token.
    :ivar target: The field where the token went.
    :ivar removed: Whether the die left the game. Otherwise it returned to the supply.
    """

    player: Player
    die: Die
    token: Color
    target: Field
    removed: bool

    def _message(self) -> Message:
        said = message("{player} trades {die} for a {token} token in the {target} field")
        trade = self._credited(self._filled(said.about(token=named(self.token, "token"))))
        if self.removed:
            return message("{trade}; the die leaves the game", trade=trade)
        return message("{trade}; the die returns to the supply", trade=trade)


@attrs.frozen
class TrainingEnded(Event):
    """The event of a player choosing to stop training, with :class:`Done`.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: Who stopped.
    """

    player: Player

    def _message(self) -> Message:
        return self._filled(message("{player} stops training"))


@attrs.frozen
class StepSkipped(Event):
    """The event of the engine skipping a step that offered nothing to do.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: The player whose step it was.
    :ivar step: The step that was skipped: place, assign, respond or roll.
    """

    player: Player
    step: Step

    def _message(self) -> Message:
        return self._credited(_SKIPPED[self.step].about(player=self.player))


@attrs.frozen
class SupplyEmptied(Event):
    """The event of a player placing the last die of their supply.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: The player whose supply is now empty.
    """

    player: Player

    def _message(self) -> Message:
        return self._filled(message("{player}'s supply is empty"))


@attrs.frozen
class SecondPhaseChanged(Event):
    """The event of the second phase beginning or ending. In that phase, players may move dice.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar active: ``True`` if the phase began, and ``False`` if it ended.
    """

    active: bool

    def _message(self) -> Message:
        return (
            message("the second phase begins") if self.active else message("the second phase ends")
        )


@attrs.frozen
class Attacked(Event):
    """The event of one attack in a battle. Its ``str`` shows the arithmetic.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar attack: Who attacked from which field, and the numbers behind the damage.
    """

    attack: Attack

    def _message(self) -> Message:
        return account(self.attack)


@attrs.frozen
class LifeLost(Event):
    """The event of a battle changing a player's life. Under a house rule, life may also rise.

    :ivar clause: The id of the clause that made it happen.
    :ivar house_rule: The overridden ruling that changed what happened, or ``None``.
    :ivar player: The player whose life changed.
    :ivar before: The life before the battle.
    :ivar after: The life after the battle. It may be below 0.
    """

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
