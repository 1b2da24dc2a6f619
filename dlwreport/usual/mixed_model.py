"""A Box-Cox model with a random intercept for each person, fitted to many replicates from shared sums.

The likelihood depends on the data only through weighted sums of squares and products, within and between
people. They are smooth in the Box-Cox power, so they are computed at a few powers and interpolated to
near machine precision. One matrix product then gives the sums of every replicate.

Correlated days make people look more unlike than they are. So the likelihood of a between-person share is taken at
the larger share that would then appear, which leaves the total variance as it is.
"""

from copy import copy
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev

from dlwreport.usual.intakes import Intakes
from dlwreport.usual.sums import weighted_sums

HIGHEST_SHARE = 0.9999
_MOST_CLASSES = 16
# Lets a replicate that gives some category no weight be solved all the same.
_RIDGE = 1e-10


@dataclass(frozen=True)
class Solution:
    """One entry a replicate, on the Box-Cox scale of intake / `unit`."""

    power: np.ndarray
    coefficients: np.ndarray
    var_between: np.ndarray
    var_within: np.ndarray
    unit: float
    day_correlation: np.ndarray | None = None

    @property
    def parameters(self) -> dict[str, np.ndarray]:
        """On the Box-Cox scale of intake itself, as other programs report them."""
        scale = self.unit ** (2 * self.power)
        found = {"power": self.power, "var_between": self.var_between * scale, "var_within": self.var_within * scale}
        return found if self.day_correlation is None else found | {"day_correlation": self.day_correlation}


class _Regression(NamedTuple):
    coefficients: np.ndarray
    squares: np.ndarray
    xx: np.ndarray
    log_inflation: np.ndarray
    apparent_shares: np.ndarray


