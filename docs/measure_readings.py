"""Write docs/readings.md, with the measured effect of every reading, and the witnesses."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from attrs import astuple

from boardrules import analysis, get_game, parse_options, smalte, smolbatl

GAMES = {"smalte": 400, "smol-batl": 600}
STARTER = "starter_score_adjusted"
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

INTRODUCTION = f"""\
# What each reading changes

The table has a row for each value of a [reading](glossary.md#reading) other than its default.
It says how play changed under that value. The change in the score of the
[starter](glossary.md#starter) is in percentage points, with a 95% interval.

`python docs/measure_readings.py` writes this page. It
[compares](balance.md#compare-two-sets-of-rules) each value with the default. On each side, the
expert plays itself {GAMES["smalte"]:,} times in Smalte, or {GAMES["smol-batl"]:,} in Smol Batl.
An effect is listed if `compare` says that it differs, so a small one can be missed.
*Other winner* is the share of games that the very same actions would end with another result.
Both shares are those of the side on which they are larger.
Smol Batl's figures rest on its [assumed faces](smol-batl.md#assumed-faces).

Each value links to its [witness](glossary.md#witness): a record that fails under the default.
`boardrules replay FILE --across OPTION` shows it under every value.
"""

FOLDER = Path(__file__).parent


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
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def changes_in(result):
    return [f for f in result.figures if f.verdict == "differs" and f.name in CHANGES]


def path_of(reading):
    _, option, value = reading
    return f"examples/witnesses/{option.name}-{value}.game"


def summary(reading, result):
    name, option, value = reading
    named = f"[`{option.name}`]({name}.md#reading-{option.name}): [`{value}`]({path_of(reading)})"
    first, *_, last = result.figures
    came, decided = (max(f.base.value, f.changed.value) for f in (first, last))
    if not came:
        return [named, "never", "", "", ""]
    changes = ", ".join(CHANGES[f.name][f.difference.value > 0] for f in changes_in(result))
    (starter,) = (figure for figure in result.figures if figure.name == STARTER)
    numbers = (f"{100 * number:+z.1f}" for number in astuple(starter.difference))
    shares = f"{came:.1%}", f"{decided:.1%}"
    return [named, *shares, changes or "none found", "{} ({} to {})".format(*numbers)]


def file_of(reading, witness):
    name, option, value = reading
    settings = [f"game={name}", *NEEDS.get(option.name, []), f"{option.name}={value}"]
    header = "".join(f"{text.replace('=', ': ')}\n" for text in settings)
    return f"{header}\n{witness.body}"


def write(results):
    measured = [(reading, *found) for reading, found in zip(READINGS, results, strict=True)]
    rows = [summary(reading, result) for reading, _, result in measured]
    heading = ["Reading", "Came into play", "Other winner", "Effect", "Starter's score"]
    page = f"{INTRODUCTION}\n{table([heading, *rows])}\n"
    (FOLDER / "readings.md").write_text(page, encoding="utf-8")
    for reading, witness, _ in measured:
        (FOLDER / path_of(reading)).write_text(file_of(reading, witness), encoding="utf-8")


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        write(list(pool.map(measure, READINGS)))
