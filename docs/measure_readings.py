"""Write docs/readings.md: the witness and the measured effect of every reading."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from attrs import astuple

from boardrules import analysis, get_game, parse_options, smalte, smolbatl

GAMES = {"smalte": 600, "smol-batl": 1000}
STARTER = "starter_score_adjusted"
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
    STARTER: ("the starter does worse", "the starter does better"),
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
has a row for each value other than the default. It says how play changed when the bot
[`expert`](bots.md) played both seats under that value.

The *starter* is the player who goes first. Their *score* is their share of the wins, with a draw
counting half. Its change is in percentage points, with a 95% interval. The rulebooks of
[Smalte](smalte.md) and [Smol Batl](smol-batl.md) explain the words of each game.
"""

METHOD = f"""\
## How this was measured

The expert played itself {GAMES["smalte"]:,} times under Smalte's default rules, and \
{GAMES["smol-batl"]:,} times under Smol Batl's.
It played as often under each reading, from seed 0. The starter's score has
[the luck of the rolls taken out](balance.md#how-sure-is-the-answer), which makes it as sure as many
times more games would.

This page lists a change only if chance is unlikely to explain it, allowing for the number of
figures compared. That test is strict, so "no effect was found" does not prove that there is none.
The figures describe the expert's play.
[`boardrules compare --all`](settling.md) prints every figure, changed or not.

Smol Batl's figures rest on the [assumed die faces](#assumed-faces) and a limit of 200 rounds. For
`special_training`, each player has the special die shown in that reading's record.

Each section below has a *witness*: a short [record](records.md) that holds under the reading and
fails under the default. A reading *came into play* in a game if the other value would have changed
something there. That share is the larger of the two sets of games. A change between percentages is
in percentage points. `python docs/measure_readings.py` writes this page.
"""


def measure(reading):
    name, option, value = reading
    game, needs = get_game(name), NEEDS.get(option.name, [])
    sides = [
        game.Rules(**parse_options(game, t)) for t in (needs, [*needs, f"{option.name}={value}"])
    ]
    # A precision that is out of reach takes the luck out, and lets every game be played.
    result = analysis.compare(*sides, bot="expert", games=GAMES[name], precision=1e-6)
    return analysis.find_witness(*sides).witness, result


def table(rows):
    lines = ["| " + " | ".join(cell.replace("\n", "<br>") for cell in row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def changes_in(result):
    return [f for f in result.figures if f.verdict == "differs" and f.name in CHANGES]


def summary(reading, result):
    name, option, value = reading
    link = f"[`{option.name}={value}`](#effect-{option.name}-{value})"
    meaning = option.meanings[option.values.index(value)]
    rule = f"{option.description} Here: {meaning}."
    named = f"{get_game(name).TITLE}: {link}\n{rule}"
    if result.figures[1].verdict == "never came into play":
        return [named, "It never came into play.", "-"]
    changes = ", ".join(CHANGES[f.name][f.difference.value > 0] for f in changes_in(result))
    is_rare = "within noise" not in {figure.verdict for figure in result.figures}
    effect = changes or "no effect was found"
    if is_rare and not changes:
        effect = "it hardly came into play"
    (starter,) = (figure for figure in result.figures if figure.name == STARTER)
    return [named, f"{effect.capitalize()}.", cells(starter)[-1].replace(" ", "\n", 1)]


def share_in_play(result):
    return max(result.figures[0].base.value, result.figures[0].changed.value)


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
    return clauses.get(figure.name, figure.name.removesuffix("_adjusted").replace("_", " ") + unit)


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


def section(reading, witness, result):
    name, option, value = reading
    setting = f"{option.name}={value}"
    settings = [f"game={name}", *NEEDS.get(option.name, []), setting]
    header = "".join(f"{text.replace('=', ': ')}\n" for text in settings)
    changes = [[title(get_game(name), figure), *cells(figure)] for figure in changes_in(result)]
    anchor = f"(effect-{option.name})=\n" if value == option.values[1] else ""
    parts = [
        f"{anchor}(effect-{option.name}-{value})=\n### `{setting}`",
        f"[{option.description}](#reading-{option.name})",
        f"```game\n{header}\n{witness.body}```",
        side_by_side(get_game(name), witness.base, witness.changed),
        f"It came into play in {share_in_play(result):.1%} of the games.",
    ]
    if changes:
        heading = ["Figure", "Default", "This reading", "Change (95% interval)"]
        parts.append(table([heading, *changes]))
    return "\n\n".join(parts)


def write(results):
    measured = [(reading, *found) for reading, found in zip(READINGS, results, strict=True)]
    rows = [summary(reading, result) for reading, _, result in measured]
    heading = ["Reading", "Effect on play", "Change in the\nstarter's score"]
    parts = [INTRODUCTION, table([heading, *rows]) + "\n", METHOD]
    for game in (smalte, smolbatl):
        parts.append(f"## {game.TITLE}\n")
        parts += [section(r, *found) + "\n" for r, *found in measured if r[0] == game.NAME]
    Path(__file__).with_name("readings.md").write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        write(list(pool.map(measure, READINGS)))
