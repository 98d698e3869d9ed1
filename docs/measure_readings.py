"""Write docs/readings.md: the witness and the measured effect of every reading."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from attrs import astuple, evolve

from boardrules import analysis, bots, get_game, parse_options, smalte, smolbatl

GAMES = 1000
TRAINING = {"smalte": 500, "smol-batl": 2500}
CONTROLS = 5
MOST_LISTED = 6
SCORES = {"smalte": "points", "smol-batl": "life"}
NEEDS = {"special_training": [f"{p}_special=hero x s a ss aa sa" for p in ("p1", "p2")]}
READINGS = [
    (game.NAME, option, value)
    for game in (smalte, smolbatl)
    for option in game.OPTIONS
    for value in option.values[1:]
]
# How to say that a figure fell or rose. The others mirror these.
CHANGES = {
    "starter_wins": ("the starter wins less", "the starter wins more"),
    "draws": ("fewer draws", "more draws"),
    "length": ("shorter games", "longer games"),
    "ended_by_points": ("fewer full grids", "more full grids"),
    "ended_by_double_knockout": ("fewer double knockouts", "more double knockouts"),
    "ended_by_stalemate": ("fewer stalemates", "more stalemates"),
    "cut_short": ("fewer games cut short", "more games cut short"),
    "action_promote": ("fewer promotions", "more promotions"),
    "action_trade": ("fewer trades", "more trades"),
    "action_move": ("fewer dice moved", "more dice moved"),
    "clause_SB-18": ("an empty supply less often", "an empty supply more often"),
}

INTRODUCTION = """\
# What each reading changes

A *reading* is an option that settles a point which a game's original rules leave open. The table
has a row for each value other than the default. It says how play changed when bots used that
value, and names in parentheses the bots that showed the change.

The bot `random` plays any legal action, and `careful` follows rules of thumb. The *trained* bot has
practiced the rules that it plays. The *starter* is the player who goes first. The rulebooks of
[Smalte](smalte.md) and [Smol Batl](smol-batl.md) explain the words of each game.
"""

METHOD = f"""\
## How this was measured

Each bot played itself {GAMES:,} times under the default rules, and as often under the reading, from
seed 0. The trained bot is `expert` after {TRAINING["smol-batl"]:,} more games against itself, or \
{TRAINING["smalte"]} in Smalte.
So little training can miss an effect that needs a new strategy.

This page lists a change only if chance is unlikely to explain it, allowing for the number of
figures compared. Training adds chance of its own, so the default rules were also learned \
{CONTROLS} times
from other seeds. A change under the trained bot must exceed twice the range of those results.
These tests are strict, so "no effect was found" does not prove that there is none.
[`boardrules compare`](settling.md) prints every figure, changed or not.

Smol Batl's figures rest on the [assumed die faces](#assumed-faces) and a limit of 200 rounds. For
`special_training`, each player has the special die shown in that reading's record.

