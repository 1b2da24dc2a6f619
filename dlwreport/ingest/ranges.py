"""Impossible values. One takes its person out; many are a fault of the column."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd

from dlwreport.equations.body import Body
from dlwreport.equations.child_limits import Children
from dlwreport.ingest.days import intake_columns
from dlwreport.ingest.numeric_cells import UNREADABLE
from dlwreport.ingest.origins import Origins
from dlwreport.ingest.people import DISAGREES
from dlwreport.messages import Message

# Wide enough for every record in NHANES 2001-2020.
POSSIBLE = {
    "age": ("age", 0, 122),
    "weight_kg": ("weight", 1, 450),
    "height_cm": ("height", 35, 250),
    "elevation_m": ("elevation", -450, 6000),
    "pal": ("physical activity level", 1, 5),
    "measured_bmr_mj": ("measured BMR", 0.4, 25),
    "arm_circumference_cm": ("arm circumference", 8, 80),
    "triceps_mm": ("triceps skinfold", 1.5, 90),
    "survey_weight": ("survey weight", 0, np.inf),
    "first_day_weight": ("survey weight", 0, np.inf),
    "energy_mj": ("energy intake", 0, 125),
    "n_days": ("number of days", 1, 366),
}
_POSSIBLE_BMI = (7, 150)
_FAULTY_SHARE, _FAULTY_COUNT = 0.1, 5


def mark_fault(people: pd.DataFrame, rows: np.ndarray | pd.Series, reason: Message) -> None:
    """Gives these people the reason, unless they have one. pandas would turn it into plain text on the way."""
    faults = people["fault"].to_numpy(object, copy=True) if "fault" in people else np.full(len(people), None)
    chosen = np.arange(len(people))[rows]
    faults[chosen[pd.isna(faults[chosen])]] = np.array([reason], object)
    people["fault"] = pd.Series(faults, people.index, dtype=object)


def is_often(affected: int, measured: int) -> bool:
    return affected >= _FAULTY_COUNT and affected > _FAULTY_SHARE * measured


def _often(name: str, value: float, count: int, example: str, origins: Origins) -> Message:
    """A marker is no value of the user's, so the message names what it stands for."""
    where = origins.where(name)
    if value in (DISAGREES, UNREADABLE):
        return where.problem("often_disagrees" if value == DISAGREES else "often_unreadable", count=count, id=example)
    return where.problem("often_impossible", count=count, id=example, value=value / origins.factor(name))


def take_out_impossible(
    people: pd.DataFrame,
    days: pd.DataFrame,
    origins: Origins,
    age_bands: Mapping[str, tuple[float, float]] | None = None,
) -> pd.DataFrame:
    """Sets `people.fault`, and blanks the impossible values. Returns those, as `Survey.impossible`."""
    blanked: list[tuple[int, int, str, float]] = []
    take_out = partial(mark_fault, people)
    for frame, person in ((people, people.index.to_numpy()), (days, days["person"].to_numpy())):
        names = [name for name in POSSIBLE if name in frame]
        for name in dict.fromkeys(names + (intake_columns(days) if frame is days else [])):
            label, lowest, highest = POSSIBLE.get(name, ("nutrient intake", 0, np.inf))
            values = frame[name].to_numpy()
            impossible = (values < lowest) | (values > highest)
            if not impossible.any():
                continue
            affected = np.unique(person[impossible])
            measured = len(np.unique(person[~np.isnan(values)]))
            if is_often(len(affected), measured):
                commonest = pd.Series(values[impossible]).mode()[0]
                origins.problems.append(_often(name, commonest, len(affected), people["id"][affected[0]], origins))
            for row in np.flatnonzero(impossible).tolist():
                value = np.nan if values[row] in (DISAGREES, UNREADABLE) else values[row]
                blanked.append((person[row], row if frame is days else -1, label, value))
            frame[name] = np.where(impossible, np.nan, values)
            # A bad value of a further nutrient says nothing about the energy intake.
            if name in POSSIBLE or name in ("protein_g", "fat_g", "carbohydrate_g", "alcohol_g"):
                take_out(affected, Message("impossible_value", what=label))
            else:
                origins.note(Message("impossible_nutrient", field=name), int(impossible.sum()))
    bmi = Body.of(people).bmi
    take_out((bmi < _POSSIBLE_BMI[0]) | (bmi > _POSSIBLE_BMI[1]), Message("impossible_value", what="weight for height"))
    for what, rows in Children.of(people, (age_bands or {}).values()).impossible().items():
        take_out(rows, Message("impossible_value", what=what))
    take_out(((people["pregnant"] == 1) & (people["female"] == 0)).to_numpy(), Message("male_and_pregnant"))
    for name in ("stratum", "psu"):
        if name in people:
            take_out((people[name].isna() & (people["survey_weight"] > 0)).to_numpy(), Message("no_design_unit"))
    return pd.DataFrame(blanked, columns=["person", "day", "what", "value"])
