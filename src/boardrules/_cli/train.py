"""Train a bot by letting it play itself, and save it to a file."""

import argparse
import tempfile
from contextlib import suppress
from pathlib import Path

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import conclude
from boardrules._cli.processes import undisturbed
from boardrules._cli.running import carry_out, prepare_training
from boardrules._core.errors import Problem
from boardrules._core.language import counted, printable
from boardrules._registry import get_game
from boardrules.bots import TrainedBot
from boardrules.bots._training import TrainJob

_GAMES = {"smalte": 5000, "smol-batl": 20_000}
_FEW_GAMES = 100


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
    games, is_ours = args.games or _GAMES[game.NAME], False

    def checkpoint(bot: TrainedBot) -> None:
        nonlocal is_ours
        with undisturbed():  # The last save reports a failure.
            is_ours |= not files.save(args.out, bot.dumps(), is_ours=is_ours)

    def finish(bot: TrainedBot, problems: list[Problem]) -> int:
        unsaved = files.save(args.out, bot.dumps(), is_ours=is_ours)
        file = _save_elsewhere(bot) if unsaved else args.out
        if not args.json:
            _print(bot, games, file)
        learned = {"games": bot.games, "file": file, "is_complete": bot.games == games}
        return conclude(problems + unsaved, {"game": game.NAME, **learned} if args.json else None)

    start = TrainedBot.load(args.start) if args.start else None
    job = TrainJob(
        rules,
        games,
        args.seed,
        args.fresh,
        start=start,
        drawn=args.drawn_rules,
        checkpoint=checkpoint,
    )
    prepare_training()
    return carry_out(job, finish, args.jobs, little=_FEW_GAMES, keeps_parts=True)


def _print(bot: TrainedBot, games: int, file: str | None) -> None:
    saved = f"saved to {printable(file)}" if file else "could not save the bot"
    print(f"Learned from {counted(bot.games, 'game')}, and {saved}.")
    if bot.games < games:
        print(f"Training was stopped short of {games:,}, so it is partial. --start goes on.")


def _save_elsewhere(bot: TrainedBot) -> str | None:
    """A bot took minutes to train, and is too long to print."""
    with suppress(OSError):
        path = Path(tempfile.mkdtemp(prefix="boardrules-"), "bot.json")
        bot.save(path)
        return str(path)
    return None
