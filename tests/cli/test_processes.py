"""The command as a process: signals, workers, closed streams and full disks."""

import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from boardrules import Record
from tests.helpers import EXAMPLES

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="it uses signals and /dev/full"),
]

COMMAND = [sys.executable, "-m", "boardrules"]
BUFFERED = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
PATIENCE = 60  # Only so that a hang fails.
# After a few moves it says so, and thinks for good.
BOT = """
import os, time
from boardrules import bots

def bot(state, rng, moves=[]):
    moves.append(state)
    if len(moves) == 3:
        os.write(2, b"thinking\\n")
        time.sleep(3600)
    return bots.random(state, rng)
"""
# A worker or a fork server signals the command's own group, before it has run a line of ours.
EARLY = """
import multiprocessing, os, signal, sys

if "boardrules" in sys.orig_argv[:3]:
    multiprocessing.set_start_method("{method}")
elif "multiprocessing.{method} import" in " ".join(sys.orig_argv):
    os.killpg(0, signal.{name})
"""
SAMPLE = EXAMPLES / "smalte.game"


def heed_signals():
    """Under nohup or a shell's ``&``, the command would inherit these as ignored."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@pytest.fixture
def thinking(tmp_path):
    """Start the command, and return once ``count`` processes are stuck in the bot."""
    (tmp_path / "slow.py").write_text(BOT)
    started = []

    def start(*words, count=1):
        options = {"cwd": tmp_path, "env": BUFFERED, "start_new_session": True, "bufsize": 0}
        process = subprocess.Popen(
            [*COMMAND, *words],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            preexec_fn=heed_signals,
            **options,
        )
        started.append(process)
        for _ in range(count):
            assert select.select([process.stderr], [], [], PATIENCE)[0]
            assert process.stderr.readline() == b"thinking\n"
        return process

    yield start
    for process in started:
        with process:
            subprocess.run(["kill", "-KILL", "--", f"-{process.pid}"], capture_output=True)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_to_play_saves_the_game_so_far(thinking, tmp_path, name):
    process = thinking("play", "smalte", "--p1", "slow:bot", "--p2", "slow:bot", "--save", "a.game")
    process.send_signal(number := signal.Signals[name])
    assert process.wait(PATIENCE) == 128 + number
    assert len(Record.load(tmp_path / "a.game").actions) == 5


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.parametrize("send", [os.kill, os.killpg] if sys.platform == "linux" else [])
def test_no_worker_outlives_compare(thinking, name, send):
    words = ["compare", "smalte", "rows=2", "--jobs", "2", "--bot", "slow:bot"]
    process = thinking(*words, count=2)
    send(process.pid, number := signal.Signals[name])
    # The workers share this pipe, so it ends only when the last of them does.
    assert b"Traceback" not in process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == (-number if name == "SIGKILL" else 128 + number)


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
@pytest.mark.parametrize("method", ["forkserver", "spawn"])
def test_a_signal_while_workers_start_is_heeded_quietly(tmp_path, method, name):
    (tmp_path / "sitecustomize.py").write_text(EARLY.format(method=method, name=name))
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    run = subprocess.run(
        [*COMMAND, "simulate", "smalte", "--jobs", "2"],
        env=os.environ | {"PYTHONPATH": paths},
        start_new_session=True,
        preexec_fn=heed_signals,
        capture_output=True,
        timeout=PATIENCE,
    )
    assert (run.returncode, run.stderr) == (128 + signal.Signals[name], b"")


def test_what_a_worker_prints_stays_out_of_the_json(tmp_path):
    bot = "from boardrules import bots\nbot = lambda *given: print('hm') or bots.random(*given)"
    (tmp_path / "noisy.py").write_text(bot)
    words = ["simulate", "smalte", "--games", "2", "--jobs", "2", "--p1", "noisy:bot", "--json"]
    run = subprocess.run([*COMMAND, *words], cwd=tmp_path, capture_output=True, timeout=PATIENCE)
    assert (json.loads(run.stdout)["ok"], b"hm" in run.stderr) == (True, True)


def test_a_worker_that_dies_is_one_line(tmp_path):
    (tmp_path / "dying.py").write_text("import os\nbot = lambda state, rng: os._exit(1)")
    words = ["simulate", "smalte", "--games", "2", "--jobs", "2", "--p1", "dying:bot"]
    run = subprocess.run([*COMMAND, *words], cwd=tmp_path, capture_output=True, timeout=PATIENCE)
    (line,) = run.stderr.splitlines()
    assert (run.returncode, line.startswith(b"boardrules: a worker stopped: ")) == (2, True)


def shell(line, env=BUFFERED):
    run = subprocess.run(
        ["sh", "-c", f'"$@" {line}', "sh", *COMMAND], env=env, capture_output=True, text=True
    )
    return run.returncode, run.stderr


@pytest.mark.parametrize("words", [f"replay '{SAMPLE}'", f"check '{SAMPLE}' --json", "--help"])
@pytest.mark.parametrize("env", [BUFFERED, BUFFERED | {"PYTHONUNBUFFERED": "1"}], ids=["", "-u"])
def test_a_full_disk_is_one_line_and_no_verdict(words, env):
    assert shell(f"{words} >/dev/full", env) == (
        2,
        "boardrules: input or output failed: No space left on device\n",
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rules smalte >&-", "boardrules: standard output is closed\n"),
        ("replay - <&-", "boardrules: standard input: it is closed\n"),
        ("serve <&-", "boardrules: standard input: it is closed\n"),
        ("play smalte <&-", "boardrules: standard input: it is closed\n"),
        ("replay missing.game 2>&-", ""),
        ("replay missing.game 2>/dev/full", ""),
    ],
)
def test_a_closed_stream_is_one_line(line, message):
    assert shell(line) == (2, message)


@pytest.mark.parametrize("words", [["rules", "smalte"], ["replay", SAMPLE, "rows=2", "--json"]])
def test_a_closed_pipe_ends_the_command_with_no_traceback(words):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*COMMAND, *words], stdout=writer, stderr=subprocess.PIPE, env=BUFFERED)
    os.close(writer)
    assert (run.returncode, b"Error" in run.stderr) == (141, False)


@pytest.mark.parametrize("flag", ["--plot", "--witness"])
def test_a_file_that_cannot_be_written_leaves_the_old_one_whole_and_no_other(tmp_path, flag):
    (file := Path(tmp_path, "old.png")).write_bytes(old := b"old" * 1000)
    line = f"compare smalte rows=2 --games 2 --json {flag} '{file}'"
    limited = ["sh", "-c", f'ulimit -f 1; "$@" {line}', "sh", *COMMAND]
    # Python would cache bytecode that the limit cut short, and fail to import it ever after.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    run = subprocess.run(limited, capture_output=True, env=env)
    assert (run.returncode, json.loads(run.stdout)["ok"]) == (2, False)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [old]


# It plays 20 games, says so in a file, and thinks for good.
TIRING = """
import pathlib, time
from boardrules import bots

