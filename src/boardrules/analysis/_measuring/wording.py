"""Measurements in words, for the terminal and the charts alike, and as data."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import ceil

import attrs

from boardrules._core.language import counted
from boardrules._registry import GAMES
from boardrules.analysis._data import fields
from boardrules.analysis._measuring.compare import DIFFERS, NEVER, Comparison, Figure
from boardrules.analysis._measuring.figures import ADJUSTED, OTHER_WINNER, PER_GAME, SCORES
from boardrules.analysis._measuring.intervals import Estimate, Z, z_for
from boardrules.analysis._measuring.simulate import Simulation
from boardrules.analysis._measuring.sweep import Sweep, label_of, spelled

_CLAUSES = {f"clause_{c.id}": f"{c.id} {c.title}" for game in GAMES.values() for c in game.CLAUSES}
_FAIR = 0.5
FINISHED_ONLY = "Wins, draws, endings and lengths leave out any games that were cut short."
SCORE_MEANING = (
    "A score counts a win as 1, and a draw or a game cut short as a half, so 50% is fair."
)


def title(name: str, unit: str | None) -> str:
    if unit == PER_GAME:
        kind, _, what = name.partition("_")
        player, _, piece = what.partition("_")
        uses = {"die": f"{player} places {piece}", "field": f"dice into {player}'s {piece} field"}
        return f"{uses.get(kind, what)}, {unit}"
    if not re.fullmatch(r"[\w-]+", name):  # A condition is shown as it was typed.
        return name
    plain = name.replace(ADJUSTED, ", adjusted").replace("_", " ")
    return _CLAUSES.get(name) or plain + (f" in {unit}" if unit else "")


def spell(estimate: Estimate | None, unit: str | None, *, signed: bool = False) -> str:
    """Write rates in percent, and their differences in points."""
    if estimate is None:
        return "too few games"
    sign = "+" if signed else ""
    value, low, high = (
        f"{x:{sign}z.2f}" if unit else f"{100 * x:{sign}z.1f}"
        for x in (estimate.value, estimate.low, estimate.high)
    )
    return f"{value}{'' if unit or signed else '%'} ({low} to {high})"


def is_score(name: str) -> bool:
    return name.removesuffix(ADJUSTED) in SCORES


def scores_of(figures: Mapping[str, Estimate | None]) -> dict[str, Estimate]:
    """Pick each score, with the luck taken out if that was measured."""
    found = {name: figures.get(name + ADJUSTED) or figures.get(name) for name in SCORES}
    hidden = repeated(figures)
    return {name: score for name, score in found.items() if score and name not in hidden}


def repeated(figures: Mapping[str, Estimate | None]) -> list[str]:
    """Name the starter's figures if they are p1's again, as they are wherever p1 always starts."""
    own = [name for name in figures if name.startswith("starter_")]
    is_same = all(
        _numbers(figures[n]) == _numbers(figures["p1" + n[len("starter") :]]) for n in own
    )
    return own * is_same


def distinct(figures: Mapping[str, Estimate]) -> dict[str, Estimate]:
    """Leave out those that are ``repeated``."""
    twice = repeated(figures)
    return {name: found for name, found in figures.items() if name not in twice}


def _numbers(found: Estimate | None) -> list[float]:
    return [round(number, 9) for number in attrs.astuple(found)] if found else []


def is_uneven(score: Estimate | None, among: int = 1) -> bool:
    """Whether a score differs from 50%, allowing for the number of those that were looked at."""
    if score is None:
        return False
    margin = score.value - score.low if score.value > _FAIR else score.high - score.value
    return abs(score.value - _FAIR) > margin * z_for(among) / Z


def _judged(who: str, score: Estimate) -> str:
    side = "above" if score.value > _FAIR else "below"
    verdict = f"is {side}" if is_uneven(score) else "cannot be told from"
    return f"{who} scores {spell(score, None)}, which {verdict} 50%."


def fairness(figures: Mapping[str, Estimate | None], first_bot: str = "") -> list[str]:
    """Say of p1's score, the starter's and any bot's whether it differs from 50%."""
    names = dict(zip(SCORES, ("p1", "The starter", f"In both seats, {first_bot}"), strict=True))
    said = [_judged(names[name], score) for name, score in scores_of(figures).items()]
    short = figures["cut_short"]
    if short and short.value:
        said.append(f"{spell(short, None)} of the games were cut short, and count half.")
    return said


