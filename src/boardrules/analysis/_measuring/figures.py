"""What is counted in one game, and what those counts come to over many."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import inf
from random import Random

import boardrules.smalte as smalte
import boardrules.smolbatl as smolbatl
from boardrules._core.errors import IllegalActionError
from boardrules._core.events import Event
from boardrules._core.game import ActionOfGame, AnyGame, StateOfGame, clauses_applied
from boardrules._core.numbers import pick
from boardrules._core.player import Player
from boardrules._core.rules import BaseRules, house_rule
from boardrules._core.work import report
from boardrules._registry import ACTION_KINDS, game_of, support_of
from boardrules.analysis._measuring import intervals
from boardrules.analysis._measuring.intervals import Estimate, Sums
from boardrules.analysis._questions.condition import Expression, is_moment, quantities_of
from boardrules.analysis._readings.witness import differ, ends_otherwise
from boardrules.bots import Bot
from boardrules.bots._evaluation import for_p1, looked_ahead, luck_of
from boardrules.bots._players import decide, load_bot
from boardrules.bots._search import score_of
from boardrules.bots._trained import shipped
from boardrules.records._json import type_name
from boardrules.records._record import RecordStep
from boardrules.smolbatl._actions import sorted_roll
from boardrules.smolbatl._odds import dice_to_roll
from boardrules.smolbatl._rules import faces_of, owned_dice

Tally = Counter[tuple[str, tuple[float | None, ...]]]
"""How many seeds gave a figure these values, one to a side. A game that does not count is None."""

Seating = tuple[str | Bot, str | Bot]
"""Who plays p1 and p2, in a form that a worker can load."""

PER_GAME = "per game"
OTHER_WINNER = "other_winner"
ADJUSTED, LUCK = "_adjusted", "_luck"
SCORES = ("p1_score", "starter_score", "first_bot_score")


def ending_names(game: AnyGame, *rules: BaseRules) -> list[str]:
    # The limit only cuts games short, unless a house rule names a winner there (SB-25).
    is_won = any(house_rule(side, "round_limit_winner") for side in rules)
    never = "forfeit", None if is_won else support_of(game).cut_short_by
    endings = [f"ended_by_{reason}" for reason in game.Reason if reason not in never]
    return ["starter_wins", "draws", "length", *endings, "cut_short"]


def detail_names(game: AnyGame) -> list[str]:
    actions = (f"action_{type_name(kind)}" for kind in ACTION_KINDS[game.NAME])
    return [*actions, *(f"clause_{clause.id}" for clause in game.CLAUSES)]


def usage_names(*rules: BaseRules) -> list[str]:
    """Name a figure for each die and each field of each player."""
    sides = [side for side in rules if isinstance(side, smolbatl.Rules)]
    dice = (f"die_{p}_{name}" for p in Player for side in sides for name in owned_dice(side, p))
    fields = (f"field_{p}_{field}" for p in Player for _ in sides for field in smolbatl.Field)
    return [*dict.fromkeys([*dice, *fields])]


def unit_of(game: AnyGame, name: str) -> str | None:
    if name == "length":
        return support_of(game).length_unit
    return PER_GAME if name.startswith(("action_", "die_", "field_")) else None


def most_of(rules: BaseRules, name: str) -> float:
    """Return the most that a length or a count can be in one game."""
    if name in ("action_start", "action_concede"):
        return 1
    if isinstance(rules, smalte.Rules):
        return rules.rows * rules.columns
    limit = rules.round_limit if isinstance(rules, smolbatl.Rules) and name == "length" else None
    return limit or inf


class Playing:
    """One seed's game, played step by step.

    Each die has a stream of its own in each round. So two games of one seed meet the same dice
    even after they part, and judging the luck changes no game.
    """

    def __init__(self, start: StateOfGame, seating: Seating, seed: str, *, with_luck: bool) -> None:
        self.state, self.steps, self.luck = start, 0, 0.0
        self._game, self._bots, self._seed = game_of(start), [*map(load_bot, seating)], seed
        self._dice, self._choices = Random(f"{seed} dice"), Random(f"{seed} bot")
        self.judge, self._with_luck = shipped(self._game.NAME)._network, with_luck

    def _stream(self, use: str) -> Random:
        return Random(f"{self._seed} {getattr(self.state, 'round', 0)} {self.state.roller} {use}")

    def choose(self) -> ActionOfGame:
        state = self.state
        if not state.is_chance:
            return decide(self._bots[state.to_move], state, self._choices)
        if self._game is smalte or state.step is smolbatl.Step.START:
            return self._game.sample_chance(state, self._dice)
        fields, faces = [], faces_of(state.rules)
        for field, dice in zip(smolbatl.Field, dice_to_roll(state), strict=True):
            streams = {name: self._stream(f"{field} {name}") for name in {die.name for die in dice}}
            fields.append(tuple(sorted([pick(faces[d.name], streams[d.name]) for d in dice])))
        return sorted_roll(*fields)

    def advance(self, action: ActionOfGame, after: StateOfGame) -> None:
        if self._with_luck and self.state.is_chance:
            self.luck += luck_of(self.judge, self.state, action, after, self._stream("luck"))
        self.state, self.steps = after, self.steps + 1
        report()


def play_out(
    start: StateOfGame, seating: Seating, seed: str, most: float = inf
) -> tuple[float, int]:
    """Return p1's score in one game, with the luck taken out, and how many actions it took.

    A game is given up once it has taken more than ``most``, and the network then guesses its score.
    """
    game, playing = game_of(start), Playing(start, seating, seed, with_luck=True)
    while not (outcome := playing.state.outcome) and playing.steps <= most:
        action = playing.choose()
        playing.advance(action, game.apply(playing.state, action))
    end = float(score_of(outcome)) if outcome else looked_ahead(playing.judge, playing.state)
    return end - playing.luck, playing.steps


def play_and_count(
    playing: Playing,
    shadow: StateOfGame,
    first_bot: Player,
    conditions: Mapping[str, Expression],
    script: Sequence[ActionOfGame] = (),
) -> tuple[Mapping[str, float], list[ActionOfGame]]:
    """Play a game out. A ``shadow`` under other rules takes the same actions, while it can.

    Until those rules first make a difference, the decisions are those of any ``script``.
    """
    start = playing.state
    game, starter, early_luck, has_differed = game_of(start), None, 0.0, False
    actions, events, cited = list[ActionOfGame](), list[Event](), set[str]()
    figures: dict[str, float] = dict.fromkeys(usage_names(start.rules, (shadow or start).rules), 0)
    figures |= dict.fromkeys(conditions, 0)
    while True:
        has_differed = has_differed or bool(shadow and differ(game, playing.state, shadow))
        if outcome := playing.state.outcome:
            break
        if starter is None:  # In Smalte, whoever rolls first is sure to decide first.
            starter = playing.state.roller if game is smalte else None
            starter, early_luck = starter or playing.state.to_move, playing.luck
        follows = script and not (has_differed or playing.state.is_chance)
        action = script[len(actions)] if follows else playing.choose()
        actions.append(action)
        after, caused = game.transition(playing.state, action)
        if conditions and is_moment(playing.state, action, after):
            now = quantities_of(RecordStep(playing.state, action, after, caused))
            figures |= {name: 1 for name, condition in conditions.items() if condition.value(now)}
        playing.advance(action, after)
        if shadow and not shadow.outcome:
            try:
                shadow = game.apply(shadow, action)
            except IllegalActionError:
                shadow = None
        events += caused
        cited.update(_clauses(caused, after))
    kinds, clauses = Counter(map(type, actions)), clauses_applied(game.CLAUSES, cited)
    counts = [kinds[kind] for kind in ACTION_KINDS[game.NAME]]
    counts += [int(clause.id in clauses) for clause in game.CLAUSES]
    figures |= zip(detail_names(game), counts, strict=True)
    figures |= Counter(_uses(start, events))
    figures |= {"cut_short": int(outcome.is_cut_short), "came_into_play": int(has_differed)}
    figures[OTHER_WINNER] = int(bool(shadow) and ends_otherwise(playing.state, shadow))
    # A roll that may pick the starter is no luck of the starter's.
    lucks = playing.luck, playing.luck - early_luck, playing.luck
    for name, player, luck in zip(SCORES, (Player.P1, starter, first_bot), lucks, strict=True):
        score = float(score_of(outcome))
        figures[name] = 0.5 if player is None else for_p1(player, score)
        figures[name + ADJUSTED] = 0.5 if player is None else for_p1(player, score - luck)
        figures[name + LUCK] = figures[name] - figures[name + ADJUSTED]
    if not outcome.is_cut_short:
        figures |= {f"ended_by_{reason}": int(reason == outcome.reason) for reason in game.Reason}
        figures |= {f"{player}_wins": int(outcome.winner is player) for player in Player}
        figures["starter_wins"] = int(starter is not None and outcome.winner is starter)
        figures |= {"draws": int(outcome.is_draw), "length": support_of(game).length(playing.state)}
    return figures, actions


def _clauses(events: Sequence[Event], after: StateOfGame) -> Iterator[str]:
    for event in events:
        yield event.clause
        attack = event.attack if isinstance(event, smolbatl.Attacked) else None
        if attack and after.tokens(attack.attacker, attack.field):
            yield "SB-15"


def _uses(start: StateOfGame, events: Iterable[Event]) -> Iterator[str]:
    """Yield a figure's name for each use. A die that starts on the board counts as placed."""
    if isinstance(start, smolbatl.State):
        for player, field in product(Player, smolbatl.Field):
            for die in start.dice(player, field):
                yield from (f"die_{player}_{die.name}", f"field_{player}_{field}")
    for event in events:
        if isinstance(event, smolbatl.DiePlaced):
            yield f"die_{event.player}_{event.die.name}"
        if isinstance(event, smolbatl.DiePlaced | smolbatl.DieMoved):
            yield f"field_{event.player}_{event.target}"


def add_games(tally: Tally, names: Iterable[str], games: Sequence[Mapping[str, float]]) -> None:
    """Count one seed's games, one to a side."""
    tally.update((name, tuple(game.get(name) for game in games)) for name in names)


def sums_of(tally: Tally, name: str, side: int = 0) -> Sums:
    rows = (
        (count, count * x, count * x * x)
        for (figure, values), count in tally.items()
        if figure == name and (x := values[side]) is not None
    )
    return Sums(*map(sum, zip(*rows, strict=True)))


def estimate(sums: Sums, unit: str | None, most: float, z: float = intervals.Z) -> Estimate | None:
    if unit is None:
        return intervals.rate(sums, z)
    return (intervals.count if unit == PER_GAME else intervals.mean)(sums, z, float(most))
