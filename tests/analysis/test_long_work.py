"""All long work reports its progress in one way, and stops in one way."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import pytest

from boardrules import Interrupted, analysis, bots, smalte, smolbatl
from tests.helpers import random_record

SMALL, OTHER = smalte.Rules(rows=3, columns=3), smalte.Rules(rows=3, columns=3, tie="first_wins")
RANDOM = {"p1": "random", "p2": "random", "games": 60}
WORK = {
    "simulate": (
        partial(analysis.simulate, SMALL, keep=5, **RANDOM),
        lambda r: (r.games, r.stopped_by, len(r.records)) == (20, "interrupt", 5),
    ),
    "compare": (
        partial(analysis.compare, SMALL, OTHER, bot="random", games=60),
        lambda r: (r.games, r.stopped_by) == (20, "interrupt"),
    ),
    "panel": (
        partial(analysis.panel, SMALL, OTHER, games=20),
        lambda r: (len(r.comparisons), r.is_complete) == (1, False),
    ),
    "sweep": (
        partial(analysis.sweep, SMALL, {"colors": [4, 5]}, **RANDOM),
        lambda r: (r.settings, r.is_complete) == (({"colors": 4},), False),
    ),
    "review": (
        partial(analysis.review, random_record(smalte, 1, rows=4, columns=4), budget=2000),
        lambda r: r.points and not r.is_complete,
    ),
    "train": (partial(bots.train, SMALL, games=60), lambda bot: bot.games == 25),
}


def ctrl_c(count):
    raise KeyboardInterrupt


@pytest.fixture
def eager(monkeypatch):
    """Pass on every sign of life."""
    monkeypatch.setattr("boardrules._core.work._SECONDS_OF_SILENCE", 0)


@pytest.mark.parametrize("name", WORK)
def test_ctrl_c_raises_with_what_is_done(name):
    work, is_partial = WORK[name]
    with pytest.raises(Interrupted) as caught:
        work(progress=lambda count: count and ctrl_c(count))
    assert isinstance(caught.value, KeyboardInterrupt)
    assert is_partial(caught.value.result)
    assert pickle.loads(pickle.dumps(caught.value)).result == caught.value.result


@pytest.mark.usefixtures("eager")
@pytest.mark.parametrize("name", ["simulate", "compare", "panel", "sweep", "train"])
def test_progress_comes_before_any_game_has_finished(name):
    with pytest.raises(Interrupted) as caught:
        WORK[name][0](progress=ctrl_c)
    assert caught.value.result is None


@pytest.mark.trial
@pytest.mark.usefixtures("eager")
def test_progress_comes_during_the_trial():
    with pytest.raises(Interrupted) as caught:
        analysis.simulate(smolbatl.Rules(life=5), progress=ctrl_c)
    frames = pytest.ExceptionInfo.from_exception(caught.value.__cause__).traceback
    assert "choose_bots" in [frame.name for frame in frames]


@pytest.mark.usefixtures("eager")
def test_progress_comes_while_workers_think():
    heard, counts = Event(), []

    def bot(state, rng):
        assert heard.wait(60)  # Only so that a hang fails.
        return bots.random(state, rng)

    def progress(count):
        counts.append(count)
        heard.set()

    with ThreadPoolExecutor(1) as pool:
        analysis.simulate(SMALL, p1=bot, p2=bot, games=3, executor=pool, progress=progress)
    assert (counts[0], sum(counts)) == (0, 3)
