"""Training a bot: drawing its rules, a batch of games against itself, an update, and again."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from itertools import islice
from math import log
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

import attrs

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.errors import ValidationError
from boardrules._core.game import AnyGame, RulesOfGame, StateOfGame
from boardrules._core.numbers import counted_from, pick, seed_of
from boardrules._core.player import PLAYERS, Player
from boardrules._core.rules import house_name, own_values, standard_values
from boardrules._core.work import Progress, in_order, report, run
from boardrules._registry import AnyRules, game_of, game_of_rules
from boardrules.bots._evaluation import best_first, by_roll, for_p1, inputs_of, is_training, value
from boardrules.bots._features_smolbatl import MIRRORED
from boardrules.bots._network import FEATURES_OF, Example, Inputs, Network, chance_of
from boardrules.bots._players import random
from boardrules.bots._trained import TrainedBot, require_game, shipped
from boardrules.smalte import Reason
from boardrules.smolbatl import Die, Field, Pieces

_DEFAULT_SHARE = 0.25
_USUAL_LIMIT, _LONG_LIFE = 50, 50
_SWAPPED = str.maketrans("sa", "as")

_Options = dict[str, Any]  # Any: each option has its own type.


@attrs.frozen(kw_only=True)
class _OtherSquares(smalte.Rules):
    """A square loses, or if it has a ``worth`` earns that many points."""

    worth: int = 0

    def square_winner(self, painter: Player) -> Player | None:
        return None if self.worth else painter.opponent

    def square_points(self, squares: int) -> int:
        return self.worth * squares


class _MostLife(smolbatl.Rules):
    def round_limit_winner(self, life: tuple[int, int]) -> Player | None:
        return None if life[0] == life[1] else max(Player, key=life.__getitem__)


class _Piercing(smolbatl.Rules):
    """What a special die shows in a front field cannot be blocked."""

    def attack(self, field: Field, attacking: Pieces, defending: Pieces) -> int:
        if not any(die.is_special for die in attacking.dice):
            return super().attack(field, attacking, defending)
        common = Pieces(tuple([d for d in attacking.dice if not d.is_special]), attacking.tokens)
        sure = attacking.swords + attacking.arrows - common.swords - common.arrows
        return sure + super().attack(field, common, defending)


@attrs.frozen(kw_only=True)
class _Auras(smolbatl.Rules):
    """Each special die on a board wounds the opponent, or with a ``power`` below 0 heals."""

    power: int = 1

    def damage_taken(
        self, player: Player, boards: Sequence[Mapping[Field, Pieces]], leader: Player
    ) -> int:
        dice = [die for pieces in boards[player.opponent].values() for die in pieces.dice]
        wounds = max(0, self.power) * sum([die.is_special for die in dice])
        return super().damage_taken(player, boards, leader) + wounds

    def life_after_battle(self, life: int, damage: int, dice: tuple[tuple[Die, ...], ...]) -> int:
        healing = max(0, -self.power) * sum([die.is_special for field in dice for die in field])
        return min(self.life, life - damage + healing)


def drawn_rules(game: AnyGame, rng: Random) -> RulesOfGame:
    """Return the default rules about one time in four. Otherwise change any options together."""
    if rng.random() < _DEFAULT_SHARE:
        return game.Rules()
    share = rng.choice((0.2, 0.5, 0.5, 0.6))
    readings: _Options = {
        option.name: rng.choice(option.values[1:])
        for option in game.OPTIONS
        if option.is_reading and rng.random() < share
    }
    return (_smalte if game is smalte else _smolbatl)(readings, rng)


def is_held_out(rows: int, columns: int, colors: int) -> bool:
    """Smalte has few sizes, so training leaves out a fifth of them for the benchmark to test."""
    return (rows + 2 * columns + 3 * colors) % 5 == 0


def _smalte(options: _Options, rng: Random) -> smalte.Rules:
    least, most = rng.choice(((4, 7), (4, 7), (2, 7), (2, 12)))
    rows, columns, colors = rng.randint(least, most), rng.randint(least, most), rng.randint(2, 9)
    if is_held_out(rows, columns, colors):
        return _smalte(options, rng)
    options |= {"rows": rows, "columns": columns, "colors": colors}
    if rng.random() < 0.4 and rows * columns <= 49:
        return _OtherSquares(worth=rng.choice((0, 0, 0, 1, 2, 3, 5)), **options)
    return smalte.Rules(**options)


def _any_components(heaviest: int, rng: Random) -> _Options:
    return {
        "life": round(rng.choice((200, 1000, 1000)) ** rng.random()),
        "red_faces": _faces("sa", heaviest, rng),
        "green_faces": _faces("as", rng.randint(1, 6), rng),
        **_counts(rng),
    }


def _some_components(heaviest: int, rng: Random) -> _Options:
    """Change a component or two, as a designer would."""
    options: _Options = {}
    if rng.random() < 0.7:
        options["life"] = round(rng.choice((rng.uniform(8, 32), 100 ** rng.uniform(0.2, 1))))
    if rng.random() < 0.7:
        red = _faces("sa", heaviest, rng)
        mirrored = " ".join(face[::-1] for face in red.translate(_SWAPPED).split())
        green = rng.choice((mirrored, _faces("as", heaviest, rng), _faces("as", 2, rng)))
        options |= {"red_faces": red, "green_faces": green}
    return options | _counts(rng) if rng.random() < 0.3 else options


def _counts(rng: Random) -> _Options:
    return {
        "slots": rng.randint(1, rng.choice((5, 12, 12))),
        "tokens": rng.randint(0, rng.choice((8, 36))),
        "red_dice": (red_dice := rng.randint(0, 8)),
        "green_dice": rng.randint(not red_dice, 8),
    }


def _smolbatl(options: _Options, rng: Random) -> smolbatl.Rules:
    is_wild = rng.random() < 0.72
    heaviest = rng.randint(1, 6) if is_wild else rng.choice((2, 2, 2, 3, 3, 4, 6))
    options |= (_any_components if is_wild else _some_components)(heaviest, rng)
    is_short = rng.random() < (0.05 if is_wild else 0.25)
    longest = _USUAL_LIMIT if options.get("life", 0) <= _LONG_LIFE else None
    options["round_limit"] = rng.randint(1, rng.choice((4, 16))) if is_short else longest
    kind: Callable[..., smolbatl.Rules] = (
        _MostLife if is_short and rng.random() < 0.4 else smolbatl.Rules
    )
    if rng.random() < 0.65:
        options["special_dice"] = [
            [
                smolbatl.SpecialDie(
                    f"{player}-{n}", _faces(rng.choice(("sa", "as")), heaviest, rng, 0.5)
                )
                for n in range(rng.randint(0, 2))
            ]
            for player in Player
        ]
        if not is_wild and rng.random() < 0.4:
            kind = rng.choice((_Piercing, partial(_Auras, power=rng.choice((-1, 1, 1, 2, 3)))))
    return kind(**options)


def _faces(symbols: str, heaviest: int, rng: Random, mixing: float = 0.25) -> str:
    """Draw six faces. On some dice, a symbol is the second one with the chance ``mixing``."""
    crosses, mixing = rng.choice((0, 0, 1, 1, 1, 2, 2, 2, 3, 4, 5)), rng.choice((0, 0, mixing))
    sizes = rng.choices(range(1, heaviest + 1), (3, 1) if heaviest == 2 else None, k=6 - crosses)
    faces = (rng.choices(symbols, (1 - mixing, mixing), k=size) for size in sizes)
    return " ".join(["x"] * crosses + ["".join(sorted(face, reverse=True)) for face in faces])


_UNUSUAL_SHARE = 0.3
_TOKENS = (0, 0, 0, 0, 0, 1, 1, 2, 3, 4)
_MOST_RANDOM_STEPS = 80
_NEAR_LIMIT = 8


def training_start(rules: RulesOfGame, rng: Random) -> StateOfGame:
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
        after = smolbatl.apply(state, action)
        if after.outcome:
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


_LAMBDA = 0.7
_EXPLORATION = 0.04
_MOST_STEPS = 450
_FADING = 0.992
"""In a long game, what comes one step later counts this much. So about 15 rounds matter."""


class _Step(NamedTuple):
    """A decision or a roll. Every score is p1's."""

    after: StateOfGame
    score: float
    usual: list[float]
    """The best decision's score, or those of other rolls. Their mean has no luck in it."""
    trust: float
    """How much it counts if the game then goes better than the ``score``."""


