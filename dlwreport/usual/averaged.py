"""NCI's model, with the between-person share of variance averaged over its likelihood.

Maximising it, as the published methods do, often lands on or near zero in small samples and collapses the tails.
"""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dlwreport.usual.intakes import Intakes
from dlwreport.usual.mixed_model import HIGHEST_SHARE, MixedModel, Solution
from dlwreport.usual.nci import maximum_likelihood
from dlwreport.usual.transforms import box_cox

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(48)
_NEGLIGIBLE_LOG_LIKELIHOOD = 18
_LOWEST_SHARE, _MOST_STRETCH = 1e-4, 5


def effective_scale(intakes: Intakes) -> float:
    """Scales weights to sum to Kish's effective size, so that a likelihood is as sure as the sample allows."""
    return float(intakes.weights.sum() / (intakes.weights @ intakes.weights) / intakes.copies)


class _Posterior(NamedTuple):
    """Square roots of the share, their probabilities under a flat prior on the share, and each one's total variance."""

    roots: np.ndarray
    chances: np.ndarray
    totals: np.ndarray


def _posterior(model: MixedModel, power: np.ndarray) -> _Posterior:
    rows = np.arange(model.replicates)
    low, high = np.zeros(model.replicates), np.full(model.replicates, HIGHEST_SHARE**0.5)
    for _ in range(3):
        # The window closes in on the likelihood's bulk.
        roots = low[:, None] + (high - low)[:, None] * (_NODES + 1) / 2
        likelihood, totals = (each[:, 0] for each in model.profile(power[:, None], roots**2, restricted=True))
        likelihood -= likelihood.max(axis=1, keepdims=True)
        bulk = likelihood > -_NEGLIGIBLE_LOG_LIKELIHOOD
        if bulk.sum(axis=1).min() > len(_NODES) / 2:
            break
        edges = np.column_stack([low, roots, high])
        low, high = edges[rows, bulk.argmax(axis=1)], edges[rows, -1 - bulk[:, ::-1].argmax(axis=1)]
    chances = np.exp(likelihood) * roots * _WEIGHTS
    return _Posterior(roots, chances / chances.sum(axis=1, keepdims=True), totals)


def _averaged(model: MixedModel, days: Intakes) -> tuple[Solution, _Posterior | None]:
    """The posterior means of the share's square root and of the total variance. A given share has no posterior."""
    power, share = maximum_likelihood(model, days, lowest_power=0)
    if days.fixed_share is not None:
        return model.solve(power, share, restricted=True), None
    roots, chances, totals = posterior = _posterior(model, power)
    total, share = np.vecdot(chances, totals), np.vecdot(chances, roots) ** 2
    return replace(model.solve(power, share), var_between=total * share, var_within=total * (1 - share)), posterior


class AveragedModel:
    """Of days of positive intake. `found` is the full sample's solution."""

    def __init__(self, days: Intakes) -> None:
        self.days, self._matrix, self._scale = days, days.model_matrix(), effective_scale(days)
        self._full = self._model(days.weights[None])
        self.found, self._posterior = _averaged(self._full, days)

    def _model(self, weights: np.ndarray) -> MixedModel:
        return MixedModel(self.days, self._matrix, weights * self._scale)

    def residuals(self, days: Intakes) -> np.ndarray:
        levels = box_cox(np.log(days.amount / self.found.unit), self.found.power[0])
        return levels - (self._matrix if days is self.days else days.model_matrix()) @ self.found.coefficients[0]

    def solve(self, weights: np.ndarray) -> Solution:
        if np.array_equal(weights, self.days.weights[None]):
            return self.found
        return _averaged(self._model(weights), self.days)[0]

    def solve_replicates(self, weights: np.ndarray) -> Solution:
        """Averaging steadies the share in weak data, so replicates would agree on it more closely than is warranted.

        Their departures from the full sample are stretched to undo that, which suits any kind of replicate weight.
        """
        found, centre = self.solve(weights), _share(self.found)
        if self._stretch == 1:
            return found
        share = np.clip(centre + self._stretch * (_share(found) - centre), _LOWEST_SHARE, HIGHEST_SHARE)
        total = found.var_between + found.var_within
        return replace(found, var_between=total * share, var_within=total * (1 - share))

    @cached_property
    def _stretch(self) -> float:
        """A posterior mean follows the data at the rate of its variance times the likelihood's curvature."""
        if self._posterior is None:
            return 1
        shares, chances = self._posterior.roots[0] ** 2, self._posterior.chances[0]
        mean = chances @ shares
        variance = chances @ (shares - mean) ** 2
        step = min(variance**0.5, mean, 1 - mean) / 2
        about = self._full.log_likelihood(self.found.power[:, None], mean + step * np.array([[-1, 0, 1]]), True)
        rate = -variance * np.diff(about.ravel(), 2)[0] / step**2
        return float(1 / np.clip(rate, 1 / _MOST_STRETCH, 1))


def _share(found: Solution) -> np.ndarray:
    return found.var_between / (found.var_between + found.var_within)