def counts(result: Simulation) -> list[str]:
    moment = "paint" if result.game == "smalte" else "battle"
    return [
        f"'{name}' held after some {moment} in {spell(result.figures[name], None)} of the games."
        for name in result.counted
    ]


def fairness_of_sides(comparison: Comparison) -> list[tuple[str, list[str]]]:
    base = {figure.name: figure.base for figure in comparison.figures}
    changed = {figure.name: figure.changed for figure in comparison.figures}
    return [(comparison.base, fairness(base)), (comparison.changed, fairness(changed))]


def came_into_play(comparison: Comparison) -> bool:
    return comparison.figures[1].verdict != NEVER


def describe_reach(comparison: Comparison) -> str:
    came = comparison.figures[0]
    if not came_into_play(comparison) and came.base:
        return (
            "The change never came into play, so it shows no effects. With 95% confidence it "
            f"matters in under {ceil(100 * came.base.high)}% of games."
        )
    decides = comparison.figures[-1]
    return (
        f"The change came into play in {_on_both_sides(came)}. With the very same actions, the "
        f"other rules would give another result in {_on_both_sides(decides)}."
    )


def _on_both_sides(figure: Figure) -> str:
    base, changed = spell(figure.base, None), spell(figure.changed, None)
    return f"{base} of the base games, and {changed} of the changed ones"


def difference_in(figure: Figure) -> str:
    if figure.verdict == NEVER:
        return NEVER
    if figure.name == OTHER_WINNER:
        return ""
    return f"{spell(figure.difference, figure.unit, signed=True)}\n{figure.verdict}".strip()


def rows(comparison: Comparison, *, is_whole: bool) -> list[list[str]]:
    """Lead with the scores. A table that is not whole has only those, and what differs."""
    figures = sorted(comparison.figures, key=lambda figure: not is_score(figure.name))
    shown = [name + ADJUSTED * _is_adjusted(comparison.sides[0]) for name in SCORES]
    shown += comparison.sides[0].counted
    twice = {*repeated(comparison.sides[0].figures)} & {*repeated(comparison.sides[1].figures)}
    figures = [figure for figure in figures if figure.name not in twice]
    return [
        [
            title(figure.name, figure.unit),
            *(
                spell(side, figure.unit).replace(" (", "\n(")
                for side in (figure.base, figure.changed)
            ),
            difference_in(figure),
        ]
        for figure in figures
        if is_whole
        or figure.name in shown
        or figure.verdict == DIFFERS
        or (
            figure.name == "cut_short" and any(s and s.value for s in (figure.base, figure.changed))
        )
    ]


def _is_adjusted(result: Simulation) -> bool:
    return any(name.endswith(ADJUSTED) for name in result.figures)


def _stopping(results: Sequence[Simulation]) -> Iterator[str]:
    if _is_adjusted(results[0]):
        yield "The verdicts rest on adjusted scores, which have the luck of the rolls taken out."
    if precision := results[0].precision:
        goal, short = (
            f"±{100 * precision:g} percentage point{'s' * (precision != 0.01)}",
            sum(r.stopped_by == "games" for r in results),
        )
        where = f" at {counted(short, 'setting')}" if len(results) > 1 else ""
        if short:
            yield f"The games ran out before {goal}{where}."
        elif any(result.stopped_by == "work" for result in results):
            yield f"Play stopped after the usual amount of work, before {goal}."
        elif results[0].stopped_by == "precision":
            yield f"Play stopped at {goal}."
    if results[-1].stopped_by == "interrupt":
        yield "Play was interrupted, so these results are partial."


def players_of(result: Simulation) -> str:
    if result.swap_seats:
        return f"{result.p1} and {result.p2} changing seats"
    return seated(result.p1, result.p2, " in both seats")


