"""Adding each recall's details and food rows to a survey. Read last, so that they change nothing else."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.extract import Extract
from dlwreport.ingest.food_rows import FoodReader
from dlwreport.ingest.further_cells import FurtherCells, Joined
from dlwreport.ingest.further_headers import OF_FOODS, OF_RECALLS
from dlwreport.ingest.presets import Preset
from dlwreport.ingest.recall_details import RecallReader
from dlwreport.model.survey import Shape, Survey
from dlwreport.model.variables import Variable


def with_details(
    survey: Survey, tables: Sequence[FurtherCells], as_read: Sequence[Extract], joined: Joined, preset: Preset
) -> Survey:
    """`as_read` are the first tables as they were before any gave way to another with the same intakes."""
    if not len(joined.days):
        return survey
    of_recalls, of_foods = RecallReader(survey, joined, preset), FoodReader(survey, joined, preset)
    recalls = of_recalls.recalls(tables)
    foods = of_foods.foods(
        [each.as_foods(first) for each, first in zip(tables, as_read, strict=False) if _is_foods(first)]
    )
    if problems := of_recalls.problems + of_foods.problems:
        raise InputError(*problems)
    named = [name for each in tables for name in each.used if name in (*OF_RECALLS, *OF_FOODS)]
    variables = dict(survey.variables)
    variables |= {name: _described(name) for name in named if name not in variables}
    notes = (*survey.notes, *of_recalls.notes, *of_foods.notes)
    return replace(survey, recalls=recalls, foods=foods, variables=variables, notes=notes)


def incomplete_recalls(survey: Survey, tables: Sequence[FurtherCells], joined: Joined, preset: Preset) -> pd.DataFrame:
    """Who made the days of `joined`, which the survey leaves out."""
    tables = [FurtherCells(each.file, each.first, joined) for each in tables]
    staff = RecallReader(survey, joined, preset).of_recalls("interviewer", tables)
    return pd.DataFrame({"person": joined.person, "interviewer": staff})


def _described(name: str) -> Variable:
    label, unit = ("Amount", "g") if name == "amount_g" else (name.replace("_", " ").capitalize(), "")
    heading = f"{label} ({unit})" if unit else label
    return Variable(name, "characteristic", "food" if name in OF_FOODS else "day", label, heading, unit, ())


def _is_foods(table: Extract) -> bool:
    return table.shape is Shape.FOODS and table.days is not None and "energy_mj" in table.days
