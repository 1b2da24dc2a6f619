"""From a study file, input paths and `-P` parameters to a validated Study."""

import difflib
import os
import re
import reprlib
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from dlwreport.errors import InputError
from dlwreport.messages import Message
from dlwreport.model.plain_yaml import DEEPEST, MOST_BYTES, parse_yaml
from dlwreport.model.study import Study

_SUFFIXES = {".yml", ".yaml"}
_PATH_KEYS = ("logo", "templates")
_MODEL_KEYS = ("bmr", "tee")
_LISTS_OF_MAPPINGS = ("usual.references", "adequacy.values", "associations")
_MOST_PROBLEMS = 20
# Pydantic lists the branches of a union among the keys that the user wrote.
_UNION_BRANCH = re.compile(r"\[|^constrained-")
_FREE_TEXT = re.compile(r"title|by|authors|organisation|(labels|document)\..+")


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`changes` laid over `base`. A dotted key such as `columns.id` sets one entry of a mapping."""
    result = dict(base)
    for key, value in changes.items():
        if str(key).count(".") > DEEPEST:
            raise _too_deep(str(key))
        head, dot, rest = str(key).partition(".")
        if dot:
            inner = result.get(head)
            result[head] = merged(inner if isinstance(inner, dict) else {}, {rest: value})
        else:
            result[head] = value
    return result


def parse_parameters(assignments: Sequence[str]) -> dict[str, Any]:
    """`key=value` or `key:value` pairs. Lists and mappings are written as in YAML."""
    parameters: dict[str, Any] = {}
    for assignment in assignments:
        found = re.fullmatch(r"([^=:]+)[=:](.*)", assignment, flags=re.DOTALL)
        if not found:
            raise InputError(Message("parameter_without_value", value=assignment))
        key, text = found[1].strip(), found[2].strip()
        is_list_of_authors = key == "authors" and text.startswith("[") and text.endswith("]")
        is_yaml = text.startswith(("[", "{")) or text in ("null", "")
        as_yaml = is_list_of_authors or (is_yaml and not _FREE_TEXT.fullmatch(key))
        value = parse_yaml(text, f"-P {key}") if as_yaml else text
        if parameters.setdefault(key, value) != value:
            raise InputError(Message("parameter_repeated", field=key))
    return parameters


def load_study(inputs: Sequence[Path], parameters: Mapping[str, Any]) -> Study:
    """Data paths among `inputs` replace the study file's own `input`; parameters override the file."""
    study_files = [path for path in inputs if path.suffix.lower() in _SUFFIXES]
    if len(study_files) > 1:
        raise InputError(Message("several_study_files", count=len(study_files)))
    given = _with_paths(parameters_in(study_files[0]), study_files[0].absolute().parent) if study_files else {}
    if data := [path for path in inputs if path not in study_files]:
        given["input"] = data
    return study_in(Path.cwd(), merged(given, parameters))


def study_in(folder: Path, given: dict[str, Any]) -> Study:
    """Paths among the parameters are taken from `folder`."""
    study = validate(_with_paths(given, folder))
    _refuse_swallowed_parameters(study)
    return study


def revised(study: Study, parameters: Mapping[str, Any]) -> Study:
    return validate(_with_paths(merged(study.model_dump(exclude_unset=True), parameters), Path.cwd()))


def validate(given: Mapping[str, Any]) -> Study:
    try:
        return Study.model_validate(_well_nested(dict(given)))
    except ValidationError as error:
        raise InputError(*(_explain(detail) for detail in _of_meant_forms(error.errors())[:_MOST_PROBLEMS])) from None


def _of_meant_forms(details: Sequence[Any]) -> list[Any]:
    """A parameter with a plain and a longer form fails as both. Only the form that was written matters."""
    forms: dict[tuple[Any, ...], dict[Any, list[Any]]] = {}
    for detail in details:
        place = detail["loc"]
        at = next((at for at, part in enumerate(place) if _UNION_BRANCH.search(str(part))), len(place))
        forms.setdefault(place[:at], {}).setdefault(place[at : at + 1], []).append(detail)
    meant = []
    for branches in forms.values():
        tried = list(branches.values())
        meant += tried[-1 if isinstance(tried[0][0]["input"], list | dict) else 0]
    return meant


