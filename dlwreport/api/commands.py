"""One workflow for each command, from the inputs to the files that it writes. None prints anything."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from dlwreport import workers
from dlwreport.api import objects
from dlwreport.api.choices import DEMO
from dlwreport.api.sources import PathLike, Paths, Source, paths_of, paths_or_frame
from dlwreport.errors import CheckFailedError, DlwReportError, InputError
from dlwreport.messages import Message

if TYPE_CHECKING:
    from dlwreport.model.study import Study
    from dlwreport.model.survey import Survey

Parameters = Mapping[str, object]
Formats = str | Sequence[str]
_NONE: Parameters = MappingProxyType({})
_FORMATS = ("html", "pdf")


@dataclass(frozen=True)
class Outcome:
    """What to tell the user, and the files written. `failure` is set where the work ran, and found a fault."""

    lines: Sequence[str]
    files: Sequence[Path] = ()
    failure: DlwReportError | None = None


def _wrote(files: Sequence[Path], before: Sequence[str] = (), after: Sequence[str] = ()) -> Outcome:
    return Outcome([*before, *(Message("wrote", file=str(path)) for path in files), *after], files)


def _study(inputs: Paths, parameters: Parameters) -> Study:
    from dlwreport.model.studyfile import load_study

    return load_study(paths_of(inputs), parameters)


def run_demo(out: PathLike, to: Formats = _FORMATS, parameters: Parameters = _NONE) -> Outcome:
    return run_report(DEMO, out, to=to, parameters=parameters)


def run_report(
    source: Source,
    out: PathLike,
    kind: str | None = None,
    to: Formats = _FORMATS,
    by: str | None = None,
    parameters: Parameters = _NONE,
) -> Outcome:
    paths, frame = paths_or_frame(source)
    study = _study(paths, {**parameters, **({"by": by} if by else {})})
    workers.begin(_prepare_for_a_report, study.workers)
    from dlwreport.ingest import read

    return _wrote(objects.render(read(study, frame), out, kind, to))


def _prepare_for_a_report() -> None:
    """What another process will need for its part, loaded while this one reads the files."""
    import_module("dlwreport.usual.adequacy.runs")
    import_module("dlwreport.report.drawing").load_libraries()


def run_screen(source: Survey | Source, out: PathLike, parameters: Parameters = _NONE) -> Outcome:
    """`parameters` are for reading, so a Survey takes none."""
    from dlwreport.analyses.flow import without_clusters, without_weights
    from dlwreport.analyses.prevalence import prevalence
    from dlwreport.csv_files import write_csv
    from dlwreport.model.survey import Survey
    from dlwreport.output import OutputFolder
    from dlwreport.screening import screen_survey
    from dlwreport.sheet_files import MOST_ROWS, write_filtered_sheet

    names, output = (
        ["participants.csv", "prevalence.csv", "recheck.csv", "recheck.xlsx"],
        OutputFolder(Path(out), "screen"),
    )
    output.check(names)
    screening = screen_survey(source if isinstance(source, Survey) else objects.read_survey(source, **parameters))
    doubtful = objects.recheck(screening.survey)
    with output.writing() as folder:
        write_csv(screening.participants(), folder / "participants.csv")
        write_csv(prevalence(screening).tidy(), folder / "prevalence.csv")
        write_csv(doubtful, folder / "recheck.csv")
        write_filtered_sheet(doubtful, folder / "recheck.xlsx")
    files = [Path(out) / name for name in names]
    lines = [
        Message("people_in_sample", count=len(screening.rows), total=len(screening.everyone)),
        *screening.survey.doubts,
        *without_weights(screening),
        *without_clusters(screening),
        Message("records_to_recheck", count=len(doubtful)),
        *(Message("wrote" if file.stem == "prevalence" else "wrote_person_level", file=str(file)) for file in files),
        *([Message("recheck_workbook_is_cut", count=MOST_ROWS)] if len(doubtful) > MOST_ROWS else []),
    ]
    return Outcome(lines, files)


def run_usual(
    source: Source,
    out: PathLike,
    nutrients: Sequence[str] = (),
    method: str | None = None,
    parameters: Parameters = _NONE,
) -> Outcome:
    import pandas as pd

    from dlwreport.csv_files import write_tables
    from dlwreport.usual.result import estimate_usual

    given = {**parameters, **({"usual.method": method.lower()} if method else {})}
    survey = objects.read_for_usual_intake(source, nutrients, given)
    results = [
        estimate_usual(survey, name)
        for name in nutrients or [*survey.study.nutrients, *survey.study.ratios] or ["energy_mj"]
    ]
    tables = {
        "usual_intake.csv": pd.concat([each.tidy() for each in results]),
        "usual_diagnostics.csv": pd.concat([each.diagnostics() for each in results]),
    }
    write_tables(Path(out), "usual", tables)
    lines: list[str] = [*survey.doubts]
    for each in results:
        p10, p50, p90 = map(each.percentile, (10, 50, 90))
        lines.append(
            Message(
                "usual_summary",
                nutrient=each.nutrient,
                method=each.method,
                model=each.model,
                mean=each.mean,
                p10=p10,
                p50=p50,
                p90=p90,
            )
        )
        lines += [f"  {caution}" for caution in each.cautions]
    return _wrote([Path(out) / name for name in tables], before=lines)


def run_adequacy(
    source: Source, out: PathLike, nutrients: Sequence[str] = (), parameters: Parameters = _NONE
) -> Outcome:
    from dlwreport.csv_files import write_tables
    from dlwreport.usual.adequacy.estimate import adequacy_of

    table, file = (
        adequacy_of(objects.read_for_usual_intake(source, nutrients, parameters), nutrients),
        Path(out) / "adequacy.csv",
    )
    notes = Path(out) / "adequacy_notes.csv"
    write_tables(Path(out), "adequacy", {file.name: table.tidy(), notes.name: table.notes()})
    summary = Message("adequacy_summary", count=table.rows["nutrient"].nunique(), name=table.reference)
    general = [
        f"  {text}"
        for each, text in zip(table.remarks, table.cautions, strict=True)
        if not each.groups or each.is_refusal
    ]
    return _wrote([file, notes], before=[summary, *dict.fromkeys(general)])


def run_simulate(study_file: Paths, out: PathLike, to: Formats = _FORMATS, parameters: Parameters = _NONE) -> Outcome:
    from dlwreport.report.simulation_report import write_simulation_report

    return _wrote(write_simulation_report(_study(study_file, parameters), Path(out), to))


def run_crosscheck(
    inputs: Paths, out: PathLike, workbooks: Sequence[PathLike] = (), parameters: Parameters = _NONE
) -> Outcome:
    """Against R, or against SPADE's `workbooks` where they are given."""
    from dlwreport.csv_files import write_tables
    from dlwreport.rbridge.comparison import all_rows
    from dlwreport.rbridge.crosscheck import crosscheck_study, crosscheck_workbooks

    study, file = _study(inputs, parameters), Path(out) / "crosscheck.csv"
    results = [crosscheck_workbooks(study, paths_of(workbooks))] if workbooks else crosscheck_study(study)
    write_tables(Path(out), "crosscheck", {file.name: all_rows(results)})
    lines = [*(line for each in results for line in each.lines()), Message("wrote", file=str(file))]
    disagrees = any(len(each.disagreements) for each in results)
    return Outcome(lines, [file], CheckFailedError(Message("crosscheck_failed")) if disagrees else None)


