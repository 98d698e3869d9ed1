"""Smol Batl explained to a player, under the rules in force."""

from boardrules._core.events import Outcome, who_conceded
from boardrules._core.language import Message, all_of, in_a_row, message
from boardrules._core.player import PLAYERS, Player
from boardrules._core.rules import house_rule, require_rules, rules_or
from boardrules._core.teaching import (
    Explanation,
    Paragraph,
    Part,
    by_house_rule,
    conceded,
    house_words,
    lesson,
)
from boardrules._core.voice import Voice
from boardrules.smolbatl._clauses import Reason
from boardrules.smolbatl._pieces import named
from boardrules.smolbatl._rulebook import training_is_open
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, faces_of, owned_dice
from boardrules.smolbatl._state import State, Step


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
        Paragraph(
            [_window(rules), *training(rules), _moving(rules)],
            "SB-10 SB-11" + " SB-12" * (rules.other_moves == "one"),
        ),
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
    restrictions = limits(rules)
    if restrictions:
        restrictions.append(message("A step in which nothing is allowed is skipped."))
    return [placing, skipping, rolling, *ending, *restrictions]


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
    dice = house_words(rules, "may_trade", named)
    if dice:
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


def _moving(rules: Rules) -> Message | None:
    if rules.other_moves == "none":
        return None
    if house_rule(rules, "allows"):
        return message(
            "Unless a house rule forbids it, you may end your turn after any reroll by moving one "
            "die from the sword or arrow field to another field, where it turns to a cross."
        )
    return message(
        "After any reroll, you may end your turn by moving one die from the sword or arrow field "
        "to another field, where it turns to a cross."
    )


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


def explain(state: State, *, voice: Voice = Voice()) -> Explanation:
    """Teach a player what the game asks for now, or why it ended as it did.

    Use this for a help panel. :func:`status` is shorter, and :func:`how_to_play` covers the
    whole game.

    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :returns: A few sentences in ``text``, with the ids of the ``clauses`` behind them.

    >>> from boardrules import smolbatl
    >>> explanation = smolbatl.explain(smolbatl.new_game())
    >>> explanation.text, explanation.clauses
    ('A fair draw picks who leads the first round.', ('SB-3',))
    """
    State._require(state)
    paragraph = _ending(state, state.outcome) if state.outcome else _step(state, state._player)
    if state.to_move:
        paragraph = paragraph._replace(parts=[*paragraph.parts, *limits(state.rules)])
    return paragraph.told(voice)


def _step(state: State, player: Player) -> Paragraph:
    match state.step:
        case Step.START:
            return Paragraph([message("A fair draw picks who leads the first round.")], "SB-3")
        case Step.PLACE:
            if limits(state.rules):
                return _bringing(state, message("a field with room"), "SB-5")
            return _bringing(state, message("any field with room"), "SB-5")
        case Step.RESPOND:
            return _bringing(state, message("the {field} field", field=state.assigned), "SB-7")
        case Step.ASSIGN:
            return Paragraph(_assigning(state, player), "SB-6")
        case Step.TRAIN if not training_is_open(state._table.picked, state.rules):
            choice = message(
                "{player} did not roll the training field, and so may only move a die, or be done."
            )
            return Paragraph([choice.about(player=player), _moving(state.rules)], "SB-10 SB-12")
        case Step.TRAIN:
            if limits(state.rules):
                choice = message("{player} may train, or be done.")
            else:
                choice = message("{player} may train any number of dice, or be done.")
            parts = [choice.about(player=player), *training(state.rules), _moving(state.rules)]
            return Paragraph(parts, "SB-10 SB-11 SB-12")
    return Paragraph([_rolling(state, player)], "SB-9")


def _bringing(state: State, target: Message, clause: str) -> Paragraph:
    if state.second_phase:
        template = message(
            "{player} brings a die into {target}, from the supply or from another field."
        )
    else:
        template = message("{player} places a die from the supply in {target}.")
    duty = template.about(player=state._player, target=target)
    clauses = f"{clause} SB-8" + " SB-19" * state.second_phase
    return Paragraph([duty, message("It shows a cross until it is rolled.")], clauses)


