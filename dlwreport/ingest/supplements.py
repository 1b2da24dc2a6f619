"""Each person's mean daily dose of each nutrient from supplements, in that nutrient's unit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.dose_checks import strangers
from dlwreport.ingest.doses import Doses, doses_in
from dlwreport.ingest.further_cells import FurtherCells, Joined, cause_of, disagree, spans
from dlwreport.ingest.further_headers import DOSE
from dlwreport.ingest.presets import Preset
from dlwreport.messages import Message
from dlwreport.model.survey import Note, Survey
from dlwreport.model.variables import Variable
from dlwreport.reference.nutrients import canonical


def with_supplements(survey: Survey, tables: Sequence[FurtherCells], joined: Joined, preset: Preset) -> Survey:
    """A fault in a dose that the user named stops the run. In a preset's, it costs only that nutrient's total."""
    doses, notes = {}, []
    variables = dict(survey.variables)
    problems: list[str] = []
    used: list[tuple[Doses, np.ndarray]] = []
    partial: dict[tuple[str, ...], list[str]] = {}
    has_dose: dict[FurtherCells, np.ndarray] = {}
    names = [name for name, headers in survey.study.supplements.items() if headers]
    for name in dict.fromkeys([*names, *(name for table in tables for name in table.file.further.doses)]):
        column = _column_of(name, survey)
        if column is None:
            if name in names:
                notes.append(Note(Message("supplement_without_food", field=name)))
            continue
        try:
            if column in doses:
                raise InputError(Message("supplement_twice", field=column))
            parts = [part for table in tables for part in doses_in(table, name, column, survey, joined)]
            if not parts:
                raise InputError(Message("supplement_is_food", field=name))
            mean, its_parts, lacking = _by_wave(parts, joined)
        except InputError as error:
            problems += error.problems if name in names else []
            notes.append(Note(Message("total_left_out", field=column, why=cause_of(error))))
            continue
        if lacking and (its_parts or name not in names):
            partial.setdefault(tuple(each or preset.name or "" for each in lacking), []).append(column)
            continue
        doses[column] = mean
        used += its_parts
        for part in [part for part, _ in its_parts] or parts:
            part.table.mark_used(DOSE + column, part.table.file.further.doses[name])
            has_dose[part.table] = has_dose.get(part.table, part.has_dose) | part.has_dose
        variables[DOSE + column] = _from_supplements(variables[column], DOSE + column)
    if problems:
        raise InputError(*problems)
    notes += [note for table, rows in has_dose.items() for note in strangers(table, rows, survey, bool(names))]
    frame = pd.DataFrame(doses, survey.people.index)
    by_day = (Message("doses_from_recalls"),) if any(part.by_day for part, _ in used) else ()
    notes += [Note(Message("supplements_in_part", fields=each, waves=list(waves))) for waves, each in partial.items()]
    notes += _unknown_doses(used, frame, joined, preset)
    return replace(
        survey, supplements=frame, variables=variables, notes=(*survey.notes, *notes), cautions=survey.cautions + by_day
    )


def _from_supplements(food: Variable, name: str) -> Variable:
    label = f"{food.label} from supplements"
    heading = f"{label} ({food.unit})" if food.unit else label
    return replace(food, name=name, role="supplement", level="person", label=label, heading=heading)


def _column_of(name: str, survey: Survey) -> str | None:
    if name in survey.days and name in survey.variables:
        return name
    return next((column for column in survey.days if canonical(name) and canonical(column) == canonical(name)), None)


def _by_wave(parts: Sequence[Doses], joined: Joined) -> tuple[np.ndarray, list[tuple[Doses, np.ndarray]], list[str]]:
    """The doses, the parts used with the people that they served, and the waves with no dose at all.

    A usual dose is preferred to those of the recall days.
    """
    mean, used, lacking = np.zeros(len(joined.ids)), [], []
    for wave, members in joined.waves.items():
        inside = {False: members, True: members[joined.person]}
        own = [part for part in parts if (inside[part.by_day][part.at] & ~np.isnan(part.values)).any()]
        if not (own := [part for part in own if not part.by_day] or own):
            lacking.append(wave)
            continue
        by_day = own[0].by_day
        at, values = np.concatenate([part.at for part in own]), np.concatenate([part.values for part in own])
        doses, highest = spans(at, values, len(inside[by_day]))
        if (clash := disagree(doses, highest)).any():
            person = joined.person[np.argmax(clash)] if by_day else np.argmax(clash)
            raise InputError(
                own[0].table.where(own[0].columns[0]).problem("supplement_conflicts", id=joined.ids[person])
            )
        doses = np.nan_to_num(doses)
        if by_day:
            days = [part.day for part in parts if part.by_day and inside[True][part.at].any()]
            counted = joined.days["day"].isin(days).to_numpy() | (None in days)
            days_each = np.bincount(joined.person, counted, len(mean)).clip(1)
            doses = np.bincount(joined.person, doses, len(mean)) / days_each
        mean[members] = doses[members]
        used += [(part, members) for part in own]
    return mean, used, lacking


def _unknown_doses(
    used: Sequence[tuple[Doses, np.ndarray]], doses: pd.DataFrame, joined: Joined, preset: Preset
) -> Iterator[Note]:
    served: dict[FurtherCells, np.ndarray] = {}
    for part, members in used:
        served[part.table] = served.get(part.table, members) | members
    unknown = np.zeros(len(doses), bool)
    for table, members in served.items():
        users = table.person[table.says_yes(preset.supplement_users) & (table.person >= 0)]
        unknown[users[members[users]]] = True
    unknown &= ~doses.to_numpy().any(axis=1) & (np.bincount(joined.person, minlength=len(doses)) > 0)
    if unknown.any():
        yield Note(Message("supplement_doses_unknown"), int(unknown.sum()))