def seated(p1: str, p2: str, both: str) -> str:
    """A name that goes on with a plan is closed by a comma."""
    first, second = (name + "," * (", " in name) for name in (p1, p2))
    return f"{first}{both}" if p1 == p2 else f"{first} as p1 and {second} as p2"


def describe_comparison(comparison: Comparison) -> str:
    shared = f", under {', '.join(comparison.shared)}" if comparison.shared else ""
    first, second = map(players_of, comparison.sides)
    said = f"Each side had {counted(comparison.games, 'game')} from seed {comparison.seed}{shared}."
    players = f"Both had {first}."
    if first != second:
        players = f"The bots differ: {comparison.base} had {first}, and "
        players += f"{comparison.changed} had {second}."
    rest = *_stopping(comparison.sides[:1]), *comparison.notes, comparison.caveat
    return " ".join(filter(None, [said, players, *rest]))


def describe_simulation(simulation: Simulation) -> str:
    options = ", ".join(simulation.options) or "the default rules"
    games = counted(simulation.games, "game")
    return _described([simulation], games, f"under {options}", simulation.notes)


def describe_sweep(sweep: Sweep) -> str:
    results = sweep.simulations
    fewest, most = min(r.games for r in results), max(r.games for r in results)
    games = f"{f'{fewest:,} to ' if fewest < most else ''}{counted(most, 'game')} a setting"
    shared = [o for o in results[0].options if all(o in r.options for r in results)]
    others = [option for option in shared if option.partition("=")[0] not in sweep.settings[0]]
    notes = []
    for note in dict.fromkeys(note for result in results for note in result.notes):
        pairs = zip(sweep.settings, results, strict=True)
        where = [label_of(setting) for setting, result in pairs if note in result.notes]
        notes.append(note if len(where) == len(results) else f"At {'; '.join(where)}: {note}")
    rules = f"under {', '.join(others) or 'default rules otherwise'}"
    return _described(results, games, rules, notes)


def sweep_table(sweep: Sweep) -> list[list[str]]:
    """Give each setting's scores, with the share cut short and the bots where those matter."""
    results = sweep.simulations
    scores = [scores_of(result.figures) for result in results]
    columns = {key: [spelled(s[key]) for s in sweep.settings] for key in sweep.settings[0]}
    for name in dict.fromkeys(name for found in scores for name in found):
        column = (found.get(name, found["p1_score"]) for found in scores)
        columns[title(name, None)] = [
            spell(score, None) + " *" * is_uneven(score, len(results)) for score in column
        ]
    for name in results[0].counted:
        columns[name] = [spell(result.figures[name], None) for result in results]
    if any(result.figures["cut_short"].value for result in results):
        columns["cut short"] = [f"{result.figures['cut_short'].value:.1%}" for result in results]
    if len({*map(players_of, results)}) > 1:
        columns["played by"] = [f"{result.p1} / {result.p2}" for result in results]
    return [[*columns], *map(list, zip(*columns.values(), strict=True))]


def _described(results: Sequence[Simulation], games: str, rules: str, notes: Sequence[str]) -> str:
    first, seatings = results[0], {*map(players_of, results)}
    start = "a given position" if first.position else "the start"
    seats = players_of(first) if len(seatings) == 1 else "bots that differ between the settings"
    said = f"{games} from {start}, with {seats}, from seed {first.seed}, {rules}."
    caveats = dict.fromkeys(result.caveat for result in results)
    return " ".join(filter(None, [said, *_stopping(results), *notes, *caveats]))


def simulation_data(result: Simulation) -> dict[str, object]:
    return {name: value for name, value in fields(result).items() if name != "records"}


def comparison_data(result: Comparison) -> dict[str, object]:
    names = "game", "shared", "games", "bot", "seed", "caveat", "notes", "precision", "stopped_by"
    figures = [fields(figure, "is_within_noise") for figure in result.figures]
    return fields(result, *names) | {
        "figures": figures,
        "sides": [*map(simulation_data, result.sides)],
    }


def sweep_data(result: Sweep) -> dict[str, object]:
    return {
        "settings": result.settings,
        "simulations": [*map(simulation_data, result.simulations)],
        "is_complete": result.is_complete,
    }
