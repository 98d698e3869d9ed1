"""Five Smol Batl abilities that need two pieces in place, each with its author's plan."""

from boardrules import Player, bots, smolbatl
from boardrules.smolbatl import Color, Field, Move, Place, Promote, Reroll, SpecialDie, Step, Trade

SWORD, ARROW, TRAINING = Field.SWORD, Field.ARROW, Field.TRAINING


def count(dice, name):
    return sum(die.name == name for die in dice)


class Pincer(smolbatl.Rules):
    """With your lancer in your sword field and your rider in your arrow field, deal 3 more."""

    def damage_taken(self, player, boards, leader):
        enemy = boards[player.opponent]
        is_closed = count(enemy[SWORD].dice, "lancer") and count(enemy[ARROW].dice, "rider")
        return super().damage_taken(player, boards, leader) + (3 if is_closed else 0)


class ShieldWall(smolbatl.Rules):
    """While both your shields stand in your arrow field, no sword attack hurts you."""

    def attack(self, field, attacking, defending):
        if field == SWORD and count(defending.dice, "shield") == 2:
            return 0
        return super().attack(field, attacking, defending)


class FieldHospital(smolbatl.Rules):
    """While your surgeon and a green die share your training ground, heal 3 in each battle."""

    def life_after_battle(self, life, damage, dice):
        _, _, training = dice
        healed = 3 if count(training, "surgeon") and count(training, "green") else 0
        return min(self.life, super().life_after_battle(life, damage, dice) + healed)


class FireBolts(smolbatl.Rules):
    """While your ballista and a red token share your arrow field, that field deals 5 more."""

    def attack(self, field, attacking, defending):
        is_lit = field == ARROW and count(attacking.dice, "ballista") and attacking.red_tokens
        return super().attack(field, attacking, defending) + (5 if is_lit else 0)


class WarDrum(smolbatl.Rules):
    """While your drummer is in training, a sword field that holds your champion hits twice."""

    def damage_taken(self, player, boards, leader):
        own, enemy = boards[player], boards[player.opponent]
        damage = super().damage_taken(player, boards, leader)
        if count(enemy[TRAINING].dice, "drummer") and count(enemy[SWORD].dice, "champion"):
            damage += self.attack(SWORD, enemy[SWORD], own[ARROW])
        return damage


def has(state, name, field):
    return count(state.dice(state.to_move, field), name)


def bring(state, name, field):
    """Return a legal action that puts such a die in the field, from the supply if possible."""
    legal = smolbatl.legal_actions(state)
    if Place(name, field) in legal:
        return Place(name, field)
    moves = (a for a in legal if isinstance(a, Move) and a.die.name == name and a.target == field)
    return next(moves, None)


def spoils(state, action, posts):
    """Say whether an action takes a die off its post, or wastes a special die elsewhere."""
    if isinstance(action, Place):
        is_special = action.name not in ("red", "green")
        return is_special and (action.name, action.target) not in posts
    if isinstance(action, (Move, Promote, Trade)):
        post = action.die.name, action.source if isinstance(action, Move) else TRAINING
        return post in posts and has(state, *post) <= posts.count(post)
    return False


def plain_worth(action):
    """Rank substitutes: a common die to the field where it attacks, and idle dice first."""
    if not isinstance(action, (Place, Move, Promote, Trade)):
        return 0
    name = action.name if isinstance(action, Place) else action.die.name
    attacks = (name, action.target) in (("red", SWORD), ("green", ARROW))
    leaves = isinstance(action, Move) and (name, action.source) in (
        ("red", SWORD),
        ("green", ARROW),
    )
    return 1 + 2 * attacks + isinstance(action, Trade) - leaves


def hold(state, rng, posts):
    """Fill the posts, each a die's name and a field, in order. Then keep them filled."""
    for post in posts:
        if has(state, *post) < posts.count(post) and (action := bring(state, *post)):
            return action
    action = bots.expert(state, rng)
    if spoils(state, action, posts):
        safe = [a for a in smolbatl.legal_actions(state) if not spoils(state, a, posts)]
        return max(safe, key=plain_worth, default=action)
    return action


def pincer_plan(state, rng):
    return hold(state, rng, [("lancer", SWORD), ("rider", ARROW)])


def shield_wall_plan(state, rng):
    return hold(state, rng, [("shield", ARROW), ("shield", ARROW)])


def field_hospital_plan(state, rng):
    return hold(state, rng, [("surgeon", TRAINING), ("green", TRAINING)])


def fire_bolts_plan(state, rng):
    """Train two red dice until one can be traded for the token, and bring up the ballista."""
    me, posts = state.to_move, [("ballista", ARROW)]
    if Color.RED in state.tokens(me, ARROW):
        return hold(state, rng, posts)
    for action in smolbatl.legal_actions(state):
        if isinstance(action, Trade) and action.die.name == "red" and action.target == ARROW:
            return action
    if state.step == Step.REROLL and has(state, "red", TRAINING):
        front = max((SWORD, ARROW), key=lambda f: sum(d.is_cross for d in state.dice(me, f)))
        return Reroll((front, TRAINING))
    return hold(state, rng, [("red", TRAINING), ("red", TRAINING), *posts])


def war_drum_plan(state, rng):
    """Post both dice, then fill the sword field with red dice."""
    posts = [("champion", SWORD), ("drummer", TRAINING)]
    if all(has(state, *post) for post in posts):
        posts += [("red", SWORD)] * 4
    return hold(state, rng, posts)


LANCER = SpecialDie("lancer", "x x x x s s")
RIDER = SpecialDie("rider", "x x x x a a")
SHIELD = SpecialDie("shield", "x x x x s s")
SURGEON = SpecialDie("surgeon", "x x x x x a")
BALLISTA = SpecialDie("ballista", "x x x x a aa")
CHAMPION = SpecialDie("champion", "x x x s s ss")
DRUMMER = SpecialDie("drummer", "x x x x s a")

ABILITIES = [
    (Pincer(special_dice=((LANCER, RIDER), ())), Player.P1, pincer_plan),
    (ShieldWall(special_dice=((), (SHIELD, SHIELD))), Player.P2, shield_wall_plan),
    (FieldHospital(special_dice=((), (SURGEON,))), Player.P2, field_hospital_plan),
    (FireBolts(special_dice=((BALLISTA,), ())), Player.P1, fire_bolts_plan),
    (WarDrum(special_dice=((), (CHAMPION, DRUMMER))), Player.P2, war_drum_plan),
]
