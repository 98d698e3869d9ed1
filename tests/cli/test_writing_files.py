"""A file that cannot be written is refused before the work, or else costs no result."""

import errno
import json
import os
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from boardrules import Record, bots
from boardrules._cli import compare, running
from boardrules.analysis._chart import SUFFIXES

GAME = "game: smalte\nrows: 2\ncolumns: 2\nroll 3\npaint a1"
WRITERS = {
    "train": "train smalte rows=2 --games 2 --out",
    "simulate": "simulate smalte --games 2 --plot",
    "compare": "compare smalte rows=2 --games 2 --plot",
    "witness": "compare smalte rows=2 --games 2 --witness",
    "review": "review - --plot",
}
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="it uses /proc")


@pytest.fixture
def fill_the_disk(monkeypatch, tmp_path_factory):
    """After it is called, a write of ``size`` bytes or more fails in the working folder."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("elsewhere")))

    def fill(size):
        def sync(file):
            if any(os.path.samestat(os.fstat(file), draft.stat()) for draft in drafts(size)):
                raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", sync)

    def drafts(size):
        return (path for path in Path().iterdir() if path.stat().st_size >= size)

    return fill


@pytest.mark.parametrize("words", [*WRITERS.values(), "play smalte --save"])
@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("", "the name of the file to write is empty"),
        ("new.svg/", "not of a folder"),
        ("new.svg/.", "not of a folder"),
        ("no/a.svg", "a folder that exists"),
        ("a" * 300 + ".svg", "too long"),
        ("full.svg", "No space left"),
        pytest.param("/proc/a.svg", "/proc/a.svg: ", marks=ON_LINUX),  # Not even root may.
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_place_is_refused_before_the_work(
    cli, monkeypatch, fill_the_disk, words, path, cause
):
    work = {running: "workers", compare: "find_witness"}
    for module, name in work.items():
        monkeypatch.setattr(module, name, lambda *_, **__: pytest.fail("the work began"))
    if path == "full.svg":
        fill_the_disk(1)
    run = cli(*words.split(), path, stdin=GAME)
    assert (run.status, run.out, list(Path().iterdir())) == (2, "", [])
    assert cause in run.err


@pytest.mark.parametrize(
    ("words", "name"),
    [
        *((f"{words} old.svg", "old.svg") for words in WRITERS.values()),
        ("review - --plot old.png", "old.png"),
        ("review - --plot old.pdf", "old.pdf"),
        ("sweep smalte rows=2,3 --games 2 --plot old.svg", "old.svg"),
        ("sweep smalte rows=2,3 --games 2 --csv old.csv", "old.csv"),
        ("sweep smalte rows=2,3 --games 1 --save-games .", "setting-1-game-1.game"),
        ("simulate smalte rows=2 --games 1 --save-games .", "game-1.game"),
        ("compare smalte rows=2 --games 1 --save-games .", "game-1-base.game"),
        ("find smalte rows=2 columns=2 --most p1.points --save old.game", "old.game"),
        ("play smalte rows=2 --p1 random --seed 1 --save old.game", "old.game"),
    ],
)
def test_a_file_that_would_be_lost_is_kept(cli, words, name):
    Path(name).write_bytes(b"\xffmine")
    run = cli(*words.split(), stdin=GAME)
    assert (run.status, Path(f"{name}.1.bak").read_bytes()) == (0, b"\xffmine")
    assert f"The earlier {name} is kept as {name}.1.bak." in run.err
    assert Path(name).read_bytes() != b"\xffmine"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_same_chart_again_leaves_no_copy(cli, monkeypatch, suffix):
    for date in ("0", "86400"):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", date)  # Matplotlib takes it for the time.
        assert cli("review", "-", "--plot", f"a{suffix}", stdin=GAME).status == 0
    assert list(Path().iterdir()) == [Path(f"a{suffix}")]


def test_the_library_makes_no_file_of_a_folders_name(tmp_path):
    with pytest.raises(IsADirectoryError):
        Record.loads(GAME).save(f"{tmp_path}/new/")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("words", WRITERS.values(), ids=WRITERS)
def test_a_write_that_fails_after_the_work_costs_no_figure(cli, fill_the_disk, words):
    words = [*words.split(), "a.svg"]
    whole = json.loads(cli(*words, "--json", stdin=GAME).out)
    Path("a.svg").unlink()
    fill_the_disk(2)
    run = cli(*words, "--json", stdin=GAME)
    assert (run.status, run.err) == (2, "boardrules: a.svg: No space left on device\n")
    result = json.loads(run.out)
    assert [p["message"] for p in result.pop("problems")] == ["a.svg: No space left on device"]
    assert result | {"file": None} == whole | {"ok": False, "file": None}
    assert list(Path().iterdir()) == []


def test_a_bot_that_cannot_be_saved_goes_to_the_temporary_folder(cli, fill_the_disk):
    fill_the_disk(2)
    run = cli(*WRITERS["train"].split(), "a.json")
    (kept,) = Path(tempfile.gettempdir()).glob("*/*")
    games = bots.TrainedBot.load(kept).games
    assert (run.status, run.out) == (2, f"Learned from {games:,} games, and saved to {kept}.\n")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids such names")
@pytest.mark.parametrize(
    ("name", "shown"), [("\x1b[1m", r"\x1b[1m"), ("机器", r"\u673a\u5668"), ("Žofie", "Žofie")]
)
def test_a_bots_name_stays_text_in_a_chart(cli, name, shown):
    bots.train(Record.loads(GAME).start.rules, games=1).save(f"{name}.json")
    words = "simulate smalte rows=2 columns=2 --games 2 --plot a.svg --p1"
    run = cli(*words.split(), f"{name}.json")
    assert (run.status, run.err) == (0, "")
    ElementTree.parse("a.svg")
    assert f"{shown}.json" in Path("a.svg").read_text(encoding="utf-8")
