"""For a caller that holds a study's parameters beside a folder of files, and may not reach outside that folder."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dlwreport.bundled import BUNDLED
from dlwreport.errors import InputError
from dlwreport.messages import Message

if TYPE_CHECKING:
    from dlwreport.ingest.preview import Preview
    from dlwreport.model.study import Study
    from dlwreport.model.survey import Note

Choices = dict[str, Any]
DEMO = BUNDLED / "reports" / "demo.yml"
_NOT_DATA = (".json", ".png", ".jpg", ".jpeg", ".svg")
# Neither the reading nor the screening looks at these.
_OF_THE_REPORT_ALONE = {"kind", "title", "authors", "organisation", "paper", "energy_unit", "adequacy"}


@dataclass(frozen=True)
class Inspection:
    """What a run would work on. Where there are `problems`, the later parts may be missing."""

    study: Study | None = None
    preview: Preview | None = None
    problems: Sequence[str] = ()
    people: int = 0
    in_sample: int = 0
    left_out: Mapping[Message, int] = field(default_factory=dict)
    notes: Sequence[Note] = ()
    intakes: Mapping[str, str] = field(default_factory=dict)


def _data_in(folder: Path) -> list[str]:
    return sorted(path.name for path in folder.iterdir() if path.suffix.lower() not in _NOT_DATA)


def _confined(choices: Mapping[str, Any]) -> Choices:
    """The data are always the folder's own files. Templates are refused, since they are run."""
    from dlwreport.model.studyfile import files_named, merged

    given = {key: value for key, value in merged({}, choices).items() if key != "input" and value is not None}
    if given.get("templates"):
        raise InputError(Message("templates_in_upload"))
    for key, name in files_named(given).items():
        if name.startswith((".", "~")) or set(name) & set("/\\:"):
            raise InputError(Message("path_in_upload", field=key, value=name))
    return given


def choices_in(study_file: Path, name: str) -> Choices:
    """A study file's parameters, less its list of data files. `name` is what messages call it."""
    from dlwreport.model.studyfile import parameters_in

    return _confined(parameters_in(study_file, name))


def study_text(choices: Mapping[str, Any], folder: Path) -> str:
    """A study file to stand beside the folder's files."""
    import yaml

    from dlwreport.model.study import FORMAT_VERSION

    given = {"format_version": FORMAT_VERSION, "input": _data_in(folder)} | _confined(choices)
    return f"# {Message('saved_study')}\n" + yaml.safe_dump(given, allow_unicode=True, sort_keys=False)


def _read_alike(one: Study, other: Study) -> bool:
    # A value that the user gave outranks a known survey's, so it differs from the same value as a default.
    first, second = (each.model_dump(exclude=_OF_THE_REPORT_ALONE, exclude_unset=True) for each in (one, other))
    return first == second


def inspect(choices: Mapping[str, Any], folder: Path, before: Inspection) -> Inspection:
    """Reads and screens, as a report does. `before` is empty, or an earlier inspection of the same files."""
    from dlwreport.analyses.flow import remarks_on
    from dlwreport.analyses.settle import without_small_classes
    from dlwreport.ingest import read
    from dlwreport.ingest.preview import preview
    from dlwreport.model.studyfile import study_in
    from dlwreport.screening import screen_survey

    study, seen = None, before.preview
    try:
        study = study_in(folder, _confined(choices) | {"input": _data_in(folder)})
        if before.study and _read_alike(study, before.study):
            return replace(before, study=study)
        seen = preview(study, before.preview) if study.input else None
        screening = without_small_classes(screen_survey(read(study)))
    except InputError as error:
        return Inspection(study, seen, error.problems)
    survey = screening.survey
    intakes = [name for name in survey.days if name in survey.variables and survey.variables[name].role == "nutrient"]
    return Inspection(
        study,
        seen,
        people=len(survey.people),
        in_sample=len(screening.rows),
        left_out=screening.sample.left_out,
        notes=remarks_on(screening),
        intakes={name: survey.label(name) for name in intakes},
    )
