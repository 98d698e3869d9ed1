"""Asking a person for an action. Every sentence about the game is the library's."""

import io
import sys
from collections.abc import Collection
from contextlib import suppress
from random import Random
from typing import NamedTuple

from boardrules._cli.odds import print_rerolls
from boardrules._cli.output import print_board, print_wrapped
from boardrules._cli.rules import print_topic
from boardrules._cli.terminal import standard_input
from boardrules._core.errors import (
    BoardRulesError,
    IllegalActionError,
    NotationError,
    ValidationError,
)
from boardrules._core.events import Concede
from boardrules._core.game import A, Game, S, StateOfGame
from boardrules._core.language import listed, phrase
from boardrules._core.player import Player
from boardrules._core.teaching import Explanation
from boardrules._registry import game_of
from boardrules.analysis import evaluate
from boardrules.analysis._weighing import wording
from boardrules.bots import expert
from boardrules.records._typed import interpret

_COMMANDS = """\
  legal       list the legal actions; then a number plays one
  hint        show the best moves, with your chances after each
  board       draw the board again
  rules       show how to play
  rule [X]    show the clauses of this step, or a clause, topic or option
  undo        take back the last entry; the same move then meets the same roll
  save FILE   keep the game in this file from now on
  concede     give up
  quit        stop; with --save, the game can be resumed"""
_HINTS = 3
_QUICK_ODDS = 10_000


class Command(NamedTuple):
    """What is typed and is no action: undo, quit, save, or nothing, which rolls the dice."""

    word: str
    path: str = ""


def prepare_input() -> None:
    keyboard = standard_input()
    if isinstance(keyboard, io.TextIOWrapper):
        # Piped text is UTF-8 like any record, whatever the console's code page.
        keyboard.reconfigure(encoding=None if keyboard.isatty() else "utf-8", errors="replace")
    if keyboard.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 - importing it gives input() line editing.


def ask(game: Game[S, A], state: S, humans: Collection[Player]) -> A | Concede | Command:
    """Prompt until the answer is a legal action or a command for the table."""
    player = state.to_move or state.roller
    prompt = f"{player}'s dice (Enter rolls them)> " if state.is_chance else f"{player}> "
    if state.is_chance:
        _print_legal(game, state)
    with suppress(ValidationError):  # A prompt never waits for its odds.
        print_rerolls(state, _QUICK_ODDS)
    while True:
        try:
            typed = input(prompt).strip()
        except EOFError:
            print()
            return Command("quit")
        if not sys.stdin.isatty():
            print()
        word, _, name = typed.partition(" ")
        if phrase(word).lower() == "save":
            return Command("save", name.strip().strip("\"'"))
        text = " ".join(phrase(typed).lower().split())
        try:
            answer = _answer(game, state, humans, text)
            if answer is not None:
                return answer
        except BoardRulesError as error:
            print_wrapped(str(error), 2)


def _answer(
    game: Game[S, A], state: S, humans: Collection[Player], text: str
) -> A | Concede | Command | None:
    word, _, rest = text.partition(" ")
    if text in ("undo", "quit") or (not text and state.is_chance):
        return Command(text)
    if text in ("help", "?", ""):
        legal = game.legal_actions(state) or [next(game.chance_outcomes(state))[0]]
        examples = {type(action): f"'{action}'" for action in reversed(legal)}
        print_explanation(game.explain(state))
        such_as = listed(reversed(examples.values()))
        print_wrapped(f"Type an action, such as {such_as}, or a short form.", 2)
        print(_COMMANDS)
    elif text == "legal":
        _print_legal(game, state)
    elif text == "board":
        print_board(state)
    elif text == "hint":
        _print_hint(state)
    elif text == "rules":
        print_how_to_play(state)
    elif word in ("rule", "rules"):
        for topic in [rest] if rest else game.explain(state).clauses:
            print_topic(game, topic, state.rules)
    else:
        return _action(game, state, humans, text)
    return None


def _print_legal(game: Game[S, A], state: S) -> None:
    if state.is_chance:
        print(f"  Type what the dice show, as in '{next(game.chance_outcomes(state))[0]}'.")
        return
    entries = [f"{n:>4}. {action}" for n, action in enumerate(game.legal_actions(state), 1)]
    width = max(map(len, entries))
    across = max(1, 80 // width)
    for start in range(0, len(entries), across):
        print("".join(entry.ljust(width) for entry in entries[start : start + across]).rstrip())


def _action(game: Game[S, A], state: S, humans: Collection[Player], text: str) -> A:
    by = next(iter(humans)) if len(humans) == 1 else None
    numbered = {str(number): action for number, action in enumerate(game.legal_actions(state), 1)}
    try:
        action: A = numbered.get(text) or interpret(state, text, by=by)
    except NotationError as error:
        stop = "" if str(error).endswith("?") else "."
        raise NotationError(f"{error}{stop} Type help for more.") from None
    if isinstance(action, Concede) and action.player not in humans:
        raise BoardRulesError(f"only {action.player} can concede for {action.player}")
    if refusal := game.why_illegal(state, action):
        raise IllegalActionError(refusal)
    return action


def print_explanation(explanation: Explanation) -> None:
    print_wrapped(f"{explanation.text} ({', '.join(explanation.clauses)})", 2)


def print_how_to_play(state: StateOfGame, most: int | None = None) -> None:
    for paragraph in game_of(state).how_to_play(state.rules)[:most]:
        print_explanation(paragraph)


def _print_hint(state: StateOfGame) -> None:
    if state.to_move is None:
        print("  A roll is due, so there is nothing to choose.")
        return
    print(f"  The expert would play {expert(state, Random(0))}. Measuring...", flush=True)
    result = evaluate(state)
    for choice in result.choices[:_HINTS]:
        if choice.chances:
            print(f"  {choice.action}: chances of {choice.chances[state.to_move]}")
    if ties := wording.describe_ties(result):
        print_wrapped(ties, 2)
    print_wrapped(wording.describe_evaluation(result), 2)