def _assigning(state: State, player: Player) -> list[Part]:
    if state.placed:
        duty = message(
            "{player} names the {field} field, where their own die went, for {opponent}'s die.",
            player=player,
            opponent=player.opponent,
            field=state.placed,
        )
    else:
        duty = message(
            "{player} names the field where {opponent} must put a die.",
            player=player,
            opponent=player.opponent,
        )
    lost = message("If no die can go there, that response is lost.")
    return [duty, lost if state.rules.blocked_assignment == "skip" else None]


def _rolling(state: State, player: Player) -> Message:
    if not state.picked:
        return message(
            "{player} picks two fields, and rolls all their dice. Dice in the third "
            "keep their faces.",
            player=player,
        )
    fields = all_of(state.picked)
    if state.is_chance:
        return message(
            "{player} rolls all dice in the {fields} fields.", player=player, fields=fields
        )
    return message(
        "{player} must reroll the {fields} fields, as the leader did.", player=player, fields=fields
    )


def _ending(state: State, outcome: Outcome) -> Paragraph:
    winner, clause = outcome.winner, outcome.clause
    if loser := who_conceded(outcome):
        return conceded(outcome, loser)
    if outcome.reason is Reason.STALEMATE:
        said = message("No die is left and the battle changed nothing, so it is a draw.")
        return Paragraph([said], clause)
    if outcome.is_cut_short:
        said = message(
            "Round {limit} was the last allowed, so the game stops undecided.", limit=state.round
        )
        return Paragraph([said], clause)
    lives = message(
        "The battle of round {round} left {p1} with {first} life and {p2} with {second}.",
        round=state.round,
        p1=Player.P1,
        p2=Player.P2,
        first=state.life[0],
        second=state.life[1],
    )
    if outcome.reason is Reason.KNOCKOUT:
        return Paragraph(
            [lives, message("At 0 or less a player is out, so {winner} wins.", winner=winner)],
            clause,
        )
    if outcome.house_rule:
        last = message("That round was the last allowed.")
        verdict = by_house_rule(state.rules, outcome.house_rule, winner)
        is_limit = outcome.reason is Reason.ROUND_LIMIT
        return Paragraph([lives, last if is_limit else None, *verdict], clause)
    if state.life[0] != state.life[1]:
        return Paragraph(
            [lives, message("Both are out, and {winner} wins with more life.", winner=winner)],
            clause,
        )
    on_equal_life = {
        "draw": message("Both are out with equal life, which is a draw."),
        "leader_wins": message(
            "Both are out with equal life, so {winner} wins as the leader.", winner=winner
        ),
        "follower_wins": message(
            "Both are out with equal life, so {winner} wins as the follower.", winner=winner
        ),
    }
    return Paragraph(
        [lives, on_equal_life[state.rules.double_knockout]], clause, ("double_knockout",)
    )


def caveat(rules: Rules, *, voice: Voice = Voice()) -> str | None:
    """Return a warning to show beside any result that rests on an assumed component.

    The published rules do not give the faces of the dice, so the default faces are assumed.

    :param rules: The rules that the result was found under.
    :param voice: The language and the players' names. The default is English, with p1 and p2.
    :returns: The warning, or ``None`` if no red or green die in play has the default faces.
    :raises ValidationError: If ``rules`` is not this game's :class:`Rules`.

    >>> from boardrules import smolbatl
    >>> print(smolbatl.caveat(smolbatl.Rules(red_faces="x s s s ss ss")))
    The faces of the green dice are assumed; give the real ones with green_faces.
    """
    require_rules(rules, Rules)
    assumed = [
        name
        for name, count in (("red", rules.red_dice), ("green", rules.green_dice))
        if count and faces_of(rules)[name] == faces_of(DEFAULT_RULES)[name]
    ]
    if not assumed:
        return None
    said = message(
        "The faces of the {colors} dice are assumed; give the real ones with {options}.",
        colors=all_of(map(named, assumed)),
        options=all_of(f"{name}_faces" for name in assumed),
    )
    return voice.say(said)
