"""A run of the saved study file in a process of its own, which can be cancelled."""

import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

from dlwreport.app.wording import worded
from dlwreport.messages import Message
from dlwreport.processes import end, running

SHAREABLE, PERSON_LEVEL = "report-to-share.zip", "PERSON-LEVEL-do-not-share.zip"
STUDY, REPORT, PEOPLE = "data/study.yml", "report", "people"
# Marks the worker's news among whatever else it and its libraries print.
NEWS = "dlwreport news: "


class Run:
    """`files` are what may be downloaded, by name. A report that shows a failed check has files and a `failure`.

    `done` is the share of the work that is behind it, and never falls.
    """

    def __init__(self, folder: Path, uploads: Path, study: str) -> None:
        self.folder, self.study = folder, study
        self.step, self.done, self.failure, self.is_over = "Starting", 0.0, "", False
        self.files: dict[str, Path] = {}
        self._is_cancelled = False
        self._process: subprocess.Popen[str] | None = None
        # Links keep these very files, whatever is uploaded meanwhile.
        shutil.copytree(uploads, folder / "data", copy_function=os.link)
        (folder / STUDY).write_text(study, encoding="utf-8")
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._is_cancelled = True
        while self._thread.is_alive():
            if process := self._process:
                end(process)
            self._thread.join(0.1)

    def _follow_worker(self) -> None:
        scratch = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.folder))
        command = [sys.executable, "-P", "-X", "utf8", "-m", "dlwreport.app.worker"]
        with running(command, self.folder, os.environ | scratch) as self._process:
            printed = ""
            for line in self._process.stdout or ():
                other, _, text = line.partition(NEWS)
                news, printed = json.loads(text) if text.endswith("}\n") else {}, (printed + other)[-1000:]
                self.step, self.failure = news.get("step", self.step), news.get("failure", self.failure)
                self.done = max(self.done, news.get("done", 0))
            if self._process.wait():
                self.failure = printed or worded(Message("out_of_memory"))
        self._process = None

    def _work(self) -> None:
        report, people = self.folder / REPORT, self.folder / PEOPLE
        try:
            self._follow_worker()
            if people.is_dir() and not self._is_cancelled:
                packed = {
                    name: Path(shutil.make_archive(str(self.folder / Path(name).stem), "zip", source))
                    for name, source in ((SHAREABLE, report), (PERSON_LEVEL, people))
                }
                self.files = packed | {
                    each.relative_to(report).as_posix(): each for each in report.rglob("*") if each.is_file()
                }
        except OSError as error:
            self.failure = str(error)
        finally:
            self.failure = Message("run_cancelled") if self._is_cancelled else self.failure
            self.is_over = True
