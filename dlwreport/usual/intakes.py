"""One nutrient's days, in the arrays that every method works on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from dlwreport.estimation.serial import Variogram
from dlwreport.messages import Message
from dlwreport.usual.close_days import mean_correlation, variogram_of_scores
from dlwreport.usual.distributions import Distribution, Stacked

WEEKEND_SHARE = 3 / 7


@dataclass(frozen=True)
class Intakes:
    """`person`, `amount`, `weekend`, `later` (not the first recall) and `elapsed` have an entry a day, by person.

    The rest have an entry a person. People with one `reference_class` share their reference values.
    `variance_ratio` is an outside ratio of within- to between-person variance, to use in place of the data's.
    `elapsed` dates the days, and is None where they are independent. `day_correlation` is that of consecutive days;
    with None it is estimated. `copies` is how often each real person stands here.
    """

    person: np.ndarray
    amount: np.ndarray
    weights: np.ndarray
    covariates: np.ndarray
    reference_class: np.ndarray
    age: np.ndarray | None = None
    weekend: np.ndarray | None = None
    later: np.ndarray | None = None
    variance_ratio: float | None = None
    elapsed: np.ndarray | None = None
    day_correlation: float | None = None
    copies: int = 1

    @classmethod
    def plain(cls, amounts: np.ndarray) -> "Intakes":
        """From a row of days for each person, with no weights or covariates."""
        size, days = amounts.shape
        return cls(
            np.repeat(np.arange(size), days), amounts.ravel(), np.ones(size), np.empty((size, 0)), np.zeros(size, int)
        )

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.person, minlength=len(self.weights))

    @property
    def fixed_share(self) -> float | None:
        """The between-person share of variance that an outside ratio implies."""
        return None if self.variance_ratio is None else 1 / (1 + self.variance_ratio)

    def on_days(self, days: np.ndarray) -> "Intakes":
        """By a mask or by position. Everyone stays, even with no day left, as part of the population."""
        if days.dtype == bool and days.all():
            return self
        by_day = ("weekend", "later", "elapsed")
        optional = {name: getattr(self, name)[days] for name in by_day if getattr(self, name) is not None}
        return replace(self, person=self.person[days], amount=self.amount[days], **optional)

    def as_independent_days(self) -> "Intakes":
        return self if self.elapsed is None else replace(self, elapsed=None, day_correlation=None)

    @cached_property
    def variogram(self) -> Variogram:
        elapsed = np.full(len(self.person), np.nan) if self.elapsed is None else self.elapsed
        return variogram_of_scores(self.person, elapsed, self.amount, self.day_terms, len(self.weights))

    def correlations(self, weights: np.ndarray) -> tuple[np.ndarray | None, np.ndarray]:
        """For each row of person weights: that of consecutive days, if any, and the mean over a person's days."""
        if self.elapsed is None:
            return None, np.zeros(len(weights))
        given = self.day_correlation
        lag_one = self.variogram.lag_one(weights) if given is None else np.full(len(weights), given)
        return lag_one, mean_correlation(self.person, self.elapsed, lag_one, weights)

    def with_zeros_replaced(self) -> "Intakes":
        return replace(self, amount=np.where(self.amount > 0, self.amount, self.floor))

    @property
    def floor(self) -> float:
        return float(self.amount[self.amount > 0].min() / 2)

    def day_mean(self, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The mean of a value over all days, for each row of person weights."""
        return weights @ np.bincount(self.person, values, len(self.weights)) / (weights @ self.counts)

    @property
    def day_terms(self) -> list[np.ndarray]:
        """Weekend and recall order, where they are used."""
        return [each for each in (self.weekend, self.later) if each is not None]

    def model_matrix(self) -> np.ndarray:
        """Columns: intercept, person covariates, then the day's terms."""
        return np.column_stack([np.ones(len(self.person)), self.covariates.take(self.person, axis=0), *self.day_terms])

    def day_types(self, coefficients: np.ndarray) -> list[tuple[float, np.ndarray]]:
        """Each kind of day's share of the week, and its shift from a weekday. Recall order is set to the first."""
        none = np.zeros(coefficients.shape[:-1])
        if self.weekend is None:
            return [(1.0, none)]
        return [(1 - WEEKEND_SHARE, none), (WEEKEND_SHARE, coefficients[..., 1 + self.covariates.shape[1]])]

    @cached_property
    def kinds(self) -> "Kinds":
        keys = np.column_stack([self.reference_class, self.covariates])
        if not keys.any():
            return Kinds(np.zeros(len(keys), int), np.eye(1, keys.shape[1]), np.zeros(1, int))
        first, kind = distinct_rows(keys)
        return Kinds(kind, np.column_stack([np.ones(len(first)), self.covariates[first]]), self.reference_class[first])


def distinct_rows(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each distinct row first occurs, and which of them each row is."""
    code = np.zeros(len(matrix), np.int64)
    for column in matrix.T:
        levels = np.unique(column)
        code = code * len(levels) + levels.searchsorted(column)
        if code.max() > 2**31:
            code = np.unique(code, return_inverse=True)[1]
    _, first, row = np.unique(code, return_index=True, return_inverse=True)
    return first, row


@dataclass(frozen=True)
class Kinds:
    """People with the same covariates and reference values have one distribution, so each kind is worked once."""

    of_person: np.ndarray
    rows: np.ndarray
    reference_class: np.ndarray

    def shares(self, weights: np.ndarray) -> np.ndarray:
        size = len(self.rows)
        totals = np.array([np.bincount(self.of_person, row, size) for row in weights])
        return totals / totals.sum(axis=1, keepdims=True)

    def centres(self, coefficients: np.ndarray) -> np.ndarray:
        return coefficients[..., : self.rows.shape[1]] @ self.rows.T


@dataclass(frozen=True)
class Fit:
    """`parameters` holds `power`, `var_between` and `var_within` on the transformed scale, and any others."""

    distribution: Distribution
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Estimator:
    """`ignores` names the adjustments that this model does not make. `notes` says what it did to the data.

    `refit` stands in for `fit` on replicates, where they must carry more uncertainty than their weights do.
    """

    fit: Callable[[np.ndarray], Fit]
    ignores: tuple[str, ...] = ()
    notes: tuple[Message, ...] = ()
    refit: Callable[[np.ndarray], Fit] | None = None
    is_two_part: bool = False


def one_at_a_time(fit_one: Callable[[np.ndarray], Fit]) -> Callable[[np.ndarray], Fit]:
    """For methods that cannot share work between replicates."""

    def fit(weights: np.ndarray) -> Fit:
        fits = [fit_one(row) for row in weights]
        parameters = {name: np.array([each.parameters[name] for each in fits]).ravel() for name in fits[0].parameters}
        return Fit(Stacked([each.distribution for each in fits]), parameters)

    return fit
