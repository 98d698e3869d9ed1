"""Smol Batl explained to a newcomer, under the rules in force."""

from boardrules._core import PLAYERS, Explanation, Paragraph, Voice, house_rule, rules_or
from boardrules._language import Message, in_a_row, message
from boardrules.smolbatl._model.pieces import named
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, faces_of, owned_dice


def how_to_play(rules: Rules | None = None, *, voice: Voice = Voice()) -> tuple[Explanation, ...]:
    """Teach the whole game in a few short paragraphs.

    :func:`explain` covers only the current step. ``CLAUSES`` holds the exact rules.

    :param rules: The rules to teach. ``None`` means the defaults.
    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :returns: An :class:`~boardrules.Explanation` for each paragraph, with the goal first.
    :raises ValidationError: If ``rules`` is not this game's :class:`Rules`.

    >>> from boardrules import smolbatl
    >>> goal, *others = smolbatl.how_to_play()
    >>> goal.clauses
    ('SB-21', 'SB-22')
    """
    rules = rules_or(rules, DEFAULT_RULES)
    paragraphs = (
        Paragraph(_goal(rules), "SB-21 SB-22"),
        Paragraph(_dice(rules), "SB-1 SB-2"),
        Paragraph(_round(rules), "SB-5 SB-6 SB-7 SB-9 SB-17"),
        Paragraph(_battle(rules), "SB-14 SB-15 SB-16"),
        Paragraph(_pennants(), "SB-15"),
        Paragraph([_window(rules), promoting(rules), trading(rules)], "SB-10 SB-11"),
        Paragraph([_second_phase(rules)], "SB-18 SB-19"),
    )
    return tuple(paragraph.told(voice) for paragraph in paragraphs)


def _goal(rules: Rules) -> list[Message | None]:
    if ruling := house_rule(rules, "double_knockout_winner"):
        both = message(
            "If both fall at once, the house rule {ruling} says who wins.", ruling=ruling
        )
        level = None
    else:
        both = message("If both fall at once, whoever has more life wins.")
        level = {
            "draw": None,
            "leader_wins": message("With equal life, that round's leader wins."),
            "follower_wins": message("With equal life, that round's follower wins."),
        }[rules.double_knockout]
    limit = message("The game stops after round {limit}.", limit=rules.round_limit)
    goal = message("Bring your opponent's life from {life} down to 0.", life=rules.life)
    return [goal, both, level, limit if rules.round_limit else None]


def _dice(rules: Rules) -> list[Message]:
    owned = {name for player in PLAYERS for name in owned_dice(rules, player)}
    kinds = (
        message(
            "{name} shows {faces}", name=named(name), faces=" ".join(side.face for side in sides)
        )
        for name, sides in faces_of(rules).items()
        if name in owned
    )
    return [
        message("You have three fields for dice: sword, arrow and training."),
        message("On a die, s is a sword, a is an arrow, and x is a cross, which does nothing."),
        message("The six faces: {kinds}.", kinds=in_a_row(kinds)),
        *(
            message("Only {player} has {name}.", player=player, name=named(die.name))
            for player in PLAYERS
            for die in rules.special_dice[player]
            if die.name not in owned_dice(rules, player.opponent)
        ),
    ]


def _round(rules: Rules) -> list[Message | None]:
    if rules.assignment == "free":
        placing = message(
            "Each round, the leader places a die, and names the field where the follower must "
            "place one."
        )
    else:
        placing = message(
            "Each round, the leader places a die, and the follower must place one in the field of "
            "the same name."
        )
    if rules.follower_reroll == "free":
        rolling = message("Then each, the leader first, rerolls two of their three fields.")
    else:
        rolling = message(
            "Then the leader rerolls two of their three fields, and the follower the same two."
        )
    lost = message("If no die can go there, that response is lost.")
    skipping = lost if rules.blocked_assignment == "skip" else None
    return [placing, skipping, rolling, message("A battle follows, and the roles switch.")]


def _battle(rules: Rules) -> list[Message | None]:
    facing = message("In the battle, each sword field faces the opponent's arrow field.")
    if ruling := house_rule(rules, "attack", "damage", "tokens_that_count"):
        parts = [message("The house rule {ruling} says what damage each deals.", ruling=ruling)]
    else:
        tokens = {
            "passive": message("A red token counts as a sword, and a green one as an arrow."),
            "with_dice": message(
                "A red token counts as a sword and a green one as an arrow, but attacks only "
                "beside a die that does."
            ),
            "unblockable": message(
                "A red token counts as a sword and a green one as an arrow, and cannot be blocked."
            ),
        }
        blows = message(
            "Swords attack from the sword field, and swords in the facing field block them; arrows "
            "likewise. Each that gets through deals 1 damage."
        )
        parts = [blows, tokens[rules.attack_tokens]] if rules.tokens else [blows]
    if ruling := house_rule(rules, "life_after_battle"):
        return [
            facing,
            *parts,
            message("The house rule {ruling} says what life is left.", ruling=ruling),
        ]
    return [facing, *parts, message("Damage costs life, and no die is spent.")]


def _pennants() -> list[Message]:
    return [
        message(
            "In the picture, the four pennants between the boards are the four attacks, as if the "
            "battle were fought now."
        ),
        message(
            "Each points at the field that it attacks. Its large number is the damage, and the "
            "sum below is the attack minus what is blocked."
        ),
    ]


def _window(rules: Rules) -> Message:
    if rules.training_window == "just_rolled":
        return message("Dice in training do not fight, but can train right after they are rolled.")
    return message("Dice in training do not fight, but can train after each of your rerolls.")


def promoting(rules: Rules) -> Message:
    if ruling := house_rule(rules, "may_promote"):
        which = message("a die that the house rule {ruling} allows", ruling=ruling)
    elif rules.special_training == "promote":
        which = message("a die that shows no cross")
    else:
        which = message("a red or green die that shows no cross")
    if ruling := house_rule(rules, "promoted"):
        face = message("where the house rule {ruling} says what it shows", ruling=ruling)
    elif rules.promoted_face == "kept":
        face = message("where it keeps its face")
    else:
        face = message("where it turns to a cross")
    return message(
        "You may promote {which} to the sword or arrow field, {face}.", which=which, face=face
    )


def trading(rules: Rules) -> Message | None:
    if ruling := house_rule(rules, "may_trade"):
        which = message("a red or green die that the house rule {ruling} allows", ruling=ruling)
    else:
        which = message("a red or green die that shows two symbols or more")
    if rules.traded_die == "supply":
        fate = message("the die returns to your supply")
    else:
        fate = message("the die leaves the game")
    said = message(
        "You may trade {which} for a lasting token of its color; {fate}.", which=which, fate=fate
    )
    return said if rules.tokens else None


def _second_phase(rules: Rules) -> Message:
    when = {
        ("next_round", "never"): message("From the round after either supply runs empty"),
        ("immediately", "never"): message("From the moment that either supply runs empty"),
        ("next_round", "on_resupply"): message("In a round that starts with either supply empty"),
        ("immediately", "on_resupply"): message(
            "From the moment that either supply runs empty, until a round starts with neither empty"
        ),
    }[rules.second_phase_start, rules.second_phase_end]
    return message(
        "{when}, players may move a die between fields instead of placing one.", when=when
    )
