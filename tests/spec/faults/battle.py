"""Faults in the battle (SB-14 to SB-16)."""

from boardrules.smolbatl import Pieces, Rules
from boardrules.smolbatl._model.pieces import ARROW, SWORD
from boardrules.smolbatl._rulebook import battle
from boardrules.smolbatl._rulebook.battle import forces
from tests.spec.faults.planting import altered, fault


def only(dice, pieces):
    return Pieces(tuple(dice), pieces.tokens)


@fault("SB-14", forces)
def _(forces, field, attacking, defending):
    """arrows on a red die do not block arrows"""
    if field == ARROW:
        defending = only((die for die in defending.dice if die.name != "red"), defending)
    return forces(field, attacking, defending)


@fault("SB-14", forces)
def _(forces, field, attacking, defending):
    """a special die that shows both symbols in the arrow field attacks but does not block"""
    if field == SWORD:
        defending = only((d for d in defending.dice if not (d.is_special and d.arrows)), defending)
    return forces(field, attacking, defending)


@fault("SB-14", forces)
def _(forces, field, attacking, defending):
    """two like special dice that show the same face in one field count their arrows once"""

    def once(pieces):
        special = {die for die in pieces.dice if die.is_special}
        return only([*special, *(die for die in pieces.dice if not die.is_special)], pieces)

    if field == ARROW:
        attacking, defending = once(attacking), once(defending)
    return forces(field, attacking, defending)


@fault("SB-15", Rules.attack)
def _(attack, rules, field, attacking, defending):
    """under with_dice, green tokens attack when the dice in the arrow field show only swords"""
    if rules.attack_tokens == "with_dice" and field == ARROW and attacking.swords:
        rules = altered(rules, attack_tokens="passive")
    return attack(rules, field, attacking, defending)


@fault("SB-15", Rules.damage)
def _(damage, rules, dice, tokens, defense):
    """under unblockable, two tokens or more with no attacking symbol beside them can be blocked"""
    if rules.attack_tokens == "unblockable" and dice == 0 and tokens >= 2:
        return max(0, tokens - defense)
    return damage(rules, dice, tokens, defense)


@fault("SB-15", Rules.attack)
def _(attack, rules, field, attacking, defending):
    """under with_dice, a token does not defend in a field that has no dice"""
    if rules.attack_tokens == "with_dice" and not defending.dice:
        defending = Pieces()
    return attack(rules, field, attacking, defending)


@fault("SB-15", Rules.attack)
def _(attack, rules, field, attacking, defending):
    """under with_dice, tokens do not attack when only special dice show an attacking symbol"""
    plain = Pieces(tuple(die for die in attacking.dice if not die.is_special))
    if rules.attack_tokens == "with_dice" and not forces(field, plain, defending)[0]:
        attacking = Pieces(attacking.dice)
    return attack(rules, field, attacking, defending)


@fault("SB-16", Rules.life_after_battle)
def _(life_after_battle, rules, life, damage, dice):
    """life never falls below minus the starting life"""
    return max(life_after_battle(rules, life, damage, dice), -rules.life)


@fault("SB-16", Rules.damage)
def _(damage, rules, dice, tokens, defense):
    """an attack deals no more than two damage for each slot of a field"""
    dealt = damage(rules, dice, tokens, defense)
    return dealt if rules.attack_tokens == "unblockable" else min(dealt, 2 * rules.slots)


@fault("SB-16", Rules.life_after_battle)
def _(life_after_battle, rules, life, damage, dice):
    """one battle never takes more from a player than the starting life"""
    return life_after_battle(rules, life, min(damage, rules.life), dice)


@fault("SB-16", battle.life_after_battle)
def _(life_after_battle, table, rules):
    """a follower whom swords alone take below 0 life deals no arrow damage"""
    round, _, leader, follower = table
    life = list(life_after_battle(table, rules))
    swords, arrows = leader.sword.pieces, follower.arrow.pieces
    if rules.attack(SWORD, swords, arrows) > round.life[follower.player] > 0:
        life[leader.player] += rules.attack(ARROW, arrows, swords)
    return tuple(life)
