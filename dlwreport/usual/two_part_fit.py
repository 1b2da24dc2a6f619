"""Maximising the likelihood of NCI's two-part model, in the full sample and under replicate weights."""

from functools import cached_property

import numpy as np
from scipy import optimize
from scipy.special import logit

from dlwreport.usual.averaged import effective_scale
from dlwreport.usual.intakes import Intakes
from dlwreport.usual.mixed_model import MixedModel
from dlwreport.usual.nci import LOWEST_POWER, maximum_likelihood
from dlwreport.usual.nearby_minima import nearby_minima
from dlwreport.usual.two_part_likelihood import Likelihood

_LOGISTIC_SD = np.pi / 3**0.5
# The last five parameters: the SD of the log-odds, the between and within SDs of the amount, the correlation, the
# power.
_BOUNDS = [(1e-4, 8), (1e-4, 20), (1e-3, 20), (-0.999, 0.999), (LOWEST_POWER, 2)]
# A covariate's effect on the log-odds would be infinite in a group that never, or always, eats the food.
_COEFFICIENT_BOUNDS = (-20, 20)
_STEP, _LEAST_CURVATURE = 1e-5, 1e-5
# The prior SD of a covariate's effect on the log-odds of never eating it, which a small group hardly shows.
_NEVER_EFFECT_SD = 2.0


class TwoPart:
    """With `never`, a first guess at their share, some never eat the food. The terms of their log-odds come first."""

    def __init__(self, intakes: Intakes, guarded: bool, never: float = 0) -> None:
        self.intakes, self.guarded = intakes, guarded
        eaten = intakes.amount > 0
        positive = intakes.on_days(eaten)
        amounts = MixedModel(positive, positive.model_matrix(), intakes.weights[None])
        power, share = maximum_likelihood(amounts, positive, LOWEST_POWER)
        alone = amounts.solve(power, np.clip(share, 0.1, 0.9))
        self.unit, self._likelihood = alone.unit, Likelihood(intakes, alone.unit)
        self.terms, self.never_terms = self._likelihood.terms, intakes.kinds.rows.shape[1] if never else 0
        self.bounds = np.array([_COEFFICIENT_BOUNDS] * (self.never_terms + 2 * self.terms) + _BOUNDS)
        self._size, self._full = intakes.weights.sum() * effective_scale(intakes), self._shares(intakes.weights[None])
        odds = np.eye(self.terms)[0] * logit(np.clip(eaten.mean() / (1 - never), 0.01, 0.99))
        spreads = np.sqrt([1, alone.var_between[0], alone.var_within[0]])
        never_odds = np.eye(self.never_terms)[0] * logit(never) if never else []
        self.start = np.concatenate([never_odds, odds, alone.coefficients[0], spreads, [0, power[0]]])

    def _shares(self, weights: np.ndarray) -> np.ndarray:
        """Each record's weight, as a part of the full sample's total."""
        return self._likelihood.pooled(weights) / self.intakes.weights.sum()

    def _loss(self, parameters: np.ndarray, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each row: the average person's, with its gradient; and each record's log-likelihood."""
        logs, gradient = self._likelihood(parameters, shares)
        prior, slopes = np.zeros(len(parameters)), np.zeros(parameters.shape)
        if self.guarded:
            prior, slopes[:, -5:-1] = _away_from_bounds(parameters[:, -5:-1])
        if self.never_terms:
            effects = parameters[:, 1 : self.never_terms] / _NEVER_EFFECT_SD
            prior, slopes[:, 1 : self.never_terms] = prior - (effects**2).sum(axis=1) / 2, -effects / _NEVER_EFFECT_SD
        return -np.vecdot(shares, logs) - prior / self._size, -gradient - slopes / self._size, logs

    @property
    def log_likelihood(self) -> float:
        """With the prior of the never-eaters' terms, but not the guard."""
        guard = _away_from_bounds(self.maximum[None, -5:-1])[0][0] if self.guarded else 0
        return -self._size * self._loss(self.maximum[None], self._full)[0][0] - guard

    @cached_property
    def maximum(self) -> np.ndarray:
        """In the full sample. NaN where the search does not converge."""

        def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
            value, gradient, _ = self._loss(parameters[None], self._full)
            return value[0], gradient[0]

        options = {"ftol": 1e-11, "gtol": 1e-6, "maxcor": 40, "maxiter": 400}
        found = optimize.minimize(loss, self.start, method="L-BFGS-B", jac=True, bounds=self.bounds, options=options)
        return found.x if found.success or np.abs(found.jac).max() < 1e-4 else np.full(len(self.start), np.nan)

    @cached_property
    def _at_maximum(self) -> tuple[float, np.ndarray, np.ndarray, np.ndarray]:
        """The loss, its gradient and its Hessian; and each record's log-likelihood, above its slopes."""
        nudged = self.maximum + _STEP * np.eye(len(self.start) + 1, len(self.start), -1)
        shares = np.broadcast_to(self._full, (len(nudged), self._likelihood.size))
        values, gradients, logs = self._loss(nudged, shares)
        hessian = (gradients[1:] - gradients[0]) / _STEP
        curvature, directions = np.linalg.eigh((hessian + hessian.T) / 2)
        hessian = (directions * np.maximum(np.abs(curvature), _LEAST_CURVATURE)) @ directions.T
        logs[1:] -= logs[0]
        logs[1:] /= _STEP
        return values[0], gradients[0], hessian, logs

    def maxima(self, weights: np.ndarray) -> np.ndarray:
        """A row for each row of weights.

        A replicate's maximum lies near the full sample's and has much the same shape, so a few steps reach it.
        """
        found, differs = np.tile(self.maximum, (len(weights), 1)), (weights != self.intakes.weights).any(axis=1)
        if np.isnan(self.maximum).any() or not differs.any():
            return found
        shares = self._shares(weights)[differs]
        value, gradient, hessian, of_records = self._at_maximum
        # The loss is linear in the weights, so the first step needs no new integrals.
        change = (self._full - shares) @ of_records.T
        found[differs] = nearby_minima(
            lambda which, parameters: self._loss(parameters, shares[which])[:2],
            self.maximum,
            value + change[:, 0],
            gradient + change[:, 1:],
            hessian,
            self.bounds,
        )
        return found


def _away_from_bounds(spreads: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sum of log √(r(1 - r)) for each part's between-person share r and likewise for the correlation; its gradient.

    That is one observation's worth of information, and it keeps a small sample's estimates off their bounds.
    """
    odds_sd, between, within, correlation = spreads.T
    odds_total, total = odds_sd**2 + _LOGISTIC_SD**2, between**2 + within**2
    value = np.log(odds_sd / odds_total * between * within / total) + np.log1p(-(correlation**2)) / 2
    slopes = 1 / spreads.T[:3] - 2 * spreads.T[:3] / [odds_total, total, total]
    return value, np.column_stack([*slopes, -correlation / (1 - correlation**2)])