def _well_nested(value: Any, keys: tuple[str, ...] = ()) -> Any:
    """`value` with arrays as lists, once it is known to have a bottom, and lists that hold plain values."""
    field = ".".join(keys)
    if len(keys) > DEEPEST:
        raise _too_deep(field)
    if isinstance(value, dict):
        return {key: _well_nested(each, (*keys, str(key))) for key, each in value.items()}
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple) and field not in _LISTS_OF_MAPPINGS:
        for each in value:
            if not isinstance(each, Hashable) or isinstance(each, tuple):
                raise InputError(Message("parameter_not_flat", field=field, value=reprlib.repr(each)))
    return value


def _too_deep(field: str) -> InputError:
    return InputError(Message("nested_too_deeply", where=f"The parameter '{field.partition('.')[0]}'", most=DEEPEST))


def _refuse_swallowed_parameters(study: Study) -> None:
    """These mappings take any key, so a parameter that is indented under one would pass, and not be applied."""
    columns = {*study.all_groups, *study.nutrients, *study.columns}
    for parent, keys in (("labels", study.labels), ("age_groups", study.age_groups)):
        for key in keys:
            if key in Study.model_fields and key not in columns:
                raise InputError(Message("parameter_misplaced", field=f"{parent}.{key}", nearest=key))


def parameters_in(path: Path, name: str = "") -> dict[str, Any]:
    name = name or path.name
    if not path.is_file():
        raise InputError(Message("study_file_absent", file=str(path)))
    with path.open("rb") as file:
        given = parse_yaml(file.read(MOST_BYTES + 1), name) or {}
    if not isinstance(given, dict):
        raise InputError(Message("study_file_not_a_mapping", file=name))
    # A key with nothing under it, or only comments, is not set.
    return _well_nested({key: value for key, value in given.items() if value is not None})


def files_named(given: Mapping[str, Any]) -> dict[str, str]:
    """The parameters that name a file or folder, other than the data."""
    named = {key: str(value) for key, value in given.items() if isinstance(value, str | os.PathLike) and value}
    return {
        key: name
        for key, name in named.items()
        if key in _PATH_KEYS or (key in _MODEL_KEYS and name.lower().endswith(".json"))
    }


def _with_paths(given: dict[str, Any], folder: Path) -> dict[str, Any]:
    def located(path: Any) -> Any:
        # What is no path is left for validation to refuse.
        return str(folder / Path(path).expanduser()) if isinstance(path, str | os.PathLike) else path

    given = _well_nested(given)
    paths = {key: located(name) for key, name in files_named(given).items()}
    inputs = given.get("input")
    if isinstance(inputs, str | os.PathLike | None):
        inputs = [inputs] if inputs else []
    return given | paths | {"input": list(map(located, inputs)) if isinstance(inputs, list | tuple) else inputs}


def _home_of(name: str) -> str | None:
    """Where a parameter of exactly this name belongs."""
    if name in Study.model_fields:
        return name
    for parent, field in Study.model_fields.items():
        if isinstance(field.default, BaseModel) and name in type(field.default).model_fields:
            return f"{parent}.{name}"
    return None


def _explain(detail: Mapping[str, Any]) -> Message:
    key = ".".join(str(part) for part in detail["loc"] if not _UNION_BRANCH.search(str(part)))
    if detail["type"] == "extra_forbidden":
        # R's habit of writing min.age for min_age has by now made a mapping of it.
        for rest in detail["input"] if isinstance(detail["input"], dict) else ():
            if home := _home_of(f"{detail['loc'][-1]}_{rest}"):
                return Message("parameter_misspelt", field=f"{key}.{rest}", nearest=home)
        if home := _home_of(str(detail["loc"][-1])):
            return Message("parameter_misplaced", field=key, nearest=home)
        if near := difflib.get_close_matches(key, Study.model_fields, n=1):
            return Message("parameter_misspelt", field=key, nearest=near[0])
        return Message("parameter_unknown", field=key)
    if detail["type"] == "missing":
        return Message("parameter_needed", field=key)
    value = repr(detail["input"]) if isinstance(detail["input"], str) else reprlib.repr(detail["input"])
    if detail["type"] == "float_parsing" and re.fullmatch(r"-?\d+,\d{1,2}", str(detail["input"])):
        return Message("parameter_decimal_comma", field=key, value=value, number=detail["input"].replace(",", "."))
    if key == "date":
        return Message("parameter_not_a_date", field=key, value=value)
    return Message("parameter_invalid", field=key, value=value, rule=detail["msg"].removeprefix("Value error, "))
