"""Give the exact odds of the battle at the end of a Smol Batl record."""

import argparse
from collections.abc import Mapping
from fractions import Fraction

import boardrules.smolbatl as smolbatl
from boardrules._cli import flags, inputs, output
from boardrules._core.errors import ValidationError
from boardrules._core.game import GameState
from boardrules._core.language import as_name, listed
from boardrules._core.player import PLAYERS, Player, replaced
from boardrules.analysis._weighing import percent, wording
from boardrules.smolbatl._odds import MOST_RESULTS, odds_within, rolled_before_battle


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_record(parser)
    for player in PLAYERS:
        parser.add_argument(
            f"--{player}",
            nargs="+",
            action="extend",
            default=[],
            metavar="FIELD",
            help=f"the fields that {player} rolls first: sword, arrow or training (default: none)",
        )
    flags.add_house_rules(parser, "apply the house rules in this subclass of Rules")
    flags.add_json(parser)


def run(args: argparse.Namespace) -> None:
    transcript = inputs.load_transcript(args.file, inputs.imposed(args.house_rules))
    state = transcript.replay(**inputs.options_for(transcript, args.options)).state
    if not isinstance(state, smolbatl.State):
        raise ValidationError(f"{transcript.source}: only Smol Batl has battles")
    if state.outcome:
        raise ValidationError(f"{transcript.source}: no battle is to come: {state.outcome}")
    named = [
        [as_name(name) for word in words for name in word.replace(",", " ").split()]
        for words in (args.p1, args.p2)
    ]
    odds, caveat = smolbatl.battle_odds(state, *named), smolbatl.caveat(state.rules)
    result, (p1, p2) = wording.battle_data(state, odds), rolled_before_battle(state, *named)
    if args.json:
        output.print_json({"ok": True, "p1": p1, "p2": p2, **result._asdict(), "caveat": caveat})
        return
    if not (p1 or p2) and print_rerolls(state):
        print()
    for player in PLAYERS:
        output.print_wrapped(
            f"{player} loses {result.mean_loss[player]:z.2f} life on average, and is knocked out "
            f"with a chance of {percent(result.knockout[player])}."
        )
    print()
    _print_lives(odds)
    rolls = (
        f"{p} rolls {listed(f or ['nothing'], 'and')}"
        for p, f in zip(PLAYERS, (p1, p2), strict=True)
    )
    print()
    output.print_wrapped(f"The odds are exact, if {', '.join(rolls)}, and nobody trains.")
    output.print_title(smolbatl, state.rules)


def _print_lives(odds: Mapping[tuple[int, int], Fraction]) -> None:
    def chance(player: Player, life: int) -> str:
        total = sum(share for lives, share in odds.items() if lives[player] == life)
        return percent(total) if total else "-"

    lives = sorted({life for pair in odds for life in pair}, reverse=True)
    rows = ([str(life), *(chance(player, life) for player in PLAYERS)] for life in lives)
    output.print_table([["life after the battle", *map(str, PLAYERS)], *rows])


def print_rerolls(state: GameState, most: int = MOST_RESULTS) -> bool:
    """If a reroll is to be chosen, show what each choice does to the battle, and say so."""
    if not (isinstance(state, smolbatl.State) and (mover := state.to_move)):
        return False
    rows = []
    for action in smolbatl.legal_actions(state):
        if isinstance(action, smolbatl.Reroll):
            odds = odds_within(state, replaced(((), ()), mover, action.fields), most)
            _, loss, knockout = wording.battle_data(state, odds)
            sides = mover.opponent, mover
            cells = *(f"{loss[p]:z.2f}" for p in sides), *(percent(knockout[p]) for p in sides)
            rows.append([str(action), *cells])
    if rows:
        output.print_table([["", "deals", "takes", "knocks out", "is knocked out"], *rows])
        output.print_wrapped(
            f"These are {mover}'s mean damage and exact odds, if the battle came right after the "
            "roll."
        )
    return bool(rows)
