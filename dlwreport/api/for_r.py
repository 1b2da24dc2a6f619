"""What the R package calls. Every answer is made of lists, numbers and text, which reticulate converts faithfully."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from dlwreport import workers
from dlwreport.api import commands, objects
from dlwreport.errors import CheckFailedError, DlwReportError, InputError, ToolError
from dlwreport.messages import Message
from dlwreport.model.survey import Survey
from dlwreport.rbridge.columns import frame_for_r, frame_from_r
from dlwreport.rbridge.remedies import in_r_terms
from dlwreport.rbridge.svydesign import design_arguments, sample_variables, with_factors, with_own_ids
from dlwreport.screening import screen_survey

Answer = dict[str, Any]
_CONDITIONS = {InputError: "input_error", ToolError: "tool_error", CheckFailedError: "check_failed"}


@dataclass(frozen=True)
class _Held:
    """Keeps reticulate from converting a mapping, which would work out every table."""

    results: Mapping[str, Any]


def answer(task: str, source: Any, arguments: Mapping[str, Any]) -> Answer:
    """The task's answer, or our error with the class of its R condition."""
    try:
        return _TASKS[task](frame_from_r(source["columns"]) if isinstance(source, dict) else source, **arguments)
    except DlwReportError as error:
        problems = getattr(error, "problems", error.args)
        return {
            "error": in_r_terms(str(error)),
            "classes": [f"dlwreport_{name}" for kind, name in _CONDITIONS.items() if isinstance(error, kind)],
            "codes": [each.code for each in problems if isinstance(each, Message)],
        }


def stop_workers() -> None:
    """R ends without Python's exit hooks, so the other processes are ended here."""
    workers.stop()


def _read_survey(source: Any, /, **parameters: Any) -> Answer:
    survey = objects.read_survey(source, **parameters)
    return {
        "survey": survey,
        "summary": repr(survey),
        "cautions": list(map(in_r_terms, survey.cautions)),
        "doubts": list(map(in_r_terms, survey.doubts)),
    }


def _screen(survey: Survey) -> Answer:
    return {"table": frame_for_r(with_own_ids(with_factors(objects.screen(survey)), survey))}


def _analyse(survey: Survey) -> Answer:
    results = objects.analyse(survey)
    return {"results": _Held(results), "names": list(results)}


def _table(held: _Held, name: str) -> Answer:
    try:
        result = held.results[name]
    except KeyError as error:
        if name in held.results:
            raise
        raise InputError(*error.args) from None
    return {"table": frame_for_r(result.tidy()), "caption": result.caption and str(result.caption)}


def _usual_intake(source: Any, /, **arguments: Any) -> Answer:
    usual = objects.usual_intake(source, **arguments)
    return {
        "table": frame_for_r(usual.tidy()),
        "diagnostics": frame_for_r(usual.diagnostics()),
        "cautions": list(map(in_r_terms, usual.cautions)),
    }


def _adequacy(source: Any, /, **arguments: Any) -> Answer:
    table = objects.adequacy(source, **arguments)
    return {
        "table": frame_for_r(table.tidy()),
        "notes": frame_for_r(table.notes()),
        "cautions": list(map(in_r_terms, table.cautions)),
    }


def _render(survey: Survey, **arguments: Any) -> Answer:
    return {"paths": [path.as_posix() for path in objects.render(survey, **arguments)]}


def _verify(source: Any, /, **arguments: Any) -> Answer:
    outcome = commands.run_verify(source=source, **arguments)
    if outcome.failure:
        raise CheckFailedError("\n".join([*outcome.lines, str(outcome.failure)]))
    return {"lines": list(map(str, outcome.lines))}


def _survey_design(survey: Survey) -> Answer:
    screening = screen_survey(survey)
    return {"table": frame_for_r(sample_variables(screening))} | design_arguments(screening.design)


_TASKS: dict[str, Callable[..., Answer]] = {
    "read_survey": _read_survey,
    "screen": _screen,
    "analyse": _analyse,
    "table": _table,
    "usual_intake": _usual_intake,
    "adequacy": _adequacy,
    "render": _render,
    "verify": _verify,
    "survey_design": _survey_design,
}
