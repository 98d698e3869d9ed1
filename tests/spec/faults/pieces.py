"""Faults in Smol Batl's pieces, its board and its first draw (SB-1 to SB-4)."""

from boardrules import Player, smolbatl
from boardrules.smolbatl import Color, Die, Start, State, Step
from boardrules.smolbatl._model.steps import LEADER
from boardrules.smolbatl._model.table import changed, sides_by_player
from boardrules.smolbatl._rulebook import board, placing, training
from boardrules.smolbatl._rulebook import round as rounds
from boardrules.smolbatl._rules import faces_of, owned_dice
from tests.spec.faults.planting import altered, fault
from tests.spec.faults.tables import accepting, overlooking, with_tokens


@fault("SB-1", owned_dice)
def _(owned_dice, rules, player):
    """p2 gets only one of two special dice with the same name"""
    first, second = rules.special_dice
    if player is Player.P2 and len(second) > len(set(second)):
        rules = altered(rules, special_dice=(first, second[:1]))
    return owned_dice(rules, player)


@fault("SB-1", State.spare_tokens)
def _(spare_tokens, state, player):
    """a player has no more spare tokens of a color than the board has slots"""
    rules = altered(state.rules, tokens=min(state.rules.tokens, 3 * state.rules.slots))
    return spare_tokens(altered(state, rules=rules), player)


@fault("SB-2", Die.arrows.fget)
def _(arrows, die):
    """a face with swords and two arrows or more shows only one arrow"""
    return min(arrows(die), 1) if die.swords else arrows(die)


@fault("SB-2", Die.swords.fget)
def _(swords, die):
    """a face of six swords is worth five"""
    return min(swords(die), 5)


@fault("SB-2", Die.is_double.fget)
def _(is_double, die):
    """a green die that shows one sword and one arrow is no double"""
    return is_double(die) and die != Die("green", "sa")


@fault("SB-2", board.require_faces)
def _(require_faces, dice, rules):
    """a special die may roll a face that only another special die has"""
    faces = {die.face for sides in faces_of(rules).values() for die in sides if die.is_special}
    require_faces({die for die in dice if not (die.is_special and die.face in faces)}, rules)


@fault("SB-3", smolbatl.sample_chance)
def _(sample_chance, state, rng):
    """when only p2 has special dice, the sampled draw always makes p1 the first leader"""
    drawn, (first, second) = sample_chance(state, rng), state.rules.special_dice
    return Start(Player.P1) if isinstance(drawn, Start) and second and not first else drawn


@fault("SB-3", rounds.play)
def _(play, table, action, rules):
    """the draw for the first leader may be made again until the first die is placed"""
    round, turn, _, _ = table
    if isinstance(action, Start) and round.number == 1 and turn.step is Step.PLACE:
        table = round, changed(turn, step=Step.START), *sides_by_player(table)
    return play(table, action, rules)


@fault("SB-4", board.has_room)
def _(has_room, pieces, rules):
    """with more than six slots, a field holds no more pieces than a player has red and green dice,
    or six if that is more
    """
    return has_room(pieces, rules) and len(pieces) < max(6, rules.red_dice + rules.green_dice)


@fault("SB-4", training.trade)
def _(trade, side, action, turn, rules):
    """a red and a green token in one field give different states by the order they came in"""
    after = trade(side, action, turn, rules)
    return with_tokens(after, action.target, [*side[action.target].tokens, Color(action.die.name)])


@accepting("SB-4", training.trade)
def _(trade, side, action, turn, rules):
    """a field full of tokens accepts one more when some of them are of the other color"""
    field, tokens = action.target, side[action.target].tokens
    alike = [token for token in tokens if token == action.die.name]
    after = trade(with_tokens(side, field, alike), action, turn, rules)
    return with_tokens(after, field, sorted([*tokens, Color(action.die.name)]))


@accepting("SB-4", placing.move)
def _(move, side, action, turn, rules):
    """the leader's move into a full field is accepted when a like die with the same face
    lies there
    """
    is_twin_there = action.source != action.target and action.die in side[action.target].dice
    if is_twin_there and turn.role is LEADER:
        moved = overlooking(action.target, lambda side: move(side, action, turn, rules)[0], side)
        return moved, turn.with_placed(action.target)
    return move(side, action, turn, rules)
