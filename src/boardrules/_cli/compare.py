"""Show a game in which two sets of rules differ, and measure the effect on play."""

import argparse

from boardrules._cli import files, flags, inputs
from boardrules._cli.output import conclude, print_branches, print_table, print_wrapped
from boardrules._cli.running import carry_out, prepare_training
from boardrules._core.errors import Problem, ValidationError
from boardrules._core.game import AnyGame
from boardrules._core.language import counted, printable
from boardrules._core.options import values_of
from boardrules._core.rules import house_name, own_options
from boardrules._registry import get_game
from boardrules.analysis import Panel, Search, find_witness
from boardrules.analysis._measuring import AUTO, USUAL_BOTS, PanelJob, wording
from boardrules.analysis._readings import label
from boardrules.analysis._readings.wording import branch_data
from boardrules.records._header import parse_options
from boardrules.records._record import AnyRecord


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="smalte or smol-batl")
    flags.add_options(parser, "the options to change")
    parser.add_argument(
        "--base",
        nargs="+",
        action="extend",
        default=[],
        metavar="option=value",
        help="options for both sets of rules; give these after the options to change",
    )
    flags.add_games(parser, "games to play under each set of rules; 0 plays none", least=0)
    parser.add_argument(
        "--bot",
        default=AUTO,
        metavar="NAME",
        help=f"who plays: {flags.CHOICES}",
    )
    parser.add_argument(
        "--panel",
        nargs="*",
        metavar="BOT",
        help="repeat the comparison with each bot (if none is named: random, careful and expert)",
    )
    flags.add_count(
        parser,
        "--train",
        "train a bot on N games of each set of rules; it replaces --bot, or joins --panel",
    )
    parser.add_argument(
        "--witness", metavar="FILE", help="save the record that shows the difference"
    )
    flags.add_house_rules(
        parser,
        "use this subclass of Rules for the changed rules, and for both if --base sets an "
        "option of its own",
    )
    flags.add_all(parser, "also print the figures that do not clearly differ")


def run(args: argparse.Namespace) -> int:
    game = get_game(args.game)
    if not (args.options or args.house_rules):
        raise ValidationError(
            "nothing to compare; give an option=value before any --base, or give --house-rules"
        )
    cls = inputs.imposed(args.house_rules).default(game)
    shared = parse_options(game, args.base, house_rules=cls)
    # An option of a house rule can be shared only if the house rules are too.
    base = (cls if any(o.name in shared for o in own_options(cls)) else game.Rules)(**shared)
    changed = cls(**parse_options(game, args.options, shared, house_rules=cls))
    if base == changed:
        raise ValidationError(
            "both sides have the same rules; change an option to a different value"
        )
    names = [args.bot] if args.panel is None else args.panel or USUAL_BOTS
    settings, plays = flags.settings_of(args), args.games != 0
    bots = [] if args.train and args.panel is None else [*map(inputs.bot_name, names)]
    job = PanelJob(base, changed, bots, settings, args.train)
    files.require_place_for(args.witness)
    files.require_folder(args.save_games)
    files.require_chart(args.plot, plays)
    if args.train and not plays:
        args.usage_error("--train needs --games to be 1 or more")
    search = find_witness(base, changed, seed=args.seed)
    lost = files.save(args.witness, search.witness.text) if args.witness and search.witness else []

    def finish(result: Panel | None, problems: list[Problem]) -> int:
        saved = files.save_results(args, result, _kept_games(result) if result else {}, problems)
        if not args.json:
            print_wrapped(f"{game.TITLE}: {label(base, changed)} against {label(changed, base)}")
            if result:
                _print_panel(result, is_whole=args.all)
            _print_search(game, search, None if lost else args.witness)
        sides = {"base": values_of(base), "changed": values_of(changed)}
        head: dict[str, object] = {"game": game.NAME, **sides, "house_rules": house_name(changed)}
        name = house_name(base)
        head |= {"base_house_rules": name} if name else {}
        as_data = head | _data(game, search, result) | saved
        return conclude(lost + problems, as_data if args.json else None)

    if not plays:
        return finish(None, [])
    if args.train:
        prepare_training()
    return carry_out(
        job,
        finish,
        args.jobs,
        little=flags.FEW_GAMES,
        keeps_parts=True,
        if_nothing=lambda: finish(None, []),
    )


def _kept_games(result: Panel) -> dict[str, AnyRecord]:
    return {
        f"{f'bot-{bot}-' if len(result.comparisons) > 1 else ''}game-{number}-{side}": record
        for bot, comparison in enumerate(result.comparisons, 1)
        for number, pair in enumerate(comparison.records, 1)
        for side, record in zip(("base", "changed"), pair, strict=True)
    }


def _print_search(game: AnyGame, search: Search, path: str | None) -> None:
    print("\nWhere they part\n")
    if search.witness is None:
        print_wrapped(
            f"No difference in a legal action or a result was found in {search.positions:,} "
            f"positions of {search.games:,} games, played at random or kept long or level. There "
            "may still be one: different odds alone do not show here, and a reading may need other "
            "components in --base, such as a special die."
            + (" No witness was saved." if path else "")
        )
        return
    for line in search.witness.body.splitlines():
        print(f"    {line}")
    print()
    print_branches(game, [search.witness.base, search.witness.changed])
    if search.witness.changes_result:
        print("\nSo the same actions can end the game with another result.")
    if path:
        print(f"\nSaved to {printable(path)}.")


def _print_panel(result: Panel, *, is_whole: bool) -> None:
    for one in result.comparisons:
        print()
        has_effects = wording.came_into_play(one)
        for side, sentences in wording.fairness_of_sides(one)[: 1 + has_effects]:
            print_wrapped(printable(f"Under {side}:"))
            for sentence in sentences:
                print_wrapped(sentence, 2)
        print_wrapped(wording.describe_reach(one))
        if has_effects:
            print()
            rows = wording.rows(one, is_whole=is_whole)
            print_table([["", one.base, one.changed, "difference"], *rows])
            if hidden := len(wording.rows(one, is_whole=True)) - len(rows):
                print(f"\n--all shows {counted(hidden, 'more figure')}, with no clear difference.")
        print()
        print_wrapped(printable(wording.describe_comparison(one)))
    print()
    if len(result.comparisons) > 1:
        units = {figure.name: figure.unit for figure in result.comparisons[0].figures}
        split = "; ".join(wording.title(name, units[name]) for name in result.disagreements)
        print_wrapped(
            f"The bots disagree on: {split}."
            if split
            else "No clear disagreement between the bots was found."
        )
        print()
    print_wrapped(
        f"{wording.SCORE_MEANING} {wording.FINISHED_ONLY} Each figure has its 95% interval. "
        "'Differs' allows for the number of figures, so it is stricter than one interval. Any "
        "other verdict leaves room for a small difference."
    )


def _data(game: AnyGame, search: Search, result: Panel | None) -> dict[str, object]:
    comparisons = [wording.comparison_data(one) for one in result.comparisons] if result else []
    witness = search.witness
    return {
        "searched": {"games": search.games, "positions": search.positions},
        "witness": witness
        and {
            "text": witness.text,
            "changes_result": witness.changes_result,
            "base": branch_data(game, witness.base),
            "changed": branch_data(game, witness.changed),
        },
        "comparison": comparisons[0] if comparisons else None,
        "panel": {"comparisons": comparisons, "disagreements": result.disagreements}
        if result and len(comparisons) > 1
        else None,
    }
