"""What can happen in Smol Batl."""

import attrs

from boardrules._core._events import Event
from boardrules._core._player import Player
from boardrules.smolbatl._attack import Attack, arithmetic
from boardrules.smolbatl._pieces import Color, Die, Field
from boardrules.smolbatl._steps import Step

_SKIPPED = {
    Step.PLACE: "has no die to put anywhere",
    Step.ASSIGN: "has no field to assign",
    Step.RESPOND: "makes no response",
    Step.ROLL: "has no dice to roll there",
}


@attrs.frozen
class RoundStarted(Event):
    """Round ``number`` began, led by ``leader``."""

    number: int
    leader: Player

    def __str__(self) -> str:
        return f"round {self.number} begins, and {self.leader} leads"


@attrs.frozen
class DiePlaced(Event):
    """``player`` took a die from the supply, and it lies in ``target`` as ``die``."""

    player: Player
    die: Die
    target: Field

    def __str__(self) -> str:
        return f"{self.player} places {self.die} in the {self.target} field"


@attrs.frozen
class DieMoved(Event):
    """``player`` moved or promoted ``before`` from ``source``. It is ``after`` in ``target``."""

    player: Player
    source: Field
    target: Field
    before: Die
    after: Die

    def __str__(self) -> str:
        verb = "promotes" if self.clause == "SB-10" else "moves"
        route = f"from {self.source} to {self.target}"
        shown = f"where it shows {self.after.face}"
        return self._credited(f"{self.player} {verb} {self.before} {route}, {shown}")


@attrs.frozen
class FieldAssigned(Event):
    """``player``, the leader, named ``target``."""

    player: Player
    target: Field

    def __str__(self) -> str:
        return f"{self.player} assigns {self.player.opponent} the {self.target} field"


@attrs.frozen
class FieldsPicked(Event):
    """``player`` picked two ``fields`` to roll."""

    player: Player
    fields: tuple[Field, Field]

    def __str__(self) -> str:
        return f"{self.player} picks the {self.fields[0]} and {self.fields[1]} fields"


@attrs.frozen
class DiceRolled(Event):
    """``player`` rolled ``field``. The dice ``before`` became those ``after``, in order."""

    player: Player
    field: Field
    before: tuple[Die, ...]
    after: tuple[Die, ...]

    def __str__(self) -> str:
        return f"{self.player} rolls {' '.join(map(str, self.after))} in the {self.field} field"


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

    def __str__(self) -> str:
        fate = "leaves the game" if self.removed else "returns to the supply"
        token = f"a {self.token} token in the {self.target} field"
        return self._credited(f"{self.player} trades {self.die} for {token}") + f"; the die {fate}"


@attrs.frozen
class TrainingEnded(Event):
    """``player`` chose to stop training."""

    player: Player

    def __str__(self) -> str:
        return f"{self.player} stops training"


@attrs.frozen
class StepSkipped(Event):
    """``player`` had nothing to do at ``step``."""

    player: Player
    step: Step

    def __str__(self) -> str:
        return f"{self.player} {_SKIPPED[self.step]}"


@attrs.frozen
class SupplyEmptied(Event):
    """``player`` placed the last die of their supply."""

    player: Player

    def __str__(self) -> str:
        return f"{self.player}'s supply is empty"


@attrs.frozen
class SecondPhaseChanged(Event):
    """The second phase began, or ended if not ``active``."""

    active: bool

    def __str__(self) -> str:
        return f"the second phase {'begins' if self.active else 'ends'}"


@attrs.frozen
class Attacked(Event):
    """One ``attack`` of a battle's four. Its ``str`` shows the arithmetic."""

    attack: Attack

    def __str__(self) -> str:
        return f"{self.attack.attacker}'s {self.attack.field}s: {arithmetic(self.attack)}"


@attrs.frozen
class LifeLost(Event):
    """A battle took ``player``'s life from ``before`` to ``after``. A house rule may heal."""

    player: Player
    before: int
    after: int

    def __str__(self) -> str:
        if self.house_rule:
            return self._credited(f"{self.player}'s life goes from {self.before} to {self.after}")
        return f"{self.player} loses {self.before - self.after} life, leaving {self.after}"
