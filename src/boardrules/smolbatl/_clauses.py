"""The numbered rules of Smol Batl, and the endings and refusals that cite them."""

from enum import StrEnum

from boardrules._core.errors import BaseRefusalCode
from boardrules._core.game import Clause

CLAUSES: tuple[Clause, ...] = (
    Clause(
        "SB-1",
        "Components",
        "text",
        "Each player has 20 life; 4 red dice, 4 green dice and up to 2 special dice; 6 red and 6 "
        "green tokens; and a board of three fields (`sword`, `arrow`, `training`) with 6 slots "
        "each. `sword` and `arrow` are the front fields. The supply is a player's unused dice; "
        "*tokens are no part of it*.",
    ),
    Clause(
        "SB-2",
        "Faces",
        "ours",
        "A face shows a number of swords and a number of arrows, each worth 1. A cross shows "
        "none, and a double is any face with two or more. By default red dice show only swords "
        "and green dice only arrows.",
    ),
    Clause(
        "SB-3",
        "The first leader",
        "text",
        "A fair draw picks the first leader.",
    ),
    Clause(
        "SB-4",
        "Boards and slots",
        "ours",
        "A player acts only on their own board. A slot holds at most one die and one token, so a "
        "field holds up to 6 of each. Which slot a piece is in never changes a result, and like "
        "dice are interchangeable.",
    ),
    Clause(
        "SB-5",
        "Place",
        "text",
        "The leader puts any die from their supply in any field with room for a die. A token "
        "takes no room from dice.",
    )._using("SB-1", "SB-4", "SB-8"),
    Clause(
        "SB-6",
        "Assign",
        "text",
        "The leader names a field, *one in which the follower can respond*.",
        ("assignment", "blocked_assignment"),
    ),
    Clause(
        "SB-7",
        "Respond",
        "text",
        "The follower puts a die of their choice from their supply in that field.",
    )._using("SB-1", "SB-4", "SB-8"),
    Clause(
        "SB-8",
        "Turning to a cross",
        "text",
        "Every die that is placed, moved or promoted is turned to a cross, *even one that has no "
        "such face*.",
        ("promoted_face",),
    ),
    Clause(
        "SB-9",
        "Reroll",
        "text",
        "The player picks exactly two of their three fields, empty ones allowed, and rolls all "
        "dice in them. Other dice keep their faces. The leader rerolls and trains first, then the"
        " follower does both.",
        ("follower_reroll",),
    )._using("SB-2"),
    Clause(
        "SB-10",
        "Train: promote",
        "text",
        "After the roll of SB-9 the player may move any red or green die that was just rolled on "
        "the training ground, and shows no cross, to either front field with room.",
        ("training_window", "special_training"),
    )._using("SB-8", "SB-12"),
    Clause(
        "SB-11",
        "Train: trade",
        "text",
        "If a red or green die that was just rolled on the training ground shows a double, the "
        "player may instead take it off the board, *back to their supply*, and put one of their "
        "unused tokens of its color in any field with room for a token. *Without such a token "
        "there is no trade.*",
        ("training_window", "traded_die"),
    )._using("SB-12", "SB-13"),
    Clause(
        "SB-12",
        "Training at will",
        "reading",
        "A player promotes and trades any number of dice, one at a time, or none. Training grants"
        " no other move.",
        ("other_moves",),
    ),
    Clause(
        "SB-13",
        "Tokens and slots",
        "text",
        "A token takes an empty slot of its field, or goes under a die when the field has none. "
        "*It stays for the game and counts whether covered or not,* so this shows only in the "
        "slot layout that is drawn.",
    ),
    Clause(
        "SB-14",
        "Battle",
        "text",
        "Each sword field faces the other player's arrow field. Symbols that match their own "
        "field attack; the other symbols defend. So swords in the sword field are blocked by "
        "swords in the facing arrow field, and arrows likewise.",
    ),
    Clause(
        "SB-15",
        "Token bonuses",
        "text",
        "A red token in the sword field, or a green one in the arrow field, adds 1 to the attack."
        " A token in the other front field adds 1 to the defense, *always*. *Nothing on the "
        "training ground attacks or defends, since it faces no field.*",
        ("attack_tokens",),
    ),
    Clause(
        "SB-16",
        "Damage",
        "text",
        "Each of the four attacks deals attack minus defense, at least 0. Spare defense is lost. "
        "All four land together, life may go below 0, *and no die is spent*.",
    )._using("SB-14"),
    Clause(
        "SB-17",
        "Switching roles",
        "text",
        "After the battle the round ends and the roles switch.",
    ),
    Clause(
        "SB-18",
        "The second phase",
        "text",
        "The second phase begins for both players *with the round after* either supply first runs "
        "empty, *even if a trade has refilled it since, and lasts*.",
        ("second_phase_start", "second_phase_end"),
    ),
    Clause(
        "SB-19",
        "Moving dice",
        "text",
        "In the second phase the leader must either move one of their dice to another field with "
        "room, or place one from the supply (SB-5). The follower must either move one of their "
        "dice from another field to the assigned field, or place one there (SB-7).",
    )._using("SB-8"),
    Clause(
        "SB-20",
        "Skipped steps",
        "ours",
        "A place, assign or respond step with no legal action is skipped, and without an "
        "assignment there is no response. A step with one legal action is still asked. A roll of "
        "no dice is skipped. Training is asked only while a promotion, a trade or SB-12's move is "
        "legal, and `done` ends it early.",
    ),
    Clause(
        "SB-21",
        "Knockout",
        "text",
        "After the battle, a player at 0 life or less loses.",
    ),
    Clause(
        "SB-22",
        "Double knockout",
        "text",
        "If both players are at 0 life or less, the one with more life wins (0 beats -1, -1 beats"
        " -3). *Equal life is a draw.*",
        ("double_knockout",),
    ),
    Clause(
        "SB-23",
        "Conceding",
        "text",
        "Either player may concede, *at any moment before the end, also out of turn or before a "
        "roll*. The other wins. *A forfeit is a concession that a referee declares, as when a "
        "player's time runs out.*",
    ),
    Clause(
        "SB-24",
        "Stalemate",
        "ours",
        "If a battle deals no damage and neither player has a die left, on the board or in "
        "supply, nothing can change any more: a draw by stalemate. Only `traded_die=removed` gets"
        " here.",
    ),
    Clause(
        "SB-25",
        "The round limit",
        "ours",
        "Unlike Smalte, this game need not end: players can stall, and some settings (few slots, "
        "removed dice) reach positions where no damage is ever possible, which the engine does "
        "not detect. Automated play therefore sets `round_limit`. If `round_limit` is set and the"
        " battle of that round ends nothing by SB-21 to SB-24, the game stops with no winner. "
        "That is reported as cut short, never as a draw.",
    ),
)


