"""Write docs/readings.md: the witness and the measured effect of every reading."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from boardrules import analysis, parse_options, smalte, smolbatl
from boardrules._cli._branches import branch_rows
from boardrules.analysis._wording import conditions, rows

GAMES = 2000
NEEDS = {"special_training": [f"{p}_special=hero x s a ss aa sa" for p in ("p1", "p2")]}

INTRODUCTION = """\
# What each reading changes

For every reading, this page shows a short record on which it parts from the default, and what it
does to play. `python docs/measure_readings.py` writes it.

{conditions} Each figure has its 95% interval, and a difference in
bold is beyond noise. [](settling.md) explains the method and its limits. Smol Batl's figures rest
on the [assumed die faces](#assumed-faces), and its games have a limit of 200 rounds. For
`special_training`, each player has the special die that its record shows.

| Reading | Came into play under the default | And under this reading | Beyond noise |
|---|--:|--:|---|
"""


def table(cells):
    lines = ["| " + " | ".join(cell.replace("\n", "<br>") for cell in row) + " |" for row in cells]
    return "\n".join([lines[0], "|---" * len(cells[0]) + "|", *lines[1:]])


def measure(game, option, value, pool):
    """Return the comparison, its row of the summary, and its section."""
    setting, needs = f"{option.name}={value}", NEEDS.get(option.name, [])
    base, changed = (
        game.Rules(**parse_options(game, texts)) for texts in (needs, [*needs, setting])
    )
    witness = analysis.find_witness(base, changed).witness
    result = analysis.compare(base, changed, games=GAMES, executor=pool)

    header = "".join(
        f"{text.replace('=', ': ')}\n" for text in [f"game={game.NAME}", *needs, setting]
    )
    # A figure that is 0 under both sets of rules is left out.
    figures = [
        (*row[:3], row[3] if figure.is_within_noise else f"**{row[3]}**")
        for figure, row in zip(result.figures, rows(result), strict=True)
        if figure.base.value or figure.changed.value or figure.name == "came_into_play"
    ]
    anchor = f"(effect-{option.name})=\n" if value == option.values[1] else ""
    section = [
        f"{anchor}(effect-{option.name}-{value})=\n### `{setting}`",
        f"[{option.description}](#reading-{option.name}) "
        f"Here: {option.meanings[option.values.index(value)]}.",
        f"```game\n{header}\n{witness.body}```",
        table(branch_rows(game, [witness.base, witness.changed])),
        table([("", result.base, result.changed, "difference"), *figures]),
    ]
    beyond = ", ".join(row[0] for row in figures[1:] if row[3].startswith("*")) or "nothing"
    played = " | ".join(figures[0][1:3])
    summary = f"| [`{setting}`](#effect-{option.name}-{value}) | {played} | {beyond} |\n"
    return result, summary, "\n\n".join(section)


def main():
    results, summaries, sections = [], [], []
    with ProcessPoolExecutor() as pool:
        for game in (smalte, smolbatl):
            sections.append(f"## {game.TITLE}")
            for option in game.OPTIONS:
                for value in option.values[1:]:
                    result, summary, section = measure(game, option, value, pool)
                    results.append(result)
                    summaries.append(summary)
                    sections.append(section)
    head = INTRODUCTION.format(conditions=conditions(results[0])) + "".join(summaries)
    Path(__file__).with_name("readings.md").write_text(
        "\n\n".join([head.rstrip(), *sections]) + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main()