def _steps(network: Network, state: StateOfGame, rng: Random) -> Iterator[_Step]:
    game = game_of(state)
    while not state.outcome:
        report()
        if state.is_chance:
            before, state = state, game.apply(state, game.sample_chance(state, rng))
            # Smalte's network judges no state that a roll led to.
            if type(state) is smolbatl.State:
                yield _Step(state, value(network, state), by_roll(network, before, rng), 1)
            continue
        best, *_ = options = best_first(network, state)
        chosen = pick(options, rng) if rng.random() < _EXPLORATION else best
        # A score assumes that training ends there, so any more of it counts in full.
        trust = 1 if is_training(chosen.after, state.to_move) else _LAMBDA
        state = chosen.after
        yield _Step(state, chosen.score, [best.score], trust * (chosen is best))


def self_play(network: Network, rules: RulesOfGame, rng: Random) -> list[Example]:
    """Play one game, and say what each state that the network judges turned out to be worth."""
    path = [*islice(_steps(network, training_start(rules, rng), rng), _MOST_STEPS)]
    examples, target, won_outright, spread = [], path[-1].score, False, None
    for after, score, usual, trust in reversed(path):
        worth = score
        if not after.outcome:
            inputs = inputs_of(after)
            # A roll that won outright teaches nothing: its odds were known. And a long game's
            # lead cannot be learned from the odds that follow it.
            if not (inputs.sure and won_outright) and inputs.spread == spread:
                example, worth = _lesson(inputs, target)
                examples.append(example)
            spread = inputs.spread
        won_outright = bool(after.outcome and after.outcome.reason == Reason.SQUARE)
        # In a long game leads are averaged, and not the chances that they stand for.
        there, back = (_log_odds, chance_of) if spread else (float, float)
        target = back(fmean(map(there, usual)) + trust * (there(worth) - there(score)))
    return examples


