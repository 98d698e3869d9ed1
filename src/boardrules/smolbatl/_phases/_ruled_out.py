"""Why a ruling keeps a die from training, in words that stay true under house rules."""

import attrs

from boardrules._errors import IllegalActionError, illegal, refusal
from boardrules._language import Message, message
from boardrules.smolbatl._caches import crossed
from boardrules.smolbatl._pieces import Die
from boardrules.smolbatl._refusals import RefusalCode as Code
from boardrules.smolbatl._rules import Rules


def ruled_out_promotion(rules: Rules, die: Die) -> IllegalActionError:
    code = Code.CROSS_PROMOTED if rules._trains(die) else Code.SPECIAL_PROMOTED
    return _ruled_out(rules, "may_promote", die, code, message("promoted"))


def ruled_out_trade(rules: Rules, die: Die) -> IllegalActionError:
    return _ruled_out(rules, "may_trade", die, Code.NOT_A_DOUBLE, message("traded"))


def _ruled_out(
    rules: Rules, ruling: str, die: Die, code: Code, trained: Message
) -> IllegalActionError:
    """Keep the standard code if its reason holds, and its message if that holds for every die."""
    if house_rule := rules._house_rule(ruling):
        standard, own = getattr(Rules, ruling), getattr(rules, ruling)
        dice = [*rules._tables.results, *map(crossed, rules._tables.sides)]
        asked = [other for other in dice if ruling == "may_promote" or not other.is_special]
        found = refusal(Code.HOUSE_RULE, code._clause, ruling=house_rule, die=die, trained=trained)
        if standard(rules, die):
            return IllegalActionError(found)
        if any(own(other) and not standard(rules, other) for other in asked):
            return IllegalActionError(attrs.evolve(found, code=code))
    return illegal(code, die=die)
