"""One table's doses of a nutrient, in that nutrient's unit, for each person or each day."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.dose_checks import refuse_codes, refuse_repeats, stated_unit
from dlwreport.ingest.further_cells import FurtherCells, Joined, disagree, spans
from dlwreport.ingest.mapping import Column, without_day
from dlwreport.messages import Message
from dlwreport.model.survey import Shape, Survey
from dlwreport.reference.nutrients import canonical, parse
from dlwreport.reference.units import Refused, conversion


@dataclass
class Doses:
    """From some columns of one table. `at` are people, or with `by_day` rows of the survey's days."""

    table: FurtherCells
    columns: list[Column]
    at: np.ndarray
    values: np.ndarray
    by_day: bool
    # Row for row with the table.
    has_dose: np.ndarray
    # The days that these columns speak for, where they do not for all.
    day: str | None = None


def _factor(table: FurtherCells, dose: Column, column: str, survey: Survey) -> float:
    """The dose's unit is the one in its header, else in its label, else in its name under `supplements`."""
    header = table.headers[dose.position]
    texts = [header, *(text for text, _ in without_day(header) if dose.day)]
    texts += [table.file.sheet.variable_labels.get(dose.position, ""), dose.field.name]
    own = parse(survey.variables[column].unit or column)
    equivalent = own.equivalent or parse(column).equivalent
    refusal = InputError(table.where(dose).problem("supplement_unit", nutrient=survey.label(column)))
    if (given := stated_unit(texts, canonical(column))) is None:
        raise refusal
    given = given if given.amount else own
    # A microgram of folic acid is more than one DFE.
    is_other_form = equivalent == "DFE" and "folic" in header.casefold() and not given.equivalent
    if is_other_form:
        raise refusal
    if given.amount == own.amount and given.equivalent in ("", equivalent):
        return 1.0
    try:
        return conversion(survey, column, f"{given.amount} {given.equivalent or equivalent}")[0]
    except Refused:
        raise refusal from None


def doses_in(table: FurtherCells, name: str, column: str, survey: Survey, joined: Joined) -> Iterator[Doses]:
    every = table.file.further.doses.get(name, [])
    for day in dict.fromkeys(each.day for each in every):
        columns = [each for each in every if each.day == day]
        where, values = table.where(columns[0]), np.full(len(table.person), np.nan)
        if not (known := table.person >= 0).any():
            ids = list(table.table.people["id"].unique())
            raise InputError(Message("ids_do_not_match", file=table.name, ids=ids, known_ids=list(joined.ids)))
        for each in columns:
            numbers = table.numbers(each)
            if (numbers < 0).any():
                first = int(table.table.people.index[np.argmax(numbers < 0)])
                raise InputError(table.where(each).problem("supplement_impossible", row=first))
            factor = _factor(table, each, column, survey)
            if name in survey.study.supplements:
                refuse_codes(table, each, numbers, survey.days[column].to_numpy() / factor)
            values = np.where(np.isnan(values), numbers * factor, values)
        if day:
            at = joined.find_days(table.person, pd.Series(day, range(len(values)), "str"))
            if not (at >= 0).any():
                continue
            part = Doses(table, columns, at[at >= 0], values[at >= 0], by_day=True, has_dose=values > 0, day=day)
        elif _is_of_days(table, values, joined):
            row, at = table.day_rows.row, table.day_rows.day
            if not len(row):
                raise InputError(where.problem("supplement_days_unmatched"))
            part = Doses(table, columns, at, values[row], by_day=True, has_dose=values > 0)
        else:
            part = Doses(table, columns, table.person[known], values[known], by_day=False, has_dose=values > 0)
        size = len(joined.days if part.by_day else joined.ids)
        # Only beside the intakes is one dose written on several rows.
        is_apart = table.first is None or table.first.days is None
        if part.by_day and table.table.shape is Shape.FOODS and (is_apart or _differ(part.at, part.values, size)):
            part.at, part.values = np.arange(size), np.bincount(part.at, np.nan_to_num(part.values), size)
        elif is_apart:
            dosed = part.at[part.values > 0]
            refuse_repeats(table, columns[0], joined.person[dosed] if part.by_day else dosed, dosed, survey)
        yield part


def _differ(key: np.ndarray, values: np.ndarray, size: int) -> bool:
    return bool(disagree(*spans(key, np.nan_to_num(values), size)).any())


def _is_of_days(table: FurtherCells, values: np.ndarray, joined: Joined) -> bool:
    """Beside the intakes, a dose that is the same on all of a person's rows, or only ever on their first, is theirs."""
    days = table.table.days
    if days is None or table.table.shape is Shape.WIDE:
        return False
    if table.table is not table.first:
        return True
    row = days["row"].to_numpy()
    is_later = pd.Index(table.person[row]).duplicated()
    return not np.isnan(values[row][is_later]).all() and _differ(table.person[row], values[row], len(joined.ids))