def _lesson(inputs: Inputs, score: float) -> tuple[Example, float]:
    """Return the example of a state that led to this score for p1, and the state's own score."""
    player, facts, sure, lead, spread = inputs
    features, own = [FEATURES_OF[fact] for fact in facts], for_p1(player, score)
    if spread is None:
        return (features, lead, own), for_p1(player, sure + (1 - sure) * own)
    to_come = _FADING * (_log_odds(own) * spread - lead)
    return (features, 0, chance_of(to_come)), for_p1(player, inputs.chance(to_come))


def _log_odds(chance: float) -> float:
    return log(max(chance, 1e-14) / max(1 - chance, 1e-14))


_EXAMPLES_A_DRAW = 200
"""So rules with short games teach as much as others. New rules start slowly, with empty caches."""


def _batch(network: Network, rules: AnyRules, drawn: bool, seed: str, games: int) -> list[Example]:
    game, rng = game_of_rules(rules), Random(seed)
    examples: list[Example] = []
    enough = 0
    for _ in range(games):
        if len(examples) >= enough:
            chosen = game.with_limits(drawn_rules(game, rng) if drawn else rules)
            enough = len(examples) + _EXAMPLES_A_DRAW
        examples += self_play(network, chosen, rng)
    # No drawn rule favors swords or arrows.
    return examples + _mirrored(examples) if drawn and game is smolbatl else examples


