"""One table's cells as plain columns in standard units: a frame about people, and one about days."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from dlwreport.ingest.codes import CodeBook
from dlwreport.ingest.filters import Verdict
from dlwreport.ingest.ids import ROUND
from dlwreport.ingest.listed_values import Listed
from dlwreport.ingest.mapping import Column, TableMap, locate
from dlwreport.ingest.row_filters import RowFilters, listed_by_user
from dlwreport.ingest.sheet import Sheet
from dlwreport.ingest.table_cells import TableCells
from dlwreport.ingest.table_days import days_of, repeated_forms
from dlwreport.ingest.unused_replicates import unused_replicates
from dlwreport.messages import Message
from dlwreport.model.survey import Note, Shape


@dataclass
class Extract:
    """`people` has a row for each row of the table, `days` for each row and day. Both are indexed by row number."""

    name: str
    people: pd.DataFrame
    days: pd.DataFrame | None
    headers: dict[str, list[str]]
    fields: dict[str, str]
    notes: list[Note] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    # By the user's name for a group or nutrient: its categories in the order stated, and the file's label for it.
    orders: dict[str, list[str]] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)
    categories: dict[str, dict[str, str]] = field(default_factory=dict)
    shape: Shape = Shape.PEOPLE
    has_days: bool = False
    verdicts: list[Verdict] = field(default_factory=list)
    listed: list[Listed] = field(default_factory=list)
    unused_replicates: list[Message] = field(default_factory=list)
    # The rows that each header of the survey weight stands for.
    weighted_by: dict[str, np.ndarray] = field(default_factory=dict)
    # For each row of `days`, the day named in its headers; empty where the table has no column for each day.
    header_days: np.ndarray = field(default_factory=lambda: np.zeros(0, "U1"))


def extract(sheet: Sheet, table: TableMap, codebook: CodeBook, as_days: bool = False) -> Extract:
    """`as_days` gives the days of a table that has no intakes."""
    cells = TableCells(sheet, table, codebook)
    filters = RowFilters(cells)
    about_days = {
        name: columns
        for name, columns in table.columns.items()
        if columns[0].field.per_day or name in ("day", "n_days")
    }
    people = pd.DataFrame(
        {name: cells.first_known(columns) for name, columns in table.columns.items() if name not in about_days},
        copy=False,
    )
    people["id"] = cells.whole_ids(people["id"])
    if "round" in people:
        people["id"] += (ROUND + people.pop("round")).where(lambda text: text != ROUND + "1", "").fillna("")
    repeats = repeated_forms(cells, people, about_days) if table.has_intakes else None
    people["kept"] = filters.passes("keep", None, repeats)
    days, header_days = None, np.zeros(0, "U1")
    if table.has_intakes or as_days:
        days, header_days = days_of(cells, filters, about_days, people["kept"].to_numpy(), repeats)
    else:
        # In a table of people, these describe the person's whole record.
        for name in about_days.keys() & {"date", "n_days"}:
            people[name] = cells.first_known(about_days[name])
    used = {name: columns for name, columns in table.columns.items() if days is not None or name in people}
    weights = table.columns.get("survey_weight", [])
    return Extract(
        name=sheet.name,
        people=people,
        days=days,
        headers={each[0].field.name: _headers(cells, each) for each in used.values()},
        fields={name: columns[0].field.name for name, columns in used.items()},
        notes=cells.notes,
        problems=cells.problems,
        orders=cells.orders,
        categories=cells.categories,
        titles=_titles(sheet, used.values()),
        verdicts=filters.verdicts,
        listed=listed_by_user(cells),
        unused_replicates=unused_replicates(sheet.name, sheet.headers, codebook.user),
        weighted_by={sheet.headers[each.position]: cells.filled([each]) | (len(weights) == 1) for each in weights},
        header_days=header_days,
    )


def _headers(cells: TableCells, columns: list[Column]) -> list[str]:
    """Those of the first choice of field, and of any other that gave a value."""
    used = [each for each in columns if each.field == columns[0].field or each.position in cells.supplying]
    return [cells.sheet.headers[each.position] for each in used]


def _titles(sheet: Sheet, used: Iterable[list[Column]]) -> dict[str, str]:
    """The file's label for each column that goes by its header. A name given under `columns` is a label already."""
    return {
        first.field.name: sheet.variable_labels[first.position]
        for first, *_ in used
        if first.position in sheet.variable_labels and locate(first.field.name, [sheet.headers[first.position]])
    }
