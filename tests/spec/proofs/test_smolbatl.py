"""Smol Batl's rulings as contracts. A docstring says what is shown, for the rulebook.

PYTEST_DONT_REWRITE, since explaining a failed assertion would keep the solver busy.
"""

from itertools import combinations_with_replacement, product

from boardrules import smolbatl
from boardrules.smolbatl import Color, Die, Field, Pieces
from tests.helpers import P1, P2, clause
from tests.spec.proofs.prover import assume, holding_only, proved, under_each

# Each die with its swords and arrows. A special die may be named like a field or a color's start.
SHOWN = {
    Die(name, "s" * swords + "a" * arrows or "x"): (swords, arrows)
    for name in ("red", "green", "hero", "sword", "reddish")
    for swords, arrows in product(range(7), repeat=2)
    if swords + arrows <= 6
}
Counts = tuple[int, int, int, int]


@clause("SB-8")
@under_each(smolbatl, "promoted_face")
def test_promoted(rules):
    """Each kind of die with each of the 28 faces arrives as itself, crossed or under the reading
    unturned.
    """
    for die in SHOWN:
        face = {"cross": "x", "kept": die.face}[rules.promoted_face]
        assert rules.promoted(die) == Die(die.name, face)


@clause("SB-10")
@under_each(smolbatl, "special_training")
def test_may_promote(rules):
    """Each kind of die with each of the 28 faces may be promoted if it shows a symbol and is red or
    green, or under the reading special.
    """
    for die, symbols in SHOWN.items():
        trains = die.name in ("red", "green") or rules.special_training == "promote"
        assert rules.may_promote(die) is (trains and any(symbols)), die


@clause("SB-2", "SB-11")
@under_each(smolbatl)
def test_may_trade(rules):
    """A red or green die with each of the 28 faces may be traded if it shows over one symbol."""
    for die, symbols in SHOWN.items():
        if die.name in ("red", "green"):
            assert rules.may_trade(die) is (sum(symbols) > 1), die


@clause("SB-2", "SB-14")
def test_the_counts_of_a_field():
    """For any two dice, any die up to 12 times, and up to 12 tokens, each symbol counts once."""
    piles = [
        *combinations_with_replacement(SHOWN, 2),
        *((d,) * n for d in SHOWN for n in range(13)),
    ]
    for dice in piles:
        expected = [sum(SHOWN[die][kind] for die in dice) for kind in (0, 1)]
        assert [Pieces(dice).swords, Pieces(dice).arrows] == expected, dice
    for red, green in product(range(13), repeat=2):
        pieces = Pieces((), (Color.GREEN,) * green + (Color.RED,) * red)
        assert (pieces.red_tokens, pieces.green_tokens) == (red, green)


@clause("SB-15")
@under_each(smolbatl, "attack_tokens")
@proved
def test_tokens_that_count(rules, dice: int, tokens: int):
    """Every attacking token counts, unless the reading wants a symbol beside it and none shows."""
    assume(dice >= 0 and tokens >= 0)
    counted = rules.tokens_that_count(dice, tokens)
    assert counted == (tokens if dice > 0 or rules.attack_tokens != "with_dice" else 0)


def is_the_damage(dealt, reading, dice, tokens, defense):
    """Each point of defense stops one point of the attack that can be blocked, and no more."""
    if reading == "with_dice" and dice == 0:
        return dealt == 0
    blockable = dice if reading == "unblockable" else dice + tokens
    return dealt == dice + tokens - min(blockable, defense)


@clause("SB-15", "SB-16")
@under_each(smolbatl, "attack_tokens")
@proved
def test_damage(rules, dice: int, tokens: int, defense: int):
    """Each point of defense stops one point of the attack that can be blocked, and no more."""
    assume(dice >= 0 and tokens >= 0 and defense >= 0)
    dealt = rules.damage(dice, tokens, defense)
    assert is_the_damage(dealt, rules.attack_tokens, dice, tokens, defense)


@clause("SB-16")
@under_each(smolbatl, "attack_tokens")
@proved
def test_the_laws_of_damage(rules, dice: int, tokens: int, defense: int, more: int):
    """Damage is never negative, never falls with more attack, and never rises with more defense."""
    assume(dice >= 0 and tokens >= 0 and defense >= 0 and more >= 0)
    dealt = rules.damage(dice, tokens, defense)
    assert dealt >= 0
    assert rules.damage(dice + more, tokens, defense) >= dealt
    assert rules.damage(dice, tokens + more, defense) >= dealt
    assert rules.damage(dice, tokens, defense + more) <= dealt