class RefusalCode(BaseRefusalCode):
    """Why an action is illegal: the ``code`` of a :class:`~boardrules.Refusal`.

    Test the code in a program, and show the refusal's message to a player. Each member equals
    its name in lower case, and never changes. Later releases may add members.
    """

    NOT_AN_ACTION = (
        "not_an_action",
        "SB-4",
        "{thing} is not a Smol Batl action; get one from legal_actions or parse_action",
    )
    GAME_OVER = "game_over", "SB-21", "the game is over: {outcome}"

    # The action belongs to another step.
    DRAW_DUE = (
        "draw_due",
        "SB-3",
        "a roll for the first leader is due: enter the result, as in 'start p1'",
    )
    ROLL_DUE = (
        "roll_due",
        "SB-9",
        "{player} must roll first: enter the result, as in '{example}'",
    )
    ALREADY_STARTED = "already_started", "SB-3", "the first leader is already drawn; {due}"
    NO_ROLL_DUE = "no_roll_due", "SB-9", "no roll is due; {due}"
    NO_TRAINING = (
        "no_training",
        "SB-20",
        "training is offered only after a reroll, while something is legal beside 'done'; {due}",
    )
    MUST_PLACE = "must_place", "SB-5", "{due}"
    MUST_ASSIGN = "must_assign", "SB-6", "{due}"
    MUST_RESPOND = "must_respond", "SB-7", "{due}"
    MUST_REROLL = "must_reroll", "SB-9", "{due}"
    MUST_TRAIN = "must_train", "SB-12", "{due}"

    # Placing, moving and assigning.
    UNKNOWN_DIE = "unknown_die", "SB-1", "{player} owns no die named {name}{hint}"
    NOT_IN_SUPPLY = "not_in_supply", "SB-5", "{player} has no {name} die in the supply"
    NOT_IN_FIELD = "not_in_field", "SB-4", "{player} has no {die} in the {field} field"
    FIELD_FULL = "field_full", "SB-4", "{player}'s {field} field has no room for a die"
    WRONG_FIELD = (
        "wrong_field",
        "SB-7",
        "{player} must put a die in the {field} field, which the leader assigned",
    )
    FIRST_PHASE = (
        "first_phase",
        "SB-19",
        "dice move only in the second phase; {player} must place a die from the supply",
    )
    MOVE_IN_PLACE = "move_in_place", "SB-19", "a die must move to another field"
    ASSIGNMENT_BOUND = (
        "assignment_bound",
        "SB-6",
        "{player} can assign only the {field} field, where their own die went",
    )
    ASSIGNMENT_BLOCKED = (
        "assignment_blocked",
        "SB-6",
        "{player} cannot put a die in the {field} field; assign another field",
    )

    # Rolling.
    FIELD_PICKED_TWICE = "field_picked_twice", "SB-9", "a reroll picks two different fields"
    REROLL_BOUND = "reroll_bound", "SB-9", "{player} must pick {fields}, as the leader did"
    FIELD_NOT_PICKED = "field_not_picked", "SB-9", "{player} picked {fields}, not {field}"
    WRONG_DICE = (
        "wrong_dice",
        "SB-9",
        "the roll must give a face for each die in {player}'s {field} field: {dice}",
    )
    NO_SUCH_FACE = "no_such_face", "SB-2", "a {name} die shows {faces}, never {face}"

    # Training.
    SPECIAL_PROMOTED = "special_promoted", "SB-10", "only red and green dice can be promoted"
    CROSS_PROMOTED = "cross_promoted", "SB-10", "a die that shows a cross cannot be promoted"
    NOT_FRONT_FIELD = (
        "not_front_field",
        "SB-10",
        "a promoted die must go to the sword or arrow field",
    )
    SPECIAL_TRADED = "special_traded", "SB-11", "only red and green dice can be traded"
    NOT_A_DOUBLE = (
        "not_a_double",
        "SB-11",
        "a trade needs two symbols or more, and {die} shows fewer",
    )
    NO_SPARE_TOKEN = "no_spare_token", "SB-11", "{player} has no unused {color} token"
    TOKENS_FULL = "tokens_full", "SB-4", "{player}'s {field} field has no room for a token"
    NO_OTHER_MOVE = (
        "no_other_move",
        "SB-12",
        "after a reroll a die moves only by promotion; the reading other_moves=one allows a move",
    )
    NOT_FROM_FRONT = (
        "not_from_front",
        "SB-12",
        "only a die in the sword or arrow field can make this move",
    )
    HOUSE_RULE = "house_rule", "SB-10", "the house rule {ruling} does not let {die} be {trained}"


class Reason(StrEnum):
    """Why a game of Smol Batl ended: the ``reason`` of an :class:`~boardrules.Outcome`."""

    KNOCKOUT = "knockout"
    """One player is out of life (SB-21)."""
    DOUBLE_KNOCKOUT = "double_knockout"
    """Both players are out of life, whether or not it is a draw (SB-22)."""
    CONCESSION = "concession"
    """A player gave up (SB-23)."""
    FORFEIT = "forfeit"
    """A referee ended the game against a player (SB-23)."""
    STALEMATE = "stalemate"
    """Nothing can change any more (SB-24)."""
    ROUND_LIMIT = "round_limit"
    """The game was cut short (SB-25)."""
