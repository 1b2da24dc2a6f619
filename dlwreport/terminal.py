"""Running a command at a terminal: progress, errors and exit status."""

import atexit
import gc
import logging
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from dlwreport.errors import DlwReportError
from dlwreport.messages import Message
from dlwreport.progress import log

_INTERRUPTED = 130
_ONE_OF_SEVERAL = re.compile(r"Report (\d+) of (\d+)")


@dataclass(frozen=True)
class Stage:
    """Where the work stands: `fraction` of a step of many parts is done, within one `report` of so many."""

    step: str
    fraction: float | None = None
    report: int = 1
    reports: int = 1
    is_warning: bool = False

    def __str__(self) -> str:
        is_within = self.reports > 1 and not self.is_warning and not _ONE_OF_SEVERAL.fullmatch(self.step)
        return f"Report {self.report} of {self.reports}: {self.step}" if is_within else self.step


@contextmanager
def following(show: Callable[[Stage], None]) -> Iterator[None]:
    """Calls `show` whenever the work moves on."""

    class Handler(logging.Handler):
        within = Stage("")

        def emit(self, record: logging.LogRecord) -> None:
            step, fraction = record.getMessage(), getattr(record, "fraction", None)
            if numbers := _ONE_OF_SEVERAL.fullmatch(step):
                self.within = Stage("", report=int(numbers[1]), reports=int(numbers[2]))
            show(replace(self.within, step=step, fraction=fraction, is_warning=record.levelno >= logging.WARNING))

    handler = Handler()
    log.addHandler(handler)
    log.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        log.removeHandler(handler)


@contextmanager
def progress_shown() -> Iterator[None]:
    """On a terminal, one bar, which fills during a step of many parts. Elsewhere, a line when a step first comes."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    console = Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)
    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    bar.add_task("Starting", total=None)
    printed: set[str] = set()

    def show(stage: Stage) -> None:
        if console.is_terminal and not stage.is_warning:
            # A task that has had a total cannot be given none again.
            bar.remove_task(bar.task_ids[0])
            bar.add_task(
                str(stage), total=100 if stage.fraction else None, completed=round(100 * (stage.fraction or 0))
            )
        elif stage.step not in printed:
            printed.add(stage.step)
            console.print(stage.step)

    with bar, following(show):
        yield


def collect_seldom() -> None:
    """Importing the scientific libraries makes many objects and no garbage, so this saves a tenth of a run."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


@contextmanager
def exit_on_error() -> Iterator[None]:
    # Ending by exception lets a run clear its scratch files and child processes.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except DlwReportError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
    except MemoryError:
        sys.exit(f"Error: {Message('out_of_memory')}")
    except OSError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        print(Message("interrupted"), file=sys.stderr)
        sys.exit(_INTERRUPTED)
