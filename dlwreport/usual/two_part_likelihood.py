"""The likelihood of NCI's two-part model, under many sets of parameters and weights at once.

Given the first random effect the second integrates out in closed form, so one dimension of quadrature is enough.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit, log_expit

from dlwreport.estimation.design import indicator
from dlwreport.usual.intakes import Intakes, distinct_rows
from dlwreport.usual.transforms import box_cox

_Z = np.linspace(-5.5, 5.5, 45)
_MOMENTS = np.array([_Z**0, _Z, _Z**2])
_LOG_NORMAL_MASS = np.log(np.exp(-(_Z**2) / 2).sum())
# So many integrals stay in the processor's cache.
_INTEGRALS_AT_ONCE = 6000


class Parameters(NamedTuple):
    """The coefficients of the log-odds of never eating the food, of eating it on a day, and of the amount; the rest."""

    never: np.ndarray
    odds: np.ndarray
    slopes: np.ndarray
    odds_sd: np.ndarray
    between: np.ndarray
    within: np.ndarray
    correlation: np.ndarray
    power: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray, terms: int) -> "Parameters":
        """Splits the first axis."""
        odds_at, slopes_at = -5 - 2 * terms, -5 - terms
        return cls(values[:odds_at], values[odds_at:slopes_at], values[slopes_at:-5], *values[-5:])


class Likelihood:
    """People with the same days and amounts share a record, as most do who ate none. Amounts are in `unit`."""

    def __init__(self, intakes: Intakes, unit: float) -> None:
        first, pattern = distinct_rows(np.column_stack([intakes.kinds.of_person[intakes.person], *intakes.day_terms]))
        patterns = intakes.on_days(first).model_matrix()
        amount = pd.factorize(intakes.amount)[0]
        record = _records(intakes.counts, pd.factorize(amount * len(first) + pattern)[0])
        self.terms, self.size = patterns.shape[1], record.max() + 1
        self._of_record = indicator(record, self.size)
        example = np.unique(record, return_index=True)[1]
        self._parts = []
        for start in range(0, self.size, _INTEGRALS_AT_ONCE):
            people = example[start : start + _INTEGRALS_AT_ONCE]
            days = slice(*np.searchsorted(intakes.person, [people[0], people[-1] + 1]))
            kept = example[record[intakes.person[days]]] == intakes.person[days]
            own, kinds = record[intakes.person[days][kept]] - start, intakes.kinds
            rows = kinds.rows[kinds.of_person[people]]
            self._parts.append(_Part(own, intakes.amount[days][kept] / unit, pattern[days][kept], patterns, rows))

    def pooled(self, weights: np.ndarray) -> np.ndarray:
        """Rows of people's weights, as rows of records' weights."""
        return np.ascontiguousarray((self._of_record @ weights.T).T)

    def __call__(self, parameters: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each row of parameters and records' weights: each record's log-likelihood, and the total's gradient."""
        logs, gradient = np.empty(weights.shape), np.zeros(parameters.shape)
        at_once = max(_INTEGRALS_AT_ONCE // self.size, 1)
        for start in range(0, len(parameters), at_once):
            rows = slice(start, start + at_once)
            named = Parameters.of(parameters[rows].T, self.terms)
            for at, part in enumerate(self._parts):
                records = slice(at * _INTEGRALS_AT_ONCE, (at + 1) * _INTEGRALS_AT_ONCE)
                own_logs, own_gradient = part.scores(named, weights[rows, records].T.copy())
                logs[rows, records] = own_logs.T
                gradient[rows] += own_gradient.T
        return logs, gradient


def _records(counts: np.ndarray, code_of_day: np.ndarray) -> np.ndarray:
    """Numbers people in order of appearance, alike where their days have the same codes."""
    record, first_day, used = np.zeros(len(counts), int), np.cumsum(counts) - counts, 1
    for day in range(counts.max()):
        having = np.flatnonzero(counts > day)
        so_far, distinct = pd.factorize(record[having] * len(code_of_day) + code_of_day[first_day[having] + day])
        record[having] = used + so_far
        used += len(distinct)
    return pd.factorize(record)[0]


class _Part:
    """Some records. `record`, `amount` and `pattern` have an entry a day, and `rows` has each record's covariates."""

    def __init__(
        self, record: np.ndarray, amount: np.ndarray, pattern: np.ndarray, patterns: np.ndarray, rows: np.ndarray
    ) -> None:
        used, pattern = np.unique(pattern, return_inverse=True)
        eaten, shape = amount > 0, (len(rows), len(used))
        self.patterns, self.rows = patterns[used], rows
        # Each record's number of days of each pattern, and of those without the food.
        self.days, self.missed = (
            sparse.csr_array((each, (record, pattern)), shape) for each in (1.0 + 0 * amount, 1.0 * ~eaten)
        )
        self.days_by_pattern, self.missed_by_pattern = self.days.T, self.missed.T
        self.misses = self.missed.sum(axis=1)[:, None]
        self.record, self.matrix, self.logs = record[eaten], self.patterns[pattern[eaten]], np.log(amount[eaten, None])
        self.by_record = indicator(self.record, len(rows))
        self.log_sum, hits = self.by_record @ self.logs, self.by_record.sum(axis=1)[:, None]
        self.eats, self.count = np.minimum(hits, 1), np.maximum(hits, 1)

    def scores(self, parameters: Parameters, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each record's log-likelihood, and the weighted total's gradient. Arrays have a column for each set."""
        never, odds, slopes, odds_sd, between, within, correlation, power = parameters
        record, count = self.record, self.count
        levels = box_cox(self.logs, power)
        residuals = levels - self.matrix @ slopes
        mean = self.by_record @ residuals / count
        deviations = residuals - mean[record]
        squares = self.by_record @ deviations**2
        variance = between**2 * (1 - correlation**2) + within**2 / count
        shift, precision = correlation * between, self.eats / variance

        centres = self.patterns @ odds
        log_odds = centres[:, :, None] + odds_sd[:, None] * _Z
        log_chance = np.minimum(log_odds, 0) - np.log1p(np.exp(-np.abs(log_odds)))
        # A day without the food has the log chance less the log-odds, which is straight in z. A person's mean residual
        # is normal about `shift` times z, so its log density is a quadratic in z.
        linear, quadratic = shift * mean * precision - self.misses * odds_sd, -(1 + shift**2 * precision) / 2
        joint = (self.days @ log_chance.reshape(len(centres), -1)).reshape(-1, len(_Z))
        joint += np.column_stack([linear.ravel(), quadratic.ravel()]) @ _MOMENTS[1:]
        peak = joint.max(axis=1, keepdims=True)
        joint -= peak
        posterior = np.exp(joint, out=joint)
        mass, z, z_squared = (_MOMENTS @ posterior.T).reshape(3, *mean.shape)
        as_eater = peak.reshape(mean.shape) + np.log(mass) - _LOG_NORMAL_MASS - self.missed @ centres
        as_eater -= (mean**2 * precision + self.eats * np.log(variance) + squares / within**2) / 2
        as_eater += power * self.log_sum - (count - 1) * np.log(within)
        logs, weights, by_never = self._with_never_eaters(never, as_eater, weights)

        posterior *= (weights / mass).reshape(-1, 1)
        at_each_z = (self.days_by_pattern @ posterior.reshape(len(mean), -1)).reshape(log_odds.shape)
        expected_misses = (at_each_z * -np.expm1(log_chance)) @ _MOMENTS[:2].T
        z, z_squared, pull = z / mass, z_squared / mass, weights * precision
        by_variance = pull * ((mean**2 - 2 * shift * mean * z + shift**2 * z_squared) / variance - 1) / 2
        by_shift, by_variances = _dot(pull, mean * z - shift * z_squared), by_variance.sum(axis=0)
        by_residual = -(pull * (mean - shift * z) / count)[record] - weights[record] * deviations / within**2
        by_rest = [
            expected_misses[:, :, 1].sum(axis=0) - _dot(weights, self.misses * z),
            by_shift * correlation + 2 * between * (1 - correlation**2) * by_variances,
            2 * within * _dot(by_variance, 1 / count) + _dot(weights, squares / within**2 - (count - 1)) / within,
            by_shift * between - 2 * correlation * between**2 * by_variances,
            _dot(by_residual, self.logs * (1 + power * levels) - levels) / power + _dot(weights, self.log_sum),
        ]
        by_odds = self.patterns.T @ (expected_misses[:, :, 0] - self.missed_by_pattern @ weights)
        return logs, np.concatenate([by_never, by_odds, -self.matrix.T @ by_residual, by_rest])

    def _with_never_eaters(
        self, never: np.ndarray, as_eater: np.ndarray, weights: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The log-likelihoods; weights times each record's probability of being an eater's; the gradient in `never`."""
        if not len(never):
            return as_eater, weights, never
        log_odds = self.rows @ never
        either = np.where(self.eats, as_eater, np.logaddexp(as_eater, log_odds))
        eaters = weights * np.exp(as_eater - either)
        return either + log_expit(-log_odds), eaters, self.rows.T @ (weights * expit(-log_odds) - eaters)


def _dot(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return np.vecdot(one.T, other.T)
