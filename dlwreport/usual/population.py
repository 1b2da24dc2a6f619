"""From a survey to the Intakes of a group: who counts, their covariates, and their reference values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from dlwreport.equations.body import MJ_PER
from dlwreport.errors import CannotEstimateError, InputError
from dlwreport.estimation import Design
from dlwreport.estimation.serial import day_pairs
from dlwreport.messages import Message
from dlwreport.model.study import ASSUMED_DAY_CORRELATION, Reference, Usual
from dlwreport.model.survey import Survey
from dlwreport.reference import NUTRIENTS, canonical
from dlwreport.reference.units import kcal_per_unit, mass_ratio
from dlwreport.screening.sample import Sample, age_groups, listed
from dlwreport.usual.bias import Bias
from dlwreport.usual.covariates import age_and_sex_terms, column_terms, independent, varies
from dlwreport.usual.intakes import WEEKEND_SHARE, Intakes, distinct_rows
from dlwreport.usual.ratios import daily_ratios, per_energy
from dlwreport.usual.restored import restored
from dlwreport.usual.restoring import Reporting

ENERGY_UNITS = {f"energy_{unit.lower()}": factor for unit, factor in MJ_PER.items()}
# A nutrient is known only by its column: `iron_mg`, `heme_iron` or `DR1TIRON`, but not `environmental_lead`.
_IRON = re.compile(r"(?<![a-z])iron|iron(?![a-z])", re.IGNORECASE)
_YES, _NO = ("1", "yes", "y", "true"), ("0", "no", "n", "false")


def daily_amounts(survey: Survey, nutrient: str) -> np.ndarray:
    if (parts := survey.study.ratios.get(nutrient)) is not None:
        above, below = parts
        if below == "energy":
            gives_energy = (known := canonical(above)) and NUTRIENTS[known].kcal_per_g
            return per_energy(
                survey,
                daily_amounts(survey, above),
                daily_amounts(survey, "energy_mj"),
                kcal_per_unit(survey, above) if gives_energy else None,
            )
        ratios = daily_ratios(survey, daily_amounts(survey, above), daily_amounts(survey, below))
        return ratios * mass_ratio(survey, above, below)
    column = "energy_mj" if nutrient in ENERGY_UNITS else nutrient
    if column not in survey.days or survey.days[column].isna().all():
        raise CannotEstimateError(Message("nutrient_has_no_values", nutrient=nutrient))
    if (survey.days["n_days"] > 1).any():
        raise CannotEstimateError(Message("usual_intake_needs_days"))
    return survey.days[column].to_numpy() / ENERGY_UNITS.get(nutrient, 1)


def _first_day_only(survey: Survey) -> bool:
    """Reading sets `days` to first where only the first day has weights. The model then keeps its later days."""
    if survey.study.days != "first":
        return False
    people = survey.people
    return not ("first_day_weight" in people and people["first_day_weight"].equals(people["survey_weight"]))


@dataclass(frozen=True)
class Population:
    """`amounts` has an entry for each of the survey's days, which is NaN unless that day is analysed."""

    survey: Survey
    nutrient: str
    sample: Sample
    amounts: np.ndarray
    bias: Bias | None = None

    @classmethod
    def of(
        cls, survey: Survey, nutrient: str, among: np.ndarray | None = None, amounts: np.ndarray | None = None
    ) -> "Population":
        """The analysis sample, but for what only the screens need; or its part `among` some people."""
        person = survey.days["person"].to_numpy()
        amounts = daily_amounts(survey, nutrient) if amounts is None else amounts
        counted = (survey.days["order"].to_numpy() == 1) | (survey.study.days != "first")
        days = np.bincount(person, counted & ~np.isnan(amounts), len(survey.people))
        sample = Sample.of(survey, days, for_screens=False)
        sample = sample if among is None else sample.within(among)
        inside = sample.reasons.isna() & sample.domain
        amounts = np.where(inside[person] & (counted | (not _first_day_only(survey))), amounts, np.nan)
        return cls(survey, nutrient, sample, amounts)

    def restoring(self, reporting: Reporting, restore: float) -> "Population":
        """With unreported food put back. That changes no ratio, since the food is taken to be like the rest."""
        if not restore or self.nutrient in self.survey.study.ratios:
            return self
        if not (bias := Bias(reporting, self.rows, self.design.weights, restore)).is_known:
            raise CannotEstimateError(Message("nothing_to_restore_from"))
        return replace(self, bias=bias)

    @property
    def rows(self) -> np.ndarray:
        return self.sample.rows

    @property
    def design(self) -> Design:
        return self.sample.design

    @property
    def left_out(self) -> str:
        return listed(self.sample.left_out)

    def why_empty(self) -> Message:
        return Message("nobody_for_usual_intake", reasons=list(self.sample.left_out))

    def require_days_for_a_model(self, episodic: bool) -> None:
        if _first_day_only(self.survey) and (episodic or self.variance_ratio is None):
            raise CannotEstimateError(Message("first_day_of_a_food" if episodic else "first_day_without_ratio"))

    @property
    def defies_cut_point(self) -> bool:
        """Energy intake follows the requirement, and the requirement for iron is skewed."""
        return self.nutrient in ENERGY_UNITS or bool(_IRON.search(self.nutrient))

    @property
    def variance_ratio(self) -> float | None:
        ratio = self.settings.variance_ratio
        return ratio.get(self.nutrient) if isinstance(ratio, dict) else ratio

    @cached_property
    def informative(self) -> np.ndarray:
        """Who has the days of intake that a model's variances rest on."""
        days = np.bincount(self.survey.days["person"], self.amounts > 0, len(self.survey.people))[self.rows]
        return days > (1 if self.variance_ratio is None else 0)

    @property
    def settings(self) -> Usual:
        return self.survey.study.usual

    @cached_property
    def people(self) -> pd.DataFrame:
        return self.survey.people[["female", "age"]].iloc[self.rows]

    def column(self, name: str) -> pd.Series:
        return self.survey.groups[name].iloc[self.rows]

    def groups(self, by: list[str]) -> Iterator[tuple[str, np.ndarray]]:
        """Each combination's label, and its people's positions."""
        factors = [self._factor(name) for name in by]
        for labels, rows in pd.Series(0, range(len(self.rows))).groupby(factors).indices.items() if by else ():
            yield ", ".join(labels if isinstance(labels, tuple) else (labels,)), rows

    def _factor(self, name: str) -> pd.Categorical:
        if name == "sex":
            return pd.Categorical.from_codes(
                self._known("female", "usual.by").fillna(-1).astype(int), ["male", "female"]
            )
        if name == "age_group":
            return age_groups(self._known("age", "usual.by"), self.survey.study)
        return pd.Categorical(self.column(name))

    def _known(self, name: str, setting: str) -> pd.Series:
        if self.people[name].isna().all():
            raise InputError(Message("setting_needs_age" if name == "age" else "setting_needs_sex", setting=setting))
        return self.people[name]

    @cached_property
    def references(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """By name: the number of each person's entry (-1 where none applies), and their limit (NaN)."""
        found: dict[str, tuple[np.ndarray, np.ndarray]] = {}
        for number, entry in enumerate(self.settings.references):
            if entry.nutrient in (None, self.nutrient):
                name, value = _name_of(entry), entry.above if entry.below is None else entry.below
                entries, limits = found.setdefault(name, (np.full(len(self.rows), -1), np.full(len(self.rows), np.nan)))
                applies = self._named_by(entry)
                if (entries[applies] >= 0).any():
                    raise InputError(Message("references_overlap", name=name))
                entries[applies], limits[applies] = number, value
        return found

    @cached_property
    def lower_limits(self) -> frozenset[str]:
        """The names of the references that count the people below them."""
        return frozenset(_name_of(entry) for entry in self.settings.references if entry.below is not None)

    def _named_by(self, entry: Reference) -> np.ndarray:
        applies = np.ones(len(self.rows), bool)
        if entry.sex:
            applies &= self._known("female", "usual.references").to_numpy() == (entry.sex == "female")
        if entry.min_age is not None or entry.max_age is not None:
            age = self._known("age", "usual.references").to_numpy()
            applies &= (age >= (entry.min_age or 0)) & (
                age < (np.inf if entry.max_age is None else np.floor(entry.max_age) + 1)
            )
        return applies

    @cached_property
    def declared_never(self) -> np.ndarray:
        if (name := self.settings.never_consumers.get(self.nutrient)) is None:
            return np.zeros(len(self.rows), bool)
        answers = self.column(name).str.casefold()
        if unknown := set(answers.dropna()) - {*_YES, *_NO}:
            raise InputError(Message("never_consumers_not_yes_or_no", column=name, values=sorted(unknown)))
        return answers.isin(_YES).to_numpy()

    def reference_classes(
        self, positions: np.ndarray, names: Sequence[str]
    ) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """Each person's class, and each named reference's limit for each class."""
        if not names:
            return np.zeros(len(positions), int), {}
        limits = np.array([self.references[name][1][positions] for name in names])
        first, classes = distinct_rows(np.nan_to_num(limits.T, nan=-np.inf))
        return classes, dict(zip(names, limits[:, first], strict=True))

    @cached_property
    def _arrays(self) -> "_Arrays":
        days, used = self.survey.days, ~np.isnan(self.amounts)
        person, elapsed = days["person"].to_numpy()[used], days["elapsed"].to_numpy(float)[used]
        counts = np.bincount(person, minlength=len(self.survey.people))
        return _Arrays(
            female=self.people["female"].to_numpy(),
            age=self.people["age"].to_numpy(),
            counts=counts[self.rows],
            first_day=(np.cumsum(counts) - counts)[self.rows],
            amount=self.amounts[used],
            weekend=days["weekend"].to_numpy()[used],
            later=(days["order"].to_numpy()[used] > 1) * 1.0,
            elapsed=elapsed if _has_close_days(person, elapsed) else None,
        )

    def intakes(
        self, positions: np.ndarray, classes: np.ndarray, effects: Sequence[np.ndarray] | None = None
    ) -> Intakes:
        """Each class gets a mean of its own, unless `effects` mark the people who do."""
        effects = [classes == each for each in range(1, classes.max() + 1)] if effects is None else effects
        whole, adjust = self._arrays, self.settings.adjust
        counts, age = whole.counts[positions], whole.age[positions]
        person = np.repeat(np.arange(len(positions)), counts)
        days = np.arange(len(person)) + (whole.first_day[positions] - np.cumsum(counts) + counts)[person]
        weekend, later = whole.weekend[days], whole.later[days]
        terms = [*age_and_sex_terms(age, whole.female[positions], adjust), *effects]
        for name in self.settings.covariates:
            terms += column_terms(name, self.column(name).iloc[positions].astype("str"))
        intakes = Intakes(
            person=person,
            amount=whole.amount[days],
            weights=self.design.weights[positions],
            covariates=independent(terms, len(positions)),
            reference_class=classes,
            age=_with_median_for_unknown(age) if "age" in adjust else None,
            weekend=np.where(np.isnan(weekend), WEEKEND_SHARE, weekend)
            if "weekend" in adjust and varies(weekend)
            else None,
            later=later if "order" in adjust and varies(later) else None,
            variance_ratio=self.variance_ratio,
        )
        if whole.elapsed is not None:
            intakes = _with_close_days(intakes, whole.elapsed[days], self.survey.study.day_correlation)
        return restored(intakes, later, self.bias, positions) if self.bias else intakes


@dataclass(frozen=True)
class _Arrays:
    """A population's columns, from which many small groups can be taken quickly.

    The first four have an entry a person, and the rest an entry for each analysed day.
    """

    female: np.ndarray
    age: np.ndarray
    counts: np.ndarray
    first_day: np.ndarray
    amount: np.ndarray
    weekend: np.ndarray
    later: np.ndarray
    elapsed: np.ndarray | None


def _with_median_for_unknown(values: np.ndarray) -> np.ndarray | None:
    if not (unknown := np.isnan(values)).any():
        return values
    return None if unknown.all() else np.where(unknown, np.nanmedian(values), values)


def _has_close_days(person: np.ndarray, elapsed: np.ndarray) -> bool:
    return not np.isnan(elapsed).all() and any(lag.any() for _, _, lag in day_pairs(person, elapsed))


def _name_of(entry: Reference) -> str:
    side, value = ("below", entry.below) if entry.below is not None else ("above", entry.above)
    is_for_all = (entry.sex, entry.min_age, entry.max_age) == (None, None, None)
    return f"{side} {entry.name or (format(value, 'g') if is_for_all else 'reference')}"


def _with_close_days(intakes: Intakes, elapsed: np.ndarray, given: float | None) -> Intakes:
    """A correlation that was set is obeyed. Consecutive days otherwise show their own, or have one assumed."""
    if not _has_close_days(intakes.person, elapsed):
        return intakes
    dated = replace(intakes, elapsed=elapsed, day_correlation=given)
    if given is not None or dated.variogram.is_estimable:
        return dated
    return replace(dated, day_correlation=ASSUMED_DAY_CORRELATION) if dated.variogram.has_consecutive_days else intakes
