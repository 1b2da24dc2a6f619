"""Running a method on a group."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from dlwreport.errors import CannotEstimateError
from dlwreport.estimation.replicates import Replication, replicate
from dlwreport.messages import Message
from dlwreport.progress import step
from dlwreport.usual.checks import repeaters
from dlwreport.usual.distributions import Distribution
from dlwreport.usual.intakes import Fit
from dlwreport.usual.intervals import intervals
from dlwreport.usual.life_stages import fitted_together
from dlwreport.usual.methods import AS_REPORTED, LABELS
from dlwreport.usual.population import Population
from dlwreport.usual.subsample import Fitted, Subsample


@dataclass(frozen=True)
class Estimate:
    """One method on one group. `table` has `statistic`, its `n`, `estimate`, `se`, `ci_low` and `ci_high`."""

    method: str
    group: str
    model: str
    n: int
    repeaters: int
    zero_days_percent: float
    adjusted_for: tuple[str, ...]
    cautions: tuple[Message, ...]
    table: pd.DataFrame
    distribution: Distribution


@dataclass(frozen=True)
class Refusal:
    method: str
    group: str
    reason: Message


def _about_reference(name: str, caution: Message) -> Message:
    return Message("about_reference", name=name, cause=caution.cause, remedy=caution.remedy)


@dataclass(frozen=True)
class _Share:
    """A part's results for a reference: first in the full sample, then in each replicate.

    `variance` is the between-person variance over the full sample's, which tells an interval how sure the tails are.
    """

    percent: np.ndarray
    variance: np.ndarray
    weight: np.ndarray


class Group:
    """Part of a population, ready for any method.

    A reference for only some of its people, or with a value for each life stage, is judged by those people's own fits.
    """

    def __init__(
        self, population: Population, label: str, positions: np.ndarray, replication: Replication | None
    ) -> None:
        self.population, self.label, self.positions, self.replication = population, label, positions, replication
        self.settings = population.settings
        if not len(positions):
            raise CannotEstimateError(population.why_empty())
        self._covered: dict[str, np.ndarray] = {}
        served: dict[bytes, tuple[np.ndarray, list[str]]] = {}
        for name, (entry, _) in population.references.items():
            if (applies := entry[positions] >= 0).any():
                self._covered[name] = positions[applies]
                informative, people = population.informative[positions], population.people.iloc[positions]
                for part in fitted_together(entry[positions], informative, people):
                    key = b"" if len(part) == len(positions) else part.tobytes()
                    served.setdefault(key, (positions[part], []))[1].append(name)
        self._whole = Subsample(population, *served.pop(b"", (positions, [])))
        self._parts = [Subsample(population, *each) for each in served.values()]

    def estimate(self, method: str) -> Estimate:
        is_model = method not in AS_REPORTED
        # Intake as reported has no variances to borrow, so one pass serves every reference.
        as_one = not is_model and self._parts
        whole = Subsample(self.population, self.positions, list(self._covered)) if as_one else self._whole
        fitted = whole.fitted(method)
        cautions = list(fitted.cautions)
        table = self._table_of_the_whole(whole, fitted, cautions)
        if is_model and self._parts:
            table = pd.concat([table, *self._shares_from_parts(method, cautions)], ignore_index=True)
            order = ["mean", *self._percentile_names, *(f"% {name}" for name in self._covered), *fitted.full.parameters]
            table = table.sort_values("statistic", key=lambda names: names.map(order.index), ignore_index=True)
        sizes = {f"% {name}": len(rows) for name, rows in self._covered.items()}
        table["n"] = [sizes.get(name, len(self.positions)) for name in table["statistic"]]
        intakes, ignores = fitted.intakes, fitted.chosen.ignores
        used = {"weekend": intakes.weekend is not None, "order": intakes.later is not None}
        used |= {name: name in self.settings.adjust and self._differs(name) for name in ("age", "sex")}
        adjusted = [name for name, is_used in used.items() if is_used and name not in ignores]
        has_share_below = table["statistic"].isin([f"% {name}" for name in self.population.lower_limits]).any()
        if is_model and has_share_below and self.population.defies_cut_point:
            cautions.append(Message("cut_point_does_not_hold"))
        if self.settings.covariates and "covariates" in ignores:
            cautions.append(Message("covariates_not_taken", method=LABELS[method]))
        return Estimate(
            method,
            self.label,
            ("episodic" if fitted.chosen.is_two_part else "daily") if is_model else "as reported",
            len(self.positions),
            repeaters(intakes),
            100 * whole.zero_share,
            (*adjusted, *self.settings.covariates * ("covariates" not in ignores)) if is_model else (),
            tuple(dict.fromkeys(cautions)),
            table,
            fitted.full.distribution,
        )

    def _differs(self, name: str) -> bool:
        values = self.population.people["female" if name == "sex" else name].iloc[self.positions]
        return bool(values.min() < values.max())

    @property
    def _percentile_names(self) -> list[str]:
        return [f"P{each:g}" for each in self.settings.percentiles]

    def _table_of_the_whole(self, whole: Subsample, fitted: Fitted, cautions: list[Message]) -> pd.DataFrame:
        def statistics(fit: Fit, _weights: np.ndarray) -> np.ndarray:
            percentiles = fit.distribution.quantiles(np.array(self.settings.percentiles, float) / 100)
            return np.column_stack(
                [fit.distribution.mean(), percentiles, *fitted.shares(fit), *fit.parameters.values()]
            )

        names = ["mean", *self._percentile_names, *(f"% {name}" for name in fitted.limits), *fitted.full.parameters]
        values = whole.tabulate(fitted, self.replication, statistics)[0]
        table = pd.DataFrame({"statistic": names, "estimate": values[0]})
        return self._with_intervals(table, values[1:], self.positions, cautions, Message("replicates_failed"))

    def _shares_from_parts(self, method: str, cautions: list[Message]) -> list[pd.DataFrame]:
        """Each reference's row: its parts' shares, averaged by their weights in each replicate."""
        shares: dict[str, list[_Share | None]] = {}
        for part in self._parts:
            found, remarks = self._shares_of(part, method)
            for name in part.limits:
                shares.setdefault(name, []).append(found.get(name))
                cautions += [_about_reference(name, each) for each in remarks if each not in cautions]
        rows = []
        for name, parts in shares.items():
            if len(known := [each for each in parts if each]) < len(parts):
                continue
            weights = np.array([each.weight for each in known])
            values = np.array([(each.percent, each.variance) for each in known]).swapaxes(0, 1)
            with np.errstate(invalid="ignore"):
                averaged = np.where(weights > 0, weights * values, 0).sum(axis=1) / weights.sum(axis=0)
            table = pd.DataFrame({"statistic": [f"% {name}", "var_between"], "estimate": averaged[:, 0]})
            failure = _about_reference(name, Message("replicates_failed"))
            rows.append(self._with_intervals(table, averaged.T[1:], self._covered[name], cautions, failure)[:1])
        return rows

    def _shares_of(self, part: Subsample, method: str) -> tuple[dict[str, _Share], list[Message]]:
        try:
            fitted = part.fitted(method)
        except CannotEstimateError as error:
            reason = error.message
            return {}, [Message("no_share_without_own_fit", cause=reason.cause, remedy=reason.remedy)]
        if not fitted.limits:
            return {}, fitted.cautions

        def statistics(fit: Fit, _weights: np.ndarray) -> np.ndarray:
            return np.column_stack([*fitted.shares(fit), fit.parameters["var_between"]])

        values, weight = part.tabulate(fitted, self.replication, statistics)
        *percents, variance = values.T
        variance = variance / variance[0] if variance[0] > 0 else np.ones(len(variance))
        shares = {name: _Share(each, variance, weight) for name, each in zip(fitted.limits, percents, strict=True)}
        return shares, fitted.cautions

    def _with_intervals(
        self,
        table: pd.DataFrame,
        refits: np.ndarray,
        positions: np.ndarray,
        cautions: list[Message],
        failure: Message,
    ) -> pd.DataFrame:
        table = table.assign(se=np.nan, ci_low=np.nan, ci_high=np.nan)
        if not self.replication:
            return table
        freedom = self.population.design.freedom(positions)
        if found := intervals(table, [f"% {name}" for name in self._covered], refits, self.replication.scales, freedom):
            return table.assign(**found)
        cautions.append(failure)
        return table


def replication_for(population: Population) -> Replication | None:
    count = population.settings.replicates
    return replicate(population.design, max(count, 2), population.survey.study.seed) if count else None


def estimate_groups(
    population: Population,
    groups: Sequence[tuple[str, np.ndarray]],
    methods: Sequence[str],
    replication: Replication | None,
) -> tuple[list[Estimate], list[Refusal]]:
    estimates, refusals = [], []
    step("Estimating usual intake")
    # The matrices are thin, so the threads of the linear algebra only get in the workers' way.
    with threadpool_limits(1):
        for label, positions in groups:
            group = None
            for method in methods:
                try:
                    group = group or Group(population, label, positions, replication)
                    estimates.append(group.estimate(method))
                except CannotEstimateError as error:
                    refusals.append(Refusal(method, label, error.message))
    return estimates, refusals
