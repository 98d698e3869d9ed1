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
    "action_move": ("fewer moves", "more moves"),
    "clause_SB-18": ("an empty supply less often", "an empty supply more often"),
}

INTRODUCTION = f"""\
# What each reading changes

For every reading, this page shows a short record on which it parts from the default, and what it
does to play. `python docs/measure_readings.py` writes it.

Three kinds of player each played {GAMES:,} games under both sets of rules, from seed 0: `random`,
`careful`, and *trained*, which is the expert after {TRAINING["smol-batl"]:,} more games of \
self-play under those rules
({TRAINING["smalte"]} in Smalte). So little training finds only a reading's nearer effects.
[](settling.md) explains the method.

Two trainings differ by chance too. So the default rules were learned {CONTROLS} times, from other
seeds, and a change under trained play counts only if it is over twice the range of that figure
among them. That test is strict, and can pass over a real effect: the tables show every difference.

Smol Batl's figures rest on the [assumed die faces](#assumed-faces), and its games have a limit of
200 rounds. For `special_training`, each player has the special die that its record shows.

| Reading | Came into play: random, careful, trained | What it does, and under whose play |
|---|---|---|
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


def table(cells):
    lines = ["| " + " | ".join(cell.replace("\n", "<br>") for cell in row) + " |" for row in cells]
    return "\n".join([lines[0], "|---" * len(cells[0]) + "|", *lines[1:]])


def effect(comparisons):
    """Say in a line what differs."""
    found = {}
    for result in comparisons:
        for figure in result.figures:
            if figure.verdict == "differs" and figure.name in CHANGES:
                change = CHANGES[figure.name][figure.difference.value > 0]
                found.setdefault(change, []).append(result.bot)
    groups = {}
    for change, players in sorted(found.items(), key=lambda item: -len(item[1])):
        groups.setdefault("all" if len(players) == 3 else ", ".join(players), []).append(change)
    line = "; ".join(f"{', '.join(changes)} ({players})" for players, changes in groups.items())
    if line:
        return f"{line[0].upper()}{line[1:]}."
    verdicts = {figure.verdict for result in comparisons for figure in result.figures}
    return "No effect was found." if "within noise" in verdicts else "It hardly came into play."


def summary(reading, comparisons):
    _, option, value = reading
    came = (result.figures[0] for result in comparisons)
    shares = ", ".join(f"{max(f.base.value, f.changed.value):.0%}" for f in came)
    link = f"[`{option.name}={value}`](#effect-{option.name}-{value})"
    return f"| {link} | {shares} | {effect(comparisons)} |\n"


def cell(figure):
    scale, unit, digits = (1, "", 2) if figure.unit else (100, "%", 1)
    values = " to ".join(
        f"{scale * side.value:.1f}{unit}" for side in (figure.base, figure.changed)
    )
    numbers = (f"{scale * number:+z.{digits}f}" for number in astuple(figure.difference))
    change = "{} ({} to {})".format(*numbers)
    return f"{values}\n{f'**{change}**' if figure.verdict == 'differs' else change}"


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
    states = [branch.state for branch in branches]
    events = ([f"{event} ({event.clause})" for event in branch.events] for branch in branches)
    rows = [
        ["", *(branch.label for branch in branches)],
        *only_here("what happens", *events),
        [SCORES[game.NAME], *("p1 {}, p2 {}".format(*game.score(state)) for state in states)],
        ["result", *map(game.status, states)],
        *only_here("legal only here", *([*map(str, game.legal_actions(s))] for s in states)),
    ]
    return table(rows)


def section(reading, witness, comparisons):
    name, option, value = reading
    setting = f"{option.name}={value}"
    settings = [f"game={name}", *NEEDS.get(option.name, []), setting]
    header = "".join(f"{text.replace('=', ': ')}\n" for text in settings)
    figures = [
        (title(get_game(name), row[0]), *map(cell, row))
        for row in zip(*(result.figures for result in comparisons), strict=True)
        if row[0].name == "came_into_play" or row[0].name in CHANGES
        if any(figure.base.value or figure.changed.value for figure in row)
    ]
    anchor = f"(effect-{option.name})=\n" if value == option.values[1] else ""
    parts = [
        f"{anchor}(effect-{option.name}-{value})=\n### `{setting}`",
        f"[{option.description}](#reading-{option.name}) "
        f"Here: {option.meanings[option.values.index(value)]}.",
        f"```game\n{header}\n{witness.body}```",
        side_by_side(get_game(name), witness.base, witness.changed),
        table([("default to this reading", *(result.bot for result in comparisons)), *figures]),
    ]
    return "\n\n".join(parts)


def write(results, controls):
    measured = [
        (reading, witness, without_training_noise(panel, controls[reading[0]]))
        for reading, (witness, panel) in zip(READINGS, results, strict=True)
    ]
    parts = [
        INTRODUCTION
        + "".join(summary(reading, comparisons) for reading, _, comparisons in measured),
        "The share is the larger of the two sides'. Below, each difference has its 95% interval,\n"
        "and one in bold differs even allowing for the number of figures and for training.\n",
    ]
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
