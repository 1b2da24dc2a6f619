"""Writing one document with its tables, results and source into a folder."""

import calendar
import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from threadpoolctl import threadpool_limits

from dlwreport import workers
from dlwreport.bundled import BUNDLED
from dlwreport.csv_files import write_csv
from dlwreport.errors import InputError
from dlwreport.messages import Message
from dlwreport.model.study import Study
from dlwreport.output import OutputFolder
from dlwreport.progress import step
from dlwreport.report import submission_pdf
from dlwreport.report.document import Document
from dlwreport.report.drawing import load_libraries, pictures
from dlwreport.report.quarto import TARGETS, find_quarto, rendering_formats
from dlwreport.report.word_styles import pack_word_styles
from dlwreport.report.workbook import write_workbook
from dlwreport.version import __version__

RESULTS_VERSION = 1


def chosen_formats(to: str | Sequence[str]) -> list[str]:
    names = [name.strip().lower() for name in (to.split(",") if isinstance(to, str) else to)]
    # The workbook is always written, so asking for it does no harm.
    names = [name for name in names if name != "xlsx"]
    if not names or set(names) - set(TARGETS):
        raise InputError(Message("no_such_format", values=names, choices=list(TARGETS)))
    return [name for name in TARGETS if name in names]


def write_json(content: Any, path: Path) -> None:
    _write_text(json.dumps(content, indent=1, ensure_ascii=False, allow_nan=False) + "\n", path)


class Publication:
    """Checks the formats, the output folder and Quarto before any long work is done.

    The documents at the top of the folder are named `stem`; any in subfolders are named `report`.
    """

    def __init__(
        self,
        study: Study,
        out: Path,
        command: str,
        to: str | Sequence[str],
        stem: str = "report",
        also: Sequence[str] = (),
    ) -> None:
        self.study, self.formats, self._stem = study, chosen_formats(to), stem
        self.documents = [out / f"{stem}.{name}" for name in self.formats]
        output = OutputFolder(out, command)
        output.check([*(path.name for path in self.documents), *also, "results.json", "source/report.qmd"])
        self._output, self._unfinished = output, ExitStack()
        self.quarto = find_quarto()
        workers.begin(load_libraries, study.workers)

    @contextmanager
    def writing(self) -> Iterator[Path]:
        with self._output.writing() as folder, self._unfinished:
            yield folder

    def publish(
        self, folder: Path, template: str, values: Mapping[str, Any], for_submission: bool = False, is_top: bool = True
    ) -> None:
        document = self._write_source(folder, template, values)
        # One of several documents is left to render while the next is analysed.
        self._unfinished.close()
        self._unfinished.enter_context(self._rendering(folder, document, for_submission))
        _write_data(folder, document, self.study)
        if is_top:
            self._unfinished.close()
            for name in self.formats:
                (folder / f"report.{name}").rename(folder / f"{self._stem}.{name}")

    def _write_source(self, folder: Path, template: str, values: Mapping[str, Any]) -> Document:
        """Another process draws the figures, while this one goes on with the analyses and the text."""
        study, source, suffixes = self.study, folder / "source", ["svg", *["png"] * ("docx" in self.formats)]
        (source / "figures").mkdir(parents=True)
        with workers.Jobs[dict[str, bytes]](min(workers.cores(study.workers) - 1, 1)) as drawing:
            document = Document(
                self.formats, study.templates, lambda each: drawing.add(partial(pictures, each, suffixes))
            )
            step("Analysing")
            # On one thread the sums are quicker, and the same for any number of cores.
            with threadpool_limits(1):
                text = document.fill(template, {"study": study, "quarto": self.quarto.version, **values})
            _write_text(text, source / "report.qmd")
            _copy_settings(source, document, study)
            step("Drawing figures")
            for files in drawing.results(take_part=False):
                for name, content in files.items():
                    (source / "figures" / name).write_bytes(content)
        return document

    @contextmanager
    def _rendering(self, folder: Path, document: Document, for_submission: bool) -> Iterator[None]:
        with rendering_formats(
            self.quarto, folder / "source", self.formats, calendar.timegm(self.study.date.timetuple())
        ):
            yield
        if for_submission and "pdf" in self.formats:
            submission_pdf.finish(folder / "report.pdf", len(document.tables) + len(document.figures))


def _write_text(text: str, path: Path) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")


def _write_data(folder: Path, document: Document, study: Study) -> None:
    for name, table in document.tables.items():
        write_csv(table.data, folder / "tables" / f"{name}.csv")
    tables = {name: {"caption": table.caption, "rows": _rows(table.data)} for name, table in document.tables.items()}
    results = {"format_version": RESULTS_VERSION, "dlwreport": __version__, "title": study.title, "tables": tables}
    write_json(results, folder / "results.json")
    write_workbook(tables, study.date, folder / "tables.xlsx")
    if document.cited:
        _write_text(
            "\n".join(work.bibtex(key) for key, work in sorted(document.cited.items())), folder / "references.bib"
        )


def _rows(frame: pd.DataFrame) -> list[dict[str, Any]]:
    frame = frame.replace([float("inf"), float("-inf")], float("nan"))
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def _copy_settings(source: Path, document: Document, study: Study) -> None:
    """`_quarto.yml` for the formats in use, and the page styles, so that `quarto render` needs nothing of ours."""
    settings = yaml.safe_load((BUNDLED / "_quarto.yml").read_bytes())
    settings["format"] = {TARGETS[name]: settings["format"][TARGETS[name]] for name in document.formats}
    _write_text(yaml.safe_dump(settings, sort_keys=False), source / "_quarto.yml")
    if logo := study.logo:
        shutil.copyfile(logo, source / f"logo{logo.suffix.lower()}")
    for folder in reversed(document.folders):
        if (folder / "format").is_dir():
            shutil.copytree(folder / "format", source / "format", dirs_exist_ok=True, copy_function=shutil.copyfile)
    pack_word_styles(source / "format", study.paper, is_needed="docx" in document.formats)
