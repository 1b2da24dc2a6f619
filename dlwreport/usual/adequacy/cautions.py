"""What the table's reader must know of the data: who and what is not in it, and which days sway it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtri

from dlwreport.messages import Message
from dlwreport.model.survey import MACRONUTRIENTS, Survey
from dlwreport.reference import canonical, criteria
from dlwreport.reference.judging import UNIT_REFUSALS
from dlwreport.screening.sample import Sample, listed
from dlwreport.usual.adequacy.table import OVERALL
from dlwreport.usual.population import Population

_FROM_READING = {
    *("doses_from_recalls", "nutrient_left_out", "total_left_out", "impossible_nutrient", "stray_code_left_out"),
    *("supplements_in_part", "supplement_without_food", "supplement_doses_unknown", "doses_of_strangers"),
}
# In SDs of log intake, with the rise in a mean that matters.
_FAR_FOR_ALL, _FAR_FOR_A_STAGE = (5, 0.01), (8, 0.02)
# The least multiple of the median. In NHANES, liver, oysters, Brazil nuts and energy drinks give up to 100.
_FAR_MULTIPLE = 5
_FAR_MULTIPLES = dict.fromkeys(("vitamin_a", "retinol", "vitamin_b6", "vitamin_b12", "copper", "zinc", "selenium"), 150)
_FEWEST_DAYS = 40


@dataclass(frozen=True)
class Remark:
    """A caution, with the nutrient and the groups that it is about, if not all."""

    message: Message
    nutrient: str | None = None
    groups: tuple[str, ...] = ()
    is_refusal: bool = False


def from_reading(survey: Survey) -> list[Message]:
    return [each for each in survey.cautions if each.code in _FROM_READING] + [
        note.text if note.count is None else Message("counted_note", what=note.text, count=note.count)
        for note in survey.notes
        if note.text.code in _FROM_READING
    ]


def whole_sample(survey: Survey) -> Sample:
    return Sample.of(survey, np.bincount(survey.days["person"], minlength=len(survey.people)), for_screens=False)


def people_left_out(survey: Survey, stages: pd.Categorical) -> Iterator[Message]:
    sample = whole_sample(survey)
    counts = Counter(sample.left_out)
    lacks_stage = survey.people["age"][sample.reasons.isna() & stages.isna()]
    counts.update(Message("age_unknown" if np.isnan(age) else "sex_unknown") for age in lacks_stage)
    excluded = {reason: count for reason, count in counts.items() if reason.code == "excluded_condition"}
    young = {
        reason: count for reason, count in counts.items() if reason.code == "too_young" and reason.facts["age"] > 1
    }
    if excluded:
        yield Message("adequacy_without_excluded", counts=listed(excluded))
    if young:
        yield Message("adequacy_without_young", counts=listed(young))
    if others := {reason: count for reason, count in counts.items() if reason not in excluded | young}:
        yield Message("adequacy_without_others", counts=listed(others))


def nutrients_left_out(survey: Survey, nutrients: Sequence[str]) -> list[Message]:
    """Why recognised columns other than these cannot be judged. Macronutrients are read for other ends too."""
    others = [column for column in survey.days if canonical(column) and column not in nutrients]
    return [
        each
        for each in criteria(survey, others)[1]
        if each.code in UNIT_REFUSALS
        or (each.code == "reference_none" and canonical(each.facts["column"]) not in MACRONUTRIENTS)
    ]


def stages_left_out(rows: pd.DataFrame) -> list[Message]:
    """Where a life stage's model failed, the figures for everyone are for the other stages."""
    means = rows[(rows["statistic"] == "mean") & (rows["source"] == "food") & ~rows["group"].isin(OVERALL[1:])]
    sizes = means["n"].where(means["group"] != OVERALL[0], -means["n"]).groupby([means["nutrient"], means["restore"]])
    with_overall = means.loc[(means["group"] == OVERALL[0]) & means["estimate"].notna(), "nutrient"]
    short = {name for (name, _), missing in sizes.sum().items() if missing > 0}
    nutrients = [name for name in with_overall.unique() if name in short]
    return [Message("overall_without_failed_stages", nutrients=nutrients)] if nutrients else []


def far_days(population: Population, stages: pd.Categorical) -> Message | None:
    """A caution, if a few days far above the rest raise everyone's mean, or a life stage's."""
    eaten = population.amounts > 0
    amounts, person = population.amounts[eaten], population.survey.days["person"].to_numpy()[eaten]
    if len(amounts) < _FEWEST_DAYS:
        return None
    middle, upper = np.quantile(amounts, [0.5, 0.9])
    multiple = _FAR_MULTIPLES.get(canonical(population.nutrient) or "", _FAR_MULTIPLE)
    weights = np.zeros(len(stages))
    weights[population.rows] = population.design.weights
    for groups, (distance, rise) in ((0 * person, _FAR_FOR_ALL), (stages.codes[person], _FAR_FOR_A_STAGE)):
        is_far = amounts > middle * max((upper / middle) ** (distance / ndtri(0.9)), multiple)
        excess = np.bincount(groups, weights[person] * (amounts - middle) * is_far)
        if (excess > rise * np.bincount(groups, weights[person] * amounts)).any():
            return Message("far_days", highest=float(amounts.max()), median=float(middle))
    return None
