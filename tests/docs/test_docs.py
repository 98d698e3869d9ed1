"""Every example in the README and the manual runs.

A page's blocks run in order, with one namespace, in a folder with a copy of ``docs/examples/``.

- ``python`` runs. A first line such as ``# mine.py`` also saves it under that name.
- ``pycon`` runs as a doctest. In output, ``...`` stands for any text.
- ``console``: each ``$ boardrules`` or ``$ cat`` must show the output below it. What follows a
  prompt such as ``p1>`` is typed in. A status other than 0 must be shown by ``$ echo $?``.
- ``sh``: its ``boardrules`` commands must exit with 0.
- ``game`` replays as a record, and a first line saves it. If that line says ``which does not
  hold``, it must fail.
- ``text`` is not run.
"""

import doctest
import io
import re
import shlex
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import pytest
from sybil import Sybil
from sybil.evaluators.python import PythonEvaluator
from sybil.parsers.myst import CodeBlockParser

from boardrules import Record, ReplayError, Transcript
from boardrules._cli import main
from tests.helpers import EXAMPLES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
TYPED = re.compile(r"^p[12][^>\n]*> ?(.*)$", re.MULTILINE)
FENCE = re.compile(r"^ *```(.*)\n(?s:.*?)^ *```$", re.MULTILINE)


class Keyboard(io.StringIO):
    """Standard input that shows what is typed, as a terminal does."""

    def readline(self, size=-1):
        line = super().readline(size)
        print(line.rstrip("\n"), end="")
        return line


def run(arguments, typed=()):
    """Return the exit status of ``boardrules``, and all that it showed."""
    screen, keyboard = io.StringIO(), Keyboard("".join(f"{line}\n" for line in typed))
    with redirect_stdout(screen), redirect_stderr(screen), patch.object(sys, "stdin", keyboard):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
    return status, screen.getvalue()


def matches(expected, shown):
    """Compare but for trailing space. ``...`` stands for any text."""
    want, got = (re.sub(r" +$", "", text, flags=re.MULTILINE).strip() for text in (expected, shown))
    return doctest.OutputChecker().check_output(want, got, doctest.ELLIPSIS)


def check_console(example):
    status, text = 0, example.parsed.rstrip("\n") + "\n"
    assert text.startswith("$ "), "a console block opens with a command"
    for command, expected in COMMAND.findall(text):
        assert status == 0 or command == "echo $?", f"exit status {status} is not shown"
        match shlex.split(command):
            case ["boardrules", *arguments]:
                status, shown = run(arguments, TYPED.findall(expected))
            case ["echo", "$?"]:
                status, shown = 0, str(status)
            case ["cat", name]:
                shown = Path(name).read_text(encoding="utf-8")
            case _:
                pytest.fail(f"cannot run {command!r}")
        assert matches(expected, shown), f"{command!r} showed:\n{shown}"
    assert status == 0, f"exit status {status} is not shown"


def check_shell(example):
    """Run the ``boardrules`` commands of a block, and leave the setup around them."""
    for command in re.split(r"&&|\n", example.parsed):
        words = shlex.split(command, comments=True)
        if words and Path(words[0]).name == "boardrules":
            status, shown = run(words[1:])
            assert status == 0, shown


def check_session(example):
    namespace = example.namespace
    test = doctest.DocTestParser().get_doctest(
        example.parsed, namespace, "session", example.path, example.line
    )
    assert test.examples, "a pycon block needs a >>> prompt"
    report = io.StringIO()
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert not runner.run(test, out=report.write, clear_globs=False).failed, report.getvalue()
    namespace.update(test.globs)


def saved(example):
    """Save a block whose first line names its file, and return that name."""
    if named := re.match(r"# (\w+\.(?:game|py))\b", example.parsed):
        Path(named[1]).write_text(example.parsed, encoding="utf-8")
        return named[1]
    return None


def check_record(example):
    name = saved(example)
    if "which does not hold" in example.parsed.partition("\n")[0]:
        assert run(["replay", name])[0] != 0, "this record holds"
    else:
        Record.loads(example.parsed)


def check_python(example):
    if name := saved(example):
        sys.modules.pop(Path(name).stem, None)
    needs_peers = re.search(r"adapters(\.pettingzoo| import openspiel)", example.parsed)
    # tox -e adapters has the peers, and runs these blocks.
    if not needs_peers or all(map(find_spec, ("pyspiel", "pettingzoo"))):
        PythonEvaluator()(example)


CHECKS = {
    "python": check_python,
    "pycon": check_session,
    "console": check_console,
    "sh": check_shell,
    "game": check_record,
}
SYBIL = Sybil([CodeBlockParser(language, check) for language, check in CHECKS.items()])


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_does_what_its_page_says(page, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "docs" / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    examples = list(SYBIL.parse(page).examples())
    for example in examples:
        example.evaluate()

    # A misspelled language must not let an example go unchecked.
    kinds = FENCE.findall(page.read_text(encoding="utf-8"))
    runnable = [kind for kind in kinds if kind != "text" and not kind.startswith("{")]
    assert set(runnable) <= set(CHECKS)
    assert len(runnable) == len(examples)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.game")), ids=lambda path: path.name)
def test_every_example_record_replays(path):
    record = Record.load(path)
    assert record.state != record.game.new_game()


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("witnesses/*")), ids=lambda path: path.name)
def test_every_witness_holds_under_its_reading_and_not_under_the_default(path):
    transcript, name = Transcript.load(path), path.name.partition("-")[0]
    transcript.replay()
    with pytest.raises(ReplayError):
        transcript.replay(**{name: getattr(transcript.game.Rules(), name)})
