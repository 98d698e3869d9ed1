"""Smol Batl explained to a newcomer, under the rules in force."""

from boardrules._core._options import rules_or
from boardrules._core._phrases import Words, in_a_row, words
from boardrules._core._player import PLAYERS
from boardrules._core._teaching import Explanation, Lesson
from boardrules._core._voice import ENGLISH, Voice
from boardrules.smolbatl._pieces import named
from boardrules.smolbatl._rules import DEFAULT_RULES, Rules, owned_dice


def how_to_play(rules: Rules | None = None, *, voice: Voice = ENGLISH) -> tuple[Explanation, ...]:
    """Teach the game in a few short paragraphs, the goal first."""
    rules = rules_or(rules, DEFAULT_RULES)
    lessons = (
        Lesson(_goal(rules), "SB-21 SB-22"),
        Lesson(_dice(rules), "SB-1 SB-2"),
        Lesson(_round(rules), "SB-5 SB-6 SB-7 SB-9 SB-17"),
        Lesson(_battle(rules), "SB-14 SB-15 SB-16"),
        Lesson([_window(rules), promoting(rules), trading(rules)], "SB-10 SB-11"),
        Lesson([_second_phase(rules)], "SB-18 SB-19"),
    )
    return tuple(lesson.told(voice, rules) for lesson in lessons)


def _goal(rules: Rules) -> list[Words | None]:
    if ruling := rules._house_rule("double_knockout_winner"):
        both = words("If both fall at once, the house rule {ruling} says who wins.", ruling=ruling)
        level = None
    else:
        both = words("If both fall at once, whoever has more life wins.")
        level = {
            "draw": None,
            "leader_wins": words("With equal life, that round's leader wins."),
            "follower_wins": words("With equal life, that round's follower wins."),
        }[rules.double_knockout]
    limit = words("The game stops after round {limit}.", limit=rules.round_limit)
    goal = words("Bring your opponent's life from {life} down to 0.", life=rules.life)
    return [goal, both, level, limit if rules.round_limit else None]


def _dice(rules: Rules) -> list[Words]:
    owned = {name for player in PLAYERS for name in owned_dice(rules, player)}
    kinds = (
        words("{name} shows {faces}", name=named(name), faces=" ".join(side.face for side in sides))
        for name, sides in rules._tables.sides.items()
        if name in owned
    )
    return [
        words("You have three fields for dice: sword, arrow and training."),
        words("On a die, s is a sword, a is an arrow, and x is a cross, which does nothing."),
        words("The six faces: {kinds}.", kinds=in_a_row(kinds)),
        *(
            words("Only {player} has {name}.", player=player, name=named(die.name))
            for player in PLAYERS
            for die in rules.special_dice[player]
            if die.name not in owned_dice(rules, player.opponent)
        ),
    ]


def _round(rules: Rules) -> list[Words | None]:
    if rules.assignment == "free":
        placing = words(
            "Each round, the leader places a die, and names the field where the follower must "
            "place one."
        )
    else:
        placing = words(
            "Each round, the leader places a die, and the follower must place one in the field of "
            "the same name."
        )
    if rules.follower_reroll == "free":
        rolling = words("Then each, the leader first, rerolls two of their three fields.")
    else:
        rolling = words(
            "Then the leader rerolls two of their three fields, and the follower the same two."
        )
    lost = words("If no die can go there, that response is lost.")
    skipping = lost if rules.blocked_assignment == "skip" else None
    return [placing, skipping, rolling, words("A battle follows, and the roles switch.")]


def _battle(rules: Rules) -> list[Words | None]:
    facing = words("In the battle, each sword field faces the opponent's arrow field.")
    if ruling := rules._house_rule("attack", "damage", "tokens_that_count"):
        parts = [words("The house rule {ruling} says what damage each deals.", ruling=ruling)]
    else:
        tokens = {
            "passive": words("A red token counts as a sword, and a green one as an arrow."),
            "with_dice": words(
                "A red token counts as a sword and a green one as an arrow, but attacks only "
                "beside a die that does."
            ),
            "unblockable": words(
                "A red token counts as a sword and a green one as an arrow, and cannot be blocked."
            ),
        }
        blows = words(
            "Swords attack from the sword field, and swords in the facing field block them; arrows "
            "likewise. Each that gets through deals 1 damage."
        )
        parts = [blows, tokens[rules.attack_tokens]] if rules.tokens else [blows]
    if ruling := rules._house_rule("life_after_battle"):
        return [
            facing,
            *parts,
            words("The house rule {ruling} says what life is left.", ruling=ruling),
        ]
    return [facing, *parts, words("Damage costs life, and no die is spent.")]


def _window(rules: Rules) -> Words:
    if rules.training_window == "just_rolled":
        return words("Dice in training do not fight, but can train right after they are rolled.")
    return words("Dice in training do not fight, but can train after each of your rerolls.")


def promoting(rules: Rules) -> Words:
    if ruling := rules._house_rule("may_promote"):
        which = words("a die that the house rule {ruling} allows", ruling=ruling)
    elif rules.special_training == "promote":
        which = words("a die that shows no cross")
    else:
        which = words("a red or green die that shows no cross")
    if ruling := rules._house_rule("promoted"):
        face = words("where the house rule {ruling} says what it shows", ruling=ruling)
    elif rules.promoted_face == "kept":
        face = words("where it keeps its face")
    else:
        face = words("where it turns to a cross")
    return words(
        "You may promote {which} to the sword or arrow field, {face}.", which=which, face=face
    )


def trading(rules: Rules) -> Words | None:
    if ruling := rules._house_rule("may_trade"):
        which = words("a red or green die that the house rule {ruling} allows", ruling=ruling)
    else:
        which = words("a red or green die that shows two symbols or more")
    if rules.traded_die == "supply":
        fate = words("the die returns to your supply")
    else:
        fate = words("the die leaves the game")
    said = words(
        "You may trade {which} for a lasting token of its color; {fate}.", which=which, fate=fate
    )
    return said if rules.tokens else None


def _second_phase(rules: Rules) -> Words:
    when = {
        ("next_round", "never"): words("From the round after either supply runs empty"),
        ("immediately", "never"): words("From the moment that either supply runs empty"),
        ("next_round", "on_resupply"): words("In a round that starts with either supply empty"),
        ("immediately", "on_resupply"): words(
            "From the moment that either supply runs empty, until a round starts with neither empty"
        ),
    }[rules.second_phase_start, rules.second_phase_end]
    return words("{when}, players may move a die between fields instead of placing one.", when=when)
