"""Every way to be illegal in Smol Batl."""

from boardrules._errors import BaseRefusalCode


class RefusalCode(BaseRefusalCode):
    """Why an action is illegal: the ``code`` of a :class:`~boardrules.Refusal`.

    Test the code in a program, and show the refusal's message to a player. Each member equals
    its name in lower case, and never changes. Later releases may add members.

    >>> from boardrules import smolbatl
    >>> refusal = smolbatl.why_illegal(smolbatl.new_game(), smolbatl.Done())
    >>> refusal.code == smolbatl.RefusalCode.DRAW_DUE == "draw_due"
    True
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
        "training is offered only after a reroll, while a promotion or trade is legal; {due}",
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
    HOUSE_RULE = "house_rule", "SB-10", "the house rule {ruling} does not let {die} be {trained}"
