"""Training a bot: a batch of games against itself, an update of its weights, and again."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.errors import ValidationError
from boardrules._core.game import RulesOfGame, StateOfGame
from boardrules._core.numbers import counted_from, seed_of
from boardrules._core.player import PLAYERS, Player
from boardrules._core.rules import house_name, own_values, standard_values
from boardrules._registry import AnyRules, game_of_rules
from boardrules.bots._drawn_rules import drawn_rules
from boardrules.bots._evaluation import best_first, for_p1, inputs_of
from boardrules.bots._network import Example, Network
from boardrules.bots._random import pick, random
from boardrules.bots._search import score_of
from boardrules.bots._trained import TrainedBot, require_game, shipped
from boardrules.smalte import Reason

_UNUSUAL_SHARE = 0.3
_TOKENS = (0, 0, 0, 0, 0, 1, 1, 2, 3, 4)
_MOST_RANDOM_STEPS = 80
_NEAR_LIMIT = 8


def opening(rules: RulesOfGame, rng: Random) -> StateOfGame:
    """Return a new game, or at times a handicap or the end of some random play.

    A player that only met its own games would misjudge the positions that people reach.
    """
    is_usual = rng.random() >= _UNUSUAL_SHARE
    if isinstance(rules, smalte.Rules):
        return smalte.new_game(rules) if is_usual else _partly_painted(rules, rng)
    # Games from an even start would teach only that a near limit means a draw.
    if is_usual and not (rules.round_limit and rules.round_limit <= _NEAR_LIMIT):
        return smolbatl.new_game(rules)
    state = _handicapped(rules, rng) if rng.random() < 0.6 else smolbatl.new_game(rules)
    for _ in range(pick((0, rng.randrange(_MOST_RANDOM_STEPS)), rng)):
        action = smolbatl.sample_chance(state, rng) if state.is_chance else random(state, rng)
        if (after := smolbatl.apply(state, action)).outcome:
            break
        state = after
    return state


def _partly_painted(rules: smalte.Rules, rng: Random) -> smalte.State:
    """Few colors leave few blocks to win, so that the points and the tiebreak come to matter."""
    state, cells = smalte.new_game(rules), rules.rows * rules.columns
    colors = min(rules.colors, pick((2, 3, rules.colors), rng))
    for _ in range(cells - rng.randint(2, max(2, cells // 2))):
        rolled = smalte.apply(state, smalte.Roll(rng.randint(1, colors)))
        tries = (smalte.apply(rolled, random(rolled, rng)) for _ in range(3))
        running = [after for after in tries if not after.outcome]
        state = min(running, key=lambda s: abs(s.points[0] - s.points[1]), default=state)
    return state


def _handicapped(rules: smolbatl.Rules, rng: Random) -> smolbatl.State:
    lines = ["step: start", *(line for p in PLAYERS for line in _handicap(p, rules.life, rng))]
    with suppress(ValidationError):  # These rules have too few tokens or slots for it.
        return smolbatl.parse_position("\n".join(lines), rules)
    return smolbatl.new_game(rules)


def _handicap(player: Player, life: int, rng: Random) -> list[str]:
    lines = [f"{player} life: {pick((life, rng.randint(1, life)), rng)}"]
    for field, attacking, defending in (("sword", "+red", "+green"), ("arrow", "+green", "+red")):
        count = pick(_TOKENS, rng)
        if tokens := rng.choices((attacking, defending), weights=(3, 1), k=count):
            lines.append(f"{player} {field}: {' '.join(tokens)}")
    return lines


_LAMBDA = 0.6
_EXPLORATION = 0.04
_MOST_EXAMPLES = 80


def self_play(network: Network, rules: RulesOfGame, rng: Random) -> list[Example]:
    """Play one game, and say what each state after a decision turned out to be worth."""
    game = game_of_rules(rules)
    state, path = opening(rules, rng), []
    while not state.outcome:
        if state.is_chance:
            state = game.apply(state, game.sample_chance(state, rng))
            continue
        best, *_ = options = best_first(network, state)
        chosen = pick(options, rng) if rng.random() < _EXPLORATION else best
        path.append((best.score, chosen is best, chosen.score, state := chosen.after))

    examples, target, won_outright = [], float(score_of(state.outcome)), False
    for best_score, was_best, score, after in reversed(path):
        worth = score
        if not after.outcome:
            player, facts, sure = inputs_of(after)
            # A roll that won outright teaches nothing: its odds were known.
            if not (sure and won_outright):
                examples.append((facts, own := for_p1(player, target)))
                worth = for_p1(player, sure + (1 - sure) * own)
        won_outright = bool(after.outcome and after.outcome.reason == Reason.SQUARE)
        target = best_score + _LAMBDA * (worth - best_score) * was_best
    if len(examples) > _MOST_EXAMPLES:  # Or long games would drown out the others.
        examples = rng.sample(examples, _MOST_EXAMPLES)
    return examples


_GAMES_A_BATCH = 25
_GAMES_A_DRAW = 5  # New rules start with empty caches, which is slow.
_FIRST_RATE, _LAST_RATE = 1e-3, 1e-5


def train(
    rules: AnyRules,
    *,
    games: int,
    seed: int = 0,
    fresh: bool = False,
    progress: Callable[[int], object] | None = None,
) -> TrainedBot:
    """Make a bot for any rules, house rules included, by letting it play against itself.

    :param rules: The rules to learn.
    :param games: How many games to learn from. A strong bot takes thousands.
    :param seed: Decides the dice and the other random choices of the training.
    :param fresh: Whether to start from nothing. Otherwise the bot starts from what :func:`expert`
        knows.
    :param progress: A function to call with the number of games just finished, or ``None``.
    :returns: The bot, which :meth:`TrainedBot.save` keeps for later.
    :raises ValidationError: If ``rules`` belongs to no game, or ``games`` is below 1.
    :raises ImportError: Without the ``train`` extra.

    >>> from boardrules import bots, smalte
    >>> bots.train(smalte.Rules(rows=2, columns=2), games=2)
    <TrainedBot for smalte.Rules(rows=2, columns=2), 2 games>
    """
    for count, bot in training(rules, games, seed, fresh):  # noqa: B007 - the last is the result.
        if progress:
            progress(count)
    return bot()


def training(
    rules: AnyRules,
    games: int,
    seed: int,
    fresh: bool,
    *,
    start: TrainedBot | None = None,
    drawn: bool = False,
) -> Iterator[tuple[int, Callable[[], TrainedBot]]]:
    """Yield after each batch: its number of games, and a way to get the bot as it is then.

    ``start`` stands in for the expert. If the rules are ``drawn``, ``rules`` only names the game.
    """
    game, games, seed = game_of_rules(rules), counted_from(1, games, "games"), seed_of(seed)
    if drawn and rules != game.Rules():
        raise ValidationError("drawn rules cannot be combined with options or house rules")
    if start:
        require_game(start, game)
    from boardrules.bots._learner import Learner

    def bot(done: int, network: Network) -> TrainedBot:
        standard, own = game.Rules(**standard_values(rules)), own_values(rules)
        return TrainedBot(standard, house_name(rules), done, network, own, drawn)

    def each_games_rules() -> Iterator[RulesOfGame]:
        while True:
            chosen = drawn_rules(game, rng) if drawn else rules
            yield from [game.with_limits(chosen)] * _GAMES_A_DRAW

    rng, upcoming = Random(f"{seed} self-play"), each_games_rules()
    learner = Learner(game.NAME, None if fresh else (start or shipped(game.NAME))._network, seed)
    first_rate = _FIRST_RATE if fresh else _FIRST_RATE / 2
    network = learner.network()
    for done in range(0, games, _GAMES_A_BATCH):
        batch = [
            self_play(network, r, rng) for r in islice(upcoming, min(_GAMES_A_BATCH, games - done))
        ]
        rate = first_rate + (_LAST_RATE - first_rate) * done / games
        learner.update([example for examples in batch for example in examples], rate)
        network = learner.network()
        yield len(batch), partial(bot, done + len(batch), network)
