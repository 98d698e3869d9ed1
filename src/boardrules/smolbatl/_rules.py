"""The readings and components of Smol Batl, and the rulings that apply them."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import attrs

from boardrules._core import BaseRules, Cache, Count, Option, Player, Reading, options_of
from boardrules._errors import invalid
from boardrules.smolbatl._model.pieces import Dice, Die, Field, Pieces, shared_die
from boardrules.smolbatl._model.special import Faces, SpecialDice, SpecialDiceByPlayer
from boardrules.smolbatl._rulebook import ending, training
from boardrules.smolbatl._rulebook.battle import forces
from boardrules.smolbatl._ruling_checks import RULINGS


class _WithFaces(BaseRules):
    __slots__ = ("_faces", "_results")
    _faces: Mapping[str, Dice]
    _results: frozenset[Die]
    """Every die with every face that it can roll."""
    _cache: Cache[object, Any]  # Any: each kind of key has its own kind of value.
    _rulings = RULINGS


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules(_WithFaces):
    """The readings and components of one game. ``OPTIONS`` describes each keyword.

    Its methods are the *rulings*. Each answers one question of the rulebook, and the engine gets
    that answer nowhere else. A subclass that overrides one is a set of house rules.

    The source does not give the dice's faces, so the default faces are **assumed**.

    :raises ValidationError: if any value is wrong.
    """

    assignment: Annotated[
        Literal["free", "same_field"],
        Reading(
            "SB-6",
            "Which field may the leader assign?",
            free="any field",
            same_field="only the one that their own die just went to, so the step is skipped if "
            "they placed nothing or, under `forbidden`, if the follower cannot respond there",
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
            "SB-10",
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
            passive="before defense, with or without dice",
            with_dice="before defense, but only while dice in that field show an attacking symbol",
            unblockable="after the dice's attack minus the whole defense is floored at 0",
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
            on_resupply="each round starts in the second phase if and only if a supply is empty "
            "at that moment; `immediately` still applies within a round",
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
            name: tuple(shared_die(name, face) for face in sorted(text.split()))
            for name, text in texts.items()
        }
        object.__setattr__(self, "_faces", faces)
        object.__setattr__(self, "_results", frozenset(sum(faces.values(), ())))
        self._share_cache()

    def may_promote(self, die: Die) -> bool:
        """SB-10: a red or green die on the training ground may be promoted if it shows no cross."""
        return training.may_promote(die, self)

    def promoted(self, die: Die) -> Die:
        """SB-8: a promoted die is turned to a cross, even one that has no such face."""
        return training.promoted(die, self)

    def may_trade(self, die: Die) -> bool:
        """SB-11: a die may be traded if it shows a double.

        A trade also takes a red or green die, an unused token and room for it, whatever this says.
        """
        return training.may_trade(die)

    def attack(self, field: Field, attacking: Pieces, defending: Pieces) -> int:
        """SB-14, SB-15: the damage that a front ``field`` deals through the one that faces it."""
        dice, tokens, defense = forces(field, attacking, defending)
        return self.damage(dice, tokens, defense)

    def tokens_that_count(self, dice: int, tokens: int) -> int:
        """SB-15: how many attacking tokens add 1 each, beside this many attacking symbols."""
        return 0 if self.attack_tokens == "with_dice" and dice == 0 else tokens

    def damage(self, dice: int, tokens: int, defense: int) -> int:
        """SB-16: attack minus defense, at least 0.

        The attack is the attacking symbols on ``dice``, and the attacking ``tokens`` (SB-15).
        """
        bonus = self.tokens_that_count(dice, tokens)
        if self.attack_tokens == "unblockable":
            return max(0, dice - defense) + bonus
        attack = dice + bonus
        return attack - defense if attack > defense else 0

    def life_after_battle(self, life: int, damage: int, dice: tuple[tuple[Die, ...], ...]) -> int:
        """SB-16: a player loses the ``damage`` of both attacks on them, and may go below 0.

        Their own ``dice``, those of each field in board order, play no part in the standard rules.
        """
        return life - damage

    def double_knockout_winner(self, life: tuple[int, int], leader: Player) -> Player | None:
        """SB-22: with both at 0 or less, the one with more life wins.

        On equal life ``double_knockout`` decides; by default it is a draw.
        """
        return ending.double_knockout_winner(life, leader, self)


OPTIONS: tuple[Option, ...] = options_of(Rules)
DEFAULT_RULES = Rules()


def faces_of(rules: Rules) -> Mapping[str, Dice]:
    """Map the name of each die to its six sides, sorted (SB-2)."""
    return rules._faces


def owned_dice(rules: Rules, player: Player) -> tuple[str, ...]:
    """SB-1: the names of all of a player's dice, sorted."""
    special = [die.name for die in rules.special_dice[player]]
    return tuple(sorted(["red"] * rules.red_dice + ["green"] * rules.green_dice + special))
