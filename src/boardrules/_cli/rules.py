"""Show a game's numbered rules (clauses), and the options for unclear ones (readings)."""

import argparse
import re

from boardrules._cli import flags, inputs
from boardrules._cli.looking_up import best_clauses
from boardrules._cli.output import print_json, print_wrapped
from boardrules._core.errors import ValidationError
from boardrules._core.game import AnyGame, Clause, RulesOfGame
from boardrules._core.language import as_name, listed, quote, suggestion
from boardrules._core.options import Option, domains_of, options_of
from boardrules._core.rules import house_rule, rulings_of
from boardrules._registry import get_game, support_of
from boardrules.records._header import changed_options

_ASTERISKS = "Words between *asterisks* are not in the source: this library adds them."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="smalte or smol-batl")
    parser.add_argument(
        "topic",
        nargs="*",
        metavar="CLAUSE|OPTION|WORDS",
        help="show only this clause or option, or the clauses that best fit some words",
    )
    flags.add_house_rules(parser, "also show the options of this subclass of Rules")
    flags.add_json(parser)


def run(args: argparse.Namespace) -> None:
    game = get_game(args.game)
    cls = inputs.imposed(args.house_rules).default(game)
    topic = " ".join(args.topic)
    clauses, options = _select(game, cls, topic) if topic else (game.CLAUSES, options_of(cls))
    if args.json:
        print_json({"ok": True, "game": game.NAME, "clauses": clauses, "options": options})
    elif topic:
        print_topic(game, topic, cls())
    else:
        print_wrapped(f"{game.TITLE}. {support_of(game).credit}")
        print_wrapped(
            "A clause is marked text (the source says it), reading (it allows several) or ours "
            f"(it is silent). {_ASTERISKS}"
        )
        _print_all(cls, clauses, options)
        _print_changes(game, cls(), clauses)


def print_topic(game: AnyGame, topic: str, rules: RulesOfGame) -> None:
    clauses, options = _select(game, type(rules), topic)
    _print_all(type(rules), clauses, options)
    if any("*" in _bare(clause.text) for clause in clauses):
        print()
        print_wrapped(_ASTERISKS)
    _print_changes(game, rules, clauses)


def _print_changes(game: AnyGame, rules: RulesOfGame, clauses: tuple[Clause, ...]) -> None:
    if changes := changed_options(game, rules):
        print()
        print_wrapped(f"That text is for the default rules. This game has {', '.join(changes)}.")
    for name, ruling in rulings_of(type(rules)).items():
        changed = [clause.id for clause in clauses if clause.id in ruling.clauses]
        if changed and (own := house_rule(rules, name)):
            print(f"\nIn this game, the house rule {own} overrides {listed(changed, 'and')}.")


def _select(game: AnyGame, cls: type, topic: str) -> tuple[tuple[Clause, ...], tuple[Option, ...]]:
    name, domains, options = as_name(topic), domains_of(cls), options_of(cls)
    for clause in game.CLAUSES:
        if name.replace("_", "") == clause.id.lower().replace("-", ""):
            related = (o for o in options if o.clause == clause.id or o.name in clause.readings)
            return (clause,), tuple(related)
    for option in options:
        if name == option.name or name in domains[option.name].keys(option.name):
            changed = (
                c for c in game.CLAUSES if c.id == option.clause or option.name in c.readings
            )
            return tuple(changed), (option,)
    if found := best_clauses(game, topic):
        return found, tuple(o for o in options if any(o.name in c.readings for c in found))
    first, last = game.CLAUSES[0].id, game.CLAUSES[-1].id
    raise ValidationError(
        f"{game.TITLE} has no clause or option that fits {quote(topic)}; "
        f"its clauses are {first} to {last}{suggestion(name, domains)}"
    )


def _print_all(cls: type, clauses: tuple[Clause, ...], options: tuple[Option, ...]) -> None:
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
            print_wrapped(f"{label}: {_bare(meaning)}" if meaning else label, 6, "    -")
        if option.evidence:
            print_wrapped(f"Evidence: {option.evidence}", 2)
        if not option.is_reading:
            default = domains_of(cls)[option.name].write(option.name, option.default)[0][1]
            limits = f"; from {option.minimum} {f'to {option.maximum}' if option.maximum else 'up'}"
            print(f"  Default: {default}{'' if option.minimum is None else limits}.")


def _bare(markdown: str) -> str:
    return re.sub(r"`|\*\*", "", markdown)
