"""Applying the screens to a survey."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from dlwreport.equations.body import MJ_PER, Body
from dlwreport.equations.growth import bmi_class
from dlwreport.errors import InputError
from dlwreport.estimation import Design
from dlwreport.messages import Message
from dlwreport.model.study import Study
from dlwreport.model.survey import MACRONUTRIENTS, Survey
from dlwreport.screening.expected import Expected, expect
from dlwreport.screening.sample import Sample, age_groups, listed, survey_weights
from dlwreport.screening.screens import SCREENS, Limits
from dlwreport.screening.variation import DayToDay, day_to_day, diary_correlation, pair_correlation

STATUSES = ("under", "plausible", "over")
_DAY_DESCRIPTIONS = ["person", "order", "n_days", "weekday", "weekend", "elapsed"]
# A value on a limit is plausible, whichever way its unit conversion rounded.
_ROUNDING = 1e-12
T = TypeVar("T")


def classify(intake: np.ndarray, limits: Limits) -> pd.Categorical:
    """NaN where a screen has no limits for that person."""
    lower, upper = limits
    codes = (intake >= lower - _ROUNDING * np.abs(lower)).astype(np.int8) + (intake > upper * (1 + _ROUNDING))
    return pd.Categorical.from_codes(np.where(np.isnan(lower) | np.isnan(intake), -1, codes), STATUSES)


def not_outside(status: pd.Categorical) -> np.ndarray:
    """Who stays after screening. Someone whom the screen does not cover is not outside its limits."""
    return np.asarray((status == "plausible") | status.isna())


@dataclass(frozen=True)
class Screening:
    """`everyone` has each input person's mean intakes and `days`. All else describes the sample.

    Analyses pool any class of fewer than `smallest` people.
    """

    survey: Survey
    everyone: pd.DataFrame
    sample: Sample
    variation: DayToDay
    smallest: int = 1

    @property
    def study(self) -> Study:
        return self.survey.study

    @property
    def rows(self) -> np.ndarray:
        return self.sample.rows

    @property
    def design(self) -> Design:
        return self.sample.design

    def restricted(self, domain: np.ndarray) -> "Screening":
        """The same screening for part of the survey, as a domain of the whole design."""
        return replace(self, sample=self.sample.within(domain))

    def changed(self, **parameters: Any) -> "Screening":
        """For parameters that leave the sample as it is."""
        return replace(self, survey=replace(self.survey, study=self.study.changed(**parameters)))

    def once(self, analysis: "Callable[[Screening], T]") -> T:
        """The result of an analysis that several others build on."""
        if analysis not in self._analysed:
            self._analysed[analysis] = analysis(self)
        return cast(T, self._analysed[analysis])

    @cached_property
    def _analysed(self) -> dict[object, object]:
        return {}

    @cached_property
    def people(self) -> pd.DataFrame:
        """The sample, with its mean intakes, BMI, groupings and macronutrient shares of energy."""
        people = self.survey.people.join(self.everyone).iloc[self.rows].reset_index(drop=True)
        kcal = people["energy_mj"].where(people["energy_mj"] > 0) / MJ_PER["kcal"]
        return people.assign(
            bmi=Body.of(people).bmi * np.where(self._is_expecting, np.nan, 1),
            sex=pd.Categorical.from_codes(people["female"].astype(int), ["male", "female"]),
            age_group=age_groups(people["age"], self.study),
            life_stage=pd.Categorical.from_codes(
                (people["age"] < self.study.adult_age).astype(int), ["adult", "child"]
            ),
            **{
                column: 100 * getattr(self.study.energy_factors, name) * people[f"{name}_g"] / kcal
                for column, name in self.shares.items()
            },
        )

    @cached_property
    def shares(self) -> dict[str, str]:
        """The columns that hold a share of energy, each with its macronutrient. They give way to the user's names."""
        return {
            f"{name}_percent" + "_derived" * (f"{name}_percent" in self.everyone): name for name in self.macronutrients
        }

    @cached_property
    def bmi_class(self) -> pd.Categorical:
        # Whether ages are completed years is a property of the whole survey, not of a domain.
        classes = bmi_class(Body.of(self.survey.people))[self.rows]
        classes[self._is_expecting] = np.nan
        return classes

    @property
    def _is_expecting(self) -> np.ndarray:
        """Where mothers are screened as such, a pregnant woman's BMI is not used."""
        return (self.survey.people["pregnant"].to_numpy()[self.rows] == 1) & (self.study.primary == "eer")

    @cached_property
    def predicted(self) -> np.ndarray:
        """The intake to expect from food, in MJ/d. A breastfed child has none."""
        return np.where(self.expected.breastfed, np.nan, self.expected.need)

    @cached_property
    def macronutrients(self) -> list[str]:
        given = [name for name in MACRONUTRIENTS if f"{name}_g" in self.everyone]
        return [name for name in given if self.everyone[f"{name}_g"].iloc[self.rows].notna().any()]

    @cached_property
    def days(self) -> pd.DataFrame:
        """The days in use, with `person` as a row of `people`."""
        position = np.full(len(self.everyone), -1)
        position[self.rows] = np.arange(len(self.rows))
        days = _days_in_use(self.survey)
        return days.assign(person=position[days["person"]]).loc[lambda days: days["person"] >= 0]

    @cached_property
    def expected(self) -> Expected:
        return expect(self.people, self.study, self.variation.cv)

    @cached_property
    def limits(self) -> dict[str, Limits]:
        return {name: each.limits(self.expected, self.people["days"].to_numpy()) for name, each in SCREENS.items()}

    @cached_property
    def statuses(self) -> dict[str, pd.Categorical]:
        return {name: classify(self.people["energy_mj"].to_numpy(), limits) for name, limits in self.limits.items()}

    @property
    def status(self) -> pd.Categorical:
        """By the primary screen."""
        return self.statuses[self.study.primary]

    @property
    def covered(self) -> np.ndarray:
        """Whom the primary screen has limits for."""
        return self.status.codes >= 0

    @property
    def kept(self) -> np.ndarray:
        return not_outside(self.status)

    def participants(self) -> pd.DataFrame:
        """One row for every input person."""
        expected = expect(self.survey.people, self.study, self.variation.cv)
        reason = pd.Series(self.sample.reasons)
        table = self.survey.people[["id"]].assign(
            days=self.everyone["days"].astype(int),
            energy_mj=self.everyone["energy_mj"],
            tee_mj=expected.tee,
            bmr_mj=expected.bmr,
            in_sample=reason.isna(),
            reason=reason.cat.add_categories("").fillna("").astype("str"),
        )
        for name, status in self.statuses.items():
            codes = np.full(len(table), -1)
            codes[self.rows] = status.codes
            table[name] = pd.array([*STATUSES, "not_screened"], "str").take(codes)
        table.loc[table["in_sample"] & (table[self.study.primary] == "not_screened"), "reason"] = Message(
            "outside_primary_range"
        )
        return table.assign(**self._for_models(expected))

    def _for_models(self, expected: Expected) -> dict[str, Any]:
        """Weights and units are given for people outside the sample too, since the sample is a domain."""
        people, energy = self.survey.people, self.everyone["energy_mj"]
        lower, upper = (pd.Series(each, self.rows) for each in self.limits[self.study.primary])
        units = [name for name in ("stratum", "psu") if name in people and self.study.weighted]
        return {
            "sex": people["female"].map({0: "male", 1: "female"}).astype("str"),
            "age": people["age"],
            "bmi": Body.of(people).bmi,
            "requirement_mj": expected.requirement.middle,
            "energy_to_tee": energy / expected.tee,
            "energy_to_bmr": energy / expected.bmr,
            "lower_mj": lower,
            "upper_mj": upper.replace(np.inf, np.nan),
            "survey_weight": survey_weights(self.survey, first_day=self.study.days == "first"),
            "stratum": np.nan,
            "psu": np.nan,
        } | {name: people[name] for name in units}


