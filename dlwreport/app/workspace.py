"""What one browser tab has: its files, its choices and its runs. It outlasts a reload."""

import logging
import shutil
from collections.abc import Mapping
from itertools import count
from pathlib import Path, PureWindowsPath
from secrets import token_urlsafe
from typing import Any, Self

from dlwreport.api.choices import DEMO, Choices, Inspection, choices_in, inspect, study_text
from dlwreport.app.choices import changed, complete
from dlwreport.app.run import Run
from dlwreport.errors import InputError
from dlwreport.messages import Message


class Workspace:
    """`refusals` are about the last upload. `run` is the latest run, and `finished` the latest that made a report."""

    def __init__(self, parent: Path) -> None:
        self.key, self.is_open = token_urlsafe(18), False
        self._folder = parent / self.key
        self._uploads, self._runs = self._folder / "uploads", count(1)
        self._uploads.mkdir(parents=True)
        self.choices: Choices = {}
        self.inspection, self.refusals = Inspection(), tuple[str, ...]()
        self.run: Run | None = None
        self._finished: Run | None = None
        self._files_changed = 0
        self._inspected: tuple[int, Choices | None] = (0, {})
        self._ran: dict[Run, int] = {}

    @property
    def files(self) -> list[Path]:
        return sorted(self._uploads.iterdir())

    @property
    def is_demo(self) -> bool:
        return "synthetic" in self.choices and not self.files

    @property
    def is_inspected(self) -> bool:
        return self._inspected == (self._files_changed, self.choices)

    @property
    def finished(self) -> Run | None:
        return self.run if self.run and self.run.is_over and self.run.files else self._finished

    @property
    def is_running(self) -> bool:
        return bool(self.run and not self.run.is_over)

    @property
    def is_outdated(self) -> bool:
        """Whether the report was made from other files or choices than these."""
        run = self.finished
        return bool(run and (self._ran[run], run.study) != (self._files_changed, self.study_text()))

    def add(self, received: Mapping[str, Path]) -> None:
        """A file replaces one of the same name. A study file replaces the choices."""
        self.refusals = ()
        if self.is_demo:
            self.choices = {}
        for given, path in received.items():
            name = PureWindowsPath(given).name.lstrip(".~") or "unnamed"
            try:
                if name.lower().endswith((".yml", ".yaml")):
                    self.choices = choices_in(path, name)
                else:
                    path.replace(self._uploads / name)
            except (InputError, OSError) as error:
                self.refusals += error.problems if isinstance(error, InputError) else (f"{name}: {error.strerror}",)
        self._files_changed += 1

    def remove(self, name: str) -> None:
        for path in self.files:
            if path.name == name:
                path.unlink()
        self.refusals = ()
        self._files_changed += 1

    def try_demo(self) -> None:
        if not self.files:
            self.choices, self.refusals = choices_in(DEMO, DEMO.name), ()

    def edit(self, edit: Mapping[str, Any]) -> None:
        self.choices = changed(self.choices, edit)

    def study_text(self) -> str:
        return study_text(complete(self.choices), self._uploads)

    def inspect(self) -> None:
        """Slow, and so run in a thread, while the choices may change again."""
        if self.is_inspected:
            return
        state = files, choices = self._files_changed, self.choices
        before = self.inspection if files == self._inspected[0] else Inspection()
        try:
            found = inspect(complete(choices), self._uploads, before) if self.files or self.is_demo else Inspection()
        except Exception as error:
            logging.getLogger(__name__).exception("Reading failed")
            found = Inspection(preview=before.preview, problems=[Message("page_failed", error=type(error).__name__)])
        self.inspection, self._inspected = found, state

    def start(self) -> None:
        if self.is_running:
            return
        self._finished = self.finished
        for old in self._ran.keys() - {self._finished}:
            shutil.rmtree(old.folder, ignore_errors=True)
        self.run = Run(self._folder / f"run-{next(self._runs)}", self._uploads, self.study_text())
        self._ran[self.run] = self._files_changed

    def cancel(self) -> None:
        if self.run and self.is_running:
            self.run.cancel()


class Workspaces(dict[str, Workspace]):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def open(self, key: str | None) -> Workspace:
        """A duplicated tab brings the key of one that is still open, and gets a workspace of its own."""
        space = self.get(key or "")
        if not space or space.is_open:
            space = Workspace(self._folder)
        self[space.key], space.is_open = space, True
        return space

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for space in self.values():
            space.cancel()
