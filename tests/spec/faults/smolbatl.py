"""Rules of Smol Batl that are wrong in one corner, in a way that mutmut cannot plant."""

from attrs import evolve

from boardrules import Player, smolbatl
from boardrules.smolbatl import Color, Concede, Die, Done, Pieces, Place, Roll, Rules, Start, Trade
from boardrules.smolbatl import _rulebook as rulebook
from boardrules.smolbatl._pieces import ARROW, FIELDS, FRONT_FIELDS, SWORD, TRAINING
from boardrules.smolbatl._play import _played
from boardrules.smolbatl._rules import forces, owned_dice
from boardrules.smolbatl._state import FIRST_PHASE, FOLLOWER, LEADER, PLACE, SECOND_PHASE_DUE, TRAIN
from tests.spec.faults.planting import altered, fault


def with_tokens(table, role, field, tokens):
    side = getattr(table, role)
    return evolve(table, **{role: side._with(field, Pieces(side[field].dice, tokens))})


@fault("SB-1", owned_dice)
def _(owned_dice, rules, player):
    """p2 gets only one of two special dice with the same name"""
    first, second = rules.special_dice
    return owned_dice(altered(rules, special_dice=(first, tuple(set(second)))), player)


@fault("SB-2", Die.is_double.fget)
def _(is_double, die):
    """a green die that shows one sword and one arrow is no double"""
    return is_double(die) and die != Die("green", "sa")


@fault("SB-3", smolbatl.sample_chance)
def _(sample_chance, state, rng):
    """when only p2 has special dice, the sampled draw always makes p1 the first leader"""
    drawn, (first, second) = sample_chance(state, rng), state.rules.special_dice
    return Start(Player.P1) if isinstance(drawn, Start) and second and not first else drawn


@fault("SB-4", rulebook.trade)
def _(trade, table, action, rules):
    """a red and a green token in one field give different states by the order they came in"""
    after = trade(table, action, rules)
    tokens = (*table.side[action.target].tokens, Color(action.die.name))
    return with_tokens(after, table.role, action.target, tokens)


@fault("SB-5", smolbatl.legal_actions)
def _(legal_actions, state):
    """with two slots or more, the leader is not offered a training ground that is full of tokens"""
    legal, table = legal_actions(state), state._table
    if table.step is PLACE and len(table.side.training.tokens) == state.rules.slots > 1:
        return tuple(action for action in legal if action.target is not TRAINING) or legal
    return legal


@fault("SB-6", rulebook.can_respond)
def _(can_respond, table, field, rules):
    """a field may be assigned when the follower's only die is in it already"""
    fields = FIELDS if sum(map(len, table.follower.dice)) == 1 else [field]
    return any(can_respond(table, other, rules) for other in fields)


@fault("SB-7", _played)
def _(played, state, action):
    """a follower assigned the training ground may put their last die elsewhere, though unlisted"""
    table = state._table
    is_last = isinstance(action, Place) and len(table.side.supply) == 1
    if is_last and table.assigned is TRAINING and not state.second_phase:
        state = altered(state, _table=evolve(table, assigned=action.target))
    return played(state, action)


@fault("SB-8", rulebook.move)
def _(move, table, action, rules):
    """a die moved from the training ground keeps its face"""
    after = move(table, action, rules)
    if action.source is TRAINING:
        side = table.side.move_die(action.die, TRAINING, action.target, showing=action.die)
        return evolve(after, **{table.role: side})
    return after


@fault("SB-9", rulebook.reroll)
def _(reroll, table, action, rules):
    """under same_fields, the follower picks freely when the leader's two fields hold no die"""
    if not any(table.leader[field].dice for field in table.picked):
        table = evolve(table, picked=action.fields)
    return reroll(table, action, rules)


@fault("SB-9", smolbatl.sample_chance)
def _(sample_chance, state, rng):
    """in a sampled roll, two like special dice in one field always show the same face"""

    def matched(dice):
        faces = {die.name: die for die in dice if die.is_special}
        return [faces.get(die.name, die) for die in dice]

    drawn = sample_chance(state, rng)
    if isinstance(drawn, Roll):
        return Roll(*map(matched, (drawn.sword, drawn.arrow, drawn.training)))
    return drawn


@fault("SB-10", rulebook.is_asked)
def _(is_asked, table, decisions):
    """under any_round, the follower is offered no training after picking two empty fields"""
    if (table.role, table.step, table.picked) == (FOLLOWER, TRAIN, FRONT_FIELDS):
        return is_asked(table, decisions) and any(table.side[f].dice for f in FRONT_FIELDS)
    return is_asked(table, decisions)


@fault("SB-11", rulebook.trade)
def _(trade, table, action, rules):
    """under removed, a die traded for the last token of its color goes back to the supply"""
    if table.side.tokens_on_board(action.die.name) == rules.tokens - 1:
        rules = altered(rules, traded_die="supply")
    return trade(table, action, rules)


