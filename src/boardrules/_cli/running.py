"""Running a command's long work, so that what is done gets saved however the work ends."""

import os
from collections.abc import Callable
from typing import TypeVar

from boardrules._cli.output import problem_of
from boardrules._cli.processes import undisturbed, workers
from boardrules._cli.terminal import progress_bar, warn
from boardrules._core.errors import BoardRulesError, Interrupted, Problem
from boardrules._core.work import Job, run

T = TypeVar("T")
Finish = Callable[[T, list[Problem]], int]
"""Takes a result and what went wrong. It writes the files, then prints, and returns a status."""


def carry_out(
    job: Job[T],
    finish: Finish[T],
    jobs: int | None,
    *,
    little: int = 0,
    keeps_parts: bool = False,
    if_nothing: Callable[[], object] | None = None,
) -> int:
    """A job of up to ``little`` units is done before workers would have started.

    One that ``keeps_parts`` has a result worth finishing even after an error.
    """
    is_little = job.total is not None and job.total <= little
    problems, result = list[Problem](), None
    try:
        with (
            workers(jobs or (1 if is_little else None)) as executor,
            progress_bar(job.total, job.unit, lambda: getattr(job, "stage", "")) as progress,
        ):
            result = run(job, executor, progress)
    except KeyboardInterrupt as stop:
        with undisturbed():
            result = stop.result if isinstance(stop, Interrupted) else job.result()
            if result is not None or if_nothing:
                warn("Interrupted, so the results are partial.")
            if result is not None:
                finish(result, [])
            elif if_nothing:
                if_nothing()
        raise
    except BoardRulesError as error:
        result = job.result() if keeps_parts else None
        if result is None:
            raise
        problems.append(problem_of(error))
    with undisturbed():
        return finish(result, problems)


def prepare_training() -> None:
    """The matrices are small, so NumPy's other threads would only spin."""
    os.environ.setdefault("OMP_NUM_THREADS", "1")
