"""Smol Batl explained to a newcomer, under the rules in force."""

from boardrules._core import (
    PLAYERS,
    Explanation,
    Paragraph,
    Part,
    Voice,
    house_rule,
    house_words,
    lesson,
    rules_or,
)
from boardrules._language import Message, in_a_row, message
from boardrules.smolbatl._model.pieces import named
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, faces_of, owned_dice


def how_to_play(rules: Rules | None = None, *, voice: Voice = Voice()) -> tuple[Explanation, ...]:
    """Teach the whole game in a few short paragraphs.

    :func:`explain` covers only the current step. ``CLAUSES`` holds the exact rules.

    A house rule is taught in its own words: the first paragraph of the overriding method's
    docstring, or else of its class's.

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
        Paragraph(_pennants(rules), "SB-15"),
        Paragraph([_window(rules), *training(rules)], "SB-10 SB-11"),
        Paragraph([_second_phase(rules)], "SB-18 SB-19"),
    )
    return lesson(paragraphs, voice)


def _goal(rules: Rules) -> list[Part]:
    goal = message("Bring your opponent's life from {life} down to 0.", life=rules.life)
    named = message("If both fall at once, the house rule {ruling} says who wins.")
    level = {
        "draw": None,
        "leader_wins": message("With equal life, that round's leader wins."),
        "follower_wins": message("With equal life, that round's follower wins."),
    }[rules.double_knockout]
    standard = [message("If both fall at once, whoever has more life wins."), level]
    both = house_words(rules, "double_knockout_winner", named) or standard
    named = message("The house rule {ruling} says who wins at a round limit.")
    at_the_limit = house_words(rules, "round_limit_winner", named)
    if rules.round_limit:
        limit = message("The game stops after round {limit}.", limit=rules.round_limit)
        return [goal, *both, limit, *at_the_limit]
    no_limit = message("This game has no round limit.") if at_the_limit else None
    return [goal, *both, *at_the_limit, no_limit]


def _dice(rules: Rules) -> list[Message]:
    owned = {name for player in PLAYERS for name in owned_dice(rules, player)}
    kinds = (
        message(
            "{name} shows {faces}", name=named(name), faces=" ".join(side.face for side in sides)
        )
        for name, sides in faces_of(rules).items()
        if name in owned
    )
    # These rulings see the dice themselves, and so can give a cross a use.
    if house_rule(rules, "damage_taken", "attack", "life_after_battle", "may_promote", "may_trade"):
        symbols = message("On a die, s is a sword, a is an arrow, and x is a cross.")
    else:
        symbols = message(
            "On a die, s is a sword, a is an arrow, and x is a cross, which does nothing."
        )
    return [
        message("You have three fields for dice: sword, arrow and training."),
        symbols,
        message("The six faces: {kinds}.", kinds=in_a_row(kinds)),
        *(
            message("Only {player} has {name}.", player=player, name=named(die.name))
            for player in PLAYERS
            for die in rules.special_dice[player]
            if die.name not in owned_dice(rules, player.opponent)
        ),
    ]


def limits(rules: Rules) -> list[Part]:
    named = message("The house rule {ruling} says which choices are allowed.")
    return [*house_words(rules, "allows", named)]


def _round(rules: Rules) -> list[Part]:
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
    named = message("The house rule {ruling} says who leads the next round.")
    if leading := house_words(rules, "next_leader", named):
        ending = [message("A battle follows."), *leading]
    else:
        ending = [message("A battle follows, and the roles switch.")]
    if forbidding := limits(rules):
        forbidding.append(message("A step in which nothing is allowed is skipped."))
    return [placing, skipping, rolling, *ending, *forbidding]


def _battle(rules: Rules) -> list[Part]:
    facing = message("In the battle, each sword field faces the opponent's arrow field.")
    named = {
        "damage_taken": message("The house rule {ruling} says what damage a player takes."),
        "attack": message("The house rule {ruling} says what damage each deals."),
        "damage": message("The house rule {ruling} says what damage each deals."),
        "tokens_that_count": message("The house rule {ruling} says how many tokens attack."),
    }
    changes = [words for pair in named.items() for words in house_words(rules, *pair)]
    life = house_words(
        rules, "life_after_battle", message("The house rule {ruling} says what life is left.")
    )
    blows = [*changes, _other_blows(rules)] if changes else _blows(rules)
    return [facing, *blows, *(life or [message("Damage costs life, and no die is spent.")])]


def _blows(rules: Rules) -> list[Part]:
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
    return [blows, tokens[rules.attack_tokens] if rules.tokens else None]


def _other_blows(rules: Rules) -> Message:
    """A house rule's words tell only what it changes, so a newcomer still needs the rest."""
    blows = message(
        "Where no house rule says otherwise, the damage is the swords in your sword field less the "
        "swords that face them, and likewise for arrows"
    )
    if not rules.tokens:
        return message("{blows}.", blows=blows)
    return {
        "passive": message("{blows}; red tokens count as swords, and green ones as arrows."),
        "with_dice": message(
            "{blows}; red tokens count as swords and green ones as arrows, but attack only beside "
            "a die that does."
        ),
        "unblockable": message(
            "{blows}; red tokens count as swords and green ones as arrows, and cannot be blocked."
        ),
    }[rules.attack_tokens].about(blows=blows)


