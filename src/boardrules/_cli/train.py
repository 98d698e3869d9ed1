"""Train a bot by letting it play itself, and save it to a file."""

import argparse
import os
import tempfile
from concurrent.futures import Executor
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import HOLDS, conclude
from boardrules._cli.processes import undisturbed, workers
from boardrules._cli.terminal import progress_bar
from boardrules._core.language import counted, printable
from boardrules._registry import get_game
from boardrules.bots import TrainedBot
from boardrules.bots._training import training

_GAMES = {"smalte": 5000, "smol-batl": 20_000}
_BATCHES_A_CHECKPOINT = 40
_FEW_GAMES = 100  # Starting workers would take longer than these.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="smalte or smol-batl")
    flags.add_options(parser, "options of the rules to learn")
    parser.add_argument("--out", required=True, metavar="FILE", help="where to save the bot")
    flags.add_count(
        parser, "--games", "games to train on (default: 5000 of Smalte, or 20000 of Smol Batl)"
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "--fresh", action="store_true", help="start untrained, instead of from the expert bot"
    )
    start.add_argument("--start", metavar="FILE", help="start from this saved bot instead")
    parser.add_argument(
        "--drawn-rules",
        action="store_true",
        help="learn every built-in option, from rules drawn at random",
    )
    flags.add_house_rules(parser, "learn the house rules in this subclass of Rules")
    flags.add_seed(parser)
    flags.add_jobs(parser)
    flags.add_json(parser)


def run(args: argparse.Namespace) -> int:
    game = get_game(args.game)
    rules = inputs.rules_for(game, args)
    files.require_place_for(args.out)
    games, so_far, status, is_ours = args.games or _GAMES[game.NAME], None, HOLDS, False
    start = TrainedBot.load(args.start) if args.start else None
    try:
        with trainers(args.jobs, games) as pool, progress_bar(games) as progress:
            batches = training(
                rules,
                games,
                args.seed,
                args.fresh,
                start=start,
                drawn=args.drawn_rules,
                executor=pool,
            )
            for number, (count, so_far) in enumerate(batches, 1):
                progress(count)
                if number % _BATCHES_A_CHECKPOINT == 0:
                    with undisturbed():  # The last save reports a failure.
                        is_ours |= not files.save(args.out, so_far().dumps(), is_ours=is_ours)
    finally:
        if so_far:
            with undisturbed():
                status = _save(so_far(), games, args, is_ours)
    return status


def trainers(jobs: int | None, games: int) -> AbstractContextManager[Executor | None]:
    """Start the workers for so many games of training."""
    # The matrices are small, so NumPy's other threads would only spin.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    return workers(jobs or (1 if games <= _FEW_GAMES else None))


def _save(bot: TrainedBot, games: int, args: argparse.Namespace, is_ours: bool) -> int:
    unsaved = files.save(args.out, bot.dumps(), is_ours=is_ours)
    file = _save_elsewhere(bot) if unsaved else args.out
    if not args.json:
        saved = f"saved to {printable(file)}" if file else "could not save the bot"
        print(f"Learned from {counted(bot.games, 'game')}, and {saved}.")
        if bot.games < games:
            print(f"Training was stopped short of {games:,}, so it is partial. --start goes on.")
    learned = {"games": bot.games, "file": file, "is_complete": bot.games == games}
    return conclude(unsaved, {"game": get_game(args.game).NAME, **learned} if args.json else None)


def _save_elsewhere(bot: TrainedBot) -> str | None:
    """A bot took minutes to train, and is too long to print."""
    with suppress(OSError):
        bot.save(path := Path(tempfile.mkdtemp(prefix="boardrules-"), "bot.json"))
        return str(path)
    return None