class MixedModel:
    """`frequency` has a row of person weights for each replicate, which multiply whole people's likelihoods.

    `precision` divides a person's within variance instead, as weights do in lme4.
    A `share` is the between-person part of the variance. Grids have a row a replicate.
    """

    def __init__(
        self, intakes: Intakes, matrix: np.ndarray, frequency: np.ndarray, precision: np.ndarray | None = None
    ):
        logs, counts = np.log(intakes.amount), intakes.counts
        centre = logs.mean()
        logs -= centre
        self.unit, highest = float(np.exp(centre)), logs.max()
        # Beyond this, one huge day's power would swamp the interpolation; such data need a low power anyway.
        self.highest_power = min(2.0, 10 / max(highest, 1e-9))
        nodes, to_coefficients = _interpolation(int(14 + 2 * self.highest_power * max(highest, min(-logs.min(), 10))))
        self._lag_one, self._correlation = intakes.correlations(
            frequency if precision is None else frequency * precision
        )
        precision = np.ones(len(counts)) if precision is None else precision
        self._sizes, membership = _classes(counts * precision)
        self.replicates, self.terms = len(frequency), matrix.shape[1]
        self._people = frequency @ membership
        self.days, self._log_sum = frequency @ counts, frequency @ np.bincount(intakes.person, logs, len(counts))
        xx, xy = weighted_sums(counts, matrix, logs, nodes * self.highest_power, frequency, precision, membership)
        xx += _RIDGE * (1e-9 + xx[:, :, :1, :1]) * np.eye(self.terms)
        self._xx = xx.reshape(self.replicates, -1, self.terms**2)
        self._xy = xy.reshape(self.replicates, -1, len(nodes)) @ to_coefficients.T
        self._degrees = np.arange(len(nodes))[:, None]

    def as_independent_days(self) -> "MixedModel":
        """In which a share of zero gives ordinary least squares."""
        model = copy(self)
        model._lag_one = None
        return model

    def _apparent(self, shares: np.ndarray) -> np.ndarray:
        if self._lag_one is None:
            return shares
        # A negative correlation can make it negative, but no person's mean can have a negative variance.
        return np.maximum(shares + (1 - shares) * self._correlation[:, None], -0.99 / max(self._sizes.max() - 1, 1))

    def _regress(self, powers: np.ndarray, shares: np.ndarray) -> _Regression:
        """Generalised least squares at every share (axis 1) and power (the last axis)."""
        shares = self._apparent(shares)
        inflation = 1 + (shares / (1 - shares))[:, :, None] * self._sizes
        factors = np.ones((*shares.shape, 1 + len(self._sizes)))
        factors[:, :, 1:] = self._sizes / inflation
        angle = np.arccos(np.minimum(2 * powers / self.highest_power - 1, 1))
        xy = self._xy @ np.cos(self._degrees * angle[:, None])
        xy = (factors @ xy.reshape(self.replicates, factors.shape[2], -1)).reshape(*shares.shape, self.terms + 1, -1)
        xx = (factors @ self._xx).reshape(*shares.shape, self.terms, self.terms)
        coefficients = xy[:, :, :-1] / xx if self.terms == 1 else np.linalg.solve(xx, xy[:, :, :-1])
        squares = np.maximum(xy[:, :, -1] - np.einsum("rstp,rstp->rsp", coefficients, xy[:, :, :-1]), 1e-300)
        return _Regression(coefficients, squares, xx, np.log(inflation) @ self._people[:, :, None], shares)

    def _freedom(self, restricted: bool) -> np.ndarray:
        return np.maximum(self.days - self.terms * restricted, 1e-9)[:, None, None]

    def _log_likelihood(self, powers: np.ndarray, fit: _Regression, restricted: bool) -> np.ndarray:
        deviance = self._freedom(restricted) * np.log(fit.squares) + fit.log_inflation
        if restricted:
            deviance += np.linalg.slogdet(fit.xx)[1][:, :, None]
        return (powers * self._log_sum[:, None])[:, :, None] - deviance.swapaxes(1, 2) / 2

    def _total_variance(self, fit: _Regression, restricted: bool) -> np.ndarray:
        return (fit.squares / self._freedom(restricted))[:, :, 0] / (1 - fit.apparent_shares)

    def log_likelihood(self, powers: np.ndarray, shares: np.ndarray, restricted: bool = False) -> np.ndarray:
        """Profiled over the coefficients and the scale; axes are replicate, power, share."""
        return self._log_likelihood(powers, self._regress(powers, shares), restricted)

    def restricted_profile(self, power: np.ndarray, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """At one power: each share's restricted log-likelihood, and the total variance that goes with it."""
        fit = self._regress(power[:, None], shares)
        return self._log_likelihood(power[:, None], fit, True)[:, 0], self._total_variance(fit, True)

    def solve(self, power: np.ndarray, share: np.ndarray, restricted: bool = False) -> Solution:
        fit = self._regress(power[:, None], share[:, None])
        total = self._total_variance(fit, restricted)[:, 0]
        return Solution(
            power, fit.coefficients[:, 0, :, 0], total * share, total * (1 - share), self.unit, self._lag_one
        )


@cache
def _interpolation(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Chebyshev's nodes between 0 and 1, and the matrix from values there to the coefficients of his polynomials."""
    nodes = chebyshev.chebpts1(count)
    return (nodes + 1) / 2, np.linalg.inv(chebyshev.chebvander(nodes, count - 1))


def _classes(size: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct sizes and who has each. Very many are interpolated between a few, as the powers are."""
    distinct = np.unique(size[size > 0])
    if len(distinct) <= _MOST_CLASSES:
        return distinct, (size[:, None] == distinct) * 1.0
    low, high = np.log(distinct[[0, -1]])
    nodes, to_coefficients = _interpolation(max(_MOST_CLASSES, int(2 * (high - low))))
    position = 2 * (np.log(np.maximum(size, distinct[0])) - low) / (high - low) - 1
    membership = chebyshev.chebvander(position, len(nodes) - 1) @ to_coefficients
    return np.exp(low + nodes * (high - low)), membership * (size > 0)[:, None]