def counted(counts):
    swords, arrows, red, green = counts
    assume(swords >= 0 and arrows >= 0 and red >= 0 and green >= 0)
    return holding_only(Pieces, swords=swords, arrows=arrows, red_tokens=red, green_tokens=green)


@clause("SB-14", "SB-15")
@under_each(smolbatl, "attack_tokens")
@proved
def test_attack(rules, with_swords: bool, attacking: Counts, defending: Counts):
    """Swords and red tokens attack from the sword field, and only their like block them; arrows
    and green tokens likewise from the arrow field.
    """
    field, symbol, token = (Field.SWORD, 0, 2) if with_swords else (Field.ARROW, 1, 3)
    dealt = rules.attack(field, counted(attacking), counted(defending))
    defense = defending[symbol] + defending[token]
    assert is_the_damage(dealt, rules.attack_tokens, attacking[symbol], attacking[token], defense)


@clause("SB-16")
@under_each(smolbatl)
@proved
def test_life_after_battle(rules, life: int, damage: int):
    """All of the damage comes off the life, also below 0, whatever the player's dice."""
    assume(damage >= 0)
    assert rules.life_after_battle(life, damage, object()) + damage == life


@clause("SB-22")
@under_each(smolbatl, "double_knockout")
@proved
def test_double_knockout_winner(rules, life: tuple[int, int], p1_leads: bool):
    """The winner has more life than the loser, or as much and the role that the reading names."""
    assume(life[0] <= 0 and life[1] <= 0)
    leader = P1 if p1_leads else P2
    winner = rules.double_knockout_winner(life, leader)
    if life[0] != life[1]:
        assert life[winner] > life[winner.opponent]
    elif rules.double_knockout == "draw":
        assert winner is None
    else:
        assert winner in (P1, P2)
        assert (winner is leader) == (rules.double_knockout == "leader_wins")


@clause("SB-22")
@under_each(smolbatl, "double_knockout")
@proved
def test_swapping_the_players(rules, first: int, second: int, p1_leads: bool):
    """Swapping the players, and with them the leader, swaps the winner."""
    assume(first <= 0 and second <= 0)
    leader = P1 if p1_leads else P2
    winner = rules.double_knockout_winner((first, second), leader)
    swapped = rules.double_knockout_winner((second, first), leader.opponent)
    assert swapped is (winner and winner.opponent)


@clause("SB-20")
@under_each(smolbatl)
def test_allows(rules):
    """No decision is forbidden: the answer looks at neither the state nor the action."""
    assert rules.allows(object(), object()) is True


class _Answering(smolbatl.Rules):
    """Unlike ``Rules``, it has room for an ``attack`` of the test's own."""


@clause("SB-14", "SB-16")
@under_each(smolbatl)
@proved
def test_damage_taken(rules, p1_takes: bool, p1_leads: bool, swords: int, arrows: int):
    """Whoever leads, a player takes the opposing sword field's attack on their arrow field, plus
    the opposing arrow field's attack on their sword field.
    """
    own = {Field.SWORD: "own sword", Field.ARROW: "own arrow"}
    other = {Field.SWORD: "other sword", Field.ARROW: "other arrow"}
    attacks = {
        (Field.SWORD, "other sword", "own arrow"): swords,
        (Field.ARROW, "other arrow", "own sword"): arrows,
    }
    rules = holding_only(_Answering, attack=lambda *question: attacks[question])
    player, boards = (P1, (own, other)) if p1_takes else (P2, (other, own))
    taken = rules.damage_taken(player, boards, P1 if p1_leads else P2)
    assert taken == swords + arrows


@clause("SB-17")
@under_each(smolbatl)
@proved
def test_next_leader(rules, life: tuple[int, int]):
    """The follower leads the next round, whatever the life."""
    assert rules.next_leader(P1, life) is P2
    assert rules.next_leader(P2, life) is P1


@clause("SB-25")
@under_each(smolbatl)
@proved
def test_round_limit_winner(rules, life: tuple[int, int]):
    """Nobody wins at the round limit, whatever the life."""
    assert rules.round_limit_winner(life) is None
