"""How much each person reported against their need, from which the unreported food is put back."""

from dataclasses import dataclass

import numpy as np

from dlwreport.equations.body import Body
from dlwreport.equations.growth import typical_bmi
from dlwreport.screening import Screening
from dlwreport.screening.expected import expect
from dlwreport.screening.variation import person_moments, slips


@dataclass(frozen=True)
class Reporting:
    """What each person of the survey reported against their need. `level` is NaN where that is not known.

    `later` is the share of their days that are not the first, and `change` how far those lie from the first, on logs.
    """

    level: np.ndarray
    noise: np.ndarray
    squares: np.ndarray
    repeats: np.ndarray
    later: np.ndarray
    change: np.ndarray
    traits: np.ndarray
    is_child: np.ndarray
    breastfed: np.ndarray
    prediction_sd: float

    @classmethod
    def of(cls, screening: Screening) -> "Reporting":
        survey, cv = screening.survey, screening.variation.cv
        people, size = survey.people, len(survey.people)
        expected = expect(people, survey.study, cv)
        is_mother = ((people["pregnant"] == 1) | (people["lactating"] == 1)).to_numpy()
        need = np.where(is_mother, expected.requirement.middle, expected.need)
        days = survey.days[(survey.days["energy_mj"] > 0) & (need[survey.days["person"]] > 0)]
        levels = np.log(days["energy_mj"].to_numpy() / need[days["person"]])
        ordinary = ~slips(days["person"].to_numpy(), levels)
        person, later, pooled = (days[name].to_numpy()[ordinary] for name in ("person", "order", "n_days"))
        levels, later = levels[ordinary], later > 1
        rows, mean, squares = person_moments(person, levels, size)
        count = np.maximum(np.bincount(person, pooled, size), 1)
        dependence = 1 + (count - 1) * screening.everyone["pair_correlation"].to_numpy()
        # The log of one day, or of a mean of days, lies below the log of usual intake by half its variance.
        of_a_row = np.log1p(cv**2 * np.where(rows > 1, 1, dependence / count))
        on_later = np.bincount(person, later, size)
        with np.errstate(invalid="ignore", divide="ignore"):
            change = np.bincount(person, levels * later, size) / on_later - np.bincount(
                person, levels * ~later, size
            ) / (rows - on_later)
        body = Body.of(people)
        return cls(
            level=np.where((rows > 0) & ~expected.breastfed, mean + of_a_row / 2, np.nan),
            noise=np.where(rows > 1, of_a_row * dependence / count, of_a_row),
            squares=squares,
            repeats=np.maximum(rows - 1, 0),
            later=on_later / np.maximum(rows, 1),
            change=np.where((on_later > 0) & (on_later < rows), change, np.nan),
            traits=np.column_stack(
                [body.female, body.age / 10, (body.age / 10) ** 2, np.log(body.bmi / typical_bmi(body))]
            ),
            is_child=body.age < survey.study.adult_age,
            breastfed=expected.breastfed,
            prediction_sd=expected.tee_log_sd,
        )
