"""Sharing work between the cores. No result depends on how it is shared.

This process takes part, so one fewer has to start and import the libraries. The others are kept for a minute.
"""

import atexit
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Generic, Self, TypeVar

from dlwreport.worker_process import NoProcessError, WorkerProcess

T = TypeVar("T")
R = TypeVar("R")

_processes: defaultdict[int, WorkerProcess] = defaultdict(WorkerProcess)
if hasattr(os, "register_at_fork"):
    # A copy of this process must not talk down the same pipes.
    os.register_at_fork(after_in_child=_processes.clear)


def cores(workers: int | None) -> int:
    """The study's `workers`, or else all that this process may use."""
    import loky

    return workers or loky.cpu_count()


def is_running() -> bool:
    return _processes[0].is_running


def begin(job: Callable[[], object], workers: int | None) -> None:
    """Gives the first other process something to get on with, such as its imports."""

    def run() -> None:
        with suppress(Exception):
            _processes[0].run(job)

    if cores(workers) > 1:
        Thread(target=run, daemon=True).start()


@atexit.register
def stop() -> None:
    for process in list(_processes.values()):
        process.stop()


class Jobs(Generic[R]):
    """Up to `others` processes take jobs as they are added. Leaving the block drops those that have not begun.

    The job of a process that fails is done in this one.
    """

    def __init__(self, others: int) -> None:
        self._others, self._couriers = others, ThreadPoolExecutor(max(others, 1))
        self._jobs: list[tuple[Callable[[], R], Future[R]]] = []
        self._free: SimpleQueue[int] = SimpleQueue()
        for number in range(others):
            self._free.put(number)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._couriers.shutdown(wait=False, cancel_futures=True)
        if kind is KeyboardInterrupt:
            stop()

    def add(self, job: Callable[[], R]) -> None:
        self._jobs.append((job, self._couriers.submit(self._elsewhere, job) if self._others else Future()))

    def _elsewhere(self, job: Callable[[], R]) -> R:
        number = self._free.get()
        try:
            return _processes[number].run(job)
        finally:
            self._free.put(number)

    def results(self, take_part: bool = True) -> Iterator[R]:
        """In the order of the jobs. Unless told not to, this process does any that no other has begun."""
        given = 0
        for at, (job, future) in enumerate(self._jobs):
            if (take_part or not self._others) and future.cancel():
                done: Future[R] = Future()
                done.set_result(job())
                self._jobs[at] = job, done
            while given <= at and self._jobs[given][1].done():
                yield self._result(given)
                given += 1
        yield from map(self._result, range(given, len(self._jobs)))

    def _result(self, at: int) -> R:
        job, future = self._jobs[at]
        return job() if isinstance(future.exception(), NoProcessError) else future.result()


def in_processes(function: Callable[[T], R], items: Sequence[T], workers: int | None) -> Iterator[R]:
    """For work that is bound by the interpreter. `function` and `items` are pickled."""
    with Jobs[R](min(cores(workers), max(len(items), 1)) - 1) as jobs:
        for item in items:
            jobs.add(partial(function, item))
        yield from jobs.results()


def in_threads(function: Callable[[T], R], items: Sequence[T], workers: int | None) -> Iterator[R]:
    """For work on large arrays, during which numpy lets other threads run."""
    if len(items) == 1 or cores(workers) == 1:
        yield from map(function, items)
        return
    threads = ThreadPoolExecutor(cores(workers))
    try:
        yield from threads.map(function, items)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