Each section below has a *witness*: a short [record](records.md) that holds under the reading and
fails under the default. A reading *came into play* in a game if the other value would have changed
something there. That share is the larger of the two sets of games. A change between percentages is
in percentage points. `python docs/measure_readings.py` writes this page.
"""


@cache
def trained(rules, games):
    return bots.train(rules, games=games)


def measure(reading):
    name, option, value = reading
    game, needs = get_game(name), NEEDS.get(option.name, [])
    sides = [
        game.Rules(**parse_options(game, t)) for t in (needs, [*needs, f"{option.name}={value}"])
    ]
    learners = tuple(trained(rules, TRAINING[name]) for rules in sides)
    panel = analysis.panel(*sides, ["random", "careful", learners], games=GAMES)
    return analysis.find_witness(*sides).witness, panel


def control(name, seed):
    rules = get_game(name).Rules()
    bot = bots.train(rules, games=TRAINING[name], seed=seed)
    return analysis.simulate(rules, p1=bot, p2=bot, games=GAMES).figures


def without_training_noise(panel, controls):
    """Take back each verdict on trained play that another training could explain."""

    def judged(figure):
        if figure.verdict != "differs":
            return figure
        values = [figures[figure.name].value for figures in controls]
        is_noise = abs(figure.difference.value) <= 2 * (max(values) - min(values))
        return evolve(figure, verdict="within noise") if is_noise else figure

    *others, learned = panel.comparisons
    return [*others, evolve(learned, figures=tuple(map(judged, learned.figures)))]


def table(rows):
    lines = ["| " + " | ".join(cell.replace("\n", "<br>") for cell in row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def effect(comparisons):
    """Say what differs, and under which bots."""
    found = {}
    for result in comparisons:
        for figure in result.figures:
            if figure.verdict == "differs" and figure.name in CHANGES:
                change = CHANGES[figure.name][figure.difference.value > 0]
                found.setdefault(change, []).append(result.bot)
    groups = {}
    for change, players in sorted(found.items(), key=lambda item: -len(item[1])):
        groups.setdefault("all bots" if len(players) == 3 else ", ".join(players), []).append(
            change
        )
    lines = [f"{', '.join(changes).capitalize()} ({who})." for who, changes in groups.items()]
    if lines:
        return "\n".join(lines)
    verdicts = {figure.verdict for result in comparisons for figure in result.figures}
    return "No effect was found." if "within noise" in verdicts else "It hardly came into play."


def summary(reading, comparisons):
    name, option, value = reading
    link = f"[`{option.name}={value}`](#effect-{option.name}-{value})"
    meaning = option.meanings[option.values.index(value)]
    rule = f"{option.description} Here: {meaning}."
    return [f"{get_game(name).TITLE}\n{link}", rule, effect(comparisons)]


def came_into_play(comparisons):
    shares = []
    for result in comparisons:
        figure = result.figures[0]
        shares.append(f"{max(figure.base.value, figure.changed.value):.0%} with {result.bot}")
    return f"Games in which it came into play: {', '.join(shares)}."


def cells(figure):
    scale, unit, digits = (1, "", 2) if figure.unit else (100, "%", 1)
    values = (f"{scale * side.value:.1f}{unit}" for side in (figure.base, figure.changed))
    numbers = (f"{scale * number:+z.{digits}f}" for number in astuple(figure.difference))
    return [*values, "{} ({} to {})".format(*numbers)]


def title(game, figure):
    if figure.name.startswith("action_"):
        return f"{figure.name.removeprefix('action_')}, {figure.unit}"
    clauses = {f"clause_{clause.id}": f"{clause.id} {clause.title}" for clause in game.CLAUSES}
    unit = f" in {figure.unit}" if figure.unit else ""
    return clauses.get(figure.name, figure.name.replace("_", " ") + unit)


def only_here(heading, first, second):
    """Return a row of what each side has and the other lacks, or no row if they are alike."""
    cells = []
    for own, other in ((first, second), (second, first)):
        entries = [entry for entry in own if entry not in other]
        if len(entries) > MOST_LISTED:
            entries[MOST_LISTED:] = [f"and {len(entries) - MOST_LISTED} more"]
        cells.append("\n".join(entries))
    return [[heading, *(text or "-" for text in cells)]] if any(cells) else []


def side_by_side(game, *branches):
    """Show only what differs where the witness ends."""
    states = [branch.state for branch in branches]
    events = ([f"{event} ({event.clause})" for event in branch.events] for branch in branches)
    rows = [
        *only_here("what happens", *events),
        [SCORES[game.NAME], *("p1 {}, p2 {}".format(*game.score(state)) for state in states)],
        ["result", *map(game.status, states)],
        *only_here("legal only here", *([*map(str, game.legal_actions(s))] for s in states)),
    ]
    labels = ["", *(branch.label for branch in branches)]
    return table([labels, *(row for row in rows if row[1] != row[2])])


def section(reading, witness, comparisons):
    name, option, value = reading
    setting = f"{option.name}={value}"
    settings = [f"game={name}", *NEEDS.get(option.name, []), setting]
    header = "".join(f"{text.replace('=', ': ')}\n" for text in settings)
    changes = [
        [title(get_game(name), figure), result.bot, *cells(figure)]
        for row in zip(*(result.figures for result in comparisons), strict=True)
        for result, figure in zip(comparisons, row, strict=True)
        if figure.verdict == "differs" and figure.name in CHANGES
    ]
    anchor = f"(effect-{option.name})=\n" if value == option.values[1] else ""
    parts = [
        f"{anchor}(effect-{option.name}-{value})=\n### `{setting}`",
        f"[{option.description}](#reading-{option.name})",
        f"```game\n{header}\n{witness.body}```",
        side_by_side(get_game(name), witness.base, witness.changed),
        came_into_play(comparisons),
    ]
    if changes:
        heading = ["Figure", "Bot", "Default", "This reading", "Change (95% interval)"]
        parts.append(table([heading, *changes]))
    return "\n\n".join(parts)


def write(results, controls):
    measured = [
        (reading, witness, without_training_noise(panel, controls[reading[0]]))
        for reading, (witness, panel) in zip(READINGS, results, strict=True)
    ]
    rows = [summary(reading, comparisons) for reading, _, comparisons in measured]
    parts = [INTRODUCTION, table([["Reading", "The rule", "Effect on play"], *rows]) + "\n", METHOD]
    for game in (smalte, smolbatl):
        parts.append(f"## {game.TITLE}\n")
        parts += [section(r, *found) + "\n" for r, *found in measured if r[0] == game.NAME]
    Path(__file__).with_name("readings.md").write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    with ProcessPoolExecutor() as pool:
        seeds = range(1, CONTROLS + 1)
        controls = {name: list(pool.map(partial(control, name), seeds)) for name in TRAINING}
        write(list(pool.map(measure, READINGS)), controls)