def bot(state, rng, games=[]):
    games += [state] * (sum(row.count(None) for row in state.grid) == 36)
    if len(games) > 20:
        pathlib.Path("thinking").write_text("\\n")
        time.sleep(3600)
    return bots.random(state, rng)
"""
SAVING = ["--save-games", "games", "--plot", "a.svg", "--jobs", "1"]


def test_closing_the_terminal_loses_no_file(tmp_path):
    import pty

    (tmp_path / "tiring.py").write_text(TIRING)
    os.mkfifo(tmp_path / "thinking")
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, "simulate", "smalte", "--p1", "tiring:bot", "--p2", "random", *SAVING],
        cwd=tmp_path,
        preexec_fn=lambda: (heed_signals(), os.login_tty(theirs)),
    )
    os.close(theirs)
    thinking = os.open(tmp_path / "thinking", os.O_RDWR)
    try:
        assert select.select([thinking], [], [], PATIENCE)[0]
        os.close(ours)
        process.wait(PATIENCE)
    finally:
        os.close(thinking)
        process.kill()
    assert len([*(tmp_path / "games").iterdir()]) == 10
    assert "partial" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    ("words", "written"),
    [
        (["simulate", "smalte", "--games", "1", *SAVING], ["a.svg", "games/game-1.game"]),
        (["compare", "smalte", "rows=2", "--games", "1", *SAVING], ["games/game-1-base.game"]),
        (["sweep", "smalte", "rows=2,3", "--games", "1", "--csv", "a.csv", *SAVING], ["a.svg"]),
        (["review", SAMPLE, "--budget", "100", "--plot", "a.svg"], ["a.svg"]),
        (["find", "smalte", "rows=2", "over", "--save", "a.game"], ["a.game"]),
        (["train", "smalte", "--games", "1", "--out", "a.json"], ["a.json"]),
    ],
    ids=lambda words: words[0],
)
def test_a_closed_pipe_loses_no_file(tmp_path, words, written):
    reading, writing = os.pipe()
    os.close(reading)
    unbuffered = os.environ | {"PYTHONUNBUFFERED": "1"}
    run = subprocess.run(
        [*COMMAND, *words], cwd=tmp_path, env=unbuffered, stdout=writing, timeout=PATIENCE
    )
    os.close(writing)
    assert run.returncode == 141
    assert all((tmp_path / name).stat().st_size for name in written)
