"""Each person's reporting factor, for putting unreported food back. The method is ours and unpublished.

A person's mean ln(intake / need) is the mean bias of people like them, plus their own bias, plus their true departure
from the prediction, plus day-to-day noise. Their reporting factor is drawn from its posterior, at one SD either side
of its mean: two copies of each person, which need no seed and are exact through the third moment.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dlwreport.estimation.chunks import chunks
from dlwreport.estimation.replicates import Replication
from dlwreport.usual.restoring import Reporting

_PEOPLE_A_TERM = 10


@dataclass(frozen=True)
class BiasFit:
    """One entry a replicate. `coefficients` and `own_variance` then have one for adults and one for children."""

    coefficients: np.ndarray
    own_variance: np.ndarray
    noise_scale: np.ndarray
    order_effect: np.ndarray

    def __getitem__(self, replicates: np.ndarray | slice) -> "BiasFit":
        return BiasFit(*(each[replicates] for each in vars(self).values()))


class Bias:
    """The reporting bias of the people at `rows` of the survey. `restore` is what unreported food holds."""

    def __init__(self, reporting: Reporting, rows: np.ndarray, weights: np.ndarray, restore: float) -> None:
        self.restore, self.later, self._sd = restore, reporting.later[rows], reporting.prediction_sd
        level, change, squares, repeats = (
            each[rows] for each in (reporting.level, reporting.change, reporting.squares, reporting.repeats)
        )
        known, stages = ~np.isnan(level), reporting.is_child[rows] == np.array([[False], [True]])
        self.is_known, self._fitted_in, self._drawn_in = (
            bool(known.any()),
            stages & known,
            stages & ~reporting.breastfed[rows],
        )
        self._level, self._noise = np.nan_to_num(level), np.where(known, reporting.noise[rows], 0)
        self._of_days = np.array([squares, repeats, np.nan_to_num(change), ~np.isnan(change)])
        self._day_variance = max(_ratio(weights @ squares, weights @ repeats), 1e-12)
        self._terms = np.vstack([np.ones(len(rows)), np.zeros((reporting.traits.shape[1], len(rows)))])
        for members in stages:
            if (members & known).sum() >= _PEOPLE_A_TERM * len(self._terms):
                traits = np.ma.masked_invalid(reporting.traits[rows[members]])
                self._terms[1:, members] = (traits - traits.mean(axis=0)).filled(0).T
        self._people = self._fitted_in.sum(axis=1)
        self._freedom = np.maximum(self._people - (self._fitted_in @ (self._terms != 0).T).sum(axis=1), 1)
        self.full = self._fit(1, lambda people: weights[None, people])
        self._refits: BiasFit | None = None

    def refits(self, replication: Replication) -> BiasFit:
        """In every replicate. One bias is only ever asked about one replication."""
        if self._refits is None:
            everyone = np.arange(len(self.later))
            self._refits = self._fit(
                len(replication.scales), lambda people: replication.weights(everyone[people], slice(None))
            )
        return self._refits

    def _products(self, people: slice) -> np.ndarray:
        """All that a fit needs the weighted totals of: those of each stage's regression, and then those of the days."""
        values = np.vstack([self._terms[:, people], self._level[people]])
        products = np.vstack([(values[:, None] * values).reshape(len(values) ** 2, -1), self._noise[people]])
        return np.vstack([*(products * members for members in self._fitted_in[:, people]), self._of_days[:, people]])

    def _fit(self, count: int, weights: Callable[[slice], np.ndarray]) -> BiasFit:
        totals = np.sum([weights(each) @ self._products(each).T for each in chunks(len(self.later), count)], axis=0)
        squares, repeats, change, changed = totals[:, -4:].T
        noise_scale = _ratio(squares, repeats) / self._day_variance
        noise_scale = np.where(noise_scale > 0, noise_scale, 1)
        by_stage, size = totals[:, :-4].reshape(count, 2, -1), len(self._terms) + 1
        means = _ratio(by_stage, by_stage[:, :, :1])
        products, noise = means[:, :, :-1].reshape(count, 2, size, size), means[:, :, -1]
        gram, moments = products[:, :, :-1, :-1], products[:, :, :-1, -1]
        coefficients = (np.linalg.pinv(gram, rtol=1e-10, hermitian=True) @ moments[..., None])[..., 0]
        scatter = (products[:, :, -1, -1] - np.vecdot(coefficients, moments)) * self._people / self._freedom
        own = np.maximum(scatter - noise_scale[:, None] * noise - self._sd**2, 0)
        return BiasFit(coefficients, own, noise_scale, _ratio(change, changed))

    def log_factors(self, fit: BiasFit, people: np.ndarray | slice, on_first_day: bool = False) -> np.ndarray:
        """Axes: the lower and the higher draw, replicate, person. A breastfed child's intake is left as it is."""
        stages, known = self._drawn_in[:, people] * 1.0, self._fitted_in[:, people].any(axis=0)
        terms = (stages[:, None] * self._terms[:, people]).reshape(-1, len(known))
        centre, own = fit.coefficients.reshape(-1, len(terms)) @ terms, fit.own_variance @ stages
        trust = fit.noise_scale[:, None] * np.where(known, self._noise[people], np.inf)
        trust += own
        trust += self._sd**2
        np.divide(own, trust, out=trust)
        centre += trust * (self._level[people] - centre)
        if on_first_day:
            centre -= fit.order_effect[:, None] * self.later[people]
        sd, found = np.sqrt(own - own * trust), np.empty((2, *centre.shape))
        np.subtract(centre, sd, out=found[0])
        np.add(centre, sd, out=found[1])
        return found

    def divisors(self, log_factors: np.ndarray) -> np.ndarray:
        factors = np.exp(log_factors)
        return factors if self.restore == 1 else 1 + self.restore * (factors - 1)


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return above / np.maximum(below, 1e-300)