@fault("SB-12", rulebook.trade)
def _(trade, table, action, rules):
    """a trade for the player's very last token ends the training, though dice could be promoted"""
    after = trade(table, action, rules)
    if sum(map(after.side.tokens_on_board, Color)) == 2 * rules.tokens:
        return rulebook.end_training(after, Done(), rules)
    return after


@fault("SB-12", rulebook.end_with_a_move)
def _(end_with_a_move, table, action, rules):
    """the follower's move out of a full field does not end the training"""
    after = end_with_a_move(table, action, rules)
    if table.role is FOLLOWER and len(table.side[action.source].dice) == rules.slots:
        return table.with_side(after.follower)
    return after


@fault("SB-13", rulebook.move)
def _(move, table, action, rules):
    """a covered token is lost when a die moves out of a field that was full of dice"""
    after, source = move(table, action, rules), table.side[action.source]
    if len(source.dice) == rules.slots:
        return with_tokens(after, table.role, action.source, source.tokens[1:])
    return after


@fault("SB-14", forces)
def _(forces, field, attacking, defending):
    """arrows on a red die do not block arrows"""
    if field == ARROW:
        defending = evolve(defending, dice=tuple(d for d in defending.dice if d.name != "red"))
    return forces(field, attacking, defending)


@fault("SB-15", Rules.attack)
def _(attack, rules, field, attacking, defending):
    """under with_dice, a token does not defend in a field that has no dice"""
    if rules.attack_tokens == "with_dice" and not defending.dice:
        defending = Pieces()
    return attack(rules, field, attacking, defending)


@fault("SB-16", rulebook.life_after_battle)
def _(life_after_battle, table, rules):
    """a follower whom swords alone take below 0 life deals no arrow damage"""
    leader, follower, life = table.leader, table.follower, list(life_after_battle(table, rules))
    if rules.attack(SWORD, leader.sword, follower.arrow) > table.round.life[follower.player] > 0:
        life[leader.player] += rules.attack(ARROW, follower.arrow, leader.sword)
    return tuple(life)


@fault("SB-17", rulebook.battle)
def _(battle, table, rules):
    """the roles do not switch when the follower has no die left"""
    after = battle(table, rules)
    if table.follower.has_dice:
        return after
    return evolve(after, leader=table.leader, follower=table.follower)


@fault("SB-18", rulebook.phase_of_next_round)
def _(phase_of_next_round, table, rules):
    """a second phase that is due does not begin if trades have left two dice in each supply"""
    if table.round.phase is SECOND_PHASE_DUE and all(len(s.supply) >= 2 for s in table.sides):
        return FIRST_PHASE
    return phase_of_next_round(table, rules)


@fault("SB-19", rulebook.move)
def _(move, table, action, rules):
    """under same_field, a leader who moves a die out of a full training ground must assign it"""
    after, was_full = move(table, action, rules), len(table.side.training.dice) == rules.slots
    if table.role is LEADER and action.source is TRAINING and was_full:
        return evolve(after, placed=TRAINING)
    return after


@fault("SB-20", rulebook.is_asked)
def _(is_asked, table, decisions):
    """training is skipped when the only thing legal is a single trade"""
    return is_asked(table, decisions) and list(map(type, decisions)) != [Trade, Done]


@fault("SB-21", rulebook.judge)
def _(judge, table, life, rules):
    """a player left at exactly 0 life in the last round of a round limit is not knocked out"""
    if min(life) == 0 < max(life) and table.round.number == rules.round_limit:
        life = 1, 1
    return judge(table, life, rules)


@fault("SB-22", rulebook.judge)
def _(judge, table, life, rules):
    """a double knockout on equal life in an even round goes by the roles of the first round"""
    if max(life) <= 0 and table.round.number % 2 == 0:
        return rulebook.tiebreak(life, table.follower.player, rules)
    return judge(table, life, rules)


@fault("SB-23", rulebook.play)
def _(play, table, action, rules):
    """a player may still concede after the game was cut short"""
    if isinstance(action, Concede) and table.round.outcome and table.round.outcome.is_cut_short:
        return rulebook.concede(table, action, rules)
    return play(table, action, rules)


@fault("SB-24", rulebook.is_stalemate)
def _(is_stalemate, table, rules):
    """with no dice left, a battle whose tokens hurt both players equally is a stalemate"""
    before, after = table.round.life, rulebook.life_after_battle(table, rules)
    is_even = before[0] - after[0] == before[1] - after[1] > 0
    return is_stalemate(table, rules) or (is_even and not any(s.has_dice for s in table.sides))


@fault("SB-25", rulebook.judge)
def _(judge, table, life, rules):
    """the round limit is missed when a supply first runs empty in that round"""
    if table.round.phase is SECOND_PHASE_DUE:
        rules = altered(rules, round_limit=None)
    return judge(table, life, rules)