def _days_in_use(survey: Survey) -> pd.DataFrame:
    days = survey.days[survey.days["energy_mj"].notna()]
    return days[days["order"] == 1] if survey.study.days == "first" else days


def screen_survey(survey: Survey) -> Screening:
    if "energy_mj" not in survey.days:
        raise InputError(Message("no_energy"))
    days = _days_in_use(survey)
    by_person = days.groupby("person")
    # A nutrient missing on one day has no mean that matches the person's mean energy.
    everyone = by_person[days.columns.drop(_DAY_DESCRIPTIONS)].mean(skipna=False).reindex(survey.people.index)
    everyone["days"] = by_person["n_days"].sum().reindex(survey.people.index).fillna(0)
    sample = Sample.of(survey, everyone["days"].to_numpy())
    if not len(sample.rows):
        raise InputError(Message("nobody_to_screen", reasons=listed(sample.left_out)))
    weights = np.zeros(len(everyone))
    weights[sample.rows] = sample.design.weights
    variation = day_to_day(survey.days, survey.people["weight_kg"].to_numpy(), weights, survey.study)
    everyone["pair_correlation"] = (
        diary_correlation(everyone["days"].to_numpy(), variation.correlation)
        if survey.study.consecutive_days and (days["n_days"] > 1).any()
        else pair_correlation(
            days["person"].to_numpy(), days["elapsed"].to_numpy(), variation.correlation, len(everyone)
        )
    )
    return Screening(survey, everyone, sample, variation)
