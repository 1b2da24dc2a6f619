"""The user's own association, under each way of handling misreporting."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from dlwreport.analyses.shuffling import reach_of_one_more, shuffles
from dlwreport.analyses.terms import daily_values, is_intake, term, terms
from dlwreport.errors import CannotEstimateError, InputError
from dlwreport.estimation.attenuation import DayErrors, calibrated
from dlwreport.estimation.design import group_sums
from dlwreport.estimation.replicates import replicate
from dlwreport.estimation.serial import Variogram
from dlwreport.estimation.terms import Specified, Terms, complete_cases, estimate_terms, interval, specify
from dlwreport.messages import Message
from dlwreport.model.parameter_groups import Association
from dlwreport.model.plain_names import has_own_categories
from dlwreport.results.result import Basis, Result, Row, nothing
from dlwreport.screening import Screening
from dlwreport.screening.variation import pair_correlation
from dlwreport.usual.population import ENERGY_UNITS

KEYS = ["outcome", "exposure", "handling", "adjusted_for", "model", "event"]
_VALUES = ["n", "estimate", "se", "ci_low", "ci_high", "p"]
_BENCHMARK = ["shuffled", "shuffled_low", "shuffled_high"]
# These bring body weight into the model, through predicted expenditure.
_USE_EXPENDITURE = ("plausible", "under", "ratio_adjusted")
_ENERGY, _RATIO, _REPLICATES = "mean energy", "intake/expenditure", 100


@dataclass(frozen=True)
class Outcome:
    """Numbers; or, for categories, 1 for the `event` and 0 for any other."""

    values: np.ndarray
    event: str = ""


@dataclass(frozen=True)
class Question:
    screening: Screening
    asked: Association

    @cached_property
    def outcome(self) -> Outcome:
        name, survey = self.asked.outcome, self.screening.survey
        if has_own_categories(name, survey):
            # As written: to pool an outcome's rare values would change the question.
            values = survey.groups[name].array[self.screening.rows]
        else:
            values = term(self.screening, name)
        if not isinstance(values, pd.Categorical):
            return Outcome(values)
        levels = list(values.categories)
        event = self.asked.event or (levels or [""])[-1]
        if self.asked.event and event not in levels:
            raise InputError(Message("no_such_event", name=name, event=event, values=levels))
        if len(levels) > 2 and not self.asked.event:
            raise InputError(Message("outcome_is_not_a_number", file="associations", column=name, values=levels))
        return Outcome(np.where(values.codes >= 0, values == event, np.nan), event)

    @property
    def logistic(self) -> bool:
        return bool(self.outcome.event)

    @property
    def keys(self) -> dict[str, str]:
        """What tells this question's rows from another's."""
        return {
            "outcome": self.asked.outcome,
            "exposure": self.asked.exposure,
            "adjusted_for": "; ".join(self.asked.adjust),
            "model": "logistic" if self.logistic else "linear",
            "event": self.outcome.event,
        }

    @cached_property
    def terms(self) -> Terms:
        if not is_intake(self.screening, self.asked.exposure):
            raise InputError(Message("no_such_intake", name=self.asked.exposure))
        return terms(self.screening, [self.asked.exposure, *self.asked.adjust])

    def handlings(self, donor: np.ndarray | slice, status: pd.Categorical) -> Iterator[tuple[str, np.ndarray, Terms]]:
        """Each one's outcome and terms, where people have the `donor`'s diet. One that adds nothing is passed over."""
        screening, outcome = self.screening, self.outcome.values
        named = {name: each[donor] if is_intake(screening, name) else each for name, each in self.terms.items()}
        energy = screening.people["energy_mj"].to_numpy()[donor]
        yield "all", outcome, named
        for each in ("plausible", "under"):
            yield each, np.where(status == each, outcome, np.nan), named
        if not any(name in ENERGY_UNITS for name in named):
            yield "energy_adjusted", outcome, named | {_ENERGY: energy}
        yield "ratio_adjusted", outcome, named | {_RATIO: energy / screening.predicted}

    def estimated(self, outcome: np.ndarray, named: Terms) -> Row:
        if len(np.unique(outcome[~np.isnan(outcome)])) == 1:
            raise CannotEstimateError(Message("outcome_does_not_vary"))
        found = estimate_terms(self.screening.design, outcome, named, self.logistic)
        return {name: found[name].iloc[0] for name in (*_VALUES, "reason")}

    def calibrated(self) -> Row:
        screening, given = self.screening, specify(self.outcome.values, self.terms, self.logistic)
        design = screening.design.subset(given.rows)
        replication = replicate(screening.design, _REPLICATES, screening.study.seed)
        slope, se, factor = calibrated(
            given.equations, self._day_errors(given), design.weights, replication, given.rows
        )
        freedom = design.freedom() - len(given.labels)
        found = interval(slope / given.spreads[0], se / given.spreads[0], freedom, self.logistic)
        return {"n": len(given.rows), **found, "attenuation": factor}

    def _day_errors(self, given: Specified) -> DayErrors:
        screening, days = self.screening, self.screening.days
        at = np.array([at for at, (name, _) in enumerate(given.labels) if is_intake(screening, name)])
        values = np.column_stack([daily_values(screening, given.labels[each][0]) for each in at]) / given.spreads[at]
        person, order, size = days["person"].to_numpy(), days["order"].to_numpy(), len(screening.rows)
        count = np.bincount(person, minlength=size)
        repeated = np.isin(person, given.rows) & (count[person] > 1)
        deviations = pd.DataFrame(values[repeated])
        # Later days run lower for everyone, which is no error of any one person's mean.
        for by in (person, order, person):
            deviations -= deviations.groupby(by[repeated]).transform("mean")
        each = deviations.to_numpy()
        products = group_sums(
            person[repeated], (each[:, :, None] * each[:, None]).reshape(len(each), len(at) ** 2), size
        )
        correlation, days_each = (screening.people[name].to_numpy() for name in ("pair_correlation", "days"))
        elapsed = days["elapsed"].to_numpy()[repeated]
        pairs = Variogram(person[repeated], elapsed, each[:, 0], size)
        if pairs.is_estimable and screening.study.day_correlation is None:
            # The exposure's own days may be more alike than energy's.
            correlation = pair_correlation(
                person[repeated], elapsed, pairs.lag_one(screening.design.weights[None])[0], size
            )
        return DayErrors(
            at + 1,
            products.reshape(size, len(at), len(at))[given.rows],
            ((count - 1) * (1 - correlation))[given.rows],
            ((1 + (days_each - 1) * correlation) / days_each)[given.rows],
        )

    def benchmarks(self) -> dict[str, Row]:
        """The mean estimate over shuffled diets, and where one more shuffle would lie 95 times in 100."""
        slopes: dict[str, list[float]] = {name: [] for name in _USE_EXPENDITURE}
        for donor, status in shuffles(self.screening):
            for handling, outcome, named in self.handlings(donor, status):
                if handling in slopes:
                    slopes[handling].append(self._slope(outcome, named))
        found: dict[str, Row] = {}
        for handling, each in slopes.items():
            values = np.mean(each) + np.array([0, -1, 1]) * reach_of_one_more(len(each)) * np.std(each, ddof=1)
            found[handling] = dict(zip(_BENCHMARK, np.exp(values) if self.logistic else values, strict=True))
        return found

    def _slope(self, outcome: np.ndarray, named: Terms) -> float:
        try:
            given = specify(outcome, named, self.logistic)
        except CannotEstimateError:
            return np.nan
        weights, equations = self.screening.design.weights[given.rows], given.equations
        slope = equations.solve_near(np.zeros(len(given.labels) + 1), weights[:, None] / weights.mean())[0, 1:]
        return slope[0] / given.spreads[0] if given.labels[:1] == [(self.asked.exposure, "")] else np.nan

    def rows(self) -> Iterator[tuple[Row, np.ndarray]]:
        """With the people in each model."""
        benchmarks = self.benchmarks()
        models = [*self.handlings(slice(None), self.screening.status), ("calibrated", self.outcome.values, self.terms)]
        found: dict[str, Row] = {}
        for handling, outcome, named in models:
            known = complete_cases(outcome, named)
            try:
                if handling == "calibrated" and (reason := found["all"].get("reason")):
                    raise CannotEstimateError(reason)
                found[handling] = self.calibrated() if handling == "calibrated" else self.estimated(outcome, named)
            except CannotEstimateError as error:
                found[handling] = {"n": int(known.sum()), "reason": error.message}
            benchmark = {} if found[handling].get("reason") else benchmarks.get(handling, {})
            yield {**self.keys, "handling": handling, **found[handling], **benchmark}, known


def associations(screening: Screening) -> Result:
    """For each unit of the exposure. A logistic model's `estimate` is an odds ratio, and `se` is its logarithm's."""
    found = [each for asked in screening.study.associations for each in Question(screening, asked).rows()]
    if not found:
        return nothing()
    members = {tuple(row[key] for key in KEYS): known for row, known in found}

    def behind(row: Row) -> list[Basis]:
        key = tuple(row[key] for key in KEYS)
        return [Basis(screening.rows[members[key]], key)]

    columns = [*KEYS[:3], *_VALUES, *_BENCHMARK, "attenuation", *KEYS[3:]]
    table = pd.DataFrame([row for row, _ in found], columns=columns)
    return Result(table.assign(reason=pd.Series([row.get("reason") for row, _ in found], dtype=object)), KEYS, behind)
