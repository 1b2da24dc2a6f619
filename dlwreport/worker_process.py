"""Another Python, which does one job at a time. Run as a program, this is that Python.

It is tied to its parent by two pipes alone, so it ends with it, however that ends. The pools of the standard library
and of loky outlive a parent that is killed, and leave semaphores behind.
"""

import gc
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock, Timer
from typing import Any

_IDLE_SECONDS = 60
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class NoProcessError(Exception):
    """The process was refused, or ended before it answered, as when it is killed for its memory."""


class WorkerProcess:
    """It starts when first needed, and again after it has ended."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._in_use = Lock()

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def _started(self) -> "subprocess.Popen[bytes]":
        if self._process is None or not self.is_running:
            self.stop()
            # The folder that the user happens to be in is no place to import from.
            path = os.pathsep.join([*filter(os.path.isabs, sys.path), str(Path(__file__).parents[1])])
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=sys.prefix,
                env=os.environ | _ONE_THREAD | {"PYTHONPATH": path},
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        return self._process

    def run(self, job: Callable[[], Any]) -> Any:
        import cloudpickle

        sent = cloudpickle.dumps(job)
        with self._in_use:
            try:
                process = self._started()
                assert process.stdin and process.stdout
                process.stdin.write(sent)
                process.stdin.flush()
                result, error = pickle.load(process.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self.stop()
                raise NoProcessError from None
        if error:
            raise error
        return result

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


def _serve() -> None:
    gc.set_threshold(100_000)
    # Whatever a library prints must not get among the answers.
    jobs, answers = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    while True:
        (idle := Timer(_IDLE_SECONDS, os._exit, [0])).start()
        if not jobs.peek(1):
            os._exit(0)
        idle.cancel()
        job = pickle.load(jobs)
        try:
            answer: tuple[Any, Exception | None] = job(), None
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = None, error
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    try:
        _serve()
    finally:
        os._exit(1)
