"""What the files hold, for someone who has to say which column is which."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from dlwreport.ingest.contents import Content, contents_of, person_columns
from dlwreport.ingest.fields import FIELDS
from dlwreport.ingest.mapping import wanted_fields
from dlwreport.ingest.tables import open_inputs
from dlwreport.ingest.uses import Uses, uses_of
from dlwreport.model.study import Study


@dataclass(frozen=True)
class Recognised:
    """The plain column, with its unit, that these headers were taken for."""

    field: str
    headers: tuple[str, ...]


@dataclass(frozen=True)
class Preview:
    """`columns` is by quantity. `values` has each header's first values. A pattern stands for a run of days."""

    survey: str | None = None
    tables: dict[str, bool] = field(default_factory=dict)
    columns: dict[str, Recognised] = field(default_factory=dict)
    values: dict[str, tuple[str, ...]] = field(default_factory=dict)
    patterns: tuple[str, ...] = ()
    labels: dict[str, str] = field(default_factory=dict)
    sheets: tuple[str, ...] = ()
    uses: Uses = field(default_factory=Uses)
    read: dict[object, dict[str, Content]] = field(default_factory=dict, compare=False)


def preview(study: Study, before: Preview | None = None) -> Preview:
    """`before` is a preview of the same files, whose values need not be read again."""
    inputs = open_inputs(study, None, wanted_fields(study))
    columns: dict[str, Recognised] = {}
    values, labels = dict(before.values if before else {}), dict(inputs.preset.labels)
    every, read, contents = [*inputs.tables, *inputs.unused], dict(before.read if before else {}), {}
    for table in every:
        sheet, keys = table.sheet, person_columns(table, study)
        if (key := (sheet.name, tuple(sheet.headers), keys)) not in read:
            read[key] = contents_of(table, keys)
        contents[table] = read[key]
        values |= {header: each.values for header, each in read[key].items() if header not in values}
        labels |= {sheet.headers[at]: label for at, label in sheet.variable_labels.items()}
        for quantity, found in table.map.columns.items() if table in inputs.tables else ():
            if found[0].field is FIELDS.get(found[0].field.name):
                known = columns.get(quantity, Recognised(found[0].field.name, ()))
                headers = dict.fromkeys([*known.headers, *(sheet.headers[each.position] for each in found)])
                columns[quantity] = Recognised(known.field, tuple(headers))
    tables = {table.sheet.name: table in inputs.tables or bool(table.further.doses) for table in every}
    sheets = dict.fromkeys([*(before.sheets if before else ()), *filter(None, (table.sheet.tab for table in every))])
    patterns = _runs_of_days(values)
    uses = uses_of(inputs, study, contents, patterns)
    return Preview(inputs.preset.name, tables, columns, values, patterns, labels, tuple(sheets), uses, read)


def _runs_of_days(headers: Collection[str]) -> tuple[str, ...]:
    """Headers that differ only in a 1 and a 2."""
    places = [
        (header[: one.start()], header[one.end() :])
        for header in headers
        for one in re.finditer(r"(?<!\d)1(?!\d)", header)
    ]
    return tuple(f"{before}{{day}}{after}" for before, after in places if f"{before}2{after}" in headers)
