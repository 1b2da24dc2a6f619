"""What dlwreport makes of a set of files, as a study file to start from and as the text of `check`."""

import json
import os
import textwrap
from collections.abc import Mapping
from pathlib import Path

from dlwreport.errors import InputError
from dlwreport.ingest.assemble import FOR_SCREENING, read
from dlwreport.ingest.fields import FIELDS
from dlwreport.ingest.further_headers import DOSE
from dlwreport.ingest.mapping import wanted_fields
from dlwreport.ingest.tables import Inputs, open_inputs
from dlwreport.messages import Message, quoted
from dlwreport.model.study import FORMAT_VERSION, Study

_SUGGESTIONS = {
    "title": "title: Dietary survey quality report",
    "profile": "profile: default                 # or article, efsa, women_children",
    "groups": "groups: [region, interviewer]    # columns to compare misreporting by",
    "nutrients": "nutrients: [iron_mg]             # further intakes to report",
    "supplements": "supplements: {iron_mg: SUPP_FE}  # each person's daily dose",
    "missing": "missing: [-1, 999]               # codes for no answer",
    "codes": "codes: {sex: {male: 1, female: 2}}",
    "keep": "keep: {completed: 1}             # use only the rows that match",
    "min_group": "min_group: 5                     # no figure describes fewer people",
}
_OPTIONAL = ("day", "survey_weight", "stratum", "psu")


def describe_tables(study: Study) -> list[str]:
    inputs = open_inputs(study, None, wanted_fields(study))
    lines = [f"Recognised as {inputs.preset.name}."] if inputs.preset.name else []
    further = [table for table in inputs.unused if table.further.nutrients or table.further.doses]
    for table in inputs.tables + further:
        lines.append(table.sheet.name)
        named = [(columns[0].field.name, columns) for columns in list(table.map.columns.values())[:40]]
        named += [(offer.name, columns) for offer, columns in table.further.nutrients.items()]
        named += [(DOSE + name, columns) for name, columns in table.further.doses.items()]
        named += [pair for pair in table.further.details.items() if pair[0] not in dict(named)]
        for name, columns in named:
            lines.append(f"  {name:<18} {', '.join(table.sheet.headers[each.position] for each in columns)}")
        taken = table.map.positions | {each.position for _, columns in named for each in columns}
        if spare := [header for at, header in enumerate(table.sheet.headers) if header and at not in taken]:
            lines.append(f"  {'(not mapped)':<18} {quoted(spare, most=12)}")
    return lines + [f"{table.sheet.name}: not used" for table in inputs.unused if table not in further]


def starter_study(study: Study, given: Mapping[str, object], folder: Path) -> tuple[str, tuple[str, ...]]:
    """The text of a study file for `folder`, and the problems marked in it."""
    inputs = open_inputs(study, None, wanted_fields(study))
    try:
        read(study)
        problems: tuple[str, ...] = ()
    except InputError as error:
        problems = error.problems
    lines = ["# A dlwreport study file. After editing it, run `dlwreport check` on it."]
    for problem in problems:
        lines += ["#", *textwrap.wrap(f"TODO: {problem}", 110, initial_indent="# ", subsequent_indent="#   ")]
    lines += ["", f"format_version: {FORMAT_VERSION}", "input:"]
    lines += [f"  - {_quoted(Path(os.path.relpath(path, folder)).as_posix())}" for path in study.input]
    lines += [f"{key}: {_quoted(value)}" for key, value in given.items() if key not in ("columns", "input")]
    if inputs.preset.name:
        lines.append(f"# Recognised as {inputs.preset.name}, whose columns, codes and weights are built in.")
    lines += ["", "# Each plain name on the left, with your header on the right.", "columns:", *_columns(inputs, study)]
    lines += ["", *(f"# {line}" for key, line in _SUGGESTIONS.items() if key not in given)]
    return "\n".join(lines) + "\n", problems


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _asked_about(inputs: Inputs) -> dict[str, list[str]]:
    """The headers that the questions name for each field. One that looks like it outranks one that may be anything."""
    likely: dict[str, list[str]] = {}
    possible: dict[str, list[str]] = {}
    for problem in (each for each in inputs.problems if isinstance(each, Message)):
        if problem.code in ("looks_like", "rival_headers"):
            likely.setdefault(problem.facts["field"], []).extend(problem.facts["choices"])
        elif problem.code in ("ambiguous_header", "ambiguous_optional_header"):
            for name in problem.facts["choices"]:
                possible.setdefault(name, []).append(problem.facts["column"])
    return {name: list(dict.fromkeys(headers)) for name, headers in (possible | likely).items()}


def _columns(inputs: Inputs, study: Study) -> list[str]:
    found: dict[str, dict[str, None]] = {}
    undecided, by_day = _asked_about(inputs), set()
    for table in inputs.tables:
        for columns in table.map.columns.values():
            for column in columns:
                if column.field.name in FIELDS:
                    found.setdefault(column.field.name, {})[table.sheet.headers[column.position]] = None
                    by_day |= {column.field.name} if column.day else set()
    # Two rivals are a question, which a list of both would settle unseen.
    found = {name: headers for name, headers in found.items() if not headers.keys() & undecided.get(name, ())}
    lines = [f"  {_quoted(name)}: {_quoted(headers or None)}" for name, headers in study.columns.items()]
    for name, headers in found.items():
        if name not in study.columns:
            # A preset's headers, and those with a day in them, are found by rules that a plain list would lose.
            lead = "# " if inputs.preset.name or name in by_day else ""
            lines.append(f"  {lead}{name}: {_quoted(list(headers) if len(headers) > 1 else next(iter(headers)))}")
    supplied = {FIELDS[name].quantity for name in (*found, *study.columns) if name in FIELDS}
    for name, choices in undecided.items():
        if name in found or name in study.columns:
            lines += [f"  # TODO: add {_quoted(header)} to {name}, above, if so" for header in choices]
        else:
            lines += [f"  # {name}: {_quoted(header)}  # TODO: remove the first # if so" for header in choices]
    supplied |= {FIELDS[name].quantity for name in undecided if name in FIELDS}
    for quantity in ("id", *FOR_SCREENING, *_OPTIONAL):
        if quantity not in supplied and not (inputs.preset.name and quantity in _OPTIONAL):
            name = next(each.name for each in FIELDS.values() if each.quantity == quantity)
            lines.append(f"  # {name}: HEADER  # {'optional' if quantity in _OPTIONAL else 'TODO'}: not found")
    return lines
