"""The analysis sample, and the design that it is a domain of."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dlwreport.equations.requirements import HEIGHT_FROM_AGE
from dlwreport.estimation.design import Design, ReplicateWeights
from dlwreport.messages import Message
from dlwreport.model.layout import Replicates
from dlwreport.model.study import Study
from dlwreport.model.survey import Survey


def survey_weights(survey: Survey, first_day: bool) -> np.ndarray:
    """`first_day` asks for the weights of everyone with a first day, where a survey has such weights."""
    if not survey.study.weighted:
        return np.ones(len(survey.people))
    name = "first_day_weight" if first_day and "first_day_weight" in survey.people else "survey_weight"
    return survey.people[name].to_numpy(float)


@dataclass(frozen=True)
class Sample:
    """Who is analysed: the people at `rows` of the survey, as a domain of its whole design.

    `reasons` has a Message for each person of the survey who is left out. `domain` marks those whom the analysis is
    about, in the sample or not: everyone, unless it was restricted.
    """

    reasons: pd.Categorical
    domain: np.ndarray
    rows: np.ndarray
    design: Design

    @classmethod
    def of(cls, survey: Survey, days: np.ndarray, for_screens: bool = True) -> "Sample":
        """`days` is each person's number of usable days. Only the screens need sex and body size."""
        weights = survey_weights(survey, first_day=survey.study.days == "first")
        reasons = first_reason(_exclusions(survey, days, weights, for_screens), survey.people["fault"])
        inside = reasons.isna()
        design = sample_design(survey, weights, inside, by_id=not for_screens)
        return cls(reasons, np.ones(len(inside), bool), np.flatnonzero(inside), design)

    def within(self, domain: np.ndarray) -> "Sample":
        inside = domain[self.rows]
        return Sample(self.reasons, self.domain & domain, self.rows[inside], self.design.subset(inside))

    def without(self, members: np.ndarray, reason: Message) -> "Sample":
        """Leaves out these of its members."""
        codes = self.reasons.codes.astype(int)
        codes[self.rows[members]] = len(self.reasons.categories)
        reasons = _of_messages(codes, [*self.reasons.categories, reason])
        return Sample(reasons, self.domain, self.rows[~members], self.design.subset(~members))

    @property
    def left_out(self) -> dict[Message, int]:
        """The people of the domain under each reason, in the order applied."""
        codes = self.reasons.codes[self.domain]
        counts = np.bincount(codes[codes >= 0], minlength=len(self.reasons.categories))
        return {reason: int(count) for reason, count in zip(self.reasons.categories, counts, strict=True) if count}

    def left_out_for(self, *codes: str) -> np.ndarray:
        is_named = [reason.code in codes for reason in self.reasons.categories]
        return np.array([*is_named, False])[self.reasons.codes] & self.domain


def listed(counts: Mapping[Message, int]) -> str:
    return "; ".join(f"{reason} ({count:,})" for reason, count in counts.items())


def _of_messages(codes: np.ndarray, messages: Iterable[Message]) -> pd.Categorical:
    return pd.Categorical.from_codes(codes, pd.Index(list(messages), dtype=object))


def first_reason(tests: Mapping[Message, np.ndarray | pd.Series], fault: pd.Series) -> pd.Categorical:
    """Each person's fault, or else the first test that they fail; NaN for the sample."""
    codes, faults = pd.factorize(fault.to_numpy(object), sort=True)
    later = np.select(list(tests.values()), np.arange(len(tests)) + len(faults), -1)
    return _of_messages(np.where(codes >= 0, codes, later), [*faults, *tests])


def _exclusions(
    survey: Survey, days: np.ndarray, weights: np.ndarray, for_screens: bool
) -> dict[Message, np.ndarray | pd.Series]:
    people, study = survey.people, survey.study
    # Other analyses need an age only where one can be held to a limit.
    needs_age = for_screens or (study.min_age > 0 and people["age"].notna().any())
    uses_height = people["age"] >= HEIGHT_FROM_AGE if study.primary == "eer" else for_screens and study.needs_height
    lacks_height = people["height_cm"].isna() & uses_height
    tests: dict[Message, np.ndarray | pd.Series] = {
        Message("age_unknown"): people["age"].isna() & needs_age,
        Message("too_young", age=study.min_age): people["age"] < study.min_age,
        Message("sex_unknown"): people["female"].isna() & for_screens,
        Message("body_size_unknown"): (people["weight_kg"].isna() | lacks_height) & for_screens,
        **{Message("excluded_condition", condition=name): people[name] == 1 for name in study.exclude},
        Message("no_usable_day"): days == 0,
        Message("too_few_days", days=study.min_days): days < (study.min_days if study.days == "all" else 1),
    }
    if "first_day_weight" in people and study.days == "all":
        tests[Message("missed_later_day")] = ~(weights > 0) & (people["first_day_weight"] > 0) & (days < days.max())
    tests[Message("no_survey_weight")] = ~(weights > 0)
    return tests


def age_groups(age: pd.Series, study: Study) -> pd.Categorical:
    band = np.searchsorted(list(study.age_groups.values()), age, side="right") - 1
    return pd.Categorical.from_codes(np.where(age.isna(), -1, band), list(study.age_groups))


def sample_design(survey: Survey, weights: np.ndarray, in_sample: np.ndarray, by_id: bool = False) -> Design:
    """The design of everyone who has a weight, restricted to the sample as a domain.

    Where each person is a PSU, `by_id` numbers them in order of ID, so that a bootstrap ignores the order of rows.
    """
    people, study = survey.people, survey.study
    if study.weighted and study.replicates and survey.replicate_weights is not None:
        replicates = _replicates(survey.replicate_weights, np.flatnonzero(in_sample), study.replicates)
        return replace(Design.of(weights[in_sample]), replicates=replicates)
    units = people[[name for name in ("stratum", "psu") if name in people and study.weighted]]
    placed = ~np.isnan(weights) & units.notna().all(axis=1).to_numpy() if study.weighted else in_sample
    units = units[placed]
    psu = units.get("psu", people["id"][placed] if by_id else None)
    return Design.of(weights[placed], units.get("stratum"), psu).subset(in_sample[placed])


def _replicates(weights: np.ndarray, rows: np.ndarray, settings: Replicates) -> ReplicateWeights:
    count = weights.shape[1]
    scale = {
        "brr": 1 / count,
        "fay": 1 / (count * (1 - (settings.fay or 0)) ** 2),
        "jackknife": (count - 1) / count,
        "paired_jackknife": 1.0,
        "bootstrap": 1 / (count - 1),
    }[settings.method]
    scales = np.broadcast_to(np.array(settings.scale or [scale]), count)
    return ReplicateWeights(weights, rows, np.ones(len(rows)), scales, settings.degrees_of_freedom or count - 1)