def _pennants(rules: Rules) -> list[Message]:
    if house_rule(rules, "damage_taken", "attack", "damage", "tokens_that_count"):
        numbers = message(
            "Each points at the field that it attacks. Its large number is the damage. Below is "
            "the attack minus what is blocked, unless a house rule changed the damage."
        )
    else:
        numbers = message(
            "Each points at the field that it attacks. Its large number is the damage, and the "
            "sum below is the attack minus what is blocked."
        )
    return [
        message(
            "In the picture, the four pennants between the boards are the four attacks, as if the "
            "battle were fought now."
        ),
        numbers,
    ]


def _window(rules: Rules) -> Message:
    if house_rule(rules, "damage_taken", "allows"):  # They may fight, or may not train.
        if rules.training_window == "just_rolled":
            return message("The time to train is right after you roll your training field.")
        return message("The time to train is after each of your rerolls.")
    if rules.training_window == "just_rolled":
        return message("Dice in training do not fight, but can train right after they are rolled.")
    return message("Dice in training do not fight, but can train after each of your rerolls.")


def training(rules: Rules) -> list[Part]:
    return [*_promoting(rules), *(_trading(rules) if rules.tokens else ())]


def _promoting(rules: Rules) -> list[Part]:
    dice = house_words(
        rules, "may_promote", message("The house rule {ruling} says which dice may be promoted.")
    )
    faces = house_words(
        rules, "promoted", message("The house rule {ruling} says what a promoted die shows.")
    )
    if dice:
        which = message("a die that the house rule allows")
    elif rules.special_training == "promote":
        which = message("a die that shows no cross")
    else:
        which = message("a red or green die that shows no cross")
    if faces:
        face = message("where the house rule decides its face")
    elif rules.promoted_face == "kept":
        face = message("where it keeps its face")
    else:
        face = message("where it turns to a cross")
    if house_rule(rules, "allows"):
        said = message(
            "Unless a house rule forbids it, you may promote {which} to the sword or arrow field, "
            "{face}."
        )
    else:
        said = message("You may promote {which} to the sword or arrow field, {face}.")
    return [said.about(which=which, face=face), *dice, *faces]


def _trading(rules: Rules) -> list[Part]:
    named = message("The house rule {ruling} says which dice may be traded.")
    if dice := house_words(rules, "may_trade", named):
        which = message("a red or green die that the house rule allows")
    else:
        which = message("a red or green die that shows two symbols or more")
    if rules.traded_die == "supply":
        fate = message("the die returns to your supply")
    else:
        fate = message("the die leaves the game")
    if house_rule(rules, "allows"):
        said = message(
            "Unless a house rule forbids it, you may trade {which} for a lasting token of its "
            "color; {fate}."
        )
    else:
        said = message("You may trade {which} for a lasting token of its color; {fate}.")
    return [said.about(which=which, fate=fate), *dice]


def _second_phase(rules: Rules) -> Message:
    when = {
        ("next_round", "never"): message("From the round after either supply runs empty"),
        ("immediately", "never"): message("From the moment that either supply runs empty"),
        ("next_round", "on_resupply"): message("In a round that starts with either supply empty"),
        ("immediately", "on_resupply"): message(
            "From the moment that either supply runs empty, until a round starts with neither empty"
        ),
    }[rules.second_phase_start, rules.second_phase_end]
    if house_rule(rules, "allows"):
        return message(
            "{when}, players may move a die between fields instead of placing one, unless a house "
            "rule forbids it.",
            when=when,
        )
    return message(
        "{when}, players may move a die between fields instead of placing one.", when=when
    )
