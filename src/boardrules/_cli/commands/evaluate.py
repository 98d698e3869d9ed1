"""Give each player's chances where a record ends, and rank the moves."""

import argparse
from fractions import Fraction

import attrs

from boardrules._cli.arguments import (
    add_file,
    add_house_rules,
    add_json,
    add_options,
    imposed,
    load_transcript,
)
from boardrules._cli.output import (
    HOLDS,
    print_board,
    print_json,
    print_table,
    print_title,
    print_wrapped,
)
from boardrules._cli.progress import add_seed, at_least
from boardrules._core import PLAYERS, Player
from boardrules._errors import ValidationError
from boardrules._records import AnyRecord, parse_options
from boardrules.analysis import evaluate
from boardrules.analysis._support import EVALUATE_BUDGET, evaluation_data, grounds
from boardrules.bots import TrainedBot
from boardrules.bots._support import require_learned


def add_judging(parser: argparse.ArgumentParser, budget: int) -> None:
    add_file(parser)
    add_options(parser, "override the header's options")
    parser.add_argument(
        "--budget",
        type=at_least(1),
        default=budget,
        metavar="N",
        help=f"the positions to look at for one evaluation (default: {budget})",
    )
    parser.add_argument(
        "--bot", metavar="FILE", help="judge by a player that learned these rules (default: expert)"
    )
    add_house_rules(parser, "judge under this subclass of Rules")
    add_seed(parser)
    add_json(parser)


def record_and_model(args: argparse.Namespace) -> tuple[AnyRecord, TrainedBot | None]:
    transcript = load_transcript(args.file, imposed(args.house_rules))
    record = transcript.replay(**parse_options(transcript.game, args.options, transcript.options))
    if args.bot in (None, "expert"):
        return record, None
    model = TrainedBot.load(args.bot)
    try:
        require_learned(model, record.start.rules)
    except ValidationError as error:
        raise ValidationError(attrs.evolve(error.problems[0], source=args.bot)) from None
    return record, model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_judging(parser, EVALUATE_BUDGET)


def chance(score: Fraction | float, player: Player) -> str:
    own = score if player is Player.P1 else 1 - score
    return f"{float(own):.1%}" + (f" ({own})" if isinstance(own, Fraction) and 0 < own < 1 else "")


def run(args: argparse.Namespace) -> int:
    record, model = record_and_model(args)
    game, state = record.game, record.state
    result = evaluate(state, seed=args.seed, budget=args.budget, model=model)
    if args.json:
        head = {"ok": True, "game": game.NAME, "to_move": state.to_move}
        print_json(head | evaluation_data(result) | {"caveat": game.caveat(state.rules)})
        return HOLDS
    print_title(game, state.rules)
    print_board(state)
    print(f"Chances: {', '.join(f'{p} {chance(result.score, p)}' for p in PLAYERS)}.")
    print_wrapped(f"A draw counts half. {grounds(result)}")
    if mover := state.to_move:
        print()
        rows = ([str(choice.action), chance(choice.score, mover)] for choice in result.choices)
        print_table([["move", f"{mover}'s chances"], *rows])
    return HOLDS
