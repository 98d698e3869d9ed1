"""Play a game in the terminal."""

import argparse
import re
import secrets
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from random import Random
from time import monotonic

import attrs

from boardrules._cli import files, flags, inputs, prompt
from boardrules._cli.output import print_board, print_events, print_title, print_wrapped
from boardrules._cli.processes import undisturbed
from boardrules._cli.terminal import command_line, warn
from boardrules._core.errors import ValidationError
from boardrules._core.events import Concede
from boardrules._core.game import ActionOfGame, StateOfGame
from boardrules._core.language import printable, quote
from boardrules._core.options import values_of
from boardrules._core.player import PLAYERS, Player
from boardrules.bots import Bot
from boardrules.bots._players import BUILT_IN, decide, load_bot, notes_on
from boardrules.records._files import write_file
from boardrules.records._hosting import Hosting
from boardrules.records._match import Match
from boardrules.records._record import AnyRecord, RecordStep
from boardrules.records._transcript import Annotations, Transcript

# While bots play, a save for each move would take longer than the game.
_SECONDS_BETWEEN_SAVES = 1.0
_OPENING_PARAGRAPHS = 4
_HUMAN = "human"
_USUAL_SEATS = _HUMAN, "careful"
_SEATS = re.compile(r"# play --p1 (.{1,4096}) --p2 (.+)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help="smalte or smol-batl")
    flags.add_options(parser, "options of the rules, such as rows=4 or life=10")
    for player, default in zip(PLAYERS, _USUAL_SEATS, strict=True):
        parser.add_argument(
            f"--{player}",
            metavar="WHO",
            help=f"human, {flags.BOTS} (default: {default}, or as in the resumed game)",
        )
    parser.add_argument("--seed", type=int, metavar="N", help="makes the dice and bots repeatable")
    parser.add_argument("--save", metavar="FILE", help="save the game to this file as you play")
    parser.add_argument(
        "--resume",
        metavar="FILE",
        help="continue a saved game, and save to the same file unless --save is given",
    )
    flags.add_house_rules(parser, "play with the house rules in this subclass of Rules")
    parser.add_argument(
        "--real-dice", action="store_true", help="roll your own dice, and type each result"
    )


def run(args: argparse.Namespace) -> None:
    transcript, options = _opening(args)
    record, annotations = transcript.replay(**options), Annotations(transcript, options)
    p1, p2 = names = _who_plays(args, annotations.heading, is_over=bool(record.state.outcome))
    seats = {p: load_bot(inputs.bot_name(names[p])) for p in PLAYERS if names[p] != _HUMAN}
    if len(seats) == len(PLAYERS) and not record.state.outcome:
        limited = record.game.with_limits(record.state.rules, start=record.state)
        record = transcript.replay(**values_of(limited))
    seed = secrets.randbelow(10**6) if args.seed is None else args.seed
    notes = notes_on((names[player], record.start.rules) for player in seats)
    heading = [line for line in annotations.heading if not _SEATS.fullmatch(line)]
    heading.append(printable(f"# play --p1 {p1} --p2 {p2}"))
    record = record._hosted(Hosting())
    autosave = Autosave(partial(annotations.dumps, heading=heading))
    files.require_place_for(args.save)
    if path := args.save or (None if record.state.outcome else args.resume):
        # Other seats alone do not make it another game.
        files.keep_old_file(path, annotations.dumps(record, annotations.heading))
        autosave.path = path
        autosave.move_to(path, record)  # A bad path fails now, and not after the game.

    print_title(record.game, record.start.rules)
    print(printable(f"p1 is {p1}, p2 is {p2}, and the seed is {seed}."))
    for note in notes:
        print_wrapped(printable(note))
    table = _Sitting(record, seats, seed, autosave)
    try:
        table.play(real_dice=args.real_dice)
    finally:
        autosave.finish(table.record)
        if autosave.path and table.record.state.outcome:
            print(f"Saved to {printable(autosave.path)}.")
        elif autosave.path:
            again = ["boardrules", "play", "--resume", autosave.path]
            again += ["--p1", p1, "--p2", p2]
            again += ["--seed", str(seed), *["--real-dice"] * args.real_dice]
            for name in args.house_rules or ():
                again += ["--house-rules", name]
            print(f"\nSaved. To go on: {printable(command_line(again))}")


def _opening(args: argparse.Namespace) -> tuple[Transcript, dict[str, object]]:
    if args.resume == "-":
        raise ValidationError(
            "--resume takes a file, since you type your actions on standard input"
        )
    return inputs.game_to_go_on(args, args.resume, "--resume")


def _who_plays(args: argparse.Namespace, heading: list[str], *, is_over: bool) -> list[str]:
    """A flag decides, and then the file. A file never causes an import, or unseats a person."""
    stated = [found.groups() for found in map(_SEATS.fullmatch, heading) if found]
    before = stated[-1] if stated else (_HUMAN, _HUMAN) if args.resume else _USUAL_SEATS
    names = []
    for player, given, name in zip(PLAYERS, (args.p1, args.p2), before, strict=True):
        if given is None and name not in (_HUMAN, *BUILT_IN):
            if not is_over:
                raise ValidationError(
                    f"{args.resume} says that the bot {quote(name)} plays {player}, but a file "
                    f"cannot load a bot; say who plays with --{player}"
                )
            name = _HUMAN
        names.append(name if given is None else given)
    return names


class Autosave:
    def __init__(self, dumps: Callable[[AnyRecord], str]) -> None:
        self._dumps = dumps
        self.path = ""
        self._tried_at = monotonic()
        self._is_failing = False

    def move_to(self, path: str, record: AnyRecord) -> None:
        """Save to this file, now and from now on."""
        if not path:
            raise ValidationError("name a file, as in 'save friday.game'")
        if path != self.path:
            files.keep_old_file(path, self._dumps(record))
        self._write(path, record)
        self.path = path

    def keep(self, record: AnyRecord, *, at_once: bool) -> None:
        """Save along the way. A failure is told once, and play goes on."""
        if self.path and (at_once or monotonic() - self._tried_at > _SECONDS_BETWEEN_SAVES):
            try:
                self._write(self.path, record)
            except OSError as error:
                if not self._is_failing:
                    advice = "play goes on; type 'save FILE' to keep it elsewhere"
                    warn(f"boardrules: {self.path} could not be saved: {error.strerror}; {advice}")
                self._is_failing = True
            self._tried_at = monotonic()

    def finish(self, record: AnyRecord) -> None:
        """Save for the last time, or else print the game so that it is not lost."""
        if self.path:
            try:
                self._write(self.path, record)
            except OSError:
                print(
                    f"\nThe game could not be saved. Here is its record:\n\n{self._dumps(record)}"
                )
                raise

    def _write(self, path: str, record: AnyRecord) -> None:
        with undisturbed():
            write_file(path, self._dumps(record).encode())
        self._is_failing = False


@attrs.define
class _Sitting:
    record: AnyRecord
    seats: Mapping[Player, Bot]
    seed: int
    autosave: Autosave
    match: Match[StateOfGame, ActionOfGame] | None = None
    """It rolls the dice. There is none if the players roll their own."""

    def play(self, *, real_dice: bool) -> None:
        game = self.record.game
        humans = [player for player in PLAYERS if player not in self.seats]
        if humans or real_dice:
            prompt.prepare_input()
            prompt.print_how_to_play(self.record.state, _OPENING_PARAGRAPHS)
            print("Type help, rules or hint at any prompt.")
        if not real_dice:
            begun, known = Match(self.record, seed=self.seed, new_dice=True), self.record._count
            self._follow(begun, islice(begun.record.steps(), known, None))
        taught = set()
        while (state := self.record.state).outcome is None:
            rolls, asks = self.record.roll_count, self._asks(self.record)
            self.autosave.keep(self.record, at_once=asks)
            if asks:
                print_board(state)
                step = game.explain(state)
                if step.clauses not in taught:
                    taught.add(step.clauses)
                    prompt.print_explanation(step)
                action = prompt.ask(game, state, humans)
            else:
                # Seeded by the position, so that undoing earns no other reply.
                rng = Random(f"{self.seed} bot {rolls} {game.format_position(state)}")
                action = decide(self.seats[state.to_move], state, rng)

            match action:
                case prompt.Command("quit"):
                    return
                case prompt.Command("undo"):
                    self._undo()
                case prompt.Command("save", path):
                    self._save_as(path)
                case prompt.Command():
                    self._take(game.sample_chance(state, Random(f"{self.seed} roll {rolls}")))
                case _:
                    self._take(action)
        print_board(state)
        prompt.print_explanation(game.explain(state))

    def _follow(
        self,
        match: Match[StateOfGame, ActionOfGame],
        steps: Iterable[RecordStep[StateOfGame, ActionOfGame]],
    ) -> None:
        # The seed is on the screen, so a commitment in the file would prove nothing.
        self.match, self.record = match, match.record._hosted(Hosting())
        print_events(event for step in steps for event in step.events)

    def _take(self, action: ActionOfGame) -> None:
        if before := self.match:
            player = action.player if isinstance(action, Concede) else before.state.to_move
            after = before.play(action, by=player, version=before.version)
            self._follow(after, after.steps_since(before.version))
        else:
            self.record = self.record.play(action)
            print_events(self.record.last_events)

    def _asks(self, record: AnyRecord) -> bool:
        return not self.match if record.state.is_chance else record.state.to_move not in self.seats

    def _save_as(self, path: str) -> None:
        try:
            self.autosave.move_to(path or self.autosave.path, self.record)
            print(f"  Saved to {printable(self.autosave.path)}.")
        except (OSError, ValidationError) as error:
            print_wrapped(printable(f"It could not be saved: {error}"), 2)

    def _undo(self) -> None:
        earlier = self.record
        for _ in earlier.actions:
            earlier = earlier.undo()
            if self._asks(earlier):
                self.record = earlier
                if now := self.match:
                    self.match = now.take_back(
                        earlier.state.to_move, version=now.version, agreed=True
                    )
                return
        print("  There is nothing to undo.")