def run_export(source: Source, out: PathLike, nutrients: Sequence[str] = (), parameters: Parameters = _NONE) -> Outcome:
    from dlwreport.rbridge.spade_data import PERSON_LEVEL, export

    return _wrote(export(objects.read_for_usual_intake(source, nutrients, parameters), Path(out)), after=[PERSON_LEVEL])


def run_calibrate(
    source: Source, target: str, out: PathLike, to: Formats = _FORMATS, parameters: Parameters = _NONE
) -> Outcome:
    model = objects.calibrate(source, target, out, to, **parameters).model
    lines = [
        Message("model_saved", name=model.name, error=model.error.mae),
        Message("wrote_calibration", folder=str(out)),
    ]
    return Outcome(lines, [Path(out) / "model.json", Path(out) / "accuracy.csv"])


def run_verify(folder: PathLike, source: Source = (), templates: PathLike | None = None) -> Outcome:
    result = objects.verify(folder, source, templates)
    lines = [*result.differences, *result.notes]
    if not result.passed:
        return Outcome(lines, failure=CheckFailedError(Message("not_reproduced", folder=str(folder))))
    return Outcome([*lines, Message("numbers_reproduced" if result.notes else "bytes_reproduced", folder=str(folder))])


def run_init(inputs: Paths, out: PathLike = "study.yml", parameters: Parameters = _NONE) -> Outcome:
    from dlwreport.ingest.outline import starter_study
    from dlwreport.model.studyfile import merged

    file = Path(out) if Path(out).suffix else Path(out) / "study.yml"
    if file.exists():
        raise InputError(Message("study_file_exists", file=str(file)))
    given = merged({}, parameters)
    text, problems = starter_study(_study(inputs, given), given, file.absolute().parent)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
    return Outcome([Message("study_file_to_settle" if problems else "study_file_written", file=str(file))], [file])


def run_check(inputs: Paths, parameters: Parameters = _NONE) -> Outcome:
    """What was read is listed even where there are problems, which are then the `failure`."""
    from dlwreport.analyses.flow import describe_sample
    from dlwreport.ingest import read
    from dlwreport.ingest.outline import describe_tables
    from dlwreport.screening import screen_survey

    lines: list[str] = []
    try:
        study = _study(inputs, parameters)
        lines += describe_tables(study) if study.input else []
        screening = screen_survey(read(study))
    except InputError as error:
        return Outcome(lines, failure=error)
    reasons = objects.recheck(screening.survey)["reason"].value_counts()
    lines += [*describe_sample(screening), "", Message("records_to_recheck", count=reasons.sum())]
    lines += [Message("recheck_reason_count", count=count, reason=reason) for reason, count in reasons.items()]
    return Outcome([*lines, "", Message("readable_with_doubts" if len(reasons) else "no_problems")])


def run_fetch(cycle: str, out: PathLike, url: str | None = None) -> Outcome:
    from dlwreport.ingest.fetch import CDC, fetch_nhanes

    return _wrote(fetch_nhanes(cycle, Path(out), url or CDC))
