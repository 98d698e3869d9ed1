"""Every flag of every command, in its barest form, has an effect that shows."""

import re
import sys
from contextlib import nullcontext
from importlib.metadata import version
from pathlib import Path

import pytest

from boardrules import bots, smalte
from boardrules._cli import _parser, running

FILES = {
    "a.game": "game: smalte\nrows: 2\ncolumns: 2\ntie: draw\nroll 3\npaint a1",
    "long.game": "game: smalte\nrows: 3\ncolumns: 3\nroll 3\npaint a1\nroll 2",
    "battle.game": "game: smol-batl\nposition\np1 sword: red:x\np2 sword: red:x\nend",
}
TYPED = {"serve": '{"jsonrpc": "2.0", "id": 1, "method": "describe"}'}
TINY, RANDOM = "smalte rows=2 columns=2", "--p1 random --p2 random"
# What each command is given in any case.
USUAL = {
    "play": f"{TINY} {RANDOM} --seed 1",
    "replay": "a.game",
    "rules": "smalte",
    "check": "a.game",
    "find": f"{TINY} p1.points>=1",
    "compare": "smalte tie=first_wins --base rows=2 columns=2 --bot random --games 2",
    "simulate": f"{TINY} {RANDOM} --games 2",
    "sweep": f"smalte rows=2 columns=2,3 {RANDOM} --games 2",
    "train": "smalte --games 2 --out bot.json",
    "evaluate": "long.game --bot random --budget 2000",
    "review": "long.game --bot random --budget 2000",
    "odds": "battle.game",
    "serve": "",
}

TOLL = "--house-rules tests.house_rules.with_options:Toll"
JSON, JOBS, PLOT = {"--json": '"ok": true'}, {"--jobs 3": "3 workers"}, {"--plot a.svg": "<svg"}
PLAYING = {
    "--games 3": r"\b3 games",
    "--games 500 --jobs 1 --precision 0.5": r"\b100 games",
    "--save-games kept": r"kept/\S*game-2",
    "--save-games kept --keep 1": r"(?s)\A(?!.*game-2).*game-1",
    "--save-games kept --keep-only cut_short": "Saved 0 games",
    "--seed 7": "seed 7",
    "--count turn>1": "turn>1",
    TOLL: "Toll",
    **JSON,
    **JOBS,
    **PLOT,
}
SEATED = {
    "--save-games kept --p1 careful": 'p1: "?careful',
    "--save-games kept --p2 careful": 'p2: "?careful',
    "--save-games kept --p1 careful --swap-seats": 'p2: "?careful',
}
JUDGING = {"--bot careful": "careful", TOLL: "Toll", **JSON}
ANOTHER = None
"""The effect of a flag that only changes figures: the output is not the same."""
# The last flag of each line is the one on trial. The pattern shows with it, and not without.
EFFECTS = {
    "play": {
        "--p1 careful": "p1 is careful",
        "--p2 careful": "p2 is careful",
        "--seed 7": "the seed is 7",
        "--save new.game": "new.game:\n",
        "--resume a.game": "a.game:\n",
        "--real-dice": "Enter rolls them",
        TOLL: "Toll",
    },
    "replay": {"--across tie": "first_wins", TOLL: "Toll", **JSON},
    "rules": {TOLL: "toll", **JSON},
    "check": {"--vary tie": "first_wins", TOLL: "charged", **JSON},
    "find": {
        "--within 1": "by turn 1",
        "--from a.game": "from this position",
        "--most p1.points": "cannot be more",
        "--least p1.points": "cannot be less",
        "--budget 1e-9": "stopped|not settled",
        "--save new.game": "new.game:\n",
        TOLL: "Toll",
        **JSON,
    },
    "compare": {
        "--base colors=3": "colors=3",
        "--bot careful": "careful",
        "--panel": "(?s)random.*careful.*expert",
        "--train 2": "trained",
        "--witness new.game": "new.game:\n",
        "--all": r"p2 wins \d",
        **PLAYING,
    },
    "simulate": {
        "--from a.game": "given position",
        "--all": "came up in",
        **PLAYING,
        **SEATED,
    },
    "sweep": {"--from a.game": "given position", "--csv": r"\Acolumns,", **PLAYING, **SEATED},
    "train": {
        "--out new.json": "new.json:\n",
        "--games 3": "from 3 games",
        "--fresh": ANOTHER,
        "--start fresh.json": ANOTHER,
        "--drawn-rules": '"drawn_rules":true',
        "--seed 7": ANOTHER,
        TOLL: '"house_rules":"Toll"',
        **JSON,
        **JOBS,
    },
    "evaluate": {
        "--budget 100": ANOTHER,
        "--seed 7": ANOTHER,
        "--budget 20000 --precision 0.2": ANOTHER,
        **JUDGING,
    },
    "review": {
        "--json --budget 100": ANOTHER,
        "--json --seed 7": ANOTHER,
        **JUDGING,
        **JOBS,
        **PLOT,
    },
    "odds": {
        "--p1 sword": "p1 rolls sword",
        "--p2 sword": "p2 rolls sword",
        "--house-rules tests.house_rules.with_options:Capped": "Capped",
        **JSON,
    },
    "serve": {TOLL: "Toll"},
}
CASES = [(command, words) for command, effects in EFFECTS.items() for words in effects]
(COMMANDS,) = (action.choices for action in _parser()._actions if action.choices)


