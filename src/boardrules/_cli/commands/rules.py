"""Show a game's numbered rules (clauses), and the options for unclear ones (readings)."""

import argparse
import re

from boardrules._cli import flags
from boardrules._cli.output import print_json, print_wrapped
from boardrules._core import (
    AnyGame,
    Clause,
    Option,
    RulesOfGame,
    domains_of,
    house_rule,
    rulings_of,
)
from boardrules._errors import ValidationError
from boardrules._language import as_name, listed, quote, suggestion
from boardrules._records import changed_options
from boardrules._registry import get_game, support_of

_ASTERISKS = "Words between *asterisks* are not in the source: this library adds them."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="smalte or smol-batl")
    parser.add_argument(
        "topic",
        nargs="?",
        metavar="CLAUSE|OPTION",
        help="show only this, such as SB-7, squares or tie",
    )
    flags.add_json(parser)


def run(args: argparse.Namespace) -> None:
    game = get_game(args.game)
    clauses, options = _select(game, args.topic) if args.topic else (game.CLAUSES, game.OPTIONS)
    if args.json:
        print_json({"ok": True, "game": game.NAME, "clauses": clauses, "options": options})
    elif args.topic:
        print_topic(game, args.topic)
    else:
        print_wrapped(f"{game.TITLE}. {support_of(game).credit}")
        print_wrapped(
            "A clause is marked text (the source says it), reading (it allows several) or ours "
            f"(it is silent). {_ASTERISKS}"
        )
        _print_all(game, clauses, options)


def print_topic(game: AnyGame, topic: str, rules: RulesOfGame = None) -> None:
    clauses, options = _select(game, topic)
    _print_all(game, clauses, options)
    if any("*" in _bare(clause.text) for clause in clauses):
        print()
        print_wrapped(_ASTERISKS)
    if rules is None:
        return
    if changes := changed_options(game, rules):
        print()
        print_wrapped(f"That text is for the default rules. This game has {', '.join(changes)}.")
    for name, ruling in rulings_of(type(rules)).items():
        changed = [clause.id for clause in clauses if clause.id in ruling.clauses]
        if changed and (own := house_rule(rules, name)):
            print(f"\nIn this game, the house rule {own} overrides {listed(changed, 'and')}.")


def _select(game: AnyGame, topic: str) -> tuple[tuple[Clause, ...], tuple[Option, ...]]:
    name, domains = as_name(topic), domains_of(game.Rules)
    for clause in game.CLAUSES:
        if name.replace("_", "") == clause.id.lower().replace("-", ""):
            related = (
                o for o in game.OPTIONS if o.clause == clause.id or o.name in clause.readings
            )
            return (clause,), tuple(related)
    for option in game.OPTIONS:
        if name == option.name or name in domains[option.name].keys(option.name):
            changed = (
                c for c in game.CLAUSES if c.id == option.clause or option.name in c.readings
            )
            return tuple(changed), (option,)
    if titled := tuple(c for c in game.CLAUSES if name and name in as_name(c.title)):
        return titled, tuple(o for o in game.OPTIONS if any(o.name in c.readings for c in titled))
    first, last = game.CLAUSES[0].id, game.CLAUSES[-1].id
    raise ValidationError(
        f"{game.TITLE} has no clause or option {quote(topic)}; its clauses are {first} to {last}"
        f"{suggestion(name, domains)}"
    )


def _print_all(game: AnyGame, clauses: tuple[Clause, ...], options: tuple[Option, ...]) -> None:
    for clause in clauses:
        readings = f"; see {', '.join(clause.readings)}" if clause.readings else ""
        print(f"\n{clause.id:<7}{clause.title} ({clause.basis}{readings})")
        print_wrapped(_bare(clause.text), 7)
    for option in options:
        print(
            f"\n{option.name} ({'reading' if option.is_reading else 'component'}, {option.clause})"
        )
        print_wrapped(_bare(option.description), 2)
        for value, meaning in zip(option.values, option.meanings, strict=True):
            label = f"{value} (default)" if value == option.default else value
            print_wrapped(f"{label}: {_bare(meaning)}", 6, "    -")
        if option.is_reading:
            print_wrapped(f"Evidence: {option.evidence}", 2)
        else:
            default = domains_of(game.Rules)[option.name].write(option.name, option.default)[0][1]
            limits = f"; from {option.minimum} {f'to {option.maximum}' if option.maximum else 'up'}"
            print(f"  Default: {default}{'' if option.minimum is None else limits}.")


def _bare(markdown: str) -> str:
    return re.sub(r"`|\*\*", "", markdown)
