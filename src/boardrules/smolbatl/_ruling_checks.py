"""What a house rule may answer, for each ruling."""

from collections.abc import Iterable
from typing import Protocol

from boardrules._core import Ruling, a_count, a_player, a_winner, whole, yes_or_no
from boardrules._errors import ValidationError
from boardrules.smolbatl._model.pieces import Die, as_die


class _Components(Protocol):
    life: int
    _results: frozenset[Die]


def _the_same_die(answer: Die, rules: _Components, arguments: Iterable[Die]) -> Die:
    (before,), die = arguments, as_die(answer)
    if die.name != before.name:
        raise ValidationError(f"a promoted die must keep its name, {before.name}")
    if not (die.is_cross or die == before or die in rules._results):
        raise ValidationError("expected a cross, or a face that the die has")
    return die


def _life(answer: object, rules: _Components, arguments: object) -> int:
    life = answer if type(answer) is int else whole(answer)
    if life is None or life > rules.life:
        raise ValidationError(f"expected a whole number up to the starting life of {rules.life}")
    return life


RULINGS = {
    "allows": Ruling(("SB-20",), yes_or_no),
    "may_promote": Ruling(("SB-10",), yes_or_no, is_kept=True),
    "promoted": Ruling(("SB-8",), _the_same_die, is_kept=True),
    "may_trade": Ruling(("SB-11",), yes_or_no, is_kept=True),
    "damage_taken": Ruling(("SB-14", "SB-16"), a_count),
    "attack": Ruling(("SB-14", "SB-15", "SB-16"), a_count),
    "damage": Ruling(("SB-15", "SB-16"), a_count, is_kept=True),
    "tokens_that_count": Ruling(("SB-15",), a_count),
    "life_after_battle": Ruling(("SB-16",), _life),
    "next_leader": Ruling(("SB-17",), a_player, is_kept=True),
    "round_limit_winner": Ruling(("SB-25",), a_winner),
    "double_knockout_winner": Ruling(("SB-22",), a_winner),
}