def parted(words):
    """Give the words before the last flag, that flag, and its values."""
    words = words.split()
    last = max(place for place, word in enumerate(words) if word.startswith("--"))
    return words[:last], words[last], words[last + 1 :]


@pytest.fixture(scope="module")
def inputs():
    bot = bots.train(smalte.Rules(rows=2, columns=2), games=1, fresh=True)
    return FILES | {"fresh.json": bot.dumps()}


@pytest.fixture
def shown(cli, inputs, monkeypatch):
    """Run a command among the inputs. Give what it prints, and each file that it writes."""

    def workers(jobs):
        print(f"{jobs} workers", file=sys.stderr)
        return nullcontext()

    def run(command, *words):
        for name, text in inputs.items():
            Path(name).write_text(text, encoding="utf-8")
        done = cli(command, *USUAL[command].split(), *words, stdin=TYPED.get(command, ""))
        assert done.status == 0, done.err
        parts = [" ".join(done.out.split()), done.err]
        for path in sorted(path for path in Path().rglob("*") if path.is_file()):
            if (text := path.read_text(encoding="utf-8")) != inputs.get(path.name):
                parts.append(f"{path.as_posix()}:\n{text}")
            path.unlink()
        return "\n".join(parts)

    monkeypatch.setattr(running, "workers", workers)  # Real ones would be slow to start.
    return run


@pytest.mark.parametrize(("command", "words"), CASES)
def test_a_flag_takes_effect(shown, command, words):
    others, effect = parted(words)[0], EFFECTS[command][words]
    without, given = shown(command, *others), shown(command, *words.split())
    if effect is ANOTHER:
        assert given != without == shown(command, *others)
    else:
        assert re.search(effect, given)
        assert not re.search(effect, without)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_tried_and_bare_if_it_can_be(command):
    tried = {(flag, bool(values)) for _, flag, values in map(parted, EFFECTS[command])}
    declared = {
        (flag, action.nargs not in (0, "?", "*"))
        for action in COMMANDS[command]._actions
        for flag in action.option_strings
        if action.dest != "help"
    }
    assert tried == declared


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_a_commands_usage(cli, command):
    run = cli(command, "--help")
    assert (run.status, run.out.split()[:3]) == (0, ["usage:", "boardrules", command])


def test_the_flags_before_any_command(cli):
    flags = [flag for action in _parser()._actions for flag in action.option_strings]
    assert flags == ["-h", "--help", "--version"]
    assert {*COMMANDS} <= {*cli("--help").out.split()}
    assert cli("--version") == (0, f"boardrules {version('boardrules')}\n", "")