def _mirrored(examples: Sequence[Example]) -> list[Example]:
    parts = {id(part): part for features, _, _ in examples for part in features}
    swapped = {key: {MIRRORED[k]: v for k, v in part.items()} for key, part in parts.items()}
    return [([swapped[id(p)] for p in features], lead, own) for features, lead, own in examples]


_GAMES_A_BATCH, _GAMES_A_CHECKPOINT = 25, 1000
_BATCHES_AHEAD = 4
"""So many are played at once. It is fixed, so that the number of workers changes no result."""
_FIRST_RATE, _LAST_RATE = 1e-3, 1e-5
R = TypeVar("R", smalte.Rules, smolbatl.Rules, AnyRules)


def train(
    rules: R,
    *,
    games: int,
    seed: int = 0,
    fresh: bool = False,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> TrainedBot[R]:
    """Make a bot for any rules, house rules included, by letting it play against itself.

    :param rules: The rules to learn.
    :param games: How many games to learn from. A strong bot takes thousands.
    :param seed: Decides the dice and the other random choices of the training.
    :param fresh: Whether to start from nothing. Otherwise the bot starts from what :func:`expert`
        knows.
    :param executor: Plays up to four batches of games at once. It changes no result.
    :param progress: A function to call with the number of games just finished, as in
        :func:`~boardrules.analysis.simulate`.
    :returns: The bot, which :meth:`TrainedBot.save` keeps for later.
    :raises ValidationError: If ``rules`` belongs to no game, or ``games`` is below 1.
    :raises ImportError: Without the ``train`` extra.
    :raises Interrupted: At Ctrl-C, with the bot so far. Its ``games`` say how far it got.

    >>> from boardrules import bots, smalte
    >>> bots.train(smalte.Rules(rows=2, columns=2), games=2)
    <TrainedBot for smalte.Rules(rows=2, columns=2), 2 games>
    """
    return run(TrainJob(rules, games, seed, fresh), executor, progress)


class TrainJob:
    """``start`` stands in for the expert. If the rules are ``drawn``, they only name the game."""

    unit = "games"

    def __init__(
        self,
        rules: AnyRules,
        games: int,
        seed: int,
        fresh: bool = False,
        *,
        start: TrainedBot | None = None,
        drawn: bool = False,
        checkpoint: Callable[[TrainedBot], object] | None = None,
    ) -> None:
        self._game, self._games = game_of_rules(rules), counted_from(1, games, "games")
        if drawn and rules != self._game.Rules():
            raise ValidationError("drawn rules cannot be combined with options or house rules")
        if start:
            require_game(start, self._game)
        self._rules, self._seed, self._drawn = rules, seed_of(seed), drawn
        self._start = None if fresh else (start or shipped(self._game.NAME))._network
        self._checkpoint = checkpoint
        self._bot: TrainedBot | None = None
        self.total: int | None = self._games

    def work(self, executor: Executor | None) -> None:
        from boardrules.bots._learner import Learner

        rules, games, drawn = self._rules, self._games, self._drawn
        standard = self._game.Rules(**standard_values(rules))
        learner = Learner(self._game.NAME, self._start, self._seed)
        first_rate = _FIRST_RATE / 2 if self._start else _FIRST_RATE
        network, firsts = learner.network(), range(0, games, _GAMES_A_BATCH)

        def batch(done: int) -> Callable[[], list[Example]]:
            count = min(_GAMES_A_BATCH, games - done)
            return partial(_batch, network, rules, drawn, f"{self._seed} self-play {done}", count)

        batches = in_order(executor, map(batch, firsts), _BATCHES_AHEAD)
        for done, examples in zip(firsts, batches, strict=True):
            learner.update(examples, first_rate + (_LAST_RATE - first_rate) * done / games)
            network, now = learner.network(), min(done + _GAMES_A_BATCH, games)
            self._bot = TrainedBot(
                standard, house_name(rules), now, network, own_values(rules), drawn
            )
            report(now - done)
            if self._checkpoint and now % _GAMES_A_CHECKPOINT == 0:
                self._checkpoint(self._bot)

    def result(self) -> TrainedBot | None:
        return self._bot
