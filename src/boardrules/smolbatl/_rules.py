"""The readings and components of Smol Batl, and the rulings that apply them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_type_hints

import attrs

from boardrules._core.errors import ValidationError, invalid
from boardrules._core.numbers import whole
from boardrules._core.options import Count, Option, Reading, options_of
from boardrules._core.player import OPPONENT, Player
from boardrules._core.rules import BaseRules
from boardrules._core.rulings import Ruling, a_count, a_player, a_winner, yes_or_no
from boardrules._core.speed import Cache
from boardrules.smolbatl._actions import Action
from boardrules.smolbatl._pieces import (
    ARROW,
    FACING,
    SWORD,
    Color,
    Dice,
    Die,
    Faces,
    Field,
    Pieces,
    SpecialDice,
    SpecialDiceByPlayer,
    as_die,
    crossed,
)


def _the_same_die(answer: Die, rules: "Rules", arguments: Iterable[Die]) -> Die:
    (before,), die = arguments, as_die(answer)
    if die.name != before.name:
        raise ValidationError(f"a promoted die must keep its name, {before.name}")
    if not (die.is_cross or die == before or die in rules._results):
        raise ValidationError("expected a cross, or a face that the die has")
    return die


def _life(answer: object, rules: "Rules", arguments: object) -> int:
    life = whole(answer)
    if life is None or life > rules.life:
        raise ValidationError(f"expected a whole number up to the starting life of {rules.life}")
    return life


RULINGS = {
    "allows": Ruling(("SB-20",), yes_or_no),
    "may_promote": Ruling(("SB-10",), yes_or_no),
    "promoted": Ruling(("SB-8",), _the_same_die),
    "may_trade": Ruling(("SB-11",), yes_or_no),
    "damage_taken": Ruling(("SB-14", "SB-16"), a_count),
    "attack": Ruling(("SB-14", "SB-15", "SB-16"), a_count),
    "damage": Ruling(("SB-15", "SB-16"), a_count),
    "tokens_that_count": Ruling(("SB-15",), a_count),
    "life_after_battle": Ruling(("SB-16",), _life),
    "next_leader": Ruling(("SB-17",), a_player),
    "round_limit_winner": Ruling(("SB-25",), a_winner),
    "double_knockout_winner": Ruling(("SB-22",), a_winner),
}


if TYPE_CHECKING:
    from boardrules.smolbatl._state import State


class _WithFaces(BaseRules):
    __slots__ = ("_faces", "_results")
    _faces: Mapping[str, Dice]
    _results: frozenset[Die]
    """Every die with every face that it can roll."""
    _cache: Cache[object, Any]  # Any: each kind of key has its own kind of value.
    _rulings = RULINGS
    _components_clause = "SB-1"
    _chain = "damage_taken", "attack", "damage", "tokens_that_count"
    if TYPE_CHECKING:
        _types: tuple[State, Action]


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules(_WithFaces):
    r"""The options of a game of Smol Batl, and the rulings that a house rule can override.

    Rules are immutable, and every option is a keyword with a default. A *reading* is an option
    that settles a point which the published rules leave open. A *component* is an option for a
    number or a die. ``OPTIONS`` describes them all as data. The published rules do not give the
    faces of the dice, so the default faces are **assumed**.

    Each method is a *ruling*: one question that the engine asks, and answers nowhere else. A
    *house rule* is a subclass that overrides rulings. Pass an instance of it wherever rules are
    taken. Call ``super()`` for the standard answer, and read options from ``self``. An answer
    must depend only on the arguments and the options, because the engine may remember it or ask
    again. If an override raises, or gives an answer that is not allowed, the call that asked it
    raises :class:`~boardrules.HouseRuleError`.

    To give a house rule options of its own, decorate it with ``@attrs.frozen(kw_only=True)`` and
    declare fields with defaults. To use several house rules, see :func:`~boardrules.combine`.

    In a battle, :meth:`damage_taken` asks :meth:`attack`, which asks :meth:`damage`, which asks
    :meth:`tokens_that_count`. Then :meth:`life_after_battle` takes the total. Override the
    narrowest ruling that can express your rule. An override that skips the next ruling in that
    chain also skips the readings and the other house rules that act there.

    :param assignment: Which field the leader may assign (SB-6). ``"free"`` allows any.
        ``"same_field"`` allows only the field where the leader's own die just went.
    :param blocked_assignment: Whether the leader may assign a field where the follower cannot
        put a die (SB-6). ``"forbidden"`` says no. ``"skip"`` says yes, and the follower loses
        that step.
    :param follower_reroll: Which fields the follower may reroll (SB-9). ``"free"`` allows any
        two. ``"same_fields"`` allows only the two that the leader picked.
    :param promoted_face: What a promoted die shows (SB-8): a ``"cross"``, or under ``"kept"``
        the face that it rolled.
    :param training_window: When a player may promote and trade (SB-10). ``"just_rolled"`` needs
        a roll of the training field. ``"any_round"`` allows it after each of the player's
        rerolls.
    :param special_training: Whether special dice may train (SB-10). ``"none"`` says no.
        ``"promote"`` lets them be promoted, but never traded.
    :param other_moves: Whether training grants another move (SB-12). ``"none"`` says no. Under
        ``"one"`` a player may end their training by moving a die out of a front field.
    :param traded_die: Where a traded die goes (SB-11): back to the ``"supply"``, or under
        ``"removed"`` out of the game.
    :param attack_tokens: How tokens add to an attack (SB-15). ``"passive"`` tokens always
        count, and can be blocked. ``"with_dice"`` tokens count only while a die in their field
        shows an attacking symbol. ``"unblockable"`` tokens always count, and cannot be blocked.
    :param second_phase_start: When dice may first be moved, once a supply runs empty (SB-18):
        in the ``"next_round"``, or ``"immediately"``.
    :param second_phase_end: When the second phase ends (SB-18): ``"never"``, or under
        ``"on_resupply"`` when a round starts with dice in both supplies.
    :param double_knockout: Who wins when both players are knocked out with equal life (SB-22):
        ``"draw"``, ``"leader_wins"`` or ``"follower_wins"``.
    :param life: Each player's life at the start, from 1 to 1000.
    :param slots: How many dice fit in a field, from 1 to 12. As many tokens fit too.
    :param red_dice: How many red dice each player owns, from 0 to 8.
    :param green_dice: How many green dice each player owns, from 0 to 8. Red and green cannot
        both be 0.
    :param tokens: How many tokens of each color each player owns, from 0 to 36.
    :param red_faces: A red die's six faces, with spaces between them. A face is ``x`` for a
        cross, or up to 6 symbols: an ``s`` for each sword and then an ``a`` for each arrow.
    :param green_faces: A green die's six faces, written in the same way.
    :param special_dice: A tuple of up to two :class:`SpecialDie` for p1, and one for p2, as in
        ``((hero,), ())``. Dice with the same name must have the same faces.
    :param round_limit: The round after which the game is cut short with no winner (SB-25).
        ``None`` means no limit.
    :raises ValidationError: If an option has a value that is not allowed.
    :raises HouseRuleError: If a subclass redefines a built-in option, or declares one of its own
        that is no ``int``, ``bool`` or ``Literal`` of strings with a default.

    >>> from boardrules import smolbatl
    >>> class Capped(smolbatl.Rules):
    ...     def damage(self, dice, tokens, defense):
    ...         return min(3, super().damage(dice, tokens, defense))
    >>> position = "step: battle\np1 sword: red:ss red:ss red:s"
    >>> smolbatl.parse_position(position, smolbatl.Rules(life=10)).life
    (10, 5)
    >>> smolbatl.parse_position(position, Capped(life=10)).life
    (10, 7)
    """

    assignment: Annotated[
        Literal["free", "same_field"],
        Reading(
            "SB-6",
            "Which field may the leader assign?",
            free="any field",
            same_field="only the field where the leader's own die just went; the leader assigns "
            "nothing if they placed or moved no die, or if the follower cannot respond there and "
            "`blocked_assignment` is `forbidden`",
            evidence='The leader "also determines" the field: by a choice, or by the placement '
            "itself.",
        ),
    ] = "free"
    blocked_assignment: Annotated[
        Literal["forbidden", "skip"],
        Reading(
            "SB-6",
            "May the leader name a field where the follower cannot respond?",
            forbidden="no",
            skip="yes, and the response is lost",
            evidence="The source is silent. The follower is said to place a die, so the default "
            "makes sure they can.",
        ),
    ] = "forbidden"
    follower_reroll: Annotated[
        Literal["free", "same_fields"],
        Reading(
            "SB-9",
            "Which fields may the follower reroll?",
            free="any two",
            same_fields="only the pair that the leader picked",
            evidence='"The same procedure". Dictating is stated for placement alone.',
        ),
    ] = "free"
    promoted_face: Annotated[
        Literal["cross", "kept"],
        Reading(
            "SB-8",
            "What does a promoted die show?",
            cross="a cross",
            kept="the face that it rolled",
            evidence="Each die placed or moved turns to a cross, and promotion is called a move. "
            "Keeping the face would reward training more, and may be what was meant.",
        ),
    ] = "cross"
    training_window: Annotated[
        Literal["just_rolled", "any_round"],
        Reading(
            "SB-10",  # SB-11 follows it too.
            "When may a die be promoted or traded?",
            just_rolled="only after the training ground was rolled",
            any_round="after each of the player's rerolls, whichever fields it covered, even "
            "empty ones",
            evidence='The source says "immediately".',
        ),
    ] = "just_rolled"
    special_training: Annotated[
        Literal["none", "promote"],
        Reading(
            "SB-10",
            "May special dice train?",
            none="no",
            promote="they may be promoted, never traded",
            evidence="The training rule names red and green dice.",
        ),
    ] = "none"
    other_moves: Annotated[
        Literal["none", "one"],
        Reading(
            "SB-12",
            "May a player move a die after the reroll, apart from promoting it?",
            none="no",
            one="in place of `done`, the player may end their training by moving one die from a "
            "front field to another field with room; any die will do, in either phase, whichever "
            "fields were rolled, and it is turned to a cross",
            evidence='After the reroll a player may move dice "if possible", and promotion is only '
            'the example. The default takes "possible" to mean what other rules allow. The limit '
            "of one is ours: it keeps a turn finite.",
        ),
    ] = "none"
    traded_die: Annotated[
        Literal["supply", "removed"],
        Reading(
            "SB-11",
            "Where does a traded die go?",
            supply="back to the supply",
            removed="out of the game",
            evidence="It is removed from the *board*; there are 6 tokens for 4 dice of a color; "
            "and the second phase expects unequal supplies though both players place one die a "
            "round.",
        ),
    ] = "supply"
    attack_tokens: Annotated[
        Literal["passive", "with_dice", "unblockable"],
        Reading(
            "SB-15",
            "How do tokens add to an attack?",
            passive="they always count, and can be blocked",
            with_dice="they count only while a die in their field shows an attacking symbol, and "
            "can be blocked",
            unblockable="they always count, and cannot be blocked; the defense blocks only the "
            "dice",
            evidence='The source says both "a passive bonus" and "+1 to damage".',
        ),
    ] = "passive"
    second_phase_start: Annotated[
        Literal["next_round", "immediately"],
        Reading(
            "SB-18",
            "When does the second phase begin?",
            next_round="with the round after a supply runs empty",
            immediately="with the placement that empties a supply, so the follower may move in "
            "that round",
            evidence="The evidence is weak either way.",
        ),
    ] = "next_round"
    second_phase_end: Annotated[
        Literal["never", "on_resupply"],
        Reading(
            "SB-18",
            "Does the second phase end?",
            never="no",
            on_resupply="yes, when a round starts with dice in both supplies; it begins when a "
            "round starts with an empty supply, or mid-round if `second_phase_start` is "
            "`immediately`",
            evidence="It is called a phase, no return is described, and its third rule covers "
            "unused dice.",
        ),
    ] = "never"
    double_knockout: Annotated[
        Literal["draw", "leader_wins", "follower_wins"],
        Reading(
            "SB-22",
            "Who wins when both players fall to the same life?",
            draw="nobody",
            leader_wins="that round's leader",
            follower_wins="that round's follower",
            evidence="The source does not cover equal life.",
        ),
    ] = "draw"
    life: Annotated[int, Count("SB-1", "Each player's life at the start.", 1, 1000)] = 20
    slots: Annotated[int, Count("SB-1", "The slots in each field.", 1, 12)] = 6
    red_dice: Annotated[int, Count("SB-1", "Each player's red dice.", 0, 8)] = 4
    green_dice: Annotated[
        int, Count("SB-1", "Each player's green dice. With the red ones, at least 1.", 0, 8)
    ] = 4
    tokens: Annotated[int, Count("SB-1", "Each player's tokens of each color.", 0, 36)] = 6
    red_faces: Annotated[str, Faces("SB-2", "A red die's six faces. The default is assumed.")] = (
        "x x s s s ss"
    )
    green_faces: Annotated[
        str, Faces("SB-2", "A green die's six faces. The default is assumed.")
    ] = "x x a a a aa"
    special_dice: Annotated[
        SpecialDice,
        SpecialDiceByPlayer(
            "SB-1",
            "Up to 2 special dice for each player; one name means one set of faces. In text, "
            "`p1_special` or `p2_special` gives one die: its name, then its six faces.",
        ),
    ] = ((), ())
    round_limit: Annotated[
        int | None, Count("SB-25", "The round after which the game is cut short.", 1, None)
    ] = None

    def __attrs_post_init__(self) -> None:
        self._check_options()
        if self.red_dice + self.green_dice == 0:
            raise invalid("no_dice", "red_dice and green_dice cannot both be 0", path="red_dice")
        special = {die.name: die.faces for dice in self.special_dice for die in dice}
        texts = {"red": self.red_faces, "green": self.green_faces, **special}
        faces = {
            name: tuple(as_die(Die(name, face)) for face in sorted(text.split()))
            for name, text in texts.items()
        }
        object.__setattr__(self, "_faces", faces)
        object.__setattr__(self, "_results", frozenset(sum(faces.values(), ())))
        self._share_cache()

    def _ask_the_chain(self) -> None:
        dice = Die("green", "a"), Die("red", "ss")
        piles = Pieces(), Pieces(dice[:1]), Pieces(dice[1:]), Pieces(dice, tuple(Color))
        for own, other, player, leader in product(piles, piles, Player, Player):
            boards = dict.fromkeys(Field, own), dict.fromkeys(Field, other)
            self.damage_taken(player, boards, leader)

    def allows(self, state: "State", action: Action) -> bool:
        """Say whether a decision that the other rules offer may be taken (SB-20).

        The engine asks about each such decision whenever it lists them. It never asks about a
        roll, ``done`` or a concession. An override must not list or play actions itself. A
        forbidden action is refused with the code ``house_rule``.

        If it forbids every decision, the step is skipped. A reroll cannot be skipped, so there the
        engine raises :class:`~boardrules.HouseRuleError`. The leader may assign a field in which
        this forbids every response, and the response is then lost.

        :param state: The state in which the player must decide.
        :param action: The decision.
        :returns: ``True`` or ``False``. The standard answer is ``True``.

        >>> from boardrules import smolbatl
        >>> class NoTrades(smolbatl.Rules):
        ...     def allows(self, state, action):
        ...         return not isinstance(action, smolbatl.Trade)
        >>> state = smolbatl.parse_position("step: train\\np1 training: red:ss", NoTrades())
        >>> print(*smolbatl.legal_actions(state), sep=", ")
        promote red:ss sword, promote red:ss arrow, done
        """
        return True

    def may_promote(self, die: Die) -> bool:
        """Say whether a die may be promoted from the training field to a front field (SB-10).

        The engine asks about the dice in the training field when their owner may train. A
        promotion also needs room in a front field, whatever the answer.

        :param die: The die, with the face that it shows. It may be a special die.
        :returns: ``True`` or ``False``. The standard answer is ``True`` for a red or green die
            that shows no cross. ``special_training="promote"`` extends that to special dice.

        >>> from boardrules import smolbatl
        >>> class DoublesOnly(smolbatl.Rules):
        ...     def may_promote(self, die):
        ...         return die.is_double and super().may_promote(die)
        >>> die = smolbatl.Die("red", "s")
        >>> smolbatl.Rules().may_promote(die), DoublesOnly().may_promote(die)
        (True, False)
        """
        trains = not die.is_special or self.special_training == "promote"
        return trains and not die.is_cross

    def promoted(self, die: Die) -> Die:
        """Say what a die shows once it is promoted (SB-8).

        The engine asks when a :class:`Promote` is played.

        :param die: The die as it lay in the training field.
        :returns: A die of the same name, which shows a cross or one of its own faces. The
            standard answer shows a cross, even if the die has none. Under
            ``promoted_face="kept"`` it is ``die`` unchanged.

        >>> from boardrules import smolbatl
        >>> class DoublesStay(smolbatl.Rules):
        ...     def promoted(self, die):
        ...         return die if die.is_double else super().promoted(die)
        >>> die = smolbatl.Die("red", "ss")
        >>> print(smolbatl.Rules().promoted(die), DoublesStay().promoted(die))
        red:x red:ss
        """
        return die if self.promoted_face == "kept" else crossed(die.name)

    def may_trade(self, die: Die) -> bool:
        r"""Say whether a die may be traded for a token (SB-11).

        The engine asks about the red and green dice in the training field when their owner may
        train. A special die is never traded. A trade also needs an unused token and room for
        it, whatever the answer.

        :param die: The die, with the face that it shows.
        :returns: ``True`` or ``False``. The standard answer is ``True`` for a double, which is
            a face with two symbols or more.

        >>> from boardrules import smolbatl
        >>> class EasyTrades(smolbatl.Rules):
        ...     def may_trade(self, die):
        ...         return not die.is_cross
        >>> state = smolbatl.parse_position("step: train\np1 training: red:s", EasyTrades())
        >>> smolbatl.parse_action("trade red:s sword") in smolbatl.legal_actions(state)
        True
        """
        return die.is_double  # SB-11

    def damage_taken(
        self, player: Player, boards: Sequence[Mapping[Field, Pieces]], leader: Player
    ) -> int:
        """Say how much damage a player takes in a whole battle (SB-14, SB-16).

        Override this where one front field's attack depends on more than the field that it faces.
        Events and drawings still show two attacks, which add up to this answer. If both attacks
        deal damage, the sword field's attack is the first to be adjusted.

        :param player: The player who takes the damage.
        :param boards: The boards of p1 and p2. ``boards[player][field]`` is what lies in a field.
        :param leader: The player who leads this round.
        :returns: A whole number from 0 up. The standard answer adds up :meth:`attack` for the
            opponent's two front fields.

        >>> from boardrules import smolbatl
        >>> class OnlyTheLeaderHits(smolbatl.Rules):
        ...     def damage_taken(self, player, boards, leader):
        ...         return 0 if player == leader else super().damage_taken(player, boards, leader)
        >>> position = "step: battle\\np1 sword: red:s\\np2 sword: red:ss"
        >>> smolbatl.parse_position(position, OnlyTheLeaderHits()).life
        (20, 19)
        """
        # SB-14: each front field attacks through the one that faces it.
        own, other = boards[player], boards[OPPONENT[player]]
        swords = self.attack(SWORD, other[SWORD], own[FACING[SWORD]])
        arrows = self.attack(ARROW, other[ARROW], own[FACING[ARROW]])
        return swords + arrows

    def attack(self, field: Field, attacking: Pieces, defending: Pieces) -> int:
        r"""Say how much damage a front field deals through the field that faces it (SB-14, SB-15).

        The engine asks four times in a battle, once for each front field of each player.
        Override this to change which pieces attack or block. To change only the arithmetic,
        override :meth:`damage`.

        :param field: The attacking field, sword or arrow.
        :param attacking: What lies in that field.
        :param defending: What lies in the opponent's facing field. Sword and arrow face each
            other.
        :returns: A whole number from 0 up. The standard answer counts the symbols and tokens
            that match ``field`` on each side, and passes them to :meth:`damage`.

        >>> from boardrules import smolbatl
        >>> class PiercingArrows(smolbatl.Rules):
        ...     def attack(self, field, attacking, defending):
        ...         if field == smolbatl.Field.ARROW:
        ...             defending = smolbatl.Pieces()
        ...         return super().attack(field, attacking, defending)
        >>> position = "step: battle\np1 arrow: green:aa\np2 sword: green:aa"
        >>> smolbatl.parse_position(position, PiercingArrows()).life
        (20, 18)
        """
        dice, tokens, defense = forces(field, attacking, defending)
        return self.damage(dice, tokens, defense)

    def tokens_that_count(self, dice: int, tokens: int) -> int:
        """Say how much a field's attacking tokens add to its attack (SB-15).

        The standard :meth:`damage` asks this for each attack. Tokens that defend are not
        affected.

        :param dice: How many attacking symbols the field's dice show.
        :param tokens: How many attacking tokens it holds: red in the sword field, green in the
            arrow field.
        :returns: A whole number from 0 up, which may exceed ``tokens``. The standard answer is
            ``tokens``. Under ``attack_tokens="with_dice"`` it is 0 when ``dice`` is 0.

        >>> from boardrules import smolbatl
        >>> class OneTokenPerSymbol(smolbatl.Rules):
        ...     def tokens_that_count(self, dice, tokens):
        ...         return min(dice, tokens)
        >>> smolbatl.Rules().damage(1, 3, 0), OneTokenPerSymbol().damage(1, 3, 0)
        (4, 2)
        """
        return 0 if self.attack_tokens == "with_dice" and dice == 0 else tokens

    def damage(self, dice: int, tokens: int, defense: int) -> int:
        """Say how much damage an attack of this strength deals against this defense (SB-16).

        The standard :meth:`attack` asks this for each front field, even an empty one.

        :param dice: How many attacking symbols the field's dice show.
        :param tokens: How many attacking tokens it holds, before :meth:`tokens_that_count` is
            asked.
        :param defense: How many symbols and tokens in the facing field can block the attack.
        :returns: A whole number from 0 up. The standard answer is ``dice`` plus the tokens that
            count, minus ``defense``, and at least 0. Under ``attack_tokens="unblockable"`` the
            defense blocks only the dice.

        >>> from boardrules import smolbatl
        >>> class AlwaysHurts(smolbatl.Rules):
        ...     def damage(self, dice, tokens, defense):
        ...         return max(1 if dice else 0, super().damage(dice, tokens, defense))
        >>> smolbatl.Rules().damage(2, 0, 5), AlwaysHurts().damage(2, 0, 5)
        (0, 1)
        """
        bonus = self.tokens_that_count(dice, tokens)
        if self.attack_tokens == "unblockable":
            return max(0, dice - defense) + bonus
        attack = dice + bonus
        return attack - defense if attack > defense else 0

    def life_after_battle(self, life: int, damage: int, dice: tuple[tuple[Die, ...], ...]) -> int:
        r"""Say how much life a player has after a battle (SB-16).

        The engine asks for each player in every battle, even one that deals no damage. Override
        this for armor or healing.

        :param life: The player's life before the battle.
        :param damage: The player's :meth:`damage_taken` in this battle.
        :param dice: The player's own dice: a tuple each for the sword, arrow and training
            fields. The standard answer ignores them.
        :returns: A whole number up to the starting life, ``self.life``. At 0 or less the player
            is knocked out. The standard answer is ``life - damage``.

        >>> from boardrules import smolbatl
        >>> class Healing(smolbatl.Rules):
        ...     def life_after_battle(self, life, damage, dice):
        ...         sword, arrow, training = dice
        ...         return min(self.life, life - damage + len(training))
        >>> position = "step: battle\np1 life: 5\np1 training: red:x green:x"
        >>> smolbatl.parse_position(position, Healing()).life
        (7, 20)
        """
        return life - damage

    def next_leader(self, leader: Player, life: tuple[int, int]) -> Player:
        """Say who leads the next round (SB-17).

        :param leader: The player who led the round that has just ended.
        :param life: The life of p1 and p2 after its battle.
        :returns: A player. The standard answer is the one who did not lead.

        >>> from boardrules import Player, smolbatl
        >>> class WeakerLeads(smolbatl.Rules):
        ...     def next_leader(self, leader, life):
        ...         return leader if life[leader] < life[leader.opponent] else leader.opponent
        >>> print(smolbatl.parse_position("step: battle\\np1 life: 5", WeakerLeads()).leader)
        p1
        """
        return OPPONENT[leader]

    def round_limit_winner(self, life: tuple[int, int]) -> Player | None:
        """Say who wins if the last round that ``round_limit`` allows ends nothing (SB-25).

        The default rules have no ``round_limit``, and the engine then never asks.

        :param life: The life of p1 and p2 after that round's battle. Both are above 0.
        :returns: A player, or ``None`` if the game is cut short. The standard answer is ``None``.

        >>> from boardrules import Player, smolbatl
        >>> class HolderWins(smolbatl.Rules):
        ...     def round_limit_winner(self, life):
        ...         return Player.P1
        >>> print(smolbatl.parse_position("step: battle", HolderWins(round_limit=1)).outcome)
        p1 wins by round limit
        """
        return None

    def double_knockout_winner(self, life: tuple[int, int], leader: Player) -> Player | None:
        """Say who wins when a battle leaves both players at 0 life or less (SB-22).

        :param life: The life of p1 and of p2 after the battle.
        :param leader: The player who led that round.
        :returns: A player, or ``None`` for a draw. The standard answer is the player with more
            life. On equal life the reading ``double_knockout`` decides, and its default is a
            draw.

        >>> from boardrules import Player, smolbatl
        >>> winner = smolbatl.Rules().double_knockout_winner
        >>> print(*(winner(life, Player.P1) for life in [(0, -1), (-3, -1), (-2, -2)]))
        p1 p2 None
        """
        p1_life, p2_life = life
        # SB-22: more life wins. So 0 beats -1, and -1 beats -3.
        if p1_life > p2_life:
            return Player.P1
        if p2_life > p1_life:
            return Player.P2
        # Equal life is a draw, unless the reading names a winner.
        if self.double_knockout == "leader_wins":
            return leader
        if self.double_knockout == "follower_wins":
            return leader.opponent
        return None


# So that help() shows each option's plain type, without the private object that describes it.
Rules.__init__.__annotations__ = get_type_hints(Rules.__init__)

OPTIONS: tuple[Option, ...] = options_of(Rules)
DEFAULT_RULES = Rules()


def forces(field: Field, attacking: Pieces, defending: Pieces) -> tuple[int, int, int]:
    """Count a front field's attacking symbols and tokens, and the defense that faces them.

    SB-14: symbols that match their own field attack, and the same symbols in the facing field
    block them. SB-15: a red token counts on the side of swords, and a green one of arrows.
    """
    if field == SWORD:
        return attacking.swords, attacking.red_tokens, defending.swords + defending.red_tokens
    return attacking.arrows, attacking.green_tokens, defending.arrows + defending.green_tokens


def faces_of(rules: Rules) -> Mapping[str, Dice]:
    """Map the name of each die to its six sides, sorted (SB-2)."""
    return rules._faces


def owned_dice(rules: Rules, player: Player) -> tuple[str, ...]:
    """SB-1: the names of all of a player's dice, sorted."""
    special = [die.name for die in rules.special_dice[player]]
    return tuple(sorted(["red"] * rules.red_dice + ["green"] * rules.green_dice + special))
