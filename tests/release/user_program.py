"""A user's program, for mypy alone.

Each ``type: ignore`` marks a mistake that mypy must reject: under ``--strict`` an ignore with
nothing to ignore is itself an error.
"""

import random
from typing import TypeVar, assert_never, assert_type

from hypothesis.strategies import SearchStrategy

import boardrules
from boardrules import (
    Game,
    GameState,
    Match,
    Outcome,
    Record,
    analysis,
    bots,
    smalte,
    smolbatl,
    testing,
)

S = TypeVar("S", bound=GameState)
A = TypeVar("A")


def the_loop_of_the_readme() -> Outcome:
    state = smalte.new_game(smalte.Rules(cluster_points="per_neighbor"))
    rng = random.Random(7)
    while state.outcome is None:
        if state.is_chance:
            action = smalte.sample_chance(state, rng)
        else:
            action = rng.choice(smalte.legal_actions(state))
        state = smalte.apply(state, action)
    return state.outcome


def first_step(game: Game[S, A], rng: random.Random) -> S:
    state = game.new_game()
    return game.apply(state, game.sample_chance(state, rng))


def generic_code_keeps_its_types(rng: random.Random) -> None:
    assert_type(first_step(smolbatl, rng), smolbatl.State)
    assert_type(boardrules.get_game("smalte").new_game(), smalte.State)
    assert_type(boardrules.game_of(smolbatl.new_game()).parse_action("done"), smolbatl.Action)
    assert_type(Record(smalte.new_game()).actions, tuple[smalte.Action, ...])
    assert_type(Record.loads("", game=smolbatl).state, smolbatl.State)
    assert_type(Match(smolbatl.Rules()).state, smolbatl.State)
    assert_type(Match(Record(smalte.new_game())).record.state, smalte.State)
    assert_type(boardrules.from_json("", smalte.State), smalte.State)
    assert_type(boardrules.interpret(smalte.new_game(), "3"), smalte.Action)
    assert_type(boardrules.interpret(smolbatl.new_game(), "p1"), smolbatl.Action)
    assert_type(bots.careful(smolbatl.new_game(), rng), smolbatl.Action)
    assert_type(bots.random(smalte.new_game(), rng), smalte.Action)


Smalte = Record[smalte.State, smalte.Action]
SmolBatl = Record[smolbatl.State, smolbatl.Action]


class Mine(smolbatl.Rules):
    pass


def analysis_keeps_the_game(rules: smalte.Rules, state: smolbatl.State, record: Smalte) -> None:
    assert_type(analysis.evaluate(state).choices[0].action, smolbatl.Action)
    assert_type(analysis.review(record).steps[0].action, smalte.Action)
    assert_type(analysis.review(record).costliest()[0].best, smalte.Action | None)
    assert_type(analysis.find(rules, "over").record, Smalte | None)
    assert_type(analysis.simulate(rules).records[0], Smalte)
    assert_type(analysis.simulate(state).records[0], SmolBatl)
    assert_type(analysis.sweep(Mine(), {}).simulations[0].records[0], SmolBatl)
    assert_type(analysis.compare(state.rules, Mine()).records[0], tuple[SmolBatl, SmolBatl])
    assert_type(analysis.panel(rules, rules).comparisons[0].sides[0].records[0], Smalte)
    if witness := analysis.find_witness(rules, rules).witness:
        assert_type(witness.base.state, smalte.State | None)
    analysis.compare(rules, state.rules)  # type: ignore[misc]
    analysis.evaluate(rules)  # type: ignore[arg-type]
    analysis.simulate("smalte")  # type: ignore[arg-type]


def bots_and_strategies_keep_the_game(state: smolbatl.State, rng: random.Random) -> None:
    assert_type(bots.expert(state, rng), smolbatl.Action)
    assert_type(bots.train(Mine(), games=1)(state, rng), smolbatl.Action)
    assert_type(bots.train(Mine(), games=1).rules, smolbatl.Rules)
    assert_type(testing.rules(Mine), SearchStrategy[Mine])
    assert_type(testing.games(smalte.Rules()), SearchStrategy[Smalte])
    assert_type(testing.games(Mine), SearchStrategy[SmolBatl])
    assert_type(testing.states(testing.rules(Mine)), SearchStrategy[smolbatl.State])


def either_game_will_do(
    rules: smalte.Rules | smolbatl.Rules, state: GameState, rng: random.Random
) -> tuple[analysis.Simulation, analysis.Evaluation, bots.TrainedBot, bots.Bot]:
    smalte.apply(smalte.new_game(), bots.careful(state, rng))
    testing.check_laws(rules)
    bot = bots.train(rules, games=1)
    return analysis.simulate(rules, p1=bot), analysis.evaluate(state), bot, bots.expert


def actions_are_a_closed_union(action: smalte.Action) -> int:
    match action:
        case smalte.Roll(color):
            return color
        case smalte.Paint(cell):
            return cell.row
        case smalte.Concede(player):
            return player
        case _:
            assert_never(action)


def a_forgotten_action(action: smalte.Action) -> None:
    match action:
        case smalte.Roll() | smalte.Paint():
            pass
        case _:
            assert_never(action)  # type: ignore[arg-type]


def mistakes(state: smolbatl.State) -> None:
    smalte.Rules(tie="first_win")  # type: ignore[arg-type]
    smalte.Rules(life=3)  # type: ignore[call-arg]
    smalte.new_game(state.rules)  # type: ignore[arg-type]
    smalte.legal_actions(state)  # type: ignore[arg-type]
    smolbatl.apply(state, smalte.Roll(1))  # type: ignore[arg-type]
    smolbatl.apply(state, "done")  # type: ignore[arg-type]
    smolbatl.Place("red", "moat")  # type: ignore[arg-type]
    Record(state).play(smalte.Roll(1))  # type: ignore[arg-type]
    smalte.apply(smalte.new_game(), boardrules.interpret(state, "done"))  # type: ignore[arg-type]
    state.dice(0, smolbatl.Field.SWORD)  # type: ignore[arg-type]
    state.outcome = None  # type: ignore[misc]
    print(boardrules.Recrod)  # type: ignore[attr-defined]


class Lenient(smolbatl.Rules):
    def may_trade(self, die: smolbatl.Die) -> bool:
        return not die.is_cross

    def damage(self, dice: int, defense: int) -> int:  # type: ignore[override]
        return dice


def house_rules_keep_their_type(text: str) -> Lenient:
    Record.loads(text, house_rules=[Lenient])
    Record.loads(text, house_rules=[Lenient()])  # type: ignore[list-item]
    return smolbatl.with_limits(Lenient(life=3))


def every_error_has_a_code(error: boardrules.BoardRulesError) -> str:
    return error.code


def a_running_game_has_no_outcome(state: smalte.State) -> None:
    print(state.outcome.winner)  # type: ignore[union-attr]
