"""How many tasks are given to an executor, and what becomes of those that are not needed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from functools import partial
from itertools import count, islice
from threading import Barrier, Event

import pytest

from boardrules._core.work import in_order, report, run

STUCK = 30  # Seconds after which a test that would hang fails.


class Pool(ThreadPoolExecutor):
    """It keeps its futures, and the most that were unfinished at once since ``most`` was reset."""

    def __init__(self, workers):
        super().__init__(workers)
        self.futures, self.most = [], 0

    def submit(self, task):
        self.futures.append(future := super().submit(task))
        self.most = max(self.most, sum(not future.done() for future in self.futures))
        return future


def dawdle(number):
    Event().wait(0.002)
    return number


def test_an_early_stop_leaves_few_tasks_and_cancels_none():
    tasks = (partial(dawdle, number) for number in count())
    with Pool(2) as pool, closing(in_order(pool, tasks)) as results:
        assert [*islice(results, 20)] == [*range(20)]
        pool.most = 0
        assert [*islice(results, 300)] == [*range(20, 320)]
    assert pool.most <= 6
    assert not any(future.cancelled() for future in pool.futures)


@pytest.mark.parametrize(("workers", "warm_up"), [(10, 0), (100, 1000)])
def test_a_large_pool_is_kept_busy(workers, warm_up):
    all_at_once = Barrier(workers, timeout=STUCK)
    tasks = [partial(Event().wait, 0.05)] * warm_up + [all_at_once.wait] * workers
    with Pool(workers) as pool:
        assert sorted([*in_order(pool, tasks)][warm_up:]) == [*range(workers)]


def test_a_long_task_does_not_leave_the_other_workers_idle():
    reached = Event()
    tasks = [*[int] * 20, partial(reached.wait, STUCK), *[int] * 100, reached.set]
    with Pool(2) as pool:
        assert [*in_order(pool, tasks)][20] is True


def test_a_worker_that_inherits_the_listener_does_not_call_it():
    class Job:
        def work(self, executor):
            executor.submit(copy_context().run, report, 5).result()
            report(1)

        def result(self):
            return "done"

    told = []
    with ThreadPoolExecutor(1) as pool:
        assert (run(Job(), pool, told.append), told) == ("done", [1])
