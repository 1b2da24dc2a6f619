"""One table's days, whether it has a row or a column for each."""

import numpy as np
import pandas as pd

from dlwreport.ingest.cells import texts
from dlwreport.ingest.fields import FIELDS
from dlwreport.ingest.mapping import Column, locate
from dlwreport.ingest.repeats import REDCAP_FORM, Repeats, find_repeats
from dlwreport.ingest.row_filters import RowFilters
from dlwreport.ingest.table_cells import TableCells
from dlwreport.messages import Message, Place
from dlwreport.model.survey import Note


def repeated_forms(cells: TableCells, people: pd.DataFrame, about_days: dict[str, list[Column]]) -> Repeats | None:
    if "sex" not in people or people["sex"].notna().all():
        return None
    intakes = [each for each in about_days.values() if each[0].field.kind == "number" and each[0].field.per_day]
    eaten = cells.filled([*about_days.get("energy_mj", intakes[0]), *about_days.get("food", [])])
    forms = [texts(cells.raw[at]) for at, _ in locate(REDCAP_FORM, cells.sheet.headers)]
    repeats = find_repeats(people, eaten, forms[0] if forms else None)
    if not repeats:
        return None
    for columns in intakes:
        filled = cells.filled(columns)
        if columns[0].field.name not in FIELDS and filled.any() and not filled[repeats.of_days].any():
            where = Place(cells.sheet.name, cells.sheet.headers[columns[0].position])
            cells.problems.append(where.problem("nutrient_of_people", count=int(filled.sum())))
    return repeats


def _rows_of_a_single_day(cells: TableCells, energy: list[Column]) -> np.ndarray:
    """In a stacked file, the rows of a part that had one day, and so has a column of its own without a day in it."""
    by_day, plain = [each for each in energy if each.day], [each for each in energy if not each.day]
    return cells.filled(plain) & ~cells.filled(by_day) if by_day and plain else np.zeros(len(cells.index), bool)


def days_of(
    cells: TableCells,
    filters: RowFilters,
    about_days: dict[str, list[Column]],
    kept: np.ndarray,
    repeats: Repeats | None,
) -> tuple[pd.DataFrame, np.ndarray]:
    """A row for each row of the table and day; and, for each, the day named in its headers."""
    intakes = {name for name, each in about_days.items() if each[0].field.kind == "number" and name != "n_days"}
    labels = list(dict.fromkeys(column.day for name in sorted(intakes) for column in about_days[name] if column.day))
    frames = []
    kept = kept & repeats.of_days if repeats else kept
    single = _rows_of_a_single_day(cells, about_days.get("energy_mj", []))
    each_day: list[str | None] = [*labels, None] if single.any() or not labels else [*labels]
    for day in each_day:
        part = ~single if day else single
        frame = pd.DataFrame({"row": np.arange(len(kept))}, cells.index)
        for name, columns in about_days.items():
            if columns := [column for column in columns if column.day == day]:
                frame[name] = cells.first_known(columns)
        if labels:
            frame["day"] = day or "1"
        frame["usable"] = filters.passes("usable", day, repeats, part if single.any() else None)
        # A blank in a table with a column for each day is a day that was never recorded.
        recorded = frame[list(intakes & set(frame))].notna().any(axis=1) if len(labels) > 1 else True
        frames.append(frame[kept & recorded & (part | ~single.any())])
    if labels and (means := [name for name in intakes if not any(column.day for column in about_days[name])]):
        if nutrients := sorted(set(means) - FIELDS.keys()):
            cells.problems.append(Message("nutrient_not_by_day", file=cells.sheet.name, values=list(nutrients)))
        cells.notes.append(Note(Message("not_given_by_day", fields=sorted(means))))
    return pd.concat(frames), np.repeat([day or "" for day in each_day], [len(frame) for frame in frames])
